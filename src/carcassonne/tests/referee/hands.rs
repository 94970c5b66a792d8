//! Hands of tiles, and the tile that a turn takes from the pile or from a hand.

use super::Referee;
use super::tiles::Tile;
use crate::game::Seat;

impl Referee<'_> {
    pub(super) fn has_a_tile(&self, seat: usize) -> bool {
        self.tiles_left() > 0 || !self.hands[seat].is_empty()
    }

    pub(super) fn take_tile(&mut self, seat: usize) -> Tile {
        let size = self.rules.number("hand_size", 1) as usize;
        if size == 1 {
            return self.draw_tile();
        }
        let is_dry = |tile: &Tile| !tile.edges.contains('W');
        while self.hands[seat].len() < size
            && self.tiles_left() > 0
            && self.hands[seat].iter().all(is_dry)
        {
            let tile = self.draw_tile();
            self.hands[seat].push(tile);
        }
        let all: Vec<_> =
            self.hands[seat].iter().map(|tile| (tile.id.clone(), tile.id.clone())).collect();
        let fits = |place: &usize| self.fits(seat, &self.hands[seat][*place]);
        let fitting: Vec<_> = (0..all.len()).filter(fits).map(|place| all[place].clone()).collect();
        self.meet("tile kept that fits nowhere", (1..all.len()).contains(&fitting.len()));
        self.meet("nothing in hand fits", fitting.is_empty() && all.len() > 1);
        self.meet(
            "volcano held with only dragons left",
            self.tiles_left() == 0 && self.set_aside() > 0,
        );
        let id = self.choose(seat, "pick", if fitting.is_empty() { all } else { fitting });
        let place = self.hands[seat].iter().position(|tile| tile.id == id).unwrap();
        self.hands[seat].remove(place)
    }

    pub(super) fn compare_hand(&self, seat: usize) {
        let shown: Vec<_> =
            self.core.board().hand(Seat::new(seat).unwrap()).map(|tile| tile.id()).collect();
        let own: Vec<_> = self.hands[seat].iter().map(|tile| tile.id.as_str()).collect();
        assert_eq!(shown, own, "the hand of seat {seat}");
    }
}
