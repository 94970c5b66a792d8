//! Shares the budget among the plans of one decision.

use super::budget::Budget;
use super::judge::Docket;
use super::lines::Length;
use super::plans::Plan;
use super::tree::{Edge, NodeId};
use super::{Ranked, Search, Searched};
use crate::chance::Seed;

/// A plan drops out once it is so many standard errors behind, less a few points that do not matter.
const ERRORS: f32 = 2.0;
const SLIGHT: f32 = 0.1;
/// None drops out before this share of the budget is spent. The share grows with the budget, and is
/// all of it at so many lines: a tree then grows under each plan, and finds what the guide misses.
const LEAST_GRACE: f32 = 1.0 / 32.0;
const PATIENT_LINES: f32 = 20_000.0;
/// Until lines show better, two plans differ on a shuffle by about so many points. That guess
/// counts for so many shuffles.
const USUAL_SPREAD: f32 = 4.0;
const SPREAD_TRUST: f32 = 2.0;

struct Entry<M> {
    plan: Plan<M>,
    node: NodeId,
    /// Of its line on each shuffle.
    merits: Vec<f32>,
    total: f32,
}

impl<M> Entry<M> {
    /// How far it is behind on the shuffles that both have played, and the standard error of that.
    fn gap_to(&self, leader: &Self, trust: f32) -> (f32, f32) {
        let gaps = leader.merits.iter().zip(&self.merits).map(|(ahead, behind)| ahead - behind);
        let shuffles = gaps.len() as f32;
        let sum: f32 = gaps.clone().sum();
        let mean = sum / shuffles.max(1.0);
        let squares: f32 = gaps.map(|gap| (gap - mean) * (gap - mean)).sum();
        let guessed = SPREAD_TRUST * USUAL_SPREAD * USUAL_SPREAD;
        let variance = (squares + guessed) / (shuffles + SPREAD_TRUST);
        let weight = (shuffles + trust).max(1.0);
        let gap = (sum + trust * (leader.plan.rating - self.plan.rating)) / weight;
        (gap, (variance / weight).sqrt())
    }
}

impl<G: Searched> Search<G> {
    fn enter(&mut self, plans: Vec<Plan<G::Move>>) -> Vec<Entry<G::Move>> {
        self.tree.reset();
        let entry = |plan: Plan<G::Move>| {
            let node = self.tree.add(NodeId::ROOT, Edge::Plan, plan.rating);
            Entry { plan, node, merits: Vec::new(), total: 0.0 }
        };
        plans.into_iter().map(entry).collect()
    }

    /// Sequential halving, which stops early once the answer is clear. The plans still in the race
    /// have all met the same luck, so their lines can be compared in pairs.
    pub(super) fn race(
        &mut self,
        game: &G,
        view: G::View<'_>,
        plans: Vec<Plan<G::Move>>,
        seed: Seed,
        budget: &Budget,
        mut docket: Option<Docket<'_, G>>,
    ) -> Vec<Ranked<G::Move>> {
        let trust = self.settings.trust;
        let length = self.length(game, &plans);
        let mut field = self.enter(plans);
        let mut running = field.len();
        let heats = running.next_power_of_two().ilog2();
        // A small field needs fewer lines.
        let share = (running as f32 / f32::from(self.settings.width)).sqrt().min(1.0);
        let grace = LEAST_GRACE.max(budget.lines() as f32 / PATIENT_LINES);
        let mut lines = 0;
        let mut shuffles = 0;
        let mut next_look = 2;
        for heat in 1..=heats {
            let places = field.len().div_ceil(1 << heat);
            let standing = |entry: &Entry<G::Move>| entry.total + trust * entry.plan.rating;
            let sort = |field: &mut [Entry<G::Move>]| {
                field.sort_by(|a, b| standing(b).total_cmp(&standing(a)));
            };
            while running > places && budget.spent(lines) < share * heat as f32 / heats as f32 {
                let luck = self.luck(game, view, seed, shuffles);
                for (place, entry) in field[..running].iter_mut().enumerate() {
                    let merit = self.descend(game, (entry.node, &entry.plan.moves), &luck, length);
                    if let Some(docket) = &mut docket {
                        docket.hold(game, &self.lines.state, (place, entry.merits.len()));
                    }
                    entry.merits.push(merit);
                    entry.total += merit;
                }
                lines += running as u32;
                shuffles += 1;
                if let Some(docket) = &mut docket {
                    if docket.is_full() {
                        self.settle(game, docket, &mut field);
                    }
                    if docket.has_stopped {
                        running = 1;
                    }
                } else if shuffles >= next_look && budget.spent(lines) >= grace {
                    next_look = shuffles + 1 + shuffles / 8;
                    sort(&mut field[..running]);
                    running = keep_contenders(&mut field[..running], trust);
                }
            }
            if let Some(docket) = &mut docket {
                self.settle(game, docket, &mut field);
            }
            sort(&mut field[..running]);
            running = running.min(places);
        }
        let behind: Vec<f32> = field.iter().map(|entry| entry.gap_to(&field[0], trust).0).collect();
        let ranked = |(entry, behind): (Entry<G::Move>, f32)| Ranked { plan: entry.plan, behind };
        field.into_iter().zip(behind).map(ranked).collect()
    }

    /// Puts the judge's merits in place of the evaluation's.
    fn settle(&self, game: &G, docket: &mut Docket<'_, G>, field: &mut [Entry<G::Move>]) {
        for ((place, line), merit) in self.judged(game, docket) {
            let entry = &mut field[place];
            entry.total += merit - std::mem::replace(&mut entry.merits[line], merit);
        }
    }

    /// Plain UCT, in which each line has luck of its own. The move tried most often comes first.
    pub(super) fn sample_by_ucb(
        &mut self,
        game: &G,
        view: G::View<'_>,
        plans: Vec<Plan<G::Move>>,
        seed: Seed,
        budget: &Budget,
    ) -> Vec<Ranked<G::Move>> {
        let length = self.length(game, &plans);
        let mut field = self.enter(plans);
        for lines in (0..).take_while(|&lines| field.len() > 1 && budget.spent(lines) < 1.0) {
            let node = self.most_promising(NodeId::ROOT);
            let entry = field.iter().find(|entry| Some(entry.node) == node).expect("it is a child");
            let luck = self.luck(game, view, seed, lines);
            self.descend(game, (entry.node, &entry.plan.moves), &luck, length);
        }
        let visits = |entry: &Entry<G::Move>| self.tree[entry.node].visits;
        let mean =
            |entry: &Entry<G::Move>| self.tree[entry.node].total / visits(entry).max(1) as f32;
        field.sort_by(|a, b| visits(b).cmp(&visits(a)).then(mean(b).total_cmp(&mean(a))));
        field.truncate(field.partition_point(|entry| visits(entry) > 0).max(1));
        let best = mean(&field[0]);
        let ranked =
            |entry: Entry<G::Move>| Ranked { behind: best - mean(&entry), plan: entry.plan };
        field.into_iter().map(ranked).collect()
    }

    /// All plans get the same, so that no forecast is compared with a result.
    fn length(&self, game: &G, plans: &[Plan<G::Move>]) -> Length {
        let turns = self.settings.horizon.into();
        let likely = plans.iter().filter(|plan| plan.rating > -self.settings.window);
        let mut moves = likely.flat_map(|plan| &plan.moves);
        if !self.evaluates() {
            Length::ToTheEnd
        } else if game.is_ending(&self.lines.start, turns)
            || moves.any(|&choice| G::stakes_the_game(choice))
        {
            Length::UntilClear
        } else {
            Length::Turns(turns)
        }
    }
}

/// Moves to the back those that are clearly behind the first, and counts the others.
fn keep_contenders<M>(field: &mut [Entry<M>], trust: f32) -> usize {
    let mut kept = 1;
    for place in 1..field.len() {
        let (gap, error) = field[place].gap_to(&field[0], trust);
        if gap + SLIGHT < ERRORS * error {
            field.swap(kept, place);
            kept += 1;
        }
    }
    kept
}
