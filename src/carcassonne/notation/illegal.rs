//! Names the rule that an illegal move breaks. Whether a move is legal is for the core to say.

use crate::carcassonne::figures::FigureKind;
use crate::carcassonne::tiles::{PartKind, Terrain};
use crate::carcassonne::{Carcassonne, Move, Part, State};
use crate::grid::{Cell, Side};

/// The figures that the mover has for this turn, whatever its scoring gives back.
pub(super) struct Hand {
    meeple: bool,
    abbot: bool,
    pub(super) shepherd: bool,
}

impl Hand {
    pub(super) fn of_mover(state: &State) -> Self {
        let seat = state.turn.seat;
        Self {
            meeple: state.holds(seat, FigureKind::Meeple),
            abbot: state.holds(seat, FigureKind::Abbot),
            shepherd: state.holds(seat, FigureKind::Shepherd),
        }
    }
}

/// Why the tile in hand cannot go in `cell`.
pub(super) fn placement(
    game: &Carcassonne,
    state: &State,
    cell: Option<Cell>,
    rotation: u8,
) -> String {
    let sides_at = |cell: Cell| {
        let face = state.laid.iter().find(|tile| tile.cell == cell)?.face;
        Some(game.deck.kind(face.kind()).tile.shape.turned(face.rotation()).sides)
    };
    if cell.and_then(sides_at).is_some() {
        return "the cell already holds a tile".to_owned();
    }
    let touches = |cell: &Cell| Side::ALL.iter().any(|&side| sides_at(cell.step(side)).is_some());
    let Some(cell) = cell.filter(touches) else { return "the cell touches no tile".to_owned() };
    let ours = game.deck.kind(state.turn.drawn).tile.shape.turned(rotation).sides;
    let mut continues_river = false;
    for side in Side::ALL {
        let Some(theirs) = sides_at(cell.step(side)) else { continue };
        let (ours, theirs) = (ours[side.index()], theirs[side.opposite().index()]);
        if ours != theirs {
            let (side, ours, theirs) = (Side::NAMES[side.index()], word(ours), word(theirs));
            return format!("its {side} side is {ours}, against a neighbour's {theirs}");
        }
        continues_river |= ours == Terrain::River;
    }
    match continues_river {
        true => "the river may not bend the same way on two successive tiles".to_owned(),
        false => "a river tile must continue the river".to_owned(),
    }
}

fn word(terrain: Terrain) -> &'static str {
    match terrain {
        Terrain::Field => "field",
        Terrain::Road => "road",
        Terrain::City => "city",
        Terrain::River => "river",
    }
}

/// Why `figure` cannot be played on the newest tile. The turn may have been scored already.
pub(super) fn figure(game: &Carcassonne, state: &State, hand: &Hand, figure: Move) -> &'static str {
    let tile = state.newest();
    match figure {
        Move::Meeple(_) | Move::Monk if !hand.meeple => "the player has no meeple left",
        Move::Meeple(Part(part)) => match game.deck.face(tile.face).kind(part) {
            PartKind::City => "that city already has a meeple",
            PartKind::Road => "that road already has a meeple",
            PartKind::Field if !game.rules.farmers => "this game is played without farmers",
            PartKind::Field if state.features.get(tile.first.part(part)).has_meeples() => {
                "that field already has a meeple"
            }
            PartKind::Field => "no farmer may go on a field with a shepherd",
        },
        Move::Shepherd(_) if game.deck.edition.is_none() => "no set in play has shepherds",
        Move::Shepherd(_) if !hand.shepherd => "the player's shepherd is already on the board",
        Move::Shepherd(_) => "that field already has a shepherd",
        Move::Abbot | Move::RecallAbbot if !game.deck.abbots => "the set `abbot` is not in play",
        Move::Abbot => "the player's abbot is already on the board",
        Move::RecallAbbot if hand.abbot => "the player's abbot is not on the board",
        Move::RecallAbbot => "an abbot that is surrounded scores by itself and cannot be recalled",
        Move::Monk | Move::NoFigure | Move::Lay { .. } | Move::Grow | Move::Herd => {
            "it is not among the player's choices"
        }
    }
}
