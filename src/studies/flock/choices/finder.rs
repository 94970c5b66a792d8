//! Finds the positions in which a choice around a flock can be made.

use super::Choice;
use crate::analysis::flocks::{FIGURES, SHEEP, TURNS};
use crate::bots::{Evaluator, Rated};
use crate::carcassonne::state::Step;
use crate::carcassonne::{Carcassonne, Move, State};
use crate::game::Game;
use crate::studies::flock::forks::{Group, Parting};
use crate::studies::flock::study::Bot;

/// A lead or a lag in sheep that sets one joined flock apart from the other.
const CLEARLY_MORE: u32 = 3;

/// The best move that makes a choice, and the best that does not.
pub(crate) struct Opening {
    pub(super) choice: Choice,
    pub(super) band: usize,
    pub(super) taking: Move,
    pub(super) leaving: Move,
}

impl Opening {
    /// `None` if only whole games can measure it.
    pub(crate) fn fork(&self) -> Option<(Group, Parting)> {
        Some((self.choice.group()?, Parting::Moves { taking: self.taking, leaving: self.leaving }))
    }
}

pub(crate) struct Finder<'a> {
    game: &'a Carcassonne,
    evaluator: Box<dyn Evaluator<Carcassonne>>,
    rated: Vec<Rated<Move>>,
}

impl<'a> Finder<'a> {
    pub(crate) fn new(game: &'a Carcassonne, bot: &Bot) -> Self {
        Self { game, evaluator: bot.evaluator(game), rated: Vec::new() }
    }

    /// Best first.
    fn ranked(&mut self, state: &State) -> impl Iterator<Item = Move> + Clone {
        self.evaluator.rate(self.game, state, &mut self.rated);
        Rated::best_first(&mut self.rated);
        self.rated.iter().map(|rated| rated.choice)
    }

    pub(super) fn placing(&mut self, state: &State) -> Option<Opening> {
        if state.turn.step != Step::Figure {
            return None;
        }
        let turns = state.tiles_left() / self.game.players();
        let is_shepherd = |choice: &Move| matches!(choice, Move::Shepherd(_));
        let mut ranked = self.ranked(state);
        Some(Opening {
            choice: Choice::Placing,
            band: FIGURES[TURNS].band(turns as i32),
            taking: ranked.clone().find(is_shepherd)?,
            leaving: ranked.find(|choice| !is_shepherd(choice))?,
        })
    }

    /// For a flock that is alone on an open field.
    fn laying(&mut self, state: &State, choice: Choice) -> Option<Opening> {
        let game = self.game;
        let seat = state.turn.seat;
        let field = state
            .field_of(seat)
            .filter(|_| state.turn.step == Step::Lay)
            .filter(|field| !field.is_closed() && field.shepherds().len() == 1)?;
        let own = state.sheep_on(field);
        let effect = |placement| {
            let mut after = state.clone();
            game.play(&mut after, placement);
            match after.field_of(seat).filter(|field| !field.is_closed()) {
                None => Some((Choice::Enclosing, FIGURES[SHEEP].band(own as i32))),
                Some(field) if field.shepherds().len() > 1 => {
                    let theirs = after.sheep_on(field) - own;
                    let steps = [theirs + CLEARLY_MORE > own, theirs >= own + CLEARLY_MORE];
                    Some((Choice::Joining, steps.map(usize::from).iter().sum()))
                }
                Some(_) => None,
            }
        };
        let mut ranked = self.ranked(state);
        let (taking, band) = ranked.clone().find_map(|placement| {
            effect(placement)
                .filter(|effect| effect.0 == choice)
                .map(|effect| (placement, effect.1))
        })?;
        Some(Opening {
            choice,
            band,
            taking,
            leaving: ranked.find(|&other| effect(other).is_none())?,
        })
    }

    /// Joining and enclosing.
    pub(crate) fn layings(&mut self, state: &State) -> impl Iterator<Item = Opening> + use<> {
        let choices = [Choice::Joining, Choice::Enclosing];
        choices.map(|choice| self.laying(state, choice)).into_iter().flatten()
    }
}
