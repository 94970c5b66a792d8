//! The best few moves of one position.

use super::plans::words;
use super::search::{Bots, Entry, Search};
use super::{Effort, Reviewed};
use crate::bots::Rated;
use crate::chance::Seed;
use crate::game::Game;
use crate::input::InputError;
use crate::stats::{Confidence, Estimate, descending};

/// The plans that go on from the race, for each hint: some will share their first move.
const FINALISTS: usize = 2;
const SHUFFLES: u32 = 64;

pub(crate) struct Hint<G: Game> {
    /// A move and the rest of its turn, like `Graded::best`.
    pub(crate) moves: Vec<G::Move>,
    /// All of `moves`.
    pub(crate) words: String,
    /// Points behind the first hint. The intervals hold for all pairs at once.
    pub(crate) loss: Estimate,
    pub(crate) shuffles: u32,
}

/// At most `count` hints for the seat to move, whose `view` this is: the best first, and each with
/// another first move. `also` is a legal move to add to them. It runs on the caller's thread, for
/// about a tenth of a second at the usual effort.
pub(crate) fn hint<G: Reviewed>(
    game: &G,
    view: G::View<'_>,
    count: usize,
    also: Option<G::Move>,
    effort: Effort,
) -> Result<Vec<Hint<G>>, InputError> {
    let mut search = Search::new(game, &Bots::new(game)?, effort);
    let seed = Seed::new(0);
    let plans = search.planner.plans(view, count);
    let mut field: Vec<_> = plans.into_iter().map(Entry::new).collect();
    search.race(view, &mut field, None, FINALISTS * count.max(1), seed.named("race"));
    let mut finalists: Vec<Entry<G::Move>> = Vec::new();
    let is_new = |finalists: &[Entry<G::Move>], choice| {
        finalists.iter().all(|other| other.plan.moves[0] != choice)
    };
    for Entry { plan, .. } in field {
        if finalists.len() < count && is_new(&finalists, plan.moves[0]) {
            finalists.push(Entry::new(plan));
        }
    }
    if let Some(choice) = also.filter(|&choice| is_new(&finalists, choice)) {
        let plans = search.planner.starting_with(view, Rated { choice, gain: 0.0 }, 1);
        finalists.extend(plans.into_iter().map(Entry::new));
    }
    let shuffles = search.check_shuffles(SHUFFLES);
    let turns = search.check_turns;
    let mut entries: Vec<_> = finalists.iter_mut().collect();
    search.lines.play(view, &mut entries, shuffles, turns, seed.named("check"));
    let finalists = descending(finalists, |entry| entry.values.iter().sum());
    let level = Confidence::among(finalists.len() * finalists.len().saturating_sub(1) / 2);
    let hints = finalists.iter().enumerate().map(|(rank, entry)| Hint {
        moves: entry.plan.moves.clone(),
        words: words(game, view, &entry.plan.moves),
        loss: match rank {
            0 => Estimate::exact(0.0),
            _ => search.lines.gain(&finalists[0], entry, level),
        },
        shuffles,
    });
    Ok(hints.collect())
}
