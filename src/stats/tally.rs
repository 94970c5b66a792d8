//! Integer sums that merge exactly, so that results do not depend on threads or shards.

use std::collections::BTreeMap;

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// What a run keeps of its deals. The default is the tally of no deals.
pub(crate) trait Tally: Clone + Default + Send + Serialize + DeserializeOwned {
    /// Adds the deals of `other`. Any order and grouping of merges gives the same value.
    fn merge(&mut self, other: &Self);
}

/// Declares a struct whose fields are all tallies as a [`Tally`].
///
/// Stored blocks hold it by the names of its fields. One that a block lacks reads as the tally of
/// no deals, so a field may be added, but never renamed or given another meaning.
macro_rules! tally {
    ($(#[$about:meta])* $scope:vis struct $name:ident {
        $($(#[$field_about:meta])* $field_scope:vis $field:ident: $kind:ty),* $(,)?
    }) => {
        $(#[$about])*
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default)]
        $scope struct $name {
            $($(#[$field_about])* $field_scope $field: $kind),*
        }

        impl $crate::stats::Tally for $name {
            fn merge(&mut self, other: &Self) {
                $($crate::stats::Tally::merge(&mut self.$field, &other.$field);)*
            }
        }
    };
}
pub(crate) use tally;

impl Tally for u64 {
    fn merge(&mut self, other: &Self) {
        *self += other;
    }
}

impl Tally for i64 {
    fn merge(&mut self, other: &Self) {
        *self += other;
    }
}

/// Only for what the experiment itself numbers, such as seats. All else is [`Named`](super::Named).
impl<T: Tally> Tally for Vec<T> {
    fn merge(&mut self, other: &Self) {
        grow(self, other.len());
        self.iter_mut().zip(other).for_each(|(ours, theirs)| ours.merge(theirs));
    }
}

/// Keys must be what JSON takes as keys: integers, text or plain enums.
impl<K, T: Tally> Tally for BTreeMap<K, T>
where
    K: Ord + Clone + Send + Serialize + DeserializeOwned,
{
    fn merge(&mut self, other: &Self) {
        for (key, theirs) in other {
            self.entry(key.clone()).or_default().merge(theirs);
        }
    }
}

/// Pads `tallies` with empty ones to at least `len`.
#[inline]
pub(super) fn grow<T: Tally>(tallies: &mut Vec<T>, len: usize) {
    if tallies.len() < len {
        tallies.resize_with(len, T::default);
    }
}

/// A 128-bit sum: room for the squares of 2^40 samples of up to 2^43 each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Sum(pub(super) i128);

impl Sum {
    #[inline]
    pub(super) fn add(&mut self, value: i64) {
        self.0 += i128::from(value);
    }

    #[inline]
    pub(super) fn add_product(&mut self, a: i64, b: i64) {
        self.0 += i128::from(a) * i128::from(b);
    }

    pub(super) fn float(self) -> f64 {
        self.0 as f64
    }
}

impl Tally for Sum {
    fn merge(&mut self, other: &Self) {
        self.0 += other.0;
    }
}

/// Sums past 64 bits are stored as text, since `serde_json::Value` would round them.
impl Serialize for Sum {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match i64::try_from(self.0) {
            Ok(narrow) => serializer.serialize_i64(narrow),
            Err(_) => serializer.collect_str(&self.0),
        }
    }
}

impl<'de> Deserialize<'de> for Sum {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = serde_json::Value::deserialize(deserializer)?;
        let sum = stored.as_i64().map(i128::from).or_else(|| stored.as_str()?.parse().ok());
        sum.map(Self).ok_or_else(|| D::Error::custom("expected a whole number"))
    }
}
