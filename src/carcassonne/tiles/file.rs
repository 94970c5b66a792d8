//! Reads a tile file, and reports all its faults at once.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use super::Shape;
use super::geometry::Drawing;
use crate::carcassonne::deck::COPIES;
use crate::carcassonne::rules::{Edition, Expansion};
use crate::grid::MAX_TILES;
use crate::input::settings::{Domain, OneOf, SpannedTable, Switch, Whole};
use crate::input::{Assignment, InputError, TextFile, same_name, unknown};

const TILE_KEYS: [&str; 10] = [
    "id",
    "count",
    "edges",
    "cities",
    "roads",
    "inns",
    "fields",
    "marks",
    "provenance",
    "as_written",
];

/// For the keys whose brackets are easily got wrong.
const EXAMPLES: [(&str, &str); 3] = [
    ("cities", r#"[{ edges = ["N", "E"] }]"#),
    ("roads", r#"[["S"], ["W", "E"]]"#),
    ("fields", r#"[{ halves = ["SE", "SW"], cities = [0] }]"#),
];

/// How well founded a shape is, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Provenance {
    Confirmed,
    Strong,
    Likely,
    Weak,
    Placeholder,
}

impl Provenance {
    pub(crate) const NAMED: [(&'static str, Self); 5] = [
        ("confirmed", Self::Confirmed),
        ("strong", Self::Strong),
        ("likely", Self::Likely),
        ("weak", Self::Weak),
        ("placeholder", Self::Placeholder),
    ];
}

/// One entry of a set.
#[derive(Clone, Debug)]
pub(crate) struct Tile {
    pub(crate) id: String,
    pub(crate) count: u16,
    pub(crate) shape: Shape,
    pub(crate) provenance: Provenance,
    /// The file and line, for errors.
    pub(crate) place: String,
}

/// A checked tile file.
#[derive(Clone, Debug)]
pub(crate) struct TileSet {
    pub(crate) name: String,
    /// The shepherd rules that the set brings.
    pub(crate) edition: Option<Edition>,
    /// The expansion whose figures it brings.
    pub(crate) expansion: Option<Expansion>,
    pub(crate) tiles: Vec<Tile>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Layout {
    format: Option<Spanned<toml::Value>>,
    name: String,
    flock_rules: Option<Spanned<toml::Value>>,
    expansion: Option<Spanned<toml::Value>>,
    #[serde(default)]
    tile: Vec<Spanned<SpannedTable>>,
}

impl TileSet {
    pub(crate) fn read(file: &TextFile) -> Result<Self, InputError> {
        let layout: Layout = file.parse()?;
        let mut faults = Vec::new();
        let given = |key: &str, value: Spanned<toml::Value>| {
            Assignment::new(key, value.get_ref().clone(), &file.place(value.span()))
        };
        if let Some(format) = layout.format {
            given("format", format).read(&Whole(1..=1))?;
        }
        let edition = layout.flock_rules.and_then(|value| {
            let mut year = given("flock_rules", value);
            if let Some(number) = year.value.as_integer() {
                year.value = number.to_string().into();
            }
            year.read(&OneOf(&Edition::NAMED)).map_err(|fault| faults.push(fault)).ok()
        });
        let expansion = layout.expansion.and_then(|value| {
            let name = given("expansion", value);
            name.read(&OneOf(&Expansion::NAMED)).map_err(|fault| faults.push(fault)).ok()
        });
        let (mut tiles, mut ids, mut total) = (Vec::new(), Vec::<(String, String)>::new(), 0);
        for table in &layout.tile {
            let mut entry = Entry { file, table, id: None, faults: &mut faults };
            entry.id = entry.get::<String>("id").map(|id| id.trim().to_owned());
            entry.check_id(&mut ids);
            let count = entry.within("count", &COPIES);
            let before = total;
            total += usize::from(count.unwrap_or(0));
            if before <= MAX_TILES && total > MAX_TILES {
                entry.fault(
                    "count",
                    format!("this takes the deck past the limit of {MAX_TILES} tiles"),
                );
            }
            tiles.extend(entry.tile(count));
        }
        InputError::any(faults)?;
        Ok(Self { name: layout.name, edition, expansion, tiles })
    }
}

/// One `[[tile]]` table while it is being read.
struct Entry<'a> {
    file: &'a TextFile,
    table: &'a Spanned<SpannedTable>,
    id: Option<String>,
    faults: &'a mut Vec<InputError>,
}

impl Entry<'_> {
    fn find(&self, key: &str) -> Option<(&Spanned<String>, &toml::Value)> {
        self.table.get_ref().iter().find(|(given, _)| same_name(given.get_ref(), key))
    }

    /// The line of `key`, or of the table if it has no such key.
    fn place(&self, key: &str) -> String {
        self.file.place(self.find(key).map_or(self.table.span(), |(key, _)| key.span()))
    }

    fn origin(&self, key: &str) -> String {
        let tile = self.id.as_ref().map_or("a tile".to_owned(), |id| format!("tile `{id}`"));
        format!("{}: {tile}", self.place(key))
    }

    fn fault(&mut self, key: &str, fault: String) {
        self.faults.push(InputError::new(fault).at(self.origin(key)));
    }

    fn get<T: DeserializeOwned>(&mut self, key: &str) -> Option<T> {
        let read = match self.find(key) {
            Some((_, value)) => value.clone().try_into().map_err(|error: toml::de::Error| {
                let example = EXAMPLES.iter().find(|(known, _)| *known == key);
                let example = example.map(|(_, value)| format!("; write it as in {key} = {value}"));
                format!("in `{key}`: {}{}", error.message().trim(), example.unwrap_or_default())
            }),
            None => Err(format!("the key `{key}` is missing")),
        };
        read.map_err(|fault| self.fault(key, fault)).ok()
    }

    /// A list that is left out is empty.
    fn list<T: DeserializeOwned>(&mut self, key: &str) -> Option<Vec<T>> {
        if self.find(key).is_some() { self.get(key) } else { Some(Vec::new()) }
    }

    fn within<D: Domain>(&mut self, key: &str, domain: &D) -> Option<D::Item> {
        let given = Assignment::new(key, self.get::<toml::Value>(key)?, &self.origin(key));
        given.read(domain).map_err(|fault| self.faults.push(fault)).ok()
    }

    /// `seen` holds the ids so far, with their places.
    fn check_id(&mut self, seen: &mut Vec<(String, String)>) {
        let Some(id) = self.id.clone() else { return };
        if id.is_empty() {
            self.fault("id", "the id is empty".to_owned());
        } else if let Some((_, first)) = seen.iter().find(|(other, _)| same_name(other, &id)) {
            self.fault("id", format!("duplicate id, first used at {first}"));
        } else {
            seen.push((id, self.place("id")));
        }
    }

    fn check_keys(&mut self) {
        let keys = self.table.get_ref().keys().map(Spanned::get_ref);
        for (earlier, key) in keys.clone().enumerate() {
            if !TILE_KEYS.iter().any(|known| same_name(known, key)) {
                self.fault(key, unknown("key", key, TILE_KEYS).to_string());
            } else if keys.clone().take(earlier).any(|other| same_name(other, key)) {
                self.fault(key, format!("the key `{key}` is given twice"));
            }
        }
    }

    fn tile(mut self, count: Option<u16>) -> Option<Tile> {
        self.check_keys();
        let provenance = match self.find("provenance") {
            Some(_) => self.within("provenance", &OneOf(&Provenance::NAMED)),
            None => Some(Provenance::Confirmed),
        };
        let (edges, cities, roads) = (self.get("edges"), self.list("cities"), self.list("roads"));
        let inns = self.list("inns");
        let fields = match self.find("fields") {
            Some(_) => self.get("fields").map(Some),
            None => Some(None),
        };
        let marks = self.list("marks");
        let as_written = match self.find("as_written") {
            Some(_) => self.within("as_written", &Switch),
            None => Some(false),
        };
        let drawing = Drawing {
            edges: edges?,
            cities: cities?,
            roads: roads?,
            inns: inns?,
            fields: fields?,
            marks: marks?,
            as_written: as_written? || self.file.is_stored_copy,
        };
        let report =
            |faults: Vec<_>| faults.into_iter().for_each(|(key, text)| self.fault(key, text));
        let shape = drawing.check().map_err(report).ok()?;
        let place = self.place("id");
        Some(Tile { id: self.id?, count: count?, shape, provenance: provenance?, place })
    }
}
