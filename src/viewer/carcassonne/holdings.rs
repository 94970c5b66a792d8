//! What is off the board: in the players' hands, and left to draw.

use maud::{Markup, html};

use super::super::{Names, Pictured, tables};
use super::Painter;
use crate::analysis::deeds::carcassonne::noun;
use crate::carcassonne::bag::{Tokens, WOLF};
use crate::carcassonne::figures::FigureKind;
use crate::carcassonne::notation::words::figure_word;
use crate::carcassonne::state::Player;
use crate::carcassonne::tiles::Mark;
use crate::carcassonne::{Carcassonne, State};
use crate::game::{Game, Seat};
use crate::input::plain;
use crate::words::list;

/// How many of something a player has.
type Count = fn(&Player) -> u8;

/// The pieces that expansions give each player.
const STOCKS: [(&str, Count); 8] = [
    ("big meeple in hand", |player| player.supply[FigureKind::BigMeeple]),
    ("ringmaster in hand", |player| player.supply[FigureKind::Ringmaster]),
    ("builder in hand", |player| player.supply[FigureKind::Builder]),
    ("pig in hand", |player| player.supply[FigureKind::Pig]),
    ("barn in hand", |player| player.supply[FigureKind::Barn]),
    ("floors in hand", |player| player.floors),
    ("bridges in hand", |player| player.bridges),
    ("castles in hand", |player| player.castles),
];

/// A row of the score table for each thing that this game has.
pub(super) fn rows(game: &Carcassonne, state: &State) -> Vec<(&'static str, Vec<String>)> {
    let row = |text: &dyn Fn(Seat) -> String| Seat::all(game.players()).map(text).collect();
    let mut rows = vec![("meeples in hand", row(&|seat| state.meeples(seat).to_string()))];
    for (heading, count) in STOCKS {
        if count(&game.start().players[Seat::FIRST]) > 0 {
            rows.push((heading, row(&|seat| count(&state.players[seat]).to_string())));
        }
    }
    for (kind, (word, mark)) in Mark::GOODS.into_iter().enumerate() {
        if game.deck.marks.has(mark) {
            rows.push((word, row(&|seat| state.players[seat].goods[kind].to_string())));
        }
    }
    if game.deck.marks.has(Mark::Tower) {
        rows.push(("prisoners held", row(&|seat| prisoners(state, seat).len().to_string())));
    }
    if game.deck.edition.is_some() {
        let flock = |seat| state.flock(seat).map_or("–".to_owned(), |sheep| sheep.to_string());
        rows.push(("sheep on the field", row(&flock)));
    }
    rows
}

/// What a seat can still place, and what it has gathered.
pub(super) fn in_hand(painter: &Painter, state: &State, seat: Seat) -> Markup {
    let player = &state.players[seat];
    let colour = Carcassonne::SEATS[seat.index()].1;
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
                svg.held viewBox="0 0 100 100" role="img" aria-label=(painter.game.tile_words(kind)) {
                    (painter.picture(kind, 0))
                }
            }
        }
    }
}

/// `Red's pig` or `Blue's 2 meeples`, for each different figure among these.
pub(super) fn owned(names: &Names, mut figures: Vec<(Seat, FigureKind)>) -> Vec<String> {
    figures.sort_by_key(|&(seat, kind)| (seat, kind as u8));
    let alike = |alike: &[(Seat, FigureKind)]| match (alike[0], alike.len()) {
        ((seat, kind), 1) => format!("{}'s {}", names.of(seat), noun(kind)),
        ((seat, kind), many) => format!("{}'s {many} {}s", names.of(seat), noun(kind)),
    };
    figures.chunk_by(|a, b| a == b).map(alike).collect()
}

fn prisoners(state: &State, holder: Seat) -> Vec<(Seat, FigureKind)> {
    let held = state.expanded.prisoners.iter().filter(|prisoner| prisoner.holder == holder);
    held.map(|prisoner| (prisoner.owner, prisoner.kind)).collect()
}

pub(super) fn supply(painter: &Painter, state: &State) -> Markup {
    let Painter { game, names, .. } = painter;
    let held = Seat::all(game.players()).map(|seat| (seat, owned(names, prisoners(state, seat))));
    html! {
        @for seat in Seat::all(game.players()).filter(|_| game.has_hands()) {
            p.hand {
                span { (names.of(seat)) "'s hand:" }
                @if state.hand(seat).is_empty() { "empty" }
                @for &kind in state.hand(seat) {
                    svg viewBox="0 0 100 100" width="40" height="40" role="img" {
                        title { (plain(game.tile_id(kind))) }
                        (painter.picture(kind, 0))
                    }
                }
            }
        }
        @for (seat, held) in held.filter(|(_, held)| !held.is_empty()) {
            p { (names.of(seat)) " holds " (list(&held)) " prisoner." }
        }
        p {
            "Tiles left to draw: " b { (state.pile.left) }
            @if state.pile.set_aside > 0 {
                br; "Dragon tiles among them, set aside until a volcano is laid: " b { (state.pile.set_aside) }
            }
        }
        @if game.deck.edition.is_some() {
            p { "In the bag: " b { (state.bag.len()) } " tokens (sheep, or W for a wolf)" br; (tokens(state.bag)) }
        }
        @if game.deck.marks.has(Mark::Circus) {
            @let animals = state.expanded.animals;
            p { "Animal tokens not yet turned over: " b { (animals.len()) } br; (tokens(animals)) }
        }
    }
}

fn tokens(tokens: Tokens) -> Markup {
    html! {
        @for (token, count) in tokens.kinds() { @for _ in 0..count {
            @if token == WOLF { span.token.wolf { "W" } } @else { span.token { (token) } }
        } }
    }
}
