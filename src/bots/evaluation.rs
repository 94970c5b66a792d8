//! What a game's strategy gives the greedy bot and the search.

use std::sync::Arc;

use super::Searched;
use crate::game::{BySeat, Configurable, Game, Inlined, Seat};
use crate::input::{Assignment, InputError, Setting, Settings};
use crate::network::{Network, Position};

/// The name of a game's evaluation by a network, if it has one.
pub(crate) const LEARNED: &str = "learned";

/// Gives an evaluation with its default settings.
pub(crate) type NewEvaluation<G> = fn() -> Box<dyn Evaluation<G>>;

/// A game that bots can evaluate.
pub(crate) trait Evaluated: Configurable + Inlined + Searched + Clone {
    /// Habits, such as a flock rule, which hold under every evaluation and which `tune` leaves alone.
    type Style: Settings + Clone + Send + Sync;

    /// The values of a bot's `evaluation`. The first is the default.
    const EVALUATIONS: &'static [(&'static str, NewEvaluation<Self>)];

    /// The points that a network learns to count for a win, on top of the scores.
    const LEARNED_WIN_POINTS: f32 = 0.0;

    fn describer(&self) -> Box<dyn Describer<Self>>;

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
pub(crate) trait Evaluation<G: Evaluated>: AnySettings<G> + Send + Sync {
    fn evaluator(&self, game: &G, style: &G::Style) -> Box<dyn Evaluator<G>>;

    /// The cheap player of a search's lines.
    fn guide(&self, game: &G, style: &G::Style) -> Box<dyn Evaluator<G>> {
        self.evaluator(game, style)
    }

    /// Refuses habits that it cannot follow without a search.
    fn check(&self, _style: &G::Style) -> Result<(), InputError> {
        Ok(())
    }

    /// `None` unless it values positions by a network.
    fn network(&self) -> Option<&Arc<Network>> {
        None
    }

    fn set_network(&mut self, _network: Arc<Network>) {
        unreachable!("only a bot with a network is trained");
    }
}

/// The [`Settings`] of an evaluation whose type is not known.
pub(crate) trait AnySettings<G: Evaluated> {
    /// Applies `given` if it has that key, and says whether it has.
    fn set(&mut self, given: &Assignment) -> Result<bool, InputError>;

    /// `tune` fits those that are a `Real`, and takes a tenth of the range for a large step.
    fn settings(&self) -> Vec<Setting>;

    fn boxed(&self) -> Box<dyn Evaluation<G>>;
}

impl<G: Evaluated, E: Evaluation<G> + Settings + Clone + 'static> AnySettings<G> for E {
    fn set(&mut self, given: &Assignment) -> Result<bool, InputError> {
        self.try_set(given)
    }

    fn settings(&self) -> Vec<Setting> {
        self.list()
    }

    fn boxed(&self) -> Box<dyn Evaluation<G>> {
        Box::new(self.clone())
    }
}

impl<G: Evaluated> Clone for Box<dyn Evaluation<G>> {
    fn clone(&self) -> Self {
        self.boxed()
    }
}

/// Two groups of settings as one.
impl<A: Settings, B: Settings> Settings for (A, B) {
    fn try_set(&mut self, given: &Assignment) -> Result<bool, InputError> {
        Ok(self.0.try_set(given)? || self.1.try_set(given)?)
    }

    fn list(&self) -> Vec<Setting> {
        [self.0.list(), self.1.list()].concat()
    }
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
        let mut best = 0;
        let mut most = rated[0].gain;
        for (place, other) in rated.iter().enumerate() {
            best = std::hint::select_unpredictable(other.gain > most, place, best);
            most = if other.gain > most { other.gain } else { most };
        }
        rated[best]
    }

    /// Keeps the order of equals.
    pub(crate) fn best_first(rated: &mut [Self]) {
        rated.sort_by(|a, b| b.gain.total_cmp(&a.gain));
    }

    /// The `others` keep their order, below all that were `tried`. None was rated above `ceiling`.
    pub(super) fn rank_below(tried: &[Self], ceiling: f32, others: &mut [Self]) {
        let worst = tried.iter().map(|rated| rated.gain).fold(f32::MAX, f32::min);
        others.iter_mut().for_each(|other| other.gain += worst - ceiling - 1.0);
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

    /// The points that its forecast counts for a win, on top of the scores.
    fn win_points(&self) -> f32 {
        0.0
    }

    /// A count of what it has done so far, in about the time that it takes to look at one tile.
    /// Only an evaluator whose speed varies much from game to game keeps it.
    fn work(&self) -> u64 {
        0
    }

    /// Whether its style allows a legal move that `rate` has left out.
    fn allows(&self, _view: G::View<'_>, _choice: G::Move) -> bool {
        true
    }

    /// Whether its ratings and its forecast already look to the end of the game, further than a
    /// search would.
    fn needs_no_search(&self, _view: G::View<'_>) -> bool {
        false
    }
}
