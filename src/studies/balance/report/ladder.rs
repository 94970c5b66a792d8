//! Luck against skill.

use serde_json::json;

use super::Said;
use super::charts::MOST_SERIES;
use super::labels::{FIRST, Labels};
use super::tables::{by_trial, trial_json, trial_row};
use crate::arena::Played;
use crate::games::Studied;
use crate::report::findings::precision::TOO_FEW;
use crate::report::findings::{Axis, Chart, Findings, Plot, Series, row};
use crate::stats::{Covariance, Estimate};
use crate::studies::balance::Balance;
use crate::studies::balance::design::Trial;
use crate::studies::balance::ladder::Rung;
use crate::words::{Unit, counted};

/// Adds the table and chart.
pub(super) fn report<G: Studied>(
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
    let (budget, of_first) = (counted(budget.into(), "iteration"), labels.of_first());
    let [luck, skill, wins] =
        [top.luck, top.skill, top.win_rate].map(|it| Unit::PERCENT.estimate(&it));
    let whole = |share: Estimate| Unit::PERCENT.decimals(0).mean(&share);
    let untold = vec![format!(
        "{TOO_FEW} luck from skill, or games too alike; a searching bot won {} of its games.",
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
    let split = format!(
        "skill explains {} of the variation in results and luck of the deal {}",
        part(top.skill),
        part(top.luck)
    );
    let when = format!("When a searching bot wins {} of its games", whole(top.win_rate));
    let openings = vec![format!("{when}{of_first}, {split}."), format!("{when}, {split}.")];
    let is_told = top.luck.low.is_some() && (top.luck.is_above(0.0) || top.skill.is_above(0.0));
    (if is_told { openings } else { untold }, paragraph)
}
