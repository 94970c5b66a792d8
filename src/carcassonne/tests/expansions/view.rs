//! What a bot is shown of the expansions. The referee checks the pieces on the table.

use serde_json::{Value, json};

use super::{CASTLES, DRAGON, TRADERS, cell, table, table_for};
use crate::carcassonne::tests::table::{BLUE, GREEN, RED, Table};
use crate::carcassonne::tests::{EVERY_2025, game, setup};
use crate::carcassonne::view::{FeatureKind, FigureKind, Mark, Standing};
use crate::carcassonne::{Axis, Carcassonne, Move};
use crate::game::notation::Notation;
use crate::game::{Configurable, Game, Seat};

#[test]
fn a_game_without_expansions_shows_none_of_their_pieces() {
    let game = game(&["base"], 2, &[]);
    let board = game.board(game.start());
    let view = game.view_json(game.start());
    let stock = board.stock(Seat::FIRST);
    assert_eq!([stock.floors, stock.bridges, stock.castles, board.animals().count()], [0; 4]);
    assert!(view.get("expansions").is_none() && view["players"][0].get("in_hand").is_none());
}

#[test]
fn the_dragons_walk_is_shown_while_it_lasts() {
    let mut table = table_for(3, &[], &["dragon_steps=3"]);
    table.fill(GREEN, &[[0, -1]]).by(GREEN).lay("volcano", [0, -2], 0);
    table.by(RED).lay("dragon", [1, -1], 0).no_figure().say("N");
    let board = table.board();
    assert_eq!(
        (board.dragon(), board.turn_of().index(), table.mover()),
        (Some(cell(0, -1)), RED, BLUE)
    );
    let walk: Vec<_> = board.dragon_walk().collect();
    assert_eq!(walk, [cell(0, -2)]);
    assert_eq!(table.say("E").done().board().dragon_walk().count(), 0, "it is in a dead end");
}

#[test]
fn a_second_tile_is_shown_from_the_moment_that_it_is_earned() {
    let mut table = table(&[TRADERS]);
    table.by(RED).lay("straight", [1, 0], 1).put("meeple road:E");
    table.by(RED).lay("straight", [2, 0], 1).put("builder road:E");
    let shown = |table: &Table| {
        (
            table.board().earns_second_tile(),
            table.game.view_json(&table.state)["expansions"]["second_tile"].take(),
        )
    };
    assert_eq!(shown(table.by(RED).lay("straight", [3, 0], 1)), (true, json!(false)));
    assert_eq!(shown(table.done().lay("straight", [4, 0], 1)), (false, json!(true)));
}

#[test]
fn a_move_that_names_a_figure_leads_to_it() {
    let mut table = table(&[DRAGON]);
    table.by(BLUE).lay("plain", [0, -1], 0).put("meeple field:NW");
    table.by(RED).lay("acrobats", [0, -2], 0).put("meeple 0,-2 acrobats");
    table.by(RED).lay("plain", [0, -3], 0);
    let named = |choice| if let Move::Fairy(id) = choice { table.board().figure(id) } else { None };
    let named_figures: Vec<_> = table.moves().into_iter().filter_map(named).collect();
    let [figure] = named_figures[..] else { panic!("the fairy has one place to go") };
    assert_eq!(
        (figure.seat.index(), figure.kind, figure.cell),
        (RED, FigureKind::Meeple, cell(0, -2))
    );
    assert_eq!((figure.standing, figure.feature), (Standing::Pyramid, None));
}

#[test]
fn a_move_through_a_portal_claims_a_feature_of_the_tile_reached() {
    let mut table = table(&[DRAGON]);
    table.by(RED).lay("portal", [0, -1], 0).say("portal").say("0,0");
    let choice = table.game.figure_named(&table.state, "meeple 0,0 city:N").unwrap();
    assert_eq!(table.board().claimed_by(choice), table.board().features_at(cell(0, 0)).next());
    assert_eq!(table.board().claimed_by(choice).unwrap().kind(), FeatureKind::City);
}

#[test]
fn a_bridge_is_a_road_of_its_tile_and_has_the_inn_of_that_road() {
    let mut table = table(&[CASTLES, "inns-and-cathedrals"]);
    table.by(RED).lay("ic-straight-inn", [-1, 0], 0).by(RED).lay("monastery", [1, 0], 0);
    let board = table.board();
    assert_eq!(board.tile_at(cell(1, 0)).unwrap().bridge, Some(Axis::EastWest));
    let features = board
        .features_at(cell(1, 0))
        .map(|feature| (feature.kind(), feature.size(), feature.has(Mark::Inn)));
    let expected = [
        (FeatureKind::Field, 3, false),
        (FeatureKind::Road, 3, true),
        (FeatureKind::Monastery, 2, false),
    ];
    let features: Vec<_> = features.collect();
    assert_eq!(features, expected);
}

#[test]
fn the_json_view_gives_the_pieces_of_the_expansions() {
    let mut table = table(&[CASTLES, DRAGON]);
    table.red_castle().by(BLUE).lay("acrobats", [0, -1], 0).put("meeple 0,-1 acrobats");
    table.by(BLUE).lay("monastery", [1, -1], 0).put("meeple monastery");
    table.by(RED).lay("tower", [2, -1], 0).put("floor 2,-1").say("1,-1 monastery");
    table.by(RED).lay("circus", [0, -2], 0).say("0,-2 EW").put("fairy 0,1 city:S");
    let mut view = table.game.view_json(&table.state);
    assert_eq!(view["expansions"]["animals"].take().as_array().unwrap().len(), 16);
    let expected = json!({
        "turn_of": 1, "second_tile": false, "earns_second_tile": false, "ransom_paid": false,
        "dragon": null, "dragon_walk": [], "set_aside": 14, "fairy": [0, 1], "big_top": [0, -2],
        "animals": null,
        "pyramids": [{ "at": [0, -1], "acrobats": 1 }],
        "towers": [{ "at": [2, -1], "floors": 1 }],
        "prisoners": [{ "seat": 1, "figure": "meeple", "held_by": 0 }],
        "castles": [[[0, 0], [0, 1]]],
    });
    view["expansions"]["castles"][0].as_array_mut().unwrap().sort_by_key(Value::to_string);
    assert_eq!((&view["expansions"], &view["board"][5]["bridge"]), (&expected, &json!("EW")));
    let red = &view["players"][0];
    assert_eq!(
        [&red["floors"], &red["bridges"], &red["castles"], &red["in_hand"]["meeple"]],
        [8, 2, 2, 6]
    );
    let knight = json!({
        "seat": 0, "at": [0, 1], "figure": "meeple city:S", "feature": { "kind": "castle" }, "fairy": true,
    });
    assert_eq!(view["figures"][0], knight);
}

#[test]
fn the_tiles_told_to_a_bot_have_the_marks_of_their_cities_and_roads() {
    let setup = setup(&EVERY_2025, 2, &[]);
    let told = Carcassonne::build(&setup).unwrap().tiles_json();
    let mut marks = 0;
    for set in &setup.sets[4..] {
        let file: Value = toml::from_str(&set.file.text).unwrap();
        for tile in file["tile"].as_array().into_iter().flatten() {
            let told = &told[tile["id"].as_str().unwrap()];
            assert_eq!(told["inns"], tile["inns"], "{}", tile["id"]);
            for (number, city) in tile["cities"].as_array().unwrap().iter().enumerate() {
                for key in ["cathedral", "princess", "goods", "castle"] {
                    assert_eq!(told["cities"][number][key], city[key], "{}", tile["id"]);
                    marks += usize::from(!city[key].is_null());
                }
            }
        }
    }
    assert!(marks > 20);
}
