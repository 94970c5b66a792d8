//! What a run hands each of its threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::ProgressBar;

use super::Halt;
use super::recorder::GameLog;

/// What one thread's tables share. The default never stops them, and records nothing.
#[derive(Default)]
pub(crate) struct WorkerContext {
    pub(crate) stop: Stop,
    pub(super) bar: Option<ProgressBar>,
    /// Where they write down each whole game, if games are being recorded.
    pub(super) log: Option<GameLog>,
}

impl WorkerContext {
    /// Shows progress within a deal that has several [steps](super::Outline::steps_a_deal).
    pub(crate) fn advance(&self, steps: u64) {
        self.bar.iter().for_each(|bar| bar.inc(steps));
    }
}

/// A request to stop: a user's to a run, or a run's to its tables, which look for it before every
/// move. Clones share it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stop(pub(crate) Arc<AtomicBool>);

impl Stop {
    pub(crate) fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub(super) fn is_requested(&self) -> bool {
        self.check().is_err()
    }

    #[inline]
    pub(crate) fn check(&self) -> Result<(), Halt> {
        self.watch()()
    }

    /// `check` for a hot loop, with the flag's address at hand.
    #[inline]
    pub(super) fn watch(&self) -> impl Fn() -> Result<(), Halt> {
        let requested = &*self.0;
        move || if requested.load(Ordering::Relaxed) { Err(Halt::Stopped) } else { Ok(()) }
    }
}
