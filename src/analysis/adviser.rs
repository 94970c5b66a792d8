//! All that advice at the table depends on, for a page that works it out without this program.

use std::collections::BTreeMap;

use serde::Serialize;

use super::at_table::TOSS_UP;
use super::question::{
    Counted, MOST_OPEN_SIDES, USUAL_OPEN_SIDES, most_tiles_left, must_herd_if_enclosed,
};
use super::{Question, scope};
use crate::analysis::flocks::{FIGURES, flocks_score_nothing, most_geese, rules_in_words};
use crate::bots::flock_rule::{Linear, Model};
use crate::carcassonne::Carcassonne;
use crate::carcassonne::bag::{MAX_TOKEN, Token, Tokens};
use crate::game::{Configurable, MAX_PLAYERS};
use crate::input::InputError;
use crate::stats::Confidence;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Adviser<'a> {
    /// The tokens of the full bag by their sheep, the wolves first.
    pub(crate) bag: Vec<u8>,
    sheep_points: f64,
    geese_points: f64,
    scores_nothing: bool,
    must_herd_if_enclosed: bool,
    usual_open_sides: u32,
    toss_up: f64,
    margin: &'a Linear,
    /// `None` in a game that the fit is not for.
    win: Option<&'a Linear>,
    /// The half-width of an interval, in standard errors.
    errors: f64,
    /// By the key of a figure: its name, and the least and most that the fit has seen.
    seen: BTreeMap<&'static str, (&'static str, Option<[i32; 2]>)>,
    /// At first: the player's own, those of rivals on the same field, and those on other fields.
    tokens: [Vec<Token>; 3],
    #[serde(skip)]
    pub(crate) counts: Counts,
    /// The game and the fit, a sentence each.
    #[serde(skip)]
    pub(crate) about: Vec<String>,
    #[serde(skip)]
    pub(crate) other_game: Option<String>,
}

#[derive(Debug)]
pub(crate) struct Counts {
    pub(crate) tiles_left: Count,
    pub(crate) open_sides: Count,
    pub(crate) geese: Count,
    pub(crate) players: Count,
    pub(crate) sharers: Count,
}

/// A number that the player sets.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Count {
    pub(crate) first: u32,
    pub(crate) least: u32,
    pub(crate) most: u32,
}

impl Question {
    /// It opens at this position, as far as that is given.
    pub(crate) fn adviser<'a>(
        &self,
        game: &Carcassonne,
        model: &'a Model,
    ) -> Result<Adviser<'a>, InputError> {
        let Counted { situation, tokens } = self.counted(game)?;
        let full = Tokens::full_bag(&game.rules);
        let seats = MAX_PLAYERS as u32;
        let count = |first, least, most| Count { first, least, most };
        let seen = FIGURES
            .iter()
            .map(|figure| (figure.key, (figure.label, model.seen.get(figure.key).copied())));
        let fit = format!(
            "Fitted on {}. Intervals (95%) cover the noise of those games, not what the formula \
             leaves out. The advice plays for margin, whatever the score.",
            model.fitted_on
        );
        Ok(Adviser {
            bag: (0..=MAX_TOKEN as Token).map(|token| full.count(token)).collect(),
            sheep_points: situation.flock.sheep_points,
            geese_points: situation.flock.geese_points,
            scores_nothing: flocks_score_nothing(game),
            must_herd_if_enclosed: must_herd_if_enclosed(game),
            usual_open_sides: USUAL_OPEN_SIDES,
            toss_up: TOSS_UP,
            margin: &model.margin,
            win: (scope::is_fitted_game(game, model) != Some(false)).then_some(&model.win),
            errors: Confidence::SINGLE.normal(),
            seen: seen.collect(),
            tokens,
            counts: Counts {
                tiles_left: count(situation.tiles_left, 0, most_tiles_left(game)),
                open_sides: count(situation.open_sides, 0, MOST_OPEN_SIDES),
                geese: count(situation.flock.geese, 0, most_geese(game)),
                players: count(situation.players, 2, seats),
                sharers: count(situation.sharers.max(1), 1, seats - 1),
            },
            about: [vec![format!("For {}", rules_in_words(game)), fit], game.caveats()].concat(),
            other_game: scope::other_game(game, model),
        })
    }
}
