//! Users' tile files.

use super::{assert_refused, build, of_text};
use crate::carcassonne::Carcassonne;
use crate::carcassonne::tiles::BUILT_IN;
use crate::game::Configurable;

/// A straight road. Its `id` is on the second of its ten lines.
const ROAD: &str = r#"[[tile]]
id = "lane"
count = 1
edges = "RFRF"
cities = []
roads = [["N", "S"]]
fields = [{ halves = ["NE", "EN", "ES", "SE"], cities = [] }, { halves = ["NW", "SW", "WS", "WN"], cities = [] }]
marks = []
provenance = "confirmed"

"#;

#[test]
fn every_fault_of_a_file_is_reported_at_once_by_id_and_line() {
    let tiles = [
        ROAD.replace(r#""NE", "#, ""),
        ROAD.replace("lane", "gate").replace("RFRF", "CFRF"),
        ROAD.replace("lane", "LANE"),
        ROAD.replace("lane", "many").replace("count = 1", "count = 318"),
        ROAD.replace("lane", "odd").replace("marks = []", r#"marks = ["gees"]"#),
    ];
    for expected in [
        "own.toml:8: tile `lane`: half side NE is in no field",
        "own.toml:17: tile `gate`: a road lists side N, but that is a city side",
        "own.toml:16: tile `gate`: side N is in no city",
        "own.toml:23: tile `LANE`: duplicate id, first used at own.toml:3",
        "own.toml:34: tile `many`: this takes the deck past the limit of 320 tiles",
        "own.toml:49: tile `odd`: unknown mark `gees` (did you mean `geese`?)",
    ] {
        assert_refused(build(&[], &[], &tiles.concat()), expected);
    }
}

#[test]
fn each_fault_names_its_cause() {
    for (from, to, expected) in [
        ("count = 1", "", "the key `count` is missing"),
        (r#"roads = [["N", "S"]]"#, "", "side N is in no road"),
        ("RFRF", "RFR", "`edges` must be four letters"),
        ("RFRF", "WFRF", "must have two W sides"),
        ("count = 1", "count = -1", "`count` must be"),
        ("count = 1", "cont = 1", "unknown key `cont` (did you mean `count`?)"),
        ("count = 1", "count = 249", "the deck has 321 tiles, past the limit of 320"),
        ("lane", "cap", "tile `cap`: duplicate id, first used at base:"),
        ("lane", " ", "the id is empty"),
        (r#"["N", "S"]"#, r#"["N", "S"], ["N"]"#, "side N is in 2 roads"),
        (r#"["N", "S"]"#, r#"["N", "S"], []"#, "a road must reach at least one side"),
        (r#""SE"], cities = []"#, r#""SE"], cities = [0]"#, "borders city 0, but the tile has 0"),
        ("marks = []", r#"marks = ["start"]"#, "both marked `start`"),
        ("marks = []", r#"marks = ["garden", "monastery"]"#, "a monastery or a garden, not both"),
        ("confirmed", "sure", "`provenance` must be"),
    ] {
        assert_refused(build(&[], &[], &ROAD.replace(from, to)), expected);
    }
}

#[test]
fn a_deck_may_reach_the_limit_of_tiles() {
    let game = build(&[], &[], &ROAD.replace("count = 1", "count = 248")).unwrap();
    assert_eq!(game.start.tiles_left(), 319);
}

#[test]
fn byte_order_marks_line_ends_blank_lines_and_letter_case_change_nothing() {
    let fingerprint = |text: &str| of_text(text).tile_fingerprint();
    let base = BUILT_IN[0].1;
    let saved = [
        format!("\u{feff}{}", base.replace('\n', "\r\n\r\n")),
        base.trim_end().to_lowercase(),
        base.replace("monastery", "Monastery").replace("count =", "Count ="),
    ];
    saved.iter().for_each(|text| assert_eq!(fingerprint(text), fingerprint(base)));
}

#[test]
fn empty_lists_no_shields_and_a_confirmed_provenance_may_be_left_out() {
    let described = |game: Carcassonne| (game.tile_fingerprint(), game.caveats());
    let base = BUILT_IN[0].1;
    let defaults = [", cities = []", ", shields = 0", "\ncities = []", "\nroads = []"];
    let more = ["\nfields = []", "\nmarks = []", "\nprovenance = \"confirmed\""];
    let short = defaults.iter().chain(&more).fold(base.to_owned(), |text, default| {
        assert!(text.contains(default), "{default}");
        text.replace(default, "")
    });
    assert_eq!(described(of_text(&short)), described(of_text(base)));
}

#[test]
fn a_mark_that_does_not_exist_is_answered_with_those_that_do_and_no_guess() {
    let built = build(&[], &[], &ROAD.replace("marks = []", "marks = ['watchtower']"));
    let fault = assert_refused(built, "`watchtower`; expected one of monastery, garden,");
    assert!(fault.contains("acrobats, bazaar") && fault.contains("`cathedral = true`"), "{fault}");
}

#[test]
fn brackets_in_the_wrong_shape_are_answered_with_an_example() {
    let built = build(&[], &[], &ROAD.replace(r#"[["N", "S"]]"#, r#"["N", "S"]"#));
    assert_refused(built, r#"write it as in roads = [["S"], "#);
}
