//! Advice for one position: at once from the fitted model, or by rollouts from a record. And
//! the review of a whole game.

mod advised;
mod at_table;
mod carcassonne;
mod race;
mod recorded;
pub(crate) mod review;
mod scope;
mod wooly;

pub(crate) use at_table::Question;
pub(crate) use recorded::Request;
pub(crate) use scope::read_model;

use super::findings::Unit;
use crate::stats::Estimate;
use advised::Advised;

/// The word for a gain from growing. A tie herds.
fn advice(gain: &Estimate) -> &'static str {
    if gain.mean > Some(0.0) { "grow" } else { "herd" }
}

fn points(estimate: &Estimate) -> String {
    Unit::POINTS.signed().estimate(estimate)
}
