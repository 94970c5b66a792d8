//! The ways to play the rest of a turn that are worth a search.

use serde_json::Value;

use super::Reviewed;
use crate::bots::{Evaluator, Rated};
use crate::chance::Seed;
use crate::game::Next;

/// The most first moves that the network names, and how far behind its best it may rate them.
const WIDTH: usize = 6;
pub(super) const WINDOW: f32 = 4.0;
/// The same for the greedy bot. Its moves cover those that the network leaves unrated.
const GREEDY_WIDTH: usize = 2;
const GREEDY_WINDOW: f32 = 2.0;
/// The best so many first moves are also tried with their second-best sequel, if that is close.
const BRANCHING: usize = 2;
const SEQUEL_WINDOW: f32 = 1.5;

/// Moves of one seat in one turn, between which it learns nothing.
#[derive(Clone, Debug)]
pub(super) struct Plan<M> {
    pub(super) moves: Vec<M>,
    /// Before any search, in points behind the favourite.
    pub(super) rating: f32,
}

impl<M: Copy> Plan<M> {
    pub(super) fn empty() -> Self {
        Self { moves: Vec::new(), rating: 0.0 }
    }

    pub(super) fn after(&self, first: Rated<M>) -> Self {
        Self {
            moves: [&[first.choice], &self.moves[..]].concat(),
            rating: first.gain + self.rating,
        }
    }
}

pub(super) struct Planner<'a, G: Reviewed> {
    game: &'a G,
    proposer: Box<dyn Evaluator<G>>,
    greedy: Box<dyn Evaluator<G>>,
}

/// The best `width` moves within `window`, best first, each rated against the best.
fn favourites<G: Reviewed>(
    evaluator: &mut dyn Evaluator<G>,
    game: &G,
    view: G::View<'_>,
    (width, window): (usize, f32),
) -> Vec<Rated<G::Move>> {
    let mut rated = Vec::new();
    evaluator.rate(game, view, &mut rated);
    Rated::best_first(&mut rated);
    rated.truncate(width);
    let best = rated[0].gain;
    rated.iter_mut().for_each(|option| option.gain -= best);
    rated.retain(|option| option.gain >= -window);
    rated
}

/// A position that fits `view`. A plan reads no more of it than the view shows.
fn guess<G: Reviewed>(game: &G, view: G::View<'_>) -> Box<G::State> {
    let mut state = Box::new(game.start().clone());
    game.sample(view, &mut Seed::new(0).rng(), &mut state);
    state
}

/// Makes a move and any draws that its seat does not see, and says whether its plan goes on.
fn goes_on<G: Reviewed>(game: &G, state: &mut G::State, choice: G::Move) -> bool {
    let Next::Move(seat) = game.next(state) else { return false };
    let turn = game.turn(state);
    game.play(state, choice);
    while game.next(state) == Next::Draw && game.turn(state) == turn {
        let draw = game.dealt(state, &game.deal(state, Seed::new(0)));
        if game.sees(state, draw, seat) {
            return false;
        }
        game.resolve(state, draw);
    }
    game.next(state) == Next::Move(seat) && game.turn(state) == turn
}

fn movers_view<'a, G: Reviewed>(game: &G, state: &'a G::State) -> G::View<'a> {
    let Next::Move(seat) = game.next(state) else { unreachable!("a plan has a seat to move") };
    game.view(state, seat)
}

/// What `tell` makes of each move of a plan, in the position before that move.
pub(super) fn along<G: Reviewed, T>(
    game: &G,
    view: G::View<'_>,
    plan: &[G::Move],
    tell: impl Fn(&G::State, G::Move) -> T,
) -> Vec<T> {
    let mut state = guess(game, view);
    plan.iter()
        .map(|&choice| {
            let told = tell(&state, choice);
            goes_on(game, &mut state, choice);
            told
        })
        .collect()
}

/// "Lay the tile at ..., then herd". Later moves that do nothing are left out.
pub(super) fn words<G: Reviewed>(game: &G, view: G::View<'_>, plan: &[G::Move]) -> String {
    let all =
        along(game, view, plan, |state, choice| game.plain_words(movers_view(game, state), choice));
    let told = (0..plan.len()).filter(|&place| place == 0 || !G::declines(plan[place]));
    let told: Vec<_> = told.map(|place| all[place].as_str()).collect();
    told.join(", then ")
}

/// Each move as the protocol writes it.
pub(super) fn as_json<G: Reviewed>(game: &G, view: G::View<'_>, plan: &[G::Move]) -> Vec<Value> {
    along(game, view, plan, |state, choice| game.move_json(movers_view(game, state), choice))
}

impl<'a, G: Reviewed> Planner<'a, G> {
    pub(super) fn new(
        game: &'a G,
        proposer: Box<dyn Evaluator<G>>,
        greedy: Box<dyn Evaluator<G>>,
    ) -> Self {
        Self { game, proposer, greedy }
    }

    /// The plans of the seat to move, the favourite first, with at least `fewest` first moves if
    /// there are so many.
    pub(super) fn plans(&mut self, view: G::View<'_>, fewest: usize) -> Vec<Plan<G::Move>> {
        let mut plans = Vec::new();
        for (rank, first) in self.first_moves(view, fewest).into_iter().enumerate() {
            plans.extend(self.starting_with(view, first, if rank < BRANCHING { 2 } else { 1 }));
        }
        plans
    }

    /// At least one plan, and at most `most`.
    pub(super) fn starting_with(
        &mut self,
        view: G::View<'_>,
        first: Rated<G::Move>,
        most: usize,
    ) -> Vec<Plan<G::Move>> {
        let game = self.game;
        let mut state = guess(self.game, view);
        if !goes_on(game, &mut state, first.choice) {
            return vec![Plan::empty().after(first)];
        }
        let view = movers_view(game, &state);
        let seconds = favourites(&mut *self.proposer, game, view, (most, SEQUEL_WINDOW));
        let each = if seconds.len() == 1 { most } else { 1 };
        let sequels = seconds.into_iter().flat_map(|second| self.starting_with(view, second, each));
        sequels.map(|sequel| sequel.after(first)).collect()
    }

    fn first_moves(&mut self, view: G::View<'_>, fewest: usize) -> Vec<Rated<G::Move>> {
        let game = self.game;
        let mut legal = Vec::new();
        let all = (usize::MAX, f32::INFINITY);
        let learned = favourites(&mut *self.proposer, game, view, all);
        let greedy = favourites(&mut *self.greedy, game, view, all);
        game.moves(view, &mut legal);

        let mut firsts: Vec<_> = learned.iter().take(WIDTH).copied().collect();
        firsts.retain(|first| first.gain >= -WINDOW);
        let width = if learned.len() == 1 { WIDTH } else { GREEDY_WIDTH };
        let likely = greedy.iter().take(width).filter(|option| option.gain >= -GREEDY_WINDOW);
        let likely = likely.map(|option| (option.choice, true));
        let rest = learned.iter().chain(&greedy).map(|option| option.choice).chain(legal);
        for (choice, is_likely) in likely.chain(rest.map(|choice| (choice, false))) {
            if (is_likely || firsts.len() < fewest)
                && firsts.iter().all(|first| first.choice != choice)
            {
                let rating =
                    learned.iter().find(|option| option.choice == choice).map(|option| option.gain);
                firsts.push(Rated { choice, gain: rating.unwrap_or(-GREEDY_WINDOW).max(-WINDOW) });
            }
        }
        firsts
    }
}
