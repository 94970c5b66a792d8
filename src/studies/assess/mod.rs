//! Is a new set of tiles balanced?

mod fair;
mod marks;
mod new_tiles;
mod plan;
mod results;
mod rounds;
mod stage;
mod study;

pub(crate) use fair::{Numbers, rules_for};
pub(crate) use marks::MarkResult;
pub(crate) use plan::Plan;
pub(crate) use results::{
    Effect, PairResults, Results, SCORE_TOLERANCE, SHARE_TOLERANCE, TILE_TOLERANCE, TileResult,
};
pub(crate) use study::{Assessment, Subject};

use rounds::Series;

use super::{Resolved, Study};
use crate::arena::{DryRun, Games, RunError, Runner};

impl Study for Assessment {
    fn resolved(&self) -> &Resolved {
        &self.resolved
    }

    fn play(&self, runner: &Runner) -> Result<super::Results, RunError> {
        self.pairs[0].with.outside.iter().for_each(|bot| bot.keep_stderr(runner, 0));
        let most = self.subject.schedule.most;
        // Once a set is flagged it will be changed, so its other verdicts are worth less.
        let is_decided = |results: &Results| {
            results.is_decided() || results.verdict().is_clear() && 4 * results.deals >= most
        };
        let mut results = self.series().play(runner, is_decided)?;
        if !results.partial {
            self.search_marks(runner, &mut results)?;
        }
        Ok(super::Results::Assess(Box::new(results)))
    }

    fn plan_stages(&self, dry_run: &mut DryRun) -> Result<(), RunError> {
        // The first deals each build a game with ordinary tiles, which the later ones only play.
        let mut pairs = self.pairs.clone();
        pairs.iter_mut().for_each(|pair| pair.ordinary.controls = None);
        let series = Series { pairs: &pairs, ..self.series() };
        let schedule = series.schedule;
        let games = if schedule.looks() > 1 { Games::AtMost } else { Games::Exactly };
        dry_run.add(&series.round(0, schedule.most), games(self.games_a_deal()))?;
        let values = (fair::MOST_STEPS * self.subject.marks.len()) as u64;
        if values > 0 {
            let model = series.round(0, self.search_schedule().most);
            dry_run.add_like(&model, Games::AtMost(self.games_a_deal()), "fair values", values)?;
        }
        Ok(())
    }
}

impl Assessment {
    fn series(&self) -> Series<'_> {
        Series {
            study: self,
            pairs: &self.pairs,
            name: "tiles".to_owned(),
            inputs: String::new(),
            schedule: self.subject.schedule,
            among: 1,
        }
    }
}
