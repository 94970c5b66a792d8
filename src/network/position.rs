//! What a game tells the network about a position.

use serde::Deserialize;

use super::row::Row;

/// The inputs of one thing on the board.
pub(crate) const INPUTS: usize = 48;
/// The inputs of the whole position.
pub(crate) const GLOBALS: usize = 32;
/// So many of those come first, and bear on how each thing is judged.
pub(super) const CONTEXT: usize = 16;
pub(super) const KINDS: usize = 9;

/// How many of a game's inputs a network takes. A game adds new ones only at the ends, and never
/// changes what one means, so a network with fewer plays on as it did.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub(super) struct InputCounts {
    /// By kind.
    pub(super) things: Vec<usize>,
    pub(super) context: usize,
    pub(super) globals: usize,
}

impl InputCounts {
    pub(super) fn all() -> Self {
        Self { things: vec![INPUTS; KINDS], context: CONTEXT, globals: GLOBALS }
    }

    /// How many it takes of a thing of this kind.
    pub(super) fn of_kind(&self, kind: usize) -> usize {
        self.things.get(kind).copied().unwrap_or(0)
    }

    /// Of what it has more than a position can hold, in words.
    pub(super) fn excess(&self) -> Option<String> {
        let counts = [
            (self.things.len(), KINDS, "kinds of thing"),
            (self.things.iter().copied().max().unwrap_or(0), INPUTS, "inputs for one thing"),
            (self.context, CONTEXT, "inputs as context"),
            (self.globals, GLOBALS, "inputs for the whole game"),
        ];
        let (count, most, what) = counts.into_iter().find(|(count, most, _)| count > most)?;
        Some(format!("{count} {what} where there are {most}"))
    }

    /// Makes it reach to the last input that `position` uses.
    #[inline(always)]
    pub(super) fn cover(&mut self, position: &Position) {
        let reach = |count: &mut usize, inputs: &[f32]| {
            *count +=
                inputs[*count..].iter().rposition(|&input| input != 0.0).map_or(0, |at| at + 1);
        };
        reach(&mut self.context, &position.globals[..CONTEXT]);
        reach(&mut self.globals, &position.globals);
        let kinds = position.kinds.checked_ilog2().map_or(0, |last| last as usize + 1);
        self.things.resize(kinds.max(self.things.len()), 0);
        for (thing, Row(inputs)) in position.things.iter().zip(&position.inputs) {
            reach(&mut self.things[usize::from(thing.kind)], inputs);
        }
    }
}

/// A position as one seat sees it. Inputs should be of a size with 1.
#[derive(Clone, Debug, Default)]
pub(crate) struct Position {
    /// A first guess at the seat's final margin, in points.
    pub(crate) baseline: f32,
    pub(crate) globals: [f32; GLOBALS],
    pub(super) things: Vec<Thing>,
    /// Those of each thing. They stand apart, so that each fills whole cache lines.
    pub(super) inputs: Vec<Row<INPUTS>>,
    /// A bit for each kind among them.
    pub(super) kinds: u64,
}

/// A position to learn from.
pub(crate) struct Example {
    pub(crate) position: Position,
    /// The value that it should have.
    pub(crate) target: f32,
    /// Positions that other moves would have given, each with how much less it is worth.
    pub(crate) siblings: Vec<(Position, f32)>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Thing {
    pub(super) kind: u8,
    /// The place of its first input.
    pub(super) first: u8,
    pub(super) key: u16,
}

impl Position {
    /// The kind and the inputs of each thing.
    pub(crate) fn rows(&self) -> impl Iterator<Item = (u8, &[f32; INPUTS])> {
        self.things.iter().zip(&self.inputs).map(|(thing, row)| (thing.kind, &row.0))
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.things.clear();
        self.inputs.clear();
        self.kinds = 0;
    }

    /// Inputs that are left out are zero. `key` should be the same for one thing in similar
    /// positions; it saves time, and changes no value.
    #[inline(always)]
    pub(crate) fn add<const N: usize>(&mut self, kind: usize, key: usize, given: [f32; N]) {
        self.add_from::<0, N>(kind, key, given);
    }

    /// The same for a thing whose inputs begin at the place `FIRST`. A network that takes none of
    /// them leaves it out.
    #[inline(always)]
    pub(crate) fn add_from<const FIRST: usize, const N: usize>(
        &mut self,
        kind: usize,
        key: usize,
        given: [f32; N],
    ) {
        const { assert!(FIRST + N <= INPUTS) };
        debug_assert!(kind < KINDS && given.iter().all(|input| input.is_finite()), "{given:?}");
        let mut inputs = [0.0; INPUTS];
        inputs[FIRST..FIRST + N].copy_from_slice(&given);
        self.kinds |= 1 << kind;
        self.inputs.push(Row(inputs));
        self.things.push(Thing { kind: kind as u8, first: FIRST as u8, key: key as u16 });
    }
}
