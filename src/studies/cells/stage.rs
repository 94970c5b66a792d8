//! Plays several cells on each deal, each as it is or with ordinary tiles added or taken out.

use super::{Cell, Controls, RIVAL};
use crate::arena::{
    DealId, Halt, Lineup, Luck, MOST_IDLE_COPIES, Outline, Output, PlayDeal, RunError, Stage,
    Table, WorkerContext, deals_in_a_block,
};
use crate::game::{Seat, SeatSet};
use crate::games::Studied;
use crate::stats::Tally;

/// A cell, and the games that take the place of its own if it is a control.
type Entry<'a, G> = (&'a Cell<G>, Option<Controls<'a, G>>);
type TallyDeal<'a, G, T> =
    dyn Fn(&mut CellTables<'_, G>, DealId, &mut Output<T>) -> Result<(), Halt> + Sync + 'a;

pub(crate) struct CellStage<'a, G: Studied, T> {
    pub(crate) outline: Outline,
    /// Whether their copies, one for each seat of each cell, wait for the next deal.
    pub(crate) keeps_outside_bots: bool,
    cells: Vec<Entry<'a, G>>,
    tally: Box<TallyDeal<'a, G, T>>,
}

impl<'a, G: Studied, T> CellStage<'a, G, T> {
    pub(crate) fn new(
        name: &'static str,
        deals: u64,
        cells: Vec<Entry<'a, G>>,
        tally: Box<TallyDeal<'a, G, T>>,
    ) -> Self {
        let cost: u64 = cells.iter().map(|(cell, _)| cell.games_a_deal() * cell.cost()).sum();
        let outside = cells.iter().filter(|(cell, _)| cell.outside.is_some());
        let copies: usize = outside.map(|(cell, _)| cell.game.players()).sum();
        Self {
            // A tally is large, so a block is made longer than most.
            outline: Outline::new(name, deals, deals_in_a_block(cost / 4), String::new()),
            keeps_outside_bots: copies <= MOST_IDLE_COPIES,
            cells,
            tally,
        }
    }

    pub(crate) fn games_a_deal(&self) -> u64 {
        self.cells.iter().map(|(cell, _)| cell.games_a_deal()).sum()
    }
}

/// One thread's.
pub(crate) struct CellTables<'a, G: Studied> {
    cells: &'a [Entry<'a, G>],
    keeps_outside_bots: bool,
    context: &'a WorkerContext,
    /// The last one of each cell. A control needs another whenever its game changes.
    tables: Vec<Option<Table<'a, G>>>,
    replayed: Box<G::State>,
}

impl<'a, G: Studied> CellTables<'a, G> {
    /// Plays cell number `at` in each seating. After each game, `see` is shown the table, the focal
    /// bot's seat or else all seats, and a state to replay the game in.
    pub(crate) fn play(
        &mut self,
        at: usize,
        deal: DealId,
        see: &mut dyn FnMut(&Table<'a, G>, SeatSet, &mut G::State),
    ) -> Result<(), Halt> {
        let (cell, controls) = &self.cells[at];
        let game = match controls {
            Some(controls) => controls.game(deal).map_err(RunError::from)?,
            None => &*cell.game,
        };
        self.tables[at].take_if(|table| !std::ptr::eq(table.game, game));
        let table =
            self.tables[at].get_or_insert_with(|| cell.table(game, &cell.bots, self.context));
        let luck = Luck::new(game, game.start(), deal.seed);
        let lineup = Lineup::new(&[cell.focal(), RIVAL], game.players());
        for seating in &lineup.seatings(deal.seed).games {
            table.play(seating, &luck)?;
            let followed = Seat::all(game.players()).filter(|&seat| seating[seat] == cell.focal());
            see(table, followed.collect(), &mut self.replayed);
        }
        if !self.keeps_outside_bots {
            table.close_pools();
        }
        Ok(())
    }
}

impl<G: Studied, T: Tally + 'static> Stage for CellStage<'_, G, T> {
    type Tally = T;

    fn outline(&self) -> Outline {
        self.outline.clone()
    }

    fn worker<'a>(&'a self, context: &'a WorkerContext) -> PlayDeal<'a, T> {
        let mut tables = CellTables {
            cells: &self.cells,
            keeps_outside_bots: self.keeps_outside_bots,
            context,
            tables: self.cells.iter().map(|_| None).collect(),
            replayed: Box::new(self.cells[0].0.game.start().clone()),
        };
        Box::new(move |deal, output| (self.tally)(&mut tables, deal, output))
    }
}
