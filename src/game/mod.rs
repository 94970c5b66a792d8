//! What the runner and the search know about a game.

mod measured;
pub(crate) mod notation;
mod outcome;
mod seat;
mod setup;
#[cfg(test)]
pub(crate) mod testing;

use std::fmt::Debug;

pub(crate) use measured::{Counter, Measured, Pile};
pub use outcome::Outcome;
pub(crate) use seat::MAX_PLAYERS;
pub use seat::{BySeat, Seat, SeatSet};
pub(crate) use setup::{Configurable, SetSource, Setup};

use crate::chance::{Rng, Seed};
use crate::cpu::Cpu;

pub(crate) mod sealed {
    /// Keeps [`Game`](super::Game) free to grow: only this crate implements it.
    pub trait Sealed {}
}

/// What a state is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// A decision by this seat. It has at least one legal move.
    Move(Seat),
    /// A draw from the deal.
    Draw,
    /// Nothing: the game is over.
    Over,
}

impl Next {
    pub(crate) fn mover(self) -> Option<Seat> {
        match self {
            Self::Move(seat) => Some(seat),
            Self::Draw | Self::Over => None,
        }
    }
}

/// The fixed part of a game: rules, tiles and the number of players.
///
/// Chance lives outside the state. A [`State`](Game::State) knows which tiles and tokens are
/// unseen but not their order, which is in a [`Deal`](Game::Deal). A bot is given neither, only
/// its seat's [`View`](Game::View).
///
/// A whole game between two random players:
///
/// ```
/// # use bellwether::carcassonne::Carcassonne;
/// # use bellwether::{Game, Next, Seed};
/// let game = Carcassonne::new(&["base"], 2)?;
/// let mut state = game.start().clone();
/// let deal = game.deal(&state, Seed::new(1));
/// let mut rng = Seed::new(2).rng();
/// loop {
///     match game.next(&state) {
///         Next::Draw => {
///             let draw = game.dealt(&state, &deal);
///             game.resolve(&mut state, draw);
///         }
///         Next::Move(seat) => {
///             let choice = game.random_move(game.view(&state, seat), &mut rng);
///             game.play(&mut state, choice);
///         }
///         Next::Over => break,
///     }
/// }
/// assert_eq!(state.tiles_left(), 0);
/// assert!(!game.outcome(&state).winners.is_empty());
/// # Ok::<(), bellwether::InputError>(())
/// ```
pub trait Game: sealed::Sealed + Send + Sync + Sized + 'static {
    /// A position, secrets included. `clone_from` is the cheap way to copy one.
    type State: Clone + Send + Sync;
    /// What one seat can see of a position.
    type View<'a>: Copy;
    /// One small decision. A turn may hold several.
    type Move: Copy + Eq + Debug + Send + Sync;
    /// The result of one draw.
    type Draw: Copy + Eq + Debug + Send + Sync;
    /// All the luck that is still to come.
    type Deal: Send + Sync;

    /// The number of seats.
    ///
    /// ```
    /// # use bellwether::carcassonne::Carcassonne;
    /// # use bellwether::{Game, Next};
    /// let game = Carcassonne::new(&["base"], 3)?;
    /// assert_eq!(game.players(), 3);
    /// assert_eq!(game.next(game.start()), Next::Draw);
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    fn players(&self) -> usize;

    /// The position before anything is drawn.
    fn start(&self) -> &Self::State;

    /// Who or what acts next.
    fn next(&self, state: &Self::State) -> Next;

    /// What `seat` can see of `state`.
    fn view<'a>(&self, state: &'a Self::State, seat: Seat) -> Self::View<'a>;

    /// Replaces the contents of `moves` with the legal moves of the seat to move, each once.
    ///
    /// ```
    /// # use bellwether::carcassonne::{Carcassonne, Move};
    /// # use bellwether::{Game, Seed};
    /// let game = Carcassonne::new(&["base"], 2)?;
    /// # let mut state = game.start().clone();
    /// # let draw = game.dealt(&state, &game.deal(&state, Seed::new(1)));
    /// # game.resolve(&mut state, draw);
    /// // The first tile has been drawn.
    /// let mut moves = Vec::new();
    /// game.moves(&state, &mut moves);
    /// assert!(moves.iter().all(|choice| matches!(choice, Move::Lay { .. })));
    /// assert!(moves.contains(&game.random_move(&state, &mut Seed::new(2).rng())));
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    fn moves(&self, view: Self::View<'_>, moves: &mut Vec<Self::Move>);

    /// The move of the `random` bot.
    fn random_move(&self, view: Self::View<'_>, rng: &mut Rng) -> Self::Move;

    /// Overwrites `state` with a random position that the viewer cannot tell from the real one.
    ///
    /// ```
    /// # use bellwether::wooly::Wooly;
    /// # use bellwether::{Game, Next, Seat, Seed};
    /// let game = Wooly::new("wooly", 2)?;
    /// # let mut state = game.start().clone();
    /// # let deal = game.deal(&state, Seed::new(1));
    /// # while game.next(&state) == Next::Draw {
    /// #     let draw = game.dealt(&state, &deal);
    /// #     game.resolve(&mut state, draw);
    /// # }
    /// // Colours and hands have been dealt.
    /// let view = game.view(&state, Seat::FIRST);
    /// let mut guess = state.clone();
    /// game.sample(view, &mut Seed::new(2).rng(), &mut guess);
    /// let guessed = game.view(&guess, Seat::FIRST);
    /// assert_eq!(guessed.colour(), view.colour());
    /// assert!(guessed.hand().eq(view.hand()));
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    fn sample(&self, view: Self::View<'_>, rng: &mut Rng, state: &mut Self::State);

    /// Makes a move, which must be one that [`moves`](Game::moves) lists for this position.
    fn play(&self, state: &mut Self::State, choice: Self::Move);

    /// Shuffles whatever is undrawn in `state`. The deal serves every game that continues from it.
    fn deal(&self, state: &Self::State, seed: Seed) -> Self::Deal;

    /// The draw that `deal` holds for a state that is waiting for one.
    fn dealt(&self, state: &Self::State, deal: &Self::Deal) -> Self::Draw;

    /// Feeds in a draw, which must be possible in this position.
    fn resolve(&self, state: &mut Self::State, draw: Self::Draw);

    /// Whether `seat` gets to see `draw`, the draw that `state` is waiting for.
    ///
    /// ```
    /// # use bellwether::wooly::Wooly;
    /// # use bellwether::{Game, Seat, Seed};
    /// let game = Wooly::new("wooly", 3)?;
    /// let start = game.start();
    /// let secret = game.dealt(start, &game.deal(start, Seed::new(1)));
    /// assert_eq!(Seat::all(3).filter(|&seat| game.sees(start, secret, seat)).count(), 1);
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    fn sees(&self, state: &Self::State, draw: Self::Draw, seat: Seat) -> bool;

    /// Scores and winners. They are final once the game is [`Over`](Next::Over).
    fn outcome(&self, state: &Self::State) -> Outcome;
}

/// [`Game::play`] and [`Game::resolve`] without their choice of processor, for a loop that makes
/// that choice once.
pub(crate) trait Inlined: Game {
    fn cpu(&self) -> Cpu {
        Cpu::PORTABLE
    }

    fn play_inline(&self, state: &mut Self::State, choice: Self::Move) {
        self.play(state, choice);
    }

    fn resolve_inline(&self, state: &mut Self::State, draw: Self::Draw) {
        self.resolve(state, draw);
    }
}

/// The moves of the viewer, for code that is in no hurry.
pub(crate) fn legal_moves<G: Game>(game: &G, view: G::View<'_>) -> Vec<G::Move> {
    let mut moves = Vec::new();
    game.moves(view, &mut moves);
    moves
}

/// One step of a game. Applied in order to [`Game::start`], a game's events rebuild every position.
pub(crate) enum Event<G: Game> {
    Move(G::Move),
    Draw(G::Draw),
}

impl<G: Game> Event<G> {
    pub(crate) fn apply(self, game: &G, state: &mut G::State) {
        match self {
            Self::Move(choice) => game.play(state, choice),
            Self::Draw(draw) => game.resolve(state, draw),
        }
    }
}

impl<G: Game> Clone for Event<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for Event<G> {}

/// The figures a game keeps for the statistics.
pub(crate) trait Tallied: Game {
    /// What is counted for each seat, as column names.
    const COUNTERS: &'static [&'static str];

    /// Where points can come from in this game, as column names.
    fn sources(&self) -> &[String];

    /// A seat's points from `sources()[source]`. The sources add up to its score.
    fn points(&self, state: &Self::State, seat: Seat, source: usize) -> i32;

    /// The place in `sources()` of one that this game or another may have.
    fn source_named(&self, name: &str) -> Option<usize> {
        self.sources().iter().position(|source| source == name)
    }

    /// A seat's count of `COUNTERS[counter]`.
    fn count(&self, state: &Self::State, seat: Seat, counter: usize) -> u32;

    /// The turns in which a tile has been laid.
    fn turns(&self, state: &Self::State) -> u32;

    /// The distinct placements that were legal, summed over those turns.
    fn placements(&self, state: &Self::State) -> u32;
}
