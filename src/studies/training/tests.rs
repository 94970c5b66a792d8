//! Training on a game small enough to solve by hand: whoever takes the last stick scores 10.

use std::path::Path;
use std::sync::Arc;

use super::Course;
use crate::arena::Runner;
use crate::bots::toy::{Move, Toy};
use crate::bots::{BotSpec, Profile};
use crate::game::{Game, Seat};

fn trained(games: u64, threads: usize) -> Profile<Toy> {
    let tables = [9, 10, 11].map(|sticks| Toy::new(2, sticks));
    let bot = BotSpec::parse("greedy-1:evaluation=learned", Path::new("")).unwrap();
    let mix = tables.iter().map(|game| (game, 1.0 / 3.0)).collect();
    let bot = &Profile::new(&bot).unwrap();
    let course = Course { name: "toy", mix, bot, games, generations: 3, first_rate: 0.01 };
    course.run(&Runner::new(1, Some(threads), false).unwrap(), |_, _| Ok(())).unwrap().unwrap()
}

/// The best rated move with so many sticks, and its value.
fn best(bot: &Profile<Toy>, sticks: u8) -> (Move, f32) {
    let game = Toy::new(2, sticks);
    let mut rated = Vec::new();
    bot.evaluator(&game).rate(&game, game.view(game.start(), Seat::FIRST), &mut rated);
    let best = crate::bots::Rated::best(&rated);
    (best.choice, best.gain)
}

#[test]
fn training_finds_the_winning_moves_and_their_value() {
    let bot = trained(6000, 2);
    for sticks in [5, 6, 7, 9, 10, 11] {
        let (choice, value) = best(&bot, sticks);
        assert!(
            choice == Move::Take(sticks % 4) && (value - 10.0).abs() < 1.0,
            "{sticks}: {value}"
        );
    }
    assert!((best(&bot, 8).1 + 10.0).abs() < 1.0, "{:?}", best(&bot, 8));
    let untrained = bot.with_network(Arc::new(crate::network::Network::untrained("toy")));
    assert_ne!(best(&untrained, 11).0, Move::Take(3));
}

#[test]
fn the_network_does_not_depend_on_the_number_of_threads() {
    assert!(trained(900, 1).network() == trained(900, 5).network());
}
