//! Wolves, hunters, the shepherd, and plays out of turn.

use super::scene::{Scene, at, seat};
use crate::game::Game;
use crate::wooly::{Colour, Face, Move, Placement, Stage};

fn wolf(scene: &mut Scene, x: i32, y: i32) -> Move {
    Move::Wolf { tile: scene.held("wolf"), cell: at(x, y) }
}

fn guard(scene: &mut Scene, x: i32, y: i32) -> Move {
    Move::Guard { tile: scene.held("hunter"), cell: at(x, y) }
}

fn cover(scene: &mut Scene, x: i32, y: i32) -> Move {
    Move::Cover { tile: scene.held("hunter"), cell: at(x, y) }
}

type Play = fn(&mut Scene, i32, i32) -> Move;

fn make(scene: &mut Scene, play: Play, x: i32, y: i32) -> usize {
    let choice = play(scene, x, y);
    scene.play(choice)
}

fn may(scene: &mut Scene, play: Play, x: i32, y: i32) -> bool {
    let choice = play(scene, x, y);
    scene.allows(choice)
}

#[test]
fn a_wolf_spoils_the_pens_by_its_forest_draws_and_leaves_the_turn() {
    let mut scene = Scene::with_forests(2, "");
    assert!(!may(&mut scene, wolf, -1, 0));
    assert_eq!(make(&mut scene, wolf, 2, 3), 1);
    assert_eq!((scene.scores(), scene.asked()), (vec![2, 0], (0, Stage::Place)));
}

#[test]
fn a_threatened_pen_gives_way_to_the_next_largest() {
    let mut scene = Scene::new(2, "");
    scene.put(&[("rvvv", 0, 1), ("rvrv", 0, 2), ("ffrf", 0, 3), ("vvrv", 0, -1), ("rvvv", 0, -2)]);
    assert_eq!(scene.scores(), [4, 0]);
    make(&mut scene, wolf, 0, 4);
    assert_eq!(scene.scores(), [2, 0]);
}

#[test]
fn no_wolf_enters_a_guarded_forest() {
    let mut scene = Scene::with_forests(2, "");
    assert_eq!(make(&mut scene, guard, 0, 3), 1);
    let cells = [(-1, 2), (1, 2), (3, 2)];
    assert_eq!(cells.map(|(x, y)| may(&mut scene, wolf, x, y)), [false, false, true]);
}

#[test]
fn a_second_hunter_may_guard_a_guarded_forest() {
    let mut scene = Scene::with_forests(2, "");
    make(&mut scene, guard, 0, 3);
    assert!(may(&mut scene, guard, 0, 4));
    assert_eq!(make(&mut scene, guard, 0, 4), 1);
}

#[test]
fn no_hunter_stands_guard_in_a_forest_with_an_uncovered_wolf() {
    let mut scene = Scene::with_forests(2, "");
    make(&mut scene, wolf, 0, 3);
    let cells = [(-1, 2), (1, 2), (3, 2)];
    assert_eq!(cells.map(|(x, y)| may(&mut scene, guard, x, y)), [false, false, true]);
}

#[test]
fn a_hunter_on_a_wolf_draws_for_its_neighbours_and_guards_the_forest() {
    let mut scene = Scene::with_forests(2, "");
    make(&mut scene, wolf, 1, 2);
    scene.put(&[("ffff", 1, 3)]);
    assert_eq!(make(&mut scene, cover, 1, 2), 3);
    assert_eq!(scene.scores(), [2, 2]);
    assert!(!may(&mut scene, wolf, -1, 2) && !may(&mut scene, cover, 1, 2));
}

#[test]
fn a_hunter_covers_only_one_wolf() {
    let mut scene = Scene::with_forests(2, "");
    make(&mut scene, wolf, 0, 3);
    make(&mut scene, wolf, 0, 4);
    make(&mut scene, cover, 0, 3);
    assert_eq!(scene.scores(), [0, 2]);
    make(&mut scene, cover, 0, 4);
    assert_eq!(scene.scores(), [2, 2]);
}

#[test]
fn an_ordinary_tile_may_join_a_guarded_forest_to_a_wolfs() {
    let mut scene = Scene::with_forests(2, "");
    make(&mut scene, guard, 0, 3);
    make(&mut scene, wolf, 2, 3);
    scene.lay("ffff", 1, 2);
    assert_eq!(scene.scores(), [0, 0]);
    make(&mut scene, cover, 2, 3);
    assert_eq!(scene.scores(), [2, 2]);
}

#[test]
fn a_cell_that_faces_village_and_forest_is_never_filled() {
    let mut scene = Scene::with_forests(2, "");
    scene.put(&[("vvvv", 1, 1)]);
    let needs = scene.state.table.needs(at(1, 2)).unwrap();
    for set in ["wooly", "woody"] {
        assert!(super::game(set, 2, "").tiles.ways(needs).iter().all(|&ways| ways == 0));
    }
}

#[test]
fn free_plays_are_never_compulsory_but_their_sheep_faces_are() {
    let mut scene = Scene::with_forests(2, "");
    scene.hold(0, &["wolf", "hunter"]);
    assert!(may(&mut scene, wolf, 0, 3) && scene.allows(Move::Pass));
    scene.put(&[("vvrv", 0, -1)]);
    let tile = scene.held("wolf");
    let sheep = Placement { tile, face: Face::Back, cell: at(0, -2), rotation: 0 };
    assert!(scene.allows(Move::Lay(sheep)) && !scene.allows(Move::Pass));
}

#[test]
fn revealing_lays_the_shepherd_and_an_extra_tile_and_leaves_the_turn() {
    let mut scene = Scene::new(2, "");
    scene.put(&[("rvvv", 0, 1), ("vvbv", 0, -1)]);
    assert!(!scene.allows(Move::Reveal { cell: at(0, -2) }));
    assert_eq!(scene.play(Move::Reveal { cell: at(0, 2) }), 1);
    assert!(scene.moves().iter().all(|choice| matches!(choice, Move::Lay(_))));
    assert_eq!((scene.lay("vvvv", 1, 0), scene.asked()), (1, (0, Stage::Place)));
    assert!(scene.view().pens().any(|pen| pen.sheep == 5));
    assert!(!scene.allows(Move::Reveal { cell: at(0, 3) }));
    assert_eq!(scene.game.view(&scene.state, seat(1)).known_colour(seat(0)), Some(Colour::ALL[0]));
}

#[test]
fn the_extra_tile_is_waived_if_none_fits() {
    let mut scene = Scene::new(2, "");
    scene.put(&[("rvvv", 0, 1)]);
    scene.hold(0, &["ffff"]);
    scene.drain_bag(0);
    scene.play(Move::Reveal { cell: at(0, 2) });
    assert_eq!(scene.moves(), [Move::Pass]);
}

#[test]
fn after_a_turn_the_others_are_asked_clockwise_whatever_they_hold() {
    let mut scene = Scene::new(4, "");
    scene.hold(2, &[]);
    scene.lay("vvvv", 1, 0);
    assert_eq!(scene.finish_turn(), [1, 2, 3]);
    scene.lay("vvvv", 2, 0);
    assert_eq!(scene.finish_turn(), [2, 3, 0]);
}

#[test]
fn a_play_out_of_turn_restarts_the_round_and_brings_in_the_mover() {
    let mut scene = Scene::with_forests(3, "");
    scene.lay("vvvv", -1, 0);
    scene.play(Move::Pass);
    scene.play(Move::Pass);
    make(&mut scene, wolf, 0, 3);
    assert_eq!(scene.view().hand_size(seat(2)), 5);
    assert_eq!((scene.finish_turn(), scene.asked()), (vec![1, 2, 0], (1, Stage::Place)));
}

#[test]
fn with_own_turn_interrupts_free_plays_come_only_around_ones_placement() {
    let mut scene = Scene::with_forests(2, "interrupts=own-turn");
    assert!(may(&mut scene, wolf, 0, 3));
    scene.lay("vvvv", -1, 0);
    assert!(may(&mut scene, wolf, 0, 3));
    assert!(scene.finish_turn().is_empty());
}

#[test]
fn a_quitters_pen_can_still_be_spoiled_and_their_colour_stays_secret_until_the_end() {
    let mut scene = Scene::with_forests(2, "");
    scene.play(Move::Quit);
    scene.finish_turn();
    make(&mut scene, wolf, 0, 3);
    assert_eq!(scene.view().known_colour(seat(0)), None);
    scene.play(Move::Quit);
    assert_eq!(scene.scores(), [6, 5]);
    assert_eq!(scene.view().known_colour(seat(0)), Some(Colour::ALL[0]));
}
