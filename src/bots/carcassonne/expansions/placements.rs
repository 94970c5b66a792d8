//! Corrects the ratings of the likeliest placements for the expansions, and rates those that need
//! a bridge.

use std::mem::take;

use super::actions::Passing;
use super::trials::Look;
use crate::bots::Rated;
use crate::bots::carcassonne::Heuristic;
use crate::carcassonne::figures::FigureKind;
use crate::carcassonne::state::Step;
use crate::carcassonne::tiles::Mark;
use crate::carcassonne::{Carcassonne, Move, State};
use crate::game::Game;
use crate::grid::{Segment, Slot};

/// The most placements that are tried, and the most that need a bridge.
const MOST_TRIED: usize = 16;
const MOST_BRIDGED: usize = 3;

/// A placement with its direct rating.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub(crate) choice: Move,
    pub(crate) slot: Slot,
    /// Including `figure`, the gain from the best figure that has a direct rating.
    pub(crate) gain: f32,
    pub(crate) figure: f32,
    /// Whether it finishes a city or a road.
    pub(crate) closes: bool,
}

/// Whether any tile in this open cell becomes part of the city or road with this root.
fn faces(state: &State, slot: Slot, root: Segment) -> bool {
    let mut borders = state
        .board
        .opening(slot)
        .touching()
        .iter()
        .map(|side| state.board.facing(slot)[side.index()]);
    borders.any(|border| {
        [border.middle(), border.half(1)]
            .into_iter()
            .any(|segment| state.features.root(segment) == root)
    })
}

impl Heuristic {
    /// Takes over where `rate_placements` has stopped.
    pub(in crate::bots::carcassonne) fn try_placements(
        &mut self,
        game: &Carcassonne,
        state: &State,
        rated: &mut Vec<Rated<Move>>,
    ) {
        let bridged = self.likeliest_bridged(state);
        let cost = self.survey.prices.meeple_cost;
        let mut placements = take(&mut self.placements);
        placements.sort_by(|a, b| b.gain.total_cmp(&a.gain));
        let marks = game.deck.face(state.turn.drawn.turned(0)).marks;
        let is_telling =
            [Mark::Volcano, Mark::Princess, Mark::Circus].iter().any(|&mark| marks.has(mark));
        let builder = state.figures.find(state.turn.seat, FigureKind::Builder);
        let builder = builder
            .and_then(|builder| state.figures[builder].segment())
            .map(|segment| state.features.root(segment));
        let mut tried = 0;
        let trials = usize::from(self.expectations.weights.trials);
        placements.retain(|placement| {
            let is_likely = is_telling
                || placement.closes
                || builder.is_some_and(|root| faces(state, placement.slot, root));
            let is_tried = tried < trials || is_likely && tried < MOST_TRIED;
            if is_tried {
                let gain = placement.gain + self.correction(game, state, placement, cost);
                rated.push(Rated { choice: placement.choice, gain });
                tried += 1;
            }
            !is_tried
        });
        // The others keep their order, below all that were tried.
        let worst = rated.iter().map(|option| option.gain).fold(f32::MAX, f32::min);
        let shift = placements.first().map_or(0.0, |next| worst - next.gain - 1.0);
        rated.extend(
            placements
                .drain(..)
                .map(|placement| Rated { choice: placement.choice, gain: placement.gain + shift }),
        );
        self.placements = placements;
        self.try_bridged(game, state, bridged.into_iter().flatten(), rated);
    }

    /// What the expansions add to a placement, with any better action that it allows on or near it.
    fn correction(
        &mut self,
        game: &Carcassonne,
        state: &State,
        placement: &Placement,
        cost: f32,
    ) -> f32 {
        self.on_copy(game, state, |bot, copy| {
            game.play(copy, placement.choice);
            Self::reach_the_figure(game, copy);
            let mut best = placement.figure;
            let mut passing = Passing::default();
            if copy.turn.step == Step::Figure {
                bot.with_moves(game, copy, |bot, moves| {
                    let is_near = |choice: &&Move| {
                        matches!(
                            choice,
                            Move::Builder(_)
                                | Move::Pig(_)
                                | Move::Barn(_)
                                | Move::Princess(_)
                                | Move::Acrobat(_)
                        )
                    };
                    let gains = moves.iter().filter(is_near).filter_map(|&choice| {
                        bot.try_action(game, copy, (choice, cost), &mut passing)
                    });
                    best = gains.fold(best, f32::max);
                });
            }
            let points = bot.finish_turn(game, copy, Look::Expansions);
            best - placement.figure + bot.margin(game, &points, state.turn.seat)
        })
    }

    /// Of the placements that need a bridge, those in the cells that the mover most wants filled.
    fn likeliest_bridged(&mut self, state: &State) -> [Option<Move>; MOST_BRIDGED] {
        let wanted =
            |&(slot, _): &(Slot, u8)| self.survey.stakes[slot.index()].levers.iter().sum::<f32>();
        self.bridged.retain(|placement| wanted(placement) > 0.0 && !self.style.avoid.has_bridges());
        self.bridged.sort_by(|a, b| wanted(b).total_cmp(&wanted(a)));
        let lay = |(slot, rotation)| Move::Lay { cell: state.board.opening(slot).cell, rotation };
        let mut likeliest = self.bridged.drain(..).map(lay);
        std::array::from_fn(|_| likeliest.next())
    }

    /// Each is set against the best placement without a bridge, or else against a fresh tile.
    fn try_bridged(
        &mut self,
        game: &Carcassonne,
        state: &State,
        bridged: impl Iterator<Item = Move>,
        rated: &mut Vec<Rated<Move>>,
    ) {
        if rated.is_empty() {
            rated.push(Rated { choice: Move::Discard, gain: 0.0 });
        }
        let best = Rated::best(rated);
        let mut otherwise = None;
        for choice in bridged {
            let otherwise =
                *otherwise.get_or_insert_with(|| self.whole_turn(game, state, best.choice));
            rated.push(Rated {
                choice,
                gain: best.gain + self.whole_turn(game, state, choice) - otherwise,
            });
        }
    }

    /// The placements of a tile that fits only with a bridge are rated against discarding it. Adding
    /// this makes them comparable with those of other tiles, for which it is 0.
    pub(in crate::bots::carcassonne) fn worth_of_discard(
        &mut self,
        game: &Carcassonne,
        state: &State,
    ) -> f32 {
        if state.turn.listed == 0 {
            return 0.0;
        }
        let points = self.points(game, state, Look::Expansions);
        self.expectations.weights.second_tile + self.margin(game, &points, state.turn.seat)
    }

    /// The mover's margin after a placement and the best action.
    fn whole_turn(&mut self, game: &Carcassonne, state: &State, choice: Move) -> f32 {
        self.on_copy(game, state, |bot, copy| {
            game.play(copy, choice);
            Self::reach_the_figure(game, copy);
            let action = if copy.turn.step == Step::Figure {
                bot.best_gain(game, copy)
            } else if choice == Move::Discard {
                bot.expectations.weights.second_tile
            } else {
                0.0
            };
            let points = bot.finish_turn(game, copy, Look::Whole);
            action + bot.margin(game, &points, state.turn.seat)
        })
    }
}
