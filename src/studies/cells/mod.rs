//! One game with its bots: what balance studies and assessments play, and compare deal by deal.

mod controls;
mod stage;

use std::sync::Arc;

pub(super) use controls::Controls;
pub(super) use stage::{CellStage, CellTables};

use super::outside::Outside;
use crate::arena::{Entrant, Table, WorkerContext};
use crate::bots::Profile;
use crate::games::Studied;
use crate::input::settings::fingerprint;
use crate::input::{Assignment, InputError};

/// The bot in every seat but the focal one.
pub(super) const RIVAL: Entrant = Entrant(0);

pub(super) struct Cell<G: Studied> {
    pub(super) game: Arc<G>,
    /// The rival, then the focal bot if that is any different.
    pub(super) bots: Vec<Profile<G>>,
    /// The rival, if that is not a built-in bot. There is then no focal one.
    pub(super) outside: Option<Arc<Outside<G>>>,
    /// What sets the focal bot apart.
    pub(super) focal: Vec<Assignment>,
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

    /// A table at which its rival is the first of `bots`.
    pub(super) fn table<'a>(
        &'a self,
        game: &'a G,
        bots: &'a [Profile<G>],
        context: &'a WorkerContext,
    ) -> Table<'a, G> {
        let outside = self.outside.as_ref().map(|bot| &bot.entrant);
        Table::new(game, bots, context).with_one(RIVAL, outside)
    }

    /// The same for two cells exactly if they have the same game and rival. An outside bot counts
    /// by its name, so that its deals can be merged where its files are not.
    pub(super) fn table_identity(&self) -> String {
        let (rules, tiles) = (fingerprint(self.game.rules()), self.game.tile_fingerprint());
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
        Ok(Self { game: self.game.clone(), bots, outside: None, focal: self.focal.clone() })
    }
}

/// The sources of points that any of the games has.
pub(super) fn sources<'a, G: Studied>(
    cells: impl IntoIterator<Item = &'a Cell<G>>,
) -> &'static [&'static str] {
    cells.into_iter().map(|cell| cell.game.sources()).max_by_key(|it| it.len()).unwrap_or_default()
}
