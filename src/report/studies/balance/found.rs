//! The opening sentence of a search. Its sizes are from the fresh deals alone.

use super::accord;
use super::accord::Accord;
use super::labels::phrase;
use super::search::Found;
use super::words::{no_case, rough_level, unit};
use crate::report::findings::TOO_FEW;
use crate::report::studies::measures::about;
use crate::stats::{Comparison, Estimate, Quantity, extremes};
use crate::studies::balance::{Choice, Target, number};
use crate::words::capital;

impl Found<'_> {
    pub(super) fn openings(&self) -> Vec<String> {
        let measure = self.sweep.measure();
        let mut chosen = self.measured();
        let about = about(measure);
        if chosen.is_empty() {
            return vec![no_case(measure, "")];
        }
        let bot = self.labels.bot_of(chosen[0].trial);
        chosen.retain(|choice| self.labels.bot_of(choice.trial) == bot);
        let (subject, aim) = match self.goal.target {
            Target::EqualSeats => ("the seats".to_owned(), "are most even".to_owned()),
            Target::Highest => (about, "is highest".to_owned()),
            Target::Lowest => (about, "is lowest".to_owned()),
            Target::Value(value) => {
                (about, format!("comes nearest to {}", unit(measure).number(value)))
            }
        };
        if self.has_too_few_games(&chosen) {
            return vec![
                format!("{TOO_FEW} with which value {subject} {aim}."),
                format!("{TOO_FEW} which value is best."),
            ];
        }
        let result = self.result(&chosen) + &self.accord(&chosen);
        if chosen.iter().all(|trial| self.all_tie(trial)) {
            return vec![
                format!(
                    "The values tried cannot be told apart for {subject}: with one of them, {result}."
                ),
                format!("The values tried cannot be told apart: with one of them, {result}."),
            ];
        }
        let is_tied = chosen.iter().any(|choice| !choice.tied.is_empty());
        let start = format!("{} {aim}", capital(&subject));
        let tied = if is_tied { ", though not clearly" } else { "" };
        let depending = format!("depending on {}", self.labels.varying);
        let mut with = Vec::new();
        if chosen.iter().all(|choice| choice.trial.variant == chosen[0].trial.variant) {
            with.push(format!(" with {}", self.labels.variant(chosen[0].trial.variant)));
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
    fn has_too_few_games(&self, chosen: &[&Choice]) -> bool {
        if self.goal.target == Target::EqualSeats {
            let tolerance = Comparison::SHARE.tolerance.max(self.goal.tolerance);
            let precision = Comparison { tolerance, ..Comparison::SHARE };
            return !misses(chosen) && precision.is_loose(self.off_even(chosen));
        }
        let precision = self.fresh.precision(self.fresh.main);
        let is_vague =
            |figure: Estimate| figure.mean.is_some() && precision.is_loose(figure.reach());
        chosen.iter().any(|choice| !choice.tied.is_empty() && is_vague(choice.figure))
    }

    /// Whether the other bots chose the same values, as the end of a sentence.
    fn accord(&self, chosen: &[&Choice]) -> String {
        let each = chosen.iter().flat_map(|own| {
            self.labels.with_other_bots(own.trial).map(move |other| {
                let theirs = &self.choices[other.setup];
                let is_same = theirs.admits(own.trial.variant) || own.admits(theirs.trial.variant);
                if is_same { Accord::Agrees } else { Accord::Disagrees }
            })
        });
        accord::clause(self.labels, &each.collect::<Vec<_>>())
    }

    /// The setting at the values chosen, if they are numbers: `4 or 5`, or else `2 to 5`.
    fn values(&self, chosen: &[&Choice]) -> Option<String> {
        let value = |choice: &Choice| number(self.goal.value(choice.trial.variant));
        chosen.iter().try_for_each(|choice| value(choice).map(drop))?;
        let [low, high] = extremes(chosen, |choice| value(choice).unwrap_or(0.0));
        let ends = [low.trial.variant, high.trial.variant];
        let is_pair = chosen.iter().all(|choice| ends.contains(&choice.trial.variant));
        let link = if is_pair { "or" } else { "to" };
        let values = format!("{} {link} {}", self.value(low), self.value(high));
        Some(phrase(&self.goal.span.key, &values))
    }

    /// The furthest from an even share that any seat may be, by the fresh deals.
    fn off_even(&self, chosen: &[&Choice]) -> Option<f64> {
        Comparison::SHARE.bound(chosen.iter().flat_map(|choice| {
            let even = self.fresh.even_share(choice.trial.baseline());
            let seats = self.fresh.cell(choice.trial.baseline()).seats.iter();
            seats.map(move |seat| seat.win_rate.map(|rate| rate - even))
        }))
    }

    /// What the fresh deals show.
    fn result(&self, chosen: &[&Choice]) -> String {
        let misses = misses(chosen);
        if self.goal.target == Target::EqualSeats {
            return match self.off_even(chosen).map(|reach| Quantity::Share.limit(reach)) {
                None => "fresh deals were too few to confirm it".to_owned(),
                Some(reach) if misses => format!("they stay unfair, by up to {reach} of wins"),
                Some(reach) => format!("every seat then wins within {reach} of even"),
            };
        }
        let mut known: Vec<Estimate> = chosen.iter().map(|choice| choice.figure).collect();
        known.retain(|figure| figure.mean.is_some());
        if known.is_empty() {
            return "fresh deals had no case to count".to_owned();
        }
        let ends = extremes(&known, |figure| figure.mean_or_zero());
        let [low, high] = ends.map(|figure| rough_level(self.sweep.measure(), &figure));
        let size =
            if low == high { format!("about {low}") } else { format!("{low} to {high} by setup") };
        format!("fresh deals give {size}{}", if misses { ", off the target" } else { "" })
    }
}

fn misses(chosen: &[&Choice]) -> bool {
    chosen
        .iter()
        .filter_map(|choice| choice.judgement)
        .any(|judgement| judgement.verdict.is_clear())
}
