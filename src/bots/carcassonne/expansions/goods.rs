//! What the goods of Traders & Builders hold out. Networks take it as an input.

use super::Expectations;
use crate::carcassonne::tiles::{Mark, Marks};
use crate::carcassonne::{Carcassonne, State};
use crate::game::{Game, Seat};

/// A count for each kind.
pub(crate) type Goods = [u8; Mark::GOODS.len()];

/// Those on these pieces of cities.
#[inline(always)]
pub(crate) fn goods_in(pieces: impl Iterator<Item = Marks>) -> Goods {
    let mut goods = Goods::default();
    for marks in pieces {
        for (count, (_, mark)) in goods.iter_mut().zip(Mark::GOODS) {
            *count = count.saturating_add(marks.has(mark).into());
        }
    }
    goods
}

impl Expectations {
    /// What a seat can expect of one kind of goods, if it took so many `more`. The chance of having
    /// the most rises with the lead, the faster the fewer are left to take.
    #[inline(always)]
    pub(super) fn goods(
        &self,
        game: &Carcassonne,
        state: &State,
        (seat, kind): (Seat, usize),
        more: f32,
    ) -> f32 {
        let seats = Seat::all(game.players());
        let taken = |seat: Seat| f32::from(state.players[seat].goods[kind]);
        let untaken = (self.goods[kind] - seats.clone().map(taken).sum::<f32>() - more).max(0.0);
        let to_come = untaken * (state.tiles_left() as f32 / 50.0).min(0.8);
        let rival = seats.filter(|&other| other != seat).map(taken).fold(0.0, f32::max);
        let lead = self.weights.goods_lead * (taken(seat) + more - rival);
        let chance = 0.5 + 0.5 * lead / (lead * lead + 4.0 * to_come + 0.1).sqrt();
        chance * game.rules.goods_points as f32
    }

    pub(crate) fn has_goods(&self) -> bool {
        self.goods.iter().any(|&all| all > 0.0)
    }

    /// What a seat gains by taking these goods. Its nearest rivals lose about as much.
    pub(crate) fn taking(
        &self,
        game: &Carcassonne,
        state: &State,
        seat: Seat,
        goods: Goods,
    ) -> f32 {
        let gain = |(kind, count): (usize, u8)| {
            let with = |more| self.goods(game, state, (seat, kind), more);
            with(count.into()) - with(0.0)
        };
        goods.into_iter().enumerate().filter(|&(_, count)| count > 0).map(gain).sum()
    }
}
