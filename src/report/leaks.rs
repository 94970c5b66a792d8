//! One player's games in sentences, tables and JSON.

use serde_json::{Value, json};

use super::findings::{Findings, Table, row};
use crate::analysis::review::{Leak, Leaks, Played};
use crate::stats::Estimate;
use crate::words::Unit;

const POINTS: Unit = Unit::POINTS.decimals(1);

/// With `all` it lists every fault.
pub(crate) fn findings(leaks: &Leaks, all: bool) -> Findings {
    let mut answer = vec![leaks.headline()];
    answer.extend((1..).zip(leaks.largest()).map(|(rank, leak)| format!("{rank}. {leak}")));
    answer.extend([leaks.beside_bots(), leaks.trend_words()]);
    let themes =
        leaks.leaks.iter().map(|leak| row![leak.theme.words()[0], leak.loss, leak.faults.len()]);
    let themes = Table::new("themes", "Where the points went")
        .text("name", "Theme")
        .estimate("loss", "Points lost in a game", POINTS)
        .count("faults", "Faults")
        .rows(themes);
    let games = leaks.games.iter().map(|game| {
        row![
            &game.label,
            game.result(),
            (!game.faults.is_empty()).then_some(game.loss),
            game.faults.len()
        ]
    });
    let games = Table::new("games", "Each game")
        .text("game", "Game")
        .text("result", "Result")
        .estimate("loss", "Points lost", POINTS)
        .count("faults", "Faults")
        .rows(games);
    let tables = [themes, games].into_iter().chain(all.then(|| faults(leaks))).collect();
    let caveats = leaks.caveats.clone();
    Findings { answer, tables, summary: summary(leaks), caveats, ..Findings::default() }
}

fn faults(leaks: &Leaks) -> Table {
    let rows = leaks.leaks.iter().flat_map(|leak| {
        leak.faults.iter().map(|&[game, fault]| {
            let Played { label, faults, .. } = &leaks.games[game];
            let fault = &faults[fault];
            let moves = format!("{}. Better: {}", fault.played_words, fault.best_words);
            row![leak.theme.words()[0], label, fault.turn, moves, fault.loss.points]
        })
    });
    Table::new("faults", "Every fault")
        .text("theme", "Theme")
        .text("game", "Game")
        .count("turn", "Turn")
        .text("played", "Played")
        .estimate("loss", "Points lost", POINTS)
        .rows(rows)
}

/// `keys`, and those of a loss.
fn with_loss(mut keys: Value, loss: &Estimate) -> Value {
    keys["loss"] = json!(loss.mean);
    keys["interval"] = json!([loss.low, loss.high]);
    keys
}

fn summary(leaks: &Leaks) -> Value {
    let position = |&[game, fault]: &[usize; 2]| {
        let fault = &leaks.games[game].faults[fault];
        json!({
            "game": game,
            "turn": fault.turn,
            "decision": fault.kind,
            "grade": fault.grade.name(),
            "loss": fault.points_lost(),
            "interval": super::review::interval(&fault.loss.points, fault.points_lost()),
            "played_words": fault.played_words,
            "best_words": fault.best_words,
            "reason": fault.reason,
        })
    };
    let theme = |Leak { theme, loss, faults }: &Leak| {
        let mut keys = with_loss(json!({ "name": theme.words()[0] }), loss);
        keys["faults"] = faults.iter().map(position).collect();
        keys
    };
    let game = |Played { label, seat, scores, loss, .. }: &Played| {
        with_loss(json!({ "name": label, "seat": seat.index(), "final": scores }), loss)
    };
    let bot = |(name, loss): &(&str, Estimate)| with_loss(json!({ "name": name }), loss);
    let mut summary = with_loss(json!({ "player": leaks.player }), &leaks.loss);
    summary["themes"] = leaks.leaks.iter().map(theme).collect();
    summary["games"] = leaks.games.iter().map(game).collect();
    summary["trend"] = json!(leaks.trend.map(|trend| with_loss(json!({}), &trend)));
    summary["bots"] = leaks.bots.iter().map(bot).collect();
    summary["caveats"] = json!(leaks.caveats);
    summary
}
