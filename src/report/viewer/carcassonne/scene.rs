//! A game in play. Its one secret is the tile under a hill, which no state or sentence names.

use maud::{Markup, html};

use super::super::{Frame, Pictured, Scene, Standing, ToldTurn, tables};
use super::pieces::{self, Layouts, Painter};
use super::{holdings, story};
use crate::carcassonne::events::{Cause, RuleEvent};
use crate::carcassonne::figures::{FigureKind, Place};
use crate::carcassonne::notation::words::figure_word;
use crate::carcassonne::state::Step;
use crate::carcassonne::tiles::Mark;
use crate::carcassonne::{Carcassonne, State};
use crate::game::notation::Replay;
use crate::game::{Event, Game, Seat, Tallied};
use crate::grid::Cell;
use crate::report::plain;

pub(super) fn scene(game: &Carcassonne, art: &Layouts, replay: &Replay<Carcassonne>) -> Scene {
    let (mut state, mut turns, mut traces) = (game.start().clone(), Vec::new(), Vec::new());
    let mut listener = state.clone();
    for events in replay.by_turn() {
        let (seat, tiles) = (state.turn.owner, state.laid.len());
        let told = story::tell(game, &mut state, events);
        let changed = Vec::from_iter(state.laid[tiles..].iter().map(|tile| tile.cell));
        if !changed.is_empty() {
            traces = pieces::traces(&told.walk, &told.elsewhere);
        }
        let scored = scored_cells(game, &mut listener, events);
        turns.push(ToldTurn { seat, sentence: told.sentence, changed, scored });
    }
    let (state, seats) = (&*replay.state, Seat::all(game.players()));
    let standing = |seat| Standing {
        score: Some(state.score(seat)),
        holdings: in_hand(game, art, state, seat),
    };
    traces.extend(Painter::new(game, art).pieces(state));
    let left = state.tiles_left();
    Scene {
        pieces: traces,
        standings: seats.map(standing).collect(),
        turns,
        progress: format!("{left} tile{} left", if left == 1 { "" } else { "s" }),
        details: details(game, state),
        ending: (state.turn.step == Step::Over).then(|| story::ending(game, replay)),
    }
}

/// Applies `events`, and gives the cells of the features that they finish with a figure on them.
fn scored_cells(game: &Carcassonne, state: &mut State, events: &[Event<Carcassonne>]) -> Vec<Cell> {
    let mut cells = Vec::new();
    for &event in events {
        for told in game.apply_and_tell(state, event) {
            let RuleEvent::SentHome(figure, Cause::Finished) = told else { continue };
            if let Some(segment) = figure.segment() {
                cells.extend(state.features.members(segment).map(|it| state.tile_of(it).cell));
            } else if let Place::Cloister { cell, .. } = figure.place {
                cells.extend(cell.around().into_iter().chain([cell]));
            }
        }
    }
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// What a seat can still place, and what it has gathered.
fn in_hand(game: &Carcassonne, art: &Layouts, state: &State, seat: Seat) -> Markup {
    let (player, colour) = (&state.players[seat], Carcassonne::SEATS[seat.index()].1);
    let icon = |symbol, meaning: &str, number| tables::icon(symbol, colour, meaning, number);
    let others = FigureKind::ALL.into_iter().filter(|&kind| kind != FigureKind::Meeple);
    let pieces =
        [("floors", player.floors), ("bridge", player.bridges), ("castle", player.castles)];
    let goods = Mark::GOODS.iter().zip(player.goods).map(|(&(word, _), count)| (word, count));
    let stocks = pieces.map(|(symbol, count)| (symbol, count.into())).into_iter().chain(goods);
    html! {
        (icon("meeple", "meeples in hand", Some(state.meeples(seat) as u32)))
        @for word in others.filter(|&kind| state.holds(seat, kind)).map(figure_word) {
            (icon(word, &format!("{} in hand", word.replace('-', " ")), None))
        }
        @if let Some(sheep) = state.flock(seat) { (icon("flock", "sheep on the field", Some(sheep))) }
        @for (symbol, count) in stocks.filter(|&(_, count)| count > 0) {
            (icon(symbol, symbol, Some(count.into())))
        }
        @for &kind in state.hand(seat) {
            svg.held viewBox="0 0 100 100" role="img" aria-label=(plain(game.tile_id(kind))) {
                (art.picture(kind, 0))
            }
        }
    }
}

fn details(game: &Carcassonne, state: &State) -> Markup {
    let by_source =
        |seat| (0..Carcassonne::SOURCES.len()).map(move |at| game.points(state, seat, at));
    let frame = [Frame {
        title: String::new(),
        sentence: String::new(),
        pieces: Vec::new(),
        changed: Vec::new(),
        points: Seat::all(game.players()).map(|seat| by_source(seat).collect()).collect(),
        holdings: holdings::rows(game, state),
        supply: holdings::supply(game, state),
    }];
    html! { (tables::points::<Carcassonne>(&frame[0], &frame)) (frame[0].supply) }
}
