//! Findings for the terminal.

use comfy_table::{CellAlignment, LineStyle, TableStyle};

use super::text::{PARTIAL, Shown, plain, show_column, widest, wrap};
use crate::studies::findings::{Findings, Table};

/// Fixed, so that the output is the same in a pipe and in any window.
const WIDTH: usize = 100;
const TEXT_COLUMN_WIDTH: usize = 40;
/// Headings wrap to the width of their column, but no narrower than this.
const HEADING_WIDTH: usize = 12;

/// What goes to standard output: the answer, the tables, then the caveats.
pub(crate) fn terminal(findings: &Findings) -> String {
    let mut blocks: Vec<String> = findings.answer.iter().map(|text| paragraph("", text)).collect();
    if findings.partial {
        blocks.push(paragraph("", PARTIAL));
    }
    blocks.extend(findings.tables.iter().filter(|table| table.on_terminal).map(titled));
    if !findings.caveats.is_empty() {
        let caveats: String = findings.caveats.iter().map(|text| paragraph("- ", text)).collect();
        blocks.push(format!("Caveats\n{caveats}"));
    }
    blocks.join("\n")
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
    let one_line_rows = grid(table, false);
    let fits = widest(one_line_rows.lines()) <= WIDTH;
    let grid = if fits { one_line_rows } else { grid(table, true) };
    let note = if table.note.is_empty() { String::new() } else { paragraph("", &table.note) };
    format!("{}{grid}\n{note}", paragraph("", &table.title))
}

fn grid(table: &Table, intervals_below: bool) -> String {
    let shown = || table.columns.iter().enumerate().filter(|(_, column)| column.on_terminal);
    let (mut headings, mut rows) = (Vec::new(), vec![Vec::new(); table.rows.len()]);
    for (at, column) in shown() {
        let cells = cells(&show_column(table, at), intervals_below);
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

fn cells(column: &[Shown], intervals_below: bool) -> Vec<String> {
    // Padding the intervals lines up the means.
    let width = widest(column.iter().map(|cell| &cell.interval));
    let cell = |Shown { value, interval }: &Shown| match width {
        0 => wrap(value, TEXT_COLUMN_WIDTH).join("\n"),
        _ if intervals_below => format!("{value}\n{interval}"),
        _ => format!("{value} {interval:width$}"),
    };
    column.iter().map(cell).collect()
}
