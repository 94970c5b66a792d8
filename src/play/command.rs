//! The command that goes on with a game after its server has stopped.

use std::path::Path;

use super::resume::is_built_in;

/// To be run in this process's folder. `game` is the record and its seats, if a game has begun.
pub(super) fn restart(game: Option<(&Path, &[String])>, port: u16) -> String {
    let mut words = vec!["bellwether".to_owned(), "play".to_owned()];
    if let Some((file, seats)) = game {
        let file = file.display().to_string();
        words.push(if file.starts_with('-') { format!("./{file}") } else { file });
        if !seats.iter().all(|seat| is_built_in(seat)) {
            words.extend(seat_flags(seats));
        }
    }
    words.extend(["--port".to_owned(), port.to_string()]);
    line(&words)
}

pub(super) fn seat_flags(seats: &[String]) -> Vec<String> {
    seats.iter().flat_map(|seat| ["--seat".to_owned(), seat.clone()]).collect()
}

/// As this system's shell reads it. That of Windows knows only double quotes.
pub(super) fn line(words: &[String]) -> String {
    if !cfg!(windows) {
        return shell_words::join(words);
    }
    let quoted = |word: &String| {
        let is_bare = shell_words::quote(word) == *word;
        if is_bare { word.clone() } else { format!("\"{}\"", word.replace('"', "\\\"")) }
    };
    words.iter().map(quoted).collect::<Vec<_>>().join(" ")
}
