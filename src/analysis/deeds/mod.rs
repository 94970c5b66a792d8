//! A move in words. Each game's `Deed` says what a move does, with what and where.
//!
//! A deed is put in two ways. In full it is advice or a choice, and tells the move from all others:
//! "put a meeple on the north city". Told, it goes with a picture: "puts a meeple on the city".

pub(crate) mod carcassonne;
mod places;
pub(crate) mod wooly;

use crate::game::Game;
use crate::words::list;

/// Clockwise, as the sides of a tile are.
const COMPASS: [&str; 4] = ["north", "east", "south", "west"];

pub(crate) trait Described: Game {
    /// The viewer's decision: its key, such as `placement` or `flock`, and its title.
    fn heading(&self, view: Self::View<'_>) -> (&'static str, String);

    /// The deed of a legal move, in full.
    fn plain_words(&self, view: Self::View<'_>, choice: Self::Move) -> String;

    /// Whether a move does nothing.
    fn declines(choice: Self::Move) -> bool;
}

/// A verb as it follows a player's name.
fn third_person(verb: &str) -> String {
    if verb == "have" { "has".to_owned() } else { format!("{verb}s") }
}

/// Those of `parts` that say anything, in a row.
fn phrase(parts: &[&str]) -> String {
    let said: Vec<&str> = parts.iter().copied().filter(|part| !part.is_empty()).collect();
    said.join(" ")
}

/// "north and east", for the sides reached clockwise from the north.
fn side_words(reached: [bool; 4]) -> String {
    let sides = (0..4).filter(|&side| reached[side]);
    let names: Vec<String> = sides.map(|side| COMPASS[side].to_owned()).collect();
    if names.len() == 4 { "all round".to_owned() } else { list(&names) }
}
