//! The measures on request: which tiles favour their drawer, and luck against skill.

use serde_json::json;

use super::charts::MOST_SERIES;
use super::tables::{by_trial, trial_json, trial_row};
use crate::arena::Played;
use crate::stats::{Covariance, Estimate};
use crate::studies::Studied;
use crate::studies::balance::Balance;
use crate::studies::balance::design::{Layout, Trial};
use crate::studies::balance::ladder::Rung;
use crate::studies::balance::results::Results;
use crate::studies::findings::{Axis, Chart, Findings, Plot, Series, Unit, row};

const FIRST: Trial = Trial { condition: 0, variant: 0 };

/// Says which trial a sentence is about, if there are several.
fn of_first(layout: &Layout) -> String {
    if layout.trials().count() > 1 { format!(" ({})", layout.name(FIRST)) } else { String::new() }
}

/// Adds the table and chart, first if they are `asked` about, and returns the paragraph.
pub(super) fn tiles(results: &Results<'_>, asked: bool, findings: &mut Findings) -> String {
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
        .note("What drawing a tile adds to the drawer's final margin, against an average tile. Intervals are adjusted for the number of tiles.")
        .text("tile", "Tile")
        .count("draws", "Draws")
        .estimate("worth", "Worth", unit)
        .rows(all().map(|(trial, (id, draws, worth))| trial_row(layout, trial, row![id, draws, worth])));
    let tiles = results.tiles(FIRST);
    let plot = Plot::Intervals {
        labels: tiles.iter().map(|tile| tile.0.to_owned()).collect(),
        series: vec![Series::new("", tiles.iter().map(|tile| tile.2))],
    };
    let (title, axis) =
        (format!("Tile luck{}", of_first(layout)), Axis::new("Points of margin", unit));
    let chart = Chart::new("tiles", title, axis, plot).reference(0.0, "average tile");
    if asked {
        findings.tables.iter_mut().for_each(|table| table.on_terminal = false);
        findings.tables.insert(0, table);
        findings.charts.insert(0, chart);
    } else {
        findings.tables.push(table.off_terminal());
        findings.charts.push(chart);
    }
    let count =
        |clear: fn(&Estimate, f64) -> bool| tiles.iter().filter(|it| clear(&it.2, 0.0)).count();
    let (good, bad, kinds) = (count(Estimate::is_above), count(Estimate::is_below), tiles.len());
    match Vec::from_iter(tiles.iter().filter(|tile| tile.2.mean.is_some()))[..] {
        [best, .., worst] if good + bad > 0 => format!(
            "Of {kinds} kinds of tile{}, {good} clearly favour whoever draws them and {bad} clearly \
             hurt: against an average tile, {} is worth most, at {} points of margin, and {} least, at {}.",
            of_first(layout),
            best.0,
            unit.estimate(&best.2),
            worst.0,
            unit.estimate(&worst.2)
        ),
        _ => format!("No tile{} clearly favours or hurts whoever draws it.", of_first(layout)),
    }
}

/// Adds the table and chart, and returns the paragraph.
pub(super) fn ladder<G: Studied>(
    study: &Balance<G>,
    played: &Played<Vec<Vec<Covariance>>>,
    findings: &mut Findings,
) -> String {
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
        trial_row(layout, trial, row![iterations, it.win_rate, even, it.margin, it.luck, it.skill])
    };
    let table = by_trial(layout, "ladder", "Luck and skill")
        .note("One mcts against the study's bot. Luck and skill are shares of the variance of a seat's margin. Each interval is 95% on its own.")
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
        let name = if layout.trials().count() > 1 { layout.name(trial) } else { String::new() };
        Series::new(name, rungs(trial).map(|(_, rung)| rung.win_rate))
    });
    let labels = budgets.iter().map(|budget| format!("{budget} iterations")).collect();
    let plot = Plot::Intervals { labels, series: series.collect() };
    let chart = Chart::new(
        "ladder",
        "What more thought wins",
        Axis::new("Win rate of mcts", Unit::PERCENT),
        plot,
    );
    let asked = study.topic == crate::studies::balance::study::Topic::Skill;
    findings.tables.insert(if asked { 0 } else { findings.tables.len() }, table);
    findings.charts.insert(if asked { 0 } else { findings.charts.len() }, chart);
    let Some((budget, top)) = rungs(FIRST).next_back() else { return String::new() };
    let [luck, skill, wins] =
        [top.luck, top.skill, top.win_rate].map(|it| Unit::PERCENT.estimate(&it));
    if top.luck.mean.is_none() || top.skill.mean.is_none() {
        return format!(
            "These deals do not tell luck from skill{}: that takes several, with margins that \
             vary. With {budget} iterations, mcts wins {wins} of games.",
            of_first(layout)
        );
    }
    format!(
        "The deal and seat explain {luck} of the variance in margins{} and skill explains {skill}, \
         when mcts with {budget} iterations joins the table and wins {wins} of games.",
        of_first(layout)
    )
}
