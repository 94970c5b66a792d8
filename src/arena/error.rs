//! Why a run can break.

use std::path::{Path, PathBuf};

use crate::input::InputError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum RunError {
    /// The user asked for something that cannot be done.
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: std::io::Error },
    #[error("{0}")]
    Broken(String),
}

impl RunError {
    /// For `map_err`.
    pub(crate) fn in_file(path: &Path) -> impl FnOnce(std::io::Error) -> Self {
        move |cause| Self::File { path: path.to_owned(), cause }
    }
}
