//! Positions as small whole numbers, for a network.
//!
//! The board has no bounds, so it is not given as a grid. Each action has a row that says what it
//! does to the features that it touches, which is the same wherever on the table it happens.

mod board;
mod carcassonne;
mod wooly;

pub use board::Board;
use serde_json::Value;

use super::argument;
use crate::bots::SharedGame;
use crate::game::{Game, Seat};
use crate::grid::Cell;
use crate::input::InputError;
use crate::input::settings::Whole;

/// Names the columns and their meanings. A network is good only for the version that it learned on,
/// so a new version only adds columns, after the others of their group.
pub const OBSERVATION_VERSION: u32 = 2;

/// The column, in either game, of the action that shows the moves for which there was no room.
pub(super) const MORE: usize = 0;

/// An observation is the `table`'s columns, then the `seat`'s for each player from the observer on,
/// and then the `action`'s for each of `actions`.
#[derive(Clone)]
pub struct Layout {
    /// The columns about the whole position.
    pub table: Vec<&'static str>,
    /// Those about one seat.
    pub seat: Vec<&'static str>,
    /// Those about one action.
    pub action: Vec<&'static str>,
    /// That of the columns.
    pub version: u32,
    /// The number of seats.
    pub players: usize,
    /// The length of the mask.
    pub actions: usize,
}

impl Layout {
    pub(super) fn of<G: Observed>(
        game: &G,
        actions: &Value,
        version: &Value,
    ) -> Result<Self, InputError> {
        let actions = argument("actions", actions)?.read(&Whole(2..=4096_u16))?.into();
        let version = argument("version", version)?.read(&Whole(1..=OBSERVATION_VERSION))?;
        let [table, seat, action] =
            [G::TABLE, G::SEAT, G::ACTION].map(|groups| groups[..version as usize].concat());
        Ok(Self { table, seat, action, version, players: game.players(), actions })
    }

    /// The length of an observation.
    pub fn size(&self) -> usize {
        self.table.len() + self.players * self.seat.len() + self.actions * self.action.len()
    }
}

type Names = [&'static [&'static str]; OBSERVATION_VERSION as usize];

pub(super) trait Observed: Game {
    /// The columns that each version adds.
    const TABLE: Names;
    const SEAT: Names;
    const ACTION: Names;
    /// The columns of a cell of the board, and those of each of its sides.
    const BOARD: [&'static [&'static str]; 2];

    /// What it works out once for a game.
    type Tables: Send + Sync + 'static;

    fn new_tables(&self) -> Self::Tables;

    fn tables(shared: &SharedGame<Self>) -> &Self::Tables {
        let tables = shared.tables.get_or_init(|| Box::new(shared.game.new_tables()));
        tables.downcast_ref().expect("only this keeps tables there")
    }

    /// Whether two moves are one action at first. Such moves must be listed in a row.
    fn go_together(_one: &Self::Move, _other: &Self::Move) -> bool {
        false
    }

    /// Starts to load what `prefetch` will read.
    fn prefetch_sizes(_state: &Self::State) {}

    /// Starts to load what a step and an observation will read.
    fn prefetch(&self, state: &Self::State);

    /// Fills in the table's columns and those of the seats.
    fn observe_table(
        &self,
        view: Self::View<'_>,
        seat: Seat,
        is_to_move: bool,
        layout: &Layout,
        cells: &mut [i8],
    );

    /// Fills in the row of each run of moves. With `tables`, the rows are of the newest version.
    fn observe_actions<'a>(
        &self,
        tables: Option<&Self::Tables>,
        view: Self::View<'_>,
        seat: Seat,
        actions: impl Iterator<Item = (&'a [Self::Move], &'a mut [i8])>,
    );

    fn observe_board(
        &self,
        tables: &Self::Tables,
        view: Self::View<'_>,
        seat: Seat,
        board: &mut Board,
    );

    /// The cell that a move is played in and the tile's rotation there, if it has one.
    fn target(&self, view: Self::View<'_>, choice: Self::Move) -> Option<(Cell, u8)>;

    /// What bears on the rest of the game, but is in no view once its lists are sorted.
    fn unviewed(&self, state: &Self::State) -> Value;
}

/// Makes a struct of cells, with their `NAMES` and a way to `write` them.
macro_rules! columns {
    ($(#[$doc:meta])* $seen:vis struct $name:ident { $($(#[$about:meta])* $column:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default)]
        $seen struct $name {
            $($(#[$about])* $seen $column: i8,)*
        }

        impl $name {
            $seen const NAMES: &'static [&'static str] = &[$(stringify!($column)),*];

            #[inline(always)]
            $seen fn write(self, cells: &mut [i8]) {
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
fn seats_from<'a>(
    first: Seat,
    layout: &Layout,
    cells: &'a mut [i8],
) -> impl Iterator<Item = (Seat, &'a mut [i8])> + use<'a> {
    let rows = cells[layout.table.len()..].chunks_exact_mut(layout.seat.len());
    let players = rows.len();
    std::iter::successors(Some(first), move |seat| Some(seat.next(players))).zip(rows)
}
