//! Which thresholds are best, and how sure that is.

use serde::Serialize;
use serde_json::json;

use super::{Sweep, SweepTally};
use crate::arena::Played;
use crate::game::Game;
use crate::report::findings::precision::{self, TOO_FEW};
use crate::report::findings::{Axis, Chart, Findings, Gallery, Plot, Series, Table, opening, row};
use crate::stats::{Confidence, Covariance, Estimate};
use crate::studies::flock::duels::{margin_scale, standing};
use crate::studies::flock::flocks_score_nothing;
use crate::studies::performance::Strength;
use crate::words::{Unit, grouped, phrases, rough_limit};

/// With so many deals, margins that never differed are not put down to having too few.
const ENOUGH_DEALS: u64 = 30;
/// A choice of so few sizes is advice, whatever a wrong pick among them costs.
const FEW_SIZES: usize = 3;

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

/// What the fixed thresholds came to.
pub(in crate::studies::flock) struct Verdict {
    pub(in crate::studies::flock) best: u16,
    /// When to herd, if the deals say.
    pub(in crate::studies::flock) advice: Option<String>,
    pub(in crate::studies::flock) has_too_few_games: bool,
}

/// Whether many thresholds are left in `near`, and a wrong pick among them may `cost` much.
fn has_too_few_games(near: &[usize], count: usize, cost: Option<f64>, deals: u64) -> bool {
    let is_narrow = near.len() == 1 || near.len() < count && near.len() <= FEW_SIZES;
    let never_differed = cost.is_none() && deals >= ENOUGH_DEALS;
    !is_narrow && !never_differed && precision::is_loose(cost, precision::POINTS)
}

/// When to herd, if the deals rule out any of the `count` thresholds. `near` are those left.
fn advice(near: &[usize], count: usize) -> Option<String> {
    let range = Some(in_runs(near)).filter(|range| range.split(' ').count() <= 5)?;
    (near.len() < count).then(|| format!("Grow a flock until it has {range} sheep, then herd"))
}

fn openings(near: &[usize], count: usize, cost: Option<f64>, deals: u64) -> Vec<String> {
    if count == 1 {
        return vec!["Only herding at 1 sheep was tried, so no size is shown to be best.".into()];
    }
    if has_too_few_games(near, count, cost, deals) {
        let stake = cost.map_or(String::new(), |cost| {
            format!(": a wrong pick could still cost {} points a game", rough_limit(cost))
        });
        return vec![format!("{TOO_FEW} when to herd{stake}.")];
    }
    let range = format!("{} to {}", near[0], near[near.len() - 1]);
    let unsure = format!("These deals single out no best size to herd at from {range} sheep");
    let result = match cost {
        _ if near.len() == 1 => "that beats every other fixed size tried".to_owned(),
        Some(cost) => {
            format!("a wrong pick among them costs at most {} points a game", rough_limit(cost))
        }
        None => "between some, the choice made no difference in any deal".to_owned(),
    };
    advice(near, count)
        .into_iter()
        .chain([unsure])
        .map(|start| format!("{start}: {result}."))
        .collect()
}

/// `best` has all the thresholds with the highest margin seen.
fn evidence(best: &[usize], near: &[usize], rows: &[Row], against: &str) -> String {
    let seen = match best {
        [best] => format!("The best size seen was {best}"),
        _ if best == near => "All did equally well".to_owned(),
        _ => format!("The best seen was a tie: {}", in_runs(best)),
    };
    let margin = Unit::POINTS.signed().estimate(&rows[best[0] - 1].standing.margin);
    let unsure = match near {
        [_] => String::new(),
        _ => format!(" The sizes {} cannot be told apart.", in_runs(near)),
    };
    format!("{seen}, with a margin of {margin} points against {against}.{unsure}")
}

impl Sweep<'_> {
    /// Adds its findings, and returns a verdict if a deal was played.
    pub(in crate::studies::flock) fn report(
        &self,
        played: &Played<SweepTally>,
        findings: &mut Findings,
    ) -> Option<Verdict> {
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
        let [bot, against] = [&study.bot.name, &study.against.name].map(|it| phrases::bot(it));
        findings.answer = match best {
            None => vec!["No deal was finished.".to_owned()],
            _ if flocks_score_nothing(&study.game) => {
                vec![
                    "The choice makes no difference: under these rules a flock scores nothing."
                        .to_owned(),
                ]
            }
            _ if no_flocks => {
                vec!["The choice made no difference: the bot never placed its shepherd.".to_owned()]
            }
            _ => vec![
                opening(played.partial, openings(&near, count, cost, played.deals)),
                evidence(&level, &near, &rows, &against),
            ],
        };
        findings.galleries = Gallery::of_own_sets(&study.game);
        findings.tested = vec![
            phrases::game(&study.game) + ".",
            format!(
                "The bot {bot} herded at each size from 1 to {count}, against {against}: {} games on {} deals.",
                grouped(games),
                grouped(played.deals)
            ),
        ];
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
        let has_too_few_games = has_too_few_games(&near, count, cost, played.deals);
        let advice = advice(&near, count).filter(|_| !no_flocks && !has_too_few_games);
        Some(Verdict { best: best? as u16, advice, has_too_few_games })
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
        .note(format!(
            "A margin is the score less the mean of the rivals'. An even share of the wins is {}.",
            Unit::PERCENT.number(even)
        ))
        .count("herd_at", "N")
        .estimate("win_rate", "Win rate", Unit::PERCENT)
        .number("even_share", "Even", Unit::PERCENT)
        .detail()
        .estimate("margin", "Margin", Unit::POINTS.signed())
        .estimate("cost", "Cost against the best", Unit::POINTS)
        .detail()
        .estimate("points_per_flock", "Points a flock", Unit::POINTS)
        .detail()
        .estimate("lost_to_wolves", "Lost to wolves", Unit::PERCENT)
        .estimate("left_at_end", "Left at the end", Unit::PERCENT)
        .detail()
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
    let margin = Axis::new("Points ahead of the rivals", Unit::POINTS.signed());
    let wins = Axis::new("Share of games won", Unit::PERCENT);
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
    fn advice_needs_few_sizes_left_or_little_at_stake() {
        let advises =
            |near: &[usize], cost| openings(near, 16, Some(cost), 500)[0].starts_with("Grow");
        let wide = [3, 4, 5, 6, 7];
        assert_eq!(
            [advises(&wide, 2.0), advises(&wide, 9.0), advises(&[4, 5], 9.0)],
            [true, false, true]
        );
    }

    #[test]
    fn a_range_with_a_gap_is_not_worded_as_one_run() {
        assert_eq!(in_runs(&[3, 5, 6, 7]), "3 or 5 to 7");
    }
}
