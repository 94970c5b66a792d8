//! Where games and tile files are kept: in a folder, or on the site in the browser.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod disk;
#[cfg(not(target_family = "wasm"))]
mod lock;

use std::path::PathBuf;
use std::time::Duration;

#[cfg(target_family = "wasm")]
pub(crate) use browser::*;
#[cfg(not(target_family = "wasm"))]
pub(crate) use disk::*;

/// Whether the page is the only way to the files, so that it lists, hands out and deletes them all.
pub(super) const IS_IN_BROWSER: bool = cfg!(target_family = "wasm");

pub(crate) struct Stored {
    pub(super) path: PathBuf,
    /// Since 1970.
    pub(super) saved: Duration,
}
