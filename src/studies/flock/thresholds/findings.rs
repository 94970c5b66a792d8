//! Which thresholds are best, and how sure that is.

use serde::Serialize;
use serde_json::json;

use super::{Sweep, SweepTally};
use crate::arena::Played;
use crate::game::Game;
use crate::stats::{Confidence, Covariance, Estimate};
use crate::studies::findings::{Axis, Chart, Findings, Plot, Series, Table, Unit, grouped, row};
use crate::studies::flock::duels::{margin_scale, standing};
use crate::studies::flock::flocks_score_nothing;
use crate::studies::performance::Strength;

/// With so many deals, margins that never differed are not put down to having too few.
const ENOUGH_DEALS: u64 = 30;

#[derive(Serialize)]
struct Row {
    herd_at: usize,
    #[serde(flatten)]
    standing: Strength,
    /// In margin, against the truly best threshold.
    cost: Estimate,
    points_per_flock: Estimate,
    lost_to_wolves: Estimate,
    left_at_end: Estimate,
}

/// Multiple comparisons with the best (Hsu). The intervals of all thresholds against the truly
/// best one hold at once. Which one that is stays unknown, so each claim allows for any that the
/// deals leave possible; picking the best seen therefore does not flatter it.
struct Ranking<'a> {
    margins: &'a Covariance,
    count: usize,
    scale: f64,
}

impl Ranking<'_> {
    /// The margin of the threshold at place `a` minus that of the one at `b`.
    fn lead(&self, a: usize, b: usize) -> Estimate {
        if a == b {
            return Estimate::exact(0.0);
        }
        self.margins.difference(a, b).per(self.scale).mean(Confidence::among(self.count - 1))
    }

    /// The lowest of those with the highest margin; `None` without a deal.
    fn best(&self) -> Option<usize> {
        let better =
            |best, other| if self.lead(other, best).mean > Some(0.0) { other } else { best };
        (self.margins.deals() > 0).then(|| (0..self.count).fold(0, better))
    }

    /// Those whose margin is level with that of the one at `best`, which is among them.
    fn level_with(&self, best: usize) -> Vec<usize> {
        (0..self.count).filter(|&at| self.lead(at, best).mean == Some(0.0)).collect()
    }

    /// Those that may be the truly best, since no other is shown to beat them.
    fn near_best(&self) -> Vec<usize> {
        let beaten = |own| (0..self.count).any(|other| self.lead(other, own).is_above(0.0));
        (0..self.count).filter(|&own| !beaten(own)).collect()
    }

    /// How far the margin of one threshold is below that of the truly best, which is in `near`.
    fn cost(&self, at: usize, near: &[usize]) -> Estimate {
        let leads: Vec<Estimate> = near.iter().map(|&best| self.lead(best, at)).collect();
        Estimate {
            mean: leads.iter().try_fold(0.0, |most, lead| Some(lead.mean?.max(most))),
            low: leads.iter().map(|lead| lead.low.unwrap_or(0.0).max(0.0)).reduce(f64::min),
            high: leads.iter().try_fold(0.0, |most, lead| Some(lead.high?.max(most))),
        }
    }

    /// The highest cost of a pick from `near`; `None` if the deals set no bound.
    fn most_at_stake(&self, near: &[usize]) -> Option<f64> {
        near.iter().try_fold(0.0, |most, &at| Some(self.cost(at, near).high?.max(most)))
    }
}

/// Rising numbers as `3, 5 to 8`.
fn in_runs(numbers: &[usize]) -> String {
    let runs = numbers.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first} to {last}"),
        _ => run[0].to_string(),
    });
    runs.collect::<Vec<_>>().join(" or ")
}

/// `best` has all the thresholds with the highest margin seen.
fn verdict(best: &[usize], near: &[usize], cost: Option<f64>, deals: u64) -> String {
    let range = in_runs(near);
    let seen = match best {
        [best] => format!("The best seen was {best}."),
        _ if best == near => "All did equally well.".to_owned(),
        _ => format!("The best seen was a tie: {}.", in_runs(best)),
    };
    match cost {
        _ if near.len() == 1 => {
            format!("Herd at {range} sheep or more: that beats every other fixed threshold tried.")
        }
        Some(cost) => format!(
            "Herd once the flock has {range} sheep: these thresholds cannot be told apart, and a \
             wrong pick among them costs at most {} points a game. {seen}",
            Unit::POINTS.number((cost * 100.0).ceil() / 100.0)
        ),
        None if deals >= ENOUGH_DEALS => format!(
            "Herd once the flock has {range} sheep: these thresholds cannot be told apart, and \
             between some the choice made no difference in any deal. {seen}"
        ),
        None => format!(
            "There are too few deals to choose among thresholds {range}, or to say what a wrong \
             pick costs. {seen}"
        ),
    }
}

impl Sweep<'_> {
    /// Adds its findings, and returns the best threshold if a deal was played.
    pub(in crate::studies::flock) fn report(
        &self,
        played: &Played<SweepTally>,
        findings: &mut Findings,
    ) -> Option<u16> {
        let (study, tally) = (self.study, &played.tally);
        let (count, players) = (usize::from(study.plan.up_to), study.game.players());
        let ranking = Ranking { margins: &tally.margins, count, scale: margin_scale(&study.game) };
        let (best, near) = (ranking.best(), ranking.near_best());
        let cost = ranking.most_at_stake(&near);
        let rows: Vec<Row> =
            (0..count).map(|at| self.row(tally, at, ranking.cost(at, &near))).collect();
        let near: Vec<usize> = near.iter().map(|at| at + 1).collect();
        let level = best.map_or(Vec::new(), |best| ranking.level_with(best));
        let level: Vec<usize> = level.iter().map(|at| at + 1).collect();
        let best = best.map(|at| at + 1);
        let no_flocks = rows.iter().all(|row| row.points_per_flock.mean.is_none());
        let games = played.deals * (count * players) as u64;
        findings.answer.push(best.map_or("No deal was finished.".to_owned(), |_| {
            let (bot, against) = (&study.bot.name, &study.against.name);
            let (games, deals) = (grouped(games), grouped(played.deals));
            let verdict = if flocks_score_nothing(&study.game) {
                "The choice makes no difference: under these rules a flock scores nothing."
                    .to_owned()
            } else if no_flocks {
                format!("The choice made no difference: {bot} never placed its shepherd.")
            } else {
                verdict(&level, &near, cost, played.deals)
            };
            format!(
                "{verdict} This is from {games} games on {deals} deals, {bot} against {against}."
            )
        }));
        if best == Some(count) && near.len() < count {
            let advice = "set `up_to` in an experiment file to try higher ones";
            findings.warnings.push(format!("the best threshold is the highest tried; {advice}"));
        }
        findings.summary = json!({
            "deals": played.deals,
            "games": games,
            "thresholds": rows,
            "best_herd_at": best,
            "level_with_best": level,
            "near_best": near,
            "near_best_cost": cost,
        });
        findings.tables.push(table(&rows, 1.0 / players as f64));
        findings.charts.extend(charts(&rows, 1.0 / players as f64));
        findings.method.push(format!(
            "Each threshold takes every seat in turn on the same deals, and intervals (95%) are \
             over deals. A win shared by k players counts 1/k. Margin is a score minus the mean of \
             the others. Thresholds are compared by their margins deal by deal, with intervals \
             that hold at once for all {} comparisons with the truly best, whichever that is. A \
             flock is one stay of a shepherd on the board.",
            count - 1
        ));
        findings.partial |= played.partial;
        best.map(|best| best as u16)
    }

    fn row(&self, tally: &SweepTally, at: usize, cost: Estimate) -> Row {
        let (study, level) = (self.study, Confidence::SINGLE);
        let threshold = tally.thresholds.get(at).cloned().unwrap_or_default();
        Row {
            herd_at: at + 1,
            standing: standing(&threshold.results, &study.game, [&self.bots[at], &study.against]),
            cost,
            points_per_flock: threshold.points.per(1.0).mean(level),
            lost_to_wolves: threshold.lost_to_wolves.per(1.0).share(level),
            left_at_end: threshold.left_at_end.per(1.0).share(level),
        }
    }
}

fn table(rows: &[Row], even: f64) -> Table {
    Table::new("thresholds", "Herd at N sheep or more")
        .note(format!("An even share of the wins is {}.", Unit::PERCENT.number(even)))
        .count("herd_at", "N")
        .estimate("win_rate", "Win rate", Unit::PERCENT)
        .number("even_share", "Even", Unit::PERCENT)
        .detail()
        .estimate("margin", "Margin", Unit::POINTS.signed())
        .estimate("cost", "Cost against the best", Unit::POINTS)
        .detail()
        .estimate("points_per_flock", "Points a flock", Unit::POINTS)
        .estimate("lost_to_wolves", "Lost to wolves", Unit::PERCENT)
        .estimate("left_at_end", "Left at the end", Unit::PERCENT)
        .rows(rows.iter().map(|row| {
            row![
                row.herd_at,
                row.standing.win_rate,
                even,
                row.standing.margin,
                row.cost,
                row.points_per_flock,
                row.lost_to_wolves,
                row.left_at_end
            ]
        }))
}

fn charts(rows: &[Row], even: f64) -> [Chart; 2] {
    let curve = |value: fn(&Row) -> Estimate| Plot::Curves {
        x: Axis::new("Herd at this many sheep", Unit::WHOLE),
        series: vec![Series::new("", rows.iter().map(|row| (row.herd_at as f64, value(row))))],
    };
    let margin = Axis::new("Margin in points", Unit::POINTS.signed());
    let wins = Axis::new("Win rate", Unit::PERCENT);
    [
        Chart::new("thresholds", "Margin by threshold", margin, curve(|row| row.standing.margin))
            .reference(0.0, "level"),
        Chart::new(
            "threshold-wins",
            "Win rate by threshold",
            wins,
            curve(|row| row.standing.win_rate),
        )
        .reference(even, "even share"),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::Seed;

    #[test]
    fn the_true_best_is_near_best_and_no_pick_costs_more_than_stated() {
        let means = [0, 28, 30, 29, 27, 0];
        let mut held = 0;
        for trial in 0..200 {
            let (mut rng, mut margins) = (Seed::new(trial).rng(), Covariance::default());
            (0..100).for_each(|_| margins.add(&means.map(|mean| mean + i64::from(rng.below(40)))));
            let ranking = Ranking { margins: &margins, count: means.len(), scale: 1.0 };
            let near = ranking.near_best();
            let worst = near.iter().map(|&at| 30 - means[at]).max().unwrap();
            assert!(!near.contains(&0) && !near.contains(&5));
            held +=
                u32::from(near.contains(&2) && Some(worst as f64) <= ranking.most_at_stake(&near));
        }
        assert!(held >= 190, "{held}");
    }

    #[test]
    fn a_range_with_a_gap_is_not_worded_as_one_run() {
        assert_eq!(in_runs(&[3, 5, 6, 7]), "3 or 5 to 7");
    }
}
