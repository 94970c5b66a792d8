//! What a seed decides, and what it does not depend on.

use super::{ALL_2014, ALL_2025, EVERY_2014, EVERY_2025, game, random_events, setup};
use crate::carcassonne::moves::Drawn;
use crate::carcassonne::{Carcassonne, Draw};
use crate::cpu::Cpu;
use crate::game::notation::Notation;
use crate::game::{Configurable, Event, Game, Seat, Setup};

pub(super) fn play(game: &Carcassonne, seed: u64) -> String {
    serde_json::to_string(&game.write_play(&random_events(game, seed))).unwrap()
}

pub(super) fn tiles_drawn(game: &Carcassonne, seed: u64) -> Vec<&str> {
    let tile = |event| match event {
        Event::Draw(Draw(Drawn::Tile(kind) | Drawn::Buried(kind))) => Some(game.tile_id(kind)),
        Event::Draw(Draw(Drawn::Token(_) | Drawn::Animal(_))) | Event::Move(_) => None,
    };
    random_events(game, seed).into_iter().filter_map(tile).collect()
}

#[test]
fn portable_and_detected_instructions_play_the_same_games() {
    for sets in [&["base"][..], &ALL_2014, &ALL_2025, &EVERY_2025] {
        let mut portable = game(sets, 3, &[]);
        let mut detected = game(sets, 3, &[]);
        portable.cpu = Cpu::PORTABLE;
        detected.cpu = Cpu::detect();
        (0..20).for_each(|seed| assert_eq!(play(&portable, seed), play(&detected, seed)));
    }
}

#[test]
fn the_order_of_the_sets_does_not_change_a_game() {
    let [a, b, c, d] = ALL_2025;
    assert_eq!(play(&game(&ALL_2025, 2, &[]), 1), play(&game(&[d, c, b, a], 2, &[]), 1));
}

#[test]
fn paired_decks_draw_their_common_tiles_in_the_same_order() {
    let paired = |sets: &[&str], rules: &[&str]| {
        Carcassonne::build(&Setup { pair_decks: true, ..setup(sets, 2, rules) }).unwrap()
    };
    let small = paired(&["base"], &["copies.bend=0"]);
    let large = paired(&ALL_2014, &[]);
    for seed in 0..20 {
        let small_order = tiles_drawn(&small, seed);
        let mut common = tiles_drawn(&large, seed);
        common.retain(|id| small_order.contains(id));
        assert_eq!(common, small_order);
        assert_ne!(small_order, tiles_drawn(&small, seed + 1));
    }
}

#[test]
fn a_state_copied_over_any_other_plays_on_the_same() {
    copies_play_on_the_same(&ALL_2025);
    copies_play_on_the_same(&EVERY_2014);
}

fn copies_play_on_the_same(sets: &[&str]) {
    let game = game(sets, 4, &[]);
    let mut state = game.start().clone();
    let mut copy = game.start().clone();
    let mut stale = game.start().clone();
    random_events(&game, 1).iter().for_each(|event| event.apply(&game, &mut stale));
    for (number, event) in random_events(&game, 2).into_iter().enumerate() {
        if number % 7 == 0 {
            copy.clone_from(if number % 2 == 0 { &stale } else { game.start() });
            copy.clone_from(&state);
        }
        event.apply(&game, &mut state);
        event.apply(&game, &mut copy);
        assert_eq!(game.view_json(&copy), game.view_json(&state));
    }
}

#[test]
fn short_seat_points_go_to_the_seats_that_draw_one_tile_fewer() {
    // The base game's pile has 71 tiles, and 72 with one more copy.
    let cases: [(&[&str], &[i32]); 4] = [
        (&[], &[0, 4]),
        (&[], &[0, 4, 4, 4, 4]),
        (&[], &[0, 0, 0, 0, 0, 4]),
        (&["copies.monastery=5"], &[0, 0, 0]),
    ];
    for (rules, expected) in cases {
        let rules = [rules, &["short_seat_points=4"]].concat();
        let game = game(&["base"], expected.len(), &rules);
        let scores = Seat::all(expected.len()).map(|seat| game.start().score(seat));
        assert_eq!(scores.collect::<Vec<_>>(), expected);
    }
}
