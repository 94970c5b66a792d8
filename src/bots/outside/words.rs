//! A command as text, and as the words that a process is given.

use crate::input::settings::Domain;

/// A command, which is split as a shell of that platform would split it. Nothing in it is expanded.
#[derive(Clone, Copy)]
pub(super) enum Words {
    Unix,
    Windows,
}

impl Words {
    pub(super) const HOST: Self = if cfg!(windows) { Self::Windows } else { Self::Unix };
}

impl Domain for Words {
    type Item = Vec<String>;

    fn read(&self, value: &toml::Value) -> Option<Vec<String>> {
        let words = match self {
            Self::Unix => shell_words::split(value.as_str()?),
            Self::Windows => shell_words::split(&escape_separators(value.as_str()?)),
        };
        words.ok().filter(|words| !words.is_empty())
    }

    /// Every platform reads this text alike: its only backslashes are between single quotes, or
    /// before one.
    fn write(&self, words: &Vec<String>) -> toml::Value {
        shell_words::join(words).into()
    }

    fn expected(&self) -> String {
        "a program and its arguments, with every quote closed, such as \"python3 bot.py\""
            .to_owned()
    }
}

/// Doubles each backslash that a shell would drop, unless it escapes a quote.
fn escape_separators(command: &str) -> String {
    let mut escaped = String::new();
    let mut open_quote = None;
    let mut characters = command.chars().peekable();
    while let Some(character) = characters.next() {
        escaped.push(character);
        match (character, open_quote) {
            ('\\', None | Some('"')) => {
                escaped.push(characters.next_if(|next| matches!(next, '"' | '\'')).unwrap_or('\\'));
            }
            ('"' | '\'', None) => open_quote = Some(character),
            _ if open_quote == Some(character) => open_quote = None,
            _ => {}
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_backslash_is_a_separator_on_windows_and_an_escape_on_unix() {
        let cases: [(_, &str, &[&str]); 7] = [
            (Words::Windows, r"C:\bots\mine.exe", &[r"C:\bots\mine.exe"]),
            (Words::Windows, r"\\host\a.exe .\nets\ b", &[r"\\host\a.exe", r".\nets\", "b"]),
            (Words::Windows, r#""\\O'Neil\c$\$a b" x\y"#, &[r"\\O'Neil\c$\$a b", r"x\y"]),
            (Words::Windows, r"'C:\my bots\' x\y", &[r"C:\my bots\", r"x\y"]),
            (Words::Windows, r#"a "say \"hi\"" x\y"#, &["a", r#"say "hi""#, r"x\y"]),
            (Words::Unix, r"C:\bots\mine.exe", &["C:botsmine.exe"]),
            (Words::Unix, r"my\ bot x", &["my bot", "x"]),
        ];
        for (platform, command, words) in cases {
            assert_eq!(platform.read(&command.into()).unwrap(), words, "{command}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_stored_command_reads_back_the_same_on_every_platform(
            words in prop::collection::vec(r#"[a\\'" #$\n]{0,6}"#, 1..4),
        ) {
            let stored = Words::HOST.write(&words);
            for platform in [Words::Unix, Words::Windows] {
                prop_assert_eq!(platform.read(&stored), Some(words.clone()));
            }
        }
    }
}
