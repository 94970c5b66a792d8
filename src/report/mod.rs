//! Findings as terminal text, and as a folder of JSON, CSV, SVG and HTML files.

pub(crate) mod advice;
mod chart;
mod csv;
pub(crate) mod findings;
mod folder;
pub(crate) mod leaks;
mod page;
pub(crate) mod phone;
pub(crate) mod review;
pub(crate) mod studies;
mod terminal;
#[cfg(test)]
mod tests;
mod text;
mod tiles;

pub(crate) use folder::{files, summary_json};
pub(crate) use studies::findings;
pub(crate) use terminal::{brief, terminal, warnings};
