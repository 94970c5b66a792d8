//! Charts with a row for each label, so that long names stay level and any number of them fit.

use plotters::style::text_anchor::HPos;

use super::Picture;
use super::axes::{RIGHT, Scale, extent};
use super::canvas::{
    BAND, Canvas, Drawn, FAINT, Key, LINE, MOST_LINES, TILE, WIDTH, colour, fitted, font, legend,
    picture, width_of,
};
use crate::report::findings::{Chart, Series};
use crate::report::tiles::Artist;
use crate::stats::Estimate;

/// Labels take the narrower width unless that would break a word.
const LABEL_WIDTHS: [i32; 2] = [290, 420];
/// A taller chart may not fit a screen, so it has its ticks at the top too.
const TALL: i32 = 1200;
/// The height of one dot or bar.
const LANE: i32 = 28;

/// Takes a row with a lane of that row, and the lane's height.
type DrawLane<'a> = dyn Fn(&Canvas, &Scale, (usize, usize), i32) -> Drawn + 'a;

/// Draws the labels and the axis, and calls `lane` for each lane of each row.
fn rows(
    (chart, artist): (&Chart, &Artist),
    legend: &[(Key, String)],
    (labels, lanes): (&[String], usize),
    values: Vec<f64>,
    lane: &DrawLane<'_>,
) -> Drawn<Picture> {
    let tile = |id: &String| Some(&artist.card(chart.tiles.as_ref()?, id)?.svg);
    let tiles: Vec<_> = labels.iter().map(tile).collect();
    let beside = if tiles.iter().any(Option::is_some) { TILE + 10 } else { 0 };
    let words = labels.iter().flat_map(|label| label.split([' ', '-', '_', '/', ':', ',']));
    let width = (width_of(words) + 14).clamp(LABEL_WIDTHS[0] - beside / 2, LABEL_WIDTHS[1]);
    let labels: Vec<_> = labels.iter().map(|label| fitted(label, width, MOST_LINES)).collect();
    let left = width_of(labels.iter().flatten()) + beside + 24;
    let reference = chart.reference.as_ref().map(|(value, _)| *value);
    let band = chart.band.as_ref().map(|(ends, _)| *ends);
    let values = values.into_iter().chain(reference).chain(band.into_iter().flatten());
    let x = Scale::new(&chart.value, values, 7).between(left, RIGHT);
    let height = |label: &Vec<String>| {
        (label.len() as i32 * LINE).max(lanes as i32 * LANE).max(beside - 20) + 20
    };
    let all: i32 = labels.iter().map(height).sum();
    let start = if all > TALL { LINE + 6 } else { 0 };
    let bottom = start + all;
    let corners = labels.iter().scan(start, |top, label| {
        *top += height(label);
        Some((left - beside, *top - (height(label) + TILE) / 2))
    });
    let tiles: Vec<_> = corners.zip(tiles).filter_map(|(at, tile)| Some((at, tile?))).collect();
    picture(chart, legend, (WIDTH, bottom + x.height_below()), &tiles, &|canvas| {
        if let Some([low, high]) = band {
            canvas.block((x.at(low), start), (x.at(high), bottom), BAND)?;
        }
        x.draw_below(canvas, start, bottom)?;
        if all > TALL {
            x.draw_ticks(canvas, LINE / 2)?;
        }
        let mut top = start;
        for (row, label) in labels.iter().enumerate() {
            let middle = top + height(label) / 2;
            top += height(label);
            canvas.lines(label, (left - beside - 14, middle), &font(HPos::Right))?;
            canvas.path(&[(left, top), (RIGHT, top)], FAINT, 1)?;
            for at in 0..lanes {
                let y = middle + (2 * at as i32 + 1 - lanes as i32) * LANE / 2;
                lane(canvas, &x, (row, at), y)?;
            }
        }
        reference
            .map_or(Ok(()), |value| canvas.reference((x.at(value), start), (x.at(value), bottom)))
    })
}

pub(super) fn intervals(
    chart: &Chart,
    artist: &Artist,
    labels: &[String],
    series: &[Series<Estimate>],
) -> Drawn<Picture> {
    let values = series.iter().flat_map(|series| &series.values).flat_map(extent).collect();
    let legend = legend(chart, series.iter().map(|series| &series.name), Key::Mark);
    rows((chart, artist), &legend, (labels, series.len()), values, &|canvas, x, (row, lane), y| {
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
    artist: &Artist,
    labels: &[String],
    series: &[Series<f64>],
) -> Drawn<Picture> {
    let spans: Vec<_> = (0..labels.len()).map(|row| spans(series, row)).collect();
    let values = spans.iter().flatten().flat_map(|&(from, to)| [from, to]).collect();
    let legend =
        legend(chart, series.iter().map(|series| &series.name), |at| Key::Swatch(colour(at)));
    rows((chart, artist), &legend, (labels, 1), values, &|canvas, x, (row, _), y| {
        let parts = spans[row].iter().enumerate();
        for (at, &(from, to)) in parts.filter(|(_, (from, to))| from != to) {
            let left = x.at(from.min(to));
            let right = x.at(from.max(to));
            // The gap keeps neighbours apart in grey print.
            let right = (right - 2).max(left + 1);
            canvas.block((left, y - LANE / 2 + 1), (right, y + LANE / 2 - 1), colour(at))?;
        }
        Ok(())
    })
}

/// Where each series' part of a row starts and ends. Gains stack rightwards and losses leftwards.
fn spans(series: &[Series<f64>], row: usize) -> Vec<(f64, f64)> {
    let mut ends = [0.0; 2];
    let span = |series: &Series<f64>| {
        let value =
            series.values.get(row).copied().filter(|value| value.is_finite()).unwrap_or(0.0);
        let end = &mut ends[usize::from(value < 0.0)];
        let start = *end;
        *end += value;
        (start, *end)
    };
    series.iter().map(span).collect()
}
