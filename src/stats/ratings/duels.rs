//! Who won against whom, from which seats.

use std::collections::BTreeMap;

use crate::stats::tally;

pub(crate) const MAX_ENTRANTS: usize = 32;
/// Whole deals are pooled into this many independent batches, which bounds the tally's size. It is
/// a prime above `MAX_ENTRANTS`, so a rota of pairings does not fall in step with it.
const BATCHES: u64 = 101;

tally! {
    /// The games of a match, as ratings need them.
    pub(crate) struct Duels {
        pub(super) deals: u64,
        /// For each batch, the parts of a win that went to a [`Duel`]'s first side.
        batches: BTreeMap<u64, BTreeMap<u32, u64>>,
    }
}

/// An entrant in a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Side {
    pub(super) entrant: usize,
    pub(super) seat: usize,
}

/// Two seats of one game.
pub(super) type Duel = [Side; 2];

fn pack([a, b]: Duel) -> u32 {
    u32::from_be_bytes([a.entrant, a.seat, b.entrant, b.seat].map(|number| number as u8))
}

fn unpack(key: u32) -> Duel {
    let [a, a_seat, b, b_seat] = key.to_be_bytes().map(usize::from);
    [Side { entrant: a, seat: a_seat }, Side { entrant: b, seat: b_seat }]
}

impl Duels {
    /// Adds all the games of deal number `deal`. A game lists each seat's (entrant, parts of the
    /// win), in order of seats.
    pub(crate) fn add<G: AsRef<[(usize, i64)]>>(
        &mut self,
        deal: u64,
        games: impl IntoIterator<Item = G>,
    ) {
        self.deals += 1;
        let batch = self.batches.entry(deal % BATCHES).or_default();
        for game in games {
            let seats = game.as_ref().iter().enumerate();
            let sides = seats.map(|(seat, &(entrant, parts))| (Side { entrant, seat }, parts));
            for (winner, parts) in sides.clone().filter(|&(_, parts)| parts > 0) {
                for (other, _) in sides.clone().filter(|&(other, _)| other != winner) {
                    *batch.entry(pack([winner, other])).or_default() += parts as u64;
                }
            }
        }
    }

    pub(super) fn batches(&self) -> usize {
        self.batches.len()
    }

    /// Every (batch, duel with the winner first, parts won).
    pub(super) fn wins(&self) -> impl Iterator<Item = (usize, Duel, f64)> {
        self.batches.values().enumerate().flat_map(|(batch, wins)| {
            wins.iter().map(move |(&key, &parts)| (batch, unpack(key), parts as f64))
        })
    }

    /// Whether some entrant has no chain of wins that leads to some other.
    pub(super) fn swept(&self, entrants: &[usize]) -> bool {
        let mut leads = [[false; MAX_ENTRANTS]; MAX_ENTRANTS];
        self.wins().for_each(|(_, [winner, loser], _)| leads[winner.entrant][loser.entrant] = true);
        let pairs = || entrants.iter().flat_map(|&a| entrants.iter().map(move |&b| (a, b)));
        for &via in entrants {
            pairs().for_each(|(a, b)| leads[a][b] |= leads[a][via] && leads[via][b]);
        }
        pairs().any(|(a, b)| a != b && !leads[a][b])
    }
}
