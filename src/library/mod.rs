//! Matches for other crates.

#[cfg(test)]
mod tests;

use std::path::Path;

use crate::arena::{RunError, Runner};
use crate::bots::{Bot, BotFactory, BotSpec, BuiltInBot, GameInProgress, RustBotFactory};
use crate::game::Game;
use crate::games::{Session, Studied};
use crate::input::settings::Whole;
use crate::input::{Assignment, InputError};
use crate::report::studies::versus::answer;
use crate::studies::DEALS;
use crate::studies::versus::{Contender, Contest, Standing, Terms};

/// Plays bots of your own against built-in ones, as `bellwether match` does, and writes no files.
///
/// Each deal is played in every rotation of the seats. With fewer bots than seats the last fills
/// the rest; with more, they play a round robin. The [crate's front page](crate) has an example.
#[must_use = "a match plays nothing until it is run"]
pub struct Match<G: Game> {
    game: G,
    bots: Vec<Entry<G>>,
    deals: u64,
    seed: u64,
    threads: Option<usize>,
}

enum Entry<G: Game> {
    Named(String),
    Own(String, Box<dyn BotFactory<G>>),
}

/// What a [`Match`] found.
///
/// ```
/// # use bellwether::carcassonne::Carcassonne;
/// # use bellwether::Match;
/// let game = Carcassonne::new(&["base"], 2)?;
/// let results = Match::new(game).against("greedy").against("random").deals(5).run()?;
/// assert_eq!(results.games, 10, "each deal is played from both seats");
/// assert_eq!(results.entrants[0].name, "greedy");
/// assert_eq!(results.seats[0].name, "1");
/// # Ok::<(), bellwether::MatchError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MatchResults {
    /// The finding in a few plain sentences.
    pub answer: String,
    /// The games played.
    pub games: u64,
    /// The bots, in the order in which they were added.
    pub entrants: Vec<Standing>,
    /// The seats, in turn order.
    pub seats: Vec<Standing>,
    /// Why each game was forfeited, for the first thousand.
    pub forfeits: Vec<String>,
}

/// Why a [`Match`] gave no results.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MatchError {
    /// It was asked for something that cannot be done, and played nothing.
    #[error(transparent)]
    Input(#[from] InputError),
    /// A bot could not start or forfeited ten games in a row, or the system failed.
    #[error("{0}")]
    #[non_exhaustive]
    Broken(String),
}

impl From<RunError> for MatchError {
    fn from(error: RunError) -> Self {
        match error {
            RunError::Input(fault) => Self::Input(fault),
            other => Self::Broken(other.to_string()),
        }
    }
}

/// A game that a [`Match`] can play, as every game of this crate is.
pub trait Playable: Game {
    /// Starts one game, with the deal that `seed` gives.
    fn session(self, seed: u64) -> Session;

    /// A bot as the command line names it, such as `greedy:flock=7` or `mine.toml`.
    ///
    /// # Errors
    /// If there is no such bot for this game, or it is an outside program.
    fn built_in_bot(&self, name: &str) -> Result<BuiltInBot<Self>, InputError>;

    #[doc(hidden)]
    fn play_match(plan: Match<Self>) -> Result<MatchResults, MatchError>;
}

impl<G: Playable> Match<G> {
    /// A match with no bots yet: 1,000 deals from seed 1, on every core.
    pub fn new(game: G) -> Self {
        Self { game, bots: Vec::new(), deals: 1000, seed: 1, threads: None }
    }

    /// Adds your bot. `make` gives a new copy of it: copies are kept from game to game, but none
    /// plays a deal twice.
    ///
    /// A copy that panics or makes an illegal move forfeits that game, and is dropped.
    pub fn bot<B: Bot<G> + 'static>(
        mut self,
        name: &str,
        make: impl Fn() -> B + Send + Sync + 'static,
    ) -> Self {
        self.bots.push(Entry::Own(name.to_owned(), Box::new(RustBotFactory(make))));
        self
    }

    /// Adds a bot as the command line names it: `greedy`, `greedy:flock=7`, a bot file, or
    /// `exec:COMMAND`.
    pub fn against(mut self, bot: &str) -> Self {
        self.bots.push(Entry::Named(bot.to_owned()));
        self
    }

    /// Sets the number of deals.
    pub fn deals(self, deals: u64) -> Self {
        Self { deals, ..self }
    }

    /// Sets the seed, which gives the same deals as `--seed` does.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the number of threads. The results do not depend on it.
    ///
    /// ```
    /// # use bellwether::carcassonne::Carcassonne;
    /// # use bellwether::Match;
    /// let game = Carcassonne::new(&["base"], 2)?;
    /// let duel = || Match::new(game.clone()).against("greedy").against("random").deals(5).seed(7);
    /// assert_eq!(duel().threads(1).run()?.entrants, duel().threads(2).run()?.entrants);
    /// # Ok::<(), bellwether::MatchError>(())
    /// ```
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Plays the match.
    pub fn run(self) -> Result<MatchResults, MatchError> {
        G::play_match(self)
    }
}

impl<G: Studied> Playable for G {
    fn session(self, seed: u64) -> Session {
        G::hide(GameInProgress::new(self, seed))
    }

    fn built_in_bot(&self, name: &str) -> Result<BuiltInBot<G>, InputError> {
        BuiltInBot::named(self, name)
    }

    fn play_match(plan: Match<G>) -> Result<MatchResults, MatchError> {
        let Match { game, bots, deals, seed, threads } = plan;
        let given =
            |key, count: u64| Assignment::new(key, count.try_into().unwrap_or(i64::MAX), "Match");
        given("deals", deals).read(&DEALS)?;
        given("threads", threads.unwrap_or(1) as u64).read(&Whole(1..=1024_u16))?;
        let terms = Terms::default();
        let contenders = bots.into_iter().map(|entry| match entry {
            Entry::Named(text) => {
                Contender::new(&BotSpec::parse(&text, Path::new(""))?, terms.timeouts())
            }
            Entry::Own(name, factory) => Contender::rust_bot(&name, factory),
        });
        let contest =
            Contest::new(game, InputError::collect(contenders)?, &terms, Some(deals), seed)?;
        let standings = contest.standings(Runner::new(seed, threads, false)?.run(&contest)?);
        Ok(MatchResults {
            answer: answer(&standings).join(" "),
            games: standings.tally.games,
            entrants: standings.bots(),
            seats: standings.seats(),
            forfeits: contest.forfeits.causes(),
        })
    }
}
