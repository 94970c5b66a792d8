//! What `[find]` found, and what fresh deals say of it.

use serde_json::{Value as Json, json};

use super::answer::{at_worst, seats, unmeasured, worst_seat};
use super::labels::Labels;
use super::words::{fairness, fairness_in_full, unit};
use super::{Report, others, tables};
use crate::report::findings::{Table, row};
use crate::report::studies::measures::{about, percentage_points};
use crate::stats::Estimate;
use crate::studies::balance::{
    Choice, Estimates, Goal, Search, Target, Topic, Trial, number, shown,
};
use crate::words::{MOST_LISTED, Unit, capital, grouped, list, short_list, spaced};

pub(super) struct Found<'a> {
    pub(super) goal: &'a Goal,
    pub(super) labels: &'a Labels,
    pub(super) sweep: &'a Estimates,
    pub(super) choices: &'a [Choice],
    pub(super) fresh: &'a Estimates,
}

impl Report<'_> {
    pub(super) fn search(&mut self, sweep: &Estimates) {
        let Self { results, labels, .. } = *self;
        let Some(goal) = &results.plan.goal else { return };
        let Some(Search { choices, fresh }) = &results.search else { return };
        let found = Found { goal, labels, sweep, choices, fresh };
        self.say(Topic::Measure, found.openings(), found.paragraphs());
        let findings = &mut self.findings;
        let entries: Vec<Json> = choices.iter().map(|choice| found.json(choice)).collect();
        findings.summary["find"] =
            json!({ "setting": goal.span.key, "deals": fresh.deals, "found": entries });
        for table in &mut findings.tables {
            table.on_terminal = table.stem == "variants" && choices.len() == 1;
        }
        findings.tables.insert(0, found.table());
        let of_chosen = labels.of_chosen(&fresh.layout);
        findings.tables.push(tables::seats(
            fresh,
            &of_chosen,
            "found-seats",
            "Seats on the fresh deals",
        ));
        findings.method.push(format!(
            "Every value was tried, and the nearest to the target was then played on {} fresh \
             deals. The verdict rests on those alone, so choosing does not flatter it.",
            grouped(fresh.deals)
        ));
        findings.warnings.extend(found.at_an_end());
        let chosen: Vec<Trial> = choices.iter().map(|choice| choice.trial).collect();
        let mut changed = others::changed(sweep, labels, &chosen);
        // The values were chosen for their seats, which flatters those on the same deals.
        changed.retain(|change| !sweep.measures[change.at].is_of_the_first_seat());
        findings.also_changed = others::lines(sweep, labels, &changed);
    }
}

impl Found<'_> {
    fn json(&self, choice: &Choice) -> Json {
        let trial = choice.trial.baseline();
        let tied: Vec<_> = choice.tied.iter().map(|&variant| self.goal.value(variant)).collect();
        json!({
            "condition": self.sweep.layout.setups[trial.setup],
            "value": self.goal.value(choice.trial.variant),
            "tied_with": tied,
            "measure": self.fresh.level(trial, self.fresh.main),
            "seats": self.fresh.cell(trial).seats,
            "verdict": choice.judgement.map(fairness),
            "deals_needed": choice.judgement.and_then(|judgement| judgement.deals_needed),
        })
    }

    fn paragraphs(&self) -> Vec<String> {
        if self.measured().is_empty() {
            return Vec::new();
        }
        let Self { goal, labels, sweep, choices, .. } = self;
        let more = if goal.target == Target::EqualSeats {
            let baselines: Vec<Trial> =
                choices.iter().map(|choice| choice.trial.baseline()).collect();
            Some(format!(
                "Without the change, {}",
                seats(sweep, labels, &baselines, goal.tolerance)
            ))
        } else {
            unmeasured(sweep, labels)
        };
        std::iter::once(self.answer()).chain(more).collect()
    }

    /// The choices that had a case of what the target is about.
    pub(super) fn measured(&self) -> Vec<&Choice> {
        let has_case = |choice: &&Choice| {
            self.goal.target == Target::EqualSeats || self.sweep.mean(choice.trial).is_finite()
        };
        self.choices.iter().filter(has_case).collect()
    }

    /// Whether there were several values, and none stands out.
    pub(super) fn all_tie(&self, choice: &Choice) -> bool {
        let others = self.sweep.layout.variants.len() - 2;
        others > 0 && choice.tied.len() == others
    }

    fn setting(&self) -> String {
        spaced(self.goal.span.key.trim_start_matches("focal."))
    }

    fn setup(&self, choice: &Choice) -> String {
        self.labels.setup(choice.trial.setup)
    }

    pub(super) fn value(&self, choice: &Choice) -> String {
        shown(self.goal.value(choice.trial.variant))
    }

    /// Says which values share the first place, if any do.
    fn ties(&self, aim: &str) -> Option<String> {
        let setting = self.setting();
        if self.choices.iter().all(|chosen| self.all_tie(chosen)) {
            return Some(format!(
                "The values of {setting} cannot be told apart: none stands out as the one that {aim}."
            ));
        }
        let group = |chosen: &Choice| {
            let variants = (1..self.sweep.layout.variants.len()).filter(|&at| chosen.admits(at));
            let values = short_list(variants.map(|variant| shown(self.goal.value(variant))));
            if self.sweep.layout.has_setups() {
                format!("{values} with {}", self.setup(chosen))
            } else {
                values
            }
        };
        let groups =
            short_list(self.choices.iter().filter(|choice| !choice.tied.is_empty()).map(group));
        (!groups.is_empty()).then(|| {
            format!(
                "These values of {setting} cannot be told apart as the one that {aim}: {groups}."
            )
        })
    }

    fn answer(&self) -> String {
        let goal = self.goal;
        let measure = self.sweep.measure();
        let deals = grouped(self.fresh.deals);
        let about = about(measure);
        let unit = unit(measure);
        let aim = match goal.target {
            Target::EqualSeats => "comes nearest to equal seats".to_owned(),
            Target::Highest => format!("makes {about} highest"),
            Target::Lowest => format!("makes {about} lowest"),
            Target::Value(target) => format!("brings {about} nearest to {}", unit.number(target)),
        };
        let within = match goal.target {
            Target::Highest | Target::Lowest => String::new(),
            Target::Value(_) if !measure.is_share() => {
                format!(", with a tolerance of {},", goal.tolerance)
            }
            _ => format!(", with a tolerance of {},", percentage_points(goal.tolerance)),
        };
        let figure = |chosen: &Choice| match chosen.figure {
            Estimate { mean: None, .. } => "unknown, for want of a case".to_owned(),
            figure => unit.estimate(&figure),
        };
        let result = |chosen: &Choice| chosen.judgement.map_or(figure(chosen), fairness_in_full);
        let ties = self.ties(&aim);
        if let [chosen] = self.choices {
            let detail = match goal.target {
                Target::EqualSeats => {
                    format!(": {}", worst_seat(self.fresh, chosen.trial.baseline()))
                }
                Target::Value(_) => {
                    format!(": the measure is {}", figure(chosen))
                }
                Target::Highest | Target::Lowest => String::new(),
            };
            let value = self.labels.variant(chosen.trial.variant);
            let result = result(chosen);
            let start = ties.map_or(format!("The value that {aim} is {value}, and"), |ties| {
                format!("{ties} With {value},")
            });
            return format!(
                "{start} on {deals} fresh deals{within} the result is {result}{detail}."
            );
        }
        let each = |chosen: &Choice| {
            let result = chosen.judgement.map(fairness).map_or(figure(chosen), str::to_owned);
            format!("{} with {} ({result})", self.value(chosen), self.setup(chosen))
        };
        let found: Vec<_> = self.measured().into_iter().map(each).collect();
        let found = if found.len() <= 2 * MOST_LISTED { list(&found) } else { short_list(found) };
        let start = ties.map_or(format!("The value that {aim} is"), |ties| {
            format!("{ties} The value played again is")
        });
        let mut sentences = vec![format!(
            "{start} {found}. The results in brackets{within} are from {deals} fresh deals."
        )];
        if goal.target == Target::EqualSeats {
            let trials: Vec<Trial> = self.fresh.layout.trials().collect();
            sentences.push(at_worst(self.fresh, &trials, &|trial| self.labels.setup(trial.setup)));
        }
        sentences.join(" ") + &self.common_values()
    }

    /// Which values meet the target in all setups. Chance alone can vary the one chosen.
    fn common_values(&self) -> String {
        let Self { goal, sweep, .. } = self;
        let verdict = |trial| sweep.judge(trial, goal).map(fairness);

        let tried = || 1..sweep.layout.variants.len();
        let verdicts = |variant| sweep.layout.with(variant).map(verdict);
        let fair = tried().filter(|&at| verdicts(at).all(|verdict| verdict == Some("fair")));
        let fair = short_list(fair.map(|variant| shown(self.goal.value(variant))));
        if !fair.is_empty() {
            format!(" Fair in every setup, on the deals of the search: {fair}.")
        } else if tried().all(|at| verdicts(at).any(|verdict| verdict == Some("unfair"))) {
            " It depends on the setup: each value tried is unfair in at least one.".to_owned()
        } else {
            String::new()
        }
    }

    fn table(&self) -> Table {
        let layout = &self.sweep.layout;
        let equal_seats = self.goal.target == Target::EqualSeats;
        let row = |choice: &Choice| {
            let target = match self.goal.target {
                Target::Value(target) => Some(target),
                _ => equal_seats.then(|| self.sweep.even_share(choice.trial)),
            };
            let setup = self.labels.setup_cell(choice.trial.setup);
            let verdict = choice.judgement.map(fairness);
            let deals = choice.judgement.and_then(|judgement| judgement.deals_needed);
            row![setup, self.value(choice), choice.figure, target, verdict, deals]
        };
        let measure = self.sweep.measure();
        let (heading, unit) = if equal_seats {
            ("Wins of the least even seat".to_owned(), Unit::PERCENT)
        } else {
            (capital(&about(measure)), unit(measure))
        };
        let title = format!("Played again on {} fresh deals", grouped(self.fresh.deals));
        Table::new("found", title)
            .text("condition", "Setup")
            .shown_if(layout.has_setups())
            .text("value", &capital(&self.setting()))
            .estimate("result", &heading, unit)
            .number("target", "Target", unit)
            .text("verdict", "Verdict")
            .count("deals_needed", "Deals to decide")
            .detail()
            .rows(self.choices.iter().map(row))
    }

    /// A warning if a value that is not fair is the least or the greatest that was tried.
    fn at_an_end(&self) -> Option<String> {
        let tried = |variant| number(self.goal.value(variant));
        let all: Vec<f64> =
            (1..self.sweep.layout.variants.len()).map(tried).collect::<Option<_>>()?;
        let is_end = |value: f64| {
            all.iter().all(|&other| other >= value) || all.iter().all(|&other| other <= value)
        };
        let doubtful = self.choices.iter().filter(|choice| {
            let is_found = choice.figure.mean.is_some() && !self.all_tie(choice);
            let is_fair = choice.judgement.map(fairness) == Some("fair");
            is_found && !is_fair && tried(choice.trial.variant).is_some_and(is_end)
        });
        let names = short_list(doubtful.map(|choice| self.setup(choice)));
        (!names.is_empty()).then(|| {
            format!("With {names}, the value chosen is at an end of the range, so a better one may lie beyond it.")
        })
    }
}
