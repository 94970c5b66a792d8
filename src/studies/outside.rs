//! An outside bot in a study that measures the game and not the bot.
//!
//! A match counts a forfeit as a loss. These studies have no such way to count one, so the first
//! stops the run.

use std::sync::Arc;

use toml::{Table, Value};

use super::Resolved;
use super::versus::{Contender, Terms, stored_bot};
use crate::arena::{OutsideEntrant, Runner};
use crate::bots::{BotSpec, Profile};
use crate::games::Studied;
use crate::input::{Assignment, InputError, Settings};

/// The keys `move_timeout` and `start_timeout`, as a match reads them.
#[derive(Clone, Debug, Default)]
pub(crate) struct TimeLimits(Terms);

impl TimeLimits {
    pub(crate) const MOVE: &str = "move_timeout";
    pub(crate) const START: &str = "start_timeout";

    /// Passes over any other key.
    pub(crate) fn set(&mut self, given: &Assignment) -> Result<(), InputError> {
        if given.is(Self::MOVE) || given.is(Self::START) {
            self.0.try_set(given)?;
        }
        Ok(())
    }
}

pub(super) struct Outside<G: Studied> {
    pub(super) entrant: OutsideEntrant<G>,
    /// What a table lists in its place. It has the bot's name.
    pub(super) stand_in: Profile<G>,
    /// Of a move, in random moves.
    pub(super) cost: u64,
    behaviour: Option<Table>,
    fingerprint: Option<String>,
    limits: TimeLimits,
}

impl<G: Studied> Outside<G> {
    /// `None` for a built-in bot.
    pub(super) fn new(
        spec: &BotSpec,
        limits: &TimeLimits,
    ) -> Result<Option<Arc<Self>>, InputError> {
        let Contender { profile, factory, behaviour, cost, fingerprint, .. } =
            Contender::<G>::new(spec, limits.0.timeouts())?;
        Ok(factory.map(|factory| {
            let entrant = OutsideEntrant::new(&profile.name, factory);
            let limits = limits.clone();
            Arc::new(Self { entrant, stand_in: profile, cost, behaviour, fingerprint, limits })
        }))
    }

    pub(super) fn name(&self) -> &str {
        &self.stand_in.name
    }

    /// Ties the experiment to its files and time limits, and returns its entry there.
    pub(super) fn store(&self, resolved: &mut Resolved) -> Value {
        resolved.table.extend(self.limits.0.in_force(true));
        self.fingerprint.iter().for_each(|files| resolved.depends_on(files.clone()));
        if !resolved.outside_bots.contains(&self.stand_in.name) {
            resolved.outside_bots.push(self.stand_in.name.clone());
        }
        stored_bot(self.name(), &self.behaviour)
    }

    pub(super) fn keep_stderr(&self, runner: &Runner, place: usize) {
        keep_stderr(&self.entrant, runner, place);
    }
}

/// A log is named for its bot's `place` in the experiment, from 0, since any text may be a name.
pub(super) fn keep_stderr<G: Studied>(bot: &OutsideEntrant<G>, runner: &Runner, place: usize) {
    if let Some(folder) = runner.folder() {
        bot.keep_stderr_in(&folder.join("stderr"), &format!("bot-{}", place + 1));
    }
}
