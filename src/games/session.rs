//! One game in progress, for a caller that need not know which game it is.

use std::path::Path;

use serde_json::Value;

use crate::bots::GameInProgress;
use crate::carcassonne::Carcassonne;
use crate::game::notation::Origin;
use crate::game::{Game, Outcome, Seat};
use crate::input::InputError;
use crate::wooly::Wooly;

#[derive(Clone)]
pub(crate) enum Typed {
    Carcassonne(GameInProgress<Carcassonne>),
    Wooly(GameInProgress<Wooly>),
}

/// Evaluates an expression with `$typed` naming the [`GameInProgress`] of a [`Typed`].
macro_rules! with_typed {
    ($either:expr, |$typed:ident| $body:expr) => {
        match $either {
            $crate::games::Typed::Carcassonne($typed) => $body,
            $crate::games::Typed::Wooly($typed) => $body,
        }
    };
}
pub(crate) use with_typed;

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
#[derive(Clone)]
pub struct Session(pub(crate) Typed);

impl Session {
    /// The number of seats.
    pub fn players(&self) -> usize {
        with_typed!(&self.0, |typed| typed.game().players())
    }

    /// What never changes: an object with the `game`, `players`, `rules` and `tiles`.
    ///
    /// ```
    /// # use bellwether::carcassonne::Carcassonne;
    /// # use bellwether::Playable;
    /// let session = Carcassonne::new(&["base"], 3)?.session(7);
    /// assert_eq!(session.setup()["game"], "carcassonne");
    /// assert_eq!(session.setup()["players"], session.players());
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    pub fn setup(&self) -> Value {
        with_typed!(&self.0, |typed| typed.setup())
    }

    /// The seat that decides next, or `None` if the game is over.
    pub fn to_move(&self) -> Option<Seat> {
        with_typed!(&self.0, |typed| typed.to_move())
    }

    /// The legal moves of that seat.
    ///
    /// ```
    /// # use bellwether::carcassonne::Carcassonne;
    /// # use bellwether::{Playable, Seat};
    /// let mut session = Carcassonne::new(&["base"], 2)?.session(7);
    /// assert_eq!(session.to_move(), Some(Seat::FIRST));
    /// let legal = session.moves().len();
    /// assert!(session.play(legal).is_err());
    /// session.play(legal - 1)?;
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    pub fn moves(&self) -> Vec<Value> {
        with_typed!(&self.0, |typed| typed.moves())
    }

    /// Makes the move at `index` of [`moves`](Self::moves), and the draws that follow it.
    ///
    /// # Errors
    /// If there is no such move. Nothing is changed then.
    pub fn play(&mut self, index: usize) -> Result<(), InputError> {
        with_typed!(&mut self.0, |typed| typed.play(index))
    }

    /// All that `seat` can see of the position.
    ///
    /// ```
    /// # use bellwether::wooly::Wooly;
    /// # use bellwether::{Playable, Seat};
    /// let session = Wooly::new("wooly", 2)?.session(7);
    /// assert_eq!(session.view(Seat::FIRST)?["hand"].as_array().unwrap().len(), 4);
    /// assert!(session.view(Seat::new(2).unwrap()).is_err());
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    ///
    /// # Errors
    /// If the game has no such seat.
    pub fn view(&self, seat: Seat) -> Result<Value, InputError> {
        self.check(seat)?;
        Ok(with_typed!(&self.0, |typed| typed.view(seat)))
    }

    /// Each move and draw as `seat` saw it, without the first `from`.
    ///
    /// ```
    /// # use bellwether::carcassonne::Carcassonne;
    /// # use bellwether::{Playable, Seat};
    /// let mut session = Carcassonne::new(&["base"], 2)?.session(7);
    /// let seen = session.events(Seat::FIRST, 0)?.len();
    /// assert!(session.events(Seat::FIRST, seen)?.is_empty());
    /// session.play(0)?;
    /// assert!(!session.events(Seat::FIRST, seen)?.is_empty());
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    ///
    /// # Errors
    /// If the game has no such seat.
    pub fn events(&self, seat: Seat, from: usize) -> Result<Vec<Value>, InputError> {
        self.check(seat)?;
        Ok(with_typed!(&self.0, |typed| typed.events(seat, from)))
    }

    /// Scores and winners, secrets included. They are final once the game is over.
    ///
    /// ```
    /// # use bellwether::carcassonne::Carcassonne;
    /// # use bellwether::{Playable, Seat};
    /// let mut session = Carcassonne::new(&["base"], 2)?.session(7);
    /// while let Some(seat) = session.to_move() {
    ///     let choice = session.bot_move(if seat == Seat::FIRST { "greedy" } else { "random" })?;
    ///     session.play(choice)?;
    /// }
    /// assert!(session.outcome().winners.contains(Seat::FIRST));
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    pub fn outcome(&self) -> Outcome {
        with_typed!(&self.0, |typed| typed.outcome())
    }

    /// The index of the move that a built-in bot would make from the mover's view. `bot` is as the
    /// command line names it, such as `greedy:flock=7` or `mine.toml`.
    ///
    /// # Errors
    /// If there is no such bot for this game, or the game is over.
    pub fn bot_move(&mut self, bot: &str) -> Result<usize, InputError> {
        with_typed!(&self.0, |typed| {
            let choice = typed.bot_choice(bot)?;
            let (_, moves) = typed.decision()?;
            Ok(moves.iter().take_while(|&&other| other != choice).count())
        })
    }

    /// The game so far, secrets included, as one line of a record file in the current folder.
    pub fn record(&self) -> String {
        with_typed!(&self.0, |typed| {
            let source = format!("played in Bellwether with seed {}", typed.seed());
            let origin = Origin { source, ..Origin::default() };
            typed.shared.heading(Path::new("")).write(typed.game(), &origin, typed.history())
        })
    }

    fn check(&self, seat: Seat) -> Result<(), InputError> {
        Self::seat_among(seat.index() as i64, self.players()).map(drop)
    }

    pub(crate) fn seat_among(seat: i64, players: usize) -> Result<Seat, InputError> {
        let fault =
            || InputError::new(format!("no seat {seat}: there are {players}, counted from 0"));
        Seat::all(players).find(|known| known.index() as i64 == seat).ok_or_else(fault)
    }
}
