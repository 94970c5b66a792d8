//! What each of the new set's own marks did in play.

use std::collections::BTreeMap;

use crate::arena::Table;
use crate::carcassonne::events::{Award, RuleEvent, Subject};
use crate::carcassonne::marks::{MarkId, MarkRule, Scored};
use crate::carcassonne::{Carcassonne, Move, State};
use crate::game::{Event, Game, Outcome, Seat};
use crate::grid::Cell;
use crate::stats::{Confidence, Estimate, Ratio, tally};

/// A mark that the new set defines.
#[derive(Clone)]
pub(crate) struct NewMark {
    /// With the numbers in force.
    pub(crate) rule: MarkRule,
    pub(crate) sentence: String,
    /// The ids of the tiles that have it.
    pub(super) tiles: Vec<String>,
}

tally! {
    /// A payment is what a mark adds for one player to one thing that is scored.
    pub(crate) struct MarkTally {
        /// These three are over games.
        games_paid: Ratio,
        payments: Ratio,
        points: Ratio,
        /// These are over payments.
        size: Ratio,
        to_layer: Ratio,
        to_winner: Ratio,
        at_end: Ratio,
    }
}

/// One mark with one number of players. The intervals are plain ones, of 95% each.
pub(crate) struct MarkResult {
    /// The share of games in which it paid.
    pub(crate) games_paid: Estimate,
    /// In a game.
    pub(crate) payments: Estimate,
    /// Of a player in a game.
    pub(crate) points: Estimate,
    /// The points of one payment.
    pub(crate) size: Estimate,
    /// The shares of payments to a player who had laid one of the marks that paid, to the game's
    /// winner, and in final scoring.
    pub(crate) to_layer: Estimate,
    pub(crate) to_winner: Estimate,
    pub(crate) at_end: Estimate,
}

impl MarkTally {
    pub(super) fn result(&self, players: usize) -> MarkResult {
        let mean = |ratio: &Ratio, scale: f64| ratio.per(scale).mean(Confidence::SINGLE);
        let share = |ratio: &Ratio, scale: f64| ratio.per(scale).share(Confidence::SINGLE);
        MarkResult {
            games_paid: share(&self.games_paid, 1.0),
            payments: mean(&self.payments, 1.0),
            points: mean(&self.points, players as f64),
            size: mean(&self.size, 1.0),
            to_layer: share(&self.to_layer, 1.0),
            to_winner: share(&self.to_winner, Outcome::WIN as f64),
            at_end: share(&self.at_end, 1.0),
        }
    }
}

struct Payment {
    mark: MarkId,
    award: Award,
    is_to_layer: bool,
    is_at_end: bool,
}

/// The cells of the copies of `mark` that count for `subject`.
fn cells(game: &Carcassonne, state: &State, mark: MarkId, subject: Subject) -> Vec<Cell> {
    let scored = match &subject {
        Subject::Feature(root, kind) => Scored::feature(state, root, *kind),
        Subject::Figure(monk) => Scored::cloister(state.cell_of(monk)),
        Subject::Flock { shepherd, .. } => Scored::flock(state.tile_of(*shepherd).cell, &None),
        Subject::Goods(_) | Subject::Turn => return Vec::new(),
    };
    let marks = game.reckon(state).marks_on(&scored);
    marks.filter(|&(other, _)| other == mark).map(|(_, cell)| cell).collect()
}

/// Those of the last game of `table`, which is replayed in `state`.
fn payments(table: &Table<'_, Carcassonne>, state: &mut State) -> Vec<Payment> {
    let game = table.game;
    let mut laid: Vec<(Cell, Seat)> = Vec::new();
    let mut payments = Vec::new();
    state.clone_from(game.start());
    for &event in &table.events {
        if let Event::Move(Move::Lay { cell, .. }) = event {
            laid.push((cell, state.turn.owner));
        }
        for told in game.apply_and_tell(state, event) {
            let (RuleEvent::Scored(award) | RuleEvent::ScoredAtEnd(award)) = told else { continue };
            let Some((mark, _)) = game.marks.own().find(|(mark, _)| mark.source() == award.source)
            else {
                continue;
            };
            let cells = cells(game, state, mark, award.subject);
            let is_to_layer = cells.iter().any(|&cell| laid.contains(&(cell, award.seat)));
            let is_at_end = matches!(told, RuleEvent::ScoredAtEnd(_));
            payments.push(Payment { mark, award, is_to_layer, is_at_end });
        }
    }
    payments
}

/// Adds the last game of `table` to the tallies, which are by name.
pub(super) fn follow(
    table: &Table<'_, Carcassonne>,
    state: &mut State,
    tallies: &mut BTreeMap<String, MarkTally>,
) {
    let all = payments(table, state);
    let outcome = table.game.outcome(&table.state);
    for (mark, rule) in table.game.marks.own() {
        let own = all.iter().filter(|payment| payment.mark == mark);
        let sum = |each: &dyn Fn(&Payment) -> i64| own.clone().map(each).sum::<i64>();
        let count = sum(&|_| 1);
        let points = sum(&|payment| payment.award.points.into());
        let tally = tallies.entry(rule.name.clone()).or_default();
        tally.games_paid.add((count > 0).into(), 1);
        tally.payments.add(count, 1);
        tally.points.add(points, 1);
        tally.size.add(points, count);
        tally.to_layer.add(sum(&|payment| payment.is_to_layer.into()), count);
        tally.to_winner.add(sum(&|payment| outcome.win_parts(payment.award.seat)), count);
        tally.at_end.add(sum(&|payment| payment.is_at_end.into()), count);
    }
}
