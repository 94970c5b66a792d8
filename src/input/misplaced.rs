//! Top-level keys written below a `[table]` line, which TOML makes keys of that table.

use super::{InputError, TextFile};

/// Keys that seem misplaced, each with its hint. They only ever explain an error, since a valid
/// file may use such a word too, as the id of a tile for instance.
#[derive(Clone, Debug, Default)]
pub(crate) struct Misplaced(Vec<(String, InputError)>);

impl Misplaced {
    /// `whole` is what the file describes. `is_misplaced` is given the name of a top-level table,
    /// and a key at any depth in it.
    pub(crate) fn find(
        file: &TextFile,
        whole: &str,
        is_misplaced: impl Fn(&str, &str) -> bool,
    ) -> Self {
        let keys = file.outline().into_iter().flat_map(|outline| &outline.0);
        let found = keys.filter(|((_, key), inner)| is_misplaced(&inner.table, key));
        let hints = found.map(|((_, key), inner)| {
            let hint = format!(
                "`{key}` is for the whole {whole}, but stands in the table `{}`: move it above \
                 the first [table]",
                inner.table
            );
            (key.clone(), InputError::new(hint).at(file.place(inner.offset..inner.offset)))
        });
        Self(hints.collect())
    }

    /// The hints in place of `error`, if it speaks of a misplaced key.
    pub(crate) fn explain(&self, error: InputError) -> InputError {
        let message = error.to_string();
        let words: Vec<_> = message
            .split(|character: char| !character.is_alphanumeric() && character != '_')
            .collect();
        if !self.0.iter().any(|(key, _)| words.contains(&key.as_str())) {
            return error;
        }
        InputError::any(self.0.iter().map(|(_, hint)| hint.clone())).err().unwrap_or(error)
    }
}
