//! What is left of a stage, and how a shard of it ended.

use std::fmt::{self, Display};
use std::ops::Range;

use crate::input::InputError;
use crate::store::Shard;
use crate::store::shard::{common, name_deals};
use crate::words::{grouped, short_list};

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
        let stage = &self.stage;
        let missing = name_deals(&self.missing);
        write!(formatter, "stage `{stage}` has a gap: {missing} of {}", grouped(self.deals))?;
        let Some(of) = self.shards else { return Ok(()) };
        let shards = self.unfinished_shards(of).into_iter().map(|index| Shard { index, of });
        write!(formatter, " (shard {})", short_list(shards.map(|shard| shard.to_string())))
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
