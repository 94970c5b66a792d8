//! Is a variant's effect on the seats only that of a larger or smaller pile?
//!
//! The size of the pile decides which seats get one turn more. So the baseline is played again with
//! as many tiles as the variant has, all of them ordinary. That splits the effect in two.

mod stage;

use stage::ResizedBaselines;

use super::Balance;
use super::cell::Cell;
use super::design::{Layout, Trial};
use super::estimates::Estimates;
use crate::arena::{DryRun, Games, Played, RunError, Runner};
use crate::games::Studied;
use crate::stats::{Confidence, Estimate};

/// The trials whose pile is not the size of their baseline's, at a table that is, with how many more
/// tiles they have.
pub(super) fn resized<G: Studied>(
    layout: &Layout,
    cells: &[Cell<G>],
) -> impl Iterator<Item = (Trial, isize)> {
    let sizes = Vec::from_iter(cells.iter().map(|cell| cell.game.pile().size as isize));
    layout.trials().filter_map(move |trial| {
        let [own, baseline] = [trial, trial.baseline()].map(|it| layout.cell(it));
        let same_seats = cells[own].game.players() == cells[baseline].game.players();
        let tiles = sizes[own] - sizes[baseline];
        (same_seats && tiles != 0).then_some((trial, tiles))
    })
}

pub(super) fn plan_stage<G: Studied>(
    study: &Balance<G>,
    dry_run: &mut DryRun,
) -> Result<(), RunError> {
    let trials = resized(&study.layout, &study.cells).map(|(trial, _)| trial);
    let stage = ResizedBaselines::new(study, &study.cells, trials);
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
        let stage = ResizedBaselines::new(study, cells, suspects.iter().map(|it| it.trial));
        if !study.plan.pile_check || stage.games_a_deal() == 0 {
            return Ok(Self { suspects, games: 0, partial: false });
        }
        let Played { tally, deals, partial } = runner.run(&stage)?;
        // Among all that might have been suspects, since these were picked by their results.
        let confidence = Confidence::among(2 * measures.len() * resized.len());
        for &mut Suspect { trial, ref mut splits, .. } in &mut suspects {
            let Some(control) = stage.tally_of(trial, &tally) else { continue };
            let games = cells[study.layout.cell(trial.baseline())].games_a_deal();
            splits.extend(measures.iter().map(|&at| {
                let measure = &sweep.measures[at];
                let control = control.value(measure, games, sweep.players(trial));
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
