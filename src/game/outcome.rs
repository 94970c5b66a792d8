//! How a game ended.

use super::{BySeat, Seat, SeatSet};

/// The scores of a game and who won it.
///
/// ```
/// # use bellwether::carcassonne::Carcassonne;
/// # use bellwether::{Game, Seat};
/// let game = Carcassonne::new(&["base"], 2)?.with_rule("head_start", "3,0")?;
/// let outcome = game.outcome(game.start());
/// assert_eq!(outcome.scores[Seat::FIRST], 3);
/// assert!(outcome.winners.iter().eq([Seat::FIRST]));
/// # Ok::<(), bellwether::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// Each seat's points.
    pub scores: BySeat<i32>,
    /// The seats that share the win, after the game's own tie-breaks.
    pub winners: SeatSet,
}

impl Outcome {
    /// The outcome of a game without tie-breaks: equal top scores share the win.
    pub(crate) fn by_score(scores: BySeat<i32>, players: usize) -> Self {
        let top = Seat::all(players).map(|seat| scores[seat]).max();
        let winners = Seat::all(players).filter(|&seat| Some(scores[seat]) == top).collect();
        Self { scores, winners }
    }

    /// The scores in seat order.
    pub(crate) fn listed(&self, players: usize) -> Vec<i32> {
        Seat::all(players).map(|seat| self.scores[seat]).collect()
    }

    /// A seat's margin (its score minus the mean of the others) times `players - 1`, which keeps
    /// it a whole number.
    pub(crate) fn scaled_margin(&self, seat: Seat, players: usize) -> i64 {
        Seat::all(players)
            .map(|other| i64::from(self.scores[seat]) - i64::from(self.scores[other]))
            .sum()
    }

    /// One win in the units of [`win_parts`](Self::win_parts): divisible among 1 to 6 winners.
    pub(crate) const WIN: i64 = 60;

    /// A seat's share of the win, out of [`WIN`](Self::WIN).
    pub(crate) fn win_parts(&self, seat: Seat) -> i64 {
        if self.winners.contains(seat) { Self::WIN / self.winners.len() as i64 } else { 0 }
    }
}
