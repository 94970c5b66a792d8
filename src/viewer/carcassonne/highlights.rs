//! Marks on what has scored: the feature itself, whatever counted for it, and the points.

use std::fmt::Write;

use maud::{Markup, html};

use super::super::marks::{self, COLOUR, GROUND, LABELS};
use super::super::{Pictured, Piece};
use super::Painter;
use super::layout::Layout;
use super::paint::{self, symbol};
use super::plane::{CENTRE, GRID, Point};
use crate::carcassonne::events::{Award, Subject};
use crate::carcassonne::figures::{Figure, Place};
use crate::carcassonne::marks::{MarkId, Scored};
use crate::carcassonne::tally::Source;
use crate::carcassonne::tiles::PartKind;
use crate::carcassonne::{Axis, Carcassonne, State};
use crate::game::{Game, Next, Seat};
use crate::grid::{Cell, Segment};
use crate::words::distinct;

/// How far the points of each further seat are below those of the first.
const LINE_HEIGHT: f32 = 32.0;

impl Painter {
    /// For the awards of one thing. `figures` stood on the board as they were given.
    pub(super) fn marks(&self, state: &State, awards: &[Award], figures: &[Figure]) -> Vec<Piece> {
        let Award { subject, source, .. } = awards[0];
        let (mut pieces, place) = match subject {
            Subject::Feature(root, kind) => {
                let is_there = |figure: &&Figure| state.stands_on(figure, root);
                let owner =
                    figures.iter().filter(is_there).find(|figure| figure.seat == awards[0].seat);
                (self.feature(state, root, kind), owner.map(|owner| self.place_of(state, owner)))
            }
            Subject::Figure(_) if source == Source::CIRCUS => {
                let watchers = awards.iter().filter_map(|award| {
                    let Subject::Figure(figure) = award.subject else { return None };
                    Some(figure)
                });
                let watchers: Vec<Figure> = watchers.collect();
                let tiles = watchers.iter().map(|figure| marks::whole_tile(state.cell_of(figure)));
                (tiles.collect(), Some(self.place_of(state, &watchers[0])))
            }
            Subject::Figure(figure) => {
                (self.around_figure(state, &figure), Some(self.place_of(state, &figure)))
            }
            Subject::Flock { shepherd, .. } => {
                let cell = state.tile_of(shepherd).cell;
                let has_paid = |&(mark, _): &(MarkId, Cell)| {
                    awards.iter().any(|award| award.source == mark.source())
                };
                let scored = Scored::flock(cell, &None);
                let paid = self.game.reckon(state).marks_on(&scored).filter(has_paid);
                let cells = distinct(paid.map(|(_, cell)| cell));
                let mut pieces: Vec<Piece> = cells.into_iter().map(marks::whole_tile).collect();
                pieces.push(self.part(state, shepherd, PartKind::Field));
                (pieces, Some((cell, self.stand_on(state, shepherd))))
            }
            Subject::Goods(_) | Subject::Turn => (Vec::new(), None),
        };
        if let Some((cell, at)) = place {
            // After the last turn the figures stay, so the points stand above them.
            let lift = if self.game.next(state) == Next::Over { -LINE_HEIGHT } else { 0.0 };
            pieces.extend(self.gains(awards, cell, at.shifted(0.0, lift)));
        }
        pieces
    }

    /// The wolf, where a shepherd has stood.
    pub(super) fn wolf(&self, state: &State, shepherd: &Figure) -> Piece {
        let (cell, at) = self.place_of(state, shepherd);
        Piece { layer: LABELS, cell, svg: symbol("wolf", at, 1.5) }
    }

    fn gains(&self, awards: &[Award], cell: Cell, at: Point) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for seat in Seat::all(self.game.players()) {
            let own = awards.iter().filter(|award| award.seat == seat);
            if let Some(points) = own.map(|award| award.points).reduce(|a, b| a + b) {
                let Point(x, y) = at.shifted(0.0, LINE_HEIGHT * pieces.len() as f32);
                pieces.push(marks::gain(cell, [x, y], points, Carcassonne::SEATS[seat.index()].1));
            }
        }
        pieces
    }

    fn place_of(&self, state: &State, figure: &Figure) -> (Cell, Point) {
        let cell = state.cell_of(figure);
        (cell, state.tile_at(cell).map_or(CENTRE, |tile| self.stand(state, figure, tile, 0)))
    }

    fn stand_on(&self, state: &State, segment: Segment) -> Point {
        let tile = state.tile_of(segment);
        let stand = self.layout(tile).stands.get(usize::from(segment.after(tile.first)));
        stand.map_or(CENTRE, |stand| stand.turned(tile.face.rotation()))
    }

    fn around_figure(&self, state: &State, figure: &Figure) -> Vec<Piece> {
        match figure.place {
            Place::Cloister { cell, .. } => {
                let laid = block(cell).filter(|&cell| state.tile_at(cell).is_some());
                laid.map(marks::whole_tile).collect()
            }
            Place::Corner(field, _) => self.feature(state, field, PartKind::Field),
            Place::Castle(city) => self.feature(state, city, PartKind::City),
            Place::Part { .. } | Place::Tower(_) | Place::Acrobats(_) => {
                vec![marks::whole_tile(state.cell_of(figure))]
            }
        }
    }

    pub(super) fn feature_of(&self, state: &State, part: Segment) -> Vec<Piece> {
        let tile = state.tile_of(part);
        let kind = self.game.deck.face(tile.face).kind(part.after(tile.first));
        self.feature(state, state.features.root(part), kind)
    }

    /// With a field come the finished cities that it scores for.
    fn feature(&self, state: &State, root: Segment, kind: PartKind) -> Vec<Piece> {
        let parts = state.features.members(root);
        let mut pieces: Vec<Piece> = parts.map(|part| self.part(state, part, kind)).collect();
        if kind == PartKind::Field {
            self.game.for_each_city_beside(state, root, |city| {
                if state.features.get(city).is_closed() {
                    pieces.extend(self.feature(state, city, PartKind::City));
                }
            });
        }
        pieces
    }

    fn part(&self, state: &State, segment: Segment, kind: PartKind) -> Piece {
        let tile = state.tile_of(segment);
        let part = segment.after(tile.first);
        let shape = match tile.face.bridge() {
            Some(axis) if self.game.deck.face(tile.face).bridge == Some(part) => {
                let way = if axis == Axis::NorthSouth { "M50 0V100" } else { "M0 50H100" };
                html! { path d=(way) fill="none" stroke-width="20" {} }
            }
            Some(_) | None => html! {
                g transform={ "rotate(" (90 * u16::from(tile.face.rotation())) " 50 50)" } {
                    (outline(self.layout(tile), part.into(), kind))
                }
            },
        };
        let opacity = if kind == PartKind::Field { 0.9 } else { 0.45 };
        let svg = html! { g.mark fill=(COLOUR) stroke=(COLOUR) opacity=(opacity) { (shape) } };
        Piece { layer: GROUND, cell: tile.cell, svg }
    }
}

/// A cell and the eight around it.
fn block(cell: Cell) -> impl Iterator<Item = Cell> {
    cell.around().into_iter().chain([cell])
}

/// The land of one part, in rotation 0.
fn outline(layout: &Layout, part: usize, kind: PartKind) -> Markup {
    let roads = layout.ground.roads.iter().filter(|(road, _)| *road == part);
    html! {
        @match kind {
            PartKind::City => polygon points=(paint::points(&layout.ground.cities[part].outline)) stroke="none" {},
            PartKind::Road => @for (_, line) in roads {
                polyline points=(paint::points(line)) fill="none" stroke-width="16" {}
            },
            PartKind::Field => path d=(furrows(layout, part)) stroke-width="4" {},
        }
    }
}

/// Stripes across a field, which tell it from the cities that are marked with it.
fn furrows(layout: &Layout, field: usize) -> String {
    let step = 100 / GRID;
    let mut path = String::new();
    for (row, squares) in layout.fields.parts.chunks(GRID).enumerate().skip(2).step_by(5) {
        let mut x = 0;
        for stretch in squares.chunk_by(|a, b| a == b) {
            let width = step * stretch.len();
            if stretch[0] == Some(field) {
                let _ = write!(path, "M{x} {}h{width}", step * row + step / 2);
            }
            x += width;
        }
    }
    path
}
