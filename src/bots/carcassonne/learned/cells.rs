//! What the unseen tiles can do in an open cell. That follows from the cell's needs alone.

use arrayvec::ArrayVec;

use crate::bots::carcassonne::odds::{Needs, closes};
use crate::carcassonne::deck::{Deck, TileBits};
use crate::carcassonne::tiles::{PartKind, Piece, Terrain};
use crate::carcassonne::{Carcassonne, State};
use crate::game::{BySeat, Game, Seat, SeatSet};
use crate::grid::Side;

/// Chances that multiply over the cells that a feature faces.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Chances(pub(super) [f32; 8]);

impl Chances {
    pub(super) const CERTAIN: Self = Self([1.0; 8]);

    /// A guess that it is closed by the end, allowing for the wait and for rivals.
    pub(super) const FINISHED: usize = 0;
    /// The same for being filled by any tile.
    pub(super) const FILLED: usize = 1;
    /// That one seat will draw a tile that fits, and one that closes it.
    pub(super) const FITTING: usize = 2;
    pub(super) const CLOSING: usize = 3;
    /// That the next tile does not fit, and that it closes it.
    pub(super) const MISSED_NOW: usize = 4;
    pub(super) const CLOSED_NOW: usize = 5;
    /// 1 if any unseen tile fits. The last place is spare.
    pub(super) const FILLABLE: usize = 6;

    #[inline(always)]
    pub(super) fn times(&mut self, other: &Self) {
        // Both are read first, or the compiler multiplies lane by lane for fear of an overlap.
        let [ours, theirs] = [self.0, other.0];
        self.0 = std::array::from_fn(|lane| ours[lane] * theirs[lane]);
    }
}

/// What the seats can do with the tiles in their hands, in one cell or in all those of a feature.
#[derive(Clone, Copy, Default)]
pub(super) struct Held(u32);

impl Held {
    pub(super) const NOTHING: Self = Self(0);

    fn in_cell(fitting: SeatSet, closing: SeatSet) -> Self {
        let [fitting, closing] = [fitting, closing].map(|seats| seats.index() as u8);
        Self(u32::from_le_bytes([fitting, closing, !fitting, !closing]))
    }

    #[inline(always)]
    pub(super) fn add(&mut self, other: Self) {
        self.0 |= other.0;
    }

    /// Whether `seat` can fill some cell, close some, fill all, and close all.
    #[inline(always)]
    pub(super) fn by(self, seat: Seat) -> [f32; 4] {
        let [fills, closes, cannot_fill, cannot_close] = self.0.to_le_bytes();
        [fills, closes, fills & !cannot_fill, closes & !cannot_close]
            .map(|seats| f32::from(seats >> seat.index() & 1))
    }
}

/// Where a city, road or field of a neighbour faces the cell.
#[derive(Clone, Copy)]
pub(super) struct End {
    pub(super) side: u8,
    /// In the neighbour's [`Border`](crate::carcassonne::face::Border).
    pub(super) place: u8,
    pub(super) kind: PartKind,
}

/// Two ends that some tiles join.
pub(super) struct Pair {
    pub(super) ends: [u8; 2],
    tiles: TileBits,
    /// That one seat will draw such a tile, and that the next tile is one.
    pub(super) chance: f32,
    pub(super) soon: f32,
    /// The seats that hold one.
    pub(super) holders: SeatSet,
}

pub(super) struct CellOdds {
    pub(super) ends: ArrayVec<End, 12>,
    pub(super) pairs: Vec<Pair>,
    fitting: TileBits,
    /// By kind of part, the tiles that leave nothing open of what they continue.
    closing: [TileBits; 3],
    pub(super) chances: [Chances; 3],
    pub(super) held: [Held; 3],
    /// The pile that the chances are for.
    pile: u64,
}

/// Worked out for each kind of cell when it is first met.
pub(super) struct Cells {
    by_needs: Vec<Option<Box<CellOdds>>>,
    unseen: TileBits,
    left: usize,
    /// A copy of each kind of tile in hand.
    hands: BySeat<TileBits>,
    /// Counts the different piles seen.
    pile: u64,
    /// By the number of unseen tiles of a sort, the chance that one seat will draw any.
    drawing: [f32; 16],
}

impl Cells {
    pub(super) fn new() -> Self {
        let by_needs = Needs::all().map(|_| None).collect();
        let hands = BySeat::from_fn(|_| TileBits::EMPTY);
        Self { by_needs, unseen: TileBits::EMPTY, left: 0, hands, pile: 0, drawing: [0.0; _] }
    }

    /// Says whether the pile or a hand has changed.
    #[inline(always)]
    pub(super) fn follow(&mut self, game: &Carcassonne, state: &State) -> bool {
        let to_come = (game.tiles_to_come(state), state.tiles_left());
        let has_other_hands = game.has_hands() && self.follow_hands(game, state);
        let has_changed = self.pile == 0 || has_other_hands || (self.unseen, self.left) != to_come;
        if has_changed {
            (self.unseen, self.left) = to_come;
            self.pile += 1;
            let each = self.drawn() / game.players() as f32;
            let mut missed = 1.0;
            for drawing in &mut self.drawing {
                *drawing = 1.0 - missed;
                missed *= 1.0 - each;
            }
        }
        has_changed
    }

    /// Says whether they have changed.
    #[inline(never)]
    fn follow_hands(&mut self, game: &Carcassonne, state: &State) -> bool {
        let mut has_changed = false;
        for seat in Seat::all(game.players()) {
            let mut hand = TileBits::EMPTY;
            for &kind in state.hand(seat) {
                hand.insert(game.deck.copies_of(kind).start);
            }
            has_changed |= std::mem::replace(&mut self.hands[seat], hand) != hand;
        }
        has_changed
    }

    /// The share of the unseen tiles that will be drawn. The rest lie under hills.
    #[inline(always)]
    fn drawn(&self) -> f32 {
        self.left as f32 / self.unseen.len().max(1) as f32
    }

    #[inline(always)]
    pub(super) fn get(&mut self, game: &Carcassonne, needs: Needs) -> &CellOdds {
        if self.by_needs[needs.index()].as_ref().is_none_or(|odds| odds.pile != self.pile) {
            self.work_out(game, needs);
        }
        self.by_needs[needs.index()].as_deref().expect("it has just been worked out")
    }

    #[inline(never)]
    fn work_out(&mut self, game: &Carcassonne, needs: Needs) {
        game.cpu.run(
            #[inline(always)]
            |_| {
                let drawn = self.drawn();
                let unseen = &self.unseen;
                let left = self.left as f32;
                let odds = self.by_needs[needs.index()]
                    .get_or_insert_with(|| CellOdds::new(&game.deck, needs));
                let copies = game.deck.copies.len();
                let drawing = |tiles: u32| self.drawing[tiles.min(15) as usize];
                let all = unseen.len().max(1) as f32;
                let fitting = unseen.count_common(&odds.fitting, copies);
                let in_time =
                    |tiles: f32| 0.92 * drawn * tiles / (drawn * tiles + 1.0 + 0.035 * left);
                for (chances, closing) in odds.chances.iter_mut().zip(&odds.closing) {
                    let closing = unseen.count_common(closing, copies);
                    let detours = (left / 300.0).min(0.25) * (fitting - closing) as f32;
                    chances.0 = [
                        in_time(closing as f32 + detours),
                        in_time(fitting as f32),
                        drawing(fitting),
                        drawing(closing),
                        1.0 - fitting as f32 / all,
                        closing as f32 / all,
                        fitting.min(1) as f32,
                        1.0,
                    ];
                }
                for pair in &mut odds.pairs {
                    let tiles = unseen.count_common(&pair.tiles, copies);
                    pair.chance = drawing(tiles);
                    pair.soon = tiles as f32 / all;
                }
                if game.has_hands() {
                    odds.note_hands(game, &self.hands);
                }
                odds.pile = self.pile;
            },
        );
    }
}

impl End {
    /// Whether a piece of a tile in the cell continues it.
    fn meets(self, piece: &Piece) -> bool {
        let own_half = 2 * self.side + u8::from(self.place == 0);
        piece.kind == self.kind && piece.halves.iter().any(|half| half == usize::from(own_half))
    }
}

fn ends_of(needs: Needs) -> ArrayVec<End, 12> {
    use PartKind::{City, Field, Road};
    let mut ends = ArrayVec::new();
    for side in Side::ALL {
        let shows = |terrain: Terrain| needs.on(side) == Some(terrain as u8);
        let kinds: &[PartKind] = match () {
            _ if shows(Terrain::Field) => &[Field],
            _ if shows(Terrain::Road) => &[Field, Field, Road],
            _ if shows(Terrain::City) => &[City, City],
            _ if shows(Terrain::River) => &[Field, Field],
            _ => &[],
        };
        ends.extend((0..).zip(kinds).map(|(place, &kind)| End { side: side as u8, place, kind }));
    }
    ends
}

impl CellOdds {
    #[inline(always)]
    fn note_hands(&mut self, game: &Carcassonne, hands: &BySeat<TileBits>) {
        let holders = |tiles: &TileBits| {
            let holds = |seat: Seat| hands[seat].common(tiles) != TileBits::EMPTY;
            let bits = Seat::all(game.players()).map(|seat| u8::from(holds(seat)) << seat.index());
            SeatSet::from_bits(bits.sum())
        };
        let fitting = holders(&self.fitting);
        for (held, closing) in self.held.iter_mut().zip(&self.closing) {
            *held = Held::in_cell(fitting, holders(closing));
        }
        for pair in &mut self.pairs {
            pair.holders = holders(&pair.tiles);
        }
    }

    #[cold]
    fn new(deck: &Deck, needs: Needs) -> Box<Self> {
        let ends = ends_of(needs);
        let none = TileBits::EMPTY;
        // The second half of a city's side is nearly always the same city.
        let joins = |&at: &usize| ends[at].kind != PartKind::City || ends[at].place == 0;
        let mut pairs = Vec::new();
        for second in (0..ends.len()).filter(joins) {
            let alike = (0..second).filter(joins).filter(|&at| ends[at].kind == ends[second].kind);
            pairs.extend(alike.map(|first| Pair {
                ends: [first as u8, second as u8],
                tiles: none,
                chance: 0.0,
                soon: 0.0,
                holders: SeatSet::EMPTY,
            }));
        }
        let mut fitting = [none];
        let mut closing = [none; 3];
        for (id, kind) in deck.kinds() {
            for turn in (0..4).filter(|&turn| needs.met_by(kind.rotations.edges(turn))) {
                let shape = kind.tile.shape.turned(turn);
                let kinds = [PartKind::City, PartKind::Road, PartKind::Field];
                let closes = kinds.map(|kind| closes(&shape, needs, kind));
                let closed =
                    closing.iter_mut().zip(closes).filter_map(|(set, is)| is.then_some(set));
                let is_met = |piece: &Piece, end: u8| ends[usize::from(end)].meets(piece);
                let joined = pairs.iter_mut().filter(|pair| {
                    shape.pieces.iter().any(|piece| pair.ends.iter().all(|&end| is_met(piece, end)))
                });
                for set in closed.chain(&mut fitting).chain(joined.map(|pair| &mut pair.tiles)) {
                    deck.copies_of(id).for_each(|copy| _ = set.insert(copy));
                }
            }
        }
        pairs.retain(|pair| pair.tiles != none);
        let [fitting] = fitting;
        let chances = Default::default();
        let held = [Held::NOTHING; 3];
        Box::new(Self { ends, pairs, fitting, closing, chances, held, pile: 0 })
    }
}
