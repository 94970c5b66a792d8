//! The built-in bots, for a Rust bot to lean on.

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::search::{Judge, Leaves, Lines, Odds, Ranking};
use super::simple::Greedy;
use super::{Bot, Evaluated, Evaluator, LEARNED, Player, Profile, Rated};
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
    /// Whether that search plays lines to a horizon, where a judge could value them.
    takes_a_judge: bool,
    /// Its `Lines` for forecasts, once it has made one.
    forecaster: Option<Box<dyn Any + Send>>,
    /// Ends its search, if it searches.
    pub(crate) stop: Option<Arc<AtomicBool>>,
}

impl<G: Game> BuiltInBot<G> {
    /// As the command line names it.
    pub(crate) fn named(game: &G, name: &str) -> Result<Self, InputError>
    where
        G: Evaluated,
    {
        Ok(Self::of(game, name, &Profile::named(name)?, Arc::default()))
    }

    pub(crate) fn of(game: &G, name: &str, profile: &Profile<G>, stop: Arc<AtomicBool>) -> Self
    where
        G: Evaluated,
    {
        let search = &profile.search;
        Self {
            name: name.to_owned(),
            takes_a_judge: profile.searches()
                && search.guided
                && search.leaves == Leaves::Evaluation,
            forecaster: None,
            player: profile.player(game, stop.clone()),
            evaluator: profile.evaluates().then(|| profile.evaluator(game)),
            search: profile
                .searches()
                .then(|| Box::new(profile.search(game, Odds::USUAL, stop.clone())) as _),
            stop: profile.searches().then_some(stop),
        }
    }

    pub(crate) fn evaluates(&self) -> bool {
        self.evaluator.is_some()
    }

    /// It plays and forecasts by the bot's evaluation, without a search.
    pub(crate) fn forecaster(&mut self, game: &G) -> Result<&mut Lines<G>, InputError>
    where
        G: Evaluated,
    {
        if !self.evaluates() {
            return Err(InputError::new(format!("bot `{}` has no evaluation", self.name)));
        }
        if self.forecaster.is_none() {
            let profile = Profile::<G>::named(&self.name)?;
            let odds = Odds::measured(game, &mut *Profile::<G>::named(LEARNED)?.guide(game));
            let player = Box::new(Greedy::new(profile.evaluator(game)));
            self.forecaster =
                Some(Box::new(Lines::new(game, player, profile.evaluator(game), odds)));
        }
        Ok(self.forecaster.as_mut().and_then(|lines| lines.downcast_mut()).expect("it is made"))
    }

    /// As [`values`](Self::values), with the ends of its lines valued by `judge`.
    pub(crate) fn judged_values(
        &mut self,
        game: &G,
        view: G::View<'_>,
        rng: &mut Rng,
        judge: Judge<'_, G>,
    ) -> Result<Vec<(G::Move, f32)>, InputError> {
        let fault = || {
            let name = &self.name;
            InputError::new(format!("bot `{name}` has no guided search for a `value`; take `mcts`"))
        };
        let search = self.search.as_mut().filter(|_| self.takes_a_judge).ok_or_else(fault)?;
        Ok(search.ranking(game, view, rng, Some(judge)))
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
    pub(crate) fn values(
        &mut self,
        game: &G,
        view: G::View<'_>,
        rng: &mut Rng,
    ) -> Vec<(G::Move, f32)> {
        match &mut self.search {
            Some(search) => search.ranking(game, view, rng, None),
            None => self.rate(game, view),
        }
    }
}

impl<G: Game> Bot<G> for BuiltInBot<G> {
    fn choose(&mut self, game: &G, view: G::View<'_>, rng: &mut Rng) -> G::Move {
        self.player.choose(game, view, rng)
    }
}
