//! What a match keeps of its games. Every sample is a whole deal.

use crate::arena::{Seating, Table};
use crate::game::{Outcome, Seat};
use crate::stats::{Histogram, Moments, Ratio, tally};
use crate::studies::Studied;

tally! {
    /// The results of one entrant or one seat, summed over the rotations of each deal.
    pub(crate) struct Results {
        /// In parts of [`Outcome::WIN`].
        pub(super) wins: Moments,
        pub(super) score: Moments,
        /// Times the number of rivals.
        pub(super) margin: Moments,
        /// By source; for entrants only.
        pub(super) points: Vec<Moments>,
        pub(super) scores: Histogram,
    }
}

tally! {
    pub(crate) struct MatchTally {
        pub(super) games: u64,
        pub(super) entrants: Vec<Results>,
        pub(super) seats: Vec<Results>,
        /// Over turns.
        pub(super) placements: Ratio,
        /// Rotations in which the win was shared.
        pub(super) ties: Moments,
    }
}

#[derive(Clone, Default)]
struct Sums {
    seated: bool,
    wins: i64,
    score: i64,
    margin: i64,
    points: Vec<i64>,
}

impl Sums {
    #[inline]
    fn add(&mut self, outcome: &Outcome, seat: Seat, players: usize, weight: i64) {
        self.seated = true;
        self.wins += weight * outcome.win_parts(seat);
        self.score += weight * i64::from(outcome.scores[seat]);
        self.margin += weight * outcome.scaled_margin(seat, players);
    }

    /// Adds these sums as one sample, and starts afresh.
    fn move_into(&mut self, results: &mut Results) {
        use std::mem::take;
        if take(&mut self.seated) {
            results.wins.add(take(&mut self.wins));
            results.score.add(take(&mut self.score));
            results.margin.add(take(&mut self.margin));
            results
                .points
                .iter_mut()
                .zip(&mut self.points)
                .for_each(|(all, sum)| all.add(take(sum)));
        }
    }

    fn blank_results(&self) -> Results {
        Results { points: vec![Moments::default(); self.points.len()], ..Results::default() }
    }
}

/// The sums of the deal in progress.
pub(crate) struct DealSums {
    entrants: Vec<Sums>,
    seats: Vec<Sums>,
    placements: i64,
    turns: i64,
    ties: i64,
}

impl DealSums {
    pub(super) fn new<G: Studied>(entrants: usize, players: usize) -> Self {
        let entrants =
            vec![Sums { points: vec![0; G::SOURCES.len()], ..Sums::default() }; entrants];
        Self { entrants, seats: vec![Sums::default(); players], placements: 0, turns: 0, ties: 0 }
    }

    /// Gives an empty tally its rows.
    pub(super) fn begin(&self, tally: &mut MatchTally) {
        if tally.seats.is_empty() {
            tally.entrants = self.entrants.iter().map(Sums::blank_results).collect();
            tally.seats = self.seats.iter().map(Sums::blank_results).collect();
        }
    }

    pub(super) fn add_game<G: Studied>(
        &mut self,
        table: &Table<'_, G>,
        outcome: &Outcome,
        seating: &Seating,
        weight: i64,
        tally: &mut MatchTally,
    ) {
        let (game, state, players) = (table.game, &*table.state, self.seats.len());
        tally.games += 1;
        self.placements += weight * i64::from(game.placements(state));
        self.turns += weight * i64::from(game.turns(state));
        self.ties += weight * i64::from(outcome.winners.len() > 1);
        for seat in Seat::all(players) {
            let entrant = seating[seat].index();
            self.seats[seat.index()].add(outcome, seat, players, weight);
            self.entrants[entrant].add(outcome, seat, players, weight);
            for (source, sum) in
                self.entrants[entrant].points[..G::SOURCES.len()].iter_mut().enumerate()
            {
                *sum += weight * i64::from(game.points(state, seat, source));
            }
            tally.entrants[entrant].scores.add(outcome.scores[seat].into());
        }
    }

    pub(super) fn finish(&mut self, tally: &mut MatchTally) {
        use std::mem::take;
        self.entrants
            .iter_mut()
            .zip(&mut tally.entrants)
            .for_each(|(sums, all)| sums.move_into(all));
        self.seats.iter_mut().zip(&mut tally.seats).for_each(|(sums, all)| sums.move_into(all));
        tally.placements.add(take(&mut self.placements), take(&mut self.turns));
        tally.ties.add(take(&mut self.ties));
    }
}
