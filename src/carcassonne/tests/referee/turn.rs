//! A turn, from top to bottom.

use super::Referee;
use super::board::Cell;

impl Referee<'_> {
    pub(super) fn take_turn(&mut self, seat: usize) {
        self.pay_fairy_point(seat);
        let has_paid = self.offer_ransom(seat);
        if self.play_tile(seat) && self.has_a_tile(seat) {
            let pays_now = !has_paid && self.offer_ransom(seat);
            self.meet("ransom before a second tile", pays_now);
            let would_earn = self.play_tile(seat);
            self.meet("second tile", true);
            self.meet("no third tile", would_earn);
        }
    }

    /// Steps 3 to 9. Says whether the tile extended the feature of the player's builder.
    fn play_tile(&mut self, seat: usize) -> bool {
        let Some(cell) = self.draw_and_lay(seat) else { return false };
        let builds = self.extends(seat, "builder", cell);
        let grazes = self.extends(seat, "shepherd", cell);
        let is_due = self.rules.edition == "2025" && self.tend_before_acting(seat, grazes);
        let placed = self.act(seat, cell);
        let herds = self.tend_after_acting(seat, grazes, is_due, placed == Some("shepherd"));
        let herds_first = self.rules.edition == "2014" || self.rules.is("herd_before_dragon", true);
        if herds_first {
            self.herd_what_is_due(seat, herds);
        }
        if self.board.tile(cell).has("dragon") {
            self.meet("herded before the dragon", is_due && herds_first);
            self.walk_the_dragon(seat);
        }
        if !herds_first {
            let stands = self.the(seat, "shepherd").is_some();
            self.meet("eaten before herding", herds && !stands);
            self.herd_what_is_due(seat, herds && stands);
        }
        self.meet("second tile without the builder", builds && self.the(seat, "builder").is_none());
        self.offer_castles(seat, cell);
        let finished = self.score_finished_features(seat, cell);
        self.score_farmers_by_barns((placed == Some("barn")).then_some(seat));
        self.score_castles(cell, &finished);
        if self.board.tile(cell).has("circus") {
            self.score_the_circus();
            self.big_top = Some(cell);
        }
        builds
    }

    /// Whether the tile in `cell` is part of the feature of a player's builder or shepherd.
    fn extends(&self, seat: usize, kind: &str, cell: Cell) -> bool {
        let feature = self.the(seat, kind).map(|figure| self.board.feature(figure.spot().unwrap()));
        feature.is_some_and(|feature| feature.cells().contains(&cell))
    }
}
