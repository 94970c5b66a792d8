//! Games of a bot against itself, as positions with the values to learn for them.
//!
//! It learns by TD(0.5). 6% of moves explore, and what they cost is given back to the target. At
//! some decisions another move is also played for one round on the same draws, and the difference
//! is learned: luck nearly cancels there, and it is differences that decide a move.

use std::mem::take;

use crate::bots::{Describer, Evaluated, Evaluator, Profile, Rated};
use crate::chance::{Rng, Seed};
use crate::game::{BySeat, Next, Outcome, Seat};
use crate::network::{Example, Inference, Position};

/// A position's target is this share of the target after the seat's next turn. The rest is the
/// network's own value there, which is less noisy but may be wrong.
const LAMBDA: f32 = 0.5;
/// The share of moves that are picked at random among the best few, so that the network also
/// meets the positions that it would avoid.
const EXPLORING: f64 = 0.06;
const EXPLORED_MOVES: usize = 4;
/// At this share of decisions, divided by the number of players, another move is also played for
/// one round with the same draws. Luck nearly cancels in the difference between the two, and it
/// is differences that decide a move.
const BRANCHING: f64 = 0.5;

/// The position after one turn of a seat.
struct Step {
    position: Position,
    value: f32,
    /// What exploring moves have cost the seat from here to its next step. It is given back, so
    /// that the values are those of best play.
    given_up: f32,
    /// Where other moves of that turn led, each with its value at the next step.
    branches: Vec<(Position, f32)>,
}

pub(super) struct SelfPlay<'a, G: Evaluated> {
    game: &'a G,
    player: Box<dyn Evaluator<G>>,
    describer: Box<dyn Describer<G>>,
    inference: Inference,
    /// Scratch space.
    rated: Vec<Rated<G::Move>>,
}

impl<'a, G: Evaluated> SelfPlay<'a, G> {
    pub(super) fn new(game: &'a G, bot: &Profile<G>) -> Self {
        let inference = Inference::new(bot.network().expect("only a learned bot is trained"));
        let player = bot.evaluator(game);
        let describer = game.describer();
        Self { game, player, describer, inference, rated: Vec::new() }
    }

    pub(super) fn play(&mut self, seed: Seed, examples: &mut Vec<Example>) {
        let game = self.game;
        let players = self.game.players();
        let [mut state, mut copy] = [(); 2].map(|()| game.start().clone());
        let deal = game.deal(&state, seed);
        let mut rng = seed.named("exploring").rng();
        let mut steps = BySeat::<Vec<Step>>::default();
        let mut branches = Vec::new();
        while let Some(seat) = self.rate_next(&mut state, &deal, u32::MAX) {
            let next_turn = game.turn(&state) + 1;
            let owner = game.turn_owner(&state, seat);
            let (choice, cost) = explore(&mut self.rated, &mut rng);
            for other in Seat::all(players) {
                let share = if other == seat { 1.0 } else { -1.0 / (players - 1) as f32 };
                steps[other].last_mut().into_iter().for_each(|step| step.given_up += share * cost);
            }
            if seat == owner
                && rng.unit() * (players as f64) < BRANCHING
                && let Some(other) = another(&mut self.rated, choice, &mut rng)
            {
                copy.clone_from(&state);
                game.play(&mut copy, other);
                branches.extend(self.branch(&mut copy, &deal, seat, next_turn));
            }
            game.play(&mut state, choice);
            self.draw(&mut state, &deal, next_turn);
            if game.turn(&state) >= next_turn && game.next(&state) != Next::Over {
                let (position, value) = self.value(&state, owner);
                let mut branches = take(&mut branches);
                // After its last turn the luck of the whole game would swamp their differences.
                branches.retain(|_| game.round(&state, owner).is_some());
                steps[owner].push(Step { position, value, given_up: 0.0, branches });
            }
        }
        for seat in Seat::all(players) {
            let mut next = self.margin(&state, seat);
            let mut ahead = self.margin(&state, seat);
            for Step { position, value, given_up, branches } in steps[seat].drain(..).rev() {
                let behind = |(position, theirs)| (position, given_up + next - theirs);
                let target = given_up + ahead;
                let siblings = branches.into_iter().map(behind).collect();
                examples.push(Example { position, target, siblings });
                next = value;
                ahead = value + LAMBDA * (target - value);
            }
        }
    }

    /// Plays on to the start of `turn` and then for one round. Gives the position at the first
    /// of those times and the value at the second, unless the seat has no next turn.
    fn branch(
        &mut self,
        state: &mut G::State,
        deal: &G::Deal,
        seat: Seat,
        turn: u32,
    ) -> Option<(Position, f32)> {
        let position = self.play_until(state, deal, turn).then(|| self.value(state, seat).0)?;
        let round = self.game.round(state, seat)?;
        let goes_on = self.play_until(state, deal, turn + round);
        Some((position, if goes_on { self.value(state, seat).1 } else { self.margin(state, seat) }))
    }

    /// Says whether the game reaches `turn`.
    fn play_until(&mut self, state: &mut G::State, deal: &G::Deal, turn: u32) -> bool {
        while self.rate_next(state, deal, turn).is_some() {
            self.game.play(state, Rated::best(&self.rated).choice);
        }
        self.game.next(state) != Next::Over
    }

    /// Rates the moves of the next decision before `turn`, if there is one, and says whose it is.
    fn rate_next(&mut self, state: &mut G::State, deal: &G::Deal, turn: u32) -> Option<Seat> {
        self.draw(state, deal, turn);
        let Next::Move(seat) = self.game.next(state) else { return None };
        (self.game.turn(state) < turn).then(|| {
            self.player.rate(self.game, self.game.view(state, seat), &mut self.rated);
            seat
        })
    }

    /// Makes the draws that are due before `turn`.
    fn draw(&self, state: &mut G::State, deal: &G::Deal, turn: u32) {
        while self.game.next(state) == Next::Draw && self.game.turn(state) < turn {
            let draw = self.game.dealt(state, deal);
            self.game.resolve(state, draw);
        }
    }

    fn value(&mut self, state: &G::State, seat: Seat) -> (Position, f32) {
        let position = self.describer.describe(self.game, state, seat).clone();
        let value = self.inference.value(self.game.cpu(), &position);
        (position, value)
    }

    fn margin(&self, end: &G::State, seat: Seat) -> f32 {
        let players = self.game.players();
        let outcome = self.game.outcome(end);
        let wins = outcome.win_parts(seat) as f32 / Outcome::WIN as f32;
        let for_winning = G::LEARNED_WIN_POINTS * (wins * players as f32 - 1.0);
        (outcome.scaled_margin(seat, players) as f32 + for_winning) / (players - 1) as f32
    }
}

/// One of the best few moves that is not `choice`.
fn another<M: Copy + PartialEq>(rated: &mut Vec<Rated<M>>, choice: M, rng: &mut Rng) -> Option<M> {
    rated.retain(|other| other.choice != choice);
    (!rated.is_empty()).then(|| pick(rated, rng).choice)
}

/// Leaves the best first.
fn pick<M: Copy>(rated: &mut [Rated<M>], rng: &mut Rng) -> Rated<M> {
    Rated::best_first(rated);
    rated[rng.below(rated.len().min(EXPLORED_MOVES) as u32) as usize]
}

/// A move, and how much less than the best it is worth.
fn explore<M: Copy>(rated: &mut [Rated<M>], rng: &mut Rng) -> (M, f32) {
    if rng.unit() >= EXPLORING {
        return (Rated::best(rated).choice, 0.0);
    }
    let picked = pick(rated, rng);
    (picked.choice, rated[0].gain - picked.gain)
}
