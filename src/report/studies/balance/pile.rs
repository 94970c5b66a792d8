//! Says whether an effect is only that of the size of the pile.

use super::Report;
use super::answer::Answer;
use super::labels::Labels;
use crate::report::findings::{Table, Value, row};
use crate::report::studies::measures::about;
use crate::stats::{Estimate, Quantity};
use crate::studies::balance::{Cause, Estimates, Results, Split, Suspect, Trial};
use crate::studies::measure::Kind;
use crate::words::{Unit, capital, counted, short_list};

/// The key and the words for it.
fn named(cause: Cause) -> Value {
    match cause {
        Cause::Pile => Value::named("pile", "only the pile"),
        Cause::Beyond => Value::named("beyond", "more than the pile"),
        Cause::Undecided => Value::named("undecided", "too few games"),
    }
}

/// An answer about the score or the seats must not credit the tiles with what a longer game does.
pub(super) fn qualify(results: &Results, sweep: &Estimates, labels: &Labels, answer: &mut Answer) {
    let Answer { headline, openings, paragraphs, .. } = answer;
    let layout = &sweep.layout;
    let measure = &sweep.measures[*headline];
    if measure.is_of_the_first_seat() {
        let is_explained = |trial| {
            let mut own = results.suspects.iter().filter(|suspect| suspect.trial == trial);
            own.any(|suspect| suspect.cause() == Some(Cause::Pile))
        };
        let is_clear = |&trial: &Trial| sweep.effect(trial, *headline).is_clear();
        let mut clear = layout.trials().filter(is_clear).peekable();
        if clear.peek().is_some() && clear.all(is_explained) {
            let is_plain = |opening: &str| !opening.contains("no clear change");
            put_first(openings, ", but as many ordinary tiles do the same", &is_plain);
        }
    }
    let size = |trial| results.cell(trial).pile_size;
    let follows_the_pile = |trial: Trial| {
        let more = size(trial).cmp(&size(trial.baseline()));
        let change = sweep.difference(trial, *headline);
        more.is_gt() && change.is_above(0.0) || more.is_lt() && change.is_below(0.0)
    };
    let variants = (1..layout.variants.len()).filter(|&at| layout.with(at).any(follows_the_pile));
    let names = short_list(variants.map(|variant| labels.variant(variant)));
    if measure.kind == Kind::Score && !names.is_empty() {
        let mut paragraph =
            format!("With {names} the pile changes size, and any tiles at all change the scores.");
        if results.combines_sets {
            paragraph += " `bellwether assess` sets new tiles against as many ordinary ones.";
        }
        paragraphs.insert(paragraphs.len().min(1), paragraph);
        put_first(openings, "; the game's length changes too", &|_| true);
    }
}

/// Puts first the openings that it `suits`, with `clause` at their end.
fn put_first(openings: &mut Vec<String>, clause: &str, suits: &dyn Fn(&str) -> bool) {
    let suited = openings.iter().filter(|opening| suits(opening));
    let qualified = suited.map(|opening| format!("{}{clause}.", opening.trim_end_matches('.')));
    *openings = qualified.chain(openings.iter().cloned()).collect();
}

impl Report<'_> {
    pub(super) fn pile(&mut self, sweep: &Estimates) {
        let causes = [Some(Cause::Pile), Some(Cause::Beyond), Some(Cause::Undecided), None];
        let sentences: Vec<String> =
            causes.into_iter().filter_map(|cause| self.told(sweep, cause)).collect();
        self.findings.answer.extend((!sentences.is_empty()).then(|| sentences.join(" ")));
        if self.results.suspects.iter().any(|suspect| !suspect.splits.is_empty()) {
            let plain = self.pile_table(sweep, |_, plain| plain).file_only();
            let shown = self.pile_table(sweep, Quantity::in_units).off_terminal().without_file();
            self.findings.summary["pile"] = plain.json();
            self.findings.tables.extend([shown, plain]);
            self.findings.method.push(
                "Where a variant changes the size of the pile and how the first player does, the \
                 unchanged game was played again on other deals, with ordinary tiles added or \
                 removed evenly to give a pile of that size."
                    .to_owned(),
            );
        }
    }

    /// About the suspects with this `cause`, with the figures of the first.
    fn told(&self, sweep: &Estimates, cause: Option<Cause>) -> Option<String> {
        let suspects = self.results.suspects.iter().filter(|suspect| suspect.cause() == cause);
        let name = |suspect: &Suspect| self.labels.trial(suspect.trial).said;
        let first = suspects.clone().next()?;
        let names = short_list(suspects.clone().map(name));
        let Some(split) = first.telling() else {
            let can_be_asked = !self.results.plan.pile_check;
            let why = if can_be_asked { "; `pile_check = true` checks it" } else { "" };
            return Some(format!(
                "With {names} the pile changes size, which alone can change the seats. That was not \
                 checked{why}."
            ));
        };
        let measure = &sweep.measures[split.measure];
        let by = |difference: Estimate, units: &str| {
            Unit::POINTS
                .decimals(1)
                .signed()
                .estimate_in(units, &measure.quantity.in_units(difference))
        };
        let verdict = match split.cause() {
            Cause::Pile => "is only the size of the pile",
            Cause::Beyond => "goes beyond the size of the pile",
            Cause::Undecided => "may be only the size of the pile; more deals would tell",
        };
        let whose =
            if suspects.count() > 1 { format!(" with {}", name(first)) } else { String::new() };
        Some(format!(
            "The effect on the seats with {names} {verdict}. {} {} changes {} by {}, which leaves {}{whose}.",
            if first.tiles > 0 { "Adding" } else { "Removing" },
            counted(first.tiles.unsigned_abs() as u64, "ordinary tile"),
            about(measure),
            by(split.pile, measure.quantity.units()),
            by(split.beyond, ""),
        ))
    }

    fn pile_table(&self, sweep: &Estimates, scaled: fn(Quantity, Estimate) -> Estimate) -> Table {
        let row = |suspect: &Suspect, split: &Split| {
            let measure = &sweep.measures[split.measure];
            let what = format!("{}, in{}", capital(&about(measure)), measure.quantity.units());
            let mut figures = row![suspect.tiles as i64, Value::named(&measure.key, &what)];
            let parts = [split.whole, split.pile, split.beyond];
            figures.extend(parts.map(|part| scaled(measure.quantity, part).into()));
            figures.push(named(split.cause()));
            self.labels.row(suspect.trial, figures)
        };
        let suspects = self.results.suspects.iter();
        let rows = suspects.flat_map(|own| own.splits.iter().map(|split| row(own, split)));
        let unit = Unit::POINTS.signed();
        self.labels
            .table("pile", "Is it only the size of the pile?")
            .count("tiles", "More tiles")
            .text("measure", "Measure")
            .estimate("difference", "Change", unit)
            .estimate("pile", "From ordinary tiles", unit)
            .estimate("beyond", "Beyond them", unit)
            .text("cause", "Cause")
            .rows(rows)
    }
}
