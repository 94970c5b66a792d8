//! Values of positions that mostly repeat one another, as those after the moves of one turn do.

use std::sync::Arc;

use super::position::{CONTEXT, INPUTS, KINDS, Position};
use super::row::Row;
use super::weights::{Network, POOLING, WIDE, thing_layer};
use crate::cpu::Cpu;
use crate::grid::bits;

/// More than the keys of one position, so that few of them collide.
const REMEMBERED: usize = 512;

pub(crate) struct Inference {
    network: Arc<Network>,
    /// By kind, how many inputs it takes.
    taken: [u8; KINDS],
    /// By key, the inputs of the last thing seen and its own part of its layer, and its kind. Zero
    /// inputs give zero, so a blank entry is a true one.
    last: Vec<(Row<INPUTS>, Row<WIDE>)>,
    last_kinds: [u8; REMEMBERED],
    context: Box<Context>,
}

/// What the last position added to the layers.
struct Context {
    /// The bits of the inputs that gave it.
    inputs: [u32; CONTEXT],
    /// A bit for each kind whose row has been worked out.
    kinds: u64,
    rows: [Row<WIDE>; KINDS],
}

impl Inference {
    pub(crate) fn new(network: Arc<Network>) -> Self {
        Self {
            taken: std::array::from_fn(|kind| network.inputs.of_kind(kind) as u8),
            network,
            last: vec![(Row::ZERO, Row::ZERO); REMEMBERED],
            last_kinds: [0; _],
            context: Box::new(Context { inputs: [0; _], kinds: 0, rows: [Row::ZERO; _] }),
        }
    }

    /// The final margin that the seat of `position` can expect.
    pub(crate) fn value(&mut self, cpu: Cpu, position: &Position) -> f32 {
        cpu.run_wide(
            #[inline(always)]
            |_| self.forward(position),
        )
    }

    #[inline(always)]
    fn forward(&mut self, position: &Position) -> f32 {
        let layers = &*self.network.layers;
        let inputs = std::array::from_fn(|at| position.globals[at].to_bits());
        let context = &mut *self.context;
        let known = if context.inputs == inputs { context.kinds } else { 0 };
        for kind in bits(position.kinds & !known) {
            context.rows[kind] = layers.context(position, kind);
        }
        context.inputs = inputs;
        context.kinds = known | position.kinds;
        let mut pool = Row::ZERO;
        for (thing, inputs) in position.things.iter().zip(&position.inputs) {
            let kind = usize::from(thing.kind);
            if thing.first >= self.taken[kind] {
                continue;
            }
            let key = usize::from(thing.key) % REMEMBERED;
            let (last, own_part) = &mut self.last[key];
            let mut differing = u32::from(self.last_kinds[key] ^ thing.kind);
            for at in 0..INPUTS {
                differing |= last.0[at].to_bits() ^ inputs.0[at].to_bits();
            }
            if differing != 0 {
                self.last_kinds[key] = thing.kind;
                *last = *inputs;
                *own_part = layers.own_part(kind, inputs);
            }
            let layer = thing_layer(*own_part, &context.rows[kind]);
            pool.add_scaled(POOLING, &layer);
        }
        layers.value(position, &pool, &layers.last_layer(position, &pool))
    }
}
