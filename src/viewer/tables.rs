//! The table of points, as HTML.

use maud::{Markup, html};

use super::{Frame, Names};
use crate::game::{Seat, Tallied};
use crate::input::plain;

/// A seat's name behind a dot of its colour.
pub(super) fn seat_name(names: &Names, seat: usize) -> Markup {
    let name = names.all()[seat];
    let colour = names.colours[seat];
    html! { svg.swatch viewBox="-1 -1 2 2" { circle r="1" fill=(colour) {} } (name) }
}

/// Each seat's points, as a frame holds them.
pub(super) fn by_source<G: Tallied>(game: &G, state: &G::State) -> Vec<Vec<i32>> {
    let of_seat = |seat| (0..game.sources().len()).map(|at| game.points(state, seat, at)).collect();
    Seat::all(game.players()).map(of_seat).collect()
}

/// A frame's points, with a row for each source that pays in any of `all`.
pub(super) fn points(names: &Names, sources: &[String], frame: &Frame, all: &[Frame]) -> Markup {
    let ever_scores = |&(source, _): &(usize, _)| {
        all.iter().flat_map(|frame| &frame.points).any(|points| points[source] != 0)
    };
    html! {
        table {
            tr { td {} @for seat in 0..frame.points.len() { th scope="col" { (seat_name(names, seat)) } } }
            tr.total { th scope="row" { "score" } @for points in &frame.points {
                td { (points.iter().sum::<i32>()) }
            } }
            @for (source, name) in sources.iter().enumerate().filter(ever_scores) {
                tr { th scope="row" { (name.replace('_', " ")) } @for points in &frame.points {
                    td.zero[points[source] == 0] { (points[source]) }
                } }
            }
            @for (name, texts) in &frame.holdings {
                tr.holding { th scope="row" { (name) } @for text in texts { td { (plain(text)) } } }
            }
        }
    }
}

/// A symbol in a line of text, with a number if there is more to say than that it is there.
pub(super) fn icon(symbol: &str, colour: &str, meaning: &str, number: Option<u32>) -> Markup {
    html! {
        span.icon title=(meaning) {
            svg viewBox="-19 -19 38 38" role="img" aria-label=(meaning) {
                use href={ "#" (symbol) } color=(colour) {}
            }
            @if let Some(number) = number { (number) }
        }
    }
}
