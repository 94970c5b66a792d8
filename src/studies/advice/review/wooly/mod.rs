//! Reviews of Wooly Bully, and its moves as a player would say them.

use super::Reviewed;
use super::words::{cell_words, side_words};
use crate::studies::advice::Advised;
use crate::wooly::{Move, Patch, Stage, Terrain, View, Wooly};

impl Reviewed for Wooly {
    const PROPOSER: &str = "learned:placements=16,placement_window=8";
    /// The network's value includes the win.
    const FORECASTER: &str = "greedy";
    /// Once the bag is empty, two players know each other's hands.
    const JITTER: f32 = 1.5;

    fn decision_kind(&self, view: View<'_>) -> String {
        self.heading(view).0
    }

    fn plain_words(&self, view: View<'_>, choice: Move) -> String {
        let at = choice.cell().map(cell_words).unwrap_or_default();
        match choice {
            Move::Lay(laid) => {
                let patches = self.patches(laid.tile, laid.face, laid.rotation).iter();
                let patches = Vec::from_iter(patches.map(|patch| self.patch_words(patch)));
                format!("lay {} at {at} with {}", self.tile_id(laid.tile), patches.join(", "))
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
    fn patch_words(&self, patch: &Patch) -> String {
        let terrain = match patch.terrain {
            Terrain::Pasture(colour) => self.colour_name(colour),
            Terrain::Forest => "forest",
            Terrain::Village => "village",
        };
        format!("{terrain} {}", side_words(patch.sides()))
    }
}
