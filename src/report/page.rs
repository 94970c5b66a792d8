//! `report.html`: one page that needs no other file, script or network.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::chart::Picture;
use super::text::{PARTIAL, plain, show_column};
use super::tiles::{Artist, picture};
use crate::studies::findings::{Column, Findings, Table, Value, grouped};

/// Longer tables are for programs, and whole in their CSV file.
const MAX_ROWS: usize = 500;

/// The page, given one picture for each of the findings' charts.
pub(super) fn page(findings: &Findings, pictures: &[Picture], artist: &Artist) -> String {
    let key = findings.key_table();
    // The key table comes again only if it has more columns to show.
    let is_due = |table: &&Table| {
        let has_more = table.columns.iter().any(|column| column.on_page && !column.on_terminal);
        table.on_page && (has_more || !key.is_some_and(|key| std::ptr::eq(key, *table)))
    };
    // What was tested goes in the shorter column, so that its tiles are on the first screen.
    let is_short = |table: &Table| table.rows.len() <= findings.also_changed.len() + 2;
    let tested_beside = key.is_some_and(is_short);
    // So do the caveats, which a long table would push out of sight.
    let caveats = bulleted("Caveats", &findings.caveats);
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
                header {
                    h1 { (plain(&findings.title)) }
                    @if let Some(opening) = findings.answer.first() { p.finding { (plain(opening)) } }
                    div.columns {
                        div {
                            (summary(findings))
                            @if !tested_beside { (tested(findings, artist)) (caveats) }
                        }
                        @if let Some(key) = key {
                            div.key {
                                (table(key, |column| column.on_terminal, artist))
                                @if tested_beside { (tested(findings, artist)) }
                            }
                        }
                    }
                    @if tested_beside { (caveats) }
                }
                div.charts {
                    @for (chart, picture) in findings.charts.iter().zip(pictures) {
                        figure.wide[picture.is_wide()] style={ "--width:" (picture.pixels()) "px" } {
                            div.picture { (PreEscaped(&picture.svg)) }
                            @if !chart.note.is_empty() { figcaption { (plain(&chart.note)) } }
                        }
                    }
                }
                (paragraphs("In more detail", &findings.details))
                @for each in findings.tables.iter().filter(is_due) {
                    (table(each, |column| column.on_page, artist))
                }
                (paragraphs("Method", &findings.method))
                @if !findings.command.is_empty() {
                    h2 { "To reproduce" }
                    pre { (plain(&findings.command)) }
                }
                @if artist.has_tiles() { svg.symbols aria-hidden="true" { (artist.symbols()) } }
            }
        }
    };
    page.into_string() + "\n"
}

/// What follows the opening sentence.
fn summary(findings: &Findings) -> Markup {
    html! {
        @if findings.partial { p.warning { (PARTIAL) } }
        @for text in findings.answer.iter().skip(1) { p { (plain(text)) } }
        @if findings.answer.len() > 1 { p.note { "Ranges in brackets are 95% intervals." } }
        @for text in &findings.warnings { p.warning { strong { "Warning: " } (plain(text)) } }
        (bulleted("What else changed", &findings.also_changed))
    }
}

fn tested(findings: &Findings, artist: &Artist) -> Markup {
    html! {
        (bulleted("What was tested", &findings.tested))
        @for gallery in &findings.galleries { (artist.gallery(gallery)) }
    }
}

fn bulleted(heading: &str, lines: &[String]) -> Markup {
    html! {
        @if !lines.is_empty() {
            h2 { (heading) }
            ul { @for text in lines { li { (plain(text)) } } }
        }
    }
}

fn paragraphs(heading: &str, texts: &[String]) -> Markup {
    html! {
        @if !texts.is_empty() {
            h2 { (heading) }
            @for text in texts { p { (plain(text)) } }
        }
    }
}

fn table(table: &Table, is_shown: fn(&Column) -> bool, artist: &Artist) -> Markup {
    let columns = table.columns.iter().enumerate().filter(|(_, column)| is_shown(column));
    let columns: Vec<_> = columns.map(|(at, it)| (at, it, show_column(table, at))).collect();
    html! {
        h2 { (plain(&table.title)) }
        div.scroll.rows tabindex="0" {
            table {
                thead { tr {
                    @for (_, column, _) in &columns {
                        th.number[column.unit.is_some()] scope="col" { (plain(&column.heading)) }
                    }
                } }
                tbody {
                    @for (row, values) in table.rows.iter().enumerate().take(MAX_ROWS) {
                        tr {
                            @for (at, column, cells) in &columns {
                                @let cell = &cells[row];
                                td class=[column.unit.map(|_| "number")] {
                                    @if let Value::Tile(id, sets) = &values[*at] {
                                        @if let Some(card) = artist.card(sets, id) { (picture(card)) }
                                    }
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
            @if table.has_file { " Data: " code { (table.stem) ".csv" } }
        }
    }
}
