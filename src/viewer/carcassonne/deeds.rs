//! A move or a draw as the rest of a sentence that begins with its seat.

use super::super::{Names, points};
use crate::carcassonne::bag::WOLF;
use crate::carcassonne::figures::FigureKind;
use crate::carcassonne::moves::Drawn;
use crate::carcassonne::notation::words::{figure_word, kind_word};
use crate::carcassonne::state::Step;
use crate::carcassonne::{Carcassonne, Draw, FigureId, Move, Part, State};
use crate::game::{Event, Seat};
use crate::grid::Cell;

fn noun(kind: FigureKind) -> String {
    figure_word(kind).replace('-', " ")
}

/// `a meeple`, or `the abbot`: a seat has one of every other kind.
fn one(kind: FigureKind) -> String {
    format!("{} {}", if kind == FigureKind::Meeple { "a" } else { "the" }, noun(kind))
}

/// `Red's pig` or `Blue's 2 meeples`, for each different figure among these.
pub(super) fn owned(names: &Names, mut figures: Vec<(Seat, FigureKind)>) -> Vec<String> {
    figures.sort_by_key(|&(seat, kind)| (seat, kind as u8));
    let alike = |alike: &[(Seat, FigureKind)]| match (alike[0], alike.len()) {
        ((seat, kind), 1) => format!("{}'s {}", names.of(seat), noun(kind)),
        ((seat, kind), many) => format!("{}'s {many} {}s", names.of(seat), noun(kind)),
    };
    figures.chunk_by(|a, b| a == b).map(alike).collect()
}

/// What the seat to move does in an event that is about to be applied to `state`, and the cell
/// that it picks for that, if any.
pub(super) fn deed(
    game: &Carcassonne,
    names: &Names,
    state: &State,
    event: Event<Carcassonne>,
) -> Option<(String, Option<Cell>)> {
    let words = match event {
        Event::Move(choice) => return of_move(game, names, state, choice),
        // The tile is shown as it is laid, and the story tells of the circus.
        Event::Draw(Draw(Drawn::Tile(_) | Drawn::Animal(_))) => return None,
        Event::Draw(Draw(Drawn::Buried(_))) => "hides a tile under the hill".to_owned(),
        Event::Draw(Draw(Drawn::Token(WOLF))) => "draws a wolf".to_owned(),
        Event::Draw(Draw(Drawn::Token(sheep))) => format!("draws {sheep} sheep"),
    };
    Some((words, None))
}

fn of_move(
    game: &Carcassonne,
    names: &Names,
    state: &State,
    choice: Move,
) -> Option<(String, Option<Cell>)> {
    let here = |words: &str| (words.to_owned(), None);
    let there = |words: &str, cell: Cell| (format!("{words} at {cell}"), Some(cell));
    let put = |kind, place: &str| here(&format!("puts {} on the {place}", one(kind)));
    let put_on_part = |kind, Part(part)| {
        let face = game.deck.face(state.target().face);
        put(kind, if face.bridge == Some(part) { "bridge" } else { kind_word(face.kind(part)) })
    };
    let to_figure = |words: &str, id: FigureId| {
        let figure = &state.figures[id.index()];
        let whose = format!("{}'s {}", names.of(figure.seat), noun(figure.kind));
        there(&format!("{words} {whose}"), state.cell_of(figure))
    };
    Some(match choice {
        Move::Lay { cell, .. } => here(&format!("lays a tile at {cell}")),
        Move::Grow => here("grows the flock"),
        Move::Herd => here("herds the flock"),
        Move::Meeple(part) => put_on_part(FigureKind::Meeple, part),
        Move::BigMeeple(part) => put_on_part(FigureKind::BigMeeple, part),
        Move::Ringmaster(part) => put_on_part(FigureKind::Ringmaster, part),
        Move::Builder(part) => put_on_part(FigureKind::Builder, part),
        Move::Pig(part) => put_on_part(FigureKind::Pig, part),
        Move::Monk => put(FigureKind::Meeple, "monastery"),
        Move::BigMonk => put(FigureKind::BigMeeple, "monastery"),
        Move::RingmasterMonk => put(FigureKind::Ringmaster, "monastery"),
        Move::Abbot => here("places the abbot"),
        Move::RecallAbbot => here("recalls the abbot"),
        Move::Shepherd(_) => here("places the shepherd"),
        Move::Barn(corner) => {
            let corners = ["north-east", "south-east", "south-west", "north-west"];
            put(FigureKind::Barn, &format!("{} corner", corners[corner as usize]))
        }
        Move::PortalTo(cell) => there("takes the portal to the tile", cell),
        Move::OnTower(kind, cell) => there(&put(kind, "tower").0, cell),
        Move::Acrobat(cell) => there("adds an acrobat to the pyramid", cell),
        Move::ScorePyramid(cell) => there("scores the pyramid", cell),
        Move::Fairy(figure) => to_figure("moves the fairy to", figure),
        Move::Princess(knight) => to_figure("has the princess send home", knight),
        Move::Floor(cell) => there("adds a floor to the tower", cell),
        Move::Capture(figure) => match state.figures[figure.index()].seat == state.turn.owner {
            true => to_figure("uses it to send home", figure),
            false => to_figure("captures", figure),
        },
        Move::Exchange(kind) => here(&format!("asks for {} in exchange", one(kind))),
        Move::Ransom(kind, holder) => {
            let ransom = points(game.rules.ransom);
            here(&format!("pays {} {ransom} to free {}", names.of(holder), one(kind)))
        }
        Move::Castle(_) => here("makes a castle of the small city"),
        Move::Decline if state.turn.step == Step::Castle => here("declines to build a castle"),
        Move::Decline if state.turn.step == Step::Capture => here("captures nobody"),
        // The tile is shown as it is laid or discarded.
        Move::Pick(_) => return None,
        // A ransom or a bridge is turned down in most turns, like a figure.
        Move::Decline | Move::NoFigure => return None,
        // The story tells of these with what follows from them.
        Move::Portal | Move::Bridge(_) | Move::Dragon(_) | Move::Discard => return None,
    })
}
