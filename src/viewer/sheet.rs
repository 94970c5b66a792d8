//! Tile sets as one SVG picture, for comparing with the tiles in a box.

use maud::{Markup, html};

use super::{Card, Cards, Key, OwnSymbol, Pictured};
use crate::game::SetSource;
use crate::input::{InputError, plain};

const COLUMNS: usize = 6;
const MARGIN: usize = 24;
const CARD_WIDTH: usize = 190;
const CARD_HEIGHT: usize = 222;
const HEADING_HEIGHT: usize = 48;
const LEGEND_ROW: usize = 44;
/// Longer ids are squeezed to the width of their card.
const ID_CHARACTERS: usize = 25;

pub(crate) fn sheet<G: Pictured>(sets: &[SetSource]) -> Result<String, InputError> {
    let mut top = MARGIN;
    let mut body = Vec::new();
    let mut grid = |title: String, items: Vec<Markup>, row_height: usize| {
        body.push(html! {
            text x=(MARGIN) y=(top + 24) font-size="22" font-weight="bold" { (plain(&title)) }
            @for (place, item) in items.iter().enumerate() {
                @let x = MARGIN + place % COLUMNS * CARD_WIDTH;
                @let y = top + HEADING_HEIGHT + place / COLUMNS * row_height;
                g transform={ "translate(" (x) " " (y) ")" } { (item) }
            }
        });
        top += HEADING_HEIGHT + items.len().div_ceil(COLUMNS) * row_height;
    };
    let mut drawn = String::new();
    let mut own = Vec::new();
    for Cards { title, cards, symbols } in InputError::collect(sets.iter().map(G::cards))? {
        drawn.extend(cards.iter().map(|card| card.svg.0.as_str()));
        grid(title, cards.iter().map(card).collect(), CARD_HEIGHT);
        own.extend(symbols);
    }
    let key = Key::new::<G>(own);
    grid("Key".to_owned(), key.used_in(&drawn).map(entry).collect(), LEGEND_ROW);
    for own in &key.own {
        body.push(html! { g transform={ "translate(" (MARGIN) " " (top) ")" } { (rule(own)) } });
        top += LEGEND_ROW;
    }
    let width = 2 * MARGIN + COLUMNS * CARD_WIDTH;
    let height = top + MARGIN;
    let sheet = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
            viewBox={ "0 0 " (width) " " (height) } font-family="sans-serif" font-size="12" {
            defs { (key.symbols()) }
            rect width="100%" height="100%" fill="#fff" {}
            @for part in body { (part) }
        }
    };
    Ok(sheet.into_string() + "\n")
}

fn card(card: &Card) -> Markup {
    let squeezed = (card.id.chars().count() > ID_CHARACTERS).then_some(CARD_WIDTH - 10);
    html! {
        g transform="scale(1.4)" { (card.svg) }
        text y="158" font-weight="bold" textLength=[squeezed] lengthAdjust="spacingAndGlyphs" {
            (plain(&card.id))
        }
        @for (line, detail) in card.details.iter().enumerate() {
            text y=(174 + 15 * line) fill=(if card.doubtful && line == 0 { "#b3410c" } else { "#444" }) {
                (plain(detail))
            }
        }
    }
}

fn rule(own: &OwnSymbol) -> Markup {
    html! {
        rect width="40" height="40" rx="4" fill="#a5cd78" {}
        use href={ "#" (own.id) } x="20" y="20" {}
        text x="48" y="16" font-weight="bold" { (own.name) }
        text x="48" y="32" font-size="11" { (own.rule) }
    }
}

fn entry((symbol, meaning): &(&str, &str)) -> Markup {
    html! {
        rect width="40" height="40" rx="4" fill="#a5cd78" {}
        use href={ "#" (symbol) } x="20" y="20" color="#888" {}
        text x="48" y="24" { (meaning) }
    }
}
