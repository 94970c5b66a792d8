//! What the variants do to one measure: the opening sentence, and the intervals behind it.

use super::accord;
use super::labels::Labels;
use super::words::{
    Spread, about, change, extremes, in_units, is_loose, limit_in_units, rough_level, span, units,
    verb,
};
use crate::report::findings::precision::{self, TOO_FEW};
use crate::stats::Estimate;
use crate::studies::balance::design::Trial;
use crate::studies::balance::measure::{Kind, Measure, Scale};
use crate::studies::balance::results::{Results, STEADY_DEALS};
use crate::studies::balance::verdict::Effect;
use crate::words::{capital, list, rough, short_list};

/// One variant's clear changes in one direction. A variant that reverses has two.
struct Shift {
    rises: bool,
    trials: Vec<Trial>,
    /// The largest of them.
    size: f64,
}

pub(super) struct Comparison<'a> {
    results: &'a Results<'a>,
    labels: &'a Labels,
    at: usize,
    measure: &'a Measure,
    /// The trials that have a difference from their baseline, and are not the same by construction.
    trials: Vec<Trial>,
    /// The bot whose figures the opening sentence gives.
    bot: usize,
    /// That bot's, the largest first.
    shifts: Vec<Shift>,
}

impl<'a> Comparison<'a> {
    /// `None` if no variant can be compared with its baseline in the measure `at`.
    pub(super) fn new(results: &'a Results<'a>, labels: &'a Labels, at: usize) -> Option<Self> {
        let is_known = |trial| results.level(trial, at).mean.is_some();
        let compared = results.layout.trials().filter(|it| it.variant > 0);
        let compared =
            Vec::from_iter(compared.filter(|&it| is_known(it) && is_known(it.baseline())));
        let differs = |trial: &Trial| results.effect(*trial, at) != Effect::Identical;
        let trials = compared.iter().copied().filter(differs).collect();
        let measure = results.measures[at];
        let mut all = Self { results, labels, at, measure, trials, bot: 0, shifts: Vec::new() };
        all.bot = all.telling_bot();
        for variant in 1..labels.variants.len() {
            for effect in [Effect::Higher, Effect::Lower] {
                let has_effect = |trial: &Trial| {
                    trial.variant == variant && results.effect(*trial, at) == effect
                };
                let trials: Vec<Trial> = all.trials_of(all.bot).filter(has_effect).collect();
                let size = trials.iter().map(|&it| all.by(it).abs()).reduce(f64::max);
                all.shifts.extend(size.map(|size| Shift {
                    rises: effect == Effect::Higher,
                    trials,
                    size,
                }));
            }
        }
        all.shifts.sort_by(|a, b| b.size.total_cmp(&a.size));
        (!compared.is_empty()).then_some(all)
    }

    /// The first bot with a clear change; among strategies, the first with a clear gain.
    fn telling_bot(&self) -> usize {
        let effect = |trial: Trial| self.results.effect(trial, self.at);
        let mut trials = self.trials.iter().copied();
        let gain = trials.clone().find(|&trial| effect(trial) == Effect::Higher);
        let gain = gain.filter(|_| self.is_about_strategy());
        let telling = gain.or_else(|| trials.find(|&trial| effect(trial).is_clear()));
        telling.or(self.trials.first().copied()).map_or(0, |trial| self.labels.bot_of(trial))
    }

    fn trials_of(&self, bot: usize) -> impl Iterator<Item = Trial> {
        self.trials.iter().copied().filter(move |&trial| self.labels.bot_of(trial) == bot)
    }

    /// What the other bots say to these, as the end of a sentence.
    fn accord(&self, shifts: &[&Shift]) -> String {
        let told = shifts.iter().flat_map(|shift| shift.trials.iter().copied());
        accord::about(self.labels, told, |trial| {
            let difference = self.results.difference(trial, self.at);
            // A change that was the same in every deal is clear without an interval.
            let is_steady =
                difference.low.is_none() && self.results.effect(trial, self.at).is_clear();
            difference.mean.filter(|_| is_steady).map_or(difference, Estimate::exact)
        })
    }

    pub(super) fn is_clear(&self) -> bool {
        !self.shifts.is_empty()
    }

    fn by(&self, trial: Trial) -> f64 {
        in_units(self.measure, self.results.difference(trial, self.at)).mean.unwrap_or(0.0)
    }

    fn is_about_strategy(&self) -> bool {
        self.labels.are_strategies && self.measure.is_success()
    }

    /// The variants that change something, but not clearly this measure.
    fn unclear(&self) -> Vec<String> {
        let is_unclear = |variant: &usize| {
            let mut own = self.trials.iter().filter(|trial| trial.variant == *variant).peekable();
            own.peek().is_some()
                && own.all(|&trial| !self.results.effect(trial, self.at).is_clear())
        };
        (1..self.labels.variants.len())
            .filter(is_unclear)
            .map(|it| self.labels.variant(it))
            .collect()
    }

    /// For [`Findings::open_with`](crate::report::findings::Findings::open_with).
    pub(super) fn openings(&self) -> Vec<String> {
        let Some(largest) = self.shifts.first() else { return self.nothing_clear() };
        let mut all = Vec::from_iter(&self.shifts);
        all.sort_by_key(|shift| shift.trials[0].variant);
        let most = |rises| self.shifts.iter().find(|shift| shift.rises == rises);
        let ends = Vec::from_iter([true, false].into_iter().filter_map(most));
        let mut wordings = self.wordings(&all, &self.unclear(), "");
        match (self.is_about_strategy(), most(true)) {
            // Among strategies, that none gains says more than a list of losses.
            (true, None) => wordings.extend(self.nothing_gains(largest)),
            (true, Some(best)) => {
                wordings.extend(self.gains_in_one_setup(best));
                wordings.extend(self.wordings(&all, &[], ""));
                wordings.extend(self.wordings(&ends, &[], ", the extremes seen"));
                wordings.extend(self.wordings(&[best], &[], ", the most seen"));
            }
            (false, _) => {
                let several = if ends.len() > 1 { "s" } else { "" };
                wordings.extend(self.wordings(&all, &[], ""));
                wordings.extend(self.wordings(
                    &ends,
                    &[],
                    &format!(", the largest change{several} seen"),
                ));
                wordings.extend(self.wordings(&[largest], &[], ", the largest change seen"));
                wordings.extend(self.wordings(&[largest], &[], ", the most seen"));
            }
        }
        let (about, verb) = (capital(&about(self.measure)), verb(self.measure, largest.rises));
        let (size, units) = (rough(largest.size), units(self.measure));
        let accord = self.accord(&[largest]);
        wordings.push(format!(
            "{about} {verb} by about {size}{units} in the largest change seen{accord}."
        ));
        wordings
    }

    /// Sentences about these, from the fullest. `picked` says how they were picked from the rest.
    fn wordings(&self, shifts: &[&Shift], unclear: &[String], picked: &str) -> Vec<String> {
        let accord = self.accord(shifts);
        let sentence = |spread: Spread, end: &str| {
            let start = if self.is_about_strategy() {
                self.gains_and_costs(shifts, unclear, spread)
            } else {
                self.rises_and_falls(shifts, unclear, spread)
            };
            format!("{start}{end}{accord}.")
        };
        let varies =
            shifts.iter().any(|shift| !self.size(shift, Spread::Range).starts_with("about"));
        let mut wordings = Vec::new();
        if varies && picked.is_empty() {
            wordings
                .push(sentence(Spread::Range, &format!(", depending on {}", self.labels.varying)));
        }
        wordings.push(sentence(Spread::Most, picked));
        wordings
    }

    /// If all that gains does so in one setup of several.
    fn gains_in_one_setup(&self, best: &Shift) -> Option<String> {
        let (labels, trial) = (self.labels, best.trials[0]);
        let mut gains = self.shifts.iter().filter(|it| it.rises).flat_map(|it| &it.trials);
        let is_alone = labels.setups.len() > 1 && gains.all(|it| it.condition == trial.condition);
        is_alone.then(|| {
            format!(
                "With {}, {} beats {} by {}{}; in the other setups nothing tried is clearly better{}.",
                labels.setup(trial).said,
                labels.variant(trial.variant),
                labels.variant(0),
                self.size(best, Spread::Most),
                self.stakes(),
                self.accord(&[best]),
            )
        })
    }

    fn size(&self, shift: &Shift, spread: Spread) -> String {
        span(shift.trials.iter().map(|&trial| self.by(trial)), spread)
    }

    /// Empty if the shift is clear in every setup.
    fn scope(&self, shift: &Shift) -> String {
        match (&shift.trials[..], self.labels.setups.len()) {
            (clear, all) if clear.len() == all => String::new(),
            ([one], _) => format!(" (clear only with {})", self.labels.setup(*one).said),
            (clear, all) => format!(" (in {} of {all} setups)", clear.len()),
        }
    }

    fn rises_and_falls(&self, shifts: &[&Shift], unclear: &[String], spread: Spread) -> String {
        let level = |trial| rough_level(self.measure, &self.results.level(trial, self.at));
        // A share is easier to picture than a change in it.
        let by_level = self.measure.scale == Scale::Share && self.labels.setups.len() == 1;
        let mut clauses = Vec::new();
        for rises in [shifts[0].rises, !shifts[0].rises] {
            let is_first = clauses.is_empty();
            let own = shifts.iter().filter(|shift| shift.rises == rises).enumerate();
            let each = Vec::from_iter(own.map(|(place, shift)| {
                let (trial, size) = (shift.trials[0], self.size(shift, spread));
                let size = match (by_level, is_first && place == 0) {
                    (true, true) => format!("from {} to {}", level(trial.baseline()), level(trial)),
                    (true, false) => format!("to {}", level(trial)),
                    // "Falls by 1 to 4" would be read as ending at 4.
                    (false, true) if spread == Spread::Range && size.contains(" to ") => {
                        format!(
                            "by between {}{}",
                            size.replace(" to ", " and "),
                            units(self.measure)
                        )
                    }
                    (false, true) => format!("by {size}{}", units(self.measure)),
                    (false, false) if place == 0 => format!("by {}", size.replace("about ", "")),
                    (false, false) => size.replace("about ", ""),
                };
                format!("{size} with {}{}", self.labels.variant(trial.variant), self.scope(shift))
            }));
            let verb = verb(self.measure, rises);
            clauses.extend((!each.is_empty()).then(|| format!("{verb} {}", list(&each))));
        }
        let unclear = Some(unclear.join(" or ")).filter(|names| !names.is_empty());
        clauses.extend(unclear.map(|names| format!("shows no clear change with {names}")));
        let last = clauses.pop().unwrap_or_default();
        let before: String = clauses.iter().map(|clause| format!("{clause}, ")).collect();
        let and = if clauses.is_empty() { "" } else { "and " };
        format!("{} {before}{and}{last}", capital(&about(self.measure)))
    }

    fn stakes(&self) -> &'static str {
        match self.measure.kind {
            Kind::WinRate => " percentage points of wins",
            _ => " points a game",
        }
    }

    fn gains_and_costs(&self, shifts: &[&Shift], unclear: &[String], spread: Spread) -> String {
        let mut shifts = shifts.to_vec();
        shifts.sort_by_key(|shift| !shift.rises);
        let clause = |(place, shift): (usize, &&Shift)| {
            let (name, size) =
                (self.labels.variant(shift.trials[0].variant), self.size(shift, spread));
            let size = if place == 0 { size + self.stakes() } else { size.replace("about ", "") };
            let verb = if shift.rises { "gains" } else { "costs" };
            format!("{name} {verb} {size}{}", self.scope(shift))
        };
        let mut clauses = Vec::from_iter(shifts.iter().enumerate().map(clause));
        let unclear = Some(unclear.join(" or ")).filter(|names| !names.is_empty());
        clauses.extend(unclear.map(|names| format!("{names} makes no clear difference")));
        format!("Against {}, {}", self.labels.variant(0), list(&clauses))
    }

    fn nothing_gains(&self, worst: &Shift) -> [String; 4] {
        let usual = self.labels.variant(0);
        let is_open = |trial: &&Trial| !self.results.effect(**trial, self.at).is_clear();
        let most_gained = self.trials.iter().filter(is_open).try_fold(0.0, |most, &trial| {
            Some(self.results.difference(trial, self.at).high?.max(most))
        });
        let is_loose = is_loose(self.results, self.at, most_gained);
        let start = if is_loose {
            format!("{TOO_FEW} whether anything beats {usual}")
        } else {
            format!("Nothing tried clearly beats {usual}")
        };
        let anywhere = match self.labels.setups.len() {
            setups if setups == 1 || is_loose => String::new(),
            2 => " in either setup".to_owned(),
            count => format!(" in any of {count} setups"),
        };
        let name = self.labels.variant(worst.trials[0].variant);
        let cost = format!(
            "costs {}{}{}{}",
            self.size(worst, Spread::Most),
            self.stakes(),
            self.scope(worst),
            self.accord(&[worst])
        );
        [
            format!("{start}{anywhere}; the worst seen, {name}, {cost}."),
            format!("{start}{anywhere}; {name} {cost}."),
            format!("{start}; {name} {cost}."),
            format!("{start}; the worst seen {cost}."),
        ]
    }

    /// What holds for every bot, if none has a clear change.
    fn nothing_clear(&self) -> Vec<String> {
        let about = about(self.measure);
        let subject = capital(&about);
        if self.trials.is_empty() {
            return vec![format!(
                "{subject} is exactly the same in every version that could be compared."
            )];
        }
        let differences = self.trials.iter().map(|&trial| self.results.difference(trial, self.at));
        let bound = precision::bound(differences);
        let limit = bound.map(|bound| limit_in_units(self.measure, bound));
        let is_same = self.results.deals >= STEADY_DEALS
            && self.trials.iter().all(|&trial| self.by(trial) == 0.0);
        let sentence = |with: String| match &limit {
            _ if is_same => {
                format!("{subject} shows no clear change with {with}: it came out the same.")
            }
            None => format!("{TOO_FEW} whether {about} changes with {with}."),
            Some(limit) if is_loose(self.results, self.at, bound) => format!(
                "{TOO_FEW} whether {about} changes with {with}: it could be by up to {limit}."
            ),
            Some(limit) => {
                format!(
                    "{subject} shows no clear change with {with}; any change is within {limit}."
                )
            }
        };
        [self.unclear().join(" or "), "anything tried".to_owned()].map(sentence).into()
    }

    /// The figures of the opening sentence, with their intervals.
    pub(super) fn evidence(&self) -> Option<String> {
        let labels = self.labels;
        let with = |&trial: &Trial| {
            let change = change(self.results, trial, self.at);
            format!("{change} with {}", labels.variant_and_setup(trial))
        };
        let trials: Vec<Trial> = self.trials_of(self.bot).collect();
        let first = trials.first()?;
        let changes = match trials.len() {
            ..=3 => format!("by {}", short_list(trials.iter().map(with))),
            _ => {
                let [low, high] = extremes(&trials, |trial| self.by(trial));
                format!("by anything from {} to {}", with(&low), with(&high))
            }
        };
        let about = about(self.measure);
        let usual = labels.variant(0);
        let figures = if labels.setups.len() > 1 || self.measure.is_success() {
            format!("against {usual}, {about} changes {changes}.")
        } else {
            let level = self.results.level(first.baseline(), self.at);
            let level = self.measure.unit().estimate(&level);
            format!("{about} is {level} with {usual}, and changes {changes}.")
        };
        Some(if labels.bots.len() > 1 {
            format!("For the bot {}, {figures}", labels.bots[self.bot])
        } else {
            capital(&figures)
        })
    }
}
