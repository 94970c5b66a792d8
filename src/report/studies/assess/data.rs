//! The same figures for programs: `summary.json` and `tidy.csv`.

use serde_json::{Value as Json, json};

use super::{of_effect, of_tile};
use crate::report::findings::{Table, Value, row};
use crate::stats::{Estimate, Verdict};
use crate::studies::assess::{Effect, Results, TileResult};
use crate::words::Unit;

pub(super) fn summarise(results: &Results, summary: &mut Json) {
    let figures = |result: &TileResult| json!({ "players": result.players, "draws": result.draws, "worth": result.worth, "fits_nowhere": result.fits_nowhere });
    let tiles = results.subject.tiles.iter().enumerate().map(|(place, tile)| {
        let by_players = results.pairs.iter().map(|pair| {
            let mut entry = figures(&pair.new[place]);
            entry["verdict"] = of_tile(pair.new[place].verdict)[0].into();
            entry
        });
        let by_players: Vec<_> = by_players.collect();
        json!({
            "tile": tile.id,
            "copies": tile.copies,
            "same_as": tile.same_as,
            "verdict": of_tile(results.verdict_on_tile(place))[0],
            "by_players": by_players,
        })
    });
    let ranges = results.pairs.iter().map(|pair| {
        let [worst, best] =
            pair.range().map(|tile| json!({ "tile": tile.id, "worth": tile.worth }));
        json!({ "players": pair.players, "worst": worst, "best": best })
    });
    let effects = results.effects().map(|effect| {
        json!({
            "players": effect.players,
            "measure": effect.measure.key,
            "value": effect.with,
            "ordinary": effect.ordinary,
            "difference": effect.difference,
            "tolerance": effect.tolerance,
            "verdict": of_effect(effect.verdict)[0],
        })
    });
    summary["verdict"] = match results.verdict() {
        Verdict::Identical | Verdict::Close => "fine",
        Verdict::Undecided => "undecided",
        Verdict::Lower | Verdict::Higher => "flagged",
    }
    .into();
    summary["tiles_added"] = (results.subject.piles[1] - results.subject.piles[0]).into();
    summary["tiles"] = tiles.collect();
    summary["standard"] = ranges.collect();
    summary["effects"] = effects.collect();
}

pub(super) fn tidy(results: &Results) -> Table {
    let of_one_tile = |tile: &TileResult, is_new: bool| {
        let origin = if is_new { "new" } else { "standard" };
        let verdict = is_new.then(|| of_tile(tile.verdict)[0]);
        let row = |measure: &str, value: Estimate, verdict: Option<&str>| {
            let names = row![tile.players, measure, &tile.id, origin, tile.draws];
            [names, row![value, Value::Missing, Value::Missing, verdict]].concat()
        };
        [row("worth", tile.worth, verdict), row("fits_nowhere", tile.fits_nowhere, None)]
    };
    let of_set = |effect: &Effect| {
        let verdict = of_effect(effect.verdict)[0];
        let figures = row![effect.with, effect.ordinary, effect.difference, verdict];
        [row![effect.players, &effect.measure.key], vec![Value::Missing; 3], figures].concat()
    };
    let rows = results.pairs.iter().flat_map(|pair| {
        let new = pair.new.iter().flat_map(|tile| of_one_tile(tile, true));
        let standard = pair.standard.iter().flat_map(|tile| of_one_tile(tile, false));
        pair.effects.iter().map(of_set).chain(new).chain(standard)
    });
    Table::new("tidy", "Every figure")
        .count("players", "Players")
        .text("measure", "Measure")
        .text("tile", "Tile")
        .text("origin", "Origin")
        .count("draws", "Draws")
        .estimate("value", "Value", Unit::POINTS)
        .estimate("ordinary", "With ordinary tiles", Unit::POINTS)
        .estimate("difference", "Difference", Unit::POINTS)
        .text("verdict", "Verdict")
        .rows(rows)
        .file_only()
}
