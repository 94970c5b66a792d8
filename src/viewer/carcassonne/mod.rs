//! Carcassonne in our own drawing.

// A new move, event, place or mark must be drawn or told by name.
#![deny(clippy::wildcard_enum_match_arm)]

mod badges;
mod cards;
mod city;
mod ending;
mod fields;
mod ground;
mod highlights;
mod holdings;
mod layout;
mod paint;
mod pieces;
mod plane;
mod scene;
mod scorings;
mod sketch;
mod story;
mod sums;
#[cfg(test)]
mod tests;
mod unseen;

pub(crate) use badges::symbol_of_mark;
pub(crate) use cards::picture_of;
use layout::Layout;

use super::{Cards, Legend, Names, OwnSymbol, Pictured};
use crate::carcassonne::Carcassonne;
use crate::carcassonne::tiles::TileSet;
use crate::game::{MAX_PLAYERS, SetSource};
use crate::input::InputError;

pub(crate) struct Painter {
    pub(crate) game: Carcassonne,
    pub(crate) names: Names,
    /// By kind of tile.
    layouts: Vec<Layout>,
}

impl Pictured for Carcassonne {
    const SEATS: [(&'static str, &'static str); MAX_PLAYERS] = [
        ("Red", "#d7191c"),
        ("Blue", "#1750c4"),
        ("Black", "#1c1c1c"),
        ("Gold", "#d99a00"),
        ("Pink", "#e64fb4"),
        ("Teal", "#008080"),
    ];
    const SYMBOLS: &'static str =
        concat!(include_str!("symbols.svg"), include_str!("expansions.svg"));
    const LEGEND: Legend = &[
        ("meeple", "meeple"),
        ("farmer", "farmer"),
        ("abbot", "abbot"),
        ("shepherd", "shepherd"),
        ("flock", "its own sheep"),
        ("wolf", "a wolf was here"),
        ("geese", "geese"),
        ("vineyard", "vineyard"),
        ("monastery", "monastery"),
        ("garden", "garden"),
        ("hill", "hill"),
        ("shield", "shield"),
        ("village", "end of a road"),
        ("hedge", "hedge between fields"),
        ("big-meeple", "big meeple"),
        ("ringmaster", "ringmaster"),
        ("builder", "builder"),
        ("pig", "pig"),
        ("barn", "barn"),
        ("tunnel", "road goes underground"),
        ("inn", "inn"),
        ("cathedral", "cathedral"),
        ("wine", "wine"),
        ("grain", "grain"),
        ("cloth", "cloth"),
        ("volcano", "volcano"),
        ("dragon", "dragon mark"),
        ("princess", "princess"),
        ("portal", "portal"),
        ("the-dragon", "the dragon"),
        ("step", "its steps this turn"),
        ("fairy", "the fairy"),
        ("tower", "tower foundation"),
        ("floors", "tower, with its height"),
        ("circus", "circus"),
        ("big-top", "the big top"),
        ("acrobats", "acrobat space"),
        ("bazaar", "bazaar (no effect)"),
        ("bridge", "bridge"),
        ("castle", "castle"),
        ("elsewhere", "action on an older tile"),
    ];

    type Painter = Painter;

    fn painter(&self, names: Names) -> Painter {
        let layouts = self.deck.kinds().map(|(_, kind)| Layout::new(&kind.tile.shape)).collect();
        Painter { game: self.clone(), names, layouts }
    }

    fn cards(set: &SetSource) -> Result<Cards, InputError> {
        TileSet::read(&set.file).map(|set| cards::of_set(&set))
    }

    fn own_symbols(&self) -> Vec<OwnSymbol> {
        self.marks.own().map(|(_, rule)| badges::badge(rule, self.marks_reach_gardens())).collect()
    }
}
