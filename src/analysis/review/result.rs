//! What a review finds.

use serde_json::Value;

use crate::game::Seat;
use crate::stats::{Estimate, descending};
use crate::words::{Unit, comma_list};

/// The kind of the choice between growing and herding.
pub(crate) const FLOCK: &str = "flock";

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
    /// What a reader should know about the figures, a sentence or two each.
    pub(crate) caveats: Vec<String>,
}

impl Review {
    /// The decisions that are clearly worse than the best, the largest loss first.
    pub(crate) fn worst(&self) -> Vec<&Graded> {
        let faults = self.decisions.iter().filter(|graded| graded.grade.is_fault());
        descending(faults, |graded| graded.points_lost())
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
            self.worst().first().map_or("nobody made a clear mistake".to_owned(), |worst| {
                let name = &self.names[worst.seat.index()];
                let cost = Unit::POINTS.decimals(1).number(worst.points_lost());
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
    /// From 1.
    pub(crate) turn: usize,
    pub(crate) seat: Seat,
    /// `placement`, `flock`, `figure` and so on.
    pub(crate) kind: &'static str,
    /// This and `best` are as the protocol writes moves.
    pub(crate) played: Value,
    pub(crate) played_words: String,
    /// The best move found, and then the rest of that turn up to the next draw that the seat sees
    /// or decision of another. It starts with the move played if nothing did better. A draw that
    /// the seat does not see, such as the tile under a hill, may be due between two of these moves.
    pub(crate) best: Vec<Value>,
    /// All of `best`.
    pub(crate) best_words: String,
    /// Points of final margin. The mean is known and not negative, but the interval may reach
    /// below 0. It supposes the best rest of the turn, so the losses of a turn add up.
    pub(crate) loss: Estimate,
    /// The shuffles on which `loss` was measured.
    pub(crate) shuffles: u32,
    pub(crate) grade: Grade,
    /// For a fault, a few sentences on why `best` is better.
    pub(crate) reason: Option<String>,
    /// What the best other move gained on fresh shuffles, even if that was negative.
    pub(super) measured: Option<Estimate>,
}

impl Graded {
    pub(crate) fn points_lost(&self) -> f64 {
        self.loss.mean.unwrap_or(0.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Grade {
    /// There was no other move.
    Forced,
    /// Nothing did better.
    Best,
    /// Another move did better, but perhaps by under a point.
    Close,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Grade {
    /// The loss that the whole interval must reach for each fault.
    pub(crate) const FAULTS: [(Self, f64); 3] =
        [(Self::Blunder, 6.0), (Self::Mistake, 3.0), (Self::Inaccuracy, 1.0)];

    /// For a move that another has beaten. A loss that never varied has no interval.
    pub(super) fn of(loss: &Estimate) -> Self {
        let least = loss.low.or(loss.mean).unwrap_or(0.0);
        Self::FAULTS.into_iter().find(|fault| least >= fault.1).map_or(Self::Close, |fault| fault.0)
    }

    pub(crate) fn is_fault(self) -> bool {
        self >= Self::Inaccuracy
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

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SeatTotal {
    /// The sum of its losses.
    pub(crate) loss: Estimate,
    grades: Vec<Grade>,
}

impl SeatTotal {
    pub(super) fn of_each_seat(decisions: &[Graded], players: usize) -> Vec<Self> {
        let total = |seat| {
            let own = || decisions.iter().filter(move |graded| graded.seat == seat);
            let loss = Self::sum(own());
            Self { loss, grades: own().map(|graded| graded.grade).collect() }
        };
        Seat::all(players).map(total).collect()
    }

    /// No loss is negative, so noise can only raise the sum. The interval allows for that: its
    /// lower end starts from the gaps as they were measured.
    pub(crate) fn sum<'a>(decisions: impl Iterator<Item = &'a Graded>) -> Estimate {
        let mut lost = 0.0;
        let mut measured = 0.0;
        let mut squares = 0.0;
        for gap in decisions.filter_map(|graded| graded.measured) {
            let mean = gap.mean.unwrap_or(0.0);
            let reach = gap.reach().unwrap_or(0.0);
            lost += mean.max(0.0);
            measured += mean;
            squares += reach * reach;
        }
        let reach = f64::sqrt(squares);
        Estimate::new(lost, f64::max(measured - reach, 0.0), lost + reach)
    }

    /// Its decisions with that grade.
    pub(crate) fn count(&self, grade: Grade) -> usize {
        self.grades.iter().filter(|&&given| given == grade).count()
    }

    /// Its decisions with more than one legal move.
    pub(crate) fn choices(&self) -> usize {
        self.grades.len() - self.count(Grade::Forced)
    }
}
