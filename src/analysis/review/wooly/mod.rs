//! Reviews of Wooly Bully, and its moves as a player would say them.

mod effects;

use super::Reviewed;
use super::holdings::{Amounts, Holding};
use super::words::side_words;
use crate::analysis::Advised;
use crate::game::{BySeat, Game, Seat};
use crate::wooly::{Face, Move, Patch, Placement, Stage, State, Terrain, Tile, View, Wooly};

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
        let (mut amounts, pens) = (BySeat::<Amounts>::default(), self.pens(state));
        for seat in Seat::all(self.players()) {
            let view = self.view(state, seat);
            let own = Terrain::Pasture(view.colour());
            let open = view.table().roots().filter(|(_, it)| it.open > 0 && it.terrain() == own);
            let open = open.map(|(_, pen)| pen.sheep).max().filter(|_| !view.playing().is_empty());
            let held = [pens[seat][0].into(), view.bonus(self, seat), open.unwrap_or(0).into()];
            amounts[seat][..held.len()].copy_from_slice(&held);
        }
        amounts
    }

    fn effects(&self, state: &State, choice: Move, names: &[&str]) -> Vec<String> {
        effects::of(self, state, choice, names)
    }

    fn decision_kind(&self, view: View<'_>) -> String {
        self.heading(view).0
    }

    fn plain_words(&self, view: View<'_>, choice: Move) -> String {
        let at = choice.cell().map(|cell| cell.to_string()).unwrap_or_default();
        match choice {
            Move::Lay(laid) => {
                let face = self.face_words(laid.tile, laid.face, laid.rotation);
                format!("lay a tile at {at} with {face}{}", self.other_face(view, laid))
            }
            Move::Wolf { .. } => format!("play a wolf at {at}"),
            Move::Guard { .. } => format!("guard the forest with a hunter at {at}"),
            Move::Cover { .. } => format!("cover the wolf at {at} with a hunter"),
            Move::Reveal { .. } => format!("reveal the shepherd at {at}"),
            Move::Quit => {
                let quitters = view.seats().count() - view.playing().len();
                format!("quit the game for a bonus of {}", self.settings().bonus_after(quitters))
            }
            Move::Pass if view.is_placing() => "lay no tile".to_owned(),
            Move::Pass if view.stage() == Stage::After => "end the turn".to_owned(),
            Move::Pass => "wait".to_owned(),
        }
    }

    fn declines(choice: Move) -> bool {
        choice == Move::Pass
    }

    fn pace(&self) -> f64 {
        0.5
    }
}

impl Wooly {
    /// "red north and east, forest south, blue west".
    pub(crate) fn face_words(&self, tile: Tile, face: Face, rotation: u8) -> String {
        let patches = self.patches(tile, face, rotation).iter();
        patches.map(|patch| self.patch_words(patch)).collect::<Vec<_>>().join(", ")
    }

    /// What is on the back, if another tile in the hand could show the same face.
    fn other_face(&self, view: View<'_>, laid: Placement) -> String {
        let shown = self.face_words(laid.tile, laid.face, laid.rotation);
        let shows_the_same = |tile: Tile| {
            let mut faces = self.tiles.ordinary(tile).iter();
            faces.any(|&face| (0..4).any(|rotation| self.face_words(tile, face, rotation) == shown))
        };
        let mut others = view.hand().filter(|&tile| self.tile_id(tile) != self.tile_id(laid.tile));
        if !others.any(shows_the_same) {
            return String::new();
        }
        let back = match laid.face {
            Face::Back if self.is_wolf(laid.tile) => "a wolf".to_owned(),
            Face::Back if self.is_hunter(laid.tile) => "a hunter".to_owned(),
            Face::Back => self.face_words(laid.tile, Face::Front, 0),
            Face::Front => self.face_words(laid.tile, Face::Back, 0),
        };
        format!(" (its back has {back})")
    }

    fn patch_words(&self, patch: &Patch) -> String {
        let terrain = match patch.terrain {
            Terrain::Pasture(colour) => self.colour_name(colour),
            Terrain::Forest => "forest",
            Terrain::Village => "village",
        };
        format!("{terrain} {}", side_words(patch.sides()))
    }
}
