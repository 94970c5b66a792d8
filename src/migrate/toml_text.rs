//! Editing a TOML file as a table, with each key kept on its line so that errors name the right one.

use toml::de::{DeTable, DeValue};
use toml::{Table, Value};

use crate::input::{InputError, TextFile, same_name};

/// `file` as `edit` leaves it.
pub(super) fn edited(
    file: &TextFile,
    edit: impl FnOnce(&mut Table),
) -> Result<TextFile, InputError> {
    let before: Table = file.parse()?;
    let mut after = before.clone();
    edit(&mut after);
    if after == before {
        return Ok(file.clone());
    }
    let places = DeTable::parse(&file.text).map_err(|error| file.explain(&error))?;
    let mut writer = Writer { file, text: String::new(), line: 1 };
    writer.entries(&after, Some(places.get_ref()), true);
    Ok(TextFile::new(&file.name, &writer.text))
}

/// Writes every table and list in brackets, within which a line may end anywhere.
struct Writer<'a> {
    file: &'a TextFile,
    text: String,
    line: usize,
}

impl Writer<'_> {
    /// Ends lines until it is on the one that had this offset.
    fn reach(&mut self, offset: Option<usize>) {
        let line = offset.map_or(0, |offset| self.file.line(offset));
        while self.line < line {
            self.end_line();
        }
    }

    fn end_line(&mut self) {
        self.text.push('\n');
        self.line += 1;
    }

    fn entries(&mut self, table: &Table, places: Option<&DeTable<'_>>, is_top: bool) {
        for (key, value) in table {
            let place = places.and_then(|places| places.get_key_value(key.as_str()));
            self.reach(place.map(|(key, _)| key.span().start));
            self.text += &format!("{} = ", quoted(key));
            self.value(value, place.map(|(_, value)| value.get_ref()));
            if is_top {
                self.end_line();
            } else {
                self.text.push(',');
            }
        }
    }

    fn value(&mut self, value: &Value, place: Option<&DeValue<'_>>) {
        match value {
            Value::Table(table) => {
                self.text.push('{');
                self.entries(table, place.and_then(DeValue::as_table), false);
                self.text.push('}');
            }
            Value::Array(items) => {
                self.text.push('[');
                for (at, item) in items.iter().enumerate() {
                    let place = place.and_then(|list| list.as_array()?.get(at));
                    self.reach(place.map(|place| place.span().start));
                    self.value(item, place.map(toml::Spanned::get_ref));
                    self.text.push(',');
                }
                self.text.push(']');
            }
            Value::String(text) => self.text += &quoted(text),
            plain => self.text += &plain.to_string(),
        }
    }
}

/// On one line, whatever it holds.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}

/// The value of `key`, however it is spelt.
pub(super) fn get<'a>(table: &'a Table, key: &str) -> Option<&'a Value> {
    table.iter().find(|(given, _)| same_name(given, key)).map(|(_, value)| value)
}

pub(super) fn take(table: &mut Table, key: &str) -> Option<Value> {
    let value = get(table, key).cloned();
    table.retain(|given, _| !same_name(given, key));
    value
}

/// Gives `key` this value, unless it has one.
pub(super) fn fill(table: &mut Table, key: &str, value: impl Into<Value>) {
    if get(table, key).is_none() {
        table.insert(key.to_owned(), value.into());
    }
}

pub(super) fn is_format_1(table: &Table) -> bool {
    get(table, "format").and_then(Value::as_integer) == Some(1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Assignment;

    #[test]
    fn an_edit_keeps_every_other_key_with_its_value_and_on_its_line() {
        let text = "# Mine\ngone = 1\na = '''x\ny'''\n\nb.c = [1,\n2.0]\n[d]\n'e.f' = true\n\n[d.g]\nh = {}\ni = 3";
        let file = TextFile::new("f", text);
        let after = edited(&file, |table| {
            take(table, "Gone");
            fill(table, "new", 2);
        });
        let entries = |file: &TextFile| Assignment::from_table(&file.parse().unwrap(), file);
        let before = entries(&file);
        let after = entries(&after.unwrap());
        assert_eq!(before[1..], after[..4]);
        assert_eq!(after[4].key, "new");
    }
}
