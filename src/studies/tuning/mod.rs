//! Which weights does self-play favour, and are they really better?

mod fit;

use std::path::Path;

use fit::Fitted;
pub(crate) use fit::{Fit, Nudge};
use serde::Deserialize;
use serde_json::json;
use toml::Spanned;

use super::duel::{Duel, DuelTally};
use super::performance::Strength;
use super::{Parameters, Resolved, Study};
use crate::arena::{DryRun, Games, Played, RunError, Runner};
use crate::bots::{BotSpec, Profile};
use crate::games::Studied;
use crate::input::settings::{Switch, Whole};
use crate::input::{Assignment, InputError, TextFile};
use crate::report::findings::{
    Axis, Chart, Findings, Gallery, Plot, Series, Table, opening, row, strength,
};
use crate::report::studies::{changed_rules, conditions};
use crate::words::{Unit, grouped, phrases};

pub(crate) const ROUNDS: Whole<u32> = Whole(1..=1000);
const DEFAULT_DEALS: u64 = 2048;
/// The confirmation plays the deals of this many rounds.
const CONFIRMING_ROUNDS: u64 = 4;
/// The name of the fitted bot's file in the results folder.
const BOT_FILE: &str = "tuned.toml";

/// The part of an experiment that is a tuning's own.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(crate) bot: BotSpec,
    pub(crate) rounds: u32,
    /// Start from the untuned weights instead of the bot's.
    pub(crate) fresh: bool,
    pub(crate) nudge: Nudge,
}

#[derive(Deserialize)]
struct PlanFile {
    bot: Option<Spanned<toml::Value>>,
    rounds: Option<Spanned<toml::Value>>,
    fresh: Option<Spanned<toml::Value>>,
    nudge: Option<Spanned<toml::Value>>,
}

impl Plan {
    pub(super) const KEYS: &[&str] = &["bot", "rounds", "fresh", Nudge::KEY];
    pub(crate) const DEFAULT_ROUNDS: u32 = 30;

    pub(super) fn read(file: &TextFile, folder: &Path) -> Result<Self, InputError> {
        let PlanFile { bot, rounds, fresh, nudge } = file.parse()?;
        let given = |key, value: Spanned<toml::Value>| {
            Assignment::new(key, value.get_ref().clone(), &file.place(value.span()))
        };
        Ok(Self {
            bot: match bot {
                Some(bot) => BotSpec::from_value(bot.get_ref(), folder, &file.place(bot.span()))?,
                None => BotSpec::built_in("greedy")?,
            },
            rounds: rounds
                .map_or(Ok(Self::DEFAULT_ROUNDS), |rounds| given("rounds", rounds).read(&ROUNDS))?,
            fresh: fresh.map_or(Ok(false), |fresh| given("fresh", fresh).read(&Switch))?,
            nudge: Nudge::read(nudge.map(|it| given(Nudge::KEY, it)).as_ref())?,
        })
    }
}

pub(crate) struct Tuning<G: Studied> {
    game: G,
    start: Profile<G>,
    rounds: u32,
    deals: u64,
    nudge: Nudge,
    resolved: Resolved,
}

impl<G: Studied> Tuning<G> {
    pub(crate) fn new(parameters: &Parameters, plan: &Plan) -> Result<Self, InputError> {
        let setup = parameters.setup::<G>()?;
        let game = G::build(&setup)?;
        let mut start = Profile::<G>::new(&plan.bot)?;
        if !start.evaluates() {
            return Err(InputError::new(format!("bot `{}` has no evaluation to tune", start.name)));
        }
        if start.network().is_some() {
            let fault =
                format!("bot `{}` plays by a network; `train --bot` improves that", start.name);
            return Err(InputError::new(fault));
        }
        if plan.fresh {
            start.forget_fit(&game)?;
            start.name = format!("untuned {}", start.name);
        }
        let deals = parameters.deals.unwrap_or(DEFAULT_DEALS);
        let resolved = Resolved::new("tune", parameters, &setup, &game, deals)
            .with("rounds", plan.rounds)
            .with_bot("bot", &start, &[&game])
            .with(Nudge::KEY, plan.nudge.stored());
        Ok(Self { game, start, rounds: plan.rounds, deals, nudge: plan.nudge, resolved })
    }

    fn fit(&self) -> Fit<'_, G> {
        let Self { ref game, ref start, rounds, deals, nudge, .. } = *self;
        Fit { name: "round", game, start, rounds, deals, nudge }
    }

    fn findings(&self, fitted: &Fitted<G>, confirmed: &Played<DuelTally>) -> Findings {
        let players = self.game.players() as f64;
        let result = confirmed.tally.strength(&self.game);
        let Strength { win_rate, margin } = result;
        let mut answer = match confirmed.deals {
            0 => vec!["The run stopped before the fitted weights were confirmed.".to_owned()],
            deals => vec![
                opening(
                    confirmed.partial,
                    strength::openings("The tuned bot", &self.start.name, &result),
                ),
                strength::evidence(deals, self.game.players(), &result),
            ],
        };
        answer.push(format!("The bot is {BOT_FILE} in the results folder."));
        let (before, mut after) =
            (self.start.weights(&self.game), fitted.bot.evaluation.settings());
        after.retain(|new| before.iter().any(|old| old.key == new.key));
        let rows = before
            .iter()
            .zip(&after)
            .map(|(old, new)| row![&old.key, old.value.as_float(), new.value.as_float()]);
        let weights = Table::new("weights", "Weights")
            .note("These are settings that play well together, not estimates.")
            .text("weight", "Weight")
            .number("start", "Start", Unit::POINTS.decimals(3))
            .number("fitted", "Fitted", Unit::POINTS.decimals(3));
        let plot = Plot::Intervals {
            labels: vec!["tuned bot".to_owned()],
            series: vec![Series::new("", [win_rate])],
        };
        let chart = Chart::new(
            "confirmation",
            "Against the starting weights",
            Axis::new("Share of games won", Unit::PERCENT),
            plot,
        );
        let about = format!("Fitted by self-play, starting from {}.", self.start.name);
        Findings {
            title: format!("Tuning {}", self.start.name),
            answer,
            tested: vec![format!(
                "{}: {} games of self-play, then {} against the start.",
                phrases::game(&self.game),
                grouped(fitted.games),
                grouped(confirmed.tally.games)
            )],
            summary: json!({
                "deals": fitted.deals + confirmed.deals,
                "games": fitted.games + confirmed.tally.games,
                "confirmation": { "deals": confirmed.deals, "win_rate": win_rate, "margin": margin },
                "weights": after.iter().map(|weight| (&weight.key, json!(weight.value))).collect::<serde_json::Value>(),
            }),
            tables: vec![weights.rows(rows)],
            charts: vec![chart.reference(1.0 / players, "even share")],
            files: vec![(BOT_FILE.to_owned(), fitted.bot.file(&about))],
            method: vec![
                conditions(&self.resolved) + &changed_rules(&self.game.changed_rules()),
                format!(
                    "In each of {} rounds of {} deals, bots with all weights nudged in opposite directions play each other, and each weight moves towards the side with the better margin. The fit is the mean of the later rounds.",
                    self.rounds,
                    grouped(self.deals)
                ),
            ],
            caveats: self.game.caveats(),
            galleries: Gallery::of_own_sets(&self.game),
            partial: confirmed.partial,
            ..Findings::default()
        }
    }
}

impl<G: Studied> Study for Tuning<G> {
    fn resolved(&self) -> &Resolved {
        &self.resolved
    }

    fn plan_stages(&self, dry_run: &mut DryRun) -> Result<(), RunError> {
        let (game, bots) = (&self.game, [self.start.clone(), self.start.clone()]);
        self.fit().plan(dry_run)?;
        let confirmation =
            Duel { name: "confirm".to_owned(), game, bots, deals: CONFIRMING_ROUNDS * self.deals };
        dry_run.add(&confirmation, Games::Exactly(game.players() as u64))
    }

    fn play(&self, runner: &Runner) -> Result<super::Results, RunError> {
        let fitted = self.fit().run(runner)?;
        let bots = [fitted.bot.clone(), self.start.clone()];
        let deals = CONFIRMING_ROUNDS * self.deals;
        let confirmed =
            runner.run(&Duel { name: "confirm".to_owned(), game: &self.game, bots, deals })?;
        Ok(super::Results::Tune(Box::new(self.findings(&fitted, &confirmed))))
    }
}
