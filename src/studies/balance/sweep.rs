//! Plays every cell on the same deals.

use super::Balance;
use super::cell::Cell;
use super::design::Layout;
use super::rows::RowFiles;
use crate::arena::{
    DealId, Games, Halt, Luck, MOST_IDLE_COPIES, Output, Seating, Stage, Stream, Table,
    WorkerContext, deals_in_a_block,
};
use crate::game::{BySeat, Event, Next, Seat, SeatSet};
use crate::games::Studied;
use crate::stats::{Covariance, Histogram, Moments, Named, tally};
use crate::studies::course::Course;
use crate::studies::performance::{Performance, PerformanceSums};
use crate::studies::tile_luck::{Credits, TileLuck};

tally! {
    pub(super) struct SeatTally {
        #[serde(flatten)]
        pub(super) performance: Performance,
        /// Summed over the games of a deal.
        pub(super) score: Moments,
    }
}

tally! {
    pub(super) struct CellTally {
        pub(super) seats: Vec<SeatTally>,
        pub(super) winning_margins: Histogram,
        pub(super) tiles: TileLuck,
    }
}

tally! {
    pub(super) struct SweepTally {
        pub(super) cells: Vec<CellTally>,
        /// By trial and measure: total and cases, then those of the baseline.
        pub(super) pairs: Vec<Named<Covariance>>,
        /// The total and cases of the main measure in each cell, for any other comparison.
        pub(super) main: Covariance,
    }
}

pub(super) struct Sweep<'a, G: Studied> {
    pub(super) study: &'a Balance<G>,
    name: &'static str,
    pub(super) layout: Layout,
    pub(super) cells: Vec<&'a Cell<G>>,
    rows: RowFiles,
    tile_luck: bool,
    /// Whether their copies, one for each seat of each cell, are few enough to wait for the next deal.
    keeps_outside_bots: bool,
}

pub(super) struct Worker<'a, G: Studied> {
    tables: Vec<Table<'a, G>>,
    replayed: Box<G::State>,
    /// Of the deal in hand, by cell and measure.
    observed: Vec<Vec<[i64; 2]>>,
}

impl<'a, G: Studied> Sweep<'a, G> {
    /// The whole study, on `cells`: its own, or those with refitted bots.
    pub(super) fn new(study: &'a Balance<G>, cells: &'a [Cell<G>]) -> Self {
        let (layout, cells) = (study.layout.clone(), Vec::from_iter(cells));
        let rows = RowFiles::new(&study.plan.rows, &layout, &cells);
        let outside = cells.iter().filter(|cell| cell.outside.is_some());
        let copies: usize = outside.map(|cell| cell.game.players()).sum();
        let (tile_luck, keeps_outside_bots) = (study.plan.tile_luck, copies <= MOST_IDLE_COPIES);
        Self { study, name: "variants", layout, cells, rows, tile_luck, keeps_outside_bots }
    }

    /// One trial for each condition, on other deals.
    pub(super) fn confirming(&self, chosen: &[super::design::Trial]) -> Self {
        let (layout, kept) = self.layout.only(chosen);
        let cells = kept.into_iter().map(|cell| self.cells[cell]).collect();
        Self {
            name: "confirm",
            layout,
            cells,
            rows: RowFiles::default(),
            tile_luck: false,
            ..*self
        }
    }

    pub(super) fn games_a_deal(&self) -> u64 {
        self.cells.iter().map(|cell| cell.games_a_deal()).sum()
    }

    pub(super) fn games(&self) -> Games {
        Games::Exactly(self.games_a_deal())
    }

    fn play_cell(
        &self,
        at: usize,
        worker: &mut Worker<'_, G>,
        deal: DealId,
        output: &mut Output<SweepTally>,
    ) -> Result<(), Halt> {
        let (cell, table, observed) =
            (self.cells[at], &mut worker.tables[at], &mut worker.observed[at]);
        let (game, players) = (&*cell.game, cell.game.players());
        let luck = Luck::new(game, game.start(), deal.seed);
        let (tally, mut by_seat) =
            (&mut output.tally.cells[at], BySeat::<(PerformanceSums, i64)>::default());
        let mut credits = Credits::default();
        observed.fill([0; 2]);
        for seating in &cell.lineup().seatings(deal.seed).games {
            let (outcome, followed) = (table.play(seating, &luck)?, followed(cell, seating));
            let (mut draws, mut decisions) = (Vec::new(), Vec::new());
            let course = Course::replay(table, &mut worker.replayed, |state, event| match event {
                Event::Draw(draw) if self.tile_luck => draws.extend(game.tile_drawn(state, draw)),
                Event::Move(choice) if self.rows.has_decisions() => {
                    if let (Next::Move(seat), Some(values)) =
                        (game.next(state), game.decision(state, choice))
                    {
                        decisions.push((seat, game.turns(state), values));
                    }
                }
                _ => {}
            });
            for (sums, measure) in observed.iter_mut().zip(&self.study.measures) {
                add(sums, measure.observe(table, &course, followed));
            }
            for seat in Seat::all(players) {
                let (performance, score) = &mut by_seat[seat];
                performance.add(&outcome, seat, players, 1);
                *score += i64::from(outcome.scores[seat]);
            }
            tally.winning_margins.add(course.winning_margin(players));
            credits.add_game(&draws, &outcome, players);
            self.rows.write((at, deal, followed), table, &course, &decisions, &mut output.rows);
        }
        tally.seats.resize_with(players, SeatTally::default);
        for (seat, SeatTally { performance, score }) in Seat::all(players).zip(&mut tally.seats) {
            performance.add(by_seat[seat].0);
            score.add(by_seat[seat].1);
        }
        credits.add_to(&mut tally.tiles);
        if !self.keeps_outside_bots {
            table.close_pools();
        }
        Ok(())
    }
}

/// The focal bot's seat, or all seats if no bot is focal.
fn followed<G: Studied>(cell: &Cell<G>, seating: &Seating) -> SeatSet {
    Seat::all(cell.game.players()).filter(|&seat| seating[seat] == cell.focal()).collect()
}

fn add<const N: usize>(sums: &mut [i64; N], values: [i64; N]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
}

impl<G: Studied> Stage for Sweep<'_, G> {
    type Tally = SweepTally;
    type Worker<'a>
        = Worker<'a, G>
    where
        Self: 'a;

    fn name(&self) -> String {
        self.name.to_owned()
    }

    fn deals(&self) -> u64 {
        self.study.deals
    }

    fn block_deals(&self) -> u64 {
        let cost = |cell: &&Cell<G>| cell.games_a_deal() * cell.cost();
        // A tally is large, so a block is made longer than most.
        deals_in_a_block(self.cells.iter().map(cost).sum::<u64>() / 4)
    }

    fn inputs(&self) -> String {
        let trials = self.layout.trials().map(|trial| format!("{} ", self.layout.cell(trial)));
        trials.chain(self.cells.iter().map(|cell| cell.identity())).collect()
    }

    fn streams(&self) -> Vec<Stream> {
        self.rows.streams::<G>()
    }

    fn worker<'a>(&'a self, context: &'a WorkerContext) -> Worker<'a, G> {
        Worker {
            tables: self
                .cells
                .iter()
                .map(|cell| cell.table(&cell.game, &cell.bots, context))
                .collect(),
            replayed: Box::new(self.cells[0].game.start().clone()),
            observed: vec![vec![[0; 2]; self.study.measures.len()]; self.cells.len()],
        }
    }

    fn play(
        &self,
        worker: &mut Worker<'_, G>,
        deal: DealId,
        output: &mut Output<SweepTally>,
    ) -> Result<(), Halt> {
        output.tally.cells.resize_with(self.cells.len(), CellTally::default);
        (0..self.cells.len()).try_for_each(|at| self.play_cell(at, worker, deal, output))?;
        let (layout, observed, tally) = (&self.layout, &worker.observed, &mut output.tally);
        tally.pairs.resize_with(layout.trials().count(), Named::default);
        for (trial, pairs) in layout.trials().zip(&mut tally.pairs) {
            let [own, baseline] = [trial, trial.baseline()].map(|it| &observed[layout.cell(it)]);
            let pairs = pairs.columns(self.study.measures.iter().map(|measure| &measure.key));
            for ((pair, &own), &baseline) in pairs.zip(own).zip(baseline) {
                pair.add([own, baseline].as_flattened());
            }
        }
        tally.main.add(&Vec::from_iter(observed.iter().flat_map(|cell| cell[self.study.main])));
        Ok(())
    }
}
