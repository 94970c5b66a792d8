//! A bot of your own, written once for any game and entered against built-in ones.
//!
//!     cargo run --release --example own_bot

use bellwether::carcassonne::Carcassonne;
use bellwether::wooly::Wooly;
use bellwether::{Bot, Game, Match, MatchError, Next, Playable, Rng, Seat};

/// Tries each move in a few random games, and takes the one that ends furthest ahead.
struct Playouts(usize);

impl<G: Game> Bot<G> for Playouts {
    fn choose(&mut self, game: &G, view: G::View<'_>, rng: &mut Rng) -> G::Move {
        let mut moves = Vec::new();
        game.moves(view, &mut moves);
        let worth = |&choice: &G::Move| -> i32 {
            (0..self.0).map(|_| try_out(game, view, choice, rng)).sum()
        };
        let worths: Vec<i32> = moves.iter().map(worth).collect();
        moves[(0..moves.len()).max_by_key(|&place| worths[place]).unwrap_or(0)]
    }
}

/// The mover's final lead in one random game that starts with `choice`.
fn try_out<G: Game>(game: &G, view: G::View<'_>, choice: G::Move, rng: &mut Rng) -> i32 {
    // A bot never has the real position or deal: it guesses ones that fit what it sees.
    let mut state = game.start().clone();
    game.sample(view, rng, &mut state);
    let deal = game.deal(&state, rng.seed());
    let Next::Move(mover) = game.next(&state) else { unreachable!("a bot is asked only to move") };
    game.play(&mut state, choice);
    loop {
        match game.next(&state) {
            Next::Draw => {
                let draw = game.dealt(&state, &deal);
                game.resolve(&mut state, draw);
            }
            Next::Move(seat) => {
                let choice = game.random_move(game.view(&state, seat), rng);
                game.play(&mut state, choice);
            }
            Next::Over => break,
        }
    }
    let scores = game.outcome(&state).scores;
    Seat::all(game.players()).map(|seat| scores[mover] - scores[seat]).sum()
}

fn enter(game: impl Playable) -> Result<(), MatchError> {
    let results = Match::new(game)
        .bot("playouts", || Playouts(2))
        .against("random")
        .against("greedy")
        .deals(30)
        .run()?;
    println!("{}", results.answer);
    for bot in &results.entrants {
        if let Some(low) = bot.margin.low
            && let Some(high) = bot.margin.high
        {
            println!("  {}: a margin of {low:+.1} to {high:+.1} points", bot.name);
        }
    }
    Ok(())
}

fn main() -> Result<(), MatchError> {
    enter(Carcassonne::new(&["base", "sheep-and-shepherds"], 2)?)?;
    enter(Wooly::new("wooly", 2)?)
}
