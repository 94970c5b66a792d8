//! A move as it would look on the board.

use maud::{Markup, html};

use super::super::Sketch;
use super::Painter;
use super::paint::symbol;
use super::pieces::{bridge, draw, towards};
use super::plane::{CENTRE, Point};
use crate::analysis::deeds::carcassonne::{Deed, Target};
use crate::carcassonne::expansions::bridges;
use crate::carcassonne::figures::Figure;
use crate::carcassonne::notation::words::listed_figures;
use crate::carcassonne::{Axis, Move, Part, State};
use crate::grid::Cell;

fn at_point(cell: Cell, at: Point, svg: Markup) -> Sketch {
    Sketch { cell, spot: Some([at.0, at.1]), svg }
}

pub(super) fn of(painter: &Painter, state: &State, choice: Move) -> Option<Sketch> {
    let Deed { target, tool, .. } = Deed::of(&painter.game, state, choice);
    let tool_at = |cell, at| tool.map(|tool| at_point(cell, at, symbol(tool.symbol, at, 1.0)));
    match target {
        Target::Tile(cell, rotation) => Some(laying(painter, state, cell, rotation)),
        Target::Placed(figure) => standing(painter, state, &figure, &state.figures),
        Target::Standing(figure) => {
            let all = listed_figures(state);
            standing(painter, state, &figure, all.split(|&other| other == figure).next()?)
        }
        Target::Cell(cell, mark) => {
            tool_at(cell, mark.map_or(CENTRE, |mark| painter.find(state, cell, &[mark])))
        }
        Target::Bridge(axis) => {
            let end = if axis == Axis::NorthSouth { Point(50.0, 18.0) } else { Point(82.0, 50.0) };
            Some(at_point(state.newest().cell, end, bridge(axis)))
        }
        Target::SmallCity(Part(part)) => {
            let tile = state.newest();
            let cells = state.features.members(tile.first.part(part));
            let other =
                cells.map(|segment| state.tile_of(segment).cell).find(|&cell| cell != tile.cell)?;
            tool_at(tile.cell, towards(tile.cell, other))
        }
        Target::Nothing | Target::Flock | Target::Holder(_) => None,
    }
}

/// The tile, with any bridge that it needs, which may be on a neighbour.
fn laying(painter: &Painter, state: &State, cell: Cell, rotation: u8) -> Sketch {
    let kind = state.turn.drawn;
    let needed = bridges::needed(&painter.game, state, cell, kind.turned(rotation));
    let svg = html! {
        (painter.picture(kind, rotation))
        @if let Some((bridged, axis)) = needed {
            @let east = bridged.x() - cell.x();
            @let south = cell.y() - bridged.y();
            g transform={ "translate(" (100 * east) " " (100 * south) ")" } { (bridge(axis)) }
        }
    };
    Sketch { cell, spot: None, svg }
}

/// A figure that is drawn after those `before` it.
fn standing(
    painter: &Painter,
    state: &State,
    figure: &Figure,
    before: &[Figure],
) -> Option<Sketch> {
    let cell = state.cell_of(figure);
    let earlier = before.iter().filter(|other| other.place == figure.place).count();
    let at = painter.stand(state, figure, state.tile_at(cell)?, earlier);
    Some(at_point(cell, at, draw(figure, at)))
}
