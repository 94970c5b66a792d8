//! What every study can do.

use super::Resolved;
use super::versus::{Cost, Standings};
use crate::arena::{DryRun, RunError, Runner};
use crate::input::InputError;
use crate::report::findings::Findings;

/// What a study found, as plain data. `report` puts it into words.
pub(crate) enum Results {
    Match(Box<Standings>),
    Flock(Box<Findings>),
    Exploit(Box<Findings>),
    Tune(Box<Findings>),
    Train(Box<Findings>),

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
