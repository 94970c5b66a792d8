//! What is measured. Each measure is a total over a number of cases, both summed over a deal.

use crate::arena::Table;
use crate::game::{Outcome, Seat, SeatSet};
use crate::games::Studied;
use crate::stats::{Confidence, Estimate, Quantity, Sampled};
use crate::studies::course::Course;
use crate::words::Unit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    WinRate,
    Margin,
    SeatAdvantage,
    SeatMargin,
    Score,
    WinningMargin,
    Ties,
    Turns,
    LeadChanges,
    Comebacks,
    Points {
        source: usize,
    },
    /// Over players, unless there is a counter of cases.
    Counter {
        counter: usize,
        cases: Option<usize>,
    },
}

/// The values that a measure takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scale {
    Number,
    Lead,
    Share,
    /// A share less an even share.
    Surplus,
}

#[derive(Clone, Debug)]
pub(super) struct Measure {
    pub(super) key: String,
    /// As the subject of a sentence.
    pub(super) about: String,
    pub(super) kind: Kind,
    pub(super) scale: Scale,
}

/// The first two are about the focal bot.
const COMMON: [(&str, &str, Kind, Scale); 10] = [
    ("win_rate", "the focal bot's win rate", Kind::WinRate, Scale::Share),
    ("margin", "the focal bot's margin in points", Kind::Margin, Scale::Lead),
    (
        "seat_advantage",
        "the first seat's win rate above an even share",
        Kind::SeatAdvantage,
        Scale::Surplus,
    ),
    ("seat_margin", "the first seat's margin in points", Kind::SeatMargin, Scale::Lead),
    ("score", "a player's score", Kind::Score, Scale::Number),
    ("winning_margin", "the winning margin", Kind::WinningMargin, Scale::Number),
    ("ties", "the share of games with a shared win", Kind::Ties, Scale::Share),
    ("turns", "the number of tiles laid in a game", Kind::Turns, Scale::Number),
    ("lead_changes", "the number of lead changes in a game", Kind::LeadChanges, Scale::Number),
    ("comebacks", "the share of games won from behind", Kind::Comebacks, Scale::Share),
];

impl Measure {
    /// All that a study has, which depends on whether it has a `focal` bot, and on the `sources`
    /// of points in its games.
    pub(super) fn all<G: Studied>(focal: bool, sources: &[&str]) -> Vec<Self> {
        let whose = if focal { "the focal bot" } else { "a player" };
        let new = |key: &str, about: &str, kind, scale| Self {
            key: key.to_owned(),
            about: about.replace("a player", whose),
            kind,
            scale,
        };
        let common = COMMON[if focal { 0 } else { 2 }..].iter();
        let common = common.map(|&(key, about, kind, scale)| new(key, about, kind, scale));
        let points = sources.iter().enumerate().map(|(source, name)| {
            let about = format!("a player's score from {}", name.replace('_', " "));
            new(&format!("points.{name}"), &about, Kind::Points { source }, Scale::Number)
        });
        let place = |name| G::COUNTERS.iter().position(|&it| it == name).expect("a counter's name");
        let means = G::MEANS.iter().map(|mean| {
            let cases = mean.cases.map(place);
            let scale = if mean.quantity == Quantity::Share { Scale::Share } else { Scale::Number };
            new(mean.key, mean.about, Kind::Counter { counter: place(mean.counter), cases }, scale)
        });
        common.chain(points).chain(means).collect()
    }

    /// Total and cases in the last game of `table`. What a player does is taken from `followed`.
    pub(super) fn observe<G: Studied>(
        &self,
        table: &Table<'_, G>,
        course: &Course,
        followed: SeatSet,
    ) -> [i64; 2] {
        let (game, state, outcome) = (table.game, &*table.state, &course.outcome);
        let (players, seats) = (game.players(), followed.len() as i64);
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
            Kind::Score => [sum(&|seat| outcome.scores[seat].into()), seats],
            Kind::WinningMargin => [course.winning_margin(players), 1],
            Kind::Ties => [(outcome.winners.len() > 1).into(), 1],
            Kind::Turns => [game.turns(state).into(), 1],
            Kind::LeadChanges => [course.lead_changes, 1],
            Kind::Comebacks => [course.comeback.into(), 1],
            Kind::Points { source } => {
                [sum(&|seat| game.points(state, seat, source).into()), seats]
            }
            Kind::Counter { counter, cases } => [count(counter), cases.map_or(seats, count)],
        }
    }

    /// Whether more is better for the focal bot. Between equal bots these are even by symmetry.
    pub(super) fn is_success(&self) -> bool {
        matches!(self.kind, Kind::WinRate | Kind::Margin)
    }

    pub(super) fn is_share(&self) -> bool {
        matches!(self.scale, Scale::Share | Scale::Surplus)
    }

    pub(super) fn unit(&self) -> Unit {
        let unit = if self.is_share() { Unit::PERCENT } else { Unit::POINTS };
        if matches!(self.scale, Scale::Lead | Scale::Surplus) { unit.signed() } else { unit }
    }

    /// The interval of its value in a game of `players`.
    pub(super) fn level(&self, value: Sampled, players: usize, confidence: Confidence) -> Estimate {
        let even = 1.0 / players as f64;
        match self.scale {
            Scale::Number | Scale::Lead => value.mean(confidence),
            Scale::Share => value.share(confidence),
            Scale::Surplus => value.within(-even, 1.0 - even, confidence),
        }
    }

    /// The interval of a sum of so many differences between its values.
    pub(super) fn contrast(&self, value: Sampled, pairs: f64, confidence: Confidence) -> Estimate {
        match self.scale {
            Scale::Number | Scale::Lead => value.mean(confidence),
            Scale::Share => value.within(-pairs, pairs, confidence),
            // Even shares differ between 2 and 6 players by a third.
            Scale::Surplus => value.within(-pairs * 4.0 / 3.0, pairs * 4.0 / 3.0, confidence),
        }
    }
}
