//! The table that backs the opening sentence, where the full one would be long or beside the point.

use super::labels::Labels;
use super::words::{about, definition, extremes, in_units, units};
use crate::report::findings::{Table, Value, row};
use crate::studies::balance::design::Trial;
use crate::studies::balance::results::Results;
use crate::words::{Unit, capital};

/// More columns of estimates than this fit neither a terminal nor half a page.
pub(super) const MOST_COLUMNS: usize = 4;

/// The changes in the measure `at`, for a study with variants.
pub(super) fn table(results: &Results<'_>, labels: &Labels, at: usize) -> Table {
    let (layout, measure) = (results.layout, results.measures[at]);
    let unit = if measure.is_share() { Unit::POINTS.decimals(1) } else { Unit::POINTS }.signed();
    let units = Some(units(measure)).filter(|it| !it.is_empty()).map(|it| format!(", in{it}"));
    let title = format!("Change in {}{}", about(measure), units.unwrap_or_default());
    let note =
        format!("Against {}. {}", labels.variant(0), definition(measure).unwrap_or_default());
    let table = Table::new("", title).note(note.trim_end()).without_file();
    let by = |trial| in_units(measure, results.difference(trial, at));
    let (variants, conditions) = (1..labels.variants.len(), 0..labels.conditions.len());
    let variant = |at: usize| &labels.variants[at].short;
    let condition = |at: usize| &labels.conditions[at].short;
    let line = |name: &String, trials: &mut dyn Iterator<Item = Trial>| {
        Vec::from_iter([name.into()].into_iter().chain(trials.map(|it| Value::from(by(it)))))
    };
    let with_column = |table: Table, heading: &String| table.estimate("", &capital(heading), unit);
    if conditions.len() == 1 {
        let rows = variants.map(|it| line(variant(it), &mut layout.with(it)));
        table.text("", "Version").estimate("", "Change", unit).rows(rows)
    } else if variants.len() <= MOST_COLUMNS.min(conditions.len()) {
        let rows = conditions.map(|it| line(condition(it), &mut layout.under(it).skip(1)));
        variants.map(variant).fold(table.text("", "Setup"), with_column).rows(rows)
    } else if conditions.len() <= MOST_COLUMNS {
        let rows = variants.map(|it| line(variant(it), &mut layout.with(it)));
        conditions.map(condition).fold(table.text("", "Version"), with_column).rows(rows)
    } else {
        let ends = |at: usize| {
            let known = Vec::from_iter(layout.with(at).filter(|&it| by(it).mean.is_some()));
            let ends =
                (!known.is_empty()).then(|| extremes(&known, |it| by(it).mean.unwrap_or(0.0)));
            let end = |end: usize| {
                let trial = ends.map(|ends| ends[end]);
                row![trial.map(by), trial.map(|it| condition(it.condition))]
            };
            [row![variant(at)], end(0), end(1)].concat()
        };
        let table = table.text("", "Version").estimate("", "Lowest", unit).text("", "In setup");
        table.estimate("", "Highest", unit).text("", "In setup").rows(variants.map(ends))
    }
}
