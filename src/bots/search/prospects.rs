//! What a position promises each seat.

use crate::game::{BySeat, Outcome, Seat};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Prospects {
    /// The expected final score, less the mean of the others'.
    pub(crate) margins: BySeat<f32>,
    /// The chance of winning. A shared win counts by its share.
    pub(crate) wins: BySeat<f32>,
}

impl Prospects {
    pub(crate) fn at_the_end(outcome: &Outcome, players: usize) -> Self {
        Self {
            margins: margins(&BySeat::from_fn(|seat| outcome.scores[seat] as f32), players),
            wins: BySeat::from_fn(|seat| outcome.win_parts(seat) as f32 / Outcome::WIN as f32),
        }
    }

    /// What a seat plays for, in points.
    pub(crate) fn merit(&self, seat: Seat, win_points: f32) -> f32 {
        self.margins[seat] + win_points * self.wins[seat]
    }

    /// Of several, each with its chance.
    pub(crate) fn add(&mut self, other: &Self, chance: f32) {
        self.margins = BySeat::from_fn(|seat| self.margins[seat] + chance * other.margins[seat]);
        self.wins = BySeat::from_fn(|seat| self.wins[seat] + chance * other.wins[seat]);
    }
}

/// Each seat's points less the mean of the others'.
pub(super) fn margins(points: &BySeat<f32>, players: usize) -> BySeat<f32> {
    let all: f32 = Seat::all(players).map(|seat| points[seat]).sum();
    BySeat::from_fn(|seat| points[seat] - (all - points[seat]) / (players - 1) as f32)
}
