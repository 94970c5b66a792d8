//! A results folder belongs to one experiment.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::blocks::{BLOCKS, stages_in};
use super::files::{
    entries, is_plain_name, is_unfinished, name_of, remove_if_abandoned, short_hash,
};
use super::lock::Locks;
use super::manifest::Manifest;
use super::owned::{keep_if_edited, write_if_new};
use super::{Definition, ENGINE_REVISION, EXPERIMENT_FILE, Mode, Notice, RunError, Store};
use crate::input::InputError;
use crate::migrate;

/// A results folder that this process may work in, for as long as it keeps this value.
pub(crate) struct Folder {
    pub(crate) path: PathBuf,
    pub(crate) mode: Mode,
    /// What the user has yet to be told.
    pub(crate) warnings: Vec<String>,
    game: String,
    manifest: Manifest,
    _locks: Locks,
}

impl Folder {
    /// Makes `path` the home of an experiment and stores the experiment in it. `flag` is how the
    /// user names a folder.
    pub(crate) fn claim(
        path: &Path,
        definition: &Definition,
        mode: Mode,
        flag: &str,
    ) -> Result<Self, RunError> {
        let refuse = |fault: &str| {
            InputError::new(format!("{fault}; choose another folder with {flag}"))
                .at(path.display())
        };
        std::fs::create_dir_all(path)
            .map_err(|error| refuse(&format!("cannot make the folder: {error}")))?;
        // Listed before the manifest is read, since a shard that starts alongside writes that first.
        let used =
            entries(path)?.iter().any(|entry| name_of(entry) != BLOCKS && !is_unfinished(entry));
        if used && Manifest::read(path)?.is_none() {
            return Err(refuse("the folder is not empty and holds no results").into());
        }
        let locks = Locks::take(path, &mode)?;
        let _turn = locks.turn_at_manifest()?;
        let former = Manifest::read(path)?;
        let in_use = former.as_ref().filter(|manifest| !manifest.abandoned);
        if let Some(how) = in_use
            .and_then(|manifest| definition.difference(&Definition::stored(path, manifest), "here"))
        {
            let file = path.join(EXPERIMENT_FILE);
            let out = path.to_string_lossy();
            let own = shell_words::join(["run", &file.to_string_lossy(), "--out", &out]);
            let fault = format!("the folder holds a different experiment ({how})");
            let own =
                (former.as_ref().is_some_and(|former| former.revision == definition.revision))
                    .then(|| format!(", which `bellwether {own}` continues"));
            return Err(refuse(&(fault + &own.unwrap_or_default())).into());
        }
        let mut warnings: Vec<_> = locks
            .unsupported
            .as_ref()
            .map(|cause| {
                format!(
                    "{}: cannot lock the folder ({cause}); start no second run in it",
                    path.display()
                )
            })
            .into_iter()
            .collect();
        let hashes = definition.hashes();
        for (name, hash) in &hashes {
            let before = former.as_ref().and_then(|former| former.experiment.get(name));
            warnings.extend(keep_if_edited(&path.join(name), &[hash, before.unwrap_or(hash)])?);
        }
        let fresh = || Manifest {
            identity: definition.identity.clone(),
            written_by: migrate::VERSION.to_owned(),
            ..Manifest::default()
        };
        let mut manifest = in_use.map_or_else(fresh, Manifest::clone);
        if manifest.experiment != hashes {
            manifest.experiment = hashes;
            manifest.complete = false;
            manifest.stages.clear();
        }
        manifest.format = migrate::MANIFEST.0;
        manifest.revision = definition.revision;
        manifest.write(path)?;
        for (name, text) in &definition.files {
            write_if_new(&path.join(name), text.as_bytes())?;
        }
        let path = path.to_owned();
        let game = definition.game();
        Ok(Self { path, mode, warnings, game, manifest, _locks: locks })
    }

    /// Whether a run has begun to store deals at `path`.
    pub(crate) fn has_deals(path: &Path) -> bool {
        entries(&stages_in(path)).is_ok_and(|stages| !stages.is_empty())
    }

    pub(crate) fn store(&self, listener: impl Fn(Notice) + Send + Sync + 'static) -> Store {
        let mut store = Store::new(&self.path, &self.manifest.identity, listener);
        store.game.clone_from(&self.game);
        store.is_of_another_engine = self.is_of_another_engine();
        if self.mode == Mode::Report {
            store.noted_keys.clone_from(&self.manifest.stages);
        }
        store
    }

    pub(crate) fn is_of_another_engine(&self) -> bool {
        self.manifest.revision != ENGINE_REVISION
    }

    /// Whether its report covers all the deals of its experiment.
    pub(crate) fn is_complete(&self) -> bool {
        self.manifest.complete
    }

    /// Writes `files` as the report of the `stages` with these names and keys, and removes what only
    /// earlier reports had.
    pub(crate) fn publish(
        &mut self,
        files: &[(String, Vec<u8>)],
        stages: &[(String, String)],
        is_complete: bool,
    ) -> Result<(), RunError> {
        let hashes: BTreeMap<_, _> =
            files.iter().map(|(name, bytes)| (name.clone(), short_hash(bytes))).collect();
        let former = self.manifest.reported.clone();
        let defining = &self.manifest.experiment;
        let stale = former.iter().filter(|name| {
            is_plain_name(name) && !hashes.contains_key(*name) && !defining.contains_key(*name)
        });
        for name in hashes.keys().chain(stale.clone()) {
            let before = self.manifest.reported_hashes.get(name);
            // Without a hash, the file of an earlier report is taken to be unchanged.
            if before.is_some() || !former.contains(name) {
                let own: Vec<_> =
                    before.into_iter().chain(hashes.get(name)).map(|hash| &**hash).collect();
                self.warnings.extend(keep_if_edited(&self.path.join(name), &own)?);
            }
        }
        files.iter().try_for_each(|(name, bytes)| write_if_new(&self.path.join(name), bytes))?;
        for path in stale.map(|name| self.path.join(name)).filter(|path| path.is_file()) {
            std::fs::remove_file(&path).map_err(RunError::in_file(&path))?;
        }
        if self.mode == Mode::Play {
            let unfinished = entries(&self.path)?.into_iter().filter(|path| is_unfinished(path));
            unfinished.for_each(|path| remove_if_abandoned(&path));
        }
        self.manifest.reported = files.iter().map(|(name, _)| name.clone()).collect();
        self.manifest.reported_hashes = hashes;
        self.manifest.stages = stages.iter().cloned().collect();
        self.manifest.complete = is_complete;
        self.manifest.write(&self.path)
    }

    /// After a run broke. If it left nothing, the user may mend a bot and use the folder again.
    pub(crate) fn abandon_if_empty(&mut self) -> Result<(), RunError> {
        if self.mode != Mode::Play || !self.manifest.reported.is_empty() {
            return Ok(());
        }
        self.manifest.abandoned = !Self::has_deals(&self.path);
        self.manifest.write(&self.path)
    }
}
