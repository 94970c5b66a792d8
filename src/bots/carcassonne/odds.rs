//! How likely an open cell is to be filled, from the unseen tiles that fit it.

use super::Weights;
use crate::carcassonne::deck::{Deck, TileBits};
use crate::carcassonne::tiles::{PartKind, Shape, Terrain};
use crate::grid::{Side, SideSet};

pub(super) type Needs = crate::grid::Needs<{ Terrain::COUNT }>;

/// What is asked of the tile that fills a cell, as an index. The first two are `PartKind`s.
pub(super) const CITY: usize = PartKind::City as usize;
pub(super) const ROAD: usize = PartKind::Road as usize;
pub(super) const ANY: usize = 2;

/// Needs that differ only by a turn are one class. There are 165; vectors like a multiple of 8.
const CLASSES: usize = 168;
/// The classes without a river side, which come first, rounded up likewise.
const DRY_CLASSES: usize = 72;

/// Keeps every chance above zero, so that it can be divided out of a product.
const FAINT: f32 = 0.004;

/// For each class, the tiles that fit and close its cities, its roads, and that fit at all.
type Counts = [[u8; CLASSES]; 3];

/// What is known of one value of [`Needs`].
#[derive(Clone, Copy, Default)]
pub(super) struct Pattern {
    pub(super) class: u8,
    /// The sides that need a city or a road.
    pub(super) built: SideSet,
}

pub(super) struct Odds {
    patterns: [Pattern; Needs::COUNT],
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
        let mut examples: Vec<Needs> =
            Needs::all().filter(|&needs| class_example(needs) == needs).collect();
        examples.sort_by_key(wet);
        let mut patterns = [Pattern::default(); Needs::COUNT];
        for (needs, pattern) in Needs::all().zip(&mut patterns) {
            let example = class_example(needs);
            pattern.class = examples.iter().take_while(|&&other| other != example).count() as u8;
            let built = [Terrain::City, Terrain::Road].map(|terrain| Some(terrain as u8));
            let sides = Side::ALL.into_iter().filter(|&side| built.contains(&needs.on(side)));
            pattern.built = sides.fold(SideSet::default(), SideSet::with);
        }
        let river = deck.kinds().any(|(_, kind)| kind.tile.shape.river_sides().next().is_some());
        let classes = if river { CLASSES } else { DRY_CLASSES };
        examples.truncate(classes);
        let by_kind = deck.kinds().map(|(_, kind)| fits(&kind.tile.shape, &examples)).collect();
        let (counts, chances) = ([[0; CLASSES]; 3], [[FAINT; 256]; 3]);
        Self { patterns, classes, by_kind, counts, counted: TileBits::EMPTY, left: -1.0, chances }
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
        for copy in self.counted.without(unseen).iter() {
            let tile = self.by_kind[deck.copies[copy].index()].as_flattened();
            self.counts
                .as_flattened_mut()
                .iter_mut()
                .zip(tile)
                .for_each(|(count, one)| *count -= one);
        }
        for copy in unseen.without(&self.counted).iter() {
            let tile = self.by_kind[deck.copies[copy].index()].as_flattened();
            self.counts
                .as_flattened_mut()
                .iter_mut()
                .zip(tile)
                .for_each(|(count, one)| *count += one);
        }
        self.counted = *unseen;
        // Tiles under hills are unseen, but will never be drawn.
        let drawn = left / unseen.common(unseen).max(1) as f32;
        let even = weights.scarcity + weights.dilution * 0.1 * left;
        let detour = (weights.detour * early.sqrt()).min(1.0);
        let best = [weights.city_gap, weights.road_gap, weights.monastery_gap];
        for (asked, best) in best.into_iter().enumerate() {
            let chance = |closing: u8, fitting: u8| {
                let tiles = drawn * (f32::from(closing) + detour * f32::from(fitting - closing));
                let odds = tiles + weights.plenty * tiles * tiles;
                FAINT + (best - FAINT) * odds / (odds + even)
            };
            // In eights, so that each step is one vector and nothing is left over.
            let [closing, fitting] =
                [asked, ANY].map(|asked| self.counts[asked].as_chunks::<8>().0);
            let chances = self.chances[asked][..self.classes].as_chunks_mut::<8>().0;
            for (chances, (closing, fitting)) in chances.iter_mut().zip(closing.iter().zip(fitting))
            {
                *chances = std::array::from_fn(|class| chance(closing[class], fitting[class]));
            }
        }
    }

    #[inline(always)]
    pub(super) fn pattern(&self, needs: Needs) -> Pattern {
        self.patterns[needs.index()]
    }

    #[inline(always)]
    pub(super) fn chance(&self, asked: usize, class: u8) -> f32 {
        self.chances[asked][usize::from(class)]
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
                let closes = shape.pieces.iter().filter(|piece| piece.kind == kind).all(|piece| {
                    let touches = |half: usize| needs.on(Side::ALL[half / 2]).is_some();
                    piece.halves.iter().all(touches) || !piece.halves.iter().any(touches)
                });
                counts[kind as usize][class] |= u8::from(closes);
            }
        }
    }
    counts
}
