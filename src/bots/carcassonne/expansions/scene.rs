//! Where the dragon, the towers and the big top stand, and what that means for a figure in a cell.

use super::expectations::{Expectations, Moment};
use super::points::{Point, Reaches};
use crate::bots::branchless::{at_most, excess, only_if};
use crate::carcassonne::figures::Figure;
use crate::carcassonne::tiles::{Mark, Marks};
use crate::carcassonne::{Carcassonne, State};
use crate::game::{Game, Seat};
use crate::grid::Cell;

/// The chances that a new figure is eaten, and that it is captured.
#[derive(Clone, Copy, Default)]
pub(super) struct Risk {
    pub(super) meal: f32,
    pub(super) capture: f32,
}

impl Risk {
    /// What is left of the `gain` from placing it. A prisoner costs its owner a `ransom` too.
    #[inline(always)]
    pub(super) fn leaves(self, gain: f32, ransom: f32) -> f32 {
        gain - at_most(self.meal + self.capture, 1.0) * excess(gain) - self.capture * ransom
    }
}

#[derive(Default)]
pub(crate) struct Scene {
    pub(super) moment: Moment,
    /// Those of the turn's tile.
    pub(super) marks: Marks,
    /// The dragon, with the walks that it can be expected to make from there.
    pub(super) dragon: Option<(Point, f32)>,
    /// What the big top holds out for each meeple around it.
    pub(super) circus: f32,
    /// Whether a rival of the mover has a floor, and time to use it.
    pub(super) has_captors: bool,
    /// The towers that can grow, while anyone has a floor.
    towers: Reaches,
    /// Where each figure stands, once `find_figures` has been called.
    points: Reaches,
    /// The towers whose next floor would reach a figure, each with the height that it gives.
    pub(super) armed: Vec<(Cell, i16)>,
    /// What the fairy is worth to the mover where she is, once that is known.
    pub(super) fairy: Option<f32>,
}

impl Scene {
    #[inline(always)]
    pub(super) fn update(&mut self, game: &Carcassonne, state: &State, hopes: &Expectations) {
        let expanded = &state.expanded;
        self.moment = Moment::of(game, state);
        self.marks = game.deck.face(state.turn.drawn.turned(0)).marks;
        self.dragon = expanded.dragon.map(
            #[inline(always)]
            |cell| {
                let now = f32::from(self.marks.has(Mark::Dragon));
                (Point::of(cell), now + hopes.walks_first(game, state))
            },
        );
        self.circus = if game.deck.marks.has(Mark::Circus) { hopes.circus(state) } else { 0.0 };
        let is_captor = |seat| seat != state.turn.seat && state.players[seat].floors > 0;
        self.has_captors = Seat::all(game.players()).any(is_captor) && state.tiles_left() > 0;
        self.fairy = None;
        self.points.clear();
        self.towers.clear();
        self.armed.clear();
        if self.has_captors || state.players[state.turn.seat].floors > 0 {
            self.find_figures(state);
            for tower in expanded.towers.iter().filter(|tower| !tower.is_occupied) {
                let point = Point::of(tower.cell);
                let height = i16::from(tower.height);
                self.towers.push(point, height);
                if self.points.floors_to(point) <= height + 1 {
                    self.armed.push((tower.cell, height + 1));
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn find_figures(&mut self, state: &State) {
        if self.points.is_empty() {
            for figure in state.figures.iter() {
                self.points.push(Point::of(state.cell_of(figure)), 0);
            }
        }
    }

    #[inline(always)]
    pub(super) fn figures<'a>(
        &'a self,
        state: &'a State,
    ) -> impl Iterator<Item = (&'a Figure, Point)> {
        state.figures.iter().enumerate().map(|(number, figure)| (figure, self.points.point(number)))
    }

    /// Whether a tower in `cell` would have any figure in reach at this `height`.
    #[inline(always)]
    pub(super) fn reaches_any(&self, cell: Cell, height: i16) -> bool {
        self.points.floors_to(Point::of(cell)) <= height
    }

    /// The chance that the dragon eats a figure there before it moves away.
    #[inline(always)]
    pub(super) fn meal(&self, hopes: &Expectations, point: Point) -> f32 {
        self.dragon.map_or(0.0, |(at, walks)| walks * hopes.chance_of_a_meal(at.steps_to(point)))
    }

    #[inline(always)]
    pub(super) fn risk(&self, hopes: &Expectations, cell: Cell) -> Risk {
        if self.dragon.is_none() && !self.has_captors {
            return Risk::default();
        }
        let point = Point::of(cell);
        let is_reached = self.has_captors & (self.towers.floors_to(point) <= 1);
        let capture = only_if(is_reached, hopes.weights.tower_threat);
        Risk { meal: self.meal(hopes, point), capture }
    }
}
