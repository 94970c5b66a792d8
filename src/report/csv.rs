//! Tables as tidy CSV: plain values at full precision, and an empty field for what is unknown.

use super::findings::{Table, Value};
use crate::input::inert;

pub(super) fn csv(table: &Table) -> std::io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let columns = table.plain_columns();
    writer.write_record(columns.iter().map(|(key, _)| inert(key)))?;
    for row in 0..table.rows.len() {
        writer.write_record(columns.iter().map(|(_, values)| field(&values[row])))?;
    }
    writer.into_inner().map_err(|error| error.into_error())
}

fn field(value: &Value) -> String {
    match value {
        Value::Text(text) | Value::Named { key: text, .. } | Value::Tile(text, _) => inert(text),
        Value::Count(count) => count.to_string(),
        Value::Number(number) if number.is_finite() => number.to_string(),
        _ => String::new(),
    }
}
