//! The error for bad usage or input.

use std::fmt::Display;

/// One or more faults in what a user gave, a line each.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", faults.join("\n"))]
pub struct InputError {
    faults: Vec<String>,
}

impl InputError {
    pub(crate) fn new(fault: impl Into<String>) -> Self {
        Self { faults: vec![fault.into()] }
    }

    /// Says where the faults are: a file and line, a flag, a bot.
    pub(crate) fn at(self, place: impl Display) -> Self {
        let faults = self.faults.iter().map(|fault| format!("{place}: {fault}"));
        Self { faults: faults.collect() }
    }

    /// All the values, or else all the faults.
    pub(crate) fn collect<T>(
        results: impl IntoIterator<Item = Result<T, Self>>,
    ) -> Result<Vec<T>, Self> {
        let (mut values, mut faults) = (Vec::new(), Vec::new());
        for result in results {
            match result {
                Ok(value) => values.push(value),
                Err(error) => faults.extend(error.faults),
            }
        }
        if faults.is_empty() { Ok(values) } else { Err(Self { faults }) }
    }

    /// Fails with all of `errors`, if there are any.
    pub(crate) fn any(errors: impl IntoIterator<Item = Self>) -> Result<(), Self> {
        Self::collect(errors.into_iter().map(Err::<(), _>)).map(drop)
    }
}
