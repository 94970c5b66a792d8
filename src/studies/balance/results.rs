//! All that a balance study found, stage by stage.

use super::design::{Layout, Trial};
use super::estimates::Estimates;
use super::ladder::{self, Rung};
use super::pile::Suspect;
use super::plan::Plan;
use super::search::Search;
use super::study::{Balance, Topic};
use super::sweep::Sweep;
use crate::arena::{Played, RunError, Runner, Stage};
use crate::bots::Profile;
use crate::games::Studied;
use crate::input::Setting;
use crate::studies::AboutGame;
use crate::studies::cells::Cell;

/// A stage that was not asked for, or that finished no deal, is `None`.
pub(crate) struct Results {
    pub(crate) plan: Plan,
    pub(crate) layout: Layout,
    /// Before any refit.
    pub(crate) cells: Vec<AboutCell>,
    /// The key of the main measure.
    pub(crate) measure: String,
    pub(crate) topic: Topic,
    pub(crate) game_title: &'static str,
    pub(crate) combines_sets: bool,
    pub(crate) planned_deals: u64,
    pub(crate) games: u64,
    pub(crate) partial: bool,
    /// By cell, once every refit is finished.
    pub(crate) weights: Option<Vec<Vec<Setting>>>,
    pub(crate) sweep: Option<Estimates>,
    pub(crate) search: Option<Search>,
    /// Its deals, and its rungs by cell.
    pub(crate) ladder: Option<(u64, Vec<Vec<Rung>>)>,
    pub(crate) suspects: Vec<Suspect>,
}

pub(crate) struct AboutCell {
    pub(crate) game: AboutGame,
    pub(crate) rules: Vec<Setting>,
    pub(crate) tile_fingerprint: String,
    pub(crate) pile_size: usize,
    /// The settings of the rival, then of the focal bot if that is any different.
    pub(crate) bots: Vec<Vec<Setting>>,
    pub(crate) has_network: bool,
}

impl AboutCell {
    fn of<G: Studied>(cell: &Cell<G>) -> Self {
        Self {
            game: AboutGame::of(&*cell.game),
            rules: cell.game.rules(),
            tile_fingerprint: cell.game.tile_fingerprint(),
            pile_size: cell.game.pile().size,
            bots: cell.bots.iter().map(Profile::settings).collect(),
            has_network: cell.bots[0].network().is_some(),
        }
    }
}

impl Results {
    pub(crate) fn cell(&self, trial: Trial) -> &AboutCell {
        &self.cells[self.layout.cell(trial)]
    }

    pub(super) fn play<G: Studied>(study: &Balance<G>, runner: &Runner) -> Result<Self, RunError> {
        let mut results = Self {
            plan: study.plan.clone(),
            layout: study.layout.clone(),
            cells: study.cells.iter().map(AboutCell::of).collect(),
            measure: study.measure().key.clone(),
            topic: study.topic,
            game_title: G::TITLE,
            combines_sets: G::COMBINES_SETS,
            planned_deals: study.deals,
            games: 0,
            partial: false,
            weights: None,
            sweep: None,
            search: None,
            ladder: None,
            suspects: Vec::new(),
        };
        if study.plan.retune.is_none() {
            results.measure(study, &study.cells, runner)?;
        } else if let Some(refitted) = results.refit(study, runner)? {
            results.measure(study, &refitted, runner)?;
        }
        Ok(results)
    }

    /// Plays `cells`: the study's own, or those with refitted bots.
    fn measure<G: Studied>(
        &mut self,
        study: &Balance<G>,
        cells: &[Cell<G>],
        runner: &Runner,
    ) -> Result<(), RunError> {
        let all = Sweep::new(study, cells);
        let played = self.run(runner, &all, all.games_a_deal())?;
        let Some(sweep) = played.map(|played| Estimates::new(&all, played)) else { return Ok(()) };
        if let Some(goal) = study.plan.goal.as_ref().filter(|_| !self.partial) {
            let chosen = sweep.nearest(goal.target);
            let stage = all.confirming(&chosen);
            let played = self.run(runner, &stage, stage.games_a_deal())?;
            let fresh = played.map(|played| Estimates::new(&stage, played));
            self.search = fresh.map(|fresh| Search::new(goal, &sweep, &chosen, fresh));
        }
        if !study.plan.ladder.is_empty() && !self.partial {
            let stage = ladder::stage(cells, &study.plan.ladder, study.deals)?;
            let played =
                self.run(runner, &stage, ladder::games_a_deal(cells, &study.plan.ladder))?;
            self.ladder = played.map(|played| {
                let rungs = played.tally.iter().zip(&self.cells).map(|(rungs, cell)| {
                    rungs.iter().map(|rung| Rung::new(rung, cell.game.players)).collect()
                });
                (played.deals, rungs.collect())
            });
        }
        self.check_pile(study, cells, &sweep, runner)?;
        self.sweep = Some(sweep);
        Ok(())
    }

    /// Runs a stage and counts its games. `None` if it finished no deal.
    pub(super) fn run<S: Stage>(
        &mut self,
        runner: &Runner,
        stage: &S,
        games_a_deal: u64,
    ) -> Result<Option<Played<S::Tally>>, RunError> {
        let played = runner.run(stage)?;
        self.games += played.deals * games_a_deal;
        self.partial |= played.partial;
        Ok((played.deals > 0).then_some(played))
    }
}
