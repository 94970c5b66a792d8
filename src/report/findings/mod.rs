//! What a study found, in a form that knows neither the game nor how it will be shown.

mod chart;
mod table;
mod tiles;

use std::collections::BTreeMap;

pub(crate) use chart::{Axis, Chart, HeatCell, Plot, Series};
pub(crate) use table::{Table, Value, row};
pub(crate) use tiles::{Gallery, TileSets};

/// How the answer of a study begins that can rule out too little.
pub(crate) const TOO_FEW: &str = "Too few games to tell";
/// The longest opening sentence.
const MOST_WORDS: usize = 30;

/// The whole result of a study. All text is plain: whoever shows it escapes it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Findings {
    pub(crate) title: String,
    /// Paragraphs for the first screen. The first is one sentence that answers the title (see
    /// [`Self::open_with`]), and the second gives its figures with their intervals.
    pub(crate) answer: Vec<String>,
    /// A line for each other thing that changed, the largest first.
    pub(crate) also_changed: Vec<String>,
    /// Lines that say what was played, by whom and how often.
    pub(crate) tested: Vec<String>,
    /// Each name that the experiment's author gave to something, and what it means.
    pub(crate) names: Vec<(String, String)>,
    pub(crate) galleries: Vec<Gallery>,
    /// Paragraphs for whoever reads past the first screen.
    pub(crate) details: Vec<String>,
    /// The keys of `summary.json`, apart from those that hold the other fields.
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
    /// The text of each file that states the experiment, by its path in a results folder. Whoever
    /// runs the study adds them.
    pub(crate) experiment: BTreeMap<String, String>,
    /// Whether the run stopped before all its deals were played.
    pub(crate) partial: bool,
}

/// The first of `wordings` that is short enough to open a report. They say the same from the
/// fullest to the barest, and the last must fit whatever the user's names are. A run that
/// has no answer yet gives none.
pub(crate) fn opening(partial: bool, wordings: impl IntoIterator<Item = String>) -> String {
    let mut sentence = "The run stopped before it had an answer.".to_owned();
    for wording in wordings {
        sentence = if partial { format!("So far: {wording}") } else { wording };
        if sentence.split_whitespace().count() <= MOST_WORDS {
            break;
        }
    }
    sentence
}

impl Findings {
    /// Puts the [`opening`] of `wordings` before the answer. Call it once `partial` is known.
    pub(crate) fn open_with(&mut self, wordings: impl IntoIterator<Item = String>) {
        self.answer.insert(0, opening(self.partial, wordings));
    }

    /// What was tested, and what its names mean.
    pub(crate) fn tested_and_names(&self) -> Vec<String> {
        let defined = |(name, meaning): &(String, String)| {
            format!("{} means {meaning}.", crate::words::quoted(name))
        };
        self.tested.iter().cloned().chain(self.names.iter().map(defined)).collect()
    }

    /// The table that backs the answer, and is shown beside it.
    pub(crate) fn key_table(&self) -> Option<&Table> {
        let first = self.tables.iter().find(|table| table.on_terminal);
        self.tables.iter().find(|table| table.is_key).or(first)
    }
}
