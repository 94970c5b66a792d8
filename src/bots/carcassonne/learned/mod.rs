//! The learned evaluation of Carcassonne: a network values the position at the end of a turn.

mod cells;
mod claims;
mod inputs;
mod layout;
#[cfg(test)]
mod tests;
mod turn;

use std::sync::{Arc, LazyLock};

use inputs::Inputs;
use turn::TurnSearch;

use super::AllWeights;
use super::flock_rule::Style;
use crate::bots::networks::{self, Shipped};
use crate::bots::{Describer, Evaluation, Evaluator, Learning};
use crate::carcassonne::Carcassonne;
use crate::game::Configurable;
use crate::input::settings::{Real, Whole, settings};
use crate::input::{Assignment, InputError, Setting, Settings};
use crate::network::Network;

/// A released one stays as it is, for the bots that name it.
pub(in crate::bots) static NETWORKS: LazyLock<[Shipped; 2]> = LazyLock::new(|| {
    [
        ("carcassonne-1", include_str!("../../../../bots/carcassonne-1.net")),
        ("carcassonne-2", include_str!("../../../../bots/carcassonne-2.net")),
    ]
    .map(|(name, text)| Shipped::new(name, text, Carcassonne::NAME))
});

settings! {
    /// How many of the moves of a turn it tries.
    pub(super) struct Effort {
        /// The most placements that it tries: those that its hand-written weights rate highest.
        placements: u16 = 5, Whole(1..=1000);
        /// It tries no placement that they rate more than so many points behind the best.
        placement_window: u16 = 8, Whole(0..=1000);
        /// The share of their rating that it adds to the network's value of a placement.
        blend: f32 = 0.25, Real(0.0..=1.0);
        /// The most figure moves that it tries with each placement, chosen in the same way.
        figures: u8 = 2, Whole(1..=32);
        /// It tries none of those that is more than so many points behind the best.
        figure_window: u16 = 2, Whole(0..=1000);
        /// The same once the tile is laid, in a game without expansions.
        action_window: u16 = 1000, Whole(0..=1000);
    }
}

#[derive(Clone)]
pub(super) struct Learned {
    network: Arc<Network>,
    effort: Effort,
    weights: AllWeights,
}

impl Default for Learned {
    fn default() -> Self {
        let (effort, weights) = Default::default();
        Self { network: NETWORKS[1].network.clone(), effort, weights }
    }
}

impl Evaluation<Carcassonne> for Learned {
    fn set(&mut self, given: &Assignment) -> Result<bool, InputError> {
        if given.is(networks::KEY) {
            self.network = networks::find(given, &*NETWORKS)?;
            return Ok(true);
        }
        Ok(self.effort.try_set(given)? || self.weights.try_set(given)?)
    }

    fn settings(&self) -> Vec<Setting> {
        [vec![networks::setting(&self.network)], self.effort.list(), self.weights.list()].concat()
    }

    fn evaluator(&self, game: &Carcassonne, style: &Style) -> Box<dyn Evaluator<Carcassonne>> {
        Box::new(TurnSearch::new(game, self, style))
    }

    fn boxed(&self) -> Box<dyn Evaluation<Carcassonne>> {
        Box::new(self.clone())
    }

    fn learning(&self) -> Option<&dyn Learning<Carcassonne>> {
        Some(self)
    }
}

impl Learning<Carcassonne> for Learned {
    fn network(&self) -> &Arc<Network> {
        &self.network
    }

    /// `carcassonne-2` was trained only with expansions, and without them `carcassonne-1` plays for it.
    fn network_in(&self, game: &Carcassonne) -> &Arc<Network> {
        let [plain, expanded] = NETWORKS.each_ref().map(|shipped| &shipped.network);
        let is_built_in = self.network == *expanded;
        if is_built_in && !game.deck.is_expanded { plain } else { &self.network }
    }

    fn with_network(&self, network: Arc<Network>) -> Box<dyn Evaluation<Carcassonne>> {
        Box::new(Self { network, ..self.clone() })
    }

    fn describer(&self) -> Box<dyn Describer<Carcassonne>> {
        Box::new(Inputs::new())
    }
}
