//! Carcassonne in our own drawing.

mod ground;
mod layout;
mod paint;
mod plane;
#[deny(clippy::wildcard_enum_match_arm)]
mod story;
#[cfg(test)]
mod tests;

use maud::{Markup, html};

use super::{Card, Frame, Pictured, Piece};
use crate::carcassonne::bag::WOLF;
use crate::carcassonne::figures::{FigureKind, Place};
use crate::carcassonne::notation::words::{figure_word, listed_figures};
use crate::carcassonne::state::{Laid, Step};
use crate::carcassonne::tiles::{PartKind, Provenance, Tile, TileSet};
use crate::carcassonne::{Carcassonne, State};
use crate::game::notation::Replay;
use crate::game::{Game, MAX_PLAYERS, Seat, SetSource, Tallied};
use crate::input::InputError;
use crate::report::plain;
use layout::Layout;
use plane::Point;

/// How far a monk stands from the middle of its monastery or garden, so that both show.
const BESIDE: f32 = 15.0;

impl Pictured for Carcassonne {
    const SEATS: [(&'static str, &'static str); MAX_PLAYERS] = [
        ("Red", "#d7191c"),
        ("Blue", "#1750c4"),
        ("Black", "#1c1c1c"),
        ("Gold", "#d99a00"),
        ("Pink", "#e64fb4"),
        ("Teal", "#008080"),
    ];
    const SYMBOLS: &'static str = include_str!("symbols.svg");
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
    ];

    fn frames(&self, replay: &Replay<Self>) -> Vec<Frame> {
        let layouts = self.deck.kinds().map(|(_, kind)| Layout::new(&kind.tile.shape)).collect();
        let (painter, mut state) = (Painter { game: self, layouts }, self.start().clone());
        let opening = format!("The first tile is laid. {} moves first.", story::name(Seat::FIRST));
        let mut frames = vec![painter.frame(&state, "Start".to_owned(), opening)];
        for (turn, events) in (1..).zip(replay.by_turn()) {
            let (tiles, sentence) = (state.laid.len(), story::tell(self, &mut state, events));
            let title = format!("Turn {turn} of {}", replay.turns());
            let changed = state.laid[tiles..].iter().map(|tile| tile.cell).collect();
            frames.push(Frame { changed, ..painter.frame(&state, title, sentence) });
        }
        let state = &replay.state;
        frames.push(if state.turn.step == Step::Over {
            let by_source =
                |seat| (0..Self::SOURCES.len()).map(move |at| self.points(state, seat, at));
            let points = Seat::all(self.players()).map(|seat| by_source(seat).collect()).collect();
            Frame {
                points,
                ..painter.frame(state, "Final scoring".to_owned(), story::ending(self, replay))
            }
        } else {
            painter.frame(state, "Unfinished".to_owned(), "The record stops here.".to_owned())
        });
        frames
    }

    fn cards(set: &SetSource) -> Result<(String, Vec<Card>), InputError> {
        let set = TileSet::read(&set.file)?;
        let tiles: u32 = set.tiles.iter().map(|tile| u32::from(tile.count)).sum();
        Ok((format!("{}: {tiles} tiles", set.name), set.tiles.iter().map(card).collect()))
    }
}

fn card(tile: &Tile) -> Card {
    let grade = Provenance::NAMED.iter().filter(|(_, grade)| *grade == tile.provenance);
    let count =
        |(kind, one, many)| match tile.shape.pieces.iter().filter(|it| it.kind == kind).count() {
            0 => None,
            1 => Some(format!("1 {one}")),
            count => Some(format!("{count} {many}")),
        };
    let kinds = [
        (PartKind::City, "city", "cities"),
        (PartKind::Road, "road", "roads"),
        (PartKind::Field, "field", "fields"),
    ];
    Card {
        svg: paint::tile(&Layout::new(&tile.shape), 0),
        id: tile.id.clone(),
        details: vec![
            format!("× {}, shape: {}", tile.count, String::from_iter(grade.map(|grade| grade.0))),
            kinds.into_iter().filter_map(count).collect::<Vec<_>>().join(", "),
        ],
        doubtful: tile.provenance != Provenance::Confirmed,
    }
}

struct Painter<'a> {
    game: &'a Carcassonne,
    /// By kind of tile.
    layouts: Vec<Layout>,
}

impl Painter<'_> {
    /// The table, with the points before any final scoring.
    fn frame(&self, state: &State, title: String, sentence: String) -> Frame {
        let (seats, deck) = (Seat::all(self.game.players()), &self.game.deck);
        let mut holdings = vec![(
            "meeples in hand",
            seats.clone().map(|seat| state.meeples(seat).to_string()).collect(),
        )];
        if deck.edition.is_some() {
            let flock =
                |seat| state.flock(seat).map_or("–".to_owned(), |sheep| sheep.to_string());
            holdings.push(("sheep on the field", seats.clone().map(flock).collect()));
        }
        Frame {
            title,
            sentence,
            pieces: state
                .laid
                .iter()
                .map(|tile| self.tile(tile))
                .chain(self.figures(state))
                .collect(),
            changed: Vec::new(),
            points: seats.map(|seat| state.players[seat].points.0.to_vec()).collect(),
            holdings,
            supply: self.supply(state),
        }
    }

    fn layout(&self, tile: &Laid) -> &Layout {
        &self.layouts[tile.face.kind().index()]
    }

    fn tile(&self, tile: &Laid) -> Piece {
        let about = format!("{} at {:?}", self.game.tile_id(tile.face.kind()), tile.cell);
        let svg = html! { title { (plain(&about)) } (paint::tile(self.layout(tile), tile.face.rotation())) };
        Piece { layer: 0, cell: tile.cell, svg }
    }

    fn figures(&self, state: &State) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for standing in listed_figures(state) {
            let tile = &state.laid[usize::from(state.board.tile_at(state.cell_of(&standing)))];
            let layout = self.layout(tile);
            let (at, shift) = match standing.place {
                Place::Part { segment, .. } => {
                    (layout.stands[usize::from(segment.after(tile.first))], 0.0)
                }
                _ => (layout.cloister(), BESIDE),
            };
            if let (FigureKind::Shepherd, Some(own)) =
                (standing.kind, state.players[standing.seat].flock)
            {
                pieces.push(flock(own.tokens.sheep(), tile, layout.beside(at)));
            }
            let farms = matches!(standing.claim(), Some((_, PartKind::Field)));
            let symbol = if farms { "farmer" } else { figure_word(standing.kind) };
            pieces.push(figure(symbol, standing.seat, tile, at, shift));
        }
        pieces
    }

    fn supply(&self, state: &State) -> Markup {
        html! {
            p { "Tiles left to draw: " b { (state.tiles_left()) } }
            @if self.game.deck.edition.is_some() {
                p {
                    "In the bag: " b { (state.bag.len()) } " tokens (sheep, or W for a wolf)" br;
                    @for (token, count) in state.bag.kinds() { @for _ in 0..count {
                        @if token == WOLF { span.token.wolf { "W" } } @else { span.token { (token) } }
                    } }
                }
            }
        }
    }
}

/// `at` is a point of the tile in rotation 0, and `shift` moves the figure as the tile lies.
fn figure(symbol: &str, seat: Seat, tile: &Laid, at: Point, shift: f32) -> Piece {
    let Point(x, y) = at.turned(tile.face.rotation());
    let place = format!("translate({:.0} {:.0}) scale(1.2)", x + shift, y + shift / 2.0);
    let colour = Carcassonne::SEATS[seat.index()].1;
    let svg = html! { use href={ "#" (symbol) } color=(colour) transform=(place) {} };
    Piece { layer: 2, cell: tile.cell, svg }
}

fn flock(sheep: u32, tile: &Laid, at: Point) -> Piece {
    let Point(x, y) = at.turned(tile.face.rotation());
    let svg = html! {
        g transform=(format!("translate({x:.0} {y:.0}) scale(1.1)")) {
            use href="#flock" {}
            text y="5.5" text-anchor="middle" font-size="16" font-weight="bold" { (sheep) }
        }
    };
    Piece { layer: 3, cell: tile.cell, svg }
}
