//! The speeds that `bench` measured.

use crate::report::findings::{Findings, Table, row};
use crate::studies::bench::Measurement;
use crate::words::Unit;

const RATE: Unit = Unit::WHOLE.decimals(1);

/// `code` names the processor's instructions that played.
pub(crate) fn findings(measured: &[Measurement], signature: &str, code: &str) -> Findings {
    let rows = measured.iter().map(|run| {
        let laps = format!("{} to {}", RATE.number(run.slowest_lap), RATE.number(run.fastest_lap));
        row![&run.sets, &run.bot, run.games_per_second, laps, run.state_bytes, run.copy_nanoseconds]
    });
    let table = Table::new("bench", "Self-play, two players, one thread")
        .note("The rate is the median of five laps. The copy is of a position in mid-game.")
        .text("sets", "Sets")
        .text("bot", "Bot")
        .number("games_per_second", "Games/s", RATE)
        .text("laps", "Slowest to fastest")
        .count("state_bytes", "State, bytes")
        .number("copy_nanoseconds", "Copy, ns", Unit::WHOLE)
        .rows(rows);
    let answer = vec![format!("Signature {signature}, played with {code} code.")];
    Findings { answer, tables: vec![table], ..Findings::default() }
}
