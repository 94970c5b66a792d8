//! Dividing a stage among processes, and naming its runs of deals.

use std::fmt::{self, Display};
use std::ops::Range;

use crate::input::InputError;
use crate::words::{grouped, short_list};

/// Each shard leaves a file or a few, and a folder copes with about so many.
const MAX_SHARDS: u64 = 100_000;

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
                grouped(MAX_SHARDS)
            ))
        })
    }

    /// Its part of a stage of `deals` deals.
    pub(crate) fn part(self, deals: u64) -> Range<u64> {
        let edge = |index| (u128::from(deals) * u128::from(index) / u128::from(self.of)) as u64;
        edge(self.index - 1)..edge(self.index)
    }
}

impl Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.index, self.of)
    }
}

/// The deals in both ranges, if there are any.
pub(crate) fn common(a: &Range<u64>, b: &Range<u64>) -> Option<Range<u64>> {
    Some(a.start.max(b.start)..a.end.min(b.end)).filter(|both| !both.is_empty())
}

/// Runs of deals by the numbers that records give them, from 0.
pub(crate) fn name_deals(runs: &[Range<u64>]) -> String {
    let name = |run: &Range<u64>| format!("{} to {}", grouped(run.start), grouped(run.end - 1));
    let names: Vec<String> = runs.iter().filter(|run| !run.is_empty()).map(name).collect();
    if names.is_empty() { "no deals".to_owned() } else { format!("deals {}", short_list(names)) }
}
