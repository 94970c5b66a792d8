//! Tallies of things that a later release may add to or reorder: point sources, measures, weights.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Tally;

/// A tally for each name. It is stored, merged and read by name, but filled by position, which
/// costs a game nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Named<T>(Vec<(String, T)>);

impl<T: Tally> Named<T> {
    /// The tallies of `names`, in that order. A value is always filled under the same names.
    #[inline]
    pub(crate) fn columns(
        &mut self,
        names: impl IntoIterator<Item = impl Into<String>>,
    ) -> impl Iterator<Item = &mut T> {
        if self.0.is_empty() {
            self.0 = names.into_iter().map(|name| (name.into(), T::default())).collect();
        }
        self.0.iter_mut().map(|(_, tally)| tally)
    }

    /// `None` if the deals were played by a release that did not count it.
    pub(crate) fn get(&self, name: &str) -> Option<&T> {
        self.0.iter().find(|(known, _)| known == name).map(|(_, tally)| tally)
    }
}

impl<T> Named<T> {
    fn by_name(&self) -> Vec<&(String, T)> {
        // A map of places is compiled once for every kind of tally.
        let mut places = BTreeMap::new();
        places.extend(self.0.iter().map(|(name, _)| name).zip(0..));
        places.into_values().map(|place: usize| &self.0[place]).collect()
    }
}

impl<T: Tally> Tally for Named<T> {
    fn merge(&mut self, other: &Self) {
        for (name, theirs) in &other.0 {
            match self.0.iter_mut().find(|(known, _)| known == name) {
                Some((_, ours)) => ours.merge(theirs),
                None => self.0.push((name.clone(), theirs.clone())),
            }
        }
    }
}

impl<T: PartialEq> PartialEq for Named<T> {
    fn eq(&self, other: &Self) -> bool {
        self.by_name() == other.by_name()
    }
}

impl<T: Serialize> Serialize for Named<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.by_name().into_iter().map(|(name, tally)| (name, tally)))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(BTreeMap::deserialize(deserializer)?.into_iter().collect()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counts(names: &[&str], values: &[u64]) -> Named<u64> {
        let mut counts = Named::default();
        counts
            .columns(names.iter().copied())
            .zip(values)
            .for_each(|(count, value)| *count = *value);
        counts
    }

    #[test]
    fn a_stored_tally_merges_with_one_that_has_more_names_in_another_order() {
        let stored = serde_json::to_string(&counts(&["roads", "cities"], &[1, 2])).unwrap();
        let mut all: Named<u64> = serde_json::from_str(&stored).unwrap();
        assert_eq!(all.get("inns"), None);
        all.merge(&counts(&["inns", "cities", "roads"], &[10, 20, 30]));
        assert_eq!(all, counts(&["roads", "cities", "inns"], &[31, 22, 10]));
    }
}
