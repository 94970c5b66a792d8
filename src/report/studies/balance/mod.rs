//! Turns each stage's results into sentences, tables and charts.

mod accord;
mod answer;
mod changes;
mod charts;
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

use labels::Labels;
use serde_json::json;

use crate::report::findings::{Chart, Findings, Table};
use crate::report::studies::conditions;
use crate::studies::Resolved;
use crate::studies::balance::{Change, Estimates, Plan, ROUNDS, Results, Topic, describe, shown};
use crate::words::{distinct, grouped};

struct Report<'a> {
    results: &'a Results,
    labels: &'a Labels,
    findings: Findings,
    /// Wordings of the sentence that answers the question.
    openings: Vec<String>,
}

pub(super) fn findings(results: &Results, resolved: &Resolved) -> Findings {
    let labels = &Labels::new(results);
    let caveats = results.cells.iter().flat_map(|cell| &cell.game.caveats);
    let mut caveats = distinct(caveats.cloned());
    caveats.push(format!(
        "The figures hold for play like that of {}; people may play differently. Bots that \
         evaluate adapt to the rules, so a change is measured together with their answer to it.",
        tested::bots(labels)
    ));
    let findings = Findings {
        title: results.plan.title.clone().unwrap_or_else(|| "Balance study".to_owned()),
        summary: json!({ "deals": 0, "games": results.games, "measure": results.measure, "trials": [] }),
        tested: tested::lines(results, resolved, labels),
        names: tested::names(results),
        galleries: tested::galleries(results),
        method: vec![conditions(resolved) + &starting_point(&results.plan, resolved)],
        caveats,
        partial: results.partial,
        ..Findings::default()
    };
    let mut report = Report { results, labels, findings, openings: Vec::new() };
    report.refit();
    if let Some(sweep) = &results.sweep {
        report.sweep(sweep);
        report.tile_luck(sweep);
        report.search(sweep);
        report.ladder();
        report.pile(sweep);
    }
    report.findings.open_with(report.openings);
    report.findings
}

impl Report<'_> {
    /// Puts paragraphs on the first screen if their `topic` is the one that was asked about.
    fn say(&mut self, topic: Topic, openings: Vec<String>, paragraphs: Vec<String>) {
        if topic == self.results.topic {
            self.openings = openings;
            self.findings.answer = paragraphs;
        } else {
            self.findings.details.extend(paragraphs);
        }
    }

    /// Puts them first if their `topic` is the one that was asked about.
    fn show(&mut self, topic: Topic, table: Table, chart: Chart) {
        let Findings { tables, charts, .. } = &mut self.findings;
        let is_asked = topic == self.results.topic;
        tables.insert(if is_asked { 0 } else { tables.len() }, table);
        charts.insert(if is_asked { 0 } else { charts.len() }, chart);
    }

    fn refit(&mut self) {
        let Self { results, labels, findings, .. } = self;
        if results.plan.retune.is_none() {
            return;
        }
        if results.cells.iter().any(|cell| !cell.has_network) {
            findings.method.push(format!(
                "The bots' weights were first refitted to each game, the unchanged one included, in {ROUNDS} \
                 rounds of self-play on other deals."
            ));
            findings
                .tables
                .extend(results.weights.as_ref().map(|all| tables::weights(labels, all)));
        }
        if results.cells.iter().any(|cell| cell.has_network) {
            findings.method.push(format!(
                "The learned bots were first trained on in each game, the unchanged one included, for {} \
                 games of self-play on other deals.",
                grouped(results.planned_deals)
            ));
        }
        findings.caveats.push(
            "The intervals are for the bots as refitted here; another fit would give slightly \
             different bots."
                .to_owned(),
        );
    }

    fn sweep(&mut self, sweep: &Estimates) {
        let Self { results, labels, findings, .. } = self;
        let Results { plan, layout, .. } = results;
        findings.summary["deals"] = sweep.deals.into();
        findings.summary["tolerance"] = plan.tolerance.into();
        findings.summary["trials"] = tables::trials_json(sweep, plan.tolerance);
        findings.summary["conclusions"] = tables::conclusions_json(sweep);
        findings.method.extend(method(sweep));
        let mut answer = answer::of_sweep(results, sweep, labels);
        pile::qualify(results, sweep, labels, &mut answer);
        let mut tables = tables::of_sweep(sweep, labels, plan.tolerance);
        let has_glance = layout.has_setups() || answer.headline != sweep.main;
        if has_glance && layout.has_variants() && plan.goal.is_none() {
            tables.insert(0, glance::table(sweep, labels, answer.headline));
        }
        tables.push(tidy::table(results, sweep));
        findings.tables.splice(0..0, tables);
        findings.charts = charts::of_sweep(sweep, labels, answer.headline);
        if plan.goal.is_none() {
            self.say(Topic::Measure, answer.openings, answer.paragraphs);
            self.findings.also_changed = answer.also_changed;
            self.findings.details.extend(answer.details);
        }
    }
}

/// What the method must add to the game, sets and players to say what the baseline is.
fn starting_point(plan: &Plan, resolved: &Resolved) -> String {
    let rules = resolved.table["rules"].as_table().into_iter().flatten();
    let rules: Vec<_> = rules.map(|(key, value)| format!("{key} = {value}")).collect();
    let changed = format!(" Rules set: {}.", rules.join("; "));
    let edits = plan.setups.iter().chain(&plan.variants).filter_map(explanation);
    let varied = !(plan.setups.is_empty() && plan.variants.is_empty());
    let varied = varied.then(|| " Setups and variants change only what they name.".to_owned());
    (!rules.is_empty()).then_some(changed).into_iter().chain(varied).chain(edits).collect()
}

/// What a change sets, unless its name says so. Paths are left out: they change with the folder.
fn explanation(change: &Change) -> Option<String> {
    let mut edits = change.edits.clone();
    for edit in edits.iter_mut().filter(|edit| shown(&edit.value).to_lowercase().contains(".toml"))
    {
        edit.value = "a list with tile files".into();
    }
    tested::unlisted(change)
        .next()
        .map(|_| format!(" \"{}\" is {}.", change.name, describe(&edits)))
}

fn method(sweep: &Estimates) -> Vec<String> {
    let mut method = vec![format!(
        "Everything was played on the same {} deals; games with different tiles draw those that \
         they share in the same order. Intervals are over deals. Those of the main measure hold \
         all at once with 95% confidence (Bonferroni), and so do the seats' win rates.",
        grouped(sweep.deals)
    )];
    if sweep.layout.has_variants() {
        method.push(format!(
            "Each variant is compared deal by deal with the unchanged game in the same setup. The \
             differences in the main measure are adjusted for {} comparisons, and those in the \
             other measures for {}. A difference is exact only where both sides are the same by \
             construction. Differences between shares are in percentage points. Other changes \
             are listed by size, points first, then shares, then counts.",
            sweep.layout.comparisons,
            sweep.layout.comparisons * (sweep.measures.len() - 1),
        ));
    }
    if sweep.measures[0].is_success() {
        method.push(
            "The tested player takes each seat in turn on each deal, with the study's bot in the other \
             seats. Its margin is its score less the mean of theirs."
                .to_owned(),
        );
    }
    method
}
