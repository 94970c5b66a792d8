//! Policy iteration: fork under a policy, fit the gains, and play by the fit, until it is stable.

mod evidence;

pub(super) use evidence::Evidence;

use super::Flock;
use super::forks::{ForkTally, Forks};
use crate::analysis::flocks::{content_hash, rules_in_words};
use crate::arena::{Played, RunError, Runner};
use crate::bots::flock_rule::{FEATURES, FlockRule, Linear, LoneFlock, Model, Policy};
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
    /// The last round's forks, and the fit unless the run was cut short. It starts from the fixed
    /// threshold `best`, so that it owes nothing to the shipped one.
    pub(super) fn fit(
        &self,
        best: u16,
        runner: &Runner,
    ) -> Result<(Played<ForkTally>, Option<FittedPolicy>), RunError> {
        let mut last = runner.run(&Forks::new(self, "fit-1", FlockRule::At(best)))?;
        let mut margin = last.tally.evidence.margin();
        // Fitted policies differ only in close choices, so their rounds are pooled.
        let mut pooled = Evidence::default();
        let mut forks = 0;
        let mut rounds = 1;
        let mut stable = false;
        while !last.partial && !stable && rounds < MOST_ROUNDS {
            rounds += 1;
            let policy = FlockRule::Fitted(Policy::new(&margin.weights));
            last = runner.run(&Forks::new(self, format!("fit-{rounds}"), policy))?;
            stable = agree(&margin, &last.tally.evidence.margin());
            pooled.merge(&last.tally.evidence);
            forks += last.tally.forks;
            margin = pooled.margin();
        }
        if last.partial {
            return Ok((last, None));
        }
        let model = Model {
            format: migrate::FLOCK_MODEL.0,
            fitted_on: format!("{} forks of self-play by {}", grouped(forks), self.bot.name),
            rules: rules_in_words(&self.game),
            game: Some(content_hash(&self.game)),
            rule: last.tally.evidence.distil(LoneFlock::new(&self.game.rules, 0).herd_at()),
            margin,
            win: pooled.win_chance(),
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
    let z = Confidence::among(FEATURES.len()).normal();
    (0..FEATURES.len()).all(|at| {
        let variance = a.covariance[at][at] + b.covariance[at][at];
        (a.weights[at] - b.weights[at]).abs() <= z * variance.sqrt()
    })
}
