//! The charts of a sweep.

use super::labels::{FIRST, Label, Labels, phrase};
use super::words::{by, unit};
use crate::report::findings::{Axis, Chart, Plot, Series};
use crate::report::studies::measures::about;
use crate::stats::{Estimate, Quantity, descending};
use crate::studies::balance::{Estimates, Trial};
use crate::studies::measure::Kind;
use crate::words::{Unit, capital};

/// More series than this cannot be told apart by colour.
pub(super) const MOST_SERIES: usize = 6;
/// Past so many trials, a chart with a row for each shows only the baselines.
const MOST_ROWS: usize = 24;

/// `headline` is the measure of the opening sentence.
pub(super) fn of_sweep(sweep: &Estimates, labels: &Labels, headline: usize) -> Vec<Chart> {
    let layout = &sweep.layout;
    let few = layout.trials().count() <= MOST_ROWS;
    let shown: Vec<_> =
        layout.trials().filter(|trial| few || trial.variant == 0).take(MOST_ROWS).collect();
    let by_setup = !few && layout.has_setups() && layout.has_variants();
    let name = |&trial: &Trial| {
        if by_setup { labels.setups[trial.setup].short.clone() } else { labels.trial(trial).short }
    };
    let names: Vec<_> = shown.iter().map(name).collect();
    let leads = (headline != sweep.main).then(|| differences(sweep, labels, "headline", headline));
    let mut charts: Vec<_> = leads.into_iter().collect();
    charts.push(main_measure(sweep, labels));
    charts.extend(
        layout.has_variants().then(|| differences(sweep, labels, "differences", sweep.main)),
    );
    let mut by_trial = vec![seats(sweep, &shown, &names), sources(sweep, &shown, &names)];
    by_trial.extend((shown.len() <= MOST_SERIES).then(|| winning_margins(sweep, &shown, &names)));
    for mut chart in by_trial {
        if by_setup {
            chart.title += &format!(", with {}", labels.variant(0));
        }
        charts.push(chart);
    }
    charts
}

/// Trials in rows and columns, with the names of both.
pub(super) struct Grid {
    pub(super) rows: Vec<String>,
    pub(super) columns: Vec<(String, Vec<Trial>)>,
}

impl Grid {
    /// Of the variants from `first` on. They are the rows, unless it `is_tall`.
    pub(super) fn new(labels: &Labels, first: usize, is_tall: bool) -> Self {
        let names = |labels: &[Label]| labels.iter().map(|label| label.short.clone()).collect();
        let variants: Vec<String> = names(&labels.variants[first..]);
        let setups: Vec<String> = names(&labels.setups);
        let with = |(at, name)| (name, labels.layout.with(first + at).collect());
        let under = |(at, name)| (name, labels.layout.under(at).skip(first).collect());
        if is_tall {
            Self { rows: setups, columns: variants.into_iter().enumerate().map(with).collect() }
        } else {
            Self { rows: variants, columns: setups.into_iter().enumerate().map(under).collect() }
        }
    }
}

/// Of the variants from `first` on. If they or the setups are few enough, those are the series.
fn intervals(labels: &Labels, first: usize, value: &dyn Fn(Trial) -> Estimate) -> Plot {
    let layout = &labels.layout;
    let grid = Grid::new(labels, first, layout.setups.len() > MOST_SERIES);
    if layout.has_variants() && layout.has_setups() && grid.columns.len() <= MOST_SERIES {
        let series =
            |(name, trials): (String, Vec<_>)| Series::new(name, trials.into_iter().map(value));
        return Plot::Intervals {
            labels: grid.rows,
            series: grid.columns.into_iter().map(series).collect(),
        };
    }
    let trials = layout.trials().filter(|trial| trial.variant >= first);
    let labels = trials.clone().map(|trial| labels.trial(trial).short).collect();
    Plot::Intervals { labels, series: vec![Series::new("", trials.map(value))] }
}

/// A line for each setup, if the variants are three or more numbers for one key.
fn curves(labels: &Labels, value: &dyn Fn(Trial) -> Estimate) -> Option<Plot> {
    let layout = &labels.layout;
    let numbers: Vec<_> =
        layout.variants[1..].iter().map(|variant| variant.number()).collect::<Option<_>>()?;
    let key = numbers.get(2)?.0;
    if numbers.iter().any(|number| number.0 != key) || layout.setups.len() > MOST_SERIES {
        return None;
    }
    let series = |at: usize| {
        let points = numbers.iter().zip(layout.under(at).skip(1));
        let points = points.map(|(number, trial)| (number.1, value(trial)));
        let points = descending(points, |point| -point.0);
        Series::new(if layout.has_setups() { &labels.setups[at].short } else { "" }, points)
    };
    let whole = numbers.iter().all(|number| number.1.fract() == 0.0);
    let x = Axis::new(capital(&phrase(key, "N")), if whole { Unit::WHOLE } else { Unit::POINTS });
    Some(Plot::Curves { x, series: (0..layout.setups.len()).map(series).collect() })
}

fn main_measure(sweep: &Estimates, labels: &Labels) -> Chart {
    let layout = &sweep.layout;
    let measure = sweep.measure();
    let value = |trial| sweep.level(trial, sweep.main);
    let plot = curves(labels, &value).unwrap_or_else(|| intervals(labels, 0, &value));
    let label = match measure.kind {
        Kind::SeatAdvantage => "Win rate above an even share".to_owned(),
        Kind::WinRate => "Share of games won".to_owned(),
        Kind::Margin | Kind::SeatMargin => "Points ahead of the rivals".to_owned(),
        _ if measure.quantity == Quantity::Points => "Points a game".to_owned(),
        _ => capital(about(measure).trim_start_matches("the ")),
    };
    let chart =
        Chart::new("variants", capital(&about(measure)), Axis::new(label, unit(measure)), plot);
    let even = sweep.even_share(FIRST);
    match measure.kind {
        Kind::WinRate if layout.trials().all(|trial| sweep.even_share(trial) == even) => {
            chart.reference(even, "even share")
        }
        Kind::Margin | Kind::SeatAdvantage | Kind::SeatMargin => chart.reference(0.0, "even"),
        _ => chart,
    }
}

fn differences(sweep: &Estimates, labels: &Labels, stem: &str, at: usize) -> Chart {
    let measure = &sweep.measures[at];
    let by = |trial| by(sweep, trial, at);
    let label = match measure.quantity.units() {
        "" => "Change a game".to_owned(),
        units => format!("Change in{units}"),
    };
    let title = format!("Change in {}", about(measure));
    let axis = Axis::new(label, Unit::POINTS.signed());
    Chart::new(stem, title, axis, intervals(labels, 1, &by))
        .reference(0.0, labels.variant(0))
        .note("A line that crosses the dashes shows no clear change.")
}

fn seats(sweep: &Estimates, trials: &[Trial], names: &[String]) -> Chart {
    let players = trials.iter().map(|&trial| sweep.players(trial)).max().unwrap_or(0);
    let surplus = |trial, seat: usize| {
        let win_rate =
            sweep.cell(trial).seats.get(seat).map_or(Estimate::NONE, |seat| seat.win_rate);
        win_rate.map(|rate| rate - sweep.even_share(trial))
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

fn sources(sweep: &Estimates, trials: &[Trial], names: &[String]) -> Chart {
    let sources = sweep.measures.iter().enumerate().filter_map(|(at, measure)| {
        let points = trials.iter().map(|&trial| sweep.level(trial, at).mean_or_zero());
        let series = Series::new(measure.key.strip_prefix("points.")?.replace('_', " "), points);
        series.values.iter().any(|&points| points != 0.0).then_some(series)
    });
    let plot = Plot::Bars { labels: names.to_vec(), series: sources.collect() };
    let whose = if sweep.measure().has_focal { "the tested player" } else { "a player" };
    Chart::new(
        "sources",
        "Points by source",
        Axis::new(format!("Points of {whose}"), Unit::WHOLE),
        plot,
    )
}

fn winning_margins(sweep: &Estimates, trials: &[Trial], names: &[String]) -> Chart {
    let margins = trials.iter().map(|&trial| sweep.cell(trial).winning_margins.clone());
    let plot = Plot::Distributions(names.iter().cloned().zip(margins).collect());
    let axis = Axis::new("Points between the winner and the second", Unit::WHOLE);
    Chart::new("winning-margins", "Winning margins", axis, plot)
}
