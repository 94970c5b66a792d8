//! The error for bad usage or input. Whatever the input, its size is bounded here.

use std::fmt::{self, Display};

use super::plain;

/// Checking stops at the next one, so that a wrong file is refused as quickly as a faulty one.
const MAX_FAULTS: usize = 20;
/// Of one message, which may quote another error whole.
const MAX_LINES: usize = MAX_FAULTS + 1;
const MAX_LINE_CHARACTERS: usize = 600;
const MAX_PLACE_CHARACTERS: usize = 300;

/// One or more faults in what a user gave, a line each.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct InputError {
    faults: Vec<Fault>,
    has_more: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Fault {
    /// Each with a colon and a space after it.
    places: String,
    cause: String,
}

impl InputError {
    pub(crate) fn new(fault: impl Into<String>) -> Self {
        let fault = Fault { places: String::new(), cause: abridged(&fault.into()) };
        Self { faults: vec![fault], has_more: false }
    }

    /// Says where the faults are: a file and line, a flag, a bot.
    pub(crate) fn at(self, place: impl Display) -> Self {
        let place = clipped(&place.to_string(), MAX_PLACE_CHARACTERS);
        let placed = |fault: Fault| Fault { places: format!("{place}: {}", fault.places), ..fault };
        let faults = self.faults.into_iter().map(placed);
        Self { faults: faults.collect(), ..self }
    }

    /// Without its place.
    pub(crate) fn first_cause(&self) -> &str {
        &self.faults[0].cause
    }

    /// All the values, or else the first faults.
    pub(crate) fn collect<T>(
        results: impl IntoIterator<Item = Result<T, Self>>,
    ) -> Result<Vec<T>, Self> {
        let mut values = Vec::new();
        let keep = |result: Result<T, Self>| result.map(|value| values.push(value)).err();
        Self::any(results.into_iter().filter_map(keep))?;
        Ok(values)
    }

    /// Fails with the first of `errors`, if there are any.
    pub(crate) fn any(errors: impl IntoIterator<Item = Self>) -> Result<(), Self> {
        Self::first_of(&mut errors.into_iter())
    }

    /// Not generic, so that it is compiled once.
    fn first_of(errors: &mut dyn Iterator<Item = Self>) -> Result<(), Self> {
        let mut faults = Vec::new();
        for error in errors {
            faults.extend(error.faults);
            if error.has_more || faults.len() > MAX_FAULTS {
                faults.truncate(MAX_FAULTS);
                return Err(Self { faults, has_more: true });
            }
        }
        if faults.is_empty() { Ok(()) } else { Err(Self { faults, has_more: false }) }
    }
}

impl Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = |Fault { places, cause }: &Fault| format!("{places}{cause}");
        f.write_str(&self.faults.iter().map(line).collect::<Vec<_>>().join("\n"))?;
        if self.has_more {
            write!(f, "\nthere are more faults than these {MAX_FAULTS}")?;
        }
        Ok(())
    }
}

/// A message that is safe to show, however much of a user's text it quotes.
pub(crate) fn abridged(message: &str) -> String {
    let mut lines: Vec<&str> = message.lines().collect();
    if lines.len() > MAX_LINES {
        lines.splice(MAX_LINES - 2..lines.len() - 1, ["..."]);
    }
    let lines: Vec<_> = lines.iter().map(|line| clipped(line, MAX_LINE_CHARACTERS)).collect();
    lines.join("\n")
}

/// A long line loses its middle: the cause is at one end, and what was expected at the other.
fn clipped(line: &str, most: usize) -> String {
    if line.chars().nth(most).is_none() {
        return plain(line);
    }
    let kept = most / 3;
    let head = line.char_indices().nth(kept).map_or(0, |(at, _)| at);
    let tail = line.char_indices().nth_back(kept).map_or(0, |(at, _)| at);
    plain(&format!("{} ... {}", &line[..head], &line[tail..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn checking_stops_once_there_are_too_many_faults_to_show() {
        let mut checked = 0;
        let faults = (0..1000).inspect(|_| checked += 1).map(|n| InputError::new(n.to_string()));
        let message = InputError::any(faults).unwrap_err().at("here").to_string();
        assert_eq!(checked, MAX_FAULTS + 1);
        assert!(message.ends_with("here: 19\nthere are more faults than these 20"), "{message}");
    }

    #[test]
    fn a_long_quotation_loses_its_middle_and_cannot_steer_a_terminal() {
        for quoted in ["é".repeat(100_000), "\u{1b}\n".repeat(100_000)] {
            let error = InputError::new(format!("not `{quoted}`; try less")).at(&quoted);
            let message = error.to_string();
            assert!(message.len() < 2000 && !message.contains('\u{1b}'), "{message}");
            assert!(message.contains("not `") && message.ends_with("`; try less"));
        }
    }
}
