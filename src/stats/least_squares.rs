//! Linear fits to several cases a deal, with errors clustered by deal.

use super::covariance::triangle;
use super::matrix::{Matrix, inverse, times};
use super::moments::above_rounding;
use super::{Covariance, tally};

tally! {
    /// Cases of features and an outcome. Its size grows with the fourth power of the features:
    /// about 2,000 sums for 10 and 12,000 for 16.
    pub(crate) struct LeastSquares {
        /// A deal's sums of products of any two of (outcome, features...), as a lower triangle.
        by_deal: Covariance,
    }
}

impl LeastSquares {
    /// Adds all the (features, outcome) cases of one deal. An intercept is a feature that is always
    /// 1. The product of any two values, summed over the deal, must stay within 2^43.
    pub(crate) fn add<F: AsRef<[i64]>>(&mut self, cases: impl IntoIterator<Item = (F, i64)>) {
        let mut products = Vec::new();
        for (features, outcome) in cases {
            let features = features.as_ref();
            products.resize(products.len().max(triangle(features.len() + 1, 0)), 0);
            for (a, &feature) in features.iter().enumerate() {
                products[triangle(a + 1, 0)] += feature * outcome;
                for (b, &other) in features[..=a].iter().enumerate() {
                    products[triangle(a + 1, b + 1)] += feature * other;
                }
            }
        }
        if !products.is_empty() {
            self.by_deal.add(&products);
        }
    }

    /// Of its cases; `None` without one.
    pub(crate) fn features(&self) -> Option<usize> {
        (0..self.by_deal.values())
            .find(|&features| triangle(features + 1, 0) >= self.by_deal.values())
    }

    /// Fits the first `features` features to the outcome divided by `scale`.
    pub(crate) fn fit(&self, features: usize, scale: f64) -> Fit {
        self.penalised(&vec![0.0; features], 0.0, scale)
    }

    /// The same, given the `likely` size of each weight. One that the cases say little about then
    /// stays near zero, with that size as its standard error.
    pub(crate) fn fit_within(&self, likely: &[f64], scale: f64) -> Fit {
        let free = self.fit(likely.len(), scale);
        let squares = |at: usize| self.by_deal.sum(triangle(at + 1, at + 1)).float();
        let seen: Vec<usize> = (0..likely.len()).filter(|&at| squares(at) > 0.0).collect();
        let noises = seen.iter().map(|&at| free.meat[at][at] / squares(at));
        // The variance of one case.
        let noise = noises.sum::<f64>() / seen.len().max(1) as f64;
        let penalties: Vec<f64> = likely.iter().map(|size| noise / (size * size)).collect();
        self.penalised(&penalties, noise, scale)
    }

    fn penalised(&self, penalties: &[f64], noise: f64, scale: f64) -> Fit {
        let features = penalties.len();
        let penalty = |a: usize, b: usize| if a == b { penalties[a - 1] } else { 0.0 };
        let sum = |a: usize, b: usize| self.by_deal.sum(triangle(a, b)).float();
        let square = |entry: &dyn Fn(usize, usize) -> f64| -> Matrix {
            (1..=features).map(|a| (1..=features).map(|b| entry(a, b)).collect()).collect()
        };
        let bread = inverse(&square(&|a, b| sum(a, b) + penalty(a, b)));
        let weights = times(&bread, &(1..=features).map(|a| sum(a, 0)).collect::<Vec<_>>());
        // A case's residual is this combination of (outcome, features...).
        let residual: Vec<f64> = [1.0].into_iter().chain(weights.iter().map(|w| -w)).collect();
        let meat = square(&|a, b| {
            let mut total = 0.0;
            let mut size = 0.0;
            for (i, left) in residual.iter().enumerate() {
                for (j, right) in residual.iter().enumerate() {
                    let product = self.by_deal.product(triangle(a, i), triangle(b, j));
                    let term = left * right * product.float();
                    total += term;
                    size += term.abs();
                }
            }
            above_rounding(total.abs(), size).copysign(total) / (scale * scale)
                + noise * penalty(a, b)
        });
        let deals = self.by_deal.deals() as f64;
        let fitted = (0..features).filter(|&at| bread[at][at] > 0.0).count();
        let weights = weights.iter().map(|weight| weight / scale).collect();
        Fit { weights, bread, meat, deals, freedom: deals - fitted as f64 }
    }
}

/// A fitted linear function, with the sandwich estimate of its covariance.
#[derive(Clone, Debug)]
pub(crate) struct Fit {
    /// One a feature; zero for a feature that earlier ones determine.
    pub(crate) weights: Vec<f64>,
    bread: Matrix,
    meat: Matrix,
    deals: f64,
    freedom: f64,
}

impl Fit {
    /// Of the weights, by rows.
    pub(crate) fn covariance(&self) -> Matrix {
        let inflation = if self.freedom >= 1.0 { self.deals / self.freedom } else { 0.0 };
        let row = |lever: &Vec<f64>| times(&self.bread, &times(&self.meat, lever));
        let rows = self.bread.iter().map(row);
        rows.map(|row| row.iter().map(|entry| entry * inflation).collect()).collect()
    }
}

#[cfg(test)]
impl Fit {
    /// One feature's weight with the interval that `covariance` gives it, for tests of coverage.
    pub(super) fn weight(&self, feature: usize, confidence: super::Confidence) -> super::Estimate {
        if self.bread[feature][feature] == 0.0 {
            return super::Estimate::NONE;
        }
        let variance = self.covariance()[feature][feature];
        super::Estimate::student(self.weights[feature], variance, self.freedom, confidence)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::Seed;

    #[test]
    fn a_weight_that_the_cases_cannot_tell_stays_near_zero_with_its_likely_size_as_its_error() {
        let mut rng = Seed::new(1).rng();
        let mut cases = LeastSquares::default();
        for deal in 0..2000 {
            let [seen, noise] = [(); 2].map(|()| i64::from(rng.below(2001)) - 1000);
            cases.add([([seen, i64::from(deal == 0)], 3 * seen + noise)]);
        }
        assert!(cases.fit(2, 1.0).weights[1].abs() > 50.0);
        let fit = cases.fit_within(&[5.0, 5.0], 1.0);
        assert!((fit.weights[0] - 3.0).abs() < 0.1 && fit.weights[1].abs() < 0.1, "{fit:?}");
        assert!((fit.covariance()[1][1].sqrt() - 5.0).abs() < 0.1);
    }
}
