//! How far a linear fit misses the means of small classes of cases, beyond their noise.

use std::collections::BTreeMap;

use super::tally::grow;
use super::{Ratio, tally};

tally! {
    struct Class {
        outcome: Ratio,
        /// Each summed over the cases.
        features: Vec<i64>,
    }
}

tally! {
    pub(crate) struct Misfit {
        classes: BTreeMap<u32, Class>,
    }
}

impl Misfit {
    /// Adds all the (class, features, outcome) cases of one deal.
    pub(crate) fn add(&mut self, cases: impl IntoIterator<Item = (u32, Vec<i64>, i64)>) {
        let mut outcomes = BTreeMap::<u32, [i64; 2]>::new();
        for (class, features, outcome) in cases {
            let [total, count] = outcomes.entry(class).or_default();
            *total += outcome;
            *count += 1;
            let sums = &mut self.classes.entry(class).or_default().features;
            grow(sums, features.len());
            sums.iter_mut().zip(features).for_each(|(sum, feature)| *sum += feature);
        }
        for (class, [total, count]) in outcomes {
            self.classes.entry(class).or_default().outcome.add(total, count);
        }
    }

    /// The root mean square over cases, where `weights` turn features into outcomes. Noise can hide a
    /// miss, so its square is taken one standard error high. `None` if no class has two deals.
    pub(crate) fn size(&self, weights: &[f64]) -> Option<f64> {
        let mut squares = 0.0;
        let mut doubt = 0.0;
        let mut all = 0.0;
        for Class { outcome, features } in self.classes.values() {
            let seen = outcome.per(1.0);
            let Some(variance) = seen.variance() else { continue };
            let cases = outcome.cases() as f64;
            let terms = weights.iter().zip(features).map(|(weight, &sum)| weight * sum as f64);
            let miss = seen.mean - terms.sum::<f64>() / cases;
            let noise = cases * variance / seen.deals;
            squares += cases * miss * miss - noise;
            doubt += 2.0 * noise * noise;
            all += cases;
        }
        (all > 0.0).then(|| ((squares.max(0.0) + f64::sqrt(doubt)) / all).sqrt())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::Seed;

    #[test]
    fn a_planted_miss_is_found_under_noise_and_a_true_fit_has_none() {
        for planted in [0, 40] {
            let mut rng = Seed::new(1).rng();
            let mut misfit = Misfit::default();
            for _ in 0..400 {
                misfit.add((0..50).map(|class| {
                    let feature = i64::from(rng.below(100));
                    let miss = if class % 2 == 0 { planted } else { -planted };
                    (class, vec![feature], 3 * feature + miss + i64::from(rng.below(1001)) - 500)
                }));
            }
            let size = misfit.size(&[3.0]).unwrap();
            assert!((size - planted as f64).abs() < 10.0, "{planted}: {size}");
        }
    }
}
