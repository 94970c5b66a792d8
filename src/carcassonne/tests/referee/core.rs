//! The core as the referee sees it: a source of draws, and a list of moves to compare.

use serde_json::Value;

use crate::carcassonne::tally::Source;
use crate::carcassonne::view::Board;
use crate::carcassonne::{Carcassonne, State};
use crate::chance::{Rng, Seed};
use crate::game::notation::Notation;
use crate::game::{Event, Game, Next, Seat, Tallied};

pub(super) struct Core<'a> {
    game: &'a Carcassonne,
    state: State,
    deal: <Carcassonne as Game>::Deal,
    pub(super) rng: Rng,
}

impl<'a> Core<'a> {
    pub(super) fn new(game: &'a Carcassonne, seed: Seed) -> Self {
        let state = game.start().clone();
        let deal = game.deal(game.start(), seed);
        Self { game, state, deal, rng: seed.rng() }
    }

    /// The next draw, which must be of the kind that `key` names.
    pub(super) fn draw(&mut self, key: &str) -> Value {
        assert_eq!(self.game.next(&self.state), Next::Draw, "the referee expects a {key}");
        let event = Event::Draw(self.game.dealt(&self.state, &self.deal));
        let seen = self.game.event_json(&self.state, event, Seat::FIRST);
        event.apply(self.game, &mut self.state);
        seen.get(key).unwrap_or_else(|| panic!("the referee expects a {key}, not {seen}")).clone()
    }

    /// Plays `legal[pick]`, once the core has offered `seat` exactly these moves.
    pub(super) fn play(&mut self, seat: usize, legal: &[String], pick: usize) {
        assert_eq!(self.game.next(&self.state), Next::Move(Seat::new(seat).unwrap()), "{legal:?}");
        let mut moves = Vec::new();
        self.game.moves(&self.state, &mut moves);
        let words = |&choice| self.game.move_json(&self.state, choice).to_string();
        let mut offered: Vec<_> = moves.iter().map(words).collect();
        let mut expected = legal.to_vec();
        let choice = offered.iter().position(|words| *words == legal[pick]);
        offered.sort();
        expected.sort();
        assert_eq!(offered, expected, "the core's moves, then the referee's");
        assert!(moves.contains(&self.game.random_move(&self.state, &mut self.rng)));
        self.game.play(&mut self.state, moves[choice.unwrap()]);
    }

    pub(super) fn points(&self, seat: usize) -> impl Iterator<Item = (&'static str, i32)> {
        let points = move |source| self.game.points(&self.state, Seat::new(seat).unwrap(), source);
        let names = Source::NAMES.into_iter().chain(super::marks::NAMES);
        names.map(move |name| (name, self.game.source_named(name).map_or(0, points)))
    }

    pub(super) fn board(&self) -> Board<'_> {
        self.game.board(&self.state)
    }

    pub(super) fn is_over(&self) -> bool {
        self.game.next(&self.state) == Next::Over
    }
}
