//! Tile files and settings.

use super::scene::{bare_set, tile_text};
use super::{from_text, game, setup};
use crate::game::testing::assert_refused;
use crate::game::{Configurable, Setup};
use crate::input::Assignment;
use crate::wooly::Wooly;

#[test]
fn each_built_in_bag_has_68_tiles_and_a_caveat() {
    for set in ["wooly", "woody"] {
        let game = Wooly::new(set, 2).unwrap();
        let tiles = &game.tiles;
        assert_eq!([tiles.bag, tiles.wolves, tiles.hunters].map(|tiles| tiles.len()), [68, 4, 4]);
        assert!(game.caveats()[0].starts_with(&format!("60 tiles of the set `{set}` are a recon")));
    }
}

#[test]
fn every_fault_of_a_file_is_reported_with_its_line_and_tile() {
    let mut text = bare_set() + &tile_text("gap", "land", 1, "rrr", "vvff");
    text += &tile_text("GAP", "wolf", 1, "fffr", "");
    text += "[[tile]]\nid = 'typos'\nkind = 'lnad'\ncuont = 2\n";
    text += "front = [{ sides = 'NN', terrain = 'blu' }, { sides = 'S', terrain = 'forest', sheep = 1 }]\n";
    let expected = [
        "mine.toml:37: tile `gap`, front: side W must be in one segment, not 0",
        "mine.toml:38: tile `gap`, back: only a pasture can have `sheep` or `by_forest`",
        "mine.toml:40: tile `GAP`: duplicate id, first used at mine.toml:34",
        "mine.toml:39: tile `GAP`: the front of a wolf or hunter must be one forest",
        "mine.toml:48: tile `typos`: unknown key `cuont` (did you mean `count`?)",
        "mine.toml:47: tile `typos`: `kind` must be \"square\" or",
        "mine.toml:49: tile `typos`, front: `sides` must be some of N, E, S and W, each once",
        "mine.toml:49: tile `typos`, front: unknown terrain `blu` (did you mean `blue`?)",
        "mine.toml:49: tile `typos`, front: only a pasture can have `sheep` or `by_forest`",
    ];
    let fault = from_text(&text, 2, "").err().unwrap().to_string();
    let found: Vec<&str> = fault.lines().collect();
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    for (found, expected) in found.iter().zip(expected) {
        assert!(found.starts_with(expected), "{found}");
    }
}

#[test]
fn a_faulty_face_or_set_is_refused_with_its_cause() {
    let land = |front: &str| {
        format!("{}[[tile]]\nid='a'\nkind='land'\nfront={front}\nback=[]", bare_set())
    };
    for (text, cause) in [
        (
            land("[{sides='NE',terrain='forest'},{sides='SW',terrain='village'}]"),
            "both village and",
        ),
        (land("[{sides='NESW',terrain='red',by_forest=true}]"), "the face has no forest"),
        (land("[{sides='NESW',terrain='red'},{sides='N',terrain='red'}]"), "one segment, not 2"),
        (land("'red'"), "expected a list of segments"),
        (land("[]\nFront=[]"), "the key `front` is given twice"),
        (land("[]").replace("kind='land'", ""), "the key `kind` is missing"),
        (land("[]\nformat=1"), "move it above the first [table]"),
        (land("[]"), "both faces are empty"),
        (bare_set().replace("'square'", "'land'"), "exactly one square, not 0"),
        (bare_set() + &tile_text("x", "shepherd", 1, "bbbb", ""), "one blue shepherd, not 2"),
        (bare_set().replace("'black']", "'Red']"), ":2: `colours` must be four different names"),
        (format!("format = 2\n{}", bare_set()), ":1: format 2 needs a newer version"),
        (
            land("[]").replace("front=[]", "count=121"),
            "`count` must be a whole number from 0 to 120",
        ),
    ] {
        assert_refused(from_text(&text, 2, ""), cause);
    }
}

#[test]
fn comments_line_ends_and_letter_case_do_not_change_a_set() {
    let text = Wooly::SETS[0].1.replace("\"forest\"", "\"Forest\"").replace("NESW", "wsen");
    let saved = format!("\u{feff}# mine\n\n{text}").replace('\n', "\r\n");
    let fingerprint = game("wooly", 2, "").tile_fingerprint();
    assert_eq!(from_text(&saved, 2, "").unwrap().tile_fingerprint(), fingerprint);
    assert_ne!(game("wooly", 2, "wolves=3").tile_fingerprint(), fingerprint);
    assert_ne!(game("woody", 2, "").tile_fingerprint(), fingerprint);
}

#[test]
fn empty_and_default_keys_may_be_left_out() {
    let defaults = ["back = []\n", "count = 1\n", "provenance = \"confirmed\"\n", ", sheep = 4"];
    let text = defaults.iter().fold(Wooly::SETS[0].1.to_owned(), |text, key| {
        assert!(text.contains(key), "{key}");
        text.replace(key, "")
    });
    let short = from_text(&text, 2, "").unwrap();
    let full = game("wooly", 2, "");
    assert_eq!(short.tile_fingerprint(), full.tile_fingerprint());
    assert_eq!(short.caveats(), full.caveats());
}

#[test]
fn wolves_and_hunters_are_spread_evenly_over_their_backs() {
    let game = game("wooly", 2, "wolves=2 hunters=5");
    let ids = (game.tiles.wolves | game.tiles.hunters).iter().map(|tile| game.tile_id(tile));
    assert_eq!(
        ids.collect::<Vec<_>>().join(" "),
        "wolf-red wolf-blue hunter-red hunter-red hunter-blue hunter-yellow hunter-black"
    );
}

#[test]
fn the_listed_rules_rebuild_the_same_game() {
    let game =
        game("wooly", 3, "copies.wolf-red=0 hunters=9 copies.T05=3 may_pass=on head_start=0,1");
    let listed = game.rules().into_iter().map(|rule| Assignment::new(&rule.key, rule.value, ""));
    let again = Wooly::build(&Setup { rules: listed.collect(), ..setup("wooly", 3, "") }).unwrap();
    assert_eq!((game.settings().wolves, game.tiles.bag.len()), (3, 74));
    assert_eq!((again.rules(), again.tile_fingerprint()), (game.rules(), game.tile_fingerprint()));
}

#[test]
fn an_impossible_setup_is_refused_with_its_cause() {
    for (players, rules, cause) in [
        (5, "", "for 2 to 4 players, not 5"),
        (2, "wolfs=3", "did you mean `wolves`?"),
        (2, "copies.square=2", "unknown rule `copies.square`"),
        (2, "copies.t01=60", "the bag would hold 127 tiles; the limit is 120"),
        (4, "hand_size=18", "a bag of 68 tiles cannot give 4 players a `hand_size` of 18"),
    ] {
        assert_refused(Wooly::build(&setup("wooly", players, rules)), cause);
    }
    let wolfless = from_text(&bare_set(), 2, "wolves=1").err().unwrap().to_string();
    assert_eq!(wolfless, "--rule: the set has no \"wolf\" tile to copy");
}

#[test]
fn rules_set_from_rust_add_up_as_flags_do() {
    let rules = "copies.wolf-black=3 wolves=5 quit_bonus=9,2 head_start.2=4 interrupts=own-turn";
    let chained = rules.split(' ').try_fold(game("woody", 3, ""), |game, rule| {
        let (key, value) = rule.split_once('=').unwrap();
        game.with_rule(key, value)
    });
    let chained = chained.unwrap().with_rule("hand_size", 6).unwrap();
    let flagged = game("woody", 3, &format!("{rules} hand_size=6"));
    assert_eq!((chained.rules(), chained.players), (flagged.rules(), 3));
    assert_eq!(chained.tile_fingerprint(), flagged.tile_fingerprint());
    assert_refused(chained.with_rule("wolfs", 1), "did you mean `wolves`?");
}
