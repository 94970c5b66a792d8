//! What designers hand to `assess`.

use serde_json::{Value, json};

use super::{cap, road, verdicts, with_tiles};

const STREAM: &str = "[[tile]]\nid = 'ford'\ncount = 2\nedges = 'WFWF'\n\
    fields = [{ halves = ['NE', 'EN', 'ES', 'SE'] }, { halves = ['SW', 'WS', 'WN', 'NW'] }]\n";

fn players(summary: &Value) -> Vec<u64> {
    summary["standard"]
        .as_array()
        .unwrap()
        .iter()
        .map(|entry| entry["players"].as_u64().unwrap())
        .collect()
}

#[test]
fn a_built_in_set_is_added_to_the_usual_ones_unless_it_takes_their_place() {
    let sandbox = with_tiles(&[]);
    for (name, standard) in [
        ("princess-and-dragon", json!(["base", "sheep-and-shepherds"])),
        ("sheep-and-shepherds", json!(["base"])),
        ("hills-and-sheep", json!(["base"])),
        ("tower --sets base,tower", json!(["base"])),
    ] {
        let out = &name[..5];
        let summary = sandbox.json(&format!("assess {name} --players 2 --deals 2 --out {out}"));
        assert!(summary["tiles_added"].as_u64().unwrap() >= 18, "{name}");
        let stored =
            std::fs::read_to_string(sandbox.path().join(out).join("experiment.toml")).unwrap();
        assert_eq!(toml::from_str::<Value>(&stored).unwrap()["sets"], standard);
    }
}

#[test]
fn tiles_that_are_not_shuffled_get_no_worth_and_no_verdict() {
    let summary = with_tiles(&[]).json("assess river --sets base --players 2 --deals 3");
    let tiles = summary["tiles"].as_array().unwrap().iter();
    let fixed: Vec<_> = tiles.filter(|tile| tile["verdict"] == "not_shuffled").collect();
    assert_eq!(fixed.len(), 2, "the source and the lake");
    assert!(fixed.iter().all(|tile| tile["by_players"][0]["worth"]["mean"].is_null()));
}

#[test]
fn river_tiles_need_a_river_and_are_then_set_against_river_tiles() {
    let sandbox = with_tiles(&[STREAM.to_owned()]);
    sandbox.assert_refusals(&[("assess new.toml", "new.toml:3: tile `ford` has a river, but")]);
    let mixed = with_tiles(&[STREAM.to_owned(), road("byway", 1, "")]);
    let summary = mixed.json("assess new.toml --sets small.toml --deals 1");
    assert!(summary["tiles_added"] == 1 && summary["warnings"][0].to_string().contains("“ford”"));
    sandbox
        .write("a.toml", "study = 'assess'\ntiles = 'new.toml'\nsets = 'base,river'\nplayers = 2");
    sandbox.ok("run a.toml --deal 0 --record games.jsonl");
    let games = std::fs::read_to_string(sandbox.path().join("games.jsonl")).unwrap();
    let lake = |game: &str| {
        let game = serde_json::from_str::<Value>(game).unwrap();
        game["turns"]
            .as_array()
            .unwrap()
            .iter()
            .position(|turn| turn["tile"].to_string().contains("lake"))
    };
    let lakes: Vec<_> = games.lines().map(lake).collect();
    assert_eq!(lakes, [Some(12), Some(12)]);
}

#[test]
fn forty_kinds_of_tile_with_marks_of_expansions_are_each_judged() {
    let marks = ["'tower'", "'portal'", "'hill'", "'circus'", "'acrobats'"];
    let tiles = (0..40).map(|at| cap(&format!("tile {at}"), 1, at as u32 % 3, marks[at % 5]));
    let tiles: Vec<_> = tiles.collect();
    let printed = with_tiles(&tiles).json("assess new.toml --players 2 --deals 2");
    assert_eq!(verdicts(&printed["tiles"]), ["undecided"; 40]);
}

#[test]
fn a_mark_that_does_nothing_in_this_game_is_a_caveat() {
    let sandbox = with_tiles(&[cap("a", 1, 0, "'geese', 'garden'")]);
    let with =
        |sets: &str| sandbox.ok(&format!("assess new.toml --deals 1 --players 2 --sets {sets}"));
    let bare = with("base");
    let full = with("base,abbot,sheep-and-shepherds");
    assert!(bare.contains("geese do nothing") && bare.contains("gardens do nothing"), "{bare}");
    assert!(!full.contains("do nothing"), "{full}");
    assert!(with("base,hills-and-sheep").contains("geese do nothing"));
    let built_in = sandbox.ok("assess bridges-castles --deals 1 --players 2");
    assert!(built_in.contains("inns do nothing") && built_in.contains("bazaars do"), "{built_in}");
}

#[test]
fn the_players_flag_wins_over_the_file_and_a_rule_may_change_a_new_tile() {
    let sandbox = with_tiles(&[road("byway", 1, "")]);
    let file = "study = 'assess'\ntiles = 'new.toml'\nsets = 'small.toml'\ndeals = 1";
    sandbox.write("a.toml", &format!("{file}\nplayer_counts = [6, 3]"));
    assert_eq!(players(&sandbox.json("run a.toml")), [3, 6]);
    let summary = sandbox.json("run a.toml --players 2 --rule copies.byway=4 --out out");
    assert_eq!((players(&summary), &summary["tiles_added"]), (vec![2], &json!(4)));
    assert_eq!(sandbox.json("report out"), summary);
    sandbox.write("b.toml", &format!("{file}\nplayers = 2\nplayer_counts = [3]"));
    sandbox.assert_refusals(&[("run b.toml", "b.toml:6: `players` is 2, which")]);
}

#[test]
fn what_cannot_be_assessed_is_refused_with_the_reason() {
    let sandbox = with_tiles(&[road("byway", 1, "")]);
    sandbox.write("wool.toml", &sandbox.ok("list sets wooly --game wooly"));
    sandbox.write("twin.toml", &format!("name = 'twin'\n{}", cap("cap", 1, 0, "")));
    sandbox.write("huge.toml", &format!("name = 'huge'\n{}", cap("a", 300, 0, "")));
    sandbox
        .write("bad.toml", &format!("name = 'bad'\n{}", cap("a", 1, 0, "").replace("'EN', ", "")));
    sandbox.write("empty.toml", "");
    sandbox.write("e.toml", "study = 'assess'");
    sandbox.assert_refusals(&[
        ("assess wool.toml", "wool.toml: only Carcassonne tiles can be assessed"),
        ("assess woody", "only Carcassonne tiles"),
        ("assess new.toml --game wooly", "only Carcassonne tiles"),
        ("assess base", "base: this set has a start tile"),
        ("assess abbot", "abbot: this set has no tiles"),
        ("assess twin.toml", "twin.toml:3: tile `cap`: duplicate id"),
        ("assess huge.toml", "past the limit of 320"),
        ("assess bad.toml", "tile `a`: half side EN is in no field"),
        ("assess empty.toml", "the key `name` is missing"),
        ("assess missing.toml", "missing.toml: cannot read the file"),
        ("assess towr", "did you mean `tower`?"),
        ("assess new.toml --rule copies.byway=0", "no tile of this set is shuffled"),
        ("assess new.toml --bot gredy", "--bot: unknown bot `gredy`"),
        ("run e.toml", "e.toml: the key `tiles` is missing"),
    ]);
    assert!(!sandbox.path().join("results").exists());
}
