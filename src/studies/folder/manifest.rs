//! `manifest.json`: whose folder this is, and what has been written in it.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::arena::RunError;
use crate::arena::files::replace;
use crate::input::InputError;

pub(super) const FORMAT: u32 = 1;
const NAME: &str = "manifest.json";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Manifest {
    pub(super) format: u32,
    pub(super) revision: u32,
    pub(super) identity: String,
    /// The hash of `experiment.toml` and of each file that it names.
    pub(super) experiment: BTreeMap<String, String>,
    /// The tables, charts and so on of the last report.
    pub(super) reported: Vec<String>,
    /// Whether that report covers all the deals of `experiment.toml`.
    pub(super) complete: bool,
    /// Whether the run broke before its first deal, which leaves the folder to any experiment.
    pub(super) abandoned: bool,
}

impl Manifest {
    pub(super) fn read(folder: &Path) -> Result<Option<Self>, InputError> {
        let path = folder.join(NAME);
        let refuse = |fault: String| InputError::new(fault).at(path.display());
        let bytes = match std::fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            other => other.map_err(|error| refuse(format!("cannot read the file: {error}")))?,
        };
        let damaged = |error| {
            refuse(format!(
                "the file is damaged, or is not bellwether's ({error}); to keep the deals played, \
                 move `blocks` into an empty folder and run the experiment there"
            ))
        };
        let value: serde_json::Value = serde_json::from_slice(&bytes).map_err(damaged)?;
        if let Some(format) = value["format"].as_u64().filter(|&format| format > FORMAT.into()) {
            return Err(refuse(format!("format {format} needs a newer version of bellwether")));
        }
        serde_json::from_value(value).map(Some).map_err(damaged)
    }

    pub(super) fn write(&self, folder: &Path) -> Result<(), RunError> {
        write_if_new(&folder.join(NAME), &format!("{:#}\n", serde_json::json!(self)))
    }
}

/// Leaves a file alone that already holds `text`, as it does for every shard but the first.
pub(super) fn write_if_new(path: &Path, text: &str) -> Result<(), RunError> {
    if std::fs::read(path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(());
    }
    let made = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    made.and_then(|()| replace(path, text.as_bytes())).map_err(RunError::in_file(path))
}
