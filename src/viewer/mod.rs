//! Pictures of games: a page that steps through a record, a sheet of a set's tiles, and the table
//! of a game in play.
//!
//! A game supplies the drawings and the words. The page and the sheet know no game.

pub(crate) mod carcassonne;
mod graph;
mod key;
mod leaks;
mod marks;
mod names;
mod page;
mod picture;
mod review;
mod sheet;
mod tables;
pub(crate) mod unseen;
pub(crate) mod wooly;
mod words;

use key::Legend;
pub(crate) use key::{Key, OwnSymbol};
pub(crate) use leaks::leaks_page;
use maud::Markup;
pub(crate) use names::{MAX_NAME_CHARACTERS, Names, PERSON};
#[cfg(all(feature = "site", target_family = "wasm"))]
pub(crate) use page::script;
pub(crate) use page::{head, page, reviewed_page};
pub(crate) use picture::picture;
pub(crate) use review::{Venue, lesson_pieces};
pub(crate) use sheet::sheet;
use unseen::{TileKind, Unseen};
pub(crate) use words::{as_typed, house_rule};

use crate::game::notation::{Notation, Replay};
use crate::game::{MAX_PLAYERS, Seat, SeatSet, SetSource, Tallied};
use crate::grid::{Cell, Segment};
use crate::input::InputError;

/// The side of a tile in SVG units. A tile is drawn from (0, 0), with y growing south.
const TILE: i32 = 100;

/// The style and the scripts that every page with a board has.
pub(crate) const BOARD_STYLE: &str = include_str!("board.css");
pub(crate) const CAMERA_SCRIPT: &str = include_str!("camera.js");
pub(crate) const UNSEEN_SCRIPT: &str = include_str!("unseen.js");

pub(crate) trait Pictured: Notation + Tallied {
    /// What each seat is called, and its CSS colour.
    const SEATS: [(&'static str, &'static str); MAX_PLAYERS];
    /// SVG elements with ids, for any drawing to `use`.
    const SYMBOLS: &'static str;
    const LEGEND: Legend;

    type Painter: Painting<Self>;

    fn painter(&self, names: Names) -> Self::Painter;

    fn cards(set: &SetSource) -> Result<Cards, InputError>;

    /// Those of the marks that its tile files define.
    fn own_symbols(&self) -> Vec<OwnSymbol> {
        Vec::new()
    }
}

/// Draws one game and tells of it. It holds what is worked out once for all the drawings.
pub(crate) trait Painting<G: Notation> {
    /// A legal move as it would look on the board, unless it has no place there.
    fn sketch(&self, view: G::View<'_>, choice: G::Move) -> Option<Sketch>;

    /// What marks out the feature or pen that `part` belongs to.
    fn feature_marks(&self, state: &G::State, part: Segment) -> Vec<Piece>;

    fn tile_kinds(&self) -> Vec<TileKind>;

    /// For someone who sees the hands of the `known` seats.
    fn unseen(&self, state: &G::State, known: SeatSet) -> Unseen;

    /// The game so far, with no secret but those of `viewer`.
    fn scene(&self, replay: &Replay<G>, viewer: Option<Seat>) -> Scene;

    /// The table before the first turn, then after each turn, then after each step of any final
    /// scoring, and last as the game ends or the record stops.
    fn frames(&self, replay: &Replay<G>) -> Vec<Frame>;
}

/// Something that has moved a score or cost a player, and the marks that show where.
pub(crate) struct Note {
    pub(crate) sentence: String,
    pub(crate) marks: Vec<Piece>,
}

/// What has happened in a turn.
#[derive(Default)]
pub(crate) struct Told {
    /// The tiles that the sentence speaks of, each 100 units square.
    pub(crate) tiles: Vec<Markup>,
    pub(crate) sentence: String,
    pub(crate) notes: Vec<Note>,
    /// The cells in which a tile was laid.
    pub(crate) changed: Vec<Cell>,
    /// What else the turn has done on the board, such as the dragon's steps.
    pub(crate) traces: Vec<Piece>,
}

impl Told {
    fn saying(sentence: impl Into<String>) -> Self {
        Self { sentence: sentence.into(), ..Self::default() }
    }

    /// All that it draws over the board.
    fn marks(&self) -> impl Iterator<Item = &Piece> + Clone {
        self.traces.iter().chain(self.notes.iter().flat_map(|note| &note.marks))
    }
}

/// One step of the viewer.
pub(crate) struct Frame {
    pub(crate) title: String,
    pub(crate) told: Told,
    pub(crate) pieces: Vec<Piece>,
    /// By seat, then by `Tallied::sources`.
    pub(crate) points: Vec<Vec<i32>>,
    /// More rows for the score table: a heading, and a text for each seat.
    pub(crate) holdings: Vec<(&'static str, Vec<String>)>,
    /// HTML for what is left to draw.
    pub(crate) supply: Markup,
    pub(crate) unseen: Unseen,
}

/// A drawing in a cell. The page holds it once, however many frames show it.
pub(crate) struct Piece {
    /// Higher layers cover lower ones.
    pub(crate) layer: u8,
    pub(crate) cell: Cell,
    pub(crate) svg: Markup,
}

/// From the bottom layer up.
fn layered(mut pieces: Vec<Piece>) -> Vec<Piece> {
    pieces.sort_by_key(|piece| piece.layer);
    pieces
}

/// A move on the board.
pub(crate) struct Sketch {
    pub(crate) cell: Cell,
    /// Its place on the tile. Without one, it is a whole tile.
    pub(crate) spot: Option<[f32; 2]>,
    pub(crate) svg: Markup,
}

/// A game in play.
pub(crate) struct Scene {
    /// From the bottom layer up.
    pub(crate) pieces: Vec<Piece>,
    /// By seat.
    pub(crate) standings: Vec<Standing>,
    /// Each with the seat whose turn it was.
    pub(crate) turns: Vec<(Seat, Told)>,
    /// A few words on how much of the game is left.
    pub(crate) progress: String,
    /// HTML for the points by source, and for what is left to draw.
    pub(crate) details: Markup,
    /// Once the game is over: who has won, with a note for each step of final scoring.
    pub(crate) ending: Option<Told>,
}

pub(crate) struct Standing {
    /// `None` while it is a secret.
    pub(crate) score: Option<i32>,
    /// One short line of HTML.
    pub(crate) holdings: Markup,
}

/// A tile on a sheet.
pub(crate) struct Card {
    /// Its place in its file, unless it is a figure.
    pub(crate) tile: Option<usize>,
    pub(crate) svg: Markup,
    pub(crate) id: String,
    /// A few short lines.
    pub(crate) details: Vec<String>,
    /// Whether its shape is inferred, and so worth comparing with the real tile.
    pub(crate) doubtful: bool,
}

/// A set, with a card for each kind of tile in it.
pub(crate) struct Cards {
    pub(crate) title: String,
    pub(crate) cards: Vec<Card>,
    pub(crate) symbols: Vec<OwnSymbol>,
}
