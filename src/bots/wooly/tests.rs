use std::collections::BTreeSet;

use super::*;
use crate::bots::Profile;
use crate::chance::Seed;
use crate::cpu::Cpu;
use crate::game::{Outcome, Tallied, testing};
use crate::input::{Assignment, Settings};
use crate::wooly::tests::game;
use crate::wooly::tests::scene::{Scene, at, seat};

/// `style` is a list of `KEY=VALUE` with spaces between.
fn evaluator(game: &Wooly, style: &str) -> Heuristic {
    let style = style.split_whitespace().map(|setting| Assignment::parse(setting, "").unwrap());
    let style = Style::from_assignments("setting", &style.collect::<Vec<_>>()).unwrap();
    Heuristic::new(game, &Weights::default(), &style)
}

pub(super) fn bot(game: &Wooly, name: &str) -> Box<dyn Evaluator<Wooly>> {
    Profile::named(name).unwrap().evaluator(game)
}

/// The share of `games` that one seat wins. `choose` is told whether it moves for that seat.
fn share_won(game: &Wooly, games: u64, mut choose: impl FnMut(bool, View) -> Move) -> f64 {
    let wins = (0..games).map(|seed| {
        let own = seat(seed as usize % game.players());
        let end = play(game, seed, |_, view| choose(view.seat() == own, view));
        game.outcome(&end).win_parts(own)
    });
    wins.sum::<i64>() as f64 / (Outcome::WIN * games as i64) as f64
}

/// The same for `name` against a table of `rival`.
pub(super) fn win_rate(game: &Wooly, name: &str, rival: &str, games: u64) -> f64 {
    let mut bots = [rival, name].map(|name| bot(game, name));
    share_won(game, games, |is_own, view| best(&mut *bots[usize::from(is_own)], game, view))
}

pub(super) fn ratings(
    evaluator: &mut dyn Evaluator<Wooly>,
    game: &Wooly,
    view: View,
) -> Vec<(Move, f32)> {
    let mut rated = Vec::new();
    evaluator.rate(game, view, &mut rated);
    rated.iter().map(|rated| (rated.choice, rated.gain)).collect()
}

pub(super) fn best(evaluator: &mut dyn Evaluator<Wooly>, game: &Wooly, view: View) -> Move {
    ratings(evaluator, game, view).into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0
}

fn choice(scene: &Scene, style: &str) -> Move {
    best(&mut evaluator(&scene.game, style), &scene.game, scene.view())
}

/// Plays a game in which `choose` moves for every seat.
pub(super) fn play(game: &Wooly, seed: u64, mut choose: impl FnMut(&State, View) -> Move) -> State {
    testing::play(game, seed, |state, seat| choose(state, game.view(state, seat))).end
}

#[test]
fn the_quick_way_to_the_best_move_finds_the_one_that_is_rated_highest() {
    for (name, players) in [("greedy", 2), ("greedy", 4), ("learned", 2)] {
        let game = &game("wooly", players, "");
        let mut bot = bot(game, name);
        let mut all = vec![];
        let mut few = vec![];
        let mut shortened = 0;
        for seed in 0..12 {
            play(game, seed, |_, view| {
                bot.rate(game, view, &mut all);
                assert_eq!(bot.best(game, view, &mut few), Rated::best(&all).choice);
                shortened += usize::from(few.len() < all.len());
                Rated::best(&all).choice
            });
        }
        assert!(shortened > 0, "{name} {players}");
    }
}

pub(super) fn count(game: &Wooly, state: &State, seat: Seat, name: &str) -> u32 {
    game.count(state, seat, Wooly::COUNTERS.iter().position(|&known| known == name).unwrap())
}

/// One bot for each evaluation.
const BOTS: [&str; 3] = ["greedy-1", "greedy", "learned"];

#[test]
fn ratings_are_finite_legal_distinct_and_leave_out_no_placement() {
    let variants = [
        ("wooly", 2, "", ""),
        ("woody", 3, "may_pass=true quit_when=any-time copies.t09=5", "reveal=2"),
        ("woody", 4, "interrupts=own-turn wolves=12 hunters=12", "quit=never"),
        ("wooly", 2, "hand_size=30 quit_bonus=[100]", "wolves=false"),
    ];
    for ((set, players, rules, style), name) in
        variants.iter().flat_map(|variant| BOTS.map(|name| (variant, name)))
    {
        let game = &game(set, *players, rules);
        let mut evaluator = bot(game, &format!("{name}:{style}"));
        let mut legal = Vec::new();
        for seed in 0..4 {
            play(game, seed, |state, view| {
                let rated = ratings(&mut *evaluator, game, view);
                let moves: BTreeSet<Move> = rated.iter().map(|rated| rated.0).collect();
                game.moves(view, &mut legal);
                assert!(
                    rated.iter().all(|(choice, gain)| gain.is_finite() && legal.contains(choice))
                );
                assert_eq!(moves.len(), rated.len());
                let must_reveal = moves.iter().all(|choice| matches!(choice, Move::Reveal { .. }));
                assert!(
                    must_reveal
                        || legal.iter().all(|m| moves.contains(m) || !matches!(m, Move::Lay(_)))
                );
                let forecast = evaluator.forecast(game, state);
                assert!(view.seats().all(|seat| forecast[seat].is_finite()));
                best(&mut *evaluator, game, view)
            });
        }
    }
}

#[test]
fn ratings_depend_on_no_secret_no_earlier_call_and_no_processor() {
    let game = &game("wooly", 3, "");
    let mut portable = game.clone();
    portable.cpu = Cpu::PORTABLE;
    for name in BOTS {
        let mut used = bot(game, name);
        let mut sample = game.start().clone();
        let mut rng = Seed::new(1).rng();
        let profile = Profile::named(name).unwrap();
        play(game, 1, |state, view| {
            used.forecast(game, state);
            game.sample(view, &mut rng, &mut sample);
            let afresh =
                ratings(&mut *profile.evaluator(game), &portable, game.view(&sample, view.seat()));
            assert_eq!(ratings(&mut *used, game, view), afresh, "{name}");
            best(&mut *used, game, view)
        });
    }
}

#[test]
fn greedy_scores_nine_tenths_against_random_and_against_quitting_at_once() {
    let game = &game("wooly", 2, "");
    let mut greedy = evaluator(game, "");
    let mut rng = Seed::new(1).rng();
    for mut quitter in [None, Some(evaluator(game, "quit=0"))] {
        let share = share_won(game, 100, |is_own, view| match &mut quitter {
            _ if is_own => best(&mut greedy, game, view),
            Some(quitter) => best(quitter, game, view),
            None => game.random_move(view, &mut rng),
        });
        assert!(share >= 0.9, "{share}");
    }
}

#[test]
fn the_last_tile_closes_the_pen_and_then_the_player_quits() {
    let mut scene = Scene::new(2, "");
    scene.put(&[("rvvv", 0, 1), ("rvrv", 0, 2), ("rvrv", 0, 3)]);
    scene.hold(0, &["vvrv"]);
    scene.drain_bag(0);
    scene.play(choice(&scene, "reveal=never"));
    assert_eq!((scene.scores()[0], choice(&scene, "reveal=never")), (6, Move::Quit));
}

#[test]
fn a_wolf_goes_to_the_rivals_forest_and_a_hunter_to_the_wolf_that_matters() {
    let mut scene = Scene::new(2, "");
    scene.put(&[("bvvv", 0, 1), ("bvbv", 0, 2), ("bvbv", 0, 3), ("bvbv", 0, 4), ("ffbf", 0, 5)]);
    scene.put(&[("vvvv", 1, 0), ("vvvv", 2, 0), ("rvvv", 2, 1), ("ffrf", 2, 2)]);
    scene.hold(0, &["wolf"]);
    scene.hold(1, &["hunter"]);
    scene.drain_bag(0);
    assert!(!matches!(choice(&scene, "wolves=false"), Move::Wolf { .. }));
    let Move::Wolf { tile, cell } = choice(&scene, "") else { panic!("no wolf") };
    scene.play(Move::Wolf { tile, cell });
    assert_eq!(scene.scores(), [2, 0]);
    scene.play(Move::Quit);
    assert!(matches!(choice(&scene, ""), Move::Cover { cell: covered, .. } if covered == cell));
    assert!(!matches!(choice(&scene, "hunters=false"), Move::Cover { .. }));
}

#[test]
fn a_quitting_style_closes_a_pen_of_its_size_and_leaves() {
    let mut scene = Scene::new(2, "");
    scene.put(&[("rvvv", 0, 1), ("rvrv", 0, 2)]);
    scene.hold(0, &["vvrv", "rvrv"]);
    assert_eq!(choice(&scene, "quit=0"), Move::Quit);
    let closing = choice(&scene, "quit=4 reveal=never");
    assert!(matches!(closing, Move::Lay(placement) if placement.cell == at(0, 3)));
    scene.play(closing);
    assert_eq!(choice(&scene, "quit=4"), Move::Quit);
    assert_eq!([choice(&scene, "quit=5"), choice(&scene, "quit=never")], [Move::Pass; 2]);
}

#[test]
fn a_revealing_style_waits_for_its_turn() {
    let game = &game("wooly", 2, "");
    for (style, turns) in [("reveal=9", 9..=12), ("reveal=never", 0..=0)] {
        let mut evaluator = evaluator(game, style);
        for seed in 0..3 {
            let end = play(game, seed, |_, view| best(&mut evaluator, game, view));
            let turn = count(game, &end, Seat::FIRST, "reveal_turn");
            assert!(turns.contains(&turn), "{style}: {turn}");
        }
    }
}

#[test]
fn greedy_gives_its_colour_away_about_as_surely_as_the_view_reckons() {
    let game = &game("woody", 2, "");
    let mut evaluator = evaluator(game, "reveal=never");
    let mut claimed = 0.0;
    let mut right = 0.0;
    for seed in 0..100 {
        let mut guess = (0.0, false);
        play(game, seed, |state, view| {
            if game.turns(state) <= 12 && view.seat() == seat(0) {
                let chances = view.colour_chances()[seat(1)];
                let top = chances.into_iter().fold(0.0, f32::max);
                let favourite = chances.iter().position(|&chance| chance == top);
                guess = (top, favourite == Some(game.view(state, seat(1)).colour().index()));
            }
            best(&mut evaluator, game, view)
        });
        claimed += guess.0;
        right += f32::from(guess.1);
    }
    assert!(right >= 60.0 && (right - claimed).abs() < 15.0, "{right} right, {claimed} claimed");
}

#[test]
fn the_forecast_at_half_time_mostly_names_the_winner() {
    const GAMES: u64 = 100;
    let game = &game("wooly", 2, "");
    let mut evaluator = evaluator(game, "");
    let right = (0..GAMES).filter(|&seed| {
        let mut lead = 0.0;
        let end = play(game, seed, |state, view| {
            if game.turns(state) <= 30 {
                let forecast = evaluator.forecast(game, state);
                lead = forecast[seat(0)] - forecast[seat(1)];
            }
            best(&mut evaluator, game, view)
        });
        game.outcome(&end).winners.contains(seat(usize::from(lead < 0.0)))
    });
    let right = right.count();
    assert!(right >= 65, "{right}");
}

#[test]
fn the_bots_of_a_game_share_its_table_of_fits() {
    let game = Wooly::new("wooly", 2).unwrap();
    let bots = ["greedy-1", "greedy", "learned"].map(|name| bot(&game, name));
    assert!(std::sync::Arc::strong_count(&game.fits()) >= 2 + bots.len());
}
