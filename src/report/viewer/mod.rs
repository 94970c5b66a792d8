//! Pictures of games: a page that steps through a record, and a sheet of a set's tiles.
//!
//! A game supplies the drawings and the words. The page and the sheet know no game.

mod carcassonne;
mod page;
mod sheet;
mod wooly;

use maud::Markup;

pub(crate) use page::page;
pub(crate) use sheet::sheet;

use crate::game::notation::{Notation, Replay};
use crate::game::{MAX_PLAYERS, SetSource, Tallied};
use crate::grid::Cell;
use crate::input::InputError;

/// The side of a tile in SVG units. A tile is drawn from (0, 0), with y growing south.
const TILE: i32 = 100;

pub(crate) trait Pictured: Notation + Tallied {
    /// What each seat is called, and its CSS colour.
    const SEATS: [(&'static str, &'static str); MAX_PLAYERS];
    /// SVG elements with ids, for any drawing to `use`.
    const SYMBOLS: &'static str;
    /// The id of a symbol drawn around (0, 0) within 20 units, and what it stands for.
    const LEGEND: &'static [(&'static str, &'static str)];

    /// The table before the first turn, then after each turn, then after any final scoring.
    fn frames(&self, replay: &Replay<Self>) -> Vec<Frame>;

    /// The name of a set and a card for each kind of tile in it.
    fn cards(set: &SetSource) -> Result<(String, Vec<Card>), InputError>;
}

/// The entries of the legend whose symbols `drawing` uses.
fn legend_of<G: Pictured>(drawing: &str) -> impl Iterator<Item = &(&str, &str)> {
    G::LEGEND.iter().filter(|(symbol, _)| drawing.contains(&format!("href=\"#{symbol}\"")))
}

/// `a`, `a and b`, or `a, b and c`.
fn listed(items: &[String]) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} and {last}", most.join(", ")),
    }
}

/// One step of the viewer.
pub(crate) struct Frame {
    pub(crate) title: String,
    pub(crate) sentence: String,
    pub(crate) pieces: Vec<Piece>,
    /// The cells that this step has changed.
    pub(crate) changed: Vec<Cell>,
    /// By seat, then by `Tallied::SOURCES`.
    pub(crate) points: Vec<Vec<i32>>,
    /// More rows for the score table: a heading, and a text for each seat.
    pub(crate) holdings: Vec<(&'static str, Vec<String>)>,
    /// HTML for what is left to draw.
    pub(crate) supply: Markup,
}

/// A drawing in a cell. The page holds it once, however many frames show it.
pub(crate) struct Piece {
    /// Higher layers cover lower ones.
    pub(crate) layer: u8,
    pub(crate) cell: Cell,
    pub(crate) svg: Markup,
}

/// A tile on a sheet.
pub(crate) struct Card {
    pub(crate) svg: Markup,
    pub(crate) id: String,
    /// A few short lines.
    pub(crate) details: Vec<String>,
    /// Whether its shape is inferred, and so worth comparing with the real tile.
    pub(crate) doubtful: bool,
}
