//! The files of a results folder that follow from its findings.

use std::io;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::{chart, csv::csv, page::page};
use crate::arena::files::replace;
use crate::studies::findings::Findings;

/// A file or folder that could not be written. An earlier version of it is untouched.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub(crate) struct WriteError {
    path: PathBuf,
    cause: io::Error,
}

/// The text of `summary.json`, which `--json` also prints.
pub(crate) fn summary_json(findings: &Findings) -> String {
    let mut summary = json!({ "format": 1 });
    for (key, value) in findings.summary.as_object().into_iter().flatten() {
        summary[key] = value.clone();
    }
    summary["partial"] = json!(findings.partial);
    summary["answer"] = json!(findings.answer);
    summary["warnings"] = json!(findings.warnings);
    format!("{summary:#}\n")
}

/// Writes a CSV file for each table, an SVG file for each chart, `report.html` and `summary.json`.
/// Returns their names.
pub(crate) fn write_folder(findings: &Findings, folder: &Path) -> Result<Vec<String>, WriteError> {
    let failed = |path: PathBuf| |cause| WriteError { path, cause };
    std::fs::create_dir_all(folder).map_err(failed(folder.to_owned()))?;
    let mut written = Vec::new();
    let mut write = |name: String, bytes: io::Result<Vec<u8>>| {
        let path = folder.join(&name);
        let result = if written.contains(&name) {
            Err(io::Error::other("two parts of the report have this name"))
        } else {
            bytes.and_then(|bytes| replace(&path, &bytes))
        };
        written.push(name);
        result.map_err(failed(path))
    };
    for table in &findings.tables {
        write(format!("{}.csv", table.stem), csv(table))?;
    }
    for (name, text) in &findings.files {
        write(name.clone(), Ok(text.clone().into()))?;
    }
    write("summary.json".to_owned(), Ok(summary_json(findings).into()))?;
    let mut pictures = Vec::new();
    for chart in &findings.charts {
        let name = format!("{}.svg", chart.stem);
        let picture =
            chart::draw(chart).map_err(io::Error::other).map_err(failed(folder.join(&name)))?;
        write(name, Ok(picture.svg.clone().into()))?;
        pictures.push(picture);
    }
    write("report.html".to_owned(), Ok(page(findings, &pictures).into()))?;
    Ok(written)
}
