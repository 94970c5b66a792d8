//! Towers, prisoners and ransoms.

use super::Referee;
use super::actions::{Action, Actions};
use super::board::{Cell, at};
use super::figures::{CLAIMING, Figure, On};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Prisoner {
    pub(super) owner: usize,
    pub(super) kind: &'static str,
    pub(super) holder: usize,
}

impl Referee<'_> {
    /// Step 2. Says whether a ransom was paid.
    pub(super) fn offer_ransom(&mut self, seat: usize) -> bool {
        let price = self.rules.number("ransom", 3);
        let own = self.prisoners.iter().filter(|prisoner| prisoner.owner == seat);
        let options: Vec<_> = own
            .map(|prisoner| (format!("{} from {}", prisoner.kind, prisoner.holder), *prisoner))
            .collect();
        if !options.is_empty() && self.score(seat) < price {
            self.meet("too poor for a ransom", true);
            return false;
        }
        let Some(prisoner) = self.offer(seat, "ransom", options) else { return false };
        self.award(seat, "ransoms", -price);
        self.award(prisoner.holder, "ransoms", price);
        self.free(prisoner);
        self.meet("ransom", true);
        true
    }

    fn free(&mut self, prisoner: Prisoner) {
        self.prisoners.remove(self.prisoners.iter().position(|held| *held == prisoner).unwrap());
    }

    pub(super) fn tower_actions(&self, seat: usize) -> Actions {
        let mut legal = Vec::new();
        for (&cell, &height) in &self.towers {
            if self.figures_at(cell, On::Tower).next().is_some() {
                continue;
            }
            if self.stock(seat, "floors") > 0 {
                legal.push((format!("floor {}", at(cell)), Action::Floor(cell)));
            }
            for kind in CLAIMING {
                if height > 0 && self.dragon != Some(cell) && self.in_hand(seat, kind) > 0 {
                    let words = format!("{kind} {} tower", at(cell));
                    legal.push((words, Action::Place(kind, cell, On::Tower)));
                }
            }
        }
        legal
    }

    pub(super) fn build_floor(&mut self, seat: usize, tower: Cell) {
        self.add_stock(seat, "floors", -1);
        let height = self.towers[&tower] + 1;
        self.towers.insert(tower, height);
        let is_in_reach = |(_, figure): &(usize, &Figure)| {
            let east = (figure.cell.0 - tower.0).abs();
            let north = (figure.cell.1 - tower.1).abs();
            figure.is_meeple()
                && !figure.is_in_castle()
                && east.min(north) == 0
                && east + north <= height
        };
        let option = |(place, figure): (usize, &Figure)| {
            let owner =
                if figure.on == On::Acrobats { format!(":{}", figure.seat) } else { String::new() };
            (self.standing_words(figure) + &owner, place)
        };
        let options = self.figures.iter().enumerate().filter(is_in_reach).map(option).collect();
        let Some(place) = self.offer(seat, "capture", options) else { return };
        let taken = self.figures.remove(place);
        self.send_abandoned_home();
        self.meet("own meeple captured", taken.seat == seat);
        self.meet("abbot captured", taken.kind == "abbot");
        self.meet("acrobat captured", taken.on == On::Acrobats);
        self.meet("captured from a tower", taken.on == On::Tower);
        if taken.seat != seat {
            self.imprison(Prisoner { owner: taken.seat, kind: taken.kind, holder: seat });
        }
    }

    fn imprison(&mut self, new: Prisoner) {
        self.prisoners.push(new);
        let held = self
            .prisoners
            .iter()
            .filter(|prisoner| (prisoner.owner, prisoner.holder) == (new.holder, new.owner));
        let options: Vec<_> = held.map(|prisoner| (prisoner.kind.to_owned(), *prisoner)).collect();
        let Some(&(_, first)) = options.first() else { return };
        let has_choice = options.iter().any(|&(_, prisoner)| prisoner != first);
        self.meet(if has_choice { "exchange with a choice" } else { "exchange" }, true);
        let back = if has_choice { self.choose(new.holder, "exchange", options) } else { first };
        self.free(back);
        self.free(new);
    }
}
