//! The unseen tiles, and the deal that puts them in order.
//!
//! A deal has no cursor: which draw comes next follows from the state. So two copies of a position
//! meet the same future, which is how a decision is forked and how a search compares moves.
//!
//! A tile under a hill is never named in the state, and stays among the unseen ones. Dragon tiles
//! lie at the bottom of a deal, and are shuffled in by swaps that follow from the seed and the
//! tiles left.

use super::Carcassonne;
use super::bag::Tokens;
use super::deck::{Deck, KindId, Layer, TileBits};
use super::moves::{Draw, Drawn};
use super::state::{State, Step};
use super::tiles::Mark;
use crate::chance::Seed;
use crate::game::Seat;
use crate::grid::MAX_TILES;

/// Primes a little above the length of a line of search, so that lines in a row share no tiles.
const CUTS: [usize; 3] = [7, 11, 13];

/// The tiles that nobody has seen: a multiset, with no order.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pile {
    /// By kind. Each tile may be a kind of its own.
    counts: [u16; MAX_TILES],
    /// The same multiset, as the lowest-numbered copies of each kind.
    pub(crate) unseen: TileBits,
    /// Tiles still to be drawn. The other unseen ones lie under hills.
    pub(crate) left: u16,
    /// The dragon tiles among those, for as long as they wait for a volcano.
    pub(crate) set_aside: u16,
    /// The tiles that were left when they were shuffled in.
    left_at_volcano: u16,
}

impl Pile {
    pub(super) fn full(deck: &Deck) -> Self {
        let left = deck.copies.len() as u16;
        let is_dragon = |kind: &&KindId| deck.kind(**kind).layer == Layer::Dragon;
        let set_aside = deck.copies.iter().filter(is_dragon).count() as u16;
        let counts = [0; MAX_TILES];
        let unseen = TileBits::EMPTY;
        let mut pile = Self { counts, unseen, left, set_aside, left_at_volcano: 0 };
        for (copy, kind) in deck.copies.iter().enumerate() {
            pile.counts[kind.index()] += 1;
            pile.unseen.insert(copy);
        }
        pile
    }

    /// If every volcano is lost, the dragon tiles are never drawn.
    #[inline(always)]
    pub(super) fn has_a_tile(&self) -> bool {
        self.left > self.set_aside
    }

    pub(super) fn shuffle_in_the_dragon_tiles(&mut self) {
        if std::mem::take(&mut self.set_aside) > 0 {
            self.left_at_volcano = self.left;
        }
    }

    /// The unseen copies of a kind.
    pub(crate) fn count(&self, kind: KindId) -> u16 {
        self.counts[kind.index()]
    }

    #[inline(always)]
    pub(super) fn reveal(&mut self, deck: &Deck, kind: KindId) {
        let count = &mut self.counts[kind.index()];
        *count -= 1;
        self.unseen.remove(usize::from(deck.kind(kind).first_copy + *count));
        self.left -= 1;
    }

    /// The top tile goes under a hill. It stays unseen, so the state never learns which it was.
    pub(super) fn bury(&mut self) {
        self.left -= 1;
    }
}

/// An order of the unseen tiles, and each seat's luck with the tokens.
#[derive(Clone, Debug)]
pub struct Deal {
    /// From the bottom of the pile up.
    tiles: [KindId; MAX_TILES],
    /// So many at the bottom were set aside when it was dealt, and so many are not of the river.
    set_aside: u16,
    land: u16,
    /// The tiles beneath the first volcano, into which those have been shuffled; else 0.
    under_volcano: u16,
    tokens: Seed,
    /// A draw of a token that is not left to `tokens`, and how far into the bag it reaches, of 2^32.
    set_draw: Option<(TokenDraw, u32)>,
}

/// A seat, and the tokens that it has drawn before.
type TokenDraw = (Seat, u64);

fn next_token_draw(state: &State) -> TokenDraw {
    let seat = state.turn.seat;
    (seat, state.players[seat].counts.tokens_drawn.into())
}

impl Deal {
    /// With `pair_decks`, each physical tile is placed by its own hash, whatever else is in the deck.
    #[inline(always)]
    pub(super) fn new(game: &Carcassonne, pile: &Pile, seed: Seed) -> Self {
        let deck = &game.deck;
        let tokens = seed.child(const { Seed::label("tokens") });
        let set_aside = pile.set_aside;
        let mut deal = Self {
            tiles: [KindId::default(); MAX_TILES],
            set_aside,
            land: 0,
            under_volcano: 0,
            tokens,
            set_draw: None,
        };
        let order = seed.child(const { Seed::label("tiles") });
        let tiles = &mut deal.tiles[..pile.unseen.len() as usize];
        if tiles.len() == deck.copies.len() {
            tiles.copy_from_slice(&deck.copies);
        } else {
            let mut places = tiles.iter_mut();
            pile.unseen.iter().for_each(|copy| {
                places.next().into_iter().for_each(|place| *place = deck.copies[copy])
            });
        }
        let mut rng = order.rng();
        let below = |layer| {
            let above = tiles.iter().rev().take_while(|&&kind| deck.kind(kind).layer >= layer);
            tiles.len() - above.count()
        };
        let lake = below(Layer::Lake);
        let river = below(Layer::River);
        deal.land = lake as u16;
        if game.pair_decks {
            sort_by_hash(deck, pile, order, tiles);
        } else {
            rng.shuffle(&mut tiles[set_aside.into()..lake]);
            rng.shuffle(&mut tiles[river..]);
            if set_aside > 0 {
                rng.shuffle(&mut tiles[..set_aside.into()]);
            }
        }
        if set_aside > 0 {
            deal.expect_the_first_volcano(game, pile);
        }
        deal
    }

    /// The `number`th of a series that covers the next draws evenly. One order is cut further down
    /// for each deal, so that every tile comes once to every place. The next token steps through the
    /// bag by the golden ratio.
    pub(crate) fn in_series(game: &Carcassonne, state: &State, series: Seed, number: u32) -> Self {
        const GOLDEN: u32 = 0x9e37_79b9;
        let pile = &state.pile;
        // Dragon tiles that are set aside go under a volcano, which a cut would move.
        let period = if pile.set_aside > 0 { 1 } else { pile.unseen.len().max(1) };
        let order = series.child((number / period).into());
        let mut deal = Self::new(game, pile, order);
        let land = &mut deal.tiles[..deal.land.into()];
        if period > 1 && !land.is_empty() {
            let step = CUTS.into_iter().find(|cut| !land.len().is_multiple_of(*cut)).unwrap_or(1);
            land.rotate_right((number % period) as usize * step % land.len());
            deal.tokens = deal.tokens.child(number.into());
        }
        let start = series.child(const { Seed::label("token") }).below(u32::MAX);
        deal.set_draw =
            Some((next_token_draw(state), start.wrapping_add(number.wrapping_mul(GOLDEN))));
        deal
    }

    /// Nearly always the first volcano is laid, so the dragon tiles are shuffled in beneath it now.
    /// With hands, one that has left the pile may be laid before any draw.
    #[inline(never)]
    fn expect_the_first_volcano(&mut self, game: &Carcassonne, pile: &Pile) {
        let is_volcano = |kind: &KindId| game.deck.kind(*kind).tile.shape.marks.has(Mark::Volcano);
        let tiles = &self.tiles[..pile.left.into()];
        let place =
            if game.has_hands() { Some(tiles.len()) } else { tiles.iter().rposition(is_volcano) };
        let Some(place) = place else { return };
        self.under_volcano = place as u16;
        for [one, other] in self.swaps(self.under_volcano) {
            self.tiles.swap(one.into(), other.into());
        }
    }

    /// The last steps of a Fisher-Yates shuffle, which mix the dragon tiles into the land among so
    /// many tiles `left`.
    fn swaps(&self, left: u16) -> impl DoubleEndedIterator<Item = [u16; 2]> + use<> {
        let luck = self.tokens.child(const { Seed::label("dragons") });
        let tiles = left.min(self.land);
        let other = move |one: u16| one + luck.child(one.into()).below((tiles - one).into()) as u16;
        (0..self.set_aside).rev().map(move |one| [one, other(one)])
    }

    #[inline(always)]
    pub(super) fn top_tile(&self, pile: &Pile) -> KindId {
        let top = pile.left - 1;
        self.tiles
            [usize::from(if top < self.under_volcano { self.place_of(top, pile) } else { top })]
    }

    /// Where the tile for a place beneath the first volcano is. If that volcano was discarded or went
    /// under a hill, this follows the place back through the shuffle that a later one has caused, if
    /// any, and on through the one that was expected.
    #[cold]
    fn place_of(&self, mut place: u16, pile: &Pile) -> u16 {
        if pile.left_at_volcano == self.under_volcano {
            return place;
        }
        let swap = |place, [one, other]: [u16; 2]| {
            if place == one {
                other
            } else if place == other {
                one
            } else {
                place
            }
        };
        if pile.set_aside == 0 {
            place = self.swaps(pile.left_at_volcano).rev().fold(place, swap);
        }
        self.swaps(self.under_volcano).fold(place, swap)
    }

    /// The draw of a state that waits for anything but a tile to lay. Tokens go back in the bag, so
    /// a draw is keyed by the seat and the draws it has made. Animals do not, and go by their number.
    #[inline(never)]
    pub(super) fn other_draw(&self, state: &State) -> Draw {
        let pick = |luck: Seed, tokens: &Tokens| tokens.nth(luck.below(tokens.len()));
        let animals = &state.expanded.animals;
        Draw(if state.turn.step == Step::DrawToken {
            let draw @ (seat, before) = next_token_draw(state);
            Drawn::Token(match self.set_draw.filter(|set| set.0 == draw) {
                Some((_, reach)) => {
                    state.bag.nth(((u64::from(reach) * u64::from(state.bag.len())) >> 32) as u32)
                }
                None => pick(self.tokens.child(seat.index() as u64).child(before), &state.bag),
            })
        } else if state.turn.step == Step::Bury {
            Drawn::Buried(self.top_tile(&state.pile))
        } else {
            let luck = self.tokens.child(const { Seed::label("animals") });
            Drawn::Animal(pick(luck.child(animals.len().into()), animals))
        })
    }
}

fn sort_by_hash(deck: &Deck, pile: &Pile, order: Seed, tiles: &mut [KindId]) {
    let keyed = pile.unseen.iter().map(|copy| {
        let id = deck.copies[copy];
        let kind = deck.kind(deck.copies[copy]);
        let layer = if pile.set_aside > 0 { kind.layer } else { kind.layer.max(Layer::Land) };
        (layer, order.child(kind.label).child(copy as u64 - u64::from(kind.first_copy)), id)
    });
    let mut keyed: arrayvec::ArrayVec<_, MAX_TILES> = keyed.collect();
    keyed.sort_unstable_by_key(|&(layer, hash, _)| (layer, hash));
    tiles.iter_mut().zip(keyed).for_each(|(tile, (.., id))| *tile = id);
}
