//! The learned evaluation of Wooly Bully: a network values the position at the end of a turn.

mod frontier;
mod inputs;
mod seats;
#[cfg(test)]
mod tests;
mod turn;

use std::sync::LazyLock;

pub(super) use inputs::Inputs;
use turn::TurnSearch;

use super::planning::Planning;
use super::settings::Style;
use crate::bots::learned::{Learned, Learning};
use crate::bots::networks::Shipped;
use crate::bots::{Evaluation, Evaluator};
use crate::game::Configurable;
use crate::input::settings::{Real, Whole, settings};
use crate::wooly::Wooly;

pub(in crate::bots) static NETWORKS: LazyLock<[Shipped; 2]> = LazyLock::new(|| {
    [
        ("wooly-1", include_str!("../../../../bots/wooly-1.net")),
        ("wooly-2", include_str!("../../../../bots/wooly-2.net")),
    ]
    .map(|(name, text)| Shipped::new(name, text, Wooly::NAME))
});

settings! {
    /// How many of the moves of a turn it tries.
    pub(in crate::bots) struct Effort {
        /// The most placements that it tries: those that its hand-written weights rate highest.
        placements: u16 = 8, Whole(1..=1000);
        /// It tries no move that they rate more than so many points behind the best.
        placement_window: u16 = 5, Whole(0..=1000);
        /// The share of their rating that it adds to the network's value of a move.
        blend: f32 = 0.4, Real(0.0..=1.0);
    }
}

impl Learning for Wooly {
    type Picking = (Effort, Planning);

    fn shipped() -> &'static [Shipped] {
        &*NETWORKS
    }

    fn turn_search(&self, learned: &Learned<Self>, style: &Style) -> Box<dyn Evaluator<Self>> {
        Box::new(TurnSearch::new(self, learned, style))
    }

    fn picker((_, planning): &Self::Picking) -> &dyn Evaluation<Self> {
        planning
    }
}
