//! What the variants do to one measure: the opening sentence, and the intervals behind it.

use super::accord;
use super::labels::Labels;
use super::words::{Spread, by, change, close_limit, rough_level, span, unit, verb};
use crate::report::findings::TOO_FEW;
use crate::report::studies::measures::about;
use crate::stats::{Verdict, descending, extremes};
use crate::studies::balance::{Estimates, STEADY_DEALS, Trial};
use crate::studies::measure::{Kind, Measure};
use crate::words::{capital, list, rough, short_list};

/// One variant's clear changes in one direction. A variant that reverses has two.
struct Shift {
    rises: bool,
    trials: Vec<Trial>,
    /// The largest of them.
    size: f64,
}

pub(super) struct Changes<'a> {
    sweep: &'a Estimates,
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

impl<'a> Changes<'a> {
    /// `None` if no variant can be compared with its baseline in the measure `at`.
    pub(super) fn new(sweep: &'a Estimates, labels: &'a Labels, at: usize) -> Option<Self> {
        let is_known = |trial| sweep.level(trial, at).mean.is_some();
        let compared = sweep.layout.trials().filter(|trial| trial.variant > 0);
        let compared: Vec<_> =
            compared.filter(|&trial| is_known(trial) && is_known(trial.baseline())).collect();
        let differs = |trial: &Trial| sweep.effect(*trial, at) != Verdict::Identical;
        let trials = compared.iter().copied().filter(differs).collect();
        let measure = &sweep.measures[at];
        let mut all = Self { sweep, labels, at, measure, trials, bot: 0, shifts: Vec::new() };
        all.bot = all.telling_bot();
        let mut shifts = Vec::new();
        for variant in 1..labels.variants.len() {
            for effect in [Verdict::Higher, Verdict::Lower] {
                let has_effect =
                    |trial: &Trial| trial.variant == variant && sweep.effect(*trial, at) == effect;
                let trials: Vec<Trial> = all.trials_of(all.bot).filter(has_effect).collect();
                let size = trials.iter().map(|&trial| all.by(trial).abs()).reduce(f64::max);
                let rises = effect == Verdict::Higher;
                shifts.extend(size.map(|size| Shift { rises, trials, size }));
            }
        }
        all.shifts = descending(shifts, |shift| shift.size);
        (!compared.is_empty()).then_some(all)
    }

    /// The first bot with a clear change; among strategies, the first with a clear gain.
    fn telling_bot(&self) -> usize {
        let effect = |trial: Trial| self.sweep.effect(trial, self.at);
        let mut trials = self.trials.iter().copied();
        let gain = trials.clone().find(|&trial| effect(trial) == Verdict::Higher);
        let gain = gain.filter(|_| self.is_about_strategy());
        let telling = gain.or_else(|| trials.find(|&trial| effect(trial).is_clear()));
        telling.or(self.trials.first().copied()).map_or(0, |trial| self.labels.bot_of(trial))
    }

    fn trials_of(&self, bot: usize) -> impl Iterator<Item = Trial> {
        self.trials.iter().copied().filter(move |&trial| self.labels.bot_of(trial) == bot)
    }

    /// What the other bots say to these, as the end of a sentence.
    fn accord(&self, shifts: &[&Shift]) -> String {
        let told: Vec<Trial> = shifts.iter().flat_map(|shift| shift.trials.clone()).collect();
        accord::about(self.labels, &told, &|trial| self.sweep.settled(trial, self.at))
    }

    pub(super) fn is_clear(&self) -> bool {
        !self.shifts.is_empty()
    }

    fn by(&self, trial: Trial) -> f64 {
        by(self.sweep, trial, self.at).mean_or_zero()
    }

    fn is_about_strategy(&self) -> bool {
        self.labels.are_strategies && self.measure.is_success()
    }

    /// The variants that change something, but not clearly this measure.
    fn unclear(&self) -> String {
        let is_clear = |trial: &Trial| self.sweep.effect(*trial, self.at).is_clear();
        let is_unclear = |&variant: &usize| {
            let mut own = self.trials.iter().filter(|trial| trial.variant == variant).peekable();
            own.peek().is_some() && !own.any(is_clear)
        };
        let variants = (1..self.labels.variants.len()).filter(is_unclear);
        let names: Vec<String> = variants.map(|variant| self.labels.variant(variant)).collect();
        names.join(" or ")
    }

    /// For [`Findings::open_with`](crate::report::findings::Findings::open_with).
    pub(super) fn openings(&self) -> Vec<String> {
        let Some(largest) = self.shifts.first() else { return self.nothing_clear() };
        let all = descending(&self.shifts, |shift| -(shift.trials[0].variant as f64));
        let most = |rises| self.shifts.iter().find(|shift| shift.rises == rises);
        let ends: Vec<_> = [true, false].into_iter().filter_map(most).collect();
        let mut wordings = self.wordings(&all, &self.unclear(), "");
        match (self.is_about_strategy(), most(true)) {
            // Among strategies, that none gains says more than a list of losses.
            (true, None) => wordings.extend(self.nothing_gains(largest)),
            (true, Some(best)) => {
                wordings.extend(self.gains_in_one_setup(best));
                wordings.extend(self.wordings(&all, "", ""));
                wordings.extend(self.wordings(&ends, "", ", the extremes seen"));
                wordings.extend(self.wordings(&[best], "", ", the most seen"));
            }
            (false, _) => {
                let several = if ends.len() > 1 { "s" } else { "" };
                wordings.extend(self.wordings(&all, "", ""));
                let picked = format!(", the largest change{several} seen");
                wordings.extend(self.wordings(&ends, "", &picked));
                wordings.extend(self.wordings(&[largest], "", ", the largest change seen"));
                wordings.extend(self.wordings(&[largest], "", ", the most seen"));
            }
        }
        let about = capital(&about(self.measure));
        let verb = verb(self.measure, largest.rises);
        let size = rough(largest.size);
        let units = self.measure.quantity.units();
        let accord = self.accord(&[largest]);
        wordings.push(format!(
            "{about} {verb} by about {size}{units} in the largest change seen{accord}."
        ));
        wordings
    }

    /// Sentences about these, from the fullest. `picked` says how they were picked from the rest.
    fn wordings(&self, shifts: &[&Shift], unclear: &str, picked: &str) -> Vec<String> {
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
        let labels = self.labels;
        let trial = best.trials[0];
        let mut gains =
            self.shifts.iter().filter(|shift| shift.rises).flat_map(|shift| &shift.trials);
        let is_alone = labels.per_bot.len() > 1 && gains.all(|gain| gain.setup == trial.setup);
        is_alone.then(|| {
            format!(
                "With {}, {} beats {} by {}{}; in the other setups nothing tried is clearly better{}.",
                labels.without_bot(trial).said,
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
        match (&shift.trials[..], self.labels.per_bot.len()) {
            (clear, all) if clear.len() == all => String::new(),
            ([one], _) => format!(" (clear only with {})", self.labels.without_bot(*one).said),
            (clear, all) => format!(" (in {} of {all} setups)", clear.len()),
        }
    }

    fn rises_and_falls(&self, shifts: &[&Shift], unclear: &str, spread: Spread) -> String {
        let units = self.measure.quantity.units();
        let level = |trial| rough_level(self.measure, &self.sweep.level(trial, self.at));
        // A share is easier to picture than a change in it.
        let by_level = self.measure.is_share()
            && self.measure.kind != Kind::SeatAdvantage
            && self.labels.per_bot.len() == 1;
        let mut clauses = Vec::new();
        for rises in [shifts[0].rises, !shifts[0].rises] {
            let is_first = clauses.is_empty();
            let own = shifts.iter().filter(|shift| shift.rises == rises).enumerate();
            let each: Vec<_> = own
                .map(|(place, shift)| {
                    let trial = shift.trials[0];
                    let size = self.size(shift, spread);
                    let size = match (by_level, is_first && place == 0) {
                        (true, true) => {
                            format!("from {} to {}", level(trial.baseline()), level(trial))
                        }
                        (true, false) => format!("to {}", level(trial)),
                        // "Falls by 1 to 4" would be read as ending at 4.
                        (false, true) if spread == Spread::Range && size.contains(" to ") => {
                            format!("by between {}{units}", size.replace(" to ", " and "))
                        }
                        (false, true) => format!("by {size}{units}"),
                        (false, false) if place == 0 => {
                            format!("by {}", size.replace("about ", ""))
                        }
                        (false, false) => size.replace("about ", ""),
                    };
                    format!(
                        "{size} with {}{}",
                        self.labels.variant(trial.variant),
                        self.scope(shift)
                    )
                })
                .collect();
            let verb = verb(self.measure, rises);
            clauses.extend((!each.is_empty()).then(|| format!("{verb} {}", list(&each))));
        }
        clauses
            .extend((!unclear.is_empty()).then(|| format!("shows no clear change with {unclear}")));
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

    fn gains_and_costs(&self, shifts: &[&Shift], unclear: &str, spread: Spread) -> String {
        let shifts = descending(shifts.iter().copied(), |shift| shift.rises.into());
        let clause = |(place, shift): (usize, &&Shift)| {
            let name = self.labels.variant(shift.trials[0].variant);
            let size = self.size(shift, spread);
            let size = if place == 0 { size + self.stakes() } else { size.replace("about ", "") };
            let verb = if shift.rises { "gains" } else { "costs" };
            format!("{name} {verb} {size}{}", self.scope(shift))
        };
        let mut clauses: Vec<_> = shifts.iter().enumerate().map(clause).collect();
        clauses
            .extend((!unclear.is_empty()).then(|| format!("{unclear} makes no clear difference")));
        format!("Against {}, {}", self.labels.variant(0), list(&clauses))
    }

    fn nothing_gains(&self, worst: &Shift) -> [String; 4] {
        let usual = self.labels.variant(0);
        let is_open = |trial: &&Trial| !self.sweep.effect(**trial, self.at).is_clear();
        let most_gained = self.trials.iter().filter(is_open).try_fold(0.0, |most, &trial| {
            Some(self.sweep.difference(trial, self.at).high?.max(most))
        });
        let is_loose = self.sweep.precision(self.at).is_loose(most_gained);
        let start = if is_loose {
            format!("{TOO_FEW} whether anything beats {usual}")
        } else {
            format!("Nothing tried clearly beats {usual}")
        };
        let anywhere = match self.labels.per_bot.len() {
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
                "{subject} is exactly the same in every variant that could be compared."
            )];
        }
        let is_same = self.sweep.deals >= STEADY_DEALS
            && self.trials.iter().all(|&trial| self.by(trial) == 0.0);
        let sentence = |with: String| {
            let start = format!("{subject} shows no clear change with {with}");
            if is_same {
                return format!("{start}: it came out the same.");
            }
            let differences =
                self.trials.iter().map(|&trial| self.sweep.difference(trial, self.at));
            let whether = format!("{about} changes with {with}");
            match close_limit(self.sweep.precision(self.at), differences, &whether) {
                Ok(limit) => format!("{start}; any change is within {limit}."),
                Err(too_few) => too_few,
            }
        };
        [self.unclear(), "anything tried".to_owned()].map(sentence).into()
    }

    /// The figures of the opening sentence, with their intervals.
    pub(super) fn evidence(&self) -> Option<String> {
        let labels = self.labels;
        let with = |&trial: &Trial| {
            let change = change(self.sweep, trial, self.at, true);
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
        let figures = if labels.per_bot.len() > 1 || self.measure.is_success() {
            format!("against {usual}, {about} changes {changes}.")
        } else {
            let level = self.sweep.level(first.baseline(), self.at);
            let level = unit(self.measure).estimate(&level);
            format!("{about} is {level} with {usual}, and changes {changes}.")
        };
        Some(if labels.bots.len() > 1 {
            format!("For the bot {}, {figures}", labels.bots[self.bot])
        } else {
            capital(&figures)
        })
    }
}
