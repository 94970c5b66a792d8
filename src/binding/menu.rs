//! A decision as a bounded list of actions, however many legal moves it has.
//!
//! An action stands for a run of the legal moves. Taking one with a single move plays it, and taking
//! any other opens a menu of that run. So every move can be reached, and no step leads back.

use std::ops::Range;

use super::observation::{Layout, MORE, Observed};
use crate::bots::SharedGame;
use crate::cpu::prefetch;
use crate::game::{Next, Seat};
use crate::input::InputError;

pub(super) struct Menu<G: Observed> {
    actions: usize,
    legal: Vec<G::Move>,
    /// The place in `legal` at which each action's run starts, and then the end of the last.
    bounds: Vec<u32>,
    /// Whether the last action stands for all that had no room.
    has_more: bool,
}

impl<G: Observed> Menu<G> {
    pub(super) fn new(actions: usize) -> Self {
        Self { actions, legal: Vec::new(), bounds: vec![0], has_more: false }
    }

    /// Lists the decision that `state` waits for, if any.
    pub(super) fn open(&mut self, game: &G, state: &G::State) {
        match game.next(state) {
            Next::Move(seat) => game.moves(game.view(state, seat), &mut self.legal),
            Next::Draw | Next::Over => self.legal.clear(),
        }
        self.divide(0..self.legal.len());
    }

    fn divide(&mut self, run: Range<usize>) {
        let moves = &self.legal[run.clone()];
        let is_one_group =
            moves.first().zip(moves.last()).is_some_and(|(a, b)| G::go_together(a, b));
        let groups = moves.chunk_by(|one, other| !is_one_group && G::go_together(one, other));
        let mut end = run.start as u32;
        self.bounds.clear();
        self.bounds.push(end);
        for group in groups.take(self.actions) {
            end += group.len() as u32;
            self.bounds.push(end);
        }
        self.has_more = end < run.end as u32;
        *self.bounds.last_mut().expect("the start is there") = run.end as u32;
    }

    pub(super) fn prefetch(&self) {
        prefetch(&self.legal[..]);
        prefetch(&self.bounds[..]);
    }

    fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    fn run(&self, action: usize) -> Range<usize> {
        self.bounds[action] as usize..self.bounds[action + 1] as usize
    }

    /// Those that can still be reached.
    pub(super) fn moves(&self) -> &[G::Move] {
        &self.legal[self.reach()]
    }

    /// The action that leads to a move, if it can still be reached.
    pub(super) fn action_for(&self, choice: G::Move) -> Option<usize> {
        let place = self.reach().start + self.moves().iter().position(|&other| other == choice)?;
        Some(self.bounds.partition_point(|&start| start as usize <= place) - 1)
    }

    /// The move of an action that has just one.
    pub(super) fn only_move(&self, action: usize) -> Option<G::Move> {
        let run = (action < self.len()).then(|| self.run(action)).filter(|run| run.len() == 1)?;
        Some(self.legal[run.start])
    }

    /// Their places among the legal moves.
    pub(super) fn reach(&self) -> Range<usize> {
        self.bounds[0] as usize..self.bounds[self.len()] as usize
    }

    /// Keeps only the moves at these places.
    pub(super) fn narrow_to(&mut self, reach: Range<usize>) -> Result<(), InputError> {
        let fault = || InputError::new(format!("the decision has no moves {reach:?}"));
        self.legal.get(reach.clone()).ok_or_else(fault)?;
        self.divide(reach);
        Ok(())
    }

    pub(super) fn check(&self, action: i64) -> Result<(), InputError> {
        match self.len() as i64 {
            0 => Err(InputError::new("the game is over")),
            count if (0..count).contains(&action) => Ok(()),
            count => Err(InputError::new(format!(
                "action {action} is not legal: the mask allows 0 to {}",
                count - 1
            ))),
        }
    }

    /// Keeps only the moves of `action`, which has been checked.
    pub(super) fn narrow(&mut self, action: usize) {
        self.divide(self.run(action));
    }

    /// Fills in an observation and a mask, which hold zeros. Only the mover sees any action.
    pub(super) fn observe(
        &self,
        (shared, layout): (&SharedGame<G>, &Layout),
        state: &G::State,
        seat: Seat,
        (cells, mask): (&mut [i8], &mut [i8]),
    ) {
        let game = &shared.game;
        let width = layout.action.len();
        let view = game.view(state, seat);
        let is_to_move = game.next(state) == Next::Move(seat);
        let (table, rows) = cells.split_at_mut(cells.len() - self.actions * width);
        game.observe_table(view, seat, is_to_move, layout, table);
        if !is_to_move {
            return;
        }
        mask[..self.len()].fill(1);
        let shown = self.len() - usize::from(self.has_more);
        let runs = (0..shown).map(|action| &self.legal[self.run(action)]);
        let tables = (layout.version > 1).then(|| G::tables(shared));
        game.observe_actions(tables, view, seat, runs.zip(rows.chunks_exact_mut(width)));
        if self.has_more {
            rows[shown * width + MORE] = 1;
        }
    }
}
