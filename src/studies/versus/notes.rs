//! How a match was measured, what it does not show, and what looks wrong in it.

use super::forfeits::FOLDER;
use super::schedule::Format;
use super::standings::Standings;
use crate::arena::Entrant;
use crate::games::Studied;
use crate::words::{Unit, counted, grouped};

impl<G: Studied> Standings<'_, G> {
    pub(super) fn method(&self) -> Vec<String> {
        let (schedule, players) = (&self.contest.schedule, self.contest.game.players());
        let tables = grouped(schedule.tables());
        let format = match schedule.format {
            Format::OneTable => None,
            Format::RoundRobin => Some(format!(
                "A round robin: deals go in turn to the {tables} choices of {players} bots."
            )),
            Format::Gauntlet => Some(format!(
                "A gauntlet: deals go in turn to the {tables} choices of {players} bots that include the first."
            )),
        };
        let always = "Each deal is played in every rotation of the seats, and intervals (95%) are over deals. \
            A win shared by k players counts 1/k. Margin is a score minus the mean of the others. \
            Identical bots share one estimate.";
        let ratings = "Ratings and seat effects are fitted together, in Elo points above the average bot and seat. \
            Where the answer weighs three or more bots head to head, it allows for the number of comparisons.";
        let ratings = (!self.is_self_play()).then(|| ratings.to_owned());
        format.into_iter().chain([always.to_owned()]).chain(ratings).collect()
    }

    pub(super) fn caveats(&self) -> Vec<String> {
        let contest = self.contest;
        let caveats = [
            (
                contest.decision(&self.tally).is_some(),
                "The match stopped when its test was decided, so its estimates lean towards that decision and \
                 their intervals are optimistic. To measure a lead, play a fixed number of deals.",
            ),
            (
                contest.schedule.format == Format::Gauntlet,
                "In a gauntlet the bots do not all meet the same rivals: compare them by Elo, not by win rate.",
            ),
            (
                contest.field.has_outside_bots(),
                "Outside bots can break repeatability: the same experiment may give other results if one of \
                 them keeps time, remembers games or has randomness of its own.",
            ),
        ];
        let own = caveats.into_iter().filter(|caveat| caveat.0).map(|caveat| caveat.1.to_owned());
        own.chain(contest.game.caveats()).collect()
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        let (field, tables) = (&self.contest.field, self.contest.schedule.tables());
        let mut warnings: Vec<String> =
            field.entrants().filter_map(|entrant| self.forfeits(entrant)).collect();
        if (1..tables).contains(&self.deals) {
            warnings.push(format!(
                "Only {} of the {} tables have played: a whole round takes that many deals.",
                grouped(self.deals),
                grouped(tables)
            ));
        }
        if self.ratings.swept {
            warnings.push(
                "Some bots never took a win from the rest, so the gap in Elo to them may be any amount larger than shown."
                    .to_owned(),
            );
        }
        warnings.extend(self.ratings.contradictions.iter().map(|found| {
            format!(
                "The ratings do not describe every pair: of the wins that went to {name} or {rival} when they \
                 met, {name} took {}, where the ratings predict {}. Go by the head-to-head table.",
                Unit::PERCENT.number(found.observed),
                Unit::PERCENT.number(found.predicted),
                name = field.name(Entrant(found.entrant as u16)),
                rival = field.name(Entrant(found.rival as u16)),
            )
        }));
        warnings
    }

    fn forfeits(&self, entrant: Entrant) -> Option<String> {
        let results = &self.tally.entrants[entrant.index()];
        (results.forfeits > 0).then(|| {
            format!(
                "{} forfeited {}, counted as lost. Scores and margins leave out {} of its {}. \
                 Records and causes are in `{FOLDER}` in the results folder.",
                self.contest.field.name(entrant),
                counted(results.forfeits, "game"),
                grouped(results.performance.wins.deals() - results.score.deals()),
                counted(results.performance.wins.deals(), "deal"),
            )
        })
    }
}
