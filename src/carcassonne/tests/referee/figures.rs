//! The players' figures: where they stand, and how they go home.

use super::Referee;
use super::board::{Cell, Feature, Spot, at};

/// In the order of the core's `FigureKind::ALL`.
pub(super) const KINDS: [&str; 8] =
    ["meeple", "abbot", "shepherd", "big-meeple", "ringmaster", "builder", "pig", "barn"];
/// The meeples that go on roads, cities, fields and towers.
pub(super) const CLAIMING: [&str; 3] = ["meeple", "big-meeple", "ringmaster"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum On {
    Part(usize),
    /// The monastery or garden.
    Cloister,
    Tower,
    Acrobats,
    /// The part that it stood on when that was a city.
    Castle(usize),
}

#[derive(Clone, Debug)]
pub(super) struct Figure {
    pub(super) seat: usize,
    pub(super) kind: &'static str,
    pub(super) cell: Cell,
    pub(super) on: On,
    pub(super) has_fairy: bool,
    /// A shepherd's sheep.
    pub(super) tokens: Vec<i32>,
}

impl Figure {
    pub(super) fn is_meeple(&self) -> bool {
        self.kind == "abbot" || CLAIMING.contains(&self.kind)
    }

    pub(super) fn is_in_castle(&self) -> bool {
        matches!(self.on, On::Castle(_))
    }

    pub(super) fn spot(&self) -> Option<Spot> {
        if let On::Part(part) = self.on { Some((self.cell, part)) } else { None }
    }

    pub(super) fn is_on(&self, feature: &Feature) -> bool {
        self.spot().is_some_and(|spot| feature.spots.contains(&spot))
    }
}

impl Referee<'_> {
    pub(super) fn in_hand(&self, seat: usize, kind: &str) -> usize {
        let out =
            self.figures.iter().filter(|figure| figure.seat == seat && figure.kind == kind).count();
        let held = self
            .prisoners
            .iter()
            .filter(|prisoner| prisoner.owner == seat && prisoner.kind == kind)
            .count();
        self.rules.figures(kind) - out - held
    }

    /// The figure on the board of a kind that a player has only one of.
    pub(super) fn the(&self, seat: usize, kind: &str) -> Option<&Figure> {
        self.figures.iter().find(|figure| figure.seat == seat && figure.kind == kind)
    }

    pub(super) fn figures_at(&self, cell: Cell, on: On) -> impl Iterator<Item = &Figure> {
        self.figures.iter().filter(move |figure| figure.cell == cell && figure.on == on)
    }

    pub(super) fn has_meeple_on(&self, seat: usize, feature: &Feature) -> bool {
        self.figures
            .iter()
            .any(|figure| figure.seat == seat && figure.is_meeple() && figure.is_on(feature))
    }

    /// The 2025 shepherd takes the fairy, uses the portal and counts at a circus as a meeple does.
    pub(super) fn is_like_a_meeple(&self, figure: &Figure) -> bool {
        figure.is_meeple() || figure.kind == "shepherd" && self.rules.edition == "2025"
    }

    pub(super) fn place_words(&self, cell: Cell, on: On) -> String {
        match on {
            On::Part(part) | On::Castle(part) => self.board.part((cell, part)).place(),
            On::Cloister if self.board.tile(cell).has("garden") => "garden".to_owned(),
            On::Cloister => "monastery".to_owned(),
            On::Tower => "tower".to_owned(),
            On::Acrobats => "acrobats".to_owned(),
        }
    }

    /// `X,Y PLACE`.
    pub(super) fn standing_words(&self, figure: &Figure) -> String {
        format!("{} {}", at(figure.cell), self.place_words(figure.cell, figure.on))
    }

    /// Takes figures off the board, with each shepherd's own tokens, and returns them.
    pub(super) fn send_home(&mut self, leaves: impl Fn(&Figure) -> bool) -> Vec<Figure> {
        let gone: Vec<_> = self.figures.extract_if(.., |figure| leaves(figure)).collect();
        self.bag.extend(gone.iter().flat_map(|figure| &figure.tokens));
        gone
    }

    /// A builder or pig goes home when its owner has no meeple left on its feature.
    pub(super) fn send_abandoned_home(&mut self) {
        for place in (0..self.figures.len()).rev() {
            let figure = &self.figures[place];
            if ["builder", "pig"].contains(&figure.kind)
                && !self.has_meeple_on(figure.seat, &self.board.feature(figure.spot().unwrap()))
            {
                let kind = self.figures.remove(place).kind;
                self.met.insert(if kind == "pig" { "pig abandoned" } else { "builder abandoned" });
            }
        }
    }
}
