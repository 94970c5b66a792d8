//! Studies that can be played, but would not answer what their author meant to ask.

use toml::Value;

use super::change::{Span, of_a_bot, shown};
use super::study::{Balance, Topic};
use crate::bots::Profile;
use crate::games::Studied;
use crate::input::{Assignment, InputError, same_name};

impl<G: Studied> Balance<G> {
    /// The fault in a span whose values may be meant as one list.
    pub(super) fn flat_list(&self, span: &Span) -> Option<InputError> {
        if span.values.iter().any(Value::is_array) {
            return None;
        }
        let key = span.name();
        let list = Value::from(span.values.clone());
        let fault = match of_a_bot(key) {
            Some(setting) => {
                let whole = Assignment::new(setting, list.clone(), &span.origin);
                let mut bots =
                    self.plan.bots.iter().map(|(bot, _)| bot.clone().with(whole.clone()));
                let is_one =
                    span.values.len() > 1 && bots.any(|bot| Profile::<G>::new(&bot).is_ok());
                is_one.then(|| {
                    format!(
                        "this list is also one value of `{key}`: for that, write a list of lists, \
                         [{list}]; to try each entry, put {} last",
                        span.values[0]
                    )
                })
            }
            None => {
                let rules = self.cells[0].game.rules();
                rules.iter().any(|rule| same_name(&rule.key, key) && rule.default.is_array()).then(
                    || {
                        let each = span.values.iter().map(|value| Value::from(vec![value.clone()]));
                        let each: Vec<_> = each.collect();
                        format!(
                            "`{key}` is itself a list, so the values to try are a list of lists: \
                         [{}] is one value, and {} varies a list of one. To vary one entry, name \
                         it, as in `{key}.2`",
                            shown(&list),
                            shown(&each.into()),
                        )
                    },
                )
            }
        };
        fault.map(|fault| InputError::new(fault).at(&span.origin))
    }

    /// The fault in a measure of something that none of the games has.
    pub(super) fn impossible_measure(&self) -> Option<InputError> {
        let given = self.plan.measure.as_ref().filter(|_| self.topic == Topic::Measure)?;
        let key = self.measure().key.as_str();
        let lacking = self.cells.iter().map(|cell| cell.game.lacks(key));
        let lacking = lacking.collect::<Option<Vec<_>>>()?;
        let fault = format!(
            "these sets have no {}, so `{key}` cannot be measured; take other sets or another measure",
            lacking[0]
        );
        Some(InputError::new(fault).at(&given.origin))
    }
}
