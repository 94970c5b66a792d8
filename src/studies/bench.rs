//! Speed on one thread, and a signature of the games played.

use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use serde::Serialize;

use crate::arena::{DealId, Luck, RunError, Seating, Table, WorkerContext};
use crate::bots::{BotSpec, Profile};
use crate::chance::Seed;
use crate::game::{Seat, Setup};
use crate::games::Studied;

/// The deals are timed in this many equal laps, whose spread shows how steady the machine was.
const LAPS: u64 = 5;

/// One bot playing itself.
#[derive(Serialize)]
pub(crate) struct Measurement {
    pub(crate) game: &'static str,
    pub(crate) sets: String,
    pub(crate) bot: String,
    pub(crate) games: u64,
    /// The median lap.
    pub(crate) games_per_second: f64,
    pub(crate) slowest_lap: f64,
    pub(crate) fastest_lap: f64,
    pub(crate) state_bytes: usize,
    /// Of a position halfway through a game.
    pub(crate) copy_nanoseconds: f64,
    /// A hash of every game's length and scores: the same on every machine.
    pub(crate) signature: String,
}

/// Plays `lap_deals` two-player games in each lap.
pub(crate) fn measure<G: Studied>(
    sets: &[&str],
    bot: &str,
    lap_deals: u64,
) -> Result<Measurement, RunError> {
    let game = G::build(&Setup::new::<G>(sets, Path::new(""), 2)?)?;
    let profiles = [Profile::new(&BotSpec::parse(bot, Path::new(""))?)?];
    let context = WorkerContext::default();
    let mut table = Table::new(&game, &profiles, &context);
    let mut signature = Seed::new(0);
    let mut rates = Vec::new();
    for lap in 0..LAPS {
        let started = Instant::now();
        for number in lap * lap_deals..(lap + 1) * lap_deals {
            let luck = Luck::new(&game, game.start(), DealId::new(1, "bench", number).seed);
            let outcome = table.play(&Seating::default(), &luck);
            let outcome = outcome.map_err(|halt| RunError::Broken(format!("{halt:?}")))?;
            signature = Seat::all(2)
                .fold(signature.child(table.events.len() as u64), |hash, seat| {
                    hash.child(outcome.scores[seat] as u64)
                });
        }
        rates.push(lap_deals as f64 / started.elapsed().as_secs_f64());
    }
    rates.sort_by(f64::total_cmp);
    Ok(Measurement {
        game: G::NAME,
        sets: sets.join(","),
        bot: bot.to_owned(),
        games: LAPS * lap_deals,
        games_per_second: rates[rates.len() / 2],
        slowest_lap: rates[0],
        fastest_lap: rates[rates.len() - 1],
        state_bytes: size_of::<G::State>(),
        copy_nanoseconds: time_copying(&mut table),
        signature: format!("{:08x}", signature.below(u32::MAX)),
    })
}

fn time_copying<G: Studied>(table: &mut Table<'_, G>) -> f64 {
    const COPIES: u32 = 20_000;
    let mut halfway = table.game.start().clone();
    table.events[..table.events.len() / 2]
        .iter()
        .for_each(|event| event.apply(table.game, &mut halfway));
    let started = Instant::now();
    for _ in 0..COPIES {
        black_box(&mut *table.state).clone_from(black_box(&halfway));
    }
    started.elapsed().as_secs_f64() * 1e9 / f64::from(COPIES)
}
