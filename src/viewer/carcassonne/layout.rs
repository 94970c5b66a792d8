//! Finds room on a tile for its marks and for figures, whatever its shape.

use super::badges;
use super::city::REACHES;
use super::fields::Fields;
use super::ground::{Ground, MONASTERY_RADIUS};
use super::plane::{CENTRE, Point, best};
use crate::carcassonne::tiles::{Mark, OwnMark, PartKind, Piece, Shape};

/// About the size of a mark or a figure.
const RADIUS: f32 = 12.0;

/// The symbols of a crowded tile shrink by these steps until none covers another.
const SCALES: [f32; 5] = [1.0, 0.8, 0.65, 0.5, 0.35];

/// Where a mark that belongs to no city or road would like to be.
struct Site {
    /// More room than this is no better.
    enough: f32,
    /// What a city, and a field that fills the tile, count for beside room. Both leave a small
    /// field to its farmer.
    in_city: f32,
    in_large_field: f32,
}

/// Each mark with a site has a symbol of its name.
fn site(mark: Mark) -> Option<Site> {
    let site = |enough, in_city, in_large_field| Some(Site { enough, in_city, in_large_field });
    match mark {
        Mark::Garden | Mark::Vineyard | Mark::Geese | Mark::Hill => site(16.0, -10.0, 0.0),
        Mark::Dragon | Mark::Portal | Mark::Bazaar => site(15.0, 2.0, 6.0),
        // Something larger may come to stand on these.
        Mark::Volcano | Mark::Circus | Mark::Acrobats => site(23.0, -6.0, 6.0),
        Mark::Tower => site(23.0, 2.0, 6.0),
        // These have places of their own, or no symbol.
        Mark::Monastery
        | Mark::Start
        | Mark::Source
        | Mark::Lake
        | Mark::Inn
        | Mark::Cathedral
        | Mark::Princess
        | Mark::Wine
        | Mark::Grain
        | Mark::Cloth
        | Mark::NoCastle => None,
    }
}

/// A tile in rotation 0.
pub(super) struct Layout {
    pub(super) ground: Ground,
    pub(super) fields: Fields,
    pub(super) symbols: Vec<(String, Point)>,
    /// That of all the symbols.
    pub(super) scale: f32,
    /// From each mark on a road to that road.
    pub(super) drives: Vec<[Point; 2]>,
    /// Where a figure stands on each part.
    pub(super) stands: Vec<Point>,
}

impl Layout {
    pub(super) fn new(shape: &Shape) -> Self {
        let with_reach = |reach| {
            let ground = Ground::new(shape, reach);
            (Fields::spread(shape, &ground), ground)
        };
        // Cities reach further only if that parts the fields.
        let tidy = REACHES.into_iter().map(with_reach).find(|(fields, _)| fields.hedge.is_empty());
        let (fields, ground) = tidy.unwrap_or_else(|| with_reach(REACHES[0]));
        let mut layout = Self {
            ground,
            fields,
            symbols: Vec::new(),
            scale: 1.0,
            drives: Vec::new(),
            stands: Vec::new(),
        };
        for scale in SCALES {
            layout.scale = scale;
            layout.place_symbols(shape);
            if !layout.is_crowded() {
                break;
            }
        }
        for (part, piece) in shape.pieces.iter().enumerate() {
            match piece.kind {
                PartKind::City => {}
                PartKind::Road => layout.stands.push(layout.place_on_road(part)),
                PartKind::Field => layout.stands.push(layout.place_in_field(part, piece)),
            }
        }
        layout
    }

    /// Places them afresh, and with them the stands of the cities, which are the first parts.
    fn place_symbols(&mut self, shape: &Shape) {
        self.symbols = self.ground.villages.iter().map(|&at| ("village".to_owned(), at)).collect();
        self.symbols.extend(self.ground.monastery.map(|at| ("monastery".to_owned(), at)));
        self.drives = Vec::new();
        self.stands = Vec::new();
        for (part, piece) in shape.pieces.iter().enumerate() {
            if piece.kind == PartKind::City {
                self.fill_city(part, piece);
            } else if piece.marks.has(Mark::Inn) {
                self.place_by_road("inn".to_owned(), part);
            }
        }
        for own in &shape.own_marks {
            self.place_own(shape, own);
        }
        for (name, mark) in Mark::NAMED {
            if let Some(site) = site(mark).filter(|_| shape.marks.has(mark)) {
                self.symbols.push((name.to_owned(), self.place_anywhere(&site)));
            }
        }
    }

    /// With its part, if it is on only one.
    fn place_own(&mut self, shape: &Shape, own: &OwnMark) {
        let id = badges::id(&own.name, own.number);
        let part = own.parts.trailing_zeros() as usize;
        let at = match shape.pieces.get(part).filter(|_| own.parts.count_ones() == 1) {
            Some(piece) if piece.kind == PartKind::Road => return self.place_by_road(id, part),
            Some(piece) if piece.kind == PartKind::City => self.place_in_city(part),
            Some(field) => self.place_in_field(part, field),
            None => self.place_anywhere(&Site { enough: 15.0, in_city: -2.0, in_large_field: 6.0 }),
        };
        self.symbols.push((id, at));
    }

    fn radius(&self, symbol: &str) -> f32 {
        let is_large = matches!(symbol, "monastery" | "cathedral");
        self.scale * if is_large { MONASTERY_RADIUS } else { RADIUS }
    }

    fn is_crowded(&self) -> bool {
        self.symbols.iter().enumerate().any(|(place, (name, at))| {
            let covers = |(other, there): &(String, Point)| {
                at.distance(*there) < self.radius(name) + self.radius(other)
            };
            self.symbols[..place].iter().any(covers)
        })
    }

    fn room_among_symbols(&self, point: Point) -> f32 {
        let symbols = self.symbols.iter().map(|(name, at)| point.distance(*at) - self.radius(name));
        symbols.fold(point.distance_to_border(), f32::min)
    }

    /// The distance to the nearest symbol or stand.
    pub(super) fn room_among_all(&self, point: Point) -> f32 {
        let stands = self.stands.iter().map(|&stand| point.distance(stand) - self.scale * RADIUS);
        stands.fold(self.room_among_symbols(point), f32::min)
    }

    fn room_in_fields(&self, point: Point) -> f32 {
        let hedge = self.fields.hedge.iter().map(|&bush| point.distance(bush));
        hedge.fold(self.ground.clearance(point), f32::min).min(self.room_among_symbols(point))
    }

    /// Away from the centre, which leaves room for a figure.
    fn place_anywhere(&self, site: &Site) -> Point {
        let enough = self.scale * site.enough;
        best(|square, at| {
            let in_field = self.room_in_fields(at).min(self.ground.clearance_of_crossings(at));
            let in_field = in_field.min(enough)
                + self.scale * site.in_large_field * self.fields.share_at(square);
            let in_city = self.ground.room_in_city(at).min(self.room_among_all(at));
            let in_city = in_city.min(enough) + self.scale * site.in_city;
            in_field.max(in_city) + 0.02 * at.distance(CENTRE)
        })
    }

    /// Adds a city's cathedral, its stand and its other marks.
    fn fill_city(&mut self, part: usize, piece: &Piece) {
        if piece.marks.has(Mark::Cathedral) {
            self.symbols.push(("cathedral".to_owned(), self.place_in_city(part).snapped()));
        }
        let city = &self.ground.cities[part];
        let heart = city.heart();
        let is_taken = self.symbols.iter().any(|&(_, at)| city.depth(at) > 0.0)
            || self.ground.clearance_of_crossings(heart) < RADIUS;
        self.stands.push(if is_taken { self.place_in_city(part) } else { heart });
        let princess = piece.marks.has(Mark::Princess).then_some("princess");
        let shields = std::iter::repeat_n("shield", piece.shields.into());
        for name in piece.marks.names(&Mark::GOODS).into_iter().chain(princess).chain(shields) {
            self.symbols.push((name.to_owned(), self.place_in_city(part)));
        }
    }

    fn place_in_city(&self, part: usize) -> Point {
        best(|_, at| match self.ground.cities[part].depth(at) {
            ..=0.0 => f32::MIN,
            depth => depth.min(self.room_among_all(at)).min(self.ground.clearance_of_crossings(at)),
        })
    }

    fn points_of_road(&self, part: usize) -> impl Iterator<Item = Point> {
        let lines = self.ground.roads.iter().filter(move |(road, _)| *road == part);
        lines.flat_map(|(_, line)| line).copied()
    }

    /// Beside its own road, and away from any other, and in a large field if it can be.
    fn place_by_road(&mut self, symbol: String, part: usize) {
        let is_in_the_open = |&at: &Point| self.ground.room_in_city(at) < 0.0;
        let road: Vec<_> = self.points_of_road(part).filter(is_in_the_open).collect();
        let nearest = |at: Point| {
            road.iter().copied().min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)))
        };
        let site = best(|square, at| {
            let others = self.ground.roads.iter().filter(|(road, _)| *road != part);
            let apart = others.map(|(_, line)| at.distance_to_line(line)).fold(32.0, f32::min);
            let room = self.room_in_fields(at).min(self.scale * (RADIUS + 3.0));
            let drive = nearest(at).map_or(0.0, |end| end.distance(at));
            2.0 * room - drive + 0.3 * apart + 10.0 * self.fields.share_at(square)
        });
        self.drives.extend(nearest(site).map(|end| [site, end]));
        self.symbols.push((symbol, site));
    }

    fn place_on_road(&self, part: usize) -> Point {
        let in_the_open = |at: Point| {
            let cities = self.ground.cities.iter().map(|city| -city.depth(at));
            let flyovers = self.ground.flyovers.iter().map(|line| at.distance_to_line(line));
            cities
                .chain(flyovers)
                .fold(self.room_among_symbols(at), f32::min)
                .min(at.distance_to_line(&self.ground.river))
        };
        let points = self.points_of_road(part);
        points.max_by(|&a, &b| in_the_open(a).total_cmp(&in_the_open(b))).unwrap_or(CENTRE)
    }

    fn place_in_field(&self, part: usize, field: &Piece) -> Point {
        let near = field.halves.iter().next().map_or(CENTRE, Point::on_border);
        best(|square, at| {
            if self.fields.parts[square] == Some(part) {
                self.room_in_fields(at)
            } else {
                -100.0 - at.distance(near)
            }
        })
    }

    /// Where sheep graze beside their shepherd: clear of roads and walls, if need be over the border.
    pub(super) fn beside(&self, shepherd: Point) -> Point {
        let steps = [Point(83.0, 50.0), Point(73.0, 73.0)];
        let around = (0..4).flat_map(|quarters| {
            steps.map(|step| shepherd.moved(CENTRE, step.turned(quarters), 1.0))
        });
        let room = |at: Point| self.ground.clearance(at).min(self.room_among_symbols(at) + RADIUS);
        around.max_by(|&a, &b| room(a).total_cmp(&room(b))).unwrap_or(shepherd)
    }

    /// Where the first of these symbols is.
    pub(super) fn find(&self, names: &[&str]) -> Point {
        self.symbols
            .iter()
            .find(|(name, _)| names.contains(&name.as_str()))
            .map_or(CENTRE, |&(_, at)| at)
    }
}
