//! The games of a match, as a stage for the runner.

use std::path::Path;

use super::costs::Costs;
use super::field::Field;
use super::forfeits::ForfeitLog;
use super::plan::{Terms, Test};
use super::schedule::Schedule;
use super::tally::{DealSums, MatchTally};
use crate::arena::{
    DealId, Entrant, Halt, Luck, Output, Stage, Table, WorkerContext, deals_in_a_block,
};
use crate::game::Outcome;
use crate::game::notation::Heading;
use crate::games::Studied;
use crate::input::InputError;
use crate::stats::{Accepted, Moments};

pub(super) struct Contest<G: Studied> {
    pub(super) game: G,
    pub(super) field: Field<G>,
    pub(super) schedule: Schedule,
    pub(super) test: Option<Test>,
    pub(super) deals: u64,
    pub(super) forfeits: ForfeitLog,
    pub(super) costs: Costs,
}

impl<G: Studied> Contest<G> {
    pub(super) fn new(
        game: G,
        field: Field<G>,
        terms: &Terms,
        deals: Option<u64>,
        seed: u64,
    ) -> Result<Self, InputError> {
        let listed: Vec<Entrant> = field.listed.iter().map(|bot| bot.1).collect();
        if terms.sprt && listed.len() != 2 {
            let fault =
                format!("the sequential test (--sprt) compares 2 bots, not {}", listed.len());
            return Err(InputError::new(fault));
        }
        let test = terms.sprt.then(|| terms.test(game.players())).transpose()?;
        let schedule = Schedule::new(&listed, game.players(), terms.gauntlet, seed);
        let deals =
            deals.unwrap_or_else(|| default_deals(&field, &schedule, game.players(), terms));
        let (forfeits, costs) = Default::default();
        Ok(Self { game, field, schedule, test, deals, forfeits, costs })
    }

    /// What one deal's sums for `entrant` are divided by to give a mean for one seat.
    pub(super) fn games_a_deal(&self, entrant: Entrant) -> f64 {
        (self.schedule.seats_of(entrant) * self.game.players()) as f64
    }

    /// The first bot's wins in each deal, and the most that they can be.
    pub(super) fn first_wins(&self, tally: &MatchTally) -> (Moments, f64) {
        let wins =
            tally.entrants.first().map(|results| results.performance.wins).unwrap_or_default();
        (wins, self.games_a_deal(Entrant(0)) * Outcome::WIN as f64)
    }

    pub(super) fn decision(&self, tally: &MatchTally) -> Option<Accepted> {
        let (wins, scale) = self.first_wins(tally);
        self.test?.sprt.decide(&wins, scale)
    }

    /// So few rounds are timed that reading the clock costs under 1%.
    fn is_timed(&self, deal: DealId) -> bool {
        // A block of `learned` is one deal, but its moves are too quick to time them all.
        let one_in = self.block_deals().max((5000 / self.field.cost.max(1)).min(16));
        (deal.number / self.schedule.tables()).is_multiple_of(one_in)
    }
}

/// Enough for an interval of about one percentage point a bot, unless that would take many minutes.
fn default_deals<G: Studied>(
    field: &Field<G>,
    schedule: &Schedule,
    players: usize,
    terms: &Terms,
) -> u64 {
    let each: u64 = match (field.cost, terms.sprt) {
        (..=1000, false) | (1001.., true) => 10_000,
        (..=1000, true) => 100_000,
        (1001.., false) => 100,
    };
    let deals = each * field.entrants().len().max(players) as u64 / players as u64;
    if schedule.tables() <= deals { deals.next_multiple_of(schedule.tables()) } else { deals }
}

impl<G: Studied> Stage for Contest<G> {
    type Tally = MatchTally;
    type Worker<'a> = (Table<'a, G>, DealSums);

    fn name(&self) -> String {
        "match".to_owned()
    }

    fn deals(&self) -> u64 {
        self.deals
    }

    fn block_deals(&self) -> u64 {
        deals_in_a_block(self.field.cost)
    }

    fn record_heading(&self, folder: &Path) -> Option<Heading> {
        Some(Heading::new(&self.game, self.game.sets(), folder))
    }

    fn worker<'a>(&'a self, context: &'a WorkerContext) -> Self::Worker<'a> {
        let sums = DealSums::new(&self.game, self.field.entrants().len());
        (Table::new(&self.game, &self.field.profiles, context).with(&self.field.outside), sums)
    }

    fn play(
        &self,
        (table, sums): &mut Self::Worker<'_>,
        deal: DealId,
        output: &mut Output<MatchTally>,
    ) -> Result<(), Halt> {
        table.timed = self.is_timed(deal);
        let luck = Luck::new(&self.game, self.game.start(), deal.seed);
        let seatings = self.schedule.lineup(deal.number).seatings(deal.seed);
        for (rotation, seating) in seatings.games.iter().enumerate() {
            let outcome = table.play(seating, &luck)?;
            if !table.forfeits.is_empty() {
                self.forfeits.note(table, deal, rotation, seating)?;
            }
            if table.timed {
                self.costs.add(table, seating);
            }
            sums.add_game(table, outcome, seating, seatings.weight);
        }
        sums.finish(deal.number, seatings.weight, &mut output.tally);
        Ok(())
    }

    fn stops_early(&self) -> bool {
        self.test.is_some()
    }

    fn is_decided(&self, prefix: &MatchTally) -> bool {
        self.decision(prefix).is_some()
    }
}
