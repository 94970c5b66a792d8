//! Where to step the dragon: a search of the rest of its walk, in which each seat serves itself.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::expectations::Moment;
use super::points::Point;
use crate::bots::Rated;
use crate::bots::carcassonne::Heuristic;
use crate::carcassonne::expansions::dragon::{may_enter, steps};
use crate::carcassonne::figures::MAX_FIGURES;
use crate::carcassonne::{Carcassonne, Move, State};
use crate::game::{BySeat, Game, Seat};
use crate::grid::{Cell, Side};

/// The most steps that it looks ahead.
const DEPTH: i16 = 6;

/// A set of cells within [`DEPTH`] steps of the dragon. A step east is 7 bits up and a step north
/// is 6, which gives each of them a bit of its own.
type Cells = u128;
const EAST: i16 = DEPTH + 1;
const NORTH: i16 = DEPTH;

/// The cell so far east and north of the dragon.
#[inline(always)]
fn bit(east: i16, north: i16) -> Cells {
    1 << (EAST * (DEPTH + east) + NORTH * north)
}

#[inline(always)]
fn beside(cells: Cells) -> Cells {
    cells << EAST | cells >> EAST | cells << NORTH | cells >> NORTH
}

struct Walks {
    players: usize,
    /// By a number of steps, the cells from which so many could reach prey.
    near: [Cells; DEPTH as usize],
    /// Each figure in reach, with what eating it changes in each seat's margin.
    meals: ArrayVec<(Cells, BySeat<f32>), MAX_FIGURES>,
}

impl Heuristic {
    pub(in crate::bots::carcassonne) fn rate_dragon_steps(
        &mut self,
        game: &Carcassonne,
        state: &State,
        rated: &mut Vec<Rated<Move>>,
    ) {
        rated.extend(steps(state).map(|to| Rated { choice: Move::Dragon(to), gain: 0.0 }));
        let Some(dragon) = state.expanded.dragon.filter(|_| rated.len() > 1) else { return };
        game.cpu.run(
            #[inline(always)]
            |_| self.search_walks(game, state, dragon, rated),
        );
    }

    #[inline(always)]
    fn search_walks(
        &mut self,
        game: &Carcassonne,
        state: &State,
        dragon: Cell,
        rated: &mut [Rated<Move>],
    ) {
        let from = Point::of(dragon);
        let visited = state.turn.expanded.walk.cells();
        let depth = (i16::from(game.rules.dragon_steps) - visited.len() as i16).min(DEPTH);
        let bit_of = |cell| {
            let point = Point::of(cell);
            if from.steps_to(point) <= depth { bit(point.x - from.x, point.y - from.y) } else { 0 }
        };
        let prey = state.figures.iter().filter(|figure| figure.is_prey());
        let prey = prey.map(|figure| (figure, bit_of(state.cell_of(figure))));
        let prey: ArrayVec<_, MAX_FIGURES> = prey.filter(|&(_, cell)| cell != 0).collect();
        if prey.is_empty() {
            return;
        }
        let barred = visited.iter().fold(bit(0, 0), |all, &cell| all | bit_of(cell));
        let open = open_cells(state, dragon, depth) & !barred;
        let reached = (0..depth).fold(bit(0, 0), |cells, _| cells | beside(cells) & open) & open;
        let mut walks = Walks { players: game.players(), near: [0; _], meals: ArrayVec::new() };
        for (figure, cell) in prey.into_iter().filter(|&(_, cell)| cell & reached != 0) {
            if walks.meals.is_empty() {
                self.take_prices(game, state);
                self.scene.moment = Moment::of(game, state);
            }
            let points = self.sending_home(game, state, figure);
            let mut change = BySeat::<f32>::default();
            Seat::all(game.players())
                .for_each(|seat| change[seat] = self.margin(game, &points, seat));
            walks.meals.push((cell, change));
            walks.near[0] |= cell;
        }
        for steps in 1..walks.near.len() {
            walks.near[steps] = walks.near[steps - 1] | beside(walks.near[steps - 1]) & open;
        }
        let seat = state.turn.seat;
        for Rated { choice, gain } in rated {
            let Move::Dragon(to) = *choice else { continue };
            *gain = walks.step(bit_of(to), open, seat, depth as usize - 1)[seat];
        }
    }
}

/// Those within `depth` steps that the dragon could enter, but for its own trail.
#[inline(always)]
fn open_cells(state: &State, from: Cell, depth: i16) -> Cells {
    let mut open = 0;
    let mut first = (0..depth).fold(from, |cell, _| cell.step(Side::South));
    for north in -depth..=depth {
        let width = depth - north.abs();
        let mut cell = first;
        let mut mask = bit(-width, north);
        for _ in -width..=width {
            open |= select_unpredictable(may_enter(state, cell), mask, 0);
            cell = cell.step(Side::East);
            mask <<= EAST;
        }
        first = first.step(Side::North).step(if north < 0 { Side::West } else { Side::East });
    }
    open
}

impl Walks {
    /// What a step that `seat` chooses changes for each seat, with so many steps `left` after it.
    fn step(&self, to: Cells, open: Cells, seat: Seat, left: usize) -> BySeat<f32> {
        let mut best = BySeat::<f32>::default();
        if left > 0 {
            let next = seat.next(self.players);
            let open = open & !to;
            let ways = beside(to) & open;
            let mut tempting = ways & self.near[left - 1];
            // A step away from all prey changes nothing.
            let mut most = if tempting == ways { f32::MIN } else { 0.0 };
            while tempting != 0 {
                let way = tempting & tempting.wrapping_neg();
                tempting ^= way;
                let change = self.step(way, open, next, left - 1);
                if change[next] > most {
                    most = change[next];
                    best = change;
                }
            }
        }
        if to & self.near[0] != 0 {
            for (_, meal) in self.meals.iter().filter(|(cell, _)| *cell == to) {
                best = BySeat::from_fn(|seat| best[seat] + meal[seat]);
            }
        }
        best
    }
}
