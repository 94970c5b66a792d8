//! Builds every file in `experiments/` into the program, so that `run NAME` works anywhere.

use std::path::{Path, PathBuf};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=experiments");
    let mut names = Vec::new();
    for entry in Path::new("experiments").read_dir()? {
        let file = entry?.file_name().to_string_lossy().into_owned();
        names.extend(file.strip_suffix(".toml").map(str::to_owned));
    }
    names.sort();
    let path = PathBuf::from(std::env::var("OUT_DIR")?).join("experiments.rs");
    Ok(std::fs::write(path, format!("shipped!{names:?}"))?)
}
