//! What each bot's moves cost. Times differ from run to run, so they are no part of the tally.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use serde::Serialize;

use crate::arena::{self, Entrant, Seating};
use crate::game::Seat;
use crate::games::Studied;
use crate::stats::{Confidence, Estimate, Moments, Ratio};

#[derive(Default)]
pub(super) struct Costs(Mutex<BTreeMap<Entrant, Spent>>);

/// In nanoseconds, with one sample for each seat of a timed game.
#[derive(Default)]
struct Spent {
    moves: Ratio,
    games: Moments,
    longest: u64,
}

/// One bot's entry in `timings.json`.
#[derive(Serialize)]
pub(crate) struct Cost {
    pub(crate) name: String,
    pub(crate) moves_timed: u64,
    pub(crate) microseconds_a_move: Estimate,
    pub(crate) longest_microseconds: f64,
    pub(crate) milliseconds_a_game: Estimate,
}

impl Costs {
    /// Adds the timed game just played. A seat that was forfeited is left out.
    #[cold]
    pub(super) fn add<G: Studied>(&self, table: &arena::Table<'_, G>, seating: &Seating) {
        let mut costs = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        for seat in
            Seat::all(table.game.players()).filter(|&seat| !table.forfeited().contains(seat))
        {
            let spent = costs.entry(seating[seat]).or_default();
            let thinking = table.thinking(seat);
            spent.moves.add(thinking.total.as_nanos() as i64, thinking.moves.into());
            spent.games.add(thinking.total.as_nanos() as i64);
            spent.longest = spent.longest.max(thinking.longest.as_nanos() as u64);
        }
    }

    /// `names` is by entrant. One with no timed game is left out.
    pub(super) fn list(&self, names: &[String]) -> Vec<Cost> {
        let cost = |(entrant, spent): (&Entrant, &Spent)| Cost {
            name: names[entrant.index()].clone(),
            moves_timed: spent.moves.cases(),
            microseconds_a_move: duration(spent.moves.per(1e3).mean(Confidence::SINGLE)),
            longest_microseconds: spent.longest as f64 / 1e3,
            milliseconds_a_game: duration(spent.games.per(1e6).mean(Confidence::SINGLE)),
        };
        self.0.lock().unwrap_or_else(PoisonError::into_inner).iter().map(cost).collect()
    }
}

/// An interval from a few games can reach below zero, where no time is.
fn duration(time: Estimate) -> Estimate {
    Estimate { low: time.low.map(|low| low.max(0.0)), ..time }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_time_has_an_interval_below_zero() {
        let mut spent = Spent::default();
        for nanoseconds in [1_000, 90_000_000] {
            spent.moves.add(nanoseconds, 1);
            spent.games.add(nanoseconds);
        }
        let costs = Costs::default();
        costs.0.lock().unwrap().insert(Entrant(0), spent);
        let cost = &costs.list(&["slow".to_owned()])[0];
        assert_eq!(cost.milliseconds_a_game.low, Some(0.0));
    }
}
