//! `bellwether assess`

use clap::Args;

use super::Status;

/// Not yet available
#[derive(Args)]
pub(super) struct Arguments {}

impl Arguments {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        anyhow::bail!("`assess` is not yet available")
    }
}
