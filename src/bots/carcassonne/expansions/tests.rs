use std::collections::BTreeSet;

use super::Avoided;
use crate::bots::carcassonne::tests::{Decision, assert_rated_again, evaluator, game};
use crate::bots::{Evaluator, Profile};
use crate::carcassonne::events::{Cause, RuleEvent};
use crate::carcassonne::expansions::{barn, bridges};
use crate::carcassonne::figures::FigureKind;
use crate::carcassonne::state::Step;
use crate::carcassonne::{Carcassonne, Move, State};
use crate::chance::Seed;
use crate::game::{BySeat, Event, Game, Seat, legal_moves, testing};
use crate::grid::Cell;

pub(in crate::bots::carcassonne) const EVERY_2025: &str = "base,river,abbot,sheep-and-shepherds,inns-and-cathedrals-2025,\
    traders-and-builders,princess-and-dragon,under-the-big-top,tower,barn,bridges-castles";
const EVERY_2014: &str = "base,hills-and-sheep,inns-and-cathedrals,traders-and-builders,\
    princess-and-dragon,under-the-big-top,tower,barn,bridges-castles";

/// Plays one game, with `bots` round the table, and shows `look` each decision with its move.
pub(in crate::bots::carcassonne) fn play(
    game: &Carcassonne,
    bots: &[&str],
    seed: u64,
    mut look: impl FnMut(&State, Move),
) -> State {
    let mut bots: Vec<_> = bots
        .iter()
        .map(|name| Profile::named(name).unwrap().player(game, Default::default()))
        .collect();
    let count = bots.len();
    let mut rng = Seed::new(seed).rng();
    let choose = |state: &State, seat: Seat| {
        let choice = bots[seat.index() % count].choose(game, state, &mut rng);
        look(state, choice);
        choice
    };
    testing::play(game, seed, choose).end
}

/// The names of the variants of [`Move`] that `bot` makes in a few games.
fn kinds_of_move(game: &Carcassonne, bot: &str) -> BTreeSet<String> {
    let mut kinds = BTreeSet::new();
    for seed in 0..16 {
        play(game, &[bot], seed, |_, choice| {
            kinds.insert(
                format!("{choice:?}").chars().take_while(|letter| letter.is_alphabetic()).collect(),
            );
        });
    }
    kinds
}

/// Random seats lead to positions that the bots would avoid, as a search does.
#[test]
fn ratings_are_of_legal_moves_and_depend_on_neither_earlier_positions_nor_the_processor() {
    for table in [(EVERY_2025, 3, "dragon_steps=12"), (EVERY_2014, 6, "farmers=false")] {
        let game = game(table);
        let mut seen = Vec::new();
        play(&game, &["random", "greedy"], 1, |state, _| seen.push(state.clone()));
        for name in
            ["greedy", "learned", "greedy:avoid=tower+princess-and-dragon+bridges+big-meeple"]
        {
            let mut evaluator = Profile::named(name).unwrap().evaluator(&game);
            let mut rated = Vec::new();
            let decision = |state: &State| {
                evaluator.rate(&game, state, &mut rated);
                (Box::new(state.clone()), rated.clone())
            };
            let mut decisions: Vec<Decision> = seen.iter().map(decision).collect();
            decisions.reverse();
            assert_rated_again(&game, name, &decisions);
        }
    }
}

#[test]
fn greedy_makes_the_moves_of_every_expansion_and_none_that_it_is_to_avoid() {
    let game = game((EVERY_2025, 2, "wolves=2"));
    let optional = [
        "BigMeeple",
        "Builder",
        "Pig",
        "Fairy",
        "Princess",
        "Portal",
        "Ringmaster",
        "Acrobat",
        "ScorePyramid",
        "Floor",
        "Capture",
        "Barn",
        "Castle",
    ];
    let made = kinds_of_move(&game, "greedy");
    assert!(optional.iter().all(|&kind| made.contains(kind)), "{made:?}");
    let all = Avoided::NAMED.iter().map(|named| named.0).collect::<Vec<_>>().join("+");
    let made = kinds_of_move(&game, &format!("greedy:avoid={all}"));
    assert!(optional.iter().all(|&kind| !made.contains(kind)), "{made:?}");
}

/// Each walk is played twice from its start: once with a seat stepping as greedy, once at random.
#[test]
fn greedy_steers_the_dragon_better_than_chance_in_any_turn() {
    let game = game(("base,princess-and-dragon", 2, "wolves=2"));
    let mut walks = Vec::new();
    for seed in 0..20 {
        play(&game, &["greedy"], seed, |state, _| {
            let sets_out =
                state.turn.step == Step::Dragon && state.turn.expanded.walk.cells().is_empty();
            walks.extend(sets_out.then(|| Box::new(state.clone())));
        });
    }
    let mut bots = ["greedy", "random"]
        .map(|name| Profile::named(name).unwrap().player(&game, Default::default()));
    let mut rng = Seed::new(1).rng();
    for in_own_turn in [true, false] {
        // The rival's figures that are eaten, less the seat's own.
        let [by_greedy, by_chance] = [0, 1].map(|own_bot| {
            let mut lead = 0;
            for walk in &walks {
                let mut state = walk.clone();
                let owner = walk.turn.owner;
                let seat = if in_own_turn { owner } else { owner.next(2) };
                while state.turn.step == Step::Dragon {
                    let bot = &mut bots[if state.turn.seat == seat { own_bot } else { 0 }];
                    let step = Event::Move(bot.choose(&game, &state, &mut rng));
                    for told in game.apply_and_tell(&mut state, step) {
                        if let RuleEvent::SentHome(figure, Cause::Dragon) = told {
                            lead += if figure.seat == seat { -1 } else { 1 };
                        }
                    }
                }
            }
            lead
        });
        assert!(by_greedy > by_chance + 10, "{in_own_turn}: {by_greedy} against {by_chance}");
    }
}

/// What the rest of a walk changes for each seat, by playing every way on a copy.
fn walk_on(
    game: &Carcassonne,
    state: &State,
    meals: &[(Cell, BySeat<f32>)],
    step: Move,
) -> BySeat<f32> {
    let mut after = Box::new(state.clone());
    game.play(&mut after, step);
    let mut change = BySeat::<f32>::default();
    if after.turn.step == Step::Dragon {
        let seat = after.turn.seat;
        let ways =
            legal_moves(game, &after).into_iter().map(|step| walk_on(game, &after, meals, step));
        change = ways.max_by(|a, b| a[seat].total_cmp(&b[seat])).unwrap();
    }
    for (_, meal) in meals.iter().filter(|&&(cell, _)| step == Move::Dragon(cell)) {
        change = BySeat::from_fn(|seat| change[seat] + meal[seat]);
    }
    change
}

#[test]
fn the_search_of_a_walk_finds_what_playing_every_way_does() {
    let game = game(("base,princess-and-dragon", 2, "wolves=2"));
    let mut bot = evaluator(&game, "greedy");
    let mut rated = Vec::new();
    let mut with_meals = 0;
    for seed in 0..3 {
        play(&game, &["greedy"], seed, |state, _| {
            if state.turn.step != Step::Dragon || legal_moves(&game, state).len() == 1 {
                return;
            }
            bot.rate(&game, state, &mut rated);
            let meal = |figure| {
                let points = bot.sending_home(&game, state, figure);
                (state.cell_of(figure), BySeat::from_fn(|seat| bot.margin(&game, &points, seat)))
            };
            let meals: Vec<_> = state.figures.iter().map(meal).collect();
            for option in &rated {
                let played = walk_on(&game, state, &meals, option.choice)[state.turn.seat];
                assert!((played - option.gain).abs() < 1e-3, "{played} {option:?}");
                with_meals += usize::from(played != 0.0);
            }
        });
    }
    assert!(with_meals > 50, "{with_meals}");
}

#[test]
fn the_cells_that_would_let_a_barn_stand_are_known_before_the_tile_is_laid() {
    let game = game(("base,barn", 2, "wolves=2"));
    let mut sites = 0;
    for seed in 0..6 {
        play(&game, &["greedy:avoid=barn"], seed, |state, choice| {
            let Move::Lay { cell, .. } = choice else { return };
            assert!(state.holds(state.turn.seat, FigureKind::Barn));
            let mut after = Box::new(state.clone());
            game.play(&mut after, choice);
            let is_barn = |choice: &&Move| matches!(choice, Move::Barn(_));
            let legal = legal_moves(&game, &after).iter().filter(is_barn).count();
            assert_eq!(barn::sites_at(&game, state, state.board.slot(cell)).count(), legal);
            sites += legal;
        });
    }
    assert!(sites > 20, "{sites}");
}

#[test]
fn greedy_lays_tiles_with_a_bridge_of_their_own_and_with_one_on_a_neighbour() {
    let game = game(("base,bridges-castles", 2, "wolves=2"));
    let mut is_own = BTreeSet::new();
    for seed in 0..20 {
        play(&game, &["greedy"], seed, |state, choice| {
            let Move::Lay { cell, rotation } = choice else { return };
            let bridge = bridges::needed(&game, state, cell, state.turn.drawn.turned(rotation));
            is_own.extend(bridge.map(|(at, _)| at == cell));
        });
    }
    assert_eq!(is_own.len(), 2);
}

#[test]
fn greedy_buys_back_a_meeple_when_it_is_short_of_them_but_not_at_the_very_end() {
    let game = game(("base,tower", 2, "meeples=3"));
    let mut paid = [Vec::new(), Vec::new()];
    for seed in 0..30 {
        play(&game, &["greedy"], seed, |state, choice| {
            if state.turn.step == Step::Ransom {
                let lacks = state.meeples(state.turn.seat) < 2 && state.tiles_left() > 40;
                let ends = state.tiles_left() < 3;
                paid[0].extend(lacks.then_some(choice != Move::Decline));
                paid[1].extend(ends.then_some(choice == Move::Decline));
            }
        });
    }
    assert!(
        paid.iter().all(|cases| !cases.is_empty() && cases.iter().all(|&is_paid| is_paid)),
        "{paid:?}"
    );
}

#[test]
fn the_searches_play_every_expansion() {
    let game = game((EVERY_2014, 2, "wolves=2"));
    for search in ["mcts:iterations=3", "learned-mcts:iterations=2,horizon=1"] {
        let end = play(&game, &[search, "random"], 1, |_, _| {});
        assert!(game.outcome(&end).winners.contains(Seat::FIRST));
    }
}
