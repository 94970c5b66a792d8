//! The ways to play the rest of a turn that are worth a search.

use super::{Search, Searched};
use crate::bots::{Evaluator, Rated, new_state};
use crate::chance::Seed;
use crate::game::Next;

/// Moves of one seat in one turn, between which it learns nothing.
#[derive(Clone, Debug)]
pub(crate) struct Plan<M> {
    pub(crate) moves: Vec<M>,
    /// Before any search, in points against the favourite.
    pub(crate) rating: f32,
}

/// A position that fits `view`. A plan reads no more of it than the view shows.
pub(crate) fn guess<G: Searched>(game: &G, view: G::View<'_>) -> Box<G::State> {
    let mut state = new_state(game);
    game.sample(view, &mut Seed::new(0).rng(), &mut state);
    state
}

/// Makes a move and any draws that its seat does not see, and says whether its plan goes on.
pub(crate) fn goes_on<G: Searched>(game: &G, state: &mut G::State, choice: G::Move) -> bool {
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

/// Plays on by `guide` until the next turn begins, or the game ends.
pub(crate) fn play_turn<G: Searched>(
    game: &G,
    state: &mut G::State,
    deal: &G::Deal,
    guide: &mut dyn Evaluator<G>,
) {
    let turn = game.turn(state);
    let mut rated = Vec::new();
    while game.turn(state) == turn {
        match game.next(state) {
            Next::Over => return,
            Next::Draw => game.resolve(state, game.dealt(state, deal)),
            Next::Move(seat) => {
                let choice = guide.best(game, game.view(state, seat), &mut rated);
                game.play(state, choice);
            }
        }
    }
}

pub(crate) fn movers_view<'a, G: Searched>(game: &G, state: &'a G::State) -> G::View<'a> {
    let Next::Move(seat) = game.next(state) else { unreachable!("a plan has a seat to move") };
    game.view(state, seat)
}

/// The best plans so far, best first.
struct Shortlist<M> {
    plans: Vec<Plan<M>>,
    width: usize,
    /// No plan is wanted with a lower rating.
    least: f32,
}

impl<M> Shortlist<M> {
    fn wants(&self, rating: f32) -> bool {
        rating >= self.least
            && self.plans.get(self.width - 1).is_none_or(|last| rating > last.rating)
    }

    fn add(&mut self, plan: Plan<M>) {
        let place = self.plans.partition_point(|other| other.rating >= plan.rating);
        self.plans.insert(place, plan);
        self.plans.truncate(self.width);
    }
}

impl<G: Searched> Search<G> {
    /// The moves that the bot's habits allow, best first, each rated against the best.
    pub(crate) fn rated_moves(&mut self, game: &G, view: G::View<'_>) -> Vec<Rated<G::Move>> {
        let mut rated = Vec::new();
        self.lines.evaluator.rate(game, view, &mut rated);
        Rated::best_first(&mut rated);
        let best = rated[0].gain;
        rated.iter_mut().for_each(|option| option.gain -= best);
        rated
    }

    /// The likeliest plans that begin with one of `firsts`, best first. There is at least one.
    pub(crate) fn plans(
        &mut self,
        game: &G,
        view: G::View<'_>,
        firsts: &[Rated<G::Move>],
    ) -> Vec<Plan<G::Move>> {
        let width = self.settings.width.into();
        let least = firsts[0].gain - self.settings.window;
        let mut shortlist = Shortlist { plans: Vec::new(), width, least };
        self.lines.guess(game, view, Seed::new(0), 0);
        let mut state = self.spare_state(game);
        state.as_mut().clone_from(&self.lines.start);
        self.extend(game, &state, &Plan { moves: Vec::new(), rating: 0.0 }, firsts, &mut shortlist);
        self.spare_states.push(state);
        shortlist.plans
    }

    /// `begun` has led to `state`, where `options` are the moves, best first.
    fn extend(
        &mut self,
        game: &G,
        state: &G::State,
        begun: &Plan<G::Move>,
        options: &[Rated<G::Move>],
        shortlist: &mut Shortlist<G::Move>,
    ) {
        let mut after = self.spare_state(game);
        for option in options {
            let rating = begun.rating + option.gain;
            if !shortlist.wants(rating) {
                break;
            }
            let plan = Plan { moves: [&begun.moves[..], &[option.choice]].concat(), rating };
            after.as_mut().clone_from(state);
            if goes_on(game, &mut after, option.choice) {
                let sequels = self.rated_moves(game, movers_view(game, &after));
                self.extend(game, &after, &plan, &sequels, shortlist);
            } else {
                shortlist.add(plan);
            }
        }
        self.spare_states.push(after);
    }

    fn spare_state(&mut self, game: &G) -> Box<G::State> {
        self.spare_states.pop().unwrap_or_else(|| new_state(game))
    }
}
