//! Shepherds: placing, growing and herding.

use super::bag::{Token, Tokens, WOLF};
use super::feature::Feature;
use super::moves::Part;
use super::rules::{Edition, EnclosedPlacement};
use super::state::Shepherd;
use super::tally::Source;
use super::{Carcassonne, State};
use crate::game::Seat;

impl Carcassonne {
    pub(super) fn place_shepherd(&self, state: &mut State, Part(part): Part) {
        let (seat, segment) = (state.turn.seat, state.newest().first.part(part));
        state.features.get_mut(segment).add_shepherd(seat);
        state.players[seat].shepherd = Some(Shepherd { segment, tokens: Tokens::default() });
        state.players[seat].counts.flocks += 1;
        let at_once = self.rules.enclosed_placement == EnclosedPlacement::AtOnce;
        state.turn.herd_due = at_once && state.shepherd_is_enclosed(seat);
    }

    /// Pays the whole flock to every shepherd on the field, and the geese to the herder alone.
    pub(super) fn herd(&self, state: &mut State, herder: Seat) {
        let Some(field) = state.field_of(herder) else { return };
        let sheep = state.sheep_on(field) as i32;
        state.players[herder].points[Source::Geese] +=
            self.geese(state, herder) * self.rules.geese_points;
        for seat in field.shepherds().iter() {
            state.players[seat].points[Source::Sheep] += sheep * self.rules.sheep_points;
            state.players[seat].counts.flocks_herded += 1;
            state.send_shepherd_home(seat);
        }
    }

    /// Under the 2014 rules an enclosed flock is herded at once, whoever enclosed it.
    pub(super) fn herd_enclosed_flocks(&self, state: &mut State) {
        for seat in Seat::all(self.players) {
            if state.shepherd_is_enclosed(seat) {
                self.herd(state, seat);
            }
        }
    }

    /// Only the 2025 rules have geese.
    #[inline(always)]
    pub(crate) fn geese_count(&self) -> bool {
        self.deck.edition == Some(Edition::SheepAndShepherds)
    }

    /// The geese tiles that count in the 3 by 3 block around a seat's shepherd.
    pub(crate) fn geese(&self, state: &State, seat: Seat) -> i32 {
        state.players[seat]
            .shepherd
            .filter(|_| self.geese_count())
            .map_or(0, |shepherd| state.geese.near(state.tile_of(shepherd.segment).cell))
    }
}

impl State {
    /// The field that a seat's shepherd stands on.
    #[inline(always)]
    pub(crate) fn field_of(&self, seat: Seat) -> Option<Feature> {
        self.players[seat].shepherd.as_ref().map(|shepherd| self.features.get(shepherd.segment))
    }

    #[inline(always)]
    pub(super) fn shepherd_is_enclosed(&self, seat: Seat) -> bool {
        self.field_of(seat).is_some_and(Feature::is_closed)
    }

    /// Sheep stay with the mover's shepherd. A wolf scatters every flock on its field.
    pub(super) fn take_token(&mut self, token: Token) {
        let mover = self.turn.seat;
        self.players[mover].counts.tokens_drawn += 1;
        if token == WOLF {
            for seat in self.field_of(mover).unwrap_or_default().shepherds().iter() {
                self.players[seat].counts.flocks_lost_to_wolves += 1;
                self.send_shepherd_home(seat);
            }
        } else if let Some(shepherd) = &mut self.players[mover].shepherd {
            self.bag.remove(token);
            shepherd.tokens.add(token);
        }
    }

    /// Takes one shepherd off the board, and returns its own tokens to the bag.
    pub(super) fn send_shepherd_home(&mut self, seat: Seat) {
        if let Some(shepherd) = self.players[seat].shepherd.take() {
            self.features.get_mut(shepherd.segment).remove_shepherd(seat);
            self.bag.add_all(shepherd.tokens);
        }
    }
}
