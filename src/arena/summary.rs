//! What a runner has done.

use super::{Gaps, ShardEnd};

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
