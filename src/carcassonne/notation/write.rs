//! From events to the turns of a record.

use serde::Serialize;

use super::move_words::PORTAL;
use super::words::{NONE, bridge_words};
use crate::carcassonne::bag::Token;
use crate::carcassonne::expansions::bridges;
use crate::carcassonne::moves::Drawn;
use crate::carcassonne::state::Step;
use crate::carcassonne::{Carcassonne, Draw, Move, State};
use crate::game::{Event, Game};

#[derive(Default, Serialize)]
pub(super) struct Play<'a> {
    turns: Vec<Turn<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ransom_last: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    discarded_last: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    animal_last: Option<Token>,
    /// A turn that the events stop in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pending: Option<Turn<'a>>,
}

#[derive(Default, Serialize)]
struct Turn<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    seat: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ransom: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    drawn: Vec<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    discarded: Vec<&'a str>,
    #[serde(skip_serializing_if = "str::is_empty")]
    tile: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    at: Option<[i32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rotation: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bridge: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    under: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    figure: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    capture: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    exchange: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    flock: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tokens: Vec<Token>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    dragon: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    castles: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    animal: Option<Token>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scores: Option<Vec<i32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    placements: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    figures: Option<Vec<String>>,
}

pub(super) fn play<'a>(game: &'a Carcassonne, events: &[Event<Carcassonne>]) -> Play<'a> {
    let mut state = game.start().clone();
    let mut turn = Turn::default();
    let mut play = Play::default();
    for &event in events {
        let owner = state.turn.owner;
        if game.has_hands() && state.turn.step != Step::DrawLastAnimal {
            turn.seat = Some(owner.index());
        }
        match event {
            Event::Draw(Draw(Drawn::Animal(animal))) if state.turn.step == Step::DrawLastAnimal => {
                play.animal_last = Some(animal);
            }
            Event::Draw(Draw(drawn)) => turn.note_draw(game, &state, drawn),
            Event::Move(choice) => turn.note_move(game, &state, choice),
        }
        event.apply(game, &mut state);
        let step = state.turn.step;
        if step == Step::Lay {
            turn.placements = Some(state.placements.len());
        } else if step == Step::Figure {
            turn.figures.get_or_insert_with(|| game.legal_figures(&state));
        } else if step.is_between_tiles() && turn.at.is_some() {
            play.turns.push(std::mem::take(&mut turn).finished(game, &state));
        } else if step.is_between_tiles() && !turn.tile.is_empty() {
            turn.discarded.push(std::mem::take(&mut turn.tile));
            turn.placements = None;
            // The last tile of a hand takes the turn with it.
            if state.turn.owner != owner {
                turn.ransom.take_if(|words| words == NONE);
                play.turns.push(std::mem::take(&mut turn));
            }
        }
    }
    let is_pending = if game.has_hands() { turn.seat.is_some() } else { !turn.tile.is_empty() };
    if is_pending {
        Play { pending: Some(turn), ..play }
    } else {
        Play { ransom_last: turn.ransom, discarded_last: turn.discarded, ..play }
    }
}

/// Each event is written down before it is applied to `state`.
impl<'a> Turn<'a> {
    fn note_draw(&mut self, game: &'a Carcassonne, state: &State, drawn: Drawn) {
        match drawn {
            Drawn::Tile(kind) if game.has_hands() => self.drawn.push(game.tile_id(kind)),
            Drawn::Tile(kind) => {
                self.seat = game.deck.is_expanded.then_some(state.turn.owner.index());
                self.tile = game.tile_id(kind);
            }
            Drawn::Buried(kind) => self.under = Some(game.tile_id(kind)),
            Drawn::Token(token) => self.tokens.push(token),
            Drawn::Animal(animal) => self.animal = Some(animal),
        }
    }

    fn note_move(&mut self, game: &'a Carcassonne, state: &State, choice: Move) {
        let words = game.move_words(state, choice);
        if let Move::Lay { cell, rotation } = choice {
            self.at = Some(cell.xy());
            self.rotation = Some(rotation);
            self.bridge = bridges::needed(game, state, cell, state.turn.drawn.turned(rotation))
                .map(bridge_words);
        } else if let Move::Pick(tile) = choice {
            self.tile = game.tile_id(tile.0);
        }
        match state.turn.step {
            Step::Ransom => self.ransom = Some(words),
            Step::Bridge => self.bridge = Some(words),
            Step::Flock => self.flock = Some(words),
            Step::Figure => self.figure = Some(words),
            Step::Portal => self.figure = Some(format!("{PORTAL} {words}")),
            Step::Capture => self.capture = Some(words),
            Step::Exchange => self.exchange = Some(words),
            Step::Dragon => self.dragon.push(words),
            Step::Castle => self.castles.push(words),
            Step::Pick
            | Step::Lay
            | Step::DrawTile
            | Step::DrawToken
            | Step::Bury
            | Step::DrawAnimal
            | Step::DrawLastAnimal
            | Step::Over => {}
        }
    }

    /// Only a pending turn has to say what was turned down.
    fn finished(mut self, game: &Carcassonne, state: &State) -> Self {
        for words in [&mut self.ransom, &mut self.bridge, &mut self.figure, &mut self.capture] {
            words.take_if(|words| words == NONE);
        }
        self.castles.retain(|words| words != NONE);
        self.figures.get_or_insert_default();
        Self { scores: Some(game.scores_after_tile(state)), ..self }
    }
}
