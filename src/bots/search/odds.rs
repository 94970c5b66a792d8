//! Turns a forecast of points into chances of winning.

use super::prospects::{Prospects, margins};
use super::{Searched, play_turn};
use crate::bots::Evaluator;
use crate::chance::Seed;
use crate::game::{BySeat, Next, Seat};

/// A swing is measured on whole games, until it has enough turns or so much work has been done.
const MEASURED_WORK: u64 = 5_000_000;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Odds {
    /// How far a turn moves the margins, as a multiple of the default game's.
    pub(crate) swing: f32,
}

impl Odds {
    /// For the default game. A bot's moves hardly depend on them, so it takes them for any.
    pub(crate) const USUAL: Self = Self { swing: 1.0 };

    /// For any sets, rules and number of players, from a few games that `guide` plays and forecasts.
    pub(crate) fn measured<G: Searched>(game: &G, guide: &mut dyn Evaluator<G>) -> Self {
        let players = game.players();
        let mut squares = 0.0;
        let mut turns = 0;
        let most_work = guide.work() + MEASURED_WORK;
        for number in 0..G::DOUBT.measured_turns {
            let mut state = Box::new(game.start().clone());
            let deal = game.deal(&state, Seed::new(number.into()));
            play_turn(game, &mut state, &deal, guide);
            let mut before = None;
            while game.next(&state) != Next::Over {
                let now = margins(&guide.forecast(game, &state), players);
                if let Some(before) = before.replace(now) {
                    squares += square_of_change(&before, &now, players);
                    turns += 1;
                }
                play_turn(game, &mut state, &deal, guide);
            }
            if turns >= G::DOUBT.measured_turns || guide.work() >= most_work {
                break;
            }
        }
        let swing = (squares / turns as f32).sqrt() / G::DOUBT.swing;
        if swing > 0.0 { Self { swing } } else { Self::USUAL }
    }

    /// Of an unfinished game, by the forecast of `evaluator`.
    pub(crate) fn prospects<G: Searched>(
        self,
        game: &G,
        state: &G::State,
        evaluator: &mut dyn Evaluator<G>,
    ) -> Prospects {
        let points = evaluator.forecast(game, state);
        self.of_points::<G>(&points, game.turns_left(state), game.players(), evaluator.win_points())
    }

    /// Of a forecast that counts so many `win_points` for a win.
    pub(super) fn of_points<G: Searched>(
        self,
        points: &BySeat<f32>,
        turns_left: f32,
        players: usize,
        win_points: f32,
    ) -> Prospects {
        let doubt = self.swing * G::DOUBT.with(turns_left, players);
        let most = Seat::all(players).map(|seat| points[seat]).fold(f32::MIN, f32::max);
        let mut odds = BySeat::<f32>::default();
        Seat::all(players).for_each(|seat| odds[seat] = libm::expf((points[seat] - most) / doubt));
        let all: f32 = Seat::all(players).map(|seat| odds[seat]).sum();
        let wins = BySeat::from_fn(|seat| odds[seat] / all);
        let scores = BySeat::from_fn(|seat| points[seat] - win_points * wins[seat]);
        Prospects { margins: margins(&scores, players), wins }
    }
}

/// Of the change in the gap between two seats, on average over all pairs.
fn square_of_change(before: &BySeat<f32>, after: &BySeat<f32>, players: usize) -> f32 {
    let square = |seat| (after[seat] - before[seat]) * (after[seat] - before[seat]);
    let squares: f32 = Seat::all(players).map(square).sum();
    squares * (2 * (players - 1)) as f32 / (players * players) as f32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bots::{Evaluated, Profile};
    use crate::carcassonne::Carcassonne;
    use crate::game::Setup;
    use crate::wooly::Wooly;

    fn usual_swing<G: Evaluated>() -> f32 {
        let game = G::build(&Setup::new::<G>(G::DEFAULT_SETS, "".as_ref(), 2).unwrap()).unwrap();
        Odds::measured(&game, &mut *Profile::<G>::named("learned").unwrap().guide(&game)).swing
    }

    /// A change to the guide's play moves it, and with it every stated chance of winning.
    #[test]
    fn the_default_games_have_the_swing_that_their_doubt_was_fitted_with() {
        for swing in [usual_swing::<Carcassonne>(), usual_swing::<Wooly>()] {
            assert!((swing - 1.0).abs() < 0.03, "multiply `DOUBT.swing` by {swing}");
        }
    }
}
