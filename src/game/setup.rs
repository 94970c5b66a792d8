//! The one door from what a user asked for to a valid game.

use std::path::Path;

use super::Game;
use crate::input::settings::Phrases;
use crate::input::{Assignment, InputError, Setting, TextFile, unknown};

/// The most tile sets of one game.
const MAX_SETS: usize = 32;

/// An unchecked description of a game.
#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub(crate) sets: Vec<SetSource>,
    pub(crate) players: usize,
    /// Changes to the default rules. A later one wins over an earlier one.
    pub(crate) rules: Vec<Assignment>,
    /// Shuffle by a hash per tile. It is slower, but games with different decks then draw the
    /// tiles they have in common in the same order.
    pub(crate) pair_decks: bool,
}

impl Setup {
    /// The default rules with `sets`: built-in names, or `.toml` paths relative to `folder`.
    pub(crate) fn new<G: Configurable>(
        sets: &[impl AsRef<str>],
        folder: &Path,
        players: usize,
    ) -> Result<Self, InputError> {
        if sets.len() > MAX_SETS {
            let fault = format!("there are {} sets, past the limit of {MAX_SETS}", sets.len());
            return Err(InputError::new(fault));
        }
        let sets = sets.iter().map(|name| SetSource::find::<G>(name.as_ref(), folder));
        Ok(Self { sets: InputError::collect(sets)?, players, rules: Vec::new(), pair_decks: false })
    }
}

/// The text of a tile set.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SetSource {
    /// Built-in sets have their own name as the file name.
    pub(crate) file: TextFile,
    pub(crate) built_in: bool,
}

impl SetSource {
    /// A built-in set by name, or a user's file by its path relative to `folder`.
    pub(crate) fn find<G: Configurable>(name: &str, folder: &Path) -> Result<Self, InputError> {
        let name = name.trim();
        if crate::input::names_toml_file(name) {
            let file = TextFile::read(&folder.join(name))?;
            return Ok(Self { file, built_in: false });
        }
        let known = G::SETS.iter().find(|(known, _)| crate::input::same_name(known, name));
        let Some((name, text)) = known else {
            return Err(G::why_not_played(name).map_or_else(
                || unknown("set", name, G::SETS.iter().map(|set| set.0)),
                InputError::new,
            ));
        };
        Ok(Self { file: TextFile::new(name, text), built_in: true })
    }
}

/// A game that can be built from a [`Setup`] and can describe itself.
pub(crate) trait Configurable: Game {
    /// The value of `--game`.
    const NAME: &'static str;
    /// Its name in a sentence.
    const TITLE: &'static str = Self::NAME;
    /// Those of its rules.
    const PHRASES: Phrases = &[];
    /// The built-in tile sets: name and text.
    const SETS: &'static [(&'static str, &'static str)];
    /// The sets in play when the user names none.
    const DEFAULT_SETS: &'static [&'static str];

    fn build(setup: &Setup) -> Result<Self, InputError>;

    /// The game whose [`changed_rules`](Self::changed_rules) were written down as those of `setup`.
    fn rebuild(setup: &Setup) -> Result<Self, InputError> {
        Self::build(setup)
    }

    /// The sets that it was built from.
    fn sets(&self) -> &[SetSource];

    /// Every rule, with its value in this game. Assigning them all to the defaults gives this game.
    fn rules(&self) -> Vec<Setting>;

    /// The rules that describe this game: assigning just these to the defaults, in any order, gives
    /// it again. Not every rule that differs from its default is one, since some follow from others.
    fn changed_rules(&self) -> Vec<Setting> {
        self.rules().into_iter().filter(Setting::is_changed).collect()
    }

    /// A text that changes exactly when the tiles in play do. Comments and paths are not in it.
    fn tile_fingerprint(&self) -> String;

    /// Whether `key` has the form of a rule that only some sets bring.
    fn is_rule_of_sets(_key: &str) -> bool {
        false
    }

    /// What a reader of results should know about the tiles, a line each.
    fn caveats(&self) -> Vec<String>;

    /// The message for a real expansion that is not implemented.
    fn why_not_played(_set: &str) -> Option<String> {
        None
    }
}
