//! The tables of a sweep, and the same figures for `summary.json`.

use serde_json::{Value as Json, json};

use super::labels::Labels;
use super::words::{about, definition, is_about_seats, percentage_points};
use crate::games::Studied;
use crate::report::findings::{Table, Value, row};
use crate::studies::balance::cell::Cell;
use crate::studies::balance::design::{Layout, Trial};
use crate::studies::balance::results::Results;
use crate::words::{Unit, capital};

/// A table whose rows start with a condition and a variant. Only the file has what does not vary.
pub(super) fn by_trial(layout: &Layout, stem: &str, title: &str) -> Table {
    let shown_if = |table: Table, varies: bool| if varies { table } else { table.hidden() };
    let table =
        shown_if(Table::new(stem, title).text("condition", "Setup"), layout.has_conditions());
    shown_if(table.text("variant", "Version"), layout.has_variants())
}

pub(super) fn trial_row(
    layout: &Layout,
    labels: &Labels,
    trial: Trial,
    rest: Vec<Value>,
) -> Vec<Value> {
    [vec![condition(layout, labels, trial.condition), variant(layout, labels, trial.variant)], rest]
        .concat()
}

pub(super) fn condition(layout: &Layout, labels: &Labels, at: usize) -> Value {
    Value::named(&layout.conditions[at], &labels.conditions[at].short)
}

fn variant(layout: &Layout, labels: &Labels, at: usize) -> Value {
    Value::named(&layout.variants[at].name, &labels.variants[at].short)
}

/// An object that names a trial, with the keys of `rest`.
pub(super) fn trial_json(layout: &Layout, trial: Trial, rest: Json) -> Json {
    let (condition, variant) =
        (&layout.conditions[trial.condition], &layout.variants[trial.variant]);
    let names = [("condition", condition), ("variant", &variant.name)];
    let names = names.into_iter().map(|(key, name)| (key.to_owned(), json!(name)));
    names
        .chain(rest.as_object().into_iter().flatten().map(|(key, it)| (key.clone(), it.clone())))
        .collect()
}

pub(super) fn of_sweep(results: &Results<'_>, labels: &Labels, tolerance: f64) -> Vec<Table> {
    let layout = results.layout;
    let about_seats = is_about_seats(results.measure());
    let fairness = fairness(results, labels, tolerance);
    let mut tables = vec![main_measure(results, labels)];
    tables.extend(
        (layout.has_conditions() && layout.has_variants()).then(|| conclusions(results, labels)),
    );
    tables.push(if about_seats { fairness } else { fairness.off_terminal() });
    tables.extend([
        seats(results, labels, "seats", "Seats"),
        measures(results, labels, false),
        measures(results, labels, true),
    ]);
    tables
}

fn main_measure(results: &Results<'_>, labels: &Labels) -> Table {
    let (layout, measure, main) = (results.layout, results.measure(), results.main);
    let table = by_trial(layout, "variants", &capital(&about(measure))).estimate(
        "value",
        "Value",
        measure.unit(),
    );
    let row = |trial| trial_row(layout, labels, trial, row![results.level(trial, main)]);
    if !layout.has_variants() {
        return table.note(definition(measure).unwrap_or_default()).rows(layout.trials().map(row));
    }
    let compared = |trial| [row(trial), comparison(results, trial, main)].concat();
    table
        .note(
            format!(
                "Changes are from {}. {}",
                labels.variant(0),
                definition(measure).unwrap_or_default()
            )
            .trim_end(),
        )
        .estimate("difference", "Change", measure.unit().signed())
        .text("effect", "Effect")
        .rows(layout.trials().map(compared))
}

/// The difference from the baseline and its word, which the baseline itself lacks.
fn comparison(results: &Results<'_>, trial: Trial, measure: usize) -> Vec<Value> {
    let compared = (trial.variant > 0).then_some(trial);
    row![
        compared.map(|trial| results.difference(trial, measure)),
        compared.map(|trial| results.effect(trial, measure).word()),
    ]
}

/// Under how many conditions no other variant clearly beats each one.
fn unbeaten_under(results: &Results<'_>) -> Vec<usize> {
    let mut counts = vec![0; results.layout.variants.len()];
    let unbeaten = (0..results.layout.conditions.len()).flat_map(|it| results.unbeaten(it));
    unbeaten.for_each(|trial| counts[trial.variant] += 1);
    counts
}

fn conclusions(results: &Results<'_>, labels: &Labels) -> Table {
    let (layout, main) = (results.layout, results.main);
    let row = |variant: usize| {
        let size = if results.size_depends_on_condition(variant) { "yes" } else { "not clearly" };
        row![self::variant(layout, labels, variant), results.agreement(variant, main).words(), size]
    };
    Table::new("conclusions", format!("Does the effect on {} depend on the setup?", about(results.measure())))
        .note("An effect that is clear in only some setups may be as large in the rest: see whether its size differs.")
        .text("variant", "Version")
        .text("effect", "Effect")
        .text("size_differs", "Size differs")
        .rows((1..layout.variants.len()).map(row))
}

pub(super) fn conclusions_json(results: &Results<'_>) -> Json {
    let unbeaten = results.measure().is_success().then(|| unbeaten_under(results));
    let entry = |variant: usize| {
        json!({
            "variant": results.layout.variants[variant].name,
            "effect": results.agreement(variant, results.main),
            "size_differs": results.size_depends_on_condition(variant),
            "unbeaten_under": unbeaten.as_ref().map(|counts| counts[variant]),
        })
    };
    (1..results.layout.variants.len()).map(entry).collect()
}

fn fairness(results: &Results<'_>, labels: &Labels, tolerance: f64) -> Table {
    let layout = results.layout;
    let row = |trial| {
        let (seat, verdict) = (results.worst_seat(trial).0, results.fairness(trial, tolerance));
        let (win_rate, even) = (results.seats(trial)[seat].win_rate, results.even_share(trial));
        trial_row(
            layout,
            labels,
            trial,
            row![seat + 1, win_rate, even, verdict.word(), verdict.deals_needed()],
        )
    };
    by_trial(layout, "fairness", "Are the seats fair?")
        .note(format!(
            "The seat shown is the furthest from an even share. Fair: every seat's whole interval lies within {} of it. Unfair: one lies wholly outside.",
            percentage_points(tolerance)
        ))
        .count("seat", "Seat")
        .estimate("win_rate", "Win rate", Unit::PERCENT)
        .number("even_share", "Even", Unit::PERCENT)
        .text("verdict", "Verdict")
        .count("deals_needed", "Deals to decide")
        .rows(layout.trials().map(row))
}

pub(super) fn seats(results: &Results<'_>, labels: &Labels, stem: &str, title: &str) -> Table {
    let layout = results.layout;
    let rows = layout.trials().flat_map(|trial| {
        (1_u8..).zip(results.seats(trial)).map(move |(seat, it)| {
            let even = results.even_share(trial);
            trial_row(layout, labels, trial, row![seat, it.win_rate, even, it.margin, it.score])
        })
    });
    by_trial(layout, stem, title)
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
fn measures(results: &Results<'_>, labels: &Labels, shares: bool) -> Table {
    let layout = results.layout;
    let (stem, title, unit) = match shares {
        true => ("shares", "All shares", Unit::PERCENT),
        false => ("measures", "All points and counts", Unit::POINTS),
    };
    let measures = results.measures.iter().enumerate().filter(|&(at, measure)| {
        let occurs = |trial| results.level(trial, at).mean.is_some_and(|mean| mean != 0.0);
        measure.is_share() == shares && layout.trials().any(occurs)
    });
    let rows = measures.flat_map(|(at, measure)| {
        layout.trials().map(move |trial| {
            let figures = [
                row![Value::named(&measure.key, &about(measure)), results.level(trial, at)],
                comparison(results, trial, at),
            ];
            let mut row = trial_row(layout, labels, trial, figures.concat());
            row.truncate(if layout.has_variants() { row.len() } else { row.len() - 2 });
            row
        })
    });
    let table =
        by_trial(layout, stem, title).text("measure", "Measure").estimate("value", "Value", unit);
    let table = match layout.has_variants() {
        true => table.estimate("difference", "Change", unit.signed()).text("effect", "Effect"),
        false => table,
    };
    let table = table.note("A measure that was zero in every game is left out.").rows(rows);
    if layout.trials().count() > 1 { table.off_terminal().split_by("measure") } else { table }
}

pub(super) fn trials_json(results: &Results<'_>, tolerance: f64) -> Json {
    let entry = |trial| {
        let measure = |(at, measure): (usize, &crate::studies::balance::measure::Measure)| {
            let (value, difference) = (results.level(trial, at), results.difference(trial, at));
            (measure.key.clone(), json!({ "value": value, "difference": difference }))
        };
        let verdict = results.fairness(trial, tolerance);
        let figures = json!({
            "players": results.players(trial),
            "measures": results.measures.iter().copied().enumerate().map(measure).collect::<Json>(),
            "seats": results.seats(trial),
            "fairness": verdict.word(),
            "deals_needed": verdict.deals_needed(),
        });
        trial_json(results.layout, trial, figures)
    };
    results.layout.trials().map(entry).collect()
}

pub(super) fn weights<G: Studied>(layout: &Layout, labels: &Labels, cells: &[Cell<G>]) -> Table {
    let rows = layout.trials().flat_map(|trial| {
        let cell = &cells[layout.cell(trial)];
        let weights = cell.bots[0].weights(&cell.game).into_iter();
        weights.map(move |it| trial_row(layout, labels, trial, row![it.key, it.value.as_float()]))
    });
    by_trial(layout, "weights", "Refitted weights")
        .split_by("condition")
        .text("weight", "Weight")
        .number("value", "Value", Unit::POINTS.decimals(3))
        .rows(rows)
        .off_terminal()
}
