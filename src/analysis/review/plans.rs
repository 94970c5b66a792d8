//! A plan in words, and as the protocol writes it.

use serde_json::Value;

use super::Reviewed;
use crate::bots::search::{goes_on, guess, movers_view};

/// What `tell` makes of each move of a plan, in the position before that move.
pub(super) fn along<G: Reviewed, T>(
    game: &G,
    view: G::View<'_>,
    plan: &[G::Move],
    tell: impl Fn(&G::State, G::Move) -> T,
) -> Vec<T> {
    let mut state = guess(game, view);
    plan.iter()
        .map(|&choice| {
            let told = tell(&state, choice);
            goes_on(game, &mut state, choice);
            told
        })
        .collect()
}

/// "Lay the tile at ..., then herd". Later moves that do nothing are left out.
pub(super) fn words<G: Reviewed>(game: &G, view: G::View<'_>, plan: &[G::Move]) -> String {
    let all =
        along(game, view, plan, |state, choice| game.plain_words(movers_view(game, state), choice));
    let told = (0..plan.len()).filter(|&place| place == 0 || !G::declines(plan[place]));
    let told: Vec<_> = told.map(|place| all[place].as_str()).collect();
    told.join(", then ")
}

/// Each move as the protocol writes it.
pub(super) fn as_json<G: Reviewed>(game: &G, view: G::View<'_>, plan: &[G::Move]) -> Vec<Value> {
    along(game, view, plan, |state, choice| game.move_json(movers_view(game, state), choice))
}
