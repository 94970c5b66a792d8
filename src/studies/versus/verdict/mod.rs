//! What a match shows, in words.

mod opening;

use super::plan::Test;
use super::schedule::Format;
use super::standings::Standings;
use crate::arena::Entrant;
use crate::games::Studied;
use crate::stats::Confidence;
use crate::words::{Unit, counted, grouped};

pub(super) const ELO: Unit = Unit::WHOLE.signed();
const PERCENT: Unit = Unit::PERCENT;

impl<G: Studied> Standings<'_, G> {
    /// For a caller that has no report: the finding with its intervals, then the size of the match.
    pub(super) fn answer(&self) -> Vec<String> {
        let finding = Vec::from_iter([self.opening()].into_iter().chain(self.evidence()));
        [finding.join(" ")].into_iter().chain(self.extent()).collect()
    }

    /// The figures of the opening sentence, with their intervals.
    pub(super) fn evidence(&self) -> Option<String> {
        let figures = match (self.contest.test, self.contest.field.entrants().len()) {
            _ if self.deals == 0 => return None,
            (_, 1) => self.self_play(),
            (Some(test), _) => self.sequential(&test),
            (None, 2) => self.duel(),
            _ if self.contest.schedule.format == Format::Gauntlet => self.gauntlet(),
            _ => self.leader(),
        };
        let (done, planned) = (grouped(self.deals), counted(self.contest.deals, "deal"));
        Some(if self.partial { format!("After {done} of {planned}: {figures}") } else { figures })
    }

    fn self_play(&self) -> String {
        format!(
            "The first seat wins {} of games; an even share is {}.",
            PERCENT.estimate(&self.seats()[0].win_rate),
            PERCENT.number(self.even_share())
        )
    }

    /// The entrant with the highest win rate; of equals, the first.
    fn best(&self) -> Entrant {
        let rate = |entrant| self.entrant(entrant).win_rate.mean.unwrap_or(-1.0);
        let better = |best, other| if rate(other) > rate(best) { other } else { best };
        self.contest.field.entrants().fold(Entrant(0), better)
    }

    /// As `wins 60.0% (..) of its games, where an even share is 50.0%`.
    fn wins(&self, entrant: Entrant) -> String {
        let seats = match self.contest.schedule.seats_of(entrant) {
            1 => String::new(),
            seats => format!(" in each of its {seats} seats"),
        };
        let (rate, even) =
            (PERCENT.estimate(&self.entrant(entrant).win_rate), PERCENT.number(self.even_share()));
        format!("wins {rate} of its games{seats}, where an even share is {even}")
    }

    fn duel(&self) -> String {
        let best = self.best();
        let leader = self.entrant(best);
        let mut text = format!("{} {}.", leader.name, self.wins(best));
        if leader.margin.mean.is_some() {
            text += &format!(
                " Its margin is {} points.",
                Unit::POINTS.signed().estimate(&leader.margin)
            );
        }
        // From the win rate and not the fitted ratings, whose interval is far wider near a sweep.
        let seats =
            [best, Entrant(1 - best.0)].map(|one| self.contest.schedule.seats_of(one) as f64);
        let lead = leader
            .win_rate
            .map(|share| 400.0 * libm::log10(share * seats[1] / (1.0 - share * seats[0])));
        if lead.mean.is_some() && !self.ratings.swept {
            text += &format!(" That win rate is a lead of {} Elo.", ELO.estimate(&lead));
        }
        text
    }

    fn sequential(&self, test: &Test) -> String {
        let first = self.contest.field.name(Entrant(0));
        let ([lower, upper], [alpha, beta]) =
            (test.elo, test.errors.map(|rate| PERCENT.resolving(rate).number(rate)));
        format!(
            "The sequential test passes a true lead of {lower} at most {alpha} of the time, and fails a true lead \
             of {upper} at most {beta} of the time. {first} {}.",
            self.wins(Entrant(0))
        )
    }

    fn gauntlet(&self) -> String {
        let (first, rivals) = (Entrant(0), self.contest.field.entrants().len() - 1);
        let (name, record) = (self.contest.field.name(first), self.record(first, rivals));
        format!("Head to head, {name} {}. In all it {}.", record.describe(), self.wins(first))
    }

    fn leader(&self) -> String {
        let (best, count) = (self.best(), self.contest.field.entrants().len());
        // The leader was picked after the fact, so any pair could have been the one looked at.
        let record = self.record(best, count * (count - 1) / 2);
        let (name, wins) = (self.contest.field.name(best), self.wins(best));
        let allowing =
            if record.unsure.is_empty() { "" } else { " and allowing for the number of pairs" };
        format!("{name} {wins}. Head to head{allowing}, it {}.", record.describe())
    }

    fn record(&self, one: Entrant, comparisons: usize) -> Record<'_> {
        let (field, mut record) = (&self.contest.field, Record::default());
        for rival in field.entrants().filter(|&rival| rival != one) {
            let list = match self.pair(one, rival, Confidence::among(comparisons)) {
                Some(pair) if pair.ahead.is_above(0.5) => &mut record.ahead,
                Some(pair) if pair.ahead.is_below(0.5) => &mut record.behind,
                Some(_) => &mut record.unsure,
                None => &mut record.unmet,
            };
            list.push(field.name(rival));
        }
        record
    }

    pub(super) fn extent(&self) -> Option<String> {
        let (tally, players) = (&self.tally, self.contest.game.players());
        let mut text =
            format!("{} on {}.", counted(tally.games, "game"), counted(self.deals, "deal"));
        if tally.ties.deals() > 0 {
            text += &format!(
                " The win was shared in {} of games, and a turn offered {} placements.",
                PERCENT.estimate(&tally.ties.per(players as f64).share(Confidence::SINGLE)),
                Unit::POINTS.estimate(&tally.placements.per(1.0).mean(Confidence::SINGLE))
            );
        }
        (self.deals > 0).then_some(text)
    }
}

/// One entrant's rivals, by how it did against them.
#[derive(Default)]
struct Record<'a> {
    ahead: Vec<&'a str>,
    behind: Vec<&'a str>,
    unsure: Vec<&'a str>,
    unmet: Vec<&'a str>,
}

impl Record<'_> {
    fn describe(&self) -> String {
        let parts = [
            ("is ahead of", &self.ahead),
            ("is behind", &self.behind),
            ("cannot be told from", &self.unsure),
            ("has not met", &self.unmet),
        ];
        let parts = parts.iter().filter(|(_, names)| !names.is_empty());
        parts
            .map(|(verb, names)| format!("{verb} {}", listed(names)))
            .collect::<Vec<_>>()
            .join("; it ")
    }
}

/// As `a, b and c`. A long list is only counted.
pub(super) fn listed(names: &[&str]) -> String {
    match names {
        [] | [_] => names.concat(),
        _ if names.len() > 6 => format!("{} bots", names.len()),
        [first @ .., last] => format!("{} and {last}", first.join(", ")),
    }
}
