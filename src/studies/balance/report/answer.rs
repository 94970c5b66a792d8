//! What is said of a sweep, and which measure comes first.

use super::comparison::Comparison;
use super::labels::Labels;
use super::ranking::ranking;
use super::words::{about, extremes, fairness, is_about_seats, percentage_points, units};
use super::{levels, others};
use crate::report::findings::opening;
use crate::studies::balance::design::Trial;
use crate::studies::balance::measure::Kind;
use crate::studies::balance::results::Results;
use crate::studies::balance::verdict::Agreement;
use crate::words::{Unit, capital, short_list};

pub(super) struct Answer {
    /// The measure of the opening sentence.
    pub(super) headline: usize,
    pub(super) openings: Vec<String>,
    pub(super) paragraphs: Vec<String>,
    pub(super) also_changed: Vec<String>,
    pub(super) details: Vec<String>,
}

/// What the experiment leaves open about its question.
#[derive(Clone, Copy)]
pub(super) struct Question {
    pub(super) names_measure: bool,
    pub(super) changes_tiles: bool,
    pub(super) tolerance: f64,
}

pub(super) fn of_sweep(results: &Results<'_>, labels: &Labels, question: Question) -> Answer {
    let (layout, measure) = (results.layout, results.measure());
    let trials = Vec::from_iter(layout.trials());
    let mut changed = others::changed(results, labels, &trials);
    let main = Comparison::new(results, labels, results.main);
    // With no measure named, the question is what the variants do. That is seldom the seats, which
    // move with the size of the pile whatever the tiles are.
    let is_open = !question.names_measure && !measure.is_success();
    let yields =
        is_open && (question.changes_tiles || !main.as_ref().is_some_and(Comparison::is_clear));
    let kind = |it: &others::Changed| results.measures[it.at].kind;
    // That more tiles make a longer game is no finding.
    let findings = (0..changed.len())
        .filter(|&place| !matches!(kind(&changed[place]), Kind::SeatMargin | Kind::Turns));
    let points = |&place: &usize| {
        let it = &changed[place];
        if units(results.measures[it.at]) == " points" { it.size(results) } else { 0.0 }
    };
    let score = changed.iter().position(|it| kind(it) == Kind::Score);
    let other = score.or(findings.min_by(|a, b| points(b).total_cmp(&points(a))));
    let headline = other.filter(|_| yields).map(|place| changed.remove(place).at);
    let lead = headline.and_then(|at| Comparison::new(results, labels, at));
    let (openings, evidence) = match lead.as_ref().or(main.as_ref()) {
        Some(comparison) => (comparison.openings(), comparison.evidence()),
        None => (levels::openings(results, labels), levels::evidence(results, labels)),
    };
    let of_main = main.as_ref().filter(|_| lead.is_some()).and_then(|main| match main.is_clear() {
        true => main.evidence(),
        false => Some(opening(false, main.openings())),
    });
    let seats =
        is_about_seats(measure).then(|| seats(results, labels, &trials, question.tolerance));
    let (seats, later) = if lead.is_some() { (None, seats) } else { (seats, None) };
    let setups = (main.is_some() && layout.has_conditions()).then(|| setups(results, labels));
    let ranked =
        (measure.is_success() && layout.variants.len() > 2).then(|| ranking(results, labels));
    let unmeasured = unmeasured(results, labels).filter(|_| !levels::measured(results).is_empty());
    Answer {
        headline: headline.unwrap_or(results.main),
        openings,
        paragraphs: [evidence, of_main, unmeasured, seats].into_iter().flatten().collect(),
        also_changed: others::lines(results, labels, &changed),
        details: [ranked, setups, later].into_iter().flatten().collect(),
    }
}

/// Names the trials that the other sentences leave out for want of a case.
pub(super) fn unmeasured(results: &Results<'_>, labels: &Labels) -> Option<String> {
    let missing = results.layout.trials().filter(|&trial| !results.mean(trial).is_finite());
    let names = short_list(missing.map(|trial| labels.trial(trial).said));
    let about = capital(&about(results.measure()));
    (!names.is_empty()).then(|| {
        format!("{about} could not be measured with {names}: no game had a case to count.")
    })
}

/// Whether the effects on the main measure hold under every condition.
fn setups(results: &Results<'_>, labels: &Labels) -> String {
    let named = |is_it: &dyn Fn(usize) -> bool| {
        short_list((1..labels.variants.len()).filter(|&at| is_it(at)).map(|at| labels.variant(at)))
    };
    let reversed = named(&|at| results.agreement(at, results.main) == Agreement::Reverses);
    let (sized, about) =
        (named(&|at| results.size_depends_on_condition(at)), about(results.measure()));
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

/// Whether the seats of `trials` are fair.
pub(super) fn seats(
    results: &Results<'_>,
    labels: &Labels,
    trials: &[Trial],
    tolerance: f64,
) -> String {
    let verdict = |trial| results.fairness(trial, tolerance);
    let start = format!(
        "If fair means that every seat, not only the first, wins within {} of an even share, the seats are",
        percentage_points(tolerance)
    );
    if let [trial] = *trials {
        return format!("{start} {}: {}.", fairness(verdict(trial)), worst_seat(results, trial));
    }
    let name = |&trial: &Trial| match trials.iter().all(|trial| trial.variant == 0) {
        true => labels.condition(trial.condition),
        false => labels.trial(trial).said,
    };
    let group = |word: &str| {
        let members = Vec::from_iter(trials.iter().filter(|&&trial| verdict(trial).word() == word));
        let cases = match members.len() {
            0 => return None,
            all if all == trials.len() => "in every case".to_owned(),
            1..=3 => format!("with {}", short_list(members.into_iter().map(name))),
            many => format!("in {many} of {} cases", trials.len()),
        };
        Some(format!("{word} {cases}"))
    };
    let groups = Vec::from_iter(["fair", "unfair", "undecided"].into_iter().filter_map(group));
    let worst = extremes(trials, |trial| results.worst_seat(trial).1)[1];
    let (with, seat) = (name(&worst), worst_seat(results, worst));
    format!("{start} {}. At worst, with {with}, {seat}.", groups.join("; they are "))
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
