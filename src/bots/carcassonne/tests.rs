use std::path::Path;

use super::*;
use crate::bots::Profile;
use crate::chance::Seed;
use crate::cpu::Cpu;
use crate::game::{Configurable, Setup, legal_moves, testing};
use crate::input::Assignment;

pub(super) const TABLES: [(&str, usize, &str); 5] = [
    ("base", 2, "farmers=false"),
    ("base,sheep-and-shepherds", 2, "wolves=2"),
    ("base,river,abbot,sheep-and-shepherds", 5, "wolves=0"),
    ("base,river,abbot,hills-and-sheep", 3, "meeples=15"),
    ("base", 6, "copies.straight=255"),
];

pub(super) fn game((sets, players, rule): (&str, usize, &str)) -> Carcassonne {
    let sets: Vec<&str> = sets.split(',').collect();
    let mut setup = Setup::new::<Carcassonne>(&sets, Path::new(""), players).unwrap();
    setup.rules.push(Assignment::parse(rule, "test").unwrap());
    Carcassonne::build(&setup).unwrap()
}

pub(super) fn evaluator(game: &Carcassonne, bot: &str) -> Heuristic {
    let bot = Profile::<Carcassonne>::named(bot).unwrap();
    let weights = bot
        .evaluation
        .settings()
        .into_iter()
        .map(|setting| Assignment::new(&setting.key, setting.value, ""));
    let weights: Vec<_> = weights.collect();
    Heuristic::new(game, &AllWeights::from_assignments("", &weights).unwrap(), &bot.style)
}

/// Plays one game of `bot` against itself, showing `look` each decision with its ratings.
pub(super) fn self_play(
    game: &Carcassonne,
    bot: &str,
    seed: u64,
    mut look: impl FnMut(&State, &[Rated<Move>]),
) -> State {
    let mut evaluator = Profile::named(bot).unwrap().evaluator(game);
    let mut rated = Vec::new();
    let choose = |state: &State, _| {
        evaluator.rate(game, state, &mut rated);
        look(state, &rated);
        Rated::best(&rated).choice
    };
    testing::play(game, seed, choose).end
}

/// A position with the ratings that a bot gave there.
pub(super) type Decision = (Box<State>, Vec<Rated<Move>>);

/// Those of one game of `bot` against itself.
pub(super) fn decisions(game: &Carcassonne, bot: &str, seed: u64) -> Vec<Decision> {
    let mut seen = Vec::new();
    self_play(game, bot, seed, |state, rated| seen.push((Box::new(state.clone()), rated.to_vec())));
    seen
}

/// Holds `bot` to its ratings, when a fresh copy meets their positions on the plainest processor.
pub(super) fn assert_rated_again(game: &Carcassonne, bot: &str, seen: &[Decision]) {
    let mut portable = game.clone();
    portable.cpu = Cpu::PORTABLE;
    let mut other = Profile::named(bot).unwrap().evaluator(&portable);
    let mut again = Vec::new();
    for (state, rated) in seen {
        let legal = legal_moves(game, state);
        assert!(!rated.is_empty(), "{bot}: {legal:?}");
        assert!(rated.iter().all(|rated| rated.gain.is_finite() && legal.contains(&rated.choice)));
        other.rate(&portable, state, &mut again);
        let plain = |rated: &Rated<Move>| (rated.choice, rated.gain.to_bits());
        assert!(rated.iter().map(plain).eq(again.iter().map(plain)), "{bot}");
    }
}

/// The same for at most so many positions of one game, in another order. No move may go unrated.
pub(super) fn assert_ratings_repeat(game: &Carcassonne, bot: &str, seed: u64, positions: usize) {
    let mut seen = decisions(game, bot, seed);
    Seed::new(seed + 1).rng().shuffle(&mut seen);
    seen.truncate(positions);
    assert_rated_again(game, bot, &seen);
    for (state, rated) in &seen {
        let is_ruled = state.turn.step == Step::Flock && bot != "learned-full";
        assert_eq!(rated.len(), if is_ruled { 1 } else { legal_moves(game, state).len() });
    }
}

#[test]
fn ratings_are_of_legal_moves_and_depend_on_neither_earlier_positions_nor_the_processor() {
    for game in TABLES.map(game) {
        (1..=2).for_each(|seed| assert_ratings_repeat(&game, "greedy", seed, usize::MAX));
    }
}

#[test]
fn walking_one_feature_finds_the_chance_that_the_survey_does() {
    for game in TABLES[..4].iter().copied().map(game) {
        let mut evaluator = evaluator(&game, "greedy");
        let mut compared = 0;
        self_play(&game, "greedy", 6, |state, _| {
            // The survey blurs slots past the first 64.
            if state.board.slots_in_use() > 64 {
                return;
            }
            evaluator.look_at::<false>(&game, state);
            let tile = state.newest();
            let face = game.deck.face(state.newest().face);
            for part in face.built_parts() {
                let root = state.features.root(tile.first.part(part));
                if !state.features.get(root).is_closed() {
                    let walked =
                        evaluator.finishing(&game, state, root, face.kind(part) as usize).0;
                    assert!((walked / evaluator.survey.prospects[root].chance - 1.0).abs() < 1e-5);
                    compared += 1;
                }
            }
        });
        assert!(compared > 50, "{compared}");
    }
}

#[test]
fn the_flock_setting_herds_from_that_many_sheep_on() {
    let game = game(TABLES[1]);
    let mut choices = Vec::new();
    for seed in 0..3 {
        self_play(&game, "greedy:flock=5", seed, |state, rated| {
            if state.turn.step == Step::Flock {
                let herds = Rated::best(rated).choice == Move::Herd;
                assert_eq!(herds, state.flock(state.turn.seat).unwrap() >= 5);
                choices.push(herds);
            }
        });
    }
    assert!(choices.contains(&true) && choices.contains(&false));
}

#[test]
fn only_the_bot_without_a_shepherd_starts_no_flock() {
    for game in [TABLES[1], TABLES[3]].map(game) {
        let flocks = |bot| self_play(&game, bot, 4, |_, _| {}).players[Seat::FIRST].counts.flocks;
        assert_eq!((flocks("no-shepherd"), flocks("greedy") > 0), (0, true));
    }
}

#[test]
fn the_abbot_is_placed_and_recalled() {
    let mut played = Vec::new();
    self_play(&game(TABLES[2]), "greedy", 5, |_, rated| played.push(Rated::best(rated).choice));
    assert!(played.contains(&Move::Abbot) && played.contains(&Move::RecallAbbot));
}

#[test]
fn vineyards_and_geese_are_worth_nothing_where_the_2014_rules_pay_nothing() {
    let game = game(("base,abbot,hills-and-sheep", 2, "wolves=2"));
    let with_geese = Carcassonne::new(&["base", "sheep-and-shepherds"], 2).unwrap();
    let has_geese = |game: &Carcassonne| game.has_mark(crate::carcassonne::marks::MarkId::GEESE);
    assert!(has_geese(&with_geese) && !has_geese(&game));
    let mut gardens = 0;
    for seed in 0..8 {
        self_play(&game, "greedy", seed, |state, _| {
            for monk in state.figures.monks().filter(|monk| monk.garden) {
                assert_eq!(game.reckon(state).of_monk(&monk).finished, 0);
                let as_monastery = crate::carcassonne::figures::Monk { garden: false, ..monk };
                gardens += game.reckon(state).of_monk(&as_monastery).finished;
            }
        });
    }
    assert!(gardens > 0);
}

#[test]
fn a_tile_between_a_field_and_a_farm_at_its_corner_joins_them() {
    let game = game(("base", 2, "farmers=true"));
    let mut joined = 0;
    let mut evaluator = evaluator(&game, "greedy");
    for seed in 0..6 {
        let mut pairs = Vec::new();
        let end = self_play(&game, "greedy", seed, |state, _| {
            if state.turn.step != Step::Figure {
                return;
            }
            let tile = state.newest();
            let face = game.deck.face(state.newest().face);
            evaluator.look_at::<false>(&game, state);
            let beside = crate::grid::Side::ALL.map(|side| state.board.slot(tile.cell.step(side)));
            evaluator.for_each_farm_past(state, beside, |farm| {
                let reaches =
                    |&part: &u8| !face.ports[usize::from(part)].common(farm.port).is_empty();
                let between = state.board.opening(farm.between).cell;
                pairs.extend(
                    face.fields()
                        .find(reaches)
                        .map(|field| (between, tile.first.part(field), farm.root)),
                );
            });
        });
        for (between, own, farm) in pairs {
            if end.laid.iter().any(|tile| tile.cell == between) {
                assert!(end.features.root(own) == end.features.root(farm));
                joined += 1;
            }
        }
    }
    assert!(joined > 20, "{joined}");
}
