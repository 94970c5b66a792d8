//! Placing, drawing, quitting and scoring.

use super::scene::{Scene, at, seat};
use crate::game::{Game, Next};
use crate::wooly::{Face, Move, Placement, Stage};

fn winners(scene: &Scene) -> Vec<usize> {
    scene.outcome().winners.iter().map(|seat| seat.index()).collect()
}

fn quit_in_turn(scene: &mut Scene) {
    while scene.game.next(&scene.state) != Next::Over {
        scene.play(Move::Quit);
        scene.finish_turn();
    }
}

#[test]
fn each_player_starts_with_hand_size_tiles_beside_the_square() {
    for (rules, size) in [("", 4), ("hand_size=7", 7)] {
        let scene = Scene::new(3, rules);
        assert_eq!([0, 1, 2].map(|index| scene.view().hand_size(seat(index))), [size; 3]);
        assert_eq!((scene.view().laid().count(), scene.asked()), (1, (0, Stage::Place)));
    }
}

#[test]
fn a_tile_is_laid_on_either_face_in_any_rotation_that_matches() {
    let mut scene = Scene::new(2, "");
    let tile = scene.give(0, "two-faced");
    let fits = |face, rotation| {
        scene.allows(Move::Lay(Placement { tile, face, cell: at(0, 1), rotation }))
    };
    assert_eq!([0, 1, 2, 3].map(|turns| fits(Face::Front, turns)), [true, true, false, true]);
    assert_eq!([0, 1, 2, 3].map(|turns| fits(Face::Back, turns)), [true, false, false, true]);
}

#[test]
fn copies_and_rotations_with_one_picture_are_one_placement() {
    let lays = Scene::new(2, "").moves().into_iter().filter(|m| matches!(m, Move::Lay(_)));
    assert_eq!(lays.count(), 4);
}

#[test]
fn a_placement_draws_one_tile_for_each_side_it_touches() {
    let ring = [(0, 1), (1, 1), (2, 1), (2, 0), (2, -1), (1, -1)].map(|(x, y)| ("vvvv", x, y));
    for (around, drawn) in [(0, 1), (2, 2), (4, 3), (6, 4)] {
        let mut scene = Scene::new(2, "");
        scene.put(&ring[..around]);
        assert_eq!(scene.lay("vvvv", 1, 0), drawn);
    }
}

#[test]
fn a_short_bag_gives_what_it_has_and_play_goes_on() {
    let mut scene = Scene::new(2, "");
    scene.put(&[("vvvv", 0, 1), ("vvvv", 1, 1)]);
    scene.drain_bag(1);
    assert_eq!(scene.lay("vvvv", 1, 0), 1);
    scene.finish_turn();
    assert_eq!(scene.lay("vvvv", 2, 0), 0);
}

#[test]
fn placing_is_compulsory_unless_may_pass_is_set() {
    assert!(!Scene::new(2, "").allows(Move::Pass));
    assert_eq!(Scene::new(2, "may_pass=true").play(Move::Pass), 0);
}

#[test]
fn a_player_with_no_fitting_tile_passes_without_drawing() {
    let mut scene = Scene::new(2, "");
    scene.hold(0, &["ffff"]);
    assert_eq!(scene.moves(), [Move::Pass, Move::Quit]);
    assert_eq!(scene.play(Move::Pass), 0);
    scene.finish_turn();
    assert_eq!(scene.asked(), (1, Stage::Place));
}

#[test]
fn the_first_three_to_quit_get_six_three_and_one_whatever_the_number_of_players() {
    for players in 2..=4 {
        let mut scene = Scene::new(players, "");
        quit_in_turn(&mut scene);
        assert_eq!(scene.scores(), [6, 3, 1, 0][..players]);
    }
}

#[test]
fn quit_bonus_and_head_start_are_settings() {
    let mut scene = Scene::new(3, "quit_bonus=10,2 head_start=0,5,-1");
    quit_in_turn(&mut scene);
    assert_eq!(scene.scores(), [10, 7, -1]);
}

#[test]
fn a_player_may_quit_after_placing_but_out_of_turn_only_by_quit_when() {
    for (rules, out_of_turn) in [("", false), ("quit_when=any-time interrupts=own-turn", true)] {
        let mut scene = Scene::new(2, rules);
        scene.lay("vvvv", 0, 1);
        assert!(scene.allows(Move::Quit));
        scene.play(Move::Pass);
        assert_eq!((scene.asked(), scene.allows(Move::Quit)), ((1, Stage::Asked), out_of_turn));
    }
}

#[test]
fn a_quitter_is_never_asked_again_and_the_last_player_plays_on_alone() {
    let mut scene = Scene::new(2, "");
    scene.play(Move::Quit);
    assert_eq!(scene.finish_turn(), [1]);
    for x in 1..4 {
        assert_eq!(scene.asked(), (1, Stage::Place));
        scene.lay("vvvv", x, 0);
        assert!(scene.finish_turn().is_empty());
    }
}

#[test]
fn when_all_have_had_an_idle_turn_they_quit_starting_with_the_next_to_move() {
    let mut scene = Scene::new(3, "may_pass=true");
    scene.play(Move::Pass);
    scene.finish_turn();
    scene.lay("vvvv", 0, 1);
    for _ in 0..3 {
        scene.finish_turn();
        scene.play(Move::Pass);
    }
    scene.finish_turn();
    assert_eq!((scene.game.next(&scene.state), scene.scores()), (Next::Over, vec![3, 1, 6]));
}

#[test]
fn only_the_largest_closed_pen_scores() {
    let mut scene = Scene::new(2, "");
    scene.put(&[("rvvv", 0, 1), ("rvrv", 0, 2), ("vvrv", 0, -1), ("rvvv", 0, -2)]);
    assert_eq!(scene.scores(), [2, 0]);
    scene.put(&[("vvrv", 0, 3)]);
    assert_eq!(scene.scores(), [4, 0]);
}

#[test]
fn a_tie_goes_to_the_larger_pen() {
    let mut scene = Scene::new(2, "head_start=0,2");
    scene.put(&[("rvvv", 0, 1), ("vvrv", 0, 2)]);
    assert_eq!((scene.scores(), winners(&scene)), (vec![2, 2], vec![0]));
}

#[test]
fn equal_pens_go_to_the_next_largest_and_else_share_the_win() {
    let mut scene = Scene::with_forests(2, "");
    assert_eq!(winners(&scene), [0, 1]);
    scene.put(&[("vvbv", 0, -1), ("bvvv", 0, -2)]);
    assert_eq!((scene.scores(), winners(&scene)), (vec![2, 2], vec![1]));
}
