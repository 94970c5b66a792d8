//! Refits the bots' weights for each game before it is measured.

use super::Balance;
use super::cell::Cell;
use crate::arena::{DryRun, RunError, Runner};
use crate::studies::Studied;
use crate::studies::tuning::{fit_weights, plan_fit};

/// The rounds of one fit, which together play the deals of one stage.
pub(super) const ROUNDS: u32 = 10;

pub(super) struct Refitted<G: Studied> {
    /// In the study's order; fewer if the run was stopped.
    pub(super) cells: Vec<Cell<G>>,
    pub(super) games: u64,
}

/// For each cell, the first that has its game and rival. They share one fit.
fn models<G: Studied>(cells: &[Cell<G>]) -> Vec<usize> {
    let tables: Vec<String> = cells.iter().map(Cell::table_identity).collect();
    tables.iter().map(|table| tables.iter().take_while(|other| *other != table).count()).collect()
}

pub(super) fn refit<G: Studied>(
    study: &Balance<G>,
    runner: &Runner,
) -> Result<Refitted<G>, RunError> {
    let (mut cells, mut games) = (Vec::<Cell<G>>::new(), 0);
    for (cell, model) in study.cells.iter().zip(models(&study.cells)) {
        if let Some(model) = cells.get(model) {
            cells.push(cell.refitted(&model.bots[0])?);
            continue;
        }
        let (name, deals) = (format!("retune-{}", model + 1), study.deals.div_ceil(ROUNDS.into()));
        let fitted = fit_weights(runner, &*cell.game, &cell.bots[0], &name, ROUNDS, deals)?;
        games += fitted.games;
        if fitted.partial {
            break;
        }
        cells.push(cell.refitted(&fitted.bot)?);
    }
    Ok(Refitted { cells, games })
}

pub(super) fn plan_stages<G: Studied>(
    study: &Balance<G>,
    dry_run: &mut DryRun,
) -> Result<(), RunError> {
    let fits = models(&study.cells).into_iter().enumerate().filter(|(at, model)| at == model);
    for (at, _) in fits {
        let (cell, name) = (&study.cells[at], format!("retune-{}", at + 1));
        let deals = study.deals.div_ceil(ROUNDS.into());
        plan_fit(dry_run, (&*cell.game, &cell.bots[0]), &name, ROUNDS, deals)?;
    }
    Ok(())
}
