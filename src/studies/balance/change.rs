//! A named set of edits to an experiment: a variant, or a setup.

use std::path::Path;

use toml::Value;

use crate::bots::locate_network;
use crate::input::settings::{SpannedTable, Text};
use crate::input::{Assignment, InputError, TextFile, same_name};
use crate::studies::parameters::read_sets;

/// The most variants, the baseline apart, and the most values of one key.
pub(super) const MAX_VARIANTS: usize = 64;

#[derive(Clone, Debug, Default)]
pub(crate) struct Change {
    pub(crate) name: String,
    /// `sets`, `players`, `bot.KEY`, `focal.KEY` or a rule, in the order written.
    pub(crate) edits: Vec<Assignment>,
    pub(super) origin: String,
}

impl Change {
    /// One `[[variant]]` or `[[condition]]`.
    pub(super) fn read(
        table: &SpannedTable,
        file: &TextFile,
        folder: &Path,
    ) -> Result<Self, InputError> {
        let given = Assignment::from_table(table, file);
        let origin = given.first().map_or(&file.name, |first| &first.origin).clone();
        let (names, edits): (Vec<_>, Vec<_>) = given.into_iter().partition(|key| key.is("name"));
        let name = names.first().map(|name| name.read(&Text)).transpose()?;
        let change = Self::new(edits, folder)?;
        Ok(Self { name: name.unwrap_or(change.name), edits: change.edits, origin })
    }

    /// Named after its edits.
    fn new(mut edits: Vec<Assignment>, folder: &Path) -> Result<Self, InputError> {
        let origin = edits.first().map(|first| first.origin.clone()).unwrap_or_default();
        for edit in &mut edits {
            edit.key = edit.key.strip_prefix("rules.").unwrap_or(&edit.key).to_owned();
        }
        let name = if edits.is_empty() { "unchanged".to_owned() } else { describe(&edits) };
        for edit in edits.iter_mut().filter(|edit| edit.is("sets")) {
            edit.value = read_sets(edit, folder)?.into();
        }
        edits.iter_mut().for_each(|edit| locate_network(edit, folder));
        Ok(Self { name: shortened(name), edits, origin })
    }

    /// Both changes at once.
    pub(super) fn and(&self, other: &Self) -> Self {
        let names = [&self.name, &other.name].into_iter().filter(|name| !name.is_empty());
        Self {
            name: shortened(names.cloned().collect::<Vec<_>>().join(", ")),
            edits: [&self.edits[..], &other.edits].concat(),
            origin: if self.origin.is_empty() { &other.origin } else { &self.origin }.clone(),
        }
    }

    /// The key and number, if that is all it sets.
    pub(crate) fn number(&self) -> Option<(&str, f64)> {
        let [edit] = &self.edits[..] else { return None };
        Some((&edit.key, number(&edit.value)?))
    }
}

/// The setting, if `key` is `head.SETTING`.
pub(crate) fn under<'a>(head: &str, key: &'a str) -> Option<&'a str> {
    key.split_once('.').filter(|(start, _)| same_name(start, head)).map(|(_, setting)| setting)
}

/// The same for a setting of every bot, or of the focal one.
pub(super) fn of_a_bot(key: &str) -> Option<&str> {
    under("bot", key).or(under("focal", key))
}

pub(crate) fn describe(edits: &[Assignment]) -> String {
    let words: Vec<_> =
        edits.iter().map(|edit| format!("{} = {}", edit.key, shown(&edit.value))).collect();
    words.join(", ")
}

pub(crate) fn number(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64))
}

/// A value without the quotes that TOML needs.
pub(crate) fn shown(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => {
            let items: Vec<_> = items.iter().map(shown).collect();
            format!("[{}]", items.join(", "))
        }
        other => other.to_string(),
    }
}

/// A name must fit [`Text`] to be read back from a results folder.
fn shortened(name: String) -> String {
    let cut = (400..name.len()).find(|&at| name.is_char_boundary(at));
    cut.map_or(name.clone(), |at| format!("{}...", &name[..at]))
}

/// One key and the values that it takes in turn.
#[derive(Clone, Debug)]
pub(crate) struct Span {
    pub(crate) key: String,
    pub(super) values: Vec<Value>,
    pub(super) origin: String,
}

impl Span {
    /// The key as a variant has it.
    pub(super) fn name(&self) -> &str {
        self.key.strip_prefix("rules.").unwrap_or(&self.key)
    }

    /// What to try if a value is repeated, as it may be in a list that is meant as one value.
    pub(super) fn hint_for_repeats(&self) -> Option<String> {
        let values = &self.values;
        let repeats = (1..values.len()).any(|at| values[..at].contains(&values[at]));
        (repeats && !values.iter().any(Value::is_array)).then(|| {
            let key = self.name();
            let list = Value::from(values.clone());
            format!(". If the whole list is one value of `{key}`, write a list of lists: [{list}]")
        })
    }

    /// The keys of `[grid]` or `[across]`. Each has a list, or `from`, `to` and perhaps `step`.
    pub(super) fn read_all(table: &SpannedTable, file: &TextFile) -> Result<Vec<Self>, InputError> {
        let given = Assignment::from_table(table, file);
        let ranged = |part: &Assignment| {
            let (key, end) = part.key.rsplit_once('.')?;
            ["from", "to", "step"].contains(&end).then(|| key.to_owned())
        };
        let keys = given.chunk_by(|a, b| ranged(a).is_some() && ranged(a) == ranged(b));
        InputError::collect(keys.map(|parts| match ranged(&parts[0]) {
            Some(key) => {
                let part = |end| parts.iter().find(|part| part.key == format!("{key}.{end}"));
                Self::range(&key, [part("from"), part("to"), part("step")], &parts[0].origin)
            }
            None => Self::list(&parts[0].key, &parts[0]),
        }))
    }

    pub(super) fn list(key: &str, given: &Assignment) -> Result<Self, InputError> {
        let Some(values) = given.value.as_array().filter(|values| !values.is_empty()) else {
            let name = &given.key;
            let value = &given.value;
            let fault = format!(
                "`{name}` must be a list of the values to try, such as [1, 2, 3], not {value}; \
                 a key of the whole experiment goes above the first [table]"
            );
            return Err(InputError::new(fault).at(&given.origin));
        };
        Ok(Self { key: key.to_owned(), values: values.clone(), origin: given.origin.clone() })
    }

    /// `parts` are `from`, `to` and `step`.
    pub(super) fn range(
        key: &str,
        parts: [Option<&Assignment>; 3],
        origin: &str,
    ) -> Result<Self, InputError> {
        let refuse = |fault: String| InputError::new(fault).at(origin);
        let read = |part: Option<&Assignment>| number(&part?.value).filter(|x| x.abs() <= 1e9);
        let step = if parts[2].is_some() { read(parts[2]) } else { Some(1.0) };
        let range = read(parts[0]).zip(read(parts[1])).zip(step.filter(|&step| step >= 1e-6));
        let Some(((from, to), step)) = range.filter(|((from, to), _)| from <= to) else {
            return Err(refuse(format!(
                "the range of `{key}` needs the numbers `from` and `to`, in rising order, and any \
                 `step` must be above 0"
            )));
        };
        let count = ((to - from) / step + 1e-9).floor() + 1.0;
        if count > MAX_VARIANTS as f64 {
            return Err(refuse(format!(
                "the range of `{key}` has {count} values, past the limit of {MAX_VARIANTS}; \
                 take a larger `step`"
            )));
        }
        let value = |at: u8| match ((from + step * f64::from(at)) * 1e6).round() / 1e6 {
            whole if whole.fract() == 0.0 => Value::Integer(whole as i64),
            real => Value::Float(real),
        };
        let values = (0..count as u8).map(value).collect();
        Ok(Self { key: key.to_owned(), values, origin: origin.to_owned() })
    }
}

/// Every combination of the values, if there are at most `limit`. The last key varies fastest.
pub(super) fn combinations(
    spans: &[Span],
    limit: usize,
    folder: &Path,
) -> Result<Vec<Change>, InputError> {
    let Some(first) = spans.first() else { return Ok(Vec::new()) };
    let sizes = spans.iter().map(|span| span.values.len());
    if sizes.clone().fold(1, usize::saturating_mul) > limit {
        let sizes: Vec<String> = sizes.map(|size| size.to_string()).collect();
        return Err(InputError::new(format!(
            "a grid of {} values is past the limit of {limit} combinations; try fewer values, or \
             split it into several experiments",
            sizes.join(" x ")
        ))
        .at(&first.origin));
    }
    let mut points = vec![Vec::new()];
    for Span { key, values, origin } in spans {
        let extend = |point: &Vec<Assignment>| {
            let with = |value: &Value| Assignment::new(key, value.clone(), origin);
            values.iter().map(|value| [&point[..], &[with(value)]].concat()).collect::<Vec<_>>()
        };
        points = points.iter().flat_map(extend).collect();
    }
    points.into_iter().map(|edits| Change::new(edits, folder)).collect()
}
