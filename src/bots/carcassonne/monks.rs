//! What figures on monasteries and gardens are worth.

use std::hint::select_unpredictable;

use super::odds::{ANY, CERTAIN, far_needs};
use super::prospect::slot_bit;
use super::survey::Survey;
use crate::bots::branchless::only_if;
use crate::carcassonne::figures::Monk;
use crate::carcassonne::tiles::{Mark, Marks};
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

    /// What vineyards will add when the monk's block is full.
    #[inline(always)]
    fn vineyards(game: &Carcassonne, state: &State, monk: &Monk) -> f32 {
        game.vineyard_points(state, &Monk { missing: 0, ..*monk }) as f32
    }

    #[inline(always)]
    pub(super) fn value_monk(&mut self, game: &Carcassonne, state: &State, monk: &Monk) {
        let mut open = [(Slot::NONE, 0.0); 8];
        let mut count = 0;
        let (chance, gaps) = self.block_odds(state, monk, |slot, chance| {
            open[count % 8] = (slot, chance);
            count += usize::from(slot != Slot::NONE);
        });
        let prices = &self.prices;
        let vineyards = Self::vineyards(game, state, monk);
        let sign = prices.sign(monk.seat);
        let figure = prices.monk_figure(monk);
        let promise = prices.monk_promise(monk, gaps, vineyards);
        let value = promise.value(chance, 1.0, figure);
        self.expected[monk.seat] += value;
        let nearer = Monk { missing: monk.missing.saturating_sub(1), ..*monk };
        for &(slot, own) in &open[..count] {
            let stake = &mut self.stakes[slot.index()];
            let others = chance / own;
            let filled =
                prices.monk_promise(&nearer, gaps - own, vineyards).value(others, 1.0, figure);
            stake.filling += sign * (filled - value);
            stake.levers[ANY] +=
                sign * (others * promise.upside(1.0, figure) + prices.weights.monastery_growth);
            self.staked |= slot_bit(slot);
            stake.vineyard += sign * others * game.vineyard_rate(monk.garden, 0) as f32;
        }
    }

    /// The gain from a meeple or the abbot on a monastery or garden in `cell`.
    pub(super) fn seating(
        &self,
        game: &Carcassonne,
        state: &State,
        cell: Cell,
        marks: Marks,
        abbot: bool,
    ) -> f32 {
        let prices = &self.prices;
        let missing = state.empty_around(cell);
        let monk =
            Monk { cell, seat: prices.mover, abbot, garden: marks.has(Mark::Garden), missing };
        let figure = if abbot { prices.abbot() } else { prices.meeple_cost };
        self.monk_worth(game, state, &monk, figure) - figure
    }

    fn monk_worth(&self, game: &Carcassonne, state: &State, monk: &Monk, figure: f32) -> f32 {
        let (chance, gaps) = self.block_odds(state, monk, |_, _| {});
        let vineyards = Self::vineyards(game, state, monk);
        self.prices.monk_promise(monk, gaps, vineyards).value(chance, 1.0, figure)
    }

    /// The gain from recalling the mover's abbot; nothing if it is at home.
    pub(super) fn recalling(&self, game: &Carcassonne, state: &State) -> f32 {
        let Some(abbot) = &state.abbot(state.turn.seat) else {
            return 0.0;
        };
        let now = abbot.tiles() * game.rules.monastery_points + game.vineyard_points(state, abbot);
        let figure = self.prices.abbot();
        now as f32 + figure - self.monk_worth(game, state, abbot, figure)
    }
}
