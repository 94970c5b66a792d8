//! A Carcassonne bot that reads the board, and looks no further than its own turn.
//!
//!     cargo run --release --example board_reader

use bellwether::carcassonne::view::{Feature, FeatureKind};
use bellwether::carcassonne::{Carcassonne, Move, State};
use bellwether::{Bot, Game, Match, MatchError, MatchResults, Next, Rng, Seat};

struct BoardReader;

impl Bot<Carcassonne> for BoardReader {
    fn choose(&mut self, game: &Carcassonne, view: &State, _rng: &mut Rng) -> Move {
        let Next::Move(me) = game.next(view) else { unreachable!("a bot is asked only to move") };
        let mut after = view.clone();
        let worth = |&choice: &Move| match choice {
            Move::Lay { .. } => {
                after.clone_from(view);
                game.play(&mut after, choice);
                let figures = moves(game, &after).into_iter();
                let best = figures.map(|figure| claim(game, &after, figure)).max().unwrap_or(0);
                lead(game, &after, me) + best
            }
            Move::Herd => view.flock(me).map_or(0, |sheep| sheep as i32 - 6),
            _ => claim(game, view, choice),
        };
        moves(game, view).into_iter().max_by_key(worth).expect("there is always a move")
    }
}

fn moves(game: &Carcassonne, state: &State) -> Vec<Move> {
    let mut moves = Vec::new();
    game.moves(state, &mut moves);
    moves
}

/// What a figure move gains, less the cost of a meeple that stays out while tiles remain.
fn claim(game: &Carcassonne, state: &State, choice: Move) -> i32 {
    let Some(feature) = game.board(state).claimed_by(choice) else { return 0 };
    let stays_out = match (choice, feature.kind()) {
        (Move::Shepherd(_), _) => return 3,
        (_, FeatureKind::Field) => 8,
        _ => feature.open_ends().min(2) as i32,
    };
    prospect(feature) - stays_out.min(state.tiles_left() as i32 / 8)
}

/// The points of a feature as it stands, and a guess at what it will add.
fn prospect(feature: Feature<'_>) -> i32 {
    let nearly_finished = feature.kind() == FeatureKind::City && feature.open_ends() == 2;
    feature.points() + if nearly_finished { feature.size() as i32 } else { 0 }
}

/// My points and prospects, less those of the others.
fn lead(game: &Carcassonne, state: &State, me: Seat) -> i32 {
    let sign = |seat: Seat| if seat == me { 1 } else { -1 };
    let mut claimed: Vec<Feature<'_>> = Vec::new();
    for feature in game.board(state).figures().filter_map(|figure| figure.feature) {
        if !claimed.contains(&feature) {
            claimed.push(feature);
        }
    }
    let held = claimed
        .iter()
        .flat_map(|&feature| feature.scorers().iter().map(move |seat| (seat, feature)));
    let prospects: i32 = held.map(|(seat, feature)| sign(seat) * prospect(feature)).sum();
    prospects + Seat::all(game.players()).map(|seat| sign(seat) * state.score(seat)).sum::<i32>()
}

/// Plays the bot against `random`.
pub fn play(deals: u64) -> Result<MatchResults, MatchError> {
    let game = Carcassonne::new(&["base", "sheep-and-shepherds"], 2)?;
    Match::new(game).bot("board-reader", || BoardReader).against("random").deals(deals).run()
}

fn main() -> Result<(), MatchError> {
    println!("{}", play(500)?.answer);
    Ok(())
}
