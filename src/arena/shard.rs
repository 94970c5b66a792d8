//! Dividing a stage among processes, and saying what is left of it.

use std::fmt::{self, Display};
use std::ops::Range;

use indicatif::HumanCount;

use crate::input::InputError;

/// Each shard leaves a file or a few, and a folder copes with about so many.
const MAX_SHARDS: u64 = 100_000;
/// A message lists so many runs of deals or shards, and counts the rest.
const LISTED: usize = 8;

/// One of several equal, disjoint parts of a stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    /// From 1.
    pub(crate) index: u64,
    pub(crate) of: u64,
}

impl Shard {
    /// Reads `I/N`.
    pub(crate) fn parse(text: &str) -> Result<Self, InputError> {
        let read = |(index, of): (&str, &str)| {
            Some(Self { index: index.trim().parse().ok()?, of: of.trim().parse().ok()? })
        };
        let valid = |shard: &Self| (1..=shard.of).contains(&shard.index) && shard.of <= MAX_SHARDS;
        text.split_once('/').and_then(read).filter(valid).ok_or_else(|| {
            InputError::new(format!(
                "expected I/N, such as 1/4, with I from 1 to N and N at most {}, not `{text}`",
                HumanCount(MAX_SHARDS)
            ))
        })
    }

    /// Its part of a stage of `deals` deals.
    pub(super) fn part(self, deals: u64) -> Range<u64> {
        let edge = |index| (u128::from(deals) * u128::from(index) / u128::from(self.of)) as u64;
        edge(self.index - 1)..edge(self.index)
    }
}

impl Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.index, self.of)
    }
}

/// The deals of a stage that are not stored.
#[derive(Clone, Debug)]
pub(crate) struct Gaps {
    pub(crate) stage: String,
    pub(super) deals: u64,
    pub(super) missing: Vec<Range<u64>>,
    /// Into how many shards the stage was divided, if any of them has stored a deal.
    pub(crate) shards: Option<u64>,
    pub(super) stops_early: bool,
    pub(super) follows_another: bool,
}

impl Gaps {
    /// Whether earlier stages are complete, and no shard has begun on this one.
    pub(crate) fn is_next_stage(&self) -> bool {
        self.follows_another && self.shards.is_none()
    }

    /// Refuses a stage that cannot be divided.
    pub(crate) fn check_divisible(&self) -> Result<(), InputError> {
        let fault = format!(
            "stage `{}` stops as soon as it is decided (--sprt), so it cannot be split into shards",
            self.stage
        );
        if self.stops_early { Err(InputError::new(fault)) } else { Ok(()) }
    }

    /// Drops the deals before `end`, which have been played since.
    pub(super) fn skip_to(&mut self, end: u64) {
        self.missing.retain_mut(|gap| {
            gap.start = gap.start.max(end);
            !gap.is_empty()
        });
    }

    /// What `shard` has still to play.
    pub(super) fn left_to(&self, shard: Shard) -> impl Iterator<Item = Range<u64>> {
        let part = shard.part(self.deals);
        self.missing.iter().filter_map(move |gap| common(gap, &part))
    }

    /// Which of so many shards have anything to play.
    pub(crate) fn unfinished_shards(&self, of: u64) -> Vec<u64> {
        (1..=of).filter(|&index| self.left_to(Shard { index, of }).next().is_some()).collect()
    }
}

impl Display for Gaps {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (stage, missing) = (&self.stage, name_deals(&self.missing));
        write!(formatter, "stage `{stage}` has a gap: {missing} of {}", HumanCount(self.deals))?;
        let Some(of) = self.shards else { return Ok(()) };
        let shards = self.unfinished_shards(of).into_iter().map(|index| Shard { index, of });
        write!(formatter, " (shard {})", list(shards.map(|shard| shard.to_string()).collect()))
    }
}

/// How a shard's run ended.
#[derive(Clone, Debug)]
pub(crate) struct ShardEnd {
    pub(crate) shard: Shard,
    pub(crate) stage: String,
    pub(crate) part: Range<u64>,
    /// Whether it was stopped before all its part was stored.
    pub(crate) partial: bool,
}

impl Display for ShardEnd {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { shard, stage, part, partial } = self;
        let state = if *partial { "is partial: the same command resumes it" } else { "is stored" };
        let deals = name_deals(std::slice::from_ref(part));
        write!(formatter, "Shard {shard} of stage `{stage}` ({deals}) {state}.")
    }
}

/// The deals in both ranges, if there are any.
pub(super) fn common(a: &Range<u64>, b: &Range<u64>) -> Option<Range<u64>> {
    Some(a.start.max(b.start)..a.end.min(b.end)).filter(|both| !both.is_empty())
}

/// Runs of deals by the numbers that records give them, from 0.
pub(super) fn name_deals(runs: &[Range<u64>]) -> String {
    let name =
        |run: &Range<u64>| format!("{} to {}", HumanCount(run.start), HumanCount(run.end - 1));
    let names: Vec<String> = runs.iter().filter(|run| !run.is_empty()).map(name).collect();
    if names.is_empty() { "no deals".to_owned() } else { format!("deals {}", list(names)) }
}

fn list(mut items: Vec<String>) -> String {
    if items.len() > LISTED {
        let rest = items.split_off(LISTED).len();
        items.push(format!("{rest} more"));
    }
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}
