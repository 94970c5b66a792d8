//! When to herd, going by the fixed thresholds.

use serde_json::json;

use crate::games::phrases;
use crate::report::findings::{Axis, Chart, Findings, Plot, Series, TOO_FEW, Table, opening, row};
use crate::report::studies::strength::wins_chart;
use crate::stats::{Comparison, Estimate};
use crate::studies::flock::{FlockResults, ThresholdRow, Thresholds};
use crate::words::{Unit, grouped, rough, rough_limit};

/// With so many deals, margins that never differed are not put down to having too few.
const ENOUGH_DEALS: u64 = 30;

/// Rising numbers as `3, 5 to 8`.
fn in_runs(numbers: &[usize]) -> String {
    let runs = numbers.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first} to {last}"),
        _ => run[0].to_string(),
    });
    runs.collect::<Vec<_>>().join(" or ")
}

/// Whether many sizes may be the best, and a wrong pick among them may cost much.
pub(super) fn has_too_few_games(thresholds: &Thresholds) -> bool {
    let near = thresholds.near_best.len();
    let is_narrow = near == 1 || near < thresholds.rows.len() && thresholds.has_few_sizes();
    let never_differed = thresholds.near_best_cost.is_none() && thresholds.deals >= ENOUGH_DEALS;
    !is_narrow && !never_differed && Comparison::POINTS.is_loose(thresholds.near_best_cost)
}

pub(super) fn has_no_flocks(thresholds: &Thresholds) -> bool {
    thresholds.rows.iter().all(|row| row.points_per_flock.mean.is_none())
}

/// When to herd as a player would say it, from the fullest wording to the barest. There is none
/// unless the deals rule out some size. The bag alone says to herd at `exact`.
fn advice(thresholds: &Thresholds, exact: usize) -> Vec<String> {
    let Thresholds { near_best: near, rows, best_herd_at, .. } = thresholds;
    let Some(best) = best_herd_at.filter(|_| near.len() < rows.len()) else { return Vec::new() };
    let herd = format!("Herd at {}{best} sheep", if near.len() > 1 { "about " } else { "" });
    let by_the_bag = rows.get(exact - 1).filter(|_| !near.contains(&exact));
    let against_the_bag = by_the_bag.map(|row| {
        let habit = if exact > best { "waiting for" } else { "stopping at" };
        format!(
            "{herd}: {habit} {exact}, as the odds of the bag suggest, costs about {} points a game.",
            rough(row.cost.mean_or_zero())
        )
    });
    against_the_bag.into_iter().chain([format!("{herd}.")]).collect()
}

fn openings(thresholds: &Thresholds, exact: usize) -> Vec<String> {
    let near = &thresholds.near_best;
    let stake =
        thresholds.near_best_cost.map(|cost| format!("{} points a game", rough_limit(cost)));
    if thresholds.rows.len() == 1 {
        return vec!["Only herding at 1 sheep was tried, so no size is shown to be best.".into()];
    }
    if has_too_few_games(thresholds) {
        let stake = stake.map(|stake| format!(": a wrong pick could still cost {stake}"));
        return vec![format!("{TOO_FEW} when to herd{}.", stake.unwrap_or_default())];
    }
    let range = format!("{} to {}", near[0], near[near.len() - 1]);
    let result = match stake {
        Some(stake) => format!("a wrong pick among them costs at most {stake}"),
        None => "between some, the choice made no difference in any deal".to_owned(),
    };
    let unsure =
        format!("These deals single out no best size to herd at from {range} sheep: {result}.");
    [advice(thresholds, exact), vec![unsure]].concat()
}

fn evidence(thresholds: &Thresholds) -> String {
    let Thresholds { level_with_best: best, near_best: near, .. } = thresholds;
    let seen = match best[..] {
        [best] => format!("The best size seen was {best}"),
        _ if best == near => "All did equally well".to_owned(),
        _ => format!("The best seen was a tie: {}", in_runs(best)),
    };
    if near.len() == 1 {
        return format!("{seen}, and it beats every other fixed size tried.");
    }
    let stake = thresholds.near_best_cost.map_or(String::new(), |cost| {
        format!(", and none of them costs more than {} points a game", rough_limit(cost))
    });
    format!("{seen}. The sizes {} cannot be told apart{stake}.", in_runs(near))
}

pub(super) fn add(
    thresholds: &Thresholds,
    results: &FlockResults,
    players: usize,
    findings: &mut Findings,
) {
    let exact = results.exact[0].herd_at().into();
    let count = thresholds.rows.len();
    let against = phrases::bot(&results.against);
    findings.answer = if thresholds.best_herd_at.is_none() {
        vec!["No deal was finished.".to_owned()]
    } else if results.flocks_score_nothing {
        vec!["The choice makes no difference: under these rules a flock scores nothing.".into()]
    } else if has_no_flocks(thresholds) {
        vec!["The choice made no difference: the bot never placed its shepherd.".to_owned()]
    } else {
        vec![opening(thresholds.partial, openings(thresholds, exact)), evidence(thresholds)]
    };
    let most = thresholds.rows.iter().map(|row| row.deals).max().unwrap_or(0);
    let more = (most > thresholds.deals)
        .then(|| format!(", and up to {} for the best sizes", grouped(most)));
    findings.tested.push(format!(
        "The bot {} herded at each size from 1 to {count}, against {against}: {} games on {} deals{}.",
        phrases::bot(&results.bot),
        grouped(thresholds.games),
        grouped(thresholds.deals),
        more.unwrap_or_default()
    ));
    if thresholds.best_herd_at == Some(count) && thresholds.near_best.len() < count {
        let advice = "set `up_to` in an experiment file to try higher ones";
        findings.warnings.push(format!("the best threshold is the highest tried; {advice}"));
    }
    findings.summary = json!(thresholds);
    findings.tables.push(table(thresholds, 1.0 / players as f64));
    let curve = |value: fn(&ThresholdRow) -> Estimate| Plot::Curves {
        x: Axis::new("Herd at this many sheep", Unit::WHOLE),
        series: vec![Series::new(
            "",
            thresholds.rows.iter().map(|row| (row.herd_at as f64, value(row))),
        )],
    };
    let wins = curve(|row| row.standing.win_rate);
    let axis = Axis::new("Points lost a game", Unit::POINTS);
    findings.charts.extend([
        Chart::new(
            "thresholds",
            "What each size costs against the best",
            axis,
            curve(|row| row.cost),
        ),
        wins_chart("threshold-wins", "Win rate by threshold", wins, players),
    ]);
    findings.method.push(format!(
        "Each threshold takes every seat in turn on the same deals, and intervals (95%) are \
         over deals. A win shared by k players counts 1/k. Margin is a score minus the mean of \
         the others. Thresholds are compared by their margins deal by deal, with intervals \
         that hold at once for all {} comparisons with the truly best, whichever that is. \
         If more than three sizes may be the best, further rounds may play those on \
         new deals; the intervals allow for that. A \
         flock is one stay of a shepherd on the board.",
        count - 1
    ));
}

fn table(Thresholds { rows, near_best, .. }: &Thresholds, even: f64) -> Table {
    Table::new("thresholds", "Herd at N sheep or more")
        .note("The cost is in points a game, against the best fixed size.")
        .count("herd_at", "N")
        .estimate("cost", "Cost against the best", Unit::POINTS)
        .text("near_best", "May be best")
        .estimate("win_rate", "Win rate", Unit::PERCENT)
        .detail()
        .number("even_share", "Even", Unit::PERCENT)
        .detail()
        .estimate("margin", "Margin", Unit::POINTS.signed())
        .detail()
        .estimate("points_per_flock", "Points a flock", Unit::POINTS)
        .detail()
        .estimate("lost_to_wolves", "Lost to wolves", Unit::PERCENT)
        .estimate("left_at_end", "Left at the end", Unit::PERCENT)
        .detail()
        .count("deals", "Deals")
        .detail()
        .rows(rows.iter().map(|row| {
            row![
                row.herd_at,
                row.cost,
                if near_best.contains(&row.herd_at) { "yes" } else { "no" },
                row.standing.win_rate,
                even,
                row.standing.margin,
                row.points_per_flock,
                row.lost_to_wolves,
                row.left_at_end,
                row.deals
            ]
        }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::studies::performance::Strength;

    #[test]
    fn advice_needs_few_sizes_left_or_little_at_stake() {
        let figure = Estimate::exact(1.0);
        let row = |herd_at| ThresholdRow {
            herd_at,
            deals: 500,
            standing: Strength { win_rate: figure, margin: figure },
            cost: figure,
            points_per_flock: figure,
            lost_to_wolves: figure,
            left_at_end: figure,
        };
        let advises = |near: &[usize], cost| {
            let thresholds = Thresholds {
                deals: 500,
                rows: (1..=16).map(row).collect(),
                best_herd_at: Some(5),
                near_best: near.to_vec(),
                near_best_cost: Some(cost),
                ..Thresholds::default()
            };
            openings(&thresholds, 13)[0].starts_with("Herd at about 5 sheep: waiting for 13")
        };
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
