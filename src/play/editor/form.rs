//! What the editor offers for one tile, in terms that are the same for every game.

use maud::Markup;
use toml::Table;

use crate::grid::Side;
use crate::input::{InputError, TextFile};
use crate::viewer::Pictured;

/// A game whose tiles can be edited in the page.
pub(in crate::play) trait Edited: Pictured {
    /// The text of a set to begin one's own from, if the game can add sets to each other.
    const BLANK_SET: Option<&str> = None;

    fn check(file: &TextFile) -> Result<(), InputError>;

    /// One for each face of the tile at this place in the file.
    fn forms(file: &TextFile, tile: usize) -> Result<Vec<FaceForm>, InputError>;
}

pub(in crate::play) struct FaceForm {
    /// Empty if tiles have only one.
    pub(super) name: &'static str,
    /// What each side can be, clockwise from the top. A click goes through those that are not rare.
    pub(super) sides: [Vec<Edit>; 4],
    /// A quarter clockwise.
    pub(super) turn: Table,
    pub(super) rows: Vec<Row>,
}

pub(super) struct Row {
    pub(super) label: String,
    pub(super) edits: Vec<Edit>,
}

/// One button.
pub(super) struct Edit {
    pub(super) label: String,
    /// The keys of the tile that it sets.
    pub(super) keys: Table,
    /// Whether the tile is so now.
    pub(super) is_on: bool,
    /// It is shown only on request.
    pub(super) is_rare: bool,
    pub(super) picture: Option<Markup>,
}

impl Edit {
    pub(super) fn new(label: impl Into<String>, keys: Table, is_on: bool) -> Self {
        Self { label: label.into(), keys, is_on, is_rare: false, picture: None }
    }

    pub(super) fn rare_if(self, is_rare: bool) -> Self {
        Self { is_rare: is_rare && !self.is_on, ..self }
    }
}

/// As someone who holds the tile says it.
pub(super) fn side_word(side: Side) -> &'static str {
    ["top", "right", "bottom", "left"][side.index()]
}

/// Those of one city, road or pen.
pub(super) fn side_words(sides: impl IntoIterator<Item = Side>) -> String {
    sides.into_iter().map(side_word).collect::<Vec<_>>().join(" + ")
}

/// Every two sides.
pub(super) fn pairs() -> impl Iterator<Item = [Side; 2]> {
    let with_later =
        |one: Side| Side::ALL[one.index() + 1..].iter().map(move |&other| [one, other]);
    Side::ALL.into_iter().flat_map(with_later)
}

impl FaceForm {
    /// In the order in which the page numbers them.
    pub(super) fn into_edits(self) -> impl Iterator<Item = Edit> {
        self.sides.into_iter().flatten().chain(self.rows.into_iter().flat_map(|row| row.edits))
    }
}
