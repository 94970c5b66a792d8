//! Policy iteration: fork under a policy, fit the gains, and play by the fit, until it is stable.

mod evidence;

pub(super) use evidence::Evidence;
use serde_json::json;

use super::forks::{ForkTally, Forks};
use super::{Flock, content_hash, rules_in_words};
use crate::arena::{Played, RunError, Runner};
use crate::bots::flock_rule::{FEATURES, FlockRule, Linear, LoneFlock, Model, Policy};
use crate::migrate;
use crate::report::findings::{Findings, Table, row};
use crate::stats::{Confidence, Tally};
use crate::words::{Unit, grouped};

pub(super) const MOST_ROUNDS: usize = 4;

/// The last round's forks, and the model unless the run was cut short.
pub(super) struct Fitted {
    pub(super) last: Played<ForkTally>,
    pub(super) model: Option<Model>,
}

impl Flock {
    /// Starts from the fixed threshold `best`, so that a fit owes nothing to the shipped one.
    pub(super) fn fit(
        &self,
        best: u16,
        runner: &Runner,
        findings: &mut Findings,
    ) -> Result<Fitted, RunError> {
        let mut last = runner.run(&Forks::new(self, "fit-1", FlockRule::At(best)))?;
        let mut margin = last.tally.evidence.margin();
        // Fitted policies differ only in close choices, so their rounds are pooled.
        let (mut pooled, mut forks, mut rounds, mut stable) = (Evidence::default(), 0, 1, false);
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
            return Ok(Fitted { last, model: None });
        }
        let model = Model {
            format: 1,
            fitted_on: format!("{} forks of self-play by {}", grouped(forks), self.bot.name),
            rules: rules_in_words(&self.game),
            game: Some(content_hash(&self.game)),
            rule: last.tally.evidence.distil(LoneFlock::new(&self.game.rules, 0).herd_at()),
            margin,
            win: pooled.win_chance(),
            seen: pooled.seen(),
        };
        self.report_fit(&model, rounds, stable, findings);
        Ok(Fitted { last, model: Some(model) })
    }

    fn report_fit(&self, model: &Model, rounds: usize, stable: bool, findings: &mut Findings) {
        let weights =
            || FEATURES.into_iter().enumerate().map(|(at, term)| (term, model.margin.weight(at)));
        let entries = weights().map(|(term, weight)| json!({"term": term, "weight": weight}));
        findings.summary["fit"] =
            json!({"rounds": rounds, "stable": stable, "weights": entries.collect::<Vec<_>>()});
        findings.tables.push(
            Table::new("policy", "The fitted policy")
                .note("It grows if the expected gain of one more draw, plus these terms, is above zero.")
                .off_terminal()
                .text("term", "Term")
                .estimate("weight", "Weight", Unit::POINTS.signed().decimals(3))
                .rows(weights().map(|(term, weight)| row![term, weight])),
        );
        findings.method.push(format!(
            "The policy was fitted to the forks by weighted least squares in {rounds} rounds, each \
             played by the fit before it, the first by the best fixed threshold. The rounds end \
             when no weight has measurably moved. The rule to remember is the one of its form that \
             gives up least of that policy's gain."
        ));
        if !stable {
            findings.warnings.push(format!("the policy was still changing after {rounds} rounds"));
        }
        let rules = [
            ("rule", FlockRule::RuleOfThumb(model.rule)),
            ("fitted", FlockRule::Fitted(model.policy())),
        ];
        for (name, rule) in rules {
            let bot = self.bot_with(name, rule).resolved();
            findings.files.push((format!("{name}.toml"), migrate::BOT.heading() + &as_toml(&bot)));
        }
        let heading = "# Written by `bellwether flock --fit`, for `bellwether advise --model`.";
        findings.files.push(("model.toml".to_owned(), format!("{heading}\n{}", as_toml(model))));
    }
}

fn as_toml(table: &impl serde::Serialize) -> String {
    toml::to_string(table).expect("it is a table of numbers and text")
}

/// Whether no weight differs between two fits on separate deals by more than their noise.
fn agree(a: &Linear, b: &Linear) -> bool {
    let z = Confidence::among(FEATURES.len()).normal();
    (0..FEATURES.len()).all(|at| {
        let variance = a.covariance[at][at] + b.covariance[at][at];
        (a.weights[at] - b.weights[at]).abs() <= z * variance.sqrt()
    })
}
