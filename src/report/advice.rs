//! Advice in about three lines, and in full.

use serde_json::{Value, json};

use super::findings::{Findings, Table, row};
use crate::analysis::{RankedDecision, RankedMove, RankedTurn, TableAdvice};
use crate::words::{Unit, grouped, percentage};

pub(crate) fn at_table(advice: TableAdvice) -> (Vec<String>, Findings) {
    let TableAdvice { lines, answer, summary, caveats, warnings } = advice;
    (lines, Findings { answer, summary, caveats, warnings, ..Findings::default() })
}

pub(crate) fn of_turn(turn: RankedTurn) -> (Vec<String>, Findings) {
    let RankedTurn { bot, decisions, caveats, .. } = turn;
    let mut lines: Vec<String> = decisions.iter().map(line).collect();
    let mut answer: Vec<_> =
        decisions.iter().map(|ranked| paragraph(ranked, turn.slight)).collect();
    let how = if decisions.iter().all(|ranked| ranked.is_solved) {
        "solved exactly".to_owned()
    } else if turn.is_played_out {
        format!("played out by {bot}")
    } else {
        "by a search".to_owned()
    };
    let standpoint = format!("This is turn {}, {}, {how}", turn.turn, turn.standpoint);
    lines.push(format!("{standpoint}. --verbose ranks the moves."));
    answer.push(format!(
        "{standpoint}. Each decision starts from the moves that the record made before it, and \
         its intervals hold for all its moves at once."
    ));
    let mut summary = json!({"turn": turn.turn, "seat": decisions[0].seat.index() + 1, "bot": bot});
    for (key, value) in turn.particulars.as_object().into_iter().flatten() {
        summary[key] = value.clone();
    }
    summary["decisions"] = decisions.iter().map(entry).collect();
    let tables = decisions.iter().map(table).collect();
    (lines, Findings { answer, summary, tables, caveats, ..Findings::default() })
}

/// The record's move, if that was not the best.
fn beaten(ranked: &RankedDecision) -> Option<&RankedMove> {
    ranked.moves[1..].iter().find(|choice| choice.is_played)
}

/// What the record's move loses, or that it is the best.
fn record(ranked: &RankedDecision) -> String {
    match beaten(ranked) {
        Some(played) if played.behind.is_clear_gain() => {
            format!(" The record's move, to {}, loses {}.", played.words, played.behind.words())
        }
        Some(played) if ranked.is_solved => {
            format!(" The record's move, to {}, is as good.", played.words)
        }
        Some(played) => format!(" The record's move, to {}, may be as good.", played.words),
        None if ranked.moves[0].is_played => " The record made this move.".to_owned(),
        None => String::new(),
    }
}

fn line(ranked: &RankedDecision) -> String {
    let best = &ranked.moves[0];
    let doubt = if ranked.is_sure { "" } else { " (a close call)" };
    let wins = percentage(&best.win_chance);
    format!("{}: {}{doubt}. It wins {wins} of games.{}", ranked.title, best.plan, record(ranked))
}

fn paragraph(ranked: &RankedDecision, slight: f64) -> String {
    let best = &ranked.moves[0];
    let wins = percentage(&best.win_chance);
    let mut text = format!("{}: {}. It wins {wins} of games. ", ranked.title, best.plan);
    text += &certainty(ranked, slight);
    if ranked.moves.len() < ranked.legal {
        text += &format!(" Of {} legal moves, {} are ranked.", ranked.legal, ranked.moves.len());
    }
    text + &record(ranked)
}

/// How far the best move stands out.
fn certainty(RankedDecision { moves, legal, is_sure, .. }: &RankedDecision, slight: f64) -> String {
    let other = if moves.len() < *legal { "other move ranked" } else { "other move" };
    let rollouts = grouped(moves[0].rollouts);
    match moves[1..].iter().filter(|choice| !choice.behind.is_clear_gain()).count() {
        _ if *legal == 1 => "It is the only move.".to_owned(),
        0 => format!("It beats every {other}."),
        _ if *is_sure => {
            format!("More rollouts would put no {other} more than {slight} points ahead.")
        }
        count => {
            format!("After {rollouts} rollouts each, it cannot be told from {count} of the others.")
        }
    }
}

fn table(RankedDecision { key, title, moves, .. }: &RankedDecision) -> Table {
    let rows = (1_usize..).zip(moves).map(|(rank, choice)| {
        let name = choice.plan.clone() + if choice.is_played { " (played)" } else { "" };
        let gap = choice.behind.reversed();
        row![rank, name, gap.points, gap.wins, choice.rollouts]
    });
    Table::new(*key, format!("{title}: {} moves, against the first", moves.len()))
        .count("rank", "Rank")
        .text("move", "Move")
        .estimate("margin", "Margin", Unit::POINTS.signed())
        .estimate("win_chance", "Change in win chance", Unit::PERCENT.signed())
        .count("rollouts", "Rollouts")
        .rows(rows)
}

fn entry(ranked: &RankedDecision) -> Value {
    let moves = ranked.moves.iter().map(|choice| {
        let gap = choice.behind.reversed();
        json!({
            "move": choice.json,
            "margin": gap.points,
            "win_chance": gap.wins,
            "wins": choice.win_chance,
            "rollouts": choice.rollouts,
            "played": choice.is_played,
        })
    });
    json!({
        "decision": ranked.key,
        "seat": ranked.seat.index() + 1,
        "sure": ranked.is_sure,
        "solved": ranked.is_solved,
        "legal": ranked.legal,
        "moves": moves.collect::<Value>(),
    })
}
