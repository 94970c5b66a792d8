//! What a run hands each of its threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::Halt;
use super::recorder::GameLog;

/// What one thread's tables share. The default never stops them, and records nothing.
#[derive(Default)]
pub(crate) struct WorkerContext {
    pub(super) stop: Stop,
    /// Where they write down each whole game, if games are being recorded.
    pub(super) log: Option<GameLog>,
}

/// The request to stop, which tables look for before every move. Clones share it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stop(Arc<AtomicBool>);

impl Stop {
    /// For bots, which know nothing of the arena.
    pub(super) fn flag(&self) -> Arc<AtomicBool> {
        self.0.clone()
    }

    pub(super) fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    #[inline]
    pub(super) fn check(&self) -> Result<(), Halt> {
        self.watch()()
    }

    /// `check` for a hot loop, with the flag's address at hand.
    #[inline]
    pub(super) fn watch(&self) -> impl Fn() -> Result<(), Halt> {
        let requested = &*self.0;
        move || if requested.load(Ordering::Relaxed) { Err(Halt::Stopped) } else { Ok(()) }
    }
}
