//! What stands behind a [`Session`](super::Session): one game of a known type.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};

use crate::bots::{BotSpec, Evaluated, Player, Profile};
use crate::chance::Seed;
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
    state: Box<G::State>,
    events: Vec<Event<G>>,
    /// The bots that have been asked for a move, by the name that they were asked by.
    bots: Vec<(String, Player<G>)>,
}

impl<G: Evaluated + Notation> GameInProgress<G> {
    /// At the first decision of the deal of `seed`.
    pub(crate) fn new(game: G, seed: u64) -> Self {
        let state = Box::new(game.start().clone());
        let mut new = Self { game: Arc::new(game), seed, state, events: vec![], bots: vec![] };
        new.draw();
        new
    }

    /// Goes back to before the first draw, to [`follow`](Self::follow) a game played elsewhere.
    pub(crate) fn restart(&mut self) {
        self.state.as_mut().clone_from(self.game.start());
        self.events.clear();
    }

    /// Catches up with `events`, which are those of the whole game, and says how many it had.
    pub(crate) fn follow(&mut self, events: &[Event<G>]) -> usize {
        let known = self.events.len();
        events[known..].iter().for_each(|&event| self.push(event));
        known
    }

    fn push(&mut self, event: Event<G>) {
        event.apply(&self.game, &mut self.state);
        self.events.push(event);
    }

    fn draw(&mut self) {
        let deal = self.game.deal(self.game.start(), Seed::new(self.seed));
        while self.game.next(&self.state) == Next::Draw {
            self.push(Event::Draw(self.game.dealt(&self.state, &deal)));
        }
    }

    /// The mover's view and its legal moves.
    fn decision(&self) -> Result<(G::View<'_>, Vec<G::Move>), InputError> {
        let seat = self.to_move().ok_or_else(|| InputError::new("the game is over"))?;
        let (view, mut moves) = (self.game.view(&self.state, seat), Vec::new());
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
        let (seat, (_, moves)) = (self.to_move().unwrap_or(Seat::FIRST), self.decision()?);
        let place = self.bots.iter().take_while(|(name, _)| name != bot).count();
        if place == self.bots.len() {
            let profile = Profile::new(&BotSpec::parse(bot, Path::new(""))?)?;
            self.bots.push((bot.to_owned(), profile.player(&self.game, Arc::default())));
        }
        let mut rng = Seed::new(self.seed).named("bots").child(self.events.len() as u64).rng();
        let choice =
            self.bots[place].1.choose(&self.game, self.game.view(&self.state, seat), &mut rng);
        Ok(moves.iter().take_while(|&&other| other != choice).count())
    }

    fn record(&self) -> String {
        let source = format!("played in Bellwether with seed {}", self.seed);
        let heading = Heading::new(&*self.game, self.game.sets(), Path::new(""));
        heading.write(&*self.game, &Origin { source, ..Origin::default() }, &self.events)
    }

    fn boxed(&self) -> Box<dyn AnyGame> {
        let (game, state, events) = (self.game.clone(), self.state.clone(), self.events.clone());
        Box::new(Self { game, seed: self.seed, state, events, bots: Vec::new() })
    }
}
