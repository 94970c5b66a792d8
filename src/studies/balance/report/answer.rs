//! The sentences about a sweep. The first one answers for the main measure.

use super::ranking::ranking;
use super::words::{
    MOST_LISTED, capital, change, fairness, level, list, percentage_points, short_list, variant,
};
use crate::studies::balance::design::Trial;
use crate::studies::balance::measure::Kind;
use crate::studies::balance::results::Results;
use crate::studies::balance::verdict::{Agreement, Effect};
use crate::studies::findings::Unit;

pub(super) fn paragraphs(results: &Results<'_>, tolerance: f64) -> Vec<String> {
    let (layout, measure) = (results.layout, results.measure());
    let about_seats = matches!(measure.kind, Kind::SeatAdvantage | Kind::SeatMargin);
    let ranked = (measure.is_success() && layout.variants.len() > 2).then(|| ranking(results));
    let compares = layout.trials().any(|trial| trial.variant > 0 && is_compared(results, trial));
    let main = match (compares, layout.has_conditions()) {
        (false, _) => levels(results),
        (true, false) => Some(differences(results)),
        (true, true) => Some(agreements(results)),
    };
    let seats = about_seats.then(|| seats(results, &Vec::from_iter(layout.trials()), tolerance));
    let paragraphs = [ranked, main, unmeasured(results), seats, other_measures(results)];
    paragraphs.into_iter().flatten().collect()
}

/// Whether its games had a case of the main measure: a share of flocks needs a flock.
fn is_measured(results: &Results<'_>, trial: Trial) -> bool {
    results.mean(trial).is_finite()
}

fn is_compared(results: &Results<'_>, trial: Trial) -> bool {
    is_measured(results, trial) && is_measured(results, trial.baseline())
}

/// Names the trials that the other sentences leave out for want of a case.
pub(super) fn unmeasured(results: &Results<'_>) -> Option<String> {
    let (layout, about) = (results.layout, capital(&results.measure().about));
    let missing = Vec::from_iter(layout.trials().filter(|&trial| !is_measured(results, trial)));
    let with = match missing.len() {
        0 => return None,
        all if all == layout.trials().count() => String::new(),
        _ => format!(" with {}", short_list(missing.iter().map(|&trial| layout.name(trial)))),
    };
    Some(format!("{about} could not be measured{with}: no game had a case to count."))
}

/// The trials with the lowest and the highest `value`.
fn extremes(trials: impl Iterator<Item = Trial>, value: impl Fn(Trial) -> f64) -> [Trial; 2] {
    let mut trials = Vec::from_iter(trials);
    trials.sort_by(|&a, &b| value(a).total_cmp(&value(b)));
    [trials[0], trials[trials.len() - 1]]
}

/// For a study in which no variant can be compared with a baseline.
fn levels(results: &Results<'_>) -> Option<String> {
    let (layout, about) = (results.layout, capital(&results.measure().about));
    let with = |&trial: &Trial| {
        let name = match layout.has_variants() {
            true => layout.name(trial),
            false => layout.conditions[trial.condition].clone(),
        };
        format!("{} with {name}", level(results, trial))
    };
    let trials = Vec::from_iter(layout.trials().filter(|&trial| is_measured(results, trial)));
    let values = match trials.len() {
        0 => return None,
        1..=MOST_LISTED => format!("is {}", list(&Vec::from_iter(trials.iter().map(with)))),
        _ => {
            let [low, high] = extremes(trials.iter().copied(), |trial| results.mean(trial));
            format!("ranges from {} to {}", with(&low), with(&high))
        }
    };
    let baselines = trials.iter().filter(|trial| trial.variant == 0).count();
    let verdict = match (baselines > 1, results.baselines_differ()) {
        (false, _) => "",
        (true, true) => " It depends on the condition.",
        (true, false) => " No two conditions clearly differ.",
    };
    Some(format!("{about} {values}.{verdict}"))
}

/// For a study with variants under one condition.
fn differences(results: &Results<'_>) -> String {
    let (measure, main) = (results.measure(), results.main);
    let trials =
        Vec::from_iter(results.layout.under(0).skip(1).filter(|&it| is_compared(results, it)));
    let baseline = measure.unit().mean(&results.level(trials[0].baseline(), main));
    let mean = |trial| measure.unit().mean(&results.level(trial, main));
    let by = |trial| match results.difference(trial, main) {
        steady if steady.low.is_none() && results.effect(trial, main).is_clear() => {
            format!("{} in every deal", measure.unit().signed().mean(&steady))
        }
        difference => change(measure, &difference),
    };
    let clause = |trial: Trial| {
        let (name, mean, by) = (variant(results, trial.variant), mean(trial), by(trial));
        match results.effect(trial, main) {
            Effect::Higher => format!("rises to {mean} with {name}, a change of {by}"),
            Effect::Lower => format!("falls to {mean} with {name}, a change of {by}"),
            Effect::Unclear => format!("does not clearly change with {name}, at {by}"),
            Effect::Identical => format!("is exactly the same with {name}"),
        }
    };
    let start = format!("From {baseline} in the baseline, {}", measure.about);
    let changed =
        trials.iter().copied().filter(|&it| results.effect(it, main) != Effect::Identical);
    let changed = Vec::from_iter(changed);
    if (1..=4).contains(&changed.len()) {
        return format!("{start} {}.", list(&Vec::from_iter(changed.into_iter().map(clause))));
    }
    let group = |(effect, verb): (Effect, &str)| {
        let members = trials.iter().filter(|&&trial| results.effect(trial, main) == effect);
        let names = short_list(members.map(|trial| variant(results, trial.variant)));
        (!names.is_empty()).then(|| format!("{verb} with {names}"))
    };
    let verbs = [
        (Effect::Higher, "rises"),
        (Effect::Lower, "falls"),
        (Effect::Unclear, "does not clearly change"),
        (Effect::Identical, "is exactly the same"),
    ];
    let sentence =
        format!("{start} {}.", Vec::from_iter(verbs.into_iter().filter_map(group)).join("; it "));
    if changed.is_empty() {
        return sentence;
    }
    let [low, high] = extremes(changed.into_iter(), |trial| results.mean(trial));
    let with = |trial: Trial| format!("{} with {}", by(trial), variant(results, trial.variant));
    format!("{sentence} The changes run from {} to {}.", with(low), with(high))
}

/// For a study with variants under several conditions.
fn agreements(results: &Results<'_>) -> String {
    let (layout, measure, main) = (results.layout, results.measure(), results.main);
    let count = layout.conditions.len();
    let compared = |at: usize| layout.with(at).filter(|&trial| is_compared(results, trial));
    let all =
        if count == 2 { "both conditions".to_owned() } else { format!("all {count} conditions") };
    let verbs = [
        (Agreement::Reverses, "rises under one condition and falls under another".to_owned()),
        (Agreement::HigherUnderAll, format!("rises under {all}")),
        (Agreement::LowerUnderAll, format!("falls under {all}")),
        (Agreement::HigherUnderSome, "clearly rises under only some conditions".to_owned()),
        (Agreement::LowerUnderSome, "clearly falls under only some conditions".to_owned()),
        (Agreement::Unclear, "does not clearly change under any condition".to_owned()),
    ];
    let variants = || (1..layout.variants.len()).filter(|&at| compared(at).next().is_some());
    let changed = variants().filter(|&it| results.agreement(it, main) != Agreement::Identical);
    let few = changed.count() <= 3;
    let named = |at: usize| {
        let by = |trial| results.difference(trial, main).mean.unwrap_or(f64::NAN);
        let unit = measure.unit().signed();
        let [low, high] = extremes(compared(at), by).map(|it| unit.number(by(it)).replace('%', ""));
        let points = if measure.is_share() { " percentage points" } else { "" };
        let range = if few {
            format!(" (estimates under the conditions: {low} to {high}{points})")
        } else {
            String::new()
        };
        variant(results, at) + &range
    };
    let group = |(agreement, verb): &(Agreement, String)| {
        let members = variants().filter(|&at| results.agreement(at, main) == *agreement);
        let names = short_list(members.map(named));
        (!names.is_empty()).then(|| format!("{verb} with {names}"))
    };
    let groups = Vec::from_iter(verbs.iter().filter_map(group));
    if groups.is_empty() {
        return format!("Every variant gives exactly the baseline's result for {}.", measure.about);
    }
    let reverses = variants().any(|at| results.agreement(at, main) == Agreement::Reverses);
    let sized = variants().filter(|&at| results.size_depends_on_condition(at));
    let verdict = match (reverses, short_list(sized.map(|at| variant(results, at)))) {
        (true, _) => "So the conclusion depends on the condition.".to_owned(),
        (false, names) if names.is_empty() => {
            "No effect reverses, and no two conditions clearly differ in the size of one."
                .to_owned()
        }
        (false, names) => {
            format!("No effect reverses, but its size depends on the condition for {names}.")
        }
    };
    format!("Against the baseline, {} {}. {verdict}", measure.about, groups.join("; it "))
}

/// Whether the seats of `trials` are fair.
pub(super) fn seats(results: &Results<'_>, trials: &[Trial], tolerance: f64) -> String {
    let verdict = |trial| results.fairness(trial, tolerance);
    let start = format!(
        "If fair means that every seat wins within {} of an even share, the seats are",
        percentage_points(tolerance)
    );
    if let [trial] = *trials {
        return format!("{start} {}: {}.", fairness(verdict(trial)), worst_seat(results, trial));
    }
    let name = |&trial: &Trial| match trials.iter().all(|trial| trial.variant == 0) {
        true => results.layout.conditions[trial.condition].clone(),
        false => results.layout.name(trial),
    };
    let group = |word: &str| {
        let members = trials.iter().filter(|&&trial| verdict(trial).word() == word);
        let names = short_list(members.map(name));
        let all = trials.iter().all(|&trial| verdict(trial).word() == word);
        let cases = if all { "in every case".to_owned() } else { format!("with {names}") };
        (!names.is_empty()).then(|| format!("{word} {cases}"))
    };
    let groups = Vec::from_iter(["fair", "unfair", "undecided"].into_iter().filter_map(group));
    format!("{start} {}.", groups.join("; they are "))
}

/// The seat that is furthest from an even share.
pub(super) fn worst_seat(results: &Results<'_>, trial: Trial) -> String {
    let seat = results.worst_seat(trial).0;
    format!(
        "seat {} wins {} of games, where an even share is {}",
        seat + 1,
        Unit::PERCENT.estimate(&results.seats(trial)[seat].win_rate),
        Unit::PERCENT.number(results.even_share(trial))
    )
}

/// What else the variants change, or what else reverses between conditions.
fn other_measures(results: &Results<'_>) -> Option<String> {
    let (variants, measures) = (1..results.layout.variants.len(), &results.measures);
    let others = (0..measures.len()).filter(|&measure| measure != results.main);
    let having = |wanted: &[Agreement]| {
        let has = |&measure: &usize| {
            variants.clone().any(|it| wanted.contains(&results.agreement(it, measure)))
        };
        Vec::from_iter(others.clone().filter(has).map(|measure| measures[measure].key.clone()))
    };
    let changed = having(&[Agreement::HigherUnderAll, Agreement::LowerUnderAll]);
    let under = if results.layout.has_conditions() { " under all conditions" } else { "" };
    let sentences = [
        (format!("Other measures that some variant clearly changes{under}"), changed),
        (
            "Other measures in which an effect reverses between conditions".to_owned(),
            having(&[Agreement::Reverses]),
        ),
    ];
    let said = sentences.into_iter().filter(|(_, keys)| !keys.is_empty());
    let said = Vec::from_iter(said.map(|(start, keys)| format!("{start}: {}.", keys.join(", "))));
    (!said.is_empty()).then(|| said.join(" "))
}
