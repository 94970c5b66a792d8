//! How to play, with the numbers of this game.

use serde_json::Value;

use super::super::prompt::lessons;
use crate::game::Game;
use crate::wooly::{When, Wooly};
use crate::words::list;

pub(super) fn all(game: &Wooly) -> Vec<Value> {
    let rules = game.settings();
    let aim = "You have a secret colour. Fence in one large pen of your sheep: only your largest \
               closed pen scores, a point for each sheep. A circle on the board counts the sheep \
               in a closed pen, and a violet fence marks the one that scores.";
    let turn = "Lay one tile, with either face up, so that all touching sides match. Each column \
                of your hand is the two faces of one tile.";
    let drawing = "After laying any tile you draw one for each tile that it touches, while the bag \
                   lasts. So filling a gap earns up to four.";
    let when = if rules.interrupts == When::AnyTime {
        "in your own turn, or between any two turns"
    } else {
        "before or after your own tile"
    };
    let wolves = format!(
        "A wolf goes where it touches only forest, and not into a forest with a hunter. A pen that \
         borders that forest scores nothing, and its circle is struck out. It costs no turn: play it {when}."
    );
    let hunters = format!(
        "A hunter either covers a wolf, which makes it harmless, or joins a forest that has no \
         wolf. No wolf may enter its forest. It costs no turn: play it {when}."
    );
    let shepherd = format!(
        "Once in the game you may lay your shepherd, with its four sheep of your colour, and then \
         an extra tile. That shows everyone your colour. It costs no turn: play it {when}."
    );
    let bonuses: Vec<String> =
        (0..game.players()).map(|earlier| rules.bonus_after(earlier).to_string()).collect();
    let quitting = format!(
        "Quit once your pen is good enough. In the order of quitting, players get {} points. You \
         play nothing more, but a wolf can still spoil your pen. The game ends when all have quit \
         or nobody can lay a tile.",
        list(&bonuses)
    );
    lessons(&[
        (true, "closed", "The aim", aim),
        (true, "sheep-0", "A turn", turn),
        (true, "house", "Drawing", drawing),
        (rules.wolves > 0, "wolf", "Wolves", &wolves),
        (rules.hunters > 0, "hunter", "Hunters", &hunters),
        (true, "shepherd", "The shepherd", &shepherd),
        (true, "square", "Quitting", &quitting),
    ])
}
