//! Bots, in their own files and in experiments.

use toml::{Table, Value};

use super::BOT;
use super::toml_text::{edited, fill, get, is_format_1, take};
use crate::input::{InputError, TextFile, same_name};

/// A switch that every bot now has on.
pub(super) const COUNT_ONCE: &str = "count_once";
/// The number of the fit that the words for a flock rule stood for. Without it, the first.
pub(super) const FLOCK_FIT: &str = "flock_fit";

/// What the words "rule" and "fitted" stood for in the first fit and in the second.
const FITS: [[&str; 2]; 2] = [
    [
        "['rule', 1000, 1, 2, 3, 3, 7, 13]",
        "['fitted', 0.0308, -0.4269, -0.059, 0.2255, -0.8592, 0.0264, -3.4186, -0.0104, -0.0995, \
         1.3823, 0.5961, -0.046]",
    ],
    [
        "['rule', 1000, 1, 4, 3, 4, 7, 13]",
        "['fitted', 0.0515, 0.2025, -0.1253, 0.0399, -1.0432, 0.0506, -2.7298, -0.1283, -0.2301, \
         1.2377, 0.1764, 0.0474]",
    ],
];

pub(crate) fn bot_file(file: &TextFile) -> Result<TextFile, InputError> {
    edited(file, |keys| bot(keys, false))
}

/// `inherits_format_1` from the experiment that it stands in.
pub(super) fn bot(keys: &mut Table, inherits_format_1: bool) {
    let is_format_1 = inherits_format_1 || is_format_1(keys);
    let fit = take(keys, FLOCK_FIT).and_then(|fit| fit.as_integer());
    let fit = fit.or(is_format_1.then_some(1));
    for_carcassonne(keys, |settings| {
        take(settings, COUNT_ONCE);
        let flocks = settings.iter_mut().filter(|(key, _)| same_name(key, "flock"));
        flocks.for_each(|(_, flock)| spell_fit(flock, fit));
    });
    if is_format_1 && get(keys, "algorithm").is_some() {
        fill_in_format_1(keys);
    }
}

/// What it left out came from `greedy-1`, and for a learned bot from `learned-full`.
fn fill_in_format_1(keys: &mut Table) {
    if take(keys, "format").is_some() {
        fill(keys, "format", BOT.0);
    }
    fill(keys, "base", "greedy-1");
    if !has_word(keys, "evaluation", "learned") || !has_word(keys, "algorithm", "greedy") {
        return;
    }
    let left_out = [("flock", Value::from("value")), ("action_window", 1000.into())];
    for (key, value) in left_out {
        if setting(keys, key).is_none() {
            fill(keys, &format!("carcassonne.{key}"), value);
        }
    }
}

/// Puts the numbers of a `fit` in place of a word for it.
pub(super) fn spell_fit(flock: &mut Value, fit: Option<i64>) {
    let word = flock.as_str().unwrap_or_default();
    let word = ["rule", "fitted"].iter().position(|known| same_name(known, word));
    if let (Some(word), Some(fit @ 1..=2)) = (word, fit) {
        *flock = FITS[fit as usize - 1][word].parse().expect("it is a TOML list");
    }
}

/// Its settings for Carcassonne stand among its other keys, or in a table for that game.
fn for_carcassonne(keys: &mut Table, edit: impl Fn(&mut Table)) {
    edit(keys);
    let own = keys.iter_mut().filter(|(key, _)| same_name(key, "carcassonne"));
    own.filter_map(|(_, settings)| settings.as_table_mut()).for_each(edit);
}

pub(super) fn setting<'a>(keys: &'a Table, key: &str) -> Option<&'a Value> {
    let own = get(keys, "carcassonne").and_then(Value::as_table);
    own.and_then(|own| get(own, key)).or(get(keys, key))
}

fn has_word(keys: &Table, key: &str, word: &str) -> bool {
    setting(keys, key).and_then(Value::as_str).is_some_and(|given| same_name(given, word))
}
