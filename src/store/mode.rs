//! What a process has come to a results folder for.

use super::Shard;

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
