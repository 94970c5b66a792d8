//! One game with its bots: what balance studies and assessments play, and compare deal by deal.

mod controls;
mod tables;

use std::sync::Arc;

use controls::Controls;
pub(super) use tables::CellTables;

use super::outside::Outside;
use crate::arena::{Entrant, deals_in_a_block};
use crate::bots::Profile;
use crate::games::Studied;
use crate::input::settings::fingerprint;
use crate::input::{Assignment, InputError};
use crate::words::distinct;

/// The bot in every seat but the focal one.
pub(super) const RIVAL: Entrant = Entrant(0);

#[derive(Clone)]
pub(super) struct Cell<G: Studied> {
    pub(super) game: Arc<G>,
    /// The rival, then the focal bot if that is any different.
    pub(super) bots: Vec<Profile<G>>,
    /// The rival, if that is not a built-in bot. There is then no focal one.
    pub(super) outside: Option<Arc<Outside<G>>>,
    /// What sets the focal bot apart.
    pub(super) focal: Vec<Assignment>,
    /// The games that take the place of its own, if it is a control.
    pub(super) controls: Option<Arc<Controls<G>>>,
}

impl<G: Studied> Cell<G> {
    /// The bot whose results are followed. It is the rival if no bot is focal.
    pub(super) fn focal(&self) -> Entrant {
        Entrant(self.bots.len() as u16 - 1)
    }

    pub(super) fn games_a_deal(&self) -> u64 {
        if self.focal() == RIVAL { 1 } else { self.game.players() as u64 }
    }

    /// Of the rival's move, in random moves.
    pub(super) fn cost(&self) -> u64 {
        self.outside.as_ref().map_or(self.bots[0].cost(), |bot| bot.cost)
    }

    /// The same cell with as many tiles as `like` has, by ordinary ones added or taken out. `None`
    /// if it has too few ordinary tiles for that.
    pub(super) fn control_for(&self, like: &Self) -> Option<Self> {
        let controls = Controls::new(&*self.game, &*like.game)?;
        Some(Self { controls: Some(Arc::new(controls)), ..self.clone() })
    }

    /// The same for two cells exactly if they have the same game and rival. An outside bot counts
    /// by its name, so that its deals can be merged where its files are not.
    pub(super) fn table_identity(&self) -> String {
        let rules = fingerprint(self.game.rules());
        let tiles = self.game.tile_fingerprint();
        let rival = match &self.outside {
            Some(bot) => format!("outside {}", bot.name()),
            None => self.bots[0].fingerprint(),
        };
        format!("{} {rules}\n{tiles}{rival}", self.game.players())
    }

    /// The same for two cells only if they play the same games.
    pub(super) fn identity(&self) -> String {
        let focal = self.bots[1..].iter().map(|bot| bot.fingerprint());
        self.table_identity() + &focal.collect::<String>()
    }

    /// The same cell with the weights of `fitted`, apart from any that set the focal bot apart.
    pub(super) fn refitted(&self, fitted: &Profile<G>) -> Result<Self, InputError> {
        let mut bots = self.bots.clone();
        let alike = bots.iter_mut().filter(|bot| bot.evaluates_like(fitted));
        alike.for_each(|bot| bot.evaluate_as(fitted));
        for bot in &mut bots[1..] {
            self.focal.iter().try_for_each(|setting| bot.evaluation.set(setting).map(drop))?;
        }
        Ok(Self { bots, ..self.clone() })
    }
}

/// For a stage that plays all of `cells`. Its tally is large, so a block is made longer than most.
pub(super) fn block_deals<'a, G: Studied>(cells: impl Iterator<Item = &'a Cell<G>>) -> u64 {
    deals_in_a_block(cells.map(|cell| cell.games_a_deal() * cell.cost()).sum::<u64>() / 4)
}

/// The sources of points that any of the games has.
pub(super) fn sources<'a, G: Studied>(cells: impl IntoIterator<Item = &'a Cell<G>>) -> Vec<String> {
    distinct(cells.into_iter().flat_map(|cell| cell.game.sources()).cloned())
}
