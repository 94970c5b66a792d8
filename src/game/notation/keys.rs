//! Reading a JSON object key by key, so that each fault names its key.

use std::fmt::Debug;

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::input::{same_name, unknown};

/// A JSON object whose keys ignore letter case. A `null` is the same as no key.
#[derive(Clone, Copy)]
pub(crate) struct Keys<'a>(pub(super) &'a Map<String, Value>);

impl<'a> Keys<'a> {
    /// Refuses keys that are not `known`, or a misspelt check would pass unseen.
    pub(crate) fn new(value: &'a Value, known: &[&str]) -> Result<Self, String> {
        Self::open(value)?.only(known)
    }

    /// With any keys, for another program's file.
    pub(crate) fn open(value: &'a Value) -> Result<Self, String> {
        Ok(Self(value.as_object().ok_or("expected a JSON object")?))
    }

    pub(super) fn only(self, known: &[&str]) -> Result<Self, String> {
        for key in self.0.keys().filter(|key| !known.contains(&key.as_str())) {
            if !known.iter().any(|known| same_name(known, key)) {
                return Err(unknown("key", key, known).to_string());
            }
            if self.0.keys().any(|other| other != key && same_name(other, key)) {
                return Err(format!("the key `{key}` is given twice"));
            }
        }
        Ok(self)
    }

    pub(crate) fn value(self, key: &str) -> Option<&'a Value> {
        let by_name = || self.0.iter().find(|(given, _)| same_name(given, key));
        self.0.get(key).or_else(|| Some(by_name()?.1)).filter(|value| !value.is_null())
    }

    pub(crate) fn get<T: Deserialize<'a>>(self, key: &str) -> Result<Option<T>, String> {
        let read = |value| {
            T::deserialize(value).map_err(|error| format!("in `{key}`: {}", worded(&error)))
        };
        self.value(key).map(read).transpose()
    }

    pub(crate) fn need<T: Deserialize<'a>>(self, key: &str) -> Result<T, String> {
        self.get(key)?.ok_or_else(|| format!("the key `{key}` is missing"))
    }

    /// The items of a list that must be there.
    pub(crate) fn list(self, key: &str) -> Result<&'a [Value], String> {
        let value = self.value(key).ok_or_else(|| format!("the key `{key}` is missing"))?;
        Ok(value.as_array().ok_or_else(|| format!("`{key}` must be a list"))?)
    }

    /// Verifies an optional check against what the rules give.
    pub(crate) fn check<T>(self, key: &str, by_the_rules: &T) -> Result<(), String>
    where
        T: Deserialize<'a> + PartialEq + Debug,
    {
        match self.get::<T>(key)? {
            Some(recorded) if recorded != *by_the_rules => {
                Err(format!("`{key}` is {recorded:?}, but the rules give {by_the_rules:?}"))
            }
            _ => Ok(()),
        }
    }
}

/// A message of serde's, without the names of Rust's integers.
fn worded(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let Some((found, expected)) = message.rsplit_once(", expected ") else { return message };
    let expected = match expected {
        "u8" => "a whole number from 0 to 255",
        "u64" | "usize" => "a whole number from 0 up",
        "i32" => "a whole number",
        "i16" | "u16" => "a smaller whole number",
        "f64" => "a number",
        "a borrowed string" => "a text in quotes",
        other => other,
    };
    format!("{found}, expected {expected}")
}
