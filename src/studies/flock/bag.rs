//! The part of the findings that needs no games.

use serde_json::json;

use crate::bots::flock_rule::LoneFlock;
use crate::carcassonne::Carcassonne;
use crate::carcassonne::bag::Tokens;
use crate::carcassonne::tiles::Mark;
use crate::report::findings::{Findings, Table, row};
use crate::words::Unit;

/// The most that can count for one shepherd: its own tile and the eight around it.
pub(crate) fn most_geese(game: &Carcassonne) -> u32 {
    if game.geese_count() && game.deck.marks.has(Mark::Geese) { 9 } else { 0 }
}

pub(crate) fn flocks_score_nothing(game: &Carcassonne) -> bool {
    let sheep = game.rules.sheep_points > 0 && Tokens::full_bag(&game.rules).sheep() > 0;
    let geese = game.rules.geese_points > 0 && most_geese(game) > 0;
    !sheep && !geese
}

pub(super) fn report(game: &Carcassonne, findings: &mut Findings) {
    let solved: Vec<(u32, u32, f64)> = (0..=most_geese(game))
        .map(|geese| (geese, LoneFlock::new(&game.rules, geese)))
        .map(|(geese, flock)| (geese, flock.herd_at().into(), flock.worth_of_growing()))
        .collect();
    let (_, herd_at, value) = solved[0];
    if !flocks_score_nothing(game) {
        findings.details.push(format!(
        "The bag alone says to herd at {herd_at}, and makes a new shepherd worth {} points. That is \
         exact for one flock without geese that can always be extended at no cost.",
        Unit::POINTS.number(value)
    ));
    }
    let by_geese = solved
        .iter()
        .map(|(geese, herd_at, value)| json!({"geese": geese, "herd_at": herd_at, "value": value}));
    findings.summary["exact"] =
        json!({"herd_at": herd_at, "value": value, "by_geese": by_geese.collect::<Vec<_>>()});
    findings.tables.push(
        Table::new("exact", "The bag, solved exactly")
            .off_terminal()
            .count("geese", "Geese")
            .count("herd_at", "Herd at")
            .number("value", "Worth of a new shepherd", Unit::POINTS)
            .rows(solved.iter().map(|&(geese, herd_at, value)| row![geese, herd_at, value])),
    );
}
