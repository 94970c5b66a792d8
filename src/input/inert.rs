//! Users' text, made safe to show and to store.

/// `text` on one line, with whatever could steer a terminal, reorder text or break XML spelt out.
pub(crate) fn plain(text: &str) -> String {
    let mut plain = String::new();
    for character in text.chars() {
        match character {
            '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => plain.push(' '),
            '\0'..='\u{1f}'
            | '\u{7f}'..='\u{9f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2066}'..='\u{2069}'
            | '\u{fffe}'..='\u{ffff}' => plain.extend(character.escape_unicode()),
            _ => plain.push(character),
        }
    }
    plain
}

/// `text`, behind an apostrophe if a spreadsheet would take it for a formula.
pub(crate) fn inert(text: &str) -> String {
    let text = plain(text);
    let is_number = text.parse().is_ok_and(f64::is_finite);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number;
    if is_formula { format!("'{text}") } else { text }
}
