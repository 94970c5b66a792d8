//! Ranks the moves of one position by rollouts on shared luck, dropping those that fall behind.
//! Each deal starts from a new guess at whatever the seat cannot see.

use super::Advised;
use crate::arena::{
    DealId, Entrant, Halt, Luck, Output, RunError, Runner, Seating, Stage, Table, WorkerContext,
    deals_in_a_block,
};
use crate::bots::Profile;
use crate::chance::Seed;
use crate::game::{Event, Outcome, Seat};
use crate::stats::{Confidence, Covariance, Estimate, Moments, Tally, tally};

/// The fewest deals in a round. Each has twice those of the one before, while the budget lasts.
const FIRST_ROUND: u64 = 32;
/// A race of few moves starts with this many rollouts, so that it has seen the wolf by its first look.
const FIRST_ROLLOUTS: u64 = 512;

tally! {
    /// By move; one that is not played counts as zero.
    pub(super) struct Rollouts {
        margins: Covariance,
        wins: Covariance,
        /// Tiles and tokens.
        draws: Vec<u64>,
    }
}

pub(super) struct Race<'a, G: Advised> {
    game: &'a G,
    bot: &'a [Profile<G>; 1],
    /// Read only through the view of `seat`.
    state: &'a G::State,
    seat: Seat,
    name: String,
    pub(super) moves: Vec<G::Move>,
    /// The rounds so far. A move has played in as many as `rounds_of` says.
    rounds: Vec<Rollouts>,
    rounds_of: Vec<usize>,
    /// The places of the moves that are still in.
    running: Vec<usize>,
    next_deals: u64,
    level: Confidence,
    pub(super) partial: bool,
}

impl<'a, G: Advised> Race<'a, G> {
    /// Plays at most `budget` rollouts, or one round if that is more.
    pub(super) fn run(
        game: &'a G,
        bot: &'a [Profile<G>; 1],
        (state, seat): (&'a G::State, Seat),
        moves: Vec<G::Move>,
        mut budget: u64,
        runner: &Runner,
    ) -> Result<Self, RunError> {
        let count = moves.len();
        let looks = (budget / FIRST_ROUND).max(1).ilog2() as usize + 2;
        let mut race = Self {
            game,
            bot,
            state,
            seat,
            name: game.step(game.view(state, seat)),
            moves,
            rounds: Vec::new(),
            rounds_of: vec![0; count],
            running: (0..count).collect(),
            next_deals: (FIRST_ROLLOUTS.min(budget) / count as u64).max(FIRST_ROUND),
            // For every pair at every look, so that neither choosing nor stopping misleads.
            level: Confidence::among(looks * count * (count - 1) / 2),
            partial: false,
        };
        while !race.is_sure()
            && !race.partial
            && race.next_deals >= FIRST_ROUND
            && race.rounds.len() < looks
        {
            let played = runner.run(&race)?;
            budget = budget.saturating_sub(played.deals * race.running.len() as u64);
            race.partial = played.partial;
            race.rounds.push(played.tally);
            race.running.iter().for_each(|&at| race.rounds_of[at] += 1);
            let best = race.best();
            race.running = race
                .running
                .iter()
                .copied()
                .filter(|&at| !race.margin(at, best).is_below(0.0))
                .collect();
            race.next_deals = (2 * race.next_deals).min(budget / race.running.len() as u64);
        }
        Ok(race)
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

impl<G: Advised> Stage for Race<'_, G> {
    type Tally = Rollouts;
    type Worker<'a>
        = Table<'a, G>
    where
        Self: 'a;

    fn name(&self) -> String {
        format!("{}-{}", self.name, self.rounds.len() + 1)
    }

    fn deals(&self) -> u64 {
        self.next_deals
    }

    fn block_deals(&self) -> u64 {
        deals_in_a_block(self.bot[0].cost() * self.running.len() as u64 / 4)
    }

    fn worker<'a>(&'a self, context: &'a WorkerContext) -> Self::Worker<'a> {
        Table::new(self.game, self.bot, context)
    }

    fn play(
        &self,
        table: &mut Table<'_, G>,
        deal: DealId,
        output: &mut Output<Rollouts>,
    ) -> Result<(), Halt> {
        let (mut guess, seat) = (self.game.start().clone(), self.seat);
        let mut rng = deal.seed.child(const { Seed::label("secrets") }).rng();
        self.game.sample(self.game.view(self.state, seat), &mut rng, &mut guess);
        let luck = Luck::new(self.game, &guess, deal.seed);
        let [mut margins, mut wins] = [(); 2].map(|()| vec![0; self.moves.len()]);
        output.tally.draws.resize(self.moves.len(), 0);
        for &at in &self.running {
            table.state.as_mut().clone_from(&guess);
            self.game.play(&mut table.state, self.moves[at]);
            let outcome = table.play_on(&Seating::from_fn(|_| Entrant(0)), &luck)?;
            let draws = table.events.iter().filter(|event| matches!(event, Event::Draw(_)));
            output.tally.draws[at] += draws.count() as u64;
            margins[at] = outcome.scaled_margin(seat, self.game.players());
            wins[at] = outcome.win_parts(seat);
        }
        output.tally.margins.add(&margins);
        output.tally.wins.add(&wins);
        Ok(())
    }
}
