//! Where a gap between two moves comes from: what the players hold when their lines end.
//!
//! Points are counted as if the game ended there and every flock were herded. What lies further
//! ahead is only the bot's judgement, and a reason says so when that is most of the loss.

use super::Theme;
use crate::game::{BySeat, Seat};
use crate::stats::{Confidence, Estimate, Moments, tally};

/// The most kinds that a game has.
const KINDS: usize = 8;

/// A kind of thing that a player has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Holding {
    /// Completes "has 3 more ...".
    pub(super) noun: &'static str,
    /// About how many points one is worth. It only decides which are worth a mention.
    pub(super) worth: f64,
    pub(super) theme: Theme,
}

impl Holding {
    pub(super) const fn points(noun: &'static str, theme: Theme) -> Self {
        Self { noun, worth: 1.0, theme }
    }
}

/// How much one seat has of each kind.
pub(crate) type Amounts = [i32; KINDS];

tally! {
    /// How much more one move leaves than another, shuffle by shuffle.
    pub(super) struct Held {
        /// By kind: the mover's, and then those of all its rivals together.
        more: Vec<Moments>,
    }
}

impl Held {
    pub(super) fn add(&mut self, [one, other]: [&BySeat<Amounts>; 2], mover: Seat, players: usize) {
        self.more.resize(2 * KINDS, Moments::default());
        for (kind, sides) in self.more.chunks_mut(2).enumerate() {
            let more = |seat: Seat| i64::from(one[seat][kind] - other[seat][kind]);
            sides[0].add(more(mover));
            sides[1].add(Seat::all(players).filter(|&seat| seat != mover).map(more).sum());
        }
    }

    /// One for each of `holdings` and each side. The intervals hold for all at once, so any may be
    /// picked out.
    pub(super) fn differences(&self, holdings: &[Holding], players: usize) -> Vec<Difference> {
        let confidence = Confidence::among(2 * holdings.len());
        let both = |(&holding, sides): (&Holding, &[Moments])| {
            [(true, sides[0], 1), (false, sides[1], players - 1)].map(|(is_own, more, seats)| {
                Difference { holding, is_own, more: more.per(seats as f64).mean(confidence) }
            })
        };
        holdings.iter().zip(self.more.chunks(2)).flat_map(both).collect()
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
    /// About what it adds to the mover's margin.
    pub(super) fn likely_gain(&self) -> f64 {
        let more = self.more.mean_or_zero();
        self.holding.worth * if self.is_own { more } else { -more }
    }

    /// The same, or 0 if it may be luck.
    pub(super) fn gain(&self) -> f64 {
        let is_clear = self.more.excludes(0.0) || self.more.reach().is_none();
        if is_clear { self.likely_gain() } else { 0.0 }
    }
}
