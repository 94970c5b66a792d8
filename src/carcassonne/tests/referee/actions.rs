//! The one action of a turn.

use std::collections::BTreeMap;

use super::Referee;
use super::board::{Cell, at, beside};
use super::figures::{CLAIMING, Figure, KINDS, On};

/// Figures are named by their place in the referee's list.
#[derive(Clone, Copy)]
pub(super) enum Action {
    None,
    Place(&'static str, Cell, On),
    Recall,
    Portal,
    Fairy(usize),
    Princess(usize),
    Floor(Cell),
    ScorePyramid(Cell),
}

pub(super) type Actions = Vec<(String, Action)>;

impl Referee<'_> {
    /// Step 4. Returns the kind of figure placed.
    pub(super) fn act(&mut self, seat: usize, cell: Cell) -> Option<&'static str> {
        let legal: BTreeMap<_, _> = self.actions(seat, cell).into_iter().collect();
        if legal.len() == 1 {
            return None;
        }
        let options: Vec<_> = legal.keys().map(String::as_str).collect();
        let liked = self.liked(options);
        let json = |(words, action)| (format!(r#"{{"figure":"{words}"}}"#), action);
        let action = self.decide(seat, legal.into_iter().map(json).collect(), liked);
        self.carry_out(seat, cell, action)
    }

    /// Each sort of action has its chance, however many there are of it. Farmers and recalls are
    /// few, so that meeples last and abbots get surrounded.
    fn liked(&mut self, legal: Vec<&str>) -> usize {
        let mut luck = BTreeMap::new();
        let liking = |&place: &usize| {
            let words = legal[place];
            let rng = &mut self.core.rng;
            let verb = words.split(' ').next().unwrap();
            let most = match verb {
                "recall-abbot" => 250,
                _ if CLAIMING.contains(&verb) && words.contains("field") => 500,
                _ if words.ends_with("tower") => 500,
                "fairy" | "floor" => 700,
                "builder" | "pig" | "barn" | "portal" | "princess" | "score-acrobats" => 2000,
                _ if words.ends_with("acrobats") => 1500,
                _ => 1000,
            };
            (*luck.entry((verb, most)).or_insert_with(|| rng.below(most)), rng.below(1000))
        };
        (0..legal.len()).max_by_key(liking).unwrap()
    }

    fn carry_out(&mut self, seat: usize, new: Cell, action: Action) -> Option<&'static str> {
        match action {
            Action::None => {}
            Action::Place(kind, cell, on) => {
                let has_fairy = on == On::Acrobats
                    && self.figures_at(cell, on).any(|acrobat| acrobat.has_fairy);
                self.meet("acrobat joins the fairy", has_fairy);
                self.figures.push(Figure { seat, kind, cell, on, has_fairy, tokens: Vec::new() });
                return Some(kind);
            }
            Action::Recall => {
                let abbot = self.send_home(|figure| figure.seat == seat && figure.kind == "abbot");
                if self.rules.is("fairy_pays_recalled_abbot", true) {
                    self.meet("fairy bonus on recall", abbot[0].has_fairy);
                    self.pay_fairy_bonus(&abbot[0]);
                } else {
                    self.meet("no fairy bonus on recall", abbot[0].has_fairy);
                }
                // He still counts among the meeples as he is paid.
                self.figures.push(abbot[0].clone());
                self.score_monk(&abbot[0]);
                self.figures.pop();
            }
            Action::Portal => {
                let cells = self.destinations(seat, new).map(|cell| (at(cell), cell)).collect();
                let cell = self.choose(seat, "portal", cells);
                let action = self.choose(seat, "figure", self.placings(seat, cell, true));
                let kind = self.carry_out(seat, new, action);
                self.meet("shepherd through a portal", kind == Some("shepherd"));
                self.meet("abbot through a portal", kind == Some("abbot"));
                return kind;
            }
            Action::Fairy(place) => self.move_fairy(place),
            Action::Princess(place) => {
                self.figures.remove(place);
                self.send_abandoned_home();
                self.meet("princess", true);
            }
            Action::Floor(cell) => self.build_floor(seat, cell),
            Action::ScorePyramid(cell) => self.score_pyramid(cell),
        }
        None
    }

    fn actions(&self, seat: usize, cell: Cell) -> Actions {
        let mut legal = vec![("none".to_owned(), Action::None)];
        legal.extend(self.placings(seat, cell, false));
        if self.the(seat, "abbot").is_some_and(|abbot| self.board.block(abbot.cell).len() < 9) {
            legal.push(("recall-abbot".to_owned(), Action::Recall));
        }
        if self.board.tile(cell).has("portal") && self.destinations(seat, cell).next().is_some() {
            legal.push(("portal".to_owned(), Action::Portal));
        }
        legal.extend(self.barn_actions(seat, cell));
        legal.extend(self.fairy_actions(seat));
        legal.extend(self.princess_actions(cell));
        legal.extend(self.tower_actions(seat));
        legal.extend(self.acrobat_actions(seat, cell));
        legal
    }

    fn destinations(&self, seat: usize, portal: Cell) -> impl Iterator<Item = Cell> {
        let has_room = move |&cell: &Cell| !self.placings(seat, cell, true).is_empty();
        self.board.cells().filter(move |&cell| cell != portal).filter(has_room)
    }

    /// The figures that may go on the roads, cities, fields, monastery and garden of a tile.
    fn placings(&self, seat: usize, cell: Cell, by_portal: bool) -> Actions {
        let parts = 0..self.board.tile(cell).parts.len();
        let mut legal = Vec::new();
        for on in parts.map(On::Part).chain([On::Cloister]).filter(|_| self.dragon != Some(cell)) {
            let kinds = match on {
                On::Part(part) => self.kinds_for_part(seat, (cell, part), by_portal),
                On::Cloister => self.kinds_for_cloister(cell, by_portal),
                On::Tower | On::Acrobats | On::Castle(_) => unreachable!(),
            };
            for kind in kinds.into_iter().filter(|kind| self.in_hand(seat, kind) > 0) {
                let tile = if by_portal { format!(" {}", at(cell)) } else { String::new() };
                let words = format!("{kind}{tile} {}", self.place_words(cell, on));
                legal.push((words, Action::Place(kind, cell, on)));
            }
        }
        legal
    }

    fn kinds_for_part(
        &self,
        seat: usize,
        spot: (Cell, usize),
        by_portal: bool,
    ) -> Vec<&'static str> {
        let feature = self.board.feature(spot);
        let here: Vec<_> = self.figures.iter().filter(|figure| figure.is_on(&feature)).collect();
        let is_free = here.iter().all(|figure| figure.kind == "shepherd");
        let is_grazed = here.iter().any(|figure| figure.kind == "shepherd");
        let is_field = feature.kind == "field";
        let is_2025 = self.rules.edition == "2025";
        let is_own = !by_portal && self.has_meeple_on(seat, &feature);
        let allows = |kind: &&str| match *kind {
            "shepherd" => is_field && !is_grazed && (is_2025 || !by_portal),
            "builder" => is_own && !is_field && !feature.closed,
            "pig" => is_own && is_field,
            "abbot" | "barn" => false,
            _ if is_field => is_free && !self.rules.is("farmers", false) && !(is_grazed && is_2025),
            _ => is_free && !(by_portal && feature.closed),
        };
        KINDS.into_iter().filter(allows).collect()
    }

    fn kinds_for_cloister(&self, cell: Cell, by_portal: bool) -> Vec<&'static str> {
        let tile = self.board.tile(cell);
        let is_taken = self.figures_at(cell, On::Cloister).next();
        if !tile.has("monastery") && !tile.has("garden")
            || is_taken.is_some()
            || by_portal && self.board.block(cell).len() == 9
        {
            return Vec::new();
        }
        CLAIMING.into_iter().filter(|_| tile.has("monastery")).chain(["abbot"]).collect()
    }

    fn barn_actions(&self, seat: usize, cell: Cell) -> Actions {
        let mut legal = Vec::new();
        if self.in_hand(seat, "barn") == 0 || self.dragon == Some(cell) {
            return legal;
        }
        // Corner n lies between sides n and n + 1. The next tile round it has it as corner n + 1.
        let field = |cell: Cell, corner: usize| {
            let halves = [(2 * corner + 1) % 8, (2 * corner + 2) % 8];
            let parts = self.board.has(cell).then(|| &self.board.tile(cell).parts)?;
            parts.iter().position(|part| {
                part.kind == "field" && halves.iter().all(|half| part.halves.contains(half))
            })
        };
        for (corner, name) in ["NE", "SE", "SW", "NW"].into_iter().enumerate() {
            let second = beside(cell, corner);
            let fourth = beside(cell, (corner + 1) % 4);
            let four = [cell, second, beside(second, (corner + 1) % 4), fourth];
            if (0..4).all(|n| field(four[n], corner + n).is_some()) {
                let part = field(cell, corner).unwrap();
                let whole = self.board.feature((cell, part));
                if !self.figures.iter().any(|figure| figure.kind == "barn" && figure.is_on(&whole))
                {
                    let barn = Action::Place("barn", cell, On::Part(part));
                    legal.push((format!("barn corner:{name}"), barn));
                }
            }
        }
        legal
    }
}
