//! The files of a results folder that follow from its findings.

use std::collections::BTreeSet;
use std::fmt::Display;

use serde_json::json;

use super::chart;
use super::csv::csv;
use super::findings::Findings;
use super::page::page;
use super::tiles::Artist;
use crate::store::RunError;

/// The text of `summary.json`, which `--json` also prints.
pub(crate) fn summary_json(findings: &Findings) -> String {
    let mut summary = json!({ "format": 1 });
    for (key, value) in findings.summary.as_object().into_iter().flatten() {
        summary[key] = value.clone();
    }
    summary["partial"] = json!(findings.partial);
    summary["answer"] = json!([&findings.answer[..], &findings.details].concat());
    let tested = findings.tested_and_names();
    for (key, lines) in [("also_changed", &findings.also_changed), ("tested", &tested)] {
        if !lines.is_empty() {
            summary[key] = json!(lines);
        }
    }
    summary["warnings"] = json!(findings.warnings);
    format!("{summary:#}\n")
}

/// The name and content of a CSV file for each table, an SVG file for each chart, `report.html`
/// and `summary.json`.
pub(crate) fn files(findings: &Findings) -> Result<Vec<(String, Vec<u8>)>, RunError> {
    let failed =
        |name: &str, cause: &dyn Display| RunError::Broken(format!("cannot make {name}: {cause}"));
    let mut files = Vec::new();
    for table in findings.tables.iter().filter(|table| table.has_file) {
        let name = format!("{}.csv", table.stem);
        files.push((name.clone(), csv(table).map_err(|cause| failed(&name, &cause))?));
    }
    files.extend(findings.files.iter().map(|(name, text)| (name.clone(), text.clone().into())));
    files.push(("summary.json".to_owned(), summary_json(findings).into()));
    let artist = Artist::new(findings).map_err(|cause| failed("the tiles' pictures", &cause))?;
    let mut pictures = Vec::new();
    for chart in &findings.charts {
        let name = format!("{}.svg", chart.stem);
        let picture = chart::draw(chart, &artist).map_err(|cause| failed(&name, &cause))?;
        files.push((name, picture.file(&artist).into()));
        pictures.push(picture);
    }
    files.push(("report.html".to_owned(), page(findings, &pictures, &artist).into()));
    let mut names = BTreeSet::new();
    match files.iter().find(|(name, _)| !names.insert(name.clone())) {
        Some((name, _)) => Err(failed(name, &"two parts of the report have this name")),
        None => Ok(files),
    }
}
