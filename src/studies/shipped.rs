//! The experiments that are built into the program.

use std::path::Path;

use crate::input::{InputError, TextFile, names_toml_file, same_name, unknown};

macro_rules! shipped {
    ($($name:literal),*) => {
        &[$((
            $name,
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/experiments/", $name, ".toml")),
        )),*]
    };
}

/// Name and text of each file in `experiments/`, as `build.rs` lists them.
pub(crate) const SHIPPED: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/experiments.rs"));

pub(crate) fn shipped(name: &str) -> Result<TextFile, InputError> {
    match SHIPPED.iter().find(|(known, _)| same_name(known, name)) {
        Some((name, text)) => Ok(TextFile::new(name, text)),
        None => Err(unknown("experiment", name, SHIPPED.iter().map(|known| known.0))),
    }
}

/// The file at `path`, or else the built-in experiment of that name.
pub(crate) fn find_experiment(path: &Path) -> Result<TextFile, InputError> {
    let word = path.to_string_lossy();
    let is_name = path.components().count() == 1 && !names_toml_file(&word);
    if is_name && !path.is_file() {
        let is_study = super::experiment::kinds_of_study().any(|study| same_name(study, &word));
        let fault = format!(
            "`{word}` is a kind of study; an experiment names it by the key `study`, as in `study = \"{word}\"`"
        );
        return if is_study { Err(InputError::new(fault)) } else { shipped(&word) };
    }
    let built_in = path.file_stem().and_then(|stem| shipped(&stem.to_string_lossy()).ok());
    TextFile::read(path).map_err(|fault| match built_in.filter(|_| !path.exists()) {
        Some(TextFile { name, .. }) => {
            InputError::new(format!("{fault}; the built-in experiment is `bellwether run {name}`"))
        }
        None => fault,
    })
}
