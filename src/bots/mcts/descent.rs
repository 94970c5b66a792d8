//! One iteration: down the tree, on to a value, and back up.

use super::Mcts;
use super::settings::Leaves;
use super::tree::{Edge, NodeId};
use crate::bots::Evaluated;
use crate::chance::{Rng, Seed};
use crate::game::{BySeat, Next, Seat};

/// Rewards are margins in points, squashed so that they stay within this many.
const REWARD_LIMIT: f32 = 40.0;
/// What winning adds to a final margin.
const WIN_POINTS: f32 = 6.0;
/// The points that an `exploration` of 1 stands for.
const EXPLORATION_POINTS: f32 = 10.0;
/// The guesses at the secrets that get a subtree each.
const WORLDS: u32 = 64;

impl<G: Evaluated> Mcts<G> {
    /// Tries one line of play through the root's child `first`. Its luck depends on `seed` and on
    /// the child's visits alone, so the nth tries of all children meet the same draws.
    pub(super) fn iterate(&mut self, game: &G, view: G::View<'_>, seed: Seed, first: NodeId) {
        let attempt = self.tree[first].visits;
        let world = if G::HAS_SECRETS { attempt % WORLDS } else { 0 };
        let mut rng = seed.child(const { Seed::label("worlds") }).child(world.into()).rng();
        game.sample(view, &mut rng, &mut self.state);
        let mut rng = seed.child(attempt.into()).rng();
        let deal = game.deal(&self.state, rng.seed());
        let horizon = game.turn(&self.state) + u32::from(self.search.horizon);
        let Next::Move(mover) = game.next(&self.state) else { return };
        self.path.clear();
        self.take(game, first, mover);
        let mut node = self.tree.follow(first, Edge::World(world));
        let evaluates = self.search.leaves == Leaves::Evaluation;
        let points = loop {
            match game.next(&self.state) {
                Next::Over => break self.final_points(game),
                _ if evaluates && game.turn(&self.state) >= horizon => {
                    break self.evaluator.forecast(game, &self.state);
                }
                Next::Move(seat)
                    if evaluates
                        && self.evaluator.needs_no_search(game.view(&self.state, seat)) =>
                {
                    break self.evaluator.forecast(game, &self.state);
                }
                Next::Draw => {
                    let draw = game.dealt(&self.state, &deal);
                    game.resolve(&mut self.state, draw);
                    node = node.and_then(|node| self.tree.follow(node, Edge::Draw(draw)));
                }
                Next::Move(seat) => {
                    node = node.and_then(|node| self.choose_child(game, node, seat, &mut rng));
                    match node {
                        Some(child) => self.take(game, child, seat),
                        None => self.play_off_tree(game, seat, &mut rng),
                    }
                }
            }
        };
        let rewards = rewards(points, game.players());
        for &(node, seat) in &self.path {
            self.tree[node].visits += 1;
            self.tree[node].total += rewards[seat];
        }
    }

    fn take(&mut self, game: &G, child: NodeId, seat: Seat) {
        if let Edge::Move(choice) = self.tree[child].edge {
            game.play(&mut self.state, choice);
        }
        self.path.push((child, seat));
    }

    /// A position is expanded when it is reached for the second time.
    fn choose_child(
        &mut self,
        game: &G,
        node: NodeId,
        seat: Seat,
        rng: &mut Rng,
    ) -> Option<NodeId> {
        if self.tree.children(node).next().is_none() {
            if !std::mem::replace(&mut self.tree[node].reached, true) {
                return None;
            }
            Self::list_moves(
                &self.search,
                &mut *self.evaluator,
                game,
                game.view(&self.state, seat),
                rng,
                &mut self.lists,
            );
            if !self.tree.has_room_for(self.lists.rated.len()) {
                return None;
            }
            self.expand(node);
        }
        self.most_promising(node)
    }

    /// UCB1, with the evaluation's rating as so many imagined visits.
    pub(super) fn most_promising(&self, parent: NodeId) -> Option<NodeId> {
        let children = self.tree.children(parent);
        let mut visits = 0;
        let mut level = 0.0;
        for node in children.clone().map(|child| &self.tree[child]) {
            visits += node.visits;
            level += node.total - node.prior * node.visits as f32;
        }
        let level = level / visits.max(1) as f32;
        let trust = if self.search.guided { self.search.trust } else { 0.0 };
        let reach =
            self.search.exploration * EXPLORATION_POINTS * libm::logf(1.0 + visits as f32).sqrt();
        let promise = |child: NodeId| {
            let node = &self.tree[child];
            let weight = self.tree[child].visits as f32 + trust;
            if weight == 0.0 {
                return f32::INFINITY;
            }
            (node.total + trust * (level + node.prior)) / weight + reach / weight.sqrt()
        };
        let scored = children.map(|child| (child, promise(child)));
        scored.reduce(|best, other| if other.1 > best.1 { other } else { best }).map(|best| best.0)
    }

    fn play_off_tree(&mut self, game: &G, seat: Seat, rng: &mut Rng) {
        let view = game.view(&self.state, seat);
        let choice = match self.search.leaves {
            Leaves::Playout => game.random_move(view, rng),
            Leaves::Evaluation => self.evaluator.best(game, view, &mut self.lists.rated),
        };
        game.play(&mut self.state, choice);
    }

    fn final_points(&self, game: &G) -> BySeat<f32> {
        let outcome = game.outcome(&self.state);
        let win = WIN_POINTS / outcome.winners.len().max(1) as f32;
        BySeat::from_fn(|seat| {
            outcome.scores[seat] as f32 + if outcome.winners.contains(seat) { win } else { 0.0 }
        })
    }
}

fn rewards(points: BySeat<f32>, players: usize) -> BySeat<f32> {
    let all: f32 = Seat::all(players).map(|seat| points[seat]).sum();
    BySeat::from_fn(|seat| {
        let margin = points[seat] - (all - points[seat]) / (players - 1) as f32;
        margin * REWARD_LIMIT / (margin * margin + REWARD_LIMIT * REWARD_LIMIT).sqrt()
    })
}
