//! Advice for one position: at once from the fitted model, or by rollouts from a record. And
//! the review of a whole game.

mod advised;
mod adviser;
mod at_table;
mod carcassonne;
pub(crate) mod flocks;
mod question;
mod quick;
mod race;
mod recorded;
pub(crate) mod review;
mod scope;
mod wooly;

use advised::Advised;
pub(crate) use adviser::{Adviser, Count};
pub(crate) use question::Question;
pub(crate) use recorded::Request;
pub(crate) use scope::read_model;

use crate::report::findings::Findings;
use crate::stats::Estimate;
use crate::words::Unit;

/// The answer in about three lines, and in full.
pub(crate) struct Advice {
    pub(crate) lines: Vec<String>,
    pub(crate) findings: Findings,
}

/// The word for a gain from growing. A tie herds.
fn advice(gain: &Estimate) -> &'static str {
    if gain.mean > Some(0.0) { "grow" } else { "herd" }
}

fn points(estimate: &Estimate) -> String {
    Unit::POINTS.signed().estimate(estimate)
}
