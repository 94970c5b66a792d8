//! The gain from growing, by the size of the flock against one more figure at a time.
//!
//! Last turns count only in the map by turns left, and shared flocks only in that by sharing.

use super::forks::{ForkTally, Gained, Group, UNIT};
use super::lengths::Lengths;
use crate::analysis::flocks::{FIGURES, Figure, PLAYERS, SHARERS, SHEEP, TURNS};
use crate::arena::Played;
use crate::bots::flock_rule::Situation;
use crate::stats::{Confidence, Estimate};

/// The ways to estimate a gain that stored blocks may compare.
const DEVICES: [&str; 3] = ["separate", "same_luck", "weighted_wolf"];

pub(crate) struct Map {
    pub(crate) deals: u64,
    pub(crate) forks: u64,
    /// The estimates with enough cases. Their intervals all hold at once.
    pub(crate) judged: usize,
    /// That by turns left, and in a full map those of the other figures.
    pub(crate) grids: Vec<Grid>,
    pub(crate) is_full: bool,
    /// The mean square of a fork with each of the devices, if any fork compared them.
    pub(crate) noise: [Option<Estimate>; DEVICES.len()],
}

/// One figure's map, without the rows and columns that had no case.
pub(crate) struct Grid {
    pub(crate) figure: &'static Figure,
    /// Bands of sheep.
    pub(crate) rows: Vec<usize>,
    /// Bands of the figure.
    pub(crate) columns: Vec<usize>,
    pub(crate) cells: Vec<Vec<Gained>>,
}

impl Map {
    pub(super) fn new(played: &Played<ForkTally>, lengths: &Lengths, is_full: bool) -> Self {
        let tally = &played.tally;
        let figures = TURNS..if is_full { FIGURES.len() } else { TURNS + 1 };
        let grids =
            |level| figures.clone().map(move |figure| Grid::new(tally, lengths, figure, level));
        let cells = grids(Confidence::SINGLE).flat_map(|grid| grid.cells.concat());
        let judged = 2 * cells.filter(|gain| gain.has_enough_deals).count();
        let square = |key| Some(tally.squares.get(key)?.per(UNIT).mean(Confidence::SINGLE));
        Self {
            deals: played.deals,
            forks: tally.forks,
            judged,
            grids: grids(Confidence::among(judged)).filter(|grid| !grid.rows.is_empty()).collect(),
            is_full,
            noise: DEVICES.map(square),
        }
    }
}

impl Grid {
    fn new(tally: &ForkTally, lengths: &Lengths, figure: usize, level: Confidence) -> Self {
        let gain = |row: usize, column| {
            let sheep = FIGURES[SHEEP].bands[row].unsigned_abs();
            let group = Group::of_flock(sheep, figure == SHARERS && column > 0);
            tally.cells.of(&cell(figure, row, column), level).allowing_for(lengths.bias(group))
        };
        let mut rows: Vec<usize> = (0..FIGURES[SHEEP].bands.len()).collect();
        let mut columns: Vec<usize> = (0..FIGURES[figure].bands.len()).collect();
        rows.retain(|&row| columns.iter().any(|&column| gain(row, column).cases > 0));
        columns.retain(|&column| rows.iter().any(|&row| gain(row, column).cases > 0));
        let across = |&row| columns.iter().map(|&column| gain(row, column)).collect();
        Self { figure: &FIGURES[figure], cells: rows.iter().map(across).collect(), rows, columns }
    }
}

/// What stored blocks call a cell.
fn cell(figure: usize, row: usize, column: usize) -> String {
    let sheep = FIGURES[SHEEP].band_name(row);
    let figure = &FIGURES[figure];
    format!("sheep {sheep}, {} {}", figure.key, figure.band_name(column))
}

/// The cells that a situation counts in. A last turn or a shared flock would swamp whatever else is
/// going on, so each counts only by its own figure, and so do other numbers of players.
pub(super) fn cells_of(situation: &Situation, is_main: bool) -> impl Iterator<Item = String> {
    let band = |figure: usize| FIGURES[figure].band((FIGURES[figure].of)(situation));
    (TURNS..FIGURES.len())
        .filter(move |&figure| is_main || figure == PLAYERS)
        .filter(|&figure| figure == SHARERS || situation.sharers == 0)
        .filter(|&figure| figure == TURNS || situation.turns_left() > 0)
        .map(move |figure| cell(figure, band(SHEEP), band(figure)))
}
