//! Named settings with defaults and limits: the rules of a game, the knobs of a bot.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use toml::{Spanned, Value};

use super::{InputError, TextFile, same_name};

/// `key = value` as a user gave it, not yet checked.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Assignment {
    pub(crate) key: String,
    pub(crate) value: Value,
    /// For errors: a file and line, or a flag.
    pub(crate) origin: String,
}

impl Assignment {
    pub(crate) fn new(key: &str, value: impl Into<Value>, origin: &str) -> Self {
        Self { key: key.trim().to_owned(), value: value.into(), origin: origin.to_owned() }
    }

    /// Reads `KEY=VALUE` from a command line, where words need no quotes and lists no brackets.
    pub(crate) fn parse(text: &str, origin: &str) -> Result<Self, InputError> {
        let Some((key, value)) = text.split_once('=') else {
            return Err(InputError::new(format!("expected KEY=VALUE, not `{text}`")).at(origin));
        };
        let value = value.trim();
        let list = || format!("[{value}]").parse().ok().filter(|_| value.contains(','));
        let parsed: Option<Value> = value.parse().ok().or_else(list);
        Ok(Self::new(key, parsed.unwrap_or_else(|| value.into()), origin))
    }

    /// The entries of a table in `file`, in the order written. `a = { b = 1 }` has the key `a.b`.
    pub(crate) fn from_table(table: &SpannedTable, file: &TextFile) -> Vec<Self> {
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        let entries = entries.into_iter();
        let mut all = Vec::new();
        for (key, value) in entries {
            for mut assignment in Self::flatten(key.get_ref(), value, &file.place(key.span())) {
                // Keys of inner tables have no span, so their lines are looked up in the text.
                let inner = assignment.key.rsplit_once('.').map(|(_, inner)| inner);
                if let Some(place) =
                    inner.and_then(|inner| file.place_of_key(inner, key.span().start))
                {
                    assignment.origin = place;
                }
                all.push(assignment);
            }
        }
        all
    }

    /// One assignment, or one for each entry if `value` is a table.
    pub(crate) fn flatten(key: &str, value: &Value, origin: &str) -> Vec<Self> {
        match value {
            Value::Table(table) => table
                .iter()
                .flat_map(|(inner, value)| Self::flatten(&format!("{key}.{inner}"), value, origin))
                .collect(),
            _ => vec![Self::new(key, value.clone(), origin)],
        }
    }

    pub(crate) fn is(&self, key: &str) -> bool {
        same_name(&self.key, key)
    }

    /// The value, if `domain` holds it.
    pub(crate) fn read<D: Domain>(&self, domain: &D) -> Result<D::Item, InputError> {
        domain.read(&self.value).ok_or_else(|| {
            let (key, expected, value) = (&self.key, domain.expected(), &self.value);
            InputError::new(format!("`{key}` must be {expected}, not {value}")).at(&self.origin)
        })
    }
}

/// A table whose keys know their place in the file.
pub(crate) type SpannedTable = BTreeMap<Spanned<String>, Value>;

/// A setting with its current value, for listing and storing.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Setting {
    pub(crate) key: String,
    pub(crate) value: Value,
    pub(crate) default: Value,
    /// The values it may take, in words.
    pub(crate) expected: String,
    pub(crate) about: String,
    /// The least and greatest value of a real number.
    pub(crate) range: Option<(f32, f32)>,
}

/// The settings that differ from their defaults, in order of key. What is stored is keyed by this,
/// so that a release with one more setting still finds it.
pub(crate) fn fingerprint(settings: Vec<Setting>) -> String {
    let changed = settings.into_iter().filter(|setting| setting.value != setting.default);
    let mut changed = Vec::from_iter(changed.map(|it| format!("{}={};", it.key, it.value)));
    changed.sort();
    changed.concat()
}

impl Setting {
    pub(crate) fn new<D: Domain>(
        key: &str,
        about: &str,
        domain: &D,
        value: &D::Item,
        default: &D::Item,
    ) -> Self {
        Self {
            key: key.to_owned(),
            value: domain.write(value),
            default: domain.write(default),
            expected: domain.expected(),
            about: about.trim().to_owned(),
            range: domain.range(),
        }
    }
}

/// A group of settings. [`settings!`] implements it.
pub(crate) trait Settings: Default {
    /// Applies `assignment` if its key is in this group, and says whether it was.
    fn try_set(&mut self, assignment: &Assignment) -> Result<bool, InputError>;

    fn list(&self) -> Vec<Setting>;

    /// The defaults with `assignments` applied. `what` is the word for a key in errors.
    fn from_assignments(what: &str, assignments: &[Assignment]) -> Result<Self, InputError> {
        let mut settings = Self::default();
        InputError::collect(assignments.iter().map(|assignment| {
            if settings.try_set(assignment)? {
                return Ok(());
            }
            let keys = settings.list().into_iter().map(|setting| setting.key);
            Err(super::unknown(what, &assignment.key, keys).at(&assignment.origin))
        }))?;
        Ok(settings)
    }
}

/// The values that a setting may take.
pub(crate) trait Domain {
    type Item;

    fn read(&self, value: &Value) -> Option<Self::Item>;
    fn write(&self, item: &Self::Item) -> Value;
    /// Completes "must be ...".
    fn expected(&self) -> String;

    fn range(&self) -> Option<(f32, f32)> {
        None
    }
}

/// Whole numbers in a range.
pub(crate) struct Whole<T>(pub(crate) RangeInclusive<T>);

impl<T: Copy + PartialOrd + Into<i64> + TryFrom<i64>> Domain for Whole<T> {
    type Item = T;

    fn read(&self, value: &Value) -> Option<T> {
        let number = match value {
            Value::Integer(number) => *number,
            _ => value.clone().try_into::<super::Count>().ok()?.0.try_into().ok()?,
        };
        T::try_from(number).ok().filter(|number| self.0.contains(number))
    }

    fn write(&self, item: &T) -> Value {
        Value::Integer((*item).into())
    }

    fn expected(&self) -> String {
        let (low, high): (i64, i64) = ((*self.0.start()).into(), (*self.0.end()).into());
        format!("a whole number from {low} to {high}")
    }
}

/// Real numbers in a range.
pub(crate) struct Real(pub(crate) RangeInclusive<f32>);

impl Domain for Real {
    type Item = f32;

    fn read(&self, value: &Value) -> Option<f32> {
        let number = value.as_float().or(value.as_integer().map(|whole| whole as f64))?;
        Some(number as f32).filter(|number| self.0.contains(number))
    }

    fn write(&self, item: &f32) -> Value {
        // Through its shortest text, so that 0.1 is not stored as 0.10000000149.
        Value::Float(item.to_string().parse().unwrap_or(f64::from(*item)))
    }

    fn expected(&self) -> String {
        format!("a number from {} to {}", self.0.start(), self.0.end())
    }

    fn range(&self) -> Option<(f32, f32)> {
        Some((*self.0.start(), *self.0.end()))
    }
}

/// On or off.
pub(crate) struct Switch;

impl Domain for Switch {
    type Item = bool;

    fn read(&self, value: &Value) -> Option<bool> {
        let words = [("true", true), ("on", true), ("false", false), ("off", false)];
        value.as_bool().or_else(|| OneOf(&words).read(value))
    }

    fn write(&self, item: &bool) -> Value {
        Value::Boolean(*item)
    }

    fn expected(&self) -> String {
        "true or false".to_owned()
    }
}

/// A line of text.
pub(crate) struct Text;

impl Domain for Text {
    type Item = String;

    fn read(&self, value: &Value) -> Option<String> {
        value.as_str().filter(|text| (1..=500).contains(&text.trim().len())).map(str::to_owned)
    }

    fn write(&self, item: &String) -> Value {
        item.as_str().into()
    }

    fn expected(&self) -> String {
        "text of 1 to 500 bytes".to_owned()
    }
}

/// Named choices.
pub(crate) struct OneOf<'a, T>(pub(crate) &'a [(&'a str, T)]);

impl<T: Copy + PartialEq> Domain for OneOf<'_, T> {
    type Item = T;

    fn read(&self, value: &Value) -> Option<T> {
        let word = value.as_str()?;
        self.0.iter().find(|(name, _)| same_name(name, word)).map(|choice| choice.1)
    }

    fn write(&self, item: &T) -> Value {
        let choice = self.0.iter().find(|choice| choice.1 == *item);
        choice.map_or("", |choice| choice.0).into()
    }

    fn expected(&self) -> String {
        let names: Vec<String> = self.0.iter().map(|(name, _)| format!("\"{name}\"")).collect();
        names.join(" or ")
    }
}

/// Lists of up to so many values from a domain. A lone value is a list of one.
pub(crate) struct ListOf<D>(pub(crate) usize, pub(crate) D);

impl<D: Domain> Domain for ListOf<D> {
    type Item = Vec<D::Item>;

    fn read(&self, value: &Value) -> Option<Self::Item> {
        let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        (items.len() <= self.0).then(|| items.iter().map(|item| self.1.read(item)).collect())?
    }

    fn write(&self, items: &Self::Item) -> Value {
        Value::Array(items.iter().map(|item| self.1.write(item)).collect())
    }

    fn expected(&self) -> String {
        format!("a list of at most {} values, each {}", self.0, self.1.expected())
    }
}

/// Declares a struct whose fields are settings: `name: Type = default, domain;`. A field's doc
/// comment is what `list` shows users.
macro_rules! settings {
    (
        $(#[$meta:meta])*
        $vis:vis struct $name:ident {
            $($(#[doc = $about:literal])+ $field:ident: $type:ty = $default:expr, $domain:expr;)*
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        $vis struct $name {
            $($(#[doc = $about])+ pub(crate) $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl $crate::input::Settings for $name {
            fn try_set(
                &mut self,
                assignment: &$crate::input::Assignment,
            ) -> Result<bool, $crate::input::InputError> {
                $(if assignment.is(stringify!($field)) {
                    self.$field = assignment.read(&$domain)?;
                    return Ok(true);
                })*
                Ok(false)
            }

            fn list(&self) -> Vec<$crate::input::Setting> {
                let defaults = Self::default();
                vec![$($crate::input::Setting::new(
                    stringify!($field),
                    concat!($($about),+),
                    &$domain,
                    &self.$field,
                    &defaults.$field,
                ),)*]
            }
        }
    };
}
pub(crate) use settings;

#[cfg(test)]
mod tests {
    use super::*;

    settings! {
        struct Sample {
            /// Wolves in the bag.
            wolves: u8 = 2, Whole(0..=20);
            /// Tokens by value.
            sheep_tokens: Vec<u8> = vec![4, 5], ListOf(3, Whole(0..=9));
            /// Whether farmers play.
            farmers: bool = true, Switch;
        }
    }

    fn read(texts: &[&str]) -> Result<Sample, InputError> {
        let parsed = texts.iter().map(|text| Assignment::parse(text, "--rule"));
        Sample::from_assignments("rule", &InputError::collect(parsed)?)
    }

    #[test]
    fn command_line_values_need_no_quotes_or_brackets() {
        let sample = read(&["Wolves = 3", "sheep-tokens=1,2,3", "farmers=OFF"]);
        assert_eq!(sample, Ok(Sample { wolves: 3, sheep_tokens: vec![1, 2, 3], farmers: false }));
    }

    #[test]
    fn every_fault_is_reported_with_what_was_expected() {
        let message = read(&["wolfs=3", "wolves=21", "wolves=2.5"]).unwrap_err().to_string();
        let lines: Vec<&str> = message.lines().collect();
        assert!(lines[0].starts_with("--rule: unknown rule `wolfs` (did you mean `wolves`?)"));
        assert_eq!(lines[1], "--rule: `wolves` must be a whole number from 0 to 20, not 21");
        assert!(lines[2].ends_with("not 2.5"));
    }
}
