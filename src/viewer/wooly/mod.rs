//! Wooly Bully in our own drawing. Frames show every secret, since they are for looking back on a
//! game. A scene keeps them.

mod paint;
mod pens;
mod scene;
mod story;
#[cfg(test)]
mod tests;
mod unseen;

use maud::{Markup, html};
use paint::Palette;
use story::Known;

use super::unseen::{TileKind, Unseen};
use super::{
    Card, Cards, Frame, Legend, Names, Painting, Pictured, Piece, Scene, Sketch, Told, marks,
    tables,
};
use crate::game::notation::Replay;
use crate::game::{Game, MAX_PLAYERS, Next, Seat, SeatSet, SetSource};
use crate::grid::Segment;
use crate::input::{InputError, plain};
use crate::wooly::{Colour, Face, Move, Placement, State, Tile, TileFile, View, Wooly};

/// Seats have no colour of their own, which would be taken for that of their sheep.
const GREY: &str = "#8a929b";

impl Pictured for Wooly {
    const SEATS: [(&'static str, &'static str); MAX_PLAYERS] =
        [("A", GREY), ("B", GREY), ("C", GREY), ("D", GREY), ("E", GREY), ("F", GREY)];
    const SYMBOLS: &'static str = include_str!("symbols.svg");
    const LEGEND: Legend = &[
        ("sheep-0", "red sheep"),
        ("sheep-1", "blue sheep"),
        ("sheep-2", "yellow sheep"),
        ("sheep-3", "black sheep"),
        ("tree", "forest"),
        ("by-forest", "borders the forest"),
        ("house", "village"),
        ("square", "village square"),
        ("wolf", "wolf"),
        ("hunter", "hunter"),
        ("shepherd", "shepherd"),
        ("closed", "a closed pen"),
        ("threatened", "closed, but lost to a wolf"),
        ("scoring", "the pen that scores"),
    ];

    type Painter = Painter;

    fn painter(&self, names: Names) -> Painter {
        let palette = Palette::new(Colour::ALL.map(|colour| self.colour_name(colour)));
        Painter { game: self.clone(), names, palette }
    }

    fn cards(set: &SetSource) -> Result<Cards, InputError> {
        let file = TileFile::read(&set.file)?;
        let palette = Palette::new(file.colours.each_ref().map(String::as_str));
        let mut cards = Vec::new();
        for (place, design) in file.designs.iter().enumerate() {
            let faces = Face::BOTH.into_iter().zip(["front", "back"]).zip(&design.faces);
            for ((face, name), patches) in faces.filter(|(_, patches)| !patches.is_empty()) {
                let grade = if design.placeholder { ", a reconstruction" } else { "" };
                cards.push(Card {
                    tile: Some(place),
                    svg: palette.face(design.kind, face, patches),
                    id: format!("{}, {name}", design.id),
                    details: vec![format!("× {}{grade}", design.count)],
                    doubtful: design.placeholder,
                });
            }
        }
        let tiles: u32 = file.designs.iter().map(|design| u32::from(design.count)).sum();
        Ok(Cards { title: format!("{}: {tiles} tiles", file.name), cards, symbols: Vec::new() })
    }
}

pub(crate) struct Painter {
    game: Wooly,
    names: Names,
    palette: Palette,
}

impl Painting<Wooly> for Painter {
    fn feature_marks(&self, state: &State, part: Segment) -> Vec<Piece> {
        self.fence(self.game.view(state, Seat::FIRST), part, super::marks::COLOUR)
    }

    fn sketch(&self, view: View<'_>, choice: Move) -> Option<Sketch> {
        let Placement { tile, face, cell, rotation } = view.placement(&self.game, choice)?;
        Some(Sketch { cell, spot: None, svg: self.face(tile, face, rotation) })
    }

    fn tile_kinds(&self) -> Vec<TileKind> {
        unseen::kinds(self)
    }

    fn unseen(&self, state: &State, known: SeatSet) -> Unseen {
        unseen::of(self, state, known)
    }

    fn scene(&self, replay: &Replay<Wooly>, viewer: Option<Seat>) -> Scene {
        self.seen_by(replay, viewer)
    }

    fn frames(&self, replay: &Replay<Wooly>) -> Vec<Frame> {
        let (mut state, _) = replay.before_first_turn(&self.game);
        let starter = self.names.of(Seat::FIRST);
        let opening = format!("Colours and hands are drawn. {starter} moves first.");
        let mut first = self.frame(&state, "Start", Told::saying(opening));
        first.supply = html! { (self.miniatures()) (first.supply) };
        let mut frames = vec![first];
        let all = Seat::all(self.game.players()).collect();
        for (turn, events) in (1..).zip(replay.by_turn()) {
            let told = self.tell(&mut state, events, Known { colours: all, hands: all });
            frames.push(self.frame(&state, &format!("Turn {turn} of {}", replay.turns()), told));
        }
        frames.push(match self.game.next(&state) {
            Next::Over => self.frame(&state, "The end", self.ending(&state)),
            _ => self.frame(&state, "Unfinished", Told::saying("The record stops here.")),
        });
        frames
    }
}

fn miniature_id(tile: Tile, face: Face) -> String {
    format!("tile-{}-{}", tile.index(), face as usize)
}

impl Painter {
    /// The table, with the points that each would have if the game ended there.
    fn frame(&self, state: &State, title: &str, told: Told) -> Frame {
        let game = &self.game;
        let table = game.view(state, Seat::FIRST);
        let row = |text: &dyn Fn(Seat) -> String| table.seats().map(text).collect();
        let yes = |holds: bool| if holds { "yes" } else { "" }.to_owned();
        let named = |colour| format!("{} {}", self.palette.mark(colour), game.colour_name(colour));
        let colours: Vec<_> = table.seats().filter_map(|seat| state.colour(seat)).collect();
        Frame {
            title: title.to_owned(),
            told,
            pieces: self.pieces(table, &colours, &colours),
            points: tables::by_source(game, state),
            holdings: vec![
                ("colour", row(&|seat| state.colour(seat).map(named).unwrap_or_default())),
                ("revealed", row(&|seat| yes(table.has_revealed(seat)))),
                ("has quit", row(&|seat| yes(!table.playing().contains(seat)))),
            ],
            supply: html! {
                p { "Tiles in the bag: " b { (table.bag_size()) } }
                @for seat in table.seats() { (self.hand(game.view(state, seat))) }
            },
            unseen: unseen::of(self, state, table.seats().collect()),
        }
    }

    pub(crate) fn face(&self, tile: Tile, face: Face, rotation: u8) -> Markup {
        self.palette.face(self.game.kind(tile), face, self.game.patches(tile, face, rotation))
    }

    fn tile(&self, Placement { tile, face, cell, rotation }: Placement) -> Piece {
        let about = format!("{} at {cell}", self.game.tile_id(tile));
        let svg = html! { title { (plain(&about)) } (self.face(tile, face, rotation)) };
        Piece { layer: 0, cell, svg }
    }

    /// The tiles, the size of each closed pen of the `counted` colours, and the fence round the
    /// scoring pen of each of the `scoring` ones.
    fn pieces(&self, view: View<'_>, counted: &[Colour], scoring: &[Colour]) -> Vec<Piece> {
        let mut pieces: Vec<Piece> = view.laid().map(|laid| self.tile(laid)).collect();
        for &colour in counted {
            let best = pens::scoring_pen(view, colour).filter(|_| scoring.contains(&colour));
            pieces
                .extend(best.into_iter().flat_map(|pen| self.fence(view, pen.root, marks::COLOUR)));
            for pen in pens::closed_pens(view, colour) {
                let (cell, patch) = self.place_of(view, pen.root);
                let symbol = match pen.wolf {
                    Some(_) => "threatened",
                    None if best.is_some_and(|best| best.root == pen.root) => "scoring",
                    None => "closed",
                };
                pieces.push(Piece { layer: 2, cell, svg: paint::badge(patch, pen.sheep, symbol) });
            }
        }
        pieces
    }

    /// Both faces of every tile of the bag, drawn once for all the hands of all the frames.
    fn miniatures(&self) -> Markup {
        html! {
            svg width="0" height="0" style="position:absolute" aria-hidden="true" { defs {
                @for tile in self.game.tiles.bag.iter() { @for face in Face::BOTH {
                    g id=(miniature_id(tile, face)) { (self.face(tile, face, 0)) }
                } }
            } }
        }
    }

    /// Each tile with its front above its back.
    fn hand(&self, view: View<'_>) -> Markup {
        html! {
            p style="margin:0.3rem 0" {
                (self.names.of(view.seat())) " holds " b { (view.hand_size(view.seat())) } br;
                @for tile in view.hand() {
                    svg width="33" height="60" viewBox="0 0 112 204" role="img" {
                        title { (plain(self.game.tile_id(tile))) }
                        use href={ "#" (miniature_id(tile, Face::Front)) } {}
                        use href={ "#" (miniature_id(tile, Face::Back)) } y="104" {}
                    }
                }
            }
        }
    }
}
