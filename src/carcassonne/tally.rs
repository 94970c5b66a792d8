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

impl Tallied for Carcassonne {
    const SOURCES: &'static [&'static str] =
        &["roads", "cities", "monasteries", "fields", "sheep", "geese", "vineyards", "head_start"];
    const COUNTERS: &'static [&'static str] = &[
        "flocks",
        "flocks_herded",
        "flocks_lost_to_wolves",
        "flocks_left_at_end",
        "tokens_drawn",
        "discards",
    ];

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
