//! The referee's points for roads, cities, monasteries and fields.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::Referee;
use super::board::{Cell, Feature, is_near};
use super::figures::{Figure, On};
use super::marks::{Claim, Thing};
use super::tiles::GOODS;

/// A road, city, monastery or garden that a tile has finished, for the castles to see.
pub(super) struct Finished {
    pub(super) cells: BTreeSet<Cell>,
    pub(super) points: i32,
}

impl Referee<'_> {
    pub(super) fn award(&mut self, seat: usize, source: &'static str, points: i32) {
        *self.points.entry((seat, source)).or_default() += points;
    }

    pub(super) fn score(&self, seat: usize) -> i32 {
        self.points.iter().filter(|(key, _)| key.0 == seat).map(|(_, points)| points).sum()
    }

    /// Under the 2014 rules only a monastery does, and only if it has stayed until it is `due`.
    pub(super) fn takes_marks(&self, cell: Cell, is_due: bool) -> bool {
        self.rules.edition != "2014" || is_due && self.board.tile(cell).has("monastery")
    }

    /// What a monastery or garden pays during play: for its tiles, and for its vineyards.
    fn cloister_worth(&self, cell: Cell) -> (i32, i32) {
        let tile = self.board.tile(cell);
        let block = self.board.block(cell).len() as i32;
        let vineyards = self.board.marks_around(cell, "vineyard") - i32::from(tile.has("vineyard"));
        let count = self.takes_marks(cell, block == 9);
        (
            block * self.rules.number("monastery_points", 1),
            i32::from(count) * vineyards * self.rules.number("vineyard_points", 3),
        )
    }

    pub(super) fn score_monk(&mut self, monk: &Figure) {
        let (tiles, vineyards) = self.cloister_worth(monk.cell);
        self.award(monk.seat, "monasteries", tiles);
        self.award(monk.seat, "vineyards", vineyards);
        let is_surrounded = self.board.block(monk.cell).len() == 9;
        if self.takes_marks(monk.cell, is_surrounded) {
            self.pay_own_marks(
                monk.seat,
                Thing::Cloister(monk.cell),
                Claim::Scorer(None),
                true,
                tiles + vineyards,
            );
        }
        self.meet("vineyard on recall", vineyards > 0 && !is_surrounded);
        self.meet("surrounded abbot", monk.kind == "abbot" && is_surrounded);
    }

    fn pay_bonuses(&mut self, figure: &Figure) {
        self.pay_fairy_bonus(figure);
        self.pay_ringmaster(figure);
    }

    /// The start of step 8.
    pub(super) fn score_finished_features(&mut self, seat: usize, new: Cell) -> Vec<Finished> {
        let mut finished = Vec::new();
        let mut leaving = Vec::new();
        let parts = 0..self.board.tile(new).parts.len();
        for feature in self.board.features(parts.map(|part| (new, part))) {
            if !feature.closed || feature.kind == "field" {
                continue;
            }
            for goods in GOODS {
                self.add_stock(seat, goods, self.board.marks_on(&feature, goods));
            }
            if !self.is_castle(&feature) {
                let (source, points) = self.worth(&feature);
                self.pay_majority(&feature, source, points);
                leaving.extend(
                    self.figures
                        .iter()
                        .filter(|figure| figure.is_on(&feature))
                        .map(|figure| (figure.cell, figure.on)),
                );
                let marks = self.own_marks(Thing::Feature(&feature), Claim::Castle, true, points);
                let marks: i32 = marks.values().sum();
                let is_watched = self.castles.iter().any(|castle| {
                    feature
                        .cells()
                        .iter()
                        .any(|&cell| castle.cells.iter().all(|&own| is_near(own, cell)))
                });
                self.meet("mark in a castle", marks != 0 && is_watched);
                let points = points + marks;
                finished.push(Finished { cells: feature.cells(), points });
            }
        }
        let near: Vec<_> = self.board.cells().filter(|&cell| is_near(cell, new)).collect();
        for cell in near {
            let tile = self.board.tile(cell);
            let counts = tile.has("monastery") || tile.has("garden") && self.rules.abbots;
            if counts && self.board.block(cell).len() == 9 {
                leaving.push((cell, On::Cloister));
                for monk in self.figures_at(cell, On::Cloister).cloned().collect::<Vec<_>>() {
                    self.score_monk(&monk);
                    self.pay_bonuses(&monk);
                }
                let (tiles, vineyards) = self.cloister_worth(cell);
                let marks =
                    self.own_marks(Thing::Cloister(cell), Claim::Castle, true, tiles + vineyards);
                let marks = marks.values().sum::<i32>() * i32::from(self.takes_marks(cell, true));
                finished.push(Finished { cells: [cell].into(), points: tiles + vineyards + marks });
            }
        }
        self.send_home(|figure| leaving.contains(&(figure.cell, figure.on)));
        finished
    }

    /// `builder` is the seat that has placed its barn in this turn.
    pub(super) fn score_farmers_by_barns(&mut self, builder: Option<usize>) {
        let barns = || self.figures.iter().filter(|figure| figure.kind == "barn");
        let fields = self.board.features(barns().filter_map(Figure::spot));
        let is_new = |field: &Rc<Feature>| {
            barns().any(|barn| builder == Some(barn.seat) && barn.is_on(field))
        };
        let fields: Vec<_> = fields.into_iter().map(|field| (is_new(&field), field)).collect();
        for &(is_new, ref field) in &fields {
            let each = if is_new {
                self.rules.number("field_points", 3)
            } else {
                self.rules.number("barn_joining_points", 1)
            };
            self.pay_majority(field, "fields", self.field_worth(field, each));
        }
        for (is_new, field) in fields {
            for figure in self.send_home(|figure| {
                figure.is_on(&field) && (figure.is_meeple() || figure.kind == "pig")
            }) {
                self.meet(
                    if is_new { "farmer under a new barn" } else { "farmer joins a barn" },
                    true,
                );
                self.meet("pig at a barn", figure.kind == "pig");
            }
        }
    }

    pub(super) fn score_the_end(&mut self) {
        self.score_the_circus();
        for feature in self.occupied_features() {
            let (source, points) = self.worth(&feature);
            self.pay_majority(&feature, source, points);
        }
        for figure in self.figures.clone() {
            if figure.on == On::Cloister {
                let tiles = self.board.block(figure.cell).len() as i32;
                let points = tiles * self.rules.number("monastery_end_points", 1);
                self.award(figure.seat, "monasteries", points);
                if self.takes_marks(figure.cell, true) {
                    self.pay_own_marks(
                        figure.seat,
                        Thing::Cloister(figure.cell),
                        Claim::Scorer(None),
                        false,
                        points,
                    );
                }
                self.pay_bonuses(&figure);
            } else if figure.kind == "shepherd" {
                let field = self.board.feature(figure.spot().unwrap());
                self.pay_own_marks(
                    figure.seat,
                    Thing::Flock(figure.cell, &field),
                    Claim::Scorer(None),
                    false,
                    0,
                );
            } else if figure.on == On::Acrobats {
                self.pay_acrobat(&figure);
            } else if figure.kind == "barn" {
                let field = self.board.feature(figure.spot().unwrap());
                let points = self.field_worth(&field, self.rules.number("barn_points", 4));
                self.award(figure.seat, "barns", points);
                let barns = self
                    .figures
                    .iter()
                    .filter(|figure| figure.kind == "barn" && figure.is_on(&field));
                self.meet("two barns on a field", barns.count() > 1);
            }
        }
        for goods in GOODS {
            let most = self.seats().map(|seat| self.stock(seat, goods)).max().unwrap();
            for seat in self.seats() {
                if most > 0 && self.stock(seat, goods) == most {
                    self.award(seat, "goods", self.rules.number("goods_points", 10));
                    self.meet("goods", true);
                }
            }
        }
    }

    fn occupied_features(&self) -> Vec<Rc<Feature>> {
        self.board.features(self.figures.iter().filter_map(Figure::spot))
    }

    /// The seats with the most meeples on a feature, after hills have broken a tie.
    pub(super) fn majority(&self, feature: &Feature) -> Vec<usize> {
        let best = self.seats().map(|seat| self.strength(seat, feature)).max().unwrap();
        self.seats().filter(|&seat| best.0 > 0 && self.strength(seat, feature) == best).collect()
    }

    fn strength(&self, seat: usize, feature: &Feature) -> (i32, bool) {
        let own = || self.figures.iter().filter(|figure| figure.seat == seat && figure.is_meeple());
        let own = || own().filter(|figure| figure.is_on(feature));
        let big = self.rules.number("big_meeple", 2);
        let weight = own().map(|figure| if figure.kind == "big-meeple" { big } else { 1 }).sum();
        (weight, own().any(|figure| self.board.tile(figure.cell).has("hill")))
    }

    /// With the pigs of those who score, and the bonuses of every meeple.
    fn pay_majority(&mut self, feature: &Feature, source: &'static str, points: i32) {
        let scorers = self.majority(feature);
        let Some(&first) = scorers.first() else { return };
        let is_finished = feature.closed || feature.kind == "field";
        for seat in self.seats() {
            let (claim, usual) = if scorers.contains(&seat) {
                (Claim::Scorer(Some(seat)), points)
            } else {
                (Claim::Outnumbered(seat), 0)
            };
            self.pay_own_marks(seat, Thing::Feature(feature), claim, is_finished, usual);
        }
        for &seat in &scorers {
            self.award(seat, source, points);
            if self.the(seat, "pig").is_some_and(|pig| pig.is_on(feature)) {
                let cities = self.finished_cities(feature).len() as i32;
                self.award(seat, "pigs", cities * self.rules.number("pig_points", 1));
                self.meet("pig", cities > 0);
            }
        }
        for figure in
            self.figures.clone().iter().filter(|figure| figure.is_meeple() && figure.is_on(feature))
        {
            self.pay_bonuses(figure);
            let [own, best] = [figure.seat, first].map(|seat| self.strength(seat, feature));
            self.meet("tie lost to a hill", own != best && own.0 == best.0);
            self.meet("outnumbered", own.0 < best.0);
        }
        self.meet("tie", scorers.len() > 1);
        self.meet(source, feature.closed);
    }

    pub(super) fn worth(&self, feature: &Feature) -> (&'static str, i32) {
        let tiles = feature.cells().len() as i32;
        let shields: i32 = feature.spots.iter().map(|&spot| self.board.part(spot).shields).sum();
        let rate = |name: &str, finished, unfinished| {
            if feature.closed {
                self.rules.number(&format!("{name}_points"), finished)
            } else {
                self.rules.number(&format!("{name}_end_points"), unfinished)
            }
        };
        let is_ordinary = !feature.closed && self.rules.brings("inns-and-cathedrals-2025");
        let has = |mark| self.board.marks_on(feature, mark) > 0;
        let road = rate("road", 1, 1);
        let city = tiles * rate("city", 2, 1);
        let is_small = feature.closed && tiles == 2;
        let city = if is_small { self.rules.number("small_city_points", city) } else { city };
        let city = city + shields * rate("shield", 2, 1);
        match feature.kind {
            "road" if !has("inn") || !self.rules.inns => ("roads", tiles * road),
            "road" => ("inns", tiles * if is_ordinary { road } else { rate("inn", 2, 0) }),
            "city" if !has("cathedral") => ("cities", city),
            "city" if is_ordinary => ("cathedrals", city),
            "city" => ("cathedrals", (tiles + shields) * rate("cathedral", 3, 0)),
            _ => ("fields", self.field_worth(feature, self.rules.number("field_points", 3))),
        }
    }

    pub(super) fn finished_cities(&self, field: &Feature) -> Vec<Rc<Feature>> {
        let cities = field
            .spots
            .iter()
            .flat_map(|&spot| self.board.part(spot).cities.iter().map(move |&city| (spot.0, city)));
        self.board.features(cities).into_iter().filter(|city| city.closed).collect()
    }

    fn field_worth(&self, field: &Feature, each: i32) -> i32 {
        let more = self.rules.number("castle_field_points", 1);
        let cities = self.finished_cities(field);
        cities.iter().map(|city| each + more * i32::from(self.is_castle(city))).sum()
    }
}
