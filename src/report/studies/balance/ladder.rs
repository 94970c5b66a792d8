//! Luck against skill.

use serde_json::json;

use super::Report;
use super::charts::MOST_SERIES;
use crate::report::findings::{Axis, Chart, Plot, Series, TOO_FEW, row};
use crate::stats::Estimate;
use crate::studies::balance::{Results, Rung, THINNING, Topic};
use crate::words::{Unit, counted, grouped};

impl Report<'_> {
    pub(super) fn ladder(&mut self) {
        let Self { results, labels, .. } = *self;
        let Some((deals, rungs)) = &results.ladder else { return };
        let Results { layout, plan, .. } = results;
        self.findings.method.push(format!(
            "The ladder played {} other deals, one for every {THINNING}. In each, mcts with each \
             budget took every seat in turn against the study's bot. Luck is the share of the \
             variance of a seat's margin that stays with the deal and the seat whoever plays it, \
             skill the share that goes with the bot, and the rest is how the play happened to go.",
            grouped(*deals)
        ));
        let rows = layout.trials().flat_map(|trial| {
            let even = 1.0 / results.cell(trial).game.players as f64;
            plan.ladder.iter().zip(&rungs[layout.cell(trial)]).map(move |(&budget, rung)| {
                let Rung { win_rate, margin, luck, skill } = *rung;
                labels.row(trial, row![budget, win_rate, even, margin, luck, skill])
            })
        });
        let table = labels.table("ladder", "Luck and skill")
            .note("One searching bot (mcts) against the study's bot. Luck and skill are shares of the variance of a player's lead. Each interval is 95% on its own.")
            .count("iterations", "Iterations")
            .estimate("win_rate", "Win rate", Unit::PERCENT)
            .number("even_share", "Even", Unit::PERCENT)
            .detail()
            .estimate("margin", "Margin", Unit::POINTS.signed())
            .detail()
            .estimate("luck", "Luck", Unit::PERCENT)
            .estimate("skill", "Skill", Unit::PERCENT)
            .rows(rows);
        self.findings.summary["ladder"] = json!({ "deals": deals, "rungs": table.json() });
        let series = layout.trials().take(MOST_SERIES).map(|trial| {
            let name =
                if layout.trials().count() > 1 { labels.trial(trial).short } else { String::new() };
            Series::new(name, rungs[layout.cell(trial)].iter().map(|rung| rung.win_rate))
        });
        let budgets: Vec<String> =
            plan.ladder.iter().map(|&budget| counted(budget.into(), "iteration")).collect();
        let top = budgets.len() - 1;
        let (openings, paragraph) = told(&rungs[0][top], &budgets[top], &labels.of_first());
        self.say(Topic::Skill, openings, vec![paragraph]);
        let plot = Plot::Intervals { labels: budgets, series: series.collect() };
        let axis = Axis::new("Share of games won by the searching bot", Unit::PERCENT);
        self.show(Topic::Skill, table, Chart::new("ladder", "What more thought wins", axis, plot));
    }
}

/// Wordings of an opening sentence about the `top` rung, and the paragraph with its intervals.
fn told(top: &Rung, budget: &str, of_first: &str) -> (Vec<String>, String) {
    let [luck, skill, wins] =
        [top.luck, top.skill, top.win_rate].map(|share| Unit::PERCENT.estimate(&share));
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
    let part = |share: Estimate| {
        if share.is_above(0.0) {
            format!("about {}", whole(share))
        } else {
            "no clear part".to_owned()
        }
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
