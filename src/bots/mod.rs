//! Players: the `Bot` trait, the built-in algorithms, and each game's evaluation.

mod branchless;
mod built_in;
mod carcassonne;
mod evaluation;
mod in_progress;
mod learned;
mod networks;
mod outside;
mod player;
mod profile;
mod roster;
pub(crate) mod search;
mod shared_game;
mod simple;
mod spec;
#[cfg(test)]
pub(crate) mod toy;
mod wooly;

pub use built_in::BuiltInBot;
pub(crate) use carcassonne::closes;
pub(crate) use carcassonne::flock_rule;
pub(crate) use evaluation::{
    Describer, Evaluated, Evaluation, Evaluator, LEARNED, NewEvaluation, Rated,
};
pub(crate) use in_progress::GameInProgress;
pub(crate) use networks::NetworkName;
pub(crate) use networks::{is_shipped_network, locate_network};
pub(crate) use outside::{Program, ProgramFactory, RustBotFactory, Timeouts};
pub(crate) use player::{
    BotFactory, BotFault, InProcess, OutsideBot, Player, Request, StartError, Stopped, stand_in,
};
pub(crate) use profile::Profile;
pub(crate) use search::{Doubt, Searched};
pub(crate) use shared_game::SharedGame;
pub(crate) use spec::BotSpec;

use crate::carcassonne::Carcassonne;
use crate::chance::Rng;
use crate::game::{Configurable, Game};
use crate::input::settings::{Phrases, Settings};
use crate::wooly::Wooly;

/// The names of the tables of a bot file that hold one game's settings.
const GAMES: [&str; 2] = [Carcassonne::NAME, Wooly::NAME];

/// Those of the settings of a bot that plays `G`.
pub(crate) fn phrases<G: Evaluated>() -> [Phrases; 3] {
    [G::Style::PHRASES, search::SearchSettings::PHRASES, networks::PHRASES]
}

/// A player of the game `G`.
///
/// Runs are repeatable if a bot takes all its randomness from `rng` and its choices do not depend
/// on earlier games.
pub trait Bot<G: Game> {
    /// Picks one of the moves that [`Game::moves`] lists for `view`.
    fn choose(&mut self, game: &G, view: G::View<'_>, rng: &mut Rng) -> G::Move;
}

/// Scratch space for a recursion. Inlined, it would add a whole state to each of its frames.
#[cold]
#[inline(never)]
fn new_state<G: crate::game::Game>(game: &G) -> Box<G::State> {
    Box::new(game.start().clone())
}
