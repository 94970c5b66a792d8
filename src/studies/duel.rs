//! A stage in which one bot takes each seat in turn against a table of another.

use crate::arena::{
    DealId, Entrant, Halt, Lineup, Luck, Output, Stage, Table, WorkerContext, deals_in_a_block,
};
use crate::bots::Profile;
use crate::game::{Game, Seat};
use crate::games::Studied;
use crate::stats::tally;
use crate::studies::performance::{Performance, PerformanceSums, Strength};

tally! {
    /// Of the first bot, summed over the seats of a deal.
    pub(super) struct DuelTally {
        pub(super) games: u64,
        #[serde(flatten)]
        pub(super) performance: Performance,
    }
}

impl DuelTally {
    pub(super) fn strength(&self, game: &impl Game) -> Strength {
        self.performance.strength(game.players() as f64, game.players())
    }
}

pub(super) struct Duel<'a, G: Studied> {
    pub(super) name: String,
    pub(super) game: &'a G,
    /// The second fills the other seats. Only the first may depend on earlier stages.
    pub(super) bots: [Profile<G>; 2],
    pub(super) deals: u64,
}

impl<G: Studied> Stage for Duel<'_, G> {
    type Tally = DuelTally;
    type Worker<'a>
        = Table<'a, G>
    where
        Self: 'a;

    fn name(&self) -> String {
        self.name.clone()
    }

    fn deals(&self) -> u64 {
        self.deals
    }

    fn block_deals(&self) -> u64 {
        deals_in_a_block(2 * self.bots[0].cost())
    }

    fn inputs(&self) -> String {
        self.bots[0].fingerprint()
    }

    fn worker<'a>(&'a self, context: &'a WorkerContext) -> Table<'a, G> {
        Table::new(self.game, &self.bots, context)
    }

    fn play(
        &self,
        table: &mut Table<'_, G>,
        deal: DealId,
        output: &mut Output<DuelTally>,
    ) -> Result<(), Halt> {
        let (players, luck) =
            (self.game.players(), Luck::new(self.game, self.game.start(), deal.seed));
        let mut sums = PerformanceSums::default();
        for seating in &Lineup::new(&[Entrant(0), Entrant(1)], players).seatings(deal.seed).games {
            let outcome = table.play(seating, &luck)?;
            for seat in Seat::all(players).filter(|&seat| seating[seat] == Entrant(0)) {
                sums.add(&outcome, seat, players, 1);
            }
            output.tally.games += 1;
        }
        output.tally.performance.add(sums);
        Ok(())
    }
}
