//! What a review adds to the page.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};

use super::tables::seat_name;
use super::words::prose;
use super::{Frame, Names, Painting, Pictured, Piece, Sketch};
use crate::analysis::review::{Grade, Graded, Review};
use crate::chance::Seed;
use crate::game::Next;
use crate::game::notation::Replay;
use crate::grid::Cell;
use crate::input::plain;
use crate::words::{Unit, amount};

const POINTS: Unit = Unit::POINTS.decimals(1);
/// So many of each seat's worst mistakes are listed.
const WORST: usize = 6;
/// Above every layer of a game's own.
pub(super) const LAYER: u8 = 10;
/// The graph reaches at least so many points each way, and a multiple of that.
const GRAPH_STEP: f64 = 10.0;
/// For lines, where the seats have no colours of their own.
const LINE_COLOURS: [&str; 6] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#56b4e9", "#e69f00"];

#[derive(Default)]
pub(super) struct Annotations {
    /// What stands above the controls.
    pub(super) overview: Markup,
    pub(super) summary: Markup,
    /// The grades of a turn's decisions, by turn.
    pub(super) notes: BTreeMap<usize, Markup>,
}

impl Annotations {
    /// The better moves of the events `drawn` are on the board.
    pub(super) fn new(names: &Names, review: &Review, drawn: &[usize], back: Option<&str>) -> Self {
        let turns = review.decisions.chunk_by(|a, b| a.turn == b.turn);
        let notes = turns.map(|turn| (turn[0].turn, turn_notes(names, turn, drawn))).collect();
        let overview = html! {
            @if let Some(address) = back { p #leave { a href=(address) { "← Back to the game" } } }
            (graph(names, review))
            (worst(names, review))
        };
        Self { overview, summary: summary(names, review), notes }
    }
}

/// The best way to play the rest of a turn.
pub(super) fn best_sketches<G: Pictured>(
    game: &G,
    painter: &G::Painter,
    replay: &Replay<G>,
    graded: &Graded,
) -> Vec<Sketch> {
    let mut state = game.start().clone();
    replay.events[..graded.event].iter().for_each(|event| event.apply(game, &mut state));
    let deal = game.deal(&state, Seed::new(0));
    let mut sketches = Vec::new();
    for json in &graded.best {
        while game.next(&state) == Next::Draw {
            let unseen = game.dealt(&state, &deal);
            game.resolve(&mut state, unseen);
        }
        let view = game.view(&state, graded.seat);
        let choice = game.move_named(view, json).expect("a review names only legal moves");
        sketches.extend(painter.sketch(view, choice));
        game.play(&mut state, choice);
    }
    sketches
}

/// Adds them to the frames of their turns, and gives the events of the faults that got one.
pub(super) fn draw_better_moves(
    review: &Review,
    sketch: &dyn Fn(&Graded) -> Vec<Sketch>,
    frames: &mut [Frame],
) -> Vec<usize> {
    let mut drawn = Vec::new();
    for fault in review.worst() {
        let frame = &mut frames[fault.turn];
        let pieces = better_pieces(sketch(fault), frame.told.changed.clone());
        // Two better ways to play in one cell would be drawn through each other.
        let is_taken = |cell| frame.pieces.iter().any(|old| old.layer >= LAYER && old.cell == cell);
        if !pieces.is_empty() && !pieces.iter().any(|piece| is_taken(piece.cell)) {
            drawn.push(fault.event);
            frame.pieces.extend(pieces);
        }
    }
    drawn
}

/// A tile is drawn small, with what stands on it, in a cell that the turn has `covered`.
fn better_pieces(sketches: Vec<Sketch>, mut covered: Vec<Cell>) -> Vec<Piece> {
    covered
        .retain(|&cell| sketches.iter().any(|sketch| sketch.cell == cell && sketch.spot.is_none()));
    let piece = |Sketch { cell, spot, svg }| {
        let inset = covered.contains(&cell).then_some("translate(52 -22) scale(0.7)");
        let svg = html! {
            g.better transform=[inset] {
                @match spot {
                    Some([x, y]) => { circle.ring cx=(x) cy=(y) r="21" {} (svg) }
                    None => { (svg) rect.ring width="100" height="100" rx="4" {} }
                }
            }
        };
        Piece { layer: LAYER + u8::from(spot.is_some()), cell, svg }
    };
    sketches.into_iter().map(piece).collect()
}

fn badge(grade: Grade) -> Markup {
    let word = if grade == Grade::Close { "close call" } else { grade.name() };
    html! { span class={ "grade " (grade.name()) } { (word) } }
}

/// A line for each decision that had an alternative. The better moves of the events `drawn` are drawn.
fn turn_notes(names: &Names, decisions: &[Graded], drawn: &[usize]) -> Markup {
    html! {
        @for (place, graded) in decisions.iter().filter(|graded| graded.grade != Grade::Forced).enumerate() {
            p.note {
                (badge(graded.grade)) " " (names.of(graded.seat))
                @if place > 0 { " then chose to " } @else { " chose to " } (plain(&graded.played_words)) "."
                @if graded.grade.is_fault() {
                    " It loses " b { (amount(&graded.loss)) } " points. "
                    span.instead { "Better" @if drawn.contains(&graded.event) { ", drawn in green" } ":" }
                    " " (plain(&graded.best_words)) "."
                }
            }
            @if let Some(reason) = &graded.reason { p.note.reason { b { "Why: " } (plain(reason)) } }
        }
    }
}

/// The expected margin after each turn, with a dot for each fault. Frames run from x = 0 to 1.
fn graph(names: &Names, review: &Review) -> Markup {
    let Some(players) = review.margins.first().map(Vec::len) else { return html! {} };
    let turns = review.margins.len() - 1;
    // Of two seats, one margin is the negative of the other.
    let lines = if players == 2 { 1 } else { players };
    let widest =
        review.margins.iter().flatten().fold(1.0, |most: f64, margin| most.max(margin.abs()));
    let reach = (widest / GRAPH_STEP).ceil() * GRAPH_STEP;
    let margin = |turn: usize, seat: usize| review.margins[turn.min(turns)][seat];
    let point = |frame: usize, seat: usize| {
        format!("{:.4},{:.3}", frame as f64 / (turns + 1) as f64, -margin(frame, seat) / reach)
    };
    let line = |seat| {
        let points: Vec<_> = (0..=turns + 1).map(|frame| point(frame, seat)).collect();
        points.join(" ")
    };
    let has_colours = names.colours[0] != names.colours[1];
    let colour = |seat: usize| if has_colours { names.colours[seat] } else { LINE_COLOURS[seat] };
    let name = |seat: usize| names.all()[seat];
    html! {
        p #headline { (plain(&review.headline())) }
        @if !review.story.is_empty() { p #story { (plain(&review.story)) } }
        figure #graph {
            figcaption {
                "Expected final margin, luck included"
                @if lines > 1 { ": " @for seat in 0..players {
                    b style={ "color:" (colour(seat)) } { (name(seat)) " " }
                } }
                @if !review.worst().is_empty() {
                    ". Dots:" @for (grade, _) in Grade::FAULTS { " " (badge(grade)) }
                }
            }
            div {
                svg viewBox="0 -1.08 1 2.16" preserveAspectRatio="none" role="img" data-end=(turns + 1)
                    aria-label="The expected final margin after each turn" {
                    @if lines == 1 { @for (seat, top) in [(0, -2), (1, 0)] {
                        clipPath id={ "lead-" (seat) } { rect y=(top) width="1" height="2" {} }
                        polygon points={ "0,0 " (line(0)) " 1,0" } fill=(colour(seat))
                            clip-path={ "url(#lead-" (seat) ")" } {}
                    } }
                    path.axis d="M0 0H1" {}
                    @for seat in 0..lines {
                        polyline points=(line(seat)) stroke=(if lines == 1 { "#444" } else { colour(seat) }) {}
                    }
                    @for fault in review.worst().into_iter().rev() {
                        path class={ "dot " (fault.grade.name()) }
                            d={ "M" (point(fault.turn, fault.seat.index() % lines)) "h0" } {}
                    }
                    path.cursor d="M0 -2V2" {}
                }
                span.top { @if lines == 1 { (name(0)) " " } "+" (reach) }
                span.bottom { @if lines == 1 { (name(1)) " +" } @else { "−" } (reach) }
            }
        }
    }
}

/// For each seat, a button for the turn of each of its worst mistakes.
fn worst(names: &Names, review: &Review) -> Markup {
    let worst = review.worst();
    let seats = review.seats.len();
    let of_seat = |seat| {
        let mut seen = BTreeSet::new();
        worst
            .iter()
            .filter(move |graded| graded.seat.index() == seat && seen.insert(graded.turn))
            .take(WORST)
    };
    html! {
        @if let Some(first) = worst.first() {
            div #worst data-first=(first.turn) {
                @for seat in (0..seats).filter(|&seat| of_seat(seat).next().is_some()) { p {
                    span { (names.all()[seat]) "'s worst turns" }
                    @for fault in of_seat(seat) {
                        button class={ "grade " (fault.grade.name()) } data-jump=(fault.turn)
                            title={ (fault.grade.name()) ": " (plain(&fault.played_words)) } { (fault.turn) }
                    }
                } }
            }
        }
    }
}

fn summary(names: &Names, review: &Review) -> Markup {
    let flocks: Vec<&Graded> = review.flock_choices().collect();
    html! {
        div #review {
            h2 { "Review" }
            table {
                tr {
                    td {} th scope="col" { "points lost" }
                    @for (grade, _) in Grade::FAULTS { th scope="col" { (badge(grade)) } }
                }
                @for (seat, total) in review.seats.iter().enumerate() { tr {
                    th scope="row" { (seat_name(names, seat)) }
                    td { (POINTS.mean(&total.loss)) small { "(" (POINTS.interval(&total.loss)) ")" } }
                    @for (grade, _) in Grade::FAULTS { td { (total.count(grade)) } }
                } }
            }
            p.caveat { "A grade goes by the least that a move may have lost, which is the low end of its bracket." }
            @if !flocks.is_empty() {
                h2 { "Flock choices" }
                ol #flocks { @for graded in flocks { (jump(names, graded)) } }
            }
            @for caveat in &review.caveats { p.caveat { (prose(caveat)) } }
        }
    }
}

/// A decision in a list, which leads to its turn.
fn jump(names: &Names, graded: &Graded) -> Markup {
    html! {
        li { button data-jump=(graded.turn) {
            span { "Turn " (graded.turn) ", " (names.of(graded.seat)) ": " (plain(&graded.played_words)) }
            span.verdict { (badge(graded.grade)) @if graded.grade.is_fault() { small { (amount(&graded.loss)) } } }
        } }
    }
}
