//! How a match was measured, what it does not show, and what looks wrong in it.

use crate::studies::Resolved;
use crate::studies::versus::{FORFEITS_FOLDER, Format, Standings};
use crate::words::{Unit, counted, grouped};

pub(super) fn extent(standings: &Standings) -> Option<String> {
    let Standings { tally, deals, .. } = standings;
    let mut text = format!("{} on {}.", counted(tally.games, "game"), counted(*deals, "deal"));
    if tally.ties.deals() > 0 {
        text += &format!(
            " The win was shared in {} of games, and a turn offered {} placements.",
            Unit::PERCENT.estimate(&standings.ties()),
            Unit::POINTS.estimate(&standings.placements())
        );
    }
    (*deals > 0).then_some(text)
}

pub(super) fn method(standings: &Standings) -> Vec<String> {
    let programme = &standings.programme;
    let tables = grouped(programme.schedule.tables());
    let turns = format!("deals go in turn to the {tables} choices of {} bots", programme.players);
    let format = match programme.schedule.format {
        Format::OneTable => None,
        Format::RoundRobin => Some(format!("A round robin: {turns}.")),
        Format::Gauntlet => Some(format!("A gauntlet: {turns} that include the first.")),
    };
    let always = "Each deal is played in every rotation of the seats, and intervals (95%) are over deals. \
        A win shared by k players counts 1/k. Margin is a score minus the mean of the others. \
        Identical bots share one estimate.";
    let ratings = "Ratings and seat effects are fitted together, in Elo points above the average bot and seat. \
        Where the answer weighs three or more bots head to head, it allows for the number of comparisons.";
    let ratings = (!programme.is_self_play()).then(|| ratings.to_owned());
    format.into_iter().chain([always.to_owned()]).chain(ratings).collect()
}

pub(super) fn caveats(standings: &Standings, resolved: &Resolved) -> Vec<String> {
    let caveats = [
        (
            standings.programme.decision(&standings.tally).is_some(),
            "The match stopped when its test was decided, so its estimates lean towards that decision and \
             their intervals are optimistic. To measure a lead, play a fixed number of deals.",
        ),
        (
            standings.programme.schedule.format == Format::Gauntlet,
            "In a gauntlet the bots do not all meet the same rivals: compare them by Elo, not by win rate.",
        ),
        (
            resolved.has_outside_bots(),
            "Outside bots can break repeatability: the same experiment may give other results if one of \
             them keeps time, remembers games or has randomness of its own.",
        ),
    ];
    caveats.into_iter().filter(|caveat| caveat.0).map(|caveat| caveat.1.to_owned()).collect()
}

pub(super) fn warnings(standings: &Standings) -> Vec<String> {
    let Standings { programme, tally, ratings, .. } = standings;
    let mut warnings = Vec::new();
    for (name, totals) in programme.names.iter().zip(&tally.entrants) {
        if totals.forfeits > 0 {
            let deals = totals.performance.wins.deals();
            warnings.push(format!(
                "{name} forfeited {}, counted as lost. Scores and margins leave out {} of its {}. \
                 Records and causes are in `{FORFEITS_FOLDER}` in the results folder.",
                counted(totals.forfeits, "game"),
                grouped(deals - totals.score.deals()),
                counted(deals, "deal"),
            ));
        }
    }
    let tables = programme.schedule.tables();
    if (1..tables).contains(&standings.deals) {
        warnings.push(format!(
            "Only {} of the {} tables have played: a whole round takes that many deals.",
            grouped(standings.deals),
            grouped(tables)
        ));
    }
    if ratings.swept {
        let swept = "Some bots never took a win from the rest, so the gap in Elo to them may be any \
                     amount larger than shown.";
        warnings.push(swept.to_owned());
    }
    for found in &ratings.contradictions {
        warnings.push(format!(
            "The ratings do not describe every pair: of the wins that went to {name} or {rival} when they \
             met, {name} took {}, where the ratings predict {}. Go by the head-to-head table.",
            Unit::PERCENT.number(found.observed),
            Unit::PERCENT.number(found.predicted),
            name = programme.names[found.entrant],
            rival = programme.names[found.rival],
        ));
    }
    warnings
}
