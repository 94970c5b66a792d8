//! The rule to remember that gives up least of what a fitted policy gains.

use std::collections::BTreeMap;

use crate::bots::flock_rule::{Case, Coveted, Policy, RuleOfThumb, Situation};
use crate::stats::tally;
use crate::studies::flock::forks::fixed;

/// The most turns and open sides that a line may call few. One more is many.
const FEW: u16 = 8;

/// Each sets the size of one line.
const LINES: [fn(RuleOfThumb, u16) -> RuleOfThumb; 5] = [
    |rule, shared_at| RuleOfThumb { shared_at, ..rule },
    |rule, late_at| RuleOfThumb { late_at, ..rule },
    |rule, tight_at| RuleOfThumb { tight_at, ..rule },
    |rule, at| RuleOfThumb { coveted: rule.coveted.map(|line| Coveted { at, ..line }), ..rule },
    |rule, usual_at| RuleOfThumb { usual_at, ..rule },
];

tally! {
    /// What the fitted policy says each choice throws away, summed over cases, in fixed point.
    pub(crate) struct Regret {
        herding: u64,
        growing: u64,
    }
}

/// By [`key`].
pub(super) type Regrets = BTreeMap<u32, Regret>;

/// The same for cases that no rule tells apart.
fn key(case: Case) -> u32 {
    let [turns, sides] = [case.turns_left, case.open_sides].map(|few| few.min(FEW + 1) as u8);
    let rivals = u8::from(case.shared) + 2 * u8::from(case.rivals_wait);
    u32::from_be_bytes([case.size.min(255) as u8, turns, sides, rivals])
}

fn case(key: u32) -> Case {
    let [size, turns_left, open_sides, rivals] = key.to_be_bytes().map(u16::from);
    Case { size, turns_left, open_sides, shared: rivals == 1, rivals_wait: rivals == 2 }
}

pub(super) fn add_regret(regrets: &mut Regrets, situation: &Situation, policy: &Policy) {
    let gain = fixed(policy.gain(situation));
    let regret = regrets.entry(key(Case::of(situation))).or_default();
    regret.herding += gain.max(0).unsigned_abs();
    regret.growing += gain.min(0).unsigned_abs();
}

struct Distiller<'a> {
    cases: Vec<(Case, &'a Regret)>,
    exact_at: u16,
}

impl Distiller<'_> {
    fn loss(&self, rule: &RuleOfThumb) -> u64 {
        let lost = |&(case, regret): &(Case, &Regret)| {
            if rule.herds(case) { regret.herding } else { regret.growing }
        };
        self.cases.iter().map(lost).sum()
    }

    /// The lines decide different cases, so each size can be chosen on its own.
    fn with_best_sizes(&self, shape: RuleOfThumb) -> RuleOfThumb {
        let sizes = || (1..=(2 * self.exact_at).min(u8::MAX.into())).chain([RuleOfThumb::NEVER]);
        LINES.iter().fold(shape, |rule, with| {
            sizes().map(|size| with(rule, size)).min_by_key(|rule| self.loss(rule)).unwrap_or(rule)
        })
    }

    fn best(&self, shapes: impl Iterator<Item = RuleOfThumb>) -> RuleOfThumb {
        let rules = shapes.map(|shape| self.with_best_sizes(shape));
        rules.min_by_key(|rule| self.loss(rule)).expect("there is a shape")
    }

    /// With this line for a coveted field.
    fn best_with(&self, coveted: Option<Coveted>) -> RuleOfThumb {
        let exact_at = self.exact_at;
        let [shared_at, late_at, tight_at, usual_at] = [exact_at; 4];
        self.best((1..=FEW).flat_map(|late_turns| {
            (1..=FEW).map(move |tight_sides| RuleOfThumb {
                shared_at,
                late_turns,
                late_at,
                tight_sides,
                tight_at,
                usual_at,
                exact_at,
                coveted,
            })
        }))
    }
}

/// It has a line for a coveted field only if that helps.
pub(super) fn distil(regrets: &Regrets, exact_at: u16) -> RuleOfThumb {
    let cases = regrets.iter().map(|(&key, regret)| (case(key), regret)).collect();
    let distiller = Distiller { cases, exact_at };
    let plain = distiller.best_with(None);
    let widths = plain.tight_sides + 1..=FEW + 1;
    let lines = widths.map(|sides| Some(Coveted { sides, at: exact_at }));
    let shapes = [None].into_iter().chain(lines).map(|coveted| RuleOfThumb { coveted, ..plain });
    distiller.best(shapes).coveted.map_or(plain, |line| distiller.best_with(Some(line)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_policy_that_the_lines_can_express_is_distilled_to_them() {
        for coveted in [None, Some(Coveted { sides: 4, at: 11 })] {
            let planted = RuleOfThumb {
                shared_at: 2,
                late_turns: 3,
                late_at: 4,
                tight_sides: 2,
                tight_at: 6,
                usual_at: 9,
                exact_at: 13,
                coveted,
            };
            let mut regrets = Regrets::new();
            for number in 0..12 * 6 * 6 * 3 {
                let case = Case {
                    size: number % 12 + 1,
                    turns_left: number / 12 % 6,
                    open_sides: number / 72 % 6,
                    shared: number / 432 == 1,
                    rivals_wait: number / 432 == 2,
                };
                let herds = u64::from(planted.herds(case));
                regrets.insert(key(case), Regret { herding: 1 - herds, growing: herds });
            }
            assert_eq!(distil(&regrets, 13), planted);
        }
    }
}
