//! Values of positions that mostly repeat one another, as those after the moves of one turn do.

use std::sync::Arc;

use super::position::{CONTEXT, INPUTS, KINDS, Position, Thing};
use super::row::Row;
use super::weights::{Network, POOLING, WIDE, thing_layer};
use crate::cpu::Cpu;

/// More than the keys of one position, so that few of them collide.
const REMEMBERED: usize = 512;

pub(crate) struct Inference {
    network: Arc<Network>,
    /// By kind, how many inputs it takes.
    taken: [u8; KINDS],
    /// By key, the last thing seen and its own part of its layer. Zero inputs give zero, so a
    /// blank entry is a true one.
    last: Vec<(Thing, Row<WIDE>)>,
    /// Likewise the last context, with the bits of the inputs that gave it.
    context: Box<([u32; CONTEXT], [Row<WIDE>; KINDS])>,
}

impl Inference {
    pub(crate) fn new(network: Arc<Network>) -> Self {
        let blank = Thing { inputs: [0.0; INPUTS], kind: 0, first: 0, key: 0 };
        let taken = |kind| network.inputs.things.get(kind).map_or(0, |&inputs| inputs as u8);
        Self {
            taken: std::array::from_fn(taken),
            network,
            last: vec![(blank, Row::ZERO); REMEMBERED],
            context: Box::new(([0; _], [Row::ZERO; _])),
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
        if self.context.0 != inputs {
            *self.context = (inputs, layers.context(position));
        }
        let context = &self.context.1;
        let mut pool = Row::ZERO;
        for thing in &position.things {
            let kind = usize::from(thing.kind) % KINDS;
            if thing.first >= self.taken[kind] {
                continue;
            }
            let (last, own_part) = &mut self.last[usize::from(thing.key) % REMEMBERED];
            let mut differing = u32::from(last.kind ^ thing.kind);
            for at in 0..INPUTS {
                differing |= last.inputs[at].to_bits() ^ thing.inputs[at].to_bits();
            }
            if differing != 0 {
                *last = *thing;
                *own_part = layers.own_part(thing);
            }
            let layer = thing_layer(*own_part, &context[kind]);
            pool.add_scaled(POOLING, &layer);
        }
        layers.value(position, &pool, &layers.last_layer(position, &pool))
    }
}
