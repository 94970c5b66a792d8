//! What herding pays and what growing risks, as their buttons say it.

use crate::carcassonne::bag::WOLF;
use crate::carcassonne::{Carcassonne, State};
use crate::viewer::Names;
use crate::words::{Unit, points};

/// What the seat to move is paid if it herds in this turn.
pub(super) fn pay(game: &Carcassonne, state: &State) -> String {
    points(game.flock_points(state, state.turn.owner, true))
}

/// The label and the detail.
pub(super) fn herding(game: &Carcassonne, names: &Names, state: &State) -> [String; 2] {
    let seat = state.turn.owner;
    let sheep = state.flock(seat).unwrap_or(0);
    let for_sheep = game.flock_points(state, seat, false);
    let for_geese = game.flock_points(state, seat, true) - for_sheep;
    let mut detail = format!("{sheep} sheep");
    if for_geese != 0 {
        detail += &format!(", and {for_geese} for geese");
    }
    let shepherds = state.field_of(seat).unwrap_or_default().shepherds();
    for other in shepherds.iter().filter(|&other| other != seat) {
        detail += &format!(". {} scores {for_sheep}", names.of(other));
    }
    if game.dragon_precedes_herding(state) {
        detail += ". The dragon walks first";
    }
    [format!("Herd for {}", pay(game, state)), detail]
}

/// The label and the detail.
pub(super) fn growing(state: &State) -> [String; 2] {
    let sheep = state.flock(state.turn.owner).unwrap_or(0);
    let wolves = state.bag.count(WOLF);
    let tokens = state.bag.len();
    let detail = if wolves == 0 {
        "No wolf is in the bag".to_owned()
    } else {
        let risk = Unit::PERCENT.decimals(0).number(f64::from(wolves) / f64::from(tokens));
        format!("{risk} risk that a wolf takes the {sheep} sheep: {wolves} of {tokens} tokens")
    };
    ["Grow".to_owned(), detail]
}
