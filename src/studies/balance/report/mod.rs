//! Turns each stage's results into sentences, tables and charts.

mod accord;
mod answer;
mod charts;
mod comparison;
mod found;
mod glance;
mod labels;
mod ladder;
mod levels;
mod others;
mod pile;
mod ranking;
mod search;
mod tables;
mod tested;
mod tidy;
mod tile_luck;
mod words;

pub(super) use labels::Labels;
use serde_json::json;

use super::cell::Cell;
use super::change::Change;
use super::find::Goal;
use super::ladder::THINNING;
use super::results::Results;
use super::retune::{ROUNDS, Refitted};
use super::study::{Balance, Topic};
use super::ties::Choice;
use crate::arena::Played;
use crate::games::Studied;
use crate::report::findings::Findings;
use crate::report::studies::conditions;
use crate::stats::Covariance;
use crate::words::grouped;

/// Wordings of an opening sentence, and the paragraph with its intervals.
type Said = (Vec<String>, String);

pub(super) struct Report<'a, G: Studied> {
    study: &'a Balance<G>,
    findings: Findings,
    games: u64,
    labels: Labels,
    /// Wordings of the sentence that answers the question.
    openings: Vec<String>,
}

impl<'a, G: Studied> Report<'a, G> {
    pub(super) fn new(study: &'a Balance<G>) -> Self {
        let mut caveats = Vec::from_iter(study.cells.iter().flat_map(|cell| cell.game.caveats()));
        let mut seen = std::collections::BTreeSet::new();
        caveats.retain(|caveat| seen.insert(caveat.clone()));
        caveats.push(format!(
            "The figures hold for play like that of {}; people may play differently. Bots that \
             evaluate adapt to the rules, so a change is measured together with their answer to it.",
            tested::bots(study)
        ));
        let findings = Findings {
            title: study.plan.title.clone().unwrap_or_else(|| "Balance study".to_owned()),
            summary: json!({ "deals": 0, "games": 0, "measure": study.measure().key, "trials": [] }),
            method: vec![conditions(&study.resolved) + &starting_point(study)],
            galleries: tested::galleries(study),
            caveats,
            ..Findings::default()
        };

        Self { study, findings, games: 0, labels: Labels::new(study), openings: Vec::new() }
    }

    pub(super) fn is_partial(&self) -> bool {
        self.findings.partial
    }

    /// Puts paragraphs on the first screen if they answer the question that was asked.
    fn say(&mut self, openings: Vec<String>, paragraphs: Vec<String>, answers: bool) {
        if answers {
            (self.openings, self.findings.answer) = (openings, paragraphs);
        } else {
            self.findings.details.extend(paragraphs);
        }
    }

    /// Returns whether every fit was finished.
    pub(super) fn refitted(&mut self, refitted: &Refitted<G>) -> bool {
        self.games += refitted.games;
        self.findings.partial = refitted.cells.len() < self.study.cells.len();
        let has_network = |cell: &Cell<G>| cell.bots[0].network().is_some();
        let weighted = format!(
            "The bots' weights were first refitted to each game, the unchanged one included, in {ROUNDS} \
             rounds of self-play on other deals."
        );
        let trained = format!(
            "The learned bots were first trained on in each game, the unchanged one included, for {} \
             games of self-play on other deals.",
            grouped(self.study.deals)
        );
        let has_weights = !self.study.cells.iter().all(has_network);
        self.findings.method.extend(has_weights.then_some(weighted));
        self.findings.method.extend(self.study.cells.iter().any(has_network).then_some(trained));
        self.findings.caveats.push(
            "The intervals are for the bots as refitted here; another fit would give slightly \
             different bots."
                .to_owned(),
        );
        if has_weights && !self.findings.partial {
            self.findings.tables.push(tables::weights(
                &self.study.layout,
                &self.labels,
                &refitted.cells,
            ));
        }
        !self.findings.partial
    }

    pub(super) fn sweep(&mut self, results: &Results<'_>) {
        self.findings.partial |= results.partial;
        if results.deals == 0 {
            return;
        }
        let (plan, topic) = (&self.study.plan, self.study.topic);
        self.games += results.games;
        self.findings.summary["deals"] = results.deals.into();
        self.findings.summary["tolerance"] = plan.tolerance.into();
        self.findings.summary["trials"] = tables::trials_json(results, plan.tolerance);
        self.findings.summary["conclusions"] = tables::conclusions_json(results);
        self.findings.method.extend(method(results));
        let (study, labels) = (self.study, &self.labels);
        let tiles = |trial| labels::cell(study, trial).game.tile_fingerprint();
        let question = answer::Question {
            names_measure: plan.measure.is_some() || plan.goal.is_some(),
            changes_tiles: study.layout.trials().any(|it| tiles(it) != tiles(it.baseline())),
            tolerance: plan.tolerance,
        };
        let mut answer = answer::of_sweep(results, labels, question);
        pile::qualify_scores(study, results, labels, &mut answer);
        let mut tables = tables::of_sweep(results, labels, plan.tolerance);
        let has_glance = study.layout.has_conditions() || answer.headline != results.main;
        if has_glance && study.layout.has_variants() && plan.goal.is_none() {
            tables.insert(0, glance::table(results, labels, answer.headline));
        }
        tables.push(tidy::table(study, results));
        self.findings.tables.splice(0..0, tables);
        self.findings.charts.extend(charts::of_sweep(results, labels, answer.headline));
        if plan.goal.is_none() {
            self.say(answer.openings, answer.paragraphs, topic == Topic::Measure);
            self.findings.also_changed = answer.also_changed;
            self.findings.details.extend(answer.details);
        }
        if plan.tile_luck {
            let asked = topic == Topic::Tiles;
            let (openings, paragraph) =
                tile_luck::report((study, &self.labels), results, asked, &mut self.findings);
            self.say(openings, vec![paragraph], asked);
        }
    }

    /// `fresh` has the one variant that was chosen in `sweep` under each condition.
    pub(super) fn search(
        &mut self,
        goal: &Goal,
        sweep: &Results<'_>,
        choices: &[Choice],
        fresh: &Results<'_>,
    ) {
        self.findings.partial |= fresh.partial;
        if fresh.deals > 0 {
            self.games += fresh.games;
            let chosen = &Vec::from_iter(choices.iter().map(|choice| choice.trial));
            let labels = &self.labels;
            let search = search::Search { goal, labels, sweep, chosen, choices, fresh };
            let (openings, paragraphs) = (search.openings(), search.report(&mut self.findings));
            let mut changed = others::changed(sweep, labels, chosen);
            // The values were chosen for their seats, which flatters those on the same deals.
            changed.retain(|it| !words::is_about_seats(sweep.measures[it.at]));
            self.findings.also_changed = others::lines(sweep, labels, &changed);
            self.say(openings, paragraphs, true);
        }
    }

    pub(super) fn ladder(&mut self, played: &Played<Vec<Vec<Covariance>>>, games_a_deal: u64) {
        self.findings.partial |= played.partial;
        if played.deals == 0 {
            return;
        }
        self.games += played.deals * games_a_deal;
        self.findings.method.push(format!(
            "The ladder played {} other deals, one for every {THINNING}. In each, mcts with each \
             budget took every seat in turn against the study's bot. Luck is the share of the \
             variance of a seat's margin that stays with the deal and the seat whoever plays it, \
             skill the share that goes with the bot, and the rest is how the play happened to go.",
            grouped(played.deals)
        ));
        let (openings, paragraph) =
            ladder::report((self.study, &self.labels), played, &mut self.findings);
        self.say(openings, vec![paragraph], self.study.topic == Topic::Skill);
    }

    pub(super) fn finish(mut self) -> Findings {
        match self.openings.is_empty() {
            true => {
                self.findings.answer.push("The run stopped before it had an answer.".to_owned())
            }
            false => self.findings.open_with(self.openings),
        }
        self.findings.tested = tested::lines(self.study, &self.labels, self.games);
        self.findings.names = tested::names(self.study);
        self.findings.summary["games"] = self.games.into();
        self.findings
    }
}

/// What the method must add to the game, sets and players to say what the baseline is.
fn starting_point<G: Studied>(study: &Balance<G>) -> String {
    let rules = study.resolved.table["rules"].as_table().into_iter().flatten();
    let rules = Vec::from_iter(rules.map(|(key, value)| format!("{key} = {value}")));
    let changed = format!(" Rules set: {}.", rules.join("; "));
    let edits =
        study.plan.conditions.iter().chain(&study.plan.variants).filter_map(Change::explanation);
    let varied = !(study.plan.conditions.is_empty() && study.plan.variants.is_empty());
    let varied = varied.then(|| " Setups and versions change only what they name.".to_owned());
    (!rules.is_empty()).then_some(changed).into_iter().chain(varied).chain(edits).collect()
}

fn method(results: &Results<'_>) -> Vec<String> {
    let mut method = vec![format!(
        "Everything was played on the same {} deals; games with different tiles draw those that \
         they share in the same order. Intervals are over deals. Those of the main measure hold \
         all at once with 95% confidence (Bonferroni), and so do the seats' win rates.",
        grouped(results.deals)
    )];
    if results.layout.has_variants() {
        method.push(format!(
            "Each version is compared deal by deal with the unchanged game in the same setup. The \
             differences in the main measure are adjusted for {} comparisons, and those in the \
             other measures for {}. A difference is exact only where both sides are the same by \
             construction. Differences between shares are in percentage points. Other changes \
             are listed by size, points first, then shares, then counts.",
            results.comparisons,
            results.comparisons * (results.measures.len() - 1),
        ));
    }
    if results.measures[0].is_success() {
        method.push(
            "The tested player takes each seat in turn on each deal, with the study's bot in the other \
             seats. Its margin is its score less the mean of theirs."
                .to_owned(),
        );
    }
    method
}
