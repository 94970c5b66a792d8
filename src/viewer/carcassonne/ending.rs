//! Final scoring, and who has won.

use super::super::Told;
use super::Painter;
use super::scorings::{Scorer, Scoring};
use crate::carcassonne::events::RuleEvent;
use crate::carcassonne::{Carcassonne, State};
use crate::game::notation::Replay;
use crate::game::{Game, Seat};
use crate::words::{list, points};

/// Of a finished game, in the order of the sources: roads, cities, monasteries, fields and the rest.
pub(super) fn scorings(painter: &Painter, replay: &Replay<Carcassonne>) -> Vec<Scoring> {
    let mut state = painter.game.start().clone();
    let mut awards = Vec::new();
    for &event in &replay.events {
        for told in painter.game.apply_and_tell(&mut state, event) {
            if let RuleEvent::ScoredAtEnd(award) = told {
                awards.push(award);
            }
        }
    }
    let scorer = Scorer { painter, state: &state, events: &[] };
    let mut scorings = scorer.scorings(awards.into_iter());
    scorings.sort_by_key(|scoring| scoring.awards[0].source);
    scorings
}

/// "Anna wins with 87 points, against Blue's 80."
pub(super) fn result(Painter { game, names, .. }: &Painter, state: &State) -> Told {
    let outcome = game.outcome(state);
    let mut seats: Vec<Seat> = Seat::all(game.players()).collect();
    seats.sort_by_key(|&seat| -outcome.scores[seat]);
    let top = points(outcome.scores[seats[0]]);
    let winners = names.listed(outcome.winners.iter());
    let verb = if outcome.winners.len() == 1 { "wins" } else { "share the win" };
    let others: Vec<String> = seats[outcome.winners.len()..]
        .iter()
        .map(|&seat| format!("{}'s {}", names.of(seat), outcome.scores[seat]))
        .collect();
    let others =
        if others.is_empty() { String::new() } else { format!(", against {}", list(&others)) };
    Told::saying(format!("{winners} {verb} with {top}{others}."))
}
