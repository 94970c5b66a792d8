//! What happened in a turn, in sentences.

use super::super::{Pictured, listed};
use crate::carcassonne::bag::WOLF;
use crate::carcassonne::events::{Award, Cause, RuleEvent};
use crate::carcassonne::moves::Drawn;
use crate::carcassonne::notation::words::kind_word;
use crate::carcassonne::state::Step;
use crate::carcassonne::tally::Points;
use crate::carcassonne::{Carcassonne, Draw, Move, Part, State};
use crate::game::notation::Replay;
use crate::game::{Event, Game, Seat, Tallied};

pub(super) fn name(seat: Seat) -> &'static str {
    Carcassonne::SEATS[seat.index()].0
}

/// Applies `events`, which belong to one turn, to `state` and tells of them.
pub(super) fn tell(game: &Carcassonne, state: &mut State, events: &[Event<Carcassonne>]) -> String {
    let owner = state.turn.owner;
    let (mut deeds, mut after, mut awards) = (Vec::new(), Vec::new(), Vec::new());
    for &event in events {
        deeds.extend(deed(game, state, event));
        let (mut scattered, mut enclosed) = (Vec::new(), false);
        for told in game.apply_and_tell(state, event) {
            match told {
                RuleEvent::Discarded(seat, kind) => {
                    let discards = format!("discards {}, which fits nowhere", game.tile_id(kind));
                    match seat == owner {
                        true => deeds.push(discards),
                        false => after.push(format!("{} {discards}.", name(seat))),
                    }
                }
                RuleEvent::Scored(award) => awards.push(award),
                RuleEvent::SentHome(figure, Cause::Wolf) => {
                    scattered.push(format!("{}'s", name(figure.seat)));
                }
                RuleEvent::SentHome(_, Cause::Enclosed) => enclosed = true,
                // The deeds and the points tell of these, and `ending` of final scoring.
                RuleEvent::SentHome(_, Cause::Finished | Cause::Recalled | Cause::Herded)
                | RuleEvent::ScoredAtEnd(_) => {}
                _ => {}
            }
        }
        if !scattered.is_empty() {
            after.push(format!("The wolf scatters {} flock.", listed(&scattered)));
        }
        after.extend(enclosed.then(|| "An enclosed flock is herded.".to_owned()));
    }
    if state.turn.step == Step::Lay {
        deeds.push(format!("draws {}", game.tile_id(state.turn.drawn)));
    }
    let first = format!("{} {}.", name(owner), listed(&deeds));
    [first].into_iter().chain(after).chain(gains(game, &awards)).collect::<Vec<_>>().join(" ")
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
        _ => return None,
    })
}

/// A sentence for each seat that has gained points from any source.
fn gains(game: &Carcassonne, awards: &[Award]) -> impl Iterator<Item = String> {
    Seat::all(game.players()).filter_map(move |seat| {
        let mut gained = Points::default();
        for award in awards.iter().filter(|award| award.seat == seat) {
            gained[award.source] += award.points;
        }
        let sources =
            gained.0.into_iter().zip(Carcassonne::SOURCES).filter(|&(points, _)| points != 0);
        let parts = Vec::from_iter(sources.map(|(points, word)| format!("{points} for {word}")));
        (!parts.is_empty()).then(|| format!("{} scores {}.", name(seat), listed(&parts)))
    })
}

/// Who has won a finished game, and the final scoring.
pub(super) fn ending(game: &Carcassonne, replay: &Replay<Carcassonne>) -> String {
    let (mut state, mut awards) = (game.start().clone(), Vec::new());
    for told in replay.events.iter().flat_map(|&event| game.apply_and_tell(&mut state, event)) {
        if let RuleEvent::ScoredAtEnd(award) = told {
            awards.push(award);
        }
    }
    let winners: Vec<_> =
        game.outcome(&state).winners.iter().map(|seat| name(seat).to_owned()).collect();
    let verb = if winners.len() == 1 { "wins" } else { "share the win" };
    let result = format!("{} {verb}.", listed(&winners));
    [result].into_iter().chain(gains(game, &awards)).collect::<Vec<_>>().join(" ")
}
