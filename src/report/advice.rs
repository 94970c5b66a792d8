//! Advice in about three lines, and in full.

use serde_json::{Value, json};

use super::findings::{Findings, Table, row};
use crate::analysis::{Method, RankedMove, RankedTurn, Ranking, SHOWN, TableAdvice};
use crate::words::{Unit, grouped};

pub(crate) fn at_table(advice: TableAdvice) -> (Vec<String>, Findings) {
    let TableAdvice { lines, answer, summary, caveats, warnings } = advice;
    (lines, Findings { answer, summary, caveats, warnings, ..Findings::default() })
}

pub(crate) fn of_turn(turn: RankedTurn) -> (Vec<String>, Findings) {
    let RankedTurn { method, bot, decisions, caveats, partial, .. } = turn;
    let mut lines: Vec<String> = decisions.iter().map(|ranking| line(ranking, method)).collect();
    let (mut answer, how, intervals) = match method {
        Method::ShortSearch => (
            lines.clone(),
            "by a short search".to_owned(),
            "The intervals (95%) hold for all its moves at once.".to_owned(),
        ),
        Method::Rollouts => (
            decisions.iter().map(|ranking| paragraph(ranking, turn.slight)).collect(),
            if partial { "interrupted".to_owned() } else { format!("played out by {bot}") },
            format!(
                "Its moves were played to the end by {bot} on the same shuffles, and the intervals \
                 (95%) hold for all of them at once."
            ),
        ),
    };
    let standpoint = format!("This is turn {}, {}", turn.turn, turn.standpoint);
    lines.push(format!("{standpoint}, {how}. --verbose ranks the moves."));
    answer.push(format!(
        "{standpoint}. Each decision starts from the moves that the record made before it. \
         {intervals}"
    ));
    let mut summary = json!({"turn": turn.turn, "seat": decisions[0].seat.index() + 1, "bot": bot});
    for (key, value) in turn.particulars.as_object().into_iter().flatten() {
        summary[key] = value.clone();
    }
    summary["decisions"] = decisions.iter().map(entry).collect();
    let tables = decisions.iter().map(|ranking| table(ranking, method)).collect();
    (lines, Findings { answer, summary, tables, caveats, partial, ..Findings::default() })
}

/// The record's move, if that was not the best.
fn beaten(ranking: &Ranking) -> Option<&RankedMove> {
    ranking.moves[1..].iter().find(|choice| choice.is_played)
}

fn line(ranking: &Ranking, method: Method) -> String {
    let best = &ranking.moves[0];
    // Many placements are as good as the best, but between two choices a tie is news.
    let is_tied = method == Method::ShortSearch
        && ranking.legal == 2
        && ranking.moves[1..].iter().any(|other| other.is_close);
    let doubt = if ranking.is_sure && !is_tied { "" } else { " (a close call)" };
    let advice = match beaten(ranking) {
        None if best.is_played => format!("{}{doubt}, as the record did", best.words),
        None => format!("{}{doubt}", best.plan),
        Some(played) => format!(
            "{}{doubt}. The record's move, to {}, loses {} points",
            best.plan,
            played.words,
            Unit::POINTS.decimals(1).estimate(&played.margin.map(|margin| -margin))
        ),
    };
    format!("{}: {advice}.", ranking.title)
}

fn paragraph(ranking: &Ranking, slight: f64) -> String {
    let best = &ranking.moves[0];
    let mut text = format!("{}: {}. {}", ranking.title, best.words, certainty(ranking, slight));
    if ranking.moves.len() < ranking.legal {
        text += &format!(" Of {} legal moves, {} were tried.", ranking.legal, ranking.moves.len());
    }
    if let Some(winner) = ranking.moves.iter().find(|choice| choice.win_chance.is_above(0.0)) {
        let gain = Unit::PERCENT.signed().estimate(&winner.win_chance);
        text += &format!(" If only winning counts, it is better to {}, by {gain}.", winner.words);
    }
    if let Some(played) = beaten(ranking) {
        let margin = Unit::POINTS.signed().estimate(&played.margin);
        text += &format!(" The record's move, to {}, compares at {margin} points.", played.words);
    } else if best.is_played {
        text += " The record made this move.";
    }
    text
}

/// How far the best move stands out.
fn certainty(Ranking { moves, legal, is_sure, .. }: &Ranking, slight: f64) -> String {
    let close = || moves[1..].iter().filter(|choice| choice.is_close);
    let other = if moves.len() < *legal { "other move tried" } else { "other move" };
    let rollouts = grouped(moves[0].rollouts);
    match close().count() {
        _ if *legal == 1 => "It is the only move.".to_owned(),
        0 => format!("It beats every {other}."),
        _ if *is_sure => format!("No {other} is more than {slight} points better."),
        count if close().all(|choice| choice.margin.high.is_none()) => format!(
            "No {other} did better. Against {count} of them it came out the same way in all \
             {rollouts} rollouts, which gives no interval."
        ),
        count => {
            format!("After {rollouts} rollouts each, it cannot be told from {count} of the others.")
        }
    }
}

fn table(Ranking { key, title, moves, .. }: &Ranking, method: Method) -> Table {
    let has_wins = method == Method::Rollouts;
    let ranked = (1_usize..).zip(moves);
    let shown = ranked.filter(|(rank, choice)| *rank <= SHOWN || choice.is_played);
    let rows = shown.map(|(rank, choice)| {
        let name = choice.plan.clone() + if choice.is_played { " (played)" } else { "" };
        let mut row = row![rank, name, choice.margin];
        row.extend(has_wins.then(|| choice.win_chance.into()));
        row.push(choice.rollouts.into());
        row
    });
    let mut table = Table::new(*key, format!("{title}: {} moves, against the first", moves.len()))
        .count("rank", "Rank")
        .text("move", "Move")
        .estimate("margin", "Margin", Unit::POINTS.signed());
    if has_wins {
        table = table.estimate("win_chance", "Change in win chance", Unit::PERCENT.signed());
    }
    table.count("rollouts", if has_wins { "Rollouts" } else { "Shuffles" }).rows(rows)
}

fn entry(ranking: &Ranking) -> Value {
    let moves = ranking.moves.iter().map(|choice| {
        json!({
            "move": choice.json,
            "margin": choice.margin,
            "win_chance": choice.win_chance,
            "rollouts": choice.rollouts,
            "played": choice.is_played,
        })
    });
    json!({
        "decision": ranking.key,
        "seat": ranking.seat.index() + 1,
        "sure": ranking.is_sure,
        "legal": ranking.legal,
        "moves": moves.collect::<Value>(),
    })
}
