//! Castles and their fiefs.

use super::Referee;
use super::board::{Cell, Feature};
use super::figures::{Figure, On};
use super::scoring::Finished;

#[derive(Clone, Copy)]
pub(super) struct Castle {
    /// The second is that of the tile that it was built with.
    pub(super) cells: [Cell; 2],
    /// The part of each tile.
    parts: [usize; 2],
}

impl Castle {
    fn holds(&self, spot: (Cell, usize)) -> bool {
        (0..2).any(|half| (self.cells[half], self.parts[half]) == spot)
    }

    fn has_in_fief(&self, cell: Cell) -> bool {
        let [(x, y), (other_x, other_y)] = self.cells;
        let east = (y - other_y).abs();
        let north = (x - other_x).abs();
        let across = |(x, y): Cell| [-1, 0, 1].map(|n| (x + n * east, y + n * north));
        self.cells.into_iter().flat_map(across).any(|near| near == cell)
    }
}

impl Referee<'_> {
    pub(super) fn is_castle(&self, city: &Feature) -> bool {
        self.castles.iter().any(|castle| castle.holds(*city.spots.first().unwrap()))
    }

    pub(super) fn castle_of(&self, figure: &Figure) -> Option<Castle> {
        let On::Castle(part) = figure.on else { return None };
        self.castles.iter().copied().find(|castle| castle.holds((figure.cell, part)))
    }

    /// Step 7.
    pub(super) fn offer_castles(&mut self, on_turn: usize, cell: Cell) {
        let before = self.castles.len();
        for seat in self.seats().map(|later| on_turn + later) {
            let seat = seat % self.rules.players;
            for part in 0..self.board.tile(cell).parts.len() {
                let city = self.board.feature((cell, part));
                let is_cap = |&spot: &_| self.board.part(spot).is_plain_cap();
                if city.spots.len() == 2
                    && city.spots.iter().all(is_cap)
                    && self.has_meeple_on(seat, &city)
                    && self.stock(seat, "castles") > 0
                {
                    let option = (self.board.part((cell, part)).place(), ());
                    if self.offer(seat, "castle", vec![option]).is_some() {
                        self.build_castle(seat, (cell, part), &city);
                        self.meet("castle in another's turn", seat != on_turn);
                    }
                }
            }
        }
        self.meet("two castles from one tile", self.castles.len() > before + 1);
    }

    fn build_castle(&mut self, seat: usize, new: (Cell, usize), city: &Feature) {
        let old = *city.spots.iter().find(|&&spot| spot != new).unwrap();
        self.add_stock(seat, "castles", -1);
        self.castles.push(Castle { cells: [old.0, new.0], parts: [old.1, new.1] });
        for knight in self.figures.iter_mut().filter(|figure| figure.is_on(city)) {
            knight.on = On::Castle(knight.spot().unwrap().1);
        }
    }

    /// The end of step 8. The richest comes first, so that each castle takes the highest value.
    pub(super) fn score_castles(&mut self, new: Cell, finished: &[Finished]) {
        let mut todo: Vec<_> =
            finished.iter().map(|scored| (scored.points, scored.cells.clone(), false)).collect();
        todo.sort();
        while let Some((points, cells, is_castle)) = todo.pop() {
            for place in (0..self.figures.len()).rev() {
                let Some(castle) = self.castle_of(&self.figures[place]) else { continue };
                if castle.cells[1] != new && cells.iter().any(|&cell| castle.has_in_fief(cell)) {
                    let knight = self.figures.remove(place);
                    self.award(knight.seat, "castles", points);
                    self.pay_fairy_bonus(&knight);
                    self.meet(if is_castle { "castle chain" } else { "castle scored" }, true);
                    todo.push((points, castle.cells.into(), true));
                }
            }
        }
    }
}
