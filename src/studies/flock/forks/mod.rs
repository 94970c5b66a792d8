//! The stage that forks self-play at its flock choices.

mod estimator;
mod tally;
#[cfg(test)]
mod tests;

use estimator::Explorer;
pub(super) use estimator::{DEVICES, Fork, UNIT};
pub(crate) use tally::Gained;
pub(super) use tally::{ForkTally, Gains};

use super::study::{Bot, Flock};
use crate::arena::{Luck, Outline, PlayDeal, Stage, Table, WorkerContext};
use crate::bots::flock_rule::{FlockRule, LoneFlock};
use crate::game::{BySeat, Game};

/// One deal in so many pays for the comparison of estimators in a full map.
const COMPARED_EVERY: u64 = 4;

/// Small flocks are common and their answer is plain, so few of them are forked. The rate changes
/// only between rows of the map, which leaves the mix within a cell as it is.
fn one_in(sheep: u32) -> u32 {
    match sheep {
        ..=2 => 6,
        3..=4 => 3,
        5..=8 => 2,
        9.. => 1,
    }
}

pub(super) struct Forks<'a> {
    study: &'a Flock,
    name: String,
    /// Plays every seat of every branch.
    bot: [Bot; 1],
}

impl<'a> Forks<'a> {
    pub(super) fn new(study: &'a Flock, name: impl Into<String>, policy: FlockRule) -> Self {
        Self { study, name: name.into(), bot: [study.bot_with("", policy)] }
    }
}

impl Stage for Forks<'_> {
    type Tally = ForkTally;

    fn outline(&self) -> Outline {
        self.study.outline(&self.name, 16, &self.bot)
    }

    fn worker<'a>(&'a self, context: &'a WorkerContext) -> PlayDeal<'a, ForkTally> {
        let games = std::iter::once(&self.study.game).chain(&self.study.other_games);
        let mut tables: Vec<_> = games.map(|game| Table::new(game, &self.bot, context)).collect();
        Box::new(move |deal, output| {
            // Every third deal goes to the other numbers of players, in turn.
            let others = tables.len() as u64 - 1;
            let is_main = others == 0 || deal.number % 3 != 2;
            let table =
                &mut tables[if is_main { 0 } else { 1 + deal.number / 3 % others } as usize];
            let game = table.game;
            let plan = &self.study.plan;
            let luck = &Luck::new(game, game.start(), deal.seed);
            let mut rng = deal.seed.named("forks").rng();
            let largest = u32::from(LoneFlock::new(&game.rules, 0).herd_at());
            let grows_to = BySeat::from_fn(|_| rng.below(largest + 1));
            let compares_devices =
                plan.full_map && is_main && deal.number.is_multiple_of(COMPARED_EVERY);
            let mut forks = Vec::new();
            Explorer { table, luck, rng, grows_to, one_in, compares_devices }
                .walk(game.start(), &mut forks)?;
            output.tally.add(&forks, is_main);
            if plan.fit {
                output.tally.evidence.add(&forks, is_main, &self.bot[0].style.flock);
            }
            Ok(())
        })
    }
}
