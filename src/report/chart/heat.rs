//! Heat maps. Each cell also states its verdict and value, so nothing rests on colour alone.

use plotters::style::RGBColor;
use plotters::style::text_anchor::HPos;

use super::Picture;
use super::canvas::{
    Drawn, FAINT, Key, LINE, UPRIGHT_LINES, WIDTH, fitted, font, picture, width_of,
};
use crate::report::findings::{Chart, HeatCell, Series};

const LABEL_WIDTH: i32 = 200;
/// Both ends are light enough for dark text.
const BELOW: [u8; 3] = [0xf0, 0x9a, 0x3e];
const ABOVE: [u8; 3] = [0x5a, 0xa7, 0xdc];

/// The colour of a value from -1 to 1.
fn diverging(value: f64) -> RGBColor {
    let end = if value < 0.0 { BELOW } else { ABOVE };
    let [red, green, blue] =
        end.map(|full| (250.0 + (f64::from(full) - 250.0) * value.abs()) as u8);
    RGBColor(red, green, blue)
}

pub(super) fn heat_map(
    chart: &Chart,
    columns: &Series<String>,
    rows: &Series<String>,
    cells: &[Vec<HeatCell>],
) -> Drawn<Picture> {
    let centre = chart.reference.as_ref().map_or(0.0, |(value, _)| *value);
    let distances = cells.iter().flatten().flatten().map(|(_, value)| (value - centre).abs());
    let reach = distances.filter(|distance| distance.is_finite()).fold(0.0, f64::max);
    let look = |cell: &HeatCell| match cell {
        Some((verdict, value)) if value.is_finite() => {
            let colour = diverging((value - centre) / reach.max(f64::MIN_POSITIVE));
            (colour, [(*verdict).to_owned(), chart.value.unit.number(*value)])
        }
        _ => (FAINT, ["too".to_owned(), "few".to_owned()]),
    };
    let looks: Vec<Vec<(RGBColor, [String; 2])>> =
        cells.iter().map(|row| row.iter().map(look).collect()).collect();

    let row_labels: Vec<_> =
        rows.values.iter().map(|label| fitted(label, LABEL_WIDTH, 3)).collect();
    let cell_height = row_labels.iter().map(Vec::len).fold(2, usize::max) as i32 * LINE + 6;
    let bottom = cell_height * row_labels.len() as i32;
    let name_length = bottom.max(10 * LINE);
    let left = fitted(&rows.name, name_length, UPRIGHT_LINES).len() as i32 * LINE
        + width_of(row_labels.iter().flatten())
        + 20;
    let across = columns.values.len().max(1) as i32;
    let text_width = width_of(looks.iter().flatten().flat_map(|(_, lines)| lines));
    let label_width =
        width_of(columns.values.iter().flat_map(|label| label.split(' '))).min(LABEL_WIDTH * 3 / 4);
    let cell_width = (text_width.max(label_width) + 12).max((WIDTH - left) / across);
    let width = WIDTH.max(left + across * cell_width);
    let column_labels: Vec<_> =
        columns.values.iter().map(|label| fitted(label, cell_width - 8, 4)).collect();
    let name_top = bottom + column_labels.iter().map(Vec::len).max().unwrap_or(0) as i32 * LINE + 8;
    let height =
        (name_top + LINE + 10).max(width_of(fitted(&rows.name, name_length, UPRIGHT_LINES)));

    picture(chart, &legend(chart, centre, reach), (width, height), &[], &|canvas| {
        for (row, (label, looks)) in (0..).zip(row_labels.iter().zip(&looks)) {
            let top = row * cell_height;
            let middle = row * cell_height + cell_height / 2;
            canvas.lines(label, (left - 10, middle), &font(HPos::Right))?;
            for (column, (colour, lines)) in (0..).zip(looks) {
                let x = left + column * cell_width;
                let corner = (x + cell_width - 1, top + cell_height - 1);
                canvas.block((x + 1, top + 1), corner, *colour)?;
                canvas.lines(lines, (x + cell_width / 2, middle), &font(HPos::Center))?;
            }
        }
        for (column, label) in (0..).zip(&column_labels) {
            let middle = (
                left + column * cell_width + cell_width / 2,
                bottom + 4 + label.len() as i32 * LINE / 2,
            );
            canvas.lines(label, middle, &font(HPos::Center))?;
        }
        let name = fitted(&columns.name, width - left, 1);
        canvas.lines(&name, ((left + width) / 2, name_top + LINE / 2), &font(HPos::Center))?;
        canvas.upright(&rows.name, height / 2, name_length)
    })
}

/// What the numbers are, then the two ends of the colour scale.
fn legend(chart: &Chart, centre: f64, reach: f64) -> Vec<(Key, String)> {
    let steps: &[f64] = if reach > 0.0 { &[-1.0, 1.0] } else { &[] };
    let swatch = |&step: &f64| {
        (Key::Swatch(diverging(step)), chart.value.unit.number(centre + step * reach))
    };
    [(Key::Heading, format!("{}:", chart.value.label))]
        .into_iter()
        .chain(steps.iter().map(swatch))
        .collect()
}
