//! Advice for one position: at once from the fitted model, or by rollouts from a record.

mod at_table;
mod race;
mod recorded;
mod scope;

pub(crate) use at_table::Question;
pub(crate) use recorded::Position;
pub(crate) use scope::read_model;

use super::findings::Unit;
use crate::stats::Estimate;

/// The word for a gain from growing. A tie herds.
fn advice(gain: &Estimate) -> &'static str {
    if gain.mean > Some(0.0) { "grow" } else { "herd" }
}

fn points(estimate: &Estimate) -> String {
    Unit::POINTS.signed().estimate(estimate)
}
