//! The part of the findings that needs no games.

use serde_json::json;

use crate::analysis::flocks::{flocks_score_nothing, most_geese};
use crate::bots::flock_rule::LoneFlock;
use crate::carcassonne::Carcassonne;
use crate::report::findings::{Findings, Table, row};
use crate::words::Unit;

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
