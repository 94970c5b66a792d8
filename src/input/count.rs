//! Counts as people write them.

use serde::{Deserialize, Deserializer, Serialize, de::Error};

use super::InputError;

/// Reads `1000000`, `1_000_000`, `1e6`, `1M` or `2.5k`, exactly.
fn parse_count(text: &str) -> Result<u64, InputError> {
    exact_count(&text.trim().to_lowercase().replace('_', "")).ok_or_else(|| {
        InputError::new(format!(
            "expected a whole number below 2^64, such as 1000, 1_000, 1e3 or 1k, not `{text}`"
        ))
    })
}

fn exact_count(text: &str) -> Option<u64> {
    let suffixed = [('k', 3), ('m', 6), ('b', 9), ('g', 9)]
        .into_iter()
        .find_map(|(suffix, zeros)| Some((text.strip_suffix(suffix)?, zeros)));
    let (number, zeros): (&str, u32) = match (suffixed, text.split_once('e')) {
        (Some(suffixed), _) => suffixed,
        (None, Some((number, zeros))) => (number, zeros.parse().ok()?),
        (None, None) => (text, 0),
    };
    // The fraction keeps its zeros, so that "1.000" is refused: many people mean a thousand by it.
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let digits: u64 = format!("{whole}{fraction}").parse().ok()?;
    digits.checked_mul(10_u64.checked_pow(zeros.checked_sub(fraction.len() as u32)?)?)
}

/// A count in a file: a whole number, or text in any form of [`parse_count`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Count(pub(crate) u64);

impl<'de> Deserialize<'de> for Count {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = match toml::Value::deserialize(deserializer)? {
            toml::Value::String(text) => text,
            // This admits 1e6, but not 2.000, which may mean two thousand.
            toml::Value::Float(number) if number >= 1000.0 => number.to_string(),
            other => other.to_string(),
        };
        parse_count(&text).map(Self).map_err(D::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_documented_spelling_of_a_million_is_read() {
        for text in ["1000000", "1_000_000", "1e6", "1E6", "1M", "1m", "1000k", "0.001B"] {
            assert_eq!(parse_count(text), Ok(1_000_000), "{text}");
        }
    }

    #[test]
    fn fractions_ambiguous_separators_and_overflows_are_refused() {
        for text in ["", "-1", "1.5", "1.000", "1,000", "1e30", "1.2345k", "k", "nan", "1e-3"] {
            assert!(parse_count(text).is_err(), "{text}");
        }
    }
}
