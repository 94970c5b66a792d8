//! The public view shows the features and bridges that the referee finds.

use std::collections::BTreeSet;

use super::Referee;
use super::board::{Cell, Feature};
use super::figures::{Figure, KINDS, On};
use super::marks::{Claim, Thing};
use crate::carcassonne::view::{self, FigureKind};

/// A feature at the end of a game.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Seen {
    kind: String,
    cells: BTreeSet<Cell>,
    size: usize,
    open_ends: usize,
    shields: i32,
    /// The seat, kind and cell of each.
    figures: Vec<(usize, &'static str, Cell)>,
    scorers: Vec<usize>,
    /// What it pays them, if there are any.
    points: Option<i32>,
}

pub(super) fn xy(cell: crate::Cell) -> Cell {
    (cell.x(), cell.y())
}

pub(super) fn kind_word(kind: FigureKind) -> &'static str {
    KINDS[FigureKind::ALL.iter().position(|&known| known == kind).unwrap()]
}

pub(super) fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.into_iter().collect();
    items.sort();
    items
}

fn shown(feature: view::Feature<'_>) -> Seen {
    let figures = feature
        .figures()
        .map(|figure| (figure.seat.index(), kind_word(figure.kind), xy(figure.cell)));
    Seen {
        kind: format!("{:?}", feature.kind()).to_lowercase(),
        cells: feature.cells().map(xy).collect(),
        size: feature.size() as usize,
        open_ends: feature.open_ends() as usize,
        shields: feature.shields() as i32,
        figures: sorted(figures),
        scorers: feature.scorers().iter().map(|seat| seat.index()).collect(),
        points: (!feature.scorers().is_empty()).then(|| feature.points()),
    }
}

fn listed<'a>(figures: impl Iterator<Item = &'a Figure>) -> Vec<(usize, &'static str, Cell)> {
    sorted(figures.map(|figure| (figure.seat, figure.kind, figure.cell)))
}

impl Referee<'_> {
    pub(super) fn compare_view(&self) {
        let parts = |cell| (0..self.board.tile(cell).parts.len()).map(move |part| (cell, part));
        let features = self.board.features(self.board.cells().flat_map(parts));
        let cloisters = self.board.cells().filter_map(|cell| self.cloister_seen(cell));
        let found = sorted(features.iter().map(|feature| self.seen(feature)).chain(cloisters));
        let shown = sorted(self.core.board().features().map(shown));
        assert_eq!(shown.len(), found.len());
        for (shown, found) in shown.iter().zip(&found) {
            assert_eq!(shown, found, "the view's feature, then the referee's");
        }
        for tile in self.core.board().tiles() {
            assert_eq!(
                tile.bridge.map(|axis| axis as usize),
                self.board.tile(xy(tile.cell)).bridge
            );
        }
    }

    fn seen(&self, feature: &Feature) -> Seen {
        let scorers = self.majority(feature);
        Seen {
            kind: feature.kind.to_owned(),
            cells: feature.cells(),
            size: feature.cells().len(),
            open_ends: feature.open_halves / if feature.kind == "road" { 2 } else { 1 },
            shields: feature.spots.iter().map(|&spot| self.board.part(spot).shields).sum(),
            figures: listed(self.figures.iter().filter(|figure| figure.is_on(feature))),
            points: (!scorers.is_empty()).then(|| {
                let is_finished = feature.closed || feature.kind == "field";
                self.with_marks(Thing::Feature(feature), is_finished, self.worth(feature).1)
            }),
            scorers,
        }
    }

    fn with_marks(&self, thing: Thing<'_>, is_finished: bool, usual: i32) -> i32 {
        usual + self.own_marks(thing, Claim::Scorer(None), is_finished, usual).values().sum::<i32>()
    }

    fn cloister_seen(&self, cell: Cell) -> Option<Seen> {
        let kind =
            ["monastery", "garden"].into_iter().find(|mark| self.board.tile(cell).has(mark))?;
        let figures = listed(self.figures_at(cell, On::Cloister));
        let size = self.board.block(cell).len();
        Some(Seen {
            kind: kind.to_owned(),
            cells: [cell].into(),
            size,
            open_ends: 9 - size,
            shields: 0,
            scorers: figures.iter().map(|&(seat, ..)| seat).collect(),
            points: figures.first().map(|_| {
                let usual = size as i32 * self.rules.number("monastery_end_points", 1);
                if self.takes_marks(cell, true) {
                    self.with_marks(Thing::Cloister(cell), false, usual)
                } else {
                    usual
                }
            }),
            figures,
        })
    }
}
