//! The estimates that follow from a sweep, each adjusted for the family that it belongs to.

use std::collections::BTreeSet;

use serde::Serialize;

use super::cell::{Cell, RIVAL};
use super::design::{Layout, Trial};
use super::find::Target;
use super::measure::{Kind, Measure};
use super::sweep::{CellTally, Sweep, SweepTally};
use super::verdict::{Agreement, Effect, Fairness};
use crate::arena::Played;
use crate::games::Studied;
use crate::stats::{Confidence, Covariance, Estimate, Sampled};
use crate::studies::tile_luck::worth;

/// So many equal differences in a row pass a sign test among any number of comparisons made here.
pub(super) const STEADY_DEALS: u64 = 30;

#[derive(Clone, Copy, Serialize)]
pub(super) struct SeatResults {
    pub(super) win_rate: Estimate,
    pub(super) margin: Estimate,
    pub(super) score: Estimate,
}

/// What reports need to know of a cell.
#[derive(Clone, Copy)]
struct Shape {
    players: usize,
    games: u64,
    has_focal: bool,
}

/// Its estimates need at least one deal.
pub(super) struct Results<'a> {
    pub(super) layout: &'a Layout,
    /// Those that the deals have: an earlier release may have played them.
    pub(super) measures: Vec<&'a Measure>,
    pub(super) main: usize,
    pub(super) deals: u64,
    pub(super) games: u64,
    pub(super) partial: bool,
    /// The distinct pairs of a variant and its baseline.
    pub(super) comparisons: usize,
    shapes: Vec<Shape>,
    tally: SweepTally,
}

impl<'a> Results<'a> {
    pub(super) fn new<G: Studied>(sweep: &'a Sweep<'a, G>, played: Played<SweepTally>) -> Self {
        let (layout, Played { tally, deals, partial }) = (&sweep.layout, played);
        let shape = |cell: &&Cell<G>| Shape {
            players: cell.game.players(),
            games: cell.games_a_deal(),
            has_focal: cell.focal() != RIVAL,
        };
        let compared = layout.trials().filter(|&trial| !layout.is_baseline(trial));
        let pairs = compared.map(|trial| (layout.cell(trial), layout.cell(trial.baseline())));
        let main = &sweep.study.measures[sweep.study.main].key;
        let is_tallied = |key: &String| tally.pairs.iter().all(|pairs| pairs.get(key).is_some());
        let measures = Vec::from_iter(sweep.study.measures.iter().filter(|it| is_tallied(&it.key)));
        Self {
            layout,
            main: measures.iter().take_while(|measure| measure.key != *main).count(),
            measures,
            deals,
            games: deals * sweep.games_a_deal(),
            partial,
            comparisons: BTreeSet::from_iter(pairs).len(),
            shapes: sweep.cells.iter().map(shape).collect(),
            tally,
        }
    }

    pub(super) fn measure(&self) -> &'a Measure {
        self.measures[self.main]
    }

    fn shape(&self, trial: Trial) -> Shape {
        self.shapes[self.layout.cell(trial)]
    }

    pub(super) fn players(&self, trial: Trial) -> usize {
        self.shape(trial).players
    }

    pub(super) fn even_share(&self, trial: Trial) -> f64 {
        1.0 / self.players(trial) as f64
    }

    pub(super) fn cell(&self, trial: Trial) -> &CellTally {
        &self.tally.cells[self.layout.cell(trial)]
    }

    fn pair(&self, trial: Trial, measure: usize) -> &Covariance {
        let pairs = &self.tally.pairs[trial.condition * self.layout.variants.len() + trial.variant];
        pairs.get(&self.measures[measure].key).expect("`measures` has only what is tallied")
    }

    /// The value of a measure in a trial, before it is given an interval.
    pub(super) fn sampled(&self, trial: Trial, measure: usize) -> Sampled {
        self.pair(trial, measure).ratios(&[(0, 1.0)])
    }

    /// The value that symmetry gives a focal bot that is no different from its rivals.
    fn by_symmetry(&self, trial: Trial, measure: usize) -> Option<f64> {
        let even = match self.measures[measure].kind {
            Kind::WinRate => self.even_share(trial),
            Kind::Margin => 0.0,
            _ => return None,
        };
        (!self.shape(trial).has_focal).then_some(even)
    }

    /// The exact difference between two trials, if it holds by construction.
    fn by_construction(&self, a: Trial, b: Trial, measure: usize) -> Option<Estimate> {
        let same = (self.layout.cell(a) == self.layout.cell(b)).then_some(0.0);
        let even = || Some(self.by_symmetry(a, measure)? - self.by_symmetry(b, measure)?);
        same.or_else(even).map(Estimate::exact)
    }

    /// The main measure is a family of its own, and the others are one together.
    fn family(&self, measure: usize, size: usize) -> Confidence {
        Confidence::among(size * if measure == self.main { 1 } else { self.measures.len() - 1 })
    }

    /// Adjusted among the cells for the main measure, and 95% alone for the others.
    pub(super) fn level(&self, trial: Trial, measure: usize) -> Estimate {
        let confidence =
            Confidence::among(if measure == self.main { self.shapes.len() } else { 1 });
        let value = self.sampled(trial, measure);
        let sampled = || self.measures[measure].level(value, self.players(trial), confidence);
        self.by_symmetry(trial, measure).map_or_else(sampled, Estimate::exact)
    }

    /// The difference from the baseline, and its direction.
    fn compare(&self, trial: Trial, measure: usize) -> (Estimate, Effect) {
        if let Some(exact) = self.by_construction(trial, trial.baseline(), measure) {
            return (exact, Effect::of(&exact));
        }
        let value = self.pair(trial, measure).ratios(&[(0, 1.0), (2, -1.0)]);
        let confidence = self.family(measure, self.comparisons);
        self.with_effect(value, self.measures[measure].contrast(value, 1.0, confidence))
    }

    /// A difference that never varied has no interval, but its direction may still be clear.
    fn with_effect(&self, value: Sampled, difference: Estimate) -> (Estimate, Effect) {
        let steady = self.deals >= STEADY_DEALS && value.variance() == Some(0.0);
        let steady = difference.mean.filter(|mean| steady && mean.abs() > 1e-9);
        (difference, Effect::of(&steady.map_or(difference, Estimate::exact)))
    }

    pub(super) fn difference(&self, trial: Trial, measure: usize) -> Estimate {
        self.compare(trial, measure).0
    }

    pub(super) fn effect(&self, trial: Trial, measure: usize) -> Effect {
        self.compare(trial, measure).1
    }

    pub(super) fn agreement(&self, variant: usize, measure: usize) -> Agreement {
        Agreement::of(&Vec::from_iter(self.layout.with(variant).map(|it| self.effect(it, measure))))
    }

    /// The direction of the summed differences within `pairs` in the main measure, as one of so many.
    fn contrast(&self, pairs: &[(Trial, Trial)], among: usize) -> Effect {
        if let [(a, b)] = *pairs
            && let Some(exact) = self.by_construction(a, b, self.main)
        {
            return Effect::of(&exact);
        }
        let place = |trial| 2 * self.layout.cell(trial);
        let terms = pairs.iter().flat_map(|&(a, b)| [(place(a), 1.0), (place(b), -1.0)]);
        let value = self.tally.main.ratios(&Vec::from_iter(terms));
        let sum = self.measure().contrast(value, pairs.len() as f64, Confidence::among(among));
        self.with_effect(value, sum).1
    }

    /// Whether two conditions give the baseline clearly different values of the main measure.
    pub(super) fn baselines_differ(&self) -> bool {
        let (baselines, among) = (self.layout.with(0), pairs(self.layout.conditions.len()));
        baselines.clone().any(|a| {
            baselines.clone().take(a.condition).any(|b| self.contrast(&[(a, b)], among).is_clear())
        })
    }

    /// Whether two conditions give a variant effects of clearly different size on the main measure.
    pub(super) fn size_depends_on_condition(&self, variant: usize) -> bool {
        let among = pairs(self.layout.conditions.len()) * (self.layout.variants.len() - 1);
        self.layout.with(variant).any(|a| {
            let differs = |b: Trial| self.contrast(&[(a, a.baseline()), (b.baseline(), b)], among);
            self.layout.with(variant).take(a.condition).any(|b| differs(b).is_clear())
        })
    }

    /// The variants that no other clearly beats on the main measure, the highest first.
    pub(super) fn unbeaten(&self, condition: usize) -> Vec<Trial> {
        let cells =
            BTreeSet::from_iter(self.layout.under(condition).map(|it| self.layout.cell(it)));
        let among = pairs(cells.len()) * self.layout.conditions.len();
        let beats = |a, b| self.contrast(&[(a, b)], among) == Effect::Higher;
        let all = self.layout.under(condition);
        let mut unbeaten =
            Vec::from_iter(all.clone().filter(|&b| !all.clone().any(|a| beats(a, b))));
        unbeaten.sort_by(|&a, &b| self.mean(b).total_cmp(&self.mean(a)));
        unbeaten
    }

    /// Of the main measure; not a number if it had no case.
    pub(super) fn mean(&self, trial: Trial) -> f64 {
        let pair = self.pair(trial, self.main);
        self.by_symmetry(trial, self.main).unwrap_or(pair.mean(0) / pair.mean(1))
    }

    /// Win rates are adjusted among all seats of all cells, where two players are one comparison.
    pub(super) fn seats(&self, trial: Trial) -> Vec<SeatResults> {
        let free = |shape: &Shape| if shape.players == 2 { 1 } else { shape.players };
        let all = Confidence::among(self.shapes.iter().map(free).sum());
        let (games, players) = (self.shape(trial).games as f64, self.players(trial));
        let seats = self.cell(trial).seats.iter().map(|seat| SeatResults {
            win_rate: seat.performance.win_rate(games, all),
            margin: seat.performance.strength(games, players).margin,
            score: seat.score.per(games).mean(Confidence::SINGLE),
        });
        seats.collect()
    }

    pub(super) fn fairness(&self, trial: Trial, tolerance: f64) -> Fairness {
        let win_rates = Vec::from_iter(self.seats(trial).iter().map(|seat| seat.win_rate));
        Fairness::of(&win_rates, self.even_share(trial), tolerance, self.deals)
    }

    /// The seat furthest from an even share, counted from 0, and how far. Of two, it is the first.
    pub(super) fn worst_seat(&self, trial: Trial) -> (usize, f64) {
        let gap =
            |seat: &SeatResults| (seat.win_rate.mean.unwrap_or(0.0) - self.even_share(trial)).abs();
        let gaps = Vec::from_iter(self.seats(trial).iter().map(gap)).into_iter().enumerate();
        gaps.fold((0, -1.0), |worst, seat| if seat.1 > worst.1 + 1e-12 { seat } else { worst })
    }

    /// For each condition, the first of the variants that come nearest to `target`.
    pub(super) fn nearest(&self, target: Target) -> Vec<Trial> {
        let distance = |trial: Trial| {
            let distance = match target {
                Target::EqualSeats => self.worst_seat(trial).1,
                Target::Highest => -self.mean(trial),
                Target::Lowest => self.mean(trial),
                Target::Value(value) => (self.mean(trial) - value).abs(),
            };
            if distance.is_nan() { f64::INFINITY } else { distance }
        };
        let nearest = |condition| {
            self.layout
                .under(condition)
                .skip(1)
                .min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
        };
        (0..self.layout.conditions.len()).filter_map(nearest).collect()
    }

    /// Each tile's id, draws and worth to its drawer, the best first; adjusted among all tiles.
    pub(super) fn tiles(&self, trial: Trial) -> Vec<(&str, u64, Estimate)> {
        let all = Confidence::among(self.tally.cells.iter().map(|cell| cell.tiles.len()).sum());
        let tiles = self.cell(trial).tiles.iter();
        let mut tiles =
            Vec::from_iter(tiles.map(|(id, it)| (id.as_str(), it.cases(), worth(it, all))));
        tiles.sort_by(|a, b| b.2.mean.unwrap_or(0.0).total_cmp(&a.2.mean.unwrap_or(0.0)));
        tiles
    }
}

fn pairs(count: usize) -> usize {
    count * (count - 1) / 2
}
