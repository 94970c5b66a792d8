//! Reads a tile file, and reports all its faults at once.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use super::Shape;
use super::geometry::Drawing;
use super::own_marks::Defined;
use crate::carcassonne::deck::COPIES;
use crate::carcassonne::marks::MarkRule;
use crate::carcassonne::rules::{Edition, Expansion};
use crate::grid::MAX_TILES;
use crate::input::settings::{OneOf, SpannedTable, Switch};
use crate::input::{Assignment, InputError, Reading, TextFile, TileTable};
use crate::migrate;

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
const EXAMPLES: [(&str, &str); 4] = [
    ("marks", r#"["monastery", "well road:S"]"#),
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
    /// The scoring marks that it defines.
    pub(crate) marks: Vec<MarkRule>,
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
    mark: Vec<Spanned<SpannedTable>>,
    #[serde(default)]
    tile: Vec<Spanned<SpannedTable>>,
}

impl TileSet {
    pub(crate) fn read(file: &TextFile) -> Result<Self, InputError> {
        let layout: Layout = file.parse()?;
        let mut reading = Reading::default();
        let given = |key: &str, value: Spanned<toml::Value>| {
            Assignment::new(key, value.get_ref().clone(), &file.place(value.span()))
        };
        if let Some(format) = layout.format {
            migrate::TILES.check_key(&given("format", format))?;
        }
        let edition = layout.flock_rules.and_then(|value| {
            let mut year = given("flock_rules", value);
            if let Some(number) = year.value.as_integer() {
                year.value = number.to_string().into();
            }
            year.read(&OneOf(&Edition::NAMED)).map_err(|fault| reading.faults.push(fault)).ok()
        });
        let expansion = layout.expansion.and_then(|value| {
            let name = given("expansion", value);
            name.read(&OneOf(&Expansion::NAMED)).map_err(|fault| reading.faults.push(fault)).ok()
        });
        let mut defined = Defined::read(&layout.mark, file, &mut reading);
        let mut tiles = Vec::new();
        let mut total = 0;
        for table in &layout.tile {
            let (mut table, id) = TileTable::new(table, file, &TILE_KEYS, &mut reading);
            let count = table.read("count", &COPIES);
            let before = total;
            total += usize::from(count.unwrap_or(0));
            if before <= MAX_TILES && total > MAX_TILES {
                let fault = format!("this takes the deck past the limit of {MAX_TILES} tiles");
                table.fault::<()>("count", fault);
            }
            let provenance =
                table.read_or("provenance", &OneOf(&Provenance::NAMED), Provenance::Confirmed);
            let shape = shape(&mut table, file, &mut defined);
            if let (Some(id), Some(count), Some(shape), Some(provenance)) =
                (id, count, shape, provenance)
            {
                tiles.push(Tile { id, count, shape, provenance, place: table.place("id") });
            }
        }
        InputError::any(reading.faults)?;
        Ok(Self { name: layout.name, edition, expansion, marks: defined.finish()?, tiles })
    }
}

fn parsed<T: DeserializeOwned>(table: &mut TileTable<'_>, key: &str) -> Option<T> {
    let read = table.need(key)?.clone().try_into().map_err(|error: toml::de::Error| {
        let example = EXAMPLES.iter().find(|(known, _)| *known == key);
        let example = example.map(|(_, value)| format!("; write it as in {key} = {value}"));
        format!("in `{key}`: {}{}", error.message().trim(), example.unwrap_or_default())
    });
    read.map_or_else(|fault| table.fault(key, fault), Some)
}

/// A list that is left out is empty, and an option `None`.
fn or_empty<T: DeserializeOwned + Default>(table: &mut TileTable<'_>, key: &str) -> Option<T> {
    if table.find(key).is_some() { parsed(table, key) } else { Some(T::default()) }
}

fn shape(table: &mut TileTable<'_>, file: &TextFile, defined: &mut Defined) -> Option<Shape> {
    let edges = parsed(table, "edges");
    let cities = or_empty(table, "cities");
    let roads = or_empty(table, "roads");
    let inns = or_empty(table, "inns");
    let fields = or_empty(table, "fields");
    let marks: Option<Vec<String>> = or_empty(table, "marks");
    let as_written = table.read_or("as_written", &Switch, false);
    let (own, marks) = marks?.into_iter().partition(|entry| defined.has(entry));
    let drawing = Drawing {
        edges: edges?,
        cities: cities?,
        roads: roads?,
        inns: inns?,
        fields: fields?,
        marks,
        own_names: defined.names(),
        as_written: as_written? || file.is_stored_copy,
    };
    let report = |faults: Vec<_>| {
        faults.into_iter().for_each(|(key, fault)| _ = table.fault::<()>(key, fault))
    };
    let with_own_marks = |mut shape| {
        let faults = own.iter().filter_map(|entry| defined.place(&mut shape, entry).err());
        let faults: Vec<_> = faults.map(|fault| ("marks", fault)).collect();
        if faults.is_empty() { Ok(shape) } else { Err(faults) }
    };
    drawing.check().and_then(with_own_marks).map_err(report).ok()
}
