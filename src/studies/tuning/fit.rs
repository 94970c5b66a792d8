//! Fits weights by simultaneous perturbation: in each deal, a bot with every weight nudged one way
//! plays the bot with the opposite nudges, and each weight moves towards the side that won.
//!
//! The fit is the mean of the last two fifths of the rounds. All weights are nudged at once, so it
//! is the bot that plays best with every weight that far off. With a large nudge that is a cautious
//! bot, which for one thing farms too little.

use crate::arena::{DryRun, Entrant, Games, Halt, Outline, RunError, Runner, deals_in_a_block};
use crate::bots::Profile;
use crate::chance::Seed;
use crate::games::Studied;
use crate::input::settings::{Domain, Real};
use crate::input::{Assignment, InputError, Setting};
use crate::stats::{Moments, Named, tally};
use crate::studies::duel::{Deal, DuelStage, Entrants};

/// The most that a round moves a weight, as a share of its range.
const STEP: f32 = 0.08;
/// The first round moves a weight by this many steps for each standard error of evidence.
const PACE: f32 = 0.25;

/// How far each weight is nudged, as a share of its range. The fit is the best bot for play with
/// all its weights that far off, so a large nudge finds a cautious bot and not the best one. A
/// small one needs more deals.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Nudge(f32);

impl Nudge {
    pub(crate) const KEY: &str = "nudge";
    const SHARES: Real = Real(0.001..=0.5);
    pub(super) const DEFAULT: Self = Self(0.03);

    pub(crate) fn read(given: Option<&Assignment>) -> Result<Self, InputError> {
        given.map_or(Ok(Self::DEFAULT), |given| given.read(&Self::SHARES).map(Self))
    }

    /// Its value in a stored experiment.
    pub(crate) fn stored(self) -> toml::Value {
        Self::SHARES.write(&self.0)
    }
}

/// One fit. Its stages are `NAME-1` and so on.
pub(crate) struct Fit<'a, G: Studied> {
    pub(crate) name: &'a str,
    pub(crate) game: &'a G,
    pub(crate) start: &'a Profile<G>,
    pub(crate) rounds: u32,
    /// Of each round.
    pub(crate) deals: u64,
    pub(crate) nudge: Nudge,
}

/// One weight while it is being fitted.
#[derive(Clone)]
struct Knob {
    key: String,
    value: f32,
    range: (f32, f32),
}

impl Knob {
    fn moved(&self, share: f32) -> f32 {
        let (low, high) = self.range;
        (self.value + share * (high - low)).clamp(low, high)
    }
}

fn with_weights<G: Studied>(
    bot: &Profile<G>,
    knobs: &[Knob],
    value: &dyn Fn(usize) -> f32,
) -> Result<Profile<G>, RunError> {
    let mut bot = bot.clone();
    for (at, knob) in knobs.iter().enumerate() {
        // Three decimals keep bot files readable, and are far finer than the fit.
        let rounded = (value(at) * 1000.0).round() / 1000.0;
        let value = rounded.clamp(knob.range.0, knob.range.1);
        bot.evaluation.set(&Assignment::new(&knob.key, value, "tune"))?;
    }
    Ok(bot)
}

fn knobs_of<G: Studied>(bot: &Profile<G>, game: &G) -> Vec<Knob> {
    let knob = |Setting { key, value, range, .. }| {
        Some(Knob { key, value: value.as_float()? as f32, range: range? })
    };
    bot.weights(game).into_iter().filter_map(knob).collect()
}

pub(crate) struct Fitted<G: Studied> {
    pub(crate) bot: Profile<G>,
    /// Of the weights that were fitted. Stored rounds may have had fewer than the bot has.
    pub(crate) keys: Vec<String>,
    pub(crate) deals: u64,
    pub(crate) games: u64,
    pub(crate) partial: bool,
}

impl<G: Studied> Fit<'_, G> {
    pub(crate) fn plan(&self, dry_run: &mut DryRun) -> Result<(), RunError> {
        let Self { name, game, start, rounds, .. } = *self;
        let round = self.round(&knobs_of(start, self.game), 1)?;
        let games = Games::AtMost(game.players() as u64);
        dry_run.add_like(&round, games, &format!("{name}-1 to {name}-{rounds}"), rounds.into())
    }

    pub(crate) fn run(&self, runner: &Runner) -> Result<Fitted<G>, RunError> {
        let Self { start, rounds, .. } = *self;
        let mut knobs = knobs_of(start, self.game);
        let keys = knobs.iter().map(|knob| knob.key.clone()).collect();
        let mut fitted = Fitted { bot: start.clone(), keys, deals: 0, games: 0, partial: false };
        let mut history = Vec::new();
        for number in 1..=rounds {
            let played = runner.run(&self.round(&knobs, number)?)?;
            fitted.deals += played.deals;
            fitted.games += played.tally.games;
            if played.deals > 0 {
                fitted.keys.retain(|key| played.tally.slopes.get(key).is_some());
            }
            if played.partial {
                fitted.partial = true;
                break;
            }
            let pace = PACE / (1.0 + 3.0 * (number - 1) as f32 / rounds as f32);
            for knob in &mut knobs {
                let evidence = played.tally.slopes.get(&knob.key).map_or(0.0, evidence);
                knob.value = knob.moved((pace * evidence).clamp(-1.0, 1.0) * STEP);
            }
            history.push(knobs.clone());
        }
        // The steps are noisy, so the fit is the mean of the later ones.
        let later = &history[history.len() * 3 / 5..];
        if !later.is_empty() {
            let mean = |at: usize| {
                later.iter().map(|knobs| knobs[at].value).sum::<f32>() / later.len() as f32
            };
            fitted.bot = with_weights(start, &knobs, &mean)?;
        }
        Ok(fitted)
    }

    /// Its entrants are, for each direction, the bot nudged along it and the bot nudged against it.
    fn round(&self, knobs: &[Knob], number: u32) -> Result<DuelStage<'_, G, Slopes>, RunError> {
        let name = format!("{}-{number}", self.name);
        let directions = directions(&name, knobs.len());
        let keys: Vec<String> = knobs.iter().map(|knob| knob.key.clone()).collect();
        let mut bots = Vec::new();
        for direction in &directions {
            for side in [1, -1] {
                let nudged =
                    |at: usize| knobs[at].moved(f32::from(side * direction[at]) * self.nudge.0);
                bots.push(with_weights(self.start, knobs, &nudged)?);
            }
        }
        let block_deals = deals_in_a_block(2 * self.start.cost());
        let inputs = bots[0].fingerprint() + &bots[1].fingerprint();
        Ok(DuelStage {
            outline: Outline::new(&name, self.deals, block_deals, inputs),
            tables: Entrants::one_table(self.game, bots),
            tally: Box::new(move |deal, slopes| play(&keys, &directions, deal, slopes)),
        })
    }
}

/// The mean in standard errors.
fn evidence(slope: &Moments) -> f32 {
    let sampled = slope.per(1.0);
    let mean = sampled.mean(crate::stats::Confidence::SINGLE).mean.unwrap_or(0.0);
    let error = sampled.variance().map_or(0.0, |variance| (variance / slope.deals() as f64).sqrt());
    if error > 0.0 { (mean / error) as f32 } else { 0.0 }
}

tally! {
    struct Slopes {
        games: u64,
        /// For each weight, the margin of the side that had it nudged up.
        slopes: Named<Moments>,
    }
}

/// For each direction of the round `name`, 1 or -1 for each weight.
fn directions(name: &str, weights: usize) -> Vec<Vec<i8>> {
    // Columns of a Hadamard matrix, so that over a cycle no weight's slope leaks into another's.
    let cycle = weights.next_power_of_two();
    let mut rng = Seed::new(0).named(name).rng();
    let mut columns: Vec<(usize, u32)> = (0..cycle).map(|column| (column, rng.below(2))).collect();
    rng.shuffle(&mut columns);
    let sign = |row: usize, &(column, flip): &(usize, u32)| {
        if ((row & column).count_ones() + flip).is_multiple_of(2) { 1 } else { -1 }
    };
    let direction = |row| columns[..weights].iter().map(|column| sign(row, column)).collect();
    (0..cycle).map(direction).collect()
}

fn play<G: Studied>(
    keys: &[String],
    directions: &[Vec<i8>],
    deal: &mut Deal<'_, '_, G>,
    tally: &mut Slopes,
) -> Result<(), Halt> {
    let cycle = directions.len() as u64;
    let direction = (deal.id.number % cycle) as usize;
    let sides = [0, 1].map(|side| Entrant((2 * direction + side) as u16));
    // The sides take turns at holding the odd seat.
    let odd = (deal.id.number / cycle % 2) as usize;
    let seats: Vec<Entrant> = (0..deal.players).map(|seat| sides[(seat + odd) % 2]).collect();
    let margin = deal.rotate(&seats, sides[0])?.margin;
    tally.games += deal.games;
    for (slope, &sign) in tally.slopes.columns(keys).zip(&directions[direction]) {
        slope.add(margin * i64::from(sign));
    }
    Ok(())
}
