//! Reviews of Wooly Bully.

mod effects;

use super::Reviewed;
use super::holdings::{Amounts, Holding};
use crate::game::{BySeat, Game, Seat};
use crate::wooly::{Move, Stage, State, Terrain, View, Wooly};

impl Reviewed for Wooly {
    const PROPOSER: &str = "learned:placements=16,placement_window=8";
    /// The network's value includes the win.
    const FORECASTER: &str = "greedy";
    /// Once the bag is empty, two players know each other's hands.
    const JITTER: f32 = 1.5;

    const HOLDINGS: &[Holding] = &[
        Holding::points("sheep in the best closed pen"),
        Holding::points("points for quitting"),
        Holding { noun: "sheep in the largest open pen", worth: 0.5 },
    ];

    const PIECE: &str = "tile";

    fn places_empty_handed(&self, view: View<'_>) -> bool {
        view.stage() == Stage::Place && view.hand().next().is_none()
    }

    fn holdings(&self, state: &mut State) -> BySeat<Amounts> {
        let mut amounts = BySeat::<Amounts>::default();
        let pens = self.pens(state);
        for seat in Seat::all(self.players()) {
            let view = self.view(state, seat);
            let own = Terrain::Pasture(view.colour());
            let open =
                view.table().roots().filter(|(_, area)| area.open > 0 && area.terrain() == own);
            let open = open.map(|(_, pen)| pen.sheep).max().filter(|_| !view.playing().is_empty());
            let held = [pens[seat][0].into(), view.bonus(self, seat), open.unwrap_or(0).into()];
            amounts[seat][..held.len()].copy_from_slice(&held);
        }
        amounts
    }

    fn effects(&self, state: &State, choice: Move, names: &[&str]) -> Vec<String> {
        effects::of(self, state, choice, names)
    }

    fn pace(&self) -> f64 {
        0.5
    }
}
