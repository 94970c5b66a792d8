//! Names the rule that an illegal move breaks. Whether a move is legal is for the core to say.

use crate::carcassonne::figures::{FigureKind, Supply};
use crate::carcassonne::moves::Spot;
use crate::carcassonne::rules::Expansion;
use crate::carcassonne::tiles::{Mark, PartKind, Terrain};
use crate::carcassonne::{Axis, Carcassonne, Move, Part, State};
use crate::game::{Game, Seat};
use crate::grid::{Cell, Side};

/// The figures that the mover has for this turn, whatever its scoring gives back.
pub(crate) struct Hand {
    pub(super) supply: Supply,
    floors: u8,
}

impl Hand {
    pub(crate) fn of_mover(state: &State) -> Self {
        let player = &state.players[state.turn.seat];
        Self { supply: player.supply, floors: player.floors }
    }
}

/// Why the tile in hand cannot go in `cell`.
pub(crate) fn placement(
    game: &Carcassonne,
    state: &State,
    cell: Option<Cell>,
    rotation: u8,
) -> String {
    let sides_at = |cell: Cell| {
        let face = state.tile_at(cell)?.face;
        let mut sides = game.deck.kind(face.kind()).tile.shape.turned(face.rotation()).sides;
        face.bridge()
            .into_iter()
            .flat_map(Axis::ends)
            .for_each(|end| sides[end.index()] = Terrain::Road);
        Some(sides)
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
        let ours = ours[side.index()];
        let theirs = theirs[side.opposite().index()];
        if ours != theirs {
            let side = side.name();
            let ours = ours.word();
            let theirs = theirs.word();
            return format!("its {side} side is {ours}, against a neighbour's {theirs}");
        }
        continues_river |= ours == Terrain::River;
    }
    if continues_river {
        "the river may not bend the same way on two successive tiles".to_owned()
    } else {
        "a river tile must continue the river".to_owned()
    }
}

/// Why `figure` cannot be played. The turn may have been scored already.
pub(crate) fn figure(game: &Carcassonne, state: &State, hand: &Hand, figure: Move) -> &'static str {
    let has = |mark| game.deck.face(state.newest().face).marks.has(mark);
    let has_dragon = |cell| state.expanded.dragon == Some(cell);
    match figure {
        Move::Meeple(_)
        | Move::Monk
        | Move::Abbot
        | Move::Shepherd(_)
        | Move::BigMeeple(_)
        | Move::BigMonk
        | Move::Ringmaster(_)
        | Move::RingmasterMonk
        | Move::Builder(_)
        | Move::Pig(_) => {
            figure.placing().map_or(OTHERWISE, |placed| placing(game, state, hand, placed))
        }
        Move::RecallAbbot if !game.deck.abbots => "the set `abbot` is not in play",
        Move::RecallAbbot if hand.supply[FigureKind::Abbot] > 0 => {
            "the player's abbot is not on the board"
        }
        Move::RecallAbbot => "an abbot that is surrounded scores by itself and cannot be recalled",
        Move::Barn(_) if hand.supply[FigureKind::Barn] == 0 => lacking(game, FigureKind::Barn),
        Move::Barn(_) if has(Mark::Volcano) => ON_THE_DRAGON,
        Move::Barn(_) => "a barn needs four tiles that meet in one field, with no barn on it",
        Move::Portal if !has(Mark::Portal) => "the tile has no portal, so the figure must go on it",
        Move::Portal => "the player has no figure that could go on another tile",
        Move::PortalTo(cell) | Move::OnTower(_, cell) | Move::Acrobat(cell) if has_dragon(cell) => {
            ON_THE_DRAGON
        }
        Move::PortalTo(_) => {
            "that tile has no free and unfinished feature for the player's figures"
        }
        Move::OnTower(kind, _) if !FigureKind::CLAIMING.contains(&kind) => {
            "that figure may not go on a tower"
        }
        Move::OnTower(kind, _) if hand.supply[kind] == 0 => lacking(game, kind),
        Move::OnTower(..) => "a meeple needs a tower with at least one floor and nobody on top",
        Move::Acrobat(_) if hand.supply[FigureKind::Meeple] == 0 => {
            lacking(game, FigureKind::Meeple)
        }
        Move::Acrobat(_) => {
            "an acrobat needs an acrobat space around the new tile, with room and without a bridge"
        }
        Move::ScorePyramid(_) => "there is no full pyramid in that cell",
        Move::Fairy(_) if !game.deck.brings(Expansion::PrincessAndDragon) => {
            "no set in play has the fairy"
        }
        Move::Fairy(_) => "the fairy goes to a meeple of the player's own that she is not with yet",
        Move::Princess(_) if !has(Mark::Princess) => "the tile has no princess",
        Move::Princess(_) => "that meeple is not in the princess's city",
        Move::Floor(_) if hand.floors == 0 => "the player has no floor left",
        Move::Floor(_) => "a floor needs a foundation or a tower with nobody on top",
        Move::NoFigure
        | Move::Lay { .. }
        | Move::Grow
        | Move::Herd
        | Move::Capture(_)
        | Move::Exchange(_)
        | Move::Ransom(..)
        | Move::Bridge(_)
        | Move::Castle(_)
        | Move::Dragon(_)
        | Move::Decline
        | Move::Discard
        | Move::Pick(_) => OTHERWISE,
    }
}

const OTHERWISE: &str = "it is not among the player's choices";
const ON_THE_DRAGON: &str = "no figure may go on the dragon's tile";

/// Why the player has no figure of a kind in hand.
fn lacking(game: &Carcassonne, kind: FigureKind) -> &'static str {
    let in_play = game.start().holds(Seat::FIRST, kind);
    match (kind, in_play) {
        (FigureKind::Meeple, _) => "the player has no meeple left",
        (FigureKind::Shepherd, false) => "no set in play has shepherds",
        (FigureKind::Abbot, false) => "the set `abbot` is not in play",
        (_, false) => "no set in play has that figure",
        (FigureKind::Shepherd, true) => "the player's shepherd is already on the board",
        (FigureKind::Abbot, true) if !game.deck.marks.has(Mark::Tower) => {
            "the player's abbot is already on the board"
        }
        (_, true) => "the player does not have that figure in hand",
    }
}

fn placing(
    game: &Carcassonne,
    state: &State,
    hand: &Hand,
    (kind, spot): (FigureKind, Spot),
) -> &'static str {
    let tile = state.target();
    let is_through_portal = tile.cell != state.newest().cell;
    if hand.supply[kind] == 0 {
        return lacking(game, kind);
    } else if game.deck.face(state.newest().face).marks.has(Mark::Volcano) && !is_through_portal {
        return ON_THE_DRAGON;
    } else if is_through_portal && !game.counts_as_meeple(kind) {
        return "that figure cannot use a portal";
    }
    let Spot::Part(Part(part)) = spot else { return "it is taken or finished" };
    let feature = state.features.get(tile.first.part(part));
    match (kind, game.deck.face(tile.face).kind(part)) {
        (FigureKind::Shepherd, _) => "that field already has a shepherd",
        (FigureKind::Builder, _) => {
            "the builder needs an unfinished road or city with a meeple of its owner's"
        }
        (FigureKind::Pig, _) => "the pig needs a field with a farmer of its owner's",
        (_, PartKind::City | PartKind::Road) if is_through_portal && feature.is_closed() => {
            "a portal leads only to unfinished features"
        }
        (_, PartKind::City) => "that city already has a meeple",
        (_, PartKind::Road) => "that road already has a meeple",
        (_, PartKind::Field) if !game.rules.farmers => "this game is played without farmers",
        (_, PartKind::Field) if !feature.barns().is_empty() => {
            "no farmer may go on a field with a barn"
        }
        (_, PartKind::Field) if feature.has_meeples() => "that field already has a meeple",
        (_, PartKind::Field) => "no farmer may go on a field with a shepherd",
    }
}
