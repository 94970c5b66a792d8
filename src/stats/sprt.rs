//! A sequential test that stops a two-bot match as soon as it is decided.

use super::{Moments, ratings::ELO};
use crate::input::InputError;

/// Past this, one side wins nearly every game and the two bounds cannot be told apart.
const MAX_ELO: f64 = 1000.0;

/// The generalised sequential probability ratio test, in its normal approximation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sprt {
    /// The lower and the upper bound on the bot's lead.
    pub(crate) elo: [f64; 2],
    /// Alpha, the chance of accepting the upper bound when the lower is true, and beta, the reverse.
    pub(crate) errors: [f64; 2],
    /// The win shares that the lower and the upper Elo bound stand for.
    shares: [f64; 2],
    /// The log-likelihood ratios at which the lower and the upper bound are accepted.
    pub(crate) limits: [f64; 2],
}

/// The bound that the deals favour over the other. The truth may lie between the two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Accepted {
    /// The bot's lead is less than the upper bound.
    Lower,
    /// The bot's lead is more than the lower bound.
    Upper,
}

impl Sprt {
    /// Tests a bot in one of `seats` seats (at least 2), with its rival in the others.
    pub(crate) fn new(elo: [f64; 2], errors: [f64; 2], seats: usize) -> Result<Self, InputError> {
        let [alpha, beta] = errors;
        let [lower, upper] = elo;
        if !(-MAX_ELO <= lower && lower < upper && upper <= MAX_ELO) {
            return Err(InputError::new(format!(
                "expected a lower and then a higher Elo bound, from -{MAX_ELO} to {MAX_ELO}, \
                 not {lower} and {upper}"
            )));
        }
        if let Some(rate) = errors.into_iter().find(|&rate| !(0.0 < rate && rate < 0.5)) {
            return Err(InputError::new(format!(
                "expected an error rate above 0 and below 0.5, such as 0.05, not {rate}"
            )));
        }
        Ok(Self {
            elo,
            errors,
            shares: elo.map(|lead| 1.0 / (1.0 + (seats - 1) as f64 * libm::exp(-lead / ELO))),
            limits: [beta / (1.0 - alpha), (1.0 - beta) / alpha].map(libm::log),
        })
    }

    /// The evidence for the upper bound, from the bot's wins in each deal out of `scale`.
    pub(crate) fn log_likelihood_ratio(&self, wins: &Moments, scale: f64) -> f64 {
        if wins.deals() == 0 {
            return 0.0;
        }
        let seen = wins.per(scale);
        let [lower, upper] = self.shares;
        // Imagined deals keep the variance of a short or uniform run from being too small. With
        // fewer, a match of nearly all level deals would err more often than stated.
        let imagined = self.limits[1].max(-self.limits[0]).max(4.0);
        let variance = seen.padded(0.0, 1.0, imagined).spread;
        seen.deals * (upper - lower) * (seen.mean - (lower + upper) / 2.0) / variance
    }

    /// The decision, if there is one yet. `wins` must hold the first deals of the match, with no
    /// gap: deals that finish sooner are not a fair sample.
    pub(crate) fn decide(&self, wins: &Moments, scale: f64) -> Option<Accepted> {
        match self.log_likelihood_ratio(wins, scale) {
            ratio if ratio <= self.limits[0] => Some(Accepted::Lower),
            ratio if ratio >= self.limits[1] => Some(Accepted::Upper),
            _ => None,
        }
    }
}
