//! What a game's strategy gives the greedy bot and the search.

use std::sync::Arc;

use crate::game::{BySeat, Configurable, Game, Inlined, Seat};
use crate::input::{Assignment, InputError, Setting, Settings};
use crate::network::{Network, Position};

/// The name of a game's evaluation by a network, if it has one.
pub(crate) const LEARNED: &str = "learned";

/// Gives an evaluation with its default settings.
pub(crate) type NewEvaluation<G> = fn() -> Box<dyn Evaluation<G>>;

/// A game that bots can evaluate.
pub(crate) trait Evaluated: Configurable + Inlined {
    /// Habits, such as a flock rule, which hold under every evaluation and which `tune` leaves alone.
    type Style: Settings + Clone + Send + Sync;

    /// The values of a bot's `evaluation`. The first is the default.
    const EVALUATIONS: &'static [(&'static str, NewEvaluation<Self>)];

    /// Whether a view hides more than the order of the draws to come.
    const HAS_SECRETS: bool;

    /// The points that a network learns to count for a win, on top of the scores.
    const LEARNED_WIN_POINTS: f32 = 0.0;

    /// A count that rises by one between turns. A search compares forecasts made just as it rises.
    fn turn(&self, state: &Self::State) -> u32;

    /// Whether a bot's setting can change how it plays this game.
    fn uses_setting(&self, _key: &str) -> bool {
        true
    }

    /// Whose turn a decision of `deciding` belongs to.
    fn turn_owner(&self, _state: &Self::State, deciding: Seat) -> Seat {
        deciding
    }

    /// Just after a turn of `seat`, the turns until its next has ended, unless it has no more.
    fn round(&self, _state: &Self::State, _seat: Seat) -> Option<u32> {
        Some(self.players() as u32)
    }

    /// Carries the default habits, which are for the published rules, over to those of this game.
    /// `is_chosen` says whether the user has set a key.
    fn follow_rules(&self, _style: &mut Self::Style, _is_chosen: impl Fn(&str) -> bool) {}
}

/// One way to value positions, with its settings. All threads share it.
pub(crate) trait Evaluation<G: Evaluated>: Send + Sync {
    /// Applies `given` if it has that key, and says whether it has.
    fn set(&mut self, given: &Assignment) -> Result<bool, InputError>;

    /// `tune` fits those that are a `Real`, and takes a tenth of the range for a large step.
    fn settings(&self) -> Vec<Setting>;

    fn evaluator(&self, game: &G, style: &G::Style) -> Box<dyn Evaluator<G>>;

    fn boxed(&self) -> Box<dyn Evaluation<G>>;

    /// Refuses habits that it cannot follow.
    fn check(&self, _style: &G::Style) -> Result<(), InputError> {
        Ok(())
    }

    /// `None` unless it values positions by a network.
    fn learning(&self) -> Option<&dyn Learning<G>> {
        None
    }
}

/// What `train` needs of an evaluation.
pub(crate) trait Learning<G: Evaluated> {
    fn network(&self) -> &Arc<Network>;

    /// The one that plays for that in `game`.
    fn network_in(&self, _game: &G) -> &Arc<Network> {
        self.network()
    }

    fn with_network(&self, network: Arc<Network>) -> Box<dyn Evaluation<G>>;

    fn describer(&self) -> Box<dyn Describer<G>>;
}

/// Turns positions into the network's inputs.
pub(crate) trait Describer<G: Game> {
    /// `state` just after a turn of `seat`. It must use only what that seat can see.
    fn describe(&mut self, game: &G, state: &G::State, seat: Seat) -> &Position;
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

/// An evaluation at work for one seat, with its scratch memory. Its answers depend on their
/// arguments alone.
pub(crate) trait Evaluator<G: Game>: Send {
    /// Replaces the contents of `rated` with the legal moves that the style allows: at least one.
    fn rate(&mut self, game: &G, view: G::View<'_>, rated: &mut Vec<Rated<G::Move>>);

    /// The move that `rate` would rate highest, perhaps found with less work.
    fn best(&mut self, game: &G, view: G::View<'_>, scratch: &mut Vec<Rated<G::Move>>) -> G::Move {
        self.rate(game, view, scratch);
        Rated::best(scratch).choice
    }

    /// Each seat's expected final score in an unfinished game, up to a constant that is the same
    /// for all seats. The state is one that the search sampled, never the real one.
    fn forecast(&mut self, game: &G, state: &G::State) -> BySeat<f32>;

    /// Whether its ratings and its forecast already look to the end of the game, further than a
    /// search would.
    fn needs_no_search(&self, _view: G::View<'_>) -> bool {
        false
    }
}
