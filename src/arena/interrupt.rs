//! Ctrl-C, and the signals with which a scheduler ends a job or warns of its end.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::store::RunError;

static CTRL_C: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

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
        catch(SIGINT, CTRL_C.clone())?;
        catch(SIGINT, interrupt.0.clone())?;
        catch(SIGTERM, interrupt.0.clone())?;
        #[cfg(unix)]
        for warning in [signal_hook::consts::SIGUSR1, signal_hook::consts::SIGUSR2] {
            catch(warning, interrupt.0.clone())?;
        }
        // A write past `ulimit -f` then fails as on a full disk, instead of killing the process.
        #[cfg(unix)]
        catch(signal_hook::consts::SIGXFSZ, Arc::default())?;
        Ok(interrupt)
    }

    /// Ends the process by SIGINT if it caught one: a shell stops its script only for a command
    /// that died of the signal. Call it when all is saved.
    pub(crate) fn die_if_ctrl_c() {
        // The first process of a container cannot be killed by its own signal.
        if cfg!(unix) && CTRL_C.load(Ordering::Relaxed) && std::process::id() != 1 {
            let _ = std::io::Write::flush(&mut std::io::stdout());
            let _ = signal_hook::low_level::emulate_default_handler(SIGINT);
        }
    }

    /// For a program that has loaded this library, and handles signals itself.
    pub(crate) fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub(super) fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
