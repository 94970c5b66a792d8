//! What a person is asked, in terms that are the same for every game.

use maud::Markup;

use crate::game::{Event, Game};
use crate::grid::Cell;
use crate::report::viewer::{Pictured, Sketch};
use crate::studies::advice::review::Reviewed;

/// A game that can be played in the page. What a person is shown comes from a view alone.
pub(super) trait Hosted: Pictured + Reviewed {
    const TITLE: &str;
    /// How to play, in a few lines.
    const AIM: &str;
    const MOST_PLAYERS: usize;
    /// Whether several sets can be in one game.
    const MIXES_SETS: bool;
    /// The `source` of a record that is entered in table mode, if the game has one.
    const TABLE_SOURCE: Option<&str> = None;

    /// What the viewer is to decide.
    fn question(&self, view: Self::View<'_>) -> String;

    /// What the viewer holds, or can put on the board if `is_asked`.
    fn items(&self, art: &Self::Art, view: Self::View<'_>, is_asked: bool) -> Vec<Item>;

    /// One for each legal move of the viewer, and any that are worth showing as refused.
    fn choices(&self, art: &Self::Art, view: Self::View<'_>) -> Vec<Choice<Self>>;

    /// Why the item with this key cannot go in `cell` as it is shown, if it is a tile.
    fn why_not(&self, view: Self::View<'_>, item: &str, cell: Cell) -> Option<String>;

    /// The move of a person who need not be asked. Unless they are the only one at the screen,
    /// that must not depend on a secret.
    fn unasked(&self, _state: &Self::State, _is_alone: bool) -> Option<Self::Move> {
        None
    }

    /// Whether the decision is made in one [`Choice`] with the one before it.
    fn is_second_half(&self, _state: &Self::State) -> bool {
        false
    }

    /// In table mode, the question and the choices for the draw that is due after `events`.
    fn draws(&self, _art: &Self::Art, _events: &[Event<Self>]) -> (String, Vec<Choice<Self>>) {
        (String::new(), Vec::new())
    }

    /// In table mode, `events` with a stand-in for each draw that nobody sees, one that is due now
    /// included. No stand-in is a tile that has been seen since.
    fn with_stand_ins(&self, events: &[Event<Self>]) -> Vec<Event<Self>> {
        events.to_vec()
    }

    /// Whether nobody sees the draw that is due.
    fn is_unseen_draw(&self, _state: &Self::State) -> bool {
        false
    }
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
    pub(super) look: Look,
}

pub(super) enum Look {
    /// On the board, while the item with this key is selected.
    Board(String, Sketch),
    Button,
    /// The button that does nothing, and lets the game go on.
    Decline,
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

pub(super) fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
