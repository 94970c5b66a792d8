//! Tiles to be shown as pictures. The report draws them.

use crate::game::SetSource;
use crate::studies::AboutGame;

/// The sets in which tiles are looked up by id.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TileSets {
    /// The value of `--game`.
    pub(crate) game: &'static str,
    pub(crate) sets: Vec<SetSource>,
}

impl TileSets {
    pub(crate) fn of(game: &AboutGame) -> Self {
        Self { game: game.name, sets: game.sets.clone() }
    }
}

/// A row of pictures under "What was tested".
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Gallery {
    pub(crate) caption: String,
    pub(crate) sets: TileSets,
    /// The id of each tile to show, and a few words to put under it. `None` shows all the tiles
    /// of the sets, each with its number of copies.
    pub(crate) only: Option<Vec<(String, String)>>,
}

impl Gallery {
    pub(crate) fn of_set(game: &'static str, set: &SetSource) -> Self {
        let caption = format!("The {} tiles", crate::games::phrases::set(set));
        Self { caption, sets: TileSets { game, sets: vec![set.clone()] }, only: None }
    }
}
