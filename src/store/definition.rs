//! The files by which a results folder states its experiment.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use toml::Value;

use super::files::short_hash;
use super::kept_sets;
use super::manifest::Manifest;
use crate::input::{InputError, TextFile};

/// Raised whenever the same experiment would play or tally differently. A test holds it to that.
pub(crate) const ENGINE_REVISION: u32 = 2;

pub(crate) const EXPERIMENT_FILE: &str = "experiment.toml";
/// A message names so many of the keys in which two experiments differ.
const KEYS_NAMED: usize = 4;

#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub(crate) identity: String,
    pub(super) revision: u32,
    /// `experiment.toml` and the files that it names, by their paths inside the folder.
    pub(crate) files: BTreeMap<String, String>,
}

impl Definition {
    pub(crate) fn new(identity: String, files: BTreeMap<String, String>) -> Self {
        Self { identity, revision: ENGINE_REVISION, files }
    }

    /// That of the experiment whose blocks `folder` holds, and whether its files are as they were
    /// written. Its identity is taken from the manifest, since a newer engine, or a machine without
    /// an outside bot's files, would work out another.
    pub(crate) fn read(folder: &Path) -> Result<(Self, bool), InputError> {
        let fault = InputError::new("not a results folder, since it has no manifest.json");
        let manifest = Manifest::read(folder)?.ok_or_else(|| fault.at(folder.display()))?;
        let stored = Self::stored(folder, &manifest);
        let has_experiment = stored.files.contains_key(EXPERIMENT_FILE);
        let is_unedited = has_experiment && stored.hashes() == manifest.experiment;
        Ok((stored, is_unedited))
    }

    /// The value of `game` in its experiment.
    pub(super) fn game(&self) -> String {
        self.keys().get("game").and_then(Value::as_str).unwrap_or_default().to_owned()
    }

    /// As many of its files as can be read.
    pub(super) fn stored(folder: &Path, manifest: &Manifest) -> Self {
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
        let identity = manifest.identity.clone();
        let revision = manifest.revision;
        Self { identity, revision, files }
    }

    pub(super) fn hashes(&self) -> BTreeMap<String, String> {
        self.files.iter().map(|(name, text)| (name.clone(), short_hash(text))).collect()
    }

    /// How the experiment `there` differs from this one, which the message calls `here`.
    pub(crate) fn difference(&self, there: &Self, here: &str) -> Option<String> {
        let our_revision = self.revision;
        let revision = there.revision;
        if revision != our_revision {
            return Some(format!(
                "engine revision {revision} there, {our_revision} {here}: such results can be \
                 rebuilt with `bellwether report` or merged, but not added to"
            ));
        }
        (self.identity != there.identity).then(|| {
            let ours = self.keys();
            let theirs = there.keys();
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
            if named.is_empty() {
                "the tiles, or the files of an outside bot, are not the same".to_owned()
            } else {
                named.join("; ")
            }
        })
    }

    /// The values of `experiment.toml` by dotted key, with tables in a list counted from 1.
    fn keys(&self) -> BTreeMap<String, Value> {
        let table =
            self.files.get(EXPERIMENT_FILE).and_then(|text| text.parse::<toml::Table>().ok());
        let mut open: Vec<_> = table.into_iter().flatten().collect();
        let mut keys = BTreeMap::new();
        while let Some((key, value)) = open.pop() {
            match value {
                Value::Table(table) => {
                    open.extend(
                        table.into_iter().map(|(name, value)| (format!("{key}.{name}"), value)),
                    );
                }
                Value::Array(items) if items.iter().any(Value::is_table) => {
                    open.extend((1..).zip(items).map(|(at, value)| (format!("{key}.{at}"), value)));
                }
                value => drop(keys.insert(key, value)),
            }
        }
        keys
    }
}
