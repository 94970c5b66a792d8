//! Tables, for people and as CSV files.

use serde_json::{Value as Json, json};

use super::TileSets;
use crate::stats::Estimate;
use crate::words::Unit;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Table {
    /// The CSV file's name without `.csv`; never a user's text.
    pub(crate) stem: String,
    pub(crate) title: String,
    pub(crate) note: String,
    pub(crate) columns: Vec<Column>,
    /// One value for each column.
    pub(crate) rows: Vec<Vec<Value>>,
    pub(crate) on_terminal: bool,
    pub(crate) on_page: bool,
    pub(crate) has_file: bool,
    /// Whether it backs the answer even though another comes first.
    pub(crate) is_key: bool,
    /// The column for each of whose values the page folds a part of its own, if the table is long.
    pub(crate) split_by: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Column {
    /// The CSV heading. A column of estimates adds `key_low` and `key_high`.
    pub(crate) key: String,
    pub(crate) heading: String,
    /// `None` for text.
    pub(crate) unit: Option<Unit>,
    pub(crate) has_intervals: bool,
    pub(crate) on_terminal: bool,
    pub(crate) on_page: bool,
}

impl Table {
    pub(crate) fn new(stem: impl Into<String>, title: impl Into<String>) -> Self {
        let stem = stem.into();
        let title = title.into();
        let note = String::new();
        let (columns, rows) = Default::default();
        Self {
            stem,
            title,
            note,
            columns,
            rows,
            on_terminal: true,
            on_page: true,
            has_file: true,
            is_key: false,
            split_by: None,
        }
    }

    pub(crate) fn note(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    /// Leaves the table to the page and its CSV file.
    pub(crate) fn off_terminal(self) -> Self {
        Self { on_terminal: false, ..self }
    }

    /// For a table that is only for programs.
    pub(crate) fn file_only(self) -> Self {
        Self { on_terminal: false, on_page: false, ..self }
    }

    /// For a table that only rearranges the figures of others.
    pub(crate) fn without_file(self) -> Self {
        Self { has_file: false, ..self }
    }

    /// Rows with the same value in the column `key` must stand together.
    pub(crate) fn split_by(self, key: &str) -> Self {
        let split_by = self.columns.iter().position(|column| column.key == key && column.on_page);
        Self { split_by, ..self }
    }

    pub(crate) fn text(self, key: &str, heading: &str) -> Self {
        self.column(key, heading, None, false)
    }

    pub(crate) fn count(self, key: &str, heading: &str) -> Self {
        self.number(key, heading, Unit::WHOLE)
    }

    pub(crate) fn number(self, key: &str, heading: &str, unit: Unit) -> Self {
        self.column(key, heading, Some(unit), false)
    }

    pub(crate) fn estimate(self, key: &str, heading: &str, unit: Unit) -> Self {
        self.column(key, heading, Some(unit), true)
    }

    /// Leaves the column just added to the page and the CSV file.
    pub(crate) fn detail(mut self) -> Self {
        if let Some(column) = self.columns.last_mut() {
            column.on_terminal = false;
        }
        self
    }

    /// Leaves the column just added to the CSV file unless it `varies`.
    pub(crate) fn shown_if(mut self, varies: bool) -> Self {
        if let Some(column) = self.columns.last_mut() {
            column.on_terminal &= varies;
            column.on_page &= varies;
        }
        self
    }

    fn column(mut self, key: &str, heading: &str, unit: Option<Unit>, has_intervals: bool) -> Self {
        let key = key.to_owned();
        let heading = heading.to_owned();
        self.columns.push(Column {
            key,
            heading,
            unit,
            has_intervals,
            on_terminal: true,
            on_page: true,
        });
        self
    }

    /// Adds rows, each made by [`row!`].
    pub(crate) fn rows(mut self, rows: impl IntoIterator<Item = Vec<Value>>) -> Self {
        self.rows.extend(rows);
        debug_assert!(self.rows.iter().all(|row| row.len() == self.columns.len()), "{}", self.stem);
        self
    }

    /// The key and the values of each column as programs get them: an estimate is three numbers.
    pub(crate) fn plain_columns(&self) -> Vec<(String, Vec<Value>)> {
        let mut columns = Vec::new();
        for (place, column) in self.columns.iter().enumerate() {
            let ends: &[&str] = if column.has_intervals { &["", "_low", "_high"] } else { &[""] };
            for (end, suffix) in ends.iter().enumerate() {
                let values = self.rows.iter().map(|row| match &row[place] {
                    Value::Estimate(Estimate { mean, low, high }) => {
                        [*mean, *low, *high][end].into()
                    }
                    _ if end > 0 => Value::Missing,
                    value => value.clone(),
                });
                columns.push((format!("{}{suffix}", column.key), values.collect()));
            }
        }
        columns
    }

    /// An object for each row, with the keys of the columns.
    pub(crate) fn json(&self) -> Json {
        let keys = || self.columns.iter().map(|column| &column.key);
        self.rows
            .iter()
            .map(|row| keys().zip(row.iter().map(Value::json)).collect::<Json>())
            .collect()
    }
}

/// One cell of a table.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Text(String),
    /// What programs know by `key` and people by `words`.
    Named {
        key: String,
        words: String,
    },
    /// The id of a tile. The page shows its picture too.
    Tile(String, std::sync::Arc<TileSets>),
    Count(i128),
    Number(f64),
    Estimate(Estimate),
    Missing,
}

impl Value {
    pub(crate) fn named(key: &str, words: &str) -> Self {
        Self::Named { key: key.to_owned(), words: words.to_owned() }
    }

    pub(crate) fn json(&self) -> Json {
        match self {
            Self::Text(text) | Self::Named { key: text, .. } | Self::Tile(text, _) => json!(text),
            Self::Count(count) => json!(count),
            Self::Number(number) => json!(number),
            Self::Estimate(estimate) => json!(estimate),
            Self::Missing => Json::Null,
        }
    }
}

/// A row of anything that converts to a [`Value`].
macro_rules! row {
    ($($value:expr),* $(,)?) => { vec![$($crate::report::findings::Value::from($value)),*] };
}
pub(crate) use row;

macro_rules! values_from {
    ($($($kind:ty),+ => $convert:expr;)*) => {$($(
        impl From<$kind> for Value {
            fn from(value: $kind) -> Self {
                $convert(value)
            }
        }
    )+)*};
}

values_from! {
    &str, &String => |text| Self::Text(String::from(text));
    String => Self::Text;
    u8, u32, u64, usize, i32, i64 => |count| Self::Count(count as i128);
    f64 => Self::Number;
    Estimate => Self::Estimate;
}

impl<T: Into<Self>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Missing, Into::into)
    }
}
