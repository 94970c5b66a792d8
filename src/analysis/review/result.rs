//! What a review finds.

use serde_json::Value;

use super::{Chance, Gap, SeatTotal, Theme};
use crate::game::Seat;
use crate::stats::descending;
use crate::words::{Unit, amount, comma_list, percentage};

/// The kind of the choice between growing and herding.
pub(crate) const FLOCK: &str = "flock";

/// With fewer faults than this, close calls fill the list of the worst moves.
const FEWEST_SHOWN: usize = 3;

pub(crate) struct Review {
    /// By seat.
    pub(crate) names: Vec<String>,
    /// How the game went, in a few sentences or none.
    pub(crate) story: String,
    /// In the order of play.
    pub(crate) decisions: Vec<Graded>,
    /// By seat.
    pub(crate) seats: Vec<SeatTotal>,
    /// Each seat's expected final margin: at 0 before the first turn, and at `n` after turn `n`.
    /// It uses every secret. A turn in progress repeats the one before; no turns give no entries.
    pub(crate) margins: Vec<Vec<f64>>,
    /// Each seat's chance of winning, likewise.
    pub(crate) win_chances: Vec<Vec<f64>>,
    /// What a reader should know about the figures, a sentence or two each.
    pub(crate) caveats: Vec<String>,
}

impl Review {
    /// The decisions that are clearly worse than the best, the gravest first.
    pub(crate) fn faults(&self) -> Vec<&Graded> {
        self.gravest_first(|graded| graded.grade.is_fault())
    }

    /// The worst moves to show a player: each chance once, and a few even if none is a clear fault.
    pub(crate) fn worst(&self) -> Vec<&Graded> {
        let mut worst = self.gravest_first(|graded| graded.is_counted);
        for close in self.gravest_first(|graded| graded.grade == Grade::Close) {
            let turns = crate::words::distinct(worst.iter().map(|graded| graded.turn));
            if turns.len() < FEWEST_SHOWN && !turns.contains(&close.turn) {
                worst.push(close);
            }
        }
        worst
    }

    fn gravest_first(&self, is_wanted: fn(&Graded) -> bool) -> Vec<&Graded> {
        let wanted = self.decisions.iter().filter(|graded| is_wanted(graded));
        descending(wanted, |graded| graded.gravity())
    }

    /// Those of a seat's faults that count, in the order of play.
    pub(crate) fn faults_of(&self, seat: Seat) -> impl Iterator<Item = &Graded> {
        self.decisions.iter().filter(move |graded| graded.is_counted && graded.seat == seat)
    }

    pub(crate) fn flock_choices(&self) -> impl Iterator<Item = &Graded> {
        self.decisions.iter().filter(|graded| graded.kind == FLOCK)
    }

    /// Who lost how much, and where the most went.
    pub(crate) fn headline(&self) -> String {
        if self.seats.iter().all(|seat| seat.choices() == 0) {
            return "There is nothing to review: nobody has had a choice yet.".to_owned();
        }
        let told = |seat: usize| {
            let name = &self.names[seat];
            match (seat, &*Unit::WHOLE.mean(&self.seats[seat].loss)) {
                (0, "1") => format!("{name} gave away about 1 point"),
                (0, lost) => format!("{name} gave away about {lost} points"),
                (_, lost) => format!("{name} {lost}"),
            }
        };
        let losses: Vec<String> = (0..self.seats.len()).map(told).collect();
        let worst =
            self.faults().first().map_or("nobody made a clear mistake".to_owned(), |worst| {
                let name = &self.names[worst.seat.index()];
                let cost = match worst.wins_lost() {
                    wins if wins > 0.995 => "the game".to_owned(),
                    _ if worst.is_about_winning() => {
                        format!(
                            "{} in win chance",
                            Unit::PERCENT.decimals(0).number(worst.wins_lost())
                        )
                    }
                    _ => format!("{} points", Unit::POINTS.decimals(1).number(worst.points_lost())),
                };
                format!(
                    "the worst single choice was {name}'s in turn {}, which cost {cost}",
                    worst.turn
                )
            });
        format!("{}; {worst}.", comma_list(&losses))
    }
}

/// One decision of a game.
pub(crate) struct Graded {
    /// The place of the move in `Replay::events`. Those before it give its position.
    pub(crate) event: usize,
    /// That of the first move of its `Run`.
    pub(super) run: usize,
    /// From 1.
    pub(crate) turn: usize,
    pub(crate) seat: Seat,
    /// `placement`, `flock`, `figure` and so on.
    pub(crate) kind: &'static str,
    /// This and `best` are as the protocol writes moves.
    pub(crate) played: Value,
    /// That and the best rest of its turn.
    pub(crate) played_plan: Vec<Value>,
    /// As much of that plan as was played.
    pub(crate) played_on: Vec<Value>,
    pub(crate) played_words: String,
    /// The best move found, and then the rest of that turn up to the next draw that the seat sees
    /// or decision of another. It starts with the move played if nothing did better. A draw that
    /// the seat does not see, such as the tile under a hill, may be due between two of these moves.
    pub(crate) best: Vec<Value>,
    /// All of `best`.
    pub(crate) best_words: String,
    /// What `best` gains. Either measure alone may be negative. It supposes the best rest of the
    /// turn, so the losses of a turn add up.
    pub(crate) loss: Gap,
    /// The shuffles on which `loss` was measured.
    pub(crate) shuffles: u32,
    pub(crate) grade: Grade,
    /// For a move that was beaten, a few sentences on why `best` is better.
    pub(crate) reason: Option<String>,
    /// For such a move, what it is about.
    pub(crate) theme: Option<Theme>,
    /// What `best` goes for.
    pub(super) chances: Vec<Chance>,
    /// Whether it adds to its seat's total.
    pub(crate) is_counted: bool,
    /// For a fault that does not, the turn in which the same chance is counted.
    pub(crate) counted_in: Option<usize>,
}

impl Graded {
    pub(crate) fn points_lost(&self) -> f64 {
        self.loss.points.mean_or_zero().max(0.0)
    }

    pub(crate) fn wins_lost(&self) -> f64 {
        self.loss.wins.mean_or_zero().max(0.0)
    }

    /// Both losses in one, to rank it by.
    pub(crate) fn gravity(&self) -> f64 {
        self.loss.merit()
    }

    /// Whether the points alone would give it a milder grade.
    fn is_about_winning(&self) -> bool {
        Grade::of(&Gap { wins: Gap::exact(0.0, 0.0).wins, ..self.loss }) < self.grade
    }
}

impl Gap {
    /// Completes "it loses ...". A measure is left out if the other move is no better by it.
    pub(crate) fn words(&self) -> String {
        let points = format!("{} points", amount(&self.points));
        let wins = format!("{} in win chance", percentage(&self.wins));
        match (self.points.mean >= Some(0.05), self.wins.mean >= Some(0.005)) {
            (true, true) => format!("{points} and {wins}"),
            (false, true) => wins,
            (_, false) => points,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Grade {
    /// There was no other move.
    Forced,
    /// Nothing did better.
    Best,
    /// Another move did better, but perhaps by too little to be a fault.
    Close,
    Inaccuracy,
    Mistake,
    Blunder,
}

/// The whole interval of a loss must reach so many points, or so much of a win.
#[derive(Clone, Copy)]
pub(crate) struct Fault {
    pub(crate) grade: Grade,
    pub(super) points: f64,
    pub(super) wins: f64,
}

impl Grade {
    pub(crate) const FAULTS: [Fault; 3] = [
        Fault { grade: Self::Blunder, points: 6.0, wins: 0.25 },
        Fault { grade: Self::Mistake, points: 3.0, wins: 0.12 },
        Fault { grade: Self::Inaccuracy, points: 1.0, wins: 0.05 },
    ];

    /// For a move that another has beaten.
    pub(super) fn of(loss: &Gap) -> Self {
        let is_reached = |fault: &Fault| {
            loss.points.low >= Some(fault.points) || loss.wins.low >= Some(fault.wins)
        };
        let fault = Self::FAULTS.into_iter().find(is_reached).filter(|_| loss.is_clear_gain());
        fault.map_or(Self::Close, |fault| fault.grade)
    }

    pub(crate) fn is_fault(self) -> bool {
        self >= Self::Inaccuracy
    }

    /// As a sentence has it.
    pub(crate) fn noun(self) -> &'static str {
        if self == Self::Close { "close call" } else { self.name() }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Forced => "forced",
            Self::Best => "best",
            Self::Close => "close",
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        }
    }
}
