//! Plays each deal with the new tiles, and with as many ordinary ones, for each number of players.

use std::collections::BTreeMap;

use super::Assessment;
use crate::arena::{
    DealId, Entrant, Halt, Luck, Output, Seating, Stage, Table, WorkerContext, deals_in_a_block,
};
use crate::carcassonne::events::RuleEvent;
use crate::carcassonne::{Carcassonne, State};
use crate::game::{Event, Game, Measured, Outcome, Seat};
use crate::input::InputError;
use crate::stats::{Covariance, Named, Ratio, tally};
use crate::studies::controls::Controls;
use crate::studies::course::Course;
use crate::studies::tile_luck::{Credits, TileLuck};

tally! {
    /// For one number of players.
    pub(super) struct PairTally {
        pub(super) worth: TileLuck,
        /// By id, over its draws.
        pub(super) discards: BTreeMap<String, Ratio>,
        /// By measure: with the new tiles, then with ordinary ones.
        pub(super) aspects: Named<Covariance>,
    }
}

pub(super) struct WithAndWithout<'a> {
    study: &'a Assessment,
    /// By pair.
    controls: Vec<Controls<'a, Carcassonne>>,
}

pub(super) struct Worker<'a> {
    stage: &'a WithAndWithout<'a>,
    context: &'a WorkerContext,
    /// By pair: for the game with the new tiles, and for the last one with ordinary tiles.
    tables: Vec<(Table<'a, Carcassonne>, Option<Table<'a, Carcassonne>>)>,
    replayed: Box<State>,
}

impl<'a> WithAndWithout<'a> {
    pub(super) fn new(study: &'a Assessment) -> Result<Self, InputError> {
        Ok(Self {
            study,
            controls: InputError::collect(study.pairs.iter().map(|it| it.controls()))?,
        })
    }

    fn table<'t>(
        &'t self,
        game: &'t Carcassonne,
        context: &'t WorkerContext,
    ) -> Table<'t, Carcassonne> {
        let Assessment { bot, outside, .. } = self.study;
        Table::new(game, std::slice::from_ref(bot), context)
            .with_one(Entrant(0), outside.as_ref().map(|bot| &bot.entrant))
    }
}

fn play(table: &mut Table<'_, Carcassonne>, deal: DealId) -> Result<Outcome, Halt> {
    table.play(&Seating::default(), &Luck::new(table.game, table.game.start(), deal.seed))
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
    let (game, mut draws, mut credits) = (table.game, Vec::new(), Credits::default());
    let course = Course::replay(table, state, |state, event| {
        if let Event::Draw(draw) = event {
            draws.extend(game.tile_drawn(state, draw));
        }
    });
    credits.add_game(&draws, &course.outcome, game.players());
    credits.add_to(&mut tally.worth);
    let discarded = discarded(table, state);
    for (id, draws) in credits.draws() {
        let discards = discarded.iter().filter(|&&other| other == id).count();
        tally.discards.entry(id.to_owned()).or_default().add(discards as i64, draws);
    }
    course
}

impl Stage for WithAndWithout<'_> {
    /// By pair.
    type Tally = Vec<PairTally>;
    type Worker<'a>
        = Worker<'a>
    where
        Self: 'a;

    fn name(&self) -> String {
        "tiles".to_owned()
    }

    fn deals(&self) -> u64 {
        self.study.deals
    }

    fn block_deals(&self) -> u64 {
        // A tally is large, so a block is made longer than most.
        deals_in_a_block(self.study.games_a_deal() * self.study.cost / 16)
    }

    fn worker<'a>(&'a self, context: &'a WorkerContext) -> Worker<'a> {
        let pairs = &self.study.pairs;
        let tables = pairs.iter().map(|pair| (self.table(&pair.with, context), None)).collect();
        Worker { stage: self, context, tables, replayed: Box::new(pairs[0].with.start().clone()) }
    }

    fn play(
        &self,
        Worker { stage, context, tables, replayed }: &mut Worker<'_>,
        deal: DealId,
        output: &mut Output<Self::Tally>,
    ) -> Result<(), Halt> {
        output.tally.resize_with(tables.len(), PairTally::default);
        let (stage, context) = (*stage, *context);
        let pairs = stage.study.pairs.iter().zip(&stage.controls);
        for (((table, last), (pair, controls)), tally) in
            tables.iter_mut().zip(pairs).zip(&mut output.tally)
        {
            let control = controls.table(deal, last, |game| stage.table(game, context))?;
            play(table, deal)?;
            play(control, deal)?;
            let games = [
                (&*table, follow_tiles(table, replayed, tally)),
                (&*control, Course::replay(control, replayed, |_, _| ())),
            ];
            let everyone = Seat::all(table.game.players()).collect();
            let columns = tally.aspects.columns(pair.measures.iter().map(|measure| &measure.key));
            for (totals, measure) in columns.zip(&pair.measures) {
                totals.add(
                    &games
                        .each_ref()
                        .map(|(table, course)| measure.observe(table, course, everyone)[0]),
                );
            }
        }
        Ok(())
    }
}
