//! Measures a few plans against each other, on shuffles that had no part in choosing them.
//!
//! Once every tile is drawn, all shuffles would repeat one line. Two other bots then play it too,
//! and the interval covers their results.

use std::ops::Range;

use rayon::prelude::*;

use super::analyst::FEWEST_SHUFFLES;
use super::holdings::{Difference, Held};
use super::{Analyst, Gap, Reviewed};
use crate::bots::Profile;
use crate::bots::search::{Length, Lines, Prospects, Search, guess};
use crate::chance::Seed;
use crate::game::{Next, Seat};
use crate::stats::{Confidence, Estimate, Moments, Sampled, Tally, tally};

/// Values are added up in thousandths of a point, and hundred-thousandths of a win.
const POINT: f64 = 1e3;
const WIN: f64 = 1e5;
/// What a shuffle that has not come up yet may hold, in points and in wins.
const RARE_POINTS: f64 = 20.0;
const RARE_WINS: f64 = 1.5;
/// How far better players might take a gap on lines to the end, as a share of its spread between
/// shuffles, and how far any gap, as a share of itself.
const PLAYERS_BIAS: f64 = 0.08;
const GAP_BIAS: f64 = 0.1;
/// A forecast's shortfall is at most so many times the gap.
const MOST_SHORTFALL: f64 = 2.0;
/// The guesses at any secrets on which a second opinion is given.
const OPINION_SHUFFLES: u32 = 4;
/// How far a chance of winning near a half may be from how often such games are won.
const MISCALIBRATION: f64 = 0.04;
/// A thread takes at least so many shuffles at once, since it must set up its bots for them.
const BATCH: usize = 4;

tally! {
    struct Sums {
        /// By plan, its chance of winning.
        wins: Vec<Moments>,
        /// By plan and then by other plan, what it gains over that one.
        point_gains: Vec<Moments>,
        win_gains: Vec<Moments>,
        /// Of just two plans, how much more the first has left.
        held: Held,
        /// The lines that stopped short of the end of the game.
        forecasts: u64,
    }
}

pub(super) struct Measurement<'a, G: Reviewed> {
    analyst: &'a Analyst<'a, G>,
    /// Read only through the view of `seat`.
    state: Box<G::State>,
    seat: Seat,
    seed: Seed,
    length: Length,
    level: Confidence,
    pub(super) plans: Vec<Vec<G::Move>>,
    /// The places of the plans that are still being played.
    pub(super) running: Vec<usize>,
    pub(super) shuffles: u32,
    sums: Sums,
    /// Those of other players, which the intervals must cover.
    opinions: Vec<Sums>,
    /// By plan, if all have been solved.
    solved: Option<Vec<Prospects>>,
}

impl<'a, G: Reviewed> Measurement<'a, G> {
    pub(super) fn new(
        analyst: &'a Analyst<'a, G>,
        search: &mut Search<G>,
        view: G::View<'_>,
        plans: Vec<Vec<G::Move>>,
        seed: Seed,
    ) -> Self {
        let game = analyst.game;
        let state = guess(game, view);
        let solver = &mut search.solver;
        let is_solvable = solver.prepare(game, &state, search.settings.iterations.into());
        let solve = |plan: &Vec<G::Move>| is_solvable.then(|| solver.after(game, &state, plan))?;
        let count = plans.len();
        Self {
            solved: plans.iter().map(solve).collect(),
            seat: game.next(&state).mover().expect("a plan has a seat to move"),
            length: analyst.length(&state, &plans),
            // Any pair may be picked out.
            level: Confidence::among(count * count.saturating_sub(1) / 2),
            running: (0..count).collect(),
            shuffles: 0,
            sums: Sums::default(),
            opinions: Vec::new(),
            analyst,
            state,
            seed,
            plans,
        }
    }

    pub(super) fn is_exact(&self) -> bool {
        self.solved.is_some()
    }

    /// Whether its lines stop short of the end.
    pub(super) fn forecasts(&self) -> bool {
        !self.is_exact() && self.length != Length::ToTheEnd
    }

    /// How many of its lines can be played in place of so many usual ones.
    pub(super) fn affords(&self, usual: u32) -> u32 {
        self.analyst.affords(usual, &self.state, self.length).max(FEWEST_SHUFFLES)
    }

    /// Past so many shuffles, luck is a small part of an interval.
    pub(super) fn enough_shuffles(&self) -> u32 {
        (16.0 / (self.bias() * self.bias())) as u32
    }

    fn bias(&self) -> f64 {
        if self.forecasts() { G::FORECAST_BIAS } else { PLAYERS_BIAS }
    }

    /// Plays those that are running on `more` shuffles.
    pub(super) fn play(&mut self, more: u32) {
        let numbers = self.shuffles..self.shuffles + more;
        self.sums.merge(&self.played(self.analyst.player(), &self.running, numbers));
        self.shuffles += more;
    }

    /// Once all is drawn, every shuffle repeats one line and the accidents of its player. So other
    /// players then play it too.
    pub(super) fn ask_other_players(&mut self) {
        if self.analyst.game.is_all_drawn(&self.state) && !self.is_exact() {
            let places: Vec<usize> = (0..self.plans.len()).collect();
            let shuffles = if G::HAS_SECRETS { OPINION_SHUFFLES } else { 1 };
            let opinion = |player| self.played(player, &places, 0..shuffles);
            self.opinions = self.analyst.other_players().into_par_iter().map(opinion).collect();
        }
    }

    /// The sums are the same on any threads.
    fn played(&self, player: &Profile<G>, places: &[usize], numbers: Range<u32>) -> Sums {
        let start = || (self.analyst.lines(player), Sums::default());
        let batches = numbers.into_par_iter().with_min_len(BATCH).fold(
            start,
            |(mut lines, mut sums), number| {
                self.play_shuffle(&mut lines, places, number, &mut sums);
                (lines, sums)
            },
        );
        batches.map(|(_, sums)| sums).reduce(Sums::default, |mut all, sums| {
            all.merge(&sums);
            all
        })
    }

    fn play_shuffle(&self, lines: &mut Lines<G>, places: &[usize], number: u32, sums: &mut Sums) {
        let game = self.analyst.game;
        let count = self.plans.len();
        lines.guess(game, game.view(&self.state, self.seat), self.seed, number);
        let shuffle = lines.shuffle(game, self.seed, number);
        let mut results = Vec::new();
        let mut holdings = Vec::new();
        for &place in places {
            let prospects = lines.play(game, &self.plans[place], &shuffle, self.length);
            let points = (POINT * f64::from(self.points(&prospects))).round() as i64;
            let wins = (WIN * f64::from(prospects.wins[self.seat])).round() as i64;
            results.push((place, points, wins));
            sums.forecasts += u64::from(game.next(&lines.state) != Next::Over);
            holdings.extend((count == 2).then(|| game.holdings(&mut lines.state)));
        }
        sums.wins.resize(count, Moments::default());
        sums.point_gains.resize(count * count, Moments::default());
        sums.win_gains.resize(count * count, Moments::default());
        for &(place, points, wins) in &results {
            sums.wins[place].add(wins);
            for &(other, other_points, other_wins) in &results {
                sums.point_gains[place * count + other].add(points - other_points);
                sums.win_gains[place * count + other].add(wins - other_wins);
            }
        }
        if let [first, second] = &holdings[..] {
            sums.held.add([first, second], self.seat, game.players());
        }
        (self.analyst.progress)(results.len() as u64);
    }

    /// The seat's margin, and what a bonus for the winner adds to it.
    fn points(&self, prospects: &Prospects) -> f32 {
        let players = self.analyst.game.players() as f32;
        let bonus = self.analyst.win_bonus * players / (players - 1.0);
        prospects.merit(self.seat, bonus)
    }

    pub(super) fn shuffles_of(&self, place: usize) -> u64 {
        self.sums.wins[place].deals()
    }

    /// What the plan at `place` gains over the one at `other`.
    pub(super) fn gap(&self, place: usize, other: usize) -> Gap {
        if place == other {
            return Gap::exact(0.0, 0.0);
        }
        if let Some(solved) = &self.solved {
            let [own, theirs] = [solved[place], solved[other]];
            return Gap::exact(
                rounded(self.points(&own) - self.points(&theirs), POINT),
                rounded(own.wins[self.seat] - theirs.wins[self.seat], WIN),
            );
        }
        let pair = place * self.plans.len() + other;
        let points = self.estimate(|sums| sums.point_gains[pair], POINT, RARE_POINTS);
        let wins = self.estimate(|sums| sums.win_gains[pair], WIN, RARE_WINS);
        let shortfall = if self.forecasts() { G::FORECAST_SHORTFALL } else { [0.0; 2] };
        Gap {
            points: understated(points, shortfall[0]),
            wins: within(understated(wins, shortfall[1]), -1.0),
        }
    }

    /// The seat's chance of winning after the plan at `place`.
    pub(super) fn win_chance(&self, place: usize) -> Estimate {
        if let Some(solved) = &self.solved {
            return Estimate::exact(rounded(solved[place].wins[self.seat], WIN));
        }
        let wins = &self.sums.wins[place];
        let luck = wins.per(WIN).mean(Confidence::SINGLE);
        let chance = luck.mean_or_zero();
        let bias = MISCALIBRATION * 2.0 * (chance * (1.0 - chance)).sqrt();
        let rare = RARE_WINS / wins.deals() as f64;
        let own = around(chance, [luck.reach().unwrap_or(0.0), rare, bias]);
        within(self.covering_opinions(own, |sums| sums.wins[place].per(WIN)), 0.0)
    }

    /// Its interval covers the luck that was met, luck too rare to have been met, and the errors of
    /// the bot that plays the lines. Those grow with how far the lines part, and with the gap.
    fn estimate(&self, gains: impl Fn(&Sums) -> Moments, scale: f64, rare: f64) -> Estimate {
        let own = gains(&self.sums);
        let sampled = own.per(scale);
        let luck = sampled.mean(self.level);
        let mean = luck.mean_or_zero();
        let spread = sampled.variance().unwrap_or(0.0).sqrt();
        let bias = match self.analyst.chosen_bot {
            Some(_) => 0.0,
            None => libm::hypot(self.bias() * spread, GAP_BIAS * mean),
        };
        let own = around(mean, [luck.reach().unwrap_or(0.0), rare / own.deals() as f64, bias]);
        self.covering_opinions(own, |sums| gains(sums).per(scale))
    }

    fn covering_opinions(&self, own: Estimate, values: impl Fn(&Sums) -> Sampled) -> Estimate {
        let opinions =
            self.opinions.iter().map(|sums| values(sums).mean(self.level).mean_or_zero());
        let ends = opinions.chain(own.low).chain(own.high);
        let low = ends.clone().fold(f64::INFINITY, f64::min);
        Estimate::new(own.mean_or_zero(), low, ends.fold(f64::NEG_INFINITY, f64::max))
    }

    /// The turns that followed the plans, unless the game always ended within them.
    pub(super) fn turns_on(&self) -> Option<u32> {
        match self.length {
            Length::Turns(turns) if self.sums.forecasts > 0 => Some(turns - 1),
            Length::Turns(_) | Length::UntilClear | Length::ToTheEnd => None,
        }
    }

    /// How much more of each holding the first of two plans leaves.
    pub(super) fn differences(&self) -> Vec<Difference> {
        self.sums.held.differences(G::HOLDINGS, self.analyst.game.players())
    }
}

/// Without the last bits of a sum of chances.
fn rounded(value: f32, scale: f64) -> f64 {
    (f64::from(value) * scale).round() / scale
}

/// With errors that are independent of each other.
fn around(mean: f64, reaches: [f64; 3]) -> Estimate {
    let reach = reaches.iter().map(|reach| reach * reach).sum::<f64>().sqrt();
    Estimate::new(mean, mean - reach, mean + reach)
}

/// Its interval reaches up to `shortfall` further, on the side away from zero.
fn understated(gap: Estimate, shortfall: f64) -> Estimate {
    let mean = gap.mean_or_zero();
    let further = (MOST_SHORTFALL * mean).clamp(-shortfall, shortfall);
    let [below, above] = gap.reaches();
    Estimate::new(mean, mean - below + further.min(0.0), mean + above + further.max(0.0))
}

/// From `least` to 1.
fn within(chance: Estimate, least: f64) -> Estimate {
    chance.map(|value| value.clamp(least, 1.0))
}
