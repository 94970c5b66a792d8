//! Measures and their figures in words.

use crate::report::findings::TOO_FEW;
use crate::report::studies::measures::about;
use crate::stats::{Comparison, Estimate, Judgement, Quantity, Verdict};
use crate::studies::balance::{Estimates, Trial};
use crate::studies::measure::{Kind, Measure};
use crate::words::{Unit, capital, grouped, rough};

/// What a reader must be told of a measure whose name does not say it all; empty for the rest.
pub(super) fn definition(measure: &Measure) -> &'static str {
    match measure.kind {
        Kind::SeatAdvantage => "The advantage is the win rate above an even share.",
        Kind::Margin | Kind::SeatMargin => {
            "A margin is a player's score less the mean of the rivals'."
        }
        Kind::Comebacks => "A game is won from behind if its winner trailed at half time.",
        _ => "",
    }
}

/// Of its values.
pub(super) fn unit(measure: &Measure) -> Unit {
    let unit = if measure.is_share() { Unit::PERCENT } else { Unit::POINTS };
    let is_a_lead = measure.kind == Kind::Margin || measure.is_of_the_first_seat();
    if is_a_lead { unit.signed() } else { unit }
}

/// Of its differences, as [`by`] gives them.
pub(super) fn unit_of_change(measure: &Measure) -> Unit {
    if measure.is_share() { Unit::POINTS.decimals(1) } else { Unit::POINTS }
}

pub(super) fn verb(measure: &Measure, rises: bool) -> &'static str {
    match (measure.quantity, rises) {
        (Quantity::Turns, true) => "comes later",
        (Quantity::Turns, false) => "comes earlier",
        (_, true) => "rises",
        (_, false) => "falls",
    }
}

/// The difference from the baseline, in the units that people are told.
pub(super) fn by(sweep: &Estimates, trial: Trial, at: usize) -> Estimate {
    sweep.measures[at].quantity.in_units(sweep.difference(trial, at))
}

/// How a sentence gives sizes that differ between setups.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spread {
    /// As `1.2 to 3.4`. It reads as an interval unless the sentence says what it runs over.
    Range,
    /// As `up to 3.4`.
    Most,
}

/// Sizes as `about 1.2`, unless they differ.
pub(super) fn span(sizes: impl Iterator<Item = f64> + Clone, spread: Spread) -> String {
    let sizes = sizes.map(f64::abs);
    let [least, most] =
        [f64::min, f64::max].map(|pick| sizes.clone().reduce(pick).map(rough).unwrap_or_default());
    match spread {
        _ if least == most => format!("about {most}"),
        Spread::Range => format!("{least} to {most}"),
        Spread::Most => format!("up to {most}"),
    }
}

/// The limit on `figures`, none of which is clear; or else the sentence that there were too few
/// games to tell `whether` something holds.
pub(super) fn close_limit(
    precision: Comparison,
    figures: impl Iterator<Item = Estimate>,
    whether: &str,
) -> Result<String, String> {
    let bound = precision.bound(figures);
    match bound.map(|bound| precision.quantity.limit(bound)) {
        None => Err(format!("{TOO_FEW} whether {whether}.")),
        Some(limit) if precision.is_loose(bound) => {
            Err(format!("{TOO_FEW} whether {whether}: it could be by up to {limit}."))
        }
        Some(limit) => Ok(limit),
    }
}

/// A difference from the baseline, as `+8.1 percentage points (+7.5 to +8.7)`. Only a clear one
/// makes sense without its sign.
pub(super) fn change(sweep: &Estimates, trial: Trial, at: usize, signed: bool) -> String {
    let measure = &sweep.measures[at];
    let unit = unit_of_change(measure);
    let by = by(sweep, trial, at);
    let (unit, by) = if signed { (unit.signed(), by) } else { (unit, by.map(f64::abs)) };
    if by.low.is_none() && sweep.effect(trial, at).is_clear() {
        return format!("{}{} in every deal", unit.mean(&by), measure.quantity.units());
    }
    unit.estimate_in(measure.quantity.units(), &by)
}

pub(super) fn fairness(judgement: Judgement) -> &'static str {
    match judgement.verdict {
        Verdict::Identical | Verdict::Close => "fair",
        Verdict::Undecided => "undecided",
        Verdict::Lower | Verdict::Higher => "unfair",
    }
}

/// The same, with what it would take to decide.
pub(super) fn fairness_in_full(judgement: Judgement) -> String {
    match judgement.deals_needed {
        Some(deals) => format!("undecided (about {} deals would decide)", grouped(deals)),
        None => fairness(judgement).to_owned(),
    }
}

pub(super) fn effect(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Higher => "higher",
        Verdict::Lower => "lower",
        Verdict::Close | Verdict::Undecided => "unclear",
        Verdict::Identical => "identical",
    }
}

/// What a variant does in all setups. That it is unclear in some is no proof that it
/// differs there.
pub(super) fn agreement(effects: &[Verdict]) -> String {
    let gravest = effects.iter().copied().max().unwrap_or(Verdict::Identical);
    if reverses(effects) {
        "reverses".to_owned()
    } else if gravest.is_clear() {
        let is_everywhere = effects.iter().all(|&other| other == gravest);
        format!("{} under {}", effect(gravest), if is_everywhere { "all" } else { "some" })
    } else {
        effect(gravest).to_owned()
    }
}

pub(super) fn reverses(effects: &[Verdict]) -> bool {
    effects.contains(&Verdict::Higher) && effects.contains(&Verdict::Lower)
}

pub(super) fn level(sweep: &Estimates, trial: Trial) -> String {
    unit(sweep.measure()).estimate(&sweep.level(trial, sweep.main))
}

/// A value of a measure without its interval, as `26.0%` or `172 points`.
pub(super) fn rough_level(measure: &Measure, level: &Estimate) -> String {
    let mean = level.mean.unwrap_or(f64::NAN);
    let sign = if mean < 0.0 { "-" } else { "" };
    match measure.quantity {
        Quantity::Share => unit(measure).number(mean),
        Quantity::Points => format!("{sign}{} points", rough(mean)),
        _ => format!("{sign}{}", rough(mean)),
    }
}

/// `with` is empty, or names the trials after a space.
pub(super) fn no_case(measure: &Measure, with: &str) -> String {
    format!(
        "{} could not be measured{with}: no game had a case to count.",
        capital(&about(measure))
    )
}

#[cfg(test)]
mod tests {
    use super::Verdict::{Higher, Identical, Lower, Undecided};
    use super::*;

    #[test]
    fn an_effect_that_is_unclear_somewhere_neither_holds_under_all_nor_reverses() {
        assert_eq!(agreement(&[Higher, Higher]), "higher under all");
        assert_eq!(agreement(&[Lower, Undecided]), "lower under some");
        assert_eq!(agreement(&[Higher, Undecided, Lower]), "reverses");
        assert_eq!(agreement(&[Identical, Undecided]), "unclear");
    }
}
