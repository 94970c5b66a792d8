//! Elo ratings and seat effects, for any number of seats.
//!
//! A seat's chance of the win is taken as proportional to `exp(entrant's strength + seat's)`. So
//! for any two seats, given that one of them won, which one did is a logistic trial: a duel.

mod duels;
mod model;

use super::matrix::dot;
use super::{Confidence, Estimate};
pub(crate) use duels::{Duels, MAX_ENTRANTS};
use model::Model;

/// Elo points to one unit of log odds.
pub(super) const ELO: f64 = 400.0 / std::f64::consts::LN_10;

/// Strengths in Elo points. One that the games do not determine has no estimate.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ratings {
    /// Relative to the average of the entrants that played.
    pub(crate) entrants: Vec<Estimate>,
    /// Relative to the average seat.
    pub(crate) seats: Vec<Estimate>,
    /// Whether some entrants never took a win from the rest. The gap to them is then finite only
    /// by convention, and may be any amount larger than its interval says.
    pub(crate) swept: bool,
    pub(crate) contradictions: Vec<Contradiction>,
}

/// A pair whose results differ from what the ratings predict by more than chance allows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Contradiction {
    /// The entrant that did better than predicted.
    pub(crate) entrant: usize,
    pub(crate) rival: usize,
    /// The entrant's share of the pair's duels.
    pub(crate) observed: f64,
    pub(crate) predicted: f64,
}

impl Duels {
    /// Fits the ratings; `win` is the number of parts in one whole win.
    pub(crate) fn ratings(&self, entrants: usize, seats: usize, win: i64) -> Ratings {
        let model = Model::fit(self, entrants, seats, win as f64);
        let played: Vec<usize> = (0..entrants).filter(|&entrant| model.played(entrant)).collect();
        let all_seats: Vec<usize> = (entrants..entrants + seats).collect();
        let above_average = |one: usize, among: &[usize]| {
            let mut contrast = vec![0.0; entrants + seats];
            among.iter().for_each(|&other| contrast[other] -= 1.0 / among.len() as f64);
            contrast[one] += 1.0;
            match among {
                _ if !among.contains(&one) => Estimate::NONE,
                [_] => Estimate::exact(0.0),
                _ => model.estimate(&contrast).map(|strength| strength * ELO),
            }
        };
        Ratings {
            entrants: (0..entrants).map(|entrant| above_average(entrant, &played)).collect(),
            seats: all_seats.iter().map(|&seat| above_average(seat, &all_seats)).collect(),
            swept: self.swept(&played),
            contradictions: contradictions(&model),
        }
    }
}

fn contradictions(model: &Model) -> Vec<Contradiction> {
    let pairs = model.pairs();
    let Some(freedom) = model.freedom() else { return Vec::new() };
    let allowed = Confidence::among(pairs.len()).student(freedom);
    let mut found = Vec::new();
    for (&(first, second), pair) in &pairs {
        // The fit has already moved towards this pair's results, which narrows their residual.
        let lever = model.lever(&pair.gradient);
        let of_deals = model.variance_of(|batch, score| pair.surplus[batch] - dot(&lever, score));
        // Upsets that were due and never came leave no trace in the deals' own variance.
        let of_model = pair.variance - dot(&lever, &pair.gradient);
        let surplus: f64 = pair.surplus.iter().sum();
        // The extra win keeps the fit's imagined draw from counting as evidence.
        if surplus.abs() > allowed * (of_deals.max(of_model) + 1.0).sqrt() {
            let observed = pair.won / pair.duels;
            let predicted = (pair.won - surplus) / pair.duels;
            found.push(if surplus > 0.0 {
                Contradiction { entrant: first, rival: second, observed, predicted }
            } else {
                let observed = 1.0 - observed;
                let predicted = 1.0 - predicted;
                Contradiction { entrant: second, rival: first, observed, predicted }
            });
        }
    }
    found
}
