use super::*;
use crate::bots::wooly::tests::{best, bot, play, win_rate};
use crate::game::{Game, Next};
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
