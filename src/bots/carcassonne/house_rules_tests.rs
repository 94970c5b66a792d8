//! The bots gain from a hand, and from knowing the price of a small city.

use std::path::Path;

use super::tests::game;
use crate::bots::{BotSpec, Evaluator, Profile, Rated};
use crate::carcassonne::Carcassonne;
use crate::carcassonne::state::Step;
use crate::chance::Seed;
use crate::game::{Game, Next, Seat};

fn evaluator(game: &Carcassonne, bot: &str) -> Box<dyn Evaluator<Carcassonne>> {
    Profile::new(&BotSpec::parse(bot, Path::new("")).unwrap()).unwrap().evaluator(game)
}

/// How the rival of a bot falls short of it.
enum Handicap {
    PicksAtRandom,
    /// It values every position as one of this other game.
    Believes(Box<Carcassonne>),
}

/// The mean margin of `bot` against itself with a handicap, less three standard errors.
fn least_margin(game: &Carcassonne, bot: &str, handicap: &Handicap, deals: u64) -> f64 {
    let believed = if let Handicap::Believes(other) = handicap { other } else { game };
    let (mut sides, mut rated) = ([game, believed].map(|it| (it, evaluator(it, bot))), Vec::new());
    let mut margin = |seed: Seed, own: Seat| {
        let (mut state, mut rng) = (game.start().clone(), seed.rng());
        let deal = game.deal(&state, seed);
        loop {
            let seat = match game.next(&state) {
                Next::Move(seat) => seat,
                Next::Draw => {
                    let draw = game.dealt(&state, &deal);
                    game.resolve(&mut state, draw);
                    continue;
                }
                Next::Over => return f64::from(state.score(own) - state.score(own.next(2))),
            };
            let is_careless = seat != own && matches!(handicap, Handicap::PicksAtRandom);
            let choice = if is_careless && state.turn.step == Step::Pick {
                game.random_move(&state, &mut rng)
            } else {
                let (believed, evaluator) = &mut sides[usize::from(seat != own)];
                evaluator.rate(believed, &state, &mut rated);
                Rated::best(&rated).choice
            };
            game.play(&mut state, choice);
        }
    };
    let of_deal = |deal| Seat::all(2).map(|own| margin(Seed::new(deal), own) / 2.0).sum();
    let (margins, deals): (Vec<f64>, _) = ((0..deals).map(of_deal).collect(), deals as f64);
    let mean = margins.iter().sum::<f64>() / deals;
    let squares: f64 = margins.iter().map(|it| (it - mean).powi(2)).sum();
    mean - 3.0 * (squares / (deals - 1.0) / deals).sqrt()
}

#[test]
fn each_evaluation_beats_itself_picking_tiles_at_random() {
    let expanded = "base,traders-and-builders,princess-and-dragon,bridges-castles";
    for (sets, bot, deals) in [
        ("base,sheep-and-shepherds", "greedy", 100),
        ("base", "greedy-1", 100),
        ("base", "learned", 60),
        (expanded, "greedy", 160),
    ] {
        let game = game((sets, 2, "hand_size=3"));
        let margin = least_margin(&game, bot, &Handicap::PicksAtRandom, deals);
        assert!(margin > 0.0, "{bot} with {sets}: {margin}");
    }
}

#[test]
fn each_evaluation_beats_itself_ignoring_the_price_of_a_small_city() {
    let usual = Handicap::Believes(Box::new(game(("base", 2, "small_city_points=usual"))));
    for bot in ["greedy", "learned"] {
        let margin = least_margin(&game(("base", 2, "small_city_points=20")), bot, &usual, 60);
        assert!(margin > 0.0, "{bot}: {margin}");
    }
}
