//! Experiments, as users write them and as results folders store them.

use toml::{Table, Value};

use super::EXPERIMENT;
use super::bot::{self, COUNT_ONCE, FLOCK_FIT, setting, spell_fit};
use super::toml_text::{edited, fill, get, is_format_1};
use crate::input::{InputError, TextFile};

const BOT_KEYS: [&str; 3] = ["bots", "bot", "against"];

pub(crate) fn experiment(file: &TextFile) -> Result<TextFile, InputError> {
    edited(file, |keys| {
        let is_format_1 = is_format_1(keys);
        if is_format_1 {
            fill_in_format_1(keys);
        }
        update_bots(keys, is_format_1);
    })
}

fn fill_in_format_1(keys: &mut Table) {
    keys.insert("format".to_owned(), EXPERIMENT.0.into());
    let study = keys.get("study").and_then(Value::as_str).unwrap_or_default().to_owned();
    if study == "tune" || study == "balance" {
        fill(keys, "nudge", 0.08);
    }
    if study == "flock" {
        fill(keys, "bot", "greedy");
        fill(keys, "forks", "whole");
    }
    if study == "balance" {
        fill(keys, "pile_check", false);
        spell_varied_flocks(keys);
    }
}

/// A word for a flock rule meant the fit of the bot that it was given to.
fn spell_varied_flocks(keys: &mut Table) {
    let fit_of =
        |bot: &mut Value| bot.as_table()?.get(FLOCK_FIT).map_or(Some(1), Value::as_integer);
    let fits = items(keys, &BOT_KEYS).map(fit_of);
    let shared = fits.reduce(|fit, other| fit.filter(|_| fit == other)).flatten();
    for change in items(keys, &["variant", "condition"]).filter_map(Value::as_table_mut) {
        let flocks = change.iter_mut().filter(|(key, _)| key.ends_with(".flock"));
        flocks.for_each(|(_, flock)| spell_fit(flock, shared));
    }
    if let Some(Value::Table(find)) = keys.get_mut("find")
        && get(find, "setting").and_then(Value::as_str).is_some_and(|key| key.ends_with(".flock"))
    {
        items(find, &["values"]).for_each(|flock| spell_fit(flock, shared));
    }
}

/// Tallies hold bots and their changes by position. So where `count_once` told any of them apart,
/// it stays as a retired setting.
fn update_bots(keys: &mut Table, is_format_1: bool) {
    let mut switches = Vec::new();
    let mut unnamed = Vec::new();
    for bot in items(keys, &BOT_KEYS).filter_map(Value::as_table_mut) {
        switches.push(setting(bot, COUNT_ONCE).cloned().unwrap_or(false.into()));
        bot::bot(bot, is_format_1);
        let mut settings = bot.clone();
        settings.remove("name");
        unnamed.push(settings);
    }
    let differs_by_it_alone = |bot: usize| {
        (0..bot).any(|other| unnamed[other] == unnamed[bot] && switches[other] != switches[bot])
    };
    let is_varied = ["only", "variant", "condition", "find"]
        .iter()
        .any(|key| keys.get(*key).is_some_and(|value| value.to_string().contains(COUNT_ONCE)));
    if is_format_1 && (is_varied || (0..switches.len()).any(differs_by_it_alone)) {
        let bots = items(keys, &BOT_KEYS).filter_map(Value::as_table_mut).zip(switches);
        for (bot, switch) in bots.filter(|(bot, _)| bot.contains_key("algorithm")) {
            fill(bot, "retired", [(COUNT_ONCE.to_owned(), switch)].into_iter().collect::<Table>());
        }
    }
}

/// The value of each of these keys, or its items if it is a list.
fn items<'a>(table: &'a mut Table, keys: &'a [&str]) -> impl Iterator<Item = &'a mut Value> {
    let values = table.iter_mut().filter(|(key, _)| keys.contains(&key.as_str()));
    values.flat_map(|(_, value)| match value {
        Value::Array(items) => &mut items[..],
        one => std::slice::from_mut(one),
    })
}
