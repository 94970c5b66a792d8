//! Text files as editors on any system save them.

use std::ffi::OsStr;
use std::io::Read;
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use serde::de::DeserializeOwned;
use toml::de::{DeTable, Deserializer};

use super::outline::{Excess, Outline};
use super::{File, InputError, Misplaced, stray_character, unknown};

/// Tile sets, bots and experiments are a few kilobytes; anything past this is the wrong file.
const MAX_BYTES: u64 = 1 << 20;

/// A small text with no byte order mark and `\n` line ends, and the name that errors give it.
#[derive(Clone, Debug, Eq)]
pub(crate) struct TextFile {
    pub(crate) name: String,
    pub(crate) text: String,
    /// Whether a results folder keeps it as a tile set that was played, and so is not in question.
    pub(crate) is_stored_copy: bool,
    /// The offset of each line end.
    line_ends: Arc<[usize]>,
    /// Made on first use, and shared by clones.
    outline: Arc<OnceLock<Result<Outline, Excess>>>,
}

impl PartialEq for TextFile {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.text) == (&other.name, &other.text)
    }
}

impl TextFile {
    pub(crate) fn new(name: &str, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let line_ends = text.match_indices('\n').map(|(at, _)| at).collect();
        Self {
            name: name.to_owned(),
            text,
            is_stored_copy: false,
            line_ends,
            outline: Arc::default(),
        }
    }

    /// Reads UTF-8, or UTF-16 with a byte order mark.
    pub(crate) fn read(path: &Path) -> Result<Self, InputError> {
        let name = path.display().to_string();
        let fault = |fault: String| InputError::new(fault).at(&name);
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|error| fault(format!("cannot read the file: {error}")))?;
        if bytes.len() as u64 > MAX_BYTES {
            return Err(fault("the file is larger than the limit of 1 MB".to_owned()));
        }
        let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
        let file = Self::new(&name, &text);
        match file.text.find(char::REPLACEMENT_CHARACTER).filter(|_| is_damaged) {
            Some(at) => {
                let line = file.line(at);
                let encoding = encoding.name();
                Err(fault(format!("line {line} is not {encoding}; save the file as UTF-8")))
            }
            None => Ok(Self { is_stored_copy: is_stored_copy(path), ..file }),
        }
    }

    /// `name:line` of a range of the text.
    pub(crate) fn place(&self, span: Range<usize>) -> String {
        format!("{}:{}", self.name, self.line(span.start))
    }

    /// Counted from 1.
    pub(crate) fn line(&self, offset: usize) -> usize {
        1 + self.line_ends.partition_point(|&end| end < offset)
    }

    /// The outline that [`Self::parse`] has made.
    pub(super) fn outline(&self) -> Option<&Outline> {
        self.outline.get()?.as_ref().ok()
    }

    pub(crate) fn parse<T: DeserializeOwned>(&self) -> Result<T, InputError> {
        T::deserialize(self.document()?).map_err(|error| self.explain(&error))
    }

    /// Refuses a file that holds too much before anything in it is used.
    fn document(&self) -> Result<Deserializer<'_>, InputError> {
        let document = DeTable::parse(&self.text).map_err(|error| {
            let span = error.span().unwrap_or_default();
            match stray_character(&self.text, span.clone()) {
                Some(fault) => InputError::new(fault).at(self.place(span)),
                None => self.explain(&error),
            }
        })?;
        if let Err((fault, span)) = self.outline.get_or_init(|| Outline::new(document.get_ref())) {
            return Err(InputError::new(fault).at(self.place(span.clone())));
        }
        Ok(document.into())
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
                let missing = InputError::new(format!("the key `{name}` is missing"));
                let is_top_level = span.start == 0;
                let misplaced = Misplaced::find(self, "file", |_, key| is_top_level && key == name);
                return misplaced.explain(missing.at(self.place(span)));
            }
            _ => InputError::new(format!("{message}, in `{}`", self.line_at(span.start))),
        };
        fault.at(self.place(span))
    }

    fn line_at(&self, offset: usize) -> String {
        let line = self.text.lines().nth(self.line(offset) - 1);
        line.unwrap_or_default().trim().chars().take(80).collect()
    }
}

/// A results folder keeps a user's sets as `sets/1.toml` and so on, beside its experiment.
fn is_stored_copy(path: &Path) -> bool {
    let is_numbered =
        path.file_stem().and_then(OsStr::to_str).is_some_and(|stem| stem.parse::<u32>().is_ok());
    let folder = path.parent().filter(|sets| sets.ends_with("sets")).and_then(Path::parent);
    is_numbered && folder.is_some_and(|folder| folder.join("experiment.toml").is_file())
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
        assert!(message(b"d\0e\0").contains("save the file as UTF-8"));
    }

    #[test]
    fn a_character_that_only_looks_right_is_named() {
        for (text, name) in [
            ("deals =\u{a0}3", "U+00A0 NO-BREAK SPACE"),
            ("deals\u{a0}= 3", "NO-BREAK SPACE"),
            ("deals = 3\u{a0}", "NO-BREAK SPACE"),
            ("deals = '3'\u{a0}# three", "NO-BREAK SPACE"),
            ("\u{a0}\u{a0}deals = 3", "NO-BREAK SPACE"),
            ("\u{a0}\ndeals = 3", "NO-BREAK SPACE"),
            ("deals = [1,\u{202f}2]", "NARROW NO-BREAK SPACE"),
            ("deals = “3”", "LEFT DOUBLE QUOTATION MARK"),
            ("deals = [‘a b’]", "LEFT SINGLE QUOTATION MARK"),
            ("deals = \"3”", "RIGHT DOUBLE QUOTATION MARK"),
            ("deals = −3", "MINUS SIGN"),
            ("dea\u{200b}ls = 3", "ZERO WIDTH SPACE"),
        ] {
            let message = read(text.as_bytes()).unwrap_err().to_string();
            assert!(message.contains(":1: the line has") && message.contains(name), "{message}");
        }
        for innocent in ["deals = 3 3 # “three”", "deals = '“three”' 3"] {
            let message = read(innocent.as_bytes()).unwrap_err().to_string();
            assert!(!message.contains("U+"), "{message}");
        }
    }
}
