//! What a study found, in a form that knows neither the game nor how it will be shown.

mod chart;
mod table;
mod unit;

pub(crate) use chart::{Axis, Chart, HeatCell, Plot, Series};
pub(crate) use table::{Column, Table, Value, row};
pub(crate) use unit::{Unit, grouped};

/// The whole result of a study. All text is plain: whoever shows it escapes it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Findings {
    pub(crate) title: String,
    /// Paragraphs; the first sentence is the finding.
    pub(crate) answer: Vec<String>,
    /// The keys of `summary.json`, apart from `format`, `partial`, `answer` and `warnings`.
    pub(crate) summary: serde_json::Value,
    pub(crate) tables: Vec<Table>,
    pub(crate) charts: Vec<Chart>,
    /// Name and text of further files for the results folder, such as a fitted bot.
    pub(crate) files: Vec<(String, String)>,
    /// Paragraphs on how the figures were measured.
    pub(crate) method: Vec<String>,
    /// What the findings do not show.
    pub(crate) caveats: Vec<String>,
    /// What went wrong or looks suspect in this run.
    pub(crate) warnings: Vec<String>,
    /// The command line that reproduces the findings.
    pub(crate) command: String,
    /// Whether the run stopped before all its deals were played.
    pub(crate) partial: bool,
}
