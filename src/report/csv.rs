//! Tables as tidy CSV: plain values at full precision, and an empty field for what is unknown.

use super::findings::{Column, Table, Value};
use crate::input::inert;

pub(super) fn csv(table: &Table) -> std::io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(table.columns.iter().flat_map(keys))?;
    for row in &table.rows {
        writer.write_record(table.columns.iter().zip(row).flat_map(fields))?;
    }
    writer.into_inner().map_err(|error| error.into_error())
}

fn span(column: &Column) -> usize {
    if column.has_intervals { 3 } else { 1 }
}

fn keys(column: &Column) -> impl Iterator<Item = String> {
    ["", "_low", "_high"]
        .map(|end| inert(&format!("{}{end}", column.key)))
        .into_iter()
        .take(span(column))
}

fn fields((column, value): (&Column, &Value)) -> Vec<String> {
    let number = |number: Option<f64>| {
        number
            .filter(|number| number.is_finite())
            .map_or_else(String::new, |number| number.to_string())
    };
    let mut fields = match value {
        Value::Text(text) | Value::Named { key: text, .. } | Value::Tile(text, _) => {
            vec![inert(text)]
        }
        Value::Count(count) => vec![count.to_string()],
        Value::Number(value) => vec![number(Some(*value))],
        Value::Estimate(estimate) => {
            [estimate.mean, estimate.low, estimate.high].map(number).into()
        }
        Value::Missing => Vec::new(),
    };
    fields.resize(span(column), String::new());
    fields
}
