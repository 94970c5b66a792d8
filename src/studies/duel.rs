//! One bot against another on shared luck. A study gives the stage its entrants, and a function
//! that seats them on one deal and tallies the games.

use serde::Serialize;

use super::performance::{Performance, PerformanceSums, Strength};
use crate::arena::{
    DealId, Entrant, Halt, Lineup, Luck, Outline, OutsideEntrant, PlayDeal, Played, Seating, Stage,
    Table, WorkerContext, deals_in_a_block, one_against_all,
};
use crate::bots::Profile;
use crate::game::{Outcome, Seat};
use crate::games::Studied;
use crate::stats::{Tally, tally};

pub(super) struct DuelStage<'a, G: Studied, T> {
    pub(super) outline: Outline,
    /// Each has a table of its own, and they play every deal in turn.
    pub(super) tables: Vec<Entrants<'a, G>>,
    pub(super) tally: Box<TallyDeal<'a, G, T>>,
}

type TallyDeal<'a, G, T> = dyn Fn(&mut Deal<'_, '_, G>, &mut T) -> Result<(), Halt> + Sync + 'a;

/// One deal at one table. All its games have the same luck.
pub(super) struct Deal<'a, 't, G: Studied> {
    pub(super) id: DealId,
    /// Of the table, among those of the stage.
    pub(super) place: usize,
    pub(super) players: usize,
    /// Those played so far.
    pub(super) games: u64,
    pub(super) table: &'a mut Table<'t, G>,
    luck: Luck<G>,
}

impl<G: Studied> Deal<'_, '_, G> {
    /// How the seats of `side` did, over all rotations of a [`Lineup`] of `entrants`.
    pub(super) fn rotate(
        &mut self,
        entrants: &[Entrant],
        side: Entrant,
    ) -> Result<PerformanceSums, Halt> {
        let seatings = Lineup::new(entrants, self.players).seatings(self.id.seed);
        let mut sums = PerformanceSums::default();
        for seating in &seatings.games {
            let outcome = self.play(seating)?;
            for seat in Seat::all(self.players).filter(|&seat| seating[seat] == side) {
                sums.add(&outcome, seat, self.players, seatings.weight);
            }
        }
        Ok(sums)
    }

    /// The games in which `bot` holds each seat in turn order, and `rival` all the others.
    pub(super) fn in_each_seat(
        &mut self,
        bot: Entrant,
        rival: Entrant,
    ) -> Result<Vec<Outcome>, Halt> {
        Seat::all(self.players).map(|seat| self.play(&one_against_all(seat, bot, rival))).collect()
    }

    fn play(&mut self, seating: &Seating) -> Result<Outcome, Halt> {
        self.games += 1;
        self.table.play(seating, &self.luck)
    }
}

impl<G: Studied, T: Tally + 'static> Stage for DuelStage<'_, G, T> {
    type Tally = T;

    fn outline(&self) -> Outline {
        self.outline.clone()
    }

    fn worker<'a>(&'a self, context: &'a WorkerContext) -> PlayDeal<'a, T> {
        let mut tables: Vec<_> =
            self.tables.iter().map(|entrants| entrants.table(context)).collect();
        Box::new(move |id, output| {
            for (place, table) in tables.iter_mut().enumerate() {
                let luck = Luck::new(table.game, table.game.start(), id.seed);
                let players = table.game.players();
                let mut deal = Deal { id, place, players, games: 0, table, luck };
                (self.tally)(&mut deal, &mut output.tally)?;
                if self.tables.len() > 1 {
                    // Or each thread would keep copies of an outside bot running for every table.
                    table.close_pools();
                }
            }
            Ok(())
        })
    }
}

/// A game and the bots that may be seated at it.
pub(super) struct Entrants<'a, G: Studied> {
    pub(super) game: &'a G,
    pub(super) bots: Vec<Profile<G>>,
    /// A bot that moves for one of them.
    pub(super) outside: Option<(Entrant, &'a OutsideEntrant<G>)>,
}

impl<'a, G: Studied> Entrants<'a, G> {
    /// The [`tables`](DuelStage::tables) of a stage with one game and only built-in bots.
    pub(super) fn one_table(game: &'a G, bots: Vec<Profile<G>>) -> Vec<Self> {
        vec![Self { game, bots, outside: None }]
    }

    fn table<'t>(&'t self, context: &'t WorkerContext) -> Table<'t, G> {
        let table = Table::new(self.game, &self.bots, context);
        match self.outside {
            Some((entrant, bot)) => table.with_one(entrant, Some(bot)),
            None => table,
        }
    }
}

tally! {
    /// Of the bot on trial, summed over the seats of a deal.
    pub(super) struct TrialTally {
        games: u64,
        #[serde(flatten)]
        performance: Performance,
    }
}

/// How one bot did in each seat in turn, against a table of another.
#[derive(Serialize)]
pub(crate) struct Trial {
    pub(crate) deals: u64,
    #[serde(flatten)]
    pub(crate) strength: Strength,
    #[serde(skip)]
    pub(crate) games: u64,
    #[serde(skip)]
    pub(crate) partial: bool,
}

impl Trial {
    /// Only `bot` may depend on earlier stages.
    pub(super) fn stage<'a, G: Studied>(
        name: &str,
        game: &'a G,
        bot: &Profile<G>,
        rival: &Profile<G>,
        deals: u64,
    ) -> DuelStage<'a, G, TrialTally> {
        DuelStage {
            outline: Outline::new(name, deals, deals_in_a_block(2 * bot.cost()), bot.fingerprint()),
            tables: Entrants::one_table(game, vec![bot.clone(), rival.clone()]),
            tally: Box::new(|deal, tally| {
                tally.performance.add(deal.rotate(&[Entrant(0), Entrant(1)], Entrant(0))?);
                tally.games += deal.games;
                Ok(())
            }),
        }
    }

    pub(super) fn new(played: &Played<TrialTally>, players: usize) -> Self {
        Self {
            deals: played.deals,
            strength: played.tally.performance.strength(players as f64, players),
            games: played.tally.games,
            partial: played.partial,
        }
    }
}
