//! A file for each expansion. Their phases are listed in `turn`, and here are their additions to
//! the phases of the base game.
//!
//! To add one:
//!
//! 1. Add its tile file to `BUILT_IN`, with its `Expansion`. Add its marks to `Mark` and to
//!    `idle.rs`, its numbers to the end of `Rules`, and its kinds of points to the end of `Source`.
//!    A mark that only scores is an entry in `marks/published.rs`.
//! 2. Write its rules in a file here, and score with `State::award`. List its phases in `turn.rs`,
//!    marked `if EXTENDED`. Call its additions to laying and to the figure moves from here and
//!    `actions.rs`, and its changes to points from `scoring.rs`.
//! 3. Add its figures to `FigureKind`, its places to `Place`, its moves to `Move` and
//!    `FigureMoves`, and any new decision to `Step`. The compiler then names each match to extend.
//! 4. It cannot ask for these: reading the new words in `notation` and `figure_named`, the ratings
//!    in `bots/carcassonne/expansions`, inputs for the network, drawing the new marks, and a
//!    paragraph in `play/carcassonne/lessons.rs`.
//! 5. Teach the referee in `tests/referee` the same rules. Add the set to `combinations` in
//!    `properties.rs` beside it, and to `tests/cli/revision.rs`.

pub(super) mod abbot;
mod actions;
pub(crate) mod barn;
pub(super) mod big_top;
pub(crate) mod bridges;
pub(crate) mod castles;
pub(crate) mod dragon;
pub(super) mod fairy;
pub(super) mod hills;
pub(crate) mod portal;
pub(super) mod river;
pub(super) mod shepherds;
pub(crate) mod tower;
pub(super) mod traders;

use arrayvec::ArrayVec;

pub(super) use actions::{list_moves, make_move, offer_actions, random_move};

use super::bag::Tokens;
use super::deck::Deck;
use super::events::{Cause, RuleEvent, Sink, Subject, When};
use super::face::Face;
use super::figure_moves::FigureMoves;
use super::figures::{Figure, FigureKind, MAX_FIGURES};
use super::rules::{MAX_STOCK, Rules};
use super::state::Landmarks;
use super::tally::Source;
use super::tiles::{Mark, Marks};
use super::{Carcassonne, State};
use crate::game::MAX_PLAYERS;
use crate::grid::{Cell, MAX_TILES, Segment, copy_list};
use big_top::Pyramid;
use castles::Castle;
use tower::{Prisoner, Tower};

/// What the expansions have on the table, apart from the players' figures.
#[derive(Clone, Default)]
pub(crate) struct Expanded {
    /// The cells of these three, once they are on the board.
    pub(crate) dragon: Option<Cell>,
    pub(crate) fairy: Option<Cell>,
    pub(crate) big_top: Option<Cell>,
    /// Those not yet turned over, the one under the big top included.
    pub(crate) animals: Tokens,
    /// The tiles with a circus or an acrobat space.
    pub(crate) shows: Landmarks,
    /// One for each acrobat space, and one for each foundation.
    pub(crate) pyramids: ArrayVec<Pyramid, MAX_TILES>,
    pub(crate) towers: ArrayVec<Tower, MAX_TILES>,
    pub(crate) prisoners: ArrayVec<Prisoner, MAX_FIGURES>,
    pub(crate) castles: ArrayVec<Castle, { MAX_PLAYERS * MAX_STOCK as usize }>,
}

impl Expanded {
    pub(super) fn new(rules: &Rules) -> Self {
        Self { animals: Tokens::all_animals(rules), ..Self::default() }
    }

    pub(super) fn copy_from(&mut self, source: &Self) {
        let Self { dragon, fairy, big_top, animals, shows, pyramids, towers, prisoners, castles } =
            source;
        self.dragon = *dragon;
        self.fairy = *fairy;
        self.big_top = *big_top;
        self.animals = *animals;
        self.shows.copy_from(shows);
        copy_list(&mut self.pyramids, pyramids);
        copy_list(&mut self.towers, towers);
        copy_list(&mut self.prisoners, prisoners);
        copy_list(&mut self.castles, castles);
    }
}

/// What the expansions remember for the length of one tile's turn.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ExpandedTurn {
    /// What the fairy paid at its start.
    pub(crate) fairy_points: i32,
    pub(crate) has_paid_ransom: bool,
    /// Whether this tile is a builder's second, and whether it has earned one.
    pub(crate) is_second_tile: bool,
    pub(crate) earns_second_tile: bool,
    elsewhere: actions::Elsewhere,
    has_built_bridge: bool,
    has_placed_barn: bool,
    /// The tower that has grown.
    tower: Cell,
    pub(crate) walk: dragon::Walk,
    /// The cities of the tile that have been offered as castles, a bit for each, and the last.
    offered_cities: u8,
    offered_city: u8,
}

/// Whether a game with this deck needs the extended turn. A user's tile may bring a mark alone.
pub(super) fn any_in(deck: &Deck) -> bool {
    let marks = [Mark::Hill, Mark::Source, Mark::Lake];
    deck.abbots
        || deck.edition.is_some()
        || deck.is_expanded
        || deck.kinds().any(|(kind, _)| !deck.face(kind.turned(0)).scoring.is_empty())
        || marks.into_iter().any(|mark| deck.marks.has(mark))
}

/// Takes note of the board as it is before the turn's tile is laid.
#[inline(always)]
pub(super) fn before_tile(state: &mut State) {
    shepherds::before_tile(state);
}

/// Takes note of a tile that has just been laid.
#[inline(always)]
pub(super) fn after_tile(game: &Carcassonne, state: &mut State, cell: Cell, face: &Face) {
    if face.is_landmark {
        note_landmark(state, cell, face);
    }
    if game.deck.is_expanded {
        traders::note_builder(game, state);
    }
}

#[inline(never)]
fn note_landmark(state: &mut State, cell: Cell, face: &Face) {
    let has = |mark| face.marks.has(mark);
    river::flow_on(state, cell, face);
    state.marks.add(&face.scoring, cell, state.newest().first);
    if has(Mark::Volcano) {
        dragon::fly_to(state, cell);
    }
    if has(Mark::Tower) {
        state.expanded.towers.push(Tower { cell, height: 0, is_occupied: false });
    }
    if has(Mark::Acrobats) {
        state.expanded.pyramids.push(Pyramid { cell, acrobats: 0 });
    }
    state.expanded.shows.add_if(has(Mark::Acrobats) | has(Mark::Circus), cell);
}

/// Adds to the base game's figure moves on the new tile, and takes from them.
#[inline(always)]
pub(super) fn amend_figure_moves(game: &Carcassonne, state: &State, moves: &mut FigureMoves) {
    shepherds::amend_figure_moves(game, state, state.newest(), moves);
    abbot::add_figure_moves(game, state, moves);
}

/// Ends a tile's turn, and says whether its owner goes again.
#[inline(always)]
pub(super) fn takes_second_tile(
    game: &Carcassonne,
    state: &mut State,
    sink: &mut impl Sink,
) -> bool {
    if !game.deck.is_expanded {
        return false;
    }
    let ended = std::mem::take(&mut state.turn.expanded);
    let again = ended.earns_second_tile && state.has_a_tile_for(state.turn.owner);
    if again {
        state.turn.expanded.is_second_tile = true;
        state.turn.expanded.has_paid_ransom = ended.has_paid_ransom;
        sink.tell(RuleEvent::SecondTile(state.turn.owner));
    }
    again
}

/// What the figure at `index` earns when its feature is scored, with or without the majority.
pub(super) fn pay_bonuses(
    game: &Carcassonne,
    state: &mut State,
    index: usize,
    when: When,
    sink: &mut impl Sink,
) {
    let figure @ Figure { seat, kind, has_fairy, .. } = state.figures[index];
    if has_fairy && kind.is_meeple() {
        let points = game.rules.fairy_bonus;
        state.award_when(when, Subject::Figure(figure).pays(seat, Source::FAIRY, points), sink);
    }
    if kind == FigureKind::Ringmaster {
        let points = game.ringmaster_bonus(state, &figure);
        state.award_when(
            when,
            Subject::Figure(figure).pays(seat, Source::RINGMASTERS, points),
            sink,
        );
    }
}

/// Pays the figures of a feature that has been scored their bonuses, and sends them home.
/// Shepherds stay.
#[inline(never)]
pub(super) fn clear_feature(
    game: &Carcassonne,
    state: &mut State,
    root: Segment,
    cause: Cause,
    sink: &mut impl Sink,
) {
    for index in (0..state.figures.len()).rev() {
        let figure = &state.figures[index];
        if state.stands_on(figure, root) && figure.kind != FigureKind::Shepherd {
            pay_bonuses(game, state, index, When::InPlay, sink);
            state.send_home(index, cause, sink);
        }
    }
}

/// What the expansions add to final scoring. The last circus has been scored before it.
#[inline(never)]
pub(super) fn score_the_end(game: &Carcassonne, state: &mut State, sink: &mut impl Sink) {
    for index in 0..state.figures.len() {
        let figure = state.figures[index];
        if figure.claim().is_some() || figure.monk().is_some() {
            pay_bonuses(game, state, index, When::AtEnd, sink);
        }
        traders::pay_pig(game, state, &figure, When::AtEnd, sink);
        barn::pay_at_end(game, state, &figure, sink);
        big_top::pay_acrobat(game, state, &figure, When::AtEnd, sink);
    }
    traders::pay_for_goods(game, state, sink);
}

impl Carcassonne {
    /// The marks of the piece that a segment is. A bridge has none.
    pub(crate) fn marks_of(&self, state: &State, segment: Segment) -> Marks {
        let tile = state.tile_of(segment);
        let pieces = &self.deck.kind(tile.face.kind()).tile.shape.pieces;
        pieces
            .get(usize::from(segment.after(tile.first)))
            .map_or(Marks::default(), |piece| piece.marks)
    }
}
