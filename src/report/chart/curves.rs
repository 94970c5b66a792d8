//! Charts with two numeric axes.

use super::Picture;
use super::axes::{RIGHT, Scale, extent};
use super::canvas::{Canvas, Drawn, Key, Point, WIDTH, colour, legend, picture};
use crate::report::findings::{Axis, Chart, Series};
use crate::stats::{Estimate, Histogram};
use crate::words::Unit;

const TOP: i32 = 6;
const BOTTOM: i32 = 440;
/// Narrower bins show mostly noise.
const MAX_BINS: i128 = 50;

/// Draws the legend of the series with these `names` and both axes, and then `body`.
fn framed<'a>(
    chart: &Chart,
    names: impl Iterator<Item = &'a String>,
    [x, y]: [Scale; 2],
    body: &dyn Fn(&Canvas, &Scale, &Scale) -> Drawn,
) -> Drawn<Picture> {
    let y = y.between(BOTTOM, TOP);
    let x = x.between(y.width_beside(), RIGHT);
    let legend = legend(chart, names, Key::Mark);
    picture(chart, &legend, (WIDTH, BOTTOM + x.height_below()), &[], &|canvas| {
        x.draw_below(canvas, TOP, BOTTOM)?;
        y.draw_beside(canvas)?;
        body(canvas, &x, &y)
    })
}

pub(super) fn curves(
    chart: &Chart,
    x: &Axis,
    series: &[Series<(f64, Estimate)>],
) -> Drawn<Picture> {
    let points = || series.iter().flat_map(|series| &series.values);
    let reference = chart.reference.as_ref().map(|(value, _)| *value);
    let heights = points().flat_map(|(_, estimate)| extent(estimate)).chain(reference);
    let scales =
        [Scale::new(x, points().map(|(x, _)| *x), 10), Scale::new(&chart.value, heights, 8)];
    framed(chart, series.iter().map(|series| &series.name), scales, &|canvas, x, y| {
        if let Some(height) = reference.map(|value| y.at(value)) {
            canvas.reference((y.width_beside(), height), (RIGHT, height))?;
        }
        for (at, series) in series.iter().enumerate() {
            let place = |along: f64, value: Option<f64>| {
                value.filter(|_| along.is_finite()).map(|value| (x.at(along), y.at(value)))
            };
            curve(canvas, at, &series.values, &place)?;
        }
        Ok(())
    })
}

/// One series. Its line breaks where a mean is unknown, and its band where a bound is.
fn curve(
    canvas: &Canvas,
    series: usize,
    points: &[(f64, Estimate)],
    place: &dyn Fn(f64, Option<f64>) -> Option<Point>,
) -> Drawn {
    let bounds: Vec<_> =
        points.iter().map(|&(x, at)| place(x, at.low).zip(place(x, at.high))).collect();
    for band in bounds.split(Option::is_none) {
        let (lows, highs): (Vec<Point>, Vec<Point>) = band.iter().flatten().copied().unzip();
        let outline: Vec<Point> = lows.into_iter().chain(highs.into_iter().rev()).collect();
        match outline.len() {
            0 => {}
            2 => canvas.path(&outline, colour(series), 3)?,
            _ => canvas.shade(&outline, colour(series))?,
        }
    }
    let means: Vec<_> = points.iter().map(|&(x, estimate)| place(x, estimate.mean)).collect();
    for line in means.split(Option::is_none) {
        let line: Vec<Point> = line.iter().flatten().copied().collect();
        canvas.path(&line, colour(series), 3)?;
        line.iter()
            .step_by(1 + line.len() / 32)
            .try_for_each(|&point| canvas.mark(series, point))?;
    }
    Ok(())
}

pub(super) fn distributions(chart: &Chart, series: &[(String, Histogram)]) -> Drawn<Picture> {
    let width = bin_width(series);
    let shares: Vec<_> = series.iter().map(|(_, histogram)| steps(histogram, width)).collect();
    let corners = || shares.iter().flatten();
    let reference = chart.reference.as_ref().map(|(value, _)| *value);
    let label = if width == 1 { "Share".to_owned() } else { format!("Share, in bins of {width}") };
    // The corners lie between whole numbers; the ticks belong on them.
    let values = corners().flat_map(|(x, _)| [x.floor(), x.ceil()]).chain(reference);
    let y = Scale::new(&Axis::new(label, Unit::PERCENT), corners().map(|(_, share)| *share), 8);
    let scales = [Scale::new(&chart.value, values, 10), y];
    framed(chart, series.iter().map(|(name, _)| name), scales, &|canvas, x, y| {
        for (at, corners) in shares.iter().enumerate() {
            let outline: Vec<Point> =
                corners.iter().map(|&(along, up)| (x.at(along), y.at(up))).collect();
            if series.len() <= 3 {
                canvas.shade(&outline, colour(at))?;
            }
            canvas.path(&outline, colour(at), 3)?;
            if let Some(peak) = outline.windows(2).min_by_key(|top| top[0].1 + top[1].1) {
                canvas.mark(at, ((peak[0].0 + peak[1].0) / 2, peak[0].1))?;
            }
        }
        reference
            .map_or(Ok(()), |value| canvas.reference((x.at(value), TOP), (x.at(value), BOTTOM)))
    })
}

/// A width of bin for all the series: a multiple of each one's own, which are powers of two.
fn bin_width(series: &[(String, Histogram)]) -> i128 {
    let values =
        || series.iter().flat_map(|(_, all)| all.bins()).map(|(value, _)| i128::from(value));
    let span = values().max().unwrap_or(0) - values().min().unwrap_or(0);
    let own = series.iter().map(|(_, histogram)| i128::from(histogram.width())).max().unwrap_or(1);
    own * (1 + span / (own * MAX_BINS))
}

/// The corners of a histogram's outline, as (value, share).
fn steps(histogram: &Histogram, width: i128) -> Vec<(f64, f64)> {
    let bins: Vec<_> =
        histogram.bins().map(|(value, n)| (i128::from(value).div_euclid(width), n)).collect();
    let mut corners = Vec::new();
    for same in bins.chunk_by(|a, b| a.0 == b.0) {
        let share =
            same.iter().map(|(_, count)| count).sum::<u64>() as f64 / histogram.total() as f64;
        corners.extend([0, 1].map(|side| (((same[0].0 + side) * width) as f64 - 0.5, share)));
    }
    let floor = |corner: Option<&(f64, f64)>| corner.map(|&(value, _)| (value, 0.0));
    floor(corners.first())
        .into_iter()
        .chain(corners.iter().copied())
        .chain(floor(corners.last()))
        .collect()
}
