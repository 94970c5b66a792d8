//! What a person is asked in Wooly Bully.

mod lessons;

use serde_json::Value;

use super::prompt::{Choice, Hosted, Item, Look, Prompt};
use crate::analysis::deeds::Described;
use crate::game::{Event, Game, Next, Seat, legal_moves};
use crate::grid::Cell;
use crate::viewer::Painting;
use crate::viewer::wooly::Painter;
use crate::wooly::{Colour, Face, Move, Placement, Stage, State, Tile, View, Wooly};
use crate::words::{capital, either};

impl Hosted for Wooly {
    const AIM: &str = "Close one large pen of your secret colour, away from wolves, and then quit: \
                       the first to quit get a bonus.";
    const MOST_PLAYERS: usize = Colour::ALL.len();
    const MIXES_SETS: bool = false;

    fn lessons(&self) -> Vec<Value> {
        lessons::all(self)
    }

    fn prompt(&self, painter: &Painter, view: View<'_>) -> Prompt<Self> {
        let moves = legal_moves(self, view);
        let (question, remark) = question(self, view, &moves);
        let choices = moves.into_iter().map(|made| choice(self, painter, view, made)).collect();
        Prompt { question: question.to_owned(), remark, choices }
    }

    fn items(&self, painter: &Painter, view: View<'_>, _is_asked: bool) -> Vec<Item> {
        let item = |(tile, face)| {
            let id = self.tile_id(tile);
            Item {
                key: key(tile, face),
                label: capital(&self.face_name(view, tile, face)),
                picture: painter.face(tile, face, 0),
                copies: view.hand().filter(|&other| self.tile_id(other) == id).count(),
                group: id.to_owned(),
                is_tile: true,
            }
        };
        faces(self, view).map(item).collect()
    }

    fn why_not(&self, view: View<'_>, item: &str, cell: Cell) -> Option<String> {
        let (tile, face) = faces(self, view).find(|&(tile, face)| key(tile, face) == item)?;
        let wanted = match face {
            Face::Front if tile == view.shepherd(self) => Move::Reveal { cell },
            Face::Front if self.is_wolf(tile) => Move::Wolf { tile, cell },
            Face::Front if self.is_hunter(tile) && view.tile_at(cell).is_some() => {
                Move::Cover { tile, cell }
            }
            Face::Front if self.is_hunter(tile) => Move::Guard { tile, cell },
            _ => Move::Lay(Placement { tile, face, cell, rotation: 0 }),
        };
        Some(view.why_not(self, wanted))
    }

    fn letting_go(&self, state: &State) -> Option<Move> {
        let Next::Move(seat) = self.next(state) else { return None };
        (self.view(state, seat).stage() == Stage::Asked).then_some(Move::Pass)
    }

    fn is_in(&self, state: &State, seat: Seat) -> bool {
        self.view(state, seat).playing().contains(seat)
    }
}

/// With a remark that names the plays which cost no turn.
fn question(game: &Wooly, view: View<'_>, moves: &[Move]) -> (&'static str, String) {
    let laid = moves.iter().filter_map(|&choice| view.placement(game, choice));
    let plays = laid.filter_map(|laid| game.free_play(view, laid.tile, laid.face));
    let mut plays: Vec<String> = plays.map(str::to_owned).collect();
    plays.sort();
    plays.dedup();
    let (question, when) = match view.stage() {
        Stage::Place | Stage::Extra if view.placements(game) == 0 => {
            ("None of your tiles fits.", "still")
        }
        Stage::Place => ("Lay a tile.", "also"),
        Stage::Extra => ("Your shepherd earns you an extra tile.", "also"),
        Stage::After if plays.is_empty() => ("End your turn.", ""),
        Stage::After => ("Anything more this turn?", "still"),
        Stage::Asked | Stage::Dealing | Stage::Over => ("Play out of turn?", "now"),
    };
    let remark = if !plays.is_empty() {
        format!("You may {when} play {}.", either(&plays))
    } else if view.stage() == Stage::Asked {
        "You have no wolf, hunter or shepherd that fits.".to_owned()
    } else {
        String::new()
    };
    (question, remark)
}

fn choice(game: &Wooly, painter: &Painter, view: View<'_>, made: Move) -> Choice<Wooly> {
    let laid = view.placement(game, made).zip(painter.sketch(view, made));
    let look = match laid {
        Some((laid, sketch)) => Look::Board(key(laid.tile, laid.face), sketch),
        None if made == Move::Quit => Look::Leave,
        None => Look::Decline,
    };
    let detail = if made == Move::Quit { quitting(view) } else { String::new() };
    let label = capital(&game.plain_words(view, made));
    Choice { effect: Ok(vec![Event::Move(made)]), label, detail, look }
}

/// What the viewer should know before they quit.
fn quitting(view: View<'_>) -> String {
    let pen = match view.table().best_pens()[view.colour().index()][0] {
        0 => "You have no safe closed pen yet.".to_owned(),
        sheep => format!("Your best pen has {sheep} sheep, and a wolf could still spoil it."),
    };
    format!("You will play nothing more in this game. {pen}")
}

fn key(tile: Tile, face: Face) -> String {
    format!("{}-{}", tile.index(), face as usize)
}

/// The shepherd, and the different faces in hand. Moves name the first copy of a tile.
fn faces(game: &Wooly, view: View<'_>) -> impl Iterator<Item = (Tile, Face)> {
    let shepherd = (!view.has_revealed(view.seat())).then(|| (view.shepherd(game), Face::Front));
    let of_tile = move |tile| {
        let is_free_play = game.is_wolf(tile) || game.is_hunter(tile);
        let ordinary = game.tiles.ordinary(tile).iter().copied();
        let free_play = is_free_play.then_some(Face::Front);
        free_play.into_iter().chain(ordinary).map(move |face| (tile, face))
    };
    shepherd.into_iter().chain(game.tiles.distinct(view.held()).iter().flat_map(of_tile))
}
