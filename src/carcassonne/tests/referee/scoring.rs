//! The referee's points.

use std::collections::BTreeSet;

use super::Referee;
use super::board::{Cell, Feature};

impl Referee<'_> {
    pub(super) fn award(&mut self, seat: usize, source: &'static str, points: i32) {
        *self.points.entry((seat, source)).or_default() += points;
    }

    fn marks_in_block(&self, cell: Cell, mark: &str) -> i32 {
        self.board.block(cell).iter().filter(|tile| tile.has(mark)).count() as i32
    }

    pub(super) fn field_of(&self, seat: usize) -> Option<Feature> {
        let shepherd = self.shepherds.iter().find(|shepherd| shepherd.seat == seat)?;
        Some(self.board.feature(shepherd.spot))
    }

    pub(super) fn sheep_on(&self, field: &Feature) -> i32 {
        let here = self.shepherds.iter().filter(|shepherd| field.spots.contains(&shepherd.spot));
        here.flat_map(|shepherd| &shepherd.tokens).sum()
    }

    /// Clears a field of shepherds and tokens, and returns whose they were.
    pub(super) fn send_home(&mut self, field: &Feature) -> Vec<usize> {
        let here = self.shepherds.extract_if(.., |shepherd| field.spots.contains(&shepherd.spot));
        here.inspect(|shepherd| self.bag.extend(&shepherd.tokens)).map(|it| it.seat).collect()
    }

    pub(super) fn herd(&mut self, herder: usize) {
        let spot = self.shepherds.iter().find(|shepherd| shepherd.seat == herder).unwrap().spot;
        if self.edition == "2025" {
            let geese = self.marks_in_block(spot.0, "geese");
            self.award(herder, "geese", geese * self.number("geese_points", 1));
            self.meet("geese", geese > 0);
        }
        let field = self.board.feature(spot);
        let points = self.sheep_on(&field) * self.number("sheep_points", 1);
        for seat in self.send_home(&field) {
            self.award(seat, "sheep", points);
            self.meet("shared flock", seat != herder);
        }
    }

    pub(super) fn score_monk(&mut self, place: usize) {
        let monk = self.monks.remove(place);
        let (tile, block) = (&self.board.tiles[&monk.cell], self.board.block(monk.cell).len());
        let vineyards =
            self.marks_in_block(monk.cell, "vineyard") - i32::from(tile.has("vineyard"));
        if self.edition != "2014" || block == 9 && tile.has("monastery") {
            self.award(monk.seat, "vineyards", vineyards * self.number("vineyard_points", 3));
            self.meet("vineyard on recall", vineyards > 0 && block < 9);
        }
        self.award(monk.seat, "monasteries", block as i32 * self.number("monastery_points", 1));
        self.meet("surrounded abbot", monk.abbot && block == 9);
    }

    pub(super) fn score_finished_features(&mut self) {
        for feature in self.occupied_features() {
            if feature.closed && feature.kind != "field" {
                self.pay_majority(&feature);
                self.meeples.retain(|meeple| !feature.spots.contains(&meeple.spot));
            }
        }
        for place in (0..self.monks.len()).rev() {
            if self.board.block(self.monks[place].cell).len() == 9 {
                self.score_monk(place);
            }
        }
        for seat in 0..self.setup.players {
            if self.edition == "2014" && self.field_of(seat).is_some_and(|field| field.closed) {
                self.herd(seat);
            }
        }
    }

    pub(super) fn score_the_end(&mut self) {
        for feature in self.occupied_features() {
            self.pay_majority(&feature);
        }
        for place in 0..self.monks.len() {
            let (seat, block) = (self.monks[place].seat, self.board.block(self.monks[place].cell));
            let points = block.len() as i32 * self.number("monastery_end_points", 1);
            self.award(seat, "monasteries", points);
        }
    }

    fn occupied_features(&self) -> Vec<Feature> {
        let mut features: Vec<Feature> = Vec::new();
        for meeple in &self.meeples {
            if !features.iter().any(|feature| feature.spots.contains(&meeple.spot)) {
                features.push(self.board.feature(meeple.spot));
            }
        }
        features
    }

    fn pay_majority(&mut self, feature: &Feature) {
        let strength = |seat: usize| {
            let own = self.meeples.iter().filter(|meeple| meeple.seat == seat);
            let own: Vec<_> = own.filter(|meeple| feature.spots.contains(&meeple.spot)).collect();
            (own.len(), own.iter().any(|meeple| self.board.tiles[&meeple.spot.0].has("hill")))
        };
        let strengths: Vec<_> = (0..self.setup.players).map(strength).collect();
        let (best, (source, points)) = (*strengths.iter().max().unwrap(), self.worth(feature));
        for (seat, &strength) in strengths.iter().enumerate() {
            if strength == best {
                self.award(seat, source, points);
            }
            self.meet("tie lost to a hill", strength != best && strength.0 == best.0);
            self.meet("outnumbered", (1..best.0).contains(&strength.0));
        }
        self.meet("tie", strengths.iter().filter(|&&strength| strength == best).count() > 1);
    }

    fn worth(&self, feature: &Feature) -> (&'static str, i32) {
        let (tiles, rule) = (feature.cells().len() as i32, |key, value| self.number(key, value));
        let shields: i32 = feature.spots.iter().map(|&spot| self.board.part(spot).shields).sum();
        match (feature.kind, feature.closed) {
            ("road", true) => ("roads", tiles * rule("road_points", 1)),
            ("road", false) => ("roads", tiles * rule("road_end_points", 1)),
            ("city", true) => {
                ("cities", tiles * rule("city_points", 2) + shields * rule("shield_points", 2))
            }
            ("city", false) => {
                let shields = shields * rule("shield_end_points", 1);
                ("cities", tiles * rule("city_end_points", 1) + shields)
            }
            _ => {
                let cities = feature.spots.iter().flat_map(|&spot| {
                    self.board.part(spot).cities.iter().map(move |&city| (spot.0, city))
                });
                let finished =
                    cities.map(|city| self.board.feature(city)).filter(|city| city.closed);
                let different: BTreeSet<_> = finished.map(|city| city.spots).collect();
                ("fields", different.len() as i32 * rule("field_points", 3))
            }
        }
    }
}
