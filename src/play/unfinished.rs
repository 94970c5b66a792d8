//! The saved games of a folder that the setup screen offers to go on with.

use std::cmp::Reverse;
use std::path::Path;
use std::time::UNIX_EPOCH;

use serde::Serialize;

use super::Saved;
use crate::input::plain;
use crate::store::files;

/// Only so many of the newest records are looked into.
const MOST_OPENED: usize = 100;
const MOST_OFFERED: usize = 8;
/// Several times the longest game. A larger file holds a match.
const MOST_BYTES: u64 = 4 << 20;

#[derive(Serialize)]
pub(super) struct Unfinished {
    /// The name in the folder.
    pub(super) file: String,
    title: &'static str,
    players: Vec<String>,
    turns: usize,
    /// When it was last saved, in seconds since 1970.
    saved: u64,
}

/// The newest first, without the game that is `open` here.
pub(super) fn in_folder(folder: &Path, open: Option<&Path>) -> Vec<Unfinished> {
    let paths = files::entries(&Path::new(".").join(folder)).unwrap_or_default();
    let dated = paths.iter().filter_map(|path| {
        let is_record =
            path.extension().is_some_and(|ending| ending == "jsonl" || ending == "json");
        let is_open = open.is_some_and(|open| open.file_name() == path.file_name());
        let file =
            path.metadata().ok().filter(|file| file.is_file() && file.len() <= MOST_BYTES)?;
        let saved = file.modified().ok()?.duration_since(UNIX_EPOCH).ok()?;
        (is_record && !is_open).then_some((saved, path))
    });
    let mut dated: Vec<_> = dated.collect();
    dated.sort_by_key(|&(saved, _)| Reverse(saved));
    let unfinished = dated.into_iter().take(MOST_OPENED).filter_map(|(saved, path)| {
        let game = Saved::open(path, None).ok().filter(Saved::is_ours)?;
        Some(Unfinished {
            file: files::name_of(path).to_owned(),
            turns: game.turns_if_unfinished()?,
            title: game.title(),
            players: game.record.origin.seats.iter().map(|name| plain(name)).collect(),
            saved: saved.as_secs(),
        })
    });
    unfinished.take(MOST_OFFERED).collect()
}
