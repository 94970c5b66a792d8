//! The built-in tile sets as they were when an experiment was stored.
//!
//! A stored experiment gives a hash for each, and its folder has a copy. The copy is played only
//! if the built-in set has been corrected since, so the experiment alone is enough until then.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::files::short_hash;
use crate::game::{Configurable, SetSource};
use crate::input::settings::Text;
use crate::input::{Assignment, InputError};

/// The table of a stored experiment that holds the hashes.
pub(crate) const KEY: &str = "set_hashes";

#[derive(Clone, Debug, Default)]
pub(crate) struct KeptSets {
    hashes: BTreeMap<String, String>,
    folder: PathBuf,
}

/// Inside a results folder.
pub(crate) fn path_of_copy(name: &str) -> String {
    format!("sets/{name}.toml")
}

/// Comments and layout are not in it.
pub(crate) fn hash(text: &str) -> String {
    short_hash(text.parse::<toml::Table>().map_or(text.to_owned(), |table| table.to_string()))
}

impl KeptSets {
    pub(crate) fn read(given: &Assignment, folder: &Path) -> Result<Self, InputError> {
        let Some(table) = given.value.as_table() else {
            let fault = format!("`{KEY}` must be a table, as a results folder writes it");
            return Err(InputError::new(fault).at(&given.origin));
        };
        let hashes = InputError::collect(table.iter().map(|(name, hash)| {
            Ok((name.clone(), Assignment::new(name, hash.clone(), &given.origin).read(&Text)?))
        }))?;
        Ok(Self { hashes: hashes.into_iter().collect(), folder: folder.to_owned() })
    }

    /// The set `today` as the experiment knew it.
    pub(crate) fn as_stored<G: Configurable>(
        &self,
        today: SetSource,
    ) -> Result<SetSource, InputError> {
        let stored = self.hashes.get(&today.file.name).filter(|_| today.built_in);
        let Some(stored) = stored.filter(|&stored| *stored != hash(&today.file.text)) else {
            return Ok(today);
        };
        let name = &today.file.name;
        let path = path_of_copy(&today.file.name);
        let copy = SetSource::find::<G>(&path, &self.folder).ok();
        copy.filter(|copy| hash(&copy.file.text) == *stored).ok_or_else(|| {
            InputError::new(format!(
                "the built-in set `{name}` has changed since this experiment was stored, and {} \
                 does not hold it as it was; to play today's tiles, take `{name}` out of [{KEY}]",
                self.folder.join(path).display()
            ))
        })
    }
}
