use super::*;
use crate::arena::Stop;
use crate::bots::search::Odds;
use crate::carcassonne::bag::WOLF;
use crate::carcassonne::moves::Drawn;
use crate::carcassonne::{Carcassonne, Draw, Move};
use crate::game::{Configurable, Next, SetSource, Setup};
use crate::input::{Assignment, TextFile};
use crate::stats::Confidence;

/// Nothing but grass, so every tile extends the one field.
fn meadow(rules: &[&str]) -> Carcassonne {
    let tile = |id, count, marks| {
        format!(
            "[[tile]]\nid = '{id}'\ncount = {count}\nedges = 'FFFF'\ncities = []\nroads = []\n\
             fields = [{{ halves = ['NW', 'NE', 'EN', 'ES', 'SE', 'SW', 'WS', 'WN'], cities = [] }}]\n\
             marks = [{marks}]\nprovenance = 'confirmed'\n"
        )
    };
    let tiles = tile("gate", 1, "'start'") + &tile("grass", 22, "");
    let file = TextFile::new("meadow", &format!("name = 'meadow'\nflock_rules = '2025'\n{tiles}"));
    let rules = rules.iter().map(|rule| Assignment::parse(rule, "").unwrap()).collect();
    let sets = vec![SetSource { file, built_in: false }];
    Carcassonne::build(&Setup { sets, players: 2, rules, pair_decks: false }).unwrap()
}

/// The first turn, in which the shepherd is placed and draws a sheep.
fn one_flock(game: &Carcassonne, seed: Seed) -> State {
    let mut state = game.start().clone();
    let mut moves = Vec::new();
    game.resolve(&mut state, game.dealt(game.start(), &game.deal(game.start(), seed)));
    while let Next::Move(_) = game.next(&state) {
        game.moves(&state, &mut moves);
        let shepherd = moves.iter().find(|choice| matches!(choice, Move::Shepherd(_)));
        game.play(&mut state, *shepherd.unwrap_or(&moves[0]));
    }
    let wolves = u32::from(state.bag.count(WOLF));
    let token = state.bag.nth(wolves + seed.below(state.bag.len() - wolves));
    game.resolve(&mut state, Draw(Drawn::Token(token)));
    state
}

/// The forks of each deal to the end, with bots that never place another shepherd.
fn forks_in(game: &Carcassonne, deals: u64) -> Vec<Vec<Fork>> {
    let bot = Bot::named("greedy:flock=exact,shepherd=off").unwrap();
    let stop = Stop::default();
    let mut walker = Walker::new(game, &bot, true, &stop);
    let mut forker = Forker::new(game, [&bot, &bot], Odds::USUAL, &stop);
    let walk = |deal| {
        let seed = Seed::new(deal);
        let mut rng = seed.named("forks").rng();
        let mut forks = Vec::new();
        let mut fork = |at: &State| {
            if is_flock_choice(at) {
                let gain = forker.mean(at, Parting::GrowOrHerd, Rung::End, rng.seed(), 2)?;
                forks.push(Fork {
                    situation: Situation::of_mover(game, at),
                    gain,
                    turns: 0,
                    weight: 1,
                });
            }
            Ok(())
        };
        walker.walk(&one_flock(game, seed.named("start")), seed, &mut fork).unwrap();
        forks
    };
    (0..deals).map(walk).collect()
}

#[test]
fn forks_recover_the_exact_gain_where_the_flock_can_always_be_extended() {
    for wolves in ["wolves=2", "wolves=4"] {
        let mut errors = Gains::default();
        let mut gains = Gains::default();
        for forks in forks_in(&meadow(&["meeples=0", wolves]), 1000) {
            let by_size = |known: f64| {
                forks.iter().filter(|fork| fork.situation.turns_left() > 0).map(move |fork| {
                    let flock = fork.situation.flock;
                    let exact = flock.worth_of_growing() - flock.points();
                    let margin = fork.gain.margin - known * exact;
                    ((flock.sheep / 4).min(3).to_string(), Sample { margin, ..fork.gain })
                })
            };
            errors.add(by_size(1.0));
            gains.add(by_size(0.0));
        }
        let level = Confidence::among(2 * 4);
        for size in 0..4 {
            let error = errors.of(&size.to_string(), level).margin;
            assert!(!error.excludes(0.0), "{wolves}, size {size}: {error:?}");
            assert!(error.reach() < Some(1.5), "{wolves}, size {size}: {error:?}");
        }
        assert!(gains.of("0", level).margin.is_above(0.5));
        assert!(gains.of("3", level).margin.is_below(0.0));
    }
}

#[test]
fn bags_without_wolves_or_with_few_tokens_can_be_forked() {
    let safe = forks_in(&meadow(&["meeples=0", "wolves=0", "sheep_tokens=0,2"]), 5);
    assert!(safe.iter().all(|forks| forks.len() == 1 && forks[0].gain.margin == 2.0));
    let doomed = forks_in(&meadow(&["meeples=0", "sheep_tokens=0,0,1"]), 5);
    assert!(doomed.iter().all(|forks| forks.len() == 1 && forks[0].gain.margin == -3.0));
}

#[test]
fn an_interval_allows_for_bias_as_far_as_its_forks_were_short() {
    let gained = |mean: f64, short_one_in: u32| {
        let mut gains = Gains::default();
        for deal in 1..=4000 {
            let margin = mean + f64::from(deal % 2) - 0.5;
            let is_short = deal % short_one_in == 0;
            gains.add([(String::new(), Sample { margin, win_chance: 0.0, is_short })]);
        }
        gains.of("", Confidence::SINGLE)
    };
    let bias = Some(gained(2.0, 1));
    for (short_one_in, reaches) in [(1, 2.0), (4, 0.5), (5000, 0.0)] {
        let margin = gained(0.0, short_one_in).allowing_for(bias).margin;
        let [below, above] = margin.reaches();
        assert_eq!(margin.mean, Some(0.0));
        assert!(below < 0.03 && (reaches..reaches + 0.03).contains(&above), "{margin:?}");
    }
}
