use super::*;
use crate::bots::carcassonne::expansions::tests::{EVERY_2025, play};
use crate::bots::carcassonne::tests::{TABLES, assert_ratings_repeat, decisions, game};
use crate::bots::{Profile, Rated};
use crate::carcassonne::moves::Drawn;
use crate::carcassonne::state::Step;
use crate::carcassonne::{Draw, Move};
use crate::chance::Seed;
use crate::game::{Game, Next};

#[test]
fn ratings_are_of_legal_moves_and_depend_on_neither_earlier_positions_nor_the_processor() {
    for (game, name) in TABLES.map(game).into_iter().zip(["learned-full", "learned"].iter().cycle())
    {
        assert_ratings_repeat(&game, name, 1, 100);
    }
}

/// The only secrets are the order of the pile, which a state never has, and the tiles under hills.
#[test]
fn the_same_view_with_other_tiles_under_the_hills_gives_the_same_move() {
    let game = game(("base,hills-and-sheep", 2, "wolves=2"));
    for name in ["learned", "learned-mcts:iterations=2,horizon=2"] {
        let mut players = [0, 1].map(|_| {
            Profile::<Carcassonne>::named(name).unwrap().player(&game, Default::default())
        });
        let mut states = vec![game.start().clone(); 2];
        let mut differing = 0;
        let [deal, other] = [3, 4].map(|seed| game.deal(game.start(), Seed::new(seed)));
        while game.next(&states[0]) != Next::Over {
            if game.next(&states[0]) == Next::Draw {
                let draw = game.dealt(&states[0], &deal);
                let is_secret = matches!(draw, Draw(Drawn::Buried(_)));
                let instead = if is_secret { game.dealt(&states[1], &other) } else { draw };
                differing += usize::from(instead != draw);
                game.resolve(&mut states[0], draw);
                game.resolve(&mut states[1], instead);
                continue;
            }
            let moves =
                [0, 1].map(|at| players[at].choose(&game, &states[at], &mut Seed::new(5).rng()));
            assert_eq!(moves[0], moves[1]);
            states.iter_mut().for_each(|state| game.play(state, moves[0]));
        }
        assert!(differing > 1, "{differing}");
    }
}

#[test]
fn it_weighs_growing_against_herding_unless_it_is_given_a_rule() {
    let game = game(TABLES[1]);
    let choices = |name: &str| {
        let all = (0..6).flat_map(|seed| decisions(&game, name, seed));
        let flocks = all.filter(|(state, _)| state.turn.step == Step::Flock);
        flocks
            .map(|(state, rated)| {
                (state.flock(state.turn.seat).unwrap(), Rated::best(&rated).choice == Move::Herd)
            })
            .collect::<Vec<_>>()
    };
    let own = choices("learned-full");
    let ruled = choices("learned-full:flock=5");
    assert!(ruled.len() > 20 && ruled.iter().all(|&(sheep, herds)| herds == (sheep >= 5)));
    let sizes =
        |herds| own.iter().filter(move |&&(_, herded)| herded == herds).map(|(flock, _)| flock);
    assert!(sizes(true).min().unwrap() < sizes(false).max().unwrap(), "{own:?}");
}

#[test]
fn the_figure_that_it_places_is_within_its_window_of_greedys() {
    let game = game(TABLES[1]);
    let mut rated = Vec::new();
    let mut greedy = Profile::<Carcassonne>::named("greedy").unwrap().evaluator(&game);
    let mut furthest = |name| {
        let all = (0..3).flat_map(|seed| decisions(&game, name, seed));
        let behind =
            all.filter(|(state, _)| state.turn.step == Step::Figure).map(|(state, own)| {
                greedy.rate(&game, &state, &mut rated);
                let chosen =
                    rated.iter().find(|option| option.choice == Rated::best(&own).choice).unwrap();
                Rated::best(&rated).gain - chosen.gain
            });
        behind.fold(0.0, f32::max)
    };
    let [quick, full] = ["learned", "learned-full"].map(&mut furthest);
    assert!(0.0 < quick && quick <= 2.0 && full > 2.0, "{quick} {full}");
}

#[test]
fn the_network_has_a_say_in_the_dragon_in_bridges_in_ransoms_and_in_the_tile_to_keep() {
    let game = game((EVERY_2025, 2, "hand_size=2"));
    let mut greedy = Profile::<Carcassonne>::named("greedy").unwrap().evaluator(&game);
    let mut rated = Vec::new();
    let mut unswayed = vec![Step::Dragon, Step::Bridge, Step::Ransom, Step::Castle, Step::Pick];
    for seed in 0..30 {
        play(&game, &["learned"], seed, |state, choice| {
            if unswayed.contains(&state.turn.step) {
                greedy.rate(&game, state, &mut rated);
                let chosen = rated.iter().find(|option| option.choice == choice).unwrap();
                let is_swayed = chosen.gain < Rated::best(&rated).gain;
                unswayed.retain(|&step| !is_swayed || step != state.turn.step);
            }
        });
        if unswayed.is_empty() {
            return;
        }
    }
    panic!("{unswayed:?}");
}
