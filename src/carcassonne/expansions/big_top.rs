//! Under the Big Top: the circus, acrobats and the ringmaster.

use super::{Expanded, portal};
use crate::carcassonne::bag::Token;
use crate::carcassonne::events::{Cause, Sink, Subject, When};
use crate::carcassonne::figures::{Figure, FigureKind, Place};
use crate::carcassonne::state::Step;
use crate::carcassonne::tally::Source;
use crate::carcassonne::tiles::Mark;
use crate::carcassonne::{Carcassonne, Move, State, scoring};
use crate::grid::Cell;

/// An acrobat space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pyramid {
    pub(crate) cell: Cell,
    pub(crate) acrobats: u8,
}

impl Expanded {
    #[inline(never)]
    pub(in crate::carcassonne) fn pyramid_mut(&mut self, cell: Cell) -> &mut Pyramid {
        self.pyramids
            .iter_mut()
            .find(|pyramid| pyramid.cell == cell)
            .expect("the cell has an acrobat space")
    }
}

/// Ruling: once the animal tokens have run out, a circus pays nothing.
#[inline(always)]
pub(crate) fn has_a_token(state: &State) -> bool {
    state.expanded.big_top.is_some() && state.expanded.animals.len() > 0
}

/// Nobody knows the token under the big top, so it is drawn only when it is turned over.
#[inline(always)]
pub(crate) fn move_on(game: &Carcassonne, state: &mut State) -> Option<Step> {
    if !game.deck.marks.has(Mark::Circus)
        || !game.deck.face(state.newest().face).marks.has(Mark::Circus)
    {
        return None;
    }
    if has_a_token(state) {
        return Some(Step::DrawAnimal);
    }
    state.expanded.big_top = Some(state.newest().cell);
    None
}

/// Pays each meeple around the big top. After the last circus comes final scoring.
#[inline(never)]
pub(crate) fn turn_over(
    game: &Carcassonne,
    state: &mut State,
    animal: Token,
    sink: &mut impl Sink,
) -> Option<Step> {
    let when = if state.turn.step == Step::DrawLastAnimal { When::AtEnd } else { When::InPlay };
    state.expanded.animals.remove(animal);
    for index in 0..state.figures.len() {
        let figure = state.figures[index];
        if game.watches_circus(state, &figure) {
            let award = Subject::Figure(figure).pays(figure.seat, Source::CIRCUS, animal.into());
            state.award_when(when, award, sink);
        }
    }
    if when == When::AtEnd {
        scoring::score_the_end(game, state, sink);
        return Some(Step::Over);
    }
    state.expanded.big_top = Some(state.newest().cell);
    None
}

/// An acrobat may join a pyramid around the new tile, or any through a portal, unless its tile has
/// a bridge or the dragon. Anyone may score a full one.
#[inline(always)]
pub(super) fn move_for(
    game: &Carcassonne,
    state: &State,
    Pyramid { cell, acrobats }: Pyramid,
) -> Option<Move> {
    if acrobats == game.rules.pyramid {
        return Some(Move::ScorePyramid(cell));
    }
    let is_legal = state.holds(state.turn.owner, FigureKind::Meeple)
        && (cell.is_near(state.newest().cell) || portal::is_open(game, state))
        && state.expanded.dragon != Some(cell)
        && state.tile_at(cell).is_some_and(|tile| tile.face.bridge().is_none());
    is_legal.then_some(Move::Acrobat(cell))
}

pub(super) fn place_acrobat(game: &Carcassonne, state: &mut State, cell: Cell) {
    let place = Place::Acrobats(cell);
    let has_fairy = state.figures.iter().any(|other| other.place == place && other.has_fairy);
    state.put(Figure { has_fairy, ..game.figure(state, FigureKind::Meeple, place) });
}

pub(super) fn score_pyramid(
    game: &Carcassonne,
    state: &mut State,
    cell: Cell,
    sink: &mut impl Sink,
) {
    while let Some(index) =
        state.figures.iter().position(|figure| figure.place == Place::Acrobats(cell))
    {
        let acrobat = state.figures[index];
        pay_acrobat(game, state, &acrobat, When::InPlay, sink);
        state.send_home(index, Cause::Finished, sink);
    }
}

/// Pays `figure` if it is an acrobat.
pub(super) fn pay_acrobat(
    game: &Carcassonne,
    state: &mut State,
    figure: &Figure,
    when: When,
    sink: &mut impl Sink,
) {
    if let Place::Acrobats(_) = figure.place {
        let points = game.rules.acrobat_points;
        let award = Subject::Figure(*figure).pays(figure.seat, Source::ACROBATS, points);
        state.award_when(when, award, sink);
    }
}

impl Carcassonne {
    /// Whether the circus under the big top will pay `figure`. Either tile of a castle is enough.
    #[inline]
    pub(crate) fn watches_circus(&self, state: &State, figure: &Figure) -> bool {
        let is_near = |cell: Cell| state.expanded.big_top.is_some_and(|top| top.is_near(cell));
        self.counts_as_meeple(figure.kind)
            && match state.castle_of(figure) {
                Some(castle) => castle.cells.into_iter().any(is_near),
                None => is_near(state.cell_of(figure)),
            }
    }

    /// What a ringmaster earns if its feature is scored now.
    pub(crate) fn ringmaster_bonus(&self, state: &State, ringmaster: &Figure) -> i32 {
        state.expanded.shows.near(state.cell_of(ringmaster)) * self.rules.ringmaster_points
    }
}
