//! A move as it would look on the board.

use maud::{Markup, html};

use super::super::Sketch;
use super::paint::symbol;
use super::pieces::{Painter, bridge, draw, towards};
use super::plane::{CENTRE, Point};
use crate::carcassonne::expansions::bridges;
use crate::carcassonne::figures::{Figure, FigureKind, Place};
use crate::carcassonne::moves::Spot;
use crate::carcassonne::notation::words::listed_figures;
use crate::carcassonne::{Axis, FigureId, Move, Part, State};
use crate::grid::Cell;

fn at_point(cell: Cell, at: Point, svg: Markup) -> Sketch {
    Sketch { cell, spot: Some([at.0, at.1]), svg }
}

impl Painter<'_> {
    pub(super) fn sketch(&self, state: &State, choice: Move) -> Option<Sketch> {
        let on = |cell, name, at| at_point(cell, at, symbol(name, at, 1.0));
        let on_mark = |cell, name, mark| on(cell, name, self.find(state, cell, &[mark]));
        match choice {
            Move::Lay { cell, rotation } => Some(self.laying(state, cell, rotation)),
            Move::Meeple(_)
            | Move::Monk
            | Move::Abbot
            | Move::Shepherd(_)
            | Move::BigMeeple(_)
            | Move::BigMonk
            | Move::Ringmaster(_)
            | Move::RingmasterMonk
            | Move::Builder(_)
            | Move::Pig(_) => {
                let ((kind, spot), tile) = (choice.placing()?, state.target());
                let place = match spot {
                    Spot::Part(Part(part)) => Place::Part {
                        segment: tile.first.part(part),
                        kind: self.game.deck.face(tile.face).kind(part),
                    },
                    // Neither of these changes where it stands.
                    Spot::Cloister => {
                        Place::Cloister { cell: tile.cell, garden: false, missing: 0 }
                    }
                };
                self.placing(state, kind, place, tile.cell)
            }
            Move::Barn(corner) => {
                let tile = state.newest();
                self.placing(state, FigureKind::Barn, Place::Corner(tile.first, corner), tile.cell)
            }
            Move::OnTower(kind, cell) => self.placing(state, kind, Place::Tower(cell), cell),
            Move::Acrobat(cell) => {
                self.placing(state, FigureKind::Meeple, Place::Acrobats(cell), cell)
            }
            Move::ScorePyramid(cell) => Some(on_mark(cell, "acrobats", "acrobats")),
            Move::Floor(cell) => Some(on_mark(cell, "floors", "tower")),
            Move::PortalTo(cell) => Some(on(cell, "portal", CENTRE)),
            Move::Dragon(cell) => Some(on(cell, "the-dragon", CENTRE)),
            Move::Fairy(id) | Move::Princess(id) | Move::Capture(id) => self.pointing(state, id),
            Move::Bridge(axis) => {
                let end =
                    if axis == Axis::NorthSouth { Point(50.0, 18.0) } else { Point(82.0, 50.0) };
                Some(at_point(state.newest().cell, end, bridge(axis)))
            }
            Move::Castle(Part(part)) => {
                let tile = state.newest();
                let cells = state.features.members(tile.first.part(part));
                let other = cells.map(|it| state.tile_of(it).cell).find(|&it| it != tile.cell)?;
                Some(on(tile.cell, "castle", towards(tile.cell, other)))
            }
            Move::Pick(_)
            | Move::Grow
            | Move::Herd
            | Move::NoFigure
            | Move::RecallAbbot
            | Move::Portal
            | Move::Exchange(_)
            | Move::Ransom(..)
            | Move::Decline
            | Move::Discard => None,
        }
    }

    /// The tile, with any bridge that it needs, which may be on a neighbour.
    fn laying(&self, state: &State, cell: Cell, rotation: u8) -> Sketch {
        let kind = state.turn.drawn;
        let needed = bridges::needed(self.game, state, cell, kind.turned(rotation));
        let svg = html! {
            (self.layouts.picture(kind, rotation))
            @if let Some((bridged, axis)) = needed {
                @let (east, south) = (bridged.x() - cell.x(), cell.y() - bridged.y());
                g transform={ "translate(" (100 * east) " " (100 * south) ")" } { (bridge(axis)) }
            }
        };
        Sketch { cell, spot: None, svg }
    }

    fn placing(&self, state: &State, kind: FigureKind, place: Place, cell: Cell) -> Option<Sketch> {
        let (seat, weight) = (state.turn.seat, kind.is_meeple().into());
        let figure = Figure { seat, kind, place, weight, has_fairy: false };
        let earlier = state.figures.iter().filter(|other| other.place == place).count();
        let at = self.stand(state, &figure, state.tile_at(cell)?, earlier);
        Some(at_point(cell, at, draw(&figure, at)))
    }

    /// A figure that is on the board already.
    fn pointing(&self, state: &State, id: FigureId) -> Option<Sketch> {
        let (figure, all) = (state.figures[id.index()], listed_figures(state));
        let cell = state.cell_of(&figure);
        let before = all.iter().take_while(|&&other| other != figure);
        let earlier = before.filter(|other| other.place == figure.place).count();
        let at = self.stand(state, &figure, state.tile_at(cell)?, earlier);
        Some(at_point(cell, at, draw(&figure, at)))
    }
}
