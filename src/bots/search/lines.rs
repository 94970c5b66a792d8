//! Lines of play: a plan, some turns of a bot, and a forecast from where they stop.

use super::{Odds, Prospects, Searched};
use crate::bots::{Evaluator, Player};
use crate::chance::{Rng, Seed};
use crate::game::{Next, Seat};

/// Where a line stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Length {
    /// After so many turns, the present one included.
    Turns(u32),
    /// Where the evaluation needs no search to see the end.
    UntilClear,
    ToTheEnd,
}

/// The luck that all the plans of a decision meet in turn.
pub(crate) struct Shuffle<G: Searched> {
    pub(super) deal: G::Deal,
    /// For the choices of the bot that plays the lines.
    pub(super) rng: Rng,
}

pub(crate) struct Lines<G: Searched> {
    /// It has every seat, and sees only that seat's view.
    player: Player<G>,
    pub(super) evaluator: Box<dyn Evaluator<G>>,
    pub(super) odds: Odds,
    /// Where the lines start, with a guess at any secrets.
    pub(crate) start: Box<G::State>,
    /// Where the last one has got to.
    pub(crate) state: Box<G::State>,
}

impl<G: Searched> Lines<G> {
    pub(crate) fn new(
        game: &G,
        player: Player<G>,
        evaluator: Box<dyn Evaluator<G>>,
        odds: Odds,
    ) -> Self {
        let [start, state] = [(); 2].map(|()| Box::new(game.start().clone()));
        Self { player, evaluator, odds, start, state }
    }

    /// Makes `start` the `number`th of a series of guesses at the position behind `view`.
    pub(crate) fn guess(&mut self, game: &G, view: G::View<'_>, series: Seed, number: u32) {
        let seed = series.child(const { Seed::label("secrets") }).child(number.into());
        game.sample(view, &mut seed.rng(), &mut self.start);
    }

    /// The `number`th of a series of shuffles of what is undrawn in `start`.
    pub(crate) fn shuffle(&self, game: &G, series: Seed, number: u32) -> Shuffle<G> {
        let choices = series.child(const { Seed::label("choices") }).child(number.into());
        Shuffle { deal: game.deal_in_series(&self.start, series, number), rng: choices.rng() }
    }

    /// Plays one line from `start`.
    pub(crate) fn play(
        &mut self,
        game: &G,
        plan: &[G::Move],
        shuffle: &Shuffle<G>,
        length: Length,
    ) -> Prospects {
        self.begin(game, plan, shuffle);
        self.finish(game, shuffle, length)
    }

    /// What a position promises, as far as `seat` can see. A forecast is good only between turns, so
    /// a turn that has begun is played out first.
    pub(crate) fn outlook(&mut self, game: &G, state: &G::State, seat: Seat) -> Prospects {
        const LINES: u32 = 16;
        if game.next(state) == Next::Over {
            return Prospects::at_the_end(&game.outcome(state), game.players());
        }
        let turns = u32::from(game.next(state) != Next::Draw);
        let lines = if G::HAS_SECRETS || turns > 0 { LINES } else { 1 };
        let series = Seed::new(0);
        let mut mean = Prospects::default();
        for number in 0..lines {
            self.guess(game, game.view(state, seat), series, number);
            let shuffle = self.shuffle(game, series, number);
            mean.add(&self.play(game, &[], &shuffle, Length::Turns(turns)), 1.0 / lines as f32);
        }
        mean
    }

    /// Makes the moves of `plan`, and the unseen draws between them.
    pub(super) fn begin(&mut self, game: &G, plan: &[G::Move], shuffle: &Shuffle<G>) {
        self.state.as_mut().clone_from(&self.start);
        for &choice in plan {
            while game.next(&self.state) == Next::Draw {
                let draw = game.dealt(&self.state, &shuffle.deal);
                game.resolve(&mut self.state, draw);
            }
            game.play(&mut self.state, choice);
        }
    }

    /// What comes next in the line: `Over` if it stops here.
    pub(super) fn next(&self, game: &G, length: Length) -> Next {
        let next = game.next(&self.state);
        let is_clear = |seat| self.evaluator.needs_no_search(game.view(&self.state, seat));
        let stops = match length {
            Length::Turns(turns) if game.turn(&self.state) >= game.turn(&self.start) + turns => {
                true
            }
            Length::Turns(_) | Length::UntilClear => next.mover().is_some_and(is_clear),
            Length::ToTheEnd => false,
        };
        if stops { Next::Over } else { next }
    }

    /// Plays on from `state`.
    pub(crate) fn finish(&mut self, game: &G, shuffle: &Shuffle<G>, length: Length) -> Prospects {
        let mut rng = shuffle.rng.clone();
        loop {
            match self.next(game, length) {
                Next::Move(seat) => {
                    let choice = self.player.choose(game, game.view(&self.state, seat), &mut rng);
                    game.play(&mut self.state, choice);
                }
                Next::Draw => {
                    let draw = game.dealt(&self.state, &shuffle.deal);
                    game.resolve(&mut self.state, draw);
                }
                Next::Over if game.next(&self.state) == Next::Over => {
                    return Prospects::at_the_end(&game.outcome(&self.state), game.players());
                }
                Next::Over => return self.odds.prospects(game, &self.state, &mut *self.evaluator),
            }
        }
    }
}
