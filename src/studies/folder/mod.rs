//! A results folder belongs to one experiment.

mod definition;
mod lock;
mod manifest;

use std::path::{Path, PathBuf};

pub(crate) use definition::{Definition, EXPERIMENT_FILE};

use crate::arena::files::{entries, is_plain_name, is_unfinished, name_of};
use crate::arena::{BLOCKS, Duty, Notice, RunError, Store};
use crate::input::InputError;
use lock::Locks;
use manifest::{FORMAT, Manifest, write_if_new};

/// A results folder that this process may work in, for as long as it keeps this value.
pub(crate) struct Folder {
    pub(crate) path: PathBuf,
    pub(crate) duty: Duty,
    manifest: Manifest,
    locks: Locks,
}

impl Folder {
    /// Makes `path` the home of an experiment and stores the experiment in it.
    pub(crate) fn claim(
        path: &Path,
        definition: &Definition,
        duty: Duty,
    ) -> Result<Self, RunError> {
        let refuse = |fault: &str| {
            InputError::new(format!("{fault}; choose another folder with --out")).at(path.display())
        };
        std::fs::create_dir_all(path)
            .map_err(|error| refuse(&format!("cannot make the folder: {error}")))?;
        // Listed before the manifest is read, since a shard that starts alongside writes that first.
        let used = entries(path)?.iter().any(|it| name_of(it) != BLOCKS && !is_unfinished(it));
        if used && Manifest::read(path)?.is_none() {
            return Err(refuse("the folder is not empty and holds no results").into());
        }
        let locks = Locks::take(path, &duty)?;
        let _turn = locks.turn_at_manifest()?;
        let former = Manifest::read(path)?.filter(|manifest| !manifest.abandoned);
        let there = former.as_ref().map(|manifest| Definition::stored(path, manifest));
        if let Some(how) = there.and_then(|there| definition.difference(&there, "here")) {
            return Err(refuse(&format!("the folder holds a different experiment ({how})")).into());
        }
        let (former, experiment) = (former.unwrap_or_default(), definition.hashes());
        let manifest = Manifest {
            format: FORMAT,
            revision: definition.revision,
            identity: definition.identity.clone(),
            complete: former.complete && former.experiment == experiment,
            experiment,
            ..former
        };
        manifest.write(path)?;
        definition
            .files
            .iter()
            .try_for_each(|(name, text)| write_if_new(&path.join(name), text))?;
        Ok(Self { path: path.to_owned(), duty, manifest, locks })
    }

    pub(crate) fn store(&self, listener: impl Fn(Notice) + Send + Sync + 'static) -> Store {
        Store::new(&self.path, &self.manifest.identity, listener)
    }

    /// The warning for a folder that nothing guards against a second process.
    pub(crate) fn unguarded(&self) -> Option<String> {
        let (path, cause) = (self.path.display(), self.locks.unsupported.as_ref()?);
        Some(format!("{path}: cannot lock the folder ({cause}); start no second run in it"))
    }

    /// Whether its report covers all the deals of its experiment.
    pub(crate) fn is_complete(&self) -> bool {
        self.manifest.complete
    }

    /// Takes `files` as the report, and removes what only earlier reports had.
    pub(crate) fn reported(&mut self, files: Vec<String>, complete: bool) -> Result<(), RunError> {
        let former = &self.manifest.reported;
        let stale = |name: &String| is_plain_name(name) && !files.contains(name);
        for path in entries(&self.path)? {
            if is_unfinished(&path) || former.iter().any(|it| it == name_of(&path) && stale(it)) {
                std::fs::remove_file(&path).map_err(RunError::in_file(&path))?;
            }
        }
        (self.manifest.reported, self.manifest.complete) = (files, complete);
        self.manifest.write(&self.path)
    }

    /// After a run broke. If it left nothing, the user may mend a bot and use the folder again.
    pub(crate) fn abandon_if_empty(&mut self) -> Result<(), RunError> {
        if self.duty != Duty::Play || !self.manifest.reported.is_empty() {
            return Ok(());
        }
        self.manifest.abandoned = self.store(drop).is_empty()?;
        self.manifest.write(&self.path)
    }
}
