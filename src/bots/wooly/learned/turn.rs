//! Rates the planner's best moves by making each on a copy, and valuing the position that results.
//!
//! It tries at most two placements in a cell, the best wolf, hunter and reveal, and quitting. Tiles
//! that a move would draw count as unseen. A player who is left alone follows the planner.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use arrayvec::ArrayVec;

use super::inputs::Inputs;
use super::{Effort, Learned};
use crate::bots::wooly::planning::{Planner, is_alone};
use crate::bots::wooly::settings::{Style, Trigger};
use crate::bots::{Evaluated, Evaluator, Rated};
use crate::chance::Seed;
use crate::game::{BySeat, Game, Next, Seat};
use crate::network::Inference;
use crate::wooly::{Move, Stage, State, View, Wooly};

/// The best placements in one cell are much alike, so no more of them are tried.
const TRIES_A_CELL: usize = 2;

/// A move that is not a placement is listed only if it is within 3 points of the best.
/// Training tries listed moves at random, and would otherwise end most games by quitting early.
fn keep_listed(rated: &mut Vec<Rated<Move>>) {
    let least = Rated::best(rated).gain - 3.0;
    rated.retain(|other| matches!(other.choice, Move::Lay(_)) || other.gain >= least);
}

/// Sorts as `f32::total_cmp` does.
fn order_of(gain: f32) -> i32 {
    let bits = gain.to_bits() as i32;
    if bits < 0 { bits ^ i32::MAX } else { bits }
}

pub(super) struct TurnSearch {
    effort: Effort,
    weighs_quitting: bool,
    /// It puts the moves in order, so that only the likely ones are made, and plays when alone.
    planner: Planner,
    inputs: Inputs,
    inference: Inference,
    /// A state that fits the view. Only what the viewer knows of it is ever valued.
    world: Box<State>,
    /// The sheep in the pen that the viewer would score there.
    own_pen: f32,
    /// Scratch space.
    copy: Box<State>,
    /// The places of the moves within the window. Few are wanted, so they are not sorted.
    near: BinaryHeap<(i32, Reverse<usize>)>,
    tried: Vec<Rated<Move>>,
    follow_ups: Vec<Rated<Move>>,
}

impl TurnSearch {
    pub(super) fn new(game: &Wooly, learned: &Learned<Wooly>, style: &Style) -> Self {
        let (effort, planning) = &learned.picking;
        Self {
            effort: effort.clone(),
            weighs_quitting: style.quit == Trigger::Auto,
            planner: Planner::new(game, planning, style),
            inputs: Inputs::new(game),
            inference: Inference::new(learned.network.clone()),
            world: Box::new(game.start().clone()),
            own_pen: 0.0,
            copy: Box::new(game.start().clone()),
            near: BinaryHeap::new(),
            tried: Vec::new(),
            follow_ups: Vec::new(),
        }
    }

    /// Puts those of `rated` that are worth trying in `tried`, the best first.
    fn choose_tries(&mut self, view: View, rated: &[Rated<Move>]) {
        let best = Rated::best(rated);
        let least = best.gain - f32::from(self.effort.placement_window);
        let tried = &mut self.tried;
        let near = &mut self.near;
        let is_near =
            |(_, option): &(_, &Rated<Move>)| option.gain >= least || option.choice == Move::Pass;
        near.extend(
            rated
                .iter()
                .enumerate()
                .filter(is_near)
                .map(|(at, option)| (order_of(option.gain), Reverse(at))),
        );
        tried.clear();
        let mut placements = 0;
        let mut kinds = ArrayVec::<_, 8>::new();
        while let Some((_, Reverse(at))) = near.pop() {
            let next = &rated[at];
            let kind = std::mem::discriminant(&next.choice);
            let is_wanted = match next.choice {
                Move::Lay(placement) => {
                    let there = |option: &&Rated<Move>| matches!(option.choice, Move::Lay(other) if other.cell == placement.cell);
                    let is_wanted = tried.iter().filter(there).count() < TRIES_A_CELL;
                    placements += u16::from(is_wanted);
                    if placements == self.effort.placements {
                        near.retain(|&(_, Reverse(at))| !matches!(rated[at].choice, Move::Lay(_)));
                    }
                    is_wanted
                }
                // It can wait for the end of the turn.
                Move::Quit if view.stage() == Stage::Place => best.choice == Move::Quit,
                _ => !kinds.contains(&kind) && kinds.try_push(kind).is_ok(),
            };
            tried.extend(is_wanted.then_some(*next));
        }
    }

    /// Values the likeliest of the planner's `rated` moves, in `tried`, and gives the planner's best
    /// rating. If the planner decides alone, there is none, and `rated` has its verdict.
    fn judge(&mut self, game: &Wooly, view: View, rated: &mut Vec<Rated<Move>>) -> Option<f32> {
        self.planner.rate(game, view, rated);
        if view.stage() == Stage::Asked && Rated::best(rated).choice == Move::Pass {
            rated.retain(|option| option.choice == Move::Pass);
        }
        if rated.len() == 1 || is_alone(view) {
            return None;
        }
        self.choose_tries(view, rated);
        let mut tried = std::mem::take(&mut self.tried);
        let top = tried[0].gain;
        if tried.len() > 1 {
            game.sample(view, &mut Seed::new(0).rng(), &mut self.world);
            self.own_pen = view.table().best_pens()[view.colour().index()][0].into();
            self.value_tries(game, view, &mut tried);
        }
        self.tried = tried;
        Some(top)
    }

    fn value_of_copy(&mut self, game: &Wooly, view: View) -> f32 {
        let after = game.view(&self.copy, view.seat());
        self.inference.value(game.cpu, self.inputs.of_view(game, after, view.held()))
    }

    /// The value after `choice`, and after the placements that a reveal lets follow it.
    fn after(&mut self, game: &Wooly, view: View, choice: Move) -> f32 {
        self.copy.as_mut().clone_from(&self.world);
        if choice != Move::Pass {
            game.play(&mut self.copy, choice);
        }
        if matches!(choice, Move::Reveal { .. }) {
            self.follow_shepherd(game, view);
        }
        let staying = self.value_of_copy(game, view);
        let after = game.view(&self.copy, view.seat());
        if !self.weighs_quitting
            || choice == Move::Quit
            || after.stage() != Stage::After
            || self.inputs.closed_pen(view.colour()) <= self.own_pen
        {
            return staying;
        }
        self.draw(game);
        game.play(&mut self.copy, Move::Quit);
        staying.max(self.value_of_copy(game, view))
    }

    fn draw(&mut self, game: &Wooly) {
        if game.next(&self.copy) == Next::Draw {
            let deal = game.deal(&self.copy, Seed::new(0));
            while game.next(&self.copy) == Next::Draw {
                let draw = game.dealt(&self.copy, &deal);
                game.resolve(&mut self.copy, draw);
            }
        }
    }

    /// Lays the planner's choice of the tiles that the viewer already holds, while any are due.
    fn follow_shepherd(&mut self, game: &Wooly, view: View) {
        while game.view(&self.copy, view.seat()).is_placing() {
            self.draw(game);
            self.planner.rate(game, game.view(&self.copy, view.seat()), &mut self.follow_ups);
            self.follow_ups.retain(
                |option| matches!(option.choice, Move::Lay(laid) if view.held().contains(laid.tile)),
            );
            if self.follow_ups.is_empty() {
                return;
            }
            game.play(&mut self.copy, Rated::best(&self.follow_ups).choice);
            if view.stage() == Stage::Asked {
                return;
            }
        }
    }

    /// Replaces the planner's rating of each of `tried` by its value.
    fn value_tries(&mut self, game: &Wooly, view: View, tried: &mut [Rated<Move>]) {
        let is_free = |choice| !matches!(choice, Move::Lay(_) | Move::Pass | Move::Quit);
        let top = tried[0].gain;
        let blend = self.effort.blend;
        let mut best = f32::NEG_INFINITY;
        let mut first = None;
        for next in tried.iter_mut().filter(|option| !is_free(option.choice)) {
            let value = self.after(game, view, next.choice);
            let rating = next.gain;
            first = first.or(Some((value, rating)));
            next.gain = value + blend * (rating - top);
            best = best.max(next.gain);
        }
        // A free play leaves the turn as it was, so it counts by the difference that it makes.
        let mut unchanged = None;
        for next in tried.iter_mut().filter(|option| is_free(option.choice)) {
            let (mut without, rating) = first.unwrap_or((0.0, top));
            if first.is_some() && view.is_placing() && !matches!(next.choice, Move::Reveal { .. }) {
                without = *unchanged.get_or_insert_with(|| self.after(game, view, Move::Pass));
            }
            let base = if first.is_some() { best } else { 0.0 };
            next.gain =
                base + self.after(game, view, next.choice) - without + blend * (next.gain - rating);
        }
    }
}

impl Evaluator<Wooly> for TurnSearch {
    fn rate(&mut self, game: &Wooly, view: View<'_>, rated: &mut Vec<Rated<Move>>) {
        let Some(top) = self.judge(game, view, rated) else { return keep_listed(rated) };
        let tried = &mut self.tried;
        let is_untried = |choice| tried.iter().all(|option| option.choice != choice);
        rated.retain(|option| matches!(option.choice, Move::Lay(_)) && is_untried(option.choice));
        keep_listed(tried);
        Rated::rank_below(tried, top, rated);
        rated.splice(..0, tried.iter().copied());
    }

    fn best(&mut self, game: &Wooly, view: View<'_>, scratch: &mut Vec<Rated<Move>>) -> Move {
        if is_alone(view) {
            return self.planner.best(game, view, scratch);
        }
        let has_tried = self.judge(game, view, scratch).is_some();
        Rated::best(if has_tried { &self.tried } else { scratch }).choice
    }

    fn forecast(&mut self, game: &Wooly, state: &State) -> BySeat<f32> {
        let mut scores = BySeat::default();
        let players = game.players() as f32;
        if game.view(state, Seat::FIRST).playing().len() == 1 {
            scores = self.planner.forecast(game, state);
            let winner = Seat::all(game.players()).max_by(|&a, &b| scores[a].total_cmp(&scores[b]));
            winner.into_iter().for_each(|seat| scores[seat] += Wooly::LEARNED_WIN_POINTS);
            return scores;
        }
        for view in Seat::all(game.players()).map(|seat| game.view(state, seat)) {
            let margin =
                self.inference.value(game.cpu, self.inputs.of_view(game, view, view.held()));
            scores[view.seat()] = margin * (players - 1.0) / players;
        }
        scores
    }

    fn win_points(&self) -> f32 {
        Wooly::LEARNED_WIN_POINTS
    }

    fn needs_no_search(&self, view: View<'_>) -> bool {
        self.planner.needs_no_search(view)
    }
}
