//! The one search: for any game, from a seat's view alone, under bots, hints, advice and reviews.
//!
//! The evaluation names the likely plans for the rest of a turn, and they race on the same shuffles.
//! A cheap guide plays each line on for a few turns, and the evaluation forecasts the rest. Where
//! many lines pass the same position, a tree grows. The last turns are solved.
//!
//! The race is by sequential halving, and on a small budget a plan that is clearly behind drops out
//! early. A line is worth the seat's margin, plus `win_points` times its chance of winning. Secrets
//! are guessed up to 64 times. The tree grows by UCB1 where eight lines have met, up to a million
//! nodes.
//!
//! Lines run to the end when that is near, and when a plan quits. The last two turns of Carcassonne
//! are solved unless that takes over 100,000 positions, and the third from last if the budget
//! allows. A player who is alone in Wooly Bully follows its plan, which looks further than a
//! search.

mod budget;
mod descent;
mod judge;
mod lines;
mod odds;
mod plans;
mod prospects;
mod race;
mod searched;
mod settings;
mod solver;
#[cfg(test)]
mod tests;
mod tree;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use budget::Budget;
use judge::Docket;
pub(crate) use judge::Judge;
pub(crate) use lines::{Length, Lines, Shuffle};
pub(crate) use odds::Odds;
pub(crate) use plans::{Plan, goes_on, guess, movers_view, play_turn};
pub(crate) use prospects::Prospects;
pub(crate) use searched::{Doubt, Searched};
pub(crate) use settings::{Leaves, SearchSettings};
use solver::Solver;
use tree::{NodeId, Tree};

use super::simple::{Greedy, Random};
use super::{Bot, Evaluator, Player, Rated};
use crate::chance::{Rng, Seed};
use crate::game::{Game, Seat, legal_moves};

pub(crate) struct Search<G: Searched> {
    pub(crate) settings: SearchSettings,
    lines: Lines<G>,
    pub(crate) solver: Solver<G>,
    tree: Tree<G::Move, G::Draw>,
    /// The nodes of the line in progress, with the seats that chose them.
    path: Vec<(NodeId, Seat)>,
    /// Whether a judge values its lines, too late for a tree to grow by them.
    is_judged: bool,
    /// Scratch space.
    rated: Vec<Rated<G::Move>>,
    spare_states: Vec<Box<G::State>>,
    /// Once this is set the run is being abandoned, and any move will do.
    stop: Arc<AtomicBool>,
}

/// A plan that has been searched.
pub(crate) struct Ranked<M> {
    pub(crate) plan: Plan<M>,
    /// Points behind the first. A plan that dropped out early has only a rough figure.
    pub(crate) behind: f32,
}

impl<G: Searched> Search<G> {
    /// `guide` makes the cheap evaluator that plays the lines.
    pub(super) fn new(
        game: &G,
        settings: SearchSettings,
        evaluator: Box<dyn Evaluator<G>>,
        guide: &dyn Fn() -> Box<dyn Evaluator<G>>,
        odds: Odds,
        stop: Arc<AtomicBool>,
    ) -> Self {
        let player: Player<G> = match settings.leaves {
            Leaves::Evaluation => Box::new(Greedy::new(guide())),
            Leaves::Playout => Box::new(Random),
        };
        Self {
            lines: Lines::new(game, player, evaluator, odds),
            solver: Solver::new(guide(), settings.win_points),
            settings,
            tree: Tree::new(),
            path: Vec::new(),
            is_judged: false,
            rated: Vec::new(),
            spare_states: Vec::new(),
            stop,
        }
    }

    /// Ranks `plans`, the best first. In the last turns the best of all joins them.
    pub(crate) fn rank(
        &mut self,
        game: &G,
        view: G::View<'_>,
        plans: Vec<Plan<G::Move>>,
        seed: Seed,
    ) -> Vec<Ranked<G::Move>> {
        let budget = Budget::start(&self.settings, self.stop.clone());
        self.rank_within(game, view, plans, seed, &budget, None)
    }

    fn rank_within(
        &mut self,
        game: &G,
        view: G::View<'_>,
        mut plans: Vec<Plan<G::Move>>,
        seed: Seed,
        budget: &Budget,
        judge: Option<Judge<'_, G>>,
    ) -> Vec<Ranked<G::Move>> {
        self.is_judged = judge.is_some();
        self.lines.guess(game, view, seed, 0);
        let mut ranked = if self.settings.guided {
            let solved = self.solve(game, &mut plans, budget);
            solved.unwrap_or_else(|| {
                self.race(game, view, plans, seed, budget, judge.map(Docket::new))
            })
        } else {
            self.sample_by_ucb(game, view, plans, seed, budget)
        };
        ranked.iter_mut().for_each(|other| other.behind = other.behind.max(0.0));
        ranked[1..].sort_by(|a, b| a.behind.total_cmp(&b.behind));
        ranked
    }

    fn solve(
        &mut self,
        game: &G,
        plans: &mut Vec<Plan<G::Move>>,
        budget: &Budget,
    ) -> Option<Vec<Ranked<G::Move>>> {
        let state = &self.lines.start;
        let solver = &mut self.solver;
        let seat = game.next(state).mover()?;
        if !solver.prepare(game, state, budget.lines()) {
            return None;
        }
        let best = solver.best_plan(game, state, &[]);
        let is_solved = best.is_some();
        let is_new = |moves: &Vec<_>| plans.iter().all(|plan| plan.moves != *moves);
        plans.extend(best.filter(is_new).map(|moves| Plan { moves, rating: 0.0 }));
        solver.prepare(game, state, budget.lines());
        let mut ranked = Vec::new();
        for plan in plans.iter() {
            // Then no one plan can exhaust an allowance, though all together might.
            if is_solved {
                solver.prepare(game, state, budget.lines());
            }
            let merit =
                solver.after(game, state, &plan.moves)?.merit(seat, self.settings.win_points);
            ranked.push(Ranked { plan: plan.clone(), behind: -merit });
        }
        ranked.sort_by(|a, b| a.behind.total_cmp(&b.behind));
        let least = ranked[0].behind;
        ranked.iter_mut().for_each(|other| other.behind -= least);
        Some(ranked)
    }
}

/// A bot that can say how far it puts the moves that it has tried behind its choice.
pub(crate) trait Ranking<G: Game>: Send {
    /// Its choice comes first. A `judge` serves only a guided search.
    fn ranking(
        &mut self,
        game: &G,
        view: G::View<'_>,
        rng: &mut Rng,
        judge: Option<Judge<'_, G>>,
    ) -> Vec<(G::Move, f32)>;
}

impl<G: Searched> Ranking<G> for Search<G> {
    fn ranking(
        &mut self,
        game: &G,
        view: G::View<'_>,
        rng: &mut Rng,
        judge: Option<Judge<'_, G>>,
    ) -> Vec<(G::Move, f32)> {
        let budget = Budget::start(&self.settings, self.stop.clone());
        let plans = if self.settings.guided {
            let rated = self.rated_moves(game, view);
            let is_forced = rated.len() == 1 && legal_moves(game, view).len() == 1;
            if is_forced || self.lines.evaluator.needs_no_search(view) {
                return rated.iter().map(|option| (option.choice, -option.gain)).collect();
            }
            let mut plans = self.plans(game, view, &rated);
            // The rest of the turn can wait for its own decision.
            if plans.iter().all(|plan| plan.moves[0] == plans[0].moves[0]) {
                plans.truncate(1);
            }
            plans
        } else {
            let mut moves = legal_moves(game, view);
            rng.shuffle(&mut moves);
            moves.into_iter().map(|choice| Plan { moves: vec![choice], rating: 0.0 }).collect()
        };
        let mut moves: Vec<(G::Move, f32)> = Vec::new();
        for Ranked { plan, behind } in
            self.rank_within(game, view, plans, rng.seed(), &budget, judge)
        {
            if moves.iter().all(|&(choice, _)| choice != plan.moves[0]) {
                moves.push((plan.moves[0], behind));
            }
        }
        moves
    }
}

impl<G: Searched> Bot<G> for Search<G> {
    fn choose(&mut self, game: &G, view: G::View<'_>, rng: &mut Rng) -> G::Move {
        self.ranking(game, view, rng, None)[0].0
    }
}
