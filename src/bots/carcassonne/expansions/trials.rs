//! Plays a move on a copy, and on to the end of the tile's turn, and values what results.

use crate::bots::carcassonne::Heuristic;
use crate::bots::{Evaluator, Rated};
use crate::carcassonne::bag::{Tokens, WOLF};
use crate::carcassonne::moves::Drawn;
use crate::carcassonne::state::Step;
use crate::carcassonne::tally::Source;
use crate::carcassonne::{Carcassonne, Draw, Move, State};
use crate::game::{BySeat, Game, Seat};

/// How much of a position is valued.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Look {
    /// What the ratings of placements and figures leave out. It needs no survey.
    Expansions,
    Whole,
}

/// The points that those ratings know nothing of.
const UNRATED: [Source; 7] = [
    Source::GOODS,
    Source::FAIRY,
    Source::CIRCUS,
    Source::ACROBATS,
    Source::RINGMASTERS,
    Source::RANSOMS,
    Source::CASTLES,
];

/// Scratch space, for as deep as trials nest.
#[derive(Default)]
pub(crate) struct Trials {
    states: Vec<Box<State>>,
    lists: Vec<Vec<Move>>,
    ratings: Vec<Vec<Rated<Move>>>,
}

/// Inlined, it would add a whole state to each frame of the recursion.
#[cold]
#[inline(never)]
pub(crate) fn new_state(game: &Carcassonne) -> Box<State> {
    Box::new(game.start().clone())
}

/// A draw that stands for all those that a turn may be waiting for: any tile for a hill, since the
/// state does not say which, and else the token nearest to the mean.
pub(crate) fn stand_in_draw(state: &State) -> Draw {
    let usual = |tokens: Tokens| {
        let count = tokens.len() - u32::from(tokens.count(WOLF));
        let others = tokens.kinds().map(|(token, _)| token).filter(|&token| token != WOLF);
        others
            .min_by_key(|&token| (u32::from(token) * count).abs_diff(tokens.sheep()))
            .unwrap_or(WOLF)
    };
    Draw(if state.turn.step == Step::Bury {
        Drawn::Buried(state.turn.drawn)
    } else if state.turn.step == Step::DrawToken {
        Drawn::Token(usual(state.bag))
    } else {
        Drawn::Animal(usual(state.expanded.animals))
    })
}

impl Heuristic {
    /// What `points` for each seat are worth to one of them.
    pub(in crate::bots::carcassonne) fn margin(
        &self,
        game: &Carcassonne,
        points: &BySeat<f32>,
        seat: Seat,
    ) -> f32 {
        let rivals: f32 = Seat::all(game.players())
            .filter(|&other| other != seat)
            .map(|rival| points[rival])
            .sum();
        points[seat] - self.survey.prices.weights.rival * rivals / (game.players() - 1) as f32
    }

    pub(in crate::bots::carcassonne) fn on_copy<T>(
        &mut self,
        game: &Carcassonne,
        state: &State,
        then: impl FnOnce(&mut Self, &mut State) -> T,
    ) -> T {
        self.count_work(state, 1);
        let mut copy = self.trials.states.pop().unwrap_or_else(|| new_state(game));
        copy.as_mut().clone_from(state);
        let result = then(self, &mut copy);
        self.trials.states.push(copy);
        result
    }

    /// Calls `then` with the legal moves that the style allows.
    pub(in crate::bots::carcassonne) fn with_moves<T>(
        &mut self,
        game: &Carcassonne,
        state: &State,
        then: impl FnOnce(&mut Self, &[Move]) -> T,
    ) -> T {
        let mut moves = self.trials.lists.pop().unwrap_or_default();
        let avoided = self.style.avoid;
        game.moves(state, &mut moves);
        moves.retain(|&choice| !avoided.has(choice));
        let result = then(self, &moves);
        self.trials.lists.push(moves);
        result
    }

    /// The rating of the best move of a decision within a trial.
    pub(in crate::bots::carcassonne) fn best_gain(
        &mut self,
        game: &Carcassonne,
        state: &State,
    ) -> f32 {
        let mut rated = self.trials.ratings.pop().unwrap_or_default();
        self.rate(game, state, &mut rated);
        let gain = Rated::best(&rated).gain;
        self.trials.ratings.push(rated);
        gain
    }

    /// Each seat's points after `choice`.
    fn points_after(
        &mut self,
        game: &Carcassonne,
        state: &State,
        choice: Move,
        look: Look,
    ) -> BySeat<f32> {
        self.on_copy(game, state, |bot, copy| {
            game.play(copy, choice);
            bot.finish_turn(game, copy, look)
        })
    }

    /// The margin after `choice` of the seat that makes it.
    pub(super) fn margin_after(
        &mut self,
        game: &Carcassonne,
        state: &State,
        choice: Move,
        look: Look,
    ) -> f32 {
        let points = self.points_after(game, state, choice, look);
        self.margin(game, &points, state.turn.seat)
    }

    /// Plays on to the choice of figure, or past it if there is none.
    pub(super) fn reach_the_figure(game: &Carcassonne, state: &mut State) {
        loop {
            match state.turn.step {
                Step::Bridge => game.play(state, Move::Decline),
                Step::Flock => game.play(state, Move::Herd),
                Step::Bury | Step::DrawToken | Step::DrawAnimal | Step::DrawLastAnimal => {
                    game.resolve(state, stand_in_draw(state));
                }
                Step::Lay
                | Step::Figure
                | Step::Portal
                | Step::Capture
                | Step::Exchange
                | Step::Dragon
                | Step::Castle
                | Step::Ransom
                | Step::Pick
                | Step::DrawTile
                | Step::Over => return,
            }
        }
    }

    /// Each seat's points once the turn has ended with no further figure. It uses `state` up.
    pub(super) fn finish_turn(
        &mut self,
        game: &Carcassonne,
        state: &mut State,
        look: Look,
    ) -> BySeat<f32> {
        Self::reach_the_figure(game, state);
        let sum = |a: BySeat<f32>, times: f32, b: BySeat<f32>| {
            BySeat::from_fn(|seat| a[seat] + times * b[seat])
        };
        let step = state.turn.step;
        if step == Step::Figure {
            game.play(state, Move::NoFigure);
            self.finish_turn(game, state, look)
        } else if step == Step::Dragon {
            let losses = self.expectations.losses_to_a_walk(game, state);
            game.end_walk(state, None);
            sum(self.finish_turn(game, state, look), -1.0, losses)
        } else if matches!(step, Step::Capture | Step::Exchange | Step::Castle) {
            self.with_moves(game, state, |bot, moves| {
                let first = bot.points_after(game, state, moves[0], Look::Whole);
                let mut best = first;
                for &choice in &moves[1..] {
                    let points = bot.points_after(game, state, choice, Look::Whole);
                    if bot.margin(game, &points, state.turn.seat)
                        > bot.margin(game, &best, state.turn.seat)
                    {
                        best = points;
                    }
                }
                if look == Look::Whole {
                    return best;
                }
                sum(bot.points_after(game, state, moves[0], look), 1.0, sum(best, -1.0, first))
            })
        } else {
            self.points(game, state, look)
        }
    }

    pub(super) fn points(&mut self, game: &Carcassonne, state: &State, look: Look) -> BySeat<f32> {
        let is_over = state.turn.step == Step::Over;
        match (look, is_over) {
            (Look::Whole, false) => self.forecast(game, state),
            (Look::Whole, true) => BySeat::from_fn(|seat| state.score(seat) as f32),
            (Look::Expansions, _) => {
                let terms =
                    if is_over { BySeat::default() } else { self.expectations.of(game, state) };
                let mut points = BySeat::default();
                for seat in Seat::all(game.players()) {
                    let player = &state.players[seat];
                    let scored: i32 =
                        UNRATED.iter().map(|&source| player.points_from(source)).sum();
                    points[seat] = scored as f32 + terms[seat].total();
                }
                points
            }
        }
    }

    /// For a decision with few moves.
    pub(in crate::bots::carcassonne) fn try_every_move(
        &mut self,
        game: &Carcassonne,
        state: &State,
        rated: &mut Vec<Rated<Move>>,
    ) {
        self.with_moves(game, state, |bot, moves| {
            for &choice in moves {
                let gain = bot.margin_after(game, state, choice, Look::Whole);
                rated.push(Rated { choice, gain });
            }
        });
    }
}
