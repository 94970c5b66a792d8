//! Names the rule that an illegal play breaks. Whether a play is legal is for the core to say.

use super::words::{Verb, face_word};
use crate::game::Seat;
use crate::grid::{Cell, Side};
use crate::wooly::rules::When;
use crate::wooly::{Face, Move, Placement, Stage, Terrain, View, Wooly};

const OWN_TURN_PLAYS: &str =
    "wolves, hunters and shepherds are played only in one's own turn: `interrupts` is \"own-turn\"";
const OWN_TURN_QUITS: &str = "a player quits only in their own turn: `quit_when` is \"own-turn\"";

/// Why `seat` gets no chance of such a play in what is left of this turn.
pub(super) fn untimely(game: &Wooly, view: View<'_>, seat: Seat, verb: Verb) -> String {
    let rules = game.settings();
    let own_turn = seat == view.mover();
    let number = seat.index();
    match verb {
        _ if !view.playing().contains(seat) => format!("seat {number} has quit"),
        Verb::Extra => format!("seat {number} has not just revealed, so it has no extra tile"),
        Verb::Lay | Verb::Pass => format!("seat {number} has no placement left in this turn"),
        Verb::Quit if rules.quit_when == When::OwnTurn && !own_turn => OWN_TURN_QUITS.to_owned(),
        _ if verb != Verb::Quit && rules.interrupts == When::OwnTurn => OWN_TURN_PLAYS.to_owned(),
        _ => format!("seat {number} is not asked again in this turn"),
    }
}

/// The tiles that a legal move earns.
pub(super) fn draws_due(view: View<'_>, choice: Move) -> usize {
    choice.cell().map_or(0, |cell| view.table().neighbours(cell).min(view.bag_size()))
}

/// Why the viewer, who is to move, may not make `choice`.
pub(super) fn choice(game: &Wooly, view: View<'_>, choice: Move) -> String {
    let front = |tile, cell| misfit(game, view, Placement::front(tile, cell));
    let barred = view.stage() == Stage::Asked && game.settings().interrupts == When::OwnTurn;
    let wolves = game.tiles.wolves;
    let hunters = game.tiles.hunters;
    match choice {
        Move::Pass => "a player who can lay a tile must: `may_pass` is false".to_owned(),
        Move::Quit => OWN_TURN_QUITS.to_owned(),
        Move::Lay(Placement { tile, face, .. }) if game.patches(tile, face, 0).is_empty() => {
            format!("the {} of `{}` cannot be played", face_word(face), game.tile_id(tile))
        }
        Move::Lay(Placement { tile, face: Face::Front, .. })
            if (wolves | hunters).contains(tile) =>
        {
            format!("the front of `{}` is a free play, not a placement", game.tile_id(tile))
        }
        Move::Lay(placement) => misfit(game, view, placement)
            .unwrap_or_else(|| "it is not among the player's choices".to_owned()),
        _ if barred => OWN_TURN_PLAYS.to_owned(),
        Move::Wolf { tile, .. } if !wolves.contains(tile) => {
            format!("`{}` is not a wolf", game.tile_id(tile))
        }
        Move::Guard { tile, .. } | Move::Cover { tile, .. } if !hunters.contains(tile) => {
            format!("`{}` is not a hunter", game.tile_id(tile))
        }
        Move::Wolf { tile, cell } => front(tile, cell)
            .unwrap_or_else(|| "no wolf may enter a forest that has a hunter".to_owned()),
        Move::Guard { tile, cell } => front(tile, cell)
            .unwrap_or_else(|| "a hunter may not guard a forest with an uncovered wolf".to_owned()),
        Move::Cover { cell, .. } => format!("the cell {cell:?} holds no uncovered wolf"),
        Move::Reveal { cell } => front(view.shepherd(game), cell)
            .filter(|_| !view.has_revealed(view.seat()))
            .unwrap_or_else(|| "the player's shepherd is on the table already".to_owned()),
    }
}

impl View<'_> {
    /// The tile that a move of the viewer puts on the table, if it puts one.
    pub(crate) fn placement(self, game: &Wooly, choice: Move) -> Option<Placement> {
        match choice {
            Move::Lay(placement) => Some(placement),
            Move::Wolf { tile, cell } | Move::Guard { tile, cell } | Move::Cover { tile, cell } => {
                Some(Placement::front(tile, cell))
            }
            Move::Reveal { cell } => Some(Placement::front(self.shepherd(game), cell)),
            Move::Quit | Move::Pass => None,
        }
    }

    /// Why the viewer, who is to move, may not make a move.
    pub(crate) fn why_not(self, game: &Wooly, wanted: Move) -> String {
        match wanted {
            Move::Lay(_) if !self.is_placing() => "no ordinary tile is due now".to_owned(),
            Move::Lay(_) => choice(game, self, wanted),
            _ if self.stage() == Stage::Extra => "the shepherd's extra tile comes first".to_owned(),
            _ => choice(game, self, wanted),
        }
    }
}

/// How a tile fails the matching rule, if it does.
fn misfit(game: &Wooly, view: View<'_>, placement: Placement) -> Option<String> {
    let Placement { tile, face, cell, rotation } = placement;
    let fault = |what: &str, cell: Cell| Some(format!("the cell {cell:?} {what}"));
    let Some(needs) = view.table().needs(cell) else { return fault("already holds a tile", cell) };
    if view.table().neighbours(cell) == 0 {
        return fault("touches no tile", cell);
    }
    let edges = game.tiles.shape(tile, face).rotations.edges(rotation);
    let name = |code| game.terrain_name(Terrain::from_code(code));
    Side::ALL.into_iter().find_map(|side| {
        let ours = edges[side.index()];
        let theirs = needs.on(side).filter(|&theirs| theirs != ours)?;
        let side = side.name();
        let ours = name(ours);
        let theirs = name(theirs);
        Some(format!("its {side} side is {ours}, against a neighbour's {theirs}"))
    })
}
