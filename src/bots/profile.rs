//! A bot with every setting checked and filled in for one game.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::mcts::{Leaves, Mcts, Search};
use super::player::Player;
use super::simple::{Greedy, Random};
use super::spec::{ALGORITHMS, Algorithm, BotSpec};
use super::{Judge, Judged};
use crate::input::settings::{Domain, fingerprint};
use crate::input::{InputError, Setting, Settings, unknown};

pub(crate) type Weights<G> = <<G as Judged>::Judge as Judge<G>>::Weights;
pub(crate) type Style<G> = <<G as Judged>::Judge as Judge<G>>::Style;

/// What a greedy move costs, in random moves.
const GREEDY_COST: u64 = 25;
const RANDOM_MOVES_A_MILLISECOND: u64 = 7000;

/// The recipe for a player. Each thread and seat makes its own from it.
pub(crate) struct Profile<G: Judged> {
    pub(crate) name: String,
    algorithm: Algorithm,
    search: Search,
    pub(crate) weights: Weights<G>,
    pub(crate) style: Style<G>,
}

impl<G: Judged> Profile<G> {
    pub(crate) fn new(spec: &BotSpec) -> Result<Self, InputError> {
        if let Some(game) = spec.game.filter(|&game| game != G::NAME) {
            return Err(InputError::new(format!("bot `{}` plays only {game}", spec.name)));
        }
        if spec.program.is_some() {
            let fault =
                format!("bot `{}` is an outside bot, which only a match can take", spec.name);
            return Err(InputError::new(fault));
        }
        let (search, weights, style) = Default::default();
        let mut profile =
            Self { name: spec.name.clone(), algorithm: spec.algorithm, search, weights, style };
        spec.bases()?.iter().chain([spec]).try_for_each(|bot| profile.apply(bot))?;
        Ok(profile)
    }

    /// Whether it has an evaluation, and so weights and a style.
    pub(crate) fn judges(&self) -> bool {
        self.algorithm != Algorithm::Random
    }

    /// Whether each of its moves follows from the position alone.
    pub(crate) fn is_greedy(&self) -> bool {
        self.algorithm == Algorithm::Greedy
    }

    fn apply(&mut self, spec: &BotSpec) -> Result<(), InputError> {
        let results = spec.settings_for(G::NAME).map(|setting| {
            if self.algorithm == Algorithm::Mcts && self.search.try_set(&setting)? {
                return Ok(());
            }
            if self.judges() && (self.style.try_set(&setting)? || self.weights.try_set(&setting)?) {
                return Ok(());
            }
            let keys = self.settings().into_iter().map(|setting| setting.key);
            Err(unknown("setting", &setting.key, keys).at(&setting.origin))
        });
        InputError::collect(results).map(drop)
    }

    /// Every setting that it takes, with its value.
    pub(crate) fn settings(&self) -> Vec<Setting> {
        [self.search_settings(), self.game_settings()].concat()
    }

    fn search_settings(&self) -> Vec<Setting> {
        if self.algorithm == Algorithm::Mcts { self.search.list() } else { Vec::new() }
    }

    fn game_settings(&self) -> Vec<Setting> {
        if self.judges() { [self.style.list(), self.weights.list()].concat() } else { Vec::new() }
    }

    /// The text of a bot file that gives exactly this bot.
    pub(crate) fn file(&self, about: &str) -> String {
        let entries = |settings: Vec<Setting>| {
            settings.into_iter().map(|setting| (setting.key, setting.value))
        };
        let algorithm = ALGORITHMS.write(&self.algorithm);
        let heading = [
            ("format", 1.into()),
            ("about", about.into()),
            ("algorithm", algorithm),
            ("game", G::NAME.into()),
        ];
        let mut file: toml::Table =
            heading.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
        file.extend(entries(self.search_settings()));
        file.insert(
            G::NAME.to_owned(),
            toml::Value::Table(entries(self.game_settings()).collect()),
        );
        file.to_string()
    }

    /// Whether the same view and random stream always give the same move.
    pub(crate) fn repeats(&self) -> bool {
        self.search.time == 0
    }

    /// The keys of a bot file that gives exactly this bot, apart from its name.
    pub(crate) fn behaviour(&self) -> toml::Table {
        let algorithm = ("algorithm".to_owned(), ALGORITHMS.write(&self.algorithm));
        let settings = self.settings().into_iter().map(|setting| (setting.key, setting.value));
        std::iter::once(algorithm).chain(settings).collect()
    }

    /// The same for two bots exactly if their `behaviour` is, in this release and in later ones.
    pub(crate) fn fingerprint(&self) -> String {
        format!("{} {}", ALGORITHMS.write(&self.algorithm), fingerprint(self.settings()))
    }

    /// Its `behaviour` with its name: its entry in a stored experiment.
    pub(crate) fn resolved(&self) -> toml::Value {
        let name = ("name".to_owned(), self.name.clone().into());
        toml::Value::Table(std::iter::once(name).chain(self.behaviour()).collect())
    }

    /// Roughly what a move costs, in random moves. It sizes blocks, so it depends on settings alone.
    pub(crate) fn cost(&self) -> u64 {
        match self.algorithm {
            Algorithm::Random => 1,
            Algorithm::Greedy => GREEDY_COST,
            Algorithm::Mcts => {
                let Search { iterations, time, horizon, leaves, .. } = self.search;
                let line =
                    if leaves == Leaves::Playout { 40 } else { GREEDY_COST * u64::from(horizon) };
                if time > 0 {
                    u64::from(time) * RANDOM_MOVES_A_MILLISECOND
                } else {
                    u64::from(iterations) * line
                }
            }
        }
    }

    pub(crate) fn judge(&self, game: &G) -> G::Judge {
        G::Judge::new(game, &self.weights, &self.style)
    }

    /// A search gives up as soon as `stop` is set.
    pub(crate) fn player(&self, game: &G, stop: Arc<AtomicBool>) -> Player<G> {
        match self.algorithm {
            Algorithm::Random => Box::new(Random),
            Algorithm::Greedy => Box::new(Greedy::new(self.judge(game))),
            Algorithm::Mcts => {
                Box::new(Mcts::new(game, self.search.clone(), self.judge(game), stop))
            }
        }
    }
}

impl<G: Judged> Clone for Profile<G> {
    fn clone(&self) -> Self {
        let (name, weights, style) = (self.name.clone(), self.weights.clone(), self.style.clone());
        Self { name, search: self.search.clone(), weights, style, ..*self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::carcassonne::Carcassonne;
    use crate::wooly::Wooly;

    /// The keys of a bot file share one namespace, so a repeated one would shadow a setting.
    fn assert_keys_differ<G: Judged>() {
        let mcts = Profile::<G>::new(&BotSpec::built_in("mcts").unwrap()).unwrap();
        let reserved = ["format", "name", "about", "algorithm", "game", "command", "directory"];
        let mut keys: std::collections::BTreeSet<_> = reserved.map(String::from).into();
        for setting in mcts.settings() {
            assert!(keys.insert(setting.key.clone()), "{}: {}", G::NAME, setting.key);
        }
    }

    #[test]
    fn no_two_settings_of_a_bot_share_a_key() {
        assert_keys_differ::<Carcassonne>();
        assert_keys_differ::<Wooly>();
    }
}
