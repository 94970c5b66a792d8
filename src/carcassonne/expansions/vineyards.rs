//! Vineyards, which come with both editions of the shepherds.

use crate::carcassonne::figures::Monk;
use crate::carcassonne::rules::Edition;
use crate::carcassonne::{Carcassonne, State};

impl Carcassonne {
    /// What vineyards add if `monk` is scored now.
    pub(crate) fn vineyard_points(&self, state: &State, monk: &Monk) -> i32 {
        state.vineyards.around(monk.cell) * self.vineyard_rate(monk.garden, monk.missing)
    }

    /// The points for one vineyard beside a monastery or `garden` that is scored during play with
    /// so many neighbours `missing`. The 2014 rules pay finished monasteries only.
    #[inline(always)]
    pub(crate) fn vineyard_rate(&self, garden: bool, missing: u8) -> i32 {
        let unpaid = self.deck.edition == Some(Edition::HillsAndSheep) && (garden || missing > 0);
        if unpaid { 0 } else { self.rules.vineyard_points }
    }
}
