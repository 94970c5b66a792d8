//! From a match's tally to its tables, charts and answer.

use serde::Serialize;
use serde_json::json;

use super::Match;
use super::tally::{DealSums, MatchTally, Results};
use crate::arena::Played;
use crate::game::Outcome;
use crate::stats::{Confidence, Estimate};
use crate::studies::Studied;
use crate::studies::findings::{Axis, Chart, Findings, Plot, Series, Table, Unit, grouped, row};
use crate::studies::resolved::{RERUN, changed_rules};

/// The estimates for one entrant or seat.
#[derive(Serialize)]
struct Standing {
    name: String,
    win_rate: Estimate,
    score: Estimate,
    margin: Estimate,
    #[serde(skip)]
    points: Vec<Estimate>,
}

impl Standing {
    /// `seats` is how many seats it holds in a game.
    fn new(name: String, results: &Results, seats: usize, players: usize) -> Self {
        let (per_deal, level) = ((seats * players) as f64, Confidence::SINGLE);
        let mut standing = Self {
            name,
            win_rate: results.wins.per(per_deal * Outcome::WIN as f64).share(level),
            score: results.score.per(per_deal).mean(level),
            margin: results.margin.per(per_deal * (players - 1) as f64).mean(level),
            points: results.points.iter().map(|points| points.per(per_deal).mean(level)).collect(),
        };
        if seats == players {
            (standing.win_rate, standing.margin) =
                (Estimate::exact(1.0 / players as f64), Estimate::exact(0.0));
        }
        standing
    }
}

fn standings_table(
    stem: &str,
    title: &str,
    (key, heading): (&str, &str),
    rows: &[Standing],
    even: f64,
) -> Table {
    Table::new(stem, title)
        .text(key, heading)
        .estimate("win_rate", "Win rate", Unit::PERCENT)
        .number("even_share", "Even", Unit::PERCENT)
        .estimate("score", "Score", Unit::POINTS)
        .estimate("margin", "Margin", Unit::POINTS.signed())
        .rows(rows.iter().map(|row| row![&row.name, row.win_rate, even, row.score, row.margin]))
}

fn win_chart(stem: &str, title: &str, rows: &[Standing], even: f64) -> Chart {
    let labels = rows.iter().map(|row| row.name.clone()).collect();
    let series = vec![Series::new("", rows.iter().map(|row| row.win_rate))];
    Chart::new(
        stem,
        title,
        Axis::new("Win rate", Unit::PERCENT),
        Plot::Intervals { labels, series },
    )
    .reference(even, "even share")
}

impl<G: Studied> Match<G> {
    pub(super) fn findings(&self, played: Played<MatchTally>) -> Findings {
        let Played { mut tally, deals, partial } = played;
        let players = self.game.players();
        DealSums::new::<G>(self.profiles.len(), players).begin(&mut tally);
        let even = 1.0 / players as f64;
        let results = |at: usize| &tally.entrants[self.entrants[at].index()];
        let entrants: Vec<Standing> = (self.profiles.iter().enumerate())
            .map(|(at, bot)| {
                Standing::new(
                    bot.name.clone(),
                    results(at),
                    self.lineup.seats_of(self.entrants[at]),
                    players,
                )
            })
            .collect();
        let seats: Vec<Standing> = (tally.seats.iter().zip(1..))
            .map(|(results, number): (_, usize)| {
                Standing::new(number.to_string(), results, 1, players)
            })
            .collect();
        let placements = tally.placements.per(1.0).mean(Confidence::SINGLE);
        let ties = tally.ties.per(players as f64).share(Confidence::SINGLE);
        let names = entrants.iter().map(|entrant| entrant.name.clone());
        let scores = names.clone().enumerate().map(|(at, name)| (name, results(at).scores.clone()));
        let entry = |entrant: &Standing| {
            let mut entry = json!(entrant);
            entry["forfeits"] = json!(0);
            entry["points"] = G::SOURCES
                .iter()
                .zip(&entrant.points)
                .map(|(source, points)| (*source, json!(points)))
                .collect();
            entry
        };
        let (sources, sources_chart) = by_source::<G>(&entrants);
        Findings {
            title: names.collect::<Vec<_>>().join(" against "),
            answer: vec![
                self.verdict(&tally, &entrants, &seats),
                format!(
                    "{} games on {} deals. The win was shared in {} of them, and a turn offered {} placements.",
                    grouped(tally.games),
                    grouped(deals),
                    Unit::PERCENT.estimate(&ties),
                    Unit::POINTS.estimate(&placements)
                ),
            ],
            summary: json!({
                "deals": deals,
                "games": tally.games,
                "entrants": entrants.iter().map(entry).collect::<Vec<_>>(),
                "seats": seats,
                "placements_per_turn": placements.mean,
                "ties": ties,
            }),
            tables: vec![
                standings_table("entrants", "Bots", ("name", "Bot"), &entrants, even),
                standings_table("seats", "Seats", ("seat", "Seat"), &seats, even),
                sources,
            ],
            charts: vec![
                win_chart("entrants", "Win rate by bot", &entrants, even),
                win_chart("seats", "Win rate by seat", &seats, even),
                Chart::new("scores", "Final scores", Axis::new("Points", Unit::WHOLE), Plot::Distributions(scores.collect())),
                sources_chart,
            ],
            method: vec![
                self.resolved.conditions() + &changed_rules(&self.game),
                "Each deal is played in every rotation of the seats, and intervals (95%) are over deals. \
                 A win shared by k players counts 1/k. Margin is a score minus the mean of the others. \
                 Identical bots share one estimate."
                    .to_owned(),
            ],
            caveats: self.game.caveats(),
            warnings: Vec::new(),
            command: RERUN.to_owned(),
            partial,
        }
    }

    fn verdict(&self, tally: &MatchTally, entrants: &[Standing], seats: &[Standing]) -> String {
        let (players, percent) = (self.game.players(), Unit::PERCENT);
        let even = 1.0 / players as f64;
        let rate = |&at: &usize| entrants[at].win_rate.mean.unwrap_or(0.0);
        let best =
            (0..entrants.len()).rev().max_by(|a, b| rate(a).total_cmp(&rate(b))).unwrap_or(0);
        let (leader, held) = (&entrants[best], self.lineup.seats_of(self.entrants[best]));
        if held == players {
            let (first, even) = (percent.estimate(&seats[0].win_rate), percent.number(even));
            return format!(
                "With {} in every seat, the first seat wins {first} of games; an even share is {even}.",
                leader.name
            );
        }
        // The leader was picked from several, so its claim needs a wider interval.
        let wins = &tally.entrants[self.entrants[best].index()].wins;
        let level = Confidence::among(if entrants.len() > 2 { entrants.len() } else { 1 });
        let clear =
            wins.per((held * players) as f64 * Outcome::WIN as f64).share(level).is_above(even);
        format!(
            "{} wins {} of its games, which {} an even share of {}; its margin is {} points.",
            leader.name,
            percent.estimate(&leader.win_rate),
            if clear { "is more than" } else { "cannot yet be told from" },
            percent.number(even),
            Unit::POINTS.signed().estimate(&leader.margin)
        )
    }
}

/// The table and chart of points by source. Sources that paid nobody are left out of the chart.
fn by_source<G: Studied>(entrants: &[Standing]) -> (Table, Chart) {
    let rows = entrants.iter().flat_map(|entrant| {
        G::SOURCES
            .iter()
            .zip(&entrant.points)
            .map(|(source, points)| row![&entrant.name, *source, *points])
    });
    let table = Table::new("sources", "Points by source")
        .off_terminal()
        .text("name", "Bot")
        .text("source", "Source");
    let series = G::SOURCES.iter().enumerate().map(|(at, source)| {
        Series::new(*source, entrants.iter().map(|entrant| entrant.points[at].mean.unwrap_or(0.0)))
    });
    let plot = Plot::Bars {
        labels: entrants.iter().map(|entrant| entrant.name.clone()).collect(),
        series: series.filter(|series| series.values.iter().any(|&points| points != 0.0)).collect(),
        stacked: true,
    };
    let chart =
        Chart::new("sources", "Points by source", Axis::new("Points a game", Unit::WHOLE), plot);
    (table.estimate("points", "Points a game", Unit::POINTS).rows(rows), chart)
}
