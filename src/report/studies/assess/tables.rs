//! The tables and charts that people read.

use std::sync::Arc;

use super::answer::{WORTH, most_discarded};
use super::{of_effect, of_tile, ordinary_tiles};
use crate::report::findings::{Chart, Plot, Series, Table, TileSets, Value, row};
use crate::report::studies::measures::{about, percentage_points, worth_chart};
use crate::stats::{descending, extremes};
use crate::studies::assess::{
    Effect, PairResults, Results, SCORE_TOLERANCE, SHARE_TOLERANCE, TileResult,
};
use crate::words::{Unit, capital, list};

/// The rows for the ends of the range, with their places in [`PairResults::range`].
const ENDS: [(&str, usize); 2] = [("Best standard tile", 1), ("Worst standard tile", 0)];

/// For each of some tiles, its results with each number of players; the one worth most first.
fn by_worth(results: &Results, tiles: fn(&PairResults) -> &[TileResult]) -> Vec<Vec<&TileResult>> {
    let of_place =
        |place: usize| results.pairs.iter().map(|pair| &tiles(pair)[place]).collect::<Vec<_>>();
    let rows = (0..tiles(&results.pairs[0]).len()).map(of_place);
    descending(rows, |row| row.iter().map(|tile| tile.worth.mean_or_zero()).sum())
}

fn with_figures(table: Table, results: &Results) -> Table {
    let column = |table: Table, pair: &PairResults| {
        let players = pair.players;
        table.estimate(&format!("worth_{players}"), &format!("{players} players"), WORTH)
    };
    let table = results.pairs.iter().fold(table, column);
    table.estimate("fits_nowhere", "Fits nowhere", Unit::PERCENT).detail().without_file()
}

fn figures(tile: &[&TileResult]) -> Vec<Value> {
    let discarded = most_discarded(tile.iter().copied()).map(|result| result.fits_nowhere);
    tile.iter().map(|result| result.worth.into()).chain([discarded.into()]).collect()
}

/// As "best standard tile", if the tile `id` is at this end with any number of players.
fn place_in_range(results: &Results, id: &str, (name, end): (&str, usize)) -> Option<String> {
    let pairs = results.pairs.iter().filter(|pair| pair.range()[end].id == id);
    match pairs.map(|pair| pair.players.to_string()).collect::<Vec<_>>() {
        players if players.is_empty() => None,
        players if players.len() == results.pairs.len() => Some(name.to_lowercase()),
        players => Some(format!("{} for {} players", name.to_lowercase(), list(&players))),
    }
}

pub(super) fn all(results: &Results, sets: &TileSets) -> Vec<Table> {
    let sets = Arc::new(sets.clone());
    let picture = |tile: &[&TileResult]| Value::Tile(tile[0].id.to_owned(), sets.clone());
    let new = by_worth(results, |pair| &pair.new).into_iter().map(|tile| {
        let twin = results.subject.tiles.iter().find(|new| new.id == tile[0].id);
        let verdict = match twin.and_then(|twin| twin.same_as.as_ref()) {
            Some(twin) => format!("fine: same as {twin}"),
            None => of_tile(tile.iter().filter_map(|result| result.verdict).max())[1].to_owned(),
        };
        [vec![picture(&tile), verdict.into()], figures(&tile)].concat()
    });
    let standard = by_worth(results, |pair| &pair.standard);
    let range = ENDS.iter().flat_map(|&end| standard.iter().map(move |tile| (end, tile)));
    let range = range.filter_map(|(end, tile)| {
        let place = place_in_range(results, &tile[0].id, end)?;
        Some([row![picture(tile), place], figures(tile)].concat())
    });
    let key = Table::new("new-tiles", "What each tile is worth to whoever draws it")
        .note("In points of final margin, against an average draw.")
        .text("tile", "Tile")
        .text("verdict", "Verdict");
    let standard = standard.iter().map(|tile| [vec![picture(tile)], figures(tile)].concat());
    let others =
        Table::new("standard-tiles", "The standard tiles, in the same games").text("tile", "Tile");
    vec![
        with_figures(key, results).rows(new.chain(range)),
        against_ordinary_tiles(results),
        with_figures(others, results).rows(standard).off_terminal(),
    ]
}

fn against_ordinary_tiles(results: &Results) -> Table {
    let unit = Unit::POINTS.decimals(1);
    let row = |effect: &Effect| {
        let measure = &effect.measure;
        let [with, ordinary, difference] = [effect.with, effect.ordinary, effect.difference]
            .map(|figure| measure.quantity.in_units(figure));
        let about = capital(&about(measure)) + if measure.is_share() { ", in %" } else { "" };
        row![about, effect.players, of_effect(effect.verdict)[1], difference, with, ordinary]
    };
    Table::new("effects", format!("The set against {}", ordinary_tiles(&results.subject)))
        .note(format!(
            "A difference is fine once it is shown to be under {}% of the score, or under {}.",
            100.0 * SCORE_TOLERANCE,
            percentage_points(SHARE_TOLERANCE)
        ))
        .text("measure", "Measure")
        .count("players", "Players")
        .text("verdict", "Verdict")
        .estimate("difference", "Difference", unit.signed())
        .estimate("with", "With the new tiles", unit)
        .estimate("ordinary", "With ordinary tiles", unit)
        .rows(results.effects().map(row))
        .without_file()
}

pub(super) fn chart(results: &Results, sets: TileSets) -> Chart {
    let mut new = by_worth(results, |pair| &pair.new);
    new.retain(|tile| tile[0].verdict.is_some());
    let [(best, top), (worst, bottom)] = ENDS;
    let labels = [best].into_iter().chain(new.iter().map(|tile| &*tile[0].id)).chain([worst]);
    let series = results.pairs.iter().enumerate().map(|(at, pair)| {
        let tiles = [pair.range()[top]].into_iter().chain(new.iter().map(|tile| tile[at]));
        let worths = tiles.chain([pair.range()[bottom]]).map(|tile| tile.worth);
        Series::new(format!("{} players", pair.players), worths)
    });
    let plot =
        Plot::Intervals { labels: labels.map(str::to_owned).collect(), series: series.collect() };
    let ends = results.pairs.iter().flat_map(PairResults::range);
    let worths: Vec<f64> = ends.map(|tile| tile.worth.mean_or_zero()).collect();
    worth_chart("The new tiles against the standard ones", WORTH, plot, sets)
        .band(extremes(&worths, |worth| worth), "the standard tiles")
}
