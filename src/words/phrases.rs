//! Rules, bots' settings and games in a player's words.

use super::{list, spaced};
use crate::game::{Configurable, SetSource};

/// A rule at `value`, to follow "with". `value` may be a range such as `3 to 5`.
pub(crate) fn rule(key: &str, value: &str) -> String {
    let key = key.to_lowercase().replace('-', "_");
    let value = &value_in_words(value);
    let count = |one: &str, many: &str| match value.as_str() {
        "0" => format!("no {many}"),
        "1" => format!("1 {one}"),
        _ => format!("{value} {many}"),
    };
    let points = count("point", "points");
    match key.split_once('.').unwrap_or((&key, "")) {
        ("players", _) => count("player", "players"),
        ("wolves", _) => count("wolf", "wolves"),
        ("hunters", _) => count("hunter", "hunters"),
        ("meeples", _) => count("meeple", "meeples"),
        ("hand_size", _) => format!("a hand of {value}"),
        ("small_city_points", _) if value == "usual" => "the usual two-tile cities".to_owned(),
        ("small_city_points", _) => format!("two-tile cities worth {value}"),
        ("sheep_tokens", "") if !value.is_empty() => {
            let sheep = Vec::from_iter((1..=value.split('/').count()).map(|it| it.to_string()));
            format!("{value} tokens of {} sheep", sheep.join("/"))
        }
        ("farmers", _) if value == "false" => "no farmers".to_owned(),
        ("may_pass", _) if value == "true" => "passing allowed".to_owned(),
        ("may_pass", _) if value == "false" => "no passing".to_owned(),
        ("quit_when", _) if value == "own-turn" => "quitting only in one's own turn".to_owned(),
        ("quit_when", _) if value == "any-time" => "quitting allowed at any time".to_owned(),
        ("interrupts", _) if value == "own-turn" => "no play out of turn".to_owned(),
        ("short_seat_points", _) => format!("{points} for seats a turn short"),
        ("later_seat_points", _) => format!("{points} for each seat ahead"),
        ("head_start", "") => format!("a head start of {value}"),
        ("head_start", seat) => format!("a head start of {value} for seat {seat}"),
        ("copies", tile) => format!("{} of the {} tile", count("copy", "copies"), spaced(tile)),
        (key, "") if key.ends_with("_points") => {
            let many = spaced(key);
            count(many.trim_end_matches('s'), &many)
        }
        _ => any_setting(&key, value),
    }
}

/// A bot's setting at `value`: for a habit, what the bot then does.
pub(crate) fn habit(key: &str, value: &str) -> String {
    let key = key.to_lowercase().replace('-', "_");
    let value = &value_in_words(value);
    let is_count = value == "N" || value.bytes().all(|it| b"0123456789 tor".contains(&it));
    let fixed = match (key.as_str(), value.as_str()) {
        ("flock", _) if is_count => return format!("herding at {value} sheep"),
        ("quit", _) if is_count => return format!("quitting at {value} sheep"),
        ("reveal", _) if is_count => return format!("revealing from turn {value}"),
        ("iterations", "1") => "1 iteration",
        ("iterations", _) => return format!("{value} iterations"),
        ("flock", "rule") => "herding by the rule to remember",
        ("flock", "fitted") => "herding by the fitted policy",
        ("flock", "exact") => "herding by the odds of the bag",
        ("flock", "value") => "herding as its network advises",
        ("flock", list) if list.contains("fitted") => "herding by a fitted policy",
        ("flock", _) => "herding by a custom rule",
        ("quit", "auto") => "deciding each turn whether to quit",
        ("quit", "never") => "never quitting",
        ("reveal", "auto") => "deciding each turn whether to reveal",
        ("reveal", "never") => "never revealing",
        ("shepherd", "false") => "never placing the shepherd",
        ("shepherd", "true") => "placing the shepherd",
        ("wolves", "false") => "never playing a wolf",
        ("wolves", "true") => "playing wolves",
        ("hunters", "false") => "never playing a hunter",
        ("hunters", "true") => "playing hunters",
        ("avoid", "") => "avoiding nothing",
        ("avoid", _) => return format!("avoiding the {value} moves"),
        ("network", _) => "another network",
        _ => return any_setting(&key, value),
    };
    fixed.to_owned()
}

/// Whether a phrase of [`habit`] says what a bot does, not what it has.
pub(crate) fn is_action(phrase: &str) -> bool {
    let mut words = phrase.trim_start_matches("never ").split(' ');
    let verbs = ["herding", "quitting", "revealing", "deciding", "placing", "playing", "avoiding"];
    words.next().is_some_and(|word| verbs.contains(&word))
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
        return program.and_then(|it| it.rsplit('/').next()).unwrap_or("an outside bot").to_owned();
    }
    let parts = Vec::from_iter(settings.split(','));
    // A part without `=` is a further entry of the list before it.
    let settings = parts.chunk_by(|_, next| !next.contains('=')).map(|parts| parts.join(","));
    let phrase = |setting: String| setting.split_once('=').map(|(key, it)| habit(key.trim(), it));
    match settings.map(phrase).collect::<Option<Vec<_>>>() {
        Some(phrases) if phrases.len() <= 2 => {
            let (does, has): (Vec<_>, Vec<_>) = phrases.into_iter().partition(|it| is_action(it));
            let has = if has.is_empty() { String::new() } else { format!("with {}", list(&has)) };
            let parts = [algorithm.to_owned(), list(&does), has];
            Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(" ")
        }
        Some(phrases) => format!("{algorithm} with {} settings changed", phrases.len()),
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

pub(crate) fn game_name<G: Configurable>() -> String {
    if G::NAME == "wooly" { "Wooly Bully".to_owned() } else { super::capital(G::NAME) }
}

/// As `Carcassonne for 2 players, with the base and river tiles and 3 wolves`.
pub(crate) fn game<G: Configurable>(game: &G) -> String {
    let sets = list(&Vec::from_iter(game.sets().iter().map(set)));
    let changed = game.changed_rules().into_iter();
    let changed = Vec::from_iter(changed.map(|it| rule(&it.key, &unquoted(&it.value))));
    let changed =
        if changed.is_empty() { String::new() } else { format!(", and {}", list(&changed)) };
    format!("{} for {} players, with the {sets} tiles{changed}", game_name::<G>(), game.players())
}

pub(crate) fn unquoted(value: &toml::Value) -> String {
    value.to_string().replace('"', "")
}

#[cfg(test)]
mod tests {
    use super::*;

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
