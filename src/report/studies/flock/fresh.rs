//! How what was chosen or fitted did when it was measured again.

use serde_json::json;

use super::thresholds::{has_no_flocks, has_too_few_games};
use crate::report::findings::{Findings, Table, opening, row};
use crate::stats::{Comparison, Estimate, Verdict};
use crate::studies::flock::{FlockResults, Fresh, Thresholds};
use crate::words::{Unit, grouped, rough};

pub(super) fn add(
    fresh: &Fresh,
    thresholds: &Thresholds,
    results: &FlockResults,
    players: usize,
    findings: &mut Findings,
) {
    let is_fit = results.fit.is_some();
    let lines = fresh.rule.lines();
    findings.summary["fresh"] = json!(fresh);
    findings.summary["rule"] = json!(lines);
    findings.tables.push(Table { is_key: is_fit, ..table(fresh, 1.0 / players as f64) });
    let margins: Vec<Estimate> = fresh.duels.iter().map(|duel| duel.strength.margin).collect();
    if results.flocks_score_nothing
        || has_no_flocks(thresholds)
        || margins.iter().any(|margin| margin.mean.is_none())
    {
        return;
    }
    // A gain over a threshold that was picked by luck would flatter the rule and the policy.
    let has_too_few_games = has_too_few_games(thresholds);
    if let Some(wording) = opening_of_a_fit(fresh).filter(|_| is_fit && !has_too_few_games) {
        findings.answer[0] = opening(results.partial, [wording, findings.answer[0].clone()]);
    }
    if is_fit {
        findings.title += " Fitting a policy";
    }
    let rule = if is_fit && has_too_few_games {
        "A rule fitted on too few games to trust"
    } else {
        "A rule to remember"
    };
    let lines: Vec<_> =
        (1..).zip(lines).map(|(number, line)| format!("({number}) {line}")).collect();
    findings.answer.push(format!(
        "{rule}: count sheep and geese together by their points, a sheep as 1, and take the first \
         line that applies. {}",
        lines.join(" ")
    ));
    let [rule, policy] = [1, 2].map(|at| {
        let fixed = compared(&margins[at], &format!("herding at {}", fresh.best));
        match margins.get(at + 2) {
            Some(margin) => format!("{fixed}, and {}", compared(margin, "the exact bag rule")),
            None => fixed,
        }
    });
    findings.answer.push(format!("On fresh deals this rule {rule}. The fitted policy {policy}."));
    if let Some(idle) = margins.get(5) {
        let worth = Unit::POINTS.estimate(&idle.map(|margin| -margin));
        findings.details.push(format!(
            "A shepherd is worth {worth} points of margin over playing without one."
        ));
    }
}

/// Completes "it ... its rival".
fn compared(margin: &Estimate, rival: &str) -> String {
    let verb = match Comparison::POINTS.direction(margin) {
        Verdict::Higher => "beats",
        Verdict::Lower => "loses to",
        _ => "is not shown to beat",
    };
    format!("{verb} {rival}, with a margin of {}", Unit::POINTS.signed().estimate(margin))
}

/// Where fresh deals show that the policy beats the best threshold.
fn opening_of_a_fit(fresh: &Fresh) -> Option<String> {
    let [rule, policy] = [1, 2].map(|at| {
        let margin = fresh.duels[at].strength.margin;
        margin.mean.filter(|_| Comparison::POINTS.direction(&margin) == Verdict::Higher).map(rough)
    });
    Some(format!(
        "Herding by the newly fitted policy gains about {} points a game over always herding at {} sheep{}.",
        policy?,
        fresh.best,
        rule.map_or(String::new(), |gain| format!(", and the rule to remember gains {gain}"))
    ))
}

fn table(fresh: &Fresh, even: f64) -> Table {
    Table::new("fresh", format!("Measured on {} fresh deals", grouped(fresh.deals)))
        .text("name", "One seat")
        .text("against", "The others")
        .estimate("win_rate", "Win rate", Unit::PERCENT)
        .number("even_share", "Even", Unit::PERCENT)
        .estimate("margin", "Margin", Unit::POINTS.signed())
        .rows(fresh.duels.iter().map(|duel| {
            row![&duel.name, &duel.against, duel.strength.win_rate, even, duel.strength.margin]
        }))
}
