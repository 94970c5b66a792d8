//! From events to the turns of a record.

use serde::Serialize;

use super::words::{NO_FIGURE, flock_word, xy};
use crate::carcassonne::bag::Token;
use crate::carcassonne::moves::Drawn;
use crate::carcassonne::state::Step;
use crate::carcassonne::{Carcassonne, Draw, Move, State};
use crate::game::{Event, Game};

#[derive(Serialize)]
pub(super) struct Play<'a> {
    turns: Vec<Turn<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    discarded_last: Vec<&'a str>,
    /// A turn that the events stop in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pending: Option<Turn<'a>>,
}

#[derive(Default, Serialize)]
struct Turn<'a> {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    discarded: Vec<&'a str>,
    tile: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    at: Option<[i32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rotation: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    under: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    figure: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    flock: Option<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tokens: Vec<Token>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scores: Option<Vec<i32>>,
    placements: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    figures: Option<Vec<String>>,
}

pub(super) fn play<'a>(game: &'a Carcassonne, events: &[Event<Carcassonne>]) -> Play<'a> {
    let (mut state, mut turn, mut turns) = (game.start().clone(), Turn::default(), Vec::new());
    let mut moves = Vec::new();
    for &event in events {
        turn.note(game, &state, event);
        event.apply(game, &mut state);
        match state.turn.step {
            Step::Lay => {
                game.moves(&state, &mut moves);
                turn.placements = moves.len();
            }
            Step::Figure => turn.figures = Some(game.legal_figures(&state)),
            Step::DrawTile | Step::Over if turn.at.is_none() => {
                turn.discarded.push(std::mem::take(&mut turn.tile));
            }
            Step::DrawTile | Step::Over => {
                turn.scores = Some(game.running_scores(&state));
                turn.figure.take_if(|figure| figure == NO_FIGURE);
                turn.figures.get_or_insert_default();
                turns.push(std::mem::take(&mut turn));
            }
            Step::Flock | Step::DrawToken | Step::Bury => {}
        }
    }
    match turn.tile {
        "" => Play { turns, discarded_last: turn.discarded, pending: None },
        _ => Play { turns, discarded_last: Vec::new(), pending: Some(turn) },
    }
}

impl<'a> Turn<'a> {
    /// Writes down an event that is about to be applied to `state`.
    fn note(&mut self, game: &'a Carcassonne, state: &State, event: Event<Carcassonne>) {
        match event {
            Event::Draw(Draw(Drawn::Tile(kind))) => self.tile = game.tile_id(kind),
            Event::Draw(Draw(Drawn::Buried(kind))) => self.under = Some(game.tile_id(kind)),
            Event::Draw(Draw(Drawn::Token(token))) => self.tokens.push(token),
            Event::Move(Move::Lay { cell, rotation }) => {
                (self.at, self.rotation) = (Some(xy(cell)), Some(rotation));
            }
            Event::Move(choice @ (Move::Grow | Move::Herd)) => {
                self.flock = Some(flock_word(choice))
            }
            Event::Move(
                figure @ (Move::NoFigure
                | Move::Meeple(_)
                | Move::Monk
                | Move::Abbot
                | Move::RecallAbbot
                | Move::Shepherd(_)),
            ) => self.figure = Some(game.figure_words(state, figure)),
        }
    }
}
