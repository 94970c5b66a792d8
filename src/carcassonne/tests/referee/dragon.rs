//! The dragon, the fairy and the princess.

use super::Referee;
use super::actions::{Action, Actions};
use super::board::{Cell, at, beside};
use super::figures::{Figure, On};
use super::tiles::SIDES;

impl Referee<'_> {
    /// Step 6.
    pub(super) fn walk_the_dragon(&mut self, seat: usize) {
        let mut visited = vec![self.dragon.unwrap()];
        for step in 0..self.rules.number("dragon_steps", 6) as usize {
            let around = (0..4).map(|side| (SIDES[side].to_owned(), beside(visited[step], side)));
            let mut options: Vec<_> = around.collect();
            options.retain(|(_, cell)| self.board.has(*cell) && !visited.contains(cell));
            let barred = options.extract_if(.., |&mut (_, cell)| self.fairy == Some(cell)).count();
            self.meet("dragon barred by the fairy", barred > 0);
            if options.is_empty() {
                return self.meet("dragon in a dead end", true);
            }
            let cell = self.choose((seat + step) % self.rules.players, "dragon", options);
            self.dragon = Some(cell);
            visited.push(cell);
            self.eat(cell);
        }
    }

    fn eat(&mut self, cell: Cell) {
        for eaten in self.send_home(|figure| {
            figure.cell == cell && figure.kind != "barn" && !figure.is_in_castle()
        }) {
            self.meet("shepherd eaten", eaten.kind == "shepherd");
            self.meet("abbot eaten", eaten.kind == "abbot");
            self.meet("acrobat eaten", eaten.on == On::Acrobats);
            self.meet("eaten on a tower", eaten.on == On::Tower);
        }
        let is_safe = |figure: &Figure| figure.cell == cell && figure.is_in_castle();
        self.meet("safe in a castle", self.figures.iter().any(is_safe));
        self.send_abandoned_home();
    }

    /// Step 1.
    pub(super) fn pay_fairy_point(&mut self, seat: usize) {
        let with_her = self.figures.iter().filter(|figure| figure.seat == seat && figure.has_fairy);
        let kinds: Vec<_> = with_her.map(|figure| figure.kind).collect();
        self.award(seat, "fairy", kinds.len() as i32 * self.rules.number("fairy_points", 1));
        self.meet("fairy point for a shepherd", kinds == ["shepherd"]);
        self.meet("fairy points for two acrobats", kinds.len() > 1);
    }

    pub(super) fn pay_fairy_bonus(&mut self, figure: &Figure) {
        if figure.has_fairy {
            self.award(figure.seat, "fairy", self.rules.number("fairy_bonus", 3));
            self.meet("fairy bonus", true);
        }
    }

    pub(super) fn fairy_actions(&self, seat: usize) -> Actions {
        let may_have_her = |(_, figure): &(usize, &Figure)| {
            figure.seat == seat && self.is_like_a_meeple(figure) && !figure.has_fairy
        };
        let action = |(place, figure): (usize, &Figure)| match figure.kind {
            "shepherd" => (format!("fairy {} shepherd", at(figure.cell)), Action::Fairy(place)),
            _ => (format!("fairy {}", self.standing_words(figure)), Action::Fairy(place)),
        };
        let figures = self.figures.iter().enumerate();
        let figures = figures.filter(|_| self.rules.brings("princess-and-dragon"));
        figures.filter(may_have_her).map(action).collect()
    }

    pub(super) fn move_fairy(&mut self, to: usize) {
        let Figure { cell, on, .. } = self.figures[to];
        self.fairy = Some(cell);
        for (place, figure) in self.figures.iter_mut().enumerate() {
            figure.has_fairy =
                place == to || on == On::Acrobats && (figure.cell, figure.on) == (cell, on);
        }
    }

    pub(super) fn princess_actions(&self, cell: Cell) -> Actions {
        let mut legal = Vec::new();
        for part in 0..self.board.tile(cell).parts.len() {
            if self.board.part((cell, part)).has("princess") {
                let city = self.board.feature((cell, part));
                for (place, figure) in self.figures.iter().enumerate() {
                    if figure.is_meeple() && figure.is_on(&city) {
                        let words = format!("princess {}", self.standing_words(figure));
                        legal.push((words, Action::Princess(place)));
                    }
                }
            }
        }
        legal
    }
}
