//! The map as tables and heat maps, with a verdict for each cell.

use serde_json::json;

use super::lengths::length;
use crate::analysis::flocks::{FIGURES, Figure, SHEEP};
use crate::games::phrases;
use crate::report::findings::{
    Axis, Chart, Findings, HeatCell, Plot, Series, TOO_FEW, Table, Value, row,
};
use crate::stats::{Comparison, Estimate, Quantity, Verdict};
use crate::studies::flock::{FlockResults, Gained, Grid, Map};
use crate::words::{Unit, capital, grouped};

/// The ways to estimate a gain, in the order of [`Map::noise`].
const DEVICES: [&str; 3] = [
    "Separate games, one token drawn",
    "The same tiles and tokens to come",
    "The wolf weighted by its chance",
];

/// What a gain is measured in.
struct Measure {
    key: &'static str,
    label: &'static str,
    unit: Unit,
    /// A gain that is surely within its tolerance is about equal.
    comparison: Comparison,
    of: fn(&Gained) -> Estimate,
}

const MARGIN: Measure = Measure {
    key: "margin",
    label: "final margin",
    unit: Unit::POINTS.signed().decimals(1),
    comparison: Comparison::new(Quantity::Points, 1.0),
    of: |gain| gain.margin,
};

const WIN_CHANCE: Measure = Measure {
    key: "win_chance",
    label: "win chance",
    unit: Unit::PERCENT.signed(),
    comparison: Comparison::new(Quantity::Share, 0.02),
    of: |gain| gain.win_chance,
};

impl Measure {
    /// A word for a heat map, and the same in full.
    fn verdict(&self, gain: &Gained) -> (&'static str, &'static str) {
        match gain.has_enough_deals.then(|| self.comparison.direction(&(self.of)(gain))) {
            Some(Verdict::Higher) => ("grow", "grow"),
            Some(Verdict::Lower) => ("herd", "herd"),
            Some(Verdict::Close | Verdict::Identical) => ("equal", "about equal"),
            Some(Verdict::Undecided) | None => ("few", "too few cases"),
        }
    }

    fn legend(&self) -> String {
        format!(
            "What growing gains over herding. The words hold for all cells at once (95%). equal: \
             surely within {} either way. few: too few cases to say.",
            self.unit.number(self.comparison.tolerance).trim_start_matches('+')
        )
    }

    fn heat_cell(&self, gain: &Gained) -> HeatCell {
        let value = (self.of)(gain).mean.filter(|_| gain.has_enough_deals)?;
        Some((self.verdict(gain).0, value))
    }

    fn chart(&self, grid: &Grid) -> Chart {
        let names = |figure: &Figure, bands: &[usize]| {
            Series::new(figure.label, bands.iter().map(|&band| figure.band_name(band)))
        };
        let heat = |row: &Vec<Gained>| row.iter().map(|gain| self.heat_cell(gain)).collect();
        Chart::new(
            format!("map-{}-{}", grid.figure.key, self.key).replace('_', "-"),
            format!("Gain in {}, by {}", self.label, grid.figure.label.to_lowercase()),
            Axis::new(format!("Gain in {}", self.label), self.unit),
            Plot::HeatMap {
                columns: names(grid.figure, &grid.columns),
                rows: names(&FIGURES[SHEEP], &grid.rows),
                cells: grid.cells.iter().map(heat).collect(),
            },
        )
        .reference(0.0, "no gain")
        .note(self.legend())
    }
}

pub(super) fn add(map: &Map, results: &FlockResults, findings: &mut Findings) {
    let is_short = results.lengths.were_tried();
    let mut entries = Vec::new();
    let mut rows = Vec::new();
    for grid in &map.grids {
        findings.charts.extend([MARGIN.chart(grid), WIN_CHANCE.chart(grid)]);
        let figure = grid.figure;
        for (&row, cells) in grid.rows.iter().zip(&grid.cells) {
            // Short forks are many, so a cell that none has met does not arise in play.
            let arises = |(_, gain): &(_, &Gained)| gain.cases > 0 || !is_short;
            for (&column, gain) in grid.columns.iter().zip(cells).filter(arises) {
                let band = figure.ends(column);
                let sheep = FIGURES[SHEEP].ends(row);
                let [verdict, win_verdict] = [MARGIN, WIN_CHANCE].map(|of| of.verdict(gain).1);
                let Gained { cases, margin, win_chance, .. } = *gain;
                entries.push(json!({
                    "by": figure.key,
                    "band": band,
                    "sheep": sheep,
                    "cases": cases,
                    "margin": margin,
                    "verdict": verdict,
                    "win_chance": win_chance,
                    "win_verdict": win_verdict,
                }));
                let by = Value::named(figure.key, figure.label);
                let place = row![by, band[0], band[1], sheep[0], sheep[1]];
                rows.push([place, row![cases, margin, verdict, win_chance, win_verdict]].concat());
            }
        }
    }
    if results.thresholds.is_none() {
        answer(map, results, findings);
    }
    findings.summary["map"] = json!({"deals": map.deals, "forks": map.forks, "cells": entries});
    findings.tables.extend(map.grids.first().map(at_a_glance));
    findings.tables.push(
        Table::new("map", "The map, cell by cell")
            .note("What growing gains over herding. The intervals hold for all cells at once.")
            .off_terminal()
            .text("by", "By")
            .split_by("by")
            .count("least", "From")
            .count("most", "To")
            .count("least_sheep", "Sheep from")
            .count("most_sheep", "Sheep to")
            .count("cases", "Cases")
            .estimate("margin", "Margin", Unit::POINTS.signed())
            .text("verdict", "Verdict")
            .estimate("win_chance", "Win chance", WIN_CHANCE.unit)
            .text("win_verdict", "Verdict")
            .rows(rows),
    );
    findings.method.push(format!(
        "The map comes from {} flock choices in {} deals of self-play. Each was played on \
         three times on the same tiles and tokens: after herding, after a sheep and after a wolf, \
         which is weighted by its exact chance. Every branch follows the fitted policy; the way to a choice \
         sometimes grows for longer, to reach large flocks. Intervals are over deals, and hold \
         for all {} estimates with enough cases at once.",
        grouped(map.forks),
        grouped(map.deals),
        map.judged,
    ));
    if !map.is_full {
        return;
    }
    findings.caveats.push(
        "Within a cell, the gain is caused by the choice. A difference between two cells need \
         not be caused by their figure: wide fields come late, for instance. Last turns count \
         only in the map by turns left, and shared flocks only in the map by sharing."
            .to_owned(),
    );
    let devices = DEVICES.into_iter().zip(map.noise);
    let devices = devices.filter_map(|(name, square)| Some((name.to_owned(), square?)));
    let lengths = results.lengths.noise().map(|(rung, square)| (capital(&length(rung)), square));
    let rows = devices.chain(lengths);
    let table = Table::new("noise", "The noise of one fork")
        .note("The true gains are part of every mean square.")
        .off_terminal()
        .text("estimator", "Estimator")
        .estimate("mean_square", "Mean square, points²", Unit::WHOLE)
        .rows(rows.map(|(name, square)| row![&name, square]));
    findings.summary["map"]["noise"] = table.json();
    findings.tables.push(table);
}

/// For a study that has nothing but its map.
fn answer(map: &Map, results: &FlockResults, findings: &mut Findings) {
    let cells = map.grids.iter().flat_map(|grid| grid.cells.iter().flatten());
    let met: Vec<&Gained> = cells.filter(|gain| gain.cases > 0).collect();
    let decided = met.iter().filter(|gain| MARGIN.verdict(gain).0 != "few").count();
    findings.answer.push(format!("Its maps decide {decided} of their {} cells.", met.len()));
    let too_few = || format!("{TOO_FEW} when to herd.");
    findings.open_with([map.grids.first().and_then(early_advice).unwrap_or_else(too_few)]);
    findings.summary = json!({"deals": map.deals, "games": map.deals});
    findings.tested.push(format!(
        "The bot {} played itself on {} deals, which were forked at {} flock choices.",
        phrases::bot(&results.bot),
        grouped(map.deals),
        grouped(map.forks)
    ));
}

/// What the column with the most turns left says, from its smallest flocks and from its largest.
fn early_advice(grid: &Grid) -> Option<String> {
    let verdicts = grid.cells.iter().map(|row| row.last().map(|gain| MARGIN.verdict(gain).0));
    let rows: Vec<_> =
        grid.rows.iter().map(|&row| FIGURES[SHEEP].ends(row)).zip(verdicts).collect();
    let grown = rows.iter().take_while(|row| row.1 == Some("grow")).last();
    let herded = rows.iter().rev().take_while(|row| row.1 == Some("herd")).last();
    let grow = grown.map(|([least, most], _)| match most {
        Some(most) => format!("grow a flock of up to {most} sheep"),
        None => format!("grow a flock, on average even one of {} or more", least.unwrap_or(1)),
    });
    let herd =
        herded.map(|([least, _], _)| format!("herd a flock of {} or more", least.unwrap_or(1)));
    let advice: Vec<String> = grow.into_iter().chain(herd).collect();
    (!advice.is_empty()).then(|| format!("Early in the game, {}.", advice.join(", and ")))
}

/// The heat map of the margin, as text.
fn at_a_glance(grid: &Grid) -> Table {
    let title = "Grow or herd a flock of your own? Points of margin, by sheep and own turns left";
    let mut table = Table::new("glance", title).note(MARGIN.legend()).text("sheep", "Sheep");
    for &band in &grid.columns {
        let key = format!("turns_from_{}", grid.figure.bands[band]);
        table = table.text(&key, &grid.figure.band_name(band));
    }
    let text = |gain| match MARGIN.heat_cell(gain) {
        Some((verdict, value)) => format!("{verdict} {}", MARGIN.unit.number(value)),
        None => "few".to_owned(),
    };
    table.rows(grid.rows.iter().zip(&grid.cells).map(|(&band, cells)| {
        let texts = [FIGURES[SHEEP].band_name(band)].into_iter().chain(cells.iter().map(text));
        texts.map(Value::from).collect()
    }))
}
