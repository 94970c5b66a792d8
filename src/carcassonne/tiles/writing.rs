//! A shape as the keys of its tile.

use toml::{Table, Value};

use super::{HALF_NAMES, Halves, Mark, PartKind, Piece, Shape, Terrain};
use crate::grid::{Side, bits};

fn side_names(halves: Halves) -> Value {
    halves.sides().map(Side::name).collect::<Vec<_>>().into()
}

fn table(entries: Vec<(&str, Option<Value>)>) -> Table {
    entries.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect()
}

fn city(city: &Piece) -> Table {
    let is_alone = |&half: &usize| !city.halves.contains(Halves::of(Side::ALL[half / 2]));
    let halves: Vec<&str> =
        city.halves.iter().filter(is_alone).map(|half| HALF_NAMES[half]).collect();
    let flag = |mark, value: bool| city.marks.has(mark).then(|| value.into());
    table(vec![
        ("edges", Some(side_names(city.halves))),
        ("halves", (!halves.is_empty()).then(|| halves.into())),
        ("shields", (city.shields > 0).then(|| city.shields.into())),
        ("cathedral", flag(Mark::Cathedral, true)),
        ("princess", flag(Mark::Princess, true)),
        ("goods", city.marks.names(&Mark::GOODS).pop().map(Value::from)),
        ("castle", flag(Mark::NoCastle, false)),
    ])
}

fn field(field: &Piece) -> Table {
    let cities: Vec<u8> = bits(field.borders.into()).map(|city| city as u8).collect();
    table(vec![("halves", Some(field.halves.names().into())), ("cities", Some(cities.into()))])
}

impl Shape {
    /// With these `own` entries among its `marks`.
    pub(crate) fn keys(&self, own: &[String]) -> Table {
        let letter = |side: Side| match self.sides[side.index()] {
            Terrain::City if self.is_split(side) => 'X',
            Terrain::City => 'C',
            Terrain::Road => 'R',
            Terrain::Field => 'F',
            Terrain::River => 'W',
        };
        let edges: String = Side::ALL.into_iter().map(letter).collect();
        let cities: Vec<Table> = self.of_kind(PartKind::City).map(city).collect();
        let roads = || self.of_kind(PartKind::Road);
        let with_inn = (0..).zip(roads()).filter(|(_, road)| road.marks.has(Mark::Inn));
        let inns: Vec<u8> = with_inn.map(|(place, _)| place).collect();
        let roads: Vec<Value> = roads().map(|road| side_names(road.halves)).collect();
        let fields: Vec<Table> = self.of_kind(PartKind::Field).map(field).collect();
        let mut marks = self.marks.names(&Mark::NAMED);
        marks.extend(own.iter().map(String::as_str));
        table(vec![
            ("edges", Some(edges.into())),
            ("cities", Some(cities.into())),
            ("roads", Some(roads.into())),
            ("inns", Some(inns.into())),
            ("fields", Some(fields.into())),
            ("marks", Some(marks.into())),
        ])
    }
}
