//! The circus, the acrobats and the ringmaster.

use super::Referee;
use super::actions::{Action, Actions};
use super::board::{Cell, at, is_near};
use super::figures::{Figure, On};

impl Referee<'_> {
    pub(super) fn acrobat_actions(&self, seat: usize, new: Cell) -> Actions {
        let full = self.rules.number("pyramid", 3) as usize;
        let mut legal = Vec::new();
        for cell in self.board.cells().filter(|&cell| self.board.tile(cell).has("acrobats")) {
            if self.figures_at(cell, On::Acrobats).count() == full {
                legal.push((format!("score-acrobats {}", at(cell)), Action::ScorePyramid(cell)));
            } else if (is_near(cell, new) || self.board.tile(new).has("portal"))
                && self.board.tile(cell).bridge.is_none()
                && self.dragon != Some(cell)
                && self.in_hand(seat, "meeple") > 0
            {
                let acrobat = Action::Place("meeple", cell, On::Acrobats);
                legal.push((format!("meeple {} acrobats", at(cell)), acrobat));
            }
        }
        legal
    }

    pub(super) fn score_pyramid(&mut self, cell: Cell) {
        for acrobat in self.send_home(|figure| figure.cell == cell && figure.on == On::Acrobats) {
            self.pay_acrobat(&acrobat);
        }
        self.meet("pyramid scored", true);
    }

    pub(super) fn pay_acrobat(&mut self, acrobat: &Figure) {
        self.award(acrobat.seat, "acrobats", self.rules.number("acrobat_points", 5));
    }

    /// Turns over the token under the big top, if that is on the board.
    pub(super) fn score_the_circus(&mut self) {
        let Some(circus) = self.big_top else { return };
        if self.animals.is_empty() {
            return self.meet("no animal left", true);
        }
        let animal = self.core.draw("animal");
        let place = self.animals.iter().position(|&points| animal == points).expect("it is unused");
        let points = self.animals.remove(place);
        for figure in self.figures.clone() {
            let is_beside = is_near(figure.cell, circus);
            let cells = self.castle_of(&figure).map_or([figure.cell; 2], |castle| castle.cells);
            if self.is_like_a_meeple(&figure) && cells.iter().any(|&cell| is_near(cell, circus)) {
                self.award(figure.seat, "circus", points);
                self.meet("shepherd at a circus", figure.kind == "shepherd");
                self.meet("far half of a castle at a circus", !is_beside);
            }
        }
    }

    pub(super) fn pay_ringmaster(&mut self, figure: &Figure) {
        if figure.kind == "ringmaster" {
            let block = self.board.block(figure.cell);
            let shows =
                block.iter().filter(|tile| tile.has("circus") || tile.has("acrobats")).count();
            let points = shows as i32 * self.rules.number("ringmaster_points", 2);
            self.award(figure.seat, "ringmasters", points);
            self.meet("ringmaster bonus", shows > 0);
        }
    }
}
