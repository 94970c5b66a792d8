//! Backpropagation.

use super::position::{Example, KINDS, Position};
use super::row::{Row, nonzero};
use super::weights::{Layers, NARROW, POINTS, POOLING, WIDE, thing_layer};
use crate::grid::bits;

/// What an error in the difference between two siblings counts, against one in a value.
pub(super) const SIBLING_WEIGHT: f32 = 12.0;

/// What the way from inputs to value leaves for the way back.
#[derive(Clone, Copy)]
struct Pass {
    first: usize,
    pool: Row<WIDE>,
    last: Row<NARROW>,
    value: f32,
}

pub(super) struct Gradient {
    /// Of half the squared error, summed over examples.
    pub(super) slopes: Box<Layers>,
    /// Scratch space: the layer of each thing.
    layers: Vec<Row<WIDE>>,
}

impl Gradient {
    pub(super) fn new() -> Self {
        Self { slopes: Layers::zero(), layers: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn add_example(&mut self, weights: &Layers, example: &Example) {
        let own = self.forward(weights, &example.position, 0);
        let mut error = own.value - example.target;
        for (position, less) in &example.siblings {
            let other = self.forward(weights, position, example.position.things.len());
            let in_difference = SIBLING_WEIGHT * (own.value - other.value - less);
            self.backward(weights, position, &other, -in_difference);
            error += in_difference;
        }
        self.backward(weights, &example.position, &own, error);
    }

    /// Keeps the layers of its things from the place `first` on.
    #[inline(always)]
    fn forward(&mut self, weights: &Layers, position: &Position, first: usize) -> Pass {
        let mut context = [Row::ZERO; KINDS];
        for kind in bits(position.kinds) {
            context[kind] = weights.context(position, kind);
        }
        let mut pool = Row::ZERO;
        self.layers.truncate(first);
        for (thing, inputs) in position.things.iter().zip(&position.inputs) {
            let kind = usize::from(thing.kind);
            let layer = thing_layer(weights.own_part(kind, inputs), &context[kind]);
            pool.add_scaled(POOLING, &layer);
            self.layers.push(layer);
        }
        let last = weights.last_layer(position, &pool);
        Pass { first, pool, last, value: weights.value(position, &pool, &last) }
    }

    /// Adds the slopes of the value, times `error`.
    #[inline(always)]
    fn backward(&mut self, weights: &Layers, position: &Position, pass: &Pass, error: f32) {
        let Pass { first, pool, last, .. } = *pass;
        let slopes = &mut *self.slopes;
        let error = POINTS * error;
        slopes.output.add_scaled(error, &last);
        slopes.shortcut.add_scaled(error, &pool);

        let mut at_last = Row::ZERO;
        at_last.add_scaled(error, &weights.output);
        let at_last = at_last.gated(&last);
        spread(&mut slopes.pooled, &pool.0, &at_last);
        spread(&mut slopes.globals, &position.globals, &at_last);

        let mut at_layers = Row::ZERO;
        let mut at_contexts = [Row::ZERO; KINDS];
        for at in 0..WIDE {
            let at_pool = error * weights.shortcut.0[at] + at_last.dot(&weights.pooled[at]);
            at_layers.0[at] = POOLING * at_pool;
        }
        let things = position.things.iter().zip(&position.inputs);
        for ((thing, Row(inputs)), layer) in things.zip(&self.layers[first..]) {
            let kind = usize::from(thing.kind);
            let at_layer = at_layers.gated(layer);
            spread(&mut slopes.things[kind], inputs, &at_layer);
            at_contexts[kind].add_scaled(1.0, &at_layer);
        }
        for kind in bits(position.kinds) {
            spread(&mut slopes.contexts[kind], &position.globals, &at_contexts[kind]);
        }
    }
}

/// Adds the slope at a layer to the weights from each of its inputs. Half of those are zero.
#[inline(always)]
fn spread<const N: usize>(rows: &mut [Row<N>], inputs: &[f32], at_layer: &Row<N>) {
    for at in nonzero(&inputs[..rows.len()]) {
        rows[at].add_scaled(inputs[at], at_layer);
    }
}
