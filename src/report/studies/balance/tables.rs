//! The tables of a sweep, and the same figures for `summary.json`.

use serde_json::{Value as Json, json};

use super::labels::Labels;
use super::words::{agreement, definition, effect, fairness, unit};
use crate::input::Setting;
use crate::report::findings::{Table, Value, row};
use crate::report::studies::measures::{about, percentage_points};
use crate::studies::balance::{Estimates, Layout, Trial};
use crate::studies::measure::Measure;
use crate::words::{Unit, capital};

impl Labels {
    /// A table whose rows start with a setup and a variant. Only the file has what does not vary.
    pub(super) fn table(&self, stem: &str, title: &str) -> Table {
        let table = Table::new(stem, title).text("condition", "Setup");
        let table = table.shown_if(self.layout.has_setups()).text("variant", "Variant");
        table.shown_if(self.layout.has_variants())
    }

    pub(super) fn row(&self, trial: Trial, rest: Vec<Value>) -> Vec<Value> {
        [row![self.setup_cell(trial.setup), self.variant_cell(trial.variant)], rest].concat()
    }

    pub(super) fn setup_cell(&self, at: usize) -> Value {
        Value::named(&self.layout.setups[at], &self.setups[at].short)
    }

    fn variant_cell(&self, at: usize) -> Value {
        Value::named(&self.layout.variants[at].name, &self.variants[at].short)
    }
}

pub(super) fn of_sweep(sweep: &Estimates, labels: &Labels, tolerance: f64) -> Vec<Table> {
    let layout = &sweep.layout;
    let fairness = fair_seats(sweep, labels, tolerance);
    let mut tables = vec![main_measure(sweep, labels)];
    tables
        .extend((layout.has_setups() && layout.has_variants()).then(|| conclusions(sweep, labels)));
    tables.push(if sweep.measure().is_of_the_first_seat() {
        fairness
    } else {
        fairness.off_terminal()
    });
    tables.extend([
        seats(sweep, labels, "seats", "Seats"),
        measures(sweep, labels, false),
        measures(sweep, labels, true),
    ]);
    tables
}

fn main_measure(sweep: &Estimates, labels: &Labels) -> Table {
    let measure = sweep.measure();
    let mut note = definition(measure).to_owned();
    if sweep.layout.has_variants() {
        note = format!("Changes are from {}. {note}", labels.variant(0));
    }
    let table = labels.table("variants", &capital(&about(measure))).note(note.trim_end());
    let rows =
        sweep.layout.trials().map(|trial| labels.row(trial, figures(sweep, trial, sweep.main)));
    with_figures(table, &sweep.layout, unit(measure)).rows(rows)
}

fn with_figures(table: Table, layout: &Layout, unit: Unit) -> Table {
    let table = table.estimate("value", "Value", unit);
    if !layout.has_variants() {
        return table;
    }
    table.estimate("difference", "Change", unit.signed()).text("effect", "Effect")
}

/// The value, then the difference from the baseline and its word, which the baseline itself lacks.
fn figures(sweep: &Estimates, trial: Trial, at: usize) -> Vec<Value> {
    let mut figures = row![sweep.level(trial, at)];
    if trial.variant > 0 {
        figures.extend(row![sweep.difference(trial, at), effect(sweep.effect(trial, at))]);
    } else if sweep.layout.has_variants() {
        figures.extend([Value::Missing, Value::Missing]);
    }
    figures
}

/// In how many setups no other variant clearly beats each one.
fn unbeaten_under(sweep: &Estimates) -> Vec<usize> {
    let mut counts = vec![0; sweep.layout.variants.len()];
    let unbeaten = (0..sweep.layout.setups.len()).flat_map(|setup| sweep.unbeaten(setup));
    unbeaten.for_each(|trial| counts[trial.variant] += 1);
    counts
}

fn conclusions(sweep: &Estimates, labels: &Labels) -> Table {
    let row = |variant: usize| {
        let size = if sweep.size_depends_on_setup(variant) { "yes" } else { "not clearly" };
        row![labels.variant_cell(variant), agreement(&sweep.effects(variant)), size]
    };
    Table::new("conclusions", format!("Does the effect on {} depend on the setup?", about(sweep.measure())))
        .note("An effect that is clear in only some setups may be as large in the rest: see whether its size differs.")
        .text("variant", "Variant")
        .text("effect", "Effect")
        .text("size_differs", "Size differs")
        .rows((1..sweep.layout.variants.len()).map(row))
}

pub(super) fn conclusions_json(sweep: &Estimates) -> Json {
    let unbeaten = sweep.measure().is_success().then(|| unbeaten_under(sweep));
    let entry = |variant: usize| {
        json!({
            "variant": sweep.layout.variants[variant].name,
            "effect": agreement(&sweep.effects(variant)).replace(' ', "_"),
            "size_differs": sweep.size_depends_on_setup(variant),
            "unbeaten_under": unbeaten.as_ref().map(|counts| counts[variant]),
        })
    };
    (1..sweep.layout.variants.len()).map(entry).collect()
}

fn fair_seats(sweep: &Estimates, labels: &Labels, tolerance: f64) -> Table {
    let row = |trial| {
        let seat = sweep.worst_seat(trial);
        let even = sweep.even_share(trial);
        let fair = sweep.fairness(trial, tolerance);
        labels.row(trial, row![seat.number, seat.win_rate, even, fairness(fair), fair.deals_needed])
    };
    labels.table("fairness", "Are the seats fair?")
        .note(format!(
            "The seat shown is the furthest from an even share. Fair: every seat's whole interval lies within {} of it. Unfair: one lies wholly outside.",
            percentage_points(tolerance)
        ))
        .count("seat", "Seat")
        .estimate("win_rate", "Win rate", Unit::PERCENT)
        .number("even_share", "Even", Unit::PERCENT)
        .text("verdict", "Verdict")
        .count("deals_needed", "Deals to decide")
        .rows(sweep.layout.trials().map(row))
}

pub(super) fn seats(sweep: &Estimates, labels: &Labels, stem: &str, title: &str) -> Table {
    let rows = sweep.layout.trials().flat_map(|trial| {
        let even = sweep.even_share(trial);
        sweep.cell(trial).seats.iter().map(move |seat| {
            labels.row(trial, row![seat.number, seat.win_rate, even, seat.margin, seat.score])
        })
    });
    labels
        .table(stem, title)
        .split_by("condition")
        .count("seat", "Seat")
        .estimate("win_rate", "Win rate", Unit::PERCENT)
        .number("even_share", "Even", Unit::PERCENT)
        .estimate("margin", "Margin", Unit::POINTS.signed())
        .estimate("score", "Score", Unit::POINTS)
        .rows(rows)
        .off_terminal()
}

/// Either the measures that are `shares` or the rest, but none that was always zero.
fn measures(sweep: &Estimates, labels: &Labels, shares: bool) -> Table {
    let layout = &sweep.layout;
    let (stem, title, unit) = if shares {
        ("shares", "All shares", Unit::PERCENT)
    } else {
        ("measures", "All points and counts", Unit::POINTS)
    };
    let measures = sweep.measures.iter().enumerate().filter(|&(at, measure)| {
        let occurs = |trial| sweep.level(trial, at).mean.is_some_and(|mean| mean != 0.0);
        measure.is_share() == shares && layout.trials().any(occurs)
    });
    let rows = measures.flat_map(|(at, measure)| {
        layout.trials().map(move |trial| {
            let name = row![Value::named(&measure.key, &about(measure))];
            labels.row(trial, [name, figures(sweep, trial, at)].concat())
        })
    });
    let table = labels.table(stem, title).text("measure", "Measure");
    let table = with_figures(table, layout, unit);
    let table = table.note("A measure that was zero in every game is left out.").rows(rows);
    if layout.trials().count() > 1 { table.off_terminal().split_by("measure") } else { table }
}

pub(super) fn trials_json(sweep: &Estimates, tolerance: f64) -> Json {
    let entry = |trial: Trial| {
        let measure = |(at, measure): (usize, &Measure)| {
            let value = sweep.level(trial, at);
            let difference = sweep.difference(trial, at);
            (measure.key.clone(), json!({ "value": value, "difference": difference }))
        };
        let fair = sweep.fairness(trial, tolerance);
        json!({
            "condition": sweep.layout.setups[trial.setup],
            "variant": sweep.layout.variants[trial.variant].name,
            "players": sweep.players(trial),
            "measures": sweep.measures.iter().enumerate().map(measure).collect::<Json>(),
            "seats": sweep.cell(trial).seats,
            "fairness": fairness(fair),
            "deals_needed": fair.deals_needed,
        })
    };
    sweep.layout.trials().map(entry).collect()
}

/// `weights` are by cell.
pub(super) fn weights(labels: &Labels, weights: &[Vec<Setting>]) -> Table {
    let rows = labels.layout.trials().flat_map(|trial| {
        let weights = weights[labels.layout.cell(trial)].iter();
        weights.map(move |weight| labels.row(trial, row![&weight.key, weight.value.as_float()]))
    });
    labels
        .table("weights", "Refitted weights")
        .split_by("condition")
        .text("weight", "Weight")
        .number("value", "Value", Unit::POINTS.decimals(3))
        .rows(rows)
        .off_terminal()
}
