//! How likely an open cell is to be filled, from the unseen tiles that fit it.

use super::Weights;
use crate::carcassonne::deck::{Deck, TileBits};
use crate::carcassonne::tiles::{PartKind, Shape, Terrain};
use crate::grid::Side;

pub(crate) type Needs = crate::grid::Needs<{ Terrain::COUNT }>;

/// What is asked of the tile that fills a cell, as an index. The first two are `PartKind`s.
pub(super) const CITY: usize = PartKind::City as usize;
pub(super) const ROAD: usize = PartKind::Road as usize;
pub(super) const ANY: usize = 2;

/// The edge of a `CITY` or a `ROAD`.
pub(super) const fn terrain<const KIND: usize>() -> u8 {
    (if KIND == CITY { Terrain::City } else { Terrain::Road }) as u8
}

/// A cell that touches nothing yet will probably come to need a field on some side.
#[inline(always)]
pub(super) fn far_needs() -> Needs {
    Needs::default().with(Side::North, Terrain::Field as u8)
}

/// Whether a tile that lies so leaves nothing open of the parts of this `kind` that it continues.
pub(crate) fn closes(shape: &Shape, needs: Needs, kind: PartKind) -> bool {
    let touches = |half: usize| needs.on(Side::ALL[half / 2]).is_some();
    let mut own = shape.pieces.iter().filter(|piece| piece.kind == kind);
    own.all(|piece| piece.halves.iter().all(touches) || !piece.halves.iter().any(touches))
}

/// Needs that differ only by a turn are one class. There are 165; vectors like a multiple of 8.
const CLASSES: usize = 168;
/// The classes without a river side, which come first, rounded up likewise.
const DRY_CLASSES: usize = 72;

/// A class that no needs have, whose chance is always 1.
pub(super) const CERTAIN: u8 = u8::MAX;

/// Keeps every chance above zero, so that it can be divided out of a product.
const FAINT: f32 = 0.004;

/// For each class, the tiles that fit and close its cities, its roads, and that fit at all.
type Counts = [[u16; CLASSES]; 3];

pub(super) struct Odds {
    /// By the index of needs. The length spares a bounds check.
    class_of: [u8; Needs::COUNT.next_power_of_two()],
    classes: usize,
    /// What one tile adds to the counts, by kind.
    by_kind: Vec<Counts>,
    /// The sum over `counted`. Positions in a row differ by a tile or two, so it is kept.
    counts: Counts,
    counted: TileBits,
    /// The tiles left for which `chances` hold.
    left: f32,
    /// By what is asked, then by class. The length spares a bounds check.
    chances: [[f32; 256]; 3],
}

impl Odds {
    pub(super) fn new(deck: &Deck) -> Self {
        let wet = |needs: &Needs| {
            Side::ALL.iter().any(|&side| needs.on(side) == Some(Terrain::River as u8))
        };
        let firsts = Needs::all().filter(|&needs| class_example(needs) == needs);
        let (rivers, mut examples): (Vec<Needs>, Vec<Needs>) = firsts.partition(wet);
        examples.extend(rivers);
        let mut class_of = [0; _];
        for (needs, class) in Needs::all().zip(&mut class_of) {
            let example = class_example(needs);
            *class = examples.iter().take_while(|&&other| other != example).count() as u8;
        }
        let river = deck.kinds().any(|(_, kind)| kind.tile.shape.river_sides().next().is_some());
        let classes = if river { CLASSES } else { DRY_CLASSES };
        examples.truncate(classes);
        let by_kind = deck.kinds().map(|(_, kind)| fits(&kind.tile.shape, &examples)).collect();
        let counts = [[0; CLASSES]; 3];
        let chances = [[1.0; 256]; 3];
        Self { class_of, classes, by_kind, counts, counted: TileBits::EMPTY, left: -1.0, chances }
    }

    /// `early` runs from 1 down to 0 over a game.
    #[inline(always)]
    pub(super) fn update(
        &mut self,
        deck: &Deck,
        unseen: &TileBits,
        left: f32,
        early: f32,
        weights: &Weights,
    ) {
        if (self.counted, self.left) == (*unseen, left) {
            return;
        }
        self.left = left;
        let of = |copy: usize| &self.by_kind[deck.copies[copy].index()];
        for copy in self.counted.without(unseen).iter() {
            combine(&mut self.counts, of(copy), self.classes, u16::wrapping_sub);
        }
        for copy in unseen.without(&self.counted).iter() {
            combine(&mut self.counts, of(copy), self.classes, u16::wrapping_add);
        }
        self.counted = *unseen;
        // Tiles under hills are unseen, but will never be drawn.
        let drawn = left / unseen.len().max(1) as f32;
        let even = weights.scarcity + weights.dilution * 0.1 * left;
        let detour = (weights.detour * early.sqrt()).min(1.0);
        let best = [weights.city_gap, weights.road_gap, weights.monastery_gap];
        for (asked, best) in best.into_iter().enumerate() {
            let chance = |closing: u16, fitting: u16| {
                let tiles = drawn * (f32::from(closing) + detour * f32::from(fitting - closing));
                let odds = tiles + weights.plenty * tiles * tiles;
                FAINT + (best - FAINT) * odds / (odds + even)
            };
            let counts = self.counts[asked].iter().zip(&self.counts[ANY]);
            for (of_class, (&closing, &fitting)) in
                self.chances[asked][..self.classes].iter_mut().zip(counts)
            {
                *of_class = chance(closing, fitting);
            }
        }
    }

    #[inline(always)]
    pub(super) fn class(&self, needs: Needs) -> u8 {
        self.class_of[needs.index() % self.class_of.len()]
    }

    #[inline(always)]
    pub(super) fn chance(&self, asked: usize, class: u8) -> f32 {
        self.chances[asked][usize::from(class)]
    }
}

/// Adds one tile to the counts of the first `classes`, or takes it away.
#[inline(always)]
fn combine(counts: &mut Counts, tile: &Counts, classes: usize, by: impl Fn(u16, u16) -> u16) {
    for (counts, tile) in counts.iter_mut().zip(tile) {
        // With a fixed length it is a few whole vectors.
        let length = if classes == DRY_CLASSES { DRY_CLASSES } else { CLASSES };
        for (count, &one) in counts[..length].iter_mut().zip(tile) {
            *count = by(*count, one);
        }
    }
}

/// The first of the four turns of `needs`.
fn class_example(needs: Needs) -> Needs {
    let turned = |quarters| {
        let demands = Side::ALL.into_iter().filter_map(|side| Some((side, needs.on(side)?)));
        demands
            .fold(Needs::default(), |all, (side, terrain)| all.with(side.turned(quarters), terrain))
    };
    (0..4).map(turned).min_by_key(|turned| turned.index()).unwrap_or(needs)
}

fn fits(shape: &Shape, examples: &[Needs]) -> Counts {
    let mut counts = [[0; CLASSES]; 3];
    for shape in (0..4).map(|quarters| shape.turned(quarters)) {
        for (class, needs) in
            examples.iter().enumerate().filter(|(_, needs)| needs.met_by(shape.edges()))
        {
            counts[ANY][class] = 1;
            for kind in [PartKind::City, PartKind::Road] {
                counts[kind as usize][class] |= u16::from(closes(&shape, *needs, kind));
            }
        }
    }
    counts
}
