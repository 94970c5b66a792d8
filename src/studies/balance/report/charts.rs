//! The charts of a sweep.

use super::words::capital;
use crate::stats::Estimate;
use crate::studies::balance::design::{Layout, Trial};
use crate::studies::balance::measure::Kind;
use crate::studies::balance::results::Results;
use crate::studies::findings::{Axis, Chart, Plot, Series, Unit};

/// More series than this cannot be told apart by colour.
pub(super) const MOST_SERIES: usize = 6;
/// Past so many trials, a chart with a row for each shows only the baselines.
const MOST_ROWS: usize = 24;

pub(super) fn of_sweep(results: &Results<'_>) -> Vec<Chart> {
    let layout = results.layout;
    let few = layout.trials().count() <= MOST_ROWS;
    let shown = Vec::from_iter(layout.trials().filter(|it| few || it.variant == 0).take(MOST_ROWS));
    let mut charts = vec![main_measure(results)];
    charts.extend(layout.has_variants().then(|| differences(results)));
    charts.extend([seats(results, &shown), sources(results, &shown)]);
    charts.extend((shown.len() <= MOST_SERIES).then(|| winning_margins(results, &shown)));
    charts
}

/// A row for each variant from `first` on and a series for each condition, if they are few enough.
fn intervals(layout: &Layout, first: usize, value: impl Fn(Trial) -> Estimate) -> Plot {
    if layout.has_variants() && (2..=MOST_SERIES).contains(&layout.conditions.len()) {
        let series = |(at, name)| Series::new(name, layout.under(at).skip(first).map(&value));
        return Plot::Intervals {
            labels: layout.variants[first..].iter().map(|it| it.name.clone()).collect(),
            series: layout.conditions.iter().enumerate().map(series).collect(),
        };
    }
    let trials = layout.trials().filter(|trial| trial.variant >= first);
    let labels = trials.clone().map(|trial| layout.name(trial)).collect();
    Plot::Intervals { labels, series: vec![Series::new("", trials.map(value))] }
}

/// A line for each condition, if the variants are three or more numbers for one key.
fn curves(layout: &Layout, value: impl Fn(Trial) -> Estimate) -> Option<Plot> {
    let numbers: Vec<_> =
        layout.variants[1..].iter().map(|it| it.number()).collect::<Option<_>>()?;
    let key = numbers.get(2)?.0;
    if numbers.iter().any(|number| number.0 != key) || layout.conditions.len() > MOST_SERIES {
        return None;
    }
    let series = |(at, name): (usize, &String)| {
        let points = numbers.iter().zip(layout.under(at).skip(1));
        let mut points = Vec::from_iter(points.map(|(number, trial)| (number.1, value(trial))));
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        Series::new(if layout.has_conditions() { name } else { "" }, points)
    };
    let whole = numbers.iter().all(|number| number.1.fract() == 0.0);
    let x = Axis::new(key, if whole { Unit::WHOLE } else { Unit::POINTS });
    Some(Plot::Curves { x, series: layout.conditions.iter().enumerate().map(series).collect() })
}

fn main_measure(results: &Results<'_>) -> Chart {
    let (layout, measure) = (results.layout, results.measure());
    let value = |trial| results.level(trial, results.main);
    let plot = curves(layout, value).unwrap_or_else(|| intervals(layout, 0, value));
    let chart = Chart::new(
        "variants",
        capital(&measure.about),
        Axis::new(&measure.key, measure.unit()),
        plot,
    );
    let even = results.even_share(Trial { condition: 0, variant: 0 });
    match measure.kind {
        Kind::WinRate if layout.trials().all(|it| results.even_share(it) == even) => {
            chart.reference(even, "even share")
        }
        Kind::Margin | Kind::SeatAdvantage | Kind::SeatMargin => chart.reference(0.0, "even"),
        _ => chart,
    }
}

fn differences(results: &Results<'_>) -> Chart {
    let measure = results.measure();
    let plot = intervals(results.layout, 1, |trial| results.difference(trial, results.main));
    let axis = Axis::new(format!("Change in {}", measure.key), measure.unit().signed());
    Chart::new("differences", "Change from the baseline", axis, plot)
        .reference(0.0, "baseline")
        .note("Paired over deals, and adjusted for the number of comparisons.")
}

fn seats(results: &Results<'_>, trials: &[Trial]) -> Chart {
    let players = trials.iter().map(|&trial| results.players(trial)).max().unwrap_or(0);
    let surplus = |trial, seat: usize| {
        let win_rate = results.seats(trial).get(seat).map_or(Estimate::NONE, |seat| seat.win_rate);
        win_rate.map(|rate| rate - results.even_share(trial))
    };
    // The second of two seats only mirrors the first.
    let series = (0..if players == 2 { 1 } else { players }).map(|seat| {
        Series::new(format!("seat {}", seat + 1), trials.iter().map(|&trial| surplus(trial, seat)))
    });
    let plot = Plot::Intervals { labels: labels(results, trials), series: series.collect() };
    let title = if players == 2 { "The first seat" } else { "Each seat" };
    let axis = Axis::new("Win rate above an even share", Unit::PERCENT.signed());
    Chart::new("seats", title, axis, plot).reference(0.0, "even")
}

fn sources(results: &Results<'_>, trials: &[Trial]) -> Chart {
    let sources = results.measures.iter().enumerate().filter_map(|(at, measure)| {
        let points = trials.iter().map(|&trial| results.level(trial, at).mean.unwrap_or(0.0));
        let series = Series::new(measure.key.strip_prefix("points.")?.replace('_', " "), points);
        series.values.iter().any(|&points| points != 0.0).then_some(series)
    });
    let plot =
        Plot::Bars { labels: labels(results, trials), series: sources.collect(), stacked: true };
    let whose = if results.measures[0].is_success() {
        "Points of the focal bot"
    } else {
        "Points of a player"
    };
    Chart::new("sources", "Points by source", Axis::new(whose, Unit::WHOLE), plot)
}

fn winning_margins(results: &Results<'_>, trials: &[Trial]) -> Chart {
    let margins = trials.iter().map(|&trial| results.cell(trial).winning_margins.clone());
    let plot = Plot::Distributions(labels(results, trials).into_iter().zip(margins).collect());
    Chart::new("winning-margins", "Winning margins", Axis::new("Points", Unit::WHOLE), plot)
}

fn labels(results: &Results<'_>, trials: &[Trial]) -> Vec<String> {
    trials.iter().map(|&trial| results.layout.name(trial)).collect()
}
