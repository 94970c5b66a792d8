//! Finds the best rival of a move that was played, and measures the gap between them.

use super::Reviewed;
use super::holdings::Difference;
use super::lines::difference;
use super::plans::{Plan, WINDOW};
use super::search::{Entry, Search};
use crate::chance::Seed;
use crate::stats::{Confidence, Estimate};

/// The fewest shuffles of a check, and the most. A flock choice gets the most, since one token
/// can swing it.
const FEW_SHUFFLES: u32 = 32;
const MOST_SHUFFLES: u32 = 160;
/// A loss of so many points is checked once more, on longer lines.
const LARGE: f64 = 1.25;
/// That aims at an interval of so many points either way, or this share of the loss if more.
const AIM: f64 = 1.0;
const AIM_SHARE: f64 = 0.15;
/// How much more those lines vary.
const LONGER_VARIANCE: f64 = 2.5;

/// What the best other plan gains over the one played, on shuffles that had no part in choosing it.
pub(super) struct Check<M> {
    pub(super) rival: Plan<M>,
    pub(super) gain: Estimate,
    pub(super) shuffles: u32,
    /// The turns that followed the plans, unless the game always ended within them.
    pub(super) turns_on: Option<u32>,
    /// In what the two plans have left by then.
    pub(super) differences: Vec<Difference>,
}

/// `None` if no other move is worth a search, or none beats the one played in the race.
pub(super) fn challenge<G: Reviewed>(
    search: &mut Search<'_, G>,
    view: G::View<'_>,
    played: &[G::Move],
    is_flock: bool,
    seed: Seed,
) -> Option<Check<G::Move>> {
    let plans = search.planner.plans(view, if is_flock { 2 } else { 1 });
    let (alike, others): (Vec<_>, Vec<_>) =
        plans.into_iter().partition(|plan| plan.moves[0] == played[0]);
    if others.is_empty() {
        return None;
    }
    let rating = alike.first().map_or(-WINDOW, |plan| plan.rating);
    let mut own = Entry::new(Plan { moves: played.to_vec(), rating });
    let mut field: Vec<_> = others.into_iter().map(Entry::new).collect();
    search.race(view, &mut field, Some(&mut own), 1, seed.named("race"));
    let mut rival = field.pop()?;
    let is_beaten = if is_flock {
        difference(&rival, &own).mean(Confidence::SINGLE).is_below(0.0)
    } else {
        rival.merit() <= own.merit()
    };
    if is_beaten {
        return None;
    }

    let check_turns = search.check_turns;
    let long_turns = search.long_turns;
    let mut measure = |usual: u32, turns: u32, name: &str| {
        rival.forget_lines();
        own.forget_lines();
        let shuffles = search.check_shuffles(usual);
        let lines = &mut search.lines;
        lines.play(view, &mut [&mut rival, &mut own], shuffles, turns, seed.named(name));
        let check = Check {
            rival: rival.plan.clone(),
            gain: lines.gain(&rival, &own, Confidence::SINGLE),
            shuffles,
            turns_on: (!lines.all_ended).then_some(turns - 1),
            differences: lines.differences(&rival, &own),
        };
        (check, difference(&rival, &own).variance().unwrap_or(0.0))
    };
    let fewest = if is_flock { MOST_SHUFFLES } else { FEW_SHUFFLES };
    let (check, variance) = measure(fewest, check_turns, "check");
    let Some(loss) = check.gain.mean.filter(|&loss| loss >= LARGE) else { return Some(check) };
    let errors = Confidence::SINGLE.normal() / AIM.max(AIM_SHARE * loss);
    let needed = (LONGER_VARIANCE * variance * errors * errors) as u32;
    Some(measure(needed.clamp(fewest, MOST_SHUFFLES), long_turns, "long").0)
}
