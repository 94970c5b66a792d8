//! What a runner is to do, and what it has done.

use super::{Gaps, Shard, ShardEnd};

/// What a runner does about deals that are not stored.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Mode {
    /// Plays them.
    Play,
    /// Stops at the first of them, with the tally and rows of the deals before it.
    Report,
    /// The same, but starts no file of rows that it cannot finish.
    Merge,
    /// The same, but writes nothing, so that shards may be running.
    Survey,
    /// Plays its share of them in the first stage that has any, which must be `stage` if that is
    /// given, and stops there.
    Shard { shard: Shard, stage: Option<String> },
}

impl Mode {
    /// Whether it needs the results folder to itself.
    pub(crate) fn is_exclusive(&self) -> bool {
        matches!(self, Self::Play | Self::Report | Self::Merge)
    }

    pub(crate) fn plays(&self) -> bool {
        matches!(self, Self::Play | Self::Shard { .. })
    }
}

/// What a runner has done so far.
#[derive(Clone, Debug, Default)]
pub(crate) struct RunSummary {
    /// Deals, over all stages.
    pub(crate) played: u64,
    pub(crate) reused: u64,
    /// The name of each stage that it has come to, with the key of its stored blocks.
    pub(crate) stages: Vec<(String, String)>,
    /// `None` as long as every stage is complete.
    pub(crate) ending: Option<Ending>,
}

/// Why a run ends before its study does. None of these is a fault. The study sees only a partial
/// stage, after which it runs no other.
#[derive(Clone, Debug)]
pub(crate) enum Ending {
    /// It was interrupted, or may not play these deals.
    Unplayed(Gaps),
    /// A shard plays in one stage.
    Shard(ShardEnd),
    /// These are the records of the one deal that it was asked for.
    Recorded(Vec<u8>),
}

impl RunSummary {
    pub(crate) fn gaps(&self) -> Option<&Gaps> {
        match &self.ending {
            Some(Ending::Unplayed(gaps)) => Some(gaps),
            _ => None,
        }
    }

    pub(crate) fn stage_names(&self) -> impl Iterator<Item = &str> {
        self.stages.iter().map(|(name, _)| name.as_str())
    }
}
