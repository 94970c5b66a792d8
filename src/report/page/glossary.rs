//! The names and terms that a newcomer would not know, explained in each part that uses them.

use maud::{Markup, html};

use crate::report::findings::Findings;
use crate::report::text::plain;
use crate::words::{capital, quoted};

const TERMS: [(&str, &str); 14] = [
    ("wooly", "the default tiles, a reconstruction of the published ones"),
    ("woody", "another reconstruction, with more forest and village"),
    ("random", "a bot that moves at random"),
    ("greedy", "a bot that takes the move with the best expected points"),
    ("greedy-1", "the first version of the bot greedy"),
    ("learned", "a bot that takes the move that its trained network values most"),
    ("mcts", "a bot that searches ahead"),
    ("learned-mcts", "a bot that searches ahead with a trained network"),
    ("deal", "one shuffle of the tiles, which several games may share"),
    ("margin", "a score less the mean of the rivals' scores"),
    ("Elo", "a rating; a lead of 100 wins 64% of two-player games"),
    ("fork", "a position played to the end once for each choice"),
    ("fitted policy", "a formula for when to herd, fitted to many games"),
    ("exact bag rule", "herd when one more draw would lose points on average"),
];

pub(super) struct Glossary(Vec<Entry>);

struct Entry {
    /// As it may stand in the page's markup: in a sentence, and as a heading.
    forms: [String; 2],
    heading: String,
    meaning: String,
}

impl Entry {
    fn new(word: &str, heading: String, meaning: &str) -> Self {
        let forms = [word.to_owned(), capital(word)].map(|form| text_of(&html! { (plain(&form)) }));
        Self { forms, heading: plain(&heading), meaning: plain(meaning) }
    }
}

impl Glossary {
    /// The experiment's own names come first.
    pub(super) fn new(findings: &Findings) -> Self {
        let names =
            findings.names.iter().map(|(name, meaning)| Entry::new(name, quoted(name), meaning));
        let terms = TERMS.map(|(word, meaning)| Entry::new(word, word.to_owned(), meaning));
        Self(names.chain(terms).collect())
    }

    /// The entries that `part` uses.
    pub(super) fn of(&self, part: &Markup) -> Markup {
        let text = text_of(part);
        let is_used = |entry: &&Entry| entry.forms.iter().any(|form| has_word(&text, form));
        let used: Vec<&Entry> = self.0.iter().filter(is_used).collect();
        html! {
            @if !used.is_empty() {
                dl { @for entry in used { dt { (entry.heading) } dd { (entry.meaning) } } }
            }
        }
    }

    /// `part`, and under it the entries that it uses.
    pub(super) fn explained(&self, part: Markup) -> Markup {
        html! { (part) (self.of(&part)) }
    }
}

/// The words between the tags, one space apart, since a chart may break a name over lines.
fn text_of(markup: &Markup) -> String {
    let texts = markup.0.split('<').filter_map(|piece| piece.rsplit('>').next());
    texts.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

/// Whether `text` has `word` or its plural, and not merely a longer word.
fn has_word(text: &str, word: &str) -> bool {
    let continues = |letter: char| letter.is_alphanumeric() || letter == '-';
    text.match_indices(word).any(|(start, _)| {
        let after = &text[start + word.len()..];
        let after = after.strip_prefix('s').unwrap_or(after);
        !text[..start].ends_with(continues) && !after.starts_with(continues)
    })
}
