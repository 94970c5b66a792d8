//! Charts as SVG, laid out for the width of a phone.
//!
//! plotters rounds to whole coordinates, so all lengths here are in half pixels.

mod axes;
mod canvas;
mod curves;
mod heat;
mod rows;

use canvas::{Drawn, WIDTH};

use super::findings::{Chart, Plot};
use super::tiles::Artist;

/// A finished chart.
pub(super) struct Picture {
    /// Without the symbols that its tiles use, which a page holds once for all.
    pub(super) svg: String,
    width: i32,
    has_tiles: bool,
}

impl Picture {
    /// As a file that stands alone.
    pub(super) fn file(&self, artist: &Artist) -> String {
        match self.svg.rsplit_once("</svg>").filter(|_| self.has_tiles) {
            Some((shapes, end)) => format!("{shapes}{}</svg>{end}", artist.symbols().0),
            None => self.svg.clone(),
        }
    }

    /// The width at which its text has the intended size.
    pub(super) fn pixels(&self) -> i32 {
        self.width / 2
    }

    /// Whether it would be too small to read if shrunk to a phone.
    pub(super) fn is_wide(&self) -> bool {
        self.width > WIDTH
    }
}

pub(super) fn draw(chart: &Chart, artist: &Artist) -> Drawn<Picture> {
    match &chart.plot {
        Plot::Curves { x, series } => curves::curves(chart, x, series),
        Plot::Distributions(series) => curves::distributions(chart, series),
        Plot::Intervals { labels, series } => rows::intervals(chart, artist, labels, series),
        Plot::Bars { labels, series } => rows::bars(chart, artist, labels, series),
        Plot::HeatMap { columns, rows, cells } => heat::heat_map(chart, columns, rows, cells),
    }
}
