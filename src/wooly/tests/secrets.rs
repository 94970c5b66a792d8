//! Deals, samples and the `random` bot.

use std::collections::BTreeMap;

use super::scene::{Scene, at, seat};
use super::{game, setup};
use crate::chance::Seed;
use crate::game::{Configurable, Event, Game, Setup, testing};
use crate::wooly::secrets::Secrets;
use crate::wooly::{Colour, Draw, Move, Wooly};

/// Samples for the seat to move.
fn samples(scene: &Scene, count: usize) -> Vec<Secrets> {
    let mut rng = Seed::new(1).rng();
    let mut state = scene.game.start().clone();
    let sample = |_| {
        scene.game.sample(scene.view(), &mut rng, &mut state);
        state.secrets
    };
    (0..count).map(sample).collect()
}

#[test]
fn a_sample_does_not_depend_on_any_secret() {
    let mut scene = Scene::new(3, "");
    scene.lay("rvrv", 1, 0);
    let honest = samples(&scene, 20);
    for other in samples(&scene, 3) {
        assert_ne!(other, scene.state.secrets);
        scene.state.secrets = other;
        assert_eq!(samples(&scene, 20), honest);
    }
}

#[test]
fn sampled_colours_are_distinct_and_keep_the_known_ones() {
    let mut scene = Scene::new(4, "");
    scene.put(&[("rvvv", 0, 1)]);
    scene.play(Move::Reveal { cell: at(0, 2) });
    scene.lay("vvvv", 1, 0);
    scene.lay("vvvv", 2, 0);
    scene.finish_turn();
    for sample in samples(&scene, 50) {
        let colours = [0, 1, 2, 3].map(|index| sample.colours[seat(index)].unwrap().index());
        assert!([[0, 1, 2, 3], [0, 1, 3, 2]].contains(&colours));
    }
}

#[test]
fn a_rival_is_more_often_given_the_colour_that_it_has_helped() {
    let mut scene = Scene::new(2, "");
    scene.put(&[("rvvv", 0, 1)]);
    for y in 2..5 {
        scene.lay("rvrv", 0, y);
        scene.finish_turn();
        scene.lay("vvvv", y - 1, 0);
        scene.finish_turn();
    }
    scene.lay("vvvv", -1, 0);
    scene.finish_turn();
    let red =
        samples(&scene, 2000).into_iter().filter(|s| s.colours[seat(0)] == Some(Colour::ALL[0]));
    let sampled = red.count() as f32 / 2000.0;
    let chance = scene.view().colour_chances()[seat(0)][0];
    assert!((0.5..1.0).contains(&chance) && (sampled - chance).abs() < 0.04, "{sampled} {chance}");
}

#[test]
fn rivals_who_had_to_pass_are_given_only_tiles_that_did_not_fit() {
    let mut scene = Scene::new(3, "");
    for index in 0..2 {
        scene.hold(index, &["ffff", "wolf"]);
        scene.play(Move::Pass);
        scene.finish_turn();
    }
    for sample in samples(&scene, 50) {
        let hands = sample.hands[seat(0)] | sample.hands[seat(1)];
        assert_eq!(hands.iter().filter(|&tile| scene.state.table.ways(tile) == 0).count(), 4);
    }
}

#[test]
fn random_declines_as_often_as_it_makes_each_free_play_and_never_quits() {
    let mut scene = Scene::with_forests(2, "");
    scene.hold(0, &["wolf", "rvvv", "two-faced", "ffff"]);
    let mut rng = Seed::new(1).rng();
    let mut counts = BTreeMap::new();
    for _ in 0..60_000 {
        *counts.entry(scene.game.random_move(scene.view(), &mut rng)).or_insert(0.0_f64) += 1.0;
    }
    assert_eq!(counts.len(), scene.moves().len() - 1);
    assert!(!counts.contains_key(&Move::Quit));
    let lays = counts.keys().filter(|choice| matches!(choice, Move::Lay(_))).count() as f64;
    let each = 60_000.0 / (counts.len() as f64 - lays + 1.0);
    for (choice, count) in counts {
        let expected = if matches!(choice, Move::Lay(_)) { each / lays } else { each };
        assert!((count - expected).abs() < 4.5 * expected.sqrt(), "{choice:?}: {count}");
    }
}

/// The ids of the tiles that a game of random moves draws.
fn drawn_ids(game: &Wooly, seed: u64) -> Vec<&str> {
    let id = |event| match event {
        Event::Draw(Draw::Tile(tile)) => Some(game.tile_id(tile)),
        _ => None,
    };
    testing::random_events(game, seed).into_iter().filter_map(id).collect()
}

#[test]
fn paired_decks_draw_their_common_tiles_in_the_same_order() {
    let paired = |rules| Wooly::build(&Setup { pair_decks: true, ..setup("wooly", 2, rules) });
    let full = paired("").unwrap();
    let short = paired("wolves=3 copies.t01=0").unwrap();
    let mut common = drawn_ids(&full, 4);
    common.retain(|id| !["wolf-black", "t01"].contains(id));
    assert_eq!((common.len(), &common), (66, &drawn_ids(&short, 4)));
    assert_ne!(common, drawn_ids(&short, 5));
}

#[test]
fn each_colour_is_dealt_equally_often() {
    let game = game("wooly", 2, "");
    let mut counts = [0_u32; 4];
    for deal in 0..4000 {
        let deal = game.deal(game.start(), Seed::new(deal));
        let Draw::Colour(colour) = game.dealt(game.start(), &deal) else { panic!("a tile first") };
        counts[colour.index()] += 1;
    }
    assert!(counts.iter().all(|count| count.abs_diff(1000) < 100), "{counts:?}");
}
