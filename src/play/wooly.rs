//! What a person is asked in Wooly Bully.

use super::prompt::{Choice, Hosted, Item, Look, capitalised};
use crate::game::{Event, Game, Next};
use crate::grid::Cell;
use crate::report::viewer::Pictured;
use crate::report::viewer::wooly::Palette;
use crate::studies::advice::review::Reviewed;
use crate::wooly::{Colour, Face, Move, Placement, Stage, State, Tile, View, Wooly};

impl Hosted for Wooly {
    const TITLE: &str = "Wooly Bully";
    const AIM: &str = "Close one large pen of your colour, away from wolves, and then quit: the \
                       first to quit get a bonus. A circle counts the sheep in a closed pen, and is \
                       struck out while a wolf threatens it. Each column of your hand is the two \
                       faces of one tile.";
    const MOST_PLAYERS: usize = Colour::ALL.len();
    const MIXES_SETS: bool = false;

    fn question(&self, view: View<'_>) -> String {
        let is_stuck = view.placements(self) == 0;
        match view.stage() {
            Stage::Place | Stage::Extra if is_stuck => "None of your tiles fits.",
            Stage::Place => "Lay a tile: pick a face, or a cell.",
            Stage::Extra => "Your shepherd earns you an extra tile.",
            Stage::After => "Anything more this turn?",
            Stage::Asked | Stage::Dealing | Stage::Over => "You may play out of turn.",
        }
        .to_owned()
    }

    fn items(&self, art: &Palette, view: View<'_>, _is_asked: bool) -> Vec<Item> {
        let item = |(tile, face)| {
            let (id, side) =
                (self.tile_id(tile), if face == Face::Front { "front" } else { "back" });
            Item {
                key: key(tile, face),
                label: format!("{id}, {side}"),
                picture: art.picture(self, tile, face, 0),
                copies: view.hand().filter(|&other| self.tile_id(other) == id).count(),
                group: id.to_owned(),
                is_tile: true,
            }
        };
        faces(self, view).map(item).collect()
    }

    fn choices(&self, art: &Palette, view: View<'_>) -> Vec<Choice<Self>> {
        let mut moves = Vec::new();
        self.moves(view, &mut moves);
        let choice = |made: Move| {
            let laid = view.placement(self, made).zip(self.sketch(art, view, made));
            let look = match laid {
                Some((laid, sketch)) => Look::Board(key(laid.tile, laid.face), sketch),
                None if made == Move::Pass => Look::Decline,
                None => Look::Button,
            };
            let label = capitalised(&self.plain_words(view, made));
            Choice { effect: Ok(vec![Event::Move(made)]), label, look }
        };
        moves.into_iter().map(choice).collect()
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

    /// A chance between turns is let go if the person's own turn, with the same plays, comes next.
    fn unasked(&self, state: &State, is_alone: bool) -> Option<Move> {
        let Next::Move(seat) = self.next(state) else { return None };
        let (view, mut moves) = (self.view(state, seat), Vec::new());
        if view.stage() != Stage::Asked {
            return None;
        }
        self.moves(view, &mut moves);
        let mut after = state.clone();
        self.play(&mut after, Move::Pass);
        (self.next(&after) == Next::Move(seat) || is_alone && moves.len() == 1)
            .then_some(Move::Pass)
    }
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
        is_free_play
            .then_some(Face::Front)
            .into_iter()
            .chain(ordinary)
            .map(move |face| (tile, face))
    };
    shepherd.into_iter().chain(game.tiles.distinct(view.held()).iter().flat_map(of_tile))
}
