//! The main measure where no variant is compared: the opening sentence, and its intervals.

use super::labels::Labels;
use super::words::{about, extremes, in_units, level, rough_level, span};
use crate::studies::balance::design::Trial;
use crate::studies::balance::measure::Kind;
use crate::studies::balance::results::Results;
use crate::studies::findings::Unit;
use crate::studies::findings::words::{capital, list, rough, rough_limit};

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
    let between = format!("{about} is between {} and {}", value(low), value(high));
    match trials.len() {
        1 if results.layout.trials().count() == 1 => {
            vec![format!("{about} is about {}.", value(low))]
        }
        1 => [with(low), format!("{} in one setup", value(low))]
            .map(|it| format!("{about} is about {it}."))
            .into(),
        _ if results.baselines_differ() => vec![
            format!("{about} runs from about {} to {}.", with(low), with(high)),
            format!("{between}, depending on {}.", labels.varying),
        ],
        _ if value(low) == value(high) => {
            vec![format!("{about} is about {} in every setup measured.", value(low))]
        }
        _ => vec![format!("{between}, with no clear difference between setups.")],
    }
}

fn first_player(results: &Results<'_>, labels: &Labels, trials: &[Trial]) -> Vec<String> {
    let measure = results.measure();
    let edge = |trial: &Trial| in_units(measure, results.level(*trial, results.main));
    let (verb, units, even) = match measure.kind {
        Kind::SeatAdvantage => ("wins", "percentage points", "an even share of games"),
        _ => ("scores", "points", "the rivals"),
    };
    let ahead = Vec::from_iter(trials.iter().filter(|it| edge(it).is_above(0.0)));
    let behind = Vec::from_iter(trials.iter().filter(|it| edge(it).is_below(0.0)));
    let size = |clear: &[&Trial]| span(clear.iter().map(|it| edge(it).mean.unwrap_or(0.0)));
    let (clear, word, way) = match (&ahead[..], &behind[..]) {
        ([], []) => {
            let reach = |it| Some(edge(it).low?.abs().max(edge(it).high?.abs()));
            let reach = trials.iter().try_fold(0.0, |most, it| Some(reach(it)?.max(most)));
            let anywhere = if trials.len() > 1 { " in any setup" } else { "" };
            let bound = reach.map_or(", but these deals set no limit on it".to_owned(), |reach| {
                format!(": that seat {verb} within {} {units} of {even}", rough_limit(reach))
            });
            return vec![format!("Moving first gives no clear advantage{anywhere}{bound}.")];
        }
        (clear, []) => (clear, "an advantage", "more"),
        ([], clear) => (clear, "a handicap", "less"),
        (ahead, behind) => {
            let (ahead, behind) = (size(ahead), size(behind));
            return vec![format!(
                "The first player {verb} {ahead} {units} more than {even} in some setups, and {behind} less in others."
            )];
        }
    };
    let start = format!("Moving first is {word}");
    if let ([trial], Kind::SeatAdvantage) = (trials, measure.kind) {
        let (even, edge) = (results.even_share(*trial), results.mean(*trial));
        let [wins, even] = [even + edge, even].map(|share| Unit::PERCENT.number(share));
        let edge = rough(100.0 * edge);
        return vec![format!(
            "{start}: that player wins {wins} of games, about {edge} {units} {way} than an even share of {even}."
        )];
    }
    let result = format!("{verb} {} {units} {way} than {even}", size(clear));
    let scope = match (clear.len(), trials.len()) {
        (_, 1) => return vec![format!("{start}: that player {result}.")],
        (clear, all) if clear == all => "every setup".to_owned(),
        (clear, all) => format!("{clear} of {all} setups"),
    };
    let depending = (clear.len() == trials.len())
        .then(|| format!("{start}: that player {result}, depending on {}.", labels.varying));
    let varies = !size(clear).starts_with("about");
    depending
        .filter(|_| varies)
        .into_iter()
        .chain([format!("{start} in {scope}: that player {result}.")])
        .collect()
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
