//! How much of a decision's iterations or time is spent.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use web_time::Instant;

use super::SearchSettings;

pub(super) struct Budget {
    limit: Limit,
    stop: Arc<AtomicBool>,
}

enum Limit {
    Iterations(u32),
    Time { started: Instant, seconds: f32 },
}

impl Budget {
    pub(super) fn start(settings: &SearchSettings, stop: Arc<AtomicBool>) -> Self {
        let limit = match settings.time {
            0 => Limit::Iterations(settings.iterations),
            time => Limit::Time { started: Instant::now(), seconds: time as f32 / 1000.0 },
        };
        Self { limit, stop }
    }

    /// About how many lines it allows.
    pub(super) fn lines(&self) -> u64 {
        const LINES_A_SECOND: f32 = 50_000.0;
        match self.limit {
            Limit::Iterations(iterations) => iterations.into(),
            Limit::Time { seconds, .. } => (seconds * LINES_A_SECOND) as u64,
        }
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
