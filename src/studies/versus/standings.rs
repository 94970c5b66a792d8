//! The estimates that follow from a match's tally.

use serde::Serialize;

use super::contest::Contest;
use super::tally::{DealSums, MatchTally, Results, pair_key};
use crate::arena::{Entrant, Played};
use crate::game::Outcome;
use crate::games::Studied;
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
pub(super) struct Pair<'a> {
    pub(super) name: &'a str,
    pub(super) rival: &'a str,
    pub(super) deals: u64,
    /// How often it finished ahead. Finishing level counts half.
    pub(super) ahead: Estimate,
    /// Its score minus the rival's.
    pub(super) lead: Estimate,
}

pub(super) struct Standings<'a, G: Studied> {
    pub(super) contest: &'a Contest<G>,
    pub(super) tally: MatchTally,
    pub(super) deals: u64,
    pub(super) partial: bool,
    pub(super) ratings: Ratings,
}

impl<'a, G: Studied> Standings<'a, G> {
    pub(super) fn new(contest: &'a Contest<G>, played: Played<MatchTally>) -> Self {
        let Played { mut tally, deals, partial } = played;
        let (entrants, players) = (contest.field.entrants().len(), contest.game.players());
        DealSums::new(&contest.game, entrants).shape(&mut tally);
        let ratings = tally.duels.ratings(entrants, players, Outcome::WIN);
        Self { contest, tally, deals, partial, ratings }
    }

    pub(super) fn even_share(&self) -> f64 {
        1.0 / self.contest.game.players() as f64
    }

    pub(super) fn is_self_play(&self) -> bool {
        self.contest.field.entrants().len() == 1
    }

    pub(super) fn entrant(&self, entrant: Entrant) -> Standing {
        let (results, elo) =
            (&self.tally.entrants[entrant.index()], self.ratings.entrants[entrant.index()]);
        let (name, games) = (self.contest.field.name(entrant), self.contest.games_a_deal(entrant));
        let mut standing = self.standing(name.to_owned(), results, games, elo);
        // A game that every seat forfeits has no winner, so forfeits leave nothing exact.
        if self.is_self_play() && self.deals > 0 && results.forfeits == 0 {
            standing.win_rate = Estimate::exact(self.even_share());
            (standing.margin, standing.elo) = (Estimate::exact(0.0), Estimate::exact(0.0));
        }
        standing
    }

    /// A row for each bot as it was listed.
    pub(super) fn bots(&self) -> Vec<Standing> {
        let listed = self.contest.field.listed.iter();
        listed
            .map(|(name, entrant)| Standing { name: name.clone(), ..self.entrant(*entrant) })
            .collect()
    }

    pub(super) fn seats(&self) -> Vec<Standing> {
        let games = self.tally.seats.len() as f64;
        let seat =
            |(at, (results, &elo))| self.standing(format!("{}", 1_usize + at), results, games, elo);
        self.tally.seats.iter().zip(&self.ratings.seats).enumerate().map(seat).collect()
    }

    fn standing(&self, name: String, results: &Results, games: f64, elo: Estimate) -> Standing {
        let Strength { win_rate, margin } =
            results.performance.strength(games, self.contest.game.players());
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
    pub(super) fn points(&self, entrant: Entrant) -> Vec<Estimate> {
        let (points, games) =
            (&self.tally.entrants[entrant.index()].points, self.contest.games_a_deal(entrant));
        let of = |source: &&str| points.get(source).copied().unwrap_or_default();
        self.contest
            .game
            .sources()
            .iter()
            .map(|source| of(source).per(games).mean(Confidence::SINGLE))
            .collect()
    }

    /// `None` if the two have not met.
    pub(super) fn pair(&self, one: Entrant, rival: Entrant, level: Confidence) -> Option<Pair<'a>> {
        let meeting = self.tally.meetings.get(&pair_key(one.min(rival), one.max(rival)))?;
        let cases = self.contest.games_a_deal(one) * self.contest.schedule.seats_of(rival) as f64;
        let (mut ahead, mut lead) =
            (meeting.ahead.per(2.0 * cases).share(level), meeting.lead.per(cases).mean(level));
        if one > rival {
            (ahead, lead) = (ahead.map(|share| 1.0 - share), lead.map(|points| -points));
        }
        let (field, deals) = (&self.contest.field, meeting.ahead.deals());
        Some(Pair { name: field.name(one), rival: field.name(rival), deals, ahead, lead })
    }

    /// Each pair that has met, once.
    pub(super) fn pairs(&self) -> Vec<Pair<'a>> {
        let entrants = self.contest.field.entrants();
        let pairs = entrants
            .clone()
            .flat_map(|one| entrants.clone().skip(one.index() + 1).map(move |rival| (one, rival)));
        pairs.filter_map(|(one, rival)| self.pair(one, rival, Confidence::SINGLE)).collect()
    }
}
