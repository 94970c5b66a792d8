//! The kinds of value that a setting may take.

use std::ops::RangeInclusive;

use toml::Value;

use super::same_name;

/// The values that a setting may take.
pub(crate) trait Domain {
    type Item;

    fn read(&self, value: &Value) -> Option<Self::Item>;
    fn write(&self, item: &Self::Item) -> Value;
    /// Completes "must be ...".
    fn expected(&self) -> String;

    fn range(&self) -> Option<(f32, f32)> {
        None
    }

    /// The most entries, if its values are lists.
    fn capacity(&self) -> Option<usize> {
        None
    }
}

/// Whole numbers in a range.
pub(crate) struct Whole<T>(pub(crate) RangeInclusive<T>);

impl<T: Copy + PartialOrd + Into<i64> + TryFrom<i64>> Domain for Whole<T> {
    type Item = T;

    fn read(&self, value: &Value) -> Option<T> {
        let number = match value {
            Value::Integer(number) => *number,
            _ => value.clone().try_into::<super::Count>().ok()?.0.try_into().ok()?,
        };
        T::try_from(number).ok().filter(|number| self.0.contains(number))
    }

    fn write(&self, item: &T) -> Value {
        Value::Integer((*item).into())
    }

    fn expected(&self) -> String {
        let low: i64 = (*self.0.start()).into();
        let high: i64 = (*self.0.end()).into();
        format!("a whole number from {low} to {high}")
    }
}

/// Real numbers in a range.
pub(crate) struct Real(pub(crate) RangeInclusive<f32>);

impl Domain for Real {
    type Item = f32;

    fn read(&self, value: &Value) -> Option<f32> {
        let number = value.as_float().or(value.as_integer().map(|whole| whole as f64))?;
        Some(number as f32).filter(|number| self.0.contains(number))
    }

    fn write(&self, item: &f32) -> Value {
        // Through its shortest text, so that 0.1 is not stored as 0.10000000149.
        Value::Float(item.to_string().parse().unwrap_or(f64::from(*item)))
    }

    fn expected(&self) -> String {
        format!("a number from {} to {}", self.0.start(), self.0.end())
    }

    fn range(&self) -> Option<(f32, f32)> {
        Some((*self.0.start(), *self.0.end()))
    }
}

/// On or off.
pub(crate) struct Switch;

impl Domain for Switch {
    type Item = bool;

    fn read(&self, value: &Value) -> Option<bool> {
        let words = [("true", true), ("on", true), ("false", false), ("off", false)];
        value.as_bool().or_else(|| OneOf(&words).read(value))
    }

    fn write(&self, item: &bool) -> Value {
        Value::Boolean(*item)
    }

    fn expected(&self) -> String {
        "true or false".to_owned()
    }
}

/// A line of text. It needs no quotes if TOML keeps its spelling, which it does not for `1.10`.
pub(crate) struct Text;

impl Domain for Text {
    type Item = String;

    fn read(&self, value: &Value) -> Option<String> {
        let text = match value {
            Value::String(text) => text.clone(),
            Value::Integer(_) | Value::Boolean(_) => value.to_string(),
            Value::Datetime(date) => date.to_string(),
            _ => return None,
        };
        (1..=500).contains(&text.trim().len()).then_some(text)
    }

    fn write(&self, item: &String) -> Value {
        item.as_str().into()
    }

    fn expected(&self) -> String {
        "text of 1 to 500 bytes, in quotes".to_owned()
    }
}

/// Named choices.
pub(crate) struct OneOf<'a, T>(pub(crate) &'a [(&'a str, T)]);

impl<T: Copy + PartialEq> Domain for OneOf<'_, T> {
    type Item = T;

    fn read(&self, value: &Value) -> Option<T> {
        let word = value.as_str()?;
        self.0.iter().find(|(name, _)| same_name(name, word)).map(|choice| choice.1)
    }

    fn write(&self, item: &T) -> Value {
        let choice = self.0.iter().find(|choice| choice.1 == *item);
        choice.map_or("", |choice| choice.0).into()
    }

    fn expected(&self) -> String {
        let names: Vec<String> = self.0.iter().map(|(name, _)| format!("\"{name}\"")).collect();
        names.join(" or ")
    }
}

/// A value from a domain, or `usual` for whatever the other settings give.
pub(crate) struct OrUsual<D>(pub(crate) D);

const USUAL: &str = "usual";

impl<D: Domain> Domain for OrUsual<D> {
    type Item = Option<D::Item>;

    fn read(&self, value: &Value) -> Option<Self::Item> {
        let is_usual = value.as_str().is_some_and(|word| same_name(word, USUAL));
        if is_usual { Some(None) } else { self.0.read(value).map(Some) }
    }

    fn write(&self, item: &Self::Item) -> Value {
        item.as_ref().map_or(USUAL.into(), |item| self.0.write(item))
    }

    fn expected(&self) -> String {
        format!("\"{USUAL}\" or {}", self.0.expected())
    }
}

/// Lists of up to so many values from a domain. A lone value is a list of one.
pub(crate) struct ListOf<D>(pub(crate) usize, pub(crate) D);

impl<D: Domain> Domain for ListOf<D> {
    type Item = Vec<D::Item>;

    fn read(&self, value: &Value) -> Option<Self::Item> {
        let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        (items.len() <= self.0).then(|| items.iter().map(|item| self.1.read(item)).collect())?
    }

    fn write(&self, items: &Self::Item) -> Value {
        Value::Array(items.iter().map(|item| self.1.write(item)).collect())
    }

    fn expected(&self) -> String {
        format!("a list of at most {} values, each {}", self.0, self.1.expected())
    }

    fn capacity(&self) -> Option<usize> {
        Some(self.0)
    }
}
