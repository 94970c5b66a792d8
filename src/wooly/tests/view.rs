//! What a bot in Rust can read.

use super::game;
use super::scene::{Scene, at};
use crate::chance::Seed;
use crate::game::{Game, testing};
use crate::wooly::{Colour, Move, Terrain, View, Wooly};

#[test]
fn pens_and_forests_show_their_size_open_sides_wolves_and_hunters() {
    let mut scene = Scene::with_forests(2, "");
    let [wolf, hunter] = ["wolf", "hunter"].map(|id| scene.give(0, id));
    assert!(
        scene.game.is_wolf(wolf) && scene.game.is_hunter(hunter) && !scene.game.is_wolf(hunter)
    );
    let forests = |view: View| {
        view.forests()
            .map(|forest| [forest.tiles, forest.open_sides, forest.wolves, forest.hunters])
            .collect::<Vec<_>>()
    };
    let pens = |view: View| {
        let pen = |pen: crate::wooly::Pen| {
            (pen.colour, pen.tiles, pen.sheep, pen.open_sides, pen.threatened)
        };
        view.pens().map(pen).collect::<Vec<_>>()
    };
    let [red, blue, ..] = Colour::ALL;
    scene.play(Move::Wolf { tile: wolf, cell: at(0, 3) });
    assert_eq!(forests(scene.view()), [[2, 5, 1, 0], [1, 3, 0, 0]]);
    assert_eq!(pens(scene.view()), [(red, 2, 2, 0, true), (blue, 2, 2, 0, false)]);
    let wolves: Vec<_> = scene.view().wolves().collect();
    assert_eq!(wolves, [at(0, 3)]);
    scene.play(Move::Cover { tile: hunter, cell: at(0, 3) });
    assert_eq!(forests(scene.view()), [[2, 5, 0, 1], [1, 3, 0, 0]]);
    assert_eq!(pens(scene.view())[0], (red, 2, 2, 0, false));
    assert_eq!(scene.view().tile_at(at(0, 3)).map(|laid| laid.tile), Some(hunter));
    assert_eq!([at(0, 4), at(40, 40)].map(|cell| scene.view().tile_at(cell)), [None, None]);
}

/// Every answer of the public methods.
fn answers(game: &Wooly, view: View) -> String {
    let seats = view.seats().map(|seat| {
        let shown = (view.hand_size(seat), view.turns(seat), view.bonus(game, seat));
        (shown, view.known_colour(seat), view.has_revealed(seat))
    });
    let patches = view.laid().flat_map(|laid| (0..5).map(move |patch| (laid.cell, patch)));
    let areas =
        patches.map(|(cell, at)| (view.pen_at(game, cell, at), view.forest_at(game, cell, at)));
    let laid = view.laid().map(|laid| (laid, view.tile_at(laid.cell)));
    let hand: Vec<_> = view.hand().collect();
    let unseen: Vec<_> = view.unseen_tiles().collect();
    let seats: Vec<_> = seats.collect();
    let laid: Vec<_> = laid.collect();
    let wolves: Vec<_> = view.wolves().collect();
    let pens: Vec<_> = view.pens().collect();
    let forests: Vec<_> = view.forests().collect();
    let areas: Vec<_> = areas.collect();
    format!(
        "{:?}",
        (
            (view.seat(), view.colour(), view.stage(), view.mover(), view.playing()),
            (view.bag_size(), hand, unseen),
            (seats, laid, wolves),
            (pens, forests, areas),
        )
    )
}

/// Visits every tenth decision of a game of random moves.
fn during_a_game(game: &Wooly, mut visit: impl FnMut(&crate::wooly::State, View)) {
    let mut rng = Seed::new(3).rng();
    let mut decisions = 0;
    testing::play(game, 3, |state, seat| {
        if decisions % 10 == 0 {
            visit(state, game.view(state, seat));
        }
        decisions += 1;
        game.random_move(game.view(state, seat), &mut rng)
    });
}

#[test]
fn positions_that_differ_only_in_secrets_give_the_same_answers() {
    let game = game("wooly", 3, "");
    let mut rng = Seed::new(1).rng();
    let mut other_hands = 0;
    let mut other_colours = 0;
    during_a_game(&game, |state, view| {
        let mut other = state.clone();
        game.sample(view, &mut rng, &mut other);
        other_hands += usize::from(other.secrets.hands != state.secrets.hands);
        other_colours += usize::from(other.secrets.colours != state.secrets.colours);
        assert_eq!(answers(&game, game.view(&other, view.seat())), answers(&game, view));
    });
    assert!(other_hands > 5 && other_colours > 0, "{other_hands} {other_colours}");
}

#[test]
fn each_patch_leads_to_a_listed_area_and_the_unseen_tiles_add_up() {
    let game = game("woody", 2, "");
    during_a_game(&game, |_, view| {
        let mut sheep = 0;
        for laid in view.laid() {
            for (at, patch) in game.patches(laid.tile, laid.face, laid.rotation).iter().enumerate()
            {
                let pen = view.pen_at(&game, laid.cell, at);
                let forest = view.forest_at(&game, laid.cell, at);
                let terrain = pen.map(|pen| Terrain::Pasture(pen.colour));
                let terrain = terrain.or(forest.map(|_| Terrain::Forest));
                assert_eq!(terrain.unwrap_or(Terrain::Village), patch.terrain);
                assert!(pen.is_none_or(|pen| view.pens().any(|listed| listed == pen)));
                assert!(forest.is_none_or(|forest| view.forests().any(|listed| listed == forest)));
                sheep += u32::from(patch.sheep);
            }
        }
        assert_eq!(view.pens().map(|pen| pen.sheep).sum::<u32>(), sheep);
        let held: usize = view.seats().map(|seat| view.hand_size(seat)).sum();
        assert_eq!(view.unseen_tiles().count() + view.hand().count(), view.bag_size() + held);
    });
}
