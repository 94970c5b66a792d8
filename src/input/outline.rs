//! Where each key of a TOML file stands, and the limits on how much a file may hold.

use std::collections::BTreeMap;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// The most items of a list, and the most keys of a table with those of its inner tables.
const MAX_ENTRIES: usize = 1000;
/// Of a key with those of the tables around it, which every inner key repeats.
const MAX_KEY_BYTES: usize = 1000;
const MAX_TEXT_BYTES: usize = 10_000;

/// What is past a limit, and where.
pub(super) type Excess = (String, Range<usize>);

/// A key inside a table. Offsets are in bytes, and each key has its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct InnerKey {
    pub(super) offset: usize,
    /// The top-level key that it is under.
    pub(super) table: String,
}

/// The keys inside tables, by the offset of their table's key and by name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Outline(pub(super) BTreeMap<(usize, String), InnerKey>);

impl Outline {
    pub(super) fn new(document: &DeTable<'_>) -> Result<Self, Excess> {
        let mut outline = Self::default();
        outline.table(document, None, &mut 0).map(|()| outline)
    }

    fn table(
        &mut self,
        table: &DeTable<'_>,
        parent: Option<Parent<'_>>,
        keys: &mut usize,
    ) -> Result<(), Excess> {
        for (key, value) in table {
            let name = key.get_ref().as_ref();
            let offset = key.span().start;
            let key_bytes = parent.map_or(0, |parent| parent.key_bytes) + name.len();
            *keys += 1;
            if *keys > MAX_ENTRIES {
                return Err((format!("the keys pass the limit of {MAX_ENTRIES} here"), key.span()));
            } else if key_bytes > MAX_KEY_BYTES {
                let fault = format!("the key is longer than the limit of {MAX_KEY_BYTES} bytes");
                return Err((fault, key.span()));
            }
            if let Some(parent) = parent {
                let inner = InnerKey { offset, table: parent.top.to_owned() };
                self.0.insert((parent.offset, name.to_owned()), inner);
            }
            let top = parent.map_or(name, |parent| parent.top);
            self.value(value, Parent { name, top, offset, key_bytes }, keys)?;
        }
        Ok(())
    }

    fn value(
        &mut self,
        value: &Spanned<DeValue<'_>>,
        key: Parent<'_>,
        keys: &mut usize,
    ) -> Result<(), Excess> {
        let past = |size: usize, unit: &str, limit: usize| {
            let fault = format!("`{}` has {size} {unit}, past the limit of {limit}", key.name);
            Err((fault, key.offset..key.offset))
        };
        match value.get_ref() {
            DeValue::Table(table) => self.table(table, Some(key), keys),
            DeValue::Array(items) if items.len() > MAX_ENTRIES => {
                past(items.len(), "entries", MAX_ENTRIES)
            }
            DeValue::Array(items) => {
                items.iter().try_for_each(|element| self.value(element, key, &mut 0))
            }
            DeValue::String(text) if text.len() > MAX_TEXT_BYTES => {
                past(text.len(), "bytes", MAX_TEXT_BYTES)
            }
            _ => Ok(()),
        }
    }
}

/// The key whose value is being walked.
#[derive(Clone, Copy)]
struct Parent<'a> {
    name: &'a str,
    top: &'a str,
    offset: usize,
    key_bytes: usize,
}
