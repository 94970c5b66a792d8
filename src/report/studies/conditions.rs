//! What every report says of the game and the bots.

use toml::Value;

use crate::report::findings::{Findings, Gallery};
use crate::studies::Resolved;
use crate::words::{changed_rules, list};

/// What a report on one game starts from.
pub(super) fn about_the_game(title: String, resolved: &Resolved) -> Findings {
    let game = &resolved.game;
    let own_sets = game.sets.iter().filter(|set| !set.built_in);
    Findings {
        title,
        tested: vec![format!("{}.", game.description)],
        galleries: own_sets.map(|set| Gallery::of_set(game.name, set)).collect(),
        method: vec![conditions(resolved) + &changed_rules(&game.changed_rules)],
        caveats: game.caveats.clone(),
        ..Findings::default()
    }
}

/// The game, its sets and the seed, for a report's method.
pub(crate) fn conditions(resolved: &Resolved) -> String {
    let game = &resolved.game;
    let sets = resolved.table["sets"].as_array().into_iter().flatten();
    let sets: Vec<&str> = sets.filter_map(Value::as_str).collect();
    format!(
        "Game: {}, for {} players. Sets: {}. Seed: {}.",
        game.name,
        game.players,
        sets.join(", "),
        resolved.table["seed"]
    )
}

pub(super) fn tell_of_bots(resolved: &Resolved, findings: &mut Findings) {
    let is_repeatable = !resolved.has_time_budgets && !resolved.has_outside_bots();
    findings.summary["repeatable"] = is_repeatable.into();
    if resolved.has_time_budgets {
        let caveat = "A bot with a time budget breaks repeatability: how well it plays depends on \
                      the machine and its load.";
        findings.caveats.insert(0, caveat.to_owned());
    }
    for name in &resolved.outside_bots {
        findings.caveats.push(format!(
            "{name} is an outside bot, so another run may give other figures. It finished every \
             game counted here."
        ));
    }
    if !resolved.playing.is_empty() {
        findings.summary["networks"] = serde_json::json!(resolved.playing);
        let names = resolved.playing.iter().map(|network| network.name.unwrap_or(&network.file));
        let names: Vec<String> = names.map(str::to_owned).collect();
        let noun = if names.len() == 1 { "network" } else { "networks" };
        findings.method.push(format!("The learned bots were given the {noun} {}.", list(&names)));
    }
}
