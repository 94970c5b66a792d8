//! The files that a page sends, opens and deletes. It names only those that it has been offered.

use std::path::Path;

use serde_json::json;

use super::{Answer, Host, Reply};
use crate::game::Configurable;
use crate::games::{ChosenRecord, GameKind, with_game};
use crate::input::{InputError, names_toml_file, plain};
use crate::play::save::SaveFile;
use crate::play::shelf::{self, TileFile};
use crate::play::storage::{self, IS_IN_BROWSER};
use crate::play::{Plan, Saved};
use crate::store::files::{is_device, name_of};
use crate::words::list;

/// So many games of a file are offered.
const MOST_LISTED: usize = 200;

/// A plain name that every system takes, and that nothing but Bellwether will act on.
fn safe_name(given: &str) -> String {
    let is_barred = |letter: char| letter.is_control() || r#"/\:*?"<>|"#.contains(letter);
    let given = given.replace(is_barred, "-");
    let (stem, ending) = given.rsplit_once('.').unwrap_or((&given, ""));
    let is_known = ["toml", "jsonl", "json", "jcz"].contains(&&*ending.to_lowercase());
    let stem: String = stem.trim_matches(['.', ' ']).chars().take(60).collect();
    let stem = if stem.is_empty() || is_device(Path::new(&stem)) { "file" } else { &stem };
    format!("{stem}.{}", if is_known { ending } else { "json" })
}

impl Host {
    pub(super) fn look_at_files(&mut self) {
        let open = self.game.as_ref().map(|game| game.saved_as().0);
        self.offer.saved = shelf::games(&self.folder, open, &self.offer.saved);
        self.offer.tile_files = shelf::tile_files(&self.folder);
    }

    /// Keeps a file of games or tiles under a name of its own, if it can be read, and says which.
    pub(crate) fn take_file(&mut self, name: &str, bytes: &[u8]) -> Answer {
        let mut path = self.folder.join(safe_name(name));
        let is_new = !storage::holds(&path, bytes);
        if is_new {
            let mut file = SaveFile::beside_others(&path, self.context.port);
            file.begin(bytes)?;
            path = file.path().to_owned();
        }
        let taken = if names_toml_file(name_of(&path)) {
            let named = |set: TileFile| json!({ "set": set.path, "game": Plan::name_of(set.kind) });
            TileFile::read(&path).map(named).map_err(String::from)
        } else {
            self.sent = Some(name_of(&path).to_owned());
            self.check_games(name, &path, is_new).map(|()| json!({ "file": self.sent }))
        };
        if taken.is_err() && is_new {
            // If it stays, it only takes room.
            let _ = storage::remove(&path);
        }
        Ok(Reply::Json(taken?))
    }

    /// Our own copy of a file may be changed to name its tile file as that is called here.
    fn check_games(&self, name: &str, path: &Path, is_a_copy: bool) -> Result<(), String> {
        let first = Saved::open(path, Some(1)).map_err(|fault| {
            let kinds = "a record, a Board Game Arena log, a JCloisterZone save or a tile file";
            plain(&format!("{name} cannot be read as {kinds}: {}.", fault.first_cause()))
        })?;
        let Err(fault) = first.progress() else { return Ok(()) };
        let tile_files = shelf::tile_files(&self.folder);
        let names: Vec<&str> = tile_files.iter().map(|set| name_of(Path::new(&set.path))).collect();
        let (theirs, ours) = first.renamed_set(&names).filter(|_| is_a_copy).ok_or(fault)?;
        let rewritten = storage::read(path).and_then(|bytes| {
            let [theirs, ours] = [theirs, ours].map(|set| json!(set).to_string());
            storage::replace(
                path,
                String::from_utf8_lossy(&bytes).replace(&theirs, &ours).as_bytes(),
            )
        });
        rewritten.map_err(|error| error.to_string())?;
        Ok(Saved::open(path, Some(1))?.progress().map(drop)?)
    }

    /// Without an `index`, a file of several games gives a line for each, and none is opened.
    pub(super) fn resume(
        &mut self,
        file: &str,
        index: Option<usize>,
    ) -> Result<Option<Vec<String>>, InputError> {
        let is_offered = self.offer.saved.iter().any(|game| game.file == file);
        if !is_offered && self.sent.as_deref() != Some(file) {
            return Err(InputError::new(format!("the game `{file}` is not on offer")));
        }
        let path = self.folder.join(file);
        if index.is_none() {
            let line = |game: ChosenRecord| plain(&list(&game.record.origin.seats));
            let games = ChosenRecord::all(&path).take(MOST_LISTED);
            let lines: Vec<_> = games.map(|game| game.map_or_else(String::from, line)).collect();
            if lines.len() > 1 {
                return Ok(Some(lines));
            }
        }
        let mut saved = Saved::open(&path, index)?;
        if self.game.as_ref().is_some_and(|game| game.is_kept_in(&path)) {
            self.attempt = None;
            self.draft = None;
            return Ok(None);
        }
        if IS_IN_BROWSER || !is_offered {
            saved.disown_outside_seats();
        }
        self.open(&Plan { seats: saved.seats()?, ..saved.plan()? }, Some(&saved))?;
        Ok(None)
    }

    pub(super) fn delete(&mut self, file: &str) -> Result<(), String> {
        if !IS_IN_BROWSER {
            return Err("The page deletes no file of yours.".to_owned());
        }
        self.look_at_files();
        let users =
            self.offer.saved.iter().filter(|game| game.tile_files.iter().any(|set| set == file));
        let users: Vec<String> = users.map(|game| game.file.clone()).collect();
        if !users.is_empty() {
            return Err(plain(&format!("{file} stays, since it is needed by {}.", list(&users))));
        }
        if self.game.take_if(|game| name_of(game.saved_as().0) == file).is_some() {
            self.attempt = None;
        }
        let family = self.offer.name_of_set(file);
        let sets = &mut self.offer.form.sets;
        let is_built_in = |kind| with_game!(kind, G => G::SETS.iter().any(|set| set.0 == family));
        if GameKind::NAMES.0.iter().any(|&(_, kind)| is_built_in(kind)) {
            sets.iter_mut().filter(|set| *set == file).for_each(|set| set.clone_from(&family));
        }
        sets.retain(|set| set != file);
        storage::remove(Path::new(file)).map_err(|error| error.to_string())
    }
}

/// What is open, so that the site comes back to it.
#[cfg(target_family = "wasm")]
#[derive(serde::Deserialize, serde::Serialize)]
pub(crate) struct Bookmark {
    record: Option<String>,
    /// The game and the set in the editor, and whether it is for the game at the table.
    editor: Option<(String, String, bool)>,
    setup: crate::play::setup::Form,
}

#[cfg(target_family = "wasm")]
impl Host {
    pub(crate) fn bookmark(&self) -> Bookmark {
        let editor = self.draft.as_ref().map(|draft| {
            (Plan::name_of(draft.kind).to_owned(), draft.location(), draft.drawn.is_some())
        });
        let record = self.game.as_ref().map(|game| name_of(game.saved_as().0).to_owned());
        Bookmark { record, editor, setup: self.offer.form.clone() }
    }

    /// What does not open is left to the setup screen, which says why when it is asked.
    pub(crate) fn reopen(&mut self, Bookmark { record, editor, setup }: Bookmark) {
        self.offer.form = setup;
        self.sent = record;
        if let Some(file) = self.sent.clone() {
            let _ = self.resume(&file, None);
        }
        let _ = match editor {
            Some((_, set, true)) => self.mend(Some(&set)),
            Some((game, set, false)) => self.edit(&game, &set),
            None => Ok(()),
        };
    }
}
