//! Is a variant's effect on the seats only that of a larger or smaller pile?
//!
//! The size of the pile decides which seats get one turn more. So the baseline is played again with
//! as many tiles as the variant has, all of them ordinary. That splits the effect in two.

use std::collections::BTreeMap;

use super::Balance;
use super::design::{Layout, Trial};
use super::estimates::Estimates;
use crate::arena::{DealId, DryRun, Games, Halt, Played, RunError, Runner};
use crate::game::{Outcome, Seat};
use crate::games::Studied;
use crate::stats::{Confidence, Estimate};
use crate::studies::cells::{Cell, CellStage, CellTables, Controls};
use crate::studies::measure::Kind;
use crate::studies::performance::{Performance, PerformanceSums};

/// The trials whose pile is not the size of their baseline's, at a table that is, with how many more
/// tiles they have.
fn resized<G: Studied>(layout: &Layout, cells: &[Cell<G>]) -> impl Iterator<Item = (Trial, isize)> {
    let sizes = Vec::from_iter(cells.iter().map(|cell| cell.game.pile().size as isize));
    layout.trials().filter_map(move |trial| {
        let [own, baseline] = [trial, trial.baseline()].map(|it| layout.cell(it));
        let same_seats = cells[own].game.players() == cells[baseline].game.players();
        let tiles = sizes[own] - sizes[baseline];
        (same_seats && tiles != 0).then_some((trial, tiles))
    })
}

/// The stage that plays the baselines of `trials` with piles of their sizes, and for each trial
/// the key of its tally. Trials of one size share one.
fn controls<'a, G: Studied>(
    study: &Balance<G>,
    cells: &'a [Cell<G>],
    trials: &[Trial],
) -> (CellStage<'a, G, FirstSeats>, Vec<Option<String>>) {
    let mut by_key = BTreeMap::new();
    let keys = trials.iter().map(|&trial| {
        let baseline = study.layout.cell(trial.baseline());
        let controls =
            Controls::new(&*cells[baseline].game, &*cells[study.layout.cell(trial)].game)?;
        let key = format!("{baseline} {:?}", controls.added());
        by_key.insert(key.clone(), (&cells[baseline], Some(controls)));
        Some(key)
    });
    let keys = keys.collect();
    let inputs =
        by_key.iter().map(|(key, (cell, _))| format!("{key} {}", cell.identity())).collect();
    let (played, controls): (Vec<String>, _) = by_key.into_iter().unzip();
    let mut stage = CellStage::new(
        "pile",
        study.deals,
        controls,
        Box::new(move |tables, deal, output| {
            tally_first_seats(&played, tables, deal, &mut output.tally)
        }),
    );
    stage.outline.inputs = inputs;
    (stage, keys)
}

/// Wins are counted above an even share.
type FirstSeats = BTreeMap<String, Performance>;

fn tally_first_seats<G: Studied>(
    keys: &[String],
    tables: &mut CellTables<'_, G>,
    deal: DealId,
    tally: &mut FirstSeats,
) -> Result<(), Halt> {
    for (at, key) in keys.iter().enumerate() {
        let mut sums = PerformanceSums::default();
        tables.play(at, deal, &mut |table, _, _| {
            let players = table.game.players();
            sums.add(&table.game.outcome(&table.state), Seat::FIRST, players, 1);
            sums.wins -= Outcome::WIN / players as i64;
        })?;
        tally.entry(key.clone()).or_default().add(sums);
    }
    Ok(())
}

pub(super) fn plan_stage<G: Studied>(
    study: &Balance<G>,
    dry_run: &mut DryRun,
) -> Result<(), RunError> {
    let trials: Vec<Trial> = resized(&study.layout, &study.cells).map(|(trial, _)| trial).collect();
    let (stage, _) = controls(study, &study.cells, &trials);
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
        let [whole, pile] = [self.whole, self.pile].map(|it| it.mean_or_zero());
        let rest_is_less = self.beyond.is_above(-pile.abs()) && self.beyond.is_below(pile.abs());
        match self.beyond.excludes(0.0) {
            true => Cause::Beyond,
            false if self.pile.excludes(0.0) && whole * pile > 0.0 && rest_is_less => Cause::Pile,
            false => Cause::Undecided,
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

#[derive(Default)]
pub(crate) struct PileCheck {
    pub(crate) suspects: Vec<Suspect>,
    pub(crate) games: u64,
    pub(super) partial: bool,
}

impl PileCheck {
    /// `sweep` is of `cells`. Nothing is played unless there is a suspect.
    pub(super) fn run<G: Studied>(
        study: &Balance<G>,
        cells: &[Cell<G>],
        sweep: &Estimates,
        runner: &Runner,
    ) -> Result<Self, RunError> {
        let is_of_seats = |&at: &usize| sweep.measures[at].is_of_the_first_seat();
        let mut measures = Vec::from_iter((0..sweep.measures.len()).filter(is_of_seats));
        measures.sort_by_key(|&at| at != sweep.main);
        let resized = Vec::from_iter(resized(&study.layout, cells));
        let has_effect = |trial| measures.iter().any(|&at| sweep.effect(trial, at).is_clear());
        let suspects = resized.iter().filter(|(trial, _)| has_effect(*trial));
        let mut suspects = Vec::from_iter(suspects.map(|&(trial, tiles)| Suspect {
            trial,
            tiles,
            splits: Vec::new(),
        }));
        let trials: Vec<Trial> = suspects.iter().map(|suspect| suspect.trial).collect();
        let (stage, keys) = controls(study, cells, &trials);
        if !study.plan.pile_check || stage.games_a_deal() == 0 {
            return Ok(Self { suspects, games: 0, partial: false });
        }
        let Played { tally, deals, partial } = runner.run(&stage)?;
        // Among all that might have been suspects, since these were picked by their results.
        let confidence = Confidence::among(2 * measures.len() * resized.len());
        for (&mut Suspect { trial, ref mut splits, .. }, key) in suspects.iter_mut().zip(keys) {
            let Some(control) = key.and_then(|key| tally.get(&key)) else { continue };
            let games = cells[study.layout.cell(trial.baseline())].games_a_deal();
            splits.extend(measures.iter().map(|&at| {
                let measure = &sweep.measures[at];
                let totals =
                    if measure.kind == Kind::SeatAdvantage { control.wins } else { control.margin };
                let control = totals.per(games as f64 * measure.cases(sweep.players(trial)));
                let [own, baseline] = [trial, trial.baseline()].map(|it| sweep.sampled(it, at));
                Split {
                    measure: at,
                    whole: sweep.difference(trial, at),
                    is_clear: sweep.effect(trial, at).is_clear(),
                    pile: measure.contrast(control.minus(baseline), 1.0, confidence),
                    beyond: measure.contrast(own.minus(control), 1.0, confidence),
                }
            }));
        }
        Ok(Self { suspects, games: deals * stage.games_a_deal(), partial })
    }
}
