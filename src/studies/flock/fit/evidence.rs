//! What a fit keeps of the forks.

use std::collections::BTreeMap;

use crate::analysis::flocks::FIGURES;
use crate::bots::flock_rule::{Case, FEATURES, FlockRule, Linear, Policy, RuleOfThumb, Span};
use crate::stats::{LeastSquares, Named, tally};
use crate::studies::flock::forks::{Fork, UNIT};

/// Wins are regressed in percent, to be of a size with points.
const PERCENT: f64 = 100.0;

/// The most turns and open sides that a line of the rule may name.
const FEW: u16 = 8;

/// A range of values is cut back until it ends with this many cases.
const CASES_AT_AN_END: u64 = 30;

tally! {
    /// What the fitted policy says each choice throws away, summed over cases, in fixed point.
    pub(crate) struct Regret {
        herding: u64,
        growing: u64,
    }
}

tally! {
    pub(crate) struct Evidence {
        margin: LeastSquares,
        win_chance: LeastSquares,
        /// By [`key`], where the policy in play was a fitted one.
        regrets: BTreeMap<u32, Regret>,
        /// For each of [`FIGURES`], the cases by value.
        values: Named<BTreeMap<i32, u64>>,
    }
}

/// The same for cases that no rule tells apart.
fn key(case: Case) -> u32 {
    let [turns, sides] = [case.turns_left, case.open_sides].map(|few| few.min(FEW + 1) as u8);
    u32::from_be_bytes([case.size.min(255) as u8, turns, sides, case.shared.into()])
}

fn case(key: u32) -> Case {
    let [size, turns_left, open_sides, shared] = key.to_be_bytes().map(u16::from);
    Case { size, turns_left, open_sides, shared: shared > 0 }
}

/// One case of a weighted fit. A fork's variance grows about in step with the tiles left.
fn weighted(fork: &Fork, features: &[f64], outcome: f64) -> (Vec<i64>, i64) {
    let weight = UNIT / f64::from(fork.situation.tiles_left + 8).sqrt();
    let fixed = |value: f64| (value * weight).round() as i64;
    (features.iter().copied().map(fixed).collect(), fixed(outcome))
}

impl Evidence {
    /// Adds one deal, played by `policy`. The rule to remember is for the main game alone.
    pub(crate) fn add(&mut self, forks: &[Fork], is_main: bool, policy: &FlockRule) {
        self.margin.add(forks.iter().map(|fork| {
            let at = &fork.situation;
            weighted(fork, &Policy::features(at), fork.margin - Policy::base(at))
        }));
        self.win_chance.add(forks.iter().map(|fork| {
            weighted(fork, &Policy::win_features(&fork.situation), fork.win_chance * PERCENT)
        }));
        for Fork { situation, .. } in forks {
            let values = self.values.columns(FIGURES.iter().map(|figure| figure.key));
            for (figure, cases) in FIGURES.iter().zip(values) {
                *cases.entry((figure.of)(situation)).or_default() += 1;
            }
            if let FlockRule::Fitted(policy) = policy
                && is_main
            {
                let gain = (policy.gain(situation) * UNIT).round();
                let regret = self.regrets.entry(key(Case::of(situation))).or_default();
                regret.herding += gain.max(0.0) as u64;
                regret.growing += (-gain).max(0.0) as u64;
            }
        }
    }

    pub(super) fn margin(&self) -> Linear {
        Linear::new(&self.margin.fit(FEATURES.len(), 1.0))
    }

    pub(super) fn win_chance(&self) -> Linear {
        Linear::new(&self.win_chance.fit(Policy::WIN_FEATURES, PERCENT))
    }

    /// The five lines that throw away least of what the fitted policy gains.
    pub(super) fn distil(&self, exact_at: u16) -> RuleOfThumb {
        let cases: Vec<_> = self.regrets.iter().map(|(&key, regret)| (case(key), regret)).collect();
        let loss = |rule: &RuleOfThumb| -> u64 {
            let lost = |&(case, regret): &(Case, &Regret)| {
                if rule.herds(case) { regret.herding } else { regret.growing }
            };
            cases.iter().map(lost).sum()
        };
        let sizes = || (1..=(2 * exact_at).min(u8::MAX.into())).chain([RuleOfThumb::NEVER]);
        let lines: [fn(RuleOfThumb, u16) -> RuleOfThumb; 4] = [
            |rule, shared_at| RuleOfThumb { shared_at, ..rule },
            |rule, late_at| RuleOfThumb { late_at, ..rule },
            |rule, tight_at| RuleOfThumb { tight_at, ..rule },
            |rule, usual_at| RuleOfThumb { usual_at, ..rule },
        ];
        // The lines decide different cases, so each size can be chosen on its own.
        let best_sizes = |(late_turns, tight_sides)| {
            let [shared_at, late_at, tight_at, usual_at] = [exact_at; 4];
            let start = RuleOfThumb {
                shared_at,
                late_turns,
                late_at,
                tight_sides,
                tight_at,
                usual_at,
                exact_at,
            };
            lines.iter().fold(start, |rule, with| {
                sizes().map(|size| with(rule, size)).min_by_key(loss).unwrap_or(rule)
            })
        };
        let shapes = (1..=FEW).flat_map(|turns| (1..=FEW).map(move |sides| (turns, sides)));
        shapes.map(best_sizes).min_by_key(loss).expect("there is more than one shape")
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_policy_that_five_lines_can_express_is_distilled_to_them() {
        let planted = RuleOfThumb {
            shared_at: 2,
            late_turns: 3,
            late_at: 4,
            tight_sides: 2,
            tight_at: 6,
            usual_at: 9,
            exact_at: 13,
        };
        let mut evidence = Evidence::default();
        for number in 0..12 * 6 * 5 * 2 {
            let size = number % 12 + 1;
            let turns_left = number / 12 % 6;
            let case =
                Case { size, turns_left, open_sides: number / 72 % 5, shared: number >= 360 };
            let herds = u64::from(planted.herds(case));
            evidence.regrets.insert(key(case), Regret { herding: 1 - herds, growing: herds });
        }
        assert_eq!(evidence.distil(13), planted);
    }
}
