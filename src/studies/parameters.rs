//! The keys that every experiment has: which game is played, and how much of it.

use std::path::Path;

use crate::game::{Configurable, MAX_PLAYERS, SetSource, Setup};
use crate::games::GameKind;
use crate::input::settings::{ListOf, Text, Whole};
use crate::input::{Assignment, InputError, names_toml_file};
use crate::store::kept_sets::{self, KeptSets};

/// A trillion deals keeps every 128-bit tally far from overflow.
pub(crate) const DEALS: Whole<i64> = Whole(1..=1_000_000_000_000);
/// What TOML can hold.
pub(crate) const SEEDS: Whole<i64> = Whole(0..=i64::MAX);

/// Not yet checked against the game.
#[derive(Clone, Debug)]
pub(crate) struct Parameters {
    pub(crate) game: GameKind,
    /// Names or paths, and where they were given. `None` is the game's default.
    pub(crate) sets: Option<(Vec<String>, String)>,
    pub(super) kept_sets: KeptSets,
    /// Those that `sets` names, if they have been read already.
    read_sets: Option<Vec<SetSource>>,
    pub(crate) players: usize,
    /// Where they were given, unless they are the default.
    pub(super) players_origin: Option<String>,
    pub(crate) rules: Vec<Assignment>,
    /// For each stage. `None` is the study's default.
    pub(crate) deals: Option<u64>,
    pub(crate) seed: u64,
}

impl Default for Parameters {
    fn default() -> Self {
        Self {
            game: GameKind::default(),
            sets: None,
            kept_sets: KeptSets::default(),
            read_sets: None,
            players: 2,
            players_origin: None,
            rules: Vec::new(),
            deals: None,
            seed: 1,
        }
    }
}

impl Parameters {
    /// Takes any key but `rules`, from a file or from a flag.
    pub(crate) fn set(&mut self, given: &Assignment, folder: &Path) -> Result<(), InputError> {
        match given.key.as_str() {
            "game" => self.game = given.read(&GameKind::NAMES)?,
            "sets" => self.sets = Some((read_sets(given, folder)?, given.origin.clone())),
            kept_sets::KEY => self.kept_sets = KeptSets::read(given, folder)?,
            "players" => {
                self.players = given.read(&Whole(2..=MAX_PLAYERS as u8))?.into();
                self.players_origin = Some(given.origin.clone());
            }
            "deals" => self.deals = Some(given.read(&DEALS)?.unsigned_abs()),
            "seed" => self.seed = given.read(&SEEDS)?.unsigned_abs(),
            _ => {}
        }
        Ok(())
    }

    /// Takes a whole game in place of the one described so far. Its tile files are not read again.
    pub(crate) fn adopt(&mut self, game: GameKind, setup: Setup, origin: &str) {
        let names = setup.sets.iter().map(|set| set.file.name.clone());
        self.game = game;
        self.sets = Some((names.collect(), origin.to_owned()));
        self.read_sets = Some(setup.sets);
        self.players = setup.players;
        self.players_origin = Some(origin.to_owned());
        self.rules = setup.rules;
    }

    pub(crate) fn setup<G: Configurable>(&self) -> Result<Setup, InputError> {
        let sets = match (&self.read_sets, &self.sets) {
            (Some(sets), _) => sets.clone(),
            (None, Some((names, origin))) => self.find_sets::<G>(names, origin)?,
            (None, None) => self.find_sets::<G>(G::DEFAULT_SETS, "the default sets")?,
        };
        Ok(Setup { sets, players: self.players, rules: self.rules.clone(), pair_decks: false })
    }

    /// Finds sets that [`read_sets`] has listed.
    pub(super) fn find_sets<G: Configurable>(
        &self,
        names: &[impl AsRef<str>],
        origin: &str,
    ) -> Result<Vec<SetSource>, InputError> {
        let today = Setup::new::<G>(names, Path::new(""), self.players);
        let kept = |today: Setup| {
            InputError::collect(
                today.sets.into_iter().map(|set| self.kept_sets.as_stored::<G>(set)),
            )
        };
        today.and_then(kept).map_err(|fault| fault.at(origin))
    }
}

/// A list of sets, or one text with commas. Paths are joined to `folder`.
pub(super) fn read_sets(given: &Assignment, folder: &Path) -> Result<Vec<String>, InputError> {
    let mut names = given.read(&ListOf(32, Text))?;
    if let Some(text) = given.value.as_str() {
        names = text.split(',').map(str::to_owned).collect();
    }
    let names = names.iter().map(|name| name.trim());
    let located = |name: &str| {
        if names_toml_file(name) {
            folder.join(name).to_string_lossy().into_owned()
        } else {
            name.to_owned()
        }
    };
    Ok(names.map(located).collect())
}
