//! One line of the search: a plan, down the tree, on to a value, and back up.

use super::lines::{Length, Shuffle};
use super::settings::Leaves;
use super::tree::{Edge, NodeId};
use super::{Prospects, Search, Searched};
use crate::bots::Rated;
use crate::chance::{Rng, Seed};
use crate::game::{Next, Seat, legal_moves};

/// The points that an `exploration` of 1 stands for.
const EXPLORATION_POINTS: f32 = 10.0;
/// The guesses at the secrets that get a subtree each.
const WORLDS: u32 = 64;
/// A guided search tries other moves than the guide's in a position that so many lines have
/// reached. With fewer, its tries would add more noise than they find.
const ARRIVALS: u8 = 8;

/// The luck of one line, and the guess at the secrets that goes with it.
pub(super) struct Luck<G: Searched> {
    shuffle: Shuffle<G>,
    world: u32,
}

impl<G: Searched> Search<G> {
    /// The `number`th of a series. Lines must start from it before the next is made.
    pub(super) fn luck(
        &mut self,
        game: &G,
        view: G::View<'_>,
        series: Seed,
        number: u32,
    ) -> Luck<G> {
        let world = if G::HAS_SECRETS { number % WORLDS } else { 0 };
        if G::HAS_SECRETS || number == 0 {
            self.lines.guess(game, view, series, world);
        }
        Luck { shuffle: self.lines.shuffle(game, series, number), world }
    }

    /// Plays a line that begins with `plan`, whose node is `first`, and gives its merit.
    pub(super) fn descend(
        &mut self,
        game: &G,
        (first, plan): (NodeId, &[G::Move]),
        luck: &Luck<G>,
        length: Length,
    ) -> f32 {
        let searcher = game.next(&self.lines.start).mover().expect("a search has a seat to move");
        let turn = game.turn(&self.lines.start);
        let mut rng = luck.shuffle.rng.clone();
        self.lines.begin(game, plan, &luck.shuffle);
        self.path.clear();
        self.path.push((first, searcher));
        let mut node = self.tree.follow(first, Edge::World(luck.world));
        loop {
            let is_own_turn = game.turn(&self.lines.state) == turn;
            let choice = match self.lines.next(game, length) {
                Next::Over => break,
                _ if node.is_none() && !is_own_turn => break,
                Next::Draw => {
                    node = self.draw(game, node, &luck.shuffle);
                    continue;
                }
                Next::Move(seat) => {
                    node = node.filter(|_| !self.is_judged);
                    node = node.and_then(|node| self.choose_child(game, node, seat, &mut rng));
                    self.path.extend(node.map(|child| (child, seat)));
                    match node.map(|child| self.tree[child].edge) {
                        Some(Edge::Move(choice)) => choice,
                        // A plan that a draw cuts short is finished as well as the others are.
                        _ if is_own_turn && seat == searcher && self.evaluates() => {
                            let view = game.view(&self.lines.state, seat);
                            self.lines.evaluator.best(game, view, &mut self.rated)
                        }
                        _ => break,
                    }
                }
            };
            game.play(&mut self.lines.state, choice);
        }
        let prospects = self.lines.finish(game, &luck.shuffle, length);
        self.back_up(&prospects);
        prospects.merit(searcher, self.settings.win_points)
    }

    pub(super) fn evaluates(&self) -> bool {
        self.settings.leaves == Leaves::Evaluation
    }

    /// The tree does not branch on a draw that nobody sees.
    fn draw(&mut self, game: &G, node: Option<NodeId>, shuffle: &Shuffle<G>) -> Option<NodeId> {
        let state = self.lines.state.as_mut();
        let draw = game.dealt(state, &shuffle.deal);
        let is_seen = Seat::all(game.players()).any(|seat| game.sees(state, draw, seat));
        game.resolve(state, draw);
        if is_seen { self.tree.follow(node?, Edge::Draw(draw)) } else { node }
    }

    fn back_up(&mut self, prospects: &Prospects) {
        for &(node, seat) in &self.path {
            self.tree[node].visits += 1;
            self.tree[node].total += prospects.merit(seat, self.settings.win_points);
        }
    }

    fn choose_child(
        &mut self,
        game: &G,
        node: NodeId,
        seat: Seat,
        rng: &mut Rng,
    ) -> Option<NodeId> {
        if self.tree.children(node).next().is_none() {
            let needed = if self.settings.guided { ARRIVALS } else { 1 };
            if self.tree[node].arrivals < needed {
                self.tree[node].arrivals += 1;
                return None;
            }
            self.list_moves(game, seat, rng);
            if !self.tree.has_room_for(self.rated.len()) {
                return None;
            }
            for rated in self.rated.iter().rev() {
                self.tree.add(node, Edge::Move(rated.choice), rated.gain);
            }
        }
        self.most_promising(node)
    }

    /// Fills `rated` with the moves worth trying where the line is, in the order to try them.
    fn list_moves(&mut self, game: &G, seat: Seat, rng: &mut Rng) {
        let view = game.view(&self.lines.state, seat);
        let rated = &mut self.rated;
        if self.settings.guided {
            self.lines.evaluator.rate(game, view, rated);
            let best = Rated::best(rated).gain;
            rated.retain(|other| other.gain >= best - self.settings.window);
            Rated::best_first(rated);
            rated.truncate(self.settings.width.into());
            rated.iter_mut().for_each(|other| other.gain -= best);
        } else {
            let mut moves = legal_moves(game, view);
            rng.shuffle(&mut moves);
            rated.clear();
            rated.extend(moves.into_iter().map(|choice| Rated { choice, gain: 0.0 }));
        }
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
        let trust = if self.settings.guided { self.settings.trust } else { 0.0 };
        let reach =
            self.settings.exploration * EXPLORATION_POINTS * libm::logf(1.0 + visits as f32).sqrt();
        let promise = |child: NodeId| {
            let node = &self.tree[child];
            let weight = node.visits as f32 + trust;
            if weight == 0.0 {
                return f32::INFINITY;
            }
            (node.total + trust * (level + node.prior)) / weight + reach / weight.sqrt()
        };
        let scored = children.map(|child| (child, promise(child)));
        scored.reduce(|best, other| if other.1 > best.1 { other } else { best }).map(|best| best.0)
    }
}
