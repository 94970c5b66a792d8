//! Rates a move by playing the rest of the turn on copies, and valuing the positions that result.

use super::claims::Viewpoint;
use super::inputs::{FLOCK_KEPT, Inputs};
use super::shortlist::{self, Limits};
use super::{Effort, Learned};
use crate::bots::carcassonne::Heuristic;
use crate::bots::carcassonne::flock_rule::{FlockRule, Style};
use crate::bots::{Describer, Evaluator, Rated, new_state};
use crate::carcassonne::bag::{Token, Tokens, WOLF};
use crate::carcassonne::moves::Drawn;
use crate::carcassonne::state::Step;
use crate::carcassonne::{Carcassonne, Draw, Move, State};
use crate::game::{BySeat, Game, Seat};
use crate::network::Inference;

/// How closely the rest of a turn is looked at.
#[derive(Clone, Copy, PartialEq)]
enum Detail {
    /// After a placement: the likeliest figure moves, the flock choice of the hand-written rule,
    /// and one token that stands for the whole bag.
    Rough,
    /// After a figure or another action: both flock choices, with one token for all sheep, and a wolf.
    Figure,
    /// After a flock choice: each kind of token, and the likeliest figure move.
    Flock,
}

pub(super) struct TurnSearch {
    effort: Effort,
    /// Whether it chooses between growing and herding by their values.
    weighs_flocks: bool,
    /// It puts the moves in order, so that only the likely ones are played.
    heuristic: Heuristic,
    inputs: Inputs,
    inference: Inference,
    /// The seat whose moves are being rated, and how closely.
    seat: Seat,
    detail: Detail,
    /// The seat as which the network sees the positions.
    viewer: Seat,
    /// Scratch space.
    states: Vec<Box<State>>,
    lists: Vec<Vec<Rated<Move>>>,
    /// The likely placements of the tiles of a hand, each with its tile's place.
    picks: Vec<(usize, Rated<Move>)>,
}

/// The token nearest to the mean of those that are no wolf.
fn usual_token(tokens: Tokens) -> Token {
    let count = tokens.len() - u32::from(tokens.count(WOLF));
    let others = tokens.kinds().map(|(token, _)| token).filter(|&token| token != WOLF);
    others.min_by_key(|&token| (u32::from(token) * count).abs_diff(tokens.sheep())).unwrap_or(WOLF)
}

/// The network knows best the seat that has just moved, and of two players that tells all.
fn best_known(game: &Carcassonne, state: &State, seat: Seat) -> Seat {
    let turn = &state.turn;
    let is_new_turn = turn.step == Step::Ransom && !turn.expanded.is_second_tile;
    match game.players() {
        2 if is_new_turn => turn.owner.next(2),
        2 => turn.owner,
        _ => seat,
    }
}

impl TurnSearch {
    pub(super) fn new(game: &Carcassonne, learned: &Learned<Carcassonne>, style: &Style) -> Self {
        let (effort, weights) = &learned.picking;
        Self {
            effort: effort.clone(),
            weighs_flocks: style.flock == FlockRule::Value,
            heuristic: Heuristic::new(game, weights, &style.without_values()),
            inputs: Inputs::new(game),
            inference: Inference::new(learned.network.clone()),
            seat: Seat::FIRST,
            detail: Detail::Rough,
            viewer: Seat::FIRST,
            states: Vec::new(),
            lists: Vec::new(),
            picks: Vec::new(),
        }
    }

    fn rate_placements(&mut self, game: &Carcassonne, state: &State, rated: &mut [Rated<Move>]) {
        if state.turn.listed > 0 {
            // A fresh tile is not a position that the network knows.
            return;
        }
        let window = self.effort.placement_window.into();
        let near = shortlist::best_few(rated, self.effort.placements.into(), window);
        let (tried, others) = rated.split_at_mut(near);
        let [Rated { gain: best, .. }, .., Rated { gain: last_tried, .. }] = *tried else { return };
        // The likeliest comes last, so that its layout is at hand for the figure.
        for placement in tried.iter_mut().rev() {
            placement.gain = self.placement_value(game, state, placement, best);
        }
        Rated::rank_below(tried, last_tried, others);
    }

    /// For the figure, and for each decision of an expansion.
    fn rate_actions(&mut self, game: &Carcassonne, state: &State, rated: &mut [Rated<Move>]) {
        let window = f32::from(self.effort.action_window);
        let figures = usize::from(self.effort.figures);
        let limits = Limits {
            window,
            wider_window: 2.0 * window,
            most: if game.deck.is_expanded { figures + 2 } else { usize::MAX },
            most_alike: figures.div_ceil(2),
            has_ordinary: true,
        };
        let near = shortlist::actions(rated, limits);
        let (tried, others) = rated.split_at_mut(near);
        let [Rated { gain: best, .. }, _, ..] = *tried else { return };
        let step = state.turn.step;
        let blend = if step == Step::Figure { 0.0 } else { self.effort.blend };
        for option in &mut *tried {
            option.gain = self.after(game, state, option.choice) + blend * (option.gain - best);
        }
        let ceiling = others.iter().map(|other| other.gain).fold(f32::MIN, f32::max);
        Rated::rank_below(tried, ceiling, others);
    }

    /// Each of the likelier tiles is worth the best of its likeliest placements. A tile is tried
    /// further behind than a placement is, since the weights save none for later.
    fn rate_picks(&mut self, game: &Carcassonne, state: &State, rated: &mut Vec<Rated<Move>>) {
        let window = f32::from(self.effort.placement_window);
        let most = usize::from(self.effort.placements).div_ceil(2);
        let mut picks = std::mem::take(&mut self.picks);
        self.heuristic.rate_picks(game, state, rated, &mut |tile, placements| {
            // A fresh tile is not a position that the network knows.
            if placements.iter().all(|placement| placement.choice != Move::Discard) {
                let near = shortlist::best_few(placements, most, window);
                picks.extend(placements[..near].iter().map(|&placement| (tile, placement)));
            }
        });
        let best = Rated::best(rated).gain;
        let is_known = picks.iter().any(|(_, placement)| placement.gain == best);
        picks.retain(|&(tile, Rated { gain, .. })| {
            gain >= best - if gain == rated[tile].gain { 3.0 * window } else { window }
        });
        let tiles = picks.chunk_by(|a, b| a.0 == b.0);
        if is_known && tiles.clone().count() > 1 {
            let mut picked = self.states.pop().unwrap_or_else(|| new_state(game));
            let mut tried = 0;
            for placements in tiles {
                rated.swap(tried, placements[0].0);
                picked.as_mut().clone_from(state);
                game.play(&mut picked, rated[tried].choice);
                let value =
                    |(_, placement): &(_, _)| self.placement_value(game, &picked, placement, best);
                rated[tried].gain = placements.iter().map(value).fold(f32::MIN, f32::max);
                tried += 1;
            }
            self.states.push(picked);
            let (tried, others) = rated.split_at_mut(tried);
            Rated::rank_below(tried, best, others);
        }
        picks.clear();
        self.picks = picks;
    }

    /// The network's value, blended with how far the placement is rated below the `best`.
    fn placement_value(
        &mut self,
        game: &Carcassonne,
        state: &State,
        placement: &Rated<Move>,
        best: f32,
    ) -> f32 {
        self.after(game, state, placement.choice) + self.effort.blend * (placement.gain - best)
    }

    /// Fills `rated` with the moves worth trying, at a later decision of the turn.
    fn list(&mut self, game: &Carcassonne, state: &State, rated: &mut Vec<Rated<Move>>) {
        if state.turn.step == Step::Flock && self.weighs_flocks && self.detail != Detail::Rough {
            rated.clear();
            rated.extend([Move::Herd, Move::Grow].map(|choice| Rated { choice, gain: 0.0 }));
            return;
        }
        self.heuristic.rate(game, state, rated);
        let window = f32::from(self.effort.figure_window);
        let has_choice = state.turn.step == Step::Figure && self.detail == Detail::Rough;
        let most = if has_choice { self.effort.figures.into() } else { 1 };
        let limits =
            Limits { window, wider_window: window, most, most_alike: 1, has_ordinary: false };
        let near = if most > 1 {
            shortlist::actions(rated, limits)
        } else {
            shortlist::best_few(rated, 1, 0.0)
        };
        rated.truncate(near);
    }

    fn after(&mut self, game: &Carcassonne, state: &State, choice: Move) -> f32 {
        self.on_copy(game, state, |copy| game.play(copy, choice))
    }

    /// The value of `state` once `change` has been made to it.
    fn on_copy(
        &mut self,
        game: &Carcassonne,
        state: &State,
        change: impl FnOnce(&mut State),
    ) -> f32 {
        let mut copy = self.states.pop().unwrap_or_else(|| new_state(game));
        copy.as_mut().clone_from(state);
        change(&mut copy);
        let value = self.finish_turn(game, &mut copy);
        self.states.push(copy);
        value
    }

    /// The margin that the best end of the turn promises. It uses `state` up.
    fn finish_turn(&mut self, game: &Carcassonne, state: &mut State) -> f32 {
        match state.turn.step {
            Step::Over => {
                let margin = game.outcome(state).scaled_margin(self.seat, game.players());
                margin as f32 / (game.players() - 1) as f32
            }
            Step::Ransom | Step::DrawTile | Step::Pick | Step::Lay => {
                let margin = self.value(game, state, self.viewer);
                if self.viewer == self.seat { margin } else { -margin }
            }
            Step::Bury => {
                // The state does not say which tile lies under a hill, so any will do.
                game.resolve(state, Draw(Drawn::Buried(state.turn.drawn)));
                self.finish_turn(game, state)
            }
            Step::DrawAnimal | Step::DrawLastAnimal => {
                game.resolve(state, Draw(Drawn::Animal(usual_token(state.expanded.animals))));
                self.finish_turn(game, state)
            }
            Step::DrawToken => self.drawing_a_token(game, state),
            Step::Flock
            | Step::Figure
            | Step::Bridge
            | Step::Portal
            | Step::Capture
            | Step::Exchange
            | Step::Dragon
            | Step::Castle => {
                let mut options = self.lists.pop().unwrap_or_default();
                self.list(game, state, &mut options);
                let (last, others) = options.split_last().expect("there is always a move");
                let tried = others.iter().map(|option| self.after(game, state, option.choice));
                let best = tried.fold(f32::MIN, f32::max);
                game.play(state, last.choice);
                self.lists.push(options);
                best.max(self.finish_turn(game, state))
            }
        }
    }

    fn drawing(&mut self, game: &Carcassonne, state: &State, token: Token) -> f32 {
        self.on_copy(game, state, |copy| game.resolve(copy, Draw(Drawn::Token(token))))
    }

    fn drawing_a_token(&mut self, game: &Carcassonne, state: &mut State) -> f32 {
        let bag = state.bag;
        let tokens = bag.len() as f32;
        let wolves = f32::from(bag.count(WOLF));
        if self.detail == Detail::Flock || wolves == tokens {
            let each = |(token, count)| f32::from(count) * self.drawing(game, state, token);
            return bag.kinds().map(each).sum::<f32>() / tokens;
        }
        // The token nearest to the mean stands for all the sheep.
        let mean = bag.sheep() as f32 / (tokens - wolves);
        let short = |token: &Token| mean - f32::from(*token);
        let usual = usual_token(bag);

        let field = state.field_of(state.turn.owner).unwrap_or_default();
        let share = Viewpoint::new(self.seat, game.players()).share(field.shepherds());
        let kept = if state.tiles_left() < game.players() { 0.0 } else { FLOCK_KEPT };
        let a_sheep = kept * share * game.rules.sheep_points as f32;
        let at_stake = a_sheep * (state.sheep_on(field) as f32 + mean);

        let tries_wolf = self.detail == Detail::Figure && wolves > 0.0;
        let wolf = tries_wolf.then(|| self.drawing(game, state, WOLF));
        game.resolve(state, Draw(Drawn::Token(usual)));
        let sheep = self.finish_turn(game, state) + short(&usual) * a_sheep;
        sheep + wolves / tokens * wolf.map_or(-at_stake, |wolf| wolf - sheep)
    }

    fn value(&mut self, game: &Carcassonne, state: &State, seat: Seat) -> f32 {
        self.inference.value(game.cpu, self.inputs.describe(game, state, seat))
    }
}

impl Evaluator<Carcassonne> for TurnSearch {
    fn rate(&mut self, game: &Carcassonne, state: &State, rated: &mut Vec<Rated<Move>>) {
        self.seat = state.turn.seat;
        self.viewer = best_known(game, state, self.seat);
        self.detail = match state.turn.step {
            Step::Flock => Detail::Flock,
            Step::Pick | Step::Lay => Detail::Rough,
            _ => Detail::Figure,
        };
        match state.turn.step {
            Step::Pick => self.rate_picks(game, state, rated),
            Step::Lay => {
                self.heuristic.rate(game, state, rated);
                self.rate_placements(game, state, rated);
            }
            Step::Flock => {
                self.list(game, state, rated);
                if self.weighs_flocks {
                    for option in rated {
                        option.gain = self.after(game, state, option.choice);
                    }
                }
            }
            _ => {
                self.heuristic.rate(game, state, rated);
                self.rate_actions(game, state, rated);
            }
        }
    }

    fn forecast(&mut self, game: &Carcassonne, state: &State) -> BySeat<f32> {
        let players = game.players();
        let mut points = BySeat::default();
        let moves_again = state.turn.expanded.is_second_tile;
        for seat in Seat::all(players) {
            if players > 2 {
                points[seat] = self.value(game, state, seat) * (1.0 - 1.0 / players as f32);
            } else if (seat == state.turn.owner) == moves_again {
                points[seat] = self.value(game, state, seat);
            }
        }
        points
    }
}
