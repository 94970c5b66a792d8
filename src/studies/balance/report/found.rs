//! The opening sentence of a search. Its sizes are from the fresh deals alone.

use super::labels::phrase;
use super::search::Search;
use super::words::{about, extremes, rough_level};
use crate::studies::balance::change::number;
use crate::studies::balance::design::Trial;
use crate::studies::balance::find::Target;
use crate::studies::balance::verdict::Fairness;
use crate::studies::findings::words::{capital, rough_limit};

impl Search<'_> {
    pub(super) fn openings(&self) -> Vec<String> {
        let (measure, chosen) = (self.sweep.measure(), self.measured());
        let about = about(measure);
        if chosen.is_empty() {
            return vec![format!(
                "{} could not be measured: no game had a case to count.",
                capital(&about)
            )];
        }
        let (subject, aim) = match self.goal.target {
            Target::EqualSeats => ("the seats".to_owned(), "are most even".to_owned()),
            Target::Highest => (about, "is highest".to_owned()),
            Target::Lowest => (about, "is lowest".to_owned()),
            Target::Value(it) => (about, format!("comes nearest to {}", measure.unit().number(it))),
        };
        let result = self.result(&chosen);
        if chosen.iter().all(|it| self.all_tie(it)) {
            return vec![
                format!(
                    "The values tried cannot be told apart for {subject}: with one of them, {result}."
                ),
                format!("The values tried cannot be told apart: with one of them, {result}."),
            ];
        }
        let is_tied = chosen.iter().any(|it| !self.tied(it).is_empty());
        let start = format!("{} {aim}", capital(&subject));
        let tied = if is_tied { ", though not clearly" } else { "" };
        let depending = format!("depending on {}", self.labels.varying);
        let mut with = Vec::new();
        if chosen.iter().all(|it| it.variant == chosen[0].variant) {
            with.push(format!(" with {}", self.labels.variant(chosen[0].variant)));
        } else {
            with.extend(self.range(&chosen).into_iter().flat_map(|range| {
                [format!(" with {range}, {depending}"), format!(" with {range}")]
            }));
            with.push(format!(" at different values, {depending}"));
        }
        let wordings = with.into_iter().map(|with| format!("{start}{with}{tied}: {result}."));
        wordings.chain([format!("With the value chosen, {result}.")]).collect()
    }

    /// The setting from the least value chosen to the greatest, if they are numbers.
    fn range(&self, chosen: &[Trial]) -> Option<String> {
        let value = |trial: Trial| number(self.goal.value(trial.variant));
        chosen.iter().try_for_each(|&trial| value(trial).map(drop))?;
        let [low, high] = extremes(chosen, |trial| value(trial).unwrap_or(0.0));
        Some(phrase(&self.goal.setting, &format!("{} to {}", self.value(&low), self.value(&high))))
    }

    /// What the fresh deals show.
    fn result(&self, chosen: &[Trial]) -> String {
        let verdicts = Vec::from_iter(chosen.iter().filter_map(|it| self.verdict(it)));
        let misses = verdicts.contains(&Fairness::Unfair);
        if self.goal.target == Target::EqualSeats {
            let reach = |trial: &Trial| {
                let even = self.fresh.even_share(trial.baseline());
                self.fresh.seats(trial.baseline()).into_iter().map(move |seat| {
                    Some((seat.win_rate.low? - even).abs().max((seat.win_rate.high? - even).abs()))
                })
            };
            let reach = chosen.iter().flat_map(reach).try_fold(0.0, |most, it| Some(it?.max(most)));
            return match reach.map(|reach| rough_limit(100.0 * reach)) {
                None => "fresh deals were too few to confirm it".to_owned(),
                Some(reach) if misses => {
                    format!("they stay unfair, by up to {reach} percentage points of wins")
                }
                Some(reach) => {
                    format!("every seat then wins within {reach} percentage points of even")
                }
            };
        }
        let known =
            Vec::from_iter(chosen.iter().copied().filter(|it| self.figure(it).mean.is_some()));
        if known.is_empty() {
            return "fresh deals had no case to count".to_owned();
        }
        let ends = extremes(&known, |it| self.figure(&it).mean.unwrap_or(0.0));
        let [low, high] = ends.map(|it| rough_level(self.sweep.measure(), &self.figure(&it)));
        let size = if low == high { format!("about {low}") } else { format!("{low} to {high}") };
        format!("fresh deals give {size}{}", if misses { ", off the target" } else { "" })
    }
}
