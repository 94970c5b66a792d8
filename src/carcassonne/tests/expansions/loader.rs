//! Sets and tiles of the expansions that cannot be played, and why.

use crate::carcassonne::Carcassonne;
use crate::carcassonne::tests::{assert_refused, build, field_tile};
use crate::game::Configurable;

/// A city to the north and a road from west to east.
const TILE: &str = r#"[[tile]]
id = "mine"
count = 1
edges = "CRFR"
cities = [{ edges = ["N"], shields = 0 }]
roads = [["E", "W"]]
fields = [{ halves = ["EN", "WN"], cities = [0] }, { halves = ["ES", "SE", "SW", "WS"] }]
marks = []
"#;

#[test]
fn each_fault_of_a_new_key_or_mark_names_its_line_and_cause() {
    let inner = r#"fields = [{ halves = [] }, { halves = [] }, "#;
    for (from, to, expected) in [
        (
            "shields = 0",
            r#"goods = "whine""#,
            "6: tile `mine`: unknown kind of goods `whine` (did you mean `wine`?)",
        ),
        ("shields = 0", "cathedral = 1", "6: tile `mine`: in `cities`: "),
        ("shields = 0", "catedral = true", "catedral"),
        (
            "marks = []",
            "inns = [1]",
            "9: tile `mine`: an inn is on road 1, but the tile has 1, counted from 0",
        ),
        ("marks = []", "inns = true", "9: tile `mine`: in `inns`: "),
        ("fields = [", inner, "8: tile `mine`: only one field of a tile may reach no side"),
        (
            "marks = []",
            r#"marks = ["dragon"]"#,
            "3: tile `mine` has the dragon, but no tile in play has a volcano",
        ),
        (
            "marks = []",
            r#"marks = ["dragon", "volcano"]"#,
            "9: tile `mine`: a dragon tile is drawn after a volcano",
        ),
        (
            "marks = []",
            r#"marks = ["acrobat"]"#,
            "unknown mark `acrobat` (did you mean `acrobats`?)",
        ),
        ("[[tile]]", "expansion = \"towers\"\n[[tile]]", "2: `expansion` must be"),
    ] {
        assert_refused(build(&[], &[], &TILE.replace(from, to)), expected);
    }
}

#[test]
fn the_new_keys_and_marks_may_be_in_any_letter_case() {
    let marked = TILE
        .replace("shields = 0", r#"goods = "wine""#)
        .replace("marks = []", "inns = [0]\nmarks = [\"portal\"]");
    let marked = format!("expansion = \"barn\"\n{marked}");
    let typed = ["barn", "wine", "inns", "portal"]
        .iter()
        .fold(marked.clone(), |text, word| text.replace(word, &word.to_uppercase()));
    let fingerprint = |text: &str| build(&[], &[], text).unwrap().tile_fingerprint();
    assert_eq!(fingerprint(&typed), fingerprint(&marked));
}

#[test]
fn every_mark_changes_the_fingerprint_of_a_deck() {
    let cities = ["cathedral = true", "princess = true", "castle = false"].map(String::from);
    let goods = ["wine", "grain", "cloth"].map(|goods| format!("goods = \"{goods}\""));
    let marks = ["volcano", "dragon", "portal", "tower", "circus", "acrobats"];
    let mut tiles = vec![TILE.to_owned(), TILE.replace("marks = []", "inns = [0]")];
    tiles.extend(cities.iter().chain(&goods).map(|key| TILE.replace("shields = 0", key)));
    tiles.extend(marks.map(|mark| TILE.replace("marks = []", &format!("marks = [{mark:?}]"))));
    let volcano = field_tile("volcano", 1, &["volcano"]);
    let fingerprint = |tile: &String| {
        build(&["bridges-castles"], &[], &(tile.clone() + &volcano)).unwrap().tile_fingerprint()
    };
    let different: std::collections::BTreeSet<_> = tiles.iter().map(fingerprint).collect();
    assert_eq!(different.len(), tiles.len());
}

#[test]
fn dragon_tiles_are_refused_when_a_rule_takes_the_last_volcano_out() {
    let tiles = field_tile("v", 1, &["volcano"]) + &field_tile("d", 1, &["dragon"]);
    assert!(build(&[], &["copies.v=0", "copies.d=0"], &tiles).is_ok());
    assert_refused(build(&[], &["copies.v=0"], &tiles), "no tile in play has a volcano");
}

#[test]
fn the_two_editions_of_inns_and_cathedrals_cannot_be_combined() {
    let both = build(&["inns-and-cathedrals-2025", "inns-and-cathedrals"], &[], "");
    assert_refused(both, "are two editions of Inns & Cathedrals and cannot be combined");
}

#[test]
fn the_big_meeple_and_the_ringmaster_count_towards_the_limit_of_meeples() {
    let with = |rules| build(&["inns-and-cathedrals", "under-the-big-top"], rules, "");
    assert!(with(&["meeples=12"]).is_ok());
    assert_refused(with(&["meeples=13"]), "`meeples` is 13, but with these sets the limit is 12");
    assert_refused(with(&["meeples=10", "big_meeple=5"]), "the limit is 9");
}

#[test]
fn a_deck_may_have_63_cathedrals_but_not_64() {
    let with = |rule| build(&["inns-and-cathedrals"], &[rule], "");
    assert!(with("copies.ic-cathedral=63").is_ok());
    assert_refused(with("copies.ic-cathedral=64"), "has 64 cathedrals, past the limit of 63");
}

#[test]
fn a_tile_of_eight_parts_is_refused_only_where_it_could_take_a_bridge() {
    let halves = ["NW", "NE", "EN", "ES", "SE", "SW", "WS", "WN"];
    let fields = halves.map(|half| format!("{{ halves = [{half:?}] }}")).join(", ");
    let tile =
        format!("[[tile]]\nid = \"plots\"\ncount = 1\nedges = \"FFFF\"\nfields = [{fields}]");
    assert!(build(&[], &[], &tile).is_ok());
    assert_refused(
        build(&["bridges-castles"], &[], &tile),
        "own.toml:3: tile `plots` has 8 cities, roads and fields, which leaves no room for a bridge",
    );
}

#[test]
fn a_2025_remake_is_named_as_such_with_the_earlier_edition_if_that_is_played() {
    for (name, number, earlier) in [
        ("Traders & Builders 2025", 2, Some("traders-and-builders")),
        ("Dragon & Fairy", 3, Some("princess-and-dragon")),
        ("towers-and-thieves", 4, Some("tower")),
        ("Jousts & Crests", 6, None),
        ("siege-and-defense-2025", 7, None),
        ("Castles and Bridges", 8, Some("bridges-castles")),
        ("circus_and_artists", 10, Some("under-the-big-top")),
    ] {
        let expected = earlier.map_or(
            format!("expansion {number}, which Bellwether does not play in any edition"),
            |set| format!("expansion {number} of the 2025 edition, which Bellwether does not play because its rules could not be read; it plays the earlier edition, `{set}`"),
        );
        assert_refused(Carcassonne::new(&["base", name], 2), &expected);
    }
}

#[test]
fn the_title_of_an_expansion_that_is_played_leads_to_its_set() {
    for (title, set) in [
        ("Inns & Cathedrals", "inns-and-cathedrals"),
        ("Traders & Builders", "traders-and-builders"),
        ("The Princess & the Dragon", "princess-and-dragon"),
        ("The Tower", "tower"),
        ("Under the Big Top", "under-the-big-top"),
        ("Bridges, Castles & Bazaars", "bridges-castles"),
    ] {
        let fingerprint =
            |name| Carcassonne::new(&["base", name], 2).map(|game| game.tile_fingerprint());
        match fingerprint(title) {
            Ok(found) => assert_eq!(found, fingerprint(set).unwrap()),
            Err(fault) => assert!(fault.to_string().contains(set), "{title}: {fault}"),
        }
    }
}

#[test]
fn an_inner_field_may_leave_out_its_halves() {
    let with = |inner: &str| {
        let tile = TILE.replace("fields = [", &format!("fields = [{{ {inner}cities = [0] }}, "));
        build(&[], &[], &tile).unwrap().tile_fingerprint()
    };
    assert_eq!(with(""), with("halves = [], "));
}

#[test]
fn a_mark_or_set_under_the_wrong_name_leads_to_the_right_one() {
    assert_refused(build(&[], &[], &TILE.replace("marks = []", "marks = ['wine']")), "goods = ");
    for (name, set) in [("Abbey & Mayor", "`barn`"), ("tower-2025", "earlier edition, `tower`")] {
        assert_refused(Carcassonne::new(&["base", name], 2), set);
    }
}
