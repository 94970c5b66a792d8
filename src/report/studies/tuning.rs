//! The fitted weights, and how they did against the start.

use serde_json::{Value, json};

use super::conditions::about_the_game;
use super::strength::{against_start, bot_file, intervals, wins_chart};
use crate::report::findings::{Findings, Table, row};
use crate::studies::Resolved;
use crate::studies::tuning::TuningResults;
use crate::words::{Unit, grouped};

/// The name of the fitted bot's file in the results folder.
const BOT_FILE: &str = "tuned.toml";

pub(super) fn findings(results: &TuningResults, resolved: &Resolved) -> Findings {
    let TuningResults { start, weights, confirmation, .. } = results;
    let players = resolved.game.players;
    let mut answer = match confirmation.deals {
        0 => vec!["The run stopped before the fitted weights were confirmed.".to_owned()],
        _ => against_start("The tuned bot", start, confirmation, players),
    };
    answer.push(format!("The bot is {BOT_FILE} in the results folder."));
    let rows =
        weights.iter().map(|(old, new)| row![&old.key, old.value.as_float(), new.value.as_float()]);
    let table = Table::new("weights", "Weights")
        .note("These are settings that play well together, not estimates.")
        .text("weight", "Weight")
        .number("start", "Start", Unit::POINTS.decimals(3))
        .number("fitted", "Fitted", Unit::POINTS.decimals(3))
        .rows(rows);
    let wins = intervals(vec![("tuned bot".to_owned(), confirmation.strength.win_rate)]);
    let about = format!("Fitted by self-play, starting from {start}.");
    let mut findings = Findings {
        answer,
        tested: vec![format!(
            "{}: {} games of self-play, then {} against the start.",
            resolved.game.description,
            grouped(results.games),
            grouped(confirmation.games)
        )],
        summary: json!({
            "deals": results.deals + confirmation.deals,
            "games": results.games + confirmation.games,
            "confirmation": confirmation,
            "weights": weights.iter().map(|(_, new)| (&new.key, json!(new.value))).collect::<Value>(),
        }),
        tables: vec![table],
        charts: vec![wins_chart("confirmation", "Against the starting weights", wins, players)],
        files: vec![bot_file(BOT_FILE, &about, &results.bot)],
        partial: confirmation.partial,
        ..about_the_game(format!("Tuning {start}"), resolved)
    };
    findings.method.push(format!(
        "In each of {} rounds of {} deals, bots with all weights nudged in opposite directions play \
         each other, and each weight moves towards the side with the better margin. The fit is the \
         mean of the later rounds.",
        results.rounds,
        grouped(results.deals_a_round)
    ));
    findings
}
