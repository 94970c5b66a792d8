//! At every decision, the core shows the points and pieces that the referee has.

use super::Referee;
use super::figures::{KINDS, On};
use super::tiles::GOODS;
use super::tower::Prisoner;
use super::view::{kind_word, sorted, xy};
use crate::carcassonne::view::{FigureKind, Mark, Standing};
use crate::game::Seat;

impl Referee<'_> {
    pub(super) fn compare(&self) {
        self.seats().for_each(|seat| self.compare_seat(seat));
        self.compare_figures();
        self.compare_table();
    }

    fn compare_seat(&self, seat: usize) {
        let board = self.core.board();
        let of = Seat::new(seat).unwrap();
        let tiles = self.board.cells().len();
        for (source, points) in self.core.points(seat) {
            let expected = self.points.get(&(seat, source)).copied().unwrap_or(0);
            assert_eq!(points, expected, "{source} of seat {seat} with {tiles} tiles laid");
        }
        self.compare_hand(seat);
        let supply = FigureKind::ALL.map(|kind| board.supply(of, kind));
        assert_eq!(supply, KINDS.map(|kind| self.in_hand(seat, kind)), "{KINDS:?} of seat {seat}");
        let stock = board.stock(of);
        let own = |what| self.stock(seat, what) as usize;
        let to_build = [stock.floors, stock.bridges, stock.castles];
        assert_eq!(to_build, ["floors", "bridges", "castles"].map(own));
        assert_eq!(
            [Mark::Wine, Mark::Grain, Mark::Cloth].map(|it| board.goods(of, it)),
            GOODS.map(own)
        );
        let flock = self.field_of(seat).map(|field| self.sheep_on(&field) as u32);
        assert_eq!(board.flocks().find(|it| it.seat == of).map(|it| it.sheep), flock);
    }

    fn compare_figures(&self) {
        let board = self.core.board();
        let shown = board.figures().map(|it| {
            (it.seat.index(), kind_word(it.kind), xy(it.cell), it.standing as u8, it.has_fairy)
        });
        let own = self.figures.iter().map(|it| {
            let standing = match it.on {
                On::Part(_) | On::Cloister => Standing::Feature,
                On::Tower => Standing::Tower,
                On::Acrobats => Standing::Pyramid,
                On::Castle(_) => Standing::Castle,
            };
            (it.seat, it.kind, it.cell, standing as u8, it.has_fairy)
        });
        assert_eq!(sorted(shown), sorted(own), "the core's figures, then the referee's");
        let shown = board.prisoners().map(|it| Prisoner {
            owner: it.owner.index(),
            kind: kind_word(it.kind),
            holder: it.holder.index(),
        });
        assert_eq!(sorted(shown), sorted(self.prisoners.iter().copied()));
    }

    fn compare_table(&self) {
        let board = self.core.board();
        let neutral = [board.dragon(), board.fairy(), board.big_top()].map(|cell| cell.map(xy));
        assert_eq!(neutral, [self.dragon, self.fairy, self.big_top], "dragon, fairy and big top");
        let towers = board.towers().map(|(cell, height)| (xy(cell), height as i32));
        let heights: Vec<_> = self.towers.clone().into_iter().collect();
        assert_eq!(sorted(towers), heights);
        let castles = board.castles().map(|cells| sorted(cells.map(xy)));
        assert_eq!(sorted(castles), sorted(self.castles.iter().map(|it| sorted(it.cells))));
        if let Some(bag) = board.bag() {
            let tokens = bag.sheep_tokens().map(|it| it as i32).chain(vec![0; bag.wolves()]);
            assert_eq!(sorted(tokens), sorted(self.bag.iter().copied()), "the bag");
        }
        if self.big_top.is_some() {
            let animals: Vec<_> = board.animals().map(|it| it as i32).collect();
            assert_eq!(animals, self.animals);
        }
    }
}
