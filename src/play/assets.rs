//! The files of the page, which are built into the program.

use crate::viewer::{BOARD_STYLE, CAMERA_SCRIPT, UNSEEN_SCRIPT};

pub(super) const INDEX: &str = include_str!("page/index.html");
pub(super) const ADVISER: &str = include_str!("../../results/adviser.html");

macro_rules! own {
    ($($name:literal),*) => {
        &[$((concat!("play/page/", $name), include_str!(concat!("page/", $name)))),*]
    };
}

/// Each has the path that it has under `src`, so that imports are the same for the type checker.
const OWN: &[(&str, &str)] = own![
    "api.js",
    "board.js",
    "chooser.js",
    "clicks.js",
    "dom.js",
    "editor.css",
    "editor.js",
    "files.js",
    "gallery.js",
    "icon.svg",
    "keys.js",
    "layout.css",
    "main.js",
    "page.css",
    "panel.js",
    "prompt.js",
    "setup.css",
    "setup.js",
    "shelf.js",
    "story.js",
    "task.js",
    "venue.js",
    "view.js"
];
const SHARED: &[(&str, &str)] = &[
    ("viewer/board.css", BOARD_STYLE),
    ("viewer/camera.js", CAMERA_SCRIPT),
    ("viewer/unseen.js", UNSEEN_SCRIPT),
];

/// The media type and the text of a file.
pub(super) fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let (_, text) = OWN.iter().chain(SHARED).find(|(known, _)| *known == path)?;
    let kind = match path.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((kind, text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_script_that_the_page_imports_is_served() {
        let lines = OWN.iter().flat_map(|(_, text)| text.lines());
        let imports = lines.filter_map(|line| line.strip_prefix("import ")?.split('"').nth(1));
        let paths: Vec<String> =
            imports.map(|name| name.replace("../../", "").replace("./", "play/page/")).collect();
        assert!(paths.iter().any(|path| path.starts_with("viewer/")));
        for path in paths {
            assert!(find(&path).is_some(), "{path}");
        }
    }
}
