//! What a balance study can learn about a game beyond its result.

use super::{Seat, Tallied};
use crate::stats::Quantity;

/// A counter that means something as an average.
pub(crate) struct Counter {
    /// The name of the measure.
    pub(crate) key: &'static str,
    /// As the subject of a sentence.
    pub(crate) about: &'static str,
    /// One of [`Tallied::COUNTERS`].
    pub(crate) counter: &'static str,
    /// Another counter, of the cases in which this one applies. Without one, each player is a case.
    pub(crate) cases: Option<&'static str>,
    pub(crate) quantity: Quantity,
}

impl Counter {
    /// The mean of a counter, under the counter's own name.
    pub(crate) const fn mean(counter: &'static str, about: &'static str) -> Self {
        Self { key: counter, about, counter, cases: None, quantity: Quantity::Count }
    }
}

/// The tiles that a game draws from.
#[derive(Default)]
pub(crate) struct Pile {
    pub(crate) size: usize,
    /// The id of each ordinary tile, once for each copy.
    pub(crate) land: Vec<String>,
    /// The same for the tiles between the source and the lake.
    pub(crate) river: Vec<String>,
}

pub(crate) trait Measured: Tallied {
    const MEANS: &'static [Counter];
    /// The columns that describe the game's central choice, if it has one that rows are kept of.
    const DECISION: &'static [&'static str] = &[];
    /// Whether a set of tiles can be added to others, and is not a whole game.
    const COMBINES_SETS: bool;

    fn pile(&self) -> Pile;

    /// What the measure with this key counts, if the game has none of it.
    fn lacks(&self, _measure: &str) -> Option<String> {
        None
    }

    /// Who gets which tile, if `draw`, which `state` is waiting for, gives a seat a tile.
    fn tile_drawn(&self, state: &Self::State, draw: Self::Draw) -> Option<(Seat, &str)>;

    /// The values of [`DECISION`](Self::DECISION), if `choice` in `state` is such a choice.
    fn decision(&self, _state: &Self::State, _choice: Self::Move) -> Option<Vec<i32>> {
        None
    }
}
