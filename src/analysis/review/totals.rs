//! What each seat has given away.

use super::{Grade, Graded};
use crate::game::Seat;
use crate::grid::{Cell, Segment};
use crate::stats::{Estimate, descending};

/// What a better move goes for. It may stay open, and be missed in several turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Chance {
    Cell(Cell),
    /// A field or a pen, by its oldest part.
    Feature(Segment),
    /// The one pen that a player who is left alone still plays for.
    LastPen,
    Quitting,
}

/// Marks the faults that count: of a seat's misses of one chance, only the gravest. Those of one run
/// are losses of different things, and add up.
pub(super) fn count_each_chance_once(decisions: &mut [Graded]) {
    let faults = (0..decisions.len()).filter(|&place| decisions[place].grade.is_fault());
    for place in descending(faults, |&place| decisions[place].gravity()) {
        let fault = &decisions[place];
        let is_repeated = |other: &&Graded| {
            other.is_counted
                && other.seat == fault.seat
                && other.run != fault.run
                && other.chances.iter().any(|chance| fault.chances.contains(chance))
        };
        let counted_in = decisions.iter().find(is_repeated).map(|other| other.turn);
        decisions[place].is_counted = counted_in.is_none();
        decisions[place].counted_in = counted_in;
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SeatTotal {
    /// The sum of its losses that count.
    pub(crate) loss: Estimate,
    grades: Vec<Grade>,
}

impl SeatTotal {
    pub(super) fn of_each_seat(decisions: &[Graded], players: usize) -> Vec<Self> {
        let total = |seat| {
            let own = || decisions.iter().filter(move |graded| graded.seat == seat);
            Self { loss: Self::sum(own()), grades: own().map(|graded| graded.grade).collect() }
        };
        Seat::all(players).map(total).collect()
    }

    /// The points lost by those that count.
    pub(crate) fn sum<'a>(decisions: impl Iterator<Item = &'a Graded>) -> Estimate {
        let faults: Vec<&Graded> = decisions.filter(|graded| graded.is_counted).collect();
        let lost = faults.iter().fold(0.0, |lost, fault| lost + fault.points_lost());
        let [below, above] = [0, 1].map(|side| {
            let reaches = faults.iter().map(|fault| fault.loss.points.reaches()[side]);
            reaches.fold(0.0, libm::hypot)
        });
        Estimate::new(lost, f64::max(lost - below, 0.0), lost + above)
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
