//! Hands of tiles, and the price of a small city.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::records::read_in;
use super::table::{BLUE, RED, Table};
use super::{
    EVERY_2014, EVERY_2025, city_tile, field_tile, game, random_events, setup, with_tiles,
};
use crate::carcassonne::moves::Drawn;
use crate::carcassonne::state::Step;
use crate::carcassonne::tiles::Mark;
use crate::carcassonne::{Carcassonne, Draw, Move};
use crate::chance::Seed;
use crate::game::notation::Notation;
use crate::game::testing::assert_reads_back;
use crate::game::{Configurable, Event, Game, Measured, Seat, Setup};

const THREE: &[&str] = &["hand_size=3"];

/// A start tile and `plain` tiles that are all field, with `walled` ones that fit nowhere.
pub(super) fn fields_and_walls(players: usize, [plain, walled]: [usize; 2]) -> Setup {
    let fields = field_tile("first", 1, &["start"]) + &field_tile("plain", plain, &[]);
    with_tiles(&[], players, THREE, &(fields + &city_tile("walled", walled, &[])))
}

#[test]
fn a_turn_fills_the_hand_and_offers_each_different_tile_once() {
    let mut table = Table::with_rules(&["base"], THREE);
    let left = table.state.tiles_left();
    assert_eq!(table.draw("bend").draw("cap").draw("bend").options(), ["bend", "cap"]);
    assert_eq!(table.state.tiles_left(), left);
    table.say("cap").say("at [0, 1], rotation 2").done();
    assert_eq!((table.mover(), table.state.tiles_left()), (BLUE, left - 1));
    table.draw("plain").draw("plain").draw("plain").say("plain").say("at [0, -1], rotation 0");
    assert_eq!(table.done().draw("junction").options(), ["bend", "junction"]);
    let Move::Pick(first) = table.moves()[0] else { panic!("{:?}", table.moves()) };
    assert_eq!(table.board().picked(first).id(), "bend");
    let view = table.game.view_json(&table.state);
    assert_eq!([&view["decision"], &view["tile"]], [&json!("pick"), &Value::Null]);
    assert_eq!(view["players"][RED]["hand"], json!(["bend", "bend", "junction"]));
    assert_eq!(view["players"][BLUE]["hand"], json!(["plain", "plain"]));
}

#[test]
fn a_tile_is_discarded_only_from_a_hand_in_which_nothing_fits() {
    let mut table = Table::of(&fields_and_walls(2, [3, 4]));
    assert_eq!(table.draw("walled").draw("walled").draw("walled").options(), ["walled"]);
    assert_eq!(table.say("walled").draw("plain").options(), ["plain"]);
    table.say("plain").say("at [0, 1], rotation 0").done();
    table.draw("plain").draw("plain").draw("walled").say("plain").say("at [0, 2], rotation 0");
    // The pile is empty, so Red's discards end the turn, and Blue plays on alone.
    assert_eq!(table.done().say("walled").mover(), RED);
    assert_eq!(table.say("walled").mover(), BLUE);
    assert_eq!(table.say("plain").say("at [0, 3], rotation 0").done().mover(), BLUE);
    assert!(table.say("walled").is_over());
}

#[test]
fn hands_keep_the_order_of_the_deal_and_each_tile_is_played_by_whoever_draws_it() {
    let course = |players, size: u8| {
        let game = game(&["base", "river"], players, &[&format!("hand_size={size}")]);
        let mut state = game.start().clone();
        let mut drawn = Vec::new();
        let mut held = vec![0; players];
        for event in random_events(&game, 2) {
            if let Event::Draw(draw) = event {
                let (seat, id) = game.tile_drawn(&state, draw).unwrap();
                held[seat.index()] += 1;
                drawn.push(id.to_owned());
            } else if let Event::Move(Move::Lay { .. }) = event {
                held[state.turn.owner.index()] -= 1;
            }
            event.apply(&game, &mut state);
        }
        let discards: Vec<_> =
            Seat::all(players).map(|seat| state.players[seat].counts.discards).collect();
        assert_eq!(held, discards);
        drawn
    };
    for (players, size) in [(2, 3), (3, 2), (6, 7)] {
        assert_eq!(course(players, size), course(players, 1));
    }
}

#[test]
fn a_volcano_laid_from_a_hand_shuffles_the_dragon_tiles_into_a_later_deal() {
    let mut table = Table::with_rules(&["base", "princess-and-dragon"], THREE);
    let deck = table.game.deck.clone();
    let has = |kind, mark| deck.kind(kind).tile.shape.marks.has(mark);
    let volcano = &deck.kinds().find(|&(kind, _)| has(kind, Mark::Volcano)).unwrap().1.tile.id;
    let before = table.draw(volcano).draw("cap").draw("bend").state.clone();
    let placement = table.say(volcano).moves()[0];
    table.play(placement).done();
    let is_dragon = |seed: &u64| {
        let draw = table.game.dealt(&table.state, &table.game.deal(&before, Seed::new(*seed)));
        matches!(draw, Draw(Drawn::Tile(kind)) if has(kind, Mark::Dragon))
    };
    let expected = 2000.0 * f64::from(before.pile.set_aside) / f64::from(before.pile.left);
    let dragons = (0..2000).filter(is_dragon).count() as f64;
    assert!((dragons - expected).abs() < 4.0 * expected.sqrt(), "{dragons} for {expected}");
}

#[test]
fn the_tiles_to_come_are_the_unseen_ones_and_those_in_hands() {
    let mut table = Table::with_rules(&["base"], THREE);
    let all = table.state.pile.unseen;
    table.draw("bend").draw("cap").draw("bend");
    assert_eq!(table.game.tiles_to_come(&table.state), all);
    table.say("bend");
    let gone: Vec<_> = all.without(&table.game.tiles_to_come(&table.state)).iter().collect();
    let [copy] = gone[..] else { panic!("{gone:?}") };
    assert_eq!(table.game.tile_id(table.game.deck.copies[copy]), "bend");
}

#[test]
fn a_record_with_hands_that_stops_at_any_event_reads_back_to_the_same_events() {
    let mut setups = vec![(setup(&EVERY_2014, 2, THREE), 29), (setup(&EVERY_2025, 5, THREE), 31)];
    setups.extend((2..=4).map(|players| (fields_and_walls(players, [5, 9]), 1)));
    let mut keys = BTreeSet::new();
    for (setup, stride) in setups {
        let game = Carcassonne::build(&setup).unwrap();
        let events = random_events(&game, 4);
        let ending = events.len().saturating_sub(30);
        for length in (0..ending).step_by(stride).chain(ending..=events.len()) {
            let line = assert_reads_back(&game, &events[..length]);
            let record: Value = serde_json::from_str(&line).unwrap();
            let has =
                |turn: &Value| ["drawn", "discarded", "tile"].map(|key| turn.get(key).is_some());
            keys.extend(record["turns"].as_array().unwrap().iter().map(has));
        }
    }
    for kind in [[true, true, true], [false, false, true], [false, true, false]] {
        assert!(keys.contains(&kind), "{kind:?}");
    }
}

fn fault(setup: &Setup, play: &Value) -> String {
    let replay = read_in(&Carcassonne::build(setup).unwrap(), play);
    replay.err().unwrap_or_else(|| panic!("{play} agrees"))
}

#[test]
fn a_faulty_hand_in_a_record_is_named() {
    let base = setup(&["base"], 2, THREE);
    let river = setup(&["base", "river"], 2, THREE);
    let walls = fields_and_walls(2, [3, 4]);
    let few = fields_and_walls(2, [1, 1]);
    let hand = ["cap", "bend", "B"];
    let mixed = ["walled", "walled", "plain"];
    for (setup, turn, cause) in [
        (&setup(&["base"], 2, &[]), json!({ "drawn": hand }), "no `hand_size` above 1"),
        (&base, json!({ "drawn": ["cap"], "tile": "cap" }), "holds 1 of 3 tiles and must draw"),
        (&base, json!({ "drawn": ["U", "U", "U", "cap"] }), "too many, `cap`: the hand is full"),
        (&base, json!({ "drawn": hand, "tile": "band" }), "hand: `cap`, `bend`, `monastery`"),
        (&base, json!({ "drawn": hand, "discarded": ["cap"] }), "fits and so must be laid"),
        (&base, json!({ "drawn": hand, "at": [0, 1] }), "`tile`"),
        (&base, json!({ "drawn": ["crossroads", "crossroads"] }), "more often than the deck"),
        (&river, json!({ "drawn": ["river-bend", "cap"] }), "laid as it is drawn"),
        (&walls, json!({ "drawn": mixed, "discarded": ["walled"] }), "while another tile fits"),
        (
            &walls,
            json!({ "drawn": ["walled", "walled", "walled"], "tile": "walled" }),
            "must be discarded",
        ),
        (&few, json!({ "drawn": ["plain", "walled", "plain"] }), "the pile has none to draw"),
    ] {
        let fault = fault(setup, &json!({ "turns": [], "pending": turn }));
        assert!(fault.starts_with("turn 1: ") && fault.contains(cause), "{turn}: {fault}");
    }
    assert!(fault(&base, &json!({ "turns": [{ "drawn": hand }] })).contains("`tile`"));
    let last = json!({ "turns": [], "discarded_last": ["cap"] });
    assert!(fault(&base, &last).contains("a turn that has no `tile`"));
}

#[test]
fn a_hill_takes_its_tile_from_the_pile_and_never_from_a_hand() {
    let tiles = field_tile("first", 1, &["start"]) + &field_tile("hill", 5, &["hill"]);
    let mut table = Table::of(&with_tiles(&[], 2, &["hand_size=2"], &tiles));
    table.draw("hill").draw("hill").say("hill").say("at [0, 1], rotation 0").bury("hill").done();
    table.draw("hill").draw("hill").say("hill").say("at [0, 2], rotation 0");
    assert_eq!((table.state.turn.step, table.state.tiles_left()), (Step::Figure, 2));
    assert_eq!(table.done().options(), ["hill"]);
}

#[test]
fn small_city_points_are_paid_for_a_finished_city_of_two_tiles_alone() {
    let scores = |rules: &[&str]| {
        let mut table = Table::with_rules(&["base"], rules);
        table.by(RED).lay("cap", [0, 1], 2).put("meeple city:S");
        table.by(BLUE).lay("cap", [0, -1], 2).put("meeple city:S");
        table.by(BLUE).lay("band", [0, -2], 1).by(BLUE).lay("cap", [0, -3], 0).done().scores()
    };
    assert_eq!(scores(&[]), [4, 6]);
    assert_eq!(scores(&["small_city_points=2"]), [2, 6]);
    assert_eq!(scores(&["city_points=5", "small_city_points=usual"]), [10, 15]);
    assert_eq!(scores(&["city_points=5", "small_city_points=4"]), [4, 15]);
    let mut table = Table::with_rules(&["base"], &["small_city_points=9"]);
    table.last().lay("band", [0, 1], 1).put("meeple city:N");
    assert_eq!(table.scores(), [2, 0], "unfinished");
}
