//! What a match shows, in words.

use super::ELO;
use crate::arena::Entrant;
use crate::games::phrases;
use crate::report::findings::{TOO_FEW, opening};
use crate::stats::{Accepted, Comparison, Confidence, Estimate, Sprt, Verdict};
use crate::studies::versus::{Format, Standings};
use crate::words::{MOST_LISTED, Unit, capital, comma_list, counted, grouped, rough};

const PERCENT: Unit = Unit::PERCENT;
const FIRST: Entrant = Entrant(0);

/// The opening sentence, then its figures with their intervals.
pub(crate) fn answer(standings: &Standings) -> Vec<String> {
    if standings.deals == 0 {
        return vec!["The match stopped before any deal was finished, so it shows nothing.".into()];
    }
    let programme = &standings.programme;
    let worded: Vec<String> = programme.names.iter().map(|name| phrases::bot(name)).collect();
    let placed = programme.entrants().map(|entrant| match entrant.index() {
        0 => "the first bot".to_owned(),
        1 => "the second bot".to_owned(),
        at => format!("bot {}", at + 1),
    });
    let are_distinct = worded.iter().enumerate().all(|(at, name)| !worded[..at].contains(name));
    let (mut wordings, mut figures) = Teller { standings, called: worded }.tell();
    if !are_distinct {
        wordings.clear();
    }
    let (by_place, _) = Teller { standings, called: placed.collect() }.tell();
    wordings.extend(by_place.iter().map(|wording| capital(wording)));
    if standings.partial {
        let planned = counted(programme.deals, "deal");
        figures = format!("After {} of {planned}: {figures}", grouped(standings.deals));
    }
    vec![opening(standings.partial, wordings), figures]
}

/// Wordings of the opening sentence from the fullest to the barest, and the figures behind it.
type Told = (Vec<String>, String);

struct Teller<'a> {
    standings: &'a Standings,
    /// What the opening sentence calls each entrant.
    called: Vec<String>,
}

impl Teller<'_> {
    fn tell(&self) -> Told {
        let programme = &self.standings.programme;
        match (programme.test, self.called.len()) {
            (_, 1) => self.self_play(),
            (Some(test), _) => self.sequential(&test),
            (None, 2) => self.duel(),
            _ if programme.schedule.format == Format::Gauntlet => self.gauntlet(),
            _ => self.round_robin(),
        }
    }

    fn self_play(&self) -> Told {
        let name = &self.called[0];
        let rate = self.standings.seats()[0].win_rate;
        let even = self.even_share();
        let figures = format!(
            "The first seat wins {} of games; an even share is {even}.",
            PERCENT.estimate(&rate)
        );
        let compared = match self.against_even(&rate) {
            Verdict::Higher => "more than",
            Verdict::Lower => "less than",
            _ if is_loose(rate) => {
                let doubt =
                    format!("{TOO_FEW} whether moving first matters with {name} in every seat.");
                return (vec![doubt], figures);
            }
            _ => "not clearly different from",
        };
        let wording = format!(
            "With {name} in every seat, the first player wins {} of games, {compared} an even share of {even}.",
            PERCENT.mean(&rate)
        );
        (vec![wording], figures)
    }

    fn duel(&self) -> Told {
        let standings = self.standings;
        let best = standings.leader();
        let other = Entrant(1 - best.0);
        let leader = standings.entrant(best);
        let mut figures = format!("{} {}.", leader.name, self.wins(best));
        if leader.margin.mean.is_some() {
            let margin = Unit::POINTS.signed().estimate(&leader.margin);
            figures += &format!(" Its margin is {margin} points.");
        }
        // From the win rate and not the fitted ratings, whose interval is far wider near a sweep.
        let seats = [best, other].map(|one| standings.programme.schedule.seats_of(one) as f64);
        let odds = |share: f64| share * seats[1] / (1.0 - share * seats[0]);
        let lead = leader.win_rate.map(|share| 400.0 * libm::log10(odds(share)));
        if lead.mean.is_some() && !standings.ratings.swept {
            figures += &format!(" That win rate is a lead of {} Elo.", ELO.estimate(&lead));
        }

        let [name, rival] = [best, other].map(|one| &self.called[one.index()]);
        if self.against_even(&leader.win_rate) != Verdict::Higher {
            let wins = match leader.win_rate {
                Estimate { low: Some(low), high: Some(high), .. } => {
                    format!("wins between {} and {}", PERCENT.number(low), PERCENT.number(high))
                }
                rate => format!("won {}", PERCENT.mean(&rate)),
            };
            let doubt = if is_loose(leader.win_rate) { TOO_FEW } else { "These games do not show" };
            let bare = format!(
                "{doubt} whether {name} or {rival} is stronger: the former {wins} of games"
            );
            let full = format!("{bare}, where even is {}.", self.even_share());
            return (vec![full, bare + "."], figures);
        }
        let start = match standings.entrant(other).forfeits {
            0 => format!("{name} is stronger than {rival}: it wins"),
            _ => format!("{name} beats {rival}, forfeits included: it wins"),
        };
        let mut wordings = self.ending_in_wins(&start, best);
        let leads = Comparison::POINTS.direction(&leader.margin) == Verdict::Higher;
        if let Some(lead) = leader.margin.mean.filter(|_| leads) {
            let full = wordings[0].trim_end_matches('.');
            wordings.insert(0, format!("{full}, and leads by about {} points.", rough(lead)));
        }
        (wordings, figures)
    }

    fn sequential(&self, test: &Sprt) -> Told {
        let Standings { programme, tally, .. } = self.standings;
        let lead = format!("the lead of {} over {}", self.called[0], self.called[1]);
        let [lower, upper] = test.elo;
        let decision = match programme.decision(tally) {
            Some(Accepted::Upper) => format!("The test is passed: {lead} is more than {lower} Elo"),
            Some(Accepted::Lower) => {
                format!("The test is failed: {lead}, if any, is less than {upper} Elo")
            }
            None => format!("The test is undecided: {lead} may be {lower} Elo or {upper}"),
        };
        // A match that stops when it is decided flatters its own rate, so that is told as a count.
        let rate = PERCENT.mean(&self.standings.entrant(FIRST).win_rate);
        let games = counted(tally.games, "game");
        let full = format!("{decision}; the former won {rate} of these {games}.");
        let [alpha, beta] = test.errors.map(|rate| PERCENT.resolving(rate).number(rate));
        let figures = format!(
            "The sequential test passes a true lead of {lower} at most {alpha} of the time, and fails a true lead \
             of {upper} at most {beta} of the time. {} {}.",
            programme.name(FIRST),
            self.wins(FIRST)
        );
        (vec![full, decision + "."], figures)
    }

    fn gauntlet(&self) -> Told {
        let name = &self.called[0];
        let rivals = self.called.len() - 1;
        let record = Record::new(self.standings, FIRST, rivals);
        let first = self.standings.entrant(FIRST);
        let figures = format!(
            "Head to head, {} {}. In all it {}.",
            first.name,
            record.describe(),
            self.wins(FIRST)
        );
        let result = match (record.ahead.len(), record.behind.len()) {
            (0, 0) if is_loose(first.win_rate) => {
                let doubt = format!("{TOO_FEW} whether {name} beats any of its {rivals} rivals.");
                return (vec![doubt], figures);
            }
            (0, 0) => format!("is not clearly ahead of or behind any of its {rivals} rivals"),
            (ahead, _) if ahead == rivals => format!("beats each of its {rivals} rivals"),
            (_, behind) if behind == rivals => format!("loses to each of its {rivals} rivals"),
            (ahead, 0) => format!("clearly beats {ahead} of its {rivals} rivals"),
            (0, behind) => format!("clearly loses to {behind} of its {rivals} rivals"),
            (ahead, behind) => {
                format!("clearly beats {ahead} of its {rivals} rivals and loses to {behind}")
            }
        };
        (self.ending_in_wins(&format!("{name} {result}: it wins"), FIRST), figures)
    }

    fn round_robin(&self) -> Told {
        let best = self.standings.leader();
        let leader = self.standings.entrant(best);
        let name = &self.called[best.index()];
        let count = self.called.len();
        // The leader was picked after the fact, so any pair could have been the one looked at.
        let record = Record::new(self.standings, best, count * (count - 1) / 2);
        let start = if record.ahead.len() == count - 1 {
            format!("{name} is the strongest of the {count} bots: it beats each, and wins")
        } else if is_loose(leader.win_rate) {
            format!("{TOO_FEW} which of the {count} bots is the strongest; {name} won most here:")
        } else {
            format!("No one of the {count} bots is clearly the strongest; {name} won most here:")
        };
        let allowing =
            if record.unsure.is_empty() { "" } else { " and allowing for the number of pairs" };
        let wins = self.wins(best);
        let figures =
            format!("{} {wins}. Head to head{allowing}, it {}.", leader.name, record.describe());
        (self.ending_in_wins(&start, best), figures)
    }

    fn even_share(&self) -> String {
        PERCENT.number(self.standings.programme.even_share())
    }

    fn against_even(&self, win_rate: &Estimate) -> Verdict {
        Comparison::SHARE.against(self.standings.programme.even_share()).direction(win_rate)
    }

    /// A sentence that goes on from `start` to a win rate, with and without the even share.
    fn ending_in_wins(&self, start: &str, entrant: Entrant) -> Vec<String> {
        let seats = self.standings.programme.schedule.seats_of(entrant);
        let each = if seats > 1 { " a seat" } else { "" };
        let rate = PERCENT.mean(&self.standings.entrant(entrant).win_rate);
        let bare = format!("{start} {rate} of games{each}");
        vec![format!("{bare}, where an even share is {}.", self.even_share()), bare + "."]
    }

    /// As `wins 60.0% (..) of its games, where an even share is 50.0%`.
    fn wins(&self, entrant: Entrant) -> String {
        let seats = match self.standings.programme.schedule.seats_of(entrant) {
            1 => String::new(),
            seats => format!(" in each of its {seats} seats"),
        };
        let rate = PERCENT.estimate(&self.standings.entrant(entrant).win_rate);
        format!("wins {rate} of its games{seats}, where an even share is {}", self.even_share())
    }
}

/// Whether `win_rate` is known too loosely for "no clear difference" to be an answer.
fn is_loose(win_rate: Estimate) -> bool {
    Comparison::SHARE.is_loose(win_rate.reach())
}

/// One entrant's rivals, by how it did against them.
#[derive(Default)]
struct Record {
    ahead: Vec<String>,
    behind: Vec<String>,
    unsure: Vec<String>,
    unmet: Vec<String>,
}

impl Record {
    fn new(standings: &Standings, one: Entrant, comparisons: usize) -> Self {
        let mut record = Self::default();
        for rival in standings.programme.entrants().filter(|&rival| rival != one) {
            let pair = standings.pair(one, rival, Confidence::among(comparisons));
            let list = match pair.map(|pair| Comparison::SHARE.against(0.5).direction(&pair.ahead))
            {
                Some(Verdict::Higher) => &mut record.ahead,
                Some(Verdict::Lower) => &mut record.behind,
                Some(_) => &mut record.unsure,
                None => &mut record.unmet,
            };
            list.push(standings.programme.name(rival).to_owned());
        }
        record
    }

    fn describe(&self) -> String {
        let parts = [
            ("is ahead of", &self.ahead),
            ("is behind", &self.behind),
            ("cannot be told from", &self.unsure),
            ("has not met", &self.unmet),
        ];
        let parts = parts.iter().filter(|(_, names)| !names.is_empty());
        let parts: Vec<_> =
            parts.map(|(verb, names)| format!("{verb} {}", listed(names))).collect();
        parts.join("; it ")
    }
}

/// As `a, b and c`. A long list is only counted.
pub(super) fn listed(names: &[String]) -> String {
    if names.len() > MOST_LISTED { format!("{} bots", names.len()) } else { comma_list(names) }
}
