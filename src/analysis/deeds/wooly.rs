//! What each move of Wooly Bully does.

use super::{Described, phrase, side_words, third_person};
use crate::wooly::{Face, Move, Patch, Placement, Stage, Terrain, Tile, View, Wooly};

pub(crate) struct Deed {
    verb: &'static str,
    /// With the cell, if it has one.
    object: String,
}

impl Deed {
    pub(crate) fn of(game: &Wooly, view: View<'_>, choice: Move) -> Self {
        let at = choice.cell().map_or(String::new(), |cell| format!(" at {cell}"));
        let deed = |verb, object: &str| Self { verb, object: format!("{object}{at}") };
        match choice {
            Move::Lay(_) if view.stage() == Stage::Extra => deed("lay", "the extra tile"),
            Move::Lay(_) => deed("lay", "a tile"),
            Move::Wolf { .. } => deed("play", "a wolf"),
            Move::Guard { .. } => deed("guard", "the forest with a hunter"),
            Move::Cover { .. } => deed("put", "a hunter on the wolf"),
            Move::Reveal { .. } => {
                deed("reveal", &format!("the {} shepherd", game.colour_name(view.colour())))
            }
            Move::Quit => {
                let quitters = view.seats().count() - view.playing().len();
                let bonus = game.settings().bonus_after(quitters);
                deed("quit", &format!("the game for a bonus of {bonus}"))
            }
            Move::Pass if view.is_placing() => deed("lay", "no tile"),
            Move::Pass if view.stage() == Stage::After => deed("end", "the turn"),
            Move::Pass => deed("wait", ""),
        }
    }

    /// The rest of a sentence that begins with its player.
    pub(crate) fn told(&self) -> String {
        phrase(&[&third_person(self.verb), &self.object])
    }
}

impl Described for Wooly {
    fn heading(&self, view: View<'_>) -> (&'static str, String) {
        let (key, title) = match view.stage() {
            Stage::Place => ("placement", "Placement"),
            Stage::Extra => ("extra", "Extra tile"),
            Stage::After => ("after", "After placing"),
            Stage::Asked | Stage::Dealing | Stage::Over => ("between_turns", "Between turns"),
        };
        (key, title.to_owned())
    }

    fn plain_words(&self, view: View<'_>, choice: Move) -> String {
        let Deed { verb, object } = Deed::of(self, view, choice);
        let tile = match choice {
            Move::Lay(laid) => self.showing(view, laid),
            Move::Wolf { tile, .. } | Move::Guard { tile, .. } | Move::Cover { tile, .. } => {
                self.telling_apart(view, tile)
            }
            Move::Reveal { .. } | Move::Quit | Move::Pass => String::new(),
        };
        phrase(&[verb, &object, &tile])
    }

    fn declines(choice: Move) -> bool {
        choice == Move::Pass
    }
}

impl Wooly {
    /// What the viewer calls this face, if it is played without costing a turn.
    pub(crate) fn free_play(&self, view: View<'_>, tile: Tile, face: Face) -> Option<&'static str> {
        match face {
            Face::Front if tile == view.shepherd(self) => Some("your shepherd"),
            Face::Front if self.is_wolf(tile) => Some("a wolf"),
            Face::Front if self.is_hunter(tile) => Some("a hunter"),
            Face::Front | Face::Back => None,
        }
    }

    /// "a wolf", or the patches of a face as it lies in the hand.
    pub(crate) fn face_name(&self, view: View<'_>, tile: Tile, face: Face) -> String {
        let free_play = self.free_play(view, tile, face);
        free_play.map_or_else(|| self.face_words(tile, face, 0), str::to_owned)
    }

    /// "red north and east, forest south, blue west".
    fn face_words(&self, tile: Tile, face: Face, rotation: u8) -> String {
        let patches = self.patches(tile, face, rotation).iter();
        patches.map(|patch| self.patch_words(patch)).collect::<Vec<_>>().join(", ")
    }

    /// What is on the back of a wolf or a hunter, if the hand has another that differs.
    fn telling_apart(&self, view: View<'_>, tile: Tile) -> String {
        let front = |tile| self.free_play(view, tile, Face::Front);
        let back = |tile| self.face_words(tile, Face::Back, 0);
        if view.hand().any(|other| front(other) == front(tile) && back(other) != back(tile)) {
            format!("(its back has {})", back(tile))
        } else {
            String::new()
        }
    }

    /// The face, and what is on its back if another tile in the hand could show the same.
    fn showing(&self, view: View<'_>, laid: Placement) -> String {
        let shown = self.face_words(laid.tile, laid.face, laid.rotation);
        let shows_the_same = |tile: Tile| {
            let mut faces = self.tiles.ordinary(tile).iter();
            faces.any(|&face| (0..4).any(|rotation| self.face_words(tile, face, rotation) == shown))
        };
        let mut others = view.hand().filter(|&tile| self.tile_id(tile) != self.tile_id(laid.tile));
        if !others.any(shows_the_same) {
            return format!("with {shown}");
        }
        let back = if laid.face == Face::Front { Face::Back } else { Face::Front };
        format!("with {shown} (its back has {})", self.face_name(view, laid.tile, back))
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
