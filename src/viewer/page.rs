//! One page that needs no other file. Every frame is in it, and a script shows one at a time.

use std::collections::BTreeMap;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::review::{Annotations, LAYER, Venue, draw_lessons};
use super::words::prose;
use super::{
    BOARD_STYLE, CAMERA_SCRIPT, Frame, Key, Names, Painting, Pictured, TILE, Told, UNSEEN_SCRIPT,
    house_rule, tables, unseen,
};
use crate::analysis::review::{Review, Reviewed};
use crate::game::Next;
use crate::game::notation::{Fault, Record, Replay};
use crate::grid::Cell;
use crate::input::plain;

/// The board never shows fewer tiles across than this, so that the first turns are not huge.
const FEWEST_TILES_ACROSS: i32 = 6;

const STYLES: [&str; 3] = [BOARD_STYLE, include_str!("page.css"), include_str!("review.css")];

/// All that a page shows of one game.
struct Page {
    title: &'static str,
    key: Key,
    sources: Vec<String>,
    names: Names,
    frames: Vec<Frame>,
    /// As JSON.
    tile_kinds: String,
    /// The seat that gave the game up.
    forfeit: Option<usize>,
    footer: Markup,
}

impl Page {
    fn new<G: Pictured>(game: &G, record: &Record, replay: &Replay<G>) -> (Self, G::Painter) {
        let names = Names::new::<G>(&record.origin.seats);
        let painter = game.painter(names.clone());
        let page = Self {
            title: G::TITLE,
            key: Key::of(game),
            sources: game.sources().to_vec(),
            frames: painter.frames(replay),
            tile_kinds: unseen::kinds_json(painter.tile_kinds(), &names).to_string(),
            names,
            forfeit: record.origin.forfeit,
            footer: about(game, record),
        };
        (page, painter)
    }
}

/// With a `fault`, `replay` is the part of the record before it.
pub(crate) fn page<G: Pictured>(
    game: &G,
    record: &Record,
    replay: &Replay<G>,
    fault: Option<&Fault>,
) -> String {
    let (mut page, _) = Page::new(game, record, replay);
    page.forfeit = page.forfeit.filter(|_| fault.is_none());
    let stops_early = game.next(&replay.state) != Next::Over;
    if let (Some(fault), Some(last), true) = (fault, page.frames.last_mut(), stops_early) {
        "The fault".clone_into(&mut last.title);
        last.told = Told::saying(fault.to_string());
    }
    written(&page, fault, &Annotations::default())
}

/// The same page with the grades of the moves. It shows every secret of Wooly Bully.
pub(crate) fn reviewed_page<G: Pictured + Reviewed>(
    game: &G,
    record: &Record,
    replay: &Replay<G>,
    review: &Review,
    venue: &Venue,
) -> String {
    let (mut page, painter) = Page::new(game, record, replay);
    let drawn = draw_lessons((&painter, game), &page.names, replay, review, &mut page.frames);
    written(&page, None, &Annotations::new(&page.names, review, &drawn, venue))
}

fn written(page: &Page, fault: Option<&Fault>, annotations: &Annotations) -> String {
    let Annotations { overview, summary, notes } = annotations;
    let frames = &page.frames;
    let board = board(&page.key, frames);
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            (head(&format!("A game of {}", page.title), &STYLES.concat(), true))
            body {
                div #stage {
                    (board)
                    div #rulers aria-hidden="true" {}
                    div.zoom {
                        button #to-come title="The tiles still to come (C)" { "To come" }
                        button #out title="Zoom out (-)" { "−" }
                        button #in title="Zoom in (+)" { "+" }
                        button #fit title="Show all (F)" { "Fit" }
                    }
                }
                aside {
                    div #unseen hidden data-kinds=(page.tile_kinds) {
                        button #close-unseen { "Close" } p aria-live="polite" {} div {}
                    }
                    (overview)
                    (controls(frames.len()))
                    noscript { p { "Stepping through the game needs JavaScript." } }
                    @if let Some(fault) = fault {
                        p.fault role="alert" {
                            "This record disagrees with the rules, and is shown up to its fault: "
                            (prose(&fault.to_string()))
                        }
                    }
                    div aria-live="polite" {
                        @for (number, frame) in frames.iter().enumerate() {
                            (panel(page, frame, notes.get(&number)))
                        }
                    }
                    (summary)
                    (page.key.list(&board.0))
                    (page.footer)
                }
                script type="module" { (PreEscaped(script())) }
            }
        }
    };
    page.into_string() + "\n"
}

/// For a page that may load nothing, and run no script unless it has its own.
pub(crate) fn head(title: &str, style: &str, has_script: bool) -> Markup {
    html! {
        head {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            meta http-equiv="Content-Security-Policy" content={
                "default-src 'none'; style-src 'unsafe-inline'"
                @if has_script { "; script-src 'unsafe-inline'" }
            };
            title { (title) }
            style { (PreEscaped(style)) }
        }
    }
}

/// The page's module and those that it imports, as one.
pub(crate) fn script() -> String {
    let lines = [CAMERA_SCRIPT, UNSEEN_SCRIPT, include_str!("page.js")].map(str::lines);
    let lines: Vec<_> =
        lines.into_iter().flatten().filter(|line| !line.starts_with("import ")).collect();
    lines.join("\n")
}

/// The north-west corner of a cell, in SVG units.
pub(super) fn corner(cell: Cell) -> (i32, i32) {
    (cell.x() * TILE, -cell.y() * TILE)
}

fn board(key: &Key, frames: &[Frame]) -> Markup {
    // For each different piece, the runs of frames that show it: first and last.
    let mut shown = BTreeMap::<_, Vec<[usize; 2]>>::new();
    let ring = r#"<rect class="changed" width="100" height="100" rx="4"/>"#;
    for (number, frame) in frames.iter().enumerate() {
        let pieces = frame.pieces.iter().chain(frame.told.marks());
        let pieces = pieces.map(|piece| ((piece.layer, 0), piece.cell, &*piece.svg.0));
        let rings = frame.told.changed.iter().map(|&cell| ((0, 1), cell, ring));
        for piece in pieces.chain(rings) {
            let runs = shown.entry(piece).or_default();
            match runs.last_mut() {
                Some([_, last]) if *last + 1 >= number => *last = number,
                _ => runs.push([number, number]),
            }
        }
    }
    html! {
        svg #board role="img" aria-label="The board" {
            defs { (key.symbols()) }
            @for ((_, cell, svg), runs) in shown {
                g transform={ "translate" (format!("{:?}", corner(cell))) }
                    data-frames=(format!("{runs:?}")) { (PreEscaped(svg)) }
            }
            g #gaps {}
        }
    }
}

/// The `viewBox` that shows all of `cells`.
pub(super) fn view_box(cells: impl Iterator<Item = Cell> + Clone) -> String {
    bounds(cells, FEWEST_TILES_ACROSS, TILE)
}

/// The same, at least so many tiles `across` and with a `border`.
fn bounds(cells: impl Iterator<Item = Cell> + Clone, across: i32, border: i32) -> String {
    let span = |axis: fn((i32, i32)) -> i32| {
        let all = cells.clone().map(corner).map(axis);
        let low = all.clone().min().unwrap_or(0);
        let high = all.max().unwrap_or(0) + TILE;
        let size = (high - low).max(across * TILE) + border;
        ((low + high - size) / 2, size)
    };
    let (left, width) = span(|at| at.0);
    let (top, height) = span(|at| at.1);
    format!("{left} {top} {width} {height}")
}

fn controls(frames: usize) -> Markup {
    html! {
        nav {
            button #first title="Home" { "First" }
            button #back title="Left arrow" { "← Back" }
            button #next title="Right arrow" { "Next →" }
            button #last title="End" { "Last" }
            label { input #close type="checkbox"; " Close-up" }
            input #slider type="range" min="0" max=(frames.saturating_sub(1)) value="0" aria-label="Turn";
        }
    }
}

fn told(told: &Told) -> Markup {
    html! {
        @if !told.sentence.is_empty() { p {
            @for tile in &told.tiles { svg.laid viewBox="0 0 100 100" aria-hidden="true" { (tile) } }
            (prose(&told.sentence))
        } }
        @for note in &told.notes { p.scoring { (plain(&note.sentence)) } }
    }
}

fn panel(page: &Page, frame: &Frame, notes: Option<&Markup>) -> Markup {
    let Page { names, sources, frames, forfeit, .. } = page;
    let whole = view_box(frame.pieces.iter().map(|piece| piece.cell));
    let better = frame.pieces.iter().filter(|piece| piece.layer >= LAYER).map(|piece| piece.cell);
    let marked = frame.told.marks().map(|piece| piece.cell);
    let moves = frame.told.changed.iter().copied().chain(better);
    let close = moves.clone().chain(marked);
    let close = close.clone().next().map(|_| view_box(close));
    let moves = moves.clone().next().filter(|_| notes.is_some()).map(|_| bounds(moves, 1, 0));
    html! {
        section hidden data-whole=(whole) data-close=[close] data-moves=[moves] data-unseen=(frame.unseen.json()) {
            h1 { (frame.title) }
            div.told { (told(&frame.told)) @if let Some(notes) = notes { (notes) } }
            (tables::points(names, sources, frame, frames))
            (frame.supply)
            @if std::ptr::eq(frame, &frames[frames.len() - 1]) {
                @if let Some(seat) = forfeit { p { (names.all()[*seat]) " forfeits." } }
            }
        }
    }
}

fn about<G: Pictured>(game: &G, record: &Record) -> Markup {
    let Record { heading, origin, .. } = record;
    html! {
        footer {
            @for (player, (seat, _)) in origin.seats.iter().zip(G::SEATS) {
                p { b { (seat) } ": " (plain(player)) }
            }
            p { "Sets: " (plain(&heading.sets.join(", "))) "." }
            @for rule in game.changed_rules() { p { "House rule. " (prose(&house_rule(&rule))) } }
            @if !origin.source.is_empty() { p { "Source: " (plain(&origin.source)) "." } }
            @if let Some(deal) = origin.deal { p { "Deal " (deal) "." } }
            @for caveat in game.caveats() { p { (prose(&caveat)) } }
        }
    }
}
