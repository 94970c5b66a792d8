//! Is a variant's effect on the seats only that of a larger or smaller pile?
//!
//! The size of the pile decides which seats get one turn more. So the baseline is played again with
//! as many tiles as the variant has, all of them ordinary. That splits the effect in two.

use std::collections::BTreeMap;

use super::design::{Layout, Trial};
use super::estimates::Estimates;
use super::{Balance, Results};
use crate::arena::{DryRun, Games, Outline, PlayDeal, RunError, Runner, Stage, WorkerContext};
use crate::game::{Outcome, Seat};
use crate::games::Studied;
use crate::stats::{Confidence, Estimate, descending};
use crate::studies::cells::{Cell, CellTables, block_deals};
use crate::studies::measure::Kind;
use crate::studies::performance::{Performance, PerformanceSums};

/// The trials whose pile is not the size of their baseline's, at a table that is, with how many more
/// tiles they have.
fn resized<G: Studied>(layout: &Layout, cells: &[Cell<G>]) -> impl Iterator<Item = (Trial, isize)> {
    let sizes: Vec<_> = cells.iter().map(|cell| cell.game.pile().size as isize).collect();
    layout.trials().filter_map(move |trial| {
        let [own, baseline] = [trial, trial.baseline()].map(|side| layout.cell(side));
        let same_seats = cells[own].game.players() == cells[baseline].game.players();
        let tiles = sizes[own] - sizes[baseline];
        (same_seats && tiles != 0).then_some((trial, tiles))
    })
}

/// Plays baselines with piles of other sizes.
struct PileStage<G: Studied> {
    deals: u64,
    /// By the keys of their tallies.
    cells: BTreeMap<String, Cell<G>>,
}

impl<G: Studied> PileStage<G> {
    /// Adds the baseline of `trial` with a pile of its size, and returns the key of its tally.
    /// Trials of one size share one.
    fn add(&mut self, layout: &Layout, cells: &[Cell<G>], trial: Trial) -> Option<String> {
        let baseline = layout.cell(trial.baseline());
        let control = cells[baseline].control_for(&cells[layout.cell(trial)])?;
        let key = format!("{baseline} {:?}", control.controls.as_ref()?.added());
        self.cells.insert(key.clone(), control);
        Some(key)
    }

    fn games_a_deal(&self) -> u64 {
        self.cells.values().map(Cell::games_a_deal).sum()
    }
}

impl<G: Studied> Stage for PileStage<G> {
    /// Of the first seat. Wins are counted above an even share.
    type Tally = BTreeMap<String, Performance>;

    fn outline(&self) -> Outline {
        let inputs = self.cells.iter().map(|(key, cell)| format!("{key} {}", cell.identity()));
        Outline::new("pile", self.deals, block_deals(self.cells.values()), inputs.collect())
    }

    fn worker<'a>(&'a self, context: &'a WorkerContext) -> PlayDeal<'a, Self::Tally> {
        let mut tables = CellTables::new(self.cells.values().collect(), context);
        Box::new(move |deal, output| {
            for (at, key) in self.cells.keys().enumerate() {
                let mut sums = PerformanceSums::default();
                tables.play(at, deal, &mut |table, _, _| {
                    let players = table.game.players();
                    sums.add(&table.game.outcome(&table.state), Seat::FIRST, players, 1);
                    sums.wins -= Outcome::WIN / players as i64;
                })?;
                output.tally.entry(key.clone()).or_default().add(sums);
            }
            Ok(())
        })
    }
}

pub(super) fn plan_stage<G: Studied>(
    study: &Balance<G>,
    dry_run: &mut DryRun,
) -> Result<(), RunError> {
    let mut stage = PileStage { deals: study.deals, cells: BTreeMap::new() };
    for (trial, _) in resized(&study.layout, &study.cells) {
        stage.add(&study.layout, &study.cells, trial);
    }
    match stage.games_a_deal() {
        games @ 1.. if study.plan.pile_check => dry_run.add(&stage, Games::AtMost(games)),
        _ => Ok(()),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// Ordinary tiles clearly do it too, and what they leave is not clearly anything.
    Pile,
    /// The variant clearly differs from ordinary tiles.
    Beyond,
    Undecided,
}

/// A variant's effect on one measure of the first seat, in two parts.
#[derive(Clone, Copy)]
pub(crate) struct Split {
    pub(crate) measure: usize,
    pub(crate) whole: Estimate,
    is_clear: bool,
    /// From the baseline to the same with ordinary tiles.
    pub(crate) pile: Estimate,
    /// From there to the variant.
    pub(crate) beyond: Estimate,
}

impl Split {
    /// A rest that may be as large as the pile's part is not shown to be nothing.
    pub(crate) fn cause(&self) -> Cause {
        let [whole, pile] = [self.whole, self.pile].map(|effect| effect.mean_or_zero());
        let rest_is_less = self.beyond.is_above(-pile.abs()) && self.beyond.is_below(pile.abs());
        if self.beyond.excludes(0.0) {
            Cause::Beyond
        } else if self.pile.excludes(0.0) && whole * pile > 0.0 && rest_is_less {
            Cause::Pile
        } else {
            Cause::Undecided
        }
    }
}

/// A trial that changes the size of the pile, and clearly changes how the first seat does.
pub(crate) struct Suspect {
    pub(crate) trial: Trial,
    /// How many more it has than its baseline.
    pub(crate) tiles: isize,
    /// For each measure of the first seat; empty if the check was not made.
    pub(crate) splits: Vec<Split>,
}

impl Suspect {
    /// The split to put in words: one that goes beyond the pile, or else the first with a clear effect.
    pub(crate) fn telling(&self) -> Option<&Split> {
        let beyond = self.splits.iter().find(|split| split.cause() == Cause::Beyond);
        beyond.or(self.splits.iter().find(|split| split.is_clear))
    }

    pub(crate) fn cause(&self) -> Option<Cause> {
        self.telling().map(Split::cause)
    }
}

impl Results {
    /// `sweep` is of `cells`. Nothing is played unless there is a suspect.
    pub(super) fn check_pile<G: Studied>(
        &mut self,
        study: &Balance<G>,
        cells: &[Cell<G>],
        sweep: &Estimates,
        runner: &Runner,
    ) -> Result<(), RunError> {
        let is_of_seats = |&at: &usize| sweep.measures[at].is_of_the_first_seat();
        let measures = (0..sweep.measures.len()).filter(is_of_seats);
        let measures = descending(measures, |&at| (at == sweep.main).into());
        let mut stage = PileStage { deals: study.deals, cells: BTreeMap::new() };
        let mut keys = Vec::new();
        for (trial, tiles) in resized(&study.layout, cells) {
            if measures.iter().any(|&at| sweep.effect(trial, at).is_clear()) {
                self.suspects.push(Suspect { trial, tiles, splits: Vec::new() });
                keys.push(stage.add(&study.layout, cells, trial));
            }
        }
        if !study.plan.pile_check || stage.cells.is_empty() {
            return Ok(());
        }
        let Some(played) = self.run(runner, &stage, stage.games_a_deal())? else { return Ok(()) };
        // Among all that might have been suspects, since these were picked by their results.
        let confidence =
            Confidence::among(2 * measures.len() * resized(&study.layout, cells).count());
        for (&mut Suspect { trial, ref mut splits, .. }, key) in self.suspects.iter_mut().zip(keys)
        {
            let Some(control) = key.and_then(|key| played.tally.get(&key)) else { continue };
            let games = cells[study.layout.cell(trial.baseline())].games_a_deal();
            splits.extend(measures.iter().map(|&at| {
                let measure = &sweep.measures[at];
                let totals =
                    if measure.kind == Kind::SeatAdvantage { control.wins } else { control.margin };
                let control = totals.per(games as f64 * measure.cases(sweep.players(trial)));
                let [own, baseline] =
                    [trial, trial.baseline()].map(|trial| sweep.sampled(trial, at));
                Split {
                    measure: at,
                    whole: sweep.difference(trial, at),
                    is_clear: sweep.effect(trial, at).is_clear(),
                    pile: measure.contrast(control.minus(baseline), 1.0, confidence),
                    beyond: measure.contrast(own.minus(control), 1.0, confidence),
                }
            }));
        }
        Ok(())
    }
}
