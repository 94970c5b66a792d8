//! Traders & Builders: goods, the builder's second tile, and the pig.

use crate::carcassonne::events::{Cause, RuleEvent, Sink, Subject, When};
use crate::carcassonne::figure_moves::FigureMoves;
use crate::carcassonne::figures::{Figure, FigureKind};
use crate::carcassonne::state::Step;
use crate::carcassonne::tally::Source;
use crate::carcassonne::tiles::{Mark, PartKind};
use crate::carcassonne::{Carcassonne, Move, State};
use crate::game::Seat;

/// Both join a meeple of their owner's: the builder on an unfinished road or city, the pig on a field.
#[inline(always)]
pub(super) fn add_figure_moves(game: &Carcassonne, state: &State, moves: &mut FigureMoves) {
    let owner = state.turn.owner;
    let tile = state.newest();
    let face = game.deck.face(tile.face);
    let holds = |kind| state.holds(owner, kind);
    let feature = |part| state.features.get(tile.first.part(part));
    let is_own = |part: u8| u8::from(feature(part).meeples(owner) > 0) << part;
    if holds(FigureKind::Builder) {
        let open = face.built_parts().filter(|&part| !feature(part).is_closed());
        moves.add_on_parts(Move::Builder, open.map(is_own).sum());
    }
    if holds(FigureKind::Pig) {
        moves.add_on_parts(Move::Pig, face.fields().map(is_own).sum());
    }
}

/// A tile that becomes part of the builder's feature earns a second tile, unless it is one.
#[inline(never)]
pub(super) fn note_builder(game: &Carcassonne, state: &mut State) {
    let owner = state.turn.owner;
    let tile = state.newest();
    if state.holds(owner, FigureKind::Builder) || state.turn.expanded.is_second_tile {
        return;
    }
    let builder = state.figures.find(owner, FigureKind::Builder);
    let Some(segment) = builder.and_then(|index| state.figures[index].segment()) else { return };
    let face = game.deck.face(tile.face);
    let root = state.features.root(segment);
    let mut parts = face.built_parts();
    state.turn.expanded.earns_second_tile =
        parts.any(|part| state.features.root(tile.first.part(part)) == root);
}

/// A builder or pig goes home with its owner's last meeple on the feature.
pub(super) fn send_abandoned_home(state: &mut State, sink: &mut impl Sink) {
    let is_abandoned = |state: &State, figure: &Figure| {
        matches!(figure.kind, FigureKind::Builder | FigureKind::Pig)
            && figure
                .segment()
                .is_some_and(|segment| state.features.get(segment).meeples(figure.seat) == 0)
    };
    state.send_all_home(is_abandoned, Cause::Abandoned, sink);
}

/// Whoever finishes a city takes its goods, whoever is in it.
#[inline(always)]
pub(crate) fn hand_out_goods(
    game: &Carcassonne,
    state: &mut State,
    sink: &mut impl Sink,
) -> Option<Step> {
    if state.turn.closed {
        take_goods(game, state, sink);
    }
    None
}

#[inline(never)]
fn take_goods(game: &Carcassonne, state: &mut State, sink: &mut impl Sink) {
    let owner = state.turn.owner;
    let tile = state.newest();
    let mut goods = state.players[owner].goods;
    let root = |part| state.features.root(tile.first.part(part));
    for city in game.deck.face(tile.face).cities() {
        if !state.features.at_root(root(city)).is_closed()
            || (0..city).any(|earlier| root(earlier) == root(city))
        {
            continue;
        }
        for marks in state.features.members(root(city)).map(|segment| game.marks_of(state, segment))
        {
            for (count, (_, kind)) in goods.iter_mut().zip(Mark::GOODS) {
                if marks.has(kind) {
                    *count += 1;
                    sink.tell(RuleEvent::Goods(owner, kind));
                }
            }
        }
    }
    state.players[owner].goods = goods;
}

/// Everyone with the most of a kind of goods, and at least one, scores.
pub(super) fn pay_for_goods(game: &Carcassonne, state: &mut State, sink: &mut impl Sink) {
    for (kind, (_, mark)) in Mark::GOODS.into_iter().enumerate() {
        let most =
            Seat::all(game.players).map(|seat| state.players[seat].goods[kind]).fold(1, u16::max);
        for seat in Seat::all(game.players) {
            if state.players[seat].goods[kind] == most {
                let award = Subject::Goods(mark).pays(seat, Source::GOODS, game.rules.goods_points);
                state.award_at_end(award, sink);
            }
        }
    }
}

/// If `figure` is a pig whose owner is among those who score its field, it adds to each city.
pub(super) fn pay_pig(
    game: &Carcassonne,
    state: &mut State,
    figure: &Figure,
    when: When,
    sink: &mut impl Sink,
) {
    if figure.kind == FigureKind::Pig
        && let Some(field) = figure.segment().map(|segment| state.features.root(segment))
        && game.scorers(state, field).contains(figure.seat)
    {
        let points = game.finished_cities(state, field) * game.rules.pig_points;
        let award =
            Subject::Feature(field, PartKind::Field).pays(figure.seat, Source::PIGS, points);
        state.award_when(when, award, sink);
    }
}
