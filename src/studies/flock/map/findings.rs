//! The map as tables and heat maps, with a verdict for each cell.

use serde_json::json;

use super::{FIGURES, Figure, SHEEP, TURNS, cell};
use crate::arena::Played;
use crate::report::findings::{Axis, Chart, Findings, HeatCell, Plot, Series, Table, Value, row};
use crate::stats::{Confidence, Estimate};
use crate::studies::flock::forks::{DEVICES, ForkTally, Gain, UNIT};
use crate::words::{Unit, grouped};

/// What a gain is measured in.
struct Measure {
    key: &'static str,
    label: &'static str,
    unit: Unit,
    /// A gain that is surely smaller than this, either way, is about equal.
    slight: f64,
    of: fn(&Gain, Confidence) -> Estimate,
}

const MARGIN: Measure = Measure {
    key: "margin",
    label: "final margin",
    unit: Unit::POINTS.signed().decimals(1),
    slight: 1.0,
    of: Gain::margin,
};

const WIN_CHANCE: Measure = Measure {
    key: "win_chance",
    label: "win chance",
    unit: Unit::PERCENT.signed(),
    slight: 0.02,
    of: Gain::win_chance,
};

impl Measure {
    /// A word for a heat map, and the same in full.
    fn verdict(&self, gain: &Gain, level: Confidence) -> (&'static str, &'static str) {
        match (self.of)(gain, level) {
            _ if !gain.has_enough_deals() => ("few", "too few cases"),
            gain if gain.is_above(0.0) => ("grow", "grow"),
            gain if gain.is_below(0.0) => ("herd", "herd"),
            gain if gain.is_above(-self.slight) && gain.is_below(self.slight) => {
                ("equal", "about equal")
            }
            _ => ("few", "too few cases"),
        }
    }

    fn legend(&self) -> String {
        format!(
            "What growing gains over herding. The words hold for all cells at once (95%). equal: \
             surely within {} either way. few: too few cases to say.",
            self.unit.number(self.slight).trim_start_matches('+')
        )
    }
}

/// One figure's map, without the rows and columns that had no case.
struct Grid {
    figure: &'static Figure,
    rows: Vec<usize>,
    columns: Vec<usize>,
    cells: Vec<Vec<Gain>>,
}

impl Grid {
    fn new(tally: &ForkTally, at: usize) -> Self {
        let gain = |row, column| tally.cells.of(&cell(at, row, column));
        let [all_rows, all_columns] = [SHEEP, at].map(|at| 0..FIGURES[at].bands.len());
        let rows: Vec<_> = all_rows
            .filter(|&row| all_columns.clone().any(|at| gain(row, at).cases() > 0))
            .collect();
        let columns: Vec<_> =
            all_columns.filter(|&at| rows.iter().any(|&row| gain(row, at).cases() > 0)).collect();
        let cells = rows.iter().map(|&row| columns.iter().map(|&at| gain(row, at)).collect());
        Self { figure: &FIGURES[at], cells: cells.collect(), rows, columns }
    }

    /// Each cell with its band of sheep and its band of the figure.
    fn cells(&self) -> impl Iterator<Item = (usize, usize, &Gain)> {
        self.rows.iter().zip(&self.cells).flat_map(|(&row, cells)| {
            self.columns.iter().zip(cells).map(move |(&column, gain)| (row, column, gain))
        })
    }

    fn heat_cell(gain: &Gain, measure: &Measure, level: Confidence) -> HeatCell {
        let verdict = measure.verdict(gain, level).0.to_owned();
        let value = (measure.of)(gain, level).mean.filter(|_| gain.has_enough_deals());
        value.map_or(HeatCell::TooFew, |value| HeatCell::Known { value, verdict })
    }

    fn chart(&self, measure: &Measure, level: Confidence) -> Chart {
        let names = |figure: &Figure, bands: &[usize]| {
            Series::new(figure.label, bands.iter().map(|&band| figure.band_name(band)))
        };
        let heat = |row: &Vec<Gain>| {
            row.iter().map(|gain| Self::heat_cell(gain, measure, level)).collect()
        };
        Chart::new(
            format!("map-{}-{}", self.figure.key, measure.key).replace('_', "-"),
            format!("Gain in {}, by {}", measure.label, self.figure.label.to_lowercase()),
            Axis::new(format!("Gain in {}", measure.label), measure.unit),
            Plot::HeatMap {
                columns: names(self.figure, &self.columns),
                rows: names(&FIGURES[SHEEP], &self.rows),
                cells: self.cells.iter().map(heat).collect(),
            },
        )
        .reference(0.0, "no gain")
        .note(measure.legend())
    }

    /// The heat map of the margin, as text.
    fn at_a_glance(&self, level: Confidence) -> Table {
        let title =
            "Grow or herd a flock of your own? Points of margin, by sheep and own turns left";
        let table = Table::new("glance", title).note(MARGIN.legend()).text("sheep", "Sheep");
        let table = self.columns.iter().fold(table, |table, &band| {
            let name = self.figure.band_name(band);
            table.text(&format!("turns_from_{}", self.figure.bands[band]), &name)
        });
        let text = |gain| match Self::heat_cell(gain, &MARGIN, level) {
            HeatCell::Known { value, verdict } => {
                format!("{verdict} {}", MARGIN.unit.number(value))
            }
            HeatCell::TooFew => "few".to_owned(),
        };
        table.rows(self.rows.iter().zip(&self.cells).map(|(&band, cells)| {
            let texts = [FIGURES[SHEEP].band_name(band)].into_iter().chain(cells.iter().map(text));
            texts.map(Value::from).collect()
        }))
    }
}

/// Adds the map by turns left, or with `full` every map.
pub(in crate::studies::flock) fn report(
    played: &Played<ForkTally>,
    full: bool,
    findings: &mut Findings,
) {
    let tally = &played.tally;
    let figures = TURNS..if full { FIGURES.len() } else { TURNS + 1 };
    let grids: Vec<Grid> =
        figures.map(|at| Grid::new(tally, at)).filter(|grid| !grid.rows.is_empty()).collect();
    let cells = || grids.iter().flat_map(|grid| grid.cells().map(|cell| (grid.figure, cell)));
    let judged = 2 * cells().filter(|(_, (.., gain))| gain.has_enough_deals()).count();
    let level = Confidence::among(judged);
    let entries = cells().map(|(figure, (row, column, gain))| {
        json!({
            "by": figure.key,
            "band": figure.ends(column),
            "sheep": FIGURES[SHEEP].ends(row),
            "cases": gain.cases(),
            "margin": gain.margin(level),
            "verdict": MARGIN.verdict(gain, level).1,
            "win_chance": gain.win_chance(level),
            "win_verdict": WIN_CHANCE.verdict(gain, level).1,
        })
    });
    findings.summary["map"] =
        json!({"deals": played.deals, "forks": tally.forks, "cells": entries.collect::<Vec<_>>()});
    findings.tables.extend(grids.first().map(|grid| grid.at_a_glance(level)));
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
            .rows(cells().map(|(figure, (row, column, gain))| {
                let ([least, most], sheep) = (figure.ends(column), FIGURES[SHEEP].ends(row));
                row![
                    Value::named(figure.key, figure.label),
                    least,
                    most,
                    sheep[0],
                    sheep[1],
                    gain.cases(),
                    gain.margin(level),
                    MARGIN.verdict(gain, level).1,
                    gain.win_chance(level),
                    WIN_CHANCE.verdict(gain, level).1
                ]
            })),
    );
    let charts =
        grids.iter().flat_map(|grid| [MARGIN, WIN_CHANCE].map(|it| grid.chart(&it, level)));
    findings.charts.extend(charts);
    findings.method.push(format!(
        "The map comes from {} flock choices in {} deals of self-play. Each was played to the end \
         three times on the same tiles and tokens: after herding, after a sheep and after a wolf, \
         which is weighted by its exact chance. Every branch follows the fitted policy; the way to a choice \
         sometimes grows for longer, to reach large flocks. Intervals are over deals, and hold \
         for all {judged} estimates with enough cases at once.",
        grouped(tally.forks),
        grouped(played.deals),
    ));
    if full {
        findings.caveats.push(
            "Within a cell, the gain is caused by the choice. A difference between two cells need \
             not be caused by their figure: wide fields come late, for instance. Last turns count \
             only in the map by turns left, and shared flocks only in the map by sharing."
                .to_owned(),
        );
        report_devices(tally, findings);
    }
    findings.partial |= played.partial;
}

fn report_devices(tally: &ForkTally, findings: &mut Findings) {
    let square = |key| Some(tally.squares.get(key)?.per(UNIT).mean(Confidence::SINGLE));
    let rows = || DEVICES.into_iter().filter_map(|(key, name)| Some((name, square(key)?)));
    findings.summary["map"]["noise"] =
        rows().map(|(name, square)| json!({"estimator": name, "mean_square": square})).collect();
    findings.tables.push(
        Table::new("noise", "What each device does to the noise of a fork")
            .note("Each row adds to the one above. The true gains are part of every mean square.")
            .off_terminal()
            .text("estimator", "Estimator")
            .estimate("mean_square", "Mean square, points²", Unit::WHOLE)
            .rows(rows().map(|(name, square)| row![name, square])),
    );
}
