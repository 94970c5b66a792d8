//! The Tower: floors, captures, and getting prisoners back.

use super::actions::Visit;
use super::{Expanded, traders};
use crate::carcassonne::events::{Cause, RuleEvent, Sink, Subject};
use crate::carcassonne::figures::{Figure, FigureKind};
use crate::carcassonne::state::Step;
use crate::carcassonne::tally::Source;
use crate::carcassonne::{Carcassonne, FigureId, Move, State};
use crate::game::Seat;
use crate::grid::Cell;

/// A foundation, with the floors on it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tower {
    pub(crate) cell: Cell,
    pub(crate) height: u8,
    /// Whether a meeple stands on top.
    pub(crate) is_occupied: bool,
}

impl Tower {
    /// Whether `cell` is in its row or column, and no further off than `height`.
    #[inline(always)]
    pub(crate) fn reaches(&self, cell: Cell, height: u8) -> bool {
        self.cell.steps_in_line(cell).is_some_and(|steps| steps <= height.into())
    }
}

/// A captured meeple.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prisoner {
    /// Whose it is.
    pub owner: Seat,
    /// What it is.
    pub kind: FigureKind,
    /// Who has captured it.
    pub holder: Seat,
}

impl Expanded {
    #[inline(never)]
    pub(in crate::carcassonne) fn tower_mut(&mut self, cell: Cell) -> &mut Tower {
        self.towers.iter_mut().find(|tower| tower.cell == cell).expect("the cell has a foundation")
    }
}

impl Figure {
    /// Whether a tower may capture it.
    #[inline(always)]
    pub(crate) fn can_be_captured(&self) -> bool {
        self.kind.is_meeple() && self.is_prey()
    }
}

/// For each tower a floor, and then for each a meeple of each kind on top: as many as can be legal.
#[inline(always)]
pub(super) fn candidates(state: &State) -> u16 {
    let player = &state.players[state.turn.owner];
    let kinds = FigureKind::CLAIMING.iter().rposition(|&kind| player.supply[kind] > 0);
    (state.expanded.towers.len() * kinds.map_or(usize::from(player.floors > 0), |last| last + 2))
        as u16
}

/// A tower with nobody on top may grow, and once it has a floor may take a meeple.
#[inline(always)]
pub(super) fn candidate(state: &State, n: usize) -> Option<Move> {
    let player = &state.players[state.turn.owner];
    let towers = &state.expanded.towers;
    let Tower { cell, height, is_occupied: false } = towers[n % towers.len()] else { return None };
    let Some(kind) = (n / towers.len()).checked_sub(1).map(|index| FigureKind::CLAIMING[index])
    else {
        return (player.floors > 0).then_some(Move::Floor(cell));
    };
    let is_legal = height > 0 && player.supply[kind] > 0 && state.expanded.dragon != Some(cell);
    is_legal.then_some(Move::OnTower(kind, cell))
}

pub(super) fn add_floor(state: &mut State, cell: Cell) -> Option<Step> {
    state.players[state.turn.owner].floors -= 1;
    state.expanded.tower_mut(cell).height += 1;
    state.turn.expanded.tower = cell;
    in_reach(state).next().map(|_| Step::Capture)
}

/// The meeples that the tower which has just grown may capture.
pub(super) fn in_reach(state: &State) -> impl Iterator<Item = FigureId> {
    let tower = state.expanded.towers.iter().find(|tower| tower.cell == state.turn.expanded.tower);
    let is_reached = move |cell| tower.is_some_and(|tower| tower.reaches(cell, tower.height));
    let is_prey =
        move |figure: &Figure| figure.can_be_captured() && is_reached(state.cell_of(figure));
    let ids = (0..).map(FigureId).zip(state.figures.iter());
    ids.filter(move |&(id, figure)| is_prey(figure) && !state.figures.is_repeat(id))
        .map(|(id, _)| id)
}

/// The captor's own meeple goes home. Another's is exchanged at once if its owner holds one of
/// the captor's, who chooses if there are several kinds.
pub(super) fn capture(state: &mut State, id: FigureId, sink: &mut impl Sink) -> Option<Step> {
    let holder = state.turn.owner;
    if state.figures[id.index()].seat == holder {
        state.send_home(id.index(), Cause::Captured, sink);
        traders::send_abandoned_home(state, sink);
        return None;
    }
    let figure = state.lift(id.index());
    sink.tell(RuleEvent::Captured(figure, holder));
    traders::send_abandoned_home(state, sink);
    state.expanded.prisoners.push(Prisoner { owner: figure.seat, kind: figure.kind, holder });
    let mut kinds = kinds_held(state, figure.seat);
    let first = kinds.next()?;
    let has_choice = kinds.next().is_some();
    drop(kinds);
    if has_choice {
        return Some(Step::Exchange);
    }
    exchange(state, first, sink);
    None
}

/// The kinds of meeple of the turn's owner that `holder` has captured.
fn kinds_held(state: &State, holder: Seat) -> impl Iterator<Item = FigureKind> {
    let owner = state.turn.owner;
    let is_held = move |&kind: &FigureKind| {
        state.expanded.prisoners.contains(&Prisoner { owner, kind, holder })
    };
    FigureKind::ALL.into_iter().filter(|kind| kind.is_meeple()).filter(is_held)
}

pub(super) fn list_exchanges(state: &State, visit: Visit<'_>) {
    let newest = state.expanded.prisoners.last();
    newest
        .into_iter()
        .flat_map(|prisoner| kinds_held(state, prisoner.owner))
        .map(Move::Exchange)
        .for_each(visit);
}

/// The newest prisoner goes home, and so does one of this kind that its owner holds.
pub(super) fn exchange(state: &mut State, kind: FigureKind, sink: &mut impl Sink) {
    let Some(&newest) = state.expanded.prisoners.last() else { return };
    free(state, newest, sink);
    free(state, Prisoner { owner: newest.holder, kind, holder: newest.owner }, sink);
}

fn free(state: &mut State, prisoner: Prisoner, sink: &mut impl Sink) {
    if let Some(index) = state.expanded.prisoners.iter().position(|&held| held == prisoner) {
        state.expanded.prisoners.remove(index);
        state.players[prisoner.owner].supply[prisoner.kind] += 1;
        sink.tell(RuleEvent::Freed(prisoner));
    }
}

/// Once in a turn, for a player who has the points.
#[inline(always)]
pub(crate) fn offer_ransom(game: &Carcassonne, state: &State) -> Option<Step> {
    let owner = state.turn.owner;
    let may_pay = state.expanded.prisoners.iter().any(|prisoner| prisoner.owner == owner)
        && !state.turn.expanded.has_paid_ransom
        && state.has_a_tile_for(owner)
        && state.score(owner) >= game.rules.ransom;
    may_pay.then_some(Step::Ransom)
}

pub(super) fn list_ransoms(state: &State, visit: Visit<'_>) {
    let prisoners = &state.expanded.prisoners;
    for (index, prisoner) in prisoners.iter().enumerate() {
        if prisoner.owner == state.turn.owner && !prisoners[..index].contains(prisoner) {
            visit(Move::Ransom(prisoner.kind, prisoner.holder));
        }
    }
}

pub(super) fn pay_ransom(
    game: &Carcassonne,
    state: &mut State,
    (kind, holder): (FigureKind, Seat),
    sink: &mut impl Sink,
) {
    let owner = state.turn.owner;
    state.turn.expanded.has_paid_ransom = true;
    state.award(Subject::Turn.pays(owner, Source::RANSOMS, -game.rules.ransom), sink);
    state.award(Subject::Turn.pays(holder, Source::RANSOMS, game.rules.ransom), sink);
    free(state, Prisoner { owner, kind, holder }, sink);
}
