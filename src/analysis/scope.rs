//! Whether a model was fitted on games and positions like the one asked about.

use super::flocks::{FIGURES, content_hash, rules_in_words};
use crate::bots::flock_rule::{Model, Situation};
use crate::carcassonne::Carcassonne;

/// Whether `game` is the one that `model` was fitted on; `None` if the model cannot tell.
pub(super) fn is_fitted_game(game: &Carcassonne, model: &Model) -> Option<bool> {
    match &model.game {
        Some(hash) => Some(*hash == content_hash(game)),
        None => (rules_in_words(game) != model.rules).then_some(false),
    }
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
    outside.chain(other_game(game, model)).collect()
}

/// A warning unless `model` is known to be fitted on `game`.
pub(super) fn other_game(game: &Carcassonne, model: &Model) -> Option<String> {
    let refit = "`flock --fit` makes a model for these rules and tiles; this one is for";
    match is_fitted_game(game, model) {
        Some(true) => None,
        Some(false) if rules_in_words(game) == model.rules => {
            Some(format!("{refit} other tiles, though as many"))
        }
        Some(false) => Some(format!("{refit} {}", model.rules)),
        None => Some(
            "the model does not say which tiles it was fitted on, so they may not be these; \
             use it from its results folder, or write it again with `bellwether report FOLDER`"
                .to_owned(),
        ),
    }
}
