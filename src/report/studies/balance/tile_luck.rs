//! Which tiles favour whoever draws them.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::accord::Accord;
use super::charts::MOST_SERIES;
use super::glance::MOST_COLUMNS;
use super::labels::{FIRST, Labels};
use super::{Report, accord};
use crate::report::findings::{Chart, Gallery, Plot, Series, TOO_FEW, Table, TileSets, Value, row};
use crate::report::studies::measures::worth_chart;
use crate::stats::{Comparison, Estimate, Quantity, Verdict};
use crate::studies::balance::{Estimates, Results, TileWorth, Topic, Trial};
use crate::words::{Unit, capital, quoted, rough, spaced};

const TITLE: &str = "Tile luck";
const NOTE: &str = "What drawing a tile adds to a player's lead over the rivals, against an average tile. Intervals are adjusted for the number of tiles.";
const POINTS: Unit = Unit::POINTS.signed();

impl Report<'_> {
    pub(super) fn tile_luck(&mut self, sweep: &Estimates) {
        let Self { results, labels, .. } = *self;
        if !results.plan.tile_luck {
            return;
        }
        let is_asked = results.topic == Topic::Tiles;
        let findings = &mut self.findings;
        let mut table = labels.table("tiles", TITLE).note(NOTE).text("tile", "Tile");
        table = table.count("draws", "Draws").estimate("worth", "Points", POINTS);
        table = table.rows(drawn(results, sweep).map(|(trial, tile, picture)| {
            labels.row(trial, row![picture, tile.draws, tile.worth])
        }));
        findings.summary["tiles"] = table.json();
        if (2..=MOST_COLUMNS).contains(&sweep.layout.trials().count()) {
            findings.tables.push(table.file_only());
            table = side_by_side(results, sweep, labels);
        }
        table.on_terminal = is_asked;
        findings.tables.iter_mut().for_each(|table| table.on_terminal &= !is_asked);
        let sets = TileSets::of(&results.cell(FIRST).game);
        let [good, bad] = clear(sweep);
        if is_asked && good.len() + bad.len() > 0 {
            let shown = good.iter().take(3).chain(&bad[bad.len().saturating_sub(3)..]);
            let only = shown.map(|tile| (tile.id.clone(), POINTS.mean(&tile.worth))).collect();
            let of_first = labels.of_first();
            let caption =
                format!("The tiles that measured best and worst{of_first}, and their points");
            findings.galleries.insert(0, Gallery { caption, sets: sets.clone(), only: Some(only) });
        }
        self.show(Topic::Tiles, table, chart(sweep, labels, sets));
        let (openings, paragraph) = told(sweep, labels);
        self.say(Topic::Tiles, openings, vec![paragraph]);
    }
}

/// Each tile of each trial, with its picture.
fn drawn<'a>(
    results: &Results,
    sweep: &'a Estimates,
) -> impl Iterator<Item = (Trial, &'a TileWorth, Value)> {
    sweep.layout.trials().flat_map(|trial| {
        let sets = Arc::new(TileSets::of(&results.cell(trial).game));
        let tiles = sweep.cell(trial).tiles.iter();
        tiles.map(move |tile| (trial, tile, Value::Tile(tile.id.clone(), sets.clone())))
    })
}

/// The tiles of the first trial that clearly favour whoever draws them, and those that clearly hurt.
fn clear(sweep: &Estimates) -> [Vec<&TileWorth>; 2] {
    let tiles = || sweep.cell(FIRST).tiles.iter();
    [Verdict::Higher, Verdict::Lower]
        .map(|way| tiles().filter(|tile| Verdict::of(&tile.worth) == way).collect())
}

fn name(tile: &TileWorth) -> String {
    quoted(&spaced(&tile.id))
}

/// Wordings of an opening sentence, and the paragraph with its intervals.
fn told(sweep: &Estimates, labels: &Labels) -> (Vec<String>, String) {
    let tiles = &sweep.cell(FIRST).tiles;
    let [good, bad] = clear(sweep);
    let ends: Vec<&TileWorth> = good.first().into_iter().chain(bad.last()).copied().collect();
    let each = ends
        .iter()
        .map(|tile| format!(" {} is worth {} points.", name(tile), POINTS.estimate(&tile.worth)));
    let kinds = tiles.len();
    let of_first = labels.of_first();
    let each: String = each.collect();
    let paragraph = format!(
        "Of {kinds} kinds of tile{of_first}, {} clearly favour whoever draws them and {} clearly hurt.{}",
        good.len(),
        bad.len(),
        each
    );
    let accord = accord_on_ends(sweep, labels, &[FIRST]);
    let bound = Comparison::POINTS.bound(tiles.iter().map(|tile| tile.worth));
    let opening = |(named, of_first): (bool, &str)| {
        let clause = |(place, tile): (usize, &&TileWorth)| {
            let (end, verb) =
                if tile.worth.is_above(0.0) { ("best", "gains") } else { ("worst", "costs") };
            let name = if named { format!(", {},", name(tile)) } else { String::new() };
            let size = Quantity::Points.size(tile.worth.mean_or_zero());
            match place {
                0 => format!("the {end} tile seen{name} {verb} whoever draws it about {size}"),
                _ => format!("the {end}{name} {verb} {}", rough(tile.worth.mean_or_zero())),
            }
        };
        let told: Vec<_> = ends.iter().enumerate().map(clause).collect();
        match told.join(", and ") {
            none if none.is_empty() && Comparison::POINTS.is_loose(bound) => {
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
    let is_one_game = labels.variants.len() * labels.per_bot.len() == 1;
    let game = if is_one_game && !ends.is_empty() { "" } else { &of_first };
    let openings = [(true, game), (false, game), (false, "")].map(opening);
    let (compared, figures) = ranges(labels, sweep).unzip();
    (compared.into_iter().flatten().chain(openings).collect(), figures.unwrap_or(paragraph))
}

/// What `id` is worth in `trial`, if it was drawn there.
fn worth_of(sweep: &Estimates, trial: Trial, id: &str) -> Option<Estimate> {
    sweep.cell(trial).tiles.iter().find(|tile| tile.id == id).map(|tile| tile.worth)
}

/// A row for each tile and a column for each trial.
fn side_by_side(results: &Results, sweep: &Estimates, labels: &Labels) -> Table {
    let trials = || sweep.layout.trials();
    let mut seen = BTreeSet::new();
    let tiles = drawn(results, sweep).filter(|(_, tile, _)| seen.insert(&tile.id));
    let rows = tiles.map(|(_, tile, picture)| {
        let worths = trials().map(|trial| worth_of(sweep, trial, &tile.id).into());
        std::iter::once(picture).chain(worths).collect()
    });
    let table = Table::new("", format!("{TITLE}, in points")).note(NOTE).without_file();
    let with_column =
        |table: Table, trial| table.estimate("", &capital(&labels.trial(trial).short), POINTS);
    trials().fold(table.text("", "Tile"), with_column).rows(rows)
}

/// The tiles of the first trial, with a series for each trial if they are few enough.
fn chart(sweep: &Estimates, labels: &Labels, sets: TileSets) -> Chart {
    let ids: Vec<_> = sweep.cell(FIRST).tiles.iter().map(|tile| tile.id.clone()).collect();
    let series = |name, trial| {
        Series::new(name, ids.iter().map(|id| worth_of(sweep, trial, id).unwrap_or(Estimate::NONE)))
    };
    let trials = sweep.layout.trials();
    let (title, series) = match trials.clone().count() {
        2..=MOST_SERIES => (
            TITLE.to_owned(),
            trials.map(|trial| series(labels.trial(trial).short, trial)).collect(),
        ),
        _ => (format!("{TITLE}{}", labels.of_first()), vec![series(String::new(), FIRST)]),
    };
    worth_chart(&title, POINTS, Plot::Intervals { labels: ids, series }, sets)
}

/// What the other bots say of the best and worst tiles of `trials`, as the end of a sentence.
fn accord_on_ends(sweep: &Estimates, labels: &Labels, trials: &[Trial]) -> String {
    let mut each = Vec::new();
    for &trial in trials {
        let tiles = &sweep.cell(trial).tiles;
        let ends = [tiles.first(), tiles.last()].into_iter().flatten();
        for TileWorth { id, worth, .. } in ends.filter(|tile| tile.worth.excludes(0.0)) {
            each.extend(labels.with_other_bots(trial).map(|other| {
                Accord::of_figures(*worth, worth_of(sweep, other, id).unwrap_or(Estimate::NONE))
            }));
        }
    }
    accord::clause(labels, &each)
}

/// The worst and best tile of each of the first bot's trials, if there are two, in all or in the
/// first setup, and each clearly has both.
fn ranges(labels: &Labels, sweep: &Estimates) -> Option<([String; 2], String)> {
    let range = |trial: Trial| {
        let tiles = &sweep.cell(trial).tiles;
        let worst = tiles.last().filter(|tile| tile.worth.is_below(0.0))?;
        let best = tiles.first().filter(|tile| tile.worth.is_above(0.0))?;
        let [low, high] = [worst, best].map(|tile| POINTS.decimals(1).mean(&tile.worth));
        let [worst, best] = [worst, best]
            .map(|tile| format!("{}, at {}", name(tile), POINTS.estimate(&tile.worth)));
        let game = match trial.variant {
            _ if labels.variants.len() == 1 => format!("with {}", labels.without_bot(trial).said),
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
        sweep.layout.trials().filter(|&trial| labels.bot_of(trial) == 0).collect();
    if trials.len() > 2 {
        trials.retain(|trial| trial.setup == FIRST.setup);
    }
    let ranges = trials.iter().map(|&trial| range(trial)).collect::<Option<Vec<_>>>();
    let (spans, figures): (Vec<_>, Vec<_>) =
        ranges.filter(|both| both.len() == 2)?.into_iter().unzip();
    let spans = spans.join(", and ") + &accord_on_ends(sweep, labels, &trials);
    Some((
        ["Against an average draw, the", "The"]
            .map(|start| format!("{start} worst and best tiles are worth {spans}.")),
        figures.join(" "),
    ))
}
