//! What a review adds to the page.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};

use super::graph::{graph, standing};
use super::tables::seat_name;
use super::words::prose;
use super::{Frame, Names, Painting, Pictured, Piece, Sketch};
use crate::analysis::review::{Grade, Graded, Review, Reviewed};
use crate::chance::Seed;
use crate::game::notation::Replay;
use crate::game::{Next, Seat};
use crate::grid::Cell;
use crate::input::plain;
use crate::stats::descending;
use crate::words::{Unit, amount};

const POINTS: Unit = Unit::POINTS.decimals(1);
/// So many of each seat's worst mistakes are listed.
const WORST: usize = 6;
/// Above every layer of a game's own.
pub(super) const LAYER: u8 = 10;

/// Where a review is read, which says how its mistakes are tried again.
pub(crate) enum Venue {
    /// Beside the page of `play`, which takes orders in its address.
    Served,
    /// In a file of its own. It is of the game with this `index` in a file with this `name`.
    File { name: String, index: usize },
}

impl Venue {
    /// A link to the page of `play` with an `order`, or a command with `flags`.
    fn offer(&self, words: &str, order: String, flags: String) -> Markup {
        match self {
            Self::Served => html! { a href={ "./#" (order) } target="_top" { (words) } },
            Self::File { name, index } => {
                let name = if name.starts_with('-') { format!("./{name}") } else { name.clone() };
                let index = if *index > 1 { format!(" --index {index}") } else { String::new() };
                let file = shell_words::quote(&plain(&name)).into_owned();
                html! { (words) ": " code.command { "bellwether play " (file) (index) " " (flags) } }
            }
        }
    }

    pub(super) fn retry(&self, fault: &Graded) -> Markup {
        let flags = format!("--turn {} --retry", fault.turn);
        self.offer("Try it again", format!("retry-{}", fault.event), flags)
    }

    fn play_on(&self, turn: usize) -> Markup {
        self.offer("Play on from this turn", format!("turn-{turn}"), format!("--turn {turn}"))
    }
}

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
    pub(super) fn new(names: &Names, review: &Review, drawn: &[usize], venue: &Venue) -> Self {
        let turns = review.decisions.chunk_by(|a, b| a.turn == b.turn);
        let note = |decisions: &[Graded]| {
            let turn = decisions[0].turn;
            let fault = decisions.iter().find(|graded| graded.grade.is_fault());
            let note = html! {
                (turn_notes(names, decisions, drawn))
                p.offers { @if let Some(fault) = fault { span { (venue.retry(fault)) } } span { (venue.play_on(turn)) } }
                (standing(names, review, turn))
            };
            (turn, note)
        };
        let notes = turns.map(note).collect();
        let overview = html! {
            @if let Venue::Served = venue { p #leave { a href="./#game" target="_top" { "← Back to the game" } } }
            @if !review.margins.is_empty() {
                p #headline { (plain(&review.headline())) }
                @if !review.story.is_empty() { p #story { (plain(&review.story)) } }
                (graph(names, review))
            }
            (worst(names, review, venue))
        };
        Self { overview, summary: summary(names, review), notes }
    }
}

/// What shows why a move was beaten.
struct Lesson {
    /// The best way to play the rest of the turn.
    better: Vec<Sketch>,
    /// The features that the reason names.
    marks: Vec<Piece>,
}

impl Lesson {
    /// `before` is the position of the decision.
    fn new<G: Pictured + Reviewed>(
        painter: &G::Painter,
        game: &G,
        names: &Names,
        before: &G::State,
        graded: &Graded,
    ) -> Self {
        let reason = graded.reason.as_deref().unwrap_or_default();
        let deal = game.deal(before, Seed::new(0));
        let mut lesson = Self { better: Vec::new(), marks: Vec::new() };
        for (is_better, moves) in [(true, &graded.best), (false, &graded.played_on)] {
            let mut state = Box::new(before.clone());
            for json in moves {
                while game.next(&state) == Next::Draw {
                    let unseen = game.dealt(&state, &deal);
                    game.resolve(&mut state, unseen);
                }
                let view = game.view(&state, graded.seat);
                let choice = game.move_named(view, json).expect("a review names only legal moves");
                lesson.better.extend(painter.sketch(view, choice).filter(|_| is_better));
                let effects = game.effects(&state, choice, &names.all());
                game.play(&mut state, choice);
                let named = effects.iter().filter(|effect| reason.contains(&effect.words));
                for &part in named.flat_map(|effect| &effect.features) {
                    let mut marks = painter.feature_marks(&state, part);
                    // The better tile is not on the board.
                    let is_imagined = |cell| {
                        lesson.better.iter().any(|tile| tile.spot.is_none() && tile.cell == cell)
                    };
                    marks.retain(|mark| !(is_better && is_imagined(mark.cell)));
                    lesson.marks.extend(marks);
                }
            }
        }
        lesson
    }
}

/// The better move, on a board where the turn has `covered` some cells, and the marks of its reason.
pub(crate) fn lesson_pieces<G: Pictured + Reviewed>(
    (painter, game): (&G::Painter, &G),
    names: &Names,
    replay: &Replay<G>,
    graded: &Graded,
    covered: &[Cell],
) -> (Vec<Piece>, Vec<Piece>) {
    let mut state = Box::new(game.start().clone());
    replay.events[..graded.event].iter().for_each(|event| event.apply(game, &mut state));
    let Lesson { better, marks } = Lesson::new(painter, game, names, &state, graded);
    (better_pieces(better, covered.to_vec()), marks)
}

/// Adds the lessons to the frames of their turns, and gives the events whose better move is drawn.
pub(super) fn draw_lessons<G: Pictured + Reviewed>(
    drawing: (&G::Painter, &G),
    names: &Names,
    replay: &Replay<G>,
    review: &Review,
    frames: &mut [Frame],
) -> Vec<usize> {
    let beaten = review.decisions.iter().filter(|graded| graded.grade > Grade::Best);
    let mut drawn = Vec::new();
    for graded in descending(beaten, |graded| graded.gravity()) {
        let frame = &mut frames[graded.turn];
        let (pieces, marks) = lesson_pieces(drawing, names, replay, graded, &frame.told.changed);
        // Two better ways to play in one cell would be drawn through each other.
        let is_taken = |cell| frame.pieces.iter().any(|old| old.layer >= LAYER && old.cell == cell);
        if !pieces.is_empty() && !pieces.iter().any(|piece| is_taken(piece.cell)) {
            drawn.push(graded.event);
            frame.pieces.extend(pieces);
        }
        frame.told.traces.extend(marks);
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

pub(super) fn badge(grade: Grade) -> Markup {
    html! { span class={ "grade " (grade.name()) } { (grade.noun()) } }
}

/// A line for each decision that had an alternative. The better moves of the events `drawn` are drawn.
fn turn_notes(names: &Names, decisions: &[Graded], drawn: &[usize]) -> Markup {
    html! {
        @for (place, graded) in decisions.iter().filter(|graded| graded.grade != Grade::Forced).enumerate() {
            p.note {
                (badge(graded.grade)) " " (names.of(graded.seat))
                @if place > 0 { " then chose to " } @else { " chose to " } (plain(&graded.played_words)) "."
                @if graded.grade > Grade::Best {
                    " It loses " b { (graded.loss.words()) } ". "
                    @if let Some(turn) = graded.counted_in { "The same chance is counted in turn " (turn) ". " }
                    span.instead { @if graded.grade.is_fault() { "Better" } @else { "Perhaps better" } @if drawn.contains(&graded.event) { ", drawn in green" } ":" }
                    " " (plain(&graded.best_words)) "."
                }
            }
            @if let Some(reason) = &graded.reason { p.note.reason { b { "Why: " } (plain(reason)) } }
        }
    }
}

/// For each seat, a button for the turn of each of its worst mistakes.
fn worst(names: &Names, review: &Review, venue: &Venue) -> Markup {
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
                            title={ (fault.grade.noun()) ": " (plain(&fault.played_words)) } { (fault.turn) }
                    }
                    @let first = Seat::new(seat).and_then(|seat| review.faults_of(seat).next());
                    @if let Some(first) = first.filter(|_| matches!(venue, Venue::Served)) {
                        a href={ "./#retry-" (first.event) } target="_top" title="Try each mistake again" { "Retry" }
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
                    @for fault in Grade::FAULTS { th scope="col" { (badge(fault.grade)) } }
                }
                @for (seat, total) in review.seats.iter().enumerate() { tr {
                    th scope="row" { (seat_name(names, seat)) }
                    td { (POINTS.mean(&total.loss)) small { "(" (POINTS.interval(&total.loss)) ")" } }
                    @for fault in Grade::FAULTS { td { (total.count(fault.grade)) } }
                } }
            }
            p.caveat { "A grade goes by the least that a move may have lost, which is the low end of its bracket. The points lost are those of these faults, with each chance counted once. Violet marks what a turn scored, and the features that its reasons name." }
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
            span.verdict { (badge(graded.grade)) @if graded.grade.is_fault() { small { (amount(&graded.loss.points)) } } }
        } }
    }
}
