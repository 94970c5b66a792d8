//! How records and outside bots name moves.

use serde::Serialize;

use crate::game::notation::At;
use crate::game::{Game, Seat};
use crate::grid::Cell;
use crate::wooly::{Face, Move, Stage, State, View, Wooly};

/// The value of `play`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Verb {
    Lay,
    /// Not `Lay`, or a declined extra tile could not be told from a declined placement.
    Extra,
    Wolf,
    Guard,
    Cover,
    Reveal,
    Quit,
    Pass,
}

pub(super) const VERBS: [(&str, Verb); 8] = [
    ("lay", Verb::Lay),
    ("extra", Verb::Extra),
    ("wolf", Verb::Wolf),
    ("guard", Verb::Guard),
    ("cover", Verb::Cover),
    ("reveal", Verb::Reveal),
    ("quit", Verb::Quit),
    ("pass", Verb::Pass),
];
pub(super) const FACES: [(&str, Face); 2] = [("front", Face::Front), ("back", Face::Back)];

pub(super) fn face_word(face: Face) -> &'static str {
    FACES[face as usize].0
}

/// A move as everyone sees it.
#[derive(Serialize)]
pub(super) struct Play<'a> {
    pub(super) play: Verb,
    #[serde(skip_serializing_if = "Option::is_none")]
    tile: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    face: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at: Option<At>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rotation: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    colour: Option<&'a str>,
}

impl<'a> Play<'a> {
    /// `view` is that of the seat which makes the move.
    pub(super) fn new(game: &'a Wooly, view: View<'_>, choice: Move) -> Self {
        let bare =
            |play| Self { play, tile: None, face: None, at: None, rotation: None, colour: None };
        let placed = |play, tile, cell: Cell| Self {
            tile: Some(game.tile_id(tile)),
            at: Some(At(cell.xy())),
            ..bare(play)
        };
        match choice {
            Move::Lay(laid) => {
                let verb = if view.stage() == Stage::Extra { Verb::Extra } else { Verb::Lay };
                let face = Some(face_word(laid.face));
                let rotation = Some(laid.rotation);
                Self { face, rotation, ..placed(verb, laid.tile, laid.cell) }
            }
            Move::Wolf { tile, cell } => placed(Verb::Wolf, tile, cell),
            Move::Guard { tile, cell } => placed(Verb::Guard, tile, cell),
            Move::Cover { tile, cell } => placed(Verb::Cover, tile, cell),
            Move::Reveal { cell } => {
                let colour = Some(game.colour_name(view.colour()));
                Self { at: Some(At(cell.xy())), colour, ..bare(Verb::Reveal) }
            }
            Move::Quit => bare(Verb::Quit),
            Move::Pass => bare(Verb::Pass),
        }
    }
}

impl Wooly {
    /// The view of the seat that decides next.
    pub(super) fn actors_view<'a>(&self, state: &'a State) -> View<'a> {
        self.view(state, state.course.actor)
    }

    /// The turns that have begun, whoever took them.
    pub(super) fn turns_begun(&self, state: &State) -> usize {
        Seat::all(self.players).map(|seat| usize::from(state.course.players[seat].turns)).sum()
    }
}
