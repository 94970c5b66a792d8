//! The tiles still to come.

use super::super::unseen::{TileKind, Unseen};
use super::Painter;
use crate::game::{Game, Next, Seat, SeatSet};
use crate::wooly::{Face, State};

pub(super) fn kinds(painter: &Painter) -> Vec<TileKind> {
    let kind = |tile| TileKind {
        name: painter.game.tile_id(tile).to_owned(),
        faces: Face::BOTH.map(|face| painter.face(tile, face, 0)).into(),
    };
    painter.game.tiles.bag.iter().map(kind).collect()
}

/// The bag, and every hand that is not `known`.
pub(super) fn of(painter: &Painter, state: &State, known: SeatSet) -> Unseen {
    let game = &painter.game;
    if game.next(state) == Next::Over {
        return Unseen::default();
    }
    let view = game.view(state, Seat::FIRST);
    let off_the_table = view.unseen() | view.held();
    let unseen =
        known.iter().fold(off_the_table, |rest, seat| rest - game.view(state, seat).held());
    let tiles = || game.tiles.bag.iter();
    let mut gaps = Vec::new();
    view.table().board.for_each_open(|_, opening| {
        let ways = game.tiles.ways(opening.needs());
        let fitting = tiles().enumerate().filter(|(_, tile)| ways[tile.index()] > 0);
        let fitting = fitting.filter(|&(_, tile)| unseen.contains(tile));
        gaps.push((opening.cell, fitting.map(|(kind, _)| kind).collect()));
    });
    let copies: Vec<u32> = tiles().map(|tile| unseen.contains(tile).into()).collect();
    let on_top = copies.iter().map(|&copy| if view.bag_size() > 0 { copy } else { 0 }).collect();
    Unseen { copies, on_top, draws: Vec::new(), gaps }
}
