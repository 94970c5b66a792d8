//! The tile editor.
//!
//! Each button of a [`form`] holds the keys that it gives the tile. A change is made only if the
//! whole file then reads, so the draft is always a set that can be saved and played with.

mod carcassonne;
mod document;
mod form;
mod show;
#[cfg(test)]
mod tests;
mod wooly;

use std::path::Path;

pub(super) use document::Document;
use document::Entry;
pub(super) use form::Edited;
use form::FaceForm;
use serde::Deserialize;
use toml::Table;

use super::save::SaveFile;
use crate::game::SetSource;
use crate::games::{GameKind, with_game};
use crate::input::{InputError, TextFile, same_name};

/// What the page asks of the editor.
#[derive(Deserialize)]
#[serde(tag = "edit", rename_all = "lowercase")]
pub(super) enum Order {
    Select {
        tile: usize,
    },
    /// By its place among the buttons of the tile's forms.
    Press {
        button: usize,
    },
    Turn {
        face: usize,
    },
    Count {
        count: u16,
    },
    Rename {
        id: String,
    },
    /// The tile is like the one in the box. The next that may not be is selected.
    Confirm,
    Copy,
    Remove,
    Undo,
}

pub(super) struct Draft {
    pub(super) kind: GameKind,
    /// The built-in set or the file that it was opened from. It is empty for a new set.
    source: String,
    document: Document,
    /// The one that is selected.
    tile: usize,
    /// Both, before each change.
    earlier: Vec<(Document, usize)>,
    /// A file of its own, which is made at the first change.
    file: SaveFile,
    is_saved: bool,
    /// If it is opened from a game at a table, the ids of the tiles that have been drawn there.
    pub(super) drawn: Option<Vec<String>>,
}

/// The name of a tile file without the number that tells it from earlier versions.
fn unnumbered(name: &str) -> String {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let numbered = stem.rsplit_once('-').filter(|(_, number)| number.parse::<u8>().is_ok());
    format!("{}.toml", numbered.map_or(stem, |(stem, _)| stem))
}

impl Draft {
    /// `source` is a built-in set, the path of a tile file, or empty for a new set.
    pub(super) fn open(
        kind: GameKind,
        source: &str,
        folder: &Path,
        port: u16,
    ) -> Result<Self, InputError> {
        let set = with_game!(kind, G => match G::BLANK_SET.filter(|_| source.is_empty()) {
            Some(blank) => SetSource { file: TextFile::new("", blank), built_in: true },
            None => SetSource::find::<G>(source, Path::new(""))?,
        });
        with_game!(kind, G => G::check(&set.file))?;
        let document = Document::read(&set.file)?;
        if document.tiles.is_empty() {
            return Err(InputError::new(format!("the set `{source}` has no tiles to edit")));
        }
        let name = match Path::new(source).file_name() {
            None => format!("{}.toml", document.name()),
            Some(_) if set.built_in => format!("my-{source}.toml"),
            Some(name) => unnumbered(&name.to_string_lossy()),
        };
        Ok(Self {
            kind,
            source: source.to_owned(),
            tile: document.tiles.iter().position(|tile| !tile.is_confirmed()).unwrap_or(0),
            document,
            earlier: Vec::new(),
            file: SaveFile::beside_others(&folder.join(name), port),
            is_saved: false,
            drawn: None,
        })
    }

    /// The `name` in its file. It takes the place of any set in play that has the same.
    pub(super) fn name(&self) -> &str {
        self.document.name()
    }

    pub(super) fn doubts(&self) -> usize {
        self.document.doubts()
    }

    /// For a game in which the tiles with these ids have been drawn.
    pub(super) fn leave_alone(&mut self, drawn: Vec<String>) {
        self.drawn = Some(drawn);
        let tiles = self.document.tiles.iter().enumerate();
        let open = tiles.filter(|(_, tile)| !self.is_drawn(tile));
        self.tile = open.min_by_key(|(_, tile)| tile.is_confirmed()).map_or(0, |(place, _)| place);
    }

    /// What `--sets` would call it now.
    pub(super) fn location(&self) -> String {
        if self.is_saved { self.file.path().display().to_string() } else { self.source.clone() }
    }

    /// Its location, for a game to depend on. So the next change goes to another file.
    pub(super) fn publish(&mut self) -> Result<String, String> {
        if self.location().is_empty() || self.file.failure().is_some() {
            self.save();
        }
        self.file.failure().map_or(Ok(()), |failure| Err(failure.to_owned()))?;
        self.file.leave_behind();
        Ok(self.location())
    }

    /// After an error, which is a sentence for the page, nothing has changed.
    pub(super) fn obey(&mut self, order: Order) -> Result<(), String> {
        let mut document = self.document.clone();
        let mut next = self.tile;
        let tile = &mut document.tiles[self.tile];
        let set_all = |tile: &mut Entry, keys: Table| {
            keys.into_iter().for_each(|(key, value)| tile.set(&key, value));
        };
        let keeps_its_shape = matches!(
            order,
            Order::Select { .. } | Order::Count { .. } | Order::Confirm | Order::Copy | Order::Undo
        );
        if !keeps_its_shape && self.is_drawn(tile) {
            return Err("This tile is in your game already. Copy it, and change the copy.".into());
        }
        let is_worth_a_file = self.is_saved || !matches!(order, Order::Turn { .. });
        match order {
            Order::Select { tile } => {
                self.document.tiles.get(tile).ok_or("There is no such tile.")?;
                next = tile;
            }
            Order::Undo => {
                (self.document, self.tile) =
                    self.earlier.pop().ok_or("There is nothing to undo.")?;
                if self.is_saved {
                    self.save();
                }
                return Ok(());
            }
            Order::Press { button } => {
                let edit = self.forms().into_iter().flat_map(FaceForm::into_edits).nth(button);
                set_all(tile, edit.ok_or("There is no such button.")?.keys);
                tile.confirm();
            }
            Order::Turn { face } => {
                let form = self.forms().into_iter().nth(face);
                set_all(tile, form.ok_or("There is no such face.")?.turn);
            }
            Order::Count { count } => tile.set("count", i64::from(count)),
            Order::Rename { id } => tile.set("id", id.trim()),
            Order::Confirm => {
                tile.confirm();
                let tiles = document.tiles.len();
                let mut onwards = (1..tiles).map(|steps| (self.tile + steps) % tiles);
                next = onwards.find(|&tile| !document.tiles[tile].is_confirmed()).unwrap_or(next);
            }
            Order::Copy => {
                let mut copy = tile.clone();
                copy.set("id", self.document.free_id(tile.id()));
                copy.set("count", 1);
                next += 1;
                document.tiles.insert(next, copy);
            }
            Order::Remove if document.tiles.len() == 1 => {
                return Err("A set needs a tile.".to_owned());
            }
            Order::Remove => {
                document.tiles.remove(self.tile);
                next = next.min(document.tiles.len() - 1);
            }
        }
        if document != self.document {
            let checked = with_game!(self.kind, G => G::check(&document.file()));
            checked.map_err(|fault| show::refusal(&fault))?;
            self.earlier.push((std::mem::replace(&mut self.document, document), self.tile));
            if is_worth_a_file {
                self.save();
            }
        }
        self.tile = next;
        Ok(())
    }

    fn is_drawn(&self, tile: &Entry) -> bool {
        self.drawn.iter().flatten().any(|id| same_name(id, tile.id()))
    }

    fn save(&mut self) {
        self.file.update(&self.document.text());
        self.is_saved |= self.file.failure().is_none();
    }

    fn forms(&self) -> Vec<FaceForm> {
        let file = self.document.file();
        with_game!(self.kind, G => G::forms(&file, self.tile)).expect("a draft is a valid set")
    }
}
