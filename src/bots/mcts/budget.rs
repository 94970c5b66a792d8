//! How much of a decision's iterations or time is spent.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use super::Search;

pub(super) struct Budget {
    limit: Limit,
    stop: Arc<AtomicBool>,
}

enum Limit {
    Iterations(u32),
    Time { started: Instant, seconds: f32 },
}

impl Budget {
    pub(super) fn start(search: &Search, stop: Arc<AtomicBool>) -> Self {
        let limit = match search.time {
            0 => Limit::Iterations(search.iterations),
            time => Limit::Time { started: Instant::now(), seconds: time as f32 / 1000.0 },
        };
        Self { limit, stop }
    }

    /// The share that is gone after so many iterations.
    pub(super) fn spent(&self, done: u32) -> f32 {
        match self.limit {
            _ if self.stop.load(Ordering::Relaxed) => 1.0,
            Limit::Iterations(iterations) => done as f32 / iterations as f32,
            Limit::Time { started, seconds } => started.elapsed().as_secs_f32() / seconds,
        }
    }
}
