//! Numeric axes with round ticks.

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;
use plotters::style::text_anchor::HPos;

use super::canvas::{
    CHARACTER, Canvas, Drawn, FAINT, LINE, UPRIGHT_LINES, WIDTH, fitted, font, width_of,
};
use crate::report::findings::Axis;
use crate::stats::Estimate;
use crate::words::Unit;

/// Where a plot ends, leaving room for half of a tick's label.
pub(super) const RIGHT: i32 = WIDTH - 3 * CHARACTER;

/// The known values among an estimate's mean and bounds.
pub(super) fn extent(estimate: &Estimate) -> impl Iterator<Item = f64> + use<> {
    [estimate.mean, estimate.low, estimate.high].into_iter().flatten()
}

/// An axis that holds some values, and the stretch of canvas it is drawn on.
pub(super) struct Scale {
    label: String,
    range: RangedCoordf64,
    ticks: Vec<(f64, String)>,
    ends: (i32, i32),
}

impl Scale {
    pub(super) fn new(axis: &Axis, values: impl Iterator<Item = f64>, most_ticks: usize) -> Self {
        let values: Vec<f64> = values.filter(|value| value.is_finite()).collect();
        let least = values.iter().copied().reduce(f64::min).unwrap_or(0.0);
        let most = values.iter().copied().reduce(f64::max).unwrap_or(1.0);
        let varied = most - least > 1e-9 * most.abs().max(1.0);
        let margin = if varied { (most - least) * 0.04 } else { (most.abs() * 0.1).max(0.1) };
        let range = RangedCoordf64::from(least - margin..most + margin);
        let mut points = range.key_points(most_ticks);
        if axis.unit == Unit::WHOLE && values.iter().all(|value| value.fract() == 0.0) {
            points.retain(|point| (point - point.round()).abs() < 1e-6);
        }
        let step =
            if let [first, second, ..] = points[..] { second - first } else { margin * 10.0 };
        let unit = axis.unit.decimals(0).resolving(step).resolving(step);
        let ticks = points.into_iter().map(|point| (point, unit.number(point))).collect();
        Self { label: axis.label.clone(), range, ticks, ends: (0, 0) }
    }

    /// Puts the low end of the axis at `from` and the high end at `to`.
    pub(super) fn between(self, from: i32, to: i32) -> Self {
        Self { ends: (from, to), ..self }
    }

    pub(super) fn at(&self, value: f64) -> i32 {
        self.range.map(&value, self.ends)
    }

    /// The height that the ticks and label of a horizontal axis take.
    pub(super) fn height_below(&self) -> i32 {
        (self.label_lines().len() as i32 + 1) * LINE + 20
    }

    fn label_lines(&self) -> Vec<String> {
        fitted(&self.label, (2 * WIDTH - self.ends.0 - self.ends.1).min(WIDTH), 4)
    }

    /// The width that the ticks and label of a vertical axis take.
    pub(super) fn width_beside(&self) -> i32 {
        let label = fitted(&self.label, self.ends.0 - self.ends.1, UPRIGHT_LINES);
        label.len() as i32 * LINE + width_of(self.ticks.iter().map(|(_, text)| text)) + 24
    }

    /// The labels of a horizontal axis's ticks, at the height `y`.
    pub(super) fn draw_ticks(&self, canvas: &Canvas, y: i32) -> Drawn {
        let mut free_from = i32::MIN;
        for (value, text) in &self.ticks {
            let x = self.at(*value);
            let reach = width_of([text]) / 2;
            if x - reach >= free_from && x + reach <= WIDTH {
                canvas.text(text, (x, y), &font(HPos::Center))?;
                free_from = x + reach + CHARACTER;
            }
        }
        Ok(())
    }

    pub(super) fn draw_below(&self, canvas: &Canvas, top: i32, bottom: i32) -> Drawn {
        for x in self.ticks.iter().map(|(value, _)| self.at(*value)) {
            canvas.path(&[(x, top), (x, bottom)], FAINT, 2)?;
        }
        self.draw_ticks(canvas, bottom + 20)?;
        let middle =
            ((self.ends.0 + self.ends.1) / 2, bottom + (self.height_below() + LINE + 10) / 2);
        canvas.lines(&self.label_lines(), middle, &font(HPos::Center))
    }

    pub(super) fn draw_beside(&self, canvas: &Canvas) -> Drawn {
        let left = self.width_beside();
        for (value, text) in &self.ticks {
            let y = self.at(*value);
            canvas.path(&[(left, y), (RIGHT, y)], FAINT, 2)?;
            canvas.text(text, (left - 8, y), &font(HPos::Right))?;
        }
        canvas.upright(&self.label, (self.ends.0 + self.ends.1) / 2, self.ends.0 - self.ends.1)
    }
}
