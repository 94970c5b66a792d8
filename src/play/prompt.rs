//! What a person is asked, in terms that are the same for every game.

use maud::Markup;
use serde_json::{Value, json};

use super::editor::Edited;
use crate::analysis::review::Reviewed;
use crate::game::{Event, Game, Seat};
use crate::grid::Cell;
use crate::viewer::Sketch;

/// A game that can be played in the page. What a person is shown comes from a view alone.
pub(super) trait Hosted: Edited + Reviewed {
    /// How to play, in a line or two.
    const AIM: &str;
    const MOST_PLAYERS: usize;
    /// Whether several sets can be in one game.
    const MIXES_SETS: bool;
    /// The `source` of a record that is entered in table mode, if the game has one.
    const TABLE_SOURCE: Option<&str> = None;

    /// How to play, for the sets and rules of this game, as [`lessons`] writes it.
    fn lessons(&self) -> Vec<Value>;

    /// What the viewer is to decide. It has a choice for each legal move, and any others that are
    /// worth showing as refused.
    fn prompt(&self, painter: &Self::Painter, view: Self::View<'_>) -> Prompt<Self>;

    /// What the viewer holds, or can put on the board if `is_asked`.
    fn items(&self, painter: &Self::Painter, view: Self::View<'_>, is_asked: bool) -> Vec<Item>;

    /// Why the item with this key cannot go in `cell` as it is shown, if it is a tile.
    fn why_not(&self, view: Self::View<'_>, item: &str, cell: Cell) -> Option<String>;

    /// If the decision is a chance to play out of turn, the move that lets it go.
    fn letting_go(&self, _state: &Self::State) -> Option<Self::Move> {
        None
    }

    /// Whether a seat may still play.
    fn is_in(&self, _state: &Self::State, _seat: Seat) -> bool {
        true
    }

    /// Whether the decision is made in one [`Choice`] with the one before it.
    fn is_second_half(&self, _state: &Self::State) -> bool {
        false
    }

    /// In table mode, what is asked for the draw that is due after `events`.
    fn draws(&self, _painter: &Self::Painter, _events: &[Event<Self>]) -> Prompt<Self> {
        Prompt::none()
    }

    /// In table mode, `events` with a stand-in for each draw that nobody sees, one that is due now
    /// included. No stand-in is a tile that has been seen since.
    fn with_stand_ins(&self, events: &[Event<Self>]) -> Vec<Event<Self>> {
        events.to_vec()
    }

    /// In table mode, the ids of the tiles of which a copy has been seen.
    fn drawn_tiles(&self, _state: &Self::State) -> Vec<String> {
        Vec::new()
    }

    /// Whether nobody sees the draw that is due.
    fn is_unseen_draw(&self, _state: &Self::State) -> bool {
        false
    }
}

pub(super) struct Prompt<G: Game> {
    pub(super) question: String,
    /// What else there is to know. For a draw it is shown when the search finds nothing.
    pub(super) remark: String,
    pub(super) choices: Vec<Choice<G>>,
}

impl<G: Game> Prompt<G> {
    pub(super) fn none() -> Self {
        Self { question: String::new(), remark: String::new(), choices: Vec::new() }
    }
}

/// Paragraphs of "How to play". A row says whether one applies, and has the id of one of the game's
/// symbols, a title and a text.
pub(super) fn lessons(rows: &[(bool, &str, &str, &str)]) -> Vec<Value> {
    let rows = rows.iter().filter(|(applies, ..)| *applies);
    rows.map(|(_, symbol, title, text)| json!({ "symbol": symbol, "title": title, "text": text }))
        .collect()
}

/// Something to put on the board: one face of a tile, or a kind of figure.
pub(super) struct Item {
    pub(super) key: String,
    pub(super) label: String,
    /// 100 units square.
    pub(super) picture: Markup,
    pub(super) copies: usize,
    /// The faces of one tile have the same.
    pub(super) group: String,
    pub(super) is_tile: bool,
}

pub(super) struct Choice<G: Game> {
    /// What is done, or else why it cannot be.
    pub(super) effect: Result<Vec<Event<G>>, String>,
    pub(super) label: String,
    /// A second line: what it pays or risks, or whose figure it concerns. It may be empty.
    pub(super) detail: String,
    pub(super) look: Look,
}

pub(super) enum Look {
    /// On the board, while the item with this key is selected.
    Board(String, Sketch),
    Button,
    /// The button that does nothing, and lets the game go on.
    Decline,
    /// It takes the player out of the game, so it stands apart and asks first.
    Leave,
    Card(Card),
}

/// Something that may have been drawn.
pub(super) struct Card {
    /// 100 units square.
    pub(super) picture: Markup,
    pub(super) copies: usize,
    /// What filters find it by: the name of a filter, and a value.
    pub(super) facets: Vec<(&'static str, String)>,
    /// What a search finds it by.
    pub(super) words: Vec<String>,
}
