//! The pictures of the tiles that findings name.

use maud::{Markup, html};

use super::findings::{Findings, Gallery, TileSets, Value};
use super::text::plain;
use crate::game::SetSource;
use crate::games::{GameKind, with_game};
use crate::input::{InputError, same_name};
use crate::viewer::{Card, Cards, Key, OwnSymbol, Pictured};

/// A gallery shows no more; `bellwether list sets --svg` draws a whole set.
const MOST_SHOWN: usize = 40;

/// The cards of every set that some findings name, each drawn once.
#[derive(Default)]
pub(super) struct Artist {
    key: Key,
    own_symbols: Vec<OwnSymbol>,
    sets: Vec<(SetSource, Vec<Card>)>,
}

impl Artist {
    pub(super) fn new(findings: &Findings) -> Result<Self, InputError> {
        let cells = findings.tables.iter().flat_map(|table| table.rows.iter().flatten());
        let in_tables = cells.filter_map(|cell| match cell {
            Value::Tile(_, sets) => Some(&**sets),
            _ => None,
        });
        let in_charts = findings.charts.iter().filter_map(|chart| chart.tiles.as_ref());
        let in_galleries = findings.galleries.iter().map(|gallery| &gallery.sets);
        let mut artist = Self::default();
        for TileSets { game, sets } in in_tables.chain(in_charts).chain(in_galleries) {
            let kind = GameKind::NAMES.0.iter().find(|(name, _)| name == game);
            with_game!(kind.expect("a game's own name").1, G => artist.draw::<G>(sets)?);
        }
        Ok(artist)
    }

    fn draw<G: Pictured>(&mut self, sets: &[SetSource]) -> Result<(), InputError> {
        for set in sets {
            if !self.sets.iter().any(|(drawn, _)| drawn.file == set.file) {
                let Cards { cards, symbols, .. } = G::cards(set)?;
                self.sets.push((set.clone(), cards));
                self.own_symbols.extend(symbols);
                self.key = Key::new::<G>(self.own_symbols.clone());
            }
        }
        Ok(())
    }

    /// What the drawings refer to, for one `svg` element of each file.
    pub(super) fn symbols(&self) -> Markup {
        html! { defs { (self.key.symbols()) } }
    }

    pub(super) fn has_tiles(&self) -> bool {
        !self.sets.is_empty()
    }

    fn cards<'a>(&'a self, sets: &TileSets) -> Vec<&'a Card> {
        let of = |set: &SetSource| self.sets.iter().find(|(drawn, _)| drawn.file == set.file);
        sets.sets.iter().filter_map(of).flat_map(|(_, cards)| cards).collect()
    }

    /// Of a tile with two faces, the front.
    pub(super) fn card(&self, sets: &TileSets, id: &str) -> Option<&Card> {
        let is_it = |card: &&Card| same_name(card.id.trim_end_matches(", front"), id);
        self.cards(sets).into_iter().find(is_it)
    }

    pub(super) fn gallery(&self, gallery: &Gallery) -> Markup {
        let copies = |card: &Card| card.details[0].split(',').next().unwrap_or_default().to_owned();
        let cards: Vec<(&Card, String)> = match &gallery.only {
            None => {
                self.cards(&gallery.sets).into_iter().map(|card| (card, copies(card))).collect()
            }
            Some(only) => only
                .iter()
                .filter_map(|(id, words)| Some((self.card(&gallery.sets, id)?, words.clone())))
                .collect(),
        };
        html! {
            figure.gallery.many[cards.len() > 8] {
                figcaption { (plain(&gallery.caption)) }
                ul {
                    @for (card, words) in cards.iter().take(MOST_SHOWN) {
                        li { (picture(card)) span { (plain(&card.id)) } b { (plain(words)) } }
                    }
                    @if cards.len() > MOST_SHOWN { li { "and " (cards.len() - MOST_SHOWN) " more" } }
                }
            }
        }
    }
}

pub(super) fn picture(card: &Card) -> Markup {
    html! { svg.tile role="img" viewBox="0 0 100 100" { title { (plain(&card.id)) } (card.svg) } }
}
