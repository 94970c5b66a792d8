//! Refits the bots' weights, or trains their networks on, for each game before it is measured.

use super::{Balance, Results};
use crate::arena::{DryRun, RunError, Runner};
use crate::games::Studied;
use crate::input::Setting;
use crate::studies::cells::Cell;
use crate::studies::training::Course;
use crate::studies::tuning::Fit;

/// The rounds of one fit, which together play the deals of one stage.
pub(crate) const ROUNDS: u32 = 10;

/// For each cell, the first that has its game and rival. They share one fit.
fn models<G: Studied>(cells: &[Cell<G>]) -> Vec<usize> {
    let tables: Vec<String> = cells.iter().map(Cell::table_identity).collect();
    tables.iter().map(|table| tables.iter().take_while(|other| *other != table).count()).collect()
}

fn fit<'a, G: Studied>(study: &Balance<G>, cell: &'a Cell<G>, name: &'a str) -> Fit<'a, G> {
    let deals = study.deals.div_ceil(ROUNDS.into());
    let nudge = study.plan.nudge;
    Fit { name, game: &*cell.game, start: &cell.bots[0], rounds: ROUNDS, deals, nudge }
}

impl Results {
    /// The study's cells with refitted bots. `None` if the run was stopped first.
    pub(super) fn refit<G: Studied>(
        &mut self,
        study: &Balance<G>,
        runner: &Runner,
    ) -> Result<Option<Vec<Cell<G>>>, RunError> {
        let mut cells: Vec<Cell<G>> = Vec::new();
        let mut weights: Vec<Vec<Setting>> = Vec::new();
        for (cell, model) in study.cells.iter().zip(models(&study.cells)) {
            if let Some(shared) = cells.get(model) {
                cells.push(cell.refitted(&shared.bots[0])?);
                weights.push(weights[model].clone());
                continue;
            }
            let name = format!("retune-{}", model + 1);
            let bot = &cell.bots[0];
            let fitted = if bot.network().is_some() {
                weights.push(Vec::new());
                let trained = Course::fine_tuning(&name, &*cell.game, bot, study.deals)
                    .run(runner, |_, _| Ok(()))?;
                trained.inspect(|_| self.games += study.deals)
            } else {
                let fitted = fit(study, cell, &name).run(runner)?;
                self.games += fitted.games;
                let all = fitted.bot.weights(&cell.game).into_iter();
                weights.push(all.filter(|weight| fitted.keys.contains(&weight.key)).collect());
                (!fitted.partial).then_some(fitted.bot)
            };
            self.partial = fitted.is_none();
            let Some(fitted) = fitted else { return Ok(None) };
            cells.push(cell.refitted(&fitted)?);
        }
        self.weights = Some(weights);
        Ok(Some(cells))
    }
}

pub(super) fn plan_stages<G: Studied>(
    study: &Balance<G>,
    dry_run: &mut DryRun,
) -> Result<(), RunError> {
    let fits = models(&study.cells).into_iter().enumerate().filter(|(at, model)| at == model);
    for (at, _) in fits {
        let cell = &study.cells[at];
        let name = format!("retune-{}", at + 1);
        if cell.bots[0].network().is_some() {
            Course::fine_tuning(&name, &*cell.game, &cell.bots[0], study.deals).plan(dry_run)?;
            continue;
        }
        fit(study, cell, &name).plan(dry_run)?;
    }
    Ok(())
}
