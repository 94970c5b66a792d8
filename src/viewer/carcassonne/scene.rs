//! The frames of a record, and a game in play. Its one secret is the tile under a hill, which no
//! state or sentence names.

use maud::html;

use super::super::unseen::{TileKind, Unseen};
use super::super::{Frame, Painting, Piece, Scene, Sketch, Standing, Told, layered, tables};
use super::{Painter, ending, holdings, sketch, story, unseen};
use crate::carcassonne::state::Step;
use crate::carcassonne::tally::Source;
use crate::carcassonne::{Carcassonne, Move, State};
use crate::game::notation::Replay;
use crate::game::{Game, Seat, SeatSet, Tallied};
use crate::grid::Segment;
use crate::words::counted;

impl Painting<Carcassonne> for Painter {
    fn sketch(&self, state: &State, choice: Move) -> Option<Sketch> {
        sketch::of(self, state, choice)
    }

    fn feature_marks(&self, state: &State, part: Segment) -> Vec<Piece> {
        self.feature_of(state, part)
    }

    fn tile_kinds(&self) -> Vec<TileKind> {
        unseen::kinds(self)
    }

    fn unseen(&self, state: &State, _: SeatSet) -> Unseen {
        unseen::of(self, state)
    }

    fn scene(&self, replay: &Replay<Carcassonne>, _: Option<Seat>) -> Scene {
        let mut state = self.game.start().clone();
        let turn = |events| (state.turn.owner, story::tell(self, &mut state, events).0);
        let turns = replay.by_turn().map(turn).collect();
        let state = &*replay.state;
        let standing = |seat| Standing {
            score: Some(state.score(seat)),
            holdings: holdings::in_hand(self, state, seat),
        };
        let ending = || {
            let notes = ending::scorings(self, replay).into_iter().map(|scoring| scoring.note);
            Told { notes: notes.collect(), ..ending::result(self, state) }
        };
        let mut frame = self.frame(state, "", Told::default(), 0);
        frame.points = tables::by_source(&self.game, state);
        let points =
            tables::points(&self.names, self.game.sources(), &frame, std::slice::from_ref(&frame));
        Scene {
            pieces: layered(frame.pieces),
            standings: Seat::all(self.game.players()).map(standing).collect(),
            turns,
            progress: format!("{} left", counted(state.tiles_left() as u64, "tile")),
            details: html! { (points) (frame.supply) },
            ending: (state.turn.step == Step::Over).then(ending),
        }
    }

    fn frames(&self, replay: &Replay<Carcassonne>) -> Vec<Frame> {
        let mut state = self.game.start().clone();
        let first = self.names.of(Seat::FIRST);
        let opening = Told::saying(format!("The first tile is laid. {first} moves first."));
        let mut frames = vec![self.frame(&state, "Start", opening, 0)];
        let mut paid_ahead = 0;
        for (turn, events) in (1..).zip(replay.by_turn()) {
            let told;
            (told, paid_ahead) = story::tell(self, &mut state, events);
            let title = format!("Turn {turn} of {}", replay.turns());
            frames.push(self.frame(&state, &title, told, paid_ahead));
        }
        let mut state = (*replay.state).clone();
        if state.turn.step != Step::Over {
            let told = Told::saying("The record stops here.");
            frames.push(self.frame(&state, "Unfinished", told, paid_ahead));
            return frames;
        }
        let result = ending::result(self, &state);
        let scorings = ending::scorings(self, replay);
        let steps = scorings.len();
        for (step, scoring) in (1..).zip(scorings) {
            for award in scoring.awards {
                state.players[award.seat].points[award.source] += award.points;
            }
            let told = Told { notes: vec![scoring.note], ..Told::default() };
            frames.push(self.frame(&state, &format!("Final scoring, {step} of {steps}"), told, 0));
        }
        frames.push(self.frame(&state, "The end", result, 0));
        frames
    }
}

impl Painter {
    /// The table, with the points before any final scoring, less those that are the next turn's.
    fn frame(&self, state: &State, title: &str, told: Told, paid_ahead: i32) -> Frame {
        let mut players = state.players;
        players[state.turn.owner].points[Source::FAIRY] -= paid_ahead;
        let sources = self.game.sources.listed.iter();
        let points = |seat| sources.clone().map(|&source| players[seat].points[source]).collect();
        Frame {
            title: title.to_owned(),
            told,
            pieces: self.pieces(state),
            points: Seat::all(self.game.players()).map(points).collect(),
            holdings: holdings::rows(&self.game, state),
            supply: holdings::supply(self, state),
            unseen: unseen::of(self, state),
        }
    }
}
