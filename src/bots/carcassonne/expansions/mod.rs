//! The expansions, for the hand-written evaluation.
//!
//! Their moves are rated by playing them on a copy and valuing the result, so nothing here
//! restates how they score. What it adds is a guess at the points that are still to come.

#![deny(clippy::wildcard_enum_match_arm)]

mod actions;
mod avoided;
mod dragon;
mod expectations;
mod fields;
mod placements;
#[cfg(test)]
mod tests;
mod trials;
mod weights;

pub(crate) use avoided::{Avoided, AvoidedMoves};
pub(super) use expectations::{Expectations, Terms};
pub(super) use placements::Placement;
pub(super) use trials::{Trials, new_state, stand_in_draw};
pub(super) use weights::ExpansionWeights;
