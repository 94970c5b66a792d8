//! How much of a decision's iterations or time is spent.

use std::time::Instant;

use super::Search;

pub(super) enum Budget {
    Iterations(u32),
    Time { started: Instant, seconds: f32 },
}

impl Budget {
    pub(super) fn start(search: &Search) -> Self {
        match search.time {
            0 => Self::Iterations(search.iterations),
            time => Self::Time { started: Instant::now(), seconds: time as f32 / 1000.0 },
        }
    }

    /// The share that is gone after so many iterations.
    pub(super) fn spent(&self, done: u32) -> f32 {
        match self {
            Self::Iterations(iterations) => done as f32 / *iterations as f32,
            Self::Time { started, seconds } => started.elapsed().as_secs_f32() / seconds,
        }
    }
}
