//! Whether a model was fitted on games and positions like the one asked about.

use std::ops::RangeInclusive;

use super::flocks::{FIGURES, PLAYERS, content_hash, rules_in_words};
use crate::bots::flock_rule::{Model, Situation};
use crate::carcassonne::Carcassonne;
use crate::game::Game;

/// Whether `model` was fitted on `game`, with as many players; `None` if it cannot tell.
pub(crate) fn is_fitted_game(game: &Carcassonne, model: &Model) -> Option<bool> {
    if !players_served(game, model).contains(&(game.players() as i32)) {
        return Some(false);
    }
    match &model.game {
        Some(hash) => Some(*hash == content_hash(game)),
        None => (rules_in_words(game) != model.rules).then_some(false),
    }
}

pub(super) fn players_served(game: &Carcassonne, model: &Model) -> RangeInclusive<i32> {
    let own = [game.players() as i32; 2];
    let [least, most] = model.seen.get(FIGURES[PLAYERS].key).copied().unwrap_or(own);
    least..=most
}

/// A warning for each way in which the situation is unlike those of the fit.
pub(super) fn warnings(game: &Carcassonne, model: &Model, situation: &Situation) -> Vec<String> {
    let outside = FIGURES.iter().filter_map(|figure| {
        let value = (figure.of)(situation);
        let name = figure.label.to_lowercase();
        match model.seen.get(figure.key) {
            Some(&[least, most]) if (least..=most).contains(&value) => None,
            Some([least, most]) => {
                Some(format!("{name}: {value} is outside the fitted range of {least} to {most}"))
            }
            None => Some(format!("{name}: the fit had too few cases to have a range")),
        }
    });
    outside.chain(unknown_tiles(game, model)).collect()
}

/// A warning if `model` does not say whether it was fitted on the tiles of `game`.
pub(super) fn unknown_tiles(game: &Carcassonne, model: &Model) -> Option<String> {
    is_fitted_game(game, model).is_none().then(|| {
        "the model does not say which tiles it was fitted on, so they may not be these; \
         use it from its results folder, or write it again with `bellwether report FOLDER`"
            .to_owned()
    })
}

/// Where the figures of `model` come from, and what their intervals cover.
pub(super) fn source(model: &Model) -> String {
    let covered = if model.margin.error.is_some() {
        "the noise of those games, what the formula leaves out, and the bias of short forks"
    } else {
        "the noise of those games, not what the formula leaves out"
    };
    format!("on {}. Intervals (95%) cover {covered}.", model.fitted_on)
}
