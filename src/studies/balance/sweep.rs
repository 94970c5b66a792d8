//! Plays every cell on the same deals.

use super::Balance;
use super::design::{Layout, Trial};
use super::rows::RowFiles;
use crate::arena::{DealId, Halt, Outline, Output, PlayDeal, Stage, WorkerContext};
use crate::game::{BySeat, Event, Next, Seat};
use crate::games::Studied;
use crate::stats::{Covariance, Histogram, Moments, Named, tally};
use crate::studies::cells::{Cell, CellTables, block_deals};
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
}

impl<'a, G: Studied> Sweep<'a, G> {
    /// The whole study, on `cells`: its own, or those with refitted bots.
    pub(super) fn new(study: &'a Balance<G>, cells: &'a [Cell<G>]) -> Self {
        let layout = study.layout.clone();
        let cells: Vec<_> = cells.iter().collect();
        let rows = RowFiles::new(&study.plan.rows, &layout, &cells);
        Self { study, name: "variants", layout, cells, rows, tile_luck: study.plan.tile_luck }
    }

    /// One trial for each setup, on other deals.
    pub(super) fn confirming(&self, chosen: &[Trial]) -> Self {
        let (layout, kept) = self.layout.only(chosen);
        let cells = kept.into_iter().map(|cell| self.cells[cell]).collect();
        let rows = RowFiles::default();
        Self { study: self.study, name: "confirm", layout, cells, rows, tile_luck: false }
    }

    pub(super) fn games_a_deal(&self) -> u64 {
        self.cells.iter().map(|cell| cell.games_a_deal()).sum()
    }

    /// Returns the total and cases of each measure.
    fn play_cell(
        &self,
        at: usize,
        tables: &mut CellTables<'_, G>,
        deal: DealId,
        output: &mut Output<SweepTally>,
    ) -> Result<Vec<[i64; 2]>, Halt> {
        let players = self.cells[at].game.players();
        let tally = &mut output.tally.cells[at];
        let mut observed = vec![[0; 2]; self.study.measures.len()];
        let mut by_seat = BySeat::<(PerformanceSums, i64)>::default();
        let mut credits = Credits::default();
        tables.play(at, deal, &mut |table, followed, replayed| {
            let game = table.game;
            let mut draws = Vec::new();
            let mut decisions = Vec::new();
            let course = Course::replay(table, replayed, |state, event| match event {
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
                let [total, cases] = measure.observe(table, &course, followed);
                *sums = [sums[0] + total, sums[1] + cases];
            }
            for seat in Seat::all(players) {
                let (performance, score) = &mut by_seat[seat];
                performance.add(&course.outcome, seat, players, 1);
                *score += i64::from(course.outcome.scores[seat]);
            }
            tally.winning_margins.add(course.winning_margin(players));
            credits.add_game(&draws, &course.outcome, players);
            self.rows.write((at, deal, followed), table, &course, &decisions, &mut output.rows);
        })?;
        tally.seats.resize_with(players, SeatTally::default);
        for (seat, SeatTally { performance, score }) in Seat::all(players).zip(&mut tally.seats) {
            performance.add(by_seat[seat].0);
            score.add(by_seat[seat].1);
        }
        credits.add_to(&mut tally.tiles);
        Ok(observed)
    }
}

impl<G: Studied> Stage for Sweep<'_, G> {
    type Tally = SweepTally;

    fn outline(&self) -> Outline {
        let trials = self.layout.trials().map(|trial| format!("{} ", self.layout.cell(trial)));
        let inputs = trials.chain(self.cells.iter().map(|cell| cell.identity())).collect();
        let block_deals = block_deals(self.cells.iter().copied());
        let outline = Outline::new(self.name, self.study.deals, block_deals, inputs);
        Outline { streams: self.rows.streams::<G>(), ..outline }
    }

    fn worker<'a>(&'a self, context: &'a WorkerContext) -> PlayDeal<'a, SweepTally> {
        let mut tables = CellTables::new(self.cells.clone(), context);
        Box::new(move |deal, output| {
            output.tally.cells.resize_with(self.cells.len(), CellTally::default);
            let play = |at| self.play_cell(at, &mut tables, deal, output);
            let observed = (0..self.cells.len()).map(play).collect::<Result<Vec<_>, _>>()?;
            let layout = &self.layout;
            let tally = &mut output.tally;
            tally.pairs.resize_with(layout.trials().count(), Named::default);
            for (trial, pairs) in layout.trials().zip(&mut tally.pairs) {
                let [own, baseline] =
                    [trial, trial.baseline()].map(|trial| &observed[layout.cell(trial)]);
                let pairs = pairs.columns(self.study.measures.iter().map(|measure| &measure.key));
                for ((pair, &own), &baseline) in pairs.zip(own).zip(baseline) {
                    pair.add([own, baseline].as_flattened());
                }
            }
            tally
                .main
                .add(&observed.iter().flat_map(|cell| cell[self.study.main]).collect::<Vec<_>>());
            Ok(())
        })
    }
}
