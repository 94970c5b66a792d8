//! Records agree with the rules, and come back as they were written.

use std::path::Path;

use serde_json::Value;

use crate::carcassonne::Carcassonne;
use crate::game::notation::{Ending, RecordFile};

#[test]
fn games_scored_by_others_agree_and_are_written_back_the_same() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/records");
    let mut games = 0;
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_none_or(|extension| extension != "jsonl") {
            continue;
        }
        let text = std::fs::read_to_string(&path).unwrap();
        for (line, text) in RecordFile::open(&path).unwrap().map(Result::unwrap).zip(text.lines()) {
            let record = line.record().unwrap();
            let game: Carcassonne = record.heading.build(&folder).unwrap();
            let replay = record.replay(&game, Ending::AsStated);
            let replay = replay.unwrap_or_else(|fault| panic!("{}: {fault}", line.place));
            let written = record.heading.write(&game, &record.origin, &replay.events);
            assert_eq!(pictures(&written), pictures(text), "{}", line.place);
            games += 1;
        }
    }
    assert_eq!(games, 5);
}

/// A record without its rotations, of which several may show one picture.
fn pictures(record: &str) -> Value {
    let mut record: Value = serde_json::from_str(record).unwrap();
    for turn in record["turns"].as_array_mut().unwrap() {
        turn["rotation"].take();
    }
    record
}
