//! The expansions, for the hand-written evaluation. Each move is rated from the few things that it
//! touches, without a copy of the state, so a game pays only for what is in it.

#![deny(clippy::wildcard_enum_match_arm)]

mod actions;
mod avoided;
mod bridges;
mod dragon;
mod expectations;
mod fields;
mod goods;
mod guesses;
mod losses;
mod placements;
mod points;
mod portal;
mod scene;
#[cfg(test)]
pub(super) mod tests;
mod towers;
mod weights;

pub(crate) use avoided::{Avoided, AvoidedMoves};
pub(super) use expectations::{Expectations, FURTHER, Terms};
pub(super) use goods::goods_in;
pub(super) use guesses::best_in_fief;
pub(super) use placements::{Chances, Offer, Placement};
pub(super) use points::Point;
pub(super) use portal::Opening;
pub(super) use scene::Scene;
pub(super) use weights::ExpansionWeights;
