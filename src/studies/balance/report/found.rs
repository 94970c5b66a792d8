//! The opening sentence of a search. Its sizes are from the fresh deals alone.

use super::accord::{self, Accord};
use super::labels::phrase;
use super::search::Search;
use super::words::{about, extremes, is_loose, rough_level};
use crate::report::findings::precision::{self, TOO_FEW};
use crate::studies::balance::change::number;
use crate::studies::balance::design::Trial;
use crate::studies::balance::find::Target;
use crate::studies::balance::verdict::Fairness;
use crate::words::{capital, rough_limit};

impl Search<'_> {
    pub(super) fn openings(&self) -> Vec<String> {
        let measure = self.sweep.measure();
        let mut chosen = self.measured();
        let about = about(measure);
        if chosen.is_empty() {
            return vec![format!(
                "{} could not be measured: no game had a case to count.",
                capital(&about)
            )];
        }
        let bot = self.labels.bot_of(chosen[0]);
        chosen.retain(|&trial| self.labels.bot_of(trial) == bot);
        let (subject, aim) = match self.goal.target {
            Target::EqualSeats => ("the seats".to_owned(), "are most even".to_owned()),
            Target::Highest => (about, "is highest".to_owned()),
            Target::Lowest => (about, "is lowest".to_owned()),
            Target::Value(it) => (about, format!("comes nearest to {}", measure.unit().number(it))),
        };
        if self.has_too_few_games(&chosen) {
            return vec![
                format!("{TOO_FEW} with which value {subject} {aim}."),
                format!("{TOO_FEW} which value is best."),
            ];
        }
        let result = self.result(&chosen) + &self.accord(&chosen);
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
            let values = self.values(&chosen);
            with.extend(values.iter().map(|values| format!(" with {values}, {depending}")));
            // A range would read as an interval without the words that say what it runs over.
            let pair = values.filter(|values| values.contains(" or "));
            with.extend(pair.map(|pair| format!(" with {pair}")));
            with.push(format!(" at different values, {depending}"));
        }
        let wordings = with.into_iter().map(|with| format!("{start}{with}{tied}: {result}."));
        wordings.chain([format!("With the value chosen, {result}.")]).collect()
    }

    /// Whether the fresh deals are too few to judge the value, or to part it from those tied with it.
    fn has_too_few_games(&self, chosen: &[Trial]) -> bool {
        if self.goal.target == Target::EqualSeats {
            let limit = precision::SHARE.max(self.goal.tolerance);
            return !self.misses(chosen) && precision::is_loose(self.off_even(chosen), limit);
        }
        let is_vague = |trial: &Trial| {
            let figure = self.figure(trial);
            figure.mean.is_some() && is_loose(self.fresh, self.fresh.main, figure.reach())
        };
        chosen.iter().any(|trial| !self.tied(trial).is_empty() && is_vague(trial))
    }

    /// Whether the other bots chose the same values, as the end of a sentence.
    fn accord(&self, chosen: &[Trial]) -> String {
        let each = chosen.iter().flat_map(|own| {
            self.labels.with_other_bots(*own).map(move |other| {
                let theirs = &self.chosen[other.condition];
                let is_same = theirs.variant == own.variant
                    || self.tied(theirs).contains(&own.variant)
                    || self.tied(own).contains(&theirs.variant);
                if is_same { Accord::Agrees } else { Accord::Disagrees }
            })
        });
        accord::clause(self.labels, each)
    }

    /// The setting at the values chosen, if they are numbers: `4 or 5`, or else `2 to 5`.
    fn values(&self, chosen: &[Trial]) -> Option<String> {
        let value = |trial: Trial| number(self.goal.value(trial.variant));
        chosen.iter().try_for_each(|&trial| value(trial).map(drop))?;
        let [low, high] = extremes(chosen, |trial| value(trial).unwrap_or(0.0));
        let is_pair =
            chosen.iter().all(|trial| [low.variant, high.variant].contains(&trial.variant));
        let link = if is_pair { "or" } else { "to" };
        let values = format!("{} {link} {}", self.value(&low), self.value(&high));
        Some(phrase(&self.goal.setting, &values))
    }

    fn misses(&self, chosen: &[Trial]) -> bool {
        chosen.iter().any(|trial| self.verdict(trial) == Some(Fairness::Unfair))
    }

    /// The furthest from an even share that any seat may be, by the fresh deals.
    fn off_even(&self, chosen: &[Trial]) -> Option<f64> {
        precision::bound(chosen.iter().flat_map(|trial| {
            let even = self.fresh.even_share(trial.baseline());
            let seats = self.fresh.seats(trial.baseline()).into_iter();
            seats.map(move |seat| seat.win_rate.map(|rate| rate - even))
        }))
    }

    /// What the fresh deals show.
    fn result(&self, chosen: &[Trial]) -> String {
        let misses = self.misses(chosen);
        if self.goal.target == Target::EqualSeats {
            return match self.off_even(chosen).map(|reach| rough_limit(100.0 * reach)) {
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
        let size =
            if low == high { format!("about {low}") } else { format!("{low} to {high} by setup") };
        format!("fresh deals give {size}{}", if misses { ", off the target" } else { "" })
    }
}
