//! Plays in rounds, each of which doubles the deals so far, until the results are decided.
//!
//! The intervals allow for looking at the results after each.

use super::results::Results;
use super::stage::{PairTally, Round};
use super::study::{Assessment, Pair};
use crate::arena::{Played, RunError, Runner};
use crate::stats::Tally;

/// The deals of the first round, and the most of all rounds together.
#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    pub(crate) first: u64,
    pub(crate) most: u64,
}

impl Schedule {
    /// The deals of each round.
    fn sizes(self) -> impl Iterator<Item = u64> {
        let next = move |&(played, _): &(u64, u64)| {
            let more = played.min(self.most.saturating_sub(played));
            (more > 0).then_some((played + more, more))
        };
        std::iter::successors(Some((self.first, self.first)), next).map(|(_, size)| size)
    }

    /// How often the results are looked at.
    pub(crate) fn looks(self) -> usize {
        self.sizes().count()
    }
}

/// One comparison of a game with its control.
pub(super) struct Series<'a> {
    pub(super) study: &'a Assessment,
    pub(super) pairs: &'a [Pair],
    /// That of its first stage.
    pub(super) name: String,
    /// Whatever it takes from earlier series.
    pub(super) inputs: String,
    pub(super) schedule: Schedule,
    /// So many series share one chance of error.
    pub(super) among: usize,
}

impl Series<'_> {
    pub(super) fn round(&self, number: usize, deals: u64) -> Round<'_> {
        let name =
            if number == 0 { self.name.clone() } else { format!("{}-{}", self.name, number + 1) };
        Round { pairs: self.pairs, name, deals, inputs: self.inputs.clone() }
    }

    /// Every look has its share of the chance of error, so stopping at any of them is safe.
    pub(super) fn play(
        &self,
        runner: &Runner,
        is_decided: impl Fn(&Results) -> bool,
    ) -> Result<Results, RunError> {
        let looks = self.among * self.schedule.looks();
        let results =
            |all: &Played<Vec<PairTally>>| Results::new(self.study, self.pairs, all, looks);
        let mut all = Played::<Vec<PairTally>>::nothing();
        for (number, deals) in self.schedule.sizes().enumerate() {
            let played = runner.run(&self.round(number, deals))?;
            all.tally.merge(&played.tally);
            all.deals += played.deals;
            all.partial = played.partial;
            if all.partial || is_decided(&results(&all)) {
                break;
            }
        }
        Ok(results(&all))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounds_double_the_deals_up_to_the_limit() {
        let sizes = |first, most| Schedule { first, most }.sizes().collect::<Vec<_>>();
        assert_eq!(sizes(10, 70), [10, 10, 20, 30]);
        assert_eq!(sizes(10, 10), [10]);
        assert_eq!(sizes(10, 3), [10]);
    }
}
