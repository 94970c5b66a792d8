//! The keys of a tile file, as they are changed and written. Its comments are not kept.

use std::fmt::Write;

use toml::{Table, Value};

use crate::input::settings::Whole;
use crate::input::{Assignment, InputError, TextFile, same_name};

const TILE: &str = "tile";
const PROVENANCE: &str = "provenance";
const CONFIRMED: &str = "confirmed";
/// Left out, it would be worked out. Any other list that is left out is empty.
const FIELDS: &str = "fields";

#[derive(Clone, PartialEq)]
pub(in crate::play) struct Document {
    /// All but the tiles.
    head: Table,
    pub(super) tiles: Vec<Entry>,
}

/// One `[[tile]]`.
#[derive(Clone, PartialEq)]
pub(super) struct Entry(Table);

impl Document {
    pub(in crate::play) fn read(file: &TextFile) -> Result<Self, InputError> {
        let mut head: Table = file.parse()?;
        let tiles = head.remove(TILE).and_then(|tiles| tiles.try_into::<Vec<Table>>().ok());
        Ok(Self { head, tiles: tiles.into_iter().flatten().map(Entry).collect() })
    }

    /// The tiles that are not read from the tiles themselves.
    pub(in crate::play) fn doubts(&self) -> usize {
        self.tiles.iter().filter(|tile| !tile.is_confirmed()).count()
    }

    /// Whether it has the key that only a set of Wooly Bully has.
    pub(in crate::play) fn has_colours(&self) -> bool {
        self.head.contains_key("colours")
    }

    pub(in crate::play) fn name(&self) -> &str {
        self.head.get("name").and_then(Value::as_str).unwrap_or_default()
    }

    pub(super) fn text(&self) -> String {
        let tables = |value: &Value| value.clone().try_into::<Vec<Table>>().unwrap_or_default();
        let mut text = String::new();
        let mut write =
            |heading: Option<&str>, keys: &mut dyn Iterator<Item = (&String, &Value)>| {
                text.extend(heading.map(|heading| format!("\n[[{heading}]]\n")));
                keys.for_each(|(key, value)| {
                    _ = writeln!(text, "{} = {value}", key.replace(' ', "_"))
                });
            };
        write(None, &mut self.head.iter().filter(|(_, value)| tables(value).is_empty()));
        for (key, value) in &self.head {
            tables(value).iter().for_each(|table| write(Some(key), &mut table.iter()));
        }
        self.tiles.iter().for_each(|tile| write(Some(TILE), &mut tile.0.iter()));
        text
    }

    pub(super) fn file(&self) -> TextFile {
        TextFile::new("", &self.text())
    }

    /// `id` with the first number after it that no tile has.
    pub(super) fn free_id(&self, id: &str) -> String {
        let is_free = |id: &String| !self.tiles.iter().any(|tile| same_name(tile.id(), id));
        (2..).map(|number| format!("{id}-{number}")).find(is_free).expect("the tiles are few")
    }
}

impl Entry {
    fn get(&self, key: &str) -> Option<&Value> {
        self.0.iter().find(|(given, _)| same_name(given, key)).map(|(_, value)| value)
    }

    pub(super) fn set(&mut self, key: &str, value: impl Into<Value>) {
        let value = value.into();
        let given = self.0.keys().find(|given| same_name(given, key));
        let key = given.map_or(key, String::as_str).to_owned();
        if value.as_array().is_some_and(Vec::is_empty) && !same_name(&key, FIELDS) {
            self.0.retain(|given, _| given != key);
        } else {
            self.0.insert(key, value);
        }
    }

    pub(super) fn id(&self) -> &str {
        self.get("id").and_then(Value::as_str).unwrap_or_default().trim()
    }

    pub(super) fn count(&self) -> u16 {
        let read = |count: &Value| {
            Assignment::new("count", count.clone(), "").read(&Whole(0..=u16::MAX)).ok()
        };
        self.get("count").and_then(read).unwrap_or(1)
    }

    /// Whether it is read from the tile itself.
    pub(super) fn is_confirmed(&self) -> bool {
        let grade = self.get(PROVENANCE).and_then(Value::as_str);
        grade.is_none_or(|grade| same_name(grade, CONFIRMED))
    }

    pub(super) fn confirm(&mut self) {
        self.0.retain(|key, _| !same_name(key, PROVENANCE));
    }
}
