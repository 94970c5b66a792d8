//! Which tiles favour whoever draws them.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::json;

use super::Said;
use super::accord::{self, Accord};
use super::charts::MOST_SERIES;
use super::glance::MOST_COLUMNS;
use super::labels::{FIRST, Labels, cell};
use super::tables::{by_trial, trial_json, trial_row};
use crate::games::Studied;
use crate::report::findings::precision::{self, TOO_FEW};
use crate::report::findings::{
    Axis, Chart, Findings, Gallery, Plot, Series, Table, TileSets, Value, row,
};
use crate::stats::Estimate;
use crate::studies::balance::Balance;
use crate::studies::balance::design::Trial;
use crate::studies::balance::results::Results;
use crate::words::{Unit, capital, quoted, rough, spaced};

const TITLE: &str = "Tile luck";
const NOTE: &str = "What drawing a tile adds to a player's lead over the rivals, against an average tile. Intervals are adjusted for the number of tiles.";
const POINTS: Unit = Unit::POINTS.signed();

/// Adds the table and chart, first if they are `asked` about.
pub(super) fn report<G: Studied>(
    (study, labels): (&Balance<G>, &Labels),
    results: &Results<'_>,
    asked: bool,
    findings: &mut Findings,
) -> Said {
    let sets = |trial| TileSets::new::<G>(cell(study, trial).game.sets());
    let layout = results.layout;
    let all = || {
        layout
            .trials()
            .flat_map(|trial| results.tiles(trial).into_iter().map(move |it| (trial, it)))
    };
    findings.summary["tiles"] = all()
        .map(|(trial, (id, draws, worth))| {
            trial_json(layout, trial, json!({ "tile": id, "draws": draws, "worth": worth }))
        })
        .collect();
    let rows = layout.trials().flat_map(|trial| {
        let sets = Arc::new(sets(trial));
        results.tiles(trial).into_iter().map(move |(id, draws, worth)| {
            trial_row(
                layout,
                labels,
                trial,
                row![Value::Tile(id.to_owned(), sets.clone()), draws, worth],
            )
        })
    });
    let table = by_trial(layout, "tiles", TITLE).note(NOTE).text("tile", "Tile");
    let mut table = table.count("draws", "Draws").estimate("worth", "Points", POINTS).rows(rows);
    if (2..=MOST_COLUMNS).contains(&layout.trials().count()) {
        let compared = side_by_side(results, labels, sets);
        findings.tables.push(std::mem::replace(&mut table, compared).file_only());
    }
    let (tiles, chart) = (results.tiles(FIRST), chart(results, labels).tiles(sets(FIRST)));
    if asked {
        findings.tables.iter_mut().for_each(|table| table.on_terminal = false);
        findings.tables.insert(0, table);
        findings.charts.insert(0, chart);
    } else {
        findings.tables.push(table.off_terminal());
        findings.charts.push(chart);
    }
    let good = Vec::from_iter(tiles.iter().filter(|tile| tile.2.is_above(0.0)));
    let bad = Vec::from_iter(tiles.iter().filter(|tile| tile.2.is_below(0.0)));
    let ends = [good.first(), bad.last()].into_iter().flatten().map(|tile| (tile.0, tile.2));
    let ends = Vec::from_iter(ends);
    if asked && !ends.is_empty() {
        let shown = good.iter().take(3).chain(&bad[bad.len().saturating_sub(3)..]);
        let only = shown.map(|tile| (tile.0.to_owned(), POINTS.mean(&tile.2))).collect();
        let caption = format!(
            "The tiles that measured best and worst{}, and their points",
            labels.of_first()
        );
        findings.galleries.insert(0, Gallery { caption, sets: sets(FIRST), only: Some(only) });
    }
    let name = |id: &str| quoted(&spaced(id));
    let each = ends
        .iter()
        .map(|(id, it)| format!(" {} is worth {} points.", name(id), POINTS.estimate(it)));
    let (kinds, of_first) = (tiles.len(), labels.of_first());
    let paragraph = format!(
        "Of {kinds} kinds of tile{of_first}, {} clearly favour whoever draws them and {} clearly hurt.{}",
        good.len(),
        bad.len(),
        String::from_iter(each)
    );
    let accord = accord_on_ends(results, labels, &[FIRST]);
    let bound = precision::bound(tiles.iter().map(|tile| tile.2));
    let opening = |(named, of_first): (bool, &str)| {
        let clause = |(place, (id, worth)): (usize, &(&str, Estimate))| {
            let (end, verb) =
                if worth.is_above(0.0) { ("best", "gains") } else { ("worst", "costs") };
            let name = if named { format!(", {},", name(id)) } else { String::new() };
            let size = rough(worth.mean.unwrap_or(0.0));
            match place {
                0 => {
                    format!("the {end} tile seen{name} {verb} whoever draws it about {size} points")
                }
                _ => format!("the {end}{name} {verb} {size}"),
            }
        };
        match Vec::from_iter(ends.iter().enumerate().map(clause)).join(", and ") {
            none if none.is_empty() && precision::is_loose(bound, precision::POINTS) => {
                format!("{TOO_FEW} which tiles favour or hurt whoever draws them{of_first}.")
            }
            none if none.is_empty() => {
                format!(
                    "None of the {kinds} kinds of tile clearly favours or hurts whoever draws it{of_first}."
                )
            }
            clauses => format!("Against an average tile{of_first}, {clauses}{accord}."),
        }
    };
    // Among bots alone, the paragraph says whose figures these are.
    let is_one_game = labels.variants.len() * labels.setups.len() == 1;
    let game = if is_one_game && !ends.is_empty() { "" } else { &of_first };
    let openings = [(true, game), (false, game), (false, "")].map(opening);
    let (compared, figures) = ranges(labels, results).unzip();
    (compared.into_iter().flatten().chain(openings).collect(), figures.unwrap_or(paragraph))
}

/// What `id` is worth in `trial`, if it was drawn there.
fn worth_of(results: &Results<'_>, trial: Trial, id: &str) -> Option<Estimate> {
    results.tiles(trial).into_iter().find(|tile| tile.0 == id).map(|tile| tile.2)
}

/// A row for each tile and a column for each trial.
fn side_by_side(results: &Results<'_>, labels: &Labels, sets: impl Fn(Trial) -> TileSets) -> Table {
    let trials = || results.layout.trials();
    let (mut seen, mut rows) = (BTreeSet::new(), Vec::new());
    for trial in trials() {
        let sets = Arc::new(sets(trial));
        for (id, ..) in results.tiles(trial).into_iter().filter(|tile| seen.insert(tile.0)) {
            let mut row = row![Value::Tile(id.to_owned(), sets.clone())];
            row.extend(trials().map(|trial| Value::from(worth_of(results, trial, id))));
            rows.push(row);
        }
    }
    let table = Table::new("", format!("{TITLE}, in points")).note(NOTE).without_file();
    let with_column =
        |table: Table, trial| table.estimate("", &capital(&labels.trial(trial).short), POINTS);
    trials().fold(table.text("", "Tile"), with_column).rows(rows)
}

/// The tiles of the first trial, with a series for each trial if they are few enough.
fn chart(results: &Results<'_>, labels: &Labels) -> Chart {
    let ids = Vec::from_iter(results.tiles(FIRST).iter().map(|tile| tile.0.to_owned()));
    let series = |name, trial| {
        Series::new(
            name,
            ids.iter().map(|id| worth_of(results, trial, id).unwrap_or(Estimate::NONE)),
        )
    };
    let trials = results.layout.trials();
    let (title, series) = match trials.clone().count() {
        2..=MOST_SERIES => {
            (TITLE.to_owned(), trials.map(|it| series(labels.trial(it).short, it)).collect())
        }
        _ => (format!("{TITLE}{}", labels.of_first()), vec![series(String::new(), FIRST)]),
    };
    let axis = Axis::new("Points gained by whoever draws it", POINTS);
    Chart::new("tiles", title, axis, Plot::Intervals { labels: ids, series })
        .reference(0.0, "average tile")
}

/// What the other bots say of the best and worst tiles of `trials`, as the end of a sentence.
fn accord_on_ends(results: &Results<'_>, labels: &Labels, trials: &[Trial]) -> String {
    let mut each = Vec::new();
    for &trial in trials {
        let tiles = results.tiles(trial);
        let ends = [tiles.first(), tiles.last()].into_iter().flatten();
        for (id, _, worth) in ends.filter(|tile| tile.2.excludes(0.0)) {
            each.extend(labels.with_other_bots(trial).map(|other| {
                Accord::of_figures(*worth, worth_of(results, other, id).unwrap_or(Estimate::NONE))
            }));
        }
    }
    accord::clause(labels, each)
}

/// The worst and best tile of each of the first bot's trials, if there are two, in all or in the
/// first setup, and each clearly has both.
fn ranges(labels: &Labels, results: &Results<'_>) -> Option<([String; 2], String)> {
    let range = |trial: Trial| {
        let tiles = results.tiles(trial);
        let worst = tiles.last().filter(|tile| tile.2.is_below(0.0))?;
        let best = tiles.first().filter(|tile| tile.2.is_above(0.0))?;
        let [low, high] = [worst, best].map(|tile| POINTS.decimals(1).mean(&tile.2));
        let [worst, best] = [worst, best]
            .map(|tile| format!("{}, at {}", quoted(&spaced(tile.0)), POINTS.estimate(&tile.2)));
        let game = match trial.variant {
            _ if labels.variants.len() == 1 => format!("with {}", labels.setup(trial).said),
            0 if !labels.are_strategies => "as usual".to_owned(),
            variant => format!("with {}", labels.variant(variant)),
        };
        let with = labels.trial(trial).said;
        Some((
            format!("{low} and {high} points {game}"),
            format!("With {with}, the best tile seen is {best} points, and the worst {worst}."),
        ))
    };
    let mut trials: Vec<Trial> =
        results.layout.trials().filter(|&trial| labels.bot_of(trial) == 0).collect();
    if trials.len() > 2 {
        trials.retain(|trial| trial.condition == FIRST.condition);
    }
    let ranges = trials.iter().map(|&trial| range(trial)).collect::<Option<Vec<_>>>();
    let (spans, figures): (Vec<_>, Vec<_>) = ranges.filter(|it| it.len() == 2)?.into_iter().unzip();
    let spans = spans.join(", and ") + &accord_on_ends(results, labels, &trials);
    Some((
        ["Against an average draw, the", "The"]
            .map(|start| format!("{start} worst and best tiles are worth {spans}.")),
        figures.join(" "),
    ))
}
