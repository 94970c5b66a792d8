//! The saved games and tile files that the setup screen offers.

use std::cmp::Reverse;
use std::path::Path;

use serde::Serialize;

use super::Saved;
use super::editor::{Document, Edited};
use super::storage::{self, IS_IN_BROWSER, Stored};
use crate::games::{GameKind, with_game};
use crate::input::{InputError, TextFile, names_toml_file, plain};
use crate::store::files::name_of;

/// In a folder, only so many of the newest files of each kind are looked into.
const MOST_OPENED: usize = if IS_IN_BROWSER { usize::MAX } else { 100 };
const MOST_OFFERED: usize = if IS_IN_BROWSER { usize::MAX } else { 8 };

#[derive(Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SavedGame {
    /// The name in the folder.
    pub(super) file: String,
    /// It is empty for a file that is not one game.
    title: &'static str,
    players: Vec<String>,
    turns: usize,
    is_table: bool,
    /// Those of a game that is over.
    scores: Option<Vec<i32>>,
    /// The names of the tile files that it needs.
    pub(super) tile_files: Vec<String>,
    /// In milliseconds since 1970.
    saved: u64,
    #[serde(skip)]
    goes_on: bool,
}

impl SavedGame {
    fn read(stored: &Stored) -> Self {
        let file = name_of(&stored.path).to_owned();
        let bare = Self { file, saved: stored.saved.as_millis() as u64, ..Self::default() };
        let Ok(game) = Saved::open(&stored.path, None) else { return bare };
        let progress = (IS_IN_BROWSER || game.is_ours()).then(|| game.progress().ok()).flatten();
        let goes_on = game.is_ours() && matches!(progress, Some((_, None)));
        let (turns, scores) = progress.unwrap_or_default();
        let own = game.record.heading.sets.iter().filter(|set| names_toml_file(set.trim()));
        Self {
            title: game.title(),
            players: game.record.origin.seats.iter().map(|name| plain(name)).collect(),
            tile_files: own.map(|set| name_of(Path::new(set.trim())).to_owned()).collect(),
            turns,
            is_table: game.is_table(),
            scores,
            goes_on,
            ..bare
        }
    }
}

fn newest_first(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = Stored> {
    let mut all = storage::in_folder(folder);
    all.retain(|stored| is_wanted(&name_of(&stored.path).to_lowercase()));
    all.sort_by_key(|stored| Reverse(stored.saved));
    all.into_iter().take(MOST_OPENED)
}

/// In a folder, the unfinished games but for the one that is `open` here. In a browser, all.
/// One that is `known` and has not changed is not read again.
pub(super) fn games(folder: &Path, open: Option<&Path>, known: &[SavedGame]) -> Vec<SavedGame> {
    let is_record = |name: &str| name.ends_with(".jsonl") || name.ends_with(".json");
    let is_wanted =
        |name: &str| if IS_IN_BROWSER { !names_toml_file(name) } else { is_record(name) };
    let read = |stored: Stored| {
        let is_same = |game: &&SavedGame| {
            game.file == name_of(&stored.path) && u128::from(game.saved) == stored.saved.as_millis()
        };
        known.iter().find(is_same).cloned().unwrap_or_else(|| SavedGame::read(&stored))
    };
    let is_open = |game: &SavedGame| open.is_some_and(|open| name_of(open) == game.file);
    let all = newest_first(folder, is_wanted).map(read);
    all.filter(|game| IS_IN_BROWSER || game.goes_on && !is_open(game)).take(MOST_OFFERED).collect()
}

/// A user's tile set.
#[derive(Clone)]
pub(super) struct TileFile {
    /// As `--sets` would name it.
    pub(super) path: String,
    pub(super) kind: GameKind,
    /// The `name` in it.
    pub(super) name: String,
    /// Its tiles that are still to be checked against the box.
    pub(super) doubts: usize,
}

impl TileFile {
    pub(super) fn read(path: &Path) -> Result<Self, InputError> {
        let file = TextFile::read(path)?;
        let document = Document::read(&file)?;
        let kind = if document.has_colours() { GameKind::Wooly } else { GameKind::Carcassonne };
        with_game!(kind, G => G::check(&file))?;
        let name = document.name().to_owned();
        Ok(Self { path: path.display().to_string(), kind, name, doubts: document.doubts() })
    }
}

pub(super) fn tile_files(folder: &Path) -> Vec<TileFile> {
    let all = newest_first(folder, names_toml_file);
    all.filter_map(|stored| TileFile::read(&stored.path).ok()).collect()
}
