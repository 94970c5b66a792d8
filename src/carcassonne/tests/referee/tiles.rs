//! The referee's own reading of tile files.

use serde::Deserialize;

pub(super) const SIDES: [&str; 4] = ["N", "E", "S", "W"];
pub(super) const HALVES: [&str; 8] = ["NW", "NE", "EN", "ES", "SE", "SW", "WS", "WN"];

#[derive(Deserialize)]
pub(super) struct Set {
    pub(super) name: String,
    pub(super) flock_rules: Option<String>,
    #[serde(default)]
    pub(super) tile: Vec<Tile>,
}

#[derive(Clone, Deserialize)]
pub(super) struct Tile {
    pub(super) id: String,
    pub(super) count: i32,
    pub(super) edges: String,
    cities: Vec<City>,
    roads: Vec<Vec<String>>,
    fields: Vec<Field>,
    pub(super) marks: Vec<String>,
}

#[derive(Clone, Deserialize)]
struct City {
    edges: Vec<String>,
    #[serde(default)]
    halves: Vec<String>,
    shields: i32,
}

#[derive(Clone, Deserialize)]
struct Field {
    halves: Vec<String>,
    cities: Vec<usize>,
}

/// A city, road or field of a tile as it lies.
#[derive(Clone)]
pub(super) struct Part {
    pub(super) kind: &'static str,
    /// Places in `HALVES`, sorted. A road has both halves of each of its sides.
    pub(super) halves: Vec<usize>,
    pub(super) shields: i32,
    /// The parts of this tile that are cities beside this field.
    pub(super) cities: Vec<usize>,
}

/// A tile as it lies.
#[derive(Clone)]
pub(super) struct Picture {
    /// X reads as C.
    pub(super) sides: Vec<char>,
    pub(super) parts: Vec<Part>,
    marks: Vec<String>,
}

impl Tile {
    pub(super) fn has(&self, mark: &str) -> bool {
        self.marks.iter().any(|other| other == mark)
    }

    pub(super) fn turned(&self, quarters: usize) -> Picture {
        let part = |kind, sides: &[String], halves: &[String], shields, cities: &[usize]| {
            let reaches = |half: &usize| {
                let before = (half + 8 - 2 * quarters) % 8;
                sides.iter().any(|side| side == SIDES[before / 2])
                    || halves.iter().any(|name| name == HALVES[before])
            };
            Part {
                kind,
                halves: (0..8).filter(reaches).collect(),
                shields,
                cities: cities.to_vec(),
            }
        };
        let cities = self.cities.iter().map(|c| part("city", &c.edges, &c.halves, c.shields, &[]));
        let roads = self.roads.iter().map(|sides| part("road", sides, &[], 0, &[]));
        let fields = self.fields.iter().map(|f| part("field", &[], &f.halves, 0, &f.cities));
        let mut sides: Vec<char> = self.edges.replace('X', "C").chars().collect();
        sides.rotate_right(quarters);
        let parts = cities.chain(roads).chain(fields).collect();
        Picture { sides, parts, marks: self.marks.clone() }
    }
}

impl Picture {
    pub(super) fn has(&self, mark: &str) -> bool {
        self.marks.iter().any(|other| other == mark)
    }

    pub(super) fn looks_like(&self, other: &Self) -> bool {
        let look = |picture: &Self| {
            let part = |part: &Part| {
                let mut cities: Vec<_> =
                    part.cities.iter().map(|&city| picture.parts[city].halves.clone()).collect();
                cities.sort();
                (part.kind, part.halves.clone(), part.shields, cities)
            };
            let mut parts: Vec<_> = picture.parts.iter().map(part).collect();
            parts.sort();
            parts
        };
        self.sides == other.sides && look(self) == look(other)
    }
}

impl Part {
    /// As a record writes it.
    pub(super) fn place(&self) -> String {
        let whole = |side: &usize| [2 * side, 2 * side + 1].iter().all(|h| self.halves.contains(h));
        match self.kind {
            "field" => format!("field:{}", HALVES[self.halves[0]]),
            kind => format!("{kind}:{}", SIDES[(0..4).find(whole).unwrap()]),
        }
    }
}
