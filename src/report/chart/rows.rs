//! Charts with a row for each label, so that long names stay level and any number of them fit.

use plotters::style::text_anchor::HPos;

use super::Picture;
use super::axes::{RIGHT, Scale, extent};
use super::canvas::{
    Canvas, Drawn, FAINT, Key, LINE, WIDTH, colour, fitted, font, legend, picture, width_of,
};
use crate::stats::Estimate;
use crate::studies::findings::{Chart, Series};

const LABEL_WIDTH: i32 = 290;
/// The height of one dot or bar.
const LANE: i32 = 28;

/// Draws the labels and the axis, and calls `lane` with each row, lane of that row, and its height.
fn rows(
    chart: &Chart,
    legend: &[(Key, String)],
    (labels, lanes): (&[String], usize),
    values: Vec<f64>,
    lane: impl Fn(&Canvas, &Scale, (usize, usize), i32) -> Drawn,
) -> Drawn<Picture> {
    let labels: Vec<_> = labels.iter().map(|label| fitted(label, LABEL_WIDTH, 5)).collect();
    let left = width_of(labels.iter().flatten()) + 24;
    let reference = chart.reference.as_ref().map(|(value, _)| *value);
    let x = Scale::new(&chart.value, values.into_iter().chain(reference), 7).between(left, RIGHT);
    let height = |label: &Vec<String>| (label.len() as i32 * LINE).max(lanes as i32 * LANE) + 20;
    let bottom = labels.iter().map(height).sum();
    picture(chart, legend, (WIDTH, bottom + x.height_below()), &|canvas| {
        x.draw_below(canvas, 0, bottom)?;
        let mut top = 0;
        for (row, label) in labels.iter().enumerate() {
            let middle = top + height(label) / 2;
            top += height(label);
            canvas.lines(label, (left - 14, middle), &font(HPos::Right))?;
            canvas.path(&[(left, top), (RIGHT, top)], FAINT, 1)?;
            for at in 0..lanes {
                lane(
                    canvas,
                    &x,
                    (row, at),
                    middle + (2 * at as i32 + 1 - lanes as i32) * LANE / 2,
                )?;
            }
        }
        reference.map_or(Ok(()), |value| canvas.reference((x.at(value), 0), (x.at(value), bottom)))
    })
}

pub(super) fn intervals(
    chart: &Chart,
    labels: &[String],
    series: &[Series<Estimate>],
) -> Drawn<Picture> {
    let values = series.iter().flat_map(|series| &series.values).flat_map(extent).collect();
    let legend = legend(chart, series.iter().map(|series| &series.name), Key::Mark);
    rows(chart, &legend, (labels, series.len()), values, |canvas, x, (row, lane), y| {
        let Some(&Estimate { mean: Some(mean), low, high }) = series[lane].values.get(row) else {
            return Ok(());
        };
        let dot = x.at(mean);
        // A bare dot would look like a precise one.
        match low.zip(high) {
            Some((low, high)) => {
                canvas.path(&[(x.at(low), y), (x.at(high), y)], colour(lane), 4)?
            }
            None if dot > WIDTH * 2 / 3 => {
                canvas.text("no interval", (dot - 16, y), &font(HPos::Right))?
            }
            None => canvas.text("no interval", (dot + 16, y), &font(HPos::Left))?,
        }
        canvas.mark(lane, (dot, y))
    })
}

pub(super) fn bars(
    chart: &Chart,
    labels: &[String],
    series: &[Series<f64>],
    stacked: bool,
) -> Drawn<Picture> {
    let spans: Vec<_> = (0..labels.len()).map(|row| spans(series, row, stacked)).collect();
    let values = spans.iter().flatten().flat_map(|&(from, to)| [from, to]).collect();
    let legend =
        legend(chart, series.iter().map(|series| &series.name), |at| Key::Swatch(colour(at)));
    let lanes = if stacked { 1 } else { series.len() };
    rows(chart, &legend, (labels, lanes), values, |canvas, x, (row, lane), y| {
        let parts = spans[row].iter().enumerate().filter(|&(at, _)| stacked || at == lane);
        for (at, &(from, to)) in parts.filter(|(_, (from, to))| from != to) {
            let (left, right) = (x.at(from.min(to)), x.at(from.max(to)));
            // The gap keeps neighbours apart in grey print.
            canvas.block(
                (left, y - LANE / 2 + 1),
                ((right - 2).max(left + 1), y + LANE / 2 - 1),
                colour(at),
            )?;
        }
        Ok(())
    })
}

/// Where each series' part of a row starts and ends. Gains stack rightwards and losses leftwards.
fn spans(series: &[Series<f64>], row: usize, stacked: bool) -> Vec<(f64, f64)> {
    let mut ends = [0.0; 2];
    let span = |series: &Series<f64>| {
        let value =
            series.values.get(row).copied().filter(|value| value.is_finite()).unwrap_or(0.0);
        let end = &mut ends[usize::from(value < 0.0)];
        let start = if stacked { *end } else { 0.0 };
        *end = start + value;
        (start, *end)
    };
    series.iter().map(span).collect()
}
