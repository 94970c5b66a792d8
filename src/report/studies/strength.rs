//! Wins and margins, as every report on bots gives them.

use crate::report::findings::{Axis, Chart, Plot, Series};
use crate::stats::Estimate;
use crate::words::Unit;

/// A dot and its interval for each label.
pub(super) fn intervals(rows: Vec<(String, Estimate)>) -> Plot {
    let (labels, values): (_, Vec<Estimate>) = rows.into_iter().unzip();
    Plot::Intervals { labels, series: vec![Series::new("", values)] }
}

pub(super) fn wins_chart(stem: &str, title: &str, plot: Plot, players: usize) -> Chart {
    Chart::new(stem, title, Axis::new("Share of games won", Unit::PERCENT), plot)
        .reference(1.0 / players as f64, "even share")
}
