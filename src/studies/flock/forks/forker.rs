//! What one choice gains over another: both are played on from one position, on one shuffle.

use std::ops::RangeInclusive;

use super::Rung;
use crate::arena::{Halt, Stop};
use crate::bots::Searched;
use crate::bots::search::{Length, Lines, Odds, Shuffle};
use crate::carcassonne::bag::{Token, WOLF};
use crate::carcassonne::moves::Drawn;
use crate::carcassonne::state::Step;
use crate::carcassonne::{Carcassonne, Draw, Move, State};
use crate::chance::Seed;
use crate::game::Game;
use crate::studies::flock::study::Bot;

/// One sample of a gain, for the seat that chooses.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sample {
    pub(crate) margin: f64,
    pub(crate) win_chance: f64,
    /// Whether a forecast stands for the rest of the game.
    pub(crate) is_short: bool,
}

impl Sample {
    pub(crate) fn plus(self, weight: f64, other: Self) -> Self {
        Self {
            margin: self.margin + weight * other.margin,
            win_chance: self.win_chance + weight * other.win_chance,
            is_short: self.is_short || other.is_short,
        }
    }
}

/// The two sides of a fork.
#[derive(Clone, Copy)]
pub(crate) enum Parting {
    GrowOrHerd,
    Moves { taking: Move, leaving: Move },
}

/// A move, the token that it draws, and its weight in the gain.
type Branch = (Move, Option<Token>, f64);

impl Parting {
    /// The wolf is not left to luck, but weighted by its chance.
    fn branches(self, at: &State, luck: Seed) -> Vec<Branch> {
        if let Self::Moves { taking, leaving } = self {
            return vec![(taking, None, 1.0), (leaving, None, -1.0)];
        }
        let wolves = u32::from(at.bag.count(WOLF));
        let sheep_tokens = at.bag.len() - wolves;
        let chance = |tokens| f64::from(tokens) / f64::from(at.bag.len());
        let mut branches = vec![(Move::Herd, None, -1.0)];
        if wolves > 0 {
            branches.push((Move::Grow, Some(WOLF), chance(wolves)));
        }
        if sheep_tokens > 0 {
            let token = at.bag.nth(wolves + luck.below(sheep_tokens));
            branches.push((Move::Grow, Some(token), chance(sheep_tokens)));
        }
        branches
    }
}

pub(crate) struct Forker<'a> {
    pub(crate) game: &'a Carcassonne,
    lines: Lines<Carcassonne>,
    stop: &'a Stop,
}

impl<'a> Forker<'a> {
    /// `bot` plays every seat of every line, and `forecaster` values where a short one stops.
    pub(crate) fn new(
        game: &'a Carcassonne,
        [bot, forecaster]: [&Bot; 2],
        odds: Odds,
        stop: &'a Stop,
    ) -> Self {
        let player = bot.player(game, stop.0.clone());
        Self { game, lines: Lines::new(game, player, forecaster.evaluator(game), odds), stop }
    }

    /// The mean over so many `shuffles`, by lines of one length.
    pub(crate) fn mean(
        &mut self,
        at: &State,
        parting: Parting,
        rung: Rung,
        series: Seed,
        shuffles: u32,
    ) -> Result<Sample, Halt> {
        (0..shuffles).try_fold(Sample::default(), |mean, number| {
            let samples = self.samples(at, parting, rung..=rung, series, number)?;
            Ok(mean.plus(1.0 / f64::from(shuffles), samples[0]))
        })
    }

    /// One for each of `rungs`, from the same lines, on the `number`th shuffle of a series.
    pub(crate) fn samples(
        &mut self,
        at: &State,
        parting: Parting,
        rungs: RangeInclusive<Rung>,
        series: Seed,
        number: u32,
    ) -> Result<Vec<Sample>, Halt> {
        let rungs = Rung::ALL.into_iter().filter(|rung| rungs.contains(rung));
        let lengths: Vec<Length> = rungs.map(|rung| length(self.game, at, rung)).collect();
        let mut gains = vec![Sample::default(); lengths.len()];
        self.lines.start.as_mut().clone_from(at);
        let shuffle = self.lines.shuffle(self.game, series, number);
        let luck = series.named("sheep").child(number.into());
        for (choice, token, weight) in parting.branches(at, luck) {
            self.begin(at, choice, token);
            for (gain, &length) in gains.iter_mut().zip(&lengths) {
                *gain = gain.plus(weight, self.play_on(&shuffle, length));
            }
            self.stop.check()?;
        }
        Ok(gains)
    }

    fn begin(&mut self, at: &State, choice: Move, token: Option<Token>) {
        let state = &mut self.lines.state;
        let seat = at.turn.seat;
        state.as_mut().clone_from(at);
        self.game.play(state, choice);
        if let Some(token) = token {
            self.game.resolve(state, Draw(Drawn::Token(token)));
        }
        if at.turn.step == Step::Flock {
            // Token luck is keyed by this count, so all branches meet the same later tokens.
            state.players[seat].counts.tokens_drawn = at.players[seat].counts.tokens_drawn + 1;
        }
    }

    fn play_on(&mut self, shuffle: &Shuffle<Carcassonne>, length: Length) -> Sample {
        let seat = self.lines.start.turn.seat;
        let prospects = self.lines.finish(self.game, shuffle, length);
        Sample {
            margin: prospects.margins[seat].into(),
            win_chance: prospects.wins[seat].into(),
            is_short: length != Length::ToTheEnd,
        }
    }
}

/// A line that would stop near the end goes on to it.
pub(crate) fn length(game: &Carcassonne, at: &State, rung: Rung) -> Length {
    let turns = rung.turns().filter(|&turns| !game.is_ending(at, turns));
    turns.map_or(Length::ToTheEnd, Length::Turns)
}
