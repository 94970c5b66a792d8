//! Monte Carlo tree search for any game, from a seat's view alone.
//!
//! Each decision of a turn is a level of the tree, and so is each draw. Secrets are guessed by
//! [`Game::sample`](crate::Game::sample), and each guess has its own subtree below the root.

mod budget;
mod descent;
mod settings;
#[cfg(test)]
mod tests;
mod tree;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub(crate) use settings::{Leaves, Search};

use super::{Bot, Evaluated, Evaluator, Rated};
use crate::chance::{Rng, Seed};
use crate::game::Seat;
use budget::Budget;
use tree::{Edge, NodeId, Tree};

pub(super) struct Mcts<G: Evaluated> {
    search: Search,
    evaluator: Box<dyn Evaluator<G>>,
    tree: Tree<G::Move, G::Draw>,
    /// The position of the line of play in progress, and its moves with the seats that made them.
    state: Box<G::State>,
    path: Vec<(NodeId, Seat)>,
    lists: Lists<G::Move>,
    /// Once this is set the run is being abandoned, and any move will do.
    stop: Arc<AtomicBool>,
}

/// Scratch space for the moves of one position.
struct Lists<M> {
    moves: Vec<M>,
    rated: Vec<Rated<M>>,
}

impl<G: Evaluated> Mcts<G> {
    pub(super) fn new(
        game: &G,
        search: Search,
        evaluator: Box<dyn Evaluator<G>>,
        stop: Arc<AtomicBool>,
    ) -> Self {
        let state = Box::new(game.start().clone());
        let lists = Lists { moves: Vec::new(), rated: Vec::new() };
        Self { search, evaluator, tree: Tree::new(), state, path: Vec::new(), lists, stop }
    }

    /// Fills `lists.rated` with the moves worth trying, in the order to try them.
    fn list_moves(
        search: &Search,
        evaluator: &mut dyn Evaluator<G>,
        game: &G,
        view: G::View<'_>,
        rng: &mut Rng,
        lists: &mut Lists<G::Move>,
    ) {
        let rated = &mut lists.rated;
        if search.guided {
            evaluator.rate(game, view, rated);
            let best = Rated::best(rated).gain;
            rated.retain(|other| other.gain >= best - search.window);
            rated.sort_by(|a, b| b.gain.total_cmp(&a.gain));
            rated.truncate(search.width.into());
            rated.iter_mut().for_each(|other| other.gain -= best);
        } else {
            game.moves(view, &mut lists.moves);
            rng.shuffle(&mut lists.moves);
            rated.clear();
            rated.extend(lists.moves.iter().map(|&choice| Rated { choice, gain: 0.0 }));
        }
    }

    fn expand(&mut self, node: NodeId) {
        for rated in self.lists.rated.iter().rev() {
            self.tree.add(node, Edge::Move(rated.choice), rated.gain);
        }
    }

    /// Sequential halving. The moves still in the race have all met the same luck, so their
    /// totals can be compared, which UCB's unequal visits would spoil.
    fn race(&mut self, game: &G, view: G::View<'_>, seed: Seed, budget: &Budget) -> Option<NodeId> {
        let mut field: Vec<NodeId> = self.tree.children(NodeId::ROOT).collect();
        let heats = field.len().next_power_of_two().ilog2();
        let mut done = 0;
        for heat in 1..=heats {
            while budget.spent(done) < heat as f32 / heats as f32 {
                field.iter().for_each(|&child| self.iterate(game, view, seed, child));
                done += field.len() as u32;
            }
            let merit = |&child: &NodeId| {
                self.tree[child].total + self.search.trust * self.tree[child].prior
            };
            field.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
            field.truncate(field.len().div_ceil(2));
        }
        field.first().copied()
    }

    /// Plain UCT: the move tried most often.
    fn sample_by_ucb(
        &mut self,
        game: &G,
        view: G::View<'_>,
        seed: Seed,
        budget: &Budget,
    ) -> Option<NodeId> {
        let root = NodeId::ROOT;
        for done in (0..).take_while(|&done| budget.spent(done) < 1.0) {
            self.iterate(game, view, seed.child(done.into()), self.most_promising(root)?);
        }
        let standing = |&child: &NodeId| (self.tree[child].visits, self.tree[child].total);
        self.tree
            .children(root)
            .reduce(|best, other| if standing(&other) > standing(&best) { other } else { best })
    }
}

impl<G: Evaluated> Bot<G> for Mcts<G> {
    fn choose(&mut self, game: &G, view: G::View<'_>, rng: &mut Rng) -> G::Move {
        let budget = Budget::start(&self.search, self.stop.clone());
        Self::list_moves(&self.search, &mut *self.evaluator, game, view, rng, &mut self.lists);
        let first = self.lists.rated[0].choice;
        if self.lists.rated.len() == 1 || self.search.guided && self.evaluator.needs_no_search(view)
        {
            return first;
        }
        self.tree.reset();
        self.expand(NodeId::ROOT);
        let best = if self.search.guided {
            self.race(game, view, rng.seed(), &budget)
        } else {
            self.sample_by_ucb(game, view, rng.seed(), &budget)
        };
        match best.map(|best| self.tree[best].edge) {
            Some(Edge::Move(choice)) => choice,
            _ => first,
        }
    }
}
