//! When to herd, and whether to play the shepherd at all.

mod exact;
mod model;
mod policy;
mod rule_of_thumb;
mod situation;
#[cfg(test)]
mod tests;

pub(crate) use exact::LoneFlock;
pub(crate) use model::{Linear, Model, Span};
pub(crate) use policy::{FEATURES, Policy};
pub(crate) use rule_of_thumb::{Case, Coveted, RuleOfThumb};
pub(crate) use situation::Situation;
use toml::Value;

use super::expansions::{Avoided, AvoidedMoves};
use crate::carcassonne::rules::Rules;
use crate::carcassonne::{Carcassonne, State};
use crate::input::same_name;
use crate::input::settings::Phrase::Does;
use crate::input::settings::{Domain, ListOf, Real, Switch, Whole, settings};
use crate::words::values::{is_number, one_of};

settings! {
    /// A Carcassonne bot's habits.
    pub(crate) struct Style {
        /// When it herds: at so many sheep or more (the whole shared flock, no geese), by the
        /// `rule` to remember, by the `fitted` policy, by the `exact` odds of the bag, or by the
        /// `value` that its network or its search gives each choice.
        flock: FlockRule = FlockRule::At(5), FlockRules, Does(herding);
        /// Whether `flock=N` is meant for the published bag, and scales with the exact threshold
        /// of the bag in play.
        follow_bag: bool = false, Switch;
        /// Whether it places its shepherd.
        shepherd: bool = true, Switch, Does(|on| one_of(on, &[
            ("true", "placing the shepherd"),
            ("false", "never placing the shepherd"),
        ]));
        /// Optional moves of the expansions that it never makes.
        avoid: Avoided = Avoided::default(), AvoidedMoves, Does(|moves| Some(match moves {
            "" => "avoiding nothing".to_owned(),
            _ => format!("avoiding the {moves} moves"),
        }));
        /// Whether it plays for the marks that a tile file defines, or takes them to be worth nothing.
        own_marks: bool = true, Switch, Does(|on| one_of(on, &[
            ("true", "playing for the new marks"),
            ("false", "ignoring the new marks"),
        ]));
    }
}

fn herding(rule: &str) -> Option<String> {
    let way = match rule {
        sheep if is_number(sheep) => return Some(format!("herding at {sheep} sheep")),
        "rule" => "by the rule to remember",
        "fitted" => "by the fitted policy",
        "exact" => "by the odds of the bag",
        "value" => "by the value of each choice",
        list if list.contains("fitted") => "by a fitted policy",
        _ => "by a custom rule",
    };
    Some(format!("herding {way}"))
}

impl Style {
    /// The same, with the fitted policy where only a network or a search could choose.
    pub(super) fn without_values(&self) -> Self {
        let mut style = self.clone();
        if style.flock == FlockRule::Value {
            style.flock = FlockRule::Fitted(Model::shipped().policy());
        }
        style
    }

    /// The points by which a fitted policy prefers its choice.
    pub(super) fn stake(&self, game: &Carcassonne, state: &State) -> f32 {
        let FlockRule::Fitted(policy) = &self.flock else { return 0.0 };
        policy.gain(&Situation::of_mover(game, state)).abs() as f32
    }

    /// Whether the seat to move, whose shepherd is on the board, would herd its flock as it stands.
    pub(crate) fn herds(&self, game: &Carcassonne, state: &State) -> bool {
        let situation = || Situation::of_mover(game, state);
        match &self.flock {
            FlockRule::At(sheep) => {
                state.flock(state.turn.seat) >= Some(self.threshold(*sheep, &game.rules))
            }
            FlockRule::Exact => situation().flock.herds(),
            FlockRule::Value => unreachable!("only a network gives a value"),
            FlockRule::RuleOfThumb(rule) => rule.under(&game.rules).herds(Case::of(&situation())),
            FlockRule::Fitted(policy) => policy.gain(&situation()) <= 0.0,
        }
    }

    /// What `flock=sheep` comes to under `rules`.
    pub(crate) fn threshold(&self, sheep: u16, rules: &Rules) -> u32 {
        if !self.follow_bag {
            return sheep.into();
        }
        let exact = |rules| LoneFlock::new(rules, 0).herd_at();
        rescaled(sheep, exact(&Rules::default()), exact(rules)).into()
    }
}

/// A threshold for a bag whose exact one is `from`, carried over to a bag whose exact one is `to`.
fn rescaled(sheep: u16, from: u16, to: u16) -> u16 {
    let scaled = f64::from(sheep) * f64::from(to) / f64::from(from);
    (scaled.round() as u16).max(1)
}

/// A way to choose between growing and herding.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum FlockRule {
    /// Herd at this many sheep or more.
    At(u16),
    /// What is best for a lone flock that can always be extended, with the bag as it is.
    Exact,
    /// The rule to remember.
    RuleOfThumb(RuleOfThumb),
    Fitted(Policy),
    /// Whichever a learned evaluation or a search values more.
    Value,
}

const SHEEP: Whole<u16> = Whole(1..=1000);
const RULE_NUMBERS: ListOf<Whole<u16>> = ListOf(RuleOfThumb::NUMBERS, Whole(0..=1000));
const WEIGHTS: ListOf<Real> = ListOf(FEATURES.len(), Real(-Policy::LIMIT..=Policy::LIMIT));

/// The values of `flock`. A name that stands for shipped numbers is written back with them, so a
/// stored experiment plays the same after a refit.
pub(crate) struct FlockRules;

impl Domain for FlockRules {
    type Item = FlockRule;

    fn read(&self, value: &Value) -> Option<FlockRule> {
        let (name, numbers) = match value {
            Value::Array(items) => (items.first()?, Some(Value::from(items[1..].to_vec()))),
            _ => (value, None),
        };
        let is = |word| name.as_str().is_some_and(|name| same_name(name, word));
        match numbers {
            None if is("exact") => Some(FlockRule::Exact),
            None if is("value") => Some(FlockRule::Value),
            None if is("rule") => Some(FlockRule::RuleOfThumb(Model::shipped().rule)),
            None if is("fitted") => Some(FlockRule::Fitted(Model::shipped().policy())),
            None => SHEEP.read(value).map(FlockRule::At),
            Some(numbers) if is("rule") => {
                RuleOfThumb::from_numbers(&RULE_NUMBERS.read(&numbers)?).map(FlockRule::RuleOfThumb)
            }
            Some(numbers) if is("fitted") => {
                Policy::from_weights(&WEIGHTS.read(&numbers)?).map(FlockRule::Fitted)
            }
            Some(_) => None,
        }
    }

    fn write(&self, rule: &FlockRule) -> Value {
        let (name, mut numbers) = match rule {
            FlockRule::At(sheep) => return SHEEP.write(sheep),
            FlockRule::Exact => return "exact".into(),
            FlockRule::Value => return "value".into(),
            FlockRule::RuleOfThumb(rule) => ("rule", RULE_NUMBERS.write(&rule.numbers())),
            FlockRule::Fitted(policy) => ("fitted", WEIGHTS.write(&policy.weights().to_vec())),
        };
        if let Some(numbers) = numbers.as_array_mut() {
            numbers.insert(0, name.into());
        }
        numbers
    }

    fn expected(&self) -> String {
        format!(
            "{}, \"rule\", \"fitted\", \"exact\", \"value\", or a list as `flock --fit` writes it",
            SHEEP.expected()
        )
    }
}
