//! The logistic fit behind ratings, with sandwich errors over batches of whole deals.
//!
//! Deals are pooled into 101 batches, so that the tally stops growing. The variance of 16 imagined
//! games is added for each entrant, so that level deals do not look exact. About one imagined draw
//! each keeps the ratings of a clean sweep finite.

use std::collections::BTreeMap;

use super::duels::{Duel, Duels};
use crate::stats::matrix::{Matrix, dot, inverse, times};
use crate::stats::{Confidence, Estimate};

/// Each entrant's variance is raised by that of so many games, so that deals that all ended alike
/// give about the width they give a win rate.
const IMAGINED_GAMES: f64 = 16.0;
/// Newton's method gains about one unit of log odds a step at worst, and no gap needs 100.
const MAX_STEPS: usize = 100;

/// All the duels between two sides, in whole wins.
#[derive(Clone, Copy, Default)]
struct Record {
    won: f64,
    duels: f64,
    /// This record's part of the drawn game imagined for each entrant, which keeps ratings finite.
    imagined: f64,
}

/// All the duels between two entrants, from the first one's view.
pub(super) struct Pair {
    pub(super) won: f64,
    pub(super) duels: f64,
    /// Wins beyond those predicted, in each batch.
    pub(super) surplus: Vec<f64>,
    /// The variance of the wins if every duel were independent.
    pub(super) variance: f64,
    /// How the predicted wins change with each strength.
    pub(super) gradient: Vec<f64>,
}

/// Vectors hold a value for each entrant and then for each seat, in log odds.
pub(super) struct Model<'a> {
    tally: &'a Duels,
    entrants: usize,
    win: f64,
    records: BTreeMap<Duel, Record>,
    strengths: Vec<f64>,
    information: Matrix,
    inverse: Matrix,
    /// Each batch's gradient of the log-likelihood.
    scores: Matrix,
}

impl<'a> Model<'a> {
    pub(super) fn fit(tally: &'a Duels, entrants: usize, seats: usize, win: f64) -> Self {
        let zeros = vec![0.0; entrants + seats];
        let mut model = Self {
            tally,
            entrants,
            win,
            records: records(tally, entrants, win),
            strengths: zeros.clone(),
            information: Matrix::new(),
            inverse: Matrix::new(),
            scores: Matrix::new(),
        };
        for _ in 0..MAX_STEPS {
            if model.step() < 1e-10 {
                break;
            }
        }
        let mut scores = vec![zeros; tally.batches()];
        for (batch, duel, parts) in tally.wins() {
            model.add(&mut scores[batch], duel, parts / win * (1.0 - model.chance(duel)));
        }
        Self { scores, ..model }
    }

    /// One step of Newton's method; returns its length.
    fn step(&mut self) -> f64 {
        let mut gradient = vec![0.0; self.strengths.len()];
        let mut information = vec![gradient.clone(); gradient.len()];
        for (&duel, record) in &self.records {
            let chance = self.chance(duel);
            let duels = record.duels + record.imagined;
            self.add(&mut gradient, duel, record.won + record.imagined / 2.0 - duels * chance);
            for (at, sign) in self.terms(duel) {
                self.add(&mut information[at], duel, sign * duels * chance * (1.0 - chance));
            }
        }
        // Only differences of strength matter, so one entrant and the first seat are held at zero.
        let mut held = information.clone();
        for at in [self.records.keys().next().map_or(0, |[first, _]| first.entrant), self.entrants]
        {
            held[at][at] = f64::INFINITY;
        }
        self.inverse = inverse(&held);
        self.information = information;
        let step = self.lever(&gradient);
        let length = step.iter().fold(0.0, |length: f64, change| length.max(change.abs()));
        for (strength, change) in self.strengths.iter_mut().zip(step) {
            *strength += change / length.max(1.0);
        }
        length
    }

    /// The strengths that make up the first side's log odds, and their signs.
    fn terms(&self, [a, b]: Duel) -> [(usize, f64); 4] {
        let seats = self.entrants;
        [(a.entrant, 1.0), (b.entrant, -1.0), (seats + a.seat, 1.0), (seats + b.seat, -1.0)]
    }

    fn along(&self, vector: &[f64], duel: Duel) -> f64 {
        self.terms(duel).iter().map(|&(at, sign)| sign * vector[at]).sum()
    }

    fn add(&self, vector: &mut [f64], duel: Duel, amount: f64) {
        self.terms(duel).iter().for_each(|&(at, sign)| vector[at] += sign * amount);
    }

    fn chance(&self, duel: Duel) -> f64 {
        1.0 / (1.0 + libm::exp(-self.along(&self.strengths, duel)))
    }

    pub(super) fn played(&self, entrant: usize) -> bool {
        self.records.keys().flatten().any(|side| side.entrant == entrant)
    }

    /// What a score must be multiplied by to give its effect on a weighted sum of strengths.
    pub(super) fn lever(&self, weights: &[f64]) -> Vec<f64> {
        times(&self.inverse, weights)
    }

    /// The deals left over once the entrants' strengths, and at least one mean, are fitted.
    fn spare_deals(&self) -> f64 {
        let fitted = (0..self.entrants).filter(|&at| self.inverse[at][at] > 0.0).count();
        self.tally.deals as f64 - fitted.max(1) as f64
    }

    /// The degrees of freedom of a variance, if there are any.
    pub(super) fn freedom(&self) -> Option<f64> {
        Some(self.spare_deals().min(self.scores.len() as f64 - 1.0))
            .filter(|&freedom| freedom >= 1.0)
    }

    /// The variance of the sum of `effect(batch, its score)`.
    pub(super) fn variance_of(&self, effect: impl Fn(usize, &[f64]) -> f64) -> f64 {
        let effects: Vec<f64> =
            self.scores.iter().enumerate().map(|(at, score)| effect(at, score)).collect();
        let batches = effects.len() as f64;
        let mean = effects.iter().sum::<f64>() / batches;
        let squares: f64 = effects.iter().map(|effect| (effect - mean) * (effect - mean)).sum();
        squares * batches / (batches - 1.0) * (self.tally.deals as f64 - 1.0) / self.spare_deals()
    }

    /// A weighted sum of strengths; nothing if no chain of games links those it compares.
    pub(super) fn estimate(&self, weights: &[f64]) -> Estimate {
        let lever = self.lever(weights);
        let recovered = times(&self.information, &lever);
        if recovered.iter().zip(weights).any(|(a, b)| (a - b).abs() > 1e-3) {
            return Estimate::NONE;
        }
        let imagined = self.records.iter().map(|(&duel, record)| {
            let effect = self.along(&lever, duel);
            let chance = self.chance(duel);
            // The half is the imagined draw's own variance, which is all there is after a sweep.
            effect * effect * record.imagined * (0.5 + IMAGINED_GAMES * chance * (1.0 - chance))
        });
        let variance = self.variance_of(|_, score| dot(&lever, score)) + imagined.sum::<f64>();
        let freedom = self.freedom().unwrap_or(0.0);
        Estimate::student(dot(weights, &self.strengths), variance, freedom, Confidence::SINGLE)
    }

    /// Each pair of different entrants that met, the lower number first.
    pub(super) fn pairs(&self) -> BTreeMap<(usize, usize), Pair> {
        let mut pairs = BTreeMap::new();
        for (batch, duel, parts) in
            self.tally.wins().filter(|(_, [a, b], _)| a.entrant != b.entrant)
        {
            let (duel, won) = in_order(duel);
            let pair = pairs.entry((duel[0].entrant, duel[1].entrant)).or_insert_with(|| Pair {
                won: 0.0,
                duels: 0.0,
                surplus: vec![0.0; self.scores.len()],
                variance: 0.0,
                gradient: vec![0.0; self.strengths.len()],
            });
            let duels = parts / self.win;
            let chance = self.chance(duel);
            let variance = duels * chance * (1.0 - chance);
            pair.won += duels * won;
            pair.duels += duels;
            pair.surplus[batch] += duels * (won - chance);
            pair.variance += variance;
            self.add(&mut pair.gradient, duel, variance);
        }
        pairs
    }
}

/// A duel with its lesser side first, and 1 if that side won or else 0.
fn in_order([winner, loser]: Duel) -> (Duel, f64) {
    if winner < loser { ([winner, loser], 1.0) } else { ([loser, winner], 0.0) }
}

fn records(tally: &Duels, entrants: usize, win: f64) -> BTreeMap<Duel, Record> {
    let mut records = BTreeMap::<Duel, Record>::new();
    for (_, duel, parts) in tally.wins() {
        let (duel, won) = in_order(duel);
        let record = records.entry(duel).or_default();
        record.won += won * parts / win;
        record.duels += parts / win;
    }
    let mut counts = vec![0.0_f64; entrants];
    records.keys().flatten().for_each(|side| counts[side.entrant] += 1.0);
    for ([a, b], record) in &mut records {
        record.imagined = 1.0 / counts[a.entrant].min(counts[b.entrant]);
    }
    records
}
