//! What happened in a turn, in sentences.

use super::super::{Pictured, listed};
use crate::game::{Event, Game, Next, Seat, SeatSet};
use crate::wooly::{Face, Move, Stage, State, View, Wooly};

pub(super) fn name(seat: Seat) -> &'static str {
    Wooly::SEATS[seat.index()].0
}

/// The seats whose secrets may be told.
#[derive(Clone, Copy)]
pub(super) struct Known {
    pub(super) colours: SeatSet,
    pub(super) hands: SeatSet,
}

impl Known {
    pub(super) fn all(game: &Wooly) -> Self {
        let all = Seat::all(game.players()).collect();
        Self { colours: all, hands: all }
    }
}

/// The things that one player does in a row, and the tiles drawn for them.
struct Run {
    opening: String,
    deeds: Vec<String>,
    drawn: usize,
}

/// Applies `events`, which belong to one turn, to `state` and tells of them.
pub(super) fn tell(
    game: &Wooly,
    state: &mut State,
    events: &[Event<Wooly>],
    known: Known,
) -> String {
    let (before, mut runs, mut quitters) = (state.clone(), Vec::<Run>::new(), Vec::new());
    for &event in events {
        match (event, game.next(state)) {
            (Event::Move(choice), Next::Move(seat)) => {
                let view = game.view(state, seat);
                let between = if view.stage() == Stage::Asked { "Out of turn, " } else { "" };
                let opening = format!("{between}{}", name(seat));
                match (deed(game, view, choice, known), runs.last_mut()) {
                    (None, _) => {}
                    (Some(deed), Some(run)) if run.opening == opening => run.deeds.push(deed),
                    (Some(deed), _) => runs.push(Run { opening, deeds: vec![deed], drawn: 0 }),
                }
                quitters.extend((choice == Move::Quit).then_some(seat));
            }
            _ => runs.last_mut().into_iter().for_each(|run| run.drawn += 1),
        }
        event.apply(game, state);
    }
    let mut sentences = Vec::from_iter(runs.into_iter().map(|Run { opening, deeds, drawn }| {
        let drawing = if drawn > 0 { format!(", drawing {drawn}") } else { String::new() };
        format!("{opening} {}{drawing}.", listed(&deeds))
    }));
    let playing = |state| game.view(state, Seat::FIRST).playing();
    let stopped = |seat: &Seat| !playing(state).contains(*seat) && !quitters.contains(seat);
    if playing(&before).iter().any(|seat| stopped(&seat)) {
        sentences.push("A whole round has passed with nothing laid, so all quit.".to_owned());
    }
    let (old, new) = (game.outcome(&before).scores, game.outcome(state).scores);
    for seat in known.colours.iter().filter(|&seat| old[seat] != new[seat]) {
        sentences.push(format!("{} goes from {} to {}.", name(seat), old[seat], new[seat]));
    }
    sentences.join(" ")
}

/// Nothing for a chance that is declined.
fn deed(game: &Wooly, view: View<'_>, choice: Move, known: Known) -> Option<String> {
    let is_stuck = || known.hands.contains(view.seat()) && view.placements(game) == 0;
    Some(match choice {
        Move::Lay(laid) => {
            let extra = if view.stage() == Stage::Extra { " as the extra tile" } else { "" };
            let back = if laid.face == Face::Back { "the back of " } else { "" };
            format!("lays {back}{} at {:?}{extra}", game.tile_id(laid.tile), laid.cell)
        }
        Move::Wolf { cell, .. } => format!("lets a wolf loose at {cell:?}"),
        Move::Guard { cell, .. } => format!("posts a hunter at {cell:?}"),
        Move::Cover { cell, .. } => format!("puts a hunter on the wolf at {cell:?}"),
        Move::Reveal { cell } => {
            format!("reveals the {} shepherd at {cell:?}", game.colour_name(view.colour()))
        }
        Move::Quit => "quits".to_owned(),
        Move::Pass if view.stage() != Stage::Place => return None,
        Move::Pass if is_stuck() => "has no tile that fits".to_owned(),
        Move::Pass => "passes".to_owned(),
    })
}

pub(super) fn ending(game: &Wooly, state: &State) -> String {
    let outcome = game.outcome(state);
    let winners = Vec::from_iter(outcome.winners.iter().map(|seat| name(seat).to_owned()));
    let top = outcome.winners.iter().map(|seat| outcome.scores[seat]).max().unwrap_or_default();
    let level = Seat::all(game.players()).filter(|&seat| outcome.scores[seat] == top).count();
    let verb = if winners.len() > 1 { "share the win" } else { "wins" };
    let tie = if level > winners.len() { " The larger pens break the tie." } else { "" };
    format!("{} {verb} with a score of {top}.{tie}", listed(&winners))
}
