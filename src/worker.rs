//! What the site's worker gives the engine in place of a disk. `site/files.js` is the other side.

use std::io::{self, Cursor, ErrorKind, Read};
use std::path::Path;

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    #[wasm_bindgen(js_name = readFile)]
    fn read_file(name: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(js_name = writeFile)]
    pub(crate) fn write_file(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = removeFile)]
    pub(crate) fn remove_file(name: &str);
    #[wasm_bindgen(js_name = fileNames)]
    pub(crate) fn file_names() -> Vec<String>;
    /// In milliseconds since 1970.
    #[wasm_bindgen(js_name = savedAt)]
    pub(crate) fn saved_at(name: &str) -> f64;
}

/// There are no folders, so a file is found wherever a record says that it lay.
pub(crate) fn name_of(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let missing = || {
        io::Error::new(
            ErrorKind::NotFound,
            "this browser does not have it; open that tile file here, and then the game again",
        )
    };
    read_file(name_of(path)).ok_or_else(missing)
}

/// As much of `std::fs::File` as reading needs.
pub(crate) struct File(Cursor<Vec<u8>>);

impl File {
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        read(path).map(Cursor::new).map(Self)
    }
}

impl Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}
