//! A match's standings as tables, charts and `summary.json`.

mod answer;
pub(crate) mod costs;
mod notes;
#[cfg(test)]
mod tests;

pub(crate) use answer::answer;
use answer::listed;
use serde_json::json;

use super::conditions::about_the_game;
use super::strength::{intervals, wins_chart};
use crate::report::findings::{Axis, Chart, Findings, Plot, Series, Table, Value, row};
use crate::stats::{Accepted, Estimate, descending};
use crate::studies::Resolved;
use crate::studies::versus::{Format, Standing, Standings};
use crate::words::{Unit, spaced};

const ELO: Unit = Unit::WHOLE.signed();
/// More curves than this cannot be told apart in one chart.
const MAX_DISTRIBUTIONS: usize = 6;

pub(super) fn findings(standings: &Standings, resolved: &Resolved) -> Findings {
    let names = &standings.programme.names;
    let title = match (standings.programme.schedule.format, &names[..]) {
        (Format::RoundRobin, _) => format!("A round robin of {}", listed(names)),
        (_, [only]) => format!("{only} against itself"),
        _ => format!("{} against {}", names[0], listed(&names[1..])),
    };
    let mut findings = Findings {
        answer: answer(standings),
        summary: summary(standings),
        tables: tables(standings),
        charts: charts(standings),
        warnings: notes::warnings(standings),
        partial: standings.partial,
        ..about_the_game(title, resolved)
    };
    findings.tested.extend(notes::extent(standings));
    findings.method.extend(notes::method(standings));
    findings.caveats = [notes::caveats(standings, resolved), findings.caveats].concat();
    findings
}

fn summary(standings: &Standings) -> serde_json::Value {
    let Standings { programme, tally, .. } = standings;
    let mut entrants = Vec::new();
    for (standing, &(_, entrant)) in standings.bots().iter().zip(&programme.listed) {
        let mut entry = json!(standing);
        let points = standings.sources.iter().zip(standings.points(entrant));
        entry["points"] = points.map(|(source, points)| (source.as_str(), json!(points))).collect();
        entrants.push(entry);
    }
    let mut summary = json!({
        "deals": standings.deals,
        "games": tally.games,
        "entrants": entrants,
        "seats": standings.seats(),
        "pairs": standings.pairs(),
        "placements_per_turn": standings.placements().mean,
        "ties": standings.ties(),
    });
    if let Some(test) = programme.test {
        let (wins, scale) = programme.first_wins(tally);
        summary["sprt"] = json!({
            "result": match programme.decision(tally) {
                Some(Accepted::Upper) => "passed",
                Some(Accepted::Lower) => "failed",
                None => "undecided",
            },
            "elo": test.elo,
            "alpha": test.errors[0],
            "beta": test.errors[1],
            "llr": test.log_likelihood_ratio(&wins, scale),
            "llr_limits": test.limits,
        });
    }
    summary
}

fn tables(standings: &Standings) -> Vec<Table> {
    let programme = &standings.programme;
    let even = programme.even_share();
    let bots = standings.bots();
    let seats = standings.seats();
    let by_bot = standings_table(Table::new("entrants", "Bots").text("name", "Bot"), &bots, even);
    let by_seat = standings_table(Table::new("seats", "Seats").text("seat", "Seat"), &seats, even);
    if programme.is_self_play() {
        // One bot's only finding is about the seats.
        return vec![by_bot, Table { is_key: true, ..by_seat }, sources_table(standings)];
    }
    let effects = Table::new("seat_effects", "Seat effects")
        .text("seat", "Seat")
        .estimate("elo", "Elo", ELO)
        .rows(seats.iter().map(|seat| row![&seat.name, seat.elo]));
    // For two bots the answer and the first table say the same as these.
    let [ratings, pairs] = [ratings_table(bots), pairs_table(standings)]
        .map(|table| Table { on_terminal: programme.names.len() > 2, ..table });
    vec![by_bot, ratings, pairs, by_seat, effects, sources_table(standings)]
}

/// Adds the columns that bots and seats share.
fn standings_table(named: Table, rows: &[Standing], even: f64) -> Table {
    let table = named
        .estimate("win_rate", "Win rate", Unit::PERCENT)
        .number("even_share", "Even", Unit::PERCENT)
        .estimate("score", "Score", Unit::POINTS)
        .estimate("margin", "Margin", Unit::POINTS.signed())
        .count("deals", "Deals")
        .detail()
        .count("forfeits", "Forfeits");
    let table = if rows.iter().any(|row| row.forfeits > 0) { table } else { table.detail() };
    table.rows(rows.iter().map(|row| {
        row![&row.name, row.win_rate, even, row.score, row.margin, row.deals, row.forfeits]
    }))
}

/// The highest first.
fn ratings_table(bots: Vec<Standing>) -> Table {
    let bots = descending(bots, |bot| bot.elo.mean.unwrap_or(f64::NEG_INFINITY));
    Table::new("ratings", "Ratings")
        .note("Relative to the average bot of this match. Compare two bots head to head, not by whether these overlap.")
        .text("name", "Bot")
        .estimate("elo", "Elo", ELO)
        .rows(bots.iter().map(|bot| row![&bot.name, bot.elo]))
}

fn pairs_table(standings: &Standings) -> Table {
    let pairs = standings.pairs().into_iter();
    Table::new("pairs", "Head to head")
        .note("How often the bot finished ahead of its rival in the same game; level counts half, so even is 50%.")
        .text("name", "Bot")
        .text("rival", "Rival")
        .estimate("ahead", "Ahead", Unit::PERCENT)
        .estimate("lead", "Lead in points", Unit::POINTS.signed())
        .count("deals", "Deals")
        .rows(pairs.map(|pair| row![pair.name, pair.rival, pair.ahead, pair.lead, pair.deals]))
}

fn sources_table(standings: &Standings) -> Table {
    let mut rows = Vec::new();
    for (name, entrant) in &standings.programme.listed {
        for (source, points) in standings.sources.iter().zip(standings.points(*entrant)) {
            rows.push(row![name, Value::named(source, &spaced(source)), points]);
        }
    }
    Table::new("sources", "Points by source")
        .off_terminal()
        .text("name", "Bot")
        .text("source", "Source")
        .estimate("points", "Points a game", Unit::POINTS)
        .rows(rows)
}

fn charts(standings: &Standings) -> Vec<Chart> {
    let programme = &standings.programme;
    let mut charts = Vec::new();
    if !programme.is_self_play() {
        let bots = standings.bots();
        let wins = intervals(bots.iter().map(|bot| (bot.name.clone(), bot.win_rate)).collect());
        charts.push(wins_chart("entrants", "Win rate by bot", wins, programme.players));
        let ratings = intervals(bots.into_iter().map(|bot| (bot.name, bot.elo)).collect());
        let axis = Axis::new("Elo points above the average bot", ELO);
        charts.push(Chart::new("ratings", "Ratings", axis, ratings).reference(0.0, "average"));
    }
    let seats = standings.seats().into_iter();
    let wins =
        intervals(seats.map(|seat| (format!("seat {}", seat.name), seat.win_rate)).collect());
    charts.push(wins_chart("seats", "Win rate by seat", wins, programme.players));
    if programme.names.len() <= MAX_DISTRIBUTIONS {
        let scores = standings.tally.entrants.iter().map(|totals| totals.scores.clone());
        let plot = Plot::Distributions(programme.names.iter().cloned().zip(scores).collect());
        charts.push(Chart::new("scores", "Final scores", Axis::new("Points", Unit::WHOLE), plot));
    }
    charts.push(sources_chart(standings));
    charts
}

/// Sources that paid nobody are left out.
fn sources_chart(standings: &Standings) -> Chart {
    let programme = &standings.programme;
    let points: Vec<Vec<Estimate>> =
        programme.entrants().map(|entrant| standings.points(entrant)).collect();
    let series = standings.sources.iter().enumerate().map(|(at, source)| {
        Series::new(spaced(source), points.iter().map(|points| points[at].mean.unwrap_or(0.0)))
    });
    let series = series.filter(|series| series.values.iter().any(|&points| points != 0.0));
    let plot = Plot::Bars { labels: programme.names.clone(), series: series.collect() };
    Chart::new("sources", "Points by source", Axis::new("Points a game", Unit::WHOLE), plot)
}
