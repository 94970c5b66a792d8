//! Plays the fitted bot against its starting point on deals that the fit never saw.

use crate::arena::{
    DealId, Entrant, Halt, Lineup, Luck, Output, Stage, Stop, Table, deals_in_a_block,
};
use crate::bots::Profile;
use crate::game::Seat;
use crate::stats::{Moments, tally};
use crate::studies::Studied;

tally! {
    /// Of the fitted bot, summed over the seats of a deal.
    pub(super) struct Confirmed {
        pub(super) games: u64,
        pub(super) wins: Moments,
        pub(super) margin: Moments,
    }
}

pub(super) struct Confirmation<'a, G: Studied> {
    pub(super) game: &'a G,
    /// The fitted bot, then the one it started from, which fills the other seats.
    pub(super) bots: [Profile<G>; 2],
    pub(super) deals: u64,
}

impl<G: Studied> Stage for Confirmation<'_, G> {
    type Tally = Confirmed;
    type Worker<'a>
        = Table<'a, G>
    where
        Self: 'a;

    fn name(&self) -> String {
        "confirm".to_owned()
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

    fn worker<'a>(&'a self, stop: &'a Stop) -> Table<'a, G> {
        Table::new(self.game, &self.bots, stop)
    }

    fn play(
        &self,
        table: &mut Table<'_, G>,
        deal: DealId,
        output: &mut Output<Confirmed>,
    ) -> Result<(), Halt> {
        let (players, luck) =
            (self.game.players(), Luck::new(self.game, self.game.start(), deal.seed));
        let (mut wins, mut margin) = (0, 0);
        for seating in &Lineup::new(&[Entrant(0), Entrant(1)], players).seatings(deal.seed).games {
            let outcome = table.play(seating, &luck)?;
            for seat in Seat::all(players).filter(|&seat| seating[seat] == Entrant(0)) {
                wins += outcome.win_parts(seat);
                margin += outcome.scaled_margin(seat, players);
            }
            output.tally.games += 1;
        }
        output.tally.wins.add(wins);
        output.tally.margin.add(margin);
        Ok(())
    }
}
