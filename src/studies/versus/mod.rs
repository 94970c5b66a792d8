//! Which bot is stronger, and how sure is that?

mod findings;
mod tally;

use std::path::Path;

use serde::Deserialize;
use toml::Spanned;

use super::findings::Findings;
use super::{Experiment, Resolved, Studied, Study};
use crate::arena::{
    DealId, Entrant, Halt, Lineup, Luck, Output, Recorder, RunError, Runner, Stage, Stop, Stream,
    Table, deals_in_a_block,
};
use crate::bots::{BotSpec, Profile};
use crate::input::{InputError, TextFile};
use tally::{DealSums, MatchTally};

/// The part of an experiment that is a match's own.
#[derive(Clone, Debug, Default)]
pub(crate) struct Plan {
    pub(crate) bots: Vec<BotSpec>,
}

#[derive(Deserialize)]
struct PlanFile {
    bots: Vec<Spanned<toml::Value>>,
}

impl Plan {
    pub(super) const KEYS: &[&str] = &["bots"];

    pub(super) fn read(file: &TextFile, folder: &Path) -> Result<Self, InputError> {
        let read = |bot: &Spanned<toml::Value>| {
            BotSpec::from_value(bot.get_ref(), folder, &file.place(bot.span()))
        };
        Ok(Self { bots: InputError::collect(file.parse::<PlanFile>()?.bots.iter().map(read))? })
    }
}

pub(crate) struct Match<G: Studied> {
    game: G,
    /// The bots as the user listed them.
    profiles: Vec<Profile<G>>,
    /// For each of them, the first that behaves the same. Only those are seated.
    entrants: Vec<Entrant>,
    lineup: Lineup,
    deals: u64,
    resolved: Resolved,
    recorder: Option<Recorder>,
}

impl<G: Studied> Match<G> {
    pub(crate) fn new(experiment: &Experiment, plan: &Plan) -> Result<Self, InputError> {
        let setup = experiment.setup::<G>()?;
        let game = G::build(&setup)?;
        let profiles = InputError::collect(plan.bots.iter().map(Profile::<G>::new))?;
        if !(1..=game.players()).contains(&profiles.len()) {
            let fault = format!(
                "a match of {0} players takes 1 to {0} bots, not {1}",
                game.players(),
                profiles.len()
            );
            return Err(InputError::new(fault));
        }
        let behaviours: Vec<_> = profiles.iter().map(Profile::behaviour).collect();
        let first_like = |own| behaviours.iter().take_while(|&other| other != own).count();
        let entrants: Vec<_> =
            behaviours.iter().map(|own| Entrant(first_like(own) as u16)).collect();
        let lineup = Lineup::new(&entrants, game.players());
        let deals = experiment.deals.unwrap_or_else(|| default_deals(&profiles));
        let bots: Vec<_> = profiles.iter().map(Profile::resolved).collect();
        let resolved = Resolved::new("match", experiment, &setup, &game, deals).with("bots", bots);
        let recorder = experiment.record.as_ref().map(|path| {
            let names = profiles.iter().map(|profile| profile.name.clone()).collect();
            Recorder::new(path, &game, &setup, names, experiment.seed)
        });
        Ok(Self { game, profiles, entrants, lineup, deals, resolved, recorder })
    }
}

/// Enough for an interval of about one percentage point, unless that would take many minutes.
fn default_deals<G: Studied>(profiles: &[Profile<G>]) -> u64 {
    match profiles.iter().map(Profile::cost).max() {
        Some(..=1000) => 10_000,
        _ => 100,
    }
}

impl<G: Studied> Stage for Match<G> {
    type Tally = MatchTally;
    type Worker<'a> = (Table<'a, G>, DealSums);

    fn name(&self) -> String {
        "match".to_owned()
    }

    fn deals(&self) -> u64 {
        self.deals
    }

    fn block_deals(&self) -> u64 {
        deals_in_a_block(self.profiles.iter().map(Profile::cost).max().unwrap_or(1))
    }

    fn streams(&self) -> Vec<Stream> {
        self.recorder.iter().map(Recorder::stream).collect()
    }

    fn worker<'a>(&'a self, stop: &'a Stop) -> Self::Worker<'a> {
        (
            Table::new(&self.game, &self.profiles, stop),
            DealSums::new::<G>(self.profiles.len(), self.game.players()),
        )
    }

    fn play(
        &self,
        (table, sums): &mut Self::Worker<'_>,
        deal: DealId,
        output: &mut Output<MatchTally>,
    ) -> Result<(), Halt> {
        let luck = Luck::new(&self.game, self.game.start(), deal.seed);
        let seatings = self.lineup.seatings(deal.seed);
        sums.begin(&mut output.tally);
        for seating in &seatings.games {
            let outcome = table.play(seating, &luck)?;
            if let Some(recorder) = &self.recorder {
                output.rows[0].extend(recorder.line(
                    &self.game,
                    deal,
                    seating,
                    &table.events,
                    None,
                ));
            }
            sums.add_game(table, &outcome, seating, seatings.weight, &mut output.tally);
        }
        sums.finish(&mut output.tally);
        Ok(())
    }
}

impl<G: Studied> Study for Match<G> {
    fn resolved(&self) -> &Resolved {
        &self.resolved
    }

    fn run(&self, runner: &Runner) -> Result<Findings, RunError> {
        Ok(self.findings(runner.run(self)?))
    }

    fn record_deal(&self, deal: u64) -> Result<Vec<u8>, RunError> {
        self.recorder.as_ref().map_or(Ok(Vec::new()), |recorder| recorder.play_again(self, deal))
    }
}
