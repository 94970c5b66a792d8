//! The learned evaluation of Wooly Bully: a network values the position at the end of a turn.

mod frontier;
mod inputs;
mod seats;
#[cfg(test)]
mod tests;
mod turn;

use std::sync::{Arc, LazyLock};

use inputs::LazyInputs;
use turn::TurnSearch;

use super::planning::Planning;
use super::settings::Style;
use crate::bots::networks::{self, Shipped};
use crate::bots::{Describer, Evaluation, Evaluator, Learning};
use crate::game::Configurable;
use crate::input::settings::{Real, Whole, settings};
use crate::input::{Assignment, InputError, Setting, Settings};
use crate::network::Network;
use crate::wooly::Wooly;

/// The newest comes first. A released one stays as it is, for the bots that name it.
pub(in crate::bots) static NETWORKS: LazyLock<[Shipped; 1]> = LazyLock::new(|| {
    [Shipped::new("wooly-1", include_str!("../../../../bots/wooly-1.net"), Wooly::NAME)]
});

settings! {
    /// How many of the moves of a turn it tries.
    struct Effort {
        /// The most placements that it tries: those that its hand-written weights rate highest.
        placements: u16 = 8, Whole(1..=1000);
        /// It tries no move that they rate more than so many points behind the best.
        placement_window: u16 = 5, Whole(0..=1000);
        /// The share of their rating that it adds to the network's value of a move.
        blend: f32 = 0.4, Real(0.0..=1.0);
    }
}

#[derive(Clone)]
pub(super) struct Learned {
    network: Arc<Network>,
    effort: Effort,
    planning: Planning,
}

impl Default for Learned {
    fn default() -> Self {
        let (effort, planning) = Default::default();
        Self { network: NETWORKS[0].network.clone(), effort, planning }
    }
}

impl Evaluation<Wooly> for Learned {
    fn set(&mut self, given: &Assignment) -> Result<bool, InputError> {
        if given.is(networks::KEY) {
            self.network = networks::find(given, &*NETWORKS)?;
            return Ok(true);
        }
        Ok(self.effort.try_set(given)? || self.planning.set(given)?)
    }

    fn settings(&self) -> Vec<Setting> {
        [vec![networks::setting(&self.network)], self.effort.list(), self.planning.settings()]
            .concat()
    }

    fn evaluator(&self, game: &Wooly, style: &Style) -> Box<dyn Evaluator<Wooly>> {
        Box::new(TurnSearch::new(game, self, style))
    }

    fn boxed(&self) -> Box<dyn Evaluation<Wooly>> {
        Box::new(self.clone())
    }

    fn learning(&self) -> Option<&dyn Learning<Wooly>> {
        Some(self)
    }
}

impl Learning<Wooly> for Learned {
    fn network(&self) -> &Arc<Network> {
        &self.network
    }

    fn with_network(&self, network: Arc<Network>) -> Box<dyn Evaluation<Wooly>> {
        Box::new(Self { network, ..self.clone() })
    }

    fn describer(&self) -> Box<dyn Describer<Wooly>> {
        Box::new(LazyInputs::default())
    }
}
