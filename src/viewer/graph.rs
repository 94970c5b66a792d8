//! The graph of a review: who was likely to win after each turn, with a dot for each fault.

use maud::{Markup, html};

use super::Names;
use super::review::badge;
use crate::analysis::review::{Grade, Review};
use crate::words::{Unit, comma_list};

/// For lines, where the seats have no colours of their own.
const LINE_COLOURS: [&str; 6] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#56b4e9", "#e69f00"];

/// Frames run from x = 0 to 1, and chances from y = 1 up to -1.
pub(super) fn graph(names: &Names, review: &Review) -> Markup {
    let players = review.seats.len();
    let turns = review.win_chances.len() - 1;
    // Of two seats, one's chance is what the other's leaves.
    let lines = if players == 2 { 1 } else { players };
    let point = |frame: usize, seat: usize| {
        let chance = review.win_chances[frame.min(turns)][seat];
        format!("{:.4},{:.3}", frame as f64 / (turns + 1) as f64, 1.0 - 2.0 * chance)
    };
    let line = |seat| {
        let points: Vec<_> = (0..=turns + 1).map(|frame| point(frame, seat)).collect();
        points.join(" ")
    };
    let has_colours = names.colours[0] != names.colours[1];
    let colour = |seat: usize| if has_colours { names.colours[seat] } else { LINE_COLOURS[seat] };
    let name = |seat: usize| names.all()[seat];
    let faults = review.faults();
    html! {
        figure #graph {
            figcaption {
                "Chance of winning, luck included"
                @if lines > 1 { ": " @for seat in 0..players {
                    b style={ "color:" (colour(seat)) } { (name(seat)) " " }
                } }
                @if !faults.is_empty() {
                    ". Dots:" @for fault in Grade::FAULTS { " " (badge(fault.grade)) }
                }
            }
            div {
                svg viewBox="0 -1.08 1 2.16" preserveAspectRatio="none" role="img" data-end=(turns + 1)
                    aria-label="The chance of winning after each turn" {
                    @if lines == 1 { @for (seat, top) in [(0, -2), (1, 0)] {
                        clipPath id={ "lead-" (seat) } { rect y=(top) width="1" height="2" {} }
                        polygon points={ "0,0 " (line(0)) " 1,0" } fill=(colour(seat))
                            clip-path={ "url(#lead-" (seat) ")" } {}
                    } }
                    path.axis d="M0 0H1" {}
                    @for seat in 0..lines {
                        polyline points=(line(seat)) stroke=(if lines == 1 { "#444" } else { colour(seat) }) {}
                    }
                    @for fault in faults.iter().rev() {
                        path class={ "dot " (fault.grade.name()) }
                            d={ "M" (point(fault.turn, fault.seat.index() % lines)) "h0" } {}
                    }
                    path.cursor d="M0 -2V2" {}
                }
                span.top { @if lines == 1 { (name(0)) " " } "100%" }
                span.bottom { @if lines == 1 { (name(1)) " 100%" } @else { "0%" } }
            }
        }
    }
}

/// The graph's figures after `turn`, and the margins that go with them.
pub(super) fn standing(names: &Names, review: &Review, turn: usize) -> Markup {
    let told = |seat: usize| {
        let chance = Unit::PERCENT.decimals(0).number(review.win_chances[turn][seat]);
        let margin = Unit::WHOLE.signed().number(review.margins[turn][seat]);
        format!("{} {chance} ({margin})", names.all()[seat])
    };
    let seats: Vec<_> = (0..review.seats.len()).map(told).collect();
    html! { p.caveat { "Chance of winning, and expected margin: " (comma_list(&seats)) "." } }
}
