//! What a game tells the network about a position.

/// The inputs of one thing on the board.
pub(crate) const INPUTS: usize = 48;
/// The inputs of the whole position.
pub(crate) const GLOBALS: usize = 32;
/// So many of those come first, and bear on how each thing is judged.
pub(super) const CONTEXT: usize = 16;
pub(super) const KINDS: usize = 4;

/// The name of what the inputs mean. A network is good only for the one that it was trained with,
/// so a game that changes its inputs gives them a new name.
pub(crate) type InputSet = &'static str;

/// A position as one seat sees it. Inputs should be of a size with 1.
#[derive(Clone, Debug, Default)]
pub(crate) struct Position {
    /// A first guess at the seat's final margin, in points.
    pub(crate) baseline: f32,
    pub(crate) globals: [f32; GLOBALS],
    pub(super) things: Vec<Thing>,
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
    pub(super) inputs: [f32; INPUTS],
    pub(super) kind: u16,
    pub(super) key: u16,
}

impl Position {
    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.things.clear();
    }

    /// Inputs that are left out are zero. `key` should be the same for one thing in similar
    /// positions; it saves time, and changes no value.
    #[inline(always)]
    pub(crate) fn add<const N: usize>(&mut self, kind: usize, key: usize, given: [f32; N]) {
        const { assert!(N <= INPUTS) };
        debug_assert!(kind < KINDS && given.iter().all(|input| input.is_finite()), "{given:?}");
        let mut inputs = [0.0; INPUTS];
        inputs[..N].copy_from_slice(&given);
        self.things.push(Thing { inputs, kind: kind as u16, key: key as u16 });
    }
}
