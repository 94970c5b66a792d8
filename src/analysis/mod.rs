//! Advice for one position: at once from the fitted model, or by a search from a record. And
//! the review of a whole game, and the words for a move.

mod advised;
mod adviser;
mod at_table;
mod carcassonne;
pub(crate) mod deeds;
pub(crate) mod flocks;
mod question;
mod recorded;
pub(crate) mod review;
mod scope;
mod wooly;

pub(crate) use advised::Advised;
pub(crate) use adviser::{Adviser, Count};
pub(crate) use at_table::TableAdvice;
pub(crate) use question::Question;
pub(crate) use recorded::{Method, RankedDecision, RankedMove, RankedTurn, RecordedTurn};
pub(crate) use scope::is_fitted_game;

use crate::stats::Estimate;

/// The word for a gain from growing. A tie herds.
fn advice(gain: &Estimate) -> &'static str {
    if gain.mean > Some(0.0) { "grow" } else { "herd" }
}
