//! `tidy.csv`: every measure of every trial, with a column for each key that the study varies.

use toml::Value as Toml;

use super::labels::parts_of_setup;
use crate::game::SetSource;
use crate::games::phrases;
use crate::input::{Setting, same_name};
use crate::report::findings::{Table, TileSets, Value, row};
use crate::stats::Quantity;
use crate::studies::balance::{Estimates, Results, Trial, shown, under};
use crate::words::Unit;

/// The columns of every such file.
const OWN: [&str; 13] = [
    "condition",
    "variant",
    "bot",
    "players",
    "measure",
    "unit",
    "value",
    "value_low",
    "value_high",
    "difference",
    "difference_low",
    "difference_high",
    "deals",
];

/// A swept key's column. Only a rule can have the name of another column.
fn column(key: &str) -> String {
    if OWN.contains(&key) { format!("rules.{key}") } else { key.to_owned() }
}

/// Each once, however it was spelt. `players` has its column whether it varies or not.
fn swept_keys(results: &Results) -> Vec<String> {
    let spelt = |key: &str| match under("copies", key) {
        Some(tile) => format!("copies.{}", tile.to_lowercase().replace(['_', ' '], "-")),
        None => key.to_lowercase().replace(['-', ' '], "_"),
    };
    let keys = results.plan.edits().filter(|edit| !edit.is("players")).map(|edit| spelt(&edit.key));
    keys.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

/// The value in force in `trial`, whether the trial sets it or not.
pub(super) fn value_of(results: &Results, trial: Trial, key: &str) -> Option<String> {
    let own = results.cell(trial);
    let find = |settings: &[Setting], key: &str| {
        settings.iter().find(|setting| same_name(&setting.key, key)).cloned()
    };
    let value = match (under("bot", key), under("focal", key)) {
        (Some(key), _) => find(&own.bots[0], key)?.value,
        (_, Some(key)) => find(own.bots.last()?, key)?.value,
        _ if same_name(key, "sets") => {
            let name = |set: &SetSource| {
                if set.built_in { set.file.name.clone() } else { phrases::set(set) }
            };
            return Some(own.game.sets.iter().map(name).collect::<Vec<_>>().join(","));
        }
        // Only a game that changes a tile's copies lists them, with the number in its sets.
        _ if under("copies", key).is_some() => {
            let sets = TileSets::of(&own.game);
            let same_sets = results.cells.iter().filter(|cell| TileSets::of(&cell.game) == sets);
            let printed = || same_sets.filter_map(|cell| find(&cell.rules, key)).next();
            find(&own.rules, key).map(|rule| rule.value).or_else(|| Some(printed()?.default))?
        }
        _ => match key.split_once('.') {
            None => find(&own.rules, key)?.value,
            Some((list, entry)) => {
                let list = find(&own.rules, list)?;
                let at = entry.parse::<usize>().ok()?;
                let entry = list.value.as_array()?.get(at.checked_sub(1)?).cloned();
                // A seat past the end of the list starts with nothing.
                entry.or((list.key == "head_start").then_some(Toml::Integer(0)))?
            }
        },
    };
    Some(shown(&value))
}

pub(super) fn table(results: &Results, sweep: &Estimates) -> Table {
    let layout = &sweep.layout;
    let keys = swept_keys(results);
    let table = Table::new("tidy", "").text("condition", "").text("variant", "").text("bot", "");
    let table =
        keys.iter().fold(table.count("players", ""), |table, key| table.text(&column(key), ""));
    let rows = layout.trials().flat_map(|trial| {
        let names = row![
            &layout.setups[trial.setup],
            &layout.variants[trial.variant].name,
            parts_of_setup(results, trial.setup).0,
            sweep.players(trial)
        ];
        let values = keys.iter().map(|key| {
            let text = value_of(results, trial, key);
            text.as_ref().and_then(|text| text.parse().ok()).map_or(text.into(), Value::Count)
        });
        let start: Vec<_> = names.into_iter().chain(values).collect();
        sweep.measures.iter().enumerate().map(move |(at, measure)| {
            let unit = match measure.quantity {
                Quantity::Share => "share",
                Quantity::Count => "count",
                other => other.units().trim(),
            };
            let difference = (trial.variant > 0).then(|| sweep.difference(trial, at));
            let figures = row![&measure.key, unit, sweep.level(trial, at), difference, sweep.deals];
            [start.clone(), figures].concat()
        })
    });
    table
        .text("measure", "")
        .text("unit", "")
        .estimate("value", "", Unit::POINTS)
        .estimate("difference", "", Unit::POINTS)
        .count("deals", "")
        .rows(rows)
        .file_only()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_rule_never_takes_the_column_of_a_figure() {
        assert_eq!(["wolves", "value_low"].map(super::column), ["wolves", "rules.value_low"]);
    }
}
