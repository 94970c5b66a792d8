//! The main measure where no variant is compared: the opening sentence, and its intervals.

use super::accord;
use super::labels::Labels;
use super::words::{Spread, close_limit, level, no_case, rough_level, span};
use crate::report::findings::TOO_FEW;
use crate::report::studies::measures::about;
use crate::stats::{Estimate, extremes};
use crate::studies::balance::{Estimates, STEADY_DEALS, Trial};
use crate::studies::measure::Kind;
use crate::words::{Unit, capital, list, rough};

/// The trials whose games had a case of the main measure: a share of flocks needs a flock.
pub(super) fn measured(sweep: &Estimates) -> Vec<Trial> {
    sweep.layout.trials().filter(|&trial| sweep.mean(trial).is_finite()).collect()
}

pub(super) fn openings(sweep: &Estimates, labels: &Labels) -> Vec<String> {
    let measure = sweep.measure();
    let trials = measured(sweep);
    let about = capital(&about(measure));
    if trials.is_empty() {
        return vec![no_case(measure, "")];
    }
    if measure.is_of_the_first_seat() {
        return first_player(sweep, labels, &trials);
    }
    let value = |trial| rough_level(measure, &sweep.level(trial, sweep.main));
    let with = |trial| format!("{} with {}", value(trial), labels.trial(trial).said);
    let [low, high] = extremes(&trials, |trial| sweep.mean(trial));
    if trials.len() > 1 && sweep.baselines_differ() {
        let varying = if labels.bots.len() > 1 { "the setup" } else { labels.varying };
        return vec![
            format!("{about} runs from about {} to {}.", with(low), with(high)),
            format!("{about} runs from {} to {}, depending on {varying}.", value(low), value(high)),
        ];
    }
    if let Some(sentence) = too_few(sweep, &trials) {
        return vec![sentence];
    }
    let first = trials[0];
    match trials.len() {
        1 if sweep.layout.trials().count() == 1 => {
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
fn too_few(sweep: &Estimates, trials: &[Trial]) -> Option<String> {
    let measure = sweep.measure();
    let reach = Estimate::widest(trials.iter().map(|&trial| sweep.level(trial, sweep.main)));
    // A count that never varied has no interval, however many the deals.
    let is_steady = reach.is_none() && sweep.deals >= STEADY_DEALS;

    (!is_steady && sweep.precision(sweep.main).is_loose(reach))
        .then(|| format!("{TOO_FEW}: {} {}.", about(measure), measure.quantity.known_to(reach)))
}

fn first_player(sweep: &Estimates, labels: &Labels, trials: &[Trial]) -> Vec<String> {
    let measure = sweep.measure();
    let level = |trial: Trial| sweep.level(trial, sweep.main);
    let edge = |trial: Trial| measure.quantity.in_units(level(trial)).mean_or_zero();
    let (verb, units, even) = match measure.kind {
        Kind::SeatAdvantage => ("wins", "percentage points", "an even share of games"),
        _ => ("scores", "points", "the rivals"),
    };
    let Some(&telling) = trials.iter().find(|&&trial| level(trial).excludes(0.0)) else {
        let levels = trials.iter().map(|&trial| level(trial));
        let anywhere = if trials.len() > 1 { " in any setup" } else { "" };
        return vec![
            match close_limit(sweep.precision(sweep.main), levels, "moving first matters") {
                Err(too_few) => too_few,
                Ok(limit) => format!(
                    "Moving first gives no clear advantage{anywhere}: that seat {verb} within {limit} of {even}."
                ),
            },
        ];
    };
    let is_told = |trial: &Trial| labels.bot_of(*trial) == labels.bot_of(telling);
    let told: Vec<Trial> = trials.iter().copied().filter(is_told).collect();
    let clear: Vec<Trial> =
        told.iter().copied().filter(|&trial| level(trial).excludes(0.0)).collect();
    let accord = accord::about(labels, &clear, &level);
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
        let even = sweep.even_share(telling);
        let [wins, even] =
            [even + sweep.mean(telling), even].map(|share| Unit::PERCENT.number(share));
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

pub(super) fn evidence(sweep: &Estimates, labels: &Labels) -> Option<String> {
    let trials = measured(sweep);
    let about = capital(&about(sweep.measure()));
    let with = |&trial: &Trial| match sweep.layout.trials().count() {
        1 => level(sweep, trial),
        _ => format!("{} with {}", level(sweep, trial), labels.trial(trial).said),
    };
    match trials.len() {
        0 => None,
        1..=3 => {
            let levels: Vec<_> = trials.iter().map(with).collect();
            Some(format!("{about} is {}.", list(&levels)))
        }
        _ => {
            let [low, high] = extremes(&trials, |trial| sweep.mean(trial));
            Some(format!("{about} ranges from {} to {}.", with(&low), with(&high)))
        }
    }
}
