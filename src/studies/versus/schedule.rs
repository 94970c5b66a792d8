//! Which entrants meet on which deal.

use crate::arena::{Entrant, Lineup};
use crate::chance::Seed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    /// Every bot plays every deal.
    OneTable,
    /// Every choice of entrants that fills the seats is a table.
    RoundRobin,
    /// The tables of a round robin that include the first bot.
    Gauntlet,
}

/// Deals go to the tables in turn, so any first part of a match is a fair sample of it.
pub(crate) struct Schedule {
    pub(crate) format: Format,
    tables: Vec<Lineup>,
}

impl Schedule {
    /// `listed` has each bot's entrant. Entrants are numbered in order of first mention.
    pub(crate) fn new(listed: &[Entrant], players: usize, gauntlet: bool, seed: u64) -> Self {
        let count = listed.iter().map(|entrant| entrant.0 + 1).max().unwrap_or(0);
        let entrants: Vec<Entrant> = (0..count).map(Entrant).collect();
        if entrants.len() <= players {
            let seated = if listed.len() <= players { listed } else { &entrants };
            return Self { format: Format::OneTable, tables: vec![Lineup::new(seated, players)] };
        }
        let (always, others) = entrants.split_at(usize::from(gauntlet));
        let mut tables = Vec::new();
        fill(&mut always.to_vec(), others, players, &mut tables);
        // Shuffled, so that an unfinished round favours nobody.
        Seed::new(seed).named("tables").rng().shuffle(&mut tables);
        Self { format: if gauntlet { Format::Gauntlet } else { Format::RoundRobin }, tables }
    }

    /// The deals in one round.
    pub(crate) fn tables(&self) -> u64 {
        self.tables.len() as u64
    }

    #[inline]
    pub(crate) fn lineup(&self, deal: u64) -> &Lineup {
        &self.tables[(deal % self.tables()) as usize]
    }

    /// The seats that `entrant` holds in each of its games.
    pub(crate) fn seats_of(&self, entrant: Entrant) -> usize {
        self.tables[0].seats_of(entrant).max(1)
    }
}

/// Lists every way to fill the seats after `seated` from `others`.
fn fill(seated: &mut Vec<Entrant>, others: &[Entrant], players: usize, tables: &mut Vec<Lineup>) {
    if seated.len() == players {
        return tables.push(Lineup::new(seated, players));
    }
    for (place, &next) in others.iter().enumerate() {
        seated.push(next);
        fill(seated, &others[place + 1..], players, tables);
        seated.pop();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The deals of the second round on which all of `entrants` play.
    fn meetings(schedule: &Schedule, entrants: [u16; 2]) -> usize {
        let meet = |&deal: &u64| {
            entrants.iter().all(|&one| schedule.lineup(deal).seats_of(Entrant(one)) == 1)
        };
        (schedule.tables()..2 * schedule.tables()).filter(meet).count()
    }

    #[test]
    fn in_each_round_of_a_round_robin_every_pair_meets_equally_often() {
        let listed: Vec<Entrant> = (0..7).map(Entrant).collect();
        for (players, times) in [(2, 1), (3, 5), (4, 10), (5, 10), (6, 5)] {
            let schedule = Schedule::new(&listed, players, false, 1);
            for pair in (0..7).flat_map(|one| (0..one).map(move |other| [one, other])) {
                assert_eq!(meetings(&schedule, pair), times, "{players} players, {pair:?}");
            }
        }
    }

    #[test]
    fn a_gauntlet_seats_the_first_bot_at_every_table() {
        let listed: Vec<Entrant> = (0..7).map(Entrant).collect();
        for (players, tables, times) in [(2, 6, 1), (4, 20, 10), (6, 6, 5)] {
            let schedule = Schedule::new(&listed, players, true, 1);
            assert_eq!((schedule.tables(), meetings(&schedule, [0, 0]) as u64), (tables, tables));
            assert!((1..7).all(|rival| meetings(&schedule, [0, rival]) == times));
        }
    }
}
