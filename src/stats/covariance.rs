//! Several values of the same deal, kept together so that they can be compared in pairs.

use super::moments::above_rounding;
use super::tally::{Sum, grow};
use super::{Moments, Sampled, tally};

tally! {
    /// The sums and products of a vector of whole numbers a deal. A value left out counts as zero.
    pub(crate) struct Covariance {
        deals: u64,
        sums: Vec<Sum>,
        /// The lower triangle, row by row, so that a longer vector only appends.
        products: Vec<Sum>,
    }
}

/// Where the entry for `a` and `b` lies in a lower triangle stored row by row.
#[inline]
pub(super) fn triangle(a: usize, b: usize) -> usize {
    let row = a.max(b);
    row * (row + 1) / 2 + a.min(b)
}

impl Covariance {
    /// Adds one deal, in time and space quadratic in the number of values.
    pub(crate) fn add(&mut self, values: &[i64]) {
        self.deals += 1;
        grow(&mut self.sums, values.len());
        grow(&mut self.products, triangle(values.len(), 0));
        for (row, &value) in values.iter().enumerate().filter(|&(_, &value)| value != 0) {
            self.sums[row].add(value);
            for (product, &other) in
                self.products[triangle(row, 0)..].iter_mut().zip(&values[..=row])
            {
                product.add_product(value, other);
            }
        }
    }

    pub(crate) fn deals(&self) -> u64 {
        self.deals
    }

    /// The most values that a deal has had.
    pub(super) fn values(&self) -> usize {
        self.sums.len()
    }

    /// One value on its own.
    pub(crate) fn of(&self, index: usize) -> Moments {
        self.weighted(&[(index, 1)])
    }

    /// Value `a` minus value `b` of the same deal.
    pub(crate) fn difference(&self, a: usize, b: usize) -> Moments {
        self.weighted(&[(a, 1), (b, -1)])
    }

    /// Exactly the tally that adding the sum of these (index, weight) terms for each deal gives.
    pub(crate) fn weighted(&self, terms: &[(usize, i64)]) -> Moments {
        let mut moments = Moments { deals: self.deals, ..Moments::default() };
        for &(a, weight) in terms {
            moments.sum.0 += i128::from(weight) * self.sum(a).0;
            for &(b, other) in terms {
                moments.squares.0 += i128::from(weight) * i128::from(other) * self.product(a, b).0;
            }
        }
        moments
    }

    /// The mean of one value; not finite without deals.
    pub(crate) fn mean(&self, index: usize) -> f64 {
        self.sum(index).float() / self.deals as f64
    }

    /// A smooth function of the means, by the delta method: its `value` at the means, and its
    /// slope with respect to each (index, slope).
    pub(crate) fn function(&self, value: f64, slopes: &[(usize, f64)]) -> Sampled {
        let deals = self.deals as f64;
        let mut spread = 0.0;
        let mut size = 0.0;
        for &(a, slope) in slopes {
            for &(b, other) in slopes {
                let product = self.product(a, b).float() / deals;
                spread += slope * other * (product - self.mean(a) * self.mean(b));
                size += (slope * other * product).abs();
            }
        }
        Sampled { mean: value, spread: above_rounding(spread, size), deals }
    }

    /// A weighted sum of ratios. Each (index, weight) is a total, whose cases are the next value.
    pub(crate) fn ratios(&self, terms: &[(usize, f64)]) -> Sampled {
        let mut value = 0.0;
        let mut slopes = Vec::new();
        let mut effective = self.deals as f64;
        for &(total, weight) in terms {
            let cases = self.sum(total + 1).float();
            let slope = weight / self.mean(total + 1);
            let ratio = self.sum(total).float() / cases;
            value += weight * ratio;
            slopes.extend([(total, slope), (total + 1, -slope * ratio)]);
            // Kish's effective number, as for one `Ratio`.
            effective = effective.min(cases * cases / self.product(total + 1, total + 1).float());
        }
        let Sampled { mean, spread, deals } = self.function(value, &slopes);
        Sampled { mean, spread: spread * effective / deals, deals: effective }
    }

    pub(super) fn sum(&self, index: usize) -> Sum {
        self.sums.get(index).copied().unwrap_or_default()
    }

    pub(super) fn product(&self, a: usize, b: usize) -> Sum {
        self.products.get(triangle(a, b)).copied().unwrap_or_default()
    }
}
