//! The table that backs the opening sentence, where the full one would be long or beside the point.

use super::charts::Grid;
use super::labels::Labels;
use super::words::{by, definition, unit_of_change};
use crate::report::findings::{Table, row};
use crate::report::studies::measures::about;
use crate::stats::extremes;
use crate::studies::balance::Estimates;
use crate::words::capital;

/// More columns of estimates than this fit neither a terminal nor half a page.
pub(super) const MOST_COLUMNS: usize = 4;

/// The changes in the measure `at`, for a study with variants.
pub(super) fn table(sweep: &Estimates, labels: &Labels, at: usize) -> Table {
    let layout = &sweep.layout;
    let measure = &sweep.measures[at];
    let unit = unit_of_change(measure).signed();
    let units = Some(measure.quantity.units())
        .filter(|units| !units.is_empty())
        .map(|units| format!(", in{units}"));
    let title = format!("Change in {}{}", about(measure), units.unwrap_or_default());
    let note = format!("Against {}. {}", labels.variant(0), definition(measure));
    let table = Table::new("", title).note(note.trim_end()).without_file();
    let by = |trial| by(sweep, trial, at);
    let variants = 1..labels.variants.len();
    let setups = 0..labels.setups.len();
    let variant = |at: usize| &labels.variants[at].short;
    let setup = |at: usize| &labels.setups[at].short;
    let is_tall = setups.len() > 1 && variants.len() <= MOST_COLUMNS.min(setups.len());
    if is_tall || setups.len() <= MOST_COLUMNS {
        let grid = Grid::new(labels, 1, is_tall);
        let mut table = table.text("", if is_tall { "Setup" } else { "Variant" });
        for (heading, _) in &grid.columns {
            let heading = if setups.len() == 1 { "Change" } else { heading };
            table = table.estimate("", &capital(heading), unit);
        }
        table.rows(grid.rows.iter().enumerate().map(|(at, name)| {
            let changes = grid.columns.iter().map(|(_, trials)| by(trials[at]).into());
            std::iter::once(name.into()).chain(changes).collect()
        }))
    } else {
        let ends = |at: usize| {
            let known: Vec<_> = layout.with(at).filter(|&trial| by(trial).mean.is_some()).collect();
            let ends =
                (!known.is_empty()).then(|| extremes(&known, |trial| by(trial).mean_or_zero()));
            let end = |end: usize| {
                let trial = ends.map(|ends| ends[end]);
                row![trial.map(by), trial.map(|trial| setup(trial.setup))]
            };
            [row![variant(at)], end(0), end(1)].concat()
        };
        let table = table.text("", "Variant").estimate("", "Lowest", unit).text("", "In setup");
        table.estimate("", "Highest", unit).text("", "In setup").rows(variants.map(ends))
    }
}
