//! The best few moves of one position, for a hint or for advice.

use super::analyst::FEWEST_SHUFFLES;
use super::measurement::Measurement;
use super::plans::words;
use super::{Analyst, Gap, Reviewed};
use crate::bots::search::guess;
use crate::chance::Seed;
use crate::game::Game;
use crate::stats::{Estimate, descending};
use crate::words::distinct;

/// The shuffles of the first look. Each further one doubles them, while the lines last.
const FIRST_SHUFFLES: u32 = 32;

pub(crate) struct Ranking<G: Game> {
    /// The best first, each with another first move.
    pub(crate) hints: Vec<Hint<G>>,
    /// Whether more lines would put none more than slightly ahead of the first.
    pub(crate) is_sure: bool,
    /// Whether the figures are exact.
    pub(crate) is_solved: bool,
}

pub(crate) struct Hint<G: Game> {
    /// A move and the rest of its turn, like `Graded::best`.
    pub(crate) moves: Vec<G::Move>,
    /// All of `moves`.
    pub(crate) words: String,
    /// What the first hint gains over it. The intervals hold for all pairs at once.
    pub(crate) behind: Gap,
    pub(crate) win_chance: Estimate,
    pub(crate) shuffles: u64,
}

/// What to rank.
pub(crate) struct Request<M> {
    /// The most moves that the search names.
    pub(crate) count: usize,
    /// Legal moves to add to those.
    pub(crate) also: Vec<M>,
    /// The most lines to measure them with, if the user has said.
    pub(crate) lines: Option<u32>,
    pub(crate) seed: Seed,
}

impl<G: Reviewed> Analyst<'_, G> {
    /// For the seat to move, whose `view` this is.
    pub(crate) fn rank(&self, view: G::View<'_>, request: &Request<G::Move>) -> Ranking<G> {
        self.at(view).rank_here(view, request)
    }

    fn rank_here(&self, view: G::View<'_>, request: &Request<G::Move>) -> Ranking<G> {
        let mut search = self.search();
        let seed = request.seed;
        let plans = self.plans(&mut search, view, request.count);
        let ranked = search.rank(self.game, view, plans, seed.named("race"));
        let mut firsts = distinct(ranked.iter().map(|ranked| ranked.plan.moves[0]));
        firsts.truncate(request.count);
        let firsts = distinct(firsts.into_iter().chain(request.also.iter().copied()));
        let is_near_the_end = self.game.is_ending(&guess(self.game, view), 0);
        let plan = |&choice: &G::Move| {
            let raced = ranked.iter().find(|ranked| ranked.plan.moves[0] == choice);
            match raced.filter(|_| !is_near_the_end) {
                Some(raced) => raced.plan.moves.clone(),
                None => self.plan_from(&mut search, view, choice, seed.named("sequel")),
            }
        };
        let plans = firsts.iter().map(plan).collect();

        let mut measurement = Measurement::new(self, &mut search, view, plans, seed.named("check"));
        let mut lines = request.lines.unwrap_or_else(|| measurement.affords(G::HINT_LINES));
        let fewest = if request.lines.is_some() { FIRST_SHUFFLES } else { FEWEST_SHUFFLES };
        let mut more = (lines / firsts.len() as u32).clamp(fewest, FIRST_SHUFFLES);
        let enough = measurement.affords(G::MOST_SHUFFLES).min(measurement.enough_shuffles()) / 2;
        let (best, is_sure) = loop {
            measurement.play(more);
            lines = lines.saturating_sub(more * measurement.running.len() as u32);
            let (best, is_sure) = drop_the_beaten(&mut measurement);
            more = measurement.shuffles.min(lines / measurement.running.len() as u32);
            let is_enough = is_sure && measurement.shuffles >= enough;
            if is_enough || measurement.is_exact() || more < FIRST_SHUFFLES / 4 {
                break (best, is_sure);
            }
            // The record's move is the one that the answer tells of.
            let asked = (0..firsts.len()).filter(|&place| request.also.contains(&firsts[place]));
            measurement.running = distinct(measurement.running.iter().copied().chain(asked));
            more = more.min(lines / measurement.running.len() as u32);
        };

        measurement.ask_other_players();
        let hint = |place: usize| Hint {
            moves: measurement.plans[place].clone(),
            words: words(self.game, view, &measurement.plans[place]),
            behind: measurement.gap(best, place),
            win_chance: measurement.win_chance(place),
            shuffles: measurement.shuffles_of(place),
        };
        let others = (0..firsts.len()).filter(|&place| place != best).map(hint);
        let others = descending(others, |hint| -hint.behind.points.mean_or_zero());
        let hints = [hint(best)].into_iter().chain(others).collect();
        Ranking { hints, is_sure, is_solved: measurement.is_exact() }
    }
}

/// Gives the place of the best plan, and whether that is sure.
fn drop_the_beaten<G: Reviewed>(measurement: &mut Measurement<'_, G>) -> (usize, bool) {
    let mut running = measurement.running.clone();
    let better = |best, place| {
        let gap = measurement.gap(place, best);
        // A few shuffles say less than the search, whose choice comes first.
        let is_better =
            if measurement.shuffles < FIRST_SHUFFLES { gap.is_clear_gain() } else { gap.is_gain() };
        if is_better { place } else { best }
    };
    let best = running.iter().copied().fold(running[0], better);
    let is_sure = running.iter().all(|&place| measurement.gap(best, place).is_safe(G::SLIGHT));
    running.retain(|&place| !measurement.gap(best, place).is_clear_gain());
    measurement.running = running;
    (best, is_sure)
}
