//! The marks that a tile file defines: against the referee, against the published marks, and as typed.

use std::path::Path;

use toml::{Table, Value};

use super::mixes::{crowded, one_of, play};
use super::properties::assert_met;
use super::referee::marks::{NAMES, PER};
use super::{assert_refused, build, own_set, random_events};
use crate::carcassonne::Carcassonne;
use crate::carcassonne::tiles::TileSet;
use crate::chance::Rng;
use crate::game::notation::{Ending, RecordFile};
use crate::game::{Configurable, Game, Seat, Setup, Tallied};
use crate::input::Assignment;

fn random_mark(name: &str, rng: &mut Rng) -> Table {
    let all: [&[&str]; 7] = [
        &["road"],
        &["city"],
        &["field"],
        &["monastery"],
        &["flock"],
        &["road", "city"],
        &["road", "city", "field"],
    ];
    let affects = one_of(&all, rng).to_vec();
    let per = one_of(&PER, rng)[0];
    let is_in_feature = match per {
        "mark" => true,
        "shield" => affects == ["city"],
        "finished-city" => affects == ["field"] || affects == ["flock"],
        _ => rng.below(2) == 0,
    };
    let within = if is_in_feature { "feature" } else { "block" };
    let to = if affects != ["flock"] && rng.below(3) == 0 { "meeple-here" } else { "scorers" };
    let points = one_of(&[-7, -1, 1, 2, 9], rng);
    let end_points = if affects == ["field"] { 0 } else { one_of(&[-3, 0, 1, 4], rng) };
    let stacks = rng.below(2) == 0;
    toml::toml! {
        name = name
        affects = affects
        points = points
        end_points = end_points
        per = per
        in = within
        to = to
        stacks = stacks
    }
}

/// The entries that would put `mark` on `tile`.
fn entries(mark: &Table, tile: &Value) -> Vec<String> {
    let name = mark["name"].as_str().unwrap();
    let affects = |kind: &str| mark["affects"].as_array().unwrap().contains(&kind.into());
    let is_personal = mark["to"].as_str() == Some("meeple-here");
    let has_monk = tile["marks"].as_array().unwrap().contains(&"monastery".into());
    let mut all = Vec::new();
    for (kind, key, sides) in
        [("road", "roads", ""), ("city", "cities", "edges"), ("field", "fields", "halves")]
    {
        for part in tile[key].as_array().unwrap().iter().filter(|_| affects(kind)) {
            let side = part.get(sides).unwrap_or(part).get(0).and_then(Value::as_str);
            all.push(format!("{name} {kind}:{}", side.unwrap_or("inner")));
        }
    }
    let is_near = affects("flock") || affects("monastery") && (has_monk || !is_personal);
    if is_near || all.len() == 1 || is_personal && !all.is_empty() {
        all.push(name.to_owned());
    }
    all
}

/// A small deck with the marks of every expansion, and up to eight of its own on most tiles.
pub(crate) fn with_random_marks(players: usize, rng: &mut Rng) -> Setup {
    let mut setup = crowded(players, rng);
    let mut set: Table = setup.sets[0].file.text.parse().unwrap();
    let names = &NAMES[..1 + rng.below(8) as usize];
    let marks: Vec<Table> = names.iter().map(|name| random_mark(name, rng)).collect();
    let mut is_used = vec![false; marks.len()];
    for tile in set["tile"].as_array_mut().unwrap() {
        let is_plain = !tile["marks"].as_array().unwrap().contains(&"garden".into());
        if is_plain && rng.below(6) == 0 {
            tile["marks"].as_array_mut().unwrap().push("monastery".into());
        }
        for _ in 0..rng.below(4) {
            let number = rng.below(marks.len() as u32) as usize;
            let mut entries = entries(&marks[number], tile);
            if !entries.is_empty() {
                let entry = entries.swap_remove(rng.below(entries.len() as u32) as usize);
                tile["marks"].as_array_mut().unwrap().push(entry.into());
                is_used[number] = true;
            }
        }
    }
    if is_used[0] && rng.below(2) == 0 {
        setup.rules.push(Assignment::new("m0.points", one_of(&[-2, 0, 5], rng), ""));
    }
    let used = marks.into_iter().zip(is_used).filter(|mark| mark.1).map(|mark| mark.0);
    set.insert("mark".to_owned(), used.collect::<Vec<_>>().into());
    setup.sets[0] = own_set(&set.to_string());
    setup
}

#[test]
fn the_referee_agrees_on_random_marks() {
    let mut rare = vec!["floor", "mark without the majority", "mark in a castle"];
    rare.extend(["mark at the end of a flock", "mark at the end of a monastery"]);
    rare.extend(PER.iter().flat_map(|per| &per[1..]));
    assert_met(&play(150, with_random_marks, &rare), &rare);
}

#[test]
#[ignore = "takes a minute"]
fn the_referee_agrees_on_many_more_random_marks() {
    assert_met(&play(2500, with_random_marks, &[]), &["floor"]);
}

/// The same set, with its vineyards and its inns as marks of its own.
fn rewritten(text: &str) -> String {
    let mut set: Table = text.parse().unwrap();
    for tile in set.get_mut("tile").into_iter().flat_map(|tiles| tiles.as_array_mut().unwrap()) {
        let inns = tile.as_table_mut().unwrap().remove("inns").unwrap_or(Value::Array(Vec::new()));
        let side = |inn: &Value| tile["roads"][inn.as_integer().unwrap() as usize][0].clone();
        let sides: Vec<Value> = inns.as_array().unwrap().iter().map(side).collect();
        let marks = tile["marks"].as_array_mut().unwrap();
        marks.extend(
            sides.iter().map(|side| format!("tavern road:{}", side.as_str().unwrap()).into()),
        );
        let vineyards = marks.iter_mut().filter(|mark| mark.as_str() == Some("vineyard"));
        vineyards.for_each(|mark| *mark = "grapes".into());
    }
    let mut text = set.to_string();
    if text.contains("grapes") {
        text += "[[mark]]\nname = 'grapes'\naffects = 'monastery'\npoints = 3\n";
    }
    if text.contains("tavern") {
        text += "[[mark]]\nname = 'tavern'\naffects = 'road'\nper = 'tile'\nstacks = false\n\
                 points = 1\nend_points = -1\n";
    }
    text
}

#[test]
fn games_scored_by_others_agree_with_vineyards_and_inns_as_marks_of_ones_own() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/records");
    let mut paid = [0; 2];
    for name in
        ["hills-and-sheep", "all-2014", "sheep-and-shepherds", "inns-traders", "all-expansions"]
    {
        for line in RecordFile::open(&folder.join(format!("{name}.jsonl"))).unwrap() {
            let record = crate::import::record(&line.unwrap()).unwrap();
            let published: Carcassonne = record.heading.build(&folder).unwrap();
            let sets =
                published.sets().iter().map(|set| own_set(&rewritten(&set.file.text))).collect();
            let rules = published.changed_rules().into_iter();
            let rules = rules.map(|rule| Assignment::new(&rule.key, rule.value, "")).collect();
            let setup = Setup { sets, rules, players: published.players(), pair_decks: false };
            let game = Carcassonne::build(&setup).unwrap();
            let end = record
                .replay(&game, Ending::AsStated)
                .unwrap_or_else(|fault| panic!("{name}: {fault}"))
                .state;
            for (source, name) in game.sources().iter().enumerate() {
                let points: i32 = Seat::all(game.players())
                    .map(|seat| game.points(&end, seat, source).abs())
                    .sum();
                assert!(points == 0 || !["vineyards", "inns"].contains(&name.as_str()));
                paid[0] += points * i32::from(name == "grapes");
                paid[1] += points * i32::from(name == "tavern");
            }
        }
    }
    assert!(paid.iter().all(|&points| points > 0), "{paid:?}");
}

const LANE: &str = "edges = 'RFRF'\nroads = [['N', 'S']]";
const JUNCTION: &str = "edges = 'FRRR'\nroads = [['E'], ['S'], ['W']]";
const WELL: &str = "affects = 'road'\npoints = 1";

/// A mark `well` with these `keys`, and six tiles of this `shape` with these `marks`.
fn file(keys: &str, shape: &str, marks: &str) -> String {
    format!(
        "[[mark]]\nname = 'well'\n{keys}\n[[tile]]\nid = 'own'\ncount = 6\n{shape}\nmarks = [{marks}]\n"
    )
}

#[test]
fn keys_that_mean_nothing_and_marks_that_cannot_pay_are_refused_with_the_cause() {
    for (keys, cause) in [
        ("affects = 'road'", "it can never pay; give it `points`"),
        ("points = 1", "the key `affects` is missing"),
        ("affects = []\npoints = 1", "`affects` is empty"),
        ("affects = 'river'\npoints = 1", "`affects` must be"),
        ("affects = 'road'\npoints = 101", "from -100 to 100, not 101"),
        ("affects = 'road'\npoints = 1.5", "from -100 to 100, not 1.5"),
        ("affects = 'road'\npoint = 1", "did you mean `points`?"),
        ("affects = 'field'\npoints = 1\nend_points = 1", "takes only `points`"),
        ("affects = 'road'\npoints = 1\nper = 'shield'", "a road has no shield of its own"),
        ("affects = 'city'\npoints = 1\nper = 'finished-city'", "a city has no finished-city"),
        ("affects = 'road'\npoints = 1\nin = 'block'", "needs something to count"),
        ("affects = 'flock'\npoints = 1\nto = 'meeple-here'", "pays only its herder"),
        ("affects = ['road', 'flock']\npoints = 1", "define two marks"),
        ("affects = 'city'\npoints = 1", "can never pay here: the tile has no city"),
        ("affects = 'monastery'\npoints = 1\nto = 'meeple-here'", "which has no monastery"),
    ] {
        let fault = assert_refused(build(&[], &[], &file(keys, LANE, "'well'")), cause);
        assert!(fault.starts_with("own.toml:"), "{fault}");
    }
}

#[test]
fn a_mark_must_be_in_a_place_that_the_tile_has() {
    for (keys, marks, cause) in [
        (WELL, "", "mark `well`: no tile has it"),
        (WELL, "'well'", r#"any of "well road:E", "well road:S", "well road:W""#),
        (WELL, "'well road:N'", r#"cannot be on `road:n`; write any of "well road:E", "#),
        (WELL, "'well field:NW'", "affects a road, and cannot be on `field:nw`"),
        (WELL, "'well:S'", r#"write any of "well road:E", "#),
        (WELL, "'wel road:S'", "did you mean `well`?"),
        (WELL, "'well road:S', 'geese field:NW'", "takes no place"),
        (WELL, &["'well road:S'"; 5].join(", "), "at most 4 marks"),
        ("affects = 'flock'\npoints = 1", "'well field:NW'", "takes no place"),
    ] {
        assert_refused(build(&[], &[], &file(keys, JUNCTION, marks)), cause);
    }
}

#[test]
fn a_name_must_be_plain_and_new() {
    let named = |name: &str| file(WELL, LANE, "'well'").replace("well", name);
    for (name, cause) in [
        ("Geese", "take another"),
        ("roads", "take another"),
        ("wolves", "take another"),
        ("copies", "take another"),
        ("=1+1", "starts with a letter"),
        ("a.b", "only letters"),
        (&"w".repeat(33), "at most 32"),
    ] {
        assert_refused(build(&[], &[], &named(name)), cause);
    }
    let many: String = (0..9)
        .map(|number| named(&format!("w{number}")).replace("'own'", &format!("'t{number}'")))
        .collect();
    assert_refused(build(&[], &[], &many), "at most 8 marks");
    assert_refused(
        build(&[], &[], &(named("well") + &named("WELL").replace("'own'", "'other'"))),
        "duplicate name",
    );
    let mut twice = super::with_tiles(&["base"], 2, &[], &named("well"));
    twice
        .sets
        .push(own_set(&format!("name = 'two'\n{}", named("Well").replace("'own'", "'other'"))));
    assert_refused(Carcassonne::build(&twice), "define the mark `Well` differently");
    twice.sets[2] = own_set(&twice.sets[2].file.text.replace("Well", "well"));
    assert_eq!(Carcassonne::build(&twice).unwrap().sources()[8..], ["well"]);
    let crowded = file(WELL, LANE, "'well', 'well'");
    assert_refused(build(&[], &["copies.own=161"], &crowded), "322 marks of your own");
}

#[test]
fn letter_case_and_spaces_change_nothing() {
    let print =
        |keys, marks| build(&[], &[], &file(keys, JUNCTION, marks)).unwrap().tile_fingerprint();
    let clean = print(WELL, "'well road:S'");
    assert_eq!(
        print("Affects = ['Road']\npoints = '+1'\nstacks = 'on'", "' Well  Road : s '"),
        clean
    );
    assert_ne!(print(WELL, "'well road:E'"), clean);
    assert_ne!(print("affects = 'road'\npoints = 2", "'well road:S'"), clean);
}

#[test]
fn a_marks_numbers_are_rules_and_its_points_a_source() {
    let wells = file(WELL, LANE, "'well'");
    let paid = |rules: &[&str]| -> i32 {
        let game = build(&[], rules, &wells).unwrap();
        let source = game.source_named("well").unwrap();
        let of_game = |seed| {
            let mut state = game.start().clone();
            random_events(&game, seed).into_iter().for_each(|event| event.apply(&game, &mut state));
            game.points(&state, Seat::FIRST, source)
        };
        (0..20).map(of_game).sum()
    };
    assert!(paid(&[]) > 0 && paid(&["well.end_points=1"]) > paid(&[]));
    assert_eq!(paid(&["Well.Points=7"]), 7 * paid(&[]));
    assert_refused(build(&[], &["wel.points=1"], &wells), "did you mean `well.points`?");
    assert_refused(build(&[], &["well.stacks=false"], &wells), "unknown rule `well.stacks`");
    assert_refused(build(&[], &["well.points=1"], ""), "no set in play has a `[[mark]]`");
    let worthless = build(&[], &["well.points=0"], &wells).unwrap();
    assert!(worthless.caveats().concat().contains("“well” does nothing, since `well.points` is 0"));
    let for_flocks =
        build(&[], &[], &file("affects = 'flock'\npoints = 1", LANE, "'well'")).unwrap();
    assert!(for_flocks.caveats().concat().contains("“well” does nothing without shepherds"));
}

#[test]
fn a_rule_is_said_in_one_sentence() {
    for (keys, sentence) in [
        (
            "affects = 'road'\npoints = 1\nend_points = 1",
            "Its road scores 1 point more, when it is finished or at the end of the game.",
        ),
        (
            "affects = 'field'\npoints = -1\nper = 'finished-city'\nstacks = false",
            "Its field scores 1 point less for each finished city beside the field when the farmers \
             are scored. Of several, only one counts.",
        ),
        (
            "affects = ['city', 'road']\npoints = 2\nper = 'meeple'\nin = 'block'\nto = 'meeple-here'",
            "With or without the majority, a meeple on this tile's road or city scores 2 points \
             more for each meeple of any colour in the 3 by 3 around the mark when the road or city \
             is finished.",
        ),
    ] {
        let marks = if keys.contains("'field'") { "'well field:NE'" } else { "'well'" };
        let set =
            TileSet::read(&own_set(&format!("name = 'own'\n{}", file(keys, LANE, marks))).file);
        assert_eq!(set.unwrap().marks[0].sentence(false), sentence);
    }
}
