//! What stands behind a [`Session`](super::Session): one game of a known type.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use serde_json::{Value, json};

use crate::bots::{BotSpec, Evaluated, Player, Profile};
use crate::chance::{Rng, Seed};
use crate::cpu::prefetch;
use crate::game::notation::{Heading, Notation, Origin};
use crate::game::{Event, Next, Outcome, Seat};
use crate::input::InputError;

/// A game in progress, in terms that are the same for every game. [`Session`](super::Session)
/// explains the methods.
pub(crate) trait AnyGame: Send {
    fn players(&self) -> usize;
    fn setup(&self) -> Value;
    fn to_move(&self) -> Option<Seat>;
    fn moves(&self) -> Vec<Value>;
    fn play(&mut self, index: usize) -> Result<(), InputError>;
    fn view(&self, seat: Seat) -> Value;
    fn events(&self, seat: Seat, from: usize) -> Vec<Value>;
    fn outcome(&self) -> Outcome;
    fn bot_move(&mut self, bot: &str) -> Result<usize, InputError>;
    fn record(&self) -> String;
    fn boxed(&self) -> Box<dyn AnyGame>;
}

pub(crate) struct GameInProgress<G: Evaluated> {
    game: Arc<G>,
    seed: u64,
    deal: Arc<G::Deal>,
    state: Box<G::State>,
    events: Vec<Event<G>>,
    /// The bots that have been asked for a move, by the name that they were asked by. The lock
    /// is never taken: it only lets threads read one game together.
    bots: Mutex<Vec<(String, Player<G>)>>,
}

impl<G: Evaluated + Notation> GameInProgress<G> {
    /// At the first decision of the deal of `seed`.
    pub(crate) fn new(game: G, seed: u64) -> Self {
        let mut new = Self::resume(Arc::new(game), seed, &[]);
        new.draw();
        new
    }

    /// After `events`, with nothing more drawn. Unless their draws are those of `seed`, it must
    /// [`reshuffle`](Self::reshuffle) before it draws.
    pub(crate) fn resume(game: Arc<G>, seed: u64, events: &[Event<G>]) -> Self {
        let deal = Arc::new(game.deal(game.start(), Seed::new(seed)));
        let state = Box::new(game.start().clone());
        let mut new = Self { game, seed, deal, state, events: Vec::new(), bots: Mutex::default() };
        new.follow(events);
        new
    }

    pub(crate) fn game(&self) -> &Arc<G> {
        &self.game
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed
    }

    pub(crate) fn state(&self) -> &G::State {
        &self.state
    }

    pub(crate) fn history(&self) -> &[Event<G>] {
        &self.events
    }

    /// Starts to load what a move and a draw will touch, apart from the state.
    pub(crate) fn prefetch(&self) {
        prefetch(&*self.deal);
        self.events.last().into_iter().for_each(prefetch);
    }

    /// Takes back all but the first `events`. The deal stays, so it must be as old as they are.
    pub(crate) fn rewind(&mut self, events: usize) {
        self.events.truncate(events);
        self.state.as_mut().clone_from(self.game.start());
        self.events.iter().for_each(|event| event.apply(&self.game, &mut self.state));
    }

    /// Shuffles what is undrawn by `seed`. The deal serves only games that go on from here.
    pub(crate) fn reshuffle(&mut self, seed: u64) {
        (self.seed, self.deal) = (seed, Arc::new(self.game.deal(&self.state, Seed::new(seed))));
    }

    /// Catches up with `events`, which are those of the whole game, and says how many it had.
    pub(crate) fn follow(&mut self, events: &[Event<G>]) -> usize {
        let known = self.events.len();
        events[known..].iter().for_each(|&event| self.push(event));
        known
    }

    /// Applies an event that is legal here.
    pub(crate) fn push(&mut self, event: Event<G>) {
        event.apply(&self.game, &mut self.state);
        self.events.push(event);
    }

    /// Makes the deal's draws, up to a decision or the end.
    pub(crate) fn draw(&mut self) {
        while self.game.next(&self.state) == Next::Draw {
            self.push(Event::Draw(self.game.dealt(&self.state, &self.deal)));
        }
    }

    /// The stream for a bot that is asked here.
    pub(crate) fn bot_rng(&self) -> Rng {
        Seed::new(self.seed).named("bots").child(self.events.len() as u64).rng()
    }

    /// The move that a built-in bot would make from the mover's view.
    pub(crate) fn bot_choice(&mut self, bot: &str) -> Result<G::Move, InputError> {
        let (seat, mut rng) = (self.mover()?, self.bot_rng());
        let bots = self.bots.get_mut().unwrap_or_else(PoisonError::into_inner);
        let place = bots.iter().take_while(|(name, _)| name != bot).count();
        if place == bots.len() {
            let profile = Profile::new(&BotSpec::parse(bot, Path::new(""))?)?;
            bots.push((bot.to_owned(), profile.player(&self.game, Arc::default())));
        }
        Ok(bots[place].1.choose(&self.game, self.game.view(&self.state, seat), &mut rng))
    }

    fn mover(&self) -> Result<Seat, InputError> {
        self.to_move().ok_or_else(|| InputError::new("the game is over"))
    }

    /// The mover's view and its legal moves.
    pub(crate) fn decision(&self) -> Result<(G::View<'_>, Vec<G::Move>), InputError> {
        let (view, mut moves) = (self.game.view(&self.state, self.mover()?), Vec::new());
        self.game.moves(view, &mut moves);
        Ok((view, moves))
    }
}

impl<G: Evaluated + Notation> AnyGame for GameInProgress<G> {
    fn players(&self) -> usize {
        self.game.players()
    }

    fn setup(&self) -> Value {
        let rules = self.game.rules().into_iter().map(|rule| (rule.key, json!(rule.value)));
        json!({
            "game": G::NAME,
            "players": self.game.players(),
            "rules": Value::from_iter(rules),
            "tiles": self.game.tiles_json(),
        })
    }

    fn to_move(&self) -> Option<Seat> {
        match self.game.next(&self.state) {
            Next::Move(seat) => Some(seat),
            Next::Draw | Next::Over => None,
        }
    }

    fn moves(&self) -> Vec<Value> {
        let Ok((view, moves)) = self.decision() else { return Vec::new() };
        moves.into_iter().map(|choice| self.game.move_json(view, choice)).collect()
    }

    fn play(&mut self, index: usize) -> Result<(), InputError> {
        let (_, moves) = self.decision()?;
        let fault = || format!("no move {index}: there are {}, counted from 0", moves.len());
        self.push(Event::Move(*moves.get(index).ok_or_else(|| InputError::new(fault()))?));
        self.draw();
        Ok(())
    }

    fn view(&self, seat: Seat) -> Value {
        self.game.view_json(self.game.view(&self.state, seat))
    }

    fn events(&self, seat: Seat, from: usize) -> Vec<Value> {
        let (game, mut state, mut seen) = (&*self.game, self.game.start().clone(), Vec::new());
        for (place, &event) in self.events.iter().enumerate() {
            seen.extend((place >= from).then(|| game.event_json(&state, event, seat)));
            event.apply(game, &mut state);
        }
        seen
    }

    fn outcome(&self) -> Outcome {
        self.game.outcome(&self.state)
    }

    fn bot_move(&mut self, bot: &str) -> Result<usize, InputError> {
        let (choice, (_, moves)) = (self.bot_choice(bot)?, self.decision()?);
        Ok(moves.iter().take_while(|&&other| other != choice).count())
    }

    fn record(&self) -> String {
        let source = format!("played in Bellwether with seed {}", self.seed);
        let heading = Heading::new(&*self.game, self.game.sets(), Path::new(""));
        heading.write(&*self.game, &Origin { source, ..Origin::default() }, &self.events)
    }

    fn boxed(&self) -> Box<dyn AnyGame> {
        Box::new(self.clone())
    }
}

impl<G: Evaluated> Clone for GameInProgress<G> {
    fn clone(&self) -> Self {
        let (game, deal) = (self.game.clone(), self.deal.clone());
        let (state, events) = (self.state.clone(), self.events.clone());
        Self { game, seed: self.seed, deal, state, events, bots: Mutex::default() }
    }
}
