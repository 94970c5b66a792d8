//! Herd or grow: each stage of the study adds its part.

mod fresh;
mod lengths;
mod map;
mod thresholds;

use serde_json::json;

use super::conditions::about_the_game;
use super::strength::intervals;
use crate::bots::flock_rule::{FEATURES, LoneFlock};
use crate::migrate;
use crate::report::findings::{Axis, Chart, Findings, Table, row};
use crate::studies::Resolved;
use crate::studies::flock::{Choice, ChoiceGains, FittedPolicy, FlockResults, Gained};
use crate::words::{Unit, grouped};

pub(super) fn findings(results: &FlockResults, resolved: &Resolved) -> Findings {
    let players = resolved.game.players;
    let mut findings = about_the_game("Herd or grow?".to_owned(), resolved);
    findings.partial = results.partial;
    findings.summary = json!({});
    if let Some(thresholds) = &results.thresholds {
        thresholds::add(thresholds, results, players, &mut findings);
    }
    if let Some(fit) = &results.fit {
        add_fit(fit, &mut findings);
    }
    if let Some(map) = &results.map {
        map::add(map, results, &mut findings);
    }
    if findings.answer.is_empty() {
        findings.open_with([]);
    }
    lengths::add(&results.lengths, &mut findings);
    if let Some(choices) = &results.choices {
        add_choices(choices, &mut findings);
    }
    if let Some((fresh, thresholds)) = results.fresh.as_ref().zip(results.thresholds.as_ref()) {
        fresh::add(fresh, thresholds, results, players, &mut findings);
    }
    add_exact(results, &mut findings);
    findings.caveats.push(format!(
        "All but the exact figures hold for play like that of {}; other players may differ.",
        results.bot
    ));
    findings
}

fn add_fit(fit: &FittedPolicy, findings: &mut Findings) {
    let FittedPolicy { model, rounds, .. } = fit;
    let terms = FEATURES.into_iter().take(model.margin.weights.len());
    let weights = terms.enumerate().map(|(at, (term, _))| row![term, model.margin.weight(at)]);
    let table = Table::new("policy", "The fitted policy")
        .note("It grows if the expected gain of one more draw, plus these terms, is above zero. \
               Time and width rise from 0 towards 1 with the turns left and the open sides, and are a half at 8. \
               Pasture is time × width². Crowd is 1 - 2 / players. Rivals who wait have their shepherds at home.")
        .off_terminal()
        .text("term", "Term")
        .estimate("weight", "Weight", Unit::POINTS.signed().decimals(3))
        .rows(weights);
    findings.summary["fit"] =
        json!({"rounds": rounds, "stable": fit.is_stable, "weights": table.json()});
    findings.tables.push(table);
    findings.method.push(format!(
        "The policy was fitted to the forks by weighted least squares in {rounds} rounds, each \
         played by the fit before it. All but the first are pooled. The rule to remember is the one of its form that \
         gives up least of that policy's gain."
    ));
    if !fit.is_stable {
        findings.warnings.push(format!("the policy was still changing after {rounds} rounds"));
    }
    for (name, keys) in &fit.bots {
        findings.files.push((format!("{name}.toml"), migrate::BOT.heading() + &as_toml(keys)));
    }
    let heading = "# Written by `bellwether flock --fit`, for `bellwether advise --model`.";
    findings.files.push(("model.toml".to_owned(), format!("{heading}\n{}", as_toml(model))));
}

fn as_toml(table: &impl serde::Serialize) -> String {
    toml::to_string(table).expect("it is a table of numbers and text")
}

/// What a choice is compared with.
fn title(choice: Choice) -> &'static str {
    match choice {
        Choice::Placing => "Placing the shepherd now, against never again",
        Choice::Joining => "Joining a rival's flock, against the best other placement",
        Choice::Enclosing => "Enclosing your field, against the best other placement",
    }
}

fn when(choice: Choice, band: &str) -> String {
    match choice {
        Choice::Placing => format!("{band} turns left"),
        Choice::Joining if band == "level" => "within 2 sheep".to_owned(),
        Choice::Joining => format!("rival has 3+ {band}"),
        Choice::Enclosing => format!("{band} sheep"),
    }
}

fn add_choices(choices: &ChoiceGains, findings: &mut Findings) {
    let note = format!(
        "From {} deals. The intervals hold for all choices at once.",
        grouped(choices.deals)
    );
    let mut rows = Vec::new();
    for bands in choices.bands.chunk_by(|a, b| a.0 == b.0) {
        let choice = bands[0].0;
        let key = choice.key();
        let mut shown = Vec::new();
        for (_, band, gain) in bands {
            let when = when(choice, band);
            let Gained { cases, margin, win_chance, has_enough_deals, .. } = *gain;
            rows.push(row![key, &when, cases, margin, win_chance]);
            shown.extend(has_enough_deals.then_some((when, margin)));
        }
        if !shown.is_empty() {
            let axis = Axis::new("Gain in final margin", Unit::POINTS.signed());
            let chart = Chart::new(key, title(choice), axis, intervals(shown));
            findings.charts.push(chart.reference(0.0, "no gain").note(&note));
        }
    }
    let table = Table::new("choices", "What the choices around a flock gain")
        .note(format!("{}. {note}", Choice::ALL.map(title).join(". ")))
        .text("choice", "Choice")
        .text("when", "When")
        .count("cases", "Cases")
        .estimate("margin", "Margin", Unit::POINTS.signed())
        .estimate("win_chance", "Win chance", Unit::PERCENT.signed())
        .rows(rows);
    findings.summary["choices"] = table.json();
    findings.tables.push(table);
}

fn add_exact(results: &FlockResults, findings: &mut Findings) {
    let herd_at = results.exact[0].herd_at();
    let value = results.exact[0].worth_of_growing();
    if !results.flocks_score_nothing {
        findings.details.push(format!(
            "The bag alone says to herd at {herd_at}, and makes a new shepherd worth {} points. That \
             is exact for one flock without geese that can always be extended at no cost.",
            Unit::POINTS.number(value)
        ));
    }
    let solved =
        |flock: &LoneFlock| row![flock.geese, u32::from(flock.herd_at()), flock.worth_of_growing()];
    let table = Table::new("exact", "The bag, solved exactly")
        .off_terminal()
        .count("geese", "Geese")
        .count("herd_at", "Herd at")
        .number("value", "Worth of a new shepherd", Unit::POINTS)
        .rows(results.exact.iter().map(solved));
    findings.summary["exact"] =
        json!({"herd_at": herd_at, "value": value, "by_geese": table.json()});
    findings.tables.push(table);
}
