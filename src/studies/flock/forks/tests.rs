use super::estimator::Explorer;
use super::*;
use crate::bots::BotSpec;
use crate::carcassonne::bag::WOLF;
use crate::carcassonne::moves::Drawn;
use crate::carcassonne::{Carcassonne, Draw, Move, State};
use crate::chance::Seed;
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

/// The forks of each deal, with bots that never place another shepherd.
fn forks_in(game: &Carcassonne, deals: u64, one_in: fn(u32) -> u32) -> Vec<Vec<Fork>> {
    let spec = BotSpec::parse("greedy:flock=exact,shepherd=off", "".as_ref()).unwrap();
    let bots = [Bot::new(&spec).unwrap()];
    let stop = WorkerContext::default();
    let table = &mut Table::new(game, &bots, &stop);
    let walk = |deal| {
        let seed = Seed::new(deal);
        let mut forks = Vec::new();
        let start = one_flock(game, seed.named("start"));
        let luck = &Luck::new(game, &start, seed);
        let rng = seed.named("forks").rng();
        let grows_to = BySeat::from_fn(|_| 15);
        let mut explorer = Explorer { table, luck, rng, grows_to, one_in, compares_devices: true };
        explorer.walk(&start, &mut forks).unwrap();
        forks
    };
    (0..deals).map(walk).collect()
}

#[test]
fn forks_recover_the_exact_gain_where_the_flock_can_always_be_extended() {
    for wolves in ["wolves=2", "wolves=4"] {
        let deals = forks_in(&meadow(&["meeples=0", wolves]), 1500, one_in);
        for device in 0..DEVICES.len() {
            let mut errors = Gains::default();
            let mut gains = Gains::default();
            for forks in &deals {
                let by_size = |known: f64| {
                    forks.iter().filter(|fork| fork.situation.turns_left() > 0).map(move |fork| {
                        let flock = fork.situation.flock;
                        let exact = flock.worth_of_growing() - flock.points();
                        let gain = fork.by_device.unwrap()[device];
                        ((flock.sheep / 4).min(3).to_string(), gain - known * exact, 0.0)
                    })
                };
                errors.add(by_size(1.0));
                gains.add(by_size(0.0));
            }
            let level = Confidence::among(2 * 4 * DEVICES.len());
            for size in 0..4 {
                let error = errors.of(&size.to_string(), level).margin;
                assert!(!error.excludes(0.0), "{wolves}, device {device}, size {size}: {error:?}");
                assert!(
                    error.reach() < Some(1.5) || device == 0,
                    "{wolves}, size {size}: {error:?}"
                );
            }
            if device == DEVICES.len() - 1 {
                assert!(gains.of("0", level).margin.is_above(0.5));
                assert!(gains.of("3", level).margin.is_below(0.0));
            }
        }
    }
}

#[test]
fn bags_without_wolves_or_with_few_tokens_can_be_forked() {
    let safe = forks_in(&meadow(&["meeples=0", "wolves=0", "sheep_tokens=0,2"]), 5, |_| 1);
    assert!(safe.iter().all(|forks| forks.len() == 1 && forks[0].margin == 2.0));
    let doomed = forks_in(&meadow(&["meeples=0", "sheep_tokens=0,0,1"]), 5, |_| 1);
    assert!(doomed.iter().all(|forks| forks.len() == 1 && forks[0].margin == -3.0));
}
