//! When a study that shows nothing clear has had too few games, rather than found that little differs.

pub(crate) use super::TOO_FEW;
use crate::stats::Estimate;

/// A bound of more points than this rules out too little to be an answer.
pub(crate) const POINTS: f64 = 4.0;
/// The same for a share, such as that of the wins.
pub(crate) const SHARE: f64 = 0.05;

/// The furthest from zero that any of `estimates` may be; `None` if the deals set no limit.
pub(crate) fn bound(estimates: impl IntoIterator<Item = Estimate>) -> Option<f64> {
    estimates.into_iter().try_fold(0.0, |most: f64, estimate| {
        Some(most.max(estimate.low?.abs()).max(estimate.high?.abs()))
    })
}

/// Whether `bound` is unknown, or beyond `limit`.
pub(crate) fn is_loose(bound: Option<f64>, limit: f64) -> bool {
    bound.is_none_or(|bound| bound > limit)
}
