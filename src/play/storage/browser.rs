//! Files in the browser.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::Duration;

use super::Stored;
use crate::input::InputError;
pub(crate) use crate::worker::read;
use crate::worker::{self, name_of};

/// Tabs take turns at the files, and none replaces what another has changed. So they need no lock.
pub(crate) struct Lock;

impl Lock {
    pub(crate) fn take(_record: &Path, _port: u16) -> Result<Option<Self>, InputError> {
        Ok(None)
    }
}

pub(crate) fn refuse_if_open(_record: &Path) -> Result<(), InputError> {
    Ok(())
}

pub(crate) fn create_new(path: &Path) -> io::Result<()> {
    if read(path).is_ok() { Err(ErrorKind::AlreadyExists.into()) } else { replace(path, &[]) }
}

pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    worker::write_file(name_of(path), bytes);
    Ok(())
}

pub(crate) fn remove(path: &Path) -> io::Result<()> {
    worker::remove_file(name_of(path));
    Ok(())
}

pub(crate) fn holds(path: &Path, bytes: &[u8]) -> bool {
    read(path).is_ok_and(|now| now == bytes)
}

pub(crate) fn in_folder(_folder: &Path) -> Vec<Stored> {
    let stored = |name: String| Stored {
        saved: Duration::from_millis(worker::saved_at(&name) as u64),
        path: name.into(),
    };
    worker::file_names().into_iter().map(stored).collect()
}
