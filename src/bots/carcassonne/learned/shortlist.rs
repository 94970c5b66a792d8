//! Which of the moves that the hand-written weights have rated are worth the network's time.
//!
//! With expansions it takes at most two more actions than `figures`, and the window for their own
//! moves is twice as wide. With a hand it takes the best placements of each tile.

use std::hint::select_unpredictable;
use std::mem::discriminant;

use crate::bots::Rated;
use crate::bots::carcassonne::expansions::Avoided;
use crate::carcassonne::Move;

/// Moves the best to the front, in order: at most `most`, within `window` of the first. Counts them.
pub(super) fn best_few(rated: &mut [Rated<Move>], most: usize, window: f32) -> usize {
    let most = most.min(rated.len());
    for first in 0..most {
        let mut best = (first, rated[first].gain);
        for (at, other) in rated.iter().enumerate().skip(first) {
            best = select_unpredictable(other.gain > best.1, (at, other.gain), best);
        }
        if first > 0 && best.1 < rated[0].gain - window {
            return first;
        }
        rated.swap(first, best.0);
    }
    most
}

/// The limits on the actions of one decision.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub(super) window: f32,
    /// That for the moves of expansions, which the weights rate less surely.
    pub(super) wider_window: f32,
    pub(super) most: usize,
    /// The most of one kind of expansion's move, such as the fairy's.
    pub(super) most_alike: usize,
    /// Whether it must have a move that is no expansion's, if there is one.
    pub(super) has_ordinary: bool,
}

/// Moves those within the `limits` to the front, in order, and counts them.
pub(super) fn actions(rated: &mut [Rated<Move>], limits: Limits) -> usize {
    Rated::best_first(rated);
    let top = rated[0].gain;
    let mut chosen = 1;
    let mut lacks_ordinary = limits.has_ordinary && is_special(rated[0].choice);
    for at in 1..rated.len() {
        let Rated { choice, gain } = rated[at];
        let is_alike = |other: &&Rated<Move>| discriminant(&other.choice) == discriminant(&choice);
        let is_fresh = rated[..chosen].iter().filter(is_alike).count() < limits.most_alike;
        let has_room = chosen + usize::from(lacks_ordinary) < limits.most;
        let has_fairy = rated[..chosen].iter().any(|other| is_fairy(other.choice));
        let is_wanted = if is_special(choice) {
            has_room && is_fresh && gain >= top - limits.wider_window
        } else if is_fairy(choice) || has_fairy && choice == Move::NoFigure {
            // She costs nothing, so she stands in for placing nothing.
            let is_near = has_room && is_fresh && gain >= top - limits.window / 2.0;
            is_fairy(choice) && (std::mem::take(&mut lacks_ordinary) || is_near)
        } else if let Move::Dragon(_) = choice {
            // Steps that are rated alike lead to the same meals.
            gain >= top - limits.wider_window && rated[chosen - 1].gain != gain
        } else {
            // The network seldom wants no figure where the weights want one.
            let halves = choice == Move::NoFigure && limits.has_ordinary;
            let window = if halves { limits.window / 2.0 } else { limits.window };
            std::mem::take(&mut lacks_ordinary) || has_room && gain >= top - window
        };
        if is_wanted {
            rated.swap(chosen, at);
            chosen += 1;
        }
    }
    chosen
}

fn is_special(choice: Move) -> bool {
    Avoided::ALL.has(choice) && !is_fairy(choice)
}

fn is_fairy(choice: Move) -> bool {
    matches!(choice, Move::Fairy(_))
}
