//! The moves of the expansions: which are legal, and whose rules make them.
//!
//! Actions away from the new tile are numbered candidates, of which some are illegal. So a random
//! move tries a few, and lists none.

use arrayvec::ArrayVec;

use super::{
    abbot, barn, big_top, bridges, castles, dragon, fairy, portal, shepherds, tower, traders,
};
use crate::carcassonne::events::Sink;
use crate::carcassonne::figure_moves::FigureMoves;
use crate::carcassonne::figures::{FigureKind, Place};
use crate::carcassonne::moves::Spot;
use crate::carcassonne::rules::Expansion;
use crate::carcassonne::state::{Laid, Step};
use crate::carcassonne::tiles::Mark;
use crate::carcassonne::{Carcassonne, FigureId, Move, State, hands, laying, placing};
use crate::chance::Rng;
use crate::grid::MAX_TILES;

/// Is given each move of a list.
pub(super) type Visit<'a> = &'a mut dyn FnMut(Move);

/// The one action of a turn: a figure on the new tile, or something elsewhere.
#[inline(never)]
pub(in crate::carcassonne) fn offer_actions(game: &Carcassonne, state: &mut State) -> Option<Step> {
    let tile = state.newest();
    let mut moves = FigureMoves::NOTHING;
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
    let elsewhere = Elsewhere::count(game, state);
    state.turn.figures = moves;
    state.turn.expanded.elsewhere = elsewhere;
    state.turn.listed = elsewhere.len();
    (moves != FigureMoves::NOTHING || elsewhere.moves(game, state).next().is_some())
        .then_some(Step::Figure)
}

/// How many candidates there are for each kind of action away from the new tile. A candidate has
/// a number and may be illegal, so a random move can try a few and need not list them all.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Elsewhere {
    fairy: u16,
    princess: u16,
    towers: u16,
    pyramids: u16,
}

impl Elsewhere {
    #[inline(always)]
    fn count(game: &Carcassonne, state: &State) -> Self {
        let figures_if = |condition| state.figures.len() as u16 * u16::from(condition);
        Self {
            fairy: figures_if(game.deck.brings(Expansion::PrincessAndDragon)),
            princess: figures_if(game.deck.face(state.newest().face).marks.has(Mark::Princess)),
            towers: tower::candidates(state),
            pyramids: state.expanded.pyramids.len() as u16,
        }
    }

    fn len(self) -> u16 {
        self.fairy + self.princess + self.towers + self.pyramids
    }

    #[inline(always)]
    fn get(self, game: &Carcassonne, state: &State, n: u16) -> Option<Move> {
        let Some(n) = n.checked_sub(self.fairy) else {
            return fairy::move_for(game, state, FigureId(n as u8));
        };
        let Some(n) = n.checked_sub(self.princess) else {
            return dragon::princess_move(game, state, FigureId(n as u8));
        };
        let Some(n) = n.checked_sub(self.towers) else { return tower::candidate(state, n.into()) };
        big_top::move_for(game, state, state.expanded.pyramids[usize::from(n)])
    }

    #[inline(always)]
    fn moves(self, game: &Carcassonne, state: &State) -> impl Iterator<Item = Move> {
        (0..self.len()).filter_map(move |n| self.get(game, state, n))
    }
}

/// The parts of `tile` that could take a meeple, a bit for each.
#[inline(always)]
pub(super) fn free_parts(game: &Carcassonne, state: &State, tile: Laid) -> u8 {
    if !FigureKind::CLAIMING.iter().any(|&kind| state.holds(state.turn.owner, kind)) {
        return 0;
    }
    let face = game.deck.face(tile.face);
    let mut free = placing::unclaimed_parts(game, state, tile);
    let feature = |part| state.features.get(tile.first.part(part));
    for field in face.fields().filter(|&field| !game.takes_farmer(feature(field))) {
        free &= !(1 << field);
    }
    free | face.bridge.map_or(0, |bridge| u8::from(!feature(bridge).has_meeples()) << bridge)
}

/// Adds each kind of meeple in hand on these parts, and on the monastery if there is one.
#[inline(always)]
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

/// Lists the legal moves that are in neither the mask of placements nor that of figures.
pub(in crate::carcassonne) fn list_moves(game: &Carcassonne, state: &State, visit: Visit<'_>) {
    match state.turn.step {
        Step::Lay | Step::Figure if state.turn.listed == 0 => {}
        Step::Lay => visit(Move::Discard),
        Step::Figure => state.turn.expanded.elsewhere.moves(game, state).for_each(visit),
        Step::Flock => [Move::Grow, Move::Herd].into_iter().for_each(visit),
        Step::Portal => {
            portal::destinations(game, state).for_each(|(tile, _)| visit(Move::PortalTo(tile.cell)))
        }
        Step::Pick => hands::picks(state).for_each(visit),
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

/// A random move of a decision that has listed ones.
#[inline(never)]
pub(in crate::carcassonne) fn random_move(
    game: &Carcassonne,
    state: &State,
    rng: &mut Rng,
) -> Move {
    let turn = &state.turn;
    if turn.step == Step::Lay {
        let n = rng.below(state.placements.len() + 1).checked_sub(1);
        return n.map_or(Move::Discard, |n| state.nth_placement(n, game.cpu));
    }
    if turn.step == Step::Figure {
        let masked = turn.figures.len();
        let listed = u32::from(turn.listed);
        loop {
            let n = rng.below(listed + masked);
            if n >= listed {
                return turn.figures.nth(n - listed, game.cpu);
            } else if let Some(choice) = turn.expanded.elsewhere.get(game, state, n as u16) {
                return choice;
            }
        }
    }
    // The longest list is that of the tiles that a portal leads to.
    let mut moves = ArrayVec::<Move, MAX_TILES>::new();
    list_moves(game, state, &mut |choice| moves.push(choice));
    moves[rng.below(moves.len() as u32) as usize]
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
        Move::Pick(tile) => return hands::pick(game, state, tile, sink),
        Move::Discard if game.has_hands() => return hands::discard(state, sink),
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
