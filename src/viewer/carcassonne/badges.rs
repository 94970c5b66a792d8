//! A plain symbol for each of the users' marks: its initials, on a colour of its own.

use maud::html;

use super::super::OwnSymbol;
use crate::carcassonne::marks::{MAX_OWN_MARKS, MarkRule};
use crate::words::capital;

/// By a mark's place in its file. White letters can be read on each.
const COLOURS: [&str; MAX_OWN_MARKS] =
    ["#0b5f8a", "#9a2c6b", "#8a4b08", "#3d3d8f", "#1f6b45", "#a32a1d", "#4a4a4a", "#6b5d00"];

/// For the mark with this `name` and this place in its file.
pub(super) fn id(name: &str, number: usize) -> String {
    format!("mark-{number}-{:08x}", crc32fast::hash(name.as_bytes()))
}

/// The id of the symbol of any scoring mark.
pub(crate) fn symbol_of_mark(rule: &MarkRule) -> String {
    if rule.published.is_some() { rule.name.clone() } else { id(&rule.name, rule.number) }
}

/// `We` for a well, and `PH` for a pig herd.
fn initials(name: &str) -> String {
    let words = name.split(['-', '_', ' ']).filter_map(|word| word.chars().next());
    match words.collect::<Vec<char>>()[..] {
        [first, .., last] => format!("{first}{last}").to_uppercase(),
        _ => capital(&name.chars().take(2).collect::<String>()),
    }
}

/// `gardens` is whether marks add to those as well as to monasteries.
pub(super) fn badge(rule: &MarkRule, gardens: bool) -> OwnSymbol {
    let id = id(&rule.name, rule.number);
    let svg = html! {
        g id=(id) {
            rect x="-11.5" y="-9.5" width="23" height="19" rx="6" fill=(COLOURS[rule.number]) stroke="#fff" stroke-width="1.3" {}
            text y="4" text-anchor="middle" font-family="sans-serif" font-size="11" font-weight="bold" fill="#fff" {
                (initials(&rule.name))
            }
        }
    };
    OwnSymbol { id, svg: svg.0, name: rule.name.clone(), rule: rule.sentence(gardens) }
}
