use std::path::Path;

use super::*;
use crate::bots::toy::{Favouring, Move, Toy};
use crate::bots::{BotSpec, Profile};
use crate::carcassonne::{self, Carcassonne};
use crate::game::testing::{play, play_on, setup};
use crate::game::{Configurable, Event, Game, Next, Setup};
use crate::wooly::Wooly;

/// Enough for a tree under each guess at the toy's secret.
const ITERATIONS: u32 = 200_000;

/// A guided search with evaluated leaves, and plain UCT. Neither knows a good move from a bad one.
fn searches(game: &Toy) -> [Search<Toy>; 2] {
    let usual = SearchSettings::default();
    let guided = SearchSettings { iterations: ITERATIONS, horizon: 50, exploration: 1.5, ..usual };
    let plain = SearchSettings { guided: false, leaves: Leaves::Playout, ..guided.clone() };
    let clueless = || Box::new(Favouring(None)) as _;
    [guided, plain].map(|settings| {
        Search::new(game, settings, clueless(), &clueless, Odds::USUAL, Arc::default())
    })
}

fn first_move(game: &Toy, bot: &mut Search<Toy>) -> Move {
    bot.choose(game, game.view(game.start(), Seat::FIRST), &mut Seed::new(1).rng())
}

fn search(game: &Carcassonne, bot: &str) -> Search<Carcassonne> {
    Profile::named(bot).unwrap().search(game, Odds::USUAL, Arc::default())
}

/// Every position of a game of `greedy` in which a seat is to move.
fn positions(game: &Carcassonne, seed: u64) -> Vec<carcassonne::State> {
    let mut greedy = Profile::named("greedy").unwrap().player(game, Arc::default());
    let mut positions = Vec::new();
    play(game, seed, |state, _| {
        positions.push(state.clone());
        greedy.choose(game, state, &mut Seed::new(0).rng())
    });
    positions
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

/// Best play by every seat, over every move and draw, with nothing skipped.
fn by_brute_force(game: &Carcassonne, state: &carcassonne::State, win_points: f32) -> Prospects {
    let after = |event: Event<Carcassonne>| {
        let mut copy = Box::new(state.clone());
        event.apply(game, &mut copy);
        by_brute_force(game, &copy, win_points)
    };
    match game.next(state) {
        Next::Over => Prospects::at_the_end(&game.outcome(state), game.players()),
        Next::Move(seat) => {
            let ends =
                legal_moves(game, state).into_iter().map(|choice| after(Event::Move(choice)));
            let merit = |end: &Prospects| end.merit(seat, win_points);
            ends.max_by(|a, b| merit(a).total_cmp(&merit(b))).unwrap()
        }
        Next::Draw => {
            let mut mean = Prospects::default();
            for (draw, chance) in game.draw_chances(state) {
                mean.add(&after(Event::Draw(draw)), chance);
            }
            mean
        }
    }
}

#[test]
fn the_last_two_turns_are_played_as_brute_force_would_play_them() {
    let mut improved = 0;
    for sets in [&["base"][..], &["base", "sheep-and-shepherds"], &["base", "hills-and-sheep"]] {
        let game = Carcassonne::new(sets, 2).unwrap();
        let mut bot = search(&game, "mcts:iterations=1");
        let win_points = bot.settings.win_points;
        for seed in 0..4 {
            let positions = positions(&game, seed);
            for state in positions.iter().filter(|state| game.turns_left(state) <= 2.0) {
                let seat = game.next(state).mover().unwrap();
                let merit =
                    |state: &_| by_brute_force(&game, state, win_points).merit(seat, win_points);
                let merit_of = |choice| {
                    let mut after = state.clone();
                    game.play(&mut after, choice);
                    merit(&after)
                };
                let best = merit(state);
                let chosen = merit_of(bot.choose(&game, state, &mut Seed::new(0).rng()));
                assert!((chosen - best).abs() < 1e-3, "{sets:?}, seed {seed}: {chosen} for {best}");
                improved +=
                    usize::from(merit_of(bot.rated_moves(&game, state)[0].choice) < best - 0.1);
            }
        }
    }
    assert!(improved > 0, "greedy alone would have passed");
}

#[test]
fn a_plan_is_a_placement_with_its_figure_and_both_flock_choices_are_tried() {
    use carcassonne::Move::{Grow, Herd, Lay};
    let game = Carcassonne::new(&["base", "sheep-and-shepherds"], 2).unwrap();
    let positions = positions(&game, 1);
    let plans = |name: &str| {
        let mut bot = search(&game, name);
        let mut plans = Vec::new();
        for state in &positions {
            let rated = bot.rated_moves(&game, state);
            plans.push(bot.plans(&game, state, &rated));
        }
        plans
    };
    let has_both = |plans: &Vec<Plan<_>>| {
        let after = |flock| plans.iter().filter(move |plan| plan.moves.get(1) == Some(&flock));
        after(Grow).any(|grows| after(Herd).any(|herds| grows.moves[0] == herds.moves[0]))
    };
    for name in ["mcts", "learned-mcts"] {
        let free = plans(name);
        assert!(free.iter().any(has_both), "{name}");
        let whole = free.iter().flatten().filter(|plan| matches!(plan.moves[0], Lay { .. }));
        assert!(whole.filter(|plan| plan.moves.len() > 1).count() > 100, "{name}");
        assert!(!plans(&format!("{name}:flock=5")).iter().any(has_both), "{name}");
    }
}

#[test]
fn a_series_of_deals_gives_each_next_draw_its_chance() {
    const DEALS: u32 = 2000;
    for sets in [&["base", "sheep-and-shepherds"][..], &["base", "river", "princess-and-dragon"]] {
        let game = Carcassonne::build(&setup::<Carcassonne>(sets, 2, &[])).unwrap();
        let mut rng = Seed::new(2).rng();
        let choose = |state: &_, _| game.random_move(state, &mut rng);
        play_on(&game, &mut game.start().clone(), Seed::new(2), choose, |state, event| {
            let Event::Draw(_) = event else { return };
            let deal = |number| game.deal_in_series(state, Seed::new(3), number);
            let drawn: Vec<_> = (0..DEALS).map(|number| game.dealt(state, &deal(number))).collect();
            let chances = game.draw_chances(state);
            assert!(drawn.iter().all(|draw| chances.iter().any(|(listed, _)| listed == draw)));
            for (draw, chance) in chances {
                let count = drawn.iter().filter(|&&other| other == draw).count() as f32;
                let expected = chance * DEALS as f32;
                assert!(
                    (count - expected).abs() < 5.0 * expected.sqrt(),
                    "{draw:?}: {count}, {expected}"
                );
            }
        });
    }
}

#[test]
fn the_chances_of_all_seats_add_up_to_one_and_follow_their_margins() {
    for players in 2..=6 {
        let game = Carcassonne::new(&["base"], players).unwrap();
        let mut evaluator = Profile::named("learned").unwrap().evaluator(&game);
        for state in positions(&game, 1).iter().step_by(9) {
            let Prospects { margins, wins } = Odds::USUAL.prospects(&game, state, &mut *evaluator);
            let seats = || Seat::all(players);
            assert!((seats().map(|seat| wins[seat]).sum::<f32>() - 1.0).abs() < 1e-5);
            for seat in seats() {
                assert!(
                    seats()
                        .all(|other| margins[seat] <= margins[other] || wins[seat] >= wins[other])
                );
            }
        }
    }
}
