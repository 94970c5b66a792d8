//! When to herd, and whether to play the shepherd at all.

use crate::carcassonne::{Carcassonne, State};
use crate::input::settings::{Switch, Whole, settings};

settings! {
    /// A Carcassonne bot's habits.
    pub(crate) struct Style {
        /// Herd at this many sheep or more, counting the whole shared flock and no geese.
        flock: u16 = 6, Whole(1..=1000);
        /// Whether it places its shepherd.
        shepherd: bool = true, Switch;
    }
}

impl Style {
    /// The choice of the seat to move, which is being asked whether to grow or herd.
    pub(super) fn herds(&self, _game: &Carcassonne, state: &State) -> bool {
        state.flock(state.turn.seat).is_some_and(|sheep| sheep >= self.flock.into())
    }
}
