//! All that advice at the table depends on, for a page that works it out without this program.

use std::collections::BTreeMap;

use serde::Serialize;

use super::at_table::TOSS_UP;
use super::question::{
    Counted, MOST_LEAD, MOST_OPEN_SIDES, most_tiles_left, must_herd_if_enclosed, usual_open_sides,
};
use super::{Question, scope};
use crate::analysis::flocks::{FIGURES, flocks_score_nothing, most_geese, rules_in_words};
use crate::bots::flock_rule::{Linear, Model};
use crate::carcassonne::Carcassonne;
use crate::carcassonne::bag::{MAX_TOKEN, Token, Tokens};
use crate::game::Configurable;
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
    margin: Halved<'a>,
    win: Halved<'a>,
    swing: f64,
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
    pub(crate) unknown_tiles: Option<String>,
}

/// A [`Linear`] with only the lower triangle of its covariance.
#[derive(Serialize)]
struct Halved<'a> {
    weights: &'a [f64],
    covariance: Vec<&'a [f64]>,
    error: f64,
}

impl<'a> Halved<'a> {
    fn new(fit: &'a Linear) -> Self {
        let covariance = fit.covariance.iter().enumerate().map(|(at, row)| &row[..=at]).collect();
        Self { weights: &fit.weights, covariance, error: fit.error.unwrap_or(0.0) }
    }
}

#[derive(Debug)]
pub(crate) struct Counts {
    pub(crate) tiles_left: Count,
    pub(crate) open_sides: Count,
    pub(crate) geese: Count,
    pub(crate) players: Count,
    pub(crate) sharers: Count,
    pub(crate) other_flocks: Count,
    pub(crate) lead: Count,
}

/// A number that the player sets.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Count {
    pub(crate) first: i32,
    pub(crate) least: i32,
    pub(crate) most: i32,
}

impl Question {
    /// It opens at this position, as far as that is given.
    pub(crate) fn adviser<'a>(
        &self,
        game: &Carcassonne,
        model: &'a Model,
    ) -> Result<Adviser<'a>, InputError> {
        let Counted { situation, tokens } = self.counted(game, model)?;
        let full = Tokens::full_bag(&game.rules);
        let (least_seats, seats) = scope::players_served(game, model).into_inner();
        let count =
            |first: u32, least, most: u32| Count { first: first as i32, least, most: most as i32 };
        let rivals = seats.unsigned_abs() - 1;
        let other_flocks = situation.players - 1 - situation.sharers - situation.waiting;
        let seen = FIGURES
            .iter()
            .map(|figure| (figure.key, (figure.label, model.seen.get(figure.key).copied())));
        let fit = format!("Fitted {}", scope::source(model));
        Ok(Adviser {
            bag: (0..=MAX_TOKEN as Token).map(|token| full.count(token)).collect(),
            sheep_points: situation.flock.sheep_points,
            geese_points: situation.flock.geese_points,
            scores_nothing: flocks_score_nothing(game),
            must_herd_if_enclosed: must_herd_if_enclosed(game),
            usual_open_sides: usual_open_sides(game, model, situation.tiles_left),
            toss_up: TOSS_UP,
            margin: Halved::new(&model.margin),
            win: Halved::new(&model.win),
            swing: model.swing,
            errors: Confidence::SINGLE.normal(),
            seen: seen.collect(),
            tokens,
            counts: Counts {
                tiles_left: count(situation.tiles_left, 0, most_tiles_left(game)),
                open_sides: count(situation.open_sides, 0, MOST_OPEN_SIDES),
                geese: count(situation.flock.geese, 0, most_geese(game)),
                players: count(situation.players, least_seats, rivals + 1),
                sharers: count(situation.sharers.max(1), 1, rivals),
                other_flocks: count(other_flocks.max(1), 1, rivals),
                lead: Count { first: situation.lead, least: -MOST_LEAD, most: MOST_LEAD },
            },
            about: [vec![format!("For {}", rules_in_words(game)), fit], game.caveats()].concat(),
            unknown_tiles: scope::unknown_tiles(game, model),
        })
    }
}
