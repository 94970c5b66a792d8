//! Ctrl-C and SIGTERM.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};

use super::RunError;

/// Whether the user, or a scheduler, has asked the process to stop.
#[derive(Clone, Debug, Default)]
pub(crate) struct Interrupt(pub(super) Arc<AtomicBool>);

impl Interrupt {
    /// From now on those signals raise it instead of ending the process. SIGHUP is left alone,
    /// since a handler for it would undo `nohup`.
    pub(crate) fn on_signals() -> Result<Self, RunError> {
        let interrupt = Self::default();
        let catch = |signal, flag| {
            signal_hook::flag::register(signal, flag)
                .map_err(|error| RunError::Broken(format!("cannot catch signals: {error}")))
        };
        catch(SIGINT, interrupt.0.clone())?;
        catch(SIGTERM, interrupt.0.clone())?;
        // A write past `ulimit -f` then fails as on a full disk, instead of killing the process.
        #[cfg(unix)]
        catch(signal_hook::consts::SIGXFSZ, Arc::default())?;
        Ok(interrupt)
    }

    pub(super) fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
