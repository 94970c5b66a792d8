//! A set on a sheet.

use std::cell::RefCell;
use std::collections::VecDeque;

use maud::{Markup, html};

use super::super::{Card, Cards};
use super::layout::Layout;
use super::plane::CENTRE;
use super::{badges, paint};
use crate::carcassonne::rules::Expansion;
use crate::carcassonne::tiles::{PartKind, Provenance, Shape, Tile, TileSet};
use crate::input::same_name;

/// A set without tiles shows the figures that it brings instead.
pub(super) fn of_set(set: &TileSet) -> Cards {
    let symbols = set.marks.iter().map(|rule| badges::badge(rule, false)).collect();
    if set.tiles.is_empty() {
        let cards = figures(set).map(figure_card).collect();
        return Cards { title: format!("{}: no tiles", set.name), cards, symbols };
    }
    let tiles: u32 = set.tiles.iter().map(|tile| u32::from(tile.count)).sum();
    let cards = set.tiles.iter().enumerate().map(tile_card).collect();
    Cards { title: format!("{}: {tiles} tiles", set.name), cards, symbols }
}

/// The symbols of the pieces that each player gets.
fn figures(set: &TileSet) -> impl Iterator<Item = &'static str> {
    let of_expansion: &[_] = match set.expansion {
        Some(Expansion::InnsAndCathedrals | Expansion::InnsAndCathedrals2025) => &["big-meeple"],
        Some(Expansion::TradersAndBuilders) => &["builder", "pig"],
        Some(Expansion::UnderTheBigTop) => &["ringmaster"],
        Some(Expansion::Barn) => &["barn"],
        Some(Expansion::BridgesCastles) => &["bridge", "castle"],
        Some(Expansion::PrincessAndDragon | Expansion::Tower) | None => &[],
    };
    let abbot = same_name(&set.name, "abbot").then_some("abbot");
    of_expansion.iter().copied().chain(abbot).chain(set.edition.map(|_| "shepherd"))
}

fn figure_card(symbol: &str) -> Card {
    Card {
        tile: None,
        svg: html! {
            circle cx="50" cy="50" r="48" fill="#e6e2d8" {}
            g color="#888" { (paint::symbol(symbol, CENTRE, 2.0)) }
        },
        id: symbol.replace('-', " "),
        details: vec!["a piece for each player".to_owned()],
        doubtful: false,
    }
}

/// 100 units square. A layout takes milliseconds, and the editor draws a whole set at each click.
pub(crate) fn picture_of(shape: &Shape) -> Markup {
    const MOST_KEPT: usize = 400;
    thread_local!(static DRAWN: RefCell<VecDeque<(Shape, Markup)>> = RefCell::default());
    DRAWN.with_borrow_mut(|drawn| {
        if let Some((_, picture)) = drawn.iter().find(|(known, _)| known == shape) {
            return picture.clone();
        }
        let picture = paint::tile(&Layout::new(shape), 0);
        drawn.push_front((shape.clone(), picture.clone()));
        drawn.truncate(MOST_KEPT);
        picture
    })
}

fn tile_card((place, tile): (usize, &Tile)) -> Card {
    let doubtful = tile.provenance != Provenance::Confirmed;
    let grade = Provenance::NAMED.iter().find(|(_, grade)| doubtful && *grade == tile.provenance);
    let grade = grade.map_or(String::new(), |(name, _)| format!(", shape: {name}"));
    let count = |(kind, one, many)| match tile
        .shape
        .pieces
        .iter()
        .filter(|piece| piece.kind == kind)
        .count()
    {
        0 => None,
        1 => Some(format!("1 {one}")),
        count => Some(format!("{count} {many}")),
    };
    let kinds = [
        (PartKind::City, "city", "cities"),
        (PartKind::Road, "road", "roads"),
        (PartKind::Field, "field", "fields"),
    ];
    Card {
        tile: Some(place),
        svg: picture_of(&tile.shape),
        id: tile.id.clone(),
        details: vec![
            format!("× {}{grade}", tile.count),
            kinds.into_iter().filter_map(count).collect::<Vec<_>>().join(", "),
        ],
        doubtful,
    }
}
