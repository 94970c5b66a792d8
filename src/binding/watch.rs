//! Stopping a search, when only the caller's thread can learn that it should stop.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

const BETWEEN_LOOKS: Duration = Duration::from_millis(20);

/// Says whether the caller wants a long call to end. It is asked only on the caller's thread, and
/// the call gives `None` if it said yes.
pub type Stopped<'a> = &'a dyn Fn() -> bool;

/// Does `work` on a thread of its own, and sets `stop` for it as soon as `stopped` says yes.
pub(super) fn watched<T: Send>(
    stop: &AtomicBool,
    stopped: Stopped<'_>,
    work: impl FnOnce() -> T + Send,
) -> Option<T> {
    stop.store(false, Ordering::Relaxed);
    std::thread::scope(|scope| {
        let (sender, result) = mpsc::channel();
        scope.spawn(move || drop(sender.send(work())));
        loop {
            match result.recv_timeout(BETWEEN_LOOKS) {
                Err(RecvTimeoutError::Timeout) if !stopped() => {}
                received => {
                    stop.store(received.is_err(), Ordering::Relaxed);
                    return received.ok();
                }
            }
        }
    })
}
