//! A results folder belongs to one experiment.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Resolved;
use super::resolved::ENGINE_REVISION;
use crate::arena::RunError;
use crate::input::InputError;

const MANIFEST: &str = "manifest.json";

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: u32,
    revision: u32,
    identity: String,
}

/// Makes `folder` the home of an experiment and stores the experiment in it.
pub(crate) fn claim_folder(folder: &Path, resolved: &Resolved) -> Result<(), RunError> {
    let refuse = |fault: &str| {
        InputError::new(format!("{fault}; choose another with --out")).at(folder.display())
    };
    let identity = resolved.identity();
    std::fs::create_dir_all(folder)
        .map_err(|error| refuse(&format!("cannot make the folder: {error}")))?;
    if let Ok(text) = std::fs::read_to_string(folder.join(MANIFEST)) {
        if !serde_json::from_str(&text).is_ok_and(|stored: Manifest| stored.identity == identity) {
            return Err(refuse("the folder holds a different experiment").into());
        }
    } else if folder.read_dir().map_err(RunError::in_file(folder))?.next().is_some() {
        return Err(refuse("the folder is not empty and holds no results").into());
    }
    let manifest = serde_json::json!(Manifest { format: 1, revision: ENGINE_REVISION, identity });
    let ours = [
        (MANIFEST.to_owned(), format!("{manifest}\n")),
        ("experiment.toml".to_owned(), resolved.table.to_string()),
    ];
    for (name, text) in ours.iter().chain(&resolved.files) {
        let path = folder.join(name);
        std::fs::create_dir_all(path.parent().unwrap_or(folder))
            .map_err(RunError::in_file(&path))?;
        std::fs::write(&path, text).map_err(RunError::in_file(&path))?;
    }
    Ok(())
}
