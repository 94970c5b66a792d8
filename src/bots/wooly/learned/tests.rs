use super::*;
use crate::bots::Evaluated;
use crate::bots::wooly::tests::{best, bot, play, win_rate};
use crate::game::{Game, Next, Outcome, Seat};
use crate::network::Inference;
use crate::wooly::Move;
use crate::wooly::tests::game;

#[test]
fn it_beats_greedy_at_a_table_of_two_and_of_four() {
    for (set, players, least) in [("woody", 2, 0.6), ("wooly", 4, 0.28)] {
        let share = win_rate(&game(set, players, ""), "learned", "greedy", 120);
        assert!(share >= least, "{set} {players}: {share}");
    }
}

/// A move is valued before its tiles are drawn, and training values the position after.
#[test]
fn tiles_that_are_owed_count_as_drawn_but_unseen() {
    let game = &game("wooly", 3, "");
    let mut greedy = bot(game, "greedy");
    let mut inputs = Inputs::new(game);
    let mut checked = 0;
    play(game, 1, |state, view| {
        let choice = best(&mut *greedy, game, view);
        let mut after = state.clone();
        game.play(&mut after, choice);
        if matches!(choice, Move::Lay(_)) && game.next(&after) == Next::Draw {
            let mut counts = |state| {
                inputs.of_view(game, game.view(state, view.seat()), view.held()).globals[..11]
                    .to_vec()
            };
            let owed = counts(&after);
            let mut drawn = after.clone();
            let deal = game.deal(&drawn, crate::chance::Seed::new(2));
            while game.next(&drawn) == Next::Draw {
                let draw = game.dealt(&drawn, &deal);
                game.resolve(&mut drawn, draw);
            }
            assert_eq!(owed, counts(&drawn));
            checked += 1;
        }
        choice
    });
    assert!(checked > 15, "{checked}");
}

/// For each quit that leaves a rival alone with tiles and an empty bag, the error in its value.
fn errors_after_quits(game: &Wooly, network: &Shipped, games: u64) -> Vec<f32> {
    let mut learned = bot(game, "learned");
    let mut inputs = Inputs::new(game);
    let mut inference = Inference::new(network.network.clone());
    let mut errors = Vec::new();
    for seed in 0..games {
        let mut foreseen = None::<(Seat, f32)>;
        let end = play(game, seed, |state, view| {
            let choice = best(&mut *learned, game, view);
            let rival = view.seat().next(2);
            let leaves_tiles = view.playing().contains(rival) && view.hand_size(rival) > 2;
            if choice == Move::Quit && view.bag_size() == 0 && leaves_tiles {
                let mut after = state.clone();
                game.play(&mut after, choice);
                let position = inputs.of_view(game, game.view(&after, view.seat()), view.held());
                foreseen = Some((view.seat(), inference.value(game.cpu, position)));
            }
            choice
        });
        let Some((seat, value)) = foreseen else { continue };
        let outcome = game.outcome(&end);
        let wins = 2.0 * outcome.win_parts(seat) as f32 / Outcome::WIN as f32 - 1.0;
        errors
            .push(value - outcome.scaled_margin(seat, 2) as f32 - Wooly::LEARNED_WIN_POINTS * wins);
    }
    errors
}

#[test]
fn the_built_in_network_foresees_what_a_rival_builds_after_a_quit() {
    let game = &game("wooly", 2, "");
    let [earlier, today] = NETWORKS.each_ref().map(|network| {
        let errors = errors_after_quits(game, network, 150);
        assert!(errors.len() > 20, "{}", errors.len());
        errors.iter().map(|error| error.abs()).sum::<f32>() / errors.len() as f32
    });
    assert!(today < 0.7 * earlier, "{today} {earlier}");
}
