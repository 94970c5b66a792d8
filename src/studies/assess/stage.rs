//! Plays each deal with the new tiles, and with as many ordinary ones, for each number of players.

use std::collections::BTreeMap;

use super::marks::{self, MarkTally};
use super::study::Pair;
use crate::arena::{Outline, PlayDeal, Stage, Table, WorkerContext, deals_in_a_block};
use crate::carcassonne::events::RuleEvent;
use crate::carcassonne::{Carcassonne, State};
use crate::game::{Event, Game, Measured, Seat};
use crate::stats::{Covariance, Named, Ratio, tally};
use crate::studies::cells::CellTables;
use crate::studies::course::Course;
use crate::studies::tile_luck::{Credits, TileLuck};

tally! {
    /// For one number of players.
    pub(crate) struct PairTally {
        pub(super) worth: TileLuck,
        /// By id, over its draws.
        pub(super) discards: BTreeMap<String, Ratio>,
        /// By measure: with the new tiles, then with ordinary ones.
        pub(super) aspects: Named<Covariance>,
        /// By name.
        pub(super) marks: BTreeMap<String, MarkTally>,
    }
}

pub(super) struct Round<'a> {
    pub(super) pairs: &'a [Pair],
    pub(super) name: String,
    pub(super) deals: u64,
    pub(super) inputs: String,
}

impl Stage for Round<'_> {
    /// By pair.
    type Tally = Vec<PairTally>;

    fn outline(&self) -> Outline {
        let cost = 2 * self.pairs.len() as u64 * self.pairs[0].with.cost();
        Outline::new(&self.name, self.deals, deals_in_a_block(cost / 16), self.inputs.clone())
    }

    fn worker<'a>(&'a self, context: &'a WorkerContext) -> PlayDeal<'a, Self::Tally> {
        let cells = self.pairs.iter().flat_map(|pair| [&pair.with, &pair.ordinary]);
        let mut tables = CellTables::new(cells.collect(), context);
        tables.keeps_outside_bots = true;
        Box::new(move |deal, output| {
            output.tally.resize_with(self.pairs.len(), PairTally::default);
            for (at, (pair, tally)) in self.pairs.iter().zip(&mut output.tally).enumerate() {
                let mut totals = vec![[0; 2]; pair.measures.len()];
                for (side, has_new_tiles) in [true, false].into_iter().enumerate() {
                    tables.play(2 * at + side, deal, &mut |table, everyone, state| {
                        let course = if has_new_tiles {
                            follow_tiles(table, state, tally)
                        } else {
                            Course::replay(table, state, |_, _| ())
                        };
                        for (totals, measure) in totals.iter_mut().zip(&pair.measures) {
                            totals[side] = measure.observe(table, &course, everyone)[0];
                        }
                    })?;
                }
                let columns =
                    tally.aspects.columns(pair.measures.iter().map(|measure| &measure.key));
                columns.zip(totals).for_each(|(column, totals)| column.add(&totals));
            }
            Ok(())
        })
    }
}

/// The id of each tile that fitted nowhere in the last game of `table`.
fn discarded<'a>(table: &Table<'a, Carcassonne>, state: &mut State) -> Vec<&'a str> {
    let game = table.game;
    if Seat::all(game.players()).all(|seat| table.state.players[seat].counts.discards == 0) {
        return Vec::new();
    }
    state.clone_from(game.start());
    let told = table.events.iter().flat_map(|&event| game.apply_and_tell(state, event));
    let id = |event| match event {
        RuleEvent::Discarded(_, kind) => Some(game.deck.kind(kind).tile.id.as_str()),
        _ => None,
    };
    told.filter_map(id).collect()
}

/// Adds the tiles of the last game of `table` to `tally`.
fn follow_tiles(
    table: &Table<'_, Carcassonne>,
    state: &mut State,
    tally: &mut PairTally,
) -> Course {
    let game = table.game;
    let mut draws = Vec::new();
    let mut credits = Credits::default();
    let course = Course::replay(table, state, |state, event| {
        if let Event::Draw(draw) = event {
            draws.extend(game.tile_drawn(state, draw));
        }
    });
    credits.add_game(&draws, &course.outcome, game.players());
    credits.add_to(&mut tally.worth);
    if game.marks.has_own() {
        marks::follow(table, state, &mut tally.marks);
    }
    let discarded = discarded(table, state);
    for (id, draws) in credits.draws() {
        let discards = discarded.iter().filter(|&&other| other == id).count();
        tally.discards.entry(id.to_owned()).or_default().add(discards as i64, draws);
    }
    course
}
