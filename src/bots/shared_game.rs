//! A game's fixed part, with the built-in bots that have been asked about it.

use std::any::Any;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::{BuiltInBot, Evaluated};
use crate::game::Game;
use crate::game::notation::{Heading, Notation};
use crate::input::InputError;

/// What all the games in progress under one set of rules share.
pub(crate) struct SharedGame<G: Game> {
    pub(crate) game: G,
    /// What the paths of its tile files are relative to: the current folder when it was made.
    pub(crate) folder: PathBuf,
    /// Building a bot takes far longer than its move, so those not in use wait here.
    idle_bots: Mutex<Vec<BuiltInBot<G>>>,
    /// What the binding works out once for its observations.
    pub(crate) tables: OnceLock<Box<dyn Any + Send + Sync>>,
}

impl<G: Evaluated + Notation> SharedGame<G> {
    pub(crate) fn new(game: G) -> Arc<Self> {
        let has_files = game.sets().iter().any(|set| !set.built_in);
        let folder = std::env::current_dir().ok().filter(|_| has_files);
        Self::made_in(game, folder.unwrap_or_default())
    }

    pub(crate) fn made_in(game: G, folder: PathBuf) -> Arc<Self> {
        Arc::new(Self { game, folder, idle_bots: Mutex::default(), tables: OnceLock::new() })
    }

    pub(crate) fn with_bot<T>(
        &self,
        name: &str,
        ask: impl FnOnce(&mut BuiltInBot<G>) -> T,
    ) -> Result<T, InputError> {
        let idle = || self.idle_bots.lock().unwrap_or_else(PoisonError::into_inner);
        let found = idle().extract_if(.., |bot| bot.name == name).next();
        let mut bot = found.map_or_else(|| BuiltInBot::named(&self.game, name), Ok)?;
        let answer = ask(&mut bot);
        idle().push(bot);
        Ok(answer)
    }

    /// For its records in a file in `folder`.
    pub(crate) fn heading(&self, folder: &Path) -> Heading {
        let mut sets = self.game.sets().to_vec();
        for set in sets.iter_mut().filter(|set| !set.built_in) {
            set.file.name = self.folder.join(&set.file.name).display().to_string();
        }
        Heading::new(&self.game, &sets, folder)
    }
}
