//! The last stage: what was chosen or fitted is measured again, and the result put in words.

use serde_json::json;

use super::duels::{Duel, Duels};
use super::thresholds::Verdict;
use super::{Flock, flocks_score_nothing};
use crate::arena::{RunError, Runner};
use crate::bots::flock_rule::{FlockRule, RuleOfThumb};
use crate::report::findings::{Findings, opening};
use crate::studies::performance::Strength;
use crate::words::{Unit, rough};

/// The rules that a study has settled on.
pub(super) struct Picks {
    pub(super) best: u16,
    pub(super) rule: RuleOfThumb,
    pub(super) policy: FlockRule,
}

/// Completes "it ... its rival".
fn compared(standing: &Strength, rival: &str) -> String {
    let verb = match standing.margin {
        margin if margin.is_above(0.0) => "beats",
        margin if margin.is_below(0.0) => "loses to",
        _ => "is not shown to beat",
    };
    format!("{verb} {rival}, with a margin of {}", Unit::POINTS.signed().estimate(&standing.margin))
}

impl Flock {
    /// The best threshold; the rule and the policy against it, then against the exact bag rule;
    /// last, no shepherd.
    pub(super) fn duels(&self, picks: &Picks) -> Duels<'_> {
        let best = self.bot_at(picks.best);
        let exact = self.bot_with("exact bag rule", FlockRule::Exact);
        let rule = self.bot_with("rule to remember", FlockRule::RuleOfThumb(picks.rule));
        let fitted = self.bot_with("fitted policy", picks.policy.clone());
        let idle = self.bot_without_shepherd();
        let mut pairs = vec![(&best, &self.against), (&rule, &best), (&fitted, &best)];
        if self.plan.fit || self.plan.full_map {
            pairs.extend([(&rule, &exact), (&fitted, &exact)]);
        }
        if self.plan.full_map {
            pairs.push((&idle, &fitted));
        }
        let duels = pairs.into_iter().map(|(bot, rival)| Duel::new(bot.clone(), rival.clone()));
        Duels::new(self, duels.collect())
    }

    pub(super) fn confirm(
        &self,
        picks: &Picks,
        verdict: Verdict,
        runner: &Runner,
        findings: &mut Findings,
    ) -> Result<(), RunError> {
        let duels = self.duels(picks);
        let standings = duels.report(&runner.run(&duels)?, findings);
        findings.tables.iter_mut().for_each(|it| it.is_key = self.plan.fit && it.stem == "fresh");

        let lines = picks.rule.under(&self.game.rules).lines();
        findings.summary["rule"] = json!(lines);
        let unplayed = standings.iter().any(|standing| standing.margin.mean.is_none());
        if unplayed || flocks_score_nothing(&self.game) {
            return Ok(());
        }
        // A gain over a threshold that was picked by luck would flatter the rule and the policy.
        let fuller = self.opening(picks, verdict.advice, [&standings[1], &standings[2]]);
        if let Some(wording) = fuller.filter(|_| !verdict.has_too_few_games) {
            findings.answer[0] = opening(findings.partial, [wording, findings.answer[0].clone()]);
        }
        if self.plan.fit {
            "Herd or grow? Fitting a policy".clone_into(&mut findings.title);
        }
        let lines: Vec<_> =
            (1..).zip(lines).map(|(number, line)| format!("({number}) {line}")).collect();
        let rule = if self.plan.fit && verdict.has_too_few_games {
            "A rule fitted on too few games to trust"
        } else {
            "A rule to remember"
        };
        findings.answer.push(format!(
            "{rule}: count sheep and geese together by their points, a sheep as 1, and \
             take the first line that applies. {}",
            lines.join(" ")
        ));
        let against = |at: usize| {
            let fixed = compared(&standings[at], &format!("herding at {}", picks.best));
            let exact =
                standings.get(at + 2).map(|standing| compared(standing, "the exact bag rule"));
            fixed + &exact.map_or(String::new(), |exact| format!(", and {exact}"))
        };
        findings.answer.push(format!(
            "On fresh deals this rule {}. The fitted policy {}.",
            against(1),
            against(2)
        ));
        if let Some(idle) = standings.get(5) {
            let worth = Unit::POINTS.estimate(&idle.margin.map(|margin| -margin));
            findings.details.push(format!(
                "A shepherd is worth {worth} points of margin over playing without one."
            ));
        }
        Ok(())
    }

    /// A fuller opening sentence, where fresh deals show that a rule beats the best threshold.
    fn opening(
        &self,
        picks: &Picks,
        advice: Option<String>,
        duels: [&Strength; 2],
    ) -> Option<String> {
        let [rule, policy] =
            duels.map(|it| it.margin.mean.filter(|_| it.margin.is_above(0.0)).map(rough));
        match policy.filter(|_| self.plan.fit) {
            Some(policy) => Some(format!(
                "Herding by the newly fitted policy gains about {policy} points a game over always herding at {} sheep{}.",
                picks.best,
                rule.map_or(String::new(), |it| format!(", and the rule to remember gains {it}"))
            )),
            None => Some(format!(
                "{}; the rule to remember below does better still, by about {} points a game.",
                advice?, rule?
            )),
        }
    }
}
