//! Shepherds and their sheep, in both editions.

use std::rc::Rc;

use super::Referee;
use super::board::Feature;
use super::figures::Figure;
use super::marks::{Claim, Thing};

impl Referee<'_> {
    pub(super) fn field_of(&self, seat: usize) -> Option<Rc<Feature>> {
        Some(self.board.feature(self.the(seat, "shepherd")?.spot().unwrap()))
    }

    fn is_enclosed(&self, seat: usize) -> bool {
        self.field_of(seat).is_some_and(|field| field.closed)
    }

    pub(super) fn sheep_on(&self, field: &Feature) -> i32 {
        self.figures
            .iter()
            .filter(|figure| figure.is_on(field))
            .flat_map(|figure| &figure.tokens)
            .sum()
    }

    /// The 2025 choice, straight after the tile is laid. Says whether the flock is due to be herded.
    pub(super) fn tend_before_acting(&mut self, seat: usize, extended: bool) -> bool {
        let enclosed = self.is_enclosed(seat);
        self.meet("enclosed by its owner", enclosed && extended);
        self.meet("enclosed earlier", enclosed && !extended);
        enclosed || extended && self.grow_or_herd(seat)
    }

    /// The draws and choices of step 5. Says whether the flock is due to be herded.
    pub(super) fn tend_after_acting(
        &mut self,
        seat: usize,
        extended: bool,
        due: bool,
        new: bool,
    ) -> bool {
        let is_2014 = self.rules.edition == "2014";
        let mut herds = due;
        if new {
            self.meet("two draws", extended);
            self.grow(seat);
            herds = self.rules.is("enclosed_placement", "at-once") && self.is_enclosed(seat);
            self.meet("herded on placement", herds);
        } else if is_2014 && extended {
            let enclosed = self.is_enclosed(seat);
            herds = self.grow_or_herd(seat);
            self.meet("last draw of an enclosed flock", enclosed && !herds);
        }
        herds
    }

    pub(super) fn herd_what_is_due(&mut self, seat: usize, herds: bool) {
        if herds {
            self.herd(seat);
        }
        for seat in (seat..self.rules.players).chain(0..seat) {
            if self.rules.edition == "2014" && self.is_enclosed(seat) {
                self.herd(seat);
            }
        }
    }

    /// Says whether the player chose to herd.
    fn grow_or_herd(&mut self, seat: usize) -> bool {
        let options = [(r#"{"flock":"grow"}"#, false), (r#"{"flock":"herd"}"#, true)];
        let pick = usize::from(self.core.rng.below(5) == 0);
        let herds =
            self.decide(seat, options.map(|(word, herds)| (word.to_owned(), herds)).into(), pick);
        if !herds {
            self.grow(seat);
        }
        herds
    }

    fn grow(&mut self, seat: usize) {
        if self.bag.is_empty() {
            return self.meet("empty bag", true);
        }
        let token = self.core.draw("token");
        let place = self.bag.iter().position(|&other| token == other).expect("it is in the bag");
        if token == 0 {
            let scattered = self.clear(&self.field_of(seat).unwrap());
            self.meet("wolf on a shared field", scattered.len() > 1);
        } else {
            let is_it = |figure: &&mut Figure| figure.seat == seat && figure.kind == "shepherd";
            self.figures.iter_mut().find(is_it).unwrap().tokens.push(self.bag.remove(place));
        }
    }

    fn clear(&mut self, field: &Feature) -> Vec<Figure> {
        self.send_home(|figure| figure.kind == "shepherd" && figure.is_on(field))
    }

    fn herd(&mut self, herder: usize) {
        let cell = self.the(herder, "shepherd").unwrap().cell;
        let geese =
            self.board.marks_around(cell, "geese") * i32::from(self.rules.edition == "2025");
        let for_geese = geese * self.rules.number("geese_points", 1);
        self.award(herder, "geese", for_geese);
        self.meet("geese", geese > 0);
        let field = self.field_of(herder).unwrap();
        let points = self.sheep_on(&field) * self.rules.number("sheep_points", 1);
        self.pay_own_marks(
            herder,
            Thing::Flock(cell, &field),
            Claim::Scorer(None),
            true,
            points + for_geese,
        );
        for shepherd in self.clear(&field) {
            self.award(shepherd.seat, "sheep", points);
            self.meet("shared flock", shepherd.seat != herder);
            self.meet("herded with the fairy", shepherd.has_fairy);
        }
    }
}
