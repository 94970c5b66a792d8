//! What a fit keeps of the forks.

use std::collections::BTreeMap;

use super::rule::Regrets;
use crate::analysis::flocks::{FIGURES, LEAD, OPEN_SIDES, PLAYERS, SHARERS, SHEEP, TURNS};
use crate::bots::flock_rule::{FEATURES, FlockRule, Linear, Model, Policy, Situation, Span};
use crate::stats::{Confidence, Fit, LeastSquares, Misfit, Moments, Named, tally};
use crate::studies::flock::forks::{Fork, UNIT, fixed};
use crate::studies::flock::lengths::Lengths;

/// Wins are regressed in percent, to be of a size with points.
const PERCENT: f64 = 100.0;

/// About what a point is worth at the end of a level game.
const WINS_A_POINT: f64 = 0.03;

/// With fewer left, it matters who has the last turn, so each number is a class of its own.
const LAST_TILES: u32 = 8;

/// A range of values is cut back until it ends with this many cases.
const CASES_AT_AN_END: u64 = 30;

tally! {
    pub(crate) struct Evidence {
        margin: LeastSquares,
        win_chance: LeastSquares,
        margin_misfit: Misfit,
        win_misfit: Misfit,
        /// That of the terms of the win chance.
        swing: Moments,
        /// Where the policy in play was a fitted one.
        pub(super) regrets: Regrets,
        /// For each of [`FIGURES`], the cases by value.
        values: Named<BTreeMap<i32, u64>>,
    }
}

/// A fork as one of the two fits sees it.
struct Row<'a> {
    fork: &'a Fork,
    features: Vec<f64>,
    outcome: f64,
    /// Its fit is checked against the mean of each class.
    class: u32,
}

impl Row<'_> {
    fn times(&self, weight: f64) -> (Vec<i64>, i64) {
        let features = self.features.iter().map(|feature| fixed(feature * weight));
        (features.collect(), fixed(self.outcome * weight))
    }
}

/// The same for situations that are in the same band of each of `figures`.
fn class(situation: &Situation, figures: &[usize]) -> u32 {
    figures.iter().map(|&figure| &FIGURES[figure]).fold(0, |class, figure| {
        class * figure.bands.len() as u32 + figure.band((figure.of)(situation)) as u32
    })
}

/// Adds the rows of one deal.
fn add_rows(rows: &[Row<'_>], fit: &mut LeastSquares, misfit: &mut Misfit) {
    // A fork's variance grows about in step with its turns.
    fit.add(rows.iter().map(|row| row.times(1.0 / f64::from(row.fork.turns + 8).sqrt())));
    misfit.add(rows.iter().map(|row| {
        let (features, outcome) = row.times(1.0);
        (row.class, features, outcome)
    }));
}

/// The `likely` sizes keep a formula sane where a game's positions never go. A fit of whole forks
/// has only the terms of its tally, and takes no such help.
fn fitted(cases: &LeastSquares, likely: &[f64], scale: f64, lengths: &Lengths) -> Fit {
    if lengths.were_tried() {
        cases.fit_within(likely, scale)
    } else {
        cases.fit(cases.features().unwrap_or(likely.len()), scale)
    }
}

impl Evidence {
    /// Adds one deal, played by `policy`. The rule to remember is for the main game alone.
    pub(crate) fn add(&mut self, forks: &[Fork], is_main: bool, policy: &FlockRule, swing: f64) {
        self.swing.add(fixed(swing));
        let swing = self.swing();
        let mut margins = Vec::new();
        let mut wins = Vec::new();
        for fork in forks {
            let at = &fork.situation;
            let kind = class(at, &[SHEEP, TURNS, OPEN_SIDES, SHARERS, PLAYERS]);
            let last_tiles = if at.tiles_left < LAST_TILES { at.tiles_left } else { 0 };
            margins.push(Row {
                fork,
                features: Policy::features(at).into(),
                outcome: fork.gain.margin - Policy::base(at),
                class: 2 * LAST_TILES * kind + LAST_TILES * u32::from(at.waiting > 0) + last_tiles,
            });
            wins.push(Row {
                fork,
                features: Policy::win_features(at, swing),
                outcome: fork.gain.win_chance * PERCENT,
                class: class(at, &[SHEEP, TURNS, LEAD, PLAYERS]),
            });
            let values = self.values.columns(FIGURES.iter().map(|figure| figure.key));
            for (figure, cases) in FIGURES.iter().zip(values) {
                *cases.entry((figure.of)(at)).or_default() += 1;
            }
            if let FlockRule::Fitted(policy) = policy
                && is_main
            {
                super::rule::add_regret(&mut self.regrets, at, policy);
            }
        }
        add_rows(&margins, &mut self.margin, &mut self.margin_misfit);
        add_rows(&wins, &mut self.win_chance, &mut self.win_misfit);
    }

    pub(super) fn swing(&self) -> f64 {
        self.swing.per(UNIT).mean(Confidence::SINGLE).mean.unwrap_or(Model::usual_swing())
    }

    pub(super) fn margin(&self, lengths: &Lengths) -> Linear {
        let likely = FEATURES.map(|(_, size)| size);
        let fit = fitted(&self.margin, &likely, 1.0, lengths);
        let misfit = self.margin_misfit.size(&fit.weights).map(|size| size / UNIT);
        let bias = lengths.error(|bias| bias.margin);
        Linear::new(&fit).with_error(misfit.map(|misfit| libm::hypot(misfit, bias)))
    }

    pub(super) fn win_chance(&self, lengths: &Lengths) -> Linear {
        let sizes =
            [1.0; Policy::OWN_WIN_FEATURES].into_iter().chain(FEATURES.map(|(_, size)| size));
        let likely: Vec<f64> = sizes.map(|size| size * WINS_A_POINT).collect();
        let fit = fitted(&self.win_chance, &likely, PERCENT, lengths);
        let weights: Vec<f64> = fit.weights.iter().map(|weight| weight * PERCENT).collect();
        let misfit = self.win_misfit.size(&weights).map(|size| size / (UNIT * PERCENT));
        let bias = lengths.error(|bias| bias.win_chance);
        Linear::new(&fit).with_error(misfit.map(|misfit| libm::hypot(misfit, bias)))
    }

    /// The range of each figure, without its thin ends.
    pub(super) fn seen(&self) -> BTreeMap<String, Span> {
        fn end<'a>(mut cases: impl Iterator<Item = (&'a i32, &'a u64)>) -> Option<i32> {
            let mut passed = 0;
            let enough = cases.find(|&(_, cases)| {
                passed += cases;
                passed >= CASES_AT_AN_END
            });
            enough.map(|(&value, _)| value)
        }
        let spans = FIGURES.iter().filter_map(|figure| {
            let cases = self.values.get(figure.key)?;
            Some((figure.key.to_owned(), [end(cases.iter())?, end(cases.iter().rev())?]))
        });
        spans.collect()
    }
}
