//! Plays baselines whose piles have been brought to the size of a variant's.

use std::collections::BTreeMap;

use crate::arena::{
    DealId, Halt, Luck, MOST_IDLE_COPIES, Output, Stage, Table, WorkerContext, deals_in_a_block,
};
use crate::game::{Outcome, Seat};
use crate::games::Studied;
use crate::stats::{Moments, Sampled, tally};
use crate::studies::balance::Balance;
use crate::studies::balance::cell::Cell;
use crate::studies::balance::design::Trial;
use crate::studies::controls::Controls;
use crate::studies::measure::{Kind, Measure};

tally! {
    /// Summed over the games of a deal.
    pub(super) struct FirstSeat {
        /// Above an even share, in parts of [`Outcome::WIN`].
        wins: Moments,
        /// Times the number of rivals.
        margin: Moments,
    }
}

impl FirstSeat {
    /// In the unit of `measure`, for deals of so many `games`.
    pub(super) fn value(&self, measure: &Measure, games: u64, players: usize) -> Sampled {
        let totals = if measure.kind == Kind::SeatAdvantage { self.wins } else { self.margin };
        totals.per(games as f64 * measure.cases(players))
    }
}

pub(super) struct ResizedBaselines<'a, G: Studied> {
    /// By the number of the baseline's cell and the tiles added. Variants of one size share one.
    controls: BTreeMap<String, (&'a Cell<G>, Controls<'a, G>)>,
    keys: Vec<(Trial, String)>,
    deals: u64,
}

impl<'a, G: Studied> ResizedBaselines<'a, G> {
    pub(super) fn new(
        study: &Balance<G>,
        cells: &'a [Cell<G>],
        trials: impl Iterator<Item = Trial>,
    ) -> Self {
        let mut stage = Self { controls: BTreeMap::new(), keys: Vec::new(), deals: study.deals };
        for trial in trials {
            let [own, baseline] = [trial, trial.baseline()].map(|it| study.layout.cell(it));
            if let Some(controls) = Controls::new(&*cells[baseline].game, &*cells[own].game) {
                let key = format!("{baseline} {:?}", controls.added());
                stage.controls.insert(key.clone(), (&cells[baseline], controls));
                stage.keys.push((trial, key));
            }
        }
        stage
    }

    pub(super) fn games_a_deal(&self) -> u64 {
        self.controls.values().map(|(cell, _)| cell.games_a_deal()).sum()
    }

    pub(super) fn tally_of<'t>(
        &self,
        trial: Trial,
        tally: &'t BTreeMap<String, FirstSeat>,
    ) -> Option<&'t FirstSeat> {
        tally.get(&self.keys.iter().find(|(known, _)| *known == trial)?.1)
    }
}

pub(super) struct Worker<'a, G: Studied> {
    stage: &'a ResizedBaselines<'a, G>,
    context: &'a WorkerContext,
    /// The last one of each control.
    tables: Vec<Option<Table<'a, G>>>,
}

impl<G: Studied> Stage for ResizedBaselines<'_, G> {
    type Tally = BTreeMap<String, FirstSeat>;
    type Worker<'a>
        = Worker<'a, G>
    where
        Self: 'a;

    fn name(&self) -> String {
        "pile".to_owned()
    }

    fn deals(&self) -> u64 {
        self.deals
    }

    fn block_deals(&self) -> u64 {
        let costs = self.controls.values().map(|(cell, _)| cell.games_a_deal() * cell.cost());
        deals_in_a_block(costs.sum::<u64>() / 4)
    }

    fn inputs(&self) -> String {
        self.controls.iter().map(|(key, (cell, _))| format!("{key} {}", cell.identity())).collect()
    }

    fn worker<'a>(&'a self, context: &'a WorkerContext) -> Worker<'a, G> {
        Worker { stage: self, context, tables: self.controls.keys().map(|_| None).collect() }
    }

    fn play(
        &self,
        worker: &mut Worker<'_, G>,
        deal: DealId,
        output: &mut Output<Self::Tally>,
    ) -> Result<(), Halt> {
        let (stage, context) = (worker.stage, worker.context);
        for ((key, (cell, controls)), last) in stage.controls.iter().zip(&mut worker.tables) {
            let table = controls.table(deal, last, |game| cell.table(game, &cell.bots, context))?;
            let (game, mut wins, mut margin) = (table.game, 0, 0);
            let (players, luck) = (game.players(), Luck::new(game, game.start(), deal.seed));
            for seating in &cell.lineup().seatings(deal.seed).games {
                let outcome = table.play(seating, &luck)?;
                wins += outcome.win_parts(Seat::FIRST) - Outcome::WIN / players as i64;
                margin += outcome.scaled_margin(Seat::FIRST, players);
            }
            if self.controls.len() * players > MOST_IDLE_COPIES {
                table.close_pools();
            }
            let tally = output.tally.entry(key.clone()).or_default();
            tally.wins.add(wins);
            tally.margin.add(margin);
        }
        Ok(())
    }
}
