//! What happened in a turn, in sentences.

use super::super::Told;
use super::Painter;
use crate::analysis::deeds::wooly::Deed;
use crate::game::{Event, Game, Next, Seat, SeatSet};
use crate::wooly::{Move, Placement, Stage, State, View, Wooly};
use crate::words::{comma_list, counted};

/// The seats whose secrets may be told.
#[derive(Clone, Copy)]
pub(super) struct Known {
    pub(super) colours: SeatSet,
    pub(super) hands: SeatSet,
}

/// The things that one player does in a row, and the tiles drawn for them.
struct Run {
    opening: String,
    deeds: Vec<String>,
    drawn: u64,
}

impl Run {
    fn sentence(&self) -> String {
        let drawing = (self.drawn > 0).then(|| format!("draws {}", counted(self.drawn, "tile")));
        let deeds: Vec<String> = self.deeds.iter().cloned().chain(drawing).collect();
        format!("{} {}.", self.opening, comma_list(&deeds))
    }
}

impl Painter {
    /// Applies `events`, which belong to one turn, to `state` and tells of them.
    pub(super) fn tell(&self, state: &mut State, events: &[Event<Wooly>], known: Known) -> Told {
        let Self { game, names, .. } = self;
        let playing = |state: &State| game.view(state, Seat::FIRST).playing();
        let mut staying = playing(state);
        let mut runs: Vec<Run> = Vec::new();
        let mut told = Told::default();
        for &event in events {
            let (Event::Move(choice), Next::Move(seat)) = (event, game.next(state)) else {
                runs.last_mut().into_iter().for_each(|run| run.drawn += 1);
                event.apply(game, state);
                continue;
            };
            let before = state.clone();
            event.apply(game, state);
            let view = game.view(&before, seat);
            let between = if view.stage() == Stage::Asked { "Out of turn, " } else { "" };
            let opening = format!("{between}{}", names.of(seat));
            match (deed(game, view, choice, known), runs.last_mut()) {
                (None, _) => {}
                (Some(deed), Some(run)) if run.opening == opening => run.deeds.push(deed),
                (Some(deed), _) => runs.push(Run { opening, deeds: vec![deed], drawn: 0 }),
            }
            if let Some(Placement { tile, face, cell, rotation }) = view.placement(game, choice) {
                told.tiles.push(self.face(tile, face, rotation));
                told.changed.push(cell);
            } else if choice == Move::Quit {
                staying.remove(seat);
            }
            let change = |seat| self.change(seat, [&before, state]);
            told.notes.extend(known.colours.iter().filter_map(change));
        }
        let mut sentences: Vec<String> = runs.iter().map(Run::sentence).collect();
        if staying != playing(state) {
            sentences.push("A whole round has passed with nothing laid, so all quit.".to_owned());
        }
        Told { sentence: sentences.join(" "), ..told }
    }

    /// Who has won, with each seat's sum from the highest down.
    pub(super) fn ending(&self, state: &State) -> Told {
        let outcome = self.game.outcome(state);
        let mut seats: Vec<Seat> = Seat::all(self.game.players()).collect();
        seats.sort_by_key(|&seat| (-outcome.scores[seat], !outcome.winners.contains(seat)));
        let top = outcome.scores[seats[0]];
        let level = seats.iter().filter(|&&seat| outcome.scores[seat] == top).count();
        let winners = self.names.listed(outcome.winners.iter());
        let verb = if outcome.winners.len() > 1 { "share the win" } else { "wins" };
        let tie =
            if level > outcome.winners.len() { " The larger pens break the tie." } else { "" };
        let notes = seats.into_iter().map(|seat| self.account(state, seat)).collect();
        Told { notes, ..Told::saying(format!("{winners} {verb} with a score of {top}.{tie}")) }
    }
}

/// Nothing for a chance that is declined.
fn deed(game: &Wooly, view: View<'_>, choice: Move, known: Known) -> Option<String> {
    let is_stuck = || known.hands.contains(view.seat()) && view.placements(game) == 0;
    match choice {
        Move::Pass if view.stage() != Stage::Place => None,
        Move::Pass if is_stuck() => Some("has no tile that fits".to_owned()),
        _ => Some(Deed::of(game, view, choice).told()),
    }
}
