//! Finds what a tile states that no flat tile can be.
//!
//! A road or a city may bridge the river, and a road may cross a road or a city. Fields never cross
//! anything, but they may lie over a road that passes under a city.

use super::geometry::Fault;
use super::rim::Rim;
use super::{PartKind, Piece, Shape};
use crate::grid::{Side, bits};

/// Something that parts the tile.
struct Wall {
    rim: Rim,
    name: String,
}

/// The first fault of its cities, and of each field.
pub(super) fn faults(shape: &Shape) -> Vec<Fault> {
    let plan = Plan::new(shape);
    if let Some(fault) = plan.crossing_cities() {
        return vec![("cities", fault)];
    }
    // A fault of an earlier kind would show again as one of a later kind.
    for find in [Plan::cut_field, Plan::city_out_of_reach, Plan::unlisted_city] {
        let faults = plan.fields.iter().filter_map(|field| find(&plan, field));
        let faults: Vec<Fault> = faults.map(|fault| ("fields", fault)).collect();
        if !faults.is_empty() {
            return faults;
        }
    }
    Vec::new()
}

struct Plan {
    cities: Vec<Rim>,
    fields: Vec<Piece>,
    walls: Vec<Wall>,
}

impl Plan {
    fn new(shape: &Shape) -> Self {
        let cities: Vec<Rim> = shape.of_kind(PartKind::City).map(Rim::of_piece).collect();
        let fields: Vec<Piece> = shape.of_kind(PartKind::Field).copied().collect();
        let mut walls = vec![Wall { rim: Rim::of_river(shape), name: "the river".to_owned() }];
        for road in shape.of_kind(PartKind::Road) {
            let rim = Rim::of_piece(road);
            let may_be_tunnel = cities.iter().any(|city| city.cuts(rim));
            if !may_be_tunnel {
                let sides = road.halves.sides().map(Side::name);
                let name = format!("the road {}", sides.collect::<Vec<_>>().join("-"));
                walls.push(Wall { rim, name });
            }
        }
        for (place, &rim) in cities.iter().enumerate() {
            walls.push(Wall { rim, name: format!("city {place}") });
        }
        walls.extend(
            fields.iter().map(|field| Wall { rim: Rim::of_piece(field), name: name(field) }),
        );
        Self { cities, fields, walls }
    }

    fn crossing_cities(&self) -> Option<String> {
        self.cities.iter().enumerate().find_map(|(place, city)| {
            let earlier = self.cities[..place].iter().position(|other| other.cuts(*city))?;
            Some(format!("city {earlier} and city {place} cross each other"))
        })
    }

    fn walls_around(&self, field: &Piece) -> impl Iterator<Item = &Wall> {
        let own = Rim::of_piece(field);
        self.walls.iter().filter(move |wall| wall.rim != own)
    }

    fn others(&self, field: &Piece) -> impl Iterator<Item = &Piece> {
        self.fields.iter().filter(move |other| other.halves != field.halves)
    }

    fn cut_field(&self, field: &Piece) -> Option<String> {
        let wall = self.walls_around(field).find(|wall| wall.rim.cuts(Rim::of_piece(field)))?;
        Some(format!("{} lies on both sides of {}", name(field), wall.name))
    }

    fn city_out_of_reach(&self, field: &Piece) -> Option<String> {
        let rim = Rim::of_piece(field);
        let mut reached = Vec::new();
        for city in listed(field) {
            reached.push(self.cities[city]);
            let is_between = |wall: &&Wall| {
                let others = reached.iter().copied().filter(|&city| city != wall.rim);
                wall.rim.parts(rim, &others.collect::<Vec<_>>())
            };
            let claim = format!("{} lists city {city}", name(field));
            if let Some(wall) = self.walls_around(field).find(is_between) {
                return Some(format!("{claim}, which lies beyond {}", wall.name));
            }
            let is_in_the_way = |other: &&Piece| {
                let its_cities = listed(other).filter(|&its| its != city);
                let joined: Rim = its_cities.map(|its| self.cities[its]).collect();
                joined.union(Rim::of_piece(other)).parts(rim, &[self.cities[city]])
            };
            if let Some(other) = self.others(field).find(is_in_the_way) {
                return Some(format!("{claim}, but {} and its cities are in the way", name(other)));
            }
        }
        None
    }

    fn unlisted_city(&self, field: &Piece) -> Option<String> {
        let rim = Rim::of_piece(field);
        if self.fields.len() == 1 && field.halves.len() == 0 && field.borders == 0 {
            return Some(format!(
                "{} is shut in by cities, but its `cities` lists none",
                name(field)
            ));
        }
        let is_unlisted = |&city: &usize| {
            rim.is_beside(self.cities[city])
                && !lists(field, city)
                && !self.is_screened(field, city)
        };
        let city = (0..self.cities.len()).find(is_unlisted)?;
        Some(format!("{} touches city {city}, but its `cities` does not list {city}", name(field)))
    }

    /// Whether a city of `field` may reach out to the corner, and leave `city` to a field behind it.
    fn is_screened(&self, field: &Piece, city: usize) -> bool {
        let rim = Rim::of_piece(field);
        let is_screen = |screen: usize| !rim.cuts(self.cities[screen].union(self.cities[city]));
        self.others(field).any(|other| lists(other, city)) && listed(field).any(is_screen)
    }
}

fn listed(field: &Piece) -> impl Iterator<Item = usize> + use<> {
    bits(field.borders.into())
}

fn lists(field: &Piece, city: usize) -> bool {
    listed(field).any(|listed| listed == city)
}

fn name(field: &Piece) -> String {
    match &field.halves.names()[..] {
        [] => "the inner field".to_owned(),
        halves => format!("the field {}", halves.join(" ")),
    }
}
