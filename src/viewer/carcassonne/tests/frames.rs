use std::path::Path;

use serde_json::Value;

use crate::carcassonne::Carcassonne;
use crate::game::notation::{Ending, Heading, Origin, Record};
use crate::game::{Configurable, testing};
use crate::viewer::{Frame, Names, Painting, Pictured};

pub(super) fn frames_of(record: &str) -> Vec<Frame> {
    let record = Record::parse(record).unwrap();
    let game: Carcassonne = record.heading.build(Path::new("")).unwrap();
    let replay = record.replay(&game, Ending::Anywhere).unwrap();
    game.painter(Names::new::<Carcassonne>(&record.origin.seats)).frames(&replay)
}

/// All that a frame says.
pub(super) fn words(frame: &Frame) -> String {
    let notes = frame.told.notes.iter().map(|note| note.sentence.as_str());
    let sentences: Vec<&str> = [frame.told.sentence.as_str()].into_iter().chain(notes).collect();
    sentences.join(" ").trim().to_owned()
}

/// Of a game for two with the base set and `sets`.
pub(super) fn frames(sets: &str, turns: &str) -> Vec<Frame> {
    frames_of(&format!(
        r#"{{"format":1,"game":"carcassonne","sets":["base",{sets}],"players":2,"turns":[{turns}]}}"#
    ))
}

/// The cells in which a frame draws a symbol.
fn cells_with(frame: &Frame, symbol: &str) -> Vec<[i32; 2]> {
    let pieces = frame.pieces.iter().chain(frame.told.marks());
    let pieces = pieces.filter(|piece| piece.svg.0.contains(&format!("\"#{symbol}\"")));
    pieces.map(|piece| [piece.cell.x(), piece.cell.y()]).collect()
}

fn holding(frame: &Frame, heading: &str) -> Option<String> {
    frame.holdings.iter().find(|row| row.0 == heading).map(|row| row.1.join(" "))
}

pub(super) fn totals(frame: &Frame) -> Vec<i32> {
    frame.points.iter().map(|points| points.iter().sum()).collect()
}

#[test]
fn a_turn_is_told_with_its_wolf_its_enclosed_flock_and_its_points() {
    let frames = frames(
        r#""hills-and-sheep""#,
        r#"{"tile":"bend","at":[0,-1],"rotation":3,"figure":"shepherd field:ES","tokens":[3]},
        {"tile":"bend","at":[1,-1],"rotation":0,"figure":"shepherd field:NW","tokens":[0]},
        {"tile":"bend","at":[0,-2],"rotation":2,"flock":"grow","tokens":[1]},
        {"tile":"bend","at":[1,-2],"rotation":1,"figure":"meeple road:N"}"#,
    );
    assert_eq!(
        words(&frames[2]),
        "Blue lays a tile at (1, -1), puts the shepherd on the field and draws a wolf. The wolf sends Blue's shepherd home."
    );
    assert_eq!([2, 3].map(|turn| cells_with(&frames[turn], "wolf")), [vec![[1, -1]], vec![]]);
    assert_eq!(
        words(&frames[4]),
        "Blue lays a tile at (1, -2) and puts a meeple on the road. An enclosed flock is herded. \
         Red scores 4 for the flock: 4 sheep. Blue scores 4 for a finished road: 4 tiles."
    );
}

#[test]
fn a_flock_that_the_dragon_takes_before_its_herding_is_told_as_lost() {
    let frames = frames_of(
        r#"{"format":2,"game":"carcassonne","sets":["base","sheep-and-shepherds","princess-and-dragon"],
        "players":2,"rules":{"dragon_steps":1},"turns":[
        {"tile":"monastery","at":[0,-1],"rotation":0,"figure":"shepherd field:NW","tokens":[3]},
        {"tile":"pd-field-volcano","at":[0,-2],"rotation":0},
        {"tile":"pd-straight-dragon","at":[0,-3],"rotation":0,"flock":"herd","dragon":["N"]}]}"#,
    );
    let ending = "The dragon eats Red's shepherd. The flock is lost before it can be herded.";
    assert!(words(&frames[3]).ends_with(ending), "{}", words(&frames[3]));
}

#[test]
fn the_fairy_pays_in_her_players_own_turn_and_each_step_of_the_dragon_names_its_seat() {
    let frames = frames(
        r#""princess-and-dragon""#,
        r#"{"tile":"straight","at":[1,0],"rotation":1,"figure":"meeple road:E"},
        {"tile":"pd-field-volcano","at":[0,-1],"rotation":0},
        {"tile":"straight","at":[2,0],"rotation":1,"figure":"fairy 1,0 road:E"},
        {"tile":"cap","at":[0,1],"rotation":2,"figure":"meeple field:NW"},
        {"tile":"pd-straight-dragon","at":[-1,0],"rotation":0,"dragon":["N","N"]}"#,
    );
    assert!(frames[1].supply.0.contains("volcano is laid: <b>12</b>"));
    assert!(words(&frames[2]).ends_with("The dragon flies to the volcano."));
    assert!(!frames[2].supply.0.contains("volcano"));
    assert!(words(&frames[3]).ends_with("moves the fairy to Red's meeple at (1, 0)."));
    assert!(!words(&frames[4]).contains("fairy"), "{}", words(&frames[4]));
    assert_eq!([totals(&frames[4]), totals(&frames[5])], [[0, 0], [1, 0]]);
    assert_eq!(
        words(&frames[5]),
        "Red lays a tile at (-1, 0). Red moves the dragon north and Blue north. \
         The fairy gives Red 1 point. The dragon eats Blue's meeple."
    );
    assert_eq!(cells_with(&frames[5], "step"), [[0, -1], [0, 0]]);
    assert_eq!(cells_with(&frames[5], "the-dragon"), [[0, 1]]);
    assert_eq!(cells_with(&frames[5], "fairy"), [[1, 0]]);
    assert_eq!(holding(&frames[5], "floors in hand"), None);
}

#[test]
fn a_castle_is_told_as_its_owners_choice_and_a_prisoner_is_shown_with_its_holder() {
    let frames = frames(
        r#""bridges-castles","tower""#,
        r#"{"tile":"tw-cap","at":[0,-1],"rotation":2,"bridge":"0,-1 EW","figure":"meeple city:S"},
        {"tile":"cap","at":[0,-2],"rotation":0,"castles":["city:N"]},
        {"tile":"straight","at":[1,-1],"rotation":1,"figure":"meeple road:E"},
        {"tile":"straight","at":[1,0],"rotation":1,"figure":"floor 0,-1","capture":"1,-1 road:E"}"#,
    );
    assert_eq!(
        words(&frames[1]),
        "Red lays a tile at (0, -1), builds an east-west bridge at (0, -1) and puts a meeple on the city."
    );
    assert_eq!(
        words(&frames[2]),
        "Blue lays a tile at (0, -2). Red makes a castle of the small city."
    );
    let last = &frames[4];
    assert!(words(last).ends_with("tower at (0, -1) and captures Red's meeple at (1, -1)."));
    assert!(last.supply.0.contains("Blue holds Red's meeple prisoner."));
    let rows = ["floors in hand", "bridges in hand", "castles in hand", "prisoners held"];
    assert_eq!(rows.map(|row| holding(last, row).unwrap()), ["10 9", "2 3", "2 3", "0 1"]);
    let drawn = ["bridge", "castle", "floors", "meeple"].map(|symbol| cells_with(last, symbol));
    assert_eq!(drawn, [[[0, -1]], [[0, -2]], [[0, -1]], [[0, -1]]]);
}

pub(super) fn random_record_with_every_expansion(seed: u64) -> String {
    let sets = "base,river,abbot,sheep-and-shepherds,inns-and-cathedrals,traders-and-builders,\
                princess-and-dragon,under-the-big-top,tower,barn,bridges-castles";
    let sets: Vec<&str> = sets.split(',').collect();
    let game = Carcassonne::new(&sets, 3).unwrap();
    let heading = Heading::new(&game, game.sets(), Path::new(""));
    heading.write(&game, &Origin::default(), &testing::random_events(&game, seed))
}

#[test]
fn a_game_with_every_expansion_shows_the_scores_of_its_record_and_only_symbols_that_exist() {
    let record = random_record_with_every_expansion(1);
    let frames = frames_of(&record);
    let record = serde_json::from_str::<Value>(&record).unwrap();
    let turns = record["turns"].as_array().unwrap();
    for (frame, turn) in frames[1..].iter().zip(turns) {
        assert_eq!(Value::from(totals(frame)), turn["scores"], "{}", frame.title);
    }
    assert_eq!(Value::from(totals(&frames[frames.len() - 1])), record["final"]);
    assert!(frames.iter().any(|frame| words(frame).contains("The fairy gives")));
    let pieces = frames.iter().flat_map(|frame| frame.pieces.iter().chain(frame.told.marks()));
    let used = pieces.flat_map(|piece| piece.svg.0.split("href=\"#").skip(1));
    for symbol in
        used.filter_map(|rest| rest.split('"').next()).collect::<std::collections::BTreeSet<_>>()
    {
        assert!(Carcassonne::SYMBOLS.contains(&format!("id=\"{symbol}\"")), "{symbol}");
        assert!(Carcassonne::LEGEND.iter().any(|entry| entry.0 == symbol), "{symbol}");
    }
}
