//! Charts as data.

use super::TileSets;
use crate::stats::{Estimate, Histogram};
use crate::words::Unit;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Chart {
    /// The SVG file's name without `.svg`; never a user's text.
    pub(crate) stem: String,
    pub(crate) title: String,
    pub(crate) note: String,
    /// What is measured.
    pub(crate) value: Axis,
    /// A value to compare with, and its name: the even share, say. Heat maps diverge from it.
    pub(crate) reference: Option<(f64, String)>,
    /// A range of values to shade behind rows, and its name.
    pub(crate) band: Option<([f64; 2], String)>,
    pub(crate) plot: Plot,
    /// If the labels of its rows are ids of tiles, where to find their pictures.
    pub(crate) tiles: Option<TileSets>,
}

impl Chart {
    pub(crate) fn new(
        stem: impl Into<String>,
        title: impl Into<String>,
        value: Axis,
        plot: Plot,
    ) -> Self {
        let stem = stem.into();
        let title = title.into();
        Self {
            stem,
            title,
            note: String::new(),
            value,
            reference: None,
            band: None,
            plot,
            tiles: None,
        }
    }

    pub(crate) fn note(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    pub(crate) fn tiles(self, sets: TileSets) -> Self {
        Self { tiles: Some(sets), ..self }
    }

    pub(crate) fn band(self, ends: [f64; 2], name: impl Into<String>) -> Self {
        Self { band: Some((ends, name.into())), ..self }
    }

    pub(crate) fn reference(self, value: f64, name: impl Into<String>) -> Self {
        Self { reference: Some((value, name.into())), ..self }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Axis {
    pub(crate) label: String,
    pub(crate) unit: Unit,
}

impl Axis {
    pub(crate) fn new(label: impl Into<String>, unit: Unit) -> Self {
        Self { label: label.into(), unit }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Plot {
    /// Lines with bands, through points in rising order of `x`.
    Curves { x: Axis, series: Vec<Series<(f64, Estimate)>> },
    /// A dot and its interval for each label, in each series.
    Intervals { labels: Vec<String>, series: Vec<Series<Estimate>> },
    /// A bar for each label, made of one part for each series. The parts are stacked.
    Bars { labels: Vec<String>, series: Vec<Series<f64>> },
    /// How often each value occurred, as a share of its series. The chart's `value` is the x axis.
    Distributions(Vec<(String, Histogram)>),
    /// `cells[row][column]`, first row on top. The names of `columns` and `rows` label the axes.
    HeatMap { columns: Series<String>, rows: Series<String>, cells: Vec<Vec<HeatCell>> },
}

/// Named values. A chart's only series may have an empty name.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Series<T> {
    pub(crate) name: String,
    pub(crate) values: Vec<T>,
}

impl<T> Series<T> {
    pub(crate) fn new(name: impl Into<String>, values: impl IntoIterator<Item = T>) -> Self {
        Self { name: name.into(), values: values.into_iter().collect() }
    }
}

/// A word of up to five letters, such as `grow`, and a value. `None` is too few cases.
pub(crate) type HeatCell = Option<(&'static str, f64)>;
