//! Ranks the moves of one position by rollouts on shared luck, dropping those that fall behind.
//! Each deal starts from a new guess at whatever the seat cannot see.

use super::Advised;
use crate::bots::Profile;
use crate::game::{Outcome, Seat};
use crate::stats::{Confidence, Covariance, Estimate, Moments, Tally, tally};

/// The fewest deals in a round. Each has twice those of the one before, while the budget lasts.
const FIRST_ROUND: u64 = 32;
/// A search of few moves starts with this many rollouts, so that it has seen the wolf by its first look.
const FIRST_ROLLOUTS: u64 = 512;

tally! {
    /// By move; one that is not played counts as zero.
    pub(crate) struct Rollouts {
        pub(crate) margins: Covariance,
        pub(crate) wins: Covariance,
        /// Tiles and tokens.
        pub(crate) draws: Vec<u64>,
    }
}

pub(crate) struct Elimination<'a, G: Advised> {
    pub(crate) game: &'a G,
    pub(crate) bot: &'a [Profile<G>; 1],
    /// Read only through the view of `seat`.
    pub(crate) state: &'a G::State,
    pub(crate) seat: Seat,
    pub(crate) moves: Vec<G::Move>,
    /// The rounds so far. A move has played in as many as `rounds_of` says.
    rounds: Vec<Rollouts>,
    rounds_of: Vec<usize>,
    /// The places of the moves that are still in.
    pub(crate) running: Vec<usize>,
    pub(crate) next_deals: u64,
    level: Confidence,
    pub(super) partial: bool,
}

impl<'a, G: Advised> Elimination<'a, G> {
    /// Plays at most `budget` rollouts, or one round if that is more. `play` plays the next
    /// round, or as much of it as there is time for.
    pub(super) fn run<E>(
        game: &'a G,
        bot: &'a [Profile<G>; 1],
        (state, seat): (&'a G::State, Seat),
        moves: Vec<G::Move>,
        mut budget: u64,
        play: &dyn Fn(&Self) -> Result<Rollouts, E>,
    ) -> Result<Self, E> {
        let count = moves.len();
        let looks = (budget / FIRST_ROUND).max(1).ilog2() as usize + 2;
        let mut search = Self {
            game,
            bot,
            state,
            seat,
            moves,
            rounds: Vec::new(),
            rounds_of: vec![0; count],
            running: (0..count).collect(),
            next_deals: (FIRST_ROLLOUTS.min(budget) / count as u64).max(FIRST_ROUND),
            // For every pair at every look, so that neither choosing nor stopping misleads.
            level: Confidence::among(looks * count * (count - 1) / 2),
            partial: false,
        };
        while !search.is_sure()
            && !search.partial
            && search.next_deals >= FIRST_ROUND
            && search.rounds.len() < looks
        {
            let round = play(&search)?;
            let deals = round.margins.deals();
            budget = budget.saturating_sub(deals * search.running.len() as u64);
            search.partial = deals < search.next_deals;
            search.rounds.push(round);
            search.running.iter().for_each(|&at| search.rounds_of[at] += 1);
            let best = search.best();
            search.running = search
                .running
                .iter()
                .copied()
                .filter(|&at| !search.margin(at, best).is_below(0.0))
                .collect();
            search.next_deals = (2 * search.next_deals).min(budget / search.running.len() as u64);
        }
        Ok(search)
    }

    /// It differs from round to round, so that each has deals of its own.
    pub(crate) fn round_name(&self) -> String {
        let (decision, _) = self.game.heading(self.game.view(self.state, self.seat));
        format!("{decision}-{}", self.rounds.len() + 1)
    }

    /// The place of the move with the highest margin among those still in.
    pub(super) fn best(&self) -> usize {
        let better = |best, at| if self.margin(at, best).mean > Some(0.0) { at } else { best };
        self.running.iter().copied().fold(self.running[0], better)
    }

    /// Whether no other move can be more than slightly ahead of the best.
    pub(super) fn is_sure(&self) -> bool {
        let best = self.best();
        self.running.iter().all(|&at| self.margin(at, best).is_below(G::SLIGHT))
    }

    pub(super) fn is_running(&self, at: usize) -> bool {
        self.running.contains(&at)
    }

    pub(super) fn rollouts(&self, at: usize) -> u64 {
        self.rounds[..self.rounds_of[at]].iter().map(|round| round.margins.deals()).sum()
    }

    /// Over the rounds that both moves played.
    fn difference(&self, a: usize, b: usize, of: fn(&Rollouts) -> &Covariance) -> Moments {
        let mut all = Moments::default();
        let shared = &self.rounds[..self.rounds_of[a].min(self.rounds_of[b])];
        shared.iter().for_each(|round| all.merge(&of(round).difference(a, b)));
        all
    }

    /// The margin after the move at `a`, minus that after the one at `b`.
    pub(super) fn margin(&self, a: usize, b: usize) -> Estimate {
        let rivals = (self.game.players() - 1) as f64;
        let margin = self.difference(a, b, |round| &round.margins).per(rivals).mean(self.level);
        self.settled(a, b, margin)
    }

    pub(super) fn win_chance(&self, a: usize, b: usize) -> Estimate {
        let wins = self.difference(a, b, |round| &round.wins).per(Outcome::WIN as f64);
        self.settled(a, b, wins.within(-1.0, 1.0, self.level))
    }

    /// A move does not differ from itself, and a greedy game with no draws or secrets has no luck.
    fn settled(&self, a: usize, b: usize, difference: Estimate) -> Estimate {
        let drew = |at: usize| self.rounds.iter().any(|round| round.draws.get(at) > Some(&0));
        let no_luck = !G::HAS_SECRETS && !drew(a) && !drew(b);
        match difference.mean {
            _ if a == b => Estimate::exact(0.0),
            Some(mean) if no_luck && self.bot[0].is_greedy() => Estimate::exact(mean),
            _ => difference,
        }
    }
}
