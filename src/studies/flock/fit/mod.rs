//! Policy iteration: fork under a policy, fit the gains, and play by the fit, until it is stable.
//!
//! The first round forks under the best fixed threshold, and the other three under the fit so far.
//! Those three are pooled. Weights that the games say little about are held near zero. The rule to
//! remember is the one of five or six lines that gives up least of the policy's gain.

mod evidence;
mod rule;

pub(super) use evidence::Evidence;

use super::Flock;
use super::forks::{ForkTally, Forks};
use super::lengths::Lengths;
use crate::analysis::flocks::{content_hash, rules_in_words};
use crate::arena::{Played, RunError, Runner};
use crate::bots::flock_rule::{FlockRule, Linear, LoneFlock, Model, Policy};
use crate::migrate;
use crate::stats::{Confidence, Tally};
use crate::words::grouped;

pub(super) const MOST_ROUNDS: usize = 4;

pub(crate) struct FittedPolicy {
    pub(crate) model: Model,
    pub(crate) rounds: usize,
    /// Whether the last round moved no weight measurably.
    pub(crate) is_stable: bool,
    /// The name and keys of a bot that follows the rule to remember, and of one that follows the policy.
    pub(crate) bots: [(&'static str, toml::Value); 2],
}

impl Flock {
    /// The last round's forks, and the fit unless the run was cut short.
    pub(super) fn fit(
        &self,
        start: FlockRule,
        lengths: &Lengths,
        runner: &Runner,
    ) -> Result<(Played<ForkTally>, Option<FittedPolicy>), RunError> {
        let mut last = runner.run(&Forks::new(self, lengths, "fit-1", start))?;
        let mut margin = last.tally.evidence.margin(lengths);
        // Fitted policies differ only in close choices, so their rounds are pooled.
        let mut pooled = Evidence::default();
        let mut forks = 0;
        let mut rounds = 1;
        let mut stable = false;
        // Whole forks are too dear to play on for the evidence alone.
        let is_enough = |stable| stable && !self.plan.short_forks;
        while !last.partial && !is_enough(stable) && rounds < MOST_ROUNDS {
            rounds += 1;
            let policy = FlockRule::Fitted(Policy::new(&margin.weights));
            last = runner.run(&Forks::new(self, lengths, &format!("fit-{rounds}"), policy))?;
            stable = agree(&margin, &last.tally.evidence.margin(lengths));
            pooled.merge(&last.tally.evidence);
            forks += last.tally.forks;
            margin = pooled.margin(lengths);
        }
        if last.partial {
            return Ok((last, None));
        }
        let exact_at = LoneFlock::new(&self.game.rules, 0).herd_at();
        let model = Model {
            format: migrate::FLOCK_MODEL.0,
            fitted_on: format!("{} forks of self-play by {}", grouped(forks), self.bot.name),
            rules: rules_in_words(&self.game),
            game: Some(content_hash(&self.game)),
            swing: pooled.swing(),
            rule: rule::distil(&last.tally.evidence.regrets, exact_at),
            margin,
            win: pooled.win_chance(lengths),
            seen: pooled.seen(),
        };
        let rules = [
            ("rule", FlockRule::RuleOfThumb(model.rule)),
            ("fitted", FlockRule::Fitted(model.policy())),
        ];
        let bots = rules.map(|(name, rule)| (name, self.bot_with(name, rule).resolved()));
        Ok((last, Some(FittedPolicy { model, rounds, is_stable: stable, bots })))
    }
}

/// Whether no weight differs between two fits on separate deals by more than their noise.
fn agree(a: &Linear, b: &Linear) -> bool {
    let terms = a.weights.len().min(b.weights.len());
    let z = Confidence::among(terms).normal();
    (0..terms).all(|at| {
        let variance = a.covariance[at][at] + b.covariance[at][at];
        (a.weights[at] - b.weights[at]).abs() <= z * variance.sqrt()
    })
}
