//! `games.csv` and `decisions.csv`: a row for each game and for each choice about a flock.

use std::fmt::{Display, Write};

use super::design::Layout;
use super::plan::Rows;
use crate::arena::{DealId, Stream, Table};
use crate::game::{Outcome, Seat, SeatSet};
use crate::games::Studied;
use crate::input::inert;
use crate::studies::cells::{Cell, sources};
use crate::studies::course::Course;

/// The columns that say which game a row is from.
const GAME: &str = "condition,variant,deal,focal_seat";

/// The seat, the tiles laid so far, and the game's own columns.
pub(super) type Decision = (Seat, u32, Vec<i32>);

#[derive(Default)]
pub(super) struct RowFiles {
    files: Vec<Rows>,
    /// By cell, the first two fields for each trial that it stands for.
    labels: Vec<Vec<String>>,
    /// The most in any cell. Smaller games leave the other seats' columns empty.
    players: usize,
    sources: Vec<String>,
}

impl RowFiles {
    pub(super) fn new<G: Studied>(wanted: &[Rows], layout: &Layout, cells: &[&Cell<G>]) -> Self {
        let mut labels = vec![Vec::new(); cells.len()];
        for trial in layout.trials() {
            let names = [&layout.setups[trial.setup], &layout.variants[trial.variant].name];
            let fields = names.map(|name| format!("\"{}\"", inert(name).replace('"', "\"\"")));
            labels[layout.cell(trial)].push(fields.join(","));
        }
        let files = [Rows::Games, Rows::Decisions].into_iter().filter(|rows| wanted.contains(rows));
        let players = cells.iter().map(|cell| cell.game.players()).max().unwrap_or(0);
        Self { files: files.collect(), labels, players, sources: sources(cells.iter().copied()) }
    }

    pub(super) fn has_decisions(&self) -> bool {
        self.files.contains(&Rows::Decisions)
    }

    pub(super) fn streams<G: Studied>(&self) -> Vec<Stream> {
        let stream = |rows: &Rows| {
            let (path, columns) = match rows {
                Rows::Games => {
                    let of_seat = |seat| {
                        seat_columns::<G>(&self.sources)
                            .map(move |column| format!(",{column}_{seat}"))
                    };
                    let seats: String = (1..=self.players).flat_map(of_seat).collect();
                    ("games.csv", format!("players,turns,lead_changes,comeback{seats}"))
                }
                Rows::Decisions => {
                    ("decisions.csv", format!("seat,turn,{},win,margin", G::DECISION.join(",")))
                }
            };
            let header = format!("{GAME},{columns}\n");
            Stream { path: path.into(), header, form: path.into(), force: false }
        };
        self.files.iter().map(stream).collect()
    }

    /// Adds the last game of `table`, which is of this cell, deal and focal seat, to each file.
    pub(super) fn write<G: Studied>(
        &self,
        (cell, deal, followed): (usize, DealId, SeatSet),
        table: &Table<'_, G>,
        course: &Course,
        decisions: &[Decision],
        files: &mut [Vec<u8>],
    ) {
        for (rows, file) in self.files.iter().zip(files) {
            let focal = followed.iter().next().filter(|_| followed.len() == 1);
            let focal = focal.map_or(String::new(), |seat| (seat.index() + 1).to_string());
            let decision =
                |decision| decision_fields(decision, &course.outcome, table.game.players());
            let rows = match rows {
                Rows::Games => vec![self.game_fields(table, course)],
                Rows::Decisions => decisions.iter().map(decision).collect(),
            };
            for label in &self.labels[cell] {
                let line = |fields| format!("{label},{},{focal}{fields}\n", deal.number);
                rows.iter().for_each(|fields| file.extend(line(fields).as_bytes()));
            }
        }
    }

    fn game_fields<G: Studied>(&self, table: &Table<'_, G>, course: &Course) -> String {
        let game = table.game;
        let state = &*table.state;
        let players = table.game.players();
        let mut line = String::new();
        let turns = game.turns(state).into();
        let comeback = course.comeback.into();
        let sources: Vec<_> = self.sources.iter().map(|name| game.source_named(name)).collect();
        append(&mut line, [players as i64, turns, course.lead_changes, comeback]);
        for seat in Seat::all(players) {
            append(&mut line, [course.outcome.scores[seat].into(), win(&course.outcome, seat)]);
            append(
                &mut line,
                sources
                    .iter()
                    .map(|source| source.map_or(0, |source| game.points(state, seat, source))),
            );
            append(
                &mut line,
                (0..G::COUNTERS.len()).map(|counter| game.count(state, seat, counter)),
            );
        }
        line + &",".repeat((self.players - players) * seat_columns::<G>(&self.sources).count())
    }
}

fn seat_columns<G: Studied>(sources: &[String]) -> impl Iterator<Item = String> {
    let points = sources.iter().map(|source| format!("points_{source}"));
    let counters = G::COUNTERS.iter().map(|&counter| counter.to_owned());
    ["score", "win"].map(str::to_owned).into_iter().chain(points).chain(counters)
}

fn decision_fields((seat, turn, values): &Decision, outcome: &Outcome, players: usize) -> String {
    let mut line = format!(",{},{turn}", seat.index() + 1);
    let margin = outcome.scaled_margin(*seat, players) as f64 / (players - 1) as f64;
    append(&mut line, values);
    append(&mut line, [win(outcome, *seat), margin]);
    line
}

fn win(outcome: &Outcome, seat: Seat) -> f64 {
    outcome.win_parts(seat) as f64 / Outcome::WIN as f64
}

fn append(line: &mut String, numbers: impl IntoIterator<Item = impl Display>) {
    for number in numbers {
        // Writing to a `String` cannot fail.
        let _ = write!(line, ",{number}");
    }
}
