//! The referee's own reading of tile files.

use serde::Deserialize;

pub(super) const SIDES: [&str; 4] = ["N", "E", "S", "W"];
pub(super) const HALVES: [&str; 8] = ["NW", "NE", "EN", "ES", "SE", "SW", "WS", "WN"];
pub(super) const GOODS: [&str; 3] = ["wine", "grain", "cloth"];

#[derive(Deserialize)]
pub(super) struct Set {
    pub(super) name: String,
    pub(super) flock_rules: Option<String>,
    #[serde(default)]
    pub(super) expansion: String,
    #[serde(default)]
    pub(super) mark: Vec<super::marks::Mark>,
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
    #[serde(default)]
    pub(super) inns: Vec<usize>,
    fields: Vec<Field>,
    pub(super) marks: Vec<String>,
}

#[derive(Clone, Deserialize)]
struct City {
    edges: Vec<String>,
    #[serde(default)]
    halves: Vec<String>,
    shields: i32,
    cathedral: Option<bool>,
    princess: Option<bool>,
    goods: Option<String>,
    castle: Option<bool>,
}

impl City {
    fn marks(&self) -> Vec<&'static str> {
        let flags = [
            ("cathedral", self.cathedral == Some(true)),
            ("princess", self.princess == Some(true)),
            ("no castle", self.castle == Some(false)),
        ];
        let goods = GOODS.map(|goods| (goods, self.goods.as_deref() == Some(goods)));
        flags.into_iter().chain(goods).filter(|&(_, is_set)| is_set).map(|(mark, _)| mark).collect()
    }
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
    marks: Vec<&'static str>,
}

/// A tile as it lies.
#[derive(Clone)]
pub(super) struct Picture {
    /// X reads as C, and the ends of a bridge as R.
    pub(super) sides: [char; 4],
    /// A bridge comes last.
    pub(super) parts: Vec<Part>,
    /// The first of the two sides that its bridge joins.
    pub(super) bridge: Option<usize>,
    marks: Vec<String>,
}

impl Tile {
    pub(super) fn has(&self, mark: &str) -> bool {
        self.marks.iter().any(|other| other == mark)
    }

    pub(super) fn turned(&self, quarters: usize) -> Picture {
        let part = |kind, sides: &[String], halves: &[String]| {
            let reaches = |half: &usize| {
                let before = (half + 8 - 2 * quarters) % 8;
                sides.iter().any(|side| side == SIDES[before / 2])
                    || halves.iter().any(|name| name == HALVES[before])
            };
            Part::plain(kind, (0..8).filter(reaches).collect())
        };
        let cities = self.cities.iter().map(|city| Part {
            shields: city.shields,
            marks: city.marks(),
            ..part("city", &city.edges, &city.halves)
        });
        let roads = self.roads.iter().enumerate().map(|(road, sides)| Part {
            marks: self.inns.contains(&road).then_some("inn").into_iter().collect(),
            ..part("road", sides, &[])
        });
        let field = |field: &Field| Part {
            cities: field.cities.clone(),
            ..part("field", &[], &field.halves)
        };
        let mut sides: Vec<char> = self.edges.replace('X', "C").chars().collect();
        sides.rotate_right(quarters);
        let mut parts: Vec<Part> =
            cities.chain(roads).chain(self.fields.iter().map(field)).collect();
        for (name, place) in self.marks.iter().filter_map(|entry| entry.split_once(' ')) {
            let (kind, at) = place.split_once(':').unwrap();
            let reached = part("", &[at.to_owned()], &[at.to_owned()]).halves;
            let is_it = |part: &&mut Part| {
                part.kind == kind
                    && part.halves.is_empty() == reached.is_empty()
                    && reached.iter().all(|half| part.halves.contains(half))
            };
            let marks = &mut parts.iter_mut().find(is_it).unwrap().marks;
            marks.extend(super::marks::NAMES.into_iter().find(|&known| known == name));
            marks.sort_unstable();
        }
        Picture { sides: sides.try_into().unwrap(), parts, bridge: None, marks: self.marks.clone() }
    }
}

impl Picture {
    pub(super) fn has(&self, mark: &str) -> bool {
        self.marks.iter().any(|other| other == mark)
    }

    /// How often it has a mark without a place.
    pub(super) fn count(&self, mark: &str) -> usize {
        self.marks.iter().filter(|other| *other == mark).count()
    }

    /// Its sides with a bridge from side `axis` to the opposite one, if it can take that.
    pub(super) fn bridged(&self, axis: usize) -> Option<[char; 4]> {
        let mut sides = self.sides;
        let ends = [axis, axis + 2].map(|end| std::mem::replace(&mut sides[end], 'R'));
        (self.bridge.is_none() && ends == ['F', 'F']).then_some(sides)
    }

    pub(super) fn with_bridge(&self, axis: usize) -> Self {
        let road = Part::plain("road", (0..8).filter(|half| half / 2 % 2 == axis).collect());
        let sides = self.bridged(axis).unwrap();
        let parts = [&self.parts[..], &[road]].concat();
        Self { sides, parts, bridge: Some(axis), marks: self.marks.clone() }
    }

    pub(super) fn looks_like(&self, other: &Self) -> bool {
        let look = |picture: &Self| {
            let part = |part: &Part| {
                let mut cities: Vec<_> =
                    part.cities.iter().map(|&city| picture.parts[city].halves.clone()).collect();
                cities.sort();
                (part.kind, part.halves.clone(), part.shields, part.marks.clone(), cities)
            };
            let mut parts: Vec<_> = picture.parts.iter().map(part).collect();
            parts.sort();
            parts
        };
        self.sides == other.sides && look(self) == look(other)
    }
}

impl Part {
    fn plain(kind: &'static str, halves: Vec<usize>) -> Self {
        Self { kind, halves, shields: 0, cities: Vec::new(), marks: Vec::new() }
    }

    pub(super) fn has(&self, mark: &str) -> bool {
        self.marks.contains(&mark)
    }

    pub(super) fn count(&self, mark: &str) -> usize {
        self.marks.iter().filter(|&&other| other == mark).count()
    }

    /// Whether it can be half of a castle.
    pub(super) fn is_plain_cap(&self) -> bool {
        self.kind == "city" && self.halves.len() == 2 && !self.has("no castle")
    }

    /// As a record writes it.
    pub(super) fn place(&self) -> String {
        let whole = |side: &usize| [2 * side, 2 * side + 1].iter().all(|h| self.halves.contains(h));
        match self.kind {
            "field" => {
                format!("field:{}", self.halves.first().map_or("inner", |&half| HALVES[half]))
            }
            kind => format!("{kind}:{}", SIDES[(0..4).find(whole).unwrap()]),
        }
    }
}
