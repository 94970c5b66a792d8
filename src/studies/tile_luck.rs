//! What a tile is worth to whoever draws it.
//!
//! It is measured on whole games. A network's forecast a few turns after the draw has a twentieth
//! of the variance, but misjudges even standard tiles by up to 0.4 points, and only whole games
//! could show how far it misjudges new ones.

use std::collections::BTreeMap;

use crate::game::{Outcome, Seat};
use crate::stats::{Confidence, Estimate, Ratio};

/// The parts of a point in which the worth of a tile is tallied.
const PARTS: i64 = 1000;

/// By id, over its draws: the drawer's margin less that of the game's average draw.
pub(super) type TileLuck = BTreeMap<String, Ratio>;

/// The total and the draws of each tile in the games of one deal.
#[derive(Default)]
pub(super) struct Credits<'a>(BTreeMap<&'a str, [i64; 2]>);

impl<'a> Credits<'a> {
    /// Seats that draw more tiles also win more, so each draw is set against the game's average
    /// draw. A tile that is no better than the rest then comes to zero.
    pub(super) fn add_game(
        &mut self,
        draws: &[(Seat, &'a str)],
        outcome: &Outcome,
        players: usize,
    ) {
        let margin = |seat| outcome.scaled_margin(seat, players) * PARTS / (players as i64 - 1);
        let all: i64 = draws.iter().map(|&(seat, _)| margin(seat)).sum();
        for &(seat, id) in draws {
            let [total, count] = self.0.entry(id).or_default();
            *total += margin(seat) - all / draws.len() as i64;
            *count += 1;
        }
    }

    /// How often each tile was drawn.
    pub(super) fn draws(&self) -> impl Iterator<Item = (&'a str, i64)> {
        self.0.iter().map(|(&id, &[_, draws])| (id, draws))
    }

    pub(super) fn add_to(&self, luck: &mut TileLuck) {
        for (&id, &[total, draws]) in &self.0 {
            luck.entry(id.to_owned()).or_default().add(total, draws);
        }
    }
}

/// In points of margin.
pub(super) fn worth(tile: &Ratio, confidence: Confidence) -> Estimate {
    tile.per(PARTS as f64).mean(confidence)
}
