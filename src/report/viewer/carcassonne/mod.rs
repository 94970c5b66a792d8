//! Carcassonne in our own drawing.

// A new move, event, place or mark must be drawn or told by name.
#![deny(clippy::wildcard_enum_match_arm)]

mod cards;
mod city;
mod deeds;
mod fields;
mod ground;
mod holdings;
mod layout;
mod paint;
mod pieces;
mod plane;
mod scene;
mod sketch;
mod story;
#[cfg(test)]
mod tests;

use super::{Card, Frame, Pictured, Scene, Sketch};
use crate::carcassonne::state::Step;
use crate::carcassonne::tally::Source;
use crate::carcassonne::tiles::TileSet;
use crate::carcassonne::{Carcassonne, Move, State};
use crate::game::notation::Replay;
use crate::game::{Game, MAX_PLAYERS, Seat, SetSource, Tallied};
use crate::input::InputError;
pub(crate) use pieces::Layouts;
use pieces::Painter;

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
    const LEGEND: &'static [(&'static str, &'static str)] = &[
        ("meeple", "meeple"),
        ("farmer", "farmer"),
        ("abbot", "abbot"),
        ("shepherd", "shepherd"),
        ("flock", "its own sheep"),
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

    fn scene(&self, art: &Layouts, replay: &Replay<Self>, _viewer: Option<Seat>) -> Scene {
        scene::scene(self, art, replay)
    }

    fn frames(&self, replay: &Replay<Self>) -> Vec<Frame> {
        let art = self.art();
        let (painter, mut state) = (Painter::new(self, &art), self.start().clone());
        // The table, with the points before any final scoring, less those that are the next turn's.
        let frame = |state: &State, title: &str, sentence: String, paid_ahead: i32| {
            let mut players = state.players;
            players[state.turn.owner].points[Source::Fairy] -= paid_ahead;
            Frame {
                title: title.to_owned(),
                sentence,
                pieces: painter.pieces(state),
                changed: Vec::new(),
                points: Seat::all(self.players()).map(|it| players[it].points.0.to_vec()).collect(),
                holdings: holdings::rows(self, state),
                supply: holdings::supply(self, state),
            }
        };
        let opening = format!("The first tile is laid. {} moves first.", deeds::name(Seat::FIRST));
        let (mut frames, mut paid_ahead) = (vec![frame(&state, "Start", opening, 0)], 0);
        for (turn, events) in (1..).zip(replay.by_turn()) {
            let (tiles, told) = (state.laid.len(), story::tell(self, &mut state, events));
            let title = format!("Turn {turn} of {}", replay.turns());
            let traces = pieces::traces(&told.walk, &told.elsewhere);
            paid_ahead = told.paid_ahead;
            let mut frame = frame(&state, &title, told.sentence, paid_ahead);
            frame.changed = state.laid[tiles..].iter().map(|tile| tile.cell).collect();
            frame.pieces.extend(traces);
            frames.push(frame);
        }
        let state = &replay.state;
        frames.push(if state.turn.step == Step::Over {
            let by_source =
                |seat| (0..Self::SOURCES.len()).map(move |at| self.points(state, seat, at));
            let points = Seat::all(self.players()).map(|seat| by_source(seat).collect()).collect();
            Frame { points, ..frame(state, "Final scoring", story::ending(self, replay), 0) }
        } else {
            frame(state, "Unfinished", "The record stops here.".to_owned(), paid_ahead)
        });
        frames
    }

    fn cards(set: &SetSource) -> Result<(String, Vec<Card>), InputError> {
        TileSet::read(&set.file).map(|set| cards::of_set(&set))
    }
}
