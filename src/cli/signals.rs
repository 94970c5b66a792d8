//! Ctrl-C, and the signals with which a scheduler ends a job or warns of its end.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::store::RunError;

static CTRL_C: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// A flag that those signals raise from now on, instead of ending the process. SIGHUP is left
/// alone, since a handler for it would undo `nohup`.
pub(super) fn catch() -> Result<Arc<AtomicBool>, RunError> {
    let stop = Arc::new(AtomicBool::new(false));
    let register = |signal, flag| {
        signal_hook::flag::register(signal, flag)
            .map_err(|error| RunError::Broken(format!("cannot catch signals: {error}")))
    };
    register(SIGINT, CTRL_C.clone())?;
    register(SIGINT, stop.clone())?;
    register(SIGTERM, stop.clone())?;
    #[cfg(unix)]
    for warning in [signal_hook::consts::SIGUSR1, signal_hook::consts::SIGUSR2] {
        register(warning, stop.clone())?;
    }
    // A write past `ulimit -f` then fails as on a full disk, instead of killing the process.
    #[cfg(unix)]
    register(signal_hook::consts::SIGXFSZ, Arc::default())?;
    Ok(stop)
}

/// Ends the process by SIGINT if it caught one: a shell stops its script only for a command that
/// died of the signal. Call it when all is saved.
pub(super) fn die_if_ctrl_c() {
    // The first process of a container cannot be killed by its own signal.
    if cfg!(unix) && CTRL_C.load(Ordering::Relaxed) && std::process::id() != 1 {
        let _ = std::io::Write::flush(&mut std::io::stdout());
        let _ = signal_hook::low_level::emulate_default_handler(SIGINT);
    }
}
