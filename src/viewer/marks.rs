//! What is drawn over the board to show where points come from, in any game.

use maud::html;

use super::Piece;
use crate::grid::Cell;

/// No terrain and no seat has this colour.
pub(super) const COLOUR: &str = "#8a1ff0";
/// Above the tiles, and below the figures.
pub(super) const GROUND: u8 = 1;
/// Above the figures.
pub(super) const LABELS: u8 = 4;

/// A tile that counts as a whole.
pub(super) fn whole_tile(cell: Cell) -> Piece {
    let svg = html! {
        rect.mark x="3" y="3" width="94" height="94" rx="6" fill=(COLOUR) fill-opacity="0.2"
            stroke=(COLOUR) stroke-width="4" {}
    };
    Piece { layer: GROUND, cell, svg }
}

/// "+8" in a seat's colour, around a point of the tile.
pub(super) fn gain(cell: Cell, [x, y]: [f32; 2], points: i32, colour: &str) -> Piece {
    let text = format!("{points:+}");
    let width = 14 * text.len() + 12;
    let svg = html! {
        g.gain transform=(format!("translate({x:.0} {y:.0})")) {
            rect x=(-(width as i32) / 2) y="-15" width=(width) height="30" rx="15" fill=(colour)
                stroke="#fff" stroke-width="3" {}
            text y="8" text-anchor="middle" font-size="22" font-weight="bold" fill="#fff" { (text) }
        }
    };
    Piece { layer: LABELS, cell, svg }
}
