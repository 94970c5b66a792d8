//! The network's weights, and the steps from inputs to a value.

use super::position::{CONTEXT, GLOBALS, INPUTS, InputCounts, KINDS, Position};
use super::row::Row;
use crate::chance::Seed;

/// The width of the layer for each thing, and of the layer after their sum.
pub(super) const WIDE: usize = 48;
pub(super) const NARROW: usize = 32;

/// Keeps the sum over some twenty things of a size with one of them.
pub(super) const POOLING: f32 = 0.25;
/// The points that an output of 1 stands for.
pub(super) const POINTS: f32 = 8.0;

#[derive(Clone, Debug)]
pub(crate) struct Network {
    pub(super) game: &'static str,
    pub(super) inputs: InputCounts,
    pub(super) layers: Box<Layers>,
    /// These two are as its file has them, so neither changes when the game gains inputs.
    pub(super) hash: String,
    pub(super) text: String,
}

impl PartialEq for Network {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

/// The weights, or one number for each of them.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Layers {
    /// By kind and input.
    pub(super) things: [[Row<WIDE>; INPUTS]; KINDS],
    pub(super) contexts: [[Row<WIDE>; CONTEXT]; KINDS],
    pub(super) pooled: [Row<NARROW>; WIDE],
    pub(super) globals: [Row<NARROW>; GLOBALS],
    /// To the output from the last layer, and straight from the sum.
    pub(super) output: Row<NARROW>,
    pub(super) shortcut: Row<WIDE>,
}

impl Layers {
    pub(super) fn zero() -> Box<Self> {
        Box::new(Self {
            things: [[Row::ZERO; _]; _],
            contexts: [[Row::ZERO; _]; _],
            pooled: [Row::ZERO; _],
            globals: [Row::ZERO; _],
            output: Row::ZERO,
            shortcut: Row::ZERO,
        })
    }

    #[inline(always)]
    pub(super) fn rows(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let Self { things, contexts, pooled, globals, output, shortcut } = self;
        let wide = things.as_flattened_mut().iter_mut().chain(contexts.as_flattened_mut());
        let narrow = pooled.iter_mut().chain(globals).chain([output]);
        let wide = wide.chain([shortcut]).map(|row| row.0.as_mut_slice());
        wide.chain(narrow.map(|row| row.0.as_mut_slice()))
    }

    /// The rows of a network with these `inputs`, in the order of its file.
    pub(super) fn rows_for(&mut self, inputs: &InputCounts) -> Vec<&mut [f32]> {
        let Self { things, contexts, pooled, globals, output, shortcut } = self;
        let mut wide: Vec<&mut Row<WIDE>> = Vec::new();
        for (rows, &count) in things.iter_mut().zip(&inputs.things) {
            wide.extend(&mut rows[..count]);
        }
        for rows in &mut contexts[..inputs.things.len()] {
            wide.extend(&mut rows[..inputs.context]);
        }
        let wide = wide.into_iter().chain([shortcut]).map(|row| row.0.as_mut_slice());
        let narrow = pooled.iter_mut().chain(&mut globals[..inputs.globals]).chain([output]);
        wide.chain(narrow.map(|row| row.0.as_mut_slice())).collect()
    }

    /// What the whole position adds to the layer of a kind.
    #[inline(always)]
    pub(super) fn context(&self, position: &Position, kind: usize) -> Row<WIDE> {
        Row::ZERO.plus_layer(&position.globals[..CONTEXT], &self.contexts[kind])
    }

    /// What a thing's own inputs add to it.
    #[inline(always)]
    pub(super) fn own_part(&self, kind: usize, Row(inputs): &Row<INPUTS>) -> Row<WIDE> {
        Row::ZERO.plus_sparse_layer(inputs, &self.things[kind])
    }

    /// Every weight is small and random.
    fn random(size: f32) -> Box<Self> {
        let mut layers = Self::zero();
        let mut rng = Seed::new(0).named("network").rng();
        layers.rows().flatten().for_each(|weight| *weight = (rng.unit() as f32 - 0.5) * size);
        layers
    }

    /// Readies the layers of the kinds that are not among `inputs`. With all its weights zero, a
    /// layer has no slope and would never learn.
    pub(super) fn wake(&mut self, inputs: &InputCounts) {
        let random = Self::random(0.04);
        for kind in (0..KINDS).filter(|&kind| inputs.of_kind(kind) == 0) {
            self.contexts[kind] = random.contexts[kind];
        }
    }

    #[inline(always)]
    pub(super) fn last_layer(&self, position: &Position, pool: &Row<WIDE>) -> Row<NARROW> {
        Row::ZERO
            .plus_layer(&position.globals, &self.globals)
            .plus_layer(&pool.0, &self.pooled)
            .rectified()
    }

    #[inline(always)]
    pub(super) fn value(&self, position: &Position, pool: &Row<WIDE>, last: &Row<NARROW>) -> f32 {
        position.baseline + POINTS * (last.dot(&self.output) + pool.dot(&self.shortcut))
    }
}

#[inline(always)]
pub(super) fn thing_layer(mut own_part: Row<WIDE>, context: &Row<WIDE>) -> Row<WIDE> {
    own_part.add_scaled(1.0, context);
    own_part.rectified()
}

impl Network {
    /// Random inside, but with no output: every position has the value of its baseline.
    pub(crate) fn untrained(game: &'static str) -> Self {
        let mut layers = Layers::random(0.4);
        layers.output = Row::ZERO;
        layers.shortcut = Row::ZERO;
        Self::new(game, InputCounts::all(), &mut layers)
    }

    pub(crate) fn is_trained(&self) -> bool {
        self.layers.output != Row::ZERO
    }

    pub(crate) fn game(&self) -> &'static str {
        self.game
    }

    /// Sixteen hexadecimal digits that name it in results.
    pub(crate) fn hash(&self) -> String {
        self.hash.clone()
    }

    pub(crate) fn text(&self) -> String {
        self.text.clone()
    }
}
