//! A bot with every setting checked and filled in for one game.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::player::Player;
use super::search::{Leaves, Odds, Search, SearchSettings};
use super::simple::{Greedy, Random};
use super::spec::{ALGORITHMS, Algorithm, BASE, BotSpec, RETIRED, USUAL_BASE};
use super::{Evaluated, Evaluation, Evaluator, networks};
use crate::input::settings::{Domain, OneOf, Switch, fingerprint};
use crate::input::{Assignment, InputError, Setting, Settings, unknown};
use crate::network::Network;

const EVALUATION: &str = "evaluation";

/// What a greedy move costs, in random moves.
const GREEDY_COST: u64 = 25;
/// The same with a network.
const LEARNED_COST: u64 = 300;
const RANDOM_MOVES_A_MILLISECOND: u64 = 7000;

/// The recipe for a player. Each thread and seat makes its own from it.
#[derive(Clone)]
pub(crate) struct Profile<G: Evaluated> {
    pub(crate) name: String,
    algorithm: Algorithm,
    pub(crate) search: SearchSettings,
    base: &'static str,
    retired: Vec<Setting>,
    /// The place of its evaluation among the game's.
    chosen: usize,
    pub(crate) evaluation: Box<dyn Evaluation<G>>,
    pub(crate) style: G::Style,
}

impl<G: Evaluated> Profile<G> {
    /// As the command line names it.
    pub(crate) fn named(name: &str) -> Result<Self, InputError> {
        Self::new(&BotSpec::parse(name, Path::new(""))?)
    }

    pub(crate) fn new(spec: &BotSpec) -> Result<Self, InputError> {
        if let Some(game) = spec.game.filter(|&game| game != G::NAME) {
            return Err(InputError::new(format!("bot `{}` plays only {game}", spec.name)));
        }
        if spec.program.is_some() {
            let fault = format!(
                "bot `{}` is an outside bot, and this needs a built-in one, with its settings",
                spec.name
            );
            return Err(InputError::new(fault));
        }
        let bases = spec.bases(G::NAME)?;
        let [own, given] = spec.split_settings(G::NAME);
        let inherited = bases.iter().flat_map(|bot| bot.settings_for(G::NAME));
        let inherited: Vec<_> = inherited.chain(own).collect();
        // It decides which other keys there are, so it comes first.
        let chosen = inherited.iter().chain(&given).rfind(|setting| setting.is(EVALUATION));
        let chosen = chosen.map_or(Ok(0), |chosen| chosen.read(&OneOf(&evaluations::<G>())))?;
        let name = spec.name.clone();
        let algorithm = spec.algorithm;
        let (search, style) = Default::default();
        let evaluation = G::EVALUATIONS[chosen].1();
        let base = spec.base;
        let retired = InputError::collect(spec.retired.iter().map(retired_switch))?;
        let mut profile =
            Self { name, algorithm, search, base, retired, chosen, evaluation, style };
        // A base with another evaluation has settings that this one lacks.
        InputError::collect(inherited.iter().map(|setting| profile.try_set(setting)))?;
        InputError::collect(given.iter().map(|setting| profile.apply(setting)))?;
        if !profile.searches() {
            let checked = profile.evaluation.check(&profile.style);
            checked.map_err(|fault| fault.at(format!("bot `{}`", spec.name)))?;
        }
        Ok(profile)
    }

    /// Whether it has an evaluation, and so its settings and a style.
    pub(crate) fn evaluates(&self) -> bool {
        self.algorithm != Algorithm::Random
    }

    /// Whether it thinks for as long as its settings allow.
    pub(crate) fn searches(&self) -> bool {
        self.algorithm == Algorithm::Mcts
    }

    /// Whether each of its moves follows from the position alone, without trying any on a copy.
    pub(crate) fn is_greedy(&self) -> bool {
        self.algorithm == Algorithm::Greedy && self.network().is_none()
    }

    fn try_set(&mut self, given: &Assignment) -> Result<bool, InputError> {
        Ok(self.searches() && self.search.try_set(given)?
            || self.evaluates() && (given.is(EVALUATION) || self.set_habit_or_weight(given)?))
    }

    fn apply(&mut self, given: &Assignment) -> Result<(), InputError> {
        let is_own = self.try_set(given)?;
        if !is_own && given.is(networks::KEY) {
            let fault = "this bot plays by no network; take the bot `learned`";
            return Err(InputError::new(fault).at(&given.origin));
        }
        let keys = || self.settings().into_iter().map(|setting| setting.key);
        if is_own { Ok(()) } else { Err(unknown("setting", &given.key, keys()).at(&given.origin)) }
    }

    /// Whether both value positions in the same way, though perhaps with other settings.
    pub(crate) fn evaluates_like(&self, other: &Self) -> bool {
        self.chosen == other.chosen
    }

    /// Takes over the evaluation of `other`, with its settings.
    pub(crate) fn evaluate_as(&mut self, other: &Self) {
        self.chosen = other.chosen;
        self.evaluation = other.evaluation.clone();
    }

    pub(crate) fn network(&self) -> Option<Arc<Network>> {
        self.evaluation.network().cloned()
    }

    /// The name and text of the file that its stored settings name as their network.
    pub(crate) fn network_file(&self) -> Option<(String, String)> {
        self.network().map(|network| (networks::file_name(&network), network.text()))
    }

    pub(crate) fn with_network(&self, network: Arc<Network>) -> Self {
        let mut bot = self.clone();
        bot.evaluation.set_network(network);
        bot
    }

    /// The settings that `tune` fits for `game`.
    pub(crate) fn weights(&self, game: &G) -> Vec<Setting> {
        let is_weight = |given: &Setting| given.value.is_float() && game.uses_setting(&given.key);
        self.evaluation.settings().into_iter().filter(is_weight).collect()
    }

    /// Gives its weights the values that they have before any fit.
    pub(crate) fn forget_fit(&mut self, game: &G) -> Result<(), InputError> {
        for weight in self.weights(game) {
            self.evaluation.set(&Assignment::new(&weight.key, weight.default, "--fresh"))?;
        }
        Ok(())
    }

    /// All its settings but its algorithm, its search and which evaluation it has.
    pub(crate) fn habits_and_weights(&self) -> Vec<Setting> {
        [self.style.list(), self.evaluation.settings(), self.retired.clone()].concat()
    }

    /// Applies `given` if it is one of those, and says whether it is.
    pub(crate) fn set_habit_or_weight(&mut self, given: &Assignment) -> Result<bool, InputError> {
        if let Some(switch) = self.retired.iter_mut().find(|switch| given.is(&switch.key)) {
            *switch = retired_switch(given)?;
            return Ok(true);
        }
        Ok(self.style.try_set(given)? || self.evaluation.set(given)?)
    }

    /// Every setting that it takes, with its value.
    pub(crate) fn settings(&self) -> Vec<Setting> {
        [self.search_settings(), self.game_settings()].concat()
    }

    fn search_settings(&self) -> Vec<Setting> {
        if self.searches() { self.search.list() } else { Vec::new() }
    }

    fn game_settings(&self) -> Vec<Setting> {
        let about = "How it values a position.";
        let choice = Setting::new(EVALUATION, about, &OneOf(&evaluations::<G>()), &self.chosen, &0);
        if self.evaluates() {
            [vec![choice], self.habits_and_weights()].concat()
        } else {
            Vec::new()
        }
    }

    /// The keys of a bot file that plays exactly as this bot.
    pub(crate) fn file(&self) -> toml::Table {
        let heading = [("algorithm", ALGORITHMS.write(&self.algorithm)), ("game", G::NAME.into())];
        let mut file: toml::Table =
            heading.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
        file.extend(table_of(self.search_settings()));
        let mut own = self.game_settings();
        own.retain(|setting| !self.retired.contains(setting));
        file.insert(G::NAME.to_owned(), table_of(own).into());
        file
    }

    /// Whether the same view and random stream always give the same move.
    pub(crate) fn repeats(&self) -> bool {
        self.search.time == 0
    }

    /// Its algorithm and every setting.
    pub(crate) fn behaviour(&self) -> toml::Table {
        let mut keys = toml::Table::new();
        keys.insert("algorithm".to_owned(), ALGORITHMS.write(&self.algorithm));
        for setting in self.settings() {
            let prefix = if self.retired.contains(&setting) { RETIRED } else { "" };
            keys.insert(format!("{prefix}{}", setting.key), setting.value);
        }
        keys
    }

    /// Its `behaviour` without the retired switches.
    pub(crate) fn playing_keys(&self) -> toml::Table {
        let mut keys = self.behaviour();
        keys.retain(|key, _| !key.starts_with(RETIRED));
        keys
    }

    /// The same for two bots exactly if their `behaviour` is.
    pub(crate) fn fingerprint(&self) -> String {
        format!("{} {}", ALGORITHMS.write(&self.algorithm), fingerprint(self.settings()))
    }

    /// Its entry in a stored experiment.
    pub(crate) fn resolved(&self) -> toml::Value {
        let mut keys = toml::Table::new();
        keys.insert("name".to_owned(), self.name.clone().into());
        if self.base != USUAL_BASE {
            keys.insert(BASE.to_owned(), self.base.into());
        }
        keys.extend(self.behaviour());
        keys.into()
    }

    /// Roughly what a move costs, in random moves. It sizes blocks, so it depends on settings alone.
    pub(crate) fn cost(&self) -> u64 {
        let rating = if self.network().is_some() { LEARNED_COST } else { GREEDY_COST };
        match self.algorithm {
            Algorithm::Random => 1,
            Algorithm::Greedy => rating,
            Algorithm::Mcts if !self.repeats() => {
                u64::from(self.search.time) * RANDOM_MOVES_A_MILLISECOND
            }
            Algorithm::Mcts => {
                let SearchSettings { iterations, horizon, leaves, .. } = self.search;
                let line = if leaves == Leaves::Playout {
                    40
                } else {
                    GREEDY_COST * u64::from(horizon) + rating / 4
                };
                u64::from(iterations) * line
            }
        }
    }

    pub(crate) fn evaluator(&self, game: &G) -> Box<dyn Evaluator<G>> {
        self.evaluation.evaluator(game, &self.style)
    }

    pub(crate) fn guide(&self, game: &G) -> Box<dyn Evaluator<G>> {
        self.evaluation.guide(game, &self.style)
    }

    /// A search gives up as soon as `stop` is set.
    pub(crate) fn player(&self, game: &G, stop: Arc<AtomicBool>) -> Player<G> {
        match self.algorithm {
            Algorithm::Random => Box::new(Random),
            Algorithm::Greedy => Box::new(Greedy::new(self.evaluator(game))),
            Algorithm::Mcts => Box::new(self.search(game, Odds::USUAL, stop)),
        }
    }

    pub(crate) fn search(&self, game: &G, odds: Odds, stop: Arc<AtomicBool>) -> Search<G> {
        let guide = || self.guide(game);
        Search::new(game, self.search.clone(), self.evaluator(game), &guide, odds, stop)
    }
}

fn table_of(settings: Vec<Setting>) -> toml::Table {
    settings.into_iter().map(|setting| (setting.key, setting.value)).collect()
}

fn retired_switch(given: &Assignment) -> Result<Setting, InputError> {
    Ok(Setting::new(&given.key, "It changes nothing.", &Switch, &given.read(&Switch)?, &false))
}

fn evaluations<G: Evaluated>() -> Vec<(&'static str, usize)> {
    G::EVALUATIONS.iter().map(|(name, _)| *name).zip(0..).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::carcassonne::Carcassonne;
    use crate::wooly::Wooly;

    /// The keys of a bot file share one namespace, so a repeated one would shadow a setting.
    fn assert_keys_differ<G: Evaluated>() {
        let mcts = Profile::<G>::named("mcts").unwrap();
        let reserved =
            ["format", "name", "about", "algorithm", "game", "command", "directory", BASE];
        let mut keys: std::collections::BTreeSet<_> = reserved.map(String::from).into();
        for setting in mcts.settings() {
            assert!(keys.insert(setting.key.clone()), "{}: {}", G::NAME, setting.key);
        }
    }

    #[test]
    fn a_bot_may_take_an_evaluation_with_fewer_settings_than_its_base_has() {
        let profile = Profile::<Wooly>::named;
        let simple = profile("greedy:evaluation=heuristic").unwrap();
        assert!(!simple.behaviour().contains_key("drafts"));
        assert!(profile("greedy:evaluation=heuristic,drafts=2").is_err());
    }

    #[test]
    fn no_two_settings_of_a_bot_share_a_key() {
        assert_keys_differ::<Carcassonne>();
        assert_keys_differ::<Wooly>();
    }
}
