//! Holds the code to the table of rooms in `docs/architecture.md`.

use std::path::{Path, PathBuf};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The rooms in each row of the table, from the top.
fn rows() -> Vec<Vec<String>> {
    let manual = std::fs::read_to_string(Path::new(ROOT).join("docs/architecture.md")).unwrap();
    let table = manual.lines().skip_while(|line| !line.starts_with("| Module")).skip(2);
    let rooms = |row: &str| {
        let names = row.split('|').nth(1).unwrap().split(',');
        names.map(|name| name.trim().replace('`', "")).collect()
    };
    table.take_while(|line| !line.is_empty()).map(rooms).collect()
}

fn files(path: PathBuf) -> Vec<PathBuf> {
    let Ok(entries) = path.read_dir() else { return vec![path] };
    entries.flat_map(|entry| files(entry.unwrap().path())).collect()
}

#[test]
fn every_room_is_in_the_table_and_imports_none_above_it() {
    let rows = rows();
    let source = Path::new(ROOT).join("src");
    for file in files(source.clone()) {
        let name = file.strip_prefix(&source).unwrap().display().to_string();
        let room = name.split(['/', '\\', '.']).next().unwrap().to_owned();
        let is_test = name.contains("test") || room == "conformance";
        if !name.ends_with(".rs") || is_test || room == "lib" || room == "main" {
            continue;
        }
        let row = rows.iter().position(|row| row.contains(&room)).expect(&name);
        let text = std::fs::read_to_string(&file).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        for line in code.lines().filter(|line| !line.trim_start().starts_with("//")) {
            for above in rows[..row].iter().flatten() {
                assert!(!line.contains(&format!("crate::{above}::")), "{name}: {line}");
            }
        }
    }
}
