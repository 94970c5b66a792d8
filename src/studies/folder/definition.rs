//! The files by which a results folder states its experiment.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use toml::Value;

use super::manifest::Manifest;
use crate::arena::files::short_hash;
use crate::input::{InputError, TextFile};
use crate::migrate;
use crate::studies::experiment::Experiment;
use crate::studies::kept_sets;
use crate::studies::resolved::{ENGINE_REVISION, Resolved};

pub(crate) const EXPERIMENT_FILE: &str = "experiment.toml";
/// A message names so many of the keys in which two experiments differ.
const KEYS_NAMED: usize = 4;

#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub(crate) identity: String,
    /// Unknown for a stored experiment, and for outside bots, whose files may have changed.
    identity_of_games: Option<String>,
    pub(super) revision: u32,
    /// `experiment.toml` and the files that it names, by their paths inside the folder.
    pub(crate) files: BTreeMap<String, String>,
}

impl Definition {
    pub(crate) fn of(resolved: &Resolved) -> Self {
        let mut files: BTreeMap<_, _> = resolved.files.iter().cloned().collect();
        files.extend(resolved.networks.clone());
        let (mut table, mut hashes) = (resolved.table.clone(), toml::Table::new());
        for (name, text) in &resolved.built_in_sets {
            files.insert(kept_sets::path_of_copy(name), text.clone());
            hashes.insert(name.clone(), kept_sets::hash(text).into());
        }
        table.insert(kept_sets::KEY.to_owned(), hashes.into());
        files
            .insert(EXPERIMENT_FILE.to_owned(), migrate::EXPERIMENT.heading() + &table.to_string());
        Self {
            identity: resolved.identity(),
            identity_of_games: (!resolved.has_outside_bots()).then(|| resolved.identity_of_games()),
            revision: ENGINE_REVISION,
            files,
        }
    }

    /// The experiment whose blocks `folder` holds. Its identity is taken from the manifest, since
    /// a newer engine, or a machine without an outside bot's files, would work out another.
    pub(crate) fn read(folder: &Path) -> Result<(Self, Experiment), InputError> {
        let refuse = |fault: &str| InputError::new(fault).at(folder.display());
        let none = || refuse("not a results folder, since it has no manifest.json");
        let manifest = Manifest::read(folder)?.ok_or_else(none)?;
        let (experiment, stored) = (read_experiment(folder)?, Self::stored(folder, &manifest));
        if stored.is_unedited(&manifest) {
            return Ok((stored, experiment));
        }
        let edited = Self::of(experiment.prepare()?.resolved());
        if !manifest.is_known_as(&edited.identity) {
            return Err(refuse(
                "experiment.toml or its tiles were edited, and no longer describe the stored deals",
            ));
        }
        Ok((Self { identity: manifest.identity, ..edited }, experiment))
    }

    fn is_unedited(&self, manifest: &Manifest) -> bool {
        self.files.contains_key(EXPERIMENT_FILE) && self.hashes() == manifest.experiment
    }

    /// Why the deals stored in `folder` are not deals of this experiment, if they are not.
    pub(super) fn conflict(&self, folder: &Path, manifest: &Manifest) -> Option<String> {
        let there = Self::stored(folder, manifest);
        // The identities differ if that one has other rows.
        let plays_alike = || {
            let study = read_experiment(folder).and_then(|experiment| experiment.prepare());
            there.is_unedited(manifest)
                && study.is_ok_and(|it| {
                    Some(it.resolved().identity_of_games()) == self.identity_of_games
                })
        };
        let same = self.revision == there.revision
            && (manifest.is_known_as(&self.identity) || plays_alike());
        self.difference(&there, "here").filter(|_| !same)
    }

    /// The value of `game` in its experiment.
    pub(super) fn game(&self) -> String {
        self.keys().get("game").and_then(Value::as_str).unwrap_or_default().to_owned()
    }

    /// As many of its files as can be read.
    fn stored(folder: &Path, manifest: &Manifest) -> Self {
        let inside = |name: &&String| {
            Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
        };
        let read = |name: &String| {
            let text = TextFile::read(&folder.join(name)).ok()?.text;
            // Comments and layout are no edit to the experiment.
            let bare = text.parse::<toml::Table>().map(|table| table.to_string()).ok();
            let bare = bare.filter(|bare| short_hash(bare) == manifest.experiment[name]);
            Some((name.clone(), bare.unwrap_or(text)))
        };
        let files = manifest.experiment.keys().filter(inside).filter_map(read).collect();
        let (identity, revision) = (manifest.identity.clone(), manifest.revision);
        Self { identity, identity_of_games: None, revision, files }
    }

    pub(super) fn hashes(&self) -> BTreeMap<String, String> {
        self.files.iter().map(|(name, text)| (name.clone(), short_hash(text))).collect()
    }

    /// How the experiment `there` differs from this one, which the message calls `here`.
    pub(crate) fn difference(&self, there: &Self, here: &str) -> Option<String> {
        let (our_revision, revision) = (self.revision, there.revision);
        if revision != our_revision {
            return Some(format!(
                "engine revision {revision} there, {our_revision} {here}: such results can be \
                 rebuilt with `bellwether report` or merged, but not added to"
            ));
        }
        (self.identity != there.identity).then(|| {
            let (ours, theirs) = (self.keys(), there.keys());
            let keys: std::collections::BTreeSet<_> = ours.keys().chain(theirs.keys()).collect();
            let extends = ours.get("study").and_then(Value::as_str) != Some("train");
            let bears =
                |key: &str| (key != "deals" || !extends) && !key.starts_with(kept_sets::KEY);
            let differ = |key: &&String| bears(key) && ours.get(*key) != theirs.get(*key);
            let show = |value: Option<&Value>| value.map_or("not set".to_owned(), Value::to_string);
            let name = |key: &String| {
                format!(
                    "`{key}` is {} there and {} {here}",
                    show(theirs.get(key)),
                    show(ours.get(key))
                )
            };
            let mut named: Vec<String> = keys.into_iter().filter(differ).map(name).collect();
            if named.len() > KEYS_NAMED {
                let rest = named.split_off(KEYS_NAMED).len();
                named.push(format!("{rest} more keys differ"));
            }
            match named.is_empty() {
                true => "the tiles, or the files of an outside bot, are not the same".to_owned(),
                false => named.join("; "),
            }
        })
    }

    /// The values of `experiment.toml` by dotted key, with tables in a list counted from 1.
    fn keys(&self) -> BTreeMap<String, Value> {
        let table =
            self.files.get(EXPERIMENT_FILE).and_then(|text| text.parse::<toml::Table>().ok());
        let (mut open, mut keys): (Vec<_>, _) =
            (table.into_iter().flatten().collect(), BTreeMap::new());
        while let Some((key, value)) = open.pop() {
            match value {
                Value::Table(table) => {
                    open.extend(table.into_iter().map(|(name, it)| (format!("{key}.{name}"), it)));
                }
                Value::Array(items) if items.iter().any(Value::is_table) => {
                    open.extend((1..).zip(items).map(|(at, it)| (format!("{key}.{at}"), it)));
                }
                value => drop(keys.insert(key, value)),
            }
        }
        keys
    }
}

fn read_experiment(folder: &Path) -> Result<Experiment, InputError> {
    Experiment::read(&TextFile::read(&folder.join(EXPERIMENT_FILE))?, folder)
}
