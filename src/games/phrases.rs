//! Rules, bots' settings and games in a player's words.

use super::{GameKind, with_game};
use crate::bots;
use crate::game::{Configurable, SetSource};
use crate::input::same_name;
use crate::input::settings::{Phrase, Phrases};
use crate::words::values::{count, points};
use crate::words::{list, quoted, spaced};

/// The phrase of `key` among those that `tables` gives for each game. Games that share a key
/// share its phrase.
fn find(key: &str, tables: fn(GameKind) -> Vec<Phrases>) -> Option<Phrase> {
    let mut all = GameKind::NAMES.0.iter().flat_map(|&(_, kind)| tables(kind)).flatten();
    all.find(|(known, _)| same_name(known, key)).map(|&(_, phrase)| phrase)
}

/// A rule at `value`, to follow "with". `value` may be a range such as `3 to 5`.
pub(crate) fn rule(key: &str, value: &str) -> String {
    let key = key.to_lowercase().replace('-', "_");
    let value = &value_in_words(value);
    let (name, entry) = key.split_once('.').unwrap_or((&key, ""));
    let phrase = find(name, |kind| with_game!(kind, G => vec![G::PHRASES]));
    let own = match (phrase, name, entry) {
        (Some(Phrase::Has(words) | Phrase::SeatsHave(words)), _, "") => words(value),
        (Some(Phrase::SeatsHave(words)), _, seat) => {
            words(value).map(|words| format!("{words} for seat {seat}"))
        }
        (_, "players", _) => Some(count(value, "player", "players")),
        (_, "copies", tile) => {
            Some(format!("{} of the {} tile", count(value, "copy", "copies"), spaced(tile)))
        }
        (_, mark, "points") => Some(format!("{} for {}", points(value), quoted(&spaced(mark)))),
        (_, mark, "end_points") => {
            Some(format!("{} at the end for {}", points(value), quoted(&spaced(mark))))
        }
        (_, name, "") if name.ends_with("_points") => {
            let many = spaced(name);
            Some(count(value, many.trim_end_matches('s'), &many))
        }
        _ => None,
    };
    own.unwrap_or_else(|| any_setting(&key, value))
}

/// A bot's setting at some value.
struct Habit {
    words: String,
    /// Whether they say what the bot does, not what it has.
    is_action: bool,
}

impl Habit {
    fn new(key: &str, value: &str) -> Self {
        let value = &value_in_words(value);
        let phrase = find(key, |kind| with_game!(kind, G => bots::phrases::<G>().to_vec()));
        let own = phrase.and_then(|phrase| {
            let (Phrase::Has(words) | Phrase::SeatsHave(words) | Phrase::Does(words)) = phrase;
            words(value)
        });
        Self {
            is_action: own.is_some() && matches!(phrase, Some(Phrase::Does(_))),
            words: own.unwrap_or_else(|| any_setting(&key.to_lowercase(), value)),
        }
    }
}

/// A bot's setting at `value`: for a habit, what the bot then does.
pub(crate) fn habit(key: &str, value: &str) -> String {
    Habit::new(key, value).words
}

/// The same for all the bots at the table, to follow "with".
pub(crate) fn habit_of_all(key: &str, value: &str) -> String {
    let Habit { words, is_action } = Habit::new(key, value);
    if is_action { format!("everyone {words}") } else { format!("{words} for every bot") }
}

fn any_setting(key: &str, value: &str) -> String {
    match value {
        "true" => format!("{} on", spaced(key)),
        "false" => format!("{} off", spaced(key)),
        _ => format!("{} set to {value}", spaced(key)),
    }
}

/// A list as `6/3/1`, which is one word and has no comma to confuse a sentence.
fn value_in_words(value: &str) -> String {
    value.replace(['[', ']'], "").replace(", ", "/").replace(',', "/").replace('_', " ")
}

/// A bot's name without keys: `greedy:flock=13` is `greedy herding at 13 sheep`.
pub(crate) fn bot(name: &str) -> String {
    let Some((algorithm, settings)) = name.split_once(':') else { return name.to_owned() };
    if algorithm == "exec" {
        let program = settings.split_whitespace().take_while(|word| !word.contains('='));
        let program = program.filter(|word| !word.starts_with('-')).take(2).last();
        return program
            .and_then(|path| path.rsplit('/').next())
            .unwrap_or("an outside bot")
            .to_owned();
    }
    let parts: Vec<_> = settings.split(',').collect();
    // A part without `=` is a further entry of the list before it.
    let settings = parts.chunk_by(|_, next| !next.contains('=')).map(|parts| parts.join(","));
    let habit =
        |setting: String| setting.split_once('=').map(|(key, value)| Habit::new(key.trim(), value));
    match settings.map(habit).collect::<Option<Vec<_>>>() {
        Some(habits) if habits.len() <= 2 => {
            let [does, has] = [true, false].map(|is_action| -> Vec<String> {
                let alike = habits.iter().filter(|habit| habit.is_action == is_action);
                alike.map(|habit| habit.words.clone()).collect()
            });
            let has = if has.is_empty() { String::new() } else { format!("with {}", list(&has)) };
            let parts = [algorithm.to_owned(), list(&does), has];
            parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
        }
        Some(habits) => format!("{algorithm} with {} settings changed", habits.len()),
        None => name.to_owned(),
    }
}

/// The name that a set gives itself. Its path would change with the folder.
pub(crate) fn set(set: &SetSource) -> String {
    if set.built_in {
        return spaced(&set.file.name).replace(" and ", " & ");
    }
    let keys = set.file.text.parse::<toml::Table>().unwrap_or_default();
    keys.get("name").and_then(toml::Value::as_str).unwrap_or("custom").to_owned()
}

/// As `Carcassonne for 2 players, with the base and river tiles and 3 wolves`.
pub(crate) fn game<G: Configurable>(game: &G) -> String {
    let sets = list(&game.sets().iter().map(set).collect::<Vec<_>>());
    let changed = game.changed_rules().into_iter();
    let changed: Vec<_> =
        changed.map(|setting| rule(&setting.key, &unquoted(&setting.value))).collect();
    let changed =
        if changed.is_empty() { String::new() } else { format!(", and {}", list(&changed)) };
    format!("{} for {} players, with the {sets} tiles{changed}", G::TITLE, game.players())
}

pub(crate) fn unquoted(value: &toml::Value) -> String {
    value.to_string().replace('"', "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_is_put_in_its_own_words_or_else_plainly() {
        for (key, value, words) in [
            ("wolves", "0", "no wolves"),
            ("Hunters", "3 to 5", "3 to 5 hunters"),
            ("sheep-tokens", "[4, 5]", "4/5 tokens of 1/2 sheep"),
            ("sheep_tokens.2", "7", "sheep tokens 2 set to 7"),
            ("head_start", "[0, 2]", "a head start of 0/2"),
            ("head_start.2", "3", "a head start of 3 for seat 2"),
            ("farmers", "false", "no farmers"),
            ("farmers", "true", "farmers on"),
            ("small_city_points", "2", "two-tile cities worth 2"),
            ("geese_points", "1", "1 geese point"),
            ("copies.cap", "2", "2 copies of the cap tile"),
        ] {
            assert_eq!(rule(key, value), words);
        }
    }

    #[test]
    fn what_all_bots_do_is_told_apart_from_what_they_have() {
        assert_eq!(habit_of_all("quit", "never"), "everyone never quitting");
        assert_eq!(habit_of_all("iterations", "64"), "64 iterations for every bot");
        assert_eq!(habit_of_all("shepherd", "2"), "shepherd set to 2 for every bot");
    }

    #[test]
    fn a_name_with_settings_is_put_without_keys() {
        let names = [
            ("greedy", "greedy"),
            ("greedy:flock=13", "greedy herding at 13 sheep"),
            ("mcts:iterations=64,flock=5", "mcts herding at 5 sheep with 64 iterations"),
            ("greedy:kept_wolf=0.5", "greedy with kept wolf set to 0.5"),
            ("greedy:flock=rule,99,1,2", "greedy herding by a custom rule"),
            ("greedy:flock=fitted,0.5,1", "greedy herding by a fitted policy"),
            ("greedy:a=1,b=2,c=3", "greedy with 3 settings changed"),
            ("exec:python3 -u bots/mine.py --depth=2", "mine.py"),
        ];
        names.iter().for_each(|(name, words)| assert_eq!(bot(name), *words));
    }
}
