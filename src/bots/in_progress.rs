//! One game in progress, of a known type. A [`Session`](crate::Session) hides that type.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{Bot, Evaluated, SharedGame};
use crate::chance::{Rng, Seed};
use crate::cpu::prefetch;
use crate::game::notation::Notation;
use crate::game::{Event, Game, Next, Outcome, Seat, legal_moves};
use crate::input::InputError;

pub(crate) struct GameInProgress<G: Game> {
    pub(crate) shared: Arc<SharedGame<G>>,
    seed: u64,
    deal: Arc<G::Deal>,
    /// The events before that deal was shuffled.
    dealt_after: usize,
    state: Box<G::State>,
    events: Vec<Event<G>>,
}

impl<G: Evaluated + Notation> GameInProgress<G> {
    /// At the first decision of the deal of `seed`.
    pub(crate) fn new(game: G, seed: u64) -> Self {
        let mut new = Self::resume(SharedGame::new(game), seed, &[]);
        new.draw();
        new
    }

    /// After `events`, with nothing more drawn. Unless their draws are those of `seed`, it must
    /// [`reshuffle`](Self::reshuffle) before it draws.
    pub(crate) fn resume(shared: Arc<SharedGame<G>>, seed: u64, events: &[Event<G>]) -> Self {
        let game = &shared.game;
        let deal = Arc::new(game.deal(game.start(), Seed::new(seed)));
        let state = Box::new(game.start().clone());
        let mut new = Self { shared, seed, deal, dealt_after: 0, state, events: Vec::new() };
        new.follow(events);
        new
    }

    pub(crate) fn game(&self) -> &G {
        &self.shared.game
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

    /// The events before the deal was shuffled.
    pub(crate) fn before_deal(&self) -> &[Event<G>] {
        &self.events[..self.dealt_after]
    }

    /// What `tell` makes of each move since then, from the view of its player.
    pub(crate) fn moves_since_deal<T>(
        &self,
        mut tell: impl FnMut(G::View<'_>, G::Move) -> T,
    ) -> Vec<T> {
        let game = self.game();
        let mut state = Box::new(game.start().clone());
        let mut told = Vec::new();
        for (place, &event) in self.events.iter().enumerate() {
            if let (Event::Move(choice), Next::Move(seat)) = (event, game.next(&state))
                && place >= self.dealt_after
            {
                told.push(tell(game.view(&state, seat), choice));
            }
            event.apply(game, &mut state);
        }
        told
    }

    /// Starts to load what a move and a draw will touch, apart from the state.
    pub(crate) fn prefetch(&self) {
        prefetch(&*self.deal);
        self.events.last().into_iter().for_each(prefetch);
    }

    /// Takes back all but the first `events`. The deal stays, so it must be as old as they are.
    pub(crate) fn rewind(&mut self, events: usize) {
        self.events.truncate(events);
        self.state.as_mut().clone_from(self.shared.game.start());
        self.events.iter().for_each(|event| event.apply(&self.shared.game, &mut self.state));
    }

    /// Shuffles what is undrawn by `seed`. The deal serves only games that go on from here.
    pub(crate) fn reshuffle(&mut self, seed: u64) {
        self.seed = seed;
        self.deal = Arc::new(self.game().deal(&self.state, Seed::new(seed)));
        self.dealt_after = self.events.len();
    }

    /// Catches up with `events`, which are those of the whole game, and says how many it had.
    pub(crate) fn follow(&mut self, events: &[Event<G>]) -> usize {
        let known = self.events.len();
        events[known..].iter().for_each(|&event| self.push(event));
        known
    }

    /// Applies an event that is legal here.
    pub(crate) fn push(&mut self, event: Event<G>) {
        event.apply(&self.shared.game, &mut self.state);
        self.events.push(event);
    }

    /// Makes the deal's draws, up to a decision or the end.
    pub(crate) fn draw(&mut self) {
        while self.game().next(&self.state) == Next::Draw {
            self.push(Event::Draw(self.dealt()));
        }
    }

    /// The deal's draw, for a state that waits for one.
    pub(crate) fn dealt(&self) -> G::Draw {
        self.game().dealt(&self.state, &self.deal)
    }

    /// The same, but it stops at a draw that `seat` would see.
    pub(crate) fn draw_unseen(&mut self, seat: Seat) {
        while self.game().next(&self.state) == Next::Draw {
            let draw = self.dealt();
            if self.game().sees(&self.state, draw, seat) {
                break;
            }
            self.push(Event::Draw(draw));
        }
    }

    /// Makes a legal move, and the draws that follow it.
    pub(crate) fn make(&mut self, choice: G::Move) {
        self.push(Event::Move(choice));
        self.draw();
    }

    /// The stream for a bot that is asked here.
    pub(crate) fn bot_rng(&self) -> Rng {
        Seed::new(self.seed).named("bots").child(self.events.len() as u64).rng()
    }

    /// The move that a built-in bot would make from the mover's view.
    pub(crate) fn bot_choice(&self, bot: &str) -> Result<G::Move, InputError> {
        let view = self.movers_view()?;
        self.shared.with_bot(bot, |bot| bot.choose(self.game(), view, &mut self.bot_rng()))
    }

    pub(crate) fn movers_view(&self) -> Result<G::View<'_>, InputError> {
        match self.game().next(&self.state) {
            Next::Move(seat) => Ok(self.game().view(&self.state, seat)),
            Next::Draw => Err(InputError::new("a draw is due first")),
            Next::Over => Err(InputError::new("the game is over")),
        }
    }

    /// The mover's view and its legal moves.
    pub(crate) fn decision(&self) -> Result<(G::View<'_>, Vec<G::Move>), InputError> {
        let view = self.movers_view()?;
        Ok((view, legal_moves(self.game(), view)))
    }
}

/// [`Session`](crate::Session) explains these.
impl<G: Evaluated + Notation> GameInProgress<G> {
    pub(crate) fn setup(&self) -> Value {
        let rules = self.game().rules().into_iter().map(|rule| (rule.key, json!(rule.value)));
        let mut setup = json!({
            "game": G::NAME,
            "players": self.game().players(),
            "rules": rules.collect::<Value>(),
            "tiles": self.game().tiles_json(),
        });
        if let Some(marks) = self.game().marks_json() {
            setup["marks"] = marks;
        }
        setup
    }

    pub(crate) fn to_move(&self) -> Option<Seat> {
        self.game().next(&self.state).mover()
    }

    pub(crate) fn moves(&self) -> Vec<Value> {
        let Ok((view, moves)) = self.decision() else { return Vec::new() };
        moves.into_iter().map(|choice| self.game().move_json(view, choice)).collect()
    }

    pub(crate) fn play(&mut self, index: usize) -> Result<(), InputError> {
        let (_, moves) = self.decision()?;
        let fault = || format!("no move {index}: there are {}, counted from 0", moves.len());
        self.make(*moves.get(index).ok_or_else(|| InputError::new(fault()))?);
        Ok(())
    }

    pub(crate) fn view(&self, seat: Seat) -> Value {
        self.game().view_json(self.game().view(&self.state, seat))
    }

    pub(crate) fn events(&self, seat: Seat, from: usize) -> Vec<Value> {
        let game = self.game();
        let mut state = self.game().start().clone();
        let mut seen = Vec::new();
        for (place, &event) in self.events.iter().enumerate() {
            seen.extend((place >= from).then(|| game.event_json(&state, event, seat)));
            event.apply(game, &mut state);
        }
        seen
    }

    pub(crate) fn outcome(&self) -> Outcome {
        self.game().outcome(&self.state)
    }
}

impl<G: Game> Clone for GameInProgress<G> {
    fn clone(&self) -> Self {
        Self {
            shared: self.shared.clone(),
            deal: self.deal.clone(),
            state: self.state.clone(),
            events: self.events.clone(),
            ..*self
        }
    }
}
