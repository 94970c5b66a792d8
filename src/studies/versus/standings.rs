//! The estimates that follow from a match's tally.

use std::sync::Arc;

use serde::Serialize;

use super::programme::Programme;
use super::tally::{MatchTally, Totals, pair_key};
use crate::arena::Entrant;
use crate::stats::{Confidence, Estimate, Ratings};
use crate::studies::performance::Strength;

/// How one bot, or one seat, did in a match. Intervals are 95%, over deals.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// The bot's name, or the seat's number from 1.
    pub name: String,
    /// Its share of its games. A win shared by k seats counts 1/k, and a forfeit is a loss.
    pub win_rate: Estimate,
    /// Its points a game, in the deals without a forfeit.
    pub score: Estimate,
    /// Its score minus the mean of the others, in the same deals.
    pub margin: Estimate,
    /// The games that it forfeited.
    pub forfeits: u64,
    /// Its rating, relative to the average bot or seat of this match.
    pub elo: Estimate,
    /// The deals that it played.
    pub deals: u64,
}

/// One entrant against another, in the games that both played.
#[derive(Serialize)]
pub(crate) struct Pair<'a> {
    pub(crate) name: &'a str,
    pub(crate) rival: &'a str,
    pub(crate) deals: u64,
    /// How often it finished ahead. Finishing level counts half.
    pub(crate) ahead: Estimate,
    /// Its score minus the rival's.
    pub(crate) lead: Estimate,
}

pub(crate) struct Standings {
    pub(crate) programme: Arc<Programme>,
    /// The keys of the game's sources of points.
    pub(crate) sources: Vec<String>,
    pub(crate) tally: MatchTally,
    pub(crate) deals: u64,
    pub(crate) partial: bool,
    pub(crate) ratings: Ratings,
}

impl Standings {
    /// The entrant with the highest win rate; of equals, the first.
    pub(crate) fn leader(&self) -> Entrant {
        let rate = |entrant| self.entrant(entrant).win_rate.mean.unwrap_or(-1.0);
        let better = |best, other| if rate(other) > rate(best) { other } else { best };
        self.programme.entrants().fold(Entrant(0), better)
    }

    /// The share of games in which the win was shared.
    pub(crate) fn ties(&self) -> Estimate {
        self.tally.ties.per(self.programme.players as f64).share(Confidence::SINGLE)
    }

    /// Those that a turn offered.
    pub(crate) fn placements(&self) -> Estimate {
        self.tally.placements.per(1.0).mean(Confidence::SINGLE)
    }

    pub(crate) fn entrant(&self, entrant: Entrant) -> Standing {
        let results = &self.tally.entrants[entrant.index()];
        let elo = self.ratings.entrants[entrant.index()];
        let name = self.programme.name(entrant);
        let games = self.programme.games_a_deal(entrant);
        let mut standing = self.standing(name.to_owned(), results, games, elo);
        // A game that every seat forfeits has no winner, so forfeits leave nothing exact.
        if self.programme.is_self_play() && self.deals > 0 && results.forfeits == 0 {
            standing.win_rate = Estimate::exact(self.programme.even_share());
            standing.margin = Estimate::exact(0.0);
            standing.elo = Estimate::exact(0.0);
        }
        standing
    }

    /// A row for each bot as it was listed.
    pub(crate) fn bots(&self) -> Vec<Standing> {
        let listed = self.programme.listed.iter();
        listed
            .map(|(name, entrant)| Standing { name: name.clone(), ..self.entrant(*entrant) })
            .collect()
    }

    pub(crate) fn seats(&self) -> Vec<Standing> {
        let games = self.tally.seats.len() as f64;
        let seat =
            |(at, (results, &elo))| self.standing(format!("{}", 1_usize + at), results, games, elo);
        self.tally.seats.iter().zip(&self.ratings.seats).enumerate().map(seat).collect()
    }

    fn standing(&self, name: String, results: &Totals, games: f64, elo: Estimate) -> Standing {
        let Strength { win_rate, margin } =
            results.performance.strength(games, self.programme.players);
        Standing {
            name,
            win_rate,
            score: results.score.per(games).mean(Confidence::SINGLE),
            margin,
            forfeits: results.forfeits,
            elo,
            deals: results.performance.wins.deals(),
        }
    }

    /// An entrant's points a game from each source: no estimate for one that the deals do not have.
    pub(crate) fn points(&self, entrant: Entrant) -> Vec<Estimate> {
        let points = &self.tally.entrants[entrant.index()].points;
        let games = self.programme.games_a_deal(entrant);
        let sums =
            self.sources.iter().map(|source| points.get(source).copied().unwrap_or_default());
        sums.map(|sums| sums.per(games).mean(Confidence::SINGLE)).collect()
    }

    /// `None` if the two have not met.
    pub(crate) fn pair(&self, one: Entrant, rival: Entrant, level: Confidence) -> Option<Pair<'_>> {
        let meeting = self.tally.meetings.get(&pair_key(one.min(rival), one.max(rival)))?;
        let cases =
            self.programme.games_a_deal(one) * self.programme.schedule.seats_of(rival) as f64;
        let mut ahead = meeting.ahead.per(2.0 * cases).share(level);
        let mut lead = meeting.lead.per(cases).mean(level);
        if one > rival {
            ahead = ahead.map(|share| 1.0 - share);
            lead = lead.map(|points| -points);
        }
        Some(Pair {
            name: self.programme.name(one),
            rival: self.programme.name(rival),
            deals: meeting.ahead.deals(),
            ahead,
            lead,
        })
    }

    /// Each pair that has met, once.
    pub(crate) fn pairs(&self) -> Vec<Pair<'_>> {
        let mut pairs = Vec::new();
        for one in self.programme.entrants() {
            let rivals = self.programme.entrants().filter(|&rival| rival > one);
            pairs.extend(rivals.filter_map(|rival| self.pair(one, rival, Confidence::SINGLE)));
        }
        pairs
    }
}
