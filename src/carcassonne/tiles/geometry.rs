//! Checks that the sides, cities, roads, fields and marks of a tile tell one story.

use serde::Deserialize;

use super::{HALF_NAMES, Halves, Mark, Marks, PartKind, Piece, Shape, Terrain, fields, flat};
use crate::carcassonne::notation::words::split_place;
use crate::grid::{Side, TILE_SEGMENTS};
use crate::input::{named, same_name, unknown};

/// The most shields on one tile.
pub(crate) const MAX_SHIELDS: usize = 4;
const ON_PIECES: &str = "give the tile `inns = [0]`, or the city `cathedral = true`, \
    `princess = true`, `goods = \"wine\"` or `castle = false`";

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `edges` and `shields`")]
pub(super) struct City {
    edges: Vec<String>,
    #[serde(default)]
    halves: Vec<String>,
    #[serde(default)]
    shields: u8,
    #[serde(default)]
    cathedral: bool,
    #[serde(default)]
    princess: bool,
    goods: Option<String>,
    castle: Option<bool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `halves` and `cities`")]
pub(super) struct Field {
    #[serde(default)]
    halves: Vec<String>,
    #[serde(default)]
    cities: Vec<usize>,
}

/// A tile's picture as its file describes it.
pub(super) struct Drawing {
    pub(super) edges: String,
    pub(super) cities: Vec<City>,
    pub(super) roads: Vec<Vec<String>>,
    pub(super) inns: Vec<usize>,
    /// Worked out if they are left out.
    pub(super) fields: Option<Vec<Field>>,
    /// Without those that its file defines, which have these `own_names`.
    pub(super) marks: Vec<String>,
    pub(super) own_names: Vec<String>,
    /// Whether it is accepted even if no flat tile can be so.
    pub(super) as_written: bool,
}

/// The key at fault, and what is wrong.
pub(super) type Fault = (&'static str, String);

impl Drawing {
    pub(super) fn check(&self) -> Result<Shape, Vec<Fault>> {
        let letters: Vec<char> = self.edges.trim().to_uppercase().chars().collect();
        let letters = <[char; 4]>::try_from(letters).ok();
        let Some(letters) = letters.filter(|all| all.iter().all(|&side| "CRFWX".contains(side)))
        else {
            let edges = &self.edges;
            let fault =
                format!("`edges` must be four letters out of C, R, F, W and X, not `{edges}`");
            return Err(vec![("edges", fault)]);
        };
        let mut check = Check { letters, pieces: Vec::new(), faults: Vec::new() };
        self.cities.iter().for_each(|city| check.city(city));
        for (place, road) in self.roads.iter().enumerate() {
            check.road(road, self.inns.contains(&place));
        }
        check.inns(&self.inns, self.roads.len());
        self.fields.iter().flatten().for_each(|field| check.field(field, self.cities.len()));
        check.coverage(self.fields.is_some());
        check.limits();
        let marks = check.marks(&self.marks, &self.own_names);
        if !check.faults.is_empty() {
            return Err(check.faults);
        }
        let mut shape = Shape {
            sides: letters.map(terrain),
            pieces: check.pieces,
            marks,
            own_marks: Vec::new(),
        };
        self.check_flat(&shape)?;
        let is_complete = self.as_written && shape.sides == [Terrain::City; 4];
        if self.fields.is_none() && !is_complete {
            let fields = fields::work_out(&shape).map_err(|doubt| vec![("id", doubt)])?;
            shape.pieces.extend(fields);
        }
        Ok(shape)
    }

    fn check_flat(&self, shape: &Shape) -> Result<(), Vec<Fault>> {
        let mut faults = flat::faults(shape);
        if self.as_written || faults.is_empty() {
            return Ok(());
        }
        for (key, fault) in &mut faults {
            let or_leave_out = if *key == "fields" { ", leave `fields` out," } else { "," };
            *fault += &format!(
                ". No flat tile can be so: correct it{or_leave_out} or add `as_written = true`"
            );
        }
        Err(faults)
    }
}

fn terrain(letter: char) -> Terrain {
    match letter {
        'F' => Terrain::Field,
        'R' => Terrain::Road,
        'W' => Terrain::River,
        _ => Terrain::City,
    }
}

fn word(letter: char) -> &'static str {
    if letter == 'X' { "split city" } else { terrain(letter).word() }
}

/// A kind of piece: its key in the file, and its word.
fn names(kind: PartKind) -> (&'static str, &'static str) {
    match kind {
        PartKind::City => ("cities", "city"),
        PartKind::Road => ("roads", "road"),
        PartKind::Field => ("fields", "field"),
    }
}

struct Check {
    letters: [char; 4],
    pieces: Vec<Piece>,
    faults: Vec<Fault>,
}

impl Check {
    /// Reads the names of whole sides or of halves, which must lie on sides with `allowed` letters.
    fn places(&mut self, kind: PartKind, given: &[String], whole: bool, allowed: &str) -> Halves {
        let (key, piece) = names(kind);
        let (what, known) =
            if whole { ("side", &Side::NAMES[..]) } else { ("half side", &HALF_NAMES[..]) };
        let mut all = Halves::default();
        for name in given {
            let Some(place) = known.iter().position(|known| same_name(known, name)) else {
                self.faults.push((key, unknown(what, name, known).to_string()));
                continue;
            };
            let (side, halves) = if whole {
                (place, Halves::of(Side::ALL[place]))
            } else {
                (place / 2, Halves::one(place))
            };
            let name = known[place];
            let letter = self.letters[side];
            if !allowed.contains(letter) {
                let fault =
                    format!("a {piece} lists {what} {name}, but that is a {} side", word(letter));
                self.faults.push((key, fault));
            } else if all.contains(halves) {
                self.faults.push((key, format!("a {piece} lists {what} {name} twice")));
            } else {
                all = all.union(halves);
            }
        }
        all
    }

    fn add(&mut self, piece: Piece, given: &[String]) {
        if given.is_empty() {
            let (key, word) = names(piece.kind);
            self.faults.push((key, format!("a {word} must reach at least one side")));
        }
        self.pieces.push(piece);
    }

    fn city(&mut self, city: &City) {
        let kind = PartKind::City;
        let split = self.places(kind, &city.halves, false, "X");
        for side in split.sides() {
            let side = side.name();
            self.faults
                .push(("cities", format!("one city has both halves of the split side {side}")));
        }
        let halves = self.places(kind, &city.edges, true, "C").union(split);
        let mut marks = Marks::default()
            .with_if(city.cathedral, Mark::Cathedral)
            .with_if(city.princess, Mark::Princess)
            .with_if(city.castle == Some(false), Mark::NoCastle);
        if let Some(name) = &city.goods {
            match named("kind of goods", name, Mark::GOODS) {
                Ok(goods) => marks = marks.with(goods),
                Err(fault) => self.faults.push(("cities", fault)),
            }
        }
        self.add(Piece { kind, halves, shields: city.shields, borders: 0, marks }, &city.edges);
    }

    fn road(&mut self, sides: &[String], inn: bool) {
        let halves = self.places(PartKind::Road, sides, true, "R");
        let marks = Marks::default().with_if(inn, Mark::Inn);
        self.add(Piece { kind: PartKind::Road, halves, shields: 0, borders: 0, marks }, sides);
    }

    fn inns(&mut self, inns: &[usize], roads: usize) {
        for road in inns.iter().filter(|&&road| road >= roads) {
            let fault =
                format!("an inn is on road {road}, but the tile has {roads}, counted from 0");
            self.faults.push(("inns", fault));
        }
    }

    fn field(&mut self, field: &Field, cities: usize) {
        let halves = self.places(PartKind::Field, &field.halves, false, "FRW");
        let mut borders = 0;
        for &city in &field.cities {
            if city < cities.min(TILE_SEGMENTS) {
                borders |= 1 << city;
            } else {
                let fault = format!(
                    "a field borders city {city}, but the tile has {cities}, counted from 0; write 0 for the first"
                );
                self.faults.push(("fields", fault));
            }
        }
        let is_inner = |piece: &Piece| piece.kind == PartKind::Field && piece.halves.len() == 0;
        if field.halves.is_empty() && self.pieces.iter().any(is_inner) {
            self.faults.push(("fields", "only one field of a tile may reach no side".to_owned()));
        }
        let marks = Marks::default();
        self.pieces.push(Piece { kind: PartKind::Field, halves, shields: 0, borders, marks });
    }

    /// Every side belongs to exactly one piece of each kind that its letter calls for.
    fn coverage(&mut self, has_fields: bool) {
        for side in Side::ALL {
            let whole = (format!("side {}", side.name()), Halves::of(side));
            let halves = Halves::of(side).iter();
            let halves =
                halves.map(|half| (format!("half side {}", HALF_NAMES[half]), Halves::one(half)));
            match self.letters[side.index()] {
                'C' => self.covered_once(PartKind::City, whole),
                'X' => halves.for_each(|half| self.covered_once(PartKind::City, half)),
                letter => {
                    if letter == 'R' {
                        self.covered_once(PartKind::Road, whole);
                    }
                    if has_fields {
                        halves.for_each(|half| self.covered_once(PartKind::Field, half));
                    }
                }
            }
        }
    }

    fn covered_once(&mut self, kind: PartKind, (place, halves): (String, Halves)) {
        let (key, word) = names(kind);
        let covers = |piece: &&Piece| piece.kind == kind && piece.halves.contains(halves);
        match self.pieces.iter().filter(covers).count() {
            0 => self.faults.push((key, format!("{place} is in no {word}"))),
            1 => {}
            many => self.faults.push((key, format!("{place} is in {many} {key}"))),
        }
    }

    fn limits(&mut self) {
        if self.pieces.len() > TILE_SEGMENTS {
            let fault =
                format!("a tile may have at most {TILE_SEGMENTS} cities, roads and fields in all");
            self.faults.push(("fields", fault));
        }
        if self.pieces.iter().map(|piece| usize::from(piece.shields)).sum::<usize>() > MAX_SHIELDS {
            self.faults.push(("cities", format!("a tile may have at most {MAX_SHIELDS} shields")));
        }
    }

    fn marks(&mut self, given: &[String], own_names: &[String]) -> Marks {
        let mut marks =
            self.pieces.iter().map(|piece| piece.marks).fold(Marks::default(), Marks::union);
        for name in given {
            match named("mark", name, Mark::NAMED) {
                Ok(mark) => marks = marks.with(mark),
                Err(_) if named("mark", split_place(name).0, Mark::NAMED).is_ok() => {
                    let fault = format!(
                        "`{}` is on the whole tile, so it takes no place",
                        split_place(name).0
                    );
                    self.faults.push(("marks", fault));
                }
                Err(_) if Mark::ON_PIECES.iter().any(|(known, _)| same_name(known, name)) => {
                    let fault = format!("`{name}` belongs to one road or city: {ON_PIECES}");
                    self.faults.push(("marks", fault));
                }
                Err(_) => {
                    let built_in = Mark::NAMED.iter().map(|(known, _)| *known);
                    let known = own_names.iter().map(String::as_str).chain(built_in);
                    let fault = format!(
                        "{}. A mark of your own needs a `[[mark]]` in this file. To mark one road \
                         or city, {ON_PIECES}",
                        unknown("mark", split_place(name).0, known)
                    );
                    self.faults.push(("marks", fault));
                }
            }
        }
        let has = |mark| marks.has(mark);
        let river = self.letters.iter().filter(|&&letter| letter == 'W').count();
        let end = has(Mark::Source) || has(Mark::Lake);
        let rules = [
            (
                has(Mark::Monastery) && has(Mark::Garden),
                "a tile may have a monastery or a garden, not both",
            ),
            (
                has(Mark::Source) && has(Mark::Lake),
                "a tile may be the source or the lake, not both",
            ),
            (end && river != 1, "a source or a lake must have exactly one W side"),
            (
                !end && river != 0 && river != 2,
                "a river tile must have two W sides, unless it is a source or a lake",
            ),
            (river > 0 && has(Mark::Hill), "a river tile cannot be a hill"),
            (
                has(Mark::Dragon) && (river > 0 || has(Mark::Volcano) || has(Mark::Start)),
                "a dragon tile is drawn after a volcano, so it cannot be one, a river tile or the start",
            ),
            (
                river > 0 && has(Mark::Start),
                "a river tile cannot be the start tile; mark it `source`",
            ),
        ];
        let broken = rules.into_iter().filter(|rule| rule.0);
        self.faults.extend(broken.map(|(_, fault)| ("marks", fault.to_owned())));
        marks
    }
}
