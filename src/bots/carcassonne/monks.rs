//! What figures on monasteries and gardens are worth.

use std::hint::select_unpredictable;

use super::odds::{ANY, CERTAIN, far_needs};
use super::prospect::slot_bit;
use super::spot::Spot;
use super::survey::Survey;
use crate::bots::branchless::only_if;
use crate::carcassonne::events::When;
use crate::carcassonne::face::Face;
use crate::carcassonne::figures::Monk;
use crate::carcassonne::marks::{Payee, Worth};
use crate::carcassonne::tiles::Mark;
use crate::carcassonne::{Carcassonne, State};
use crate::grid::{Cell, Site, Slot};

impl Survey {
    /// The chance that the block around a monk is filled, and the sum of its cells' chances.
    /// `visit` is given the slot of each cell of the block, or `Slot::NONE`, with its chance.
    #[inline(always)]
    fn block_odds(
        &self,
        state: &State,
        monk: &Monk,
        mut visit: impl FnMut(Slot, f32),
    ) -> (f32, f32) {
        let far = self.odds.class(far_needs());
        let mut all = 1.0;
        let mut sum = 0.0;
        for cell in monk.cell.around() {
            let slot = state.board.slot(cell);
            let empty = !matches!(state.board.site(cell), Site::Laid(_));
            let class = self.odds.class(state.board.opening(slot).needs());
            let class = select_unpredictable(slot == Slot::NONE, far, class);
            let chance = self.odds.chance(ANY, select_unpredictable(empty, class, CERTAIN));
            visit(slot, chance);
            all *= chance;
            sum += only_if(empty, chance);
        }
        (all, sum)
    }

    #[inline(always)]
    pub(super) fn value_monk<const MARKED: bool>(
        &mut self,
        game: &Carcassonne,
        state: &State,
        monk: &Monk,
    ) {
        let mut open = [(Slot::NONE, 0.0); 8];
        let mut count = 0;
        let (chance, gaps) = self.block_odds(state, monk, |slot, chance| {
            open[count % 8] = (slot, chance);
            count += usize::from(slot != Slot::NONE);
        });
        self.monk_chances.push(chance);
        let prices = &self.prices;
        let marks = game.reckon(state).knowing::<MARKED>().of_monk(monk);
        let sign = prices.sign(monk.seat);
        let figure = prices.monk_figure(monk);
        let promise = prices.monk_promise(monk, gaps, marks);
        let value = promise.value(chance, 1.0, figure);
        self.expected[monk.seat] += value;
        let nearer = Monk { missing: monk.missing.saturating_sub(1), ..*monk };
        for &(slot, own) in &open[..count] {
            let stake = &mut self.stakes[slot.index()];
            let others = chance / own;
            let filled = prices.monk_promise(&nearer, gaps - own, marks).value(others, 1.0, figure);
            stake.filling += sign * (filled - value);
            stake.levers[ANY] +=
                sign * (others * promise.upside(1.0, figure) + prices.weights.monastery_growth);
            self.staked |= slot_bit(slot);
        }
    }

    /// What the mover gains from the monks nearby through the marks of a tile in `spot`.
    #[inline(never)]
    pub(super) fn marking_monks(
        &self,
        game: &Carcassonne,
        state: &State,
        face: &Face,
        spot: &Spot,
    ) -> f32 {
        let monks = state.figures.monks().zip(&self.monk_chances);
        let gain = |(monk, chance): (Monk, &f32)| {
            let others = chance / self.odds.chance(ANY, spot.class);
            let points = |marks| self.prices.monk_promise(&monk, 0.0, marks).points(others);
            let after = game.reckon(state).adding(spot.cell, face).of_monk(&monk);
            self.prices.sign(monk.seat)
                * (points(after) - points(game.reckon(state).of_monk(&monk)))
        };
        monks.filter(|(monk, _)| monk.cell.is_near(spot.cell)).map(gain).sum()
    }

    /// The gain from a meeple or the abbot on the monastery or garden of `face` in `cell`, whether
    /// that tile is laid or not.
    pub(super) fn seating(
        &self,
        game: &Carcassonne,
        state: &State,
        cell: Cell,
        face: &Face,
        abbot: bool,
    ) -> f32 {
        let prices = &self.prices;
        let missing = state.empty_around(cell);
        let garden = face.marks.has(Mark::Garden);
        let monk = Monk { cell, seat: prices.mover, abbot, garden, missing };
        let figure = if abbot { prices.abbot() } else { prices.meeple_cost };
        let laid = game.reckon(state);
        let reckoning = if state.tile_at(cell).is_some() { laid } else { laid.adding(cell, face) };
        self.monk_worth(state, &monk, reckoning.of_monk(&monk), figure) - figure
    }

    pub(super) fn monk_worth(&self, state: &State, monk: &Monk, marks: Worth, figure: f32) -> f32 {
        let (chance, gaps) = self.block_odds(state, monk, |_, _| {});
        self.prices.monk_promise(monk, gaps, marks).value(chance, 1.0, figure)
    }

    /// The gain from recalling the mover's abbot; nothing if it is at home.
    pub(super) fn recalling(&self, game: &Carcassonne, state: &State) -> f32 {
        let Some(abbot) = &state.abbot(state.turn.seat) else {
            return 0.0;
        };
        let now = game.monk_points(state, abbot, Payee::Scorers, When::InPlay);
        let figure = self.prices.abbot();
        now as f32 + figure
            - self.monk_worth(state, abbot, game.reckon(state).of_monk(abbot), figure)
    }
}
