//! How hard a review looks, and the race between the plans of one decision.

use super::holdings::Sides;
use super::lines::Lines;
use super::plans::{Plan, Planner};
use super::{Reviewed, is_familiar};
use crate::bots::Profile;
use crate::chance::Seed;
use crate::input::InputError;

/// The shuffles of each heat. After a heat the better half goes on.
const HEATS: [u32; 3] = [12, 20, 32];
/// How many shuffles the network's own rating of a plan counts for.
const TRUST: f64 = 6.0;
/// Fewer shuffles say too little of their own spread.
const FEWEST_SHUFFLES: u32 = 6;
/// The turns that follow a plan in a race, in a check and in the check of a large loss.
const AHEAD: [u32; 3] = [2, 4, 8];

/// The shuffles to spend, as a percentage of the usual.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Effort(pub(crate) u32);

impl Effort {
    pub(crate) const USUAL: Self = Self(100);
}

/// The bots of a review. All threads share them.
pub(super) struct Bots<G: Reviewed> {
    proposer: Profile<G>,
    greedy: Profile<G>,
    player: Profile<G>,
    is_familiar: bool,
}

impl<G: Reviewed> Bots<G> {
    pub(super) fn new(game: &G) -> Result<Self, InputError> {
        Ok(Self {
            proposer: Profile::named(G::PROPOSER)?,
            greedy: Profile::named("greedy")?,
            player: Profile::named("learned-full")?,
            is_familiar: is_familiar(game),
        })
    }
}

/// The bots at work on one thread.
pub(super) struct Search<'a, G: Reviewed> {
    pub(super) planner: Planner<'a, G>,
    pub(super) lines: Lines<'a, G>,
    /// `AHEAD` in whole rounds, with the present turn. So a line ends just after a turn of the
    /// same seat, where the network knows that seat best.
    race_turns: u32,
    pub(super) check_turns: u32,
    pub(super) long_turns: u32,
    share: f64,
}

/// A plan in a race. For each shuffle so far it has the value of its line, and what is held then.
pub(super) struct Entry<M> {
    pub(super) plan: Plan<M>,
    pub(super) values: Vec<f64>,
    pub(super) held: Vec<Sides>,
}

impl<M> Entry<M> {
    pub(super) fn new(plan: Plan<M>) -> Self {
        Self { plan, values: Vec::new(), held: Vec::new() }
    }

    pub(super) fn forget_lines(&mut self) {
        self.values.clear();
        self.held.clear();
    }

    /// Comparable between entries that have played the same shuffles.
    pub(super) fn merit(&self) -> f64 {
        self.values.iter().sum::<f64>() + TRUST * f64::from(self.plan.rating)
    }
}

impl<'a, G: Reviewed> Search<'a, G> {
    pub(super) fn new(game: &'a G, bots: &Bots<G>, Effort(percent): Effort) -> Self {
        let players = game.players() as u32;
        let reach = if bots.is_familiar { 1 } else { 2 };
        let ahead = AHEAD.map(|ahead| (reach * ahead / players).max(1) * players);
        let [race_turns, check_turns, long_turns] = ahead.map(|ahead| ahead + 1);
        // Longer lines get fewer shuffles, so that they take no longer than the usual ones.
        let length = f64::from(ahead.iter().sum::<u32>()) / f64::from(AHEAD.iter().sum::<u32>());
        Self {
            planner: Planner::new(game, bots.proposer.evaluator(game), bots.greedy.evaluator(game)),
            lines: Lines::new(game, bots.player.evaluator(game)),
            race_turns,
            check_turns,
            long_turns,
            share: game.pace() * f64::from(percent) / 100.0 / length,
        }
    }

    /// What the effort makes of so many shuffles.
    fn scaled(&self, usual: u32) -> u32 {
        (f64::from(usual) * self.share) as u32
    }

    /// The same, if they must give an interval.
    pub(super) fn check_shuffles(&self, usual: u32) -> u32 {
        self.scaled(usual).max(FEWEST_SHUFFLES)
    }

    /// Halves `field` until `places` are left, the best first. `beside` plays every shuffle too.
    pub(super) fn race(
        &mut self,
        view: G::View<'_>,
        field: &mut Vec<Entry<G::Move>>,
        mut beside: Option<&mut Entry<G::Move>>,
        places: usize,
        seed: Seed,
    ) {
        for (heat, usual) in (0..).zip(HEATS) {
            let mut entries: Vec<_> = field.iter_mut().chain(beside.as_deref_mut()).collect();
            let shuffles = self.scaled(usual);
            let turns = self.race_turns;
            self.lines.play(view, &mut entries, shuffles, turns, seed.child(heat));
            field.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
            field.truncate(field.len().div_ceil(2).max(places));
            if field.len() <= places {
                break;
            }
        }
        field.truncate(places);
    }
}
