//! Findings for the terminal.

use comfy_table::{CellAlignment, LineStyle, TableStyle};

use super::findings::{Findings, Table};
use super::text::{PARTIAL, Shown, plain, show_column, widest, wrap};

/// Fixed, so that the output is the same in a pipe and in any window.
const WIDTH: usize = 100;
const TEXT_WIDTH: usize = 40;
const NARROW_TEXT_WIDTH: usize = 20;
/// Headings wrap to the width of their column, but no narrower than this.
const HEADING_WIDTH: usize = 12;

/// What goes to standard output: the answer, every table for the terminal, then the caveats.
pub(crate) fn terminal(findings: &Findings) -> String {
    let mut rest: Vec<_> =
        bulleted("What was tested", &findings.tested_and_names()).into_iter().collect();
    rest.extend(findings.details.iter().map(|text| paragraph("", text)));
    rest.extend(findings.tables.iter().filter(|table| table.on_terminal).map(titled));
    around(findings, rest)
}

/// The same with only the table that backs the answer.
pub(crate) fn brief(findings: &Findings) -> String {
    let tables: Vec<_> = findings.key_table().map(titled).into_iter().collect();
    around(findings, tables)
}

fn around(findings: &Findings, middle: Vec<String>) -> String {
    let mut blocks: Vec<String> = findings.answer.iter().map(|text| paragraph("", text)).collect();
    if findings.partial {
        blocks.push(paragraph("", PARTIAL));
    }
    blocks.extend(bulleted("What else changed", &findings.also_changed));
    blocks.extend(middle);
    blocks.extend(bulleted("Caveats", &findings.caveats));
    blocks.join("\n")
}

fn bulleted(heading: &str, lines: &[String]) -> Option<String> {
    let bullets: String = lines.iter().map(|text| paragraph("- ", text)).collect();
    (!lines.is_empty()).then(|| format!("{heading}\n{bullets}"))
}

/// What goes to standard error, a line each.
pub(crate) fn warnings(findings: &Findings) -> String {
    findings.warnings.iter().map(|text| format!("warning: {}\n", plain(text))).collect()
}

fn paragraph(bullet: &str, text: &str) -> String {
    let hanging = format!("\n{}", " ".repeat(bullet.len()));
    format!("{bullet}{}\n", wrap(text, WIDTH - bullet.len()).join(&hanging))
}

fn titled(table: &Table) -> String {
    let layouts = [(false, TEXT_WIDTH), (true, TEXT_WIDTH)];
    let mut roomy = layouts.into_iter().map(|layout| grid(table, layout));
    let fitting = roomy.find(|grid| widest(grid.lines()) <= WIDTH);
    let grid = fitting.unwrap_or_else(|| grid(table, (true, NARROW_TEXT_WIDTH)));
    let note = if table.note.is_empty() { String::new() } else { paragraph("", &table.note) };
    format!("{}{grid}\n{note}", paragraph("", &table.title))
}

/// `layout` is whether intervals go below their values, and the width of a column of text.
fn grid(table: &Table, layout: (bool, usize)) -> String {
    let shown = || table.columns.iter().enumerate().filter(|(_, column)| column.on_terminal);
    let mut headings = Vec::new();
    let mut rows = vec![Vec::new(); table.rows.len()];
    for (at, column) in shown() {
        let cells = cells(&show_column(table, &table.rows, at), layout);
        let width = widest(cells.iter().flat_map(|cell| cell.lines())).max(HEADING_WIDTH);
        let words = textwrap::Options::new(width).break_words(false);
        headings.push(textwrap::fill(&plain(&column.heading), words));
        rows.iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell));
    }
    let mut grid = comfy_table::Table::new();
    grid.load_style(TableStyle::new().header_separator(LineStyle::none().fill('-')));
    grid.set_header(headings).add_rows(rows);
    for (drawn, (_, column)) in grid.column_iter_mut().zip(shown()) {
        if column.unit.is_some() {
            drawn.set_cell_alignment(CellAlignment::Right);
        }
    }
    grid.trim_fmt()
}

fn cells(column: &[Shown], (intervals_below, text_width): (bool, usize)) -> Vec<String> {
    // Padding the intervals lines up the means.
    let width = widest(column.iter().map(|cell| &cell.interval));
    let cell = |Shown { value, interval }: &Shown| match width {
        0 => wrap(value, text_width).join("\n"),
        _ if intervals_below => format!("{value}\n{interval}"),
        _ => format!("{value} {interval:width$}"),
    };
    column.iter().map(cell).collect()
}
