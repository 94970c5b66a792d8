//! Says whether an effect is only that of the size of the pile.

use serde_json::json;

use super::answer::Answer;
use super::labels::cell;
use super::tables::{by_trial, trial_json, trial_row};
use super::words::{about, in_units, units};
use super::{Labels, Report};
use crate::games::Studied;
use crate::report::findings::{Value, row};
use crate::stats::Estimate;
use crate::studies::balance::Balance;
use crate::studies::balance::design::Trial;
use crate::studies::balance::measure::{Kind, Measure};
use crate::studies::balance::pile::{Cause, PileCheck, Split, Suspect};
use crate::studies::balance::results::Results;
use crate::words::{Unit, capital, counted, short_list};

impl Cause {
    /// The key and the words for it.
    fn names(self) -> [&'static str; 2] {
        match self {
            Self::Pile => ["pile", "only the pile"],
            Self::Beyond => ["beyond", "more than the pile"],
            Self::Undecided => ["undecided", "too few games"],
        }
    }
}

/// An answer about the score must not credit the tiles with what a longer game does.
pub(super) fn qualify_scores<G: Studied>(
    study: &Balance<G>,
    results: &Results<'_>,
    labels: &Labels,
    answer: &mut Answer,
) {
    if results.measures[answer.headline].kind != Kind::Score {
        return;
    }
    let size = |trial| cell(study, trial).game.pile().size;
    let follows_the_pile = |&trial: &Trial| {
        let (more, change) =
            (size(trial).cmp(&size(trial.baseline())), results.difference(trial, answer.headline));
        more.is_gt() && change.is_above(0.0) || more.is_lt() && change.is_below(0.0)
    };
    let trials = Vec::from_iter(results.layout.trials().filter(follows_the_pile));
    let variants = std::collections::BTreeSet::from_iter(trials.iter().map(|it| it.variant));
    if variants.is_empty() {
        return;
    }
    let names = short_list(variants.into_iter().map(|variant| labels.variant(variant)));
    let advice = if !G::COMBINES_SETS {
        ""
    } else {
        " `bellwether assess` sets new tiles against as many ordinary ones."
    };
    let paragraph = format!(
        "With {names} the pile changes size, and any tiles at all change the scores.{advice}"
    );
    answer.paragraphs.insert(answer.paragraphs.len().min(1), paragraph);
    let qualified = answer.openings.iter().map(|opening| {
        format!("{}; the game's length changes too.", opening.trim_end_matches('.'))
    });
    answer.openings = Vec::from_iter(qualified.chain(answer.openings.iter().cloned()));
}

impl<G: Studied> Report<'_, G> {
    pub(in crate::studies::balance) fn pile(&mut self, results: &Results<'_>, check: &PileCheck) {
        self.findings.partial |= check.partial;
        self.games += check.games;
        let causes = [Some(Cause::Pile), Some(Cause::Beyond), Some(Cause::Undecided), None];
        let sentences = causes.map(|cause| self.told(results, check, cause));
        let paragraph = Vec::from_iter(sentences.into_iter().flatten()).join(" ");
        if paragraph.is_empty() {
            return;
        }
        self.findings.answer.push(paragraph);
        self.qualify_opening(results, check);
        if check.games > 0 {
            self.tabulate(results, check);
            self.findings.method.push(
                "Where a version changes the size of the pile and how the first player does, the \
                 unchanged game was played again on other deals, with ordinary tiles added or \
                 removed evenly to give a pile of that size."
                    .to_owned(),
            );
        }
    }

    /// About the suspects with this `cause`, with the figures of the first.
    fn told(
        &self,
        results: &Results<'_>,
        check: &PileCheck,
        cause: Option<Cause>,
    ) -> Option<String> {
        let suspects =
            check.suspects.iter().filter(|it| it.telling(results).map(Split::cause) == cause);
        let name = |suspect: &Suspect| self.labels.trial(suspect.trial).said;
        let (first, names) = (suspects.clone().next()?, short_list(suspects.clone().map(name)));
        let Some(split) = first.telling(results) else {
            let why = match self.study.plan.pile_check {
                true => "",
                false => "; `pile_check = true` checks it",
            };
            return Some(format!(
                "With {names} the pile changes size, which alone can change the seats. That was not \
                 checked{why}."
            ));
        };
        let measure = results.measures[split.measure];
        let by = |difference: Estimate, units: &str| {
            let difference = in_units(measure, difference);
            let unit = Unit::POINTS.decimals(1).signed().fitting(&difference);
            format!("{}{units} ({})", unit.mean(&difference), unit.interval(&difference))
        };
        let verdict = match split.cause() {
            Cause::Pile => {
                format!("The effect on the seats with {names} is only the size of the pile")
            }
            Cause::Beyond => {
                format!("The effect on the seats with {names} goes beyond the size of the pile")
            }
            Cause::Undecided => format!(
                "The effect on the seats with {names} may be only the size of the pile; more deals would tell"
            ),
        };
        let whose =
            if suspects.count() > 1 { format!(" with {}", name(first)) } else { String::new() };
        Some(format!(
            "{verdict}. {} {} changes {} by {}, which leaves {}{whose}.",
            if first.tiles > 0 { "Adding" } else { "Removing" },
            counted(first.tiles.unsigned_abs() as u64, "ordinary tile"),
            about(measure),
            by(split.pile, units(measure)),
            by(split.beyond, ""),
        ))
    }

    /// An opening about the seats must not credit the tiles with what their number does.
    fn qualify_opening(&mut self, results: &Results<'_>, check: &PileCheck) {
        let is_told = |&at: &usize| {
            let about = capital(&about(results.measures[at]));
            self.openings.first().is_some_and(|opening| opening.starts_with(&about))
        };
        let Some(at) = check.measures.iter().copied().find(is_told) else { return };
        let is_explained = |trial| {
            let suspect = check.suspects.iter().find(|it| it.trial == trial);
            suspect.and_then(|it| it.telling(results)).is_some_and(|it| it.cause() == Cause::Pile)
        };
        let mut clear =
            results.layout.trials().filter(|&it| results.effect(it, at).is_clear()).peekable();
        if clear.peek().is_some() && clear.all(is_explained) && self.study.plan.goal.is_none() {
            let plain = self.openings.iter().filter(|it| !it.contains("no clear change"));
            let qualified = plain.map(|it| {
                format!("{}, but as many ordinary tiles do the same.", it.trim_end_matches('.'))
            });
            self.openings.splice(0..0, Vec::from_iter(qualified));
        }
    }

    fn tabulate(&mut self, results: &Results<'_>, check: &PileCheck) {
        let (layout, unit) = (results.layout, Unit::POINTS.signed());
        let splits =
            || check.suspects.iter().flat_map(|it| it.splits.iter().map(move |split| (it, split)));
        let table = |scaled: fn(&Measure, Estimate) -> Estimate| {
            let row = |(suspect, split): (&Suspect, &Split)| {
                let (measure, [cause, words]) =
                    (results.measures[split.measure], split.cause().names());
                let what = format!("{}, in{}", capital(&about(measure)), units(measure));
                let (what, cause) = (Value::named(&measure.key, &what), Value::named(cause, words));
                let [whole, pile, beyond] =
                    [split.whole, split.pile, split.beyond].map(|it| scaled(measure, it));
                let figures = row![suspect.tiles as i64, what, whole, pile, beyond, cause];
                trial_row(layout, &self.labels, suspect.trial, figures)
            };
            by_trial(layout, "pile", "Is it only the size of the pile?")
                .count("tiles", "More tiles")
                .text("measure", "Measure")
                .estimate("difference", "Change", unit)
                .estimate("pile", "From ordinary tiles", unit)
                .estimate("beyond", "Beyond them", unit)
                .text("cause", "Cause")
                .rows(splits().map(row))
        };
        let tables =
            [table(in_units).off_terminal().without_file(), table(|_, plain| plain).file_only()];
        self.findings.tables.extend(tables);
        let entry = |(suspect, split): (&Suspect, &Split)| {
            let figures = json!({
                "tiles": suspect.tiles,
                "measure": results.measures[split.measure].key,
                "difference": split.whole,
                "pile": split.pile,
                "beyond": split.beyond,
                "cause": split.cause().names()[0],
            });
            trial_json(layout, suspect.trial, figures)
        };
        self.findings.summary["pile"] = splits().map(entry).collect();
    }
}
