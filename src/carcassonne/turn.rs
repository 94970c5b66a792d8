//! A turn: its phases in order, and the phase that each move and draw belongs to.
//!
//! The turn is compiled twice. With `EXTENDED` false it holds nothing of any expansion or of hands,
//! and that copy plays a game that needs none.

use super::deck::KindId;
use super::events::Sink;
use super::expansions::{
    self, abbot, barn, big_top, bridges, castles, dragon, fairy, hills, shepherds, tower, traders,
};
use super::figure_moves::FigureMoves;
use super::figures::FigureKind;
use super::moves::{Drawn, Move};
use super::state::Step;
use super::{Carcassonne, State, hands, laying, placing, scoring};
use crate::game::Seat;
use crate::grid::TileIndex;

/// Makes [`Phase`] and `play_phases` from one list. An entry's expression begins the phase, and
/// gives the [`Step`] that the turn must wait for, if any.
macro_rules! phases {
    (|$game:ident, $state:ident, $sink:ident| $(
        $(#[$doc:meta])* $phase:ident $(if $condition:expr)? => $begin:expr,
    )*) => {
        /// The parts of a turn, in order.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(super) enum Phase {
            /// Nothing has happened yet.
            Start,
            $($(#[$doc])* $phase,)*
        }

        impl Phase {
            pub(super) const LAST: Self = *[$(Self::$phase),*].last().unwrap();
        }

        /// Plays the phases after `done` until one waits, and says whether one does. The list is
        /// unrolled, so that a known `done` leaves only the phases after it.
        #[inline(always)]
        fn play_phases<const EXTENDED: bool>(
            $game: &Carcassonne,
            $state: &mut State,
            done: Phase,
            $sink: &mut impl Sink,
        ) -> bool {
            $(if done < Phase::$phase $(&& $condition)? && let Some(step) = $begin {
                $state.turn.phase = Phase::$phase;
$state.turn.step = step;
                return true;
            })*
            false
        }
    };
}

phases! { |game, state, sink|
    /// Score a point if the fairy is with you.
    Fairy if EXTENDED && game.deck.is_expanded => fairy::pay_for_the_turn(game, state, sink),
    /// Buy a prisoner back, if you wish.
    Ransom if EXTENDED && game.deck.is_expanded => tower::offer_ransom(game, state),
    /// Draw a tile, or fill your hand and pick one. With none left, the game ends.
    Draw => Some(laying::draw_or_finish::<EXTENDED>(game, state, sink)),
    /// Lay it, with a bridge if it needs one. If it fits nowhere, discard it and draw again.
    Lay => Some(laying::offer_placements::<EXTENDED>(game, state, sink)),
    /// A hill takes the next tile beneath it.
    Hill if EXTENDED => hills::take_tile(game, state),
    /// Build a bridge on it, if you wish.
    Bridge if EXTENDED && game.deck.is_expanded => bridges::offer_free_bridge(game, state),
    /// Sheep & Shepherds: if the tile extends your shepherd's field, grow or herd.
    FlockBeforeFigure if EXTENDED => shepherds::choose_before_figure(game, state),
    /// Place a figure, or take another action. A new shepherd grows at once.
    Figure => placing::offer_figures::<EXTENDED>(game, state),
    /// Hills & Sheep: if the tile extends your shepherd's field, grow or herd.
    FlockAfterFigure if EXTENDED => shepherds::choose_after_figure(game, state),
    /// Hills & Sheep: herd the flocks that are due.
    HerdBeforeDragon if EXTENDED && game.herds_before_dragon() =>
        shepherds::herd_due_flocks(game, state, sink),
    /// The dragon walks, a step for each seat in turn.
    Dragon if EXTENDED && game.deck.is_expanded => dragon::start_walk(game, state),
    /// Sheep & Shepherds: herd the flock that is due, if the dragon has left its shepherd.
    HerdAfterDragon if EXTENDED && !game.herds_before_dragon() =>
        shepherds::herd_own_flock(game, state, sink),
    /// The knight's owner may make a castle of each small city that the tile has finished.
    Castle if EXTENDED && game.deck.is_expanded => castles::offer(game, state),
    /// Take the goods of the cities that are finished.
    Goods if EXTENDED && game.deck.is_expanded => traders::hand_out_goods(game, state, sink),
    /// Score the roads, cities and monasteries that are finished.
    Score => scoring::score_finished::<EXTENDED>(game, state, sink),
    /// Score the farmers on a barn's field.
    Barn if EXTENDED && game.deck.is_expanded => barn::score_farmers(game, state, sink),
    /// Score the castles in whose fiefs something is finished.
    Fiefs if EXTENDED && game.deck.is_expanded => castles::score(game, state, sink),
    /// The big top moves to a new circus, and the one that it leaves is scored.
    Circus if EXTENDED && game.deck.is_expanded => big_top::move_on(game, state),
}

/// The turn in progress.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    pub(super) phase: Phase,
    pub(crate) step: Step,
    /// Whose turn it is.
    pub(crate) owner: Seat,
    /// The seat that decides or draws now. A phase may hand this to another seat, and it returns
    /// to the owner when that phase is done.
    pub(crate) seat: Seat,
    /// The tile in hand, from `Step::Lay` on.
    pub(crate) drawn: KindId,
    /// Whether the tile has closed any feature.
    pub(super) closed: bool,
    pub(super) flock: shepherds::FlockTurn,
    /// Valid in `Step::Figure`.
    pub(crate) figures: FigureMoves,
    /// The tile that they go on.
    pub(super) target: TileIndex,
    /// In `Step::Lay` and `Step::Figure`, the candidates for moves that no mask holds.
    pub(crate) listed: u16,
    pub(crate) expanded: expansions::ExpandedTurn,
}

impl Turn {
    pub(super) fn first() -> Self {
        Self {
            phase: Phase::Start,
            step: Step::DrawTile,
            owner: Seat::FIRST,
            seat: Seat::FIRST,
            drawn: KindId::default(),
            closed: false,
            flock: shepherds::FlockTurn::default(),
            figures: FigureMoves::NOTHING,
            target: 0,
            listed: 0,
            expanded: Default::default(),
        }
    }
}

/// Makes a move, and plays on to the next decision or draw.
#[inline(always)]
pub(super) fn make_move<const EXTENDED: bool>(
    game: &Carcassonne,
    state: &mut State,
    choice: Move,
    sink: &mut impl Sink,
) {
    match choice {
        Move::Lay { cell, rotation } => {
            laying::lay_drawn_tile::<EXTENDED>(game, state, (cell, rotation), sink);
            return play_on::<EXTENDED>(game, state, Phase::Lay, sink);
        }
        Move::Grow => return wait_or_play_on(game, shepherds::grow(state), state, sink),
        Move::Herd => return wait_or_play_on(game, shepherds::call_herd(state), state, sink),
        Move::Shepherd(part) => {
            return wait_or_play_on(game, shepherds::place(game, state, part), state, sink);
        }
        Move::NoFigure => {}
        Move::Meeple(part) => placing::put_on_part(game, state, FigureKind::Meeple, part),
        Move::Monk => placing::put_on_cloister(game, state, FigureKind::Meeple),
        Move::Abbot => placing::put_on_cloister(game, state, FigureKind::Abbot),
        Move::RecallAbbot => abbot::recall(game, state, sink),
        Move::BigMeeple(_)
        | Move::BigMonk
        | Move::Ringmaster(_)
        | Move::RingmasterMonk
        | Move::Builder(_)
        | Move::Pig(_)
        | Move::Barn(_)
        | Move::Portal
        | Move::PortalTo(_)
        | Move::OnTower(..)
        | Move::Acrobat(_)
        | Move::ScorePyramid(_)
        | Move::Fairy(_)
        | Move::Princess(_)
        | Move::Floor(_)
        | Move::Capture(_)
        | Move::Exchange(_)
        | Move::Ransom(..)
        | Move::Bridge(_)
        | Move::Castle(_)
        | Move::Dragon(_)
        | Move::Decline
        | Move::Discard
        | Move::Pick(_) => {
            let further = expansions::make_move(game, state, choice, sink);
            return wait_or_play_on(game, further, state, sink);
        }
    }
    play_on::<EXTENDED>(game, state, Phase::Figure, sink);
}

/// Takes a draw, and plays on to the next decision or draw.
#[inline(always)]
pub(super) fn take_draw<const EXTENDED: bool>(
    game: &Carcassonne,
    state: &mut State,
    drawn: Drawn,
    sink: &mut impl Sink,
) {
    let Drawn::Tile(kind) = drawn else { return take_other_draw(game, state, drawn, sink) };
    laying::reveal(game, state, kind);
    if EXTENDED && game.has_hands() {
        return hands::keep_drawn_tile(game, state);
    }
    play_on::<EXTENDED>(game, state, Phase::Draw, sink);
}

#[inline(never)]
fn take_other_draw(game: &Carcassonne, state: &mut State, drawn: Drawn, sink: &mut impl Sink) {
    let mut further = None;
    match drawn {
        Drawn::Tile(_) => unreachable!("a tile is not taken here"),
        Drawn::Buried(_) => state.pile.bury(),
        Drawn::Token(token) => shepherds::take_token(state, token, sink),
        Drawn::Animal(points) => further = big_top::turn_over(game, state, points, sink),
    }
    wait_or_play_on(game, further, state, sink);
}

/// Plays the phases after `done`, into the next turn if none of them waits.
#[inline(always)]
pub(super) fn play_on<const EXTENDED: bool>(
    game: &Carcassonne,
    state: &mut State,
    done: Phase,
    sink: &mut impl Sink,
) {
    if !play_phases::<EXTENDED>(game, state, done, sink) {
        if !(EXTENDED && expansions::takes_second_tile(game, state, sink)) {
            let mut next = state.turn.owner.next(game.players);
            if EXTENDED && game.has_hands() {
                next = hands::first_with_a_tile(game, state, next);
            }
            state.turn.owner = next;
            state.turn.seat = next;
        }
        play_phases::<EXTENDED>(game, state, Phase::Start, sink);
    }
}

/// After a move or draw of an expansion: the phase waits for a `further` step, or is done and the
/// owner decides again. One copy of the turn, outside the hot loop, serves them all.
#[inline(never)]
fn wait_or_play_on(
    game: &Carcassonne,
    further: Option<Step>,
    state: &mut State,
    sink: &mut impl Sink,
) {
    match further {
        Some(step) => state.turn.step = step,
        None => {
            state.turn.seat = state.turn.owner;
            play_on::<true>(game, state, state.turn.phase, sink);
        }
    }
}
