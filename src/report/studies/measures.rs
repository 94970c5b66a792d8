//! What balance studies and assessments both tell of: measures, and the worth of tiles.

use crate::report::findings::{Axis, Chart, Plot, TileSets};
use crate::studies::measure::{Kind, Measure};
use crate::words::{Unit, spaced};

/// As the subject of a sentence.
pub(super) fn about(measure: &Measure) -> String {
    let whose = if measure.has_focal { "the tested player" } else { "a player" };
    match measure.kind {
        Kind::WinRate => format!("{whose}'s win rate"),
        Kind::Margin => format!("{whose}'s margin"),
        Kind::SeatAdvantage => "the first player's advantage".to_owned(),
        Kind::SeatMargin => "the first player's margin".to_owned(),
        Kind::SeatWins(seat) => format!("seat {}'s share of wins", seat.index() + 1),
        Kind::Score => format!("{whose}'s score"),
        Kind::WinningMargin => "the winning margin".to_owned(),
        Kind::Ties => "the share of games with a shared win".to_owned(),
        Kind::Turns => "the number of tiles laid in a game".to_owned(),
        Kind::LeadChanges => "the number of lead changes in a game".to_owned(),
        Kind::Comebacks => "the share of games won from behind".to_owned(),
        Kind::Points => format!("{whose}'s score from {}", spaced(measure.source())),
        Kind::Counter { about, .. } => about.replace("a player", whose),
    }
}

/// A tolerance on a share, as `2 percentage points`.
pub(super) fn percentage_points(share: f64) -> String {
    let points = (share * 1e6).round() / 1e4;
    format!("{points} percentage point{}", if points == 1.0 { "" } else { "s" })
}

/// The rows of `plot` are tiles of `sets`.
pub(super) fn worth_chart(title: &str, unit: Unit, plot: Plot, sets: TileSets) -> Chart {
    let axis = Axis::new("Points gained by whoever draws it", unit);
    Chart::new("tiles", title, axis, plot).reference(0.0, "an average draw").tiles(sets)
}
