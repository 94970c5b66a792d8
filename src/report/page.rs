//! `report.html`: one page that needs no other file, script or network.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::chart::Picture;
use super::text::{PARTIAL, plain, show_column};
use crate::studies::findings::{Findings, Table, grouped};

/// Longer tables are for programs, and whole in their CSV file.
const MAX_ROWS: usize = 500;

/// The page, given one picture for each of the findings' charts.
pub(super) fn page(findings: &Findings, pictures: &[Picture]) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (plain(&findings.title)) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                (answer(findings))
                div.charts {
                    @for (chart, picture) in findings.charts.iter().zip(pictures) {
                        figure.wide[picture.is_wide()] style={ "--width:" (picture.pixels()) "px" } {
                            div.picture { (PreEscaped(&picture.svg)) }
                            @if !chart.note.is_empty() { figcaption { (plain(&chart.note)) } }
                        }
                    }
                }
                @for each in &findings.tables { (table(each)) }
                (background(findings))
            }
        }
    };
    page.into_string() + "\n"
}

fn answer(findings: &Findings) -> Markup {
    html! {
        h1 { (plain(&findings.title)) }
        @for (at, text) in findings.answer.iter().enumerate() {
            p.finding[at == 0] { (plain(text)) }
        }
        @if findings.partial { p.warning { (PARTIAL) } }
        @for text in &findings.warnings { p.warning { strong { "Warning: " } (plain(text)) } }
    }
}

fn table(table: &Table) -> Markup {
    let cells: Vec<_> = (0..table.columns.len()).map(|at| show_column(table, at)).collect();
    html! {
        h2 { (plain(&table.title)) }
        div.scroll.rows tabindex="0" {
            table {
                thead { tr {
                    @for column in &table.columns {
                        th.number[column.unit.is_some()] scope="col" { (plain(&column.heading)) }
                    }
                } }
                tbody {
                    @for row in 0..table.rows.len().min(MAX_ROWS) {
                        tr {
                            @for (column, cells) in table.columns.iter().zip(&cells) {
                                @let cell = &cells[row];
                                td.number[column.unit.is_some()] {
                                    (cell.value)
                                    @if !cell.interval.is_empty() { " " small { (cell.interval) } }
                                }
                            }
                        }
                    }
                }
            }
        }
        p.note {
            (plain(&table.note))
            @if table.rows.len() > MAX_ROWS {
                " These are the first " (MAX_ROWS) " of " (grouped(table.rows.len() as u64)) " rows."
            }
            " Data: " code { (table.stem) ".csv" }
        }
    }
}

fn background(findings: &Findings) -> Markup {
    html! {
        @if !findings.method.is_empty() {
            h2 { "Method" }
            @for text in &findings.method { p { (plain(text)) } }
        }
        @if !findings.caveats.is_empty() {
            h2 { "Caveats" }
            ul { @for text in &findings.caveats { li { (plain(text)) } } }
        }
        @if !findings.command.is_empty() {
            h2 { "To reproduce" }
            pre { (plain(&findings.command)) }
        }
    }
}
