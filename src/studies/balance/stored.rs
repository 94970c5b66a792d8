//! A balance study as its results folder stores it.

use toml::{Table, Value};

use super::builder::Builder;
use super::change::Change;
use super::plan::{Plan, ROWS};
use crate::bots::{BotSpec, Profile};
use crate::game::Setup;
use crate::games::Studied;
use crate::input::settings::Domain;
use crate::input::{Assignment, InputError, Settings};
use crate::studies::Resolved;
use crate::studies::tuning::Nudge;

/// Adds the plan's keys, with each grid written out as a list.
pub(super) fn resolve<G: Studied>(
    mut resolved: Resolved,
    builder: &Builder<'_, G>,
    plan: &Plan,
) -> Result<Resolved, InputError> {
    let mut store = |changes: &[Change]| {
        InputError::collect(changes.iter().map(|change| {
            let mut edits = vec![Assignment::new("name", change.name.as_str(), "")];
            for mut edit in change.edits.iter().cloned() {
                if edit.is("sets") {
                    edit.value = resolved.store_sets(&builder.sets(&edit)?).into();
                }
                if let Some((_, "network")) = edit.key.to_lowercase().split_once('.') {
                    let own = Assignment { key: "network".to_owned(), ..edit.clone() };
                    let bot = Profile::<G>::new(&BotSpec::built_in("learned")?.with(own))?;
                    edit.value = bot.network_file().unwrap_or_default().0.into();
                }
                edits.push(edit);
            }
            Ok(in_order(&edits))
        }))
    };
    let variants = store(&plan.variants)?;
    let setups = store(&plan.setups)?;
    let bots = plan.bots.iter().zip(&builder.outside).map(|((bot, _), outside)| match outside {
        Some(outside) => Ok(outside.store(&mut resolved)),
        None => store_bot::<G>(bot, &mut resolved),
    });
    let find = plan.goal.as_ref().map(|goal| goal.resolved());
    let entries: [(&str, Option<Value>); 14] = [
        ("title", plan.title.clone().map(Value::from)),
        ("measure", plan.measure.as_ref().map(|measure| measure.value.clone())),
        ("tolerance", Some(plan.tolerance.into())),
        ("retune", Some(plan.retune.is_some().into())),
        (Nudge::KEY, Some(plan.nudge.stored())),
        ("pile_check", Some(plan.pile_check.into())),
        ("ladder", Some(plan.ladder.clone().into())),
        ("tile_luck", Some(plan.tile_luck.into())),
        ("rows", Some(ROWS.write(&plan.rows))),
        // Only those that were given: the default of a rule can differ from one set to the next.
        ("rules", Some(base_rules::<G>(&builder.base).into())),
        ("bots", Some(InputError::collect(bots)?.into())),
        ("variant", (find.is_none() && !variants.is_empty()).then(|| variants.into())),
        ("condition", (!setups.is_empty()).then(|| setups.into())),
        ("find", find.map(Value::from)),
    ];
    let entries = entries.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?)));
    resolved.table.extend(entries);
    Ok(resolved)
}

/// Habits that nobody chose are left out, since they follow each variant's rules.
fn store_bot<G: Studied>(spec: &BotSpec, resolved: &mut Resolved) -> Result<Value, InputError> {
    let bot = Profile::<G>::new(spec)?;
    resolved.keep_network(&bot);
    let mut stored = bot.resolved();
    let habits = bot.style.list();
    let is_free =
        |key: &str| habits.iter().any(|habit| habit.key == key) && !spec.sets(G::NAME, key);
    stored.as_table_mut().into_iter().for_each(|table| table.retain(|key, _| !is_free(key)));
    Ok(stored)
}

/// The rules as they were given, unless one that was given twice left its mark on another.
fn base_rules<G: Studied>(base: &Setup) -> Table {
    let given = in_order(&base.rules);
    let rules = given.iter().map(|(key, value)| Assignment::new(key, value.clone(), ""));
    let stored = Setup { rules: rules.collect(), ..base.clone() };
    match (G::build(base), G::build(&stored)) {
        (Ok(game), Ok(again)) if game.rules() != again.rules() => {
            game.changed_rules().into_iter().map(|rule| (rule.key, rule.value)).collect()
        }
        _ => given,
    }
}

/// The last assignment to each key, in turn.
fn in_order(assignments: &[Assignment]) -> Table {
    let is_last =
        |at: usize| !assignments[at + 1..].iter().any(|later| later.is(&assignments[at].key));
    let last = (0..assignments.len()).filter(|&at| is_last(at)).map(|at| &assignments[at]);
    last.map(|assignment| (assignment.key.clone(), assignment.value.clone())).collect()
}
