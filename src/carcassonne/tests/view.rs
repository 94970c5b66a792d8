//! The public view. The referee checks its features and figures in every game that it plays.

use super::table::{BLUE, RED, Table};
use super::{ALL_2014, ALL_2025, game, random_events};
use crate::carcassonne::view::{FeatureKind, FigureKind, Mark, Terrain};
use crate::game::{Event, Game, Seat};
use crate::grid::Cell;

fn cell(x: i32, y: i32) -> Cell {
    Cell::new(x, y).unwrap()
}

#[test]
fn a_tile_is_shown_as_it_lies() {
    let mut table = Table::new(&["base"]);
    table.draw("cap-garden");
    let in_hand = table.board().tile_in_hand().unwrap();
    assert_eq!((in_hand.id(), in_hand.sides()[0]), ("cap-garden", Terrain::City));
    let sides = in_hand.turned(3).turned(3).sides();

    let mut table = Table::new(&["base"]);
    table.lay("cap-garden", [0, 1], 2);
    let board = table.board();
    let tile = board.tiles().last().unwrap();
    assert_eq!((tile.cell, tile.rotation, tile.shape.sides()), (cell(0, 1), 2, sides));
    assert!(sides[2] == Terrain::City && tile.shape.has(Mark::Garden));
    let south = [false, false, false, false, true, true, false, false];
    let parts = [(FeatureKind::City, south), (FeatureKind::Field, south.map(|half| !half))];
    assert_eq!(tile.shape.parts().collect::<Vec<_>>(), parts);
    let features = board
        .features_at(tile.cell)
        .map(|feature| (feature.kind(), feature.size(), feature.points()));
    let expected =
        [(FeatureKind::City, 2, 4), (FeatureKind::Field, 1, 3), (FeatureKind::Garden, 2, 2)];
    assert_eq!(features.collect::<Vec<_>>(), expected);
    assert_eq!(board.features_at(cell(0, 1)).next(), board.features_at(cell(0, 0)).next());
    assert!(board.tile_in_hand().is_none() && board.tile_at(cell(1, 0)).is_none());
}

#[test]
fn a_tile_under_a_hill_stays_among_the_unseen() {
    let unseen_after_hiding = |id| {
        let mut table = Table::new(&["base", "hills-and-sheep"]);
        table.lay("hs-corner-hill", [0, 1], 2).bury(id);
        let board = table.board();
        let unseen: Vec<_> =
            board.unseen().map(|(shape, copies)| (shape.id().to_owned(), copies)).collect();
        assert_eq!(
            unseen.iter().map(|(_, copies)| copies).sum::<usize>(),
            table.state.tiles_left() + 1
        );
        assert!(board.tile_in_hand().is_none());
        unseen
    };
    assert_eq!(unseen_after_hiding("crossroads"), unseen_after_hiding("cap"));
}

#[test]
fn flocks_the_bag_and_the_supplies_follow_the_play() {
    let mut table = Table::new(&["base", "sheep-and-shepherds"]);
    table.shepherds_either_side_of_the_road();
    table.by(RED).lay("monastery-road", [-1, 0], 3).grow(4).put("meeple monastery");
    let board = table.board();
    let [red, blue] = board.flocks().collect::<Vec<_>>()[..] else {
        panic!("there are two flocks")
    };
    assert_eq!(
        [red, blue].map(|flock| (flock.seat.index(), flock.own_sheep, flock.sheep)),
        [(RED, 6, 9), (BLUE, 3, 9)]
    );
    assert_eq!(red.field, blue.field);
    let bag = board.bag().unwrap();
    assert_eq!(bag.wolves(), 2);
    assert_eq!(bag.sheep_tokens().collect::<Vec<_>>(), [1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4]);
    assert_eq!(
        FigureKind::ALL.map(|kind| board.supply(Seat::FIRST, kind)),
        [6, 0, 0, 0, 0, 0, 0, 0]
    );

    let game = game(&["base", "abbot"], 2, &[]);
    let board = game.board(game.start());
    assert_eq!(
        FigureKind::ALL.map(|kind| board.supply(Seat::FIRST, kind)),
        [7, 1, 0, 0, 0, 0, 0, 0]
    );
    assert_eq!(board.bag(), None);
}

#[test]
fn a_finished_monastery_is_worth_what_it_then_pays_with_its_vineyards() {
    let mut table = Table::new(&["base", "sheep-and-shepherds"]);
    table.red_beside_two_vineyards("monastery", "meeple monastery").surround_it();
    let monastery = table.board().features_at(cell(0, -2)).last().unwrap();
    assert_eq!((monastery.points(), table.scores()), (15, [15, 0]));
}

#[test]
fn a_figure_move_claims_the_feature_that_the_view_names() {
    let mut compared = 0;
    for game in [ALL_2014, ALL_2025].map(|sets| game(&sets, 3, &[])) {
        let mut state = game.start().clone();
        let mut after = game.start().clone();
        for event in random_events(&game, 1) {
            event.apply(&game, &mut after);
            if let Event::Move(choice) = event {
                let before = game.board(&state);
                let board = game.board(&after);
                let on_new_tile = board.figures().find(|figure| figure.cell == state.newest().cell);
                let was_there = before.figures().any(|figure| figure.cell == state.newest().cell);
                if let Some(figure) = on_new_tile.filter(|_| !was_there) {
                    assert_eq!(
                        format!("{:?}", before.claimed_by(choice)),
                        format!("{:?}", figure.feature)
                    );
                    compared += 1;
                }
                assert_eq!(board.claimed_by(choice), None, "the move is no longer legal");
            }
            event.apply(&game, &mut state);
        }
    }
    assert!(compared > 40, "{compared}");
}
