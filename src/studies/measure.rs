//! What is measured. Each measure is a total over a number of cases, both summed over a deal.

use crate::arena::Table;
use crate::game::{Counter, Outcome, Seat, SeatSet};
use crate::games::Studied;
use crate::stats::{Confidence, Estimate, Quantity, Sampled};
use crate::studies::course::Course;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    WinRate,
    Margin,
    SeatAdvantage,
    SeatMargin,
    SeatWins(Seat),
    Score,
    WinningMargin,
    Ties,
    Turns,
    LeadChanges,
    Comebacks,
    /// From the [source](Measure::source) that its key names.
    Points,
    /// Over players, unless there is a counter of cases.
    Counter {
        counter: usize,
        cases: Option<usize>,
        about: &'static str,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Measure {
    pub(crate) key: String,
    pub(crate) kind: Kind,
    pub(crate) quantity: Quantity,
    /// Whether what it says of a player is said of the focal bot.
    pub(crate) has_focal: bool,
}

const POINTS: &str = "points.";

/// The first two are about the focal bot.
const COMMON: [(&str, Kind, Quantity); 10] = [
    ("win_rate", Kind::WinRate, Quantity::Share),
    ("margin", Kind::Margin, Quantity::Points),
    ("seat_advantage", Kind::SeatAdvantage, Quantity::Share),
    ("seat_margin", Kind::SeatMargin, Quantity::Points),
    ("score", Kind::Score, Quantity::Points),
    ("winning_margin", Kind::WinningMargin, Quantity::Points),
    ("ties", Kind::Ties, Quantity::Share),
    ("turns", Kind::Turns, Quantity::Count),
    ("lead_changes", Kind::LeadChanges, Quantity::Count),
    ("comebacks", Kind::Comebacks, Quantity::Share),
];

impl Measure {
    /// Those of a balance study, which depend on the `sources` of points in its games.
    pub(super) fn all<G: Studied>(has_focal: bool, sources: &[String]) -> Vec<Self> {
        let new =
            |key: &str, kind, quantity| Self { key: key.to_owned(), kind, quantity, has_focal };
        let common = COMMON[if has_focal { 0 } else { 2 }..].iter();
        let common = common.map(|&(key, kind, quantity)| new(key, kind, quantity));
        let points = sources
            .iter()
            .map(|name| new(&format!("{POINTS}{name}"), Kind::Points, Quantity::Points));
        let place = |name| {
            G::COUNTERS.iter().position(|&counter| counter == name).expect("a counter's name")
        };
        let means = G::MEANS.iter().map(|&Counter { key, about, counter, cases, quantity }| {
            let cases = cases.map(place);
            new(key, Kind::Counter { counter: place(counter), cases, about }, quantity)
        });
        common.chain(points).chain(means).collect()
    }

    /// Those of an assessment. Of two seats, the first says all.
    pub(super) fn of_a_set(players: usize) -> Vec<Self> {
        let new = |key, kind, quantity| Self { key, kind, quantity, has_focal: false };
        let common =
            COMMON.iter().filter(|(_, kind, _)| matches!(kind, Kind::Score | Kind::Comebacks));
        let common = common.map(|&(key, kind, quantity)| new(key.to_owned(), kind, quantity));
        let seats = Seat::all(if players == 2 { 1 } else { players }).map(|seat| {
            new(
                format!("seat_{}_win_rate", seat.index() + 1),
                Kind::SeatWins(seat),
                Quantity::Share,
            )
        });
        common.chain(seats).collect()
    }

    /// The cases in one game, for those measures that games with ordinary tiles are compared in.
    pub(super) fn cases(&self, players: usize) -> f64 {
        match self.kind {
            Kind::SeatAdvantage | Kind::SeatWins(_) => Outcome::WIN as f64,
            Kind::SeatMargin => players as f64 - 1.0,
            Kind::Score => players as f64,
            _ => 1.0,
        }
    }

    /// Total and cases in the last game of `table`. What a player does is taken from `followed`.
    pub(super) fn observe<G: Studied>(
        &self,
        table: &Table<'_, G>,
        course: &Course,
        followed: SeatSet,
    ) -> [i64; 2] {
        let game = table.game;
        let state = &*table.state;
        let outcome = &course.outcome;
        let players = game.players();
        let seats = followed.len() as i64;
        let rivals = players as i64 - 1;
        let sum = |each: &dyn Fn(Seat) -> i64| followed.iter().map(each).sum::<i64>();
        let count = |counter| sum(&|seat| game.count(state, seat, counter).into());
        match self.kind {
            Kind::WinRate => [sum(&|seat| outcome.win_parts(seat)), seats * Outcome::WIN],
            Kind::Margin => [sum(&|seat| outcome.scaled_margin(seat, players)), seats * rivals],
            Kind::SeatAdvantage => {
                [outcome.win_parts(Seat::FIRST) - Outcome::WIN / players as i64, Outcome::WIN]
            }
            Kind::SeatMargin => [outcome.scaled_margin(Seat::FIRST, players), rivals],
            Kind::SeatWins(seat) => [outcome.win_parts(seat), Outcome::WIN],
            Kind::Score => [sum(&|seat| outcome.scores[seat].into()), seats],
            Kind::WinningMargin => [course.winning_margin(players), 1],
            Kind::Ties => [(outcome.winners.len() > 1).into(), 1],
            Kind::Turns => [game.turns(state).into(), 1],
            Kind::LeadChanges => [course.lead_changes, 1],
            Kind::Comebacks => [course.comeback.into(), 1],
            Kind::Points => {
                let of = |source| sum(&|seat| game.points(state, seat, source).into());
                [game.source_named(self.source()).map_or(0, of), seats]
            }
            Kind::Counter { counter, cases, .. } => [count(counter), cases.map_or(seats, count)],
        }
    }

    /// The name of the source, for a measure of points.
    pub(crate) fn source(&self) -> &str {
        self.key.strip_prefix(POINTS).unwrap_or_default()
    }

    /// Whether more is better for the focal bot. Between equal bots these are even by symmetry.
    pub(crate) fn is_success(&self) -> bool {
        matches!(self.kind, Kind::WinRate | Kind::Margin)
    }

    pub(crate) fn is_share(&self) -> bool {
        self.quantity == Quantity::Share
    }

    pub(crate) fn is_of_the_first_seat(&self) -> bool {
        matches!(self.kind, Kind::SeatAdvantage | Kind::SeatMargin)
    }

    /// The interval of its value in a game of `players`.
    pub(super) fn level(&self, value: Sampled, players: usize, confidence: Confidence) -> Estimate {
        let even = 1.0 / players as f64;
        match self.kind {
            Kind::SeatAdvantage => value.within(-even, 1.0 - even, confidence),
            _ if self.is_share() => value.share(confidence),
            _ => value.mean(confidence),
        }
    }

    /// The interval of a sum of so many differences between its values.
    pub(super) fn contrast(&self, value: Sampled, pairs: f64, confidence: Confidence) -> Estimate {
        match self.kind {
            // Even shares differ between 2 and 6 players by a third.
            Kind::SeatAdvantage => value.within(-pairs * 4.0 / 3.0, pairs * 4.0 / 3.0, confidence),
            _ if self.is_share() => value.within(-pairs, pairs, confidence),
            _ => value.mean(confidence),
        }
    }
}
