//! The dragon tiles wait for a volcano, and are then anywhere in the pile with equal chance.

use std::collections::{BTreeMap, BTreeSet};

use crate::carcassonne::Carcassonne;
use crate::carcassonne::state::Step;
use crate::carcassonne::tests::properties::{agree, assert_met};
use crate::carcassonne::tests::referee::Style;
use crate::carcassonne::tests::table::Table;
use crate::carcassonne::tests::{city_tile, field_tile, with_tiles};
use crate::chance::Seed;
use crate::game::{Configurable, Game, Next, Setup};

/// Two plain tiles `a` and `b`, two dragon tiles `d` and `e`, and the volcano `v`.
fn deck(volcano: &str) -> Setup {
    let tiles =
        [("start", &["start"][..]), ("a", &[]), ("b", &[]), ("d", &["dragon"]), ("e", &["dragon"])];
    let tiles = tiles.map(|(id, marks)| field_tile(id, 1, marks)).concat();
    with_tiles(&[], 2, &["meeples=0", "dragon_steps=0"], &(tiles + volcano))
}

/// The tiles in the order of drawing. A new deal is made after each number of tiles in `deals`.
fn order(game: &Carcassonne, seed: Seed, deals: &[usize]) -> String {
    let mut state = game.start().clone();
    let mut rng = seed.rng();
    let mut deal = game.deal(&state, rng.seed());
    let mut order = String::new();
    while game.next(&state) != Next::Over {
        if deals.contains(&order.len()) {
            deal = game.deal(&state, rng.seed());
        }
        let tile = game.dealt(&state, &deal);
        game.resolve(&mut state, tile);
        assert_eq!(state.turn.step, Step::Lay);
        order += game.tile_id(state.turn.drawn);
        let lay = game.random_move(&state, &mut rng);
        game.play(&mut state, lay);
    }
    order
}

#[test]
fn the_dragon_tiles_are_shuffled_in_uniformly_whenever_and_however_the_deal_is_made() {
    const GAMES: u64 = 2880;
    for (pair_decks, deals) in [false, true]
        .into_iter()
        .flat_map(|paired| [&[][..], &[1], &[1, 2, 3, 4]].map(|deals| (paired, deals)))
    {
        let setup = Setup { pair_decks, ..deck(&field_tile("v", 1, &["volcano"])) };
        let game = Carcassonne::build(&setup).unwrap();
        let mut counts = BTreeMap::new();
        for seed in 0..GAMES {
            *counts.entry(order(&game, Seed::new(seed), deals)).or_insert(0.0) += 1.0;
        }
        let term = |(order, count): (&String, &f64)| {
            let before = order.split('v').next().unwrap();
            assert!(order.len() == 5 && !before.contains(['d', 'e']), "{order}");
            // The volcano is first, second or third equally often, with so many orders for each.
            let expected = GAMES as f64 / 3.0 / [24.0, 12.0, 4.0][before.len()];
            (count - expected).powi(2) / expected
        };
        // With 39 degrees of freedom, a fair shuffle passes 80 about once in 8,000 times.
        let chi_square: f64 = counts.iter().map(term).sum();
        assert!(counts.len() == 40 && chi_square < 80.0, "{pair_decks} {deals:?}: {counts:?}");
    }
}

#[test]
fn a_volcano_on_the_river_shuffles_the_dragon_tiles_into_the_land_only() {
    let river = |id: &str, edges: &str, mark: &str| {
        format!("[[tile]]\nid = '{id}'\ncount = 1\nedges = '{edges}'\nmarks = ['{mark}']\n")
    };
    let tiles =
        [river("s", "FFWF", "source"), river("v", "WFWF", "volcano"), river("l", "WFFF", "lake")];
    let game = Carcassonne::build(&deck(&tiles.concat())).unwrap();
    let orders: BTreeSet<_> = (0..300).map(|seed| order(&game, Seed::new(seed), &[])).collect();
    assert!(orders.len() == 24 && orders.iter().all(|order| order.starts_with("vl")), "{orders:?}");
}

#[test]
fn the_dragon_tiles_are_never_drawn_if_no_volcano_is_laid() {
    let setup = deck(&city_tile("v", 1, &["volcano"]));
    let mut table = Table::of(&setup);
    assert!(!table.draw("v").lay("a", [0, 1], 0).is_over());
    assert!(table.lay("b", [0, 2], 0).is_over());
    let met = agree(&setup, &[Style::Anywhere; 12], Seed::new(1));
    assert_met(&met, &["dragon never woken", "turn ends in discards"]);
}
