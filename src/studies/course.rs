//! How a game went, from a replay of its events.

use crate::arena::Table;
use crate::game::{Event, Outcome, Seat};
use crate::games::Studied;

/// One finished game.
pub(super) struct Course {
    pub(super) outcome: Outcome,
    /// How often the sole lead on points passed from one seat to another, final scoring included.
    pub(super) lead_changes: i64,
    /// Whether every winner was behind on points when half the tiles of the game had been laid.
    pub(super) comeback: bool,
}

impl Course {
    /// Replays the last game of `table` in `state`, and shows `watch` the position before each event.
    pub(super) fn replay<G: Studied>(
        table: &Table<'_, G>,
        state: &mut G::State,
        mut watch: impl FnMut(&G::State, Event<G>),
    ) -> Self {
        let game = table.game;
        let outcome = table.game.outcome(&table.state);
        state.clone_from(game.start());
        let mut lead = Lead::new(game.players());
        let mut turn = game.turn(state);
        let half = game.turns(&table.state).div_ceil(2);
        let mut at_half = None;
        lead.see(&game.outcome(state));
        for &event in &table.events {
            watch(state, event);
            event.apply(game, state);
            if std::mem::replace(&mut turn, game.turn(state)) != turn {
                let standing = game.outcome(state);
                lead.see(&standing);
                at_half = at_half.or((game.turns(state) >= half).then_some(standing));
            }
        }
        lead.see(&outcome);
        let behind =
            |then: Outcome| outcome.winners.iter().all(|winner| lead.trails(&then, winner));
        Self { outcome, lead_changes: lead.changes, comeback: at_half.is_some_and(behind) }
    }

    /// The top score less the second.
    pub(super) fn winning_margin(&self, players: usize) -> i64 {
        let scores = Seat::all(players).map(|seat| i64::from(self.outcome.scores[seat]));
        let top_two =
            |(top, second): (i64, i64), score| (top.max(score), second.max(top.min(score)));
        let (top, second) = scores.fold((i64::MIN, i64::MIN), top_two);
        top - second
    }
}

/// Follows who leads. Drawing level does not take the lead.
pub(super) struct Lead {
    players: usize,
    leader: Option<Seat>,
    pub(super) changes: i64,
}

impl Lead {
    pub(super) fn new(players: usize) -> Self {
        Self { players, leader: None, changes: 0 }
    }

    fn trails(&self, standing: &Outcome, seat: Seat) -> bool {
        Seat::all(self.players).any(|other| standing.scores[other] > standing.scores[seat])
    }

    pub(super) fn see(&mut self, standing: &Outcome) {
        let mut top = Seat::all(self.players).filter(|&seat| !self.trails(standing, seat));
        if let (Some(leader), None) = (top.next(), top.next()) {
            self.changes +=
                i64::from(self.leader.replace(leader).is_some_and(|former| former != leader));
        }
    }
}
