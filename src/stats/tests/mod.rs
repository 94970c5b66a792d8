//! Seeded simulations with known answers.

mod coverage;
mod ratings;
mod sequential;
mod tallies;

use crate::chance::{Rng, Seed};

/// The share of `runs` seeded trials that succeed.
fn rate(runs: u64, mut trial: impl FnMut(&mut Rng) -> bool) -> f64 {
    let seed = Seed::new(1).named("simulation");
    (0..runs).filter(|&run| trial(&mut seed.child(run).rng())).count() as f64 / runs as f64
}

/// A bell-shaped whole number around zero, with a standard deviation of 20.
fn noise(rng: &mut Rng) -> i64 {
    (0..3).map(|_| i64::from(rng.below(41)) - 20).sum()
}
