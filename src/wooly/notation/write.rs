//! From events to the hands and turns of a record.

use serde::Serialize;

use super::words::{Play, Verb};
use crate::game::{Event, Game, Next};
use crate::wooly::{Draw, Move, Stage, Wooly};

#[derive(Default, Serialize)]
pub(super) struct Written<'a> {
    hands: Vec<Hand<'a>>,
    turns: Vec<Turn<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pending: Option<Turn<'a>>,
}

#[derive(Serialize)]
struct Hand<'a> {
    colour: &'a str,
    tiles: Vec<&'a str>,
}

#[derive(Default, Serialize)]
struct Turn<'a> {
    plays: Vec<Made<'a>>,
    /// The chances let go since the last play. A complete turn leaves them unsaid.
    #[serde(skip_serializing_if = "Option::is_none")]
    declined: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scores: Option<Vec<i32>>,
}

#[derive(Serialize)]
struct Made<'a> {
    seat: usize,
    #[serde(flatten)]
    play: Play<'a>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    draws: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    placements: Option<u32>,
}

pub(super) fn game<'a>(game: &'a Wooly, events: &[Event<Wooly>]) -> Written<'a> {
    let mut written = Written::default();
    let mut state = game.start().clone();
    for &event in events {
        let view = game.actors_view(&state);
        match event {
            Event::Draw(draw) => written.draw(game, draw),
            Event::Move(Move::Pass) if view.stage() != Stage::Place => {
                *written.pending.get_or_insert_default().declined.get_or_insert(0) += 1;
            }
            Event::Move(choice) => {
                let seat = view.seat().index();
                let play = Play::new(game, view, choice);
                let lays = matches!(play.play, Verb::Lay | Verb::Extra);
                let placements = lays.then(|| view.placements(game));
                let turn = written.pending.get_or_insert_default();
                turn.declined = None;
                turn.plays.push(Made { seat, play, draws: Vec::new(), placements });
            }
        }
        event.apply(game, &mut state);
        if game.turns_begun(&state) > written.turns.len() + 1 || game.next(&state) == Next::Over {
            let scores = Some(game.outcome(&state).listed(game.players));
            let complete = |turn| Turn { declined: None, scores, ..turn };
            written.turns.extend(written.pending.take().map(complete));
        }
    }
    written
}

impl<'a> Written<'a> {
    /// A tile is drawn for the newest play, or before any for the newest hand.
    fn draw(&mut self, game: &'a Wooly, draw: Draw) {
        match draw {
            Draw::Colour(colour) => {
                self.hands.push(Hand { colour: game.colour_name(colour), tiles: Vec::new() });
            }
            Draw::Tile(tile) => {
                let play = self.pending.as_mut().and_then(|turn| turn.plays.last_mut());
                let hand = self.hands.last_mut().map(|hand| &mut hand.tiles);
                let drawn = play.map(|play| &mut play.draws).or(hand);
                drawn.expect("a colour is drawn before any tile").push(game.tile_id(tile));
            }
        }
    }
}
