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
            [Mark::Wine, Mark::Grain, Mark::Cloth].map(|goods| board.goods(of, goods)),
            GOODS.map(own)
        );
        let flock = self.field_of(seat).map(|field| self.sheep_on(&field) as u32);
        assert_eq!(board.flocks().find(|flock| flock.seat == of).map(|flock| flock.sheep), flock);
    }

    fn compare_figures(&self) {
        let board = self.core.board();
        let shown = board.figures().map(|figure| {
            (
                figure.seat.index(),
                kind_word(figure.kind),
                xy(figure.cell),
                figure.standing as u8,
                figure.has_fairy,
            )
        });
        let own = self.figures.iter().map(|figure| {
            let standing = match figure.on {
                On::Part(_) | On::Cloister => Standing::Feature,
                On::Tower => Standing::Tower,
                On::Acrobats => Standing::Pyramid,
                On::Castle(_) => Standing::Castle,
            };
            (figure.seat, figure.kind, figure.cell, standing as u8, figure.has_fairy)
        });
        assert_eq!(sorted(shown), sorted(own), "the core's figures, then the referee's");
        let shown = board.prisoners().map(|prisoner| Prisoner {
            owner: prisoner.owner.index(),
            kind: kind_word(prisoner.kind),
            holder: prisoner.holder.index(),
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
        assert_eq!(sorted(castles), sorted(self.castles.iter().map(|castle| sorted(castle.cells))));
        if let Some(bag) = board.bag() {
            let tokens = bag.sheep_tokens().map(|sheep| sheep as i32).chain(vec![0; bag.wolves()]);
            assert_eq!(sorted(tokens), sorted(self.bag.iter().copied()), "the bag");
        }
        if self.big_top.is_some() {
            let animals: Vec<_> = board.animals().map(|points| points as i32).collect();
            assert_eq!(animals, self.animals);
        }
    }
}
