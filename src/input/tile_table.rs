//! One table of a tile file, read on past its faults so that all are reported at once.

use toml::{Spanned, Table, Value};

use super::settings::{Domain, SpannedTable};
use super::{Assignment, InputError, TextFile, same_name, unknown};

/// What reading one file has met so far.
#[derive(Default)]
pub(crate) struct Reading {
    /// Each with its kind of table and its place.
    ids: Vec<(String, &'static str, String)>,
    pub(crate) faults: Vec<InputError>,
}

/// A method that returns `None` has noted why.
pub(crate) struct TileTable<'a> {
    /// The key, its value and its place.
    entries: Vec<(&'a str, &'a Value, String)>,
    place: String,
    /// What follows a place in an error.
    label: String,
    reading: &'a mut Reading,
}

impl<'a> TileTable<'a> {
    /// A `[[tile]]` that may have these `keys`, and its id.
    pub(crate) fn new(
        table: &'a Spanned<SpannedTable>,
        file: &TextFile,
        keys: &[&str],
        reading: &'a mut Reading,
    ) -> (Self, Option<String>) {
        Self::of(["tile", "id"], table, file, keys, reading)
    }

    /// The same for any `kind` of table, whose id is under the key `id`.
    pub(crate) fn of(
        [kind, id]: [&'static str; 2],
        table: &'a Spanned<SpannedTable>,
        file: &TextFile,
        keys: &[&str],
        reading: &'a mut Reading,
    ) -> (Self, Option<String>) {
        let entries = table.get_ref().iter();
        let entries = entries.map(|(key, value)| (&**key.get_ref(), value, file.place(key.span())));
        let place = file.place(table.span());
        let mut tile =
            Self { entries: entries.collect(), place, label: format!(": a {kind}"), reading };
        let id = tile.id(kind, id);
        tile.allow_only(keys);
        (tile, id)
    }

    /// A table within this one, all of whose faults are at `place`.
    pub(crate) fn inner<'b>(
        &'b mut self,
        table: &'b Table,
        place: &str,
        keys: &[&str],
    ) -> TileTable<'b> {
        let entries = table.iter().map(|(key, value)| (key.as_str(), value, place.to_owned()));
        let mut inner = TileTable {
            entries: entries.collect(),
            place: place.to_owned(),
            label: String::new(),
            reading: self.reading,
        };
        inner.allow_only(keys);
        inner
    }

    fn id(&mut self, kind: &'static str, key: &str) -> Option<String> {
        let text = self.need(key)?.as_str();
        let id = text.or_else(|| self.fault(key, format!("`{key}` must be in quotes")))?;
        let id = id.trim().to_owned();
        self.label = format!(": {kind} `{id}`");
        let mut ids = self.reading.ids.iter();
        let earlier = ids.find(|(earlier, other, _)| *other == kind && same_name(earlier, &id));
        if id.is_empty() {
            self.fault::<()>(key, format!("the {key} is empty"));
        } else if let Some((.., first)) = earlier {
            self.fault::<()>(key, format!("duplicate {key}, first used at {first}"));
        } else {
            self.reading.ids.push((id.clone(), kind, self.place(key)));
        }
        Some(id)
    }

    fn allow_only(&mut self, keys: &[&str]) {
        let given: Vec<&str> = self.entries.iter().map(|&(key, ..)| key).collect();
        for (at, key) in given.iter().enumerate() {
            match keys.iter().find(|known| same_name(known, key)) {
                None => self.fault::<()>(key, unknown("key", key, keys).to_string()),
                Some(known) if given[..at].iter().any(|earlier| same_name(earlier, key)) => {
                    self.fault(key, format!("the key `{known}` is given twice"))
                }
                Some(_) => None,
            };
        }
    }

    fn entry(&self, key: &str) -> Option<&(&'a str, &'a Value, String)> {
        self.entries.iter().find(|(given, ..)| same_name(given, key))
    }

    /// The line of `key`, or of the table if it has no such key.
    pub(crate) fn place(&self, key: &str) -> String {
        self.entry(key).map_or(&self.place, |(.., place)| place).clone()
    }

    /// The same with the tile's id.
    pub(crate) fn origin(&self, key: &str) -> String {
        self.place(key) + &self.label
    }

    pub(crate) fn note<T>(&mut self, result: Result<T, InputError>) -> Option<T> {
        result.map_err(|fault| self.reading.faults.push(fault)).ok()
    }

    pub(crate) fn fault<T>(&mut self, key: &str, fault: impl Into<String>) -> Option<T> {
        self.note(Err(InputError::new(fault).at(self.origin(key))))
    }

    /// A key that may be left out, which is no fault.
    pub(crate) fn find(&self, key: &str) -> Option<&'a Value> {
        self.entry(key).map(|&(_, value, _)| value)
    }

    pub(crate) fn need(&mut self, key: &str) -> Option<&'a Value> {
        self.find(key).or_else(|| self.fault(key, format!("the key `{key}` is missing")))
    }

    pub(crate) fn read<D: Domain>(&mut self, key: &str, domain: &D) -> Option<D::Item> {
        let given = Assignment::new(key, self.need(key)?.clone(), &self.origin(key));
        self.note(given.read(domain))
    }

    pub(crate) fn read_or<D: Domain>(
        &mut self,
        key: &str,
        domain: &D,
        default: D::Item,
    ) -> Option<D::Item> {
        if self.find(key).is_some() { self.read(key, domain) } else { Some(default) }
    }
}
