//! What is played: each variant in each setup, with identical games played once.

use super::builder::Builder;
use super::change::Change;
use super::plan::{BASELINE, Plan};
use crate::games::Studied;
use crate::input::InputError;
use crate::studies::Parameters;
use crate::studies::cells::Cell;
use crate::words::distinct;

/// One variant in one setup. Variant 0 is the baseline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Trial {
    pub(crate) setup: usize,
    pub(crate) variant: usize,
}

impl Trial {
    pub(crate) fn baseline(self) -> Self {
        Self { variant: 0, ..self }
    }
}

/// The names of what is compared, and the cell that stands for each trial.
#[derive(Clone)]
pub(crate) struct Layout {
    /// The bots are among them. A study without setups has one, named after its bot.
    pub(crate) setups: Vec<String>,
    pub(crate) variants: Vec<Change>,
    /// The distinct pairs of a variant and its baseline.
    pub(crate) comparisons: usize,
    /// By setup, then by variant.
    cells: Vec<Vec<usize>>,
}

impl Layout {
    pub(crate) fn cell(&self, trial: Trial) -> usize {
        self.cells[trial.setup][trial.variant]
    }

    pub(crate) fn under(&self, setup: usize) -> impl Iterator<Item = Trial> + Clone + use<> {
        (0..self.variants.len()).map(move |variant| Trial { setup, variant })
    }

    pub(crate) fn with(&self, variant: usize) -> impl Iterator<Item = Trial> + Clone + use<> {
        (0..self.setups.len()).map(move |setup| Trial { setup, variant })
    }

    pub(crate) fn trials(&self) -> impl Iterator<Item = Trial> + Clone {
        (0..self.setups.len()).flat_map(|setup| self.under(setup))
    }

    pub(crate) fn has_setups(&self) -> bool {
        self.setups.len() > 1
    }

    pub(crate) fn has_variants(&self) -> bool {
        self.variants.len() > 1
    }

    /// Only the variant that `chosen` has for each setup, and the old numbers of its cells.
    pub(super) fn only(&self, chosen: &[Trial]) -> (Self, Vec<usize>) {
        let mut kept = distinct(chosen.iter().map(|&trial| self.cell(trial)));
        kept.sort_unstable();
        let place = |&trial| vec![kept.partition_point(|&cell| cell < self.cell(trial))];
        let variants = vec![Change { name: "chosen".to_owned(), ..Change::default() }];
        let cells = chosen.iter().map(place).collect();
        (Self { setups: self.setups.clone(), variants, comparisons: 0, cells }, kept)
    }
}

/// Checks every combination, and reports each fault once.
pub(super) fn lay_out<G: Studied>(
    builder: &Builder<'_, G>,
    plan: &Plan,
) -> Result<(Layout, Vec<Cell<G>>), InputError> {
    check_in_force(builder.parameters, plan)?;
    let none = [Change::default()];
    let setups = if plan.setups.is_empty() { &none[..] } else { &plan.setups };
    let variants = [&none[..], &plan.variants].concat();
    // One row and one column find nearly every mistake, long before all combinations are built.
    if variants.len() > 1 && setups.len() > 1 {
        let row = variants.iter().map(|variant| setups[0].and(variant));
        for change in row.chain(setups[1..].iter().cloned()) {
            builder.cell(0, &plan.bots[0].0, &change)?;
        }
    }
    let mut layout = Layout { setups: Vec::new(), variants, comparisons: 0, cells: Vec::new() };
    let mut cells = Vec::new();
    let mut identities = Vec::new();
    let mut faults = Vec::new();
    for (place, (bot, _)) in plan.bots.iter().enumerate() {
        for setup in setups {
            let named = plan.bots.len() > 1 || plan.setups.is_empty();
            let name = if named { bot.name.clone() } else { String::new() };
            layout.setups.push(Change { name, ..Change::default() }.and(setup).name);
            let mut row = Vec::new();
            for variant in &layout.variants {
                match builder.cell(place, bot, &setup.and(variant)) {
                    Ok(cell) => {
                        let identity = cell.identity();
                        let known = identities.iter().position(|known| *known == identity);
                        row.push(known.unwrap_or(cells.len()));
                        if known.is_none() {
                            identities.push(identity);
                            cells.push(cell);
                        }
                    }
                    Err(fault) => faults.extend(fault.to_string().lines().map(str::to_owned)),
                }
            }
            layout.cells.push(row);
        }
    }

    // One mistake can fail every combination, and a long list would bury it.
    InputError::any(distinct(faults.into_iter()).into_iter().take(8).map(InputError::new))?;
    BASELINE.clone_into(&mut layout.variants[0].name);
    let pairs = layout.trials().map(|trial| (layout.cell(trial), layout.cell(trial.baseline())));
    layout.comparisons = distinct(pairs.filter(|(own, baseline)| own != baseline)).len();
    Ok((layout, cells))
}

/// Refuses a choice of players or a flag that every setup would overrule in silence.
fn check_in_force(parameters: &Parameters, plan: &Plan) -> Result<(), InputError> {
    let flags = parameters.rules.iter().filter(|rule| rule.origin.starts_with("--"));
    let sets = parameters.sets.as_ref().filter(|(_, origin)| origin.starts_with("--"));
    let players = (parameters.players != 2).then_some("players");
    let chosen = flags.map(|rule| rule.key.as_str()).chain(sets.map(|_| "sets")).chain(players);
    let overruled = |key: &str| {
        let edits = plan.setups.iter().map(|setup| setup.edits.iter().find(|edit| edit.is(key)));
        let edits = edits.collect::<Option<Vec<_>>>()?;
        let fault = format!("every condition sets `{key}`, so choosing it elsewhere has no effect");
        Some(InputError::new(fault + "; change it here").at(&edits.first()?.origin))
    };
    InputError::any(chosen.filter_map(overruled))
}
