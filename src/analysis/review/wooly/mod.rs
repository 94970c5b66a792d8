//! Reviews of Wooly Bully.

mod effects;

use super::holdings::{Amounts, Holding};
use super::{Chance, Effect, Reviewed, Theme};
use crate::game::{BySeat, Game, Seat};
use crate::grid::Site;
use crate::wooly::{Move, Stage, State, Terrain, View, Wooly};

impl Reviewed for Wooly {
    const SEARCHER: &str = "learned-mcts:iterations=120";
    const TURNS_AHEAD: u32 = 6;
    /// Its network can misjudge an ending by ten points.
    const LONG_ENDING: u32 = 8;
    const FORECAST_BIAS: f64 = 0.75;
    const FORECAST_SHORTFALL: [f64; 2] = [15.0, 0.4];
    const PLAYS_FAULTS_OUT: bool = true;

    const USUAL_TURNS: f64 = 70.0;
    const MOST_SHUFFLES: u32 = 512;
    const HINT_LINES: u32 = 240;
    const UNMEASURABLE: f32 = 2.5;
    const SLIGHT: f64 = 0.2;

    const HOLDINGS: &[Holding] = &[
        Holding::points("sheep in the best closed pen", Theme::Closing),
        Holding::points("points for quitting", Theme::Quitting),
        Holding { noun: "sheep in the largest open pen", worth: 0.5, theme: Theme::Pens },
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

    fn effects(&self, state: &State, choice: Move, names: &[&str]) -> Vec<Effect> {
        effects::of(self, state, choice, names)
    }

    fn chances(&self, state: &State, choice: Move) -> Vec<Chance> {
        let Some(cell) = choice.cell() else {
            return (choice == Move::Quit).then_some(Chance::Quitting).into_iter().collect();
        };
        let view = self.view(state, Seat::FIRST);
        let table = view.table();
        let mut chances = vec![Chance::Cell(cell)];
        chances.extend((view.playing().len() == 1).then_some(Chance::LastPen));
        if let Site::Open(slot) = table.board.site(cell) {
            let beside =
                table.board.opening(slot).touching().iter().map(|side| table.facing(slot, side));
            let pens = beside
                .filter(|&part| matches!(table.areas.get(part).terrain(), Terrain::Pasture(_)));
            let oldest =
                pens.filter_map(|pen| table.areas.members(pen).min_by_key(|part| part.index()));
            chances.extend(oldest.map(Chance::Feature));
        }
        chances
    }

    fn is_all_drawn(&self, state: &State) -> bool {
        self.view(state, Seat::FIRST).bag_size() == 0
    }
}
