//! A game in play, as one seat sees it, or as an onlooker does.

use maud::{Markup, html};

use super::super::{Scene, Standing, layered, tables};
use super::story::Known;
use super::{GREY, Painter};
use crate::game::notation::Replay;
use crate::game::{Game, Next, Seat};
use crate::input::plain;
use crate::wooly::{Colour, Terrain, View, Wooly};

impl Painter {
    pub(super) fn seen_by(&self, replay: &Replay<Wooly>, viewer: Option<Seat>) -> Scene {
        let game = &self.game;
        let state = &*replay.state;
        let table = game.view(state, Seat::FIRST);
        let is_over = game.next(state) == Next::Over;
        let is_open = |&seat: &Seat| is_over || viewer == Some(seat);
        let known = Known {
            colours: table
                .seats()
                .filter(|seat| is_open(seat) || table.has_revealed(*seat))
                .collect(),
            hands: table.seats().filter(is_open).collect(),
        };
        let standing = |seat| {
            let colour = state.colour(seat).filter(|_| known.colours.contains(seat));
            let score = colour.map(|_| game.outcome(state).scores[seat]);
            Standing { score, holdings: self.holdings(table, seat, colour) }
        };
        let (mut earlier, _) = replay.before_first_turn(game);
        let turn = |events| {
            let mover = game.view(&earlier, Seat::FIRST).mover();
            (mover, self.tell(&mut earlier, events, known))
        };
        let scoring: Vec<Colour> =
            known.colours.iter().filter_map(|seat| state.colour(seat)).collect();
        Scene {
            // To mark only the pens of the colours in play would tell which those are.
            pieces: layered(self.pieces(table, &Colour::ALL, &scoring)),
            standings: table.seats().map(standing).collect(),
            turns: replay.by_turn().map(turn).collect(),
            progress: format!("{} in the bag", table.bag_size()),
            details: html! {
                p {
                    "A player scores the sheep in their largest closed pen that no wolf threatens, "
                    "and a bonus for quitting early. A score is secret while the colour is."
                }
            },
            ending: is_over.then(|| self.ending(state)),
        }
    }

    /// All of it is public, but for `colour`.
    fn holdings(&self, table: View<'_>, seat: Seat, colour: Option<Colour>) -> Markup {
        let tiles = table.hand_size(seat);
        html! {
            @match colour {
                Some(colour) => {
                    @let name = plain(self.game.colour_name(colour));
                    (tables::icon(&self.palette.dweller(Terrain::Pasture(colour)), GREY, "colour", None))
                    b { (name) }
                    @if table.has_revealed(seat) { span.others { ", revealed" } }
                }
                None => "secret colour",
            }
            ", "
            @if table.playing().contains(seat) {
                (tiles) @if tiles == 1 { " tile" } @else { " tiles" }
            } @else {
                "quit (+" (table.bonus(&self.game, seat)) ")"
            }
        }
    }
}
