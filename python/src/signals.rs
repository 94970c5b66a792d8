//! Ctrl-C in native code, where Python only notes it.

use std::cell::{Cell, OnceCell};
use std::time::{Duration, Instant};

use bellwether::binding::Stopped;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

/// How long a call may run before it takes the GIL to look for Ctrl-C.
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

/// Does `work` without the GIL. If a signal's handler raises, `work` is told to stop, and that
/// exception is the result.
pub(crate) fn interruptible<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(Stopped<'_>) -> PyResult<Option<T>> + Send,
) -> PyResult<T> {
    py.detach(|| {
        let looked = Cell::new(Instant::now());
        let raised = OnceCell::new();
        let stopped = || {
            if raised.get().is_none() && looked.get().elapsed() > BETWEEN_LOOKS {
                if let Err(exception) = Python::attach(|py| py.check_signals()) {
                    raised.get_or_init(|| exception);
                }
                looked.set(Instant::now());
            }
            raised.get().is_some()
        };
        let done = work(&stopped);
        match raised.into_inner() {
            Some(exception) => Err(exception),
            None => Ok(done?.expect("work stops early only when it is told to")),
        }
    })
}

/// Call it before the first array is made. That runs Python code otherwise, and panics if a
/// KeyboardInterrupt comes out of it.
pub(crate) fn load_numpy(py: Python<'_>) -> PyResult<()> {
    static LOADED: PyOnceLock<()> = PyOnceLock::new();
    LOADED.get_or_try_init(py, || numpy::get_array_module(py).map(drop)).copied()
}
