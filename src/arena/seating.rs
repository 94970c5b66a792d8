//! Who sits where. A deal is played in each cyclic rotation of a seeded order of the entrants.

use arrayvec::ArrayVec;

use crate::chance::Seed;
use crate::game::{BySeat, MAX_PLAYERS, Seat};

/// A bot in a study: its place in the list of profiles that a [`Table`](super::Table) is given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Entrant(pub(crate) u16);

impl Entrant {
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// The entrant in each seat of one game.
pub(crate) type Seating = BySeat<Entrant>;

/// `bot` in `seat`, and `rival` in all the others.
pub(crate) fn one_against_all(seat: Seat, bot: Entrant, rival: Entrant) -> Seating {
    Seating::from_fn(|other| if other == seat { bot } else { rival })
}

/// The entrants at one table, one for each seat, before they are put in order.
#[derive(Clone, Debug)]
pub(crate) struct Lineup(ArrayVec<Entrant, MAX_PLAYERS>);

/// The different games of one deal.
pub(crate) struct Seatings {
    pub(crate) games: ArrayVec<Seating, MAX_PLAYERS>,
    /// How many of the rotations each game stands for: the games times this is the seats.
    pub(crate) weight: i64,
}

impl Lineup {
    /// With fewer entrants than seats, the last fills the rest.
    pub(crate) fn new(entrants: &[Entrant], players: usize) -> Self {
        debug_assert!((1..=players).contains(&entrants.len()));
        Self((0..players).map(|place| entrants[place.min(entrants.len() - 1)]).collect())
    }

    pub(crate) fn seats_of(&self, entrant: Entrant) -> usize {
        self.0.iter().filter(|&&other| other == entrant).count()
    }

    /// Identical seatings are listed once. Lineups of one pattern get seatings of one pattern.
    pub(crate) fn seatings(&self, deal: Seed) -> Seatings {
        let mut order = self.0.clone();
        if order.iter().any(|&entrant| entrant != order[0]) {
            deal.child(const { Seed::label("seats") }).rng().shuffle(&mut order);
        }
        let mut games = ArrayVec::new();
        for _ in 0..order.len() {
            let mut seating = Seating::default();
            Seat::all(order.len()).zip(&order).for_each(|(seat, &entrant)| seating[seat] = entrant);
            if games.first() == Some(&seating) {
                break;
            }
            games.push(seating);
            order.rotate_right(1);
        }
        Seatings { weight: (order.len() / games.len()) as i64, games }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_entrant_gets_every_seat_in_proportion_in_every_deal() {
        for entrants in [&[0, 0][..], &[0, 1], &[0, 1, 1], &[0, 0, 1, 1], &[0, 1, 2, 3, 3, 3]] {
            let players = entrants.len();
            let entrants = entrants.iter().map(|&at| Entrant(at));
            let lineup = Lineup::new(&entrants.clone().collect::<Vec<_>>(), players);
            for deal in 0..20 {
                let Seatings { games, weight } = lineup.seatings(Seed::new(deal));
                for (seat, entrant) in
                    Seat::all(players).flat_map(|s| entrants.clone().map(move |e| (s, e)))
                {
                    let held = games.iter().filter(|seating| seating[seat] == entrant).count();
                    assert_eq!(held * weight as usize, lineup.seats_of(entrant));
                }
            }
        }
    }

    #[test]
    fn identical_seatings_are_played_once() {
        assert_eq!(Lineup::new(&[Entrant(0)], 4).seatings(Seed::new(1)).games.len(), 1);
    }
}
