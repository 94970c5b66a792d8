//! The part of an experiment that is a balance study's own.

use std::path::Path;

use serde::Deserialize;
use toml::{Spanned, Value};

use super::change::{Change, MAX_VARIANTS, Span, combinations};
use super::find::{Goal, Tolerance};
use crate::bots::BotSpec;
use crate::input::settings::{Domain, ListOf, OneOf, SpannedTable, Switch, Text, Whole};
use crate::input::{Assignment, InputError, TextFile};
use crate::studies::TimeLimits;
use crate::studies::study::top_keys;
use crate::studies::tuning::Nudge;

/// The most pairs of a variant or the baseline with a setup and a bot.
const MAX_TRIALS: usize = 256;
pub(super) const BASELINE: &str = "baseline";
pub(super) const ROWS: ListOf<OneOf<Rows>> =
    ListOf(2, OneOf(&[("games", Rows::Games), ("decisions", Rows::Decisions)]));

/// A file with one row for each of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rows {
    Games,
    Decisions,
}

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(crate) title: Option<String>,
    /// Each with where it was named.
    pub(crate) bots: Vec<(BotSpec, String)>,
    /// Without the baseline. For a search, the values to try.
    pub(crate) variants: Vec<Change>,
    /// From `[[condition]]` and `[across]`, without the bots. Empty if the comparison is made once.
    pub(crate) setups: Vec<Change>,
    pub(crate) goal: Option<Goal>,
    /// The keys of `[grid]`, `[across]` and `[find]`, as they were written.
    pub(super) spans: Vec<Span>,
    /// Which names it may have depends on the game.
    pub(crate) measure: Option<Assignment>,
    /// How far a fair seat's win rate may be from an even share.
    pub(crate) tolerance: f64,
    pub(crate) retune: Option<Assignment>,
    pub(super) nudge: Nudge,
    /// The iterations of each rung.
    pub(crate) ladder: Vec<u32>,
    pub(crate) tile_luck: bool,
    pub(crate) pile_check: bool,
    pub(super) limits: TimeLimits,
    pub(super) rows: Vec<Rows>,
    pub(super) rows_origin: String,
}

#[derive(Deserialize)]
struct Tables {
    #[serde(default)]
    bots: Vec<Spanned<Value>>,
    #[serde(default)]
    variant: Vec<SpannedTable>,
    #[serde(default)]
    grid: SpannedTable,
    #[serde(default)]
    condition: Vec<SpannedTable>,
    #[serde(default)]
    across: SpannedTable,
    find: Option<SpannedTable>,
}

impl Plan {
    pub(crate) const KEYS: &[&str] = &[
        "title",
        "measure",
        "bots",
        "variant",
        "grid",
        "condition",
        "across",
        "find",
        "tolerance",
        "retune",
        Nudge::KEY,
        "ladder",
        "tile_luck",
        "pile_check",
        "rows",
        TimeLimits::MOVE,
        TimeLimits::START,
    ];

    pub(crate) fn read(file: &TextFile, folder: &Path) -> Result<Self, InputError> {
        let top = top_keys(file)?;
        InputError::any(top.iter().filter_map(misshapen))?;
        let given = |key: &str| top.iter().find(|given| given.key == key);
        let origin = |key: &str| given(key).map_or(&file.name, |given| &given.origin).clone();
        let tables: Tables = file.parse()?;
        let listed = |tables: &[SpannedTable]| {
            InputError::collect(tables.iter().map(|table| Change::read(table, file, folder)))
        };
        let mut spans = Vec::new();
        let mut grid = |table, limit| {
            let read = Span::read_all(table, file)?;
            combinations(&read, limit, folder).inspect(|_| spans.extend(read))
        };
        let tolerance = read(given("tolerance"), &Tolerance::OF_A_SHARE)?.unwrap_or(0.02);
        let mut variants = [listed(&tables.variant)?, grid(&tables.grid, MAX_VARIANTS)?].concat();
        let goal = tables.find.map(|find| Goal::read(&find, file, &origin("find"), tolerance));
        let goal = goal.transpose()?;
        if let Some(Goal { span, .. }) = &goal {
            if !variants.is_empty() {
                let fault = "[find] takes the place of [grid] and [[variant]]; to repeat the \
                             search under other rules, use [across] or [[condition]]";
                return Err(InputError::new(fault).at(&span.origin));
            }
            variants = combinations(std::slice::from_ref(span), MAX_VARIANTS, folder)?;
        }
        let setups = listed(&tables.condition)?;
        let across = grid(&tables.across, MAX_TRIALS)?;
        check_size(variants.len(), &[setups.len(), across.len(), tables.bots.len()])
            .map_err(|fault| fault.at(variants.last().map_or(&file.name, |last| &last.origin)))?;
        let retune = read(given("retune"), &Switch)?.unwrap_or(false);
        spans.extend(goal.as_ref().map(|goal| goal.span.clone()));
        let mut limits = TimeLimits::default();
        InputError::collect(top.iter().map(|given| limits.set(given)))?;
        let plan = Self {
            title: read(given("title"), &Text)?,
            bots: read_bots(&tables.bots, file, folder)?,
            variants,
            setups: crossed(&setups, &across)?,
            goal,
            spans,
            measure: given("measure").cloned(),
            tolerance,
            retune: given("retune").filter(|_| retune).cloned(),
            nudge: Nudge::read(given(Nudge::KEY))?,
            ladder: read(given("ladder"), &ListOf(8, Whole(1..=1_000_000)))?.unwrap_or_default(),
            tile_luck: read(given("tile_luck"), &Switch)?.unwrap_or(false),
            // A stored experiment without the key has no such stage among its deals.
            pile_check: read(given("pile_check"), &Switch)?.unwrap_or(true),
            limits,
            rows: read(given("rows"), &ROWS)?.unwrap_or_default(),
            rows_origin: origin("rows"),
        };
        plan.check_names()?;
        Ok(plan)
    }

    /// Of all variants and setups.
    pub(crate) fn edits(&self) -> impl Iterator<Item = &Assignment> {
        self.variants.iter().chain(&self.setups).flat_map(|change| &change.edits)
    }

    /// Results are filed by name, and a variant must not undo a setup.
    fn check_names(&self) -> Result<(), InputError> {
        fn of(changes: &[Change]) -> impl Iterator<Item = (&str, &str)> {
            changes.iter().map(|change| (change.name.as_str(), change.origin.as_str()))
        }
        let hint = self.spans.iter().find_map(Span::hint_for_repeats).unwrap_or_default();
        distinct("variant", &hint, [(BASELINE, "")].into_iter().chain(of(&self.variants)))?;
        distinct("condition", &hint, of(&self.setups))?;
        distinct("bot", "", self.bots.iter().map(|(bot, origin)| (&*bot.name, &**origin)))?;
        crossed(&self.setups, &self.variants).map(drop)
    }
}

fn read<D: Domain>(given: Option<&Assignment>, domain: &D) -> Result<Option<D::Item>, InputError> {
    given.map(|given| given.read(domain)).transpose()
}

/// The fault in a key that has the wrong number of brackets.
fn misshapen(given: &Assignment) -> Option<InputError> {
    let Assignment { key, value, origin } = given;
    let tables = value.as_array().is_some_and(|items| items.iter().all(Value::is_table));
    let fault = match key.as_str() {
        "variant" | "condition" if !tables => format!("start each {key} with the line [[{key}]]"),
        "grid" | "across" | "find" if !value.is_table() => {
            format!("there is one `{key}`, which starts with the line [{key}]")
        }
        "bots" if value.as_array().is_none_or(Vec::is_empty) => {
            format!("`bots` must be a list such as [\"greedy\", \"random\"], not {value}")
        }
        _ => return None,
    };
    Some(InputError::new(fault).at(origin))
}

fn read_bots(
    given: &[Spanned<Value>],
    file: &TextFile,
    folder: &Path,
) -> Result<Vec<(BotSpec, String)>, InputError> {
    if given.is_empty() {
        return Ok(vec![(BotSpec::built_in("greedy")?, file.name.clone())]);
    }
    InputError::collect(given.iter().map(|bot| {
        let origin = file.place(bot.span());
        Ok((BotSpec::from_value(bot.get_ref(), folder, &origin)?, origin))
    }))
}

fn check_size(variants: usize, repeats: &[usize]) -> Result<(), InputError> {
    let setups = repeats.iter().map(|&count| count.max(1)).fold(1, usize::saturating_mul);
    let fault = if variants > MAX_VARIANTS {
        format!("there are {variants} variants, past the limit of {MAX_VARIANTS}")
    } else if (variants + 1).saturating_mul(setups) > MAX_TRIALS {
        format!(
            "the baseline and {variants} variants under {setups} conditions (bots included) \
             are past the limit of {MAX_TRIALS} combinations"
        )
    } else {
        return Ok(());
    };
    Err(InputError::new(fault + "; try fewer, or split them into several experiments"))
}

/// Each listed setup together with each change of `across`, none of which may undo it.
fn crossed(listed: &[Change], across: &[Change]) -> Result<Vec<Change>, InputError> {
    if listed.is_empty() || across.is_empty() {
        return Ok([listed, across].concat());
    }
    let pairs = listed.iter().flat_map(|one| across.iter().map(move |other| (one, other)));
    pairs.map(|(one, other)| check_apart(one, other).map(|()| one.and(other))).collect()
}

fn check_apart(setup: &Change, other: &Change) -> Result<(), InputError> {
    let clash = |edit: &Assignment| {
        let first = setup.edits.iter().find(|first| first.is(&edit.key))?;
        let fault = format!(
            "`{}` is already set by the condition at {}; set it in one place",
            edit.key, first.origin
        );
        Some(InputError::new(fault).at(&edit.origin))
    };
    InputError::any(other.edits.iter().filter_map(clash))
}

/// Takes each name with where it was given.
fn distinct<'a>(
    what: &str,
    hint: &str,
    named: impl Iterator<Item = (&'a str, &'a str)>,
) -> Result<(), InputError> {
    let mut seen = Vec::new();
    for (name, origin) in named {
        if seen.contains(&name) {
            let fault =
                format!("there is already a {what} called `{name}`; drop or rename one{hint}");
            return Err(InputError::new(fault).at(origin));
        }
        seen.push(name);
    }
    Ok(())
}
