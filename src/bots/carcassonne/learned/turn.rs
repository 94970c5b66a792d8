//! Rates a move by playing the rest of the turn on copies, and valuing the positions that result.

use std::hint::select_unpredictable;

use super::inputs::{FLOCK_KEPT, Inputs};
use super::{Effort, Learned};
use crate::bots::carcassonne::Heuristic;
use crate::bots::carcassonne::expansions::{new_state, stand_in_draw};
use crate::bots::carcassonne::flock_rule::{FlockRule, Style};
use crate::bots::{Describer, Evaluated, Evaluator, Rated};
use crate::carcassonne::bag::{Token, WOLF};
use crate::carcassonne::moves::Drawn;
use crate::carcassonne::state::Step;
use crate::carcassonne::{Carcassonne, Draw, Move, State};
use crate::game::{BySeat, Game, Seat};
use crate::network::Inference;

/// With expansions a turn may have dozens of actions, of which so many are tried.
const MOST_ACTIONS: usize = 6;

/// How closely the rest of a turn is looked at.
#[derive(Clone, Copy, PartialEq)]
enum Detail {
    /// After a placement: the likeliest figure moves, the flock choice of the hand-written rule,
    /// and one token that stands for the whole bag.
    Rough,
    /// After a figure move: both flock choices, with one token for all sheep, and a wolf.
    Figure,
    /// After a flock choice: each kind of token, and the likeliest figure move.
    Flock,
    /// After a move of any other decision.
    Other,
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
    /// Whether the layout is that of the tiles in the positions being tried.
    has_layout: bool,
    /// Scratch space.
    states: Vec<Box<State>>,
    lists: Vec<Vec<Rated<Move>>>,
}

/// Moves the best `count` to the front, in order.
fn bring_forward(rated: &mut [Rated<Move>], count: usize) {
    for first in 0..count {
        let mut best = (first, rated[first].gain);
        for (at, other) in rated.iter().enumerate().skip(first) {
            best = select_unpredictable(other.gain > best.1, (at, other.gain), best);
        }
        rated.swap(first, best.0);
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
            inference: Inference::new(game.playing_network(&learned.network).clone()),
            seat: Seat::FIRST,
            detail: Detail::Rough,
            has_layout: false,
            states: Vec::new(),
            lists: Vec::new(),
        }
    }

    fn rate_placements(&mut self, game: &Carcassonne, state: &State, rated: &mut [Rated<Move>]) {
        if state.turn.listed > 0 {
            // A fresh tile is not a position that the network knows.
            return;
        }
        let most = rated.len().min(self.effort.placements.into());
        bring_forward(rated, most);
        let least = rated[0].gain - f32::from(self.effort.placement_window);
        let near = rated[..most].iter().take_while(|option| option.gain >= least).count();
        let (tried, others) = rated.split_at_mut(near);
        let [Rated { gain: best, .. }, .., Rated { gain: last_tried, .. }] = *tried else { return };
        for placement in &mut *tried {
            placement.gain = self.placement_value(game, state, placement, best);
        }
        Rated::rank_below(tried, last_tried, others);
    }

    fn rate_figures(&mut self, game: &Carcassonne, state: &State, rated: &mut [Rated<Move>]) {
        let top = Rated::best(rated).gain;
        let window = f32::from(self.effort.action_window);
        let mut near = 0;
        for at in 0..rated.len() {
            // The network seldom wants no figure where the weights want one.
            let window = if rated[at].choice == Move::NoFigure { window / 2.0 } else { window };
            if rated[at].gain >= top - window {
                rated.swap(near, at);
                near += 1;
            }
        }
        if near > 1 {
            let (tried, others) = rated.split_at_mut(near);
            tried
                .iter_mut()
                .for_each(|option| option.gain = self.after(game, state, option.choice));
            Rated::rank_below(tried, top - window / 2.0, others);
        }
    }

    /// Each of the likelier tiles is worth the best of its likeliest placements.
    fn rate_picks(&mut self, game: &Carcassonne, state: &State, rated: &mut [Rated<Move>]) {
        Rated::best_first(rated);
        let least = rated[0].gain - f32::from(self.effort.placement_window);
        let mut picked = self.states.pop().unwrap_or_else(|| new_state(game));
        let mut pick = |choice| {
            picked.as_mut().clone_from(state);
            game.play(&mut picked, choice);
            // A fresh tile is not a position that the network knows.
            picked.turn.step == Step::Lay && picked.turn.listed == 0
        };
        let near =
            rated.iter().take_while(|option| option.gain >= least && pick(option.choice)).count();
        let (tried, others) = rated.split_at_mut(near);
        if let [Rated { gain: best, .. }, .., Rated { gain: last_tried, .. }] = *tried {
            let mut placements = self.lists.pop().unwrap_or_default();
            for tile in &mut *tried {
                picked.as_mut().clone_from(state);
                game.play(&mut picked, tile.choice);
                self.heuristic.rate(game, &picked, &mut placements);
                let most = placements.len().min(self.effort.placements.into());
                bring_forward(&mut placements, most);
                let likely =
                    placements[..most].iter().take_while(|placement| placement.gain >= least);
                let value =
                    |placement: &Rated<Move>| self.placement_value(game, &picked, placement, best);
                tile.gain = likely.map(value).fold(f32::MIN, f32::max);
            }
            self.lists.push(placements);
            Rated::rank_below(tried, last_tried, others);
        }
        self.states.push(picked);
    }

    /// The network's value, blended with how far the placement is rated below the `best`.
    fn placement_value(
        &mut self,
        game: &Carcassonne,
        state: &State,
        placement: &Rated<Move>,
        best: f32,
    ) -> f32 {
        self.has_layout = false;
        self.after(game, state, placement.choice) + self.effort.blend * (placement.gain - best)
    }

    /// Fills `rated` with the moves worth trying.
    fn list(&mut self, game: &Carcassonne, state: &State, rated: &mut Vec<Rated<Move>>) {
        if state.turn.step == Step::Flock && self.weighs_flocks && self.detail != Detail::Rough {
            rated.clear();
            rated.extend([Move::Herd, Move::Grow].map(|choice| Rated { choice, gain: 0.0 }));
            return;
        }
        self.heuristic.rate(game, state, rated);
        let step = state.turn.step;
        if !matches!(step, Step::Pick | Step::Lay | Step::Flock | Step::Figure) {
            // The network has a say in what the owner captures or fortifies, and in no more.
            let has_say =
                matches!(step, Step::Capture | Step::Castle) && state.turn.seat == state.turn.owner;
            Rated::best_first(rated);
            rated.truncate(if has_say && self.detail == Detail::Other { MOST_ACTIONS } else { 1 });
        } else if step == Step::Figure && self.detail == Detail::Figure && game.deck.is_expanded {
            Rated::best_first(rated);
            rated.truncate(MOST_ACTIONS);
        } else if step == Step::Figure && self.detail != Detail::Figure {
            Rated::best_first(rated);
            let most = if self.detail == Detail::Rough { self.effort.figures } else { 1 };
            rated.truncate(most.into());
            let least = rated[0].gain - f32::from(self.effort.figure_window);
            rated.retain(|option| option.gain >= least);
        }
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
                self.value(game, state, self.seat)
            }
            Step::Bury | Step::DrawAnimal | Step::DrawLastAnimal => {
                game.resolve(state, stand_in_draw(state));
                self.finish_turn(game, state)
            }
            Step::DrawToken => self.drawing_a_token(game, state),
            Step::Dragon => {
                let losses = self.heuristic.expectations.losses_to_a_walk(game, state);
                game.end_walk(state, None);
                self.finish_turn(game, state) - self.heuristic.margin(game, &losses, self.seat)
            }
            Step::Flock
            | Step::Figure
            | Step::Bridge
            | Step::Portal
            | Step::Capture
            | Step::Exchange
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
        let sheep = bag.kinds().map(|(token, _)| token).filter(|&token| token != WOLF);
        let usual = sheep.min_by(|a, b| short(a).abs().total_cmp(&short(b).abs())).unwrap_or(WOLF);

        let field = state.field_of(self.seat).unwrap_or_default();
        let sharers = field.shepherds().len().saturating_sub(1);
        let share = 1.0 - sharers as f32 / (game.players() - 1) as f32;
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
        let position = if std::mem::replace(&mut self.has_layout, true) {
            self.inputs.on_same_tiles(game, state, seat)
        } else {
            self.inputs.describe(game, state, seat)
        };
        self.inference.value(game.cpu, position)
    }
}

impl Evaluator<Carcassonne> for TurnSearch {
    fn rate(&mut self, game: &Carcassonne, state: &State, rated: &mut Vec<Rated<Move>>) {
        self.seat = state.turn.seat;
        self.has_layout = false;
        self.detail = match state.turn.step {
            Step::Flock => Detail::Flock,
            Step::Figure => Detail::Figure,
            Step::Pick | Step::Lay => Detail::Rough,
            _ => Detail::Other,
        };
        self.list(game, state, rated);
        if state.turn.step == Step::Lay {
            self.rate_placements(game, state, rated);
        } else if state.turn.step == Step::Pick {
            self.rate_picks(game, state, rated);
        } else if state.turn.step == Step::Figure && !game.deck.is_expanded {
            self.rate_figures(game, state, rated);
        } else if rated.len() > 1 {
            for option in rated {
                option.gain = self.after(game, state, option.choice);
            }
        }
    }

    /// The network knows best the seat that has just moved, and of two players that tells all.
    fn forecast(&mut self, game: &Carcassonne, state: &State) -> BySeat<f32> {
        let players = game.players();
        let mut points = BySeat::default();
        self.has_layout = false;
        for seat in Seat::all(players).filter(|&seat| players > 2 || seat != state.turn.owner) {
            let margin = self.value(game, state, seat);
            points[seat] = if players > 2 { margin * (1.0 - 1.0 / players as f32) } else { margin };
        }
        points
    }
}
