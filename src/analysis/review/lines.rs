//! Lines of play: a plan, a few turns of the learned bot, and the network's value of the result.

use super::Reviewed;
use super::holdings::{Difference, Sides};
use super::search::Entry;
use crate::bots::{Evaluator, Rated};
use crate::chance::{Rng, Seed};
use crate::game::{BySeat, Next, Outcome, Seat};
use crate::stats::{Confidence, Estimate, Moments, Sampled};

/// Values are added up in thousandths of a point.
const SCALE: f64 = 1000.0;

pub(super) struct Lines<'a, G: Reviewed> {
    game: &'a G,
    player: Box<dyn Evaluator<G>>,
    /// Whether luck has had a part in any line of the last `play`.
    had_luck: bool,
    /// Whether all of those reached the end of the game.
    pub(super) all_ended: bool,
    /// Scratch space.
    guess: Box<G::State>,
    state: Box<G::State>,
    rated: Vec<Rated<G::Move>>,
}

impl<'a, G: Reviewed> Lines<'a, G> {
    pub(super) fn new(game: &'a G, player: Box<dyn Evaluator<G>>) -> Self {
        let [guess, state] = [(); 2].map(|()| Box::new(game.start().clone()));
        Self { game, player, had_luck: false, all_ended: false, guess, state, rated: Vec::new() }
    }

    /// Plays every entry on the same shuffles, each with its own guess at what `view` hides.
    pub(super) fn play(
        &mut self,
        view: G::View<'_>,
        entries: &mut [&mut Entry<G::Move>],
        shuffles: u32,
        turns: u32,
        seed: Seed,
    ) {
        self.had_luck = G::HAS_SECRETS;
        self.all_ended = true;
        for shuffle in 0..shuffles {
            let mut rng = seed.child(shuffle.into()).rng();
            self.game.sample(view, &mut rng, &mut self.guess);
            let deal = self.game.deal(&self.guess, rng.seed());
            let Next::Move(seat) = self.game.next(&self.guess) else {
                unreachable!("a plan has a seat to move")
            };
            for entry in &mut *entries {
                let value = self.value((seat, &entry.plan.moves), &deal, turns, &mut rng.clone());
                self.all_ended &= self.game.next(&self.state) == Next::Over;
                let amounts = self.game.holdings(&mut self.state);
                entry.values.push(value);
                entry.held.push(Sides::new(&amounts, seat, self.game.players()));
            }
        }
    }

    /// It leaves the end of the line in `state`.
    fn value(
        &mut self,
        (seat, plan): (Seat, &[G::Move]),
        deal: &G::Deal,
        turns: u32,
        rng: &mut Rng,
    ) -> f64 {
        let game = self.game;
        let state = self.state.as_mut();
        state.clone_from(&self.guess);
        let horizon = game.turn(state) + turns;
        let mut plan = plan.iter().copied();
        loop {
            match game.next(state) {
                Next::Over => return final_value::<G>(&game.outcome(state), seat, game.players()),
                _ if game.turn(state) >= horizon => {
                    return margin(&self.player.forecast(game, state), seat, game.players());
                }
                Next::Draw => {
                    self.had_luck = true;
                    game.resolve(state, game.dealt(state, deal));
                }
                Next::Move(mover) => {
                    let choice = plan.next().unwrap_or_else(|| {
                        let view = game.view(state, mover);
                        self.player.rate(game, view, &mut self.rated);
                        if G::JITTER > 0.0 && !self.player.needs_no_search(view) {
                            jitter(&mut self.rated, G::JITTER, rng);
                        }
                        Rated::best(&self.rated).choice
                    });
                    game.play(state, choice);
                }
            }
        }
    }

    /// How much more `a` leaves of each holding than `b`.
    pub(super) fn differences(&self, a: &Entry<G::Move>, b: &Entry<G::Move>) -> Vec<Difference> {
        Difference::all(G::HOLDINGS, [&a.held, &b.held], self.game.players())
    }

    /// What `a` gains over `b`, which have just been played.
    pub(super) fn gain(
        &self,
        a: &Entry<G::Move>,
        b: &Entry<G::Move>,
        confidence: Confidence,
    ) -> Estimate {
        let gain = difference(a, b).mean(confidence);
        gain.mean.filter(|_| !self.had_luck).map_or(gain, Estimate::exact)
    }
}

fn jitter<M: Copy>(rated: &mut [Rated<M>], most: f32, rng: &mut Rng) {
    let least = Rated::best(rated).gain - most;
    for near in rated.iter_mut().filter(|option| option.gain > least) {
        near.gain += most * rng.unit() as f32;
    }
}

/// Of the values of `a` and `b`, shuffle by shuffle.
pub(super) fn difference<M>(a: &Entry<M>, b: &Entry<M>) -> Sampled {
    let mut moments = Moments::default();
    a.values.iter().zip(&b.values).for_each(|(a, b)| moments.add(((a - b) * SCALE).round() as i64));
    moments.per(SCALE)
}

/// A seat's points less the mean of the others'.
pub(super) fn margin(points: &BySeat<f32>, seat: Seat, players: usize) -> f64 {
    let lead = |other| f64::from(points[seat]) - f64::from(points[other]);
    Seat::all(players).map(lead).sum::<f64>() / (players - 1) as f64
}

/// The margin of a finished game, with a win worth what the network was taught.
fn final_value<G: Reviewed>(outcome: &Outcome, seat: Seat, players: usize) -> f64 {
    let won = |seat| outcome.win_parts(seat) as f32 / Outcome::WIN as f32;
    let points = |seat| outcome.scores[seat] as f32 + G::LEARNED_WIN_POINTS * won(seat);
    margin(&BySeat::from_fn(points), seat, players)
}
