//! What a player at the table can say about a choice between growing and herding.

use super::LoneFlock;
use crate::carcassonne::{Carcassonne, State};
use crate::game::{Game, Seat};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Situation {
    /// With all the sheep on the field.
    pub(crate) flock: LoneFlock,
    /// Rivals whose shepherds stand on the same field.
    pub(crate) sharers: u32,
    /// Rivals whose shepherds are at home, and could take the field once it is free.
    pub(crate) waiting: u32,
    pub(crate) players: u32,
    /// Still to be drawn after this turn.
    pub(crate) tiles_left: u32,
    /// Tile sides on which the field faces an empty cell; one that a road divides counts half.
    /// Only the 2014 rules ask about a field with none.
    pub(crate) open_sides: u32,
    /// On the score track, over the best rival.
    pub(crate) lead: i32,
}

impl Situation {
    /// Of the seat to move, whose shepherd is on the board.
    #[inline(always)]
    pub(crate) fn of_mover(game: &Carcassonne, state: &State) -> Self {
        let seat = state.turn.seat;
        let field = state.field_of(seat).unwrap_or_default();
        let rivals = Seat::all(game.players()).filter(|&other| other != seat);
        let geese = game.geese(state, seat).unsigned_abs();
        let for_geese = geese as i32 * game.rules.geese_points;
        let own_marks =
            if game.marks.has_own() { game.herding_marks(state, seat) - for_geese } else { 0 };
        Self {
            flock: LoneFlock {
                bag: state.bag,
                sheep: state.sheep_on(field),
                own_marks: own_marks.into(),
                ..LoneFlock::new(&game.rules, geese)
            },
            sharers: field.shepherds().len().saturating_sub(1) as u32,
            waiting: rivals.clone().filter(|&rival| state.players[rival].flock.is_none()).count()
                as u32,
            players: game.players() as u32,
            tiles_left: state.tiles_left() as u32,
            open_sides: field.open_ends().div_ceil(2),
            lead: state.score(seat) - rivals.map(|rival| state.score(rival)).max().unwrap_or(0),
        }
    }

    /// The player's own turns after this one, if no tile is discarded or goes under a hill.
    pub(crate) fn turns_left(&self) -> u32 {
        self.tiles_left / self.players
    }

    /// So many rivals as a share of them all.
    pub(crate) fn share_of(&self, rivals: u32) -> f64 {
        f64::from(rivals) / f64::from(self.players - 1)
    }

    /// What one sheep of this flock adds to the player's margin: rivals on the field score it too.
    pub(crate) fn margin_of_a_sheep(&self) -> f64 {
        self.flock.sheep_points * (1.0 - self.share_of(self.sharers))
    }

    /// What herding now adds to the player's margin.
    pub(crate) fn stake(&self) -> f64 {
        LoneFlock { sheep_points: self.margin_of_a_sheep(), ..self.flock }.points()
    }

    /// What the sheep of one more draw add to the margin, on average.
    pub(crate) fn draw(&self) -> f64 {
        let bag = self.flock.bag;
        self.margin_of_a_sheep() * f64::from(bag.sheep()) / f64::from(bag.len().max(1))
    }

    /// Whether a flock that grows now will get no other chance to be herded by this player.
    pub(crate) fn is_last_chance(&self) -> bool {
        self.turns_left() == 0 && self.open_sides > 0
    }
}
