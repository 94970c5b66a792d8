//! Why a run can end without an answer.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::files::if_in_use;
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
        _ => if_in_use(cause),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_another_program_holds_is_named_as_the_one_to_close() {
        let message = |cause| RunError::in_file(Path::new("out/seats.csv"))(cause).to_string();
        let held = if cfg!(windows) {
            std::io::Error::from_raw_os_error(5)
        } else {
            ErrorKind::ResourceBusy.into()
        };
        let held = message(held);
        assert!(held.starts_with("out/seats.csv: ") && held.contains("close it there"), "{held}");
        assert!(!message(ErrorKind::NotFound.into()).contains("close"));
    }
}
