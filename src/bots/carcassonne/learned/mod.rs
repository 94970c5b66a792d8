//! The learned evaluation of Carcassonne: a network values the position at the end of a turn.

mod cells;
mod claims;
mod inputs;
mod layout;
mod shortlist;
#[cfg(test)]
mod tests;
mod turn;

use std::sync::LazyLock;

pub(super) use inputs::Inputs;
use turn::TurnSearch;

use super::flock_rule::Style;
use super::{AllWeights, marks};
use crate::bots::learned::{Learned, Learning};
use crate::bots::networks::Shipped;
use crate::bots::{Evaluation, Evaluator};
use crate::carcassonne::Carcassonne;
use crate::game::Configurable;
use crate::input::settings::{Real, Whole, settings};

pub(in crate::bots) static NETWORKS: LazyLock<[Shipped; 3]> = LazyLock::new(|| {
    [
        ("carcassonne-1", include_str!("../../../../bots/carcassonne-1.net")),
        ("carcassonne-2", include_str!("../../../../bots/carcassonne-2.net")),
        ("carcassonne-3", include_str!("../../../../bots/carcassonne-3.net")),
    ]
    .map(|(name, text)| Shipped::new(name, text, Carcassonne::NAME))
});

settings! {
    /// How many of the moves of a turn it tries.
    pub(in crate::bots) struct Effort {
        /// The most placements that it tries: those that its hand-written weights rate highest.
        placements: u16 = 5, Whole(1..=1000);
        /// It tries no placement that they rate more than so many points behind the best.
        placement_window: u16 = 8, Whole(0..=1000);
        /// The share of their rating that it adds to the network's value of a placement.
        blend: f32 = 0.25, Real(0.0..=1.0);
        /// The most figure moves that it tries with each placement, chosen in the same way.
        figures: u8 = 2, Whole(1..=32);
        /// It tries none of those that is more than so many points behind the best.
        figure_window: u16 = 2, Whole(0..=1000);
        /// The same once the tile is laid, and for the other decisions of a turn.
        action_window: u16 = 1000, Whole(0..=1000);
    }
}

impl Learning for Carcassonne {
    type Picking = (Effort, AllWeights);

    fn shipped() -> &'static [Shipped] {
        &*NETWORKS
    }

    fn turn_search(&self, learned: &Learned<Self>, style: &Style) -> Box<dyn Evaluator<Self>> {
        marks::as_seen_by(style, self, |game| Box::new(TurnSearch::new(game, learned, style)))
    }

    fn picker((_, weights): &Self::Picking) -> &dyn Evaluation<Self> {
        weights
    }
}
