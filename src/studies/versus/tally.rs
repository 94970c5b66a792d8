//! What a match keeps of its games. Every sample is a whole deal.

use std::collections::BTreeMap;
use std::mem::take;

use arrayvec::ArrayVec;

use crate::arena::{Entrant, Seating, Table};
use crate::game::{MAX_PLAYERS, Outcome, Seat, SeatSet};
use crate::games::Studied;
use crate::stats::{Duels, Histogram, MAX_ENTRANTS, Moments, Named, Ratio, tally};
use crate::studies::performance::{Performance, PerformanceSums};

tally! {
    /// The results of one entrant or one seat, summed over the rotations of each deal. A deal with
    /// a forfeit counts only in the wins and `forfeits`.
    pub(crate) struct Totals {
        #[serde(flatten)]
        pub(crate) performance: Performance,
        pub(crate) forfeits: u64,
        pub(crate) score: Moments,
        /// By source; for entrants only, as is `scores`.
        pub(crate) points: Named<Moments>,
        pub(crate) scores: Histogram,
    }
}

tally! {
    /// The earlier of two entrants against the later, summed over each seat of the one against
    /// each seat of the other.
    pub(crate) struct Meeting {
        /// 2 for finishing ahead and 1 for finishing level.
        pub(crate) ahead: Moments,
        /// In points.
        pub(crate) lead: Moments,
    }
}

tally! {
    pub(crate) struct MatchTally {
        pub(crate) games: u64,
        pub(crate) entrants: Vec<Totals>,
        pub(crate) seats: Vec<Totals>,
        /// Over turns.
        pub(crate) placements: Ratio,
        /// Rotations in which the win was shared.
        pub(crate) ties: Moments,
        /// By [`pair_key`]. In self-play it is empty, and so are the duels.
        pub(crate) meetings: BTreeMap<u64, Meeting>,
        pub(crate) duels: Duels,
    }
}

impl MatchTally {
    /// Gives an empty tally its rows.
    #[inline]
    pub(super) fn shape(&mut self, entrants: usize, players: usize) {
        if self.seats.is_empty() {
            self.entrants = vec![Totals::default(); entrants];
            self.seats = vec![Totals::default(); players];
        }
    }
}

pub(super) fn pair_key(earlier: Entrant, later: Entrant) -> u64 {
    (earlier.index() * MAX_ENTRANTS + later.index()) as u64
}

#[derive(Clone, Default)]
struct Sums {
    seated: bool,
    performance: PerformanceSums,
    score: i64,
    sources: Vec<String>,
    points: Vec<i64>,
}

impl Sums {
    /// Adds these sums as one sample, and starts afresh.
    #[inline]
    fn move_into(&mut self, results: &mut Totals, clean: bool) {
        if !take(&mut self.seated) {
            return;
        }
        let performance = take(&mut self.performance);
        let score = take(&mut self.score);
        if clean {
            results.performance.add(performance);
            results.score.add(score);
            let points = results.points.columns(&self.sources);
            points.zip(&mut self.points).for_each(|(all, sum)| all.add(take(sum)));
        } else {
            results.performance.wins.add(performance.wins);
            self.points.fill(0);
        }
    }
}

struct Finished {
    seating: Seating,
    outcome: Outcome,
    forfeited: SeatSet,
}

impl Finished {
    /// Orders the seats: winners first, the rest by score, and those that forfeited last.
    fn rank(&self, seat: Seat) -> Option<(bool, i32)> {
        let Outcome { winners, scores } = self.outcome;
        (!self.forfeited.contains(seat)).then(|| (winners.contains(seat), scores[seat]))
    }
}

/// The sums of the deal in progress.
pub(crate) struct DealSums {
    entrants: Vec<Sums>,
    seats: Vec<Sums>,
    games: ArrayVec<Finished, MAX_PLAYERS>,
    placements: i64,
    turns: i64,
    ties: i64,
}

impl DealSums {
    pub(super) fn new(game: &impl Studied, entrants: usize) -> Self {
        let sources = game.sources();
        let players = game.players();
        let of_entrant =
            Sums { sources: sources.to_vec(), points: vec![0; sources.len()], ..Sums::default() };
        Self {
            entrants: vec![of_entrant; entrants],
            seats: vec![Sums::default(); players],
            games: ArrayVec::new(),
            placements: 0,
            turns: 0,
            ties: 0,
        }
    }

    /// Adds the game just played, which stands for `weight` rotations.
    pub(super) fn add_game<G: Studied>(
        &mut self,
        table: &Table<'_, G>,
        outcome: Outcome,
        seating: &Seating,
        weight: i64,
    ) {
        let game = table.game;
        let state = &*table.state;
        let players = self.seats.len();
        self.placements += weight * i64::from(game.placements(state));
        self.turns += weight * i64::from(game.turns(state));
        self.ties += weight * i64::from(outcome.winners.len() > 1);
        for (seat, of_seat) in Seat::all(players).zip(&mut self.seats) {
            let of_entrant = &mut self.entrants[seating[seat].index()];
            for (source, sum) in of_entrant.points.iter_mut().enumerate() {
                *sum += weight * i64::from(game.points(state, seat, source));
            }
            for sums in [of_seat, of_entrant] {
                sums.seated = true;
                sums.performance.add(&outcome, seat, players, weight);
                sums.score += weight * i64::from(outcome.scores[seat]);
            }
        }
        self.games.push(Finished { seating: *seating, outcome, forfeited: table.forfeited() });
    }

    /// Adds the deal to `tally`, and starts afresh.
    pub(super) fn finish(&mut self, deal: u64, weight: i64, tally: &mut MatchTally) {
        tally.shape(self.entrants.len(), self.seats.len());
        let clean = self.games.iter().all(|game| game.forfeited.is_empty());
        for (sums, results) in self.entrants.iter_mut().zip(&mut tally.entrants) {
            sums.move_into(results, clean);
        }
        for (sums, results) in self.seats.iter_mut().zip(&mut tally.seats) {
            sums.move_into(results, clean);
        }
        let placements = take(&mut self.placements);
        let turns = take(&mut self.turns);
        let ties = take(&mut self.ties);
        if clean {
            tally.placements.add(placements, turns);
            tally.ties.add(ties);
        }
        for game in &self.games {
            for seat in Seat::all(self.seats.len()) {
                let results = &mut tally.entrants[game.seating[seat].index()];
                if clean {
                    results.scores.add(game.outcome.scores[seat].into());
                } else if game.forfeited.contains(seat) {
                    results.forfeits += 1;
                    tally.seats[seat.index()].forfeits += 1;
                }
            }
        }
        if self.entrants.len() > 1 {
            self.add_meetings(weight, clean, tally);
            tally.duels.add(deal, self.games.iter().map(|game| self.win_parts(game)));
        }
        tally.games += self.games.len() as u64;
        self.games.clear();
    }

    fn win_parts(&self, game: &Finished) -> ArrayVec<(usize, i64), MAX_PLAYERS> {
        let seats = Seat::all(self.seats.len());
        seats.map(|seat| (game.seating[seat].index(), game.outcome.win_parts(seat))).collect()
    }

    fn add_meetings(&self, weight: i64, clean: bool, tally: &mut MatchTally) {
        let seats = Seat::all(self.seats.len());
        let mut sums = BTreeMap::<u64, (i64, i64)>::new();
        for game in &self.games {
            let pairs = seats.clone().flat_map(|one| seats.clone().map(move |other| (one, other)));
            for (one, other) in
                pairs.filter(|&(one, other)| game.seating[one] < game.seating[other])
            {
                let (ahead, lead) =
                    sums.entry(pair_key(game.seating[one], game.seating[other])).or_default();
                *ahead += 1 + game.rank(one).cmp(&game.rank(other)) as i64;
                *lead += i64::from(game.outcome.scores[one] - game.outcome.scores[other]);
            }
        }
        for (key, (ahead, lead)) in sums {
            let meeting = tally.meetings.entry(key).or_default();
            meeting.ahead.add(weight * ahead);
            if clean {
                meeting.lead.add(weight * lead);
            }
        }
    }
}
