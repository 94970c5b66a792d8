//! Why a run can end without an answer.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::input::InputError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum RunError {
    /// The user asked for something that cannot be done.
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("{}: {cause}{}", path.display(), remedy(cause))]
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

fn remedy(cause: &std::io::Error) -> &'static str {
    match cause.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            "; the deals stored so far are safe: make room, then run the same command again"
        }
        _ => "",
    }
}
