//! Checks `bellwether review` from outside, with nothing of its search.
//!
//! ```sh
//! cargo build --release
//! cargo run --release --example check_review -- moves wooly 2 40     # sets, players, games
//! cargo run --release --example check_review -- chances base,sheep-and-shepherds 2 2000
//! ```
//!
//! `moves` plays each mistake and blunder and its better move to the end many times, and compares
//! the gap with the review's interval. `chances` counts how often the games are won in each tenth of
//! the stated chances. A fifth argument is the first seed.

use std::error::Error;
use std::io::Write;
use std::process::Command;

use bellwether::carcassonne::Carcassonne;
use bellwether::wooly::Wooly;
use bellwether::{Bot, BuiltInBot, Game, Next, Outcome, Playable, Seat, Seed, Session};
use rayon::prelude::*;
use serde_json::Value;

type Fallible<T> = Result<T, Box<dyn Error + Send + Sync>>;

/// The players of the games whose moves are checked, seat by seat. They make mistakes of both sizes.
const ERRING: [&str; 2] = ["greedy-1", "learned"];
const REFEREE: &str = "learned";
const PLAY_OUTS: u64 = 600;
/// A move that loses points must win more often by this much, to be clearly the better.
const SLIGHT_WIN: f64 = 0.005;

/// A decision of a game. The session names the moves, and the state can be shuffled anew.
struct Decision<G: Game> {
    session: Session,
    state: Box<G::State>,
    played: usize,
}

impl<G: Game> Decision<G> {
    /// The moves of a plan that a review has written.
    fn read(&self, game: &G, deal: &G::Deal, plan: &Value) -> Fallible<Vec<G::Move>> {
        let mut session = self.session.clone();
        let mut state = self.state.clone();
        let mut moves = Vec::new();
        for written in plan.as_array().ok_or("a plan is missing")? {
            let place = session.moves().iter().position(|legal| legal == written);
            moves.push(play(
                game,
                (&mut session, &mut state),
                deal,
                place.ok_or("a move is not legal")?,
            )?);
        }
        Ok(moves)
    }
}

/// Makes the move at `place` among the legal ones, and the draws after it, in both.
fn play<G: Game>(
    game: &G,
    (session, state): (&mut Session, &mut G::State),
    deal: &G::Deal,
    place: usize,
) -> Fallible<G::Move> {
    let mut moves = Vec::new();
    game.moves(game.view(state, session.to_move().ok_or("the game is over")?), &mut moves);
    game.play(state, moves[place]);
    draw(game, state, deal);
    session.play(place)?;
    Ok(moves[place])
}

struct Reviewed<G: Game> {
    deal: G::Deal,
    decisions: Vec<Decision<G>>,
    outcome: Outcome,
    review: Value,
}

/// Makes the draws that are due, and gives the seat to move.
fn draw<G: Game>(game: &G, state: &mut G::State, deal: &G::Deal) -> Option<Seat> {
    loop {
        match game.next(state) {
            Next::Draw => game.resolve(state, game.dealt(state, deal)),
            Next::Move(seat) => return Some(seat),
            Next::Over => return None,
        }
    }
}

/// A session keeps the record, in step with a state of the same deal.
fn review<G: Playable + Clone>(
    game: &G,
    bots: &[&str],
    seed: u64,
    effort: &str,
) -> Fallible<Reviewed<G>> {
    let mut session = game.clone().session(seed);
    let mut state = Box::new(game.start().clone());
    let deal = game.deal(&state, Seed::new(seed));
    let mut decisions = Vec::new();
    while let Some(seat) = draw(game, &mut state, &deal) {
        let played = session.bot_move(bots[(seat.index() + seed as usize) % bots.len()])?;
        decisions.push(Decision { session: session.clone(), state: state.clone(), played });
        play(game, (&mut session, &mut state), &deal, played)?;
    }
    let mut record = tempfile::NamedTempFile::new()?;
    record.write_all(session.record().as_bytes())?;
    let mut command = Command::new(std::env::current_exe()?.with_file_name("../bellwether"));
    command.arg("review").arg(record.path()).args(["--json", "--threads=1", "--effort", effort]);
    let review = serde_json::from_slice(&command.output()?.stdout)?;
    Ok(Reviewed { deal, decisions, outcome: session.outcome(), review })
}

/// In a review of Wooly Bully, the winner has a `bonus`.
fn margin(outcome: &Outcome, seat: Seat, players: usize, bonus: f64) -> f64 {
    let points = |seat| f64::from(outcome.scores[seat]) + bonus * win(outcome, seat);
    let lead = |other| points(seat) - points(other);
    Seat::all(players).map(lead).sum::<f64>() / (players - 1) as f64
}

fn win(outcome: &Outcome, seat: Seat) -> f64 {
    f64::from(outcome.winners.contains(seat)) / outcome.winners.len() as f64
}

/// The mean of samples, and how far its 95% interval reaches.
fn estimate(samples: &[f64]) -> (f64, f64) {
    let count = samples.len() as f64;
    let mean = samples.iter().sum::<f64>() / count;
    let squares: f64 = samples.iter().map(|sample| (sample - mean).powi(2)).sum();
    (mean, 1.96 * (squares / (count - 1.0) / count).sqrt())
}

/// What the first of two plans gains, in points and in wins, from what the mover can see.
fn play_out<G: Playable + Clone>(
    game: &G,
    bot: &mut BuiltInBot<G>,
    start: &G::State,
    plans: &[Vec<G::Move>; 2],
    bonus: f64,
) -> [(f64, f64); 2] {
    let Next::Move(mover) = game.next(start) else { unreachable!("it is a decision") };
    let mut gains = [Vec::new(), Vec::new()];
    for mut rng in (0..PLAY_OUTS).map(|number| Seed::new(number).rng()) {
        let mut guess = Box::new(start.clone());
        game.sample(game.view(start, mover), &mut rng, &mut guess);
        let deal = game.deal(&guess, rng.seed());
        let [better, played] = plans.each_ref().map(|plan| {
            let mut state = guess.clone();
            for &choice in plan {
                draw(game, &mut state, &deal);
                game.play(&mut state, choice);
            }
            while let Some(seat) = draw(game, &mut state, &deal) {
                let choice = bot.choose(game, game.view(&state, seat), &mut rng);
                game.play(&mut state, choice);
            }
            game.outcome(&state)
        });
        let margin = |outcome| margin(outcome, mover, game.players(), bonus);
        gains[0].push(margin(&better) - margin(&played));
        gains[1].push(win(&better, mover) - win(&played, mover));
    }
    gains.map(|samples| estimate(&samples))
}

/// For each grave fault: whether its points agree, whether its wins do, and whether it is clearly
/// the better move.
fn check_game<G: Playable + Clone>(game: &G, seed: u64, bonus: f64) -> Fallible<Vec<[bool; 3]>> {
    let Reviewed { deal, decisions, review, .. } = review(game, &ERRING, seed, "100")?;
    let mut bot = game.built_in_bot(REFEREE)?;
    let mut decisions = decisions.iter();
    let mut verdicts = Vec::new();
    for graded in review["decisions"].as_array().ok_or("the review failed")? {
        let is_it = |decision: &&Decision<G>| {
            let moves = decision.session.moves();
            moves[decision.played] == graded["played"]
                && (moves.len() == 1) == (graded["grade"] == "forced")
        };
        let decision = decisions.find(is_it).ok_or("a graded move was not played")?;
        if graded["grade"] != "mistake" && graded["grade"] != "blunder" {
            continue;
        }
        let [better, played] =
            ["best_plan", "played_plan"].map(|key| decision.read(game, &deal, &graded[key]));
        let [points, wins] = play_out(game, &mut bot, &decision.state, &[better?, played?], bonus);
        let agrees = |(mean, reach): (f64, f64), interval: &Value| {
            interval[0].as_f64() <= Some(mean + reach) && interval[1].as_f64() >= Some(mean - reach)
        };
        let is_better =
            wins.0 + wins.1 < -SLIGHT_WIN || points.0 + points.1 < 0.0 && wins.0 <= wins.1;
        let intervals = [&graded["interval"], &graded["win_interval"]];
        let verdict = [agrees(points, intervals[0]), agrees(wins, intervals[1]), is_better];
        let [turn, stated, stated_wins] = [&graded["turn"], intervals[0], intervals[1]];
        println!(
            "seed {seed}, turn {turn}: {stated} {points:.1?}, {stated_wins} {wins:.3?}, {verdict:?}"
        );
        verdicts.push(verdict);
    }
    Ok(verdicts)
}

fn check_moves<G: Playable + Clone>(game: &G, seeds: Vec<u64>, bonus: f64) -> Fallible<()> {
    let games: Fallible<Vec<_>> =
        seeds.into_par_iter().map(|seed| check_game(game, seed, bonus)).collect();
    let verdicts = games?.concat();
    let [points, wins, better] =
        [0, 1, 2].map(|at| verdicts.iter().filter(|verdict| verdict[at]).count());
    println!("{} mistakes and blunders, each played out {PLAY_OUTS} times", verdicts.len());
    println!("{points} agree in points, {wins} in wins, and {better} are clearly the better move");
    Ok(())
}

/// By tenth of the scale: the chances stated in one game, their sum, and the wins that followed.
fn tenths<G: Playable + Clone>(game: &G, seed: u64) -> Fallible<[[f64; 3]; 10]> {
    let Reviewed { outcome, review, .. } = review(game, &[REFEREE], seed, "1")?;
    let turns = review["win_chances"].as_array().ok_or("the review failed")?;
    let mut tenths = [[0.0; 3]; 10];
    for chances in &turns[..turns.len() - 1] {
        for seat in Seat::all(game.players()) {
            let chance = chances[seat.index()].as_f64().ok_or("a chance is missing")?;
            let [count, stated, won] = &mut tenths[((chance * 10.0) as usize).min(9)];
            *count += 1.0;
            *stated += chance;
            *won += win(&outcome, seat);
        }
    }
    Ok(tenths)
}

fn check_chances<G: Playable + Clone>(game: &G, seeds: Vec<u64>) -> Fallible<()> {
    let games: Vec<_> =
        seeds.into_par_iter().map(|seed| tenths(game, seed)).collect::<Fallible<_>>()?;
    println!("positions  stated     won");
    for tenth in 0..10 {
        let [count, stated, won] =
            [0, 1, 2].map(|at| games.iter().map(|game| game[tenth][at]).sum::<f64>());
        // The positions of one game share its result, so the game is the sample.
        let surplus = |game: &[[f64; 3]; 10]| game[tenth][2] - game[tenth][0] * won / count;
        let surpluses: Vec<f64> = games.iter().map(surplus).collect();
        let reach = estimate(&surpluses).1 * games.len() as f64;
        let [stated, won, reach] = [stated, won, reach].map(|sum| 100.0 * sum / count);
        println!("{count:9} {stated:6.1}% {won:6.1}% ± {reach:.1}");
    }
    Ok(())
}

fn check<G: Playable + Clone>(what: &str, game: &G, seeds: Vec<u64>, bonus: f64) -> Fallible<()> {
    match what {
        "moves" => check_moves(game, seeds, bonus),
        "chances" => check_chances(game, seeds),
        _ => Err("it checks `moves` or `chances`".into()),
    }
}

fn main() -> Fallible<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [what, sets, players, games, rest @ ..] = &arguments[..] else {
        return Err("usage: check_review moves|chances SETS PLAYERS GAMES [SEED]".into());
    };
    let first: u64 = rest.first().map_or(Ok(0), |seed| seed.parse())?;
    let seeds = (first..first + games.parse::<u64>()?).collect();
    let sets: Vec<&str> = sets.split(',').collect();
    match sets[..] {
        [set @ ("wooly" | "woody")] => {
            check(what, &Wooly::new(set, players.parse()?)?, seeds, 10.0)
        }
        _ => check(what, &Carcassonne::new(&sets, players.parse()?)?, seeds, 0.0),
    }
}
