//! Plays a round of the rollouts by which `advise` ranks moves.

use crate::analysis::{Advised, Elimination, Rollouts};
use crate::arena::{
    Entrant, Luck, Outline, PlayDeal, Seating, Stage, Table, WorkerContext, deals_in_a_block,
};
use crate::chance::Seed;
use crate::game::Event;

impl<G: Advised> Stage for Elimination<'_, G> {
    type Tally = Rollouts;

    fn outline(&self) -> Outline {
        let cost = self.bot[0].cost() * self.running.len() as u64 / 4;
        Outline::new(&self.round_name(), self.next_deals, deals_in_a_block(cost), String::new())
    }

    fn worker<'a>(&'a self, context: &'a WorkerContext) -> PlayDeal<'a, Rollouts> {
        let mut table = Table::new(self.game, self.bot, context);
        Box::new(move |deal, output| {
            let mut guess = self.game.start().clone();
            let seat = self.seat;
            let mut rng = deal.seed.child(const { Seed::label("secrets") }).rng();
            self.game.sample(self.game.view(self.state, seat), &mut rng, &mut guess);
            let luck = Luck::new(self.game, &guess, deal.seed);
            let [mut margins, mut wins] = [(); 2].map(|()| vec![0; self.moves.len()]);
            output.tally.draws.resize(self.moves.len(), 0);
            for &at in &self.running {
                table.state.as_mut().clone_from(&guess);
                self.game.play(&mut table.state, self.moves[at]);
                let outcome = table.play_on(&Seating::from_fn(|_| Entrant(0)), &luck)?;
                let draws = table.events.iter().filter(|event| matches!(event, Event::Draw(_)));
                output.tally.draws[at] += draws.count() as u64;
                margins[at] = outcome.scaled_margin(seat, self.game.players());
                wins[at] = outcome.win_parts(seat);
            }
            output.tally.margins.add(&margins);
            output.tally.wins.add(&wins);
            Ok(())
        })
    }
}
