//! Where to step the dragon: a search of the rest of its walk, in which each seat serves itself.

use arrayvec::ArrayVec;

use super::trials::Look;
use crate::bots::Rated;
use crate::bots::carcassonne::Heuristic;
use crate::carcassonne::expansions::dragon::step_from;
use crate::carcassonne::rules::MAX_DRAGON_STEPS;
use crate::carcassonne::{Carcassonne, Move, State};
use crate::game::{BySeat, Game, Seat};
use crate::grid::{Cell, Side};

/// The most steps that it looks ahead, and the cells that so many can reach.
const DEPTH: usize = 6;
const IN_REACH: usize = 2 * DEPTH * (DEPTH + 1);

struct Walks<'a> {
    game: &'a Carcassonne,
    state: &'a State,
    visited: ArrayVec<Cell, { MAX_DRAGON_STEPS as usize }>,
    /// Each seat's points if nothing is eaten, and for each cell so far met what a meal there changes.
    fasting: Option<BySeat<f32>>,
    meals: ArrayVec<(Cell, BySeat<f32>), IN_REACH>,
    /// The cells with something to eat.
    prey: ArrayVec<Cell, IN_REACH>,
}

impl Heuristic {
    pub(in crate::bots::carcassonne) fn rate_dragon_steps(
        &mut self,
        game: &Carcassonne,
        state: &State,
        rated: &mut Vec<Rated<Move>>,
    ) {
        let Some(from) = state.expanded.dragon else { return };
        let visited: ArrayVec<_, _> = state.turn.expanded.walk.cells().iter().copied().collect();
        let steps = (usize::from(game.rules.dragon_steps) - visited.len()).min(DEPTH);
        let mut prey = ArrayVec::new();
        for cell in state
            .figures
            .iter()
            .filter(|figure| figure.is_prey())
            .map(|figure| state.cell_of(figure))
        {
            if (1..=steps).contains(&distance(from, cell)) && !prey.contains(&cell) {
                prey.push(cell);
            }
        }
        let cells = Side::ALL.map(|side| step_from(state, from, side, &visited));
        let mut walks = Walks { game, state, visited, fasting: None, meals: ArrayVec::new(), prey };
        for cell in cells.into_iter().flatten() {
            let change = self.step(&mut walks, [from, cell], state.turn.seat, steps - 1);
            rated.push(Rated {
                choice: Move::Dragon(cell),
                gain: self.margin(game, &change, state.turn.seat),
            });
        }
    }

    /// What a step that `seat` chooses changes for each seat, with so many steps `left` after it.
    fn step(
        &mut self,
        walks: &mut Walks<'_>,
        [from, to]: [Cell; 2],
        seat: Seat,
        left: usize,
    ) -> BySeat<f32> {
        let game = walks.game;
        let next = seat.next(walks.game.players());
        let mut best = None::<BySeat<f32>>;
        if walks.prey.iter().any(|&cell| (1..=left).contains(&distance(to, cell))) {
            walks.visited.push(from);
            let cells = Side::ALL.map(|side| step_from(walks.state, to, side, &walks.visited));
            for cell in cells.into_iter().flatten() {
                let change = self.step(walks, [to, cell], next, left - 1);
                if best.is_none_or(|best| {
                    self.margin(game, &change, next) > self.margin(game, &best, next)
                }) {
                    best = Some(change);
                }
            }
            walks.visited.pop();
        }
        let best = best.unwrap_or_default();
        let meal = self.meal(walks, to);
        BySeat::from_fn(|seat| best[seat] + meal[seat])
    }

    fn meal(&mut self, walks: &mut Walks<'_>, cell: Cell) -> BySeat<f32> {
        if !walks.prey.contains(&cell) {
            return BySeat::default();
        } else if let Some(known) = walks.meals.iter().find(|meal| meal.0 == cell) {
            return known.1;
        }
        let game = walks.game;
        let state = walks.state;
        let mut points = |meal| {
            self.on_copy(game, state, |bot, copy| {
                game.end_walk(copy, meal);
                bot.finish_turn(game, copy, Look::Whole)
            })
        };
        let fasting = *walks.fasting.get_or_insert_with(|| points(None));
        let fed = points(Some(cell));
        let change = BySeat::from_fn(|seat| fed[seat] - fasting[seat]);
        walks.meals.push((cell, change));
        change
    }
}

fn distance(one: Cell, other: Cell) -> usize {
    (one.x().abs_diff(other.x()) + one.y().abs_diff(other.y())) as usize
}
