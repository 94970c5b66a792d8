//! The measures on request: which tiles favour their drawer, and luck against skill.

use std::sync::Arc;

use serde_json::json;

use super::charts::MOST_SERIES;
use super::labels::{Labels, cell};
use super::tables::{by_trial, trial_json, trial_row};
use crate::arena::Played;
use crate::stats::{Covariance, Estimate};
use crate::studies::Studied;
use crate::studies::balance::Balance;
use crate::studies::balance::design::Trial;
use crate::studies::balance::ladder::Rung;
use crate::studies::balance::results::Results;
use crate::studies::findings::words::{counted, quoted, rough, spaced};
use crate::studies::findings::{
    Axis, Chart, Findings, Gallery, Plot, Series, TileSets, Unit, Value, row,
};

const FIRST: Trial = Trial { condition: 0, variant: 0 };

/// Wordings of an opening sentence, and the paragraph with its intervals.
pub(super) type Said = (Vec<String>, String);

/// Says which trial a sentence is about, if there are several.
fn of_first(labels: &Labels) -> String {
    let several = labels.variants.len() * labels.conditions.len() > 1;
    if several { format!(" (with {})", labels.trial(FIRST).said) } else { String::new() }
}

/// Adds the table and chart, first if they are `asked` about.
pub(super) fn tiles<G: Studied>(
    (study, labels): (&Balance<G>, &Labels),
    results: &Results<'_>,
    asked: bool,
    findings: &mut Findings,
) -> Said {
    let sets = |trial| TileSets::new::<G>(cell(study, trial).game.sets());
    let (layout, unit) = (results.layout, Unit::POINTS.signed());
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
    let table = by_trial(layout, "tiles", "Tile luck")
        .note("What drawing a tile adds to a player's lead over the rivals, against an average tile. Intervals are adjusted for the number of tiles.")
        .text("tile", "Tile")
        .count("draws", "Draws")
        .estimate("worth", "Points", unit)
        .rows(layout.trials().flat_map(|trial| {
            let sets = Arc::new(sets(trial));
            results.tiles(trial).into_iter().map(move |(id, draws, worth)| {
                let tile = Value::Tile(id.to_owned(), sets.clone());
                trial_row(layout, labels, trial, row![tile, draws, worth])
            })
        }));
    let tiles = results.tiles(FIRST);
    let plot = Plot::Intervals {
        labels: tiles.iter().map(|tile| tile.0.to_owned()).collect(),
        series: vec![Series::new("", tiles.iter().map(|tile| tile.2))],
    };
    let (title, axis) = (
        format!("Tile luck{}", of_first(labels)),
        Axis::new("Points gained by whoever draws it", unit),
    );
    let chart =
        Chart::new("tiles", title, axis, plot).reference(0.0, "average tile").tiles(sets(FIRST));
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
        let only = shown.map(|tile| (tile.0.to_owned(), unit.mean(&tile.2))).collect();
        let caption = "The tiles that measured best and worst, with their points".to_owned();
        findings.galleries.insert(0, Gallery { caption, sets: sets(FIRST), only: Some(only) });
    }
    let name = |id: &str| quoted(&spaced(id));
    let each =
        ends.iter().map(|(id, it)| format!(" {} is worth {} points.", name(id), unit.estimate(it)));
    let (kinds, of_first) = (tiles.len(), of_first(labels));
    let paragraph = format!(
        "Of {kinds} kinds of tile{of_first}, {} clearly favour whoever draws them and {} clearly hurt.{}",
        good.len(),
        bad.len(),
        String::from_iter(each)
    );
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
            none if none.is_empty() => {
                format!(
                    "None of the {kinds} kinds of tile clearly favours or hurts whoever draws it{of_first}."
                )
            }
            clauses => format!("Against an average tile{of_first}, {clauses}."),
        }
    };
    let openings = [(true, &*of_first), (false, &of_first), (false, "")].map(opening);
    let (compared, figures) = ranges(labels, results).unzip();
    (compared.into_iter().chain(openings).collect(), figures.unwrap_or(paragraph))
}

/// The worst and best tile of each trial, if there are two trials and each clearly has both.
fn ranges(labels: &Labels, results: &Results<'_>) -> Option<(String, String)> {
    let unit = Unit::POINTS.signed();
    let range = |trial| {
        let (tiles, with) = (results.tiles(trial), labels.trial(trial).said);
        let worst = tiles.last().filter(|tile| tile.2.is_below(0.0))?;
        let best = tiles.first().filter(|tile| tile.2.is_above(0.0))?;
        let [low, high] = [worst, best].map(|tile| unit.decimals(1).mean(&tile.2));
        let [worst, best] = [worst, best]
            .map(|tile| format!("{}, at {}", quoted(&spaced(tile.0)), unit.estimate(&tile.2)));
        Some((
            format!("{low} to {high} points with {with}"),
            format!("With {with}, the best tile seen is {best} points, and the worst {worst}."),
        ))
    };
    let trials = Vec::from_iter(results.layout.trials());
    let ranges = trials.iter().map(|&trial| range(trial)).collect::<Option<Vec<_>>>();
    let (spans, figures): (Vec<_>, Vec<_>) = ranges.filter(|it| it.len() == 2)?.into_iter().unzip();
    Some((format!("Drawing a tile is worth from {}.", spans.join(", and ")), figures.join(" ")))
}

/// Adds the table and chart.
pub(super) fn ladder<G: Studied>(
    (study, labels): (&Balance<G>, &Labels),
    played: &Played<Vec<Vec<Covariance>>>,
    findings: &mut Findings,
) -> Said {
    let (layout, budgets) = (&study.layout, &study.plan.ladder);
    let players = |trial| study.cells[layout.cell(trial)].game.players();
    let rungs = |trial| {
        let rungs =
            played.tally[layout.cell(trial)].iter().map(move |it| Rung::new(it, players(trial)));
        budgets.iter().copied().zip(rungs)
    };
    let all = || layout.trials().flat_map(|trial| rungs(trial).map(move |rung| (trial, rung)));
    let entries = all().map(|(trial, (iterations, rung))| {
        let mut entry = trial_json(layout, trial, json!(rung));
        entry["iterations"] = iterations.into();
        entry
    });
    findings.summary["ladder"] = json!({ "deals": played.deals, "rungs": Vec::from_iter(entries) });
    let row = |(trial, (iterations, it)): (Trial, (u32, Rung))| {
        let even = 1.0 / players(trial) as f64;
        trial_row(
            layout,
            labels,
            trial,
            row![iterations, it.win_rate, even, it.margin, it.luck, it.skill],
        )
    };
    let table = by_trial(layout, "ladder", "Luck and skill")
        .note("One searching bot (mcts) against the study's bot. Luck and skill are shares of the variance of a player's lead. Each interval is 95% on its own.")
        .count("iterations", "Iterations")
        .estimate("win_rate", "Win rate", Unit::PERCENT)
        .number("even_share", "Even", Unit::PERCENT)
        .detail()
        .estimate("margin", "Margin", Unit::POINTS.signed())
        .detail()
        .estimate("luck", "Luck", Unit::PERCENT)
        .estimate("skill", "Skill", Unit::PERCENT)
        .rows(all().map(row));
    let series = layout.trials().take(MOST_SERIES).map(|trial| {
        let name =
            if layout.trials().count() > 1 { labels.trial(trial).short } else { String::new() };
        Series::new(name, rungs(trial).map(|(_, rung)| rung.win_rate))
    });
    let rows = budgets.iter().map(|&budget| counted(budget.into(), "iteration")).collect();
    let plot = Plot::Intervals { labels: rows, series: series.collect() };
    let chart = Chart::new(
        "ladder",
        "What more thought wins",
        Axis::new("Share of games won by the searching bot", Unit::PERCENT),
        plot,
    );
    let asked = study.topic == crate::studies::balance::study::Topic::Skill;
    findings.tables.insert(if asked { 0 } else { findings.tables.len() }, table);
    findings.charts.insert(if asked { 0 } else { findings.charts.len() }, chart);
    let (budget, top) = rungs(FIRST).next_back().expect("a ladder has a rung");
    let (budget, of_first) = (counted(budget.into(), "iteration"), of_first(labels));
    let [luck, skill, wins] =
        [top.luck, top.skill, top.win_rate].map(|it| Unit::PERCENT.estimate(&it));
    let whole = |share: Estimate| Unit::PERCENT.decimals(0).mean(&share);
    let untold = vec![format!(
        "These deals are too few or too alike to tell luck from skill; a searching bot won {} of its games.",
        whole(top.win_rate)
    )];
    if top.luck.mean.is_none() || top.skill.mean.is_none() {
        return (untold, format!("With {budget}, mcts wins {wins} of games{of_first}."));
    }
    let paragraph = format!(
        "The deal and seat explain {luck} of the variance in margins{of_first} and skill explains \
         {skill}, when mcts with {budget} joins the table and wins {wins} of games. The rest is \
         how the play happened to go. The split depends on the gap between the players."
    );
    let part = |share: Estimate| match share.is_above(0.0) {
        true => format!("about {}", whole(share)),
        false => "no clear part".to_owned(),
    };
    let start = format!(
        "Skill explains {} of the variation in results and luck of the deal {}",
        part(top.skill),
        part(top.luck)
    );
    let when = format!("when a searching bot wins {} of its games", whole(top.win_rate));
    let openings = vec![format!("{start}, {when}{of_first}."), format!("{start}, {when}.")];
    (if top.luck.low.is_some() { openings } else { untold }, paragraph)
}
