//! Matching names as people type them.

use super::InputError;

/// Words that players use, each with the one that the settings use.
const OTHER_WORDS: [(&str, &str); 7] = [
    ("farmer", "field"),
    ("farm", "field"),
    ("cloister", "monastery"),
    ("pennant", "shield"),
    ("follower", "meeple"),
    ("games", "deals"),
    ("sweep", "grid"),
];

fn fold(name: &str) -> String {
    name.trim().to_lowercase().replace(['_', ' '], "-")
}

/// Names ignore letter case, and `-`, `_` and a space are the same.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    // Long lists of names are compared pairwise, so the usual case allocates nothing.
    if a.is_ascii() && b.is_ascii() {
        let fold = |byte: u8| if b"_ ".contains(&byte) { b'-' } else { byte.to_ascii_lowercase() };
        let a = a.trim();
        let b = b.trim();
        return a.len() == b.len() && a.bytes().map(fold).eq(b.bytes().map(fold));
    }
    fold(a) == fold(b)
}

/// Whether a word that could be a built-in name is the path of a file instead.
pub(crate) fn names_toml_file(word: &str) -> bool {
    word.to_lowercase().ends_with(".toml")
}

/// The thing that `word` names among `known`. Its exact spelling wins over a like one.
pub(crate) fn named<'a, T>(
    what: &str,
    word: &str,
    known: impl IntoIterator<Item = (&'a str, T)> + Clone,
) -> Result<T, String> {
    let all = || known.clone().into_iter();
    let exact = all().find(|(name, _)| *name == word);
    let found = exact.or_else(|| all().find(|(name, _)| same_name(name, word)));
    let fault = || unknown(what, word, all().map(|(name, _)| name)).to_string();
    found.map(|(_, thing)| thing).ok_or_else(fault)
}

/// The error for a name that is not among `known`, with those if they are few, and the
/// nearest one.
pub(crate) fn unknown(
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = impl AsRef<str>>,
) -> InputError {
    let known: Vec<String> = known.into_iter().map(|name| name.as_ref().to_owned()).collect();
    unknown_among(what, name, &known)
}

/// Not generic, so that it is compiled once.
fn unknown_among(what: &str, name: &str, known: &[String]) -> InputError {
    /// A longer list would bury the message.
    const MOST_CHARACTERS: usize = 360;
    /// A word that adds so many letters to a name is another word, and no slip.
    const OTHER_WORD: usize = 4;
    let name: String = name.chars().take(80).collect();
    let mut reworded = OTHER_WORDS.iter().map(|(theirs, ours)| fold(&name).replace(theirs, ours));
    let meant = reworded.find(|meant| known.iter().any(|other| same_name(other, meant)));
    let likeness = |other: &str| {
        let typed = meant.clone().unwrap_or_else(|| fold(&name));
        let other = fold(other);
        let part = typed.len() >= 3 && (other.contains(&typed) || typed.contains(&other));
        strsim::jaro_winkler(&typed, &other).max(if part { 0.75 } else { 0.0 })
    };
    let nearest = known.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let mut length = 0;
    let fits = known.iter().take_while(|name| {
        length += name.len() + ", ".len();
        length <= MOST_CHARACTERS
    });
    let listed = &known[..fits.count()];
    let is_whole = listed.len() == known.len();
    let is_other_word = |nearest: &str| {
        name.len() >= nearest.len() + OTHER_WORD && fold(&name).contains(&fold(nearest))
    };
    let nearest =
        nearest.filter(|nearest| likeness(nearest) > 0.7 && !(is_whole && is_other_word(nearest)));
    let mut message = format!("unknown {what} `{name}`");
    if let Some(nearest) = nearest {
        message += &format!(" (did you mean `{nearest}`?)");
    }
    if known.is_empty() {
        message += "; there are none";
    } else if is_whole || nearest.is_none() {
        let more = if is_whole { "" } else { ", ..." };
        message += &format!("; expected one of {}{more}", listed.join(", "));
    }
    InputError::new(message)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_misspelt_name_gets_the_nearest_one_and_a_strange_one_the_list() {
        let message = |name| unknown("bot", name, ["random", "greedy"]).to_string();
        assert!(message("GREDY").contains("did you mean `greedy`?"));
        assert_eq!(message("xyz"), "unknown bot `xyz`; expected one of random, greedy");
    }

    #[test]
    fn a_list_that_fits_in_a_few_lines_is_given_whole_beside_the_nearest_name() {
        let message = |count: usize| {
            unknown("tile", "tile-x", (0..count).map(|number| format!("tile-{number}"))).to_string()
        };
        assert!(message(30).contains("did you mean") && message(30).ends_with("tile-28, tile-29"));
        assert!(message(300).ends_with("?)"));
    }

    #[test]
    fn a_players_word_beats_a_likeness_of_spelling() {
        let known = ["road_points", "field_points", "game", "deals"];
        for (typed, meant) in [("farm_points", "field_points"), ("games", "deals")] {
            assert!(unknown("key", typed, known).to_string().contains(&format!("`{meant}`?")));
        }
    }
}
