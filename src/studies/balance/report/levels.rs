//! The main measure where no variant is compared: the opening sentence, and its intervals.

use super::accord;
use super::labels::Labels;
use super::words::{
    Spread, about, extremes, in_units, is_loose, level, limit_in_units, rough_level, span,
};
use crate::report::findings::precision::{self, TOO_FEW};
use crate::studies::balance::design::Trial;
use crate::studies::balance::measure::Kind;
use crate::studies::balance::results::{Results, STEADY_DEALS};
use crate::words::{Unit, capital, list, rough};

/// The trials whose games had a case of the main measure: a share of flocks needs a flock.
pub(super) fn measured(results: &Results<'_>) -> Vec<Trial> {
    results.layout.trials().filter(|&trial| results.mean(trial).is_finite()).collect()
}

pub(super) fn openings(results: &Results<'_>, labels: &Labels) -> Vec<String> {
    let (measure, trials) = (results.measure(), measured(results));
    let about = capital(&about(measure));
    if trials.is_empty() {
        return vec![format!("{about} could not be measured: no game had a case to count.")];
    }
    if matches!(measure.kind, Kind::SeatAdvantage | Kind::SeatMargin) {
        return first_player(results, labels, &trials);
    }
    let value = |trial| rough_level(measure, &results.level(trial, results.main));
    let with = |trial| format!("{} with {}", value(trial), labels.trial(trial).said);
    let [low, high] = extremes(&trials, |trial| results.mean(trial));
    if trials.len() > 1 && results.baselines_differ() {
        let varying = if labels.bots.len() > 1 { "the setup" } else { labels.varying };
        return vec![
            format!("{about} runs from about {} to {}.", with(low), with(high)),
            format!("{about} runs from {} to {}, depending on {varying}.", value(low), value(high)),
        ];
    }
    if let Some(sentence) = too_few(results, &trials) {
        return vec![sentence];
    }
    let first = trials[0];
    match trials.len() {
        1 if results.layout.trials().count() == 1 => {
            vec![format!("{about} is about {}.", value(first))]
        }
        1 => [with(first), format!("{} in one setup", value(first))]
            .map(|level| format!("{about} is about {level}."))
            .into(),
        _ if value(low) == value(high) => {
            vec![format!("{about} is about {} in every setup measured.", value(first))]
        }
        _ => [with(first), format!("{} in the first setup", value(first))]
            .map(|level| format!("{about} is about {level}, and no other setup clearly differs."))
            .into(),
    }
}

/// The opening sentence, if the main measure is known too loosely to be given as a figure.
fn too_few(results: &Results<'_>, trials: &[Trial]) -> Option<String> {
    let measure = results.measure();
    let reach = trials
        .iter()
        .try_fold(0.0, |most, &trial| Some(results.level(trial, results.main).reach()?.max(most)));
    // A count that never varied has no interval, however many the deals.
    let is_steady = reach.is_none() && results.deals >= STEADY_DEALS;
    let known = reach.map_or("is not yet known".to_owned(), |reach| {
        format!("is known only to within {}", limit_in_units(measure, reach))
    });
    (!is_steady && is_loose(results, results.main, reach))
        .then(|| format!("{TOO_FEW}: {} {known}.", about(measure)))
}

fn first_player(results: &Results<'_>, labels: &Labels, trials: &[Trial]) -> Vec<String> {
    let measure = results.measure();
    let level = |trial: Trial| results.level(trial, results.main);
    let edge = |trial: Trial| in_units(measure, level(trial)).mean.unwrap_or(0.0);
    let (verb, units, even) = match measure.kind {
        Kind::SeatAdvantage => ("wins", "percentage points", "an even share of games"),
        _ => ("scores", "points", "the rivals"),
    };
    let Some(&telling) = trials.iter().find(|&&trial| level(trial).excludes(0.0)) else {
        let bound = precision::bound(trials.iter().map(|&trial| level(trial)));
        let anywhere = if trials.len() > 1 { " in any setup" } else { "" };
        return vec![match bound.map(|bound| limit_in_units(measure, bound)) {
            None => format!("{TOO_FEW} whether moving first matters."),
            Some(limit) if is_loose(results, results.main, bound) => {
                format!("{TOO_FEW} whether moving first matters: it could be by up to {limit}.")
            }
            Some(limit) => format!(
                "Moving first gives no clear advantage{anywhere}: that seat {verb} within {limit} of {even}."
            ),
        }];
    };
    let is_told = |trial: &Trial| labels.bot_of(*trial) == labels.bot_of(telling);
    let told: Vec<Trial> = trials.iter().copied().filter(is_told).collect();
    let clear: Vec<Trial> =
        told.iter().copied().filter(|&trial| level(trial).excludes(0.0)).collect();
    let accord = accord::about(labels, clear.iter().copied(), level);
    let size = |trials: &[Trial], spread| span(trials.iter().map(|&trial| edge(trial)), spread);
    let (ahead, behind): (Vec<Trial>, Vec<Trial>) =
        clear.iter().partition(|&&trial| edge(trial) > 0.0);
    if !ahead.is_empty() && !behind.is_empty() {
        let [ahead, behind] = [ahead, behind].map(|trials| size(&trials, Spread::Most));
        return [format!(" than {even}"), String::new()]
            .map(|than| format!(
                "The first player {verb} {ahead} {units} more{than} in some setups, and {behind} less in others{accord}."
            ))
            .into();
    }
    let (start, way) = if behind.is_empty() {
        ("Moving first is an advantage", "more")
    } else {
        ("Moving first is a handicap", "less")
    };
    if told.len() == 1 && measure.kind == Kind::SeatAdvantage {
        let even = results.even_share(telling);
        let [wins, even] =
            [even + results.mean(telling), even].map(|share| Unit::PERCENT.number(share));
        let edge = rough(edge(telling));
        return vec![format!(
            "{start}: that player wins {wins} of games, about {edge} {units} {way} than an even share of {even}{accord}."
        )];
    }
    let result = |spread| format!("{verb} {} {units} {way} than {even}", size(&clear, spread));
    let scope = match (clear.len(), told.len()) {
        (_, 1) => String::new(),
        (clear, all) if clear == all => " in every setup".to_owned(),
        (clear, all) => format!(" in {clear} of {all} setups"),
    };
    let mut wordings = Vec::new();
    if clear.len() == told.len() && !size(&clear, Spread::Range).starts_with("about") {
        let result = result(Spread::Range);
        let varying = labels.varying;
        wordings.push(format!("{start}: that player {result}, depending on {varying}{accord}."));
    }
    wordings.push(format!("{start}{scope}: that player {}{accord}.", result(Spread::Most)));
    wordings.push(format!("{start}{scope}, of {} {units}{accord}.", size(&clear, Spread::Most)));
    wordings
}

pub(super) fn evidence(results: &Results<'_>, labels: &Labels) -> Option<String> {
    let (trials, about) = (measured(results), capital(&about(results.measure())));
    let with = |&trial: &Trial| match results.layout.trials().count() {
        1 => level(results, trial),
        _ => format!("{} with {}", level(results, trial), labels.trial(trial).said),
    };
    match trials.len() {
        0 => None,
        1..=3 => Some(format!("{about} is {}.", list(&Vec::from_iter(trials.iter().map(with))))),
        _ => {
            let [low, high] = extremes(&trials, |trial| results.mean(trial));
            Some(format!("{about} ranges from {} to {}.", with(&low), with(&high)))
        }
    }
}
