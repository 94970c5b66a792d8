//! Is a variant's effect on the seats only that of a larger or smaller pile?
//!
//! The size of the pile decides which seats get one turn more. So the baseline is played again with
//! as many tiles as the variant has, all of them ordinary. That splits the effect in two.

mod stage;

use stage::ResizedBaselines;

use super::Balance;
use super::cell::Cell;
use super::design::{Layout, Trial};
use super::measure::Kind;
use super::results::Results;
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
pub(super) enum Cause {
    /// Ordinary tiles clearly do it too, and what they leave is not clearly anything.
    Pile,
    /// The variant clearly differs from ordinary tiles.
    Beyond,
    Undecided,
}

/// A variant's effect on one measure of the first seat, in two parts.
#[derive(Clone, Copy)]
pub(super) struct Split {
    pub(super) measure: usize,
    pub(super) whole: Estimate,
    /// From the baseline to the same with ordinary tiles.
    pub(super) pile: Estimate,
    /// From there to the variant.
    pub(super) beyond: Estimate,
}

impl Split {
    /// A rest that may be as large as the pile's part is not shown to be nothing.
    pub(super) fn cause(&self) -> Cause {
        let [whole, pile] = [self.whole, self.pile].map(|it| it.mean.unwrap_or(0.0));
        let rest_is_less = self.beyond.is_above(-pile.abs()) && self.beyond.is_below(pile.abs());
        match self.beyond.excludes(0.0) {
            true => Cause::Beyond,
            false if self.pile.excludes(0.0) && whole * pile > 0.0 && rest_is_less => Cause::Pile,
            false => Cause::Undecided,
        }
    }
}

/// A trial that changes the size of the pile, and clearly changes how the first seat does.
pub(super) struct Suspect {
    pub(super) trial: Trial,
    /// How many more it has than its baseline.
    pub(super) tiles: isize,
    /// For each measure of the first seat; empty if the check was not made.
    pub(super) splits: Vec<Split>,
}

impl Suspect {
    /// The split to put in words: one that goes beyond the pile, or else the first with a clear effect.
    pub(super) fn telling(&self, results: &Results<'_>) -> Option<&Split> {
        let is_clear = |it: &&Split| results.effect(self.trial, it.measure).is_clear();
        let beyond = self.splits.iter().find(|split| split.cause() == Cause::Beyond);
        beyond.or(self.splits.iter().find(is_clear))
    }
}

pub(super) struct PileCheck {
    /// The places of the first seat's measures among the results, the main one first.
    pub(super) measures: Vec<usize>,
    pub(super) suspects: Vec<Suspect>,
    pub(super) games: u64,
    pub(super) partial: bool,
}

impl PileCheck {
    /// `results` are of `cells`. Nothing is played unless there is a suspect.
    pub(super) fn run<G: Studied>(
        study: &Balance<G>,
        cells: &[Cell<G>],
        results: &Results<'_>,
        runner: &Runner,
    ) -> Result<Self, RunError> {
        let is_of_seats = |&at: &usize| {
            matches!(results.measures[at].kind, Kind::SeatAdvantage | Kind::SeatMargin)
        };
        let mut measures = Vec::from_iter((0..results.measures.len()).filter(is_of_seats));
        measures.sort_by_key(|&at| at != results.main);
        let resized = Vec::from_iter(resized(&study.layout, cells));
        let has_effect = |trial| measures.iter().any(|&at| results.effect(trial, at).is_clear());
        let suspects = resized.iter().filter(|(trial, _)| has_effect(*trial));
        let mut suspects = Vec::from_iter(suspects.map(|&(trial, tiles)| Suspect {
            trial,
            tiles,
            splits: Vec::new(),
        }));
        let stage = ResizedBaselines::new(study, cells, suspects.iter().map(|it| it.trial));
        if !study.plan.pile_check || stage.games_a_deal() == 0 {
            return Ok(Self { measures, suspects, games: 0, partial: false });
        }
        let Played { tally, deals, partial } = runner.run(&stage)?;
        // Among all that might have been suspects, since these were picked by their results.
        let confidence = Confidence::among(2 * measures.len() * resized.len());
        for &mut Suspect { trial, ref mut splits, .. } in &mut suspects {
            let Some(control) = stage.tally_of(trial, &tally) else { continue };
            let games = cells[study.layout.cell(trial.baseline())].games_a_deal();
            splits.extend(measures.iter().map(|&at| {
                let measure = results.measures[at];
                let control = control.value(measure.kind, games, results.players(trial));
                let [own, baseline] = [trial, trial.baseline()].map(|it| results.sampled(it, at));
                Split {
                    measure: at,
                    whole: results.difference(trial, at),
                    pile: measure.contrast(control.minus(baseline), 1.0, confidence),
                    beyond: measure.contrast(own.minus(control), 1.0, confidence),
                }
            }));
        }
        Ok(Self { measures, suspects, games: deals * stage.games_a_deal(), partial })
    }
}
