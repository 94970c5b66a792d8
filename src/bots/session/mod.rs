//! One game in progress, for a caller that need not know which game it is.

mod typed;

use serde_json::Value;

pub(crate) use typed::{AnyGame, GameInProgress};

use crate::game::{Outcome, Seat};
use crate::input::InputError;

/// One game in progress, which hides which game it is. [`Playable::session`](crate::Playable::session)
/// starts one.
///
/// It deals the tiles and tokens itself, so it always stands at a decision or at the end. Moves,
/// views and events are the JSON of the protocol for outside bots, which is built on it. A clone
/// meets the same draws, so hand a player its [`view`](Self::view) and not the session.
///
/// ```
/// use bellwether::Playable;
/// use bellwether::carcassonne::Carcassonne;
/// use bellwether::wooly::Wooly;
///
/// for mut session in [Carcassonne::new(&["base"], 2)?.session(7), Wooly::new("wooly", 3)?.session(7)] {
///     while session.to_move().is_some() {
///         let choice = session.bot_move("greedy")?;
///         session.play(choice)?;
///     }
///     assert!(session.moves().is_empty() && session.record().contains("\"final\""));
/// }
/// # Ok::<(), bellwether::InputError>(())
/// ```
pub struct Session(pub(crate) Box<dyn AnyGame>);

impl Session {
    /// The number of seats.
    pub fn players(&self) -> usize {
        self.0.players()
    }

    /// What never changes: an object with the `game`, `players`, `rules` and `tiles`.
    pub fn setup(&self) -> Value {
        self.0.setup()
    }

    /// The seat that decides next, or `None` if the game is over.
    pub fn to_move(&self) -> Option<Seat> {
        self.0.to_move()
    }

    /// The legal moves of that seat.
    pub fn moves(&self) -> Vec<Value> {
        self.0.moves()
    }

    /// Makes the move at `index` of [`moves`](Self::moves), and the draws that follow it.
    ///
    /// # Errors
    /// If there is no such move. Nothing is changed then.
    pub fn play(&mut self, index: usize) -> Result<(), InputError> {
        self.0.play(index)
    }

    /// All that `seat` can see of the position.
    ///
    /// # Errors
    /// If the game has no such seat.
    pub fn view(&self, seat: Seat) -> Result<Value, InputError> {
        self.check(seat).map(|()| self.0.view(seat))
    }

    /// Each move and draw as `seat` saw it, without the first `from`.
    ///
    /// # Errors
    /// If the game has no such seat.
    pub fn events(&self, seat: Seat, from: usize) -> Result<Vec<Value>, InputError> {
        self.check(seat).map(|()| self.0.events(seat, from))
    }

    /// Scores and winners, secrets included. They are final once the game is over.
    pub fn outcome(&self) -> Outcome {
        self.0.outcome()
    }

    /// The index of the move that a built-in bot would make from the mover's view. `bot` is as the
    /// command line names it, such as `greedy:flock=7` or `mine.toml`.
    ///
    /// # Errors
    /// If there is no such bot for this game, or the game is over.
    pub fn bot_move(&mut self, bot: &str) -> Result<usize, InputError> {
        self.0.bot_move(bot)
    }

    /// The game so far, secrets included, as one line of a record file in the current folder.
    pub fn record(&self) -> String {
        self.0.record()
    }

    fn check(&self, seat: Seat) -> Result<(), InputError> {
        Self::seat_among(seat.index() as i64, self.players()).map(drop)
    }

    pub(crate) fn seat_among(seat: i64, players: usize) -> Result<Seat, InputError> {
        let fault =
            || InputError::new(format!("no seat {seat}: there are {players}, counted from 0"));
        Seat::all(players).find(|it| it.index() as i64 == seat).ok_or_else(fault)
    }
}

impl Clone for Session {
    fn clone(&self) -> Self {
        Self(self.0.boxed())
    }
}
