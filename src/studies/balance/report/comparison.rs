//! What the variants do to one measure: the opening sentence, and the intervals behind it.

use super::labels::Labels;
use super::words::{about, change, extremes, in_units, rough_level, span, units, verb};
use crate::studies::balance::design::Trial;
use crate::studies::balance::measure::{Kind, Measure, Scale};
use crate::studies::balance::results::Results;
use crate::studies::balance::verdict::Effect;
use crate::studies::findings::words::{capital, list, rough, rough_limit, short_list};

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
    /// The largest first.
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
        let mut all = Self { results, labels, at, measure, trials, shifts: Vec::new() };
        for variant in 1..labels.variants.len() {
            for effect in [Effect::Higher, Effect::Lower] {
                let is_it = |it: &Trial| it.variant == variant && results.effect(*it, at) == effect;
                let trials = Vec::from_iter(all.trials.iter().copied().filter(is_it));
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
            self.trials.iter().any(|it| it.variant == *variant)
                && !self.shifts.iter().any(|it| it.trials[0].variant == *variant)
        };
        (1..self.labels.variants.len())
            .filter(is_unclear)
            .map(|it| self.labels.variant(it))
            .collect()
    }

    /// For [`Findings::open_with`](crate::studies::findings::Findings::open_with).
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
            }
        }
        let (about, verb) = (capital(&about(self.measure)), verb(self.measure, largest.rises));
        let (size, units) = (rough(largest.size), units(self.measure));
        wordings.push(format!("{about} {verb} by about {size}{units} in the largest change seen."));
        wordings
    }

    /// A sentence about these, with and without what a range of sizes runs over. `picked` says how
    /// they were picked from the rest.
    fn wordings(&self, shifts: &[&Shift], unclear: &[String], picked: &str) -> Vec<String> {
        let start = match self.is_about_strategy() {
            true => self.gains_and_costs(shifts, unclear),
            false => self.rises_and_falls(shifts, unclear),
        };
        let varies = shifts.iter().any(|shift| !self.size(shift).starts_with("about"));
        let ends = [format!(", depending on {}", self.labels.varying), ", by setup".to_owned()];
        let ends = ends.into_iter().filter(|_| varies && picked.is_empty());
        ends.chain([picked.to_owned()]).map(|end| format!("{start}{end}.")).collect()
    }

    /// If all that gains does so under one condition of several.
    fn gains_in_one_setup(&self, best: &Shift) -> Option<String> {
        let (labels, trial) = (self.labels, best.trials[0]);
        let mut gains = self.shifts.iter().filter(|it| it.rises).flat_map(|it| &it.trials);
        let is_alone =
            labels.conditions.len() > 1 && gains.all(|it| it.condition == trial.condition);
        is_alone.then(|| {
            format!(
                "With {}, {} beats {} by {}{}; in the other setups nothing tried is clearly better.",
                labels.condition(trial.condition),
                labels.variant(trial.variant),
                labels.variant(0),
                self.size(best),
                self.stakes(),
            )
        })
    }

    fn size(&self, shift: &Shift) -> String {
        span(shift.trials.iter().map(|&trial| self.by(trial)))
    }

    /// Empty if the shift is clear under every condition.
    fn scope(&self, shift: &Shift) -> String {
        match (&shift.trials[..], self.labels.conditions.len()) {
            (clear, all) if clear.len() == all => String::new(),
            ([one], _) => format!(" (clear only with {})", self.labels.condition(one.condition)),
            (clear, all) => format!(" (in {} of {all} setups)", clear.len()),
        }
    }

    fn rises_and_falls(&self, shifts: &[&Shift], unclear: &[String]) -> String {
        let level = |trial| rough_level(self.measure, &self.results.level(trial, self.at));
        // A share is easier to picture than a change in it.
        let by_level = self.measure.scale == Scale::Share && self.labels.conditions.len() == 1;
        let mut clauses = Vec::new();
        for rises in [shifts[0].rises, !shifts[0].rises] {
            let is_first = clauses.is_empty();
            let own = shifts.iter().filter(|shift| shift.rises == rises).enumerate();
            let each = Vec::from_iter(own.map(|(place, shift)| {
                let (trial, size) = (shift.trials[0], self.size(shift));
                let size = match (by_level, is_first && place == 0) {
                    (true, true) => format!("from {} to {}", level(trial.baseline()), level(trial)),
                    (true, false) => format!("to {}", level(trial)),
                    // "Falls by 1 to 4" would be read as ending at 4.
                    (false, true) if size.contains(" to ") => {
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

    fn gains_and_costs(&self, shifts: &[&Shift], unclear: &[String]) -> String {
        let mut shifts = shifts.to_vec();
        shifts.sort_by_key(|shift| !shift.rises);
        let clause = |(place, shift): (usize, &&Shift)| {
            let (name, size) = (self.labels.variant(shift.trials[0].variant), self.size(shift));
            let size = if place == 0 { size + self.stakes() } else { size.replace("about ", "") };
            let verb = if shift.rises { "gains" } else { "costs" };
            format!("{name} {verb} {size}{}", self.scope(shift))
        };
        let mut clauses = Vec::from_iter(shifts.iter().enumerate().map(clause));
        let unclear = Some(unclear.join(" or ")).filter(|names| !names.is_empty());
        clauses.extend(unclear.map(|names| format!("{names} makes no clear difference")));
        format!("Against {}, {}", self.labels.variant(0), list(&clauses))
    }

    fn nothing_gains(&self, worst: &Shift) -> [String; 3] {
        let start = format!("Nothing tried clearly beats {}", self.labels.variant(0));
        let anywhere = match self.labels.conditions.len() {
            1 => String::new(),
            2 => " in either setup".to_owned(),
            count => format!(" in any of {count} setups"),
        };
        let name = self.labels.variant(worst.trials[0].variant);
        let cost = format!("costs {}{}{}", self.size(worst), self.stakes(), self.scope(worst));
        [
            format!("{start}{anywhere}; the worst seen, {name}, {cost}."),
            format!("{start}{anywhere}; {name} {cost}."),
            format!("{start}; the worst seen {cost}."),
        ]
    }

    fn nothing_clear(&self) -> Vec<String> {
        let about = capital(&about(self.measure));
        if self.trials.is_empty() {
            return vec![format!(
                "{about} is exactly the same in every version that could be compared."
            )];
        }
        let reach = |&trial: &Trial| {
            let difference = in_units(self.measure, self.results.difference(trial, self.at));
            Some(difference.low?.abs().max(difference.high?.abs()))
        };
        let reach = self.trials.iter().try_fold(0.0, |most, it| Some(reach(it)?.max(most)));
        let bound = match reach {
            _ if self.trials.iter().all(|&it| self.by(it) == 0.0) => {
                ": it came out the same".to_owned()
            }
            Some(reach) => {
                format!("; any change is within {}{}", rough_limit(reach), units(self.measure))
            }
            None => "; these deals set no limit".to_owned(),
        };
        let with = [self.unclear().join(" or "), "anything tried".to_owned()];
        with.map(|with| format!("{about} shows no clear change with {with}{bound}.")).into()
    }

    /// The figures of the opening sentence, with their intervals.
    pub(super) fn evidence(&self) -> Option<String> {
        let (results, labels, about) = (self.results, self.labels, about(self.measure));
        let with = |&trial: &Trial| {
            format!("{} with {}", change(results, trial, self.at), labels.trial(trial).said)
        };
        let first = self.trials.first()?;
        let changes = match self.trials.len() {
            ..=3 => format!("by {}", short_list(self.trials.iter().map(with))),
            _ => {
                let [low, high] = extremes(&self.trials, |trial| self.by(trial));
                format!("by anything from {} to {}", with(&low), with(&high))
            }
        };
        if labels.conditions.len() > 1 || self.measure.is_success() {
            return Some(format!("Against {}, {about} changes {changes}.", labels.variant(0)));
        }
        let level = self.measure.unit().estimate(&results.level(first.baseline(), self.at));
        Some(format!(
            "{} is {level} with {}, and changes {changes}.",
            capital(&about),
            labels.variant(0)
        ))
    }
}
