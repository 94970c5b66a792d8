//! What lies and stands on the board.

use maud::{Markup, html};

use super::super::{Pictured, Piece};
use super::Painter;
use super::layout::Layout;
use super::paint::{self, placed, symbol};
use super::plane::{CENTRE, Point, best};
use crate::carcassonne::deck::KindId;
use crate::carcassonne::figures::{Figure, FigureKind, Place};
use crate::carcassonne::notation::words::{figure_word, listed_figures};
use crate::carcassonne::state::Laid;
use crate::carcassonne::tiles::PartKind;
use crate::carcassonne::{Axis, Carcassonne, State};
use crate::grid::Cell;
use crate::input::plain;

/// The layers, from the bottom.
const TILES: u8 = 0;
const BUILDINGS: u8 = 1;
const FIGURES: u8 = 2;
const COMPANIONS: u8 = 3;

/// How far a monk stands from the middle of its monastery or garden, so that both show.
const BESIDE: f32 = 15.0;
/// How far above the middle of a tower its meeple is.
const ON_TOP: f32 = 29.0;

impl Painter {
    pub(crate) fn picture(&self, kind: KindId, rotation: u8) -> Markup {
        paint::tile(&self.layouts[kind.index()], rotation)
    }

    pub(super) fn pieces(&self, state: &State) -> Vec<Piece> {
        let mut pieces: Vec<_> = state.laid.iter().map(|tile| self.tile(tile)).collect();
        pieces.extend(self.buildings(state));
        pieces.extend(self.figures(state));
        if let Some(cell) = state.expanded.dragon {
            pieces.push(Piece { layer: COMPANIONS, cell, svg: symbol("the-dragon", CENTRE, 2.1) });
        }
        pieces
    }

    pub(super) fn layout(&self, tile: &Laid) -> &Layout {
        &self.layouts[tile.face.kind().index()]
    }

    fn tile(&self, tile: &Laid) -> Piece {
        let about = format!("{} at {}", self.game.tile_id(tile.face.kind()), tile.cell);
        let svg = html! { title { (plain(&about)) } (paint::tile(self.layout(tile), tile.face.rotation())) };
        Piece { layer: TILES, cell: tile.cell, svg }
    }

    /// Where the first of these symbols is on the tile in `cell`, as it lies.
    pub(super) fn find(&self, state: &State, cell: Cell, symbols: &[&str]) -> Point {
        let on = |tile| self.layout(tile).find(symbols).turned(tile.face.rotation());
        state.tile_at(cell).map_or(CENTRE, on)
    }

    /// A tower stands on its foundation, but lower if a meeple on top would seem to be on the next tile.
    fn tower(&self, state: &State, cell: Cell, is_occupied: bool) -> Point {
        let Point(x, y) = self.find(state, cell, &["tower"]);
        Point(x, if is_occupied { y.max(ON_TOP + 14.0) } else { y })
    }

    /// Bridges, castles, towers and the big top.
    fn buildings(&self, state: &State) -> Vec<Piece> {
        let bridges =
            state.laid.iter().filter_map(|tile| Some((tile.cell, bridge(tile.face.bridge()?))));
        let castles = state.expanded.castles.iter().map(|castle| {
            let [cell, other] = castle.cells;
            (cell, symbol("castle", towards(cell, other), 1.8))
        });
        let towers = state.expanded.towers.iter().filter(|tower| tower.height > 0).map(|tower| {
            let at = self.tower(state, tower.cell, tower.is_occupied);
            (tower.cell, numbered("floors", tower.height.into(), at, 1.15))
        });
        let big_top = state.expanded.big_top.map(|cell| {
            (cell, symbol("big-top", self.find(state, cell, &["circus"]).shifted(0.0, -4.0), 1.35))
        });
        let all = bridges.chain(castles).chain(towers).chain(big_top);
        all.map(|(cell, svg)| Piece { layer: BUILDINGS, cell, svg }).collect()
    }

    /// The players' figures, their flocks, and the fairy.
    fn figures(&self, state: &State) -> Vec<Piece> {
        let figures = listed_figures(state);
        let mut pieces = Vec::new();
        let mut fairy = None;
        for (place, figure) in figures.iter().enumerate() {
            let cell = state.cell_of(figure);
            let tile = &state.laid[usize::from(state.board.tile_at(cell))];
            let earlier =
                figures[..place].iter().filter(|other| other.place == figure.place).count();
            let at = self.stand(state, figure, tile, earlier);
            if figure.kind == FigureKind::Shepherd
                && let Some(own) = state.players[figure.seat].flock
            {
                let layout = self.layout(tile);
                let rotation = tile.face.rotation();
                let beside = layout.beside(at.turned(4 - rotation)).turned(rotation);
                let svg = numbered("flock", own.tokens.sheep(), beside, 1.1);
                pieces.push(Piece { layer: COMPANIONS, cell, svg });
            }
            if figure.has_fairy {
                fairy = Some(at.shifted(if at.0 > 50.0 { -22.0 } else { 22.0 }, -4.0));
            }
            pieces.push(Piece { layer: FIGURES, cell, svg: draw(figure, at) });
        }
        if let Some(tile) = state.expanded.fairy.and_then(|cell| state.tile_at(cell)) {
            let alone = || best(|_, at| self.layout(tile).room_among_all(at));
            let at = fairy.unwrap_or_else(|| alone().turned(tile.face.rotation()));
            let svg = symbol("fairy", at, 1.1);
            pieces.push(Piece { layer: COMPANIONS, cell: tile.cell, svg });
        }
        pieces
    }

    /// Where a figure stands on its tile as that lies, with so many `earlier` ones in its place.
    pub(super) fn stand(
        &self,
        state: &State,
        figure: &Figure,
        tile: &Laid,
        earlier: usize,
    ) -> Point {
        let find = |symbols| self.find(state, tile.cell, symbols);
        match figure.place {
            Place::Part { segment, .. } => {
                let stand = self.layout(tile).stands.get(usize::from(segment.after(tile.first)));
                let at = stand.map_or_else(
                    || self.on_bridge(tile),
                    |stand| stand.turned(tile.face.rotation()),
                );
                at.shifted(earlier as f32 * if at.0 > 50.0 { -16.0 } else { 16.0 }, 0.0)
            }
            Place::Cloister { .. } => find(&["monastery", "garden"]).shifted(BESIDE, BESIDE / 2.0),
            Place::Tower(_) => self.tower(state, tile.cell, true).shifted(0.0, -ON_TOP),
            Place::Acrobats(_) => in_pyramid(find(&["acrobats"]), earlier, self.game.rules.pyramid),
            Place::Castle(_) => {
                let mut cells = state.castle_of(figure).into_iter().flat_map(|castle| castle.cells);
                cells
                    .find(|&cell| cell != tile.cell)
                    .map_or(CENTRE, |other| towards(tile.cell, other))
            }
            Place::Corner(_, corner) => Point::on_border(2 * corner.side().index() + 2),
        }
    }

    /// The place on a tile's bridge that covers least, as the tile lies.
    fn on_bridge(&self, tile: &Laid) -> Point {
        let quarters = u8::from(tile.face.bridge() == Some(Axis::EastWest));
        let places =
            [20.0, 35.0, 50.0, 65.0, 80.0].map(|along| Point(50.0, along).turned(quarters));
        let room =
            |at: &Point| self.layout(tile).room_among_all(at.turned(4 - tile.face.rotation()));
        places.into_iter().max_by(|a, b| room(a).total_cmp(&room(b))).unwrap_or(CENTRE)
    }
}

/// The dragon's steps in a turn, and a frame round each older tile that the turn has acted on.
pub(super) fn traces(walk: &[[Cell; 2]], elsewhere: &[Cell]) -> Vec<Piece> {
    let steps = walk.iter().map(|&[cell, next]| {
        let degrees = 90 * (next.x() - cell.x()) + if next.y() < cell.y() { 180 } else { 0 };
        let transform = format!("{} rotate({degrees})", placed(towards(cell, next), 1.3));
        Piece { layer: BUILDINGS, cell, svg: html! { use href="#step" transform=(transform) {} } }
    });
    let frame = |&cell| Piece { layer: BUILDINGS, cell, svg: symbol("elsewhere", CENTRE, 2.75) };
    steps.chain(elsewhere.iter().map(frame)).collect()
}

/// The middle of the side of `cell` that faces its neighbour.
pub(super) fn towards(cell: Cell, neighbour: Cell) -> Point {
    let east = neighbour.x() - cell.x();
    let north = neighbour.y() - cell.y();
    CENTRE.shifted(50.0 * east as f32, -50.0 * north as f32)
}

/// Rows are filled from the bottom, which is as wide as a pyramid of `full` acrobats needs.
fn in_pyramid(space: Point, earlier: usize, full: u8) -> Point {
    let mut width = (1..).find(|width| width * (width + 1) / 2 >= usize::from(full)).unwrap_or(1);
    let mut column = earlier;
    let mut row = 0.0;
    while width > 1 && column >= width {
        column -= width;
        width -= 1;
        row += 1.0;
    }
    space.shifted(20.0 * column as f32 - 10.0 * (width - 1) as f32, 2.0 - 21.0 * row)
}

/// Farmers lie down, and acrobats are small enough to stack.
pub(super) fn draw(figure: &Figure, at: Point) -> Markup {
    let farms = matches!(figure.claim(), Some((_, PartKind::Field)));
    let (symbol, turn) = match (farms, figure.kind == FigureKind::Meeple) {
        (true, true) => ("farmer", ""),
        (true, false) => (figure_word(figure.kind), " rotate(90)"),
        (false, _) => (figure_word(figure.kind), ""),
    };
    let scale = if matches!(figure.place, Place::Acrobats(_)) { 0.8 } else { 1.2 };
    let colour = Carcassonne::SEATS[figure.seat.index()].1;
    html! { use href={ "#" (symbol) } color=(colour) transform={ (placed(at, scale)) (turn) } {} }
}

fn numbered(symbol: &str, number: u32, at: Point, scale: f32) -> Markup {
    html! {
        g transform=(placed(at, scale)) {
            use href={ "#" (symbol) } {}
            text y="5.5" text-anchor="middle" font-size="16" font-weight="bold" { (number) }
        }
    }
}

/// Three lengths of deck, from side to side.
pub(super) fn bridge(axis: Axis) -> Markup {
    let degrees = if axis == Axis::NorthSouth { 90 } else { 0 };
    html! {
        g transform={ "rotate(" (degrees) " 50 50)" } {
            @for x in [18.0, 82.0, 50.0] { (symbol("bridge", Point(x, 50.0), 1.0)) }
        }
    }
}
