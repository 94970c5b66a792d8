//! Positions as small whole numbers, for a network.
//!
//! The board has no bounds, so it is not given as a grid. Each action has a row that says what it
//! does to the features that it touches, which is the same wherever on the table it happens.

mod carcassonne;
mod wooly;

use serde_json::Value;

use super::argument;
use crate::game::{Game, Seat};
use crate::input::InputError;
use crate::input::settings::Whole;

/// Names the columns and their meanings. A network is good only for the version that it learned on,
/// so other columns need another version, beside this one.
pub const OBSERVATION_VERSION: u32 = 1;

/// The column, in either game, of the action that shows the moves for which there was no room.
pub(super) const MORE: usize = 0;

/// An observation is the `table`'s columns, then the `seat`'s for each player from the observer on,
/// and then the `action`'s for each of `actions`.
#[derive(Clone)]
pub struct Layout {
    /// The columns about the whole position.
    pub table: &'static [&'static str],
    /// Those about one seat.
    pub seat: &'static [&'static str],
    /// Those about one action.
    pub action: &'static [&'static str],
    /// The number of seats.
    pub players: usize,
    /// The length of the mask.
    pub actions: usize,
}

impl Layout {
    pub(super) fn of<G: Observed>(game: &G, actions: &Value) -> Result<Self, InputError> {
        let actions = argument("actions", actions)?.read(&Whole(2..=4096_u16))?.into();
        let table = G::TABLE;
        let seat = G::SEAT;
        let action = G::ACTION;
        Ok(Self { table, seat, action, players: game.players(), actions })
    }

    /// The length of an observation.
    pub fn size(&self) -> usize {
        self.table.len() + self.players * self.seat.len() + self.actions * self.action.len()
    }
}

pub(super) trait Observed: Game {
    const TABLE: &'static [&'static str];
    const SEAT: &'static [&'static str];
    const ACTION: &'static [&'static str];

    /// Whether two moves are one action at first. Such moves must be listed in a row.
    fn go_together(_one: &Self::Move, _other: &Self::Move) -> bool {
        false
    }

    /// Starts to load what `prefetch` will read.
    fn prefetch_sizes(_state: &Self::State) {}

    /// Starts to load what a step and an observation will read.
    fn prefetch(&self, state: &Self::State);

    /// Fills in the table's columns and those of the seats.
    fn observe_table(&self, view: Self::View<'_>, seat: Seat, is_to_move: bool, cells: &mut [i8]);

    /// Fills in the row of each run of moves.
    fn observe_actions<'a>(
        &self,
        view: Self::View<'_>,
        seat: Seat,
        actions: impl Iterator<Item = (&'a [Self::Move], &'a mut [i8])>,
    );
}

/// Makes a struct of cells, with their `NAMES` and a way to `write` them.
macro_rules! columns {
    ($(#[$doc:meta])* struct $name:ident { $($(#[$about:meta])* $column:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default)]
        struct $name {
            $($(#[$about])* $column: i8,)*
        }

        impl $name {
            const NAMES: &'static [&'static str] = &[$(stringify!($column)),*];

            #[inline(always)]
            fn write(self, cells: &mut [i8]) {
                cells[..Self::NAMES.len()].copy_from_slice(&[$(self.$column),*]);
            }
        }
    };
}
use columns;

/// A count as a cell, which stops at 127 either way.
#[inline(always)]
fn cell(count: impl TryInto<i32>) -> i8 {
    count.try_into().map_or(i8::MAX, |count: i32| count.clamp(-127, 127) as i8)
}

/// The seats in turn order from `first`, each with its cells among those after the table's.
fn seats_from<G: Observed>(
    first: Seat,
    cells: &mut [i8],
) -> impl Iterator<Item = (Seat, &mut [i8])> {
    let rows = cells[G::TABLE.len()..].chunks_exact_mut(G::SEAT.len());
    let players = rows.len();
    std::iter::successors(Some(first), move |seat| Some(seat.next(players))).zip(rows)
}
