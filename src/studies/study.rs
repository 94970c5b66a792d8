//! What every study can do.

use super::Resolved;
use super::exploit::ExploitResults;
use super::flock::FlockResults;
use super::training::TrainingResults;
use super::tuning::TuningResults;
use super::versus::{Cost, Standings};
use crate::arena::{DryRun, RunError, Runner};
use crate::input::settings::SpannedTable;
use crate::input::{Assignment, InputError, TextFile};

/// What a study found, as plain data. `report` puts it into words.
pub(crate) enum Results {
    Match(Box<Standings>),
    Flock(Box<FlockResults>),
    Exploit(Box<ExploitResults>),
    Tune(Box<TuningResults>),
    Train(Box<TrainingResults>),
    Balance(Box<super::balance::Results>),
    Assess(Box<super::assess::Results>),
}

/// An experiment whose every input has been checked, ready to play.
pub(crate) trait Study {
    fn resolved(&self) -> &Resolved;

    /// Refuses a question that no games could answer. It is asked only before playing, so that a
    /// stored results folder still opens.
    fn check_worth_playing(&self) -> Result<(), InputError> {
        Ok(())
    }

    /// Runs its stages in turn. All that it reports follows from their tallies.
    fn play(&self, runner: &Runner) -> Result<Results, RunError>;

    /// Lists the stages that it may play, for a dry run.
    fn plan_stages(&self, dry_run: &mut DryRun) -> Result<(), RunError>;

    /// What the last run cost. It differs from run to run, so it is no part of the results.
    fn costs(&self) -> Vec<Cost> {
        Vec::new()
    }
}

/// The keys at the top of an experiment, among which a study finds its own.
pub(super) fn top_keys(file: &TextFile) -> Result<Vec<Assignment>, InputError> {
    let keys = file.parse::<SpannedTable>()?.into_iter();
    Ok(keys
        .map(|(key, value)| Assignment::new(key.get_ref(), value, &file.place(key.span())))
        .collect())
}
