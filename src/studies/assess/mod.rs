//! Is a new set of tiles balanced?

mod new_tiles;
mod plan;
mod results;
mod stage;
mod study;

pub(crate) use plan::Plan;
pub(crate) use results::{
    Effect, PairResults, Results, SCORE_TOLERANCE, SHARE_TOLERANCE, TILE_TOLERANCE, TileResult,
};
pub(crate) use study::{Assessment, Subject};

use super::{Resolved, Study};
use crate::arena::{DryRun, Games, RunError, Runner};

impl Study for Assessment {
    fn resolved(&self) -> &Resolved {
        &self.resolved
    }

    fn play(&self, runner: &Runner) -> Result<super::Results, RunError> {
        self.pairs[0].with.outside.iter().for_each(|bot| bot.keep_stderr(runner, 0));
        let played = runner.run(self)?;
        Ok(super::Results::Assess(Box::new(Results::new(self, &played))))
    }

    fn plan_stages(&self, dry_run: &mut DryRun) -> Result<(), RunError> {
        dry_run.add(self, Games::Exactly(self.games_a_deal()))
    }
}
