//! The sentence that a match's report opens with.

use crate::arena::Entrant;
use crate::games::Studied;
use crate::report::findings::opening;
use crate::report::findings::precision::{self, TOO_FEW};
use crate::stats::{Accepted, Estimate};
use crate::studies::versus::plan::Test;
use crate::studies::versus::schedule::Format;
use crate::studies::versus::standings::Standings;
use crate::words::{Unit, capital, counted, phrases, rough};

const PERCENT: Unit = Unit::PERCENT;

/// What a sentence calls an entrant.
type Names<'a> = &'a dyn Fn(Entrant) -> String;

impl<G: Studied> Standings<'_, G> {
    pub(in crate::studies::versus) fn opening(&self) -> String {
        if self.deals == 0 {
            return "The match stopped before any deal was finished, so it shows nothing."
                .to_owned();
        }
        let field = &self.contest.field;
        let worded = |entrant| phrases::bot(field.name(entrant));
        let by_place = |entrant: Entrant| match entrant.index() {
            0 => "the first bot".to_owned(),
            1 => "the second bot".to_owned(),
            at => format!("bot {}", at + 1),
        };
        let distinct = std::collections::BTreeSet::from_iter(field.entrants().map(worded));
        let are_distinct = distinct.len() == field.entrants().len();
        let worded = if are_distinct { self.wordings(&worded) } else { Vec::new() };
        let placed = self.wordings(&by_place).into_iter().map(|it| capital(&it));
        opening(self.partial, worded.into_iter().chain(placed))
    }

    fn wordings(&self, name: Names<'_>) -> Vec<String> {
        match (self.contest.test, self.contest.field.entrants().len()) {
            (_, 1) => vec![self.of_self_play(name)],
            (Some(test), _) => self.of_test(&test, name),
            (None, 2) => self.of_duel(name),
            _ if self.contest.schedule.format == Format::Gauntlet => self.of_gauntlet(name),
            _ => self.of_round_robin(name),
        }
    }

    /// With and without the even share.
    fn rates(&self, entrant: Entrant) -> [String; 2] {
        let each = if self.contest.schedule.seats_of(entrant) > 1 { " a seat" } else { "" };
        let rate = format!("{} of games{each}", PERCENT.mean(&self.entrant(entrant).win_rate));
        [format!("{rate}, where an even share is {}", PERCENT.number(self.even_share())), rate]
    }

    /// Whether `win_rate` is known too loosely for "no clear difference" to be an answer.
    fn is_loose(win_rate: Estimate) -> bool {
        precision::is_loose(win_rate.reach(), precision::SHARE)
    }

    fn of_self_play(&self, name: Names<'_>) -> String {
        let (rate, even) = (self.seats()[0].win_rate, self.even_share());
        if !rate.excludes(even) && Self::is_loose(rate) {
            let name = name(Entrant(0));
            return format!("{TOO_FEW} whether moving first matters with {name} in every seat.");
        }
        let compared = match rate {
            _ if rate.is_above(even) => "more than",
            _ if rate.is_below(even) => "less than",
            _ => "not clearly different from",
        };
        let (name, rate, even) = (name(Entrant(0)), PERCENT.mean(&rate), PERCENT.number(even));
        format!(
            "With {name} in every seat, the first player wins {rate} of games, {compared} an even share of {even}."
        )
    }

    fn of_duel(&self, name: Names<'_>) -> Vec<String> {
        let (best, other) = (self.best(), Entrant(1 - self.best().0));
        let (leader, even) = (self.entrant(best), self.even_share());
        if !leader.win_rate.is_above(even) {
            let wins = match leader.win_rate {
                Estimate { low: Some(low), high: Some(high), .. } => {
                    format!("wins between {} and {}", PERCENT.number(low), PERCENT.number(high))
                }
                rate => format!("won {}", PERCENT.mean(&rate)),
            };
            let doubt =
                if Self::is_loose(leader.win_rate) { TOO_FEW } else { "These games do not show" };
            let start = format!("{doubt} whether {} or {} is stronger", name(best), name(other));
            let even = format!(", where even is {}", PERCENT.number(even));
            return [&even, ""]
                .map(|even| format!("{start}: the former {wins} of games{even}."))
                .into();
        }
        let start = match self.entrant(other).forfeits {
            0 => format!("{} is stronger than {}", name(best), name(other)),
            _ => format!("{} beats {}, forfeits included", name(best), name(other)),
        };
        let [full, bare] = self.rates(best);
        let lead = leader.margin.mean.filter(|_| leader.margin.is_above(0.0));
        let lead = lead.map(|lead| format!("{full}, and leads by about {} points", rough(lead)));
        lead.into_iter()
            .chain([full, bare])
            .map(|wins| format!("{start}: it wins {wins}."))
            .collect()
    }

    fn of_test(&self, test: &Test, name: Names<'_>) -> Vec<String> {
        let lead = format!("the lead of {} over {}", name(Entrant(0)), name(Entrant(1)));
        let [lower, upper] = test.elo;
        let decision = match self.contest.decision(&self.tally) {
            Some(Accepted::Upper) => format!("The test is passed: {lead} is more than {lower} Elo"),
            Some(Accepted::Lower) => {
                format!("The test is failed: {lead}, if any, is less than {upper} Elo")
            }
            None => format!("The test is undecided: {lead} may be {lower} Elo or {upper}"),
        };
        // A match that stops when it is decided flatters its own rate, so that is told as a count.
        let (rate, games) = (self.entrant(Entrant(0)).win_rate, counted(self.tally.games, "game"));
        vec![
            format!("{decision}; the former won {} of these {games}.", PERCENT.mean(&rate)),
            format!("{decision}."),
        ]
    }

    fn of_gauntlet(&self, name: Names<'_>) -> Vec<String> {
        let (first, rivals) = (Entrant(0), self.contest.field.entrants().len() - 1);
        let record = self.record(first, rivals);
        let (ahead, behind) = (record.ahead.len(), record.behind.len());
        if ahead + behind == 0 && Self::is_loose(self.entrant(first).win_rate) {
            let name = name(first);
            return vec![format!("{TOO_FEW} whether {name} beats any of its {rivals} rivals.")];
        }
        let result = match (ahead, behind) {
            (0, 0) => format!("is not clearly ahead of or behind any of its {rivals} rivals"),
            _ if ahead == rivals => format!("beats each of its {rivals} rivals"),
            _ if behind == rivals => format!("loses to each of its {rivals} rivals"),
            (_, 0) => format!("clearly beats {ahead} of its {rivals} rivals"),
            (0, _) => format!("clearly loses to {behind} of its {rivals} rivals"),
            _ => format!("clearly beats {ahead} of its {rivals} rivals and loses to {behind}"),
        };
        self.rates(first).map(|wins| format!("{} {result}: it wins {wins}.", name(first))).into()
    }

    fn of_round_robin(&self, name: Names<'_>) -> Vec<String> {
        let (best, count) = (self.best(), self.contest.field.entrants().len());
        let beats_all = self.record(best, count * (count - 1) / 2).ahead.len() == count - 1;
        let leader = name(best);
        let start = if beats_all {
            format!("{leader} is the strongest of the {count} bots: it beats each, and wins")
        } else if Self::is_loose(self.entrant(best).win_rate) {
            format!("{TOO_FEW} which of the {count} bots is the strongest; {leader} won most here:")
        } else {
            format!("No one of the {count} bots is clearly the strongest; {leader} won most here:")
        };
        self.rates(best).map(|wins| format!("{start} {wins}.")).into()
    }
}
