//! Naming the characters that word processors and web pages put in place of plain ones.

use std::ops::Range;

/// The commonest, by their names in Unicode. Any other goes by its code alone.
const NAMES: [(char, &str); 10] = [
    ('\u{a0}', "NO-BREAK SPACE"),
    ('\u{200b}', "ZERO WIDTH SPACE"),
    ('\u{202f}', "NARROW NO-BREAK SPACE"),
    ('–', "EN DASH"),
    ('—', "EM DASH"),
    ('−', "MINUS SIGN"),
    ('‘', "LEFT SINGLE QUOTATION MARK"),
    ('’', "RIGHT SINGLE QUOTATION MARK"),
    ('“', "LEFT DOUBLE QUOTATION MARK"),
    ('”', "RIGHT DOUBLE QUOTATION MARK"),
];

/// Words for the character that probably caused a syntax error at `span` of `text`: an unusual
/// one there, or else one earlier on the line that no string can excuse.
pub(crate) fn stray_character(text: &str, span: Range<usize>) -> Option<String> {
    let (before, from) = text.split_at_checked(span.start)?;
    let is_unusual = |character: char| {
        character == '\0' || !character.is_ascii() && !character.is_alphanumeric()
    };
    let is_quote = |character| matches!(character, '‘'..='‟' | '«' | '»' | '‹' | '›' | '＂');
    let reach = span.len().max(1);
    let there = from.char_indices().take_while(|&(at, character)| at < reach && character != '\n');
    let line = before.rsplit('\n').next().unwrap_or_default();
    let earlier = || match line.matches(['"', '\'']).count() {
        0 => line.chars().find(|&character| is_unusual(character)),
        quotes => line.chars().rfind(|&character| quotes % 2 == 1 && is_quote(character)),
    };
    let character = there
        .map(|(_, character)| character)
        .find(|&character| is_unusual(character))
        .or_else(earlier)?;
    let remedy = match character {
        '\0' => "save the file as UTF-8",
        _ if is_quote(character) => "type a straight quote instead",
        _ if character.is_whitespace() => "type an ordinary space instead",
        _ => "delete it, or type the plain character",
    };
    let code = u32::from(character);
    let known = NAMES.iter().find(|(known, _)| *known == character);
    let name = known.map(|(_, name)| format!(" {name}"));
    Some(format!("the line has the character U+{code:04X}{}; {remedy}", name.unwrap_or_default()))
}
