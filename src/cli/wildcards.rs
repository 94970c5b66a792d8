//! `*` and `?` in paths, which the shells of Windows leave to the program.

use std::path::PathBuf;

use crate::input::InputError;

/// `paths`, with its matches in place of each pattern that is not itself the name of a file.
pub(super) fn expand(paths: &[PathBuf]) -> Result<Vec<PathBuf>, InputError> {
    let expanded = InputError::collect(paths.iter().map(|path| {
        match path.to_str().filter(|text| text.contains(['*', '?']) && !path.exists()) {
            Some(pattern) => matches(pattern).map_err(|fault| InputError::new(fault).at(pattern)),
            None => Ok(vec![path.clone()]),
        }
    }))?;
    Ok(expanded.concat())
}

fn matches(pattern: &str) -> Result<Vec<PathBuf>, String> {
    let options = glob::MatchOptions { case_sensitive: !cfg!(windows), ..Default::default() };
    // A bracket is no wildcard there, and may be in the name of a folder.
    let found = glob::glob_with(&pattern.replace('[', "[[]"), options);
    let found: Result<Vec<PathBuf>, _> = found.map_err(|error| error.msg)?.collect();
    let found = found.map_err(|error| error.to_string())?;
    if found.is_empty() { Err("no file matches this pattern".to_owned()) } else { Ok(found) }
}
