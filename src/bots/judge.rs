//! What a game's strategy gives the greedy bot and the search.

use crate::game::{BySeat, Configurable, Game, Inlined};
use crate::input::Settings;

/// A game that has an evaluation.
pub(crate) trait Judged: Configurable + Inlined {
    type Judge: Judge<Self>;

    /// Whether a view hides more than the order of the draws to come.
    const HAS_SECRETS: bool;

    /// A count that rises by one between turns. A search compares forecasts made just as it rises.
    fn turn(&self, state: &Self::State) -> u32;
}

/// A move, and how far it is expected to raise its player's final margin, in points. Only the
/// differences between the moves of one position have a meaning.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rated<M> {
    pub(crate) choice: M,
    pub(crate) gain: f32,
}

impl<M: Copy> Rated<M> {
    /// The first of the highest in a list that is not empty.
    #[inline]
    pub(crate) fn best(rated: &[Self]) -> Self {
        let (mut best, mut most) = (0, rated[0].gain);
        for (place, other) in rated.iter().enumerate() {
            best = std::hint::select_unpredictable(other.gain > most, place, best);
            most = if other.gain > most { other.gain } else { most };
        }
        rated[best]
    }
}

/// An evaluation with its scratch memory. Its answers depend on their arguments alone.
pub(crate) trait Judge<G: Game>: Send + 'static {
    /// The numbers that `tune` fits. Each is a `Real`, and one tenth of its range is a large step.
    type Weights: Settings + Clone + Send + Sync;
    /// Choices of style, such as a flock rule, which `tune` leaves alone.
    type Style: Settings + Clone + Send + Sync;

    fn new(game: &G, weights: &Self::Weights, style: &Self::Style) -> Self;

    /// Carries the default habits, which are for the published rules, over to those of `game`.
    /// `is_chosen` says whether the user has set a key.
    fn follow_rules(_game: &G, _style: &mut Self::Style, _is_chosen: impl Fn(&str) -> bool) {}

    /// Replaces the contents of `rated` with the legal moves that the style allows: at least one.
    fn rate(&mut self, game: &G, view: G::View<'_>, rated: &mut Vec<Rated<G::Move>>);

    /// Each seat's expected final score in an unfinished game, up to a constant that is the same
    /// for all seats. The state is one that the search sampled, never the real one.
    fn forecast(&mut self, game: &G, state: &G::State) -> BySeat<f32>;
}
