//! Text files as editors on any system save them.

use std::io::Read;
use std::ops::Range;
use std::path::Path;

use serde::de::DeserializeOwned;

use super::{InputError, unknown};

/// Tile sets, bots and experiments are a few kilobytes; anything past this is the wrong file.
const MAX_BYTES: u64 = 1 << 20;

/// A small text with no byte order mark and `\n` line ends, and the name that errors give it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TextFile {
    pub(crate) name: String,
    pub(crate) text: String,
}

impl TextFile {
    pub(crate) fn new(name: &str, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}');
        Self { name: name.to_owned(), text: text.replace("\r\n", "\n").replace('\r', "\n") }
    }

    /// Reads UTF-8, or UTF-16 with a byte order mark.
    pub(crate) fn read(path: &Path) -> Result<Self, InputError> {
        let name = path.display().to_string();
        let fault = |fault: String| InputError::new(fault).at(&name);
        let mut bytes = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|error| fault(format!("cannot read the file: {error}")))?;
        if bytes.len() as u64 > MAX_BYTES {
            return Err(fault("the file is larger than the limit of 1 MB".to_owned()));
        }
        Ok(Self::new(&name, &decode(&bytes).map_err(fault)?))
    }

    /// `name:line` of a range of the text.
    pub(crate) fn place(&self, span: Range<usize>) -> String {
        let before = &self.text.as_bytes()[..span.start.min(self.text.len())];
        format!("{}:{}", self.name, 1 + before.iter().filter(|&&byte| byte == b'\n').count())
    }

    /// `name:line` of the first line from `offset` on that starts by assigning to `key`.
    pub(crate) fn place_of_key(&self, key: &str, mut offset: usize) -> Option<String> {
        for line in self.text.get(offset..)?.split_inclusive('\n') {
            let assigned = line.split_once('=').map(|(left, _)| left.trim().trim_matches('"'));
            if assigned.is_some_and(|left| left.rsplit('.').next() == Some(key)) {
                return Some(self.place(offset..offset));
            }
            offset += line.len();
        }
        None
    }

    pub(crate) fn parse<T: DeserializeOwned>(&self) -> Result<T, InputError> {
        toml::from_str(&self.text).map_err(|error| self.explain(&error))
    }

    /// Words a TOML error with its line, the text of that line, and the nearest valid name.
    pub(crate) fn explain(&self, error: &toml::de::Error) -> InputError {
        let message = error.message().trim();
        let mut quoted = message.split('`').skip(1).step_by(2);
        let span = error.span().unwrap_or_default();
        let fault = match quoted.next() {
            Some(name) if message.starts_with("unknown field") => unknown("key", name, quoted),
            Some(name) if message.starts_with("unknown variant") => unknown("value", name, quoted),
            Some(name) if message.starts_with("missing field") => {
                InputError::new(format!("the key `{name}` is missing"))
            }
            _ => InputError::new(format!("{message}, in `{}`", self.line_at(span.start))),
        };
        fault.at(self.place(span))
    }

    fn line_at(&self, offset: usize) -> String {
        let start = self.text.get(..offset).and_then(|before| before.rfind('\n'));
        let line = self.text[start.map_or(0, |at| at + 1)..].lines().next();
        line.unwrap_or_default().trim().chars().take(80).collect()
    }
}

fn decode(bytes: &[u8]) -> Result<String, String> {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = bytes.as_chunks();
        let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
        let text = String::from_utf16(&units).ok().filter(|_| odd.is_empty());
        text.ok_or_else(|| "the file is damaged UTF-16; save it as UTF-8".to_owned())
    };
    match bytes {
        [0xff, 0xfe, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] => utf16(u16::from_be_bytes),
        _ if bytes.contains(&0) => Err("the file is not UTF-8 text; save it as UTF-8".to_owned()),
        _ => String::from_utf8(bytes.to_vec()).map_err(|error| {
            let good = &bytes[..error.utf8_error().valid_up_to()];
            let line = 1 + good.iter().filter(|&&byte| byte == b'\n').count();
            format!("line {line} is not UTF-8; save the file as UTF-8")
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq, serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Sample {
        deals: u32,
    }

    fn read(bytes: &[u8]) -> Result<Sample, InputError> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        TextFile::read(file.path())?.parse()
    }

    #[test]
    fn byte_order_marks_and_line_ends_change_nothing() {
        let text = "\u{feff}# é\r\n\r\ndeals = 3\r\n";
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.as_bytes(), &utf16, b"# old\rdeals = 3\r"] {
            assert_eq!(read(bytes), Ok(Sample { deals: 3 }));
        }
    }

    #[test]
    fn faults_name_their_line_and_cause() {
        let message = |bytes: &[u8]| read(bytes).unwrap_err().to_string();
        assert!(
            message(b"\nDeals = 3").contains(":2: unknown key `Deals` (did you mean `deals`?)")
        );
        assert!(message(b"\n\ndeals = 'x'").contains("in `deals = 'x'`"));
        assert!(message(b"\n# \xe9").contains("line 2 is not UTF-8"));
    }
}
