//! A game in play. Its one secret is the tile under a hill, which no state or sentence names.

use maud::{Markup, html};

use super::super::{Frame, Names, Pictured, Scene, Standing, Told, tables};
use super::pieces::{Layouts, Painter};
use super::{ending, holdings, story};
use crate::carcassonne::figures::FigureKind;
use crate::carcassonne::notation::words::figure_word;
use crate::carcassonne::state::Step;
use crate::carcassonne::tiles::Mark;
use crate::carcassonne::{Carcassonne, State};
use crate::game::notation::Replay;
use crate::game::{Game, Seat, Tallied};
use crate::words::counted;

pub(super) fn scene(painter: &Painter, names: &Names, replay: &Replay<Carcassonne>) -> Scene {
    let game = painter.game;
    let mut state = game.start().clone();
    let turn = |events| (state.turn.owner, story::tell(painter, names, &mut state, events).0);
    let turns = replay.by_turn().map(turn).collect();
    let state = &*replay.state;
    let standing = |seat| Standing {
        score: Some(state.score(seat)),
        holdings: in_hand(game, painter.layouts, state, seat),
    };
    let ending = || {
        let scorings = ending::scorings(painter, names, replay).into_iter();
        let notes = scorings.map(|scoring| scoring.note).collect();
        Told { notes, ..Told::saying(ending::result(game, names, state)) }
    };
    Scene {
        pieces: painter.pieces(state),
        standings: Seat::all(game.players()).map(standing).collect(),
        turns,
        progress: format!("{} left", counted(state.tiles_left() as u64, "tile")),
        details: details(game, names, state),
        ending: (state.turn.step == Step::Over).then(ending),
    }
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
        @if let Some(sheep) = state.flock(seat) { (icon("flock", "sheep on the field", Some(sheep))) }
        // A small screen may leave these to the details.
        span.others {
            @for word in others.filter(|&kind| state.holds(seat, kind)).map(figure_word) {
                (icon(word, &format!("{} in hand", word.replace('-', " ")), None))
            }
            @for (symbol, count) in stocks.filter(|&(_, count)| count > 0) {
                (icon(symbol, symbol, Some(count.into())))
            }
            @for &kind in state.hand(seat) {
                svg.held viewBox="0 0 100 100" role="img" aria-label=(game.tile_words(kind)) {
                    (art.picture(kind, 0))
                }
            }
        }
    }
}

fn details(game: &Carcassonne, names: &Names, state: &State) -> Markup {
    let frame = [Frame {
        title: String::new(),
        told: Told::default(),
        pieces: Vec::new(),
        points: tables::by_source(game, state),
        holdings: holdings::rows(game, state),
        supply: holdings::supply(game, names, state),
    }];
    html! { (tables::points(names, Carcassonne::SOURCES, &frame[0], &frame)) (frame[0].supply) }
}
