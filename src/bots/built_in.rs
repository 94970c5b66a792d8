//! The built-in bots, for a Rust bot to lean on.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::search::{Odds, Ranking};
use super::{Bot, Evaluated, Evaluator, Player, Profile, Rated};
use crate::chance::Rng;
use crate::game::Game;
use crate::input::InputError;

/// A built-in bot, as a helper inside your own: let it make the moves that you do not care about,
/// or ask it how it rates them. [`Playable::built_in_bot`](crate::Playable::built_in_bot) makes one,
/// which serves only the game that made it and that game's clones.
///
/// ```
/// use bellwether::carcassonne::{Carcassonne, Move, State};
/// use bellwether::{Bot, BuiltInBot, Match, Playable, Rng};
///
/// /// Plays as greedy does, but leaves monasteries alone.
/// struct Worldly(BuiltInBot<Carcassonne>);
///
/// impl Bot<Carcassonne> for Worldly {
///     fn choose(&mut self, game: &Carcassonne, view: &State, _: &mut Rng) -> Move {
///         let mut best_first = self.0.rate(game, view).into_iter().map(|(choice, _)| choice);
///         best_first.find(|&choice| choice != Move::Monk).unwrap_or(Move::NoFigure)
///     }
/// }
///
/// let game = Carcassonne::new(&["base"], 2)?;
/// let entered = Match::new(game.clone())
///     .bot("worldly", move || Worldly(game.built_in_bot("greedy").expect("a built-in bot")));
/// let results = entered.against("random").deals(20).run()?;
/// assert!(results.entrants[0].win_rate.low > Some(0.6) && results.forfeits.is_empty());
/// # Ok::<(), bellwether::MatchError>(())
/// ```
pub struct BuiltInBot<G: Game> {
    pub(super) name: String,
    player: Player<G>,
    evaluator: Option<Box<dyn Evaluator<G>>>,
    search: Option<Box<dyn Ranking<G>>>,
    /// Ends its search, if it searches.
    pub(crate) stop: Option<Arc<AtomicBool>>,
}

impl<G: Game> BuiltInBot<G> {
    /// As the command line names it.
    pub(crate) fn named(game: &G, name: &str) -> Result<Self, InputError>
    where
        G: Evaluated,
    {
        let profile = Profile::named(name)?;
        let stop = Arc::<AtomicBool>::default();
        Ok(Self {
            name: name.to_owned(),
            player: profile.player(game, stop.clone()),
            evaluator: profile.evaluates().then(|| profile.evaluator(game)),
            search: profile
                .searches()
                .then(|| Box::new(profile.search(game, Odds::USUAL, stop.clone())) as _),
            stop: profile.searches().then_some(stop),
        })
    }

    /// The moves that its habits allow, best first, each with the points of margin by which its
    /// evaluation puts it below the best. It does not search, and `random` rates all moves alike.
    ///
    /// ```
    /// # use bellwether::carcassonne::Carcassonne;
    /// # use bellwether::{Game, Playable, Seed};
    /// let game = Carcassonne::new(&["base"], 2)?;
    /// # let mut state = game.start().clone();
    /// # let draw = game.dealt(&state, &game.deal(&state, Seed::new(1)));
    /// # game.resolve(&mut state, draw);
    /// // The first tile has been drawn.
    /// let rated = game.built_in_bot("greedy")?.rate(&game, &state);
    /// assert_eq!(rated[0].1, 0.0);
    /// assert!(rated.is_sorted_by_key(|&(_, loss)| loss));
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    pub fn rate(&mut self, game: &G, view: G::View<'_>) -> Vec<(G::Move, f32)> {
        let mut moves = Vec::new();
        let mut rated = Vec::new();
        game.moves(view, &mut moves);
        match self.evaluator.as_mut().filter(|_| !moves.is_empty()) {
            Some(evaluator) => evaluator.rate(game, view, &mut rated),
            None => rated.extend(moves.into_iter().map(|choice| Rated { choice, gain: 0.0 })),
        }
        Rated::best_first(&mut rated);
        rated.iter().map(|other| (other.choice, rated[0].gain - other.gain)).collect()
    }

    /// As [`rate`](Self::rate), but by its search if it has one. With the same `rng`, the first is
    /// the move that it would choose.
    #[cfg_attr(not(feature = "python"), allow(dead_code))]
    pub(crate) fn values(
        &mut self,
        game: &G,
        view: G::View<'_>,
        rng: &mut Rng,
    ) -> Vec<(G::Move, f32)> {
        match &mut self.search {
            Some(search) => search.ranking(game, view, rng),
            None => self.rate(game, view),
        }
    }
}

impl<G: Game> Bot<G> for BuiltInBot<G> {
    fn choose(&mut self, game: &G, view: G::View<'_>, rng: &mut Rng) -> G::Move {
        self.player.choose(game, view, rng)
    }
}
