//! The games of a match, as a stage for the runner.

use std::path::Path;
use std::sync::Arc;

use super::costs::Costs;
use super::field::{Contender, enter};
use super::forfeits::ForfeitLog;
use super::plan::{Plan, Terms};
use super::programme::Programme;
use super::standings::Standings;
use super::tally::{DealSums, MatchTally};
use crate::arena::{
    DealId, Luck, Outline, OutsideEntrant, PlayDeal, Played, Stage, Table, WorkerContext,
    deals_in_a_block,
};
use crate::bots::Profile;
use crate::game::Outcome;
use crate::game::notation::Heading;
use crate::games::Studied;
use crate::input::InputError;

pub(crate) struct Contest<G: Studied> {
    pub(super) game: G,
    /// By entrant, as are the outside bots.
    pub(super) profiles: Vec<Profile<G>>,
    pub(super) outside: Vec<Option<OutsideEntrant<G>>>,
    pub(super) programme: Arc<Programme>,
    pub(crate) forfeits: ForfeitLog,
    pub(super) costs: Costs,
}

impl<G: Studied> Contest<G> {
    pub(crate) fn new(
        game: G,
        contenders: Vec<Contender<G>>,
        terms: &Terms,
        deals: Option<u64>,
        seed: u64,
    ) -> Result<Self, InputError> {
        Plan::check_count(contenders.len())?;
        let cost = contenders.iter().map(|contender| contender.cost).fold(1, u64::max);
        let programme =
            Programme::new(enter(&contenders), cost, game.players(), terms, deals, seed)?;
        let mut profiles = Vec::new();
        let mut outside = Vec::new();
        for (mut bot, (name, entrant)) in contenders.into_iter().zip(&programme.listed) {
            if entrant.index() == profiles.len() {
                bot.profile.name.clone_from(name);
                profiles.push(bot.profile);
                outside.push(bot.factory.map(|factory| OutsideEntrant::new(name, factory)));
            }
        }
        Ok(Self {
            game,
            profiles,
            outside,
            programme: Arc::new(programme),
            forfeits: ForfeitLog::default(),
            costs: Costs::default(),
        })
    }

    pub(crate) fn standings(&self, played: Played<MatchTally>) -> Standings {
        let Played { mut tally, deals, partial } = played;
        let programme = self.programme.clone();
        tally.shape(programme.names.len(), programme.players);
        let ratings = tally.duels.ratings(programme.names.len(), programme.players, Outcome::WIN);
        Standings {
            programme,
            sources: self.game.sources().to_vec(),
            tally,
            deals,
            partial,
            ratings,
        }
    }

    pub(super) fn has_outside_bots(&self) -> bool {
        self.outside.iter().any(Option::is_some)
    }

    /// So few rounds are timed that reading the clock costs under 1%.
    fn is_timed(&self, deal: DealId) -> bool {
        let cost = self.programme.cost;
        // A block of `learned` is one deal, but its moves are too quick to time them all.
        let one_in = deals_in_a_block(cost).max((5000 / cost.max(1)).min(16));
        (deal.number / self.programme.schedule.tables()).is_multiple_of(one_in)
    }
}

impl<G: Studied> Stage for Contest<G> {
    type Tally = MatchTally;

    fn outline(&self) -> Outline {
        let Programme { deals, test, cost, .. } = *self.programme;
        let outline = Outline::new("match", deals, deals_in_a_block(cost), String::new());
        Outline { stops_early: test.is_some(), ..outline }
    }

    fn record_heading(&self, folder: &Path) -> Option<Heading> {
        Some(Heading::new(&self.game, self.game.sets(), folder))
    }

    fn worker<'a>(&'a self, context: &'a WorkerContext) -> PlayDeal<'a, MatchTally> {
        let mut table = Table::new(&self.game, &self.profiles, context).with(&self.outside);
        let mut sums = DealSums::new(&self.game, self.profiles.len());
        Box::new(move |deal, output| {
            table.timed = self.is_timed(deal);
            let luck = Luck::new(&self.game, self.game.start(), deal.seed);
            let seatings = self.programme.schedule.lineup(deal.number).seatings(deal.seed);
            for (rotation, seating) in seatings.games.iter().enumerate() {
                let outcome = table.play(seating, &luck)?;
                if !table.forfeits.is_empty() {
                    self.forfeits.note(&table, deal, rotation, seating)?;
                }
                if table.timed {
                    self.costs.add(&table, seating);
                }
                sums.add_game(&table, outcome, seating, seatings.weight);
            }
            sums.finish(deal.number, seatings.weight, &mut output.tally);
            Ok(())
        })
    }

    fn is_decided(&self, prefix: &MatchTally) -> bool {
        self.programme.decision(prefix).is_some()
    }
}
