//! The moves of the expansions: which are legal, and whose rules make them.

use super::{
    abbot, barn, big_top, bridges, castles, dragon, fairy, portal, shepherds, tower, traders,
};
use crate::carcassonne::events::Sink;
use crate::carcassonne::figure_moves::FigureMoves;
use crate::carcassonne::figures::{FigureKind, Place};
use crate::carcassonne::moves::Spot;
use crate::carcassonne::state::{Laid, Step};
use crate::carcassonne::tiles::Mark;
use crate::carcassonne::{Carcassonne, Move, State, laying, placing};
use crate::chance::Rng;

/// Is given each move of a list.
pub(super) type Visit<'a> = &'a mut dyn FnMut(Move);

/// The one action of a turn: a figure on the new tile, or something elsewhere.
#[inline(never)]
pub(in crate::carcassonne) fn offer_actions(game: &Carcassonne, state: &mut State) -> Option<Step> {
    let (tile, mut moves) = (state.newest(), FigureMoves::NOTHING);
    if state.expanded.dragon != Some(tile.cell) {
        let has_monastery = game.deck.face(tile.face).marks.has(Mark::Monastery);
        add_meeples(state, (free_parts(game, state, tile), has_monastery), &mut moves);
        shepherds::amend_figure_moves(game, state, tile, &mut moves);
        abbot::add_placing(game, state, tile, &mut moves);
        traders::add_figure_moves(game, state, &mut moves);
        barn::add_figure_moves(game, state, &mut moves);
    }
    abbot::add_recall(game, state, &mut moves);
    moves.add_if(portal::leads_anywhere(game, state), Move::Portal);
    let mut listed = 0;
    list_actions_elsewhere(game, state, &mut |_| listed += 1);
    (state.turn.figures, state.turn.listed) = (moves, listed);
    (moves != FigureMoves::NOTHING || listed > 0).then_some(Step::Figure)
}

/// The parts of `tile` that could take a meeple, a bit for each.
pub(super) fn free_parts(game: &Carcassonne, state: &State, tile: Laid) -> u8 {
    if !FigureKind::CLAIMING.iter().any(|&kind| state.holds(state.turn.owner, kind)) {
        return 0;
    }
    let (face, mut free) = (game.deck.face(tile.face), placing::unclaimed_parts(game, state, tile));
    let feature = |part| state.features.get(tile.first.part(part));
    for field in face.fields().filter(|&field| !game.takes_farmer(feature(field))) {
        free &= !(1 << field);
    }
    free | face.bridge.map_or(0, |bridge| u8::from(!feature(bridge).has_meeples()) << bridge)
}

/// Adds each kind of meeple in hand on these parts, and on the monastery if there is one.
pub(super) fn add_meeples(state: &State, (parts, monastery): (u8, bool), moves: &mut FigureMoves) {
    let holds = |kind| state.holds(state.turn.owner, kind);
    if holds(FigureKind::Meeple) {
        moves.add_on_parts(Move::Meeple, parts);
        moves.add_if(monastery, Move::Monk);
    }
    if holds(FigureKind::BigMeeple) {
        moves.add_on_parts(Move::BigMeeple, parts);
        moves.add_if(monastery, Move::BigMonk);
    }
    if holds(FigureKind::Ringmaster) {
        moves.add_on_parts(Move::Ringmaster, parts);
        moves.add_if(monastery, Move::RingmasterMonk);
    }
}

fn list_actions_elsewhere(game: &Carcassonne, state: &State, visit: Visit<'_>) {
    fairy::list_moves(game, state, visit);
    dragon::list_princess_moves(game, state, visit);
    tower::list_moves(state, visit);
    big_top::list_moves(game, state, visit);
}

/// Lists the legal moves that are in neither the mask of placements nor that of figures.
pub(in crate::carcassonne) fn list_moves(game: &Carcassonne, state: &State, visit: Visit<'_>) {
    match state.turn.step {
        Step::Lay | Step::Figure if state.turn.listed == 0 => {}
        Step::Lay => visit(Move::Discard),
        Step::Figure => list_actions_elsewhere(game, state, visit),
        Step::Flock => [Move::Grow, Move::Herd].into_iter().for_each(visit),
        Step::Portal => {
            portal::destinations(game, state).for_each(|it| visit(Move::PortalTo(it.0.cell)))
        }
        Step::Exchange => tower::list_exchanges(state, visit),
        Step::Dragon => dragon::steps(state).map(Move::Dragon).for_each(visit),
        Step::Ransom => {
            visit(Move::Decline);
            tower::list_ransoms(state, visit);
        }
        Step::Bridge => {
            visit(Move::Decline);
            bridges::free_bridges(game, state).map(Move::Bridge).for_each(visit);
        }
        Step::Capture => {
            visit(Move::Decline);
            tower::in_reach(state).map(Move::Capture).for_each(visit);
        }
        Step::Castle => [Move::Decline, castles::on_offer(state)].into_iter().for_each(visit),
        Step::DrawTile
        | Step::DrawToken
        | Step::Bury
        | Step::DrawAnimal
        | Step::DrawLastAnimal
        | Step::Over => {}
    }
}

/// The listed move that has `n` others before it.
#[inline(never)]
pub(in crate::carcassonne) fn nth_listed_move(game: &Carcassonne, state: &State, n: u32) -> Move {
    let (mut found, mut passed) = (Move::NoFigure, 0);
    list_moves(game, state, &mut |choice| {
        found = if passed == n { choice } else { found };
        passed += 1;
    });
    found
}

/// For a decision whose moves are all listed.
#[inline(never)]
pub(in crate::carcassonne) fn random_listed_move(
    game: &Carcassonne,
    state: &State,
    rng: &mut Rng,
) -> Move {
    if state.turn.step == Step::Flock {
        return [Move::Grow, Move::Herd][rng.below(2) as usize];
    }
    let mut count = 0;
    list_moves(game, state, &mut |_| count += 1);
    nth_listed_move(game, state, rng.below(count))
}

/// Makes a move that the base game and the shepherds do not have. It gives the further step that
/// its phase waits for, if there is one.
#[inline(never)]
pub(in crate::carcassonne) fn make_move(
    game: &Carcassonne,
    state: &mut State,
    choice: Move,
    sink: &mut impl Sink,
) -> Option<Step> {
    match choice {
        Move::Discard => return Some(laying::discard::<true>(game, state, sink)),
        Move::Portal => return Some(Step::Portal),
        Move::PortalTo(cell) => return Some(portal::go_to(game, state, cell)),
        Move::Floor(cell) => return tower::add_floor(state, cell),
        Move::Capture(figure) => return tower::capture(state, figure, sink),
        Move::Dragon(cell) => return dragon::step(game, state, cell, sink),
        Move::Castle(part) => return castles::build(game, state, part, sink),
        Move::Decline if state.turn.step == Step::Castle => return castles::offer(game, state),
        Move::Decline => {}
        Move::Barn(corner) => barn::place(game, state, corner),
        Move::OnTower(kind, cell) => state.put(game.figure(state, kind, Place::Tower(cell))),
        Move::Acrobat(cell) => big_top::place_acrobat(game, state, cell),
        Move::ScorePyramid(cell) => big_top::score_pyramid(game, state, cell, sink),
        Move::Fairy(figure) => fairy::move_to(state, figure),
        Move::Princess(knight) => dragon::send_knight_home(state, knight, sink),
        Move::Exchange(kind) => tower::exchange(state, kind, sink),
        Move::Ransom(kind, holder) => tower::pay_ransom(game, state, (kind, holder), sink),
        Move::Bridge(axis) => bridges::build(game, state, (state.newest().cell, axis), sink),
        Move::BigMeeple(_)
        | Move::BigMonk
        | Move::Ringmaster(_)
        | Move::RingmasterMonk
        | Move::Builder(_)
        | Move::Pig(_) => match choice.placing()? {
            (kind, Spot::Part(part)) => placing::put_on_part(game, state, kind, part),
            (kind, Spot::Cloister) => placing::put_on_cloister(game, state, kind),
        },
        Move::Lay { .. }
        | Move::Grow
        | Move::Herd
        | Move::NoFigure
        | Move::Meeple(_)
        | Move::Monk
        | Move::Abbot
        | Move::RecallAbbot
        | Move::Shepherd(_) => unreachable!("the turn makes these"),
    }
    None
}
