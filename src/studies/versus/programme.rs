//! All that is settled about a match before it is played, whatever its game.

use super::plan::Terms;
use super::schedule::Schedule;
use super::tally::MatchTally;
use crate::arena::Entrant;
use crate::game::Outcome;
use crate::input::InputError;
use crate::stats::{Accepted, Moments, Sprt};

pub(crate) struct Programme {
    /// Each bot's name and entrant, as the user listed them.
    pub(crate) listed: Vec<(String, Entrant)>,
    /// By entrant. An entrant has the name of its first bot.
    pub(crate) names: Vec<String>,
    pub(crate) players: usize,
    pub(crate) schedule: Schedule,
    pub(crate) test: Option<Sprt>,
    pub(crate) deals: u64,
    /// Of the dearest bot's move, in random moves.
    pub(super) cost: u64,
}

impl Programme {
    pub(super) fn new(
        listed: Vec<(String, Entrant)>,
        cost: u64,
        players: usize,
        terms: &Terms,
        deals: Option<u64>,
        seed: u64,
    ) -> Result<Self, InputError> {
        if terms.sprt && listed.len() != 2 {
            let fault =
                format!("the sequential test (--sprt) compares 2 bots, not {}", listed.len());
            return Err(InputError::new(fault));
        }
        let test = terms.sprt.then(|| terms.test(players)).transpose()?;
        let mut names = Vec::new();
        for (name, entrant) in &listed {
            if entrant.index() == names.len() {
                names.push(name.clone());
            }
        }
        let entrants: Vec<Entrant> = listed.iter().map(|bot| bot.1).collect();
        let schedule = Schedule::new(&entrants, players, terms.gauntlet, seed);
        let deals = deals.unwrap_or_else(|| {
            let deals = deals_a_bot(cost, terms) * names.len().max(players) as u64 / players as u64;
            let round = schedule.tables();
            if round <= deals { deals.next_multiple_of(round) } else { deals }
        });
        Ok(Self { listed, names, players, schedule, test, deals, cost })
    }

    /// Where the user first listed `entrant`, from 0.
    pub(super) fn place(&self, entrant: Entrant) -> usize {
        self.listed.iter().take_while(|bot| bot.1 != entrant).count()
    }

    pub(crate) fn entrants(&self) -> impl Iterator<Item = Entrant> + use<> {
        (0..self.names.len() as u16).map(Entrant)
    }

    pub(crate) fn name(&self, entrant: Entrant) -> &str {
        &self.names[entrant.index()]
    }

    pub(crate) fn is_self_play(&self) -> bool {
        self.names.len() == 1
    }

    pub(crate) fn even_share(&self) -> f64 {
        1.0 / self.players as f64
    }

    /// What one deal's sums for `entrant` are divided by to give a mean for one seat.
    pub(super) fn games_a_deal(&self, entrant: Entrant) -> f64 {
        (self.schedule.seats_of(entrant) * self.players) as f64
    }

    /// The first bot's wins in each deal, and the most that they can be.
    pub(crate) fn first_wins(&self, tally: &MatchTally) -> (Moments, f64) {
        let wins =
            tally.entrants.first().map(|results| results.performance.wins).unwrap_or_default();
        (wins, self.games_a_deal(Entrant(0)) * Outcome::WIN as f64)
    }

    pub(crate) fn decision(&self, tally: &MatchTally) -> Option<Accepted> {
        let (wins, scale) = self.first_wins(tally);
        self.test?.decide(&wins, scale)
    }
}

/// Enough for an interval of about one percentage point, unless that would take many minutes.
fn deals_a_bot(cost: u64, terms: &Terms) -> u64 {
    match (cost, terms.sprt) {
        (..=1000, false) | (1001.., true) => 10_000,
        (..=1000, true) => 100_000,
        (1001.., false) => 100,
    }
}
