//! One module for each question, and what they share.

pub(crate) mod advice;
mod balance;
pub(crate) mod bench;
mod experiment;
pub(crate) mod findings;
pub(crate) mod flock;
mod folder;
mod games;
mod resolved;
mod shipped;
pub(crate) mod tuning;
pub(crate) mod versus;

pub(crate) use experiment::{DEALS, Experiment, Question, SEEDS};
pub(crate) use folder::{Definition, EXPERIMENT_FILE, Folder};
pub(crate) use games::{GameKind, Studied, with_game};
pub(crate) use resolved::Resolved;
pub(crate) use shipped::{SHIPPED, find_experiment, shipped};

use crate::arena::{Rehearsal, RunError, Runner};
use crate::input::InputError;
use findings::Findings;

/// An experiment whose every input has been checked, ready to play.
pub(crate) trait Study {
    fn resolved(&self) -> &Resolved;

    /// Refuses a question that no games could answer. It is asked only before playing, so that a
    /// stored results folder still opens.
    fn check_worth_playing(&self) -> Result<(), InputError> {
        Ok(())
    }

    /// Runs its stages in turn. All that it reports follows from their tallies.
    fn run(&self, runner: &Runner) -> Result<Findings, RunError>;

    /// Lists the stages that `run` may play, for a dry run.
    fn rehearse(&self, rehearsal: &mut Rehearsal) -> Result<(), RunError>;

    /// What the last run cost. It differs from run to run, so it is no part of the findings.
    fn timings(&self) -> Option<findings::Table> {
        None
    }

    /// Plays one deal again and returns its records, if the study writes any.
    fn record_deal(&self, _deal: u64) -> Result<Vec<u8>, RunError> {
        Ok(Vec::new())
    }
}
