//! Points by source, and the counts that studies read.

use std::ops::{Index, IndexMut};

use super::{Carcassonne, State};
use crate::game::{Seat, Tallied};

/// Where points come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Roads,
    Cities,
    /// Gardens too.
    Monasteries,
    Fields,
    Sheep,
    Geese,
    Vineyards,
    HeadStart,
    /// All the points of roads with an inn, and of cities with a cathedral.
    Inns,
    Cathedrals,
    Goods,
    /// What they add to fields.
    Pigs,
    Fairy,
    Circus,
    Acrobats,
    Ringmasters,
    /// Those received, less those paid.
    Ransoms,
    /// Their own points at the end. Farmers whom they score count under fields.
    Barns,
    Castles,
}

/// A seat's points by source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Points(pub(crate) [i32; Carcassonne::SOURCES.len()]);

impl Points {
    #[inline]
    pub(crate) fn total(&self) -> i32 {
        self.0.iter().sum()
    }
}

impl Index<Source> for Points {
    type Output = i32;

    fn index(&self, source: Source) -> &i32 {
        &self.0[source as usize]
    }
}

impl IndexMut<Source> for Points {
    #[inline(always)]
    fn index_mut(&mut self, source: Source) -> &mut i32 {
        &mut self.0[source as usize]
    }
}

/// What has happened to one seat. A flock is one stay of its shepherd on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts {
    pub(crate) flocks: u16,
    /// By anyone on the field.
    pub(crate) flocks_herded: u16,
    pub(crate) flocks_lost_to_wolves: u16,
    pub(crate) tokens_drawn: u16,
    pub(crate) discards: u16,
}

/// Those that the default game can pay, which are all that a game without expansions can. Every
/// game lists them, and one with any expansion lists all, so that variants share their rows.
const DEFAULT_SOURCES: &[&str] =
    &["roads", "cities", "monasteries", "fields", "sheep", "geese", "vineyards", "head_start"];

impl Tallied for Carcassonne {
    const SOURCES: &'static [&'static str] = &[
        "roads",
        "cities",
        "monasteries",
        "fields",
        "sheep",
        "geese",
        "vineyards",
        "head_start",
        "inns",
        "cathedrals",
        "goods",
        "pigs",
        "fairy",
        "circus",
        "acrobats",
        "ringmasters",
        "ransoms",
        "barns",
        "castles",
    ];
    const COUNTERS: &'static [&'static str] = &[
        "flocks",
        "flocks_herded",
        "flocks_lost_to_wolves",
        "flocks_left_at_end",
        "tokens_drawn",
        "discards",
    ];

    fn sources(&self) -> &'static [&'static str] {
        if self.deck.is_expanded { Self::SOURCES } else { DEFAULT_SOURCES }
    }

    #[inline]
    fn points(&self, state: &State, seat: Seat, source: usize) -> i32 {
        state.players[seat].points.0[source] + state.players[seat].end_points.0[source]
    }

    #[inline]
    fn count(&self, state: &State, seat: Seat, counter: usize) -> u32 {
        let player = &state.players[seat];
        let Counts { flocks, flocks_herded, flocks_lost_to_wolves, tokens_drawn, discards } =
            player.counts;
        let left = player.flock.is_some().into();
        [flocks, flocks_herded, flocks_lost_to_wolves, left, tokens_drawn, discards][counter].into()
    }

    fn turns(&self, state: &State) -> u32 {
        state.laid.len() as u32 - 1
    }

    fn placements(&self, state: &State) -> u32 {
        state.placements_seen
    }
}
