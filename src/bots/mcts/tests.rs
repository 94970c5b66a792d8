use std::path::Path;

use super::*;
use crate::bots::toy::{Favouring, Move, Toy};
use crate::bots::{BotSpec, Profile};
use crate::game::{Configurable, Game, Next, Setup};
use crate::wooly::Wooly;

/// A guided search with evaluated leaves, and plain UCT.
fn searches(game: &Toy) -> [Mcts<Toy>; 2] {
    let guided = Search { iterations: 20_000, horizon: 50, exploration: 1.5, ..Search::default() };
    let plain = Search { guided: false, leaves: Leaves::Playout, ..guided.clone() };
    [guided, plain].map(|search| Mcts::new(game, search, Box::new(Favouring(None)), Arc::default()))
}

fn first_move(game: &Toy, bot: &mut Mcts<Toy>) -> Move {
    bot.choose(game, game.view(game.start(), Seat::FIRST), &mut Seed::new(1).rng())
}

#[test]
fn two_players_leave_a_multiple_of_four_sticks() {
    for sticks in [5, 6, 7, 9] {
        let game = Toy::new(2, sticks);
        for bot in &mut searches(&game) {
            assert_eq!(first_move(&game, bot), Move::Take(sticks % 4), "{sticks}");
        }
    }
}

#[test]
fn each_of_three_players_plays_for_itself() {
    // Leaving three or fewer hands the game to the next seat, which will take it.
    let game = Toy::new(3, 6);
    for bot in &mut searches(&game) {
        assert_eq!(first_move(&game, bot), Move::Take(1));
    }
}

#[test]
fn draws_and_secrets_are_weighed_by_their_mean_not_their_best() {
    let game = Toy::new(2, 0);
    let mut state = *game.start();
    state.card = 4;
    for bot in &mut searches(&game) {
        let choice = bot.choose(&game, game.view(&state, Seat::FIRST), &mut Seed::new(1).rng());
        assert_eq!(choice, Move::Die);
    }
}

#[test]
fn a_full_tree_stops_growing_and_the_search_goes_on() {
    let game = Toy::new(2, 30);
    for bot in &mut searches(&game) {
        bot.tree.limit(50);
        first_move(&game, bot);
        assert!((40..=50).contains(&bot.tree.limit(50)));
        let visits = bot.tree.children(NodeId::ROOT).map(|child| bot.tree[child].visits);
        assert!(visits.sum::<u32>() >= 20_000);
    }
}

#[test]
fn a_stop_request_ends_the_search() {
    let game = Toy::new(2, 30);
    for bot in &mut searches(&game) {
        bot.stop = Arc::new(true.into());
        first_move(&game, bot);
        assert!(bot.tree.children(NodeId::ROOT).all(|child| bot.tree[child].visits == 0));
    }
}

#[test]
fn the_same_view_with_other_secrets_gives_the_same_move() {
    let game = Wooly::build(&Setup::new::<Wooly>(&["wooly"], Path::new(""), 3).unwrap()).unwrap();
    let spec = BotSpec::parse("mcts:iterations=12", Path::new("")).unwrap();
    let mut bot = Profile::<Wooly>::new(&spec).unwrap().player(&game, Arc::default());
    let mut state = game.start().clone();
    let mut twin = game.start().clone();
    let deal = game.deal(&state, Seed::new(3));
    let mut rng = Seed::new(4).rng();
    for step in 0..120 {
        match game.next(&state) {
            Next::Draw => {
                let draw = game.dealt(&state, &deal);
                game.resolve(&mut state, draw);
            }
            Next::Move(seat) => {
                game.sample(game.view(&state, seat), &mut rng, &mut twin);
                let [real, other] = [&state, &twin].map(|state| {
                    bot.choose(&game, game.view(state, seat), &mut Seed::new(step).rng())
                });
                assert_eq!(real, other, "step {step}");
                game.play(&mut state, real);
            }
            Next::Over => panic!("the game ended after {step} steps"),
        }
    }
}

#[test]
fn greedy_and_the_search_play_by_the_evaluation_that_the_bot_names() {
    let game = Toy::new(2, 0);
    let play = |bot: &str| {
        let bot = Profile::<Toy>::new(&BotSpec::parse(bot, Path::new(""))?)?;
        let view = game.view(game.start(), Seat::FIRST);
        Ok::<_, crate::InputError>(bot.player(&game, Arc::default()).choose(
            &game,
            view,
            &mut Seed::new(1).rng(),
        ))
    };
    assert_eq!([play("greedy-1"), play("mcts-1:iterations=4000")], [Ok(Move::Sure), Ok(Move::Die)]);
    for bot in ["greedy-1:evaluation=cards", "mcts-1:evaluation=cards"] {
        assert_eq!(play(bot), Ok(Move::Card));
    }
    assert!(play("greedy-1:evaluation=dice").unwrap_err().to_string().contains("or \"cards\""));
}
