//! Tallies over deals, and the estimates that follow from them. Nothing here knows a game.

mod comparison;
mod covariance;
mod estimate;
mod histogram;
mod least_squares;
mod matrix;
mod misfit;
mod moments;
mod named;
mod ratings;
mod sprt;
mod tally;
#[cfg(test)]
mod tests;

pub(crate) use comparison::{Comparison, Judgement, Quantity, Verdict};
pub(crate) use covariance::Covariance;
pub use estimate::Estimate;
pub(crate) use estimate::{Confidence, descending, extremes};
pub(crate) use histogram::Histogram;
pub(crate) use least_squares::{Fit, LeastSquares};
pub(crate) use misfit::Misfit;
pub(crate) use moments::{Moments, Ratio, Sampled};
pub(crate) use named::Named;
pub(crate) use ratings::{Duels, MAX_ENTRANTS, Ratings};
pub(crate) use sprt::{Accepted, Sprt};
pub(crate) use tally::{Tally, tally};
