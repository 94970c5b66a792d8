//! The Princess & the Dragon: volcanoes, the dragon's walk, and the princess.

use super::traders;
use crate::carcassonne::events::{Cause, Sink};
use crate::carcassonne::figures::{Figure, Place};
use crate::carcassonne::rules::MAX_DRAGON_STEPS;
use crate::carcassonne::state::Step;
use crate::carcassonne::tiles::Mark;
use crate::carcassonne::{Carcassonne, FigureId, Move, State};
use crate::grid::{Cell, Side, Site};

/// The tiles that the dragon has left in this turn's walk.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Walk {
    cells: [Cell; MAX_DRAGON_STEPS as usize],
    steps: u8,
}

impl Walk {
    pub(crate) fn cells(&self) -> &[Cell] {
        &self.cells[..self.steps.into()]
    }
}

/// The dragon eats nothing on a volcano.
pub(super) fn fly_to(state: &mut State, volcano: Cell) {
    state.expanded.dragon = Some(volcano);
    state.pile.shuffle_in_the_dragon_tiles();
}

#[inline(always)]
pub(crate) fn start_walk(game: &Carcassonne, state: &State) -> Option<Step> {
    state.expanded.dragon?;
    game.deck.face(state.newest().face).marks.has(Mark::Dragon).then(|| walk_on(game, state))?
}

/// A step is compulsory, and with none possible the walk ends.
#[inline(never)]
fn walk_on(game: &Carcassonne, state: &State) -> Option<Step> {
    let has_steps_left = state.turn.expanded.walk.steps < game.rules.dragon_steps;
    (has_steps_left && steps(state).next().is_some()).then_some(Step::Dragon)
}

/// A step goes onto a tile, but not the fairy's nor one that the dragon has visited.
#[inline(always)]
pub(crate) fn may_enter(state: &State, cell: Cell) -> bool {
    matches!(state.board.site(cell), Site::Laid(_)) & (state.expanded.fairy != Some(cell))
}

#[inline(always)]
pub(crate) fn steps(state: &State) -> impl Iterator<Item = Cell> {
    let at = state.expanded.dragon.unwrap_or_default();
    let visited = state.turn.expanded.walk.cells();
    let cells = Side::ALL.map(|side| at.step(side)).into_iter();
    cells.filter(move |&cell| may_enter(state, cell) && visited.iter().all(|&left| left != cell))
}

/// The dragon eats the figures on the tile, and the next seat chooses its next step.
pub(super) fn step(
    game: &Carcassonne,
    state: &mut State,
    cell: Cell,
    sink: &mut impl Sink,
) -> Option<Step> {
    let walk = &mut state.turn.expanded.walk;
    walk.cells[usize::from(walk.steps)] = state.expanded.dragon.replace(cell)?;
    walk.steps += 1;
    let figures = state.figures.len();
    let is_eaten =
        |state: &State, figure: &Figure| figure.is_prey() && state.cell_of(figure) == cell;
    state.send_all_home(is_eaten, Cause::Dragon, sink);
    if state.figures.len() < figures {
        traders::send_abandoned_home(state, sink);
    }
    state.turn.seat = state.turn.seat.next(game.players);
    walk_on(game, state)
}

impl Figure {
    /// Only barns, and meeples in castles, are safe from the dragon.
    #[inline(always)]
    pub(crate) fn is_prey(&self) -> bool {
        !matches!(self.place, Place::Castle(_) | Place::Corner(..))
    }
}

/// Any one meeple may be sent home from the city that the new tile's princess is in.
pub(super) fn princess_move(game: &Carcassonne, state: &State, knight: FigureId) -> Option<Move> {
    let tile = state.newest();
    let (segment, _) = state.figures[knight.index()].claim()?;
    let mut cities = game.deck.face(tile.face).cities().map(|part| tile.first.part(part));
    let is_hers = |city| {
        state.features.root(city) == state.features.root(segment)
            && game.marks_of(state, city).has(Mark::Princess)
    };
    cities.any(is_hers).then_some(Move::Princess(knight))
}

pub(super) fn send_knight_home(state: &mut State, knight: FigureId, sink: &mut impl Sink) {
    state.send_home(knight.index(), Cause::Princess, sink);
    traders::send_abandoned_home(state, sink);
}
