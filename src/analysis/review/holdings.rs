//! Where a gap between two moves comes from: what the players hold when their lines end.

use crate::game::{BySeat, Seat};
use crate::stats::{Confidence, Estimate, Moments};

/// The most kinds that a game has.
const KINDS: usize = 8;

/// A kind of thing that a player has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Holding {
    /// Completes "has 3 more ...".
    pub(super) noun: &'static str,
    /// About how many points one is worth. It only decides which are worth a mention.
    pub(super) worth: f64,
}

impl Holding {
    pub(super) const fn points(noun: &'static str) -> Self {
        Self { noun, worth: 1.0 }
    }
}

/// How much one seat has of each kind.
pub(crate) type Amounts = [i32; KINDS];

/// Those of one seat, and of all its rivals together.
#[derive(Clone, Copy, Default)]
pub(super) struct Sides([Amounts; 2]);

impl Sides {
    pub(super) fn new(amounts: &BySeat<Amounts>, seat: Seat, players: usize) -> Self {
        let mut sides = Self::default();
        for other in Seat::all(players) {
            let sums = &mut sides.0[usize::from(other != seat)];
            sums.iter_mut().zip(amounts[other]).for_each(|(sum, amount)| *sum += amount);
        }
        sides
    }
}

/// How much more of a holding one move leaves than another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Difference {
    pub(super) holding: Holding,
    /// To the mover, or else to the mean rival.
    pub(super) is_own: bool,
    pub(super) more: Estimate,
}

impl Difference {
    /// One for each of `holdings` and each side, from lines that were played on the same shuffles.
    /// The intervals hold for all at once, so any may be picked out.
    pub(super) fn all(
        holdings: &[Holding],
        [better, played]: [&[Sides]; 2],
        players: usize,
    ) -> Vec<Self> {
        let confidence = Confidence::among(2 * holdings.len());
        let of = |(kind, &holding): (usize, &Holding)| {
            [(0, 1), (1, players - 1)].map(|(side, seats)| {
                let mut moments = Moments::default();
                for (a, b) in better.iter().zip(played) {
                    moments.add((a.0[side][kind] - b.0[side][kind]).into());
                }
                let more = moments.per(seats as f64).mean(confidence);
                Self { holding, is_own: side == 0, more }
            })
        };
        holdings.iter().enumerate().flat_map(of).collect()
    }

    /// About what it adds to the mover's margin, or 0 if it may be luck.
    pub(super) fn gain(&self) -> f64 {
        let is_clear = self.more.excludes(0.0) || self.more.reach().is_none();
        let more = self.more.mean.filter(|_| is_clear).unwrap_or(0.0);
        self.holding.worth * if self.is_own { more } else { -more }
    }
}
