//! What happened in a turn, in sentences.

use super::super::{Pictured, listed};
use crate::carcassonne::bag::WOLF;
use crate::carcassonne::moves::Drawn;
use crate::carcassonne::notation::words::kind_word;
use crate::carcassonne::state::Step;
use crate::carcassonne::{Carcassonne, Draw, Move, Part, State};
use crate::game::{Event, Game, Seat, Tallied};

pub(super) fn name(seat: Seat) -> &'static str {
    Carcassonne::SEATS[seat.index()].0
}

/// Applies `events`, which belong to one turn, to `state` and tells of them.
pub(super) fn tell(game: &Carcassonne, state: &mut State, events: &[Event<Carcassonne>]) -> String {
    let (before, mover) = (state.clone(), state.turn.seat);
    let (mut deeds, mut after) = (Vec::new(), Vec::new());
    for &event in events {
        let flocks = game_seats(game).filter(|&seat| state.flock(seat).is_some());
        let (flocks, deed): (Vec<_>, _) = (flocks.collect(), deed(game, state, event));
        let drawer = state.turn.seat;
        event.apply(game, state);
        deeds.extend(deed);
        match event {
            Event::Draw(Draw(Drawn::Tile(kind))) if state.turn.step != Step::Lay => {
                let id = game.tile_id(kind);
                match drawer == mover {
                    true => deeds.push(format!("discards {id}, which fits nowhere")),
                    false => {
                        after.push(format!("{} discards {id}, which fits nowhere.", name(drawer)))
                    }
                }
            }
            Event::Draw(Draw(Drawn::Token(WOLF))) => {
                let lost =
                    |state: &State, seat: Seat| state.players[seat].counts.flocks_lost_to_wolves;
                let scattered =
                    flocks.into_iter().filter(|&seat| lost(state, seat) > lost(&before, seat));
                let owners: Vec<_> = scattered.map(|seat| format!("{}'s", name(seat))).collect();
                after.push(format!("The wolf scatters {} flock.", listed(&owners)));
            }
            _ => {}
        }
    }
    if state.turn.step == Step::Lay {
        deeds.push(format!("draws {}", game.tile_id(state.turn.drawn)));
    }
    let herded = |state: &State, seat: Seat| state.players[seat].counts.flocks_herded;
    let chose = events.iter().any(|event| matches!(event, Event::Move(Move::Herd)));
    if !chose && game_seats(game).any(|seat| herded(state, seat) > herded(&before, seat)) {
        after.push("An enclosed flock is herded.".to_owned());
    }
    let gained = |seat: Seat, source: usize| {
        state.players[seat].points.0[source] - before.players[seat].points.0[source]
    };
    let first = format!("{} {}.", name(mover), listed(&deeds));
    [first].into_iter().chain(after).chain(gains(game, gained)).collect::<Vec<_>>().join(" ")
}

fn game_seats(game: &Carcassonne) -> impl Iterator<Item = Seat> {
    Seat::all(game.players())
}

/// What the mover does in an event that is about to be applied to `state`.
fn deed(game: &Carcassonne, state: &State, event: Event<Carcassonne>) -> Option<String> {
    Some(match event {
        Event::Draw(Draw(Drawn::Tile(_))) | Event::Move(Move::NoFigure) => return None,
        Event::Draw(Draw(Drawn::Buried(kind))) => {
            format!("hides {} under the hill", game.tile_id(kind))
        }
        Event::Draw(Draw(Drawn::Token(WOLF))) => "draws a wolf".to_owned(),
        Event::Draw(Draw(Drawn::Token(sheep))) => format!("draws {sheep} sheep"),
        Event::Move(Move::Lay { cell, .. }) => {
            format!("lays {} at {cell:?}", game.tile_id(state.turn.drawn))
        }
        Event::Move(Move::Grow) => "chooses to grow".to_owned(),
        Event::Move(Move::Herd) => "herds the flock".to_owned(),
        Event::Move(Move::Meeple(Part(part))) => {
            let kind = game.deck.face(state.newest().face).kind(part);
            format!("puts a meeple on the {}", kind_word(kind))
        }
        Event::Move(Move::Monk) => "puts a meeple on the monastery".to_owned(),
        Event::Move(Move::Abbot) => "places the abbot".to_owned(),
        Event::Move(Move::RecallAbbot) => "recalls the abbot".to_owned(),
        Event::Move(Move::Shepherd(_)) => "places the shepherd".to_owned(),
    })
}

/// A sentence for each seat that has gained points from any source.
fn gains(game: &Carcassonne, gained: impl Fn(Seat, usize) -> i32) -> impl Iterator<Item = String> {
    game_seats(game).filter_map(move |seat| {
        let sources = Carcassonne::SOURCES.iter().enumerate();
        let sources = sources.filter(|&(source, _)| gained(seat, source) != 0);
        let parts: Vec<_> =
            sources.map(|(at, word)| format!("{} for {word}", gained(seat, at))).collect();
        (!parts.is_empty()).then(|| format!("{} scores {}.", name(seat), listed(&parts)))
    })
}

/// Who has won, and the final scoring.
pub(super) fn ending(game: &Carcassonne, state: &State) -> String {
    let winners: Vec<_> =
        game.outcome(state).winners.iter().map(|seat| name(seat).to_owned()).collect();
    let verb = if winners.len() == 1 { "wins" } else { "share the win" };
    let gained = |seat: Seat, source: usize| state.players[seat].end_points.0[source];
    let result = format!("{} {verb}.", listed(&winners));
    [result].into_iter().chain(gains(game, gained)).collect::<Vec<_>>().join(" ")
}
