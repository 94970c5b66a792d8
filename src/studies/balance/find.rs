//! `[find]`: which value of one setting meets a target.

use toml::{Table, Value};

use super::change::{Span, number};
use crate::input::settings::{Domain, OneOf, SpannedTable, Text};
use crate::input::{Assignment, InputError, TextFile, same_name, unknown};

const KEYS: [&str; 7] = ["setting", "from", "to", "step", "values", "target", "tolerance"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Target {
    /// The seat furthest from an even share of the wins is as near to it as can be.
    EqualSeats,
    /// The rest are about the experiment's measure.
    Highest,
    Lowest,
    Value(f64),
}

struct Targets;

impl Targets {
    const WORDS: OneOf<'static, Target> = OneOf(&[
        ("equal-seats", Target::EqualSeats),
        ("highest", Target::Highest),
        ("lowest", Target::Lowest),
    ]);
}

impl Domain for Targets {
    type Item = Target;

    fn read(&self, value: &Value) -> Option<Target> {
        Self::WORDS.read(value).or(number(value).filter(|x| x.is_finite()).map(Target::Value))
    }

    fn write(&self, target: &Target) -> Value {
        if let Target::Value(value) = target { (*value).into() } else { Self::WORDS.write(target) }
    }

    fn expected(&self) -> String {
        format!("{} or a number", Self::WORDS.expected())
    }
}

/// A distance above zero, up to this.
pub(super) struct Tolerance(f64);

impl Tolerance {
    pub(super) const OF_A_SHARE: Self = Self(0.25);
}

impl Domain for Tolerance {
    type Item = f64;

    fn read(&self, value: &Value) -> Option<f64> {
        number(value).filter(|&distance| distance > 0.0 && distance <= self.0)
    }

    fn write(&self, distance: &f64) -> Value {
        (*distance).into()
    }

    fn expected(&self) -> String {
        let most = self.0;
        format!("a number above 0 and up to {most} (for a share, 0.02 is two percentage points)")
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Goal {
    /// The setting, and the values to try.
    pub(crate) span: Span,
    pub(crate) target: Target,
    /// In the unit of the measure, or of a win rate for equal seats.
    pub(crate) tolerance: f64,
}

impl Goal {
    /// `fair` is the experiment's tolerance for seats.
    pub(super) fn read(
        table: &SpannedTable,
        file: &TextFile,
        origin: &str,
        fair: f64,
    ) -> Result<Self, InputError> {
        let keys = Assignment::from_table(table, file);
        let strange = keys.iter().filter(|given| !KEYS.contains(&given.key.as_str()));
        InputError::any(strange.map(|assignment| {
            unknown("key of [find]", &assignment.key, KEYS).at(&assignment.origin)
        }))?;
        let given = |key: &str| keys.iter().find(|given| given.key == key);
        let refuse = |fault: &str| InputError::new(format!("[find] {fault}")).at(origin);
        let named = given("setting")
            .ok_or_else(|| refuse("needs a `setting`, such as \"later_seat_points\""))?;
        let setting = named.read(&Text)?;
        let range = ["from", "to", "step"].map(given);
        if same_name(&setting, "sets") {
            return Err(refuse("varies a rule or a bot's setting; compare sets with [grid]"));
        }
        let span = match given("values") {
            Some(values) if range == [None; 3] => Span::list(&setting, values)?,
            Some(_) => return Err(refuse("takes either `values` or `from` and `to`, not both")),
            None => Span::range(&setting, range, origin)?,
        };
        let target =
            given("target").map_or(Ok(Target::EqualSeats), |target| target.read(&Targets))?;
        let tolerance = match (target, given("tolerance")) {
            (Target::Value(_), None) => {
                return Err(refuse("needs a `tolerance`: how near the target is near enough"));
            }
            (Target::Value(_), Some(given)) => given.read(&Tolerance(1e6))?,
            (_, Some(given)) => given.read(&Tolerance::OF_A_SHARE)?,
            (_, None) => fair,
        };
        Ok(Self { span: Span { origin: named.origin.clone(), ..span }, target, tolerance })
    }

    /// The value that variant number `variant` tries; the baseline is 0.
    pub(crate) fn value(&self, variant: usize) -> &Value {
        &self.span.values[variant - 1]
    }

    /// As a results folder stores it.
    pub(super) fn resolved(&self) -> Table {
        let entries = [
            ("setting", self.span.key.as_str().into()),
            ("values", self.span.values.clone().into()),
            ("target", Targets.write(&self.target)),
            ("tolerance", self.tolerance.into()),
        ];
        entries.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
    }
}
