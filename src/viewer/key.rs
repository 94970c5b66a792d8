//! The symbols that drawings use, and what they stand for.

use maud::{Markup, PreEscaped, html};

use super::Pictured;

/// The id of each symbol, which is drawn around (0, 0) within 20 units, and what it stands for.
pub(super) type Legend = &'static [(&'static str, &'static str)];

/// The symbol of a mark that a user's tile file defines.
#[derive(Clone, PartialEq)]
pub(crate) struct OwnSymbol {
    pub(super) id: String,
    /// An element with that id.
    pub(super) svg: String,
    pub(super) name: String,
    /// A sentence.
    pub(super) rule: String,
}

/// A game's own symbols, and those of the users' marks.
#[derive(Default)]
pub(crate) struct Key {
    built_in: &'static str,
    legend: Legend,
    pub(super) own: Vec<OwnSymbol>,
}

impl Key {
    pub(crate) fn new<G: Pictured>(own: Vec<OwnSymbol>) -> Self {
        Self { built_in: G::SYMBOLS, legend: G::LEGEND, own }
    }

    pub(crate) fn of<G: Pictured>(game: &G) -> Self {
        Self::new::<G>(game.own_symbols())
    }

    /// SVG elements with ids, for any drawing to `use`.
    pub(crate) fn symbols(&self) -> Markup {
        html! { (PreEscaped(self.built_in)) @for own in &self.own { (PreEscaped(&own.svg)) } }
    }

    /// The entries of the game's legend whose symbols `drawing` uses.
    pub(super) fn used_in(&self, drawing: &str) -> impl Iterator<Item = &(&str, &str)> {
        let uses = move |id: &str| drawing.contains(&format!("href=\"#{id}\""));
        self.legend
            .iter()
            .filter(move |(symbol, _)| uses(symbol) || uses(&format!("piece-of-{symbol}")))
    }

    /// The meaning of each symbol that `drawing` uses, and of each of the users' marks, as HTML.
    pub(crate) fn list(&self, drawing: &str) -> Markup {
        let icon = |id: &str| html! { svg viewBox="-20 -20 40 40" { use href={ "#" (id) } {} } };
        html! {
            ul.legend {
                @for (symbol, meaning) in self.used_in(drawing) { li { (icon(symbol)) (meaning) } }
                @for own in &self.own { li.rule { (icon(&own.id)) span { b { (own.name) } ": " (own.rule) } } }
            }
        }
    }
}
