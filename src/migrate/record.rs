//! Records of games, and saved games.

use serde_json::{Map, Value, json};

use super::RECORD;
use crate::input::same_name;

type Keys = Map<String, Value>;

/// Leaves a record that is faulty to its reader.
pub(crate) fn record(keys: &mut Keys) {
    let Some(format) = entry(keys, "format").filter(|format| **format == 1) else { return };
    *format = RECORD.0.into();
    let rulings = rulings(keys);
    if rulings.is_empty() {
        return;
    }
    if entry(keys, "rules").is_none_or(|rules| rules.is_null()) {
        keys.insert("rules".to_owned(), json!({}));
    }
    let Some(Value::Object(rules)) = entry(keys, "rules") else { return };
    for ruling in rulings {
        if entry(rules, ruling).is_none() {
            rules.insert(ruling.to_owned(), true.into());
        }
    }
}

/// The rules that were always on in format 1, as far as this game can tell. A user's own set shows
/// what it brings only in the turns.
fn rulings(keys: &mut Keys) -> Vec<&'static str> {
    let text =
        ["sets", "turns", "pending"].map(|key| entry(keys, key).map(|part| part.to_string()));
    let text = text.into_iter().flatten().collect::<String>().to_lowercase();
    let has_dragon = text.contains("dragon") || text.contains("fairy");
    let has_new_shepherds = text.contains("shepherd") && !text.contains("hills-and-sheep");
    let mut rulings = Vec::new();
    if has_dragon && text.contains("abbot") {
        rulings.push("fairy_pays_recalled_abbot");
    }
    if has_dragon && has_new_shepherds {
        rulings.push("herd_before_dragon");
    }
    rulings
}

fn entry<'a>(keys: &'a mut Keys, key: &str) -> Option<&'a mut Value> {
    keys.iter_mut().find(|(given, _)| same_name(given, key)).map(|(_, value)| value)
}
