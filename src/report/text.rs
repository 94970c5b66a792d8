//! Text as every output shows it.

use textwrap::core::{Word, display_width};
use textwrap::{WordSeparator, WordSplitter};

pub(crate) use crate::input::plain;
use crate::report::findings::{Table, Value};
use crate::words::{Unit, grouped};

pub(super) const PARTIAL: &str =
    "Partial results: the run stopped early, and these figures cover only the deals it finished.";

const LONG_WORD: usize = 16;

/// The [`plain`] text in lines of at most `width` characters.
pub(super) fn wrap(text: &str, width: usize) -> Vec<String> {
    let options = textwrap::Options::new(width.max(1))
        .word_separator(WordSeparator::Custom(words))
        .word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(&plain(text), options).into_iter().map(String::from).collect()
}

/// Lines break at spaces, between the settings of a bot's name, and between the parts of a long
/// id or path; never inside `1,000` or after a minus sign.
fn words(line: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    Box::new(line.split_inclusive(' ').flat_map(|word| {
        let breaks: &[char] = match word {
            _ if word.contains('=') => &[':', ','],
            _ if word.len() > LONG_WORD => &['-', '_', '/'],
            _ => &[],
        };
        word.split_inclusive(breaks).map(Word::from)
    }))
}

/// The width of the widest line, in characters.
pub(super) fn widest<T: AsRef<str>>(lines: impl IntoIterator<Item = T>) -> usize {
    lines.into_iter().map(|line| display_width(line.as_ref())).max().unwrap_or(0)
}

/// A table's cell for people to read.
pub(super) struct Shown {
    pub(super) value: String,
    /// In brackets; empty for what is not an estimate.
    pub(super) interval: String,
}

/// The cells of one column in `rows`, all with the decimals that its median interval needs.
pub(super) fn show_column(table: &Table, rows: &[Vec<Value>], column: usize) -> Vec<Shown> {
    let values = || rows.iter().map(|row| row.get(column).unwrap_or(&Value::Missing));
    let reaches = values().filter_map(|value| match value {
        Value::Estimate(estimate) => estimate.reach().filter(|&reach| reach > 0.0),
        _ => None,
    });
    let mut reaches: Vec<f64> = reaches.collect();
    reaches.sort_by(f64::total_cmp);
    let median = reaches.get(reaches.len() / 2).copied().unwrap_or(f64::INFINITY);
    let unit = table.columns[column].unit.unwrap_or(Unit::POINTS).for_column(median);
    let show = |value: &Value| {
        let interval = match value {
            Value::Estimate(estimate) if estimate.mean.is_some() => {
                format!("({})", unit.interval(estimate))
            }
            _ => String::new(),
        };
        let value = match *value {
            Value::Text(ref text)
            | Value::Named { words: ref text, .. }
            | Value::Tile(ref text, _) => plain(text),
            // A float would round a seed.
            Value::Count(count) if count > 1 << 53 => grouped(count as u64),
            Value::Count(count) => unit.decimals(0).number(count as f64),
            Value::Number(number) => unit.number(number),
            Value::Estimate(ref estimate) => unit.mean(estimate),
            Value::Missing => "-".to_owned(),
        };
        Shown { value, interval }
    };
    values().map(show).collect()
}
