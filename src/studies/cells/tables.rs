//! Plays several cells on each deal, each as it is or with ordinary tiles added or taken out.

use super::{Cell, RIVAL};
use crate::arena::{DealId, Halt, Lineup, Luck, MOST_IDLE_COPIES, RunError, Table, WorkerContext};
use crate::game::{Game, Seat, SeatSet};
use crate::games::Studied;

/// Takes a finished game's table, the focal bot's seat or else all seats, and a state to replay it in.
type SeeGame<'s, 'a, G> = dyn FnMut(&Table<'a, G>, SeatSet, &mut <G as Game>::State) + 's;

/// One thread's.
pub(crate) struct CellTables<'a, G: Studied> {
    cells: Vec<&'a Cell<G>>,
    /// Whether their copies, one for each seat of each cell, wait for the next deal.
    pub(crate) keeps_outside_bots: bool,
    context: &'a WorkerContext,
    /// The last one of each cell. A control needs another whenever its game changes.
    tables: Vec<Option<Table<'a, G>>>,
    replayed: Box<G::State>,
}

impl<'a, G: Studied> CellTables<'a, G> {
    pub(crate) fn new(cells: Vec<&'a Cell<G>>, context: &'a WorkerContext) -> Self {
        let outside = cells.iter().filter(|cell| cell.outside.is_some());
        let copies: usize = outside.map(|cell| cell.game.players()).sum();
        Self {
            keeps_outside_bots: copies <= MOST_IDLE_COPIES,
            context,
            tables: cells.iter().map(|_| None).collect(),
            replayed: Box::new(cells[0].game.start().clone()),
            cells,
        }
    }

    /// Plays cell number `at` in each seating, and shows each game to `see`.
    pub(crate) fn play(
        &mut self,
        at: usize,
        deal: DealId,
        see: &mut SeeGame<'_, 'a, G>,
    ) -> Result<(), Halt> {
        let cell = self.cells[at];
        let game = match &cell.controls {
            Some(controls) => controls.game(deal).map_err(RunError::from)?,
            None => &*cell.game,
        };
        self.tables[at].take_if(|table| !std::ptr::eq(table.game, game));
        let outside = cell.outside.as_ref().map(|bot| &bot.entrant);
        let new_table = || Table::new(game, &cell.bots, self.context).with_one(RIVAL, outside);
        let table = self.tables[at].get_or_insert_with(new_table);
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
