//! Named settings with defaults and limits: the rules of a game, the knobs of a bot.

use std::collections::{BTreeMap, BTreeSet};

use toml::{Spanned, Value};

pub(crate) use super::domains::{Domain, ListOf, OneOf, OrUsual, Real, Switch, Text, Whole};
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
        // What would lose its spelling stays text, until `read` finds that a number is wanted.
        let parsed = value.parse().ok().or_else(list).filter(|parsed| match parsed {
            Value::Integer(number) => number.to_string() == value,
            Value::Float(_) | Value::Datetime(_) => false,
            _ => true,
        });
        Ok(Self::new(key, parsed.unwrap_or_else(|| value.into()), origin))
    }

    /// The entries of a table in `file`, in the order written, but with those of an inner table
    /// together. `a = { b = 1 }` has the key `a.b`.
    pub(crate) fn from_table(table: &SpannedTable, file: &TextFile) -> Vec<Self> {
        Self::entries(table, file, |top, _| top)
    }

    /// The same, with `b` between `a.x` and `a.y` if it is written so.
    pub(crate) fn line_by_line(table: &SpannedTable, file: &TextFile) -> Vec<Self> {
        Self::entries(table, file, |_, own| own)
    }

    /// `rank` is given the offsets in `file` of an entry's top-level key and of its own.
    fn entries(
        table: &SpannedTable,
        file: &TextFile,
        rank: fn(usize, usize) -> usize,
    ) -> Vec<Self> {
        let mut entries = Vec::new();
        for (key, value) in table {
            let top = key.span().start;
            let placed = Self::placed(key.get_ref(), value, top, file).into_iter();
            entries.extend(placed.map(|(own, entry)| (rank(top, own), entry)));
        }
        entries.sort_by_key(|&(rank, _)| rank);
        entries.into_iter().map(|(_, entry)| entry).collect()
    }

    /// As [`Self::flatten`], for the key at `offset` of `file`: each inner key has its own line.
    fn placed(key: &str, value: &Value, offset: usize, file: &TextFile) -> Vec<(usize, Self)> {
        let Value::Table(table) = value else {
            return vec![(offset, Self::new(key, value.clone(), &file.place(offset..offset)))];
        };
        let inner = table.iter().flat_map(|(name, value)| {
            let inner = file.outline().and_then(|keys| keys.0.get(&(offset, name.clone())));
            let offset = inner.map_or(offset, |inner| inner.offset);
            Self::placed(&format!("{key}.{name}"), value, offset, file)
        });
        inner.collect()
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
        let item = domain.read(&self.value).or_else(|| domain.read(&self.spelt_number()?));
        item.ok_or_else(|| self.refusal(&domain.expected()))
    }

    /// The number that its value spells, if that is text.
    fn spelt_number(&self) -> Option<Value> {
        let value: Value = self.value.as_str()?.parse().ok()?;
        (value.is_integer() || value.is_float()).then_some(value)
    }

    fn refusal(&self, expected: &str) -> InputError {
        let number = self.value.as_str().filter(|_| self.spelt_number().is_some());
        let value = number.map_or_else(|| self.value.to_string(), str::to_owned);
        InputError::new(format!("`{}` must be {expected}, not {value}", self.key)).at(&self.origin)
    }

    /// The new value of the setting `key`, if this assigns to it. `KEY.N` changes entry N of a
    /// list, counted from 1, and fills any gap before it with zeros.
    pub(crate) fn applied_to<D: Domain>(
        &self,
        key: &str,
        domain: &D,
        current: &D::Item,
    ) -> Result<Option<D::Item>, InputError> {
        if self.is(key) {
            return self.read(domain).map(Some);
        }
        let entry = self.key.split_once('.').filter(|(list, _)| same_name(list, key));
        let Some(((_, place), most)) = entry.zip(domain.capacity()) else { return Ok(None) };
        let Some(place) = Whole(1..=most as u32).read(&place.into()) else {
            let fault = format!("the entries of `{key}` count from 1 to {most}, as in `{key}.2`");
            let error = InputError::new(format!("unknown key `{}`: {fault}", self.key));
            return Err(error.at(&self.origin));
        };
        let mut list = domain.write(current).as_array().cloned().unwrap_or_default();
        list.resize(list.len().max(place as usize), Value::Integer(0));
        list[place as usize - 1] = self.spelt_number().unwrap_or_else(|| self.value.clone());
        Self::new(key, list, &self.origin).read(domain).map(Some)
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

/// A text that is the same for two lists exactly if they give the same keys the same values.
pub(crate) fn fingerprint(settings: Vec<Setting>) -> String {
    let entry = |setting: Setting| format!("{}={};", setting.key, setting.value);
    let entries: BTreeSet<String> = settings.into_iter().map(entry).collect();
    entries.into_iter().collect()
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

    pub(crate) fn is_changed(&self) -> bool {
        self.value != self.default
    }
}

/// A setting at some value, in a player's words. A value that gives `None` is put plainly.
#[derive(Clone, Copy)]
pub(crate) enum Phrase {
    /// What a game or a bot has, as `3 wolves`.
    Has(fn(&str) -> Option<String>),
    /// The same for a list with an entry for each seat.
    SeatsHave(fn(&str) -> Option<String>),
    /// What a bot does, as `herding at 5 sheep`.
    Does(fn(&str) -> Option<String>),
}

/// By key, for the settings that have a phrase of their own.
pub(crate) type Phrases = &'static [(&'static str, Phrase)];

/// A group of settings. [`settings!`] implements it.
pub(crate) trait Settings: Default {
    const PHRASES: Phrases = &[];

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

/// Declares a struct whose fields are settings: `name: Type = default, domain;`, with a
/// [`Phrase`] after the domain if it has one. A field's doc comment is what `list` shows users.
macro_rules! settings {
    (
        $(#[$meta:meta])*
        $vis:vis struct $name:ident {
            $(
                $(#[doc = $about:literal])+
                $field:ident: $type:ty = $default:expr, $domain:expr $(, $phrase:expr)?;
            )*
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
            const PHRASES: $crate::input::settings::Phrases =
                &[$($((stringify!($field), $phrase),)?)*];

            fn try_set(
                &mut self,
                assignment: &$crate::input::Assignment,
            ) -> Result<bool, $crate::input::InputError> {
                $(if let Some(value) =
                    assignment.applied_to(stringify!($field), &$domain, &self.$field)?
                {
                    self.$field = value;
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
    fn one_entry_of_a_list_is_set_by_its_place() {
        let tokens = |texts: &[&str]| read(texts).map(|sample| sample.sheep_tokens);
        assert_eq!(tokens(&["Sheep-Tokens.1=9"]), Ok(vec![9, 5]));
        assert_eq!(tokens(&["sheep_tokens=1", "sheep_tokens.3=+7"]), Ok(vec![1, 0, 7]));
        for (text, cause) in [
            ("sheep_tokens.0=1", "count from 1 to 3"),
            ("sheep_tokens.4=1", "count from 1 to 3"),
            ("sheep_tokens.2=10", "from 0 to 9, not [4, 10]"),
            ("wolves.1=1", "unknown rule"),
        ] {
            assert!(tokens(&[text]).unwrap_err().to_string().contains(cause), "{text}");
        }
    }

    #[test]
    fn text_keeps_its_spelling_and_a_number_its_value() {
        let given = |text: &str| Assignment::parse(&format!("key={text}"), "").unwrap();
        for text in ["1e3", "1.10", "7", "+7", "0x10", "1_0", "inf", "true", "2024-01-31", "12:30"]
        {
            assert_eq!(given(text).read(&Text).as_deref(), Ok(text));
        }
        for text in ["1e3", "+1000", "1_000", "0x3e8"] {
            assert_eq!(given(text).read(&Whole(0..=1000)), Ok(1000));
            assert_eq!(given(text).read(&ListOf(1, Real(0.0..=1e3))), Ok(vec![1e3]));
        }
        assert!(given("1.000").read(&Whole(0..=1000)).is_err());
    }

    #[test]
    fn an_inner_key_has_its_own_line() {
        let file = TextFile::new("f", "a.x = 1\nb.x = 2\na.'y.z' = 3\n[c]\n[c.d]\n\nx = 4");
        let all = Assignment::from_table(&file.parse().unwrap(), &file);
        let places: Vec<_> = all
            .iter()
            .map(|assignment| format!("{} {}", assignment.key, assignment.origin))
            .collect();
        assert_eq!(places, ["a.x f:1", "a.y.z f:3", "b.x f:2", "c.d.x f:7"]);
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
