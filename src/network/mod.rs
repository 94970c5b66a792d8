//! A small value network over a position's things. Nothing here knows a game.
//!
//! Each thing on the board goes through one layer for its kind. The results are summed, so that any
//! number of things in any order will do, and one more layer gives a correction to a baseline.
//!
//! It only adds and multiplies floats, in a fixed order and never fused, so every processor gives
//! the same bits.

mod adam;
mod file;
mod gradient;
mod inference;
mod position;
mod row;
#[cfg(test)]
mod tests;
mod weights;

pub(crate) use adam::Learner;
pub(crate) use file::EXTENSION;
pub(crate) use inference::Inference;
pub(crate) use position::{Example, INPUTS, Position};
pub(crate) use weights::Network;
