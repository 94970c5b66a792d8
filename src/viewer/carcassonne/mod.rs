//! Carcassonne in our own drawing.

// A new move, event, place or mark must be drawn or told by name.
#![deny(clippy::wildcard_enum_match_arm)]

mod cards;
mod city;
mod ending;
mod fields;
mod ground;
mod highlights;
mod holdings;
mod layout;
mod paint;
mod pieces;
mod plane;
mod scene;
mod scorings;
mod sketch;
mod story;
mod sums;
#[cfg(test)]
mod tests;

pub(crate) use pieces::Layouts;
use pieces::Painter;

use super::{Card, Frame, Legend, Names, Pictured, Scene, Sketch, Told};
use crate::carcassonne::state::Step;
use crate::carcassonne::tally::Source;
use crate::carcassonne::tiles::TileSet;
use crate::carcassonne::{Carcassonne, Move, State};
use crate::game::notation::Replay;
use crate::game::{Game, MAX_PLAYERS, Seat, SetSource};
use crate::input::InputError;

impl Pictured for Carcassonne {
    const SEATS: [(&'static str, &'static str); MAX_PLAYERS] = [
        ("Red", "#d7191c"),
        ("Blue", "#1750c4"),
        ("Black", "#1c1c1c"),
        ("Gold", "#d99a00"),
        ("Pink", "#e64fb4"),
        ("Teal", "#008080"),
    ];
    const SYMBOLS: &'static str =
        concat!(include_str!("symbols.svg"), include_str!("expansions.svg"));
    const LEGEND: Legend = &[
        ("meeple", "meeple"),
        ("farmer", "farmer"),
        ("abbot", "abbot"),
        ("shepherd", "shepherd"),
        ("flock", "its own sheep"),
        ("wolf", "a wolf was here"),
        ("geese", "geese"),
        ("vineyard", "vineyard"),
        ("monastery", "monastery"),
        ("garden", "garden"),
        ("hill", "hill"),
        ("shield", "shield"),
        ("village", "end of a road"),
        ("hedge", "hedge between fields"),
        ("big-meeple", "big meeple"),
        ("ringmaster", "ringmaster"),
        ("builder", "builder"),
        ("pig", "pig"),
        ("barn", "barn"),
        ("tunnel", "road goes underground"),
        ("inn", "inn"),
        ("cathedral", "cathedral"),
        ("wine", "wine"),
        ("grain", "grain"),
        ("cloth", "cloth"),
        ("volcano", "volcano"),
        ("dragon", "dragon mark"),
        ("princess", "princess"),
        ("portal", "portal"),
        ("the-dragon", "the dragon"),
        ("step", "its steps this turn"),
        ("fairy", "the fairy"),
        ("tower", "tower foundation"),
        ("floors", "tower, with its height"),
        ("circus", "circus"),
        ("big-top", "the big top"),
        ("acrobats", "acrobat space"),
        ("bazaar", "bazaar (no effect)"),
        ("bridge", "bridge"),
        ("castle", "castle"),
        ("elsewhere", "action on an older tile"),
    ];

    type Art = Layouts;

    fn art(&self) -> Layouts {
        Layouts::new(self)
    }

    fn sketch(&self, art: &Layouts, state: &State, choice: Move) -> Option<Sketch> {
        Painter::new(self, art).sketch(state, choice)
    }

    fn scene(&self, art: &Layouts, names: &Names, replay: &Replay<Self>, _: Option<Seat>) -> Scene {
        scene::scene(&Painter::new(self, art), names, replay)
    }

    fn frames(&self, names: &Names, replay: &Replay<Self>) -> Vec<Frame> {
        let art = self.art();
        let painter = Painter::new(self, &art);
        // The table, with the points before any final scoring, less those that are the next turn's.
        let frame = |state: &State, title: String, told: Told, paid_ahead: i32| {
            let mut players = state.players;
            players[state.turn.owner].points[Source::Fairy] -= paid_ahead;
            let points = |seat| players[seat].points.0.to_vec();
            Frame {
                title,
                told,
                pieces: painter.pieces(state),
                points: Seat::all(self.players()).map(points).collect(),
                holdings: holdings::rows(self, state),
                supply: holdings::supply(self, names, state),
            }
        };
        let mut state = self.start().clone();
        let opening = format!("The first tile is laid. {} moves first.", names.of(Seat::FIRST));
        let mut frames = vec![frame(&state, "Start".to_owned(), Told::saying(opening), 0)];
        let mut paid_ahead = 0;
        for (turn, events) in (1..).zip(replay.by_turn()) {
            let told;
            (told, paid_ahead) = story::tell(&painter, names, &mut state, events);
            frames.push(frame(
                &state,
                format!("Turn {turn} of {}", replay.turns()),
                told,
                paid_ahead,
            ));
        }
        let mut state = (*replay.state).clone();
        if state.turn.step != Step::Over {
            let told = Told::saying("The record stops here.");
            frames.push(frame(&state, "Unfinished".to_owned(), told, paid_ahead));
            return frames;
        }
        let result = Told::saying(ending::result(self, names, &state));
        let scorings = ending::scorings(&painter, names, replay);
        let steps = scorings.len();
        for (step, scoring) in (1..).zip(scorings) {
            for award in scoring.awards {
                state.players[award.seat].points[award.source] += award.points;
            }
            let told = Told { notes: vec![scoring.note], ..Told::default() };
            frames.push(frame(&state, format!("Final scoring, {step} of {steps}"), told, 0));
        }
        frames.push(frame(&state, "The end".to_owned(), result, 0));
        frames
    }

    fn cards(set: &SetSource) -> Result<(String, Vec<Card>), InputError> {
        TileSet::read(&set.file).map(|set| cards::of_set(&set))
    }
}
