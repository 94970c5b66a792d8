//! The table as one SVG picture, as an onlooker sees it.

use maud::html;

use super::page::{corner, view_box};
use super::{Key, Names, Painting, Pictured, Scene};
use crate::game::notation::Replay;

const WIDTH: usize = 520;
/// Below the board there is a line for each seat, and one for the game.
const LINE_HEIGHT: usize = 20;

pub(crate) fn picture<G: Pictured>(game: &G, replay: &Replay<G>) -> String {
    let Scene { pieces, standings, progress, ending, .. } =
        game.painter(Names::new::<G>(&[])).scene(replay, None);
    let line = |number: usize| WIDTH + LINE_HEIGHT * (number + 1);
    let height = line(standings.len()) + LINE_HEIGHT / 2;
    let picture = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(WIDTH) height=(height)
            viewBox={ "0 0 " (WIDTH) " " (height) } font-family="sans-serif" font-size="14" {
            defs { (Key::of(game).symbols()) }
            rect width="100%" height="100%" fill="#ebe5d6" {}
            svg width=(WIDTH) height=(WIDTH) viewBox=(view_box(pieces.iter().map(|piece| piece.cell))) {
                @for piece in &pieces {
                    g transform={ "translate" (format!("{:?}", corner(piece.cell))) } { (piece.svg) }
                }
            }
            @for (seat, (standing, (name, colour))) in standings.iter().zip(G::SEATS).enumerate() {
                circle cx="16" cy=(line(seat) - 5) r="6" fill=(colour) {}
                text x="28" y=(line(seat)) {
                    (name) " (seat " (seat) "): "
                    @match standing.score { Some(score) => (score), None => "secret" }
                }
            }
            text x="10" y=(line(standings.len())) { (ending.map_or(progress, |ending| ending.sentence)) }
        }
    };
    picture.into_string()
}
