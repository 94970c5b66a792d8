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

    /// Fits the first `features` features to the outcome divided by `scale`.
    pub(crate) fn fit(&self, features: usize, scale: f64) -> Fit {
        let sum = |a: usize, b: usize| self.by_deal.sum(triangle(a, b)).float();
        let square = |entry: &dyn Fn(usize, usize) -> f64| -> Matrix {
            (1..=features).map(|a| (1..=features).map(|b| entry(a, b)).collect()).collect()
        };
        let bread = inverse(&square(&sum));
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
