//! Castles: a city of two caps that scores later, for whatever is finished beside it.

use arrayvec::ArrayVec;

use super::traders;
use crate::carcassonne::events::{Cause, Sink, Subject, When};
use crate::carcassonne::figures::{Figure, MAX_FIGURES, Monk, Place};
use crate::carcassonne::marks::Payee;
use crate::carcassonne::rules::Expansion;
use crate::carcassonne::state::Step;
use crate::carcassonne::tally::Source;
use crate::carcassonne::tiles::Mark;
use crate::carcassonne::{Carcassonne, Move, Part, State};
use crate::grid::{Cell, Region, Segment};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Castle {
    /// The root of its city, which is finished and so keeps it.
    pub(crate) root: Segment,
    /// The tile that finished it, and the other.
    pub(crate) cells: [Cell; 2],
}

impl Castle {
    /// The fief is its own two cells and the two along each long side.
    #[inline(always)]
    pub(crate) fn has_in_fief(&self, cell: Cell) -> bool {
        self.cells.iter().all(|own| own.is_near(cell))
    }
}

#[inline(always)]
pub(crate) fn offer(game: &Carcassonne, state: &mut State) -> Option<Step> {
    (game.deck.brings(Expansion::BridgesCastles) && state.turn.closed)
        .then(|| offer_next(game, state))?
}

/// Owners are asked in seat order from the turn's owner, once for each city.
#[inline(never)]
fn offer_next(game: &Carcassonne, state: &mut State) -> Option<Step> {
    let tile = state.newest();
    let turn = state.turn;
    let with_owner = |city: u8| {
        let segment = tile.first.part(city);
        let owner = state.features.get(segment).occupants().next()?;
        let is_new = turn.expanded.offered_cities >> city & 1 == 0;
        (is_new && state.players[owner].castles > 0 && game.makes_castle(state, segment))
            .then_some((owner, city))
    };
    let cities = game.deck.face(tile.face).cities().filter_map(with_owner);
    let (owner, city) = cities.min_by_key(|(owner, _)| {
        (owner.index() + game.players - turn.owner.index()) % game.players
    })?;
    state.turn.seat = owner;
    state.turn.expanded.offered_cities |= 1 << city;
    state.turn.expanded.offered_city = city;
    Some(Step::Castle)
}

pub(super) fn on_offer(state: &State) -> Move {
    Move::Castle(Part(state.turn.expanded.offered_city))
}

/// The knight stays, in the castle, and the city scores nothing.
pub(super) fn build(
    game: &Carcassonne,
    state: &mut State,
    Part(city): Part,
    sink: &mut impl Sink,
) -> Option<Step> {
    let tile = state.newest();
    let root = state.features.root(tile.first.part(city));
    let other = state
        .features
        .members(root)
        .map(|segment| state.tile_of(segment).cell)
        .find(|&cell| cell != tile.cell)?;
    let index = state
        .figures
        .iter()
        .position(|figure| figure.kind.is_meeple() && state.stands_on(figure, root))?;
    let knight = state.lift(index);
    state.players[knight.seat].supply[knight.kind] += 1;
    state.put(Figure { place: Place::Castle(knight.segment()?), ..knight });
    state.players[knight.seat].castles -= 1;
    state.expanded.castles.push(Castle { root, cells: [tile.cell, other] });
    traders::send_abandoned_home(state, sink);
    offer_next(game, state)
}

#[inline(always)]
pub(crate) fn score(game: &Carcassonne, state: &mut State, sink: &mut impl Sink) -> Option<Step> {
    if !state.expanded.castles.is_empty() {
        score_fiefs(game, state, sink);
    }
    None
}

/// An older castle takes the highest value finished in its fief, another castle's included.
#[inline(never)]
fn score_fiefs(game: &Carcassonne, state: &mut State, sink: &mut impl Sink) {
    let mut held = ArrayVec::<(usize, Castle, Option<i32>), MAX_FIGURES>::new();
    for (index, figure) in state.figures.iter().enumerate() {
        if let Some(castle) =
            state.castle_of(figure).filter(|castle| castle.cells[0] != state.newest().cell)
        {
            held.push((index, *castle, best_in_fief(game, state, castle)));
        }
    }
    for _ in 1..held.len() {
        for from in 0..held.len() {
            let (_, Castle { cells, .. }, points) = held[from];
            for (_, other, best) in &mut held {
                if cells.into_iter().any(|cell| other.has_in_fief(cell)) {
                    *best = points.max(*best);
                }
            }
        }
    }
    for (index, _, points) in held.into_iter().rev() {
        let Some(points) = points else {
            continue;
        };
        let Figure { seat, has_fairy, .. } = state.figures[index];
        let knight = Subject::Figure(state.figures[index]);
        state.award(knight.pays(seat, Source::CASTLES, points), sink);
        if has_fairy {
            state.award(knight.pays(seat, Source::FAIRY, game.rules.fairy_bonus), sink);
        }
        state.send_home(index, Cause::Finished, sink);
    }
}

/// The most that anything which the new tile has finished in a castle's fief is worth, occupied
/// or not. Ruling: with abbots, a garden counts as a monastery does.
fn best_in_fief(game: &Carcassonne, state: &State, castle: &Castle) -> Option<i32> {
    let tile = state.newest();
    let face = game.deck.face(tile.face);
    let feature = |part: u8| {
        let root = state.features.root(tile.first.part(part));
        let counts = state.features.at_root(root).is_closed()
            && !state.is_castle(root)
            && state
                .features
                .members(root)
                .any(|segment| castle.has_in_fief(state.tile_of(segment).cell));
        counts.then(|| game.worth(state, root, face.kind(part), Payee::Castle))
    };
    let cloister = |cell: Cell| {
        let marks = game.deck.face(state.tile_at(cell)?.face).marks;
        let garden = marks.has(Mark::Garden) && game.deck.abbots;
        let monk = Monk { cell, seat: state.turn.owner, abbot: false, garden, missing: 0 };
        ((garden || marks.has(Mark::Monastery)) && state.empty_around(cell) == 0)
            .then(|| game.monk_points(state, &monk, Payee::Castle, When::InPlay))
    };
    let block = tile.cell.around().into_iter().chain([tile.cell]);
    let cloisters = block.filter(|&cell| castle.has_in_fief(cell)).filter_map(cloister);
    face.built_parts().filter_map(feature).chain(cloisters).max()
}

impl Carcassonne {
    /// Whether the city of `segment` is finished, and made of two plain caps.
    fn makes_castle(&self, state: &State, segment: Segment) -> bool {
        let is_cap = |member: Segment| {
            let tile = state.tile_of(member);
            self.deck.face(tile.face).sides[usize::from(member.after(tile.first))].len() == 1
                && !self.marks_of(state, member).has(Mark::NoCastle)
        };
        let city = state.features.get(segment);
        city.is_closed() && city.segments() == 2 && state.features.members(segment).all(is_cap)
    }

    /// What the castles beside a field add to its worth, beyond counting as finished cities.
    #[inline(always)]
    pub(crate) fn castle_harvest(&self, state: &State, field: Segment) -> i32 {
        if state.expanded.castles.is_empty() {
            0
        } else {
            self.castles_beside(state, field) * self.rules.castle_field_points
        }
    }

    #[inline(never)]
    fn castles_beside(&self, state: &State, field: Segment) -> i32 {
        let mut castles = 0;
        self.for_each_city_beside(state, field, |city| castles += i32::from(state.is_castle(city)));
        castles
    }
}

impl State {
    /// The castle that a figure is in.
    #[inline(always)]
    pub(crate) fn castle_of(&self, figure: &Figure) -> Option<&Castle> {
        let Place::Castle(segment) = figure.place else { return None };
        self.expanded.castles.iter().find(|castle| castle.root == self.features.root(segment))
    }

    pub(crate) fn is_castle(&self, root: Segment) -> bool {
        self.expanded.castles.iter().any(|castle| castle.root == root)
    }
}
