//! What is said of a sweep, and which measure comes first.

use super::changes::Changes;
use super::labels::Labels;
use super::ranking::ranking;
use super::words::{fairness, fairness_in_full, no_case, reverses};
use super::{levels, others};
use crate::report::findings::opening;
use crate::report::studies::measures::{about, percentage_points};
use crate::stats::{Quantity, extremes};
use crate::studies::balance::{Estimates, Results, Trial};
use crate::studies::measure::Kind;
use crate::words::{Unit, capital, short_list};

pub(super) struct Answer {
    /// The measure of the opening sentence.
    pub(super) headline: usize,
    pub(super) openings: Vec<String>,
    pub(super) paragraphs: Vec<String>,
    pub(super) also_changed: Vec<String>,
    pub(super) details: Vec<String>,
}

pub(super) fn of_sweep(results: &Results, sweep: &Estimates, labels: &Labels) -> Answer {
    let plan = &results.plan;
    let layout = &sweep.layout;
    let measure = sweep.measure();
    let trials: Vec<_> = layout.trials().collect();
    let mut changed = others::changed(sweep, labels, &trials);
    let main = Changes::new(sweep, labels, sweep.main);
    // With no measure named, the question is what the variants do. That is seldom the seats, which
    // move with the size of the pile whatever the tiles are.
    let is_open = plan.measure.is_none() && plan.goal.is_none() && !measure.is_success();
    let tiles = |trial| &results.cell(trial).tile_fingerprint;
    let changes_tiles = layout.trials().any(|trial| tiles(trial) != tiles(trial.baseline()));
    let yields = is_open && (changes_tiles || !main.as_ref().is_some_and(Changes::is_clear));
    let kind = |other: &others::Changed| sweep.measures[other.at].kind;
    // That more tiles make a longer game is no finding.
    let findings = (0..changed.len())
        .filter(|&place| !matches!(kind(&changed[place]), Kind::SeatMargin | Kind::Turns));
    let points = |&place: &usize| {
        let change = &changed[place];
        if sweep.measures[change.at].quantity == Quantity::Points { change.size } else { 0.0 }
    };
    let score = changed.iter().position(|change| kind(change) == Kind::Score);
    let other = score.or(findings.min_by(|a, b| points(b).total_cmp(&points(a))));
    let headline = other.filter(|_| yields).map(|place| changed.remove(place).at);
    let lead = headline.and_then(|at| Changes::new(sweep, labels, at));
    let (openings, evidence) = match lead.as_ref().or(main.as_ref()) {
        Some(changes) => (changes.openings(), changes.evidence()),
        None => (levels::openings(sweep, labels), levels::evidence(sweep, labels)),
    };
    let of_main = main.as_ref().filter(|_| lead.is_some()).and_then(|main| {
        if main.is_clear() { main.evidence() } else { Some(opening(false, main.openings())) }
    });
    let seats = measure
        .is_of_the_first_seat()
        .then(|| capital(&seats(sweep, labels, &trials, plan.tolerance)));
    let (seats, later) = if lead.is_some() { (None, seats) } else { (seats, None) };
    let setups = (main.is_some() && layout.has_setups()).then(|| setups(sweep, labels));
    let ranked =
        (measure.is_success() && layout.variants.len() > 2).then(|| ranking(sweep, labels));
    let unmeasured = unmeasured(sweep, labels).filter(|_| !levels::measured(sweep).is_empty());
    Answer {
        headline: headline.unwrap_or(sweep.main),
        openings,
        paragraphs: [evidence, of_main, unmeasured, seats].into_iter().flatten().collect(),
        also_changed: others::lines(sweep, labels, &changed),
        details: [ranked, setups, later].into_iter().flatten().collect(),
    }
}

/// Names the trials that the other sentences leave out for want of a case.
pub(super) fn unmeasured(sweep: &Estimates, labels: &Labels) -> Option<String> {
    let missing = sweep.layout.trials().filter(|&trial| !sweep.mean(trial).is_finite());
    let names = short_list(missing.map(|trial| labels.trial(trial).said));
    (!names.is_empty()).then(|| no_case(sweep.measure(), &format!(" with {names}")))
}

/// Whether the effects on the main measure hold in every setup.
fn setups(sweep: &Estimates, labels: &Labels) -> String {
    let named = |is_it: &dyn Fn(usize) -> bool| {
        short_list((1..labels.variants.len()).filter(|&at| is_it(at)).map(|at| labels.variant(at)))
    };
    let reversed = named(&|at| reverses(&sweep.effects(at)));
    let sized = named(&|at| sweep.size_depends_on_setup(at));
    let about = about(sweep.measure());
    match (reversed.is_empty(), sized.is_empty()) {
        (false, _) => format!(
            "With {reversed}, {about} rises in one setup and falls in another, so the conclusion depends on the setup."
        ),
        (true, true) => format!(
            "No effect on {about} reverses, and no two setups clearly differ in the size of one."
        ),
        (true, false) => {
            format!("No effect on {about} reverses, but its size depends on the setup for {sized}.")
        }
    }
}

/// Whether the seats of `trials` are fair, as a sentence without its capital.
pub(super) fn seats(
    sweep: &Estimates,
    labels: &Labels,
    trials: &[Trial],
    tolerance: f64,
) -> String {
    let verdict = |trial| sweep.fairness(trial, tolerance);
    let start = format!(
        "if fair means that every seat, not only the first, wins within {} of an even share, the seats are",
        percentage_points(tolerance)
    );
    if let [trial] = *trials {
        return format!(
            "{start} {}: {}.",
            fairness_in_full(verdict(trial)),
            worst_seat(sweep, trial)
        );
    }
    let name = |&trial: &Trial| {
        if trials.iter().all(|trial| trial.variant == 0) {
            labels.setup(trial.setup)
        } else {
            labels.trial(trial).said
        }
    };
    let group = |word: &str| {
        let members: Vec<_> =
            trials.iter().filter(|&&trial| fairness(verdict(trial)) == word).collect();
        let cases = match members.len() {
            0 => return None,
            all if all == trials.len() => "in every case".to_owned(),
            1..=3 => format!("with {}", short_list(members.into_iter().map(name))),
            many => format!("in {many} of {} cases", trials.len()),
        };
        Some(format!("{word} {cases}"))
    };
    let groups: Vec<_> = ["fair", "unfair", "undecided"].into_iter().filter_map(group).collect();
    format!("{start} {}. {}", groups.join("; they are "), at_worst(sweep, trials, &name))
}

/// The seat that is furthest from an even share in any of `trials`.
pub(super) fn at_worst(
    sweep: &Estimates,
    trials: &[Trial],
    name: &dyn Fn(&Trial) -> String,
) -> String {
    let [_, worst] = extremes(trials, |trial| sweep.worst_seat(trial).gap);
    format!("At worst, with {}, {}.", name(&worst), worst_seat(sweep, worst))
}

/// The seat that is furthest from an even share.
pub(super) fn worst_seat(sweep: &Estimates, trial: Trial) -> String {
    let seat = sweep.worst_seat(trial);
    format!(
        "seat {} wins {} of games, where an even share is {}",
        seat.number,
        Unit::PERCENT.estimate(&seat.win_rate),
        Unit::PERCENT.number(sweep.even_share(trial))
    )
}
