//! The house rule `hand_size`: players pick the tile to lay from a hand of their own, face up.

use super::deck::{KindId, Layer, TileBits};
use super::events::Sink;
use super::moves::{Move, TileId};
use super::rules::MAX_HAND;
use super::state::Step;
use super::turn::Phase;
use super::{Carcassonne, State, laying};
use crate::game::{BySeat, Seat};
use crate::grid::bits;

/// The tiles of one seat, in the order drawn.
#[derive(Clone, Copy, Debug, Default)]
struct Hand {
    tiles: [KindId; MAX_HAND as usize],
    len: u8,
}

/// The tiles that have been drawn and not picked. Without the house rule there are none.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hands {
    by_seat: BySeat<Hand>,
    /// In all hands together.
    pub(super) held: u8,
    /// In `Step::Pick`, the places in the owner's hand that are on offer, a bit for each.
    offered: u8,
}

impl State {
    /// A seat's tiles in the order drawn, without the one that it has picked.
    pub(crate) fn hand(&self, seat: Seat) -> &[KindId] {
        let hand = &self.hands.by_seat[seat];
        &hand.tiles[..hand.len.into()]
    }

    /// Whether a seat has a tile to draw or to pick.
    #[inline(always)]
    pub(super) fn has_a_tile_for(&self, seat: Seat) -> bool {
        self.pile.has_a_tile() || self.hands.by_seat[seat].len > 0
    }
}

impl Carcassonne {
    #[inline(always)]
    pub(crate) fn has_hands(&self) -> bool {
        self.rules.hand_size > 1
    }

    /// The tiles that may yet be laid: those unseen, and those in hands.
    #[inline(always)]
    pub(crate) fn tiles_to_come(&self, state: &State) -> TileBits {
        if state.hands.held == 0 { state.pile.unseen } else { self.unseen_and_held(state) }
    }

    #[inline(never)]
    fn unseen_and_held(&self, state: &State) -> TileBits {
        let mut tiles = state.pile.unseen;
        for &kind in Seat::all(self.players).flat_map(|seat| state.hand(seat)) {
            self.deck.copies_of(kind).find(|&copy| tiles.insert(copy));
        }
        tiles
    }
}

/// The owner draws until the hand is full, and then picks. A river tile is laid as it is drawn.
/// There is no step for an owner without any tile.
#[inline(never)]
pub(super) fn draw_or_pick(game: &Carcassonne, state: &mut State) -> Option<Step> {
    let hand = state.hands.by_seat[state.turn.owner];
    let tiles = &hand.tiles[..hand.len.into()];
    let has_river = tiles.iter().any(|&kind| game.deck.kind(kind).layer > Layer::Land);
    if hand.len < game.rules.hand_size && !has_river && state.pile.has_a_tile() {
        return Some(Step::DrawTile);
    }
    let mut different = 0;
    let mut fitting = 0;
    for (place, &kind) in
        tiles.iter().enumerate().filter(|&(place, kind)| !tiles[..place].contains(kind))
    {
        state.turn.drawn = kind;
        different |= 1 << place;
        fitting |= u8::from(laying::find_placements::<true>(game, state)) << place;
    }
    state.hands.offered = if fitting == 0 { different } else { fitting };
    (different != 0).then_some(Step::Pick)
}

/// Adds the tile drawn to the owner's hand.
#[inline(never)]
pub(super) fn keep_drawn_tile(game: &Carcassonne, state: &mut State) {
    let hand = &mut state.hands.by_seat[state.turn.owner];
    hand.tiles[usize::from(hand.len)] = state.turn.drawn;
    hand.len += 1;
    state.hands.held += 1;
    state.turn.step = draw_or_pick(game, state).expect("the hand has a tile");
}

/// Each different tile in hand that fits or, if none does, each different tile.
pub(super) fn picks(state: &State) -> impl Iterator<Item = Move> {
    let hand = state.hand(state.turn.owner);
    bits(state.hands.offered.into()).map(|place| Move::Pick(TileId(hand[place])))
}

/// Takes a tile from the hand, to be laid. One that fits nowhere is discarded.
pub(super) fn pick(
    game: &Carcassonne,
    state: &mut State,
    TileId(kind): TileId,
    sink: &mut impl Sink,
) -> Option<Step> {
    let place = state.hand(state.turn.owner).iter().position(|&held| held == kind);
    let place = place.expect("the tile is in hand");
    let hand = &mut state.hands.by_seat[state.turn.owner];
    hand.tiles.copy_within(place + 1.., place);
    hand.len -= 1;
    state.hands.held -= 1;
    state.turn.drawn = kind;
    if !laying::find_placements::<true>(game, state) {
        return discard(state, sink);
    }
    state.turn.phase = Phase::Lay;
    Some(Step::Lay)
}

/// The turn goes back to its draw, or ends if the owner has no tile left.
pub(super) fn discard(state: &mut State, sink: &mut impl Sink) -> Option<Step> {
    laying::note_discard(state, sink);
    state.turn.phase =
        if state.has_a_tile_for(state.turn.owner) { Phase::Ransom } else { Phase::LAST };
    None
}

/// The first seat from `next` on that has a tile. If none has, the game ends in `next`'s turn.
#[inline(never)]
pub(super) fn first_with_a_tile(game: &Carcassonne, state: &State, next: Seat) -> Seat {
    let round = std::iter::successors(Some(next), |seat| Some(seat.next(game.players)));
    round.take(game.players).find(|&seat| state.has_a_tile_for(seat)).unwrap_or(next)
}
