//! `manifest.json`: whose folder this is, and what has been written in it.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::RunError;
use super::owned::write_if_new;
use crate::input::InputError;
use crate::migrate;

const NAME: &str = "manifest.json";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Manifest {
    pub(super) format: u32,
    #[serde(default)]
    pub(super) written_by: String,
    pub(super) revision: u32,
    /// That of its experiment, and of every block in it.
    pub(super) identity: String,
    /// The hash of `experiment.toml` and of each file that it names.
    pub(super) experiment: BTreeMap<String, String>,
    /// The tables, charts and so on of the last report.
    pub(super) reported: Vec<String>,
    /// The hash of each of those, by which a user's edit is noticed.
    #[serde(default)]
    pub(super) reported_hashes: BTreeMap<String, String>,
    /// The key of each stage that the last report was made from.
    #[serde(default)]
    pub(super) stages: BTreeMap<String, String>,
    /// Whether that report covers all the deals of `experiment.toml`.
    pub(super) complete: bool,
    /// Whether the run broke before its first deal, which leaves the folder to any experiment.
    pub(super) abandoned: bool,
}

impl Manifest {
    pub(super) fn read(folder: &Path) -> Result<Option<Self>, InputError> {
        let path = folder.join(NAME);
        let refuse = |fault: String| InputError::new(fault).at(path.display());
        // A shard on another node may have just replaced it, which leaves the first handle stale.
        let bytes = match std::fs::read(&path).or_else(|_| std::fs::read(&path)) {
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
        if let Some(format) = value["format"].as_i64() {
            migrate::MANIFEST.check(format).map_err(refuse)?;
        }
        serde_json::from_value(value).map(Some).map_err(damaged)
    }

    pub(super) fn write(&self, folder: &Path) -> Result<(), RunError> {
        write_if_new(&folder.join(NAME), format!("{:#}\n", serde_json::json!(self)).as_bytes())
    }
}
