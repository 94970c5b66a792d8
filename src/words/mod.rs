//! Numbers, lists and names as a sentence gives them.

mod quantity;
mod unit;
pub(crate) mod values;

pub(crate) use unit::{Unit, grouped};

use crate::input::Setting;
use crate::stats::Estimate;

/// A sentence lists at most so many things.
pub(crate) const MOST_LISTED: usize = 6;

fn joined(items: &[String], between: &str, before_last: &str) -> String {
    match items {
        [first @ .., last] if !first.is_empty() => first.join(between) + before_last + last,
        _ => items.concat(),
    }
}

/// `a, b or c`.
pub(crate) fn either(items: &[String]) -> String {
    joined(items, ", ", " or ")
}

/// `a, b and c`, for items whose own commas cannot mislead, such as those of a cell.
pub(crate) fn comma_list(items: &[String]) -> String {
    joined(items, ", ", " and ")
}

/// `a, b and c`, with semicolons if the items have commas of their own.
pub(crate) fn list(items: &[String]) -> String {
    let has_commas = items.iter().any(|item| item.contains(", "));
    if has_commas { joined(items, "; ", "; and ") } else { comma_list(items) }
}

/// The same, ending in a count once it grows long.
pub(crate) fn short_list(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<_> = items.into_iter().collect();
    if items.len() > MOST_LISTED {
        let rest = items.split_off(MOST_LISTED - 1).len();
        items.push(format!("{rest} more"));
    }
    list(&items)
}

pub(crate) fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// As `1 game` or `1,200 games`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

pub(crate) fn points(points: i32) -> String {
    format!("{points} point{}", if points == 1 { "" } else { "s" })
}

/// A number of points. One that was the same on every shuffle has no interval to show.
pub(crate) fn amount(points: &Estimate) -> String {
    let unit = Unit::POINTS.decimals(1);
    if points.reach() > Some(0.0) { unit.estimate(points) } else { unit.mean(points) }
}

/// The same for a chance, in whole percent.
pub(crate) fn percentage(chance: &Estimate) -> String {
    let unit = Unit::PERCENT.decimals(0);
    if chance.reach() > Some(0.0) { unit.estimate(chance) } else { unit.mean(chance) }
}

/// The first of each, so that nothing is said twice.
pub(crate) fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut distinct = Vec::new();
    for item in items {
        if !distinct.contains(&item) {
            distinct.push(item);
        }
    }
    distinct
}

/// A key or an id as separate words.
pub(crate) fn spaced(key: &str) -> String {
    key.replace(['_', '-', '.'], " ")
}

/// A user's name for something, which may be any part of speech.
pub(crate) fn quoted(name: &str) -> String {
    format!("“{name}”")
}

/// A sentence to follow another; empty if no rule is changed.
pub(crate) fn changed_rules(changed: &[Setting]) -> String {
    if changed.is_empty() {
        return String::new();
    }
    let rules: Vec<String> =
        changed.iter().map(|rule| format!("{} = {}", rule.key, rule.value)).collect();
    format!(" Changed rules: {}.", rules.join("; "))
}

/// The size of `value` to two figures, or to a whole number if it has more.
pub(crate) fn rough(value: f64) -> String {
    Unit::POINTS.decimals(decimals(value)).number(value.abs())
}

/// The same for a limit, which rounding must not tighten.
pub(crate) fn rough_limit(value: f64) -> String {
    let scale = libm::exp10(decimals(value) as f64);
    rough((value.abs() * scale - 1e-9).ceil() / scale)
}

/// The same for a least size, which rounding must not raise.
pub(crate) fn rough_floor(value: f64) -> String {
    let scale = libm::exp10(decimals(value) as f64);
    rough((value.abs() * scale + 1e-9).floor() / scale)
}

fn decimals(value: f64) -> usize {
    let shows_two = |&decimals: &usize| value.abs() * libm::exp10(decimals as f64) >= 9.95;
    (0..6).find(shows_two).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_has_two_figures_and_a_limit_is_rounded_outwards() {
        let sizes = [-1234.5, 12.4, 9.96, 1.24, 0.333, 0.0041, 0.0].map(rough);
        assert_eq!(sizes, ["1,234", "12", "10", "1.2", "0.33", "0.0041", "0"]);
        assert_eq!([1.21, 0.3, -12.1].map(rough_limit), ["1.3", "0.30", "13"]);
        assert_eq!([1.29, 0.3].map(rough_floor), ["1.2", "0.30"]);
    }
}
