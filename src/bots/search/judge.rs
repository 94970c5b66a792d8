//! Lines whose last positions someone else values, many at a time.

use super::{Search, Searched};
use crate::game::{BySeat, Next};

/// Gives the searcher's expected final margin in each position, or `None` to end the search.
pub(crate) type Judge<'a, G> =
    &'a mut dyn FnMut(Vec<Box<<G as crate::Game>::State>>) -> Option<Vec<f32>>;

/// A call has at most about so many positions.
const MOST_HELD: usize = 256;

/// The lines that wait for their value.
pub(super) struct Docket<'a, G: Searched> {
    judge: Judge<'a, G>,
    /// Each as the place of its plan and of its merit, with the turns that are left.
    lines: Vec<((usize, usize), f32)>,
    states: Vec<Box<G::State>>,
    pub(super) has_stopped: bool,
}

impl<'a, G: Searched> Docket<'a, G> {
    pub(super) fn new(judge: Judge<'a, G>) -> Self {
        Self { judge, lines: Vec::new(), states: Vec::new(), has_stopped: false }
    }

    /// A game that is over needs no judge.
    pub(super) fn hold(&mut self, game: &G, state: &G::State, line: (usize, usize)) {
        if game.next(state) != Next::Over {
            self.lines.push((line, game.turns_left(state)));
            self.states.push(Box::new(state.clone()));
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.lines.len() >= MOST_HELD
    }
}

impl<G: Searched> Search<G> {
    /// The merit of each line that is held.
    pub(super) fn judged(
        &self,
        game: &G,
        docket: &mut Docket<'_, G>,
    ) -> Vec<((usize, usize), f32)> {
        let searcher = game.next(&self.lines.start).mover().expect("a search has a seat to move");
        let states = std::mem::take(&mut docket.states);
        let is_due = !states.is_empty() && !docket.has_stopped;
        let margins = if is_due { (docket.judge)(states) } else { Some(Vec::new()) };
        docket.has_stopped |= margins.is_none();
        let merit = |((line, turns_left), margin): (((usize, usize), f32), f32)| {
            let points = BySeat::from_fn(|seat| if seat == searcher { margin } else { 0.0 });
            let prospects =
                self.lines.odds.of_points::<G>(&points, turns_left, game.players(), 0.0);
            (line, prospects.merit(searcher, self.settings.win_points))
        };
        docket.lines.drain(..).zip(margins.unwrap_or_default()).map(merit).collect()
    }
}
