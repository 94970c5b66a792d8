//! Finds the best rival of a move that was played, and measures the gap between them.

use super::holdings::Difference;
use super::measurement::Measurement;
use super::{Analyst, Gap, Grade, Reviewed};
use crate::bots::search::{Plan, Search, guess};
use crate::chance::Seed;
use crate::stats::Estimate;

/// The shuffles of the first look. Each further one doubles them, up to the game's limit.
const FIRST_SHUFFLES: u32 = 24;
/// A gap is known well enough once its interval reaches no further than this share of itself.
const AIM: f64 = 0.25;
/// On short lines, in points with wins included. A smaller gap would hardly become a fault.
const WORTH_PLAYING_OUT: f64 = 6.0;

/// What the best other plan gains over the one played.
pub(super) struct Check<M> {
    pub(super) rival: Vec<M>,
    pub(super) gap: Gap,
    pub(super) shuffles: u32,
    /// The turns that followed the plans, unless the game always ended within them.
    pub(super) turns_on: Option<u32>,
    /// In what the two plans have left by then.
    pub(super) differences: Vec<Difference>,
}

/// `None` if the search finds nothing measurably better.
pub(super) fn challenge<G: Reviewed>(
    analyst: &Analyst<'_, G>,
    search: &mut Search<G>,
    view: G::View<'_>,
    played: &[G::Move],
    seed: Seed,
) -> Option<Check<G::Move>> {
    let plans = analyst.plans(search, view, 2);
    let (alike, mut plans): (Vec<_>, Vec<_>) =
        plans.into_iter().partition(|plan| plan.moves[0] == played[0]);
    let rating = alike.first().map_or(-search.settings.window, |plan| plan.rating);
    plans.insert(0, Plan { moves: played.to_vec(), rating });
    let game = analyst.game;
    let ranked = search.rank(game, view, plans, seed.named("race"));
    let behind = ranked.iter().find(|other| other.plan.moves[0] == played[0])?.behind;
    let rival = ranked[0].plan.moves.clone();
    let is_exact = search.solver.prepare(game, &guess(game, view), 0);
    if rival[0] == played[0] || behind < G::UNMEASURABLE && !is_exact {
        return None;
    }

    let pair = [rival, played.to_vec()];
    let (check, forecasts) = measure(analyst, search, view, &pair, seed.named("check"));
    if !(G::PLAYS_FAULTS_OUT && forecasts && check.gap.merit() >= WORTH_PLAYING_OUT) {
        return Some(check);
    }
    Some(measure(&analyst.playing_out(None), search, view, &pair, seed.named("end")).0)
}

/// It also says whether the lines stopped short of the end.
fn measure<G: Reviewed>(
    analyst: &Analyst<'_, G>,
    search: &mut Search<G>,
    view: G::View<'_>,
    pair: &[Vec<G::Move>; 2],
    seed: Seed,
) -> (Check<G::Move>, bool) {
    let mut measurement = Measurement::new(analyst, search, view, pair.to_vec(), seed);
    let most = measurement.affords(G::MOST_SHUFFLES).min(measurement.enough_shuffles());
    measurement.play(FIRST_SHUFFLES.min(most));
    while measurement.shuffles < most && !is_settled(&measurement.gap(0, 1)) {
        measurement.play(measurement.shuffles.min(most - measurement.shuffles));
    }
    if measurement.gap(0, 1).is_gain() {
        measurement.ask_other_players();
    }
    let check = Check {
        rival: pair[0].clone(),
        gap: measurement.gap(0, 1),
        shuffles: measurement.shuffles,
        turns_on: measurement.turns_on(),
        differences: measurement.differences(),
    };
    (check, measurement.forecasts())
}

/// Whether each measure is either too small to become a fault, or known well. It never asks
/// whether a gap is a fault yet, since stopping on that would inflate those that are.
fn is_settled(gap: &Gap) -> bool {
    let settles = |gain: &Estimate, least: f64| {
        let mean = gain.mean_or_zero();
        let [reach, _] = gain.reaches();
        mean + reach / 2.0 < 1.5 * least || reach <= AIM * mean
    };
    let slightest = Grade::FAULTS[Grade::FAULTS.len() - 1];
    settles(&gap.points, slightest.points) && settles(&gap.wins, slightest.wins)
}
