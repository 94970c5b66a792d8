//! Tables on the page.

use maud::{Markup, html};

use crate::report::findings::{Table, Value};
use crate::report::text::{Shown, plain, show_column};
use crate::report::tiles::{Artist, picture};
use crate::words::grouped;

/// Longer tables are for programs.
const MAX_ROWS: usize = 2000;
/// A longer table is folded in parts, if it names a column to split by.
const MAX_UNSPLIT_ROWS: usize = 40;
/// Of a longer table that backs the answer, the first screen has only the start.
const MAX_KEY_ROWS: usize = 16;
const KEY_START_ROWS: usize = 6;

/// The part of a table that backs the answer.
pub(super) fn key(table: &Table, artist: &Artist) -> Markup {
    let is_shown = |&at: &usize| table.columns[at].on_terminal;
    let columns: Vec<usize> = (0..table.columns.len()).filter(is_shown).collect();
    let is_cut = table.rows.len() > MAX_KEY_ROWS;
    let rows = if is_cut { &table.rows[..KEY_START_ROWS] } else { &table.rows };
    html! {
        (grid(table, rows, &columns, None, artist))
        p.note {
            @if is_cut {
                "The first " (rows.len()) " of " (grouped(table.rows.len() as u64)) " rows; "
                a href="#tables" { "the tables" } " have more. "
            }
            (plain(&table.note))
        }
    }
}

pub(super) fn has_more_than_key(table: &Table) -> bool {
    table.rows.len() > MAX_KEY_ROWS
        || table.columns.iter().any(|column| column.on_page && !column.on_terminal)
}

pub(super) fn whole(table: &Table, artist: &Artist) -> Markup {
    let rows = &table.rows[..table.rows.len().min(MAX_ROWS)];
    let split = table.split_by.filter(|_| rows.len() > MAX_UNSPLIT_ROWS);
    let is_shown = |&at: &usize| table.columns[at].on_page && Some(at) != split;
    let columns: Vec<usize> = (0..table.columns.len()).filter(is_shown).collect();
    html! {
        @if let Some(split) = split {
            @for part in rows.chunk_by(|row, next| row[split] == next[split]) {
                details {
                    summary { (show_column(table, &part[..1], split)[0].value) }
                    (grouped_grid(table, part, &columns, artist))
                }
            }
        } @else {
            (grouped_grid(table, rows, &columns, artist))
        }
        p.note {
            (plain(&table.note))
            @if rows.len() < table.rows.len() {
                " These are the first " (grouped(MAX_ROWS as u64)) " of "
                (grouped(table.rows.len() as u64)) " rows. Running the experiment writes them all."
            }
        }
    }
}

/// A first column of names that repeat becomes headings, which leaves a phone room for the figures.
fn grouped_grid(table: &Table, rows: &[Vec<Value>], columns: &[usize], artist: &Artist) -> Markup {
    let repeats = |at: usize| {
        let runs = rows.chunk_by(|row, next| row[at] == next[at]).count();
        2 * runs <= rows.len() && rows.iter().all(|row| matches!(row[at], Value::Named { .. }))
    };
    match columns {
        [first, rest @ ..] if repeats(*first) => grid(table, rows, rest, Some(*first), artist),
        _ => grid(table, rows, columns, None, artist),
    }
}

/// Each new value in the column `heading` gets a row of its own.
fn grid(
    table: &Table,
    rows: &[Vec<Value>],
    columns: &[usize],
    heading: Option<usize>,
    artist: &Artist,
) -> Markup {
    let cells: Vec<_> = columns.iter().map(|&at| show_column(table, rows, at)).collect();
    let class = |at: usize| table.columns[at].unit.map(|_| "n");
    let heading_before = |row: usize| {
        let at = heading.filter(|&at| row == 0 || rows[row][at] != rows[row - 1][at])?;
        show_column(table, &rows[row..=row], at).pop()
    };
    html! {
        div.scroll.rows tabindex="0" {
            table {
                thead { tr {
                    @for &at in columns {
                        th class=[class(at)] scope="col" { (plain(&table.columns[at].heading)) }
                    }
                } }
                tbody {
                    @for (row, values) in rows.iter().enumerate() {
                        @if let Some(heading) = heading_before(row) {
                            tr { th colspan=(columns.len()) { (heading.value) } }
                        }
                        tr {
                            @for (&at, cells) in columns.iter().zip(&cells) {
                                // An interval marks its cell as a number, which keeps long pages small.
                                td class=[class(at).filter(|_| cells[row].interval.is_empty())] {
                                    (cell(&values[at], &cells[row], artist))
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn cell(value: &Value, shown: &Shown, artist: &Artist) -> Markup {
    html! {
        @if let Value::Tile(id, sets) = value {
            @if let Some(card) = artist.card(sets, id) { (picture(card)) }
        }
        (shown.value)
        @if !shown.interval.is_empty() { " " small { (shown.interval) } }
    }
}
