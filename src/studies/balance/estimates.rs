//! The estimates that follow from a sweep, each adjusted for the family that it belongs to.

use serde::Serialize;

use super::design::{Layout, Trial};
use super::sweep::{CellTally, Sweep, SweepTally};
use crate::arena::Played;
use crate::games::Studied;
use crate::stats::{
    Comparison, Confidence, Covariance, Estimate, Histogram, Judgement, Quantity, Sampled, Verdict,
    descending,
};
use crate::studies::cells::RIVAL;
use crate::studies::measure::{Kind, Measure};
use crate::studies::tile_luck::worth;
use crate::words::distinct;

/// So many equal differences in a row pass a sign test among any number of comparisons made here.
pub(crate) const STEADY_DEALS: u64 = 30;

/// A bound on a count of more than this share of the count rules out too little to be an answer.
const COUNT_TOLERANCE: f64 = 0.1;

#[derive(Clone, Copy, Serialize)]
pub(crate) struct SeatResults {
    /// Counted from 1.
    #[serde(skip)]
    pub(crate) number: usize,
    /// Between its win rate and an even share.
    #[serde(skip)]
    pub(crate) gap: f64,
    pub(crate) win_rate: Estimate,
    pub(crate) margin: Estimate,
    pub(crate) score: Estimate,
}

pub(crate) struct TileWorth {
    pub(crate) id: String,
    pub(crate) draws: u64,
    /// To whoever draws it; adjusted among all tiles of all cells.
    pub(crate) worth: Estimate,
}

pub(crate) struct CellResults {
    /// Win rates are adjusted among all seats of all cells, where two players are one comparison.
    pub(crate) seats: Vec<SeatResults>,
    /// The best first.
    pub(crate) tiles: Vec<TileWorth>,
    pub(crate) winning_margins: Histogram,
    has_focal: bool,
}

/// Of at least one deal.
pub(crate) struct Estimates {
    pub(crate) layout: Layout,
    /// Those that the deals have: an earlier release may have played them.
    pub(crate) measures: Vec<Measure>,
    pub(crate) main: usize,
    pub(crate) deals: u64,
    cells: Vec<CellResults>,
    tally: SweepTally,
}

impl Estimates {
    pub(super) fn new<G: Studied>(sweep: &Sweep<'_, G>, played: Played<SweepTally>) -> Self {
        let Played { tally, deals, .. } = played;
        let free = |cell: &CellTally| if cell.seats.len() == 2 { 1 } else { cell.seats.len() };
        let of_seats = Confidence::among(tally.cells.iter().map(free).sum());
        let of_tiles = Confidence::among(tally.cells.iter().map(|cell| cell.tiles.len()).sum());
        let cells = sweep.cells.iter().zip(&tally.cells).map(|(cell, tally)| CellResults {
            seats: seats(tally, cell.games_a_deal() as f64, of_seats),
            tiles: tiles(tally, of_tiles),
            winning_margins: tally.winning_margins.clone(),
            has_focal: cell.focal() != RIVAL,
        });
        let mut measures = sweep.study.measures.clone();
        measures
            .retain(|measure| tally.pairs.iter().all(|pairs| pairs.get(&measure.key).is_some()));
        let main = &sweep.study.measure().key;
        let main = measures.iter().take_while(|measure| measure.key != *main).count();
        Self { layout: sweep.layout.clone(), measures, main, deals, cells: cells.collect(), tally }
    }

    pub(crate) fn measure(&self) -> &Measure {
        &self.measures[self.main]
    }

    pub(crate) fn cell(&self, trial: Trial) -> &CellResults {
        &self.cells[self.layout.cell(trial)]
    }

    pub(crate) fn players(&self, trial: Trial) -> usize {
        self.cell(trial).seats.len()
    }

    pub(crate) fn even_share(&self, trial: Trial) -> f64 {
        1.0 / self.players(trial) as f64
    }

    fn pair(&self, trial: Trial, measure: usize) -> &Covariance {
        let pairs = &self.tally.pairs[trial.setup * self.layout.variants.len() + trial.variant];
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
        (!self.cell(trial).has_focal).then_some(even)
    }

    /// The exact difference between two trials, if it holds by construction.
    fn by_construction(&self, a: Trial, b: Trial, measure: usize) -> Option<Estimate> {
        let same = (self.layout.cell(a) == self.layout.cell(b)).then_some(0.0);
        let even = || Some(self.by_symmetry(a, measure)? - self.by_symmetry(b, measure)?);
        same.or_else(even).map(Estimate::exact)
    }

    /// Adjusted among the cells for the main measure, and 95% alone for the others.
    pub(crate) fn level(&self, trial: Trial, measure: usize) -> Estimate {
        let confidence = Confidence::among(if measure == self.main { self.cells.len() } else { 1 });
        let value = self.sampled(trial, measure);
        let sampled = || self.measures[measure].level(value, self.players(trial), confidence);
        self.by_symmetry(trial, measure).map_or_else(sampled, Estimate::exact)
    }

    /// The difference from the baseline, and the same once it is [`settled`](Self::settled).
    fn compare(&self, trial: Trial, measure: usize) -> [Estimate; 2] {
        if let Some(exact) = self.by_construction(trial, trial.baseline(), measure) {
            return [exact; 2];
        }
        let value = self.pair(trial, measure).ratios(&[(0, 1.0), (2, -1.0)]);
        // The main measure is a family of its own, and the others are one together.
        let family = if measure == self.main { 1 } else { self.measures.len() - 1 };
        let confidence = Confidence::among(family * self.layout.comparisons);
        let difference = self.measures[measure].contrast(value, 1.0, confidence);
        [difference, self.settle(value, difference)]
    }

    fn settle(&self, value: Sampled, difference: Estimate) -> Estimate {
        let steady = self.deals >= STEADY_DEALS && value.variance() == Some(0.0);
        let steady = difference.mean.filter(|mean| steady && mean.abs() > 1e-9);
        steady.map_or(difference, Estimate::exact)
    }

    pub(crate) fn difference(&self, trial: Trial, measure: usize) -> Estimate {
        self.compare(trial, measure)[0]
    }

    /// A difference that never varied has no interval. With enough deals it is taken as exact.
    pub(crate) fn settled(&self, trial: Trial, measure: usize) -> Estimate {
        self.compare(trial, measure)[1]
    }

    pub(crate) fn effect(&self, trial: Trial, measure: usize) -> Verdict {
        Verdict::of(&self.settled(trial, measure))
    }

    /// On the main measure, by setup.
    pub(crate) fn effects(&self, variant: usize) -> Vec<Verdict> {
        self.layout.with(variant).map(|trial| self.effect(trial, self.main)).collect()
    }

    /// How closely a measure must be known for "no clear change" to be an answer.
    pub(crate) fn precision(&self, measure: usize) -> Comparison {
        match self.measures[measure].quantity {
            Quantity::Points => Comparison::POINTS,
            Quantity::Share => Comparison::SHARE,
            count => {
                let levels =
                    self.layout.trials().filter_map(|trial| self.level(trial, measure).mean);
                Comparison::new(count, COUNT_TOLERANCE * levels.fold(0.0, f64::max))
            }
        }
    }

    /// The direction of the summed differences within `pairs` in the main measure, as one of so many.
    pub(super) fn contrast(&self, pairs: &[(Trial, Trial)], among: usize) -> Verdict {
        if let [(a, b)] = *pairs
            && let Some(exact) = self.by_construction(a, b, self.main)
        {
            return Verdict::of(&exact);
        }
        let place = |trial| 2 * self.layout.cell(trial);
        let terms = pairs.iter().flat_map(|&(a, b)| [(place(a), 1.0), (place(b), -1.0)]);
        let value = self.tally.main.ratios(&terms.collect::<Vec<_>>());
        let sum = self.measure().contrast(value, pairs.len() as f64, Confidence::among(among));
        Verdict::of(&self.settle(value, sum))
    }

    /// Whether two setups give the baseline clearly different values of the main measure.
    pub(crate) fn baselines_differ(&self) -> bool {
        let baselines = self.layout.with(0);
        let among = pairs(self.layout.setups.len());
        baselines.clone().any(|a| {
            baselines.clone().take(a.setup).any(|b| self.contrast(&[(a, b)], among).is_clear())
        })
    }

    /// Whether two setups give a variant effects of clearly different size on the main measure.
    pub(crate) fn size_depends_on_setup(&self, variant: usize) -> bool {
        let among = pairs(self.layout.setups.len()) * (self.layout.variants.len() - 1);
        self.layout.with(variant).any(|a| {
            let differs = |b: Trial| self.contrast(&[(a, a.baseline()), (b.baseline(), b)], among);
            self.layout.with(variant).take(a.setup).any(|b| differs(b).is_clear())
        })
    }

    /// The variants that no other clearly beats on the main measure, the highest first.
    pub(crate) fn unbeaten(&self, setup: usize) -> Vec<Trial> {
        let cells = distinct(self.layout.under(setup).map(|trial| self.layout.cell(trial)));
        let among = pairs(cells.len()) * self.layout.setups.len();
        let beats = |a, b| self.contrast(&[(a, b)], among) == Verdict::Higher;
        let all = self.layout.under(setup);
        let unbeaten = all.clone().filter(|&b| !all.clone().any(|a| beats(a, b)));
        descending(unbeaten, |&trial| self.mean(trial))
    }

    /// Of the main measure; not a number if it had no case.
    pub(crate) fn mean(&self, trial: Trial) -> f64 {
        let pair = self.pair(trial, self.main);
        self.by_symmetry(trial, self.main).unwrap_or(pair.mean(0) / pair.mean(1))
    }

    /// Whether every seat wins within `tolerance` of an even share.
    pub(crate) fn fairness(&self, trial: Trial, tolerance: f64) -> Judgement {
        let win_rates: Vec<Estimate> =
            self.cell(trial).seats.iter().map(|seat| seat.win_rate).collect();
        let even = Comparison::new(Quantity::Share, tolerance).against(self.even_share(trial));
        even.judge(&win_rates, self.deals)
    }

    /// The seat furthest from an even share. Of two, it is the first.
    pub(crate) fn worst_seat(&self, trial: Trial) -> &SeatResults {
        let seats = &self.cell(trial).seats;
        seats
            .iter()
            .fold(&seats[0], |worst, seat| if seat.gap > worst.gap + 1e-12 { seat } else { worst })
    }
}

fn seats(cell: &CellTally, games: f64, confidence: Confidence) -> Vec<SeatResults> {
    let players = cell.seats.len();
    let seats = (1..).zip(&cell.seats).map(|(number, seat)| {
        let win_rate = seat.performance.win_rate(games, confidence);
        SeatResults {
            number,
            gap: (win_rate.mean_or_zero() - 1.0 / players as f64).abs(),
            win_rate,
            margin: seat.performance.strength(games, players).margin,
            score: seat.score.per(games).mean(Confidence::SINGLE),
        }
    });
    seats.collect()
}

fn tiles(cell: &CellTally, confidence: Confidence) -> Vec<TileWorth> {
    let tiles = cell.tiles.iter().map(|(id, tile)| TileWorth {
        id: id.clone(),
        draws: tile.cases(),
        worth: worth(tile, confidence),
    });
    descending(tiles, |tile| tile.worth.mean_or_zero())
}

pub(super) fn pairs(count: usize) -> usize {
    count * (count - 1) / 2
}
