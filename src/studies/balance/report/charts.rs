//! The charts of a sweep.

use super::labels::{Labels, phrase};
use super::words::{about, in_units, units};
use crate::report::findings::{Axis, Chart, Plot, Series};
use crate::stats::Estimate;
use crate::studies::balance::design::{Layout, Trial};
use crate::studies::balance::measure::Kind;
use crate::studies::balance::results::Results;
use crate::words::{Unit, capital};

/// More series than this cannot be told apart by colour.
pub(super) const MOST_SERIES: usize = 6;
/// Past so many trials, a chart with a row for each shows only the baselines.
const MOST_ROWS: usize = 24;

/// `headline` is the measure of the opening sentence.
pub(super) fn of_sweep(results: &Results<'_>, labels: &Labels, headline: usize) -> Vec<Chart> {
    let layout = results.layout;
    let few = layout.trials().count() <= MOST_ROWS;
    let shown = Vec::from_iter(layout.trials().filter(|it| few || it.variant == 0).take(MOST_ROWS));
    let by_setup = !few && layout.has_conditions() && layout.has_variants();
    let name = |&trial: &Trial| match by_setup {
        true => labels.conditions[trial.condition].short.clone(),
        false => labels.trial(trial).short,
    };
    let names = Vec::from_iter(shown.iter().map(name));
    let leads =
        (headline != results.main).then(|| differences(results, labels, "headline", headline));
    let mut charts = Vec::from_iter(leads);
    charts.push(main_measure(results, labels));
    charts.extend(
        layout.has_variants().then(|| differences(results, labels, "differences", results.main)),
    );
    let margins = (shown.len() <= MOST_SERIES).then(|| winning_margins(results, &shown, &names));
    for mut chart in [seats(results, &shown, &names), sources(results, &shown, &names)]
        .into_iter()
        .chain(margins)
    {
        if by_setup {
            chart.title += &format!(", with {}", labels.variant(0));
        }
        charts.push(chart);
    }
    charts
}

/// Of the variants from `first` on. If they or the conditions are few enough, those are the series.
fn intervals(
    layout: &Layout,
    labels: &Labels,
    first: usize,
    value: impl Fn(Trial) -> Estimate,
) -> Plot {
    if layout.has_variants() && (2..=MOST_SERIES).contains(&layout.conditions.len()) {
        let series = |at: usize| {
            Series::new(&labels.conditions[at].short, layout.under(at).skip(first).map(&value))
        };
        return Plot::Intervals {
            labels: labels.variants[first..].iter().map(|it| it.short.clone()).collect(),
            series: (0..layout.conditions.len()).map(series).collect(),
        };
    }
    let variants = first..layout.variants.len();
    if layout.has_variants() && layout.has_conditions() && variants.len() <= MOST_SERIES {
        let series =
            |at: usize| Series::new(&labels.variants[at].short, layout.with(at).map(&value));
        return Plot::Intervals {
            labels: labels.conditions.iter().map(|it| it.short.clone()).collect(),
            series: variants.map(series).collect(),
        };
    }
    let trials = layout.trials().filter(|trial| trial.variant >= first);
    let labels = trials.clone().map(|trial| labels.trial(trial).short).collect();
    Plot::Intervals { labels, series: vec![Series::new("", trials.map(value))] }
}

/// A line for each condition, if the variants are three or more numbers for one key.
fn curves(layout: &Layout, labels: &Labels, value: impl Fn(Trial) -> Estimate) -> Option<Plot> {
    let numbers: Vec<_> =
        layout.variants[1..].iter().map(|it| it.number()).collect::<Option<_>>()?;
    let key = numbers.get(2)?.0;
    if numbers.iter().any(|number| number.0 != key) || layout.conditions.len() > MOST_SERIES {
        return None;
    }
    let series = |at: usize| {
        let points = numbers.iter().zip(layout.under(at).skip(1));
        let mut points = Vec::from_iter(points.map(|(number, trial)| (number.1, value(trial))));
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        Series::new(if layout.has_conditions() { &labels.conditions[at].short } else { "" }, points)
    };
    let whole = numbers.iter().all(|number| number.1.fract() == 0.0);
    let x = Axis::new(capital(&phrase(key, "N")), if whole { Unit::WHOLE } else { Unit::POINTS });
    Some(Plot::Curves { x, series: (0..layout.conditions.len()).map(series).collect() })
}

fn main_measure(results: &Results<'_>, labels: &Labels) -> Chart {
    let (layout, measure) = (results.layout, results.measure());
    let value = |trial| results.level(trial, results.main);
    let plot = curves(layout, labels, value).unwrap_or_else(|| intervals(layout, labels, 0, value));
    let label = match measure.kind {
        Kind::SeatAdvantage => "Win rate above an even share".to_owned(),
        Kind::WinRate => "Share of games won".to_owned(),
        Kind::Margin | Kind::SeatMargin => "Points ahead of the rivals".to_owned(),
        _ if units(measure) == " points" => "Points a game".to_owned(),
        _ => capital(about(measure).trim_start_matches("the ")),
    };
    let chart =
        Chart::new("variants", capital(&about(measure)), Axis::new(label, measure.unit()), plot);
    let even = results.even_share(Trial { condition: 0, variant: 0 });
    match measure.kind {
        Kind::WinRate if layout.trials().all(|it| results.even_share(it) == even) => {
            chart.reference(even, "even share")
        }
        Kind::Margin | Kind::SeatAdvantage | Kind::SeatMargin => chart.reference(0.0, "even"),
        _ => chart,
    }
}

fn differences(results: &Results<'_>, labels: &Labels, stem: &str, at: usize) -> Chart {
    let measure = results.measures[at];
    let by = |trial| in_units(measure, results.difference(trial, at));
    let label = match units(measure) {
        "" => "Change a game".to_owned(),
        units => format!("Change in{units}"),
    };
    let (title, axis) =
        (format!("Change in {}", about(measure)), Axis::new(label, Unit::POINTS.signed()));
    Chart::new(stem, title, axis, intervals(results.layout, labels, 1, by))
        .reference(0.0, labels.variant(0))
        .note("A line that crosses the dashes shows no clear change.")
}

fn seats(results: &Results<'_>, trials: &[Trial], names: &[String]) -> Chart {
    let players = trials.iter().map(|&trial| results.players(trial)).max().unwrap_or(0);
    let surplus = |trial, seat: usize| {
        let win_rate = results.seats(trial).get(seat).map_or(Estimate::NONE, |seat| seat.win_rate);
        win_rate.map(|rate| rate - results.even_share(trial))
    };
    // The second of two seats only mirrors the first.
    let series = (0..if players == 2 { 1 } else { players }).map(|seat| {
        Series::new(format!("seat {}", seat + 1), trials.iter().map(|&trial| surplus(trial, seat)))
    });
    let plot = Plot::Intervals { labels: names.to_vec(), series: series.collect() };
    let title = if players == 2 { "Wins of the first seat" } else { "Wins of each seat" };
    let axis = Axis::new("Win rate above an even share", Unit::PERCENT.signed());
    Chart::new("seats", title, axis, plot).reference(0.0, "even")
}

fn sources(results: &Results<'_>, trials: &[Trial], names: &[String]) -> Chart {
    let sources = results.measures.iter().enumerate().filter_map(|(at, measure)| {
        let points = trials.iter().map(|&trial| results.level(trial, at).mean.unwrap_or(0.0));
        let series = Series::new(measure.key.strip_prefix("points.")?.replace('_', " "), points);
        series.values.iter().any(|&points| points != 0.0).then_some(series)
    });
    let plot = Plot::Bars { labels: names.to_vec(), series: sources.collect(), stacked: true };
    let whose = if results.measures[0].is_success() {
        "Points of the tested player"
    } else {
        "Points of a player"
    };
    Chart::new("sources", "Points by source", Axis::new(whose, Unit::WHOLE), plot)
}

fn winning_margins(results: &Results<'_>, trials: &[Trial], names: &[String]) -> Chart {
    let margins = trials.iter().map(|&trial| results.cell(trial).winning_margins.clone());
    let plot = Plot::Distributions(names.iter().cloned().zip(margins).collect());
    Chart::new(
        "winning-margins",
        "Winning margins",
        Axis::new("Points between the winner and the second", Unit::WHOLE),
        plot,
    )
}
