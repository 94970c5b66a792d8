//! The network that plays for a learned bot, which in some games is not the one that it names.

use std::sync::Arc;

use super::{BotSpec, Evaluated, Profile, networks};
use crate::input::Assignment;
use crate::network::Network;
use crate::words::distinct;

/// A network as results name it.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub(crate) struct PlayingNetwork {
    /// If it is built in.
    pub(crate) name: Option<&'static str>,
    /// What a results folder calls its copy.
    pub(crate) file: String,
    #[serde(skip)]
    pub(crate) text: String,
}

impl<G: Evaluated> Profile<G> {
    /// Each network that plays for it in one of `games`, once.
    fn networks_in(&self, games: &[&G]) -> Vec<&Arc<Network>> {
        let Some(named) = self.evaluation.network() else { return Vec::new() };
        distinct(games.iter().map(|game| game.playing_network(named)))
    }

    /// Training on `games` starts from the network that plays in all of them, if one does.
    pub(crate) fn ready_to_train(&self, games: &[&G]) -> Self {
        match self.networks_in(games)[..] {
            [playing] => self.with_network(playing.clone()),
            _ => self.clone(),
        }
    }

    pub(crate) fn playing_networks(&self, games: &[&G]) -> Vec<PlayingNetwork> {
        let describe = |network: &Arc<Network>| PlayingNetwork {
            name: networks::shipped_name(network),
            file: networks::file_name(network),
            text: network.text(),
        };
        self.networks_in(games).into_iter().map(describe).collect()
    }
}

impl BotSpec {
    /// Makes each of `bots` name the network that plays for it in all of `games`, which changes none
    /// of its moves. Bots that were told apart by their networks stay so. Says whether any changed.
    pub(crate) fn name_playing_networks<'a, G: Evaluated>(
        bots: impl IntoIterator<Item = &'a mut Self>,
        games: &[&G],
    ) -> bool {
        // A faulty bot is refused where it is seated.
        let checked = |bot: &'a mut Self| Some((Profile::<G>::new(bot).ok()?, bot));
        let bots: Vec<_> = bots.into_iter().filter_map(checked).collect();
        let named: Vec<Arc<Network>> = bots.iter().filter_map(|(bot, _)| bot.network()).collect();
        let mut has_changed = false;
        for (profile, bot) in bots {
            if let [playing] = profile.networks_in(games)[..]
                && !named.contains(playing)
                && let Some(name) = networks::shipped_name(playing)
            {
                let own_name = bot.name.clone();
                *bot = bot.with(Assignment::new(networks::KEY, name, &own_name));
                bot.name = own_name;
                has_changed = true;
            }
        }
        has_changed
    }
}
