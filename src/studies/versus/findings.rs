//! A match's standings as tables, charts and `summary.json`.

use serde_json::{Value, json};

use super::schedule::Format;
use super::standings::{Standing, Standings};
use super::verdict::{ELO, listed};
use crate::games::Studied;
use crate::report::findings::{
    Axis, Chart, Findings, Gallery, Plot, Series, Table, Value as Cell, row,
};
use crate::report::studies::{changed_rules, conditions};
use crate::stats::{Accepted, Confidence, Estimate};
use crate::studies::Resolved;
use crate::words::{Unit, phrases};

/// More curves than this cannot be told apart in one chart.
const MAX_DISTRIBUTIONS: usize = 6;

impl<G: Studied> Standings<'_, G> {
    pub(super) fn findings(&self, resolved: &Resolved) -> Findings {
        let (bots, seats) = (self.bots(), self.seats());
        let conditions = conditions(resolved) + &changed_rules(&self.contest.game.changed_rules());
        Findings {
            title: self.title(),
            answer: [self.opening()].into_iter().chain(self.evidence()).collect(),
            tested: [phrases::game(&self.contest.game) + "."]
                .into_iter()
                .chain(self.extent())
                .collect(),
            summary: self.summary(&bots, &seats),
            tables: self.tables(&bots, &seats),
            charts: self.charts(&bots, &seats),
            method: [vec![conditions], self.method()].concat(),
            caveats: self.caveats(),
            warnings: self.warnings(),
            galleries: Gallery::of_own_sets(&self.contest.game),
            partial: self.partial,
            ..Findings::default()
        }
    }

    fn title(&self) -> String {
        let field = &self.contest.field;
        let names: Vec<&str> = field.entrants().map(|entrant| field.name(entrant)).collect();
        match self.contest.schedule.format {
            Format::RoundRobin => format!("A round robin of {}", listed(&names)),
            _ if self.is_self_play() => format!("{} against itself", names[0]),
            _ => format!("{} against {}", names[0], listed(&names[1..])),
        }
    }

    fn summary(&self, bots: &[Standing], seats: &[Standing]) -> Value {
        let (contest, tally) = (self.contest, &self.tally);
        let entry = |(standing, &(_, entrant)): (&Standing, _)| {
            let mut entry = json!(standing);
            let points = self.contest.game.sources().iter().zip(self.points(entrant));
            entry["points"] = points.map(|(source, points)| (*source, json!(points))).collect();
            entry
        };
        let mut summary = json!({
            "deals": self.deals,
            "games": tally.games,
            "entrants": Value::from_iter(bots.iter().zip(&contest.field.listed).map(entry)),
            "seats": seats,
            "pairs": self.pairs(),
            "placements_per_turn": tally.placements.per(1.0).mean(Confidence::SINGLE).mean,
            "ties": tally.ties.per(seats.len() as f64).share(Confidence::SINGLE),
        });
        if let Some(test) = contest.test {
            let (wins, scale) = contest.first_wins(tally);
            summary["sprt"] = json!({
                "result": match contest.decision(tally) {
                    Some(Accepted::Upper) => "passed",
                    Some(Accepted::Lower) => "failed",
                    None => "undecided",
                },
                "elo": test.elo,
                "alpha": test.errors[0],
                "beta": test.errors[1],
                "llr": test.sprt.log_likelihood_ratio(&wins, scale),
                "llr_limits": test.sprt.limits,
            });
        }
        summary
    }

    fn tables(&self, bots: &[Standing], seats: &[Standing]) -> Vec<Table> {
        let pairs = Table::new("pairs", "Head to head")
            .note("How often the bot finished ahead of its rival in the same game; level counts half, so even is 50%.")
            .text("name", "Bot")
            .text("rival", "Rival")
            .estimate("ahead", "Ahead", Unit::PERCENT)
            .estimate("lead", "Lead in points", Unit::POINTS.signed())
            .count("deals", "Deals")
            .rows(self.pairs().iter().map(|pair| row![pair.name, pair.rival, pair.ahead, pair.lead, pair.deals]));
        let sources = self.contest.field.listed.iter().flat_map(|(name, entrant)| {
            self.contest.game.sources().iter().zip(self.points(*entrant)).map(
                move |(source, points)| {
                    row![name, Cell::named(source, &source.replace('_', " ")), points]
                },
            )
        });
        let sources = Table::new("sources", "Points by source")
            .off_terminal()
            .text("name", "Bot")
            .text("source", "Source")
            .estimate("points", "Points a game", Unit::POINTS)
            .rows(sources);
        let entrants = self.contest.field.entrants().len();
        let mut tables =
            vec![self.standings_table(Table::new("entrants", "Bots").text("name", "Bot"), bots)];
        if entrants > 1 {
            // For two bots the answer and the table above say the same.
            let shown = |table: Table| if entrants == 2 { table.off_terminal() } else { table };
            tables.extend([shown(ratings_table(bots)), shown(pairs)]);
        }
        tables.push(self.standings_table(Table::new("seats", "Seats").text("seat", "Seat"), seats));
        if entrants > 1 {
            let effects = Table::new("seat_effects", "Seat effects")
                .text("seat", "Seat")
                .estimate("elo", "Elo", ELO);
            tables.push(effects.rows(seats.iter().map(|seat| row![&seat.name, seat.elo])));
        }
        tables.push(sources);
        // One bot's only finding is about the seats.
        tables[1].is_key = entrants == 1;
        tables
    }

    /// Adds the columns that bots and seats share.
    fn standings_table(&self, named: Table, rows: &[Standing]) -> Table {
        let table = named
            .estimate("win_rate", "Win rate", Unit::PERCENT)
            .number("even_share", "Even", Unit::PERCENT)
            .estimate("score", "Score", Unit::POINTS)
            .estimate("margin", "Margin", Unit::POINTS.signed())
            .count("deals", "Deals")
            .detail()
            .count("forfeits", "Forfeits");
        let table = if rows.iter().any(|row| row.forfeits > 0) { table } else { table.detail() };
        let even = self.even_share();
        table.rows(rows.iter().map(|row| {
            row![&row.name, row.win_rate, even, row.score, row.margin, row.deals, row.forfeits]
        }))
    }

    fn charts(&self, bots: &[Standing], seats: &[Standing]) -> Vec<Chart> {
        let wins = |stem, title, rows| {
            let plot = intervals(rows, |row| row.win_rate);
            Chart::new(stem, title, Axis::new("Share of games won", Unit::PERCENT), plot)
                .reference(self.even_share(), "even share")
        };
        let mut charts = Vec::new();
        let seats = &Vec::from_iter(
            seats.iter().map(|it| Standing { name: format!("seat {}", it.name), ..it.clone() }),
        );
        if !self.is_self_play() {
            let ratings = Chart::new(
                "ratings",
                "Ratings",
                Axis::new("Elo points above the average bot", ELO),
                intervals(bots, |row| row.elo),
            );
            charts.extend([
                wins("entrants", "Win rate by bot", bots),
                ratings.reference(0.0, "average"),
            ]);
        }
        charts.push(wins("seats", "Win rate by seat", seats));
        if self.tally.entrants.len() <= MAX_DISTRIBUTIONS {
            let scores = self.tally.entrants.iter().map(|results| results.scores.clone());
            let plot =
                Plot::Distributions(self.contest.field.names().into_iter().zip(scores).collect());
            charts.push(Chart::new(
                "scores",
                "Final scores",
                Axis::new("Points", Unit::WHOLE),
                plot,
            ));
        }
        charts.push(self.sources_chart());
        charts
    }

    /// Sources that paid nobody are left out.
    fn sources_chart(&self) -> Chart {
        let field = &self.contest.field;
        let points: Vec<Vec<Estimate>> =
            field.entrants().map(|entrant| self.points(entrant)).collect();
        let series = self.contest.game.sources().iter().enumerate().map(|(at, source)| {
            Series::new(
                source.replace('_', " "),
                points.iter().map(|points| points[at].mean.unwrap_or(0.0)),
            )
        });
        let series = series.filter(|series| series.values.iter().any(|&points| points != 0.0));
        let plot = Plot::Bars { labels: field.names(), series: series.collect(), stacked: true };
        Chart::new("sources", "Points by source", Axis::new("Points a game", Unit::WHOLE), plot)
    }
}

fn intervals(rows: &[Standing], value: fn(&Standing) -> Estimate) -> Plot {
    let labels = rows.iter().map(|row| row.name.clone()).collect();
    Plot::Intervals { labels, series: vec![Series::new("", rows.iter().map(value))] }
}

/// The highest first.
fn ratings_table(bots: &[Standing]) -> Table {
    let mut ranked: Vec<&Standing> = bots.iter().collect();
    let elo = |bot: &Standing| bot.elo.mean.unwrap_or(f64::NEG_INFINITY);
    ranked.sort_by(|one, other| elo(other).total_cmp(&elo(one)));
    Table::new("ratings", "Ratings")
        .note("Relative to the average bot of this match. Compare two bots head to head, not by whether these overlap.")
        .text("name", "Bot")
        .estimate("elo", "Elo", ELO)
        .rows(ranked.iter().map(|bot| row![&bot.name, bot.elo]))
}
