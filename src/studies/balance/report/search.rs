//! What `[find]` found, and what fresh deals say of it.

use serde_json::json;

use super::answer::{seats, unmeasured, worst_seat};
use super::labels::Labels;
use super::tables;
use super::words::{about, fairness, percentage_points};
use crate::report::findings::{Findings, Table, row};
use crate::stats::Estimate;
use crate::studies::balance::change::{number, shown};
use crate::studies::balance::design::Trial;
use crate::studies::balance::find::{Goal, Target};
use crate::studies::balance::results::Results;
use crate::studies::balance::ties::Choice;
use crate::studies::balance::verdict::Fairness;
use crate::words::{MOST_LISTED, Unit, capital, grouped, list, short_list, spaced};

pub(super) struct Search<'a> {
    pub(super) goal: &'a Goal,
    pub(super) labels: &'a Labels,
    pub(super) sweep: &'a Results<'a>,
    /// By condition.
    pub(super) chosen: &'a [Trial],
    /// The same, with their ties.
    pub(super) choices: &'a [Choice],
    /// The chosen trials alone.
    pub(super) fresh: &'a Results<'a>,
}

impl Search<'_> {
    /// Adds its tables, and returns its paragraphs.
    pub(super) fn report(&self, findings: &mut Findings) -> Vec<String> {
        let entry = |trial: &Trial| {
            let verdict = self.verdict(trial);
            json!({
                "condition": self.sweep.layout.conditions[trial.condition],
                "value": self.goal.value(trial.variant),
                "tied_with": Vec::from_iter(self.tied(trial).iter().map(|&it| self.goal.value(it))),
                "measure": self.fresh.level(trial.baseline(), self.fresh.main),
                "seats": self.fresh.seats(trial.baseline()),
                "verdict": verdict.map(Fairness::word),
                "deals_needed": verdict.and_then(Fairness::deals_needed),
            })
        };
        let found = Vec::from_iter(self.chosen.iter().map(entry));
        findings.summary["find"] =
            json!({ "setting": self.goal.setting, "deals": self.fresh.deals, "found": found });
        for table in &mut findings.tables {
            table.on_terminal = table.stem == "variants" && self.chosen.len() == 1;
        }
        findings.tables.insert(0, self.table());
        findings.tables.push(tables::seats(
            self.fresh,
            &self.labels.of_chosen(),
            "found-seats",
            "Seats on the fresh deals",
        ));
        findings.method.push(format!(
            "Every value was tried, and the nearest to the target was then played on {} fresh \
             deals. The verdict rests on those alone, so choosing does not flatter it.",
            grouped(self.fresh.deals)
        ));
        findings.warnings.extend(self.at_an_end());
        let baselines = Vec::from_iter(self.chosen.iter().map(|trial| trial.baseline()));
        let before = seats(self.sweep, self.labels, &baselines, self.goal.tolerance).replacen(
            "If",
            "Without the change, if",
            1,
        );
        let before = (self.goal.target == Target::EqualSeats).then_some(before);
        let is_about_measure = self.goal.target != Target::EqualSeats;
        let has_answer = !self.measured().is_empty();
        let unmeasured =
            unmeasured(self.sweep, self.labels).filter(|_| is_about_measure && has_answer);
        [has_answer.then(|| self.answer()), unmeasured, before].into_iter().flatten().collect()
    }

    /// The chosen trials that had a case of what the target is about.
    pub(super) fn measured(&self) -> Vec<Trial> {
        let has_case =
            |it: &Trial| self.goal.target == Target::EqualSeats || self.sweep.mean(*it).is_finite();
        self.chosen.iter().copied().filter(has_case).collect()
    }

    pub(super) fn tied(&self, chosen: &Trial) -> &[usize] {
        &self.choices[chosen.condition].tied
    }

    /// Whether there were several values, and none stands out.
    pub(super) fn all_tie(&self, chosen: &Trial) -> bool {
        let others = self.sweep.layout.variants.len() - 2;
        others > 0 && self.tied(chosen).len() == others
    }

    /// Says which values share the first place, if any do.
    fn ties(&self, aim: &str) -> Option<String> {
        let (layout, setting) =
            (self.sweep.layout, spaced(self.goal.setting.trim_start_matches("focal.")));
        if self.chosen.iter().all(|chosen| self.all_tie(chosen)) {
            return Some(format!(
                "The values of {setting} cannot be told apart: none stands out as the one that {aim}."
            ));
        }
        let group = |chosen: &Trial| {
            let mut variants = [&[chosen.variant], self.tied(chosen)].concat();
            variants.sort_unstable();
            let values = short_list(variants.iter().map(|&it| shown(self.goal.value(it))));
            match layout.has_conditions() {
                true => format!("{values} with {}", self.labels.condition(chosen.condition)),
                false => values,
            }
        };
        let groups =
            short_list(self.chosen.iter().filter(|it| !self.tied(it).is_empty()).map(group));
        (!groups.is_empty()).then(|| {
            format!(
                "These values of {setting} cannot be told apart as the one that {aim}: {groups}."
            )
        })
    }

    /// `None` for a target that has no tolerance.
    pub(super) fn verdict(&self, chosen: &Trial) -> Option<Fairness> {
        let (fresh, tolerance) = (self.fresh, self.goal.tolerance);
        match self.goal.target {
            Target::EqualSeats => Some(fresh.fairness(chosen.baseline(), tolerance)),
            Target::Value(target) => {
                Some(Fairness::of(&[self.figure(chosen)], target, tolerance, fresh.deals))
            }
            Target::Highest | Target::Lowest => None,
        }
    }

    /// What the target is about, on the fresh deals.
    pub(super) fn figure(&self, chosen: &Trial) -> Estimate {
        let (fresh, trial) = (self.fresh, chosen.baseline());
        match self.goal.target {
            Target::EqualSeats => fresh.seats(trial)[fresh.worst_seat(trial).0].win_rate,
            _ => fresh.level(trial, fresh.main),
        }
    }

    pub(super) fn value(&self, chosen: &Trial) -> String {
        shown(self.goal.value(chosen.variant))
    }

    fn answer(&self) -> String {
        let (goal, measure, deals) = (self.goal, self.sweep.measure(), grouped(self.fresh.deals));
        let (about, unit) = (about(measure), measure.unit());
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
        let figure = |chosen: &Trial| match self.figure(chosen) {
            Estimate { mean: None, .. } => "unknown, for want of a case".to_owned(),
            figure => unit.estimate(&figure),
        };
        let result = |chosen: &Trial| self.verdict(chosen).map_or(figure(chosen), fairness);
        let ties = self.ties(&aim);
        if let [chosen] = self.chosen {
            let detail = match goal.target {
                Target::EqualSeats => format!(": {}", worst_seat(self.fresh, chosen.baseline())),
                Target::Value(_) => {
                    format!(": the measure is {}", figure(chosen))
                }
                Target::Highest | Target::Lowest => String::new(),
            };
            let (value, result) = (self.labels.variant(chosen.variant), result(chosen));
            let start = ties.map_or(format!("The value that {aim} is {value}, and"), |ties| {
                format!("{ties} With {value},")
            });
            return format!(
                "{start} on {deals} fresh deals{within} the result is {result}{detail}."
            );
        }
        let each = |it: &Trial| {
            let result = self.verdict(it).map_or(result(it), |verdict| verdict.word().to_owned());
            format!("{} with {} ({result})", self.value(it), self.labels.condition(it.condition))
        };
        let found = Vec::from_iter(self.measured().iter().map(each));
        let found = if found.len() <= 2 * MOST_LISTED { list(&found) } else { short_list(found) };
        let start = ties.map_or(format!("The value that {aim} is"), |ties| {
            format!("{ties} The value played again is")
        });
        format!(
            "{start} {found}. The results in brackets{within} are from {deals} fresh deals.{}{}",
            self.least_even(),
            self.common_values()
        )
    }

    /// The seat that is furthest from an even share under any condition.
    fn least_even(&self) -> String {
        let gap = |it: &&Trial| self.fresh.worst_seat(it.baseline()).1;
        let worst = self.chosen.iter().max_by(|a, b| gap(a).total_cmp(&gap(b)));
        worst.filter(|_| self.goal.target == Target::EqualSeats).map_or(String::new(), |it| {
            let (setup, seat) =
                (self.labels.condition(it.condition), worst_seat(self.fresh, it.baseline()));
            format!(" At worst, with {setup}, {seat}.")
        })
    }

    /// Which values meet the target under all conditions. Chance alone can vary the one chosen.
    fn common_values(&self) -> String {
        let (sweep, tolerance) = (self.sweep, self.goal.tolerance);
        let verdict = |trial| match self.goal.target {
            Target::EqualSeats => Some(sweep.fairness(trial, tolerance)),
            Target::Value(target) => Some(Fairness::of(
                &[sweep.level(trial, sweep.main)],
                target,
                tolerance,
                sweep.deals,
            )),
            Target::Highest | Target::Lowest => None,
        };
        let tried = || 1..sweep.layout.variants.len();
        let verdicts = |variant| sweep.layout.with(variant).map(verdict);
        let fair = tried().filter(|&at| verdicts(at).all(|it| it == Some(Fairness::Fair)));
        let fair = short_list(fair.map(|variant| shown(self.goal.value(variant))));
        if !fair.is_empty() {
            format!(" Fair in every setup, on the deals of the search: {fair}.")
        } else if tried().all(|at| verdicts(at).any(|it| it == Some(Fairness::Unfair))) {
            " It depends on the setup: each value tried is unfair in at least one.".to_owned()
        } else {
            String::new()
        }
    }

    fn table(&self) -> Table {
        let (layout, equal_seats) = (self.sweep.layout, self.goal.target == Target::EqualSeats);
        let row = |trial: &Trial| {
            let (verdict, even) = (self.verdict(trial), self.sweep.even_share(*trial));
            let target = match self.goal.target {
                Target::Value(target) => Some(target),
                _ => equal_seats.then_some(even),
            };
            let (word, deals) =
                (verdict.map(Fairness::word), verdict.and_then(Fairness::deals_needed));
            row![
                tables::condition(layout, self.labels, trial.condition),
                self.value(trial),
                self.figure(trial),
                target,
                word,
                deals
            ]
        };
        let measure = self.sweep.measure();
        let (heading, unit) = match equal_seats {
            true => ("Wins of the least even seat".to_owned(), Unit::PERCENT),
            false => (capital(&about(measure)), measure.unit()),
        };
        let title = format!("Played again on {} fresh deals", grouped(self.fresh.deals));
        let table = Table::new("found", title).text("condition", "Setup");
        if layout.has_conditions() { table } else { table.hidden() }
            .text("value", &capital(&spaced(self.goal.setting.trim_start_matches("focal."))))
            .estimate("result", &heading, unit)
            .number("target", "Target", unit)
            .text("verdict", "Verdict")
            .count("deals_needed", "Deals to decide")
            .detail()
            .rows(self.chosen.iter().map(row))
    }

    /// A warning if a value that is not fair is the least or the greatest that was tried.
    fn at_an_end(&self) -> Option<String> {
        let tried = |variant| number(self.goal.value(variant));
        let all: Vec<f64> =
            (1..self.sweep.layout.variants.len()).map(tried).collect::<Option<_>>()?;
        let is_end =
            |value: f64| all.iter().all(|&it| it >= value) || all.iter().all(|&it| it <= value);
        let doubtful = self.chosen.iter().filter(|trial| {
            let is_found = self.figure(trial).mean.is_some() && !self.all_tie(trial);
            is_found
                && tried(trial.variant).is_some_and(is_end)
                && self.verdict(trial) != Some(Fairness::Fair)
        });
        let names = short_list(doubtful.map(|it| self.labels.condition(it.condition)));
        (!names.is_empty()).then(|| {
            format!("With {names}, the value chosen is at an end of the range, so a better one may lie beyond it.")
        })
    }
}
