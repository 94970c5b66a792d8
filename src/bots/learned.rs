//! An evaluation by a network, in any game.

use std::sync::Arc;

use super::networks::{self, Shipped};
use super::{Evaluated, Evaluation, Evaluator};
use crate::input::{Assignment, InputError, Setting, Settings};
use crate::network::Network;

/// A game with a [`Learned`] evaluation.
pub(super) trait Learning: Evaluated {
    /// The settings by which it picks the moves that the network values.
    type Picking: Settings + Clone + Send + Sync;

    /// The last is the default. A released one stays as it is, for the bots that name it.
    fn shipped() -> &'static [Shipped];

    fn turn_search(&self, learned: &Learned<Self>, style: &Self::Style)
    -> Box<dyn Evaluator<Self>>;

    /// The hand-written evaluation among those settings.
    fn picker(picking: &Self::Picking) -> &dyn Evaluation<Self>;
}

#[derive(Clone)]
pub(super) struct Learned<G: Learning> {
    pub(super) network: Arc<Network>,
    pub(super) picking: G::Picking,
}

impl<G: Learning> Default for Learned<G> {
    fn default() -> Self {
        let newest = G::shipped().last().expect("every game ships one");
        Self { network: newest.network.clone(), picking: Default::default() }
    }
}

impl<G: Learning> Settings for Learned<G> {
    fn try_set(&mut self, given: &Assignment) -> Result<bool, InputError> {
        if given.is(networks::KEY) {
            self.network = networks::find(given, G::shipped())?;
            return Ok(true);
        }
        self.picking.try_set(given)
    }

    fn list(&self) -> Vec<Setting> {
        [vec![networks::setting(&self.network)], self.picking.list()].concat()
    }
}

impl<G: Learning> Evaluation<G> for Learned<G> {
    fn evaluator(&self, game: &G, style: &G::Style) -> Box<dyn Evaluator<G>> {
        game.turn_search(self, style)
    }

    fn guide(&self, game: &G, style: &G::Style) -> Box<dyn Evaluator<G>> {
        G::picker(&self.picking).evaluator(game, style)
    }

    fn network(&self) -> Option<&Arc<Network>> {
        Some(&self.network)
    }

    fn set_network(&mut self, network: Arc<Network>) {
        self.network = network;
    }
}
