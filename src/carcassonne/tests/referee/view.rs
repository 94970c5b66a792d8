//! The public view shows the features and figures that the referee finds.

use std::collections::BTreeSet;

use super::Referee;
use super::board::{Cell, Spot};
use crate::carcassonne::view;

/// Kind, cells, size, open ends, shields, and the seat, kind and cell of each figure.
type Seen = (String, BTreeSet<Cell>, usize, usize, i32, BTreeSet<(usize, String, Cell)>);

fn shown(feature: view::Feature<'_>) -> Seen {
    let word = |it: &dyn std::fmt::Debug| format!("{it:?}").to_lowercase();
    let xy = |cell: crate::Cell| (cell.x(), cell.y());
    (
        word(&feature.kind()),
        feature.cells().map(xy).collect(),
        feature.size() as usize,
        feature.open_ends() as usize,
        feature.shields() as i32,
        feature.figures().map(|it| (it.seat.index(), word(&it.kind), xy(it.cell))).collect(),
    )
}

impl Referee<'_> {
    pub(super) fn compare_view(&self) {
        let (mut found, mut visited) = (Vec::new(), BTreeSet::new());
        for (&cell, tile) in &self.board.tiles {
            for spot in (0..tile.parts.len()).map(|part| (cell, part)) {
                if !visited.contains(&spot) {
                    found.push(self.seen_from(spot, &mut visited));
                }
            }
            for kind in ["monastery", "garden"].into_iter().filter(|kind| tile.has(kind)) {
                let monks = self.monks.iter().filter(|monk| monk.cell == cell);
                let word = |abbot| if abbot { "abbot" } else { "meeple" }.to_owned();
                let figures = monks.map(|monk| (monk.seat, word(monk.abbot), cell)).collect();
                let size = self.board.block(cell).len();
                found.push((kind.to_owned(), [cell].into(), size, 9 - size, 0, figures));
            }
        }
        let mut shown = Vec::from_iter(self.core.board().features().map(shown));
        shown.sort();
        found.sort();
        assert_eq!(shown, found, "the view's features, then the referee's");
    }

    fn seen_from(&self, spot: Spot, visited: &mut BTreeSet<Spot>) -> Seen {
        let feature = self.board.feature(spot);
        visited.extend(&feature.spots);
        let meeples = self.meeples.iter().map(|it| (it.seat, "meeple", it.spot));
        let figures = meeples.chain(self.shepherds.iter().map(|it| (it.seat, "shepherd", it.spot)));
        let here = figures.filter(|(.., spot)| feature.spots.contains(spot));
        (
            feature.kind.to_owned(),
            feature.cells(),
            feature.cells().len(),
            feature.open_halves / if feature.kind == "road" { 2 } else { 1 },
            feature.spots.iter().map(|&spot| self.board.part(spot).shields).sum(),
            here.map(|(seat, kind, spot)| (seat, kind.to_owned(), spot.0)).collect(),
        )
    }
}
