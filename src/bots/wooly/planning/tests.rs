use super::*;
use crate::bots::wooly::tests::{best, bot, count, play, win_rate};
use crate::game::Seat;
use crate::wooly::Stage;
use crate::wooly::tests::game;
use crate::wooly::tests::scene::{Scene, seat};

/// Has `name` play for the first seat until its turn ends, or the game if it is alone.
fn play_turn(scene: &mut Scene, name: &str) {
    let mut evaluator = bot(&scene.game, name);
    while scene.asked().0 == 0 && scene.asked().1 != Stage::Over {
        scene.play(best(&mut *evaluator, &scene.game, scene.view()));
    }
}

#[test]
fn a_lone_player_uses_every_tile_of_its_hand_in_one_pen() {
    let mut scene = Scene::new(2, "");
    scene.put(&[("rvvv", 0, 1)]);
    scene.hold(0, &["vvvv", "rvrv", "rvrv", "rvrv", "vrrv", "vvrv"]);
    scene.drain_bag(0);
    scene.lay("vvvv", 0, -1);
    scene.finish_turn();
    scene.play(Move::Quit);
    play_turn(&mut scene, "greedy:reveal=never");
    assert_eq!(count(&scene.game, &scene.state, seat(0), "pen_size"), 10);
}

#[test]
fn the_shepherd_and_two_tiles_close_a_pen_in_one_turn() {
    let mut scene = Scene::new(2, "");
    scene.put(&[("vvvv", 1, 0), ("vvvv", 0, 1), ("rvvv", 1, 1), ("vvvv", 2, 0), ("vvvv", 2, 1)]);
    scene.put(&[("vvvr", 2, 2)]);
    scene.hold(0, &["vvrv", "vvrv", "rvrv"]);
    play_turn(&mut scene, "greedy");
    assert_eq!(count(&scene.game, &scene.state, seat(0), "pen_size"), 8);
}

/// The engine is the witness that a plan can be laid, and closes a pen of the size that it claims.
#[test]
fn a_plan_is_legal_and_gains_what_it_says() {
    let mut checked = 0;
    for (set, seed) in
        ["wooly", "woody"].into_iter().flat_map(|set| (0..15).map(move |seed| (set, seed)))
    {
        let game = &game(set, 2, "wolves=0 hunters=0");
        let mut planner = Planner::new(game, &Planning::default(), &Style::default());
        let mut leaver = bot(game, "greedy:quit=6");
        play(game, seed, |state, view| {
            if view.seat() != Seat::FIRST {
                return best(&mut *leaver, game, view);
            }
            let choice = best(&mut planner, game, view);
            if view.playing().len() == 1 && view.is_placing() && !planner.plans.is_empty() {
                let mut table = view.table().clone();
                let colour = view.colour().index();
                for step in planner.plans.steps() {
                    let edges =
                        game.tiles.shape(step.tile, step.face).rotations.edges(step.rotation);
                    assert!(
                        table.neighbours(step.cell) > 0
                            && table.needs(step.cell).unwrap().met_by(edges)
                    );
                    table.lay(&game.tiles, step);
                }
                let gain = f32::from(table.best_pens()[colour][0])
                    - count(game, state, Seat::FIRST, "pen_size") as f32;
                let worth = planner.plans.best();
                assert!(0.8 * gain < worth && worth <= gain, "{worth} for {gain}");
                checked += 1;
            }
            choice
        });
    }
    assert!(checked > 200, "{checked}");
}

#[test]
fn planning_beats_the_plain_heuristic_at_every_table() {
    for (set, players, least) in [("wooly", 2, 0.7), ("woody", 3, 0.45), ("woody", 4, 0.4)] {
        let share = win_rate(&game(set, players, ""), "greedy", "greedy-1", 150);
        assert!(share >= least, "{set} {players}: {share}");
    }
}

#[test]
fn an_early_quit_beats_a_table_of_four_only_if_they_do_not_plan() {
    let game = &game("wooly", 4, "");
    assert!(win_rate(game, "greedy-1:quit=4", "greedy-1", 200) > 0.33);
    assert!(win_rate(game, "greedy:quit=4", "greedy", 200) < 0.25);
}

#[test]
fn its_habits_hold_in_its_plans() {
    let game = &game("wooly", 2, "");
    let mut evaluator = bot(game, "greedy:reveal=never,wolves=false,hunters=false,quit=never");
    let barred =
        ["revealed", "wolves_played", "hunters_guarding", "hunters_covering", "chose_to_quit"];
    for seed in 0..5 {
        let end = play(game, seed, |_, view| best(&mut *evaluator, game, view));
        assert_eq!(barred.map(|counter| count(game, &end, Seat::FIRST, counter)), [0; 5]);
    }
}
