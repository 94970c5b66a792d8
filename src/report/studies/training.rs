//! The learning curve, the verdict, and the files of the trained bot.

use serde_json::json;

use super::conditions::about_the_game;
use super::strength::{against_start, bot_file, margin_chart};
use crate::report::findings::{Axis, Findings, Plot, Series, Table, row};
use crate::studies::Resolved;
use crate::studies::duel::Trial;
use crate::studies::training::TrainingResults;
use crate::words::{Unit, counted};

/// The name of the trained bot's file in the results folder.
const BOT_FILE: &str = "trained.toml";

const METHOD: &str = "The bot played itself, and its network learned the margin that follows each \
    position. Every match had deals of its own, and the bot kept is the last one, not the best of \
    the curve. Each interval is 95% on its own.";

pub(super) fn findings(results: &TrainingResults, resolved: &Resolved) -> Findings {
    let TrainingResults { start, tests, confirmation, .. } = results;
    let curve: Vec<&(u64, Trial)> = tests.iter().filter(|(_, test)| !test.partial).collect();
    let games = tests.last().map_or(0, |(games, _)| *games);
    let self_play = counted(games, "game") + " of self-play";
    let subject = format!("After {self_play}, the bot");
    let points = curve.iter().map(|(games, Trial { deals, strength, .. })| {
        json!({ "games": games, "deals": deals, "win_rate": strength.win_rate, "margin": strength.margin })
    });
    let mut findings = Findings {
        answer: match confirmation.deals {
            0 => vec![format!("The run stopped after {self_play}, before the verdict.")],
            _ => against_start(&subject, start, confirmation, resolved.game.players),
        },
        tested: vec![format!(
            "{}: {self_play}, then {} against the start.",
            resolved.game.description,
            counted(confirmation.games, "game")
        )],
        summary: json!({
            "deals": games + curve.iter().map(|(_, test)| test.deals).sum::<u64>() + confirmation.deals,
            "games": games + tests.iter().map(|(_, test)| test.games).sum::<u64>() + confirmation.games,
            "training_games": games,
            "network": results.bot.as_ref().map(|bot| &bot.network_hash),
            "against": results.against,
            "curve": points.collect::<Vec<_>>(),
            "confirmation": confirmation,
        }),
        partial: confirmation.partial,
        ..about_the_game(format!("Training {start}"), resolved)
    };
    add_curve(&curve, &results.against, &mut findings);
    if let Some(bot) = &results.bot {
        let needs =
            bot.network_file.as_ref().map(|(name, _)| format!(" It needs {name} beside it."));
        let needs = needs.unwrap_or_default();
        findings.answer.push(format!("The bot is {BOT_FILE} in the results folder.{needs}"));
        findings.files.push(bot_file(BOT_FILE, &format!("Trained by {self_play}."), &bot.keys));
        findings.files.extend(bot.network_file.clone());
    }
    if results.is_unchanged {
        let fault = "The games were too few to change the network: both bots are the same.";
        findings.answer.insert(0, fault.to_owned());
        findings.warnings.push("Nothing was learned; train with more deals.".to_owned());
    }
    findings.method.push(METHOD.to_owned());
    if let Some(share) = results.own_share {
        findings.method.push(format!(
            "That game was {:.0}% of the self-play, and those under [[mix]] in experiment.toml \
             were the rest. The bot was tested in that game alone.",
            100.0 * share
        ));
    }
    findings
}

fn add_curve(curve: &[&(u64, Trial)], against: &str, findings: &mut Findings) {
    if let [(_, first), .., (_, last)] = curve {
        let [from, to] =
            [first, last].map(|test| Unit::POINTS.signed().estimate(&test.strength.margin));
        findings.answer.push(format!("Against {against} its margin went from {from} to {to}."));
    }
    let rows = curve.iter().map(|(games, test)| {
        row![*games, test.strength.win_rate, test.strength.margin, test.deals]
    });
    let table = Table::new("curve", format!("Against {against}"))
        .count("games", "Games of self-play")
        .estimate("win_rate", "Win rate", Unit::PERCENT)
        .estimate("margin", "Margin", Unit::POINTS.signed())
        .count("deals", "Deals");
    findings.tables.push(table.rows(rows));
    if !curve.is_empty() {
        let points = curve.iter().map(|(games, test)| (*games as f64, test.strength.margin));
        let x = Axis::new("Games of self-play", Unit::WHOLE);
        let plot = Plot::Curves { x, series: vec![Series::new("", points)] };
        let title = format!("Learning curve against {against}");
        findings.charts.push(margin_chart("curve", &title, plot));
    }
}
