//! The bots that judge a position, and how hard they look.

use std::mem::discriminant;
use std::sync::Arc;

use super::pace::turn_cost;
use super::{Reviewed, WIN_POINTS, is_familiar};
use crate::bots::search::{Length, Lines, Odds, Plan, Search, guess};
use crate::bots::{LEARNED, Profile, Rated};
use crate::chance::Seed;
use crate::game::legal_moves;
use crate::input::{Assignment, InputError};

/// Fewer shuffles say too little of their own spread.
pub(super) const FEWEST_SHUFFLES: u32 = 8;
/// Where the game leaves less than this share of the usual lines, they are shorter and `greedy`
/// plays them, at this share of the cost of a turn.
const THRIFT: f64 = 1.0 / 8.0;
const GREEDY_COST: f64 = 0.3;
/// So small a share of the usual lines still lets the network value every placement.
const FULL_BREADTH: f64 = 0.1;
/// A short game gets no more than this share.
const MOST_SHARE: f64 = 1.5;

/// The lines to play, as a percentage of the usual.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Effort(pub(crate) u32);

impl Effort {
    pub(crate) const USUAL: Self = Self(100);
}

/// The bots that may play a line, the cheapest first.
struct Bots<G: Reviewed> {
    greedy: Profile<G>,
    learned: Profile<G>,
    /// `learned`, valuing every placement.
    thorough: Profile<G>,
}

/// All threads share it.
#[derive(Clone)]
pub(crate) struct Analyst<'a, G: Reviewed> {
    pub(super) game: &'a G,
    searcher: Profile<G>,
    bots: Arc<Bots<G>>,
    /// The user's choice of who plays the measured lines.
    pub(super) chosen_bot: Option<Profile<G>>,
    odds: Odds,
    /// The points that a winner is given on top of its score.
    pub(super) win_bonus: f32,
    /// Whether all measured lines run to the end.
    plays_out: bool,
    effort: f64,
    /// What the game and the position leave of the lines that the effort asks for.
    share: f64,
    /// It is told of each batch of measured lines.
    pub(crate) progress: &'a (dyn Fn(u64) + Sync),
}

impl<'a, G: Reviewed> Analyst<'a, G> {
    pub(crate) fn new(game: &'a G, Effort(percent): Effort) -> Result<Self, InputError> {
        let searcher = Profile::named(G::SEARCHER)?;
        let bots = Bots {
            greedy: Profile::named("greedy")?,
            learned: Profile::named(LEARNED)?,
            thorough: Profile::named("learned-full:placements=100,placement_window=1000")?,
        };
        Ok(Self {
            game,
            odds: Odds::measured(game, &mut *searcher.guide(game)),
            searcher,
            bots: Arc::new(bots),
            chosen_bot: None,
            win_bonus: 0.0,
            plays_out: false,
            effort: f64::from(percent) / 100.0,
            share: 1.0,
            progress: &|_| {},
        })
    }

    /// It spreads its effort over all the turns of a game.
    pub(super) fn for_a_review(self) -> Self {
        let turns = self.game.turns_left(self.game.start());
        let share = (G::USUAL_TURNS / f64::from(turns)).min(MOST_SHARE);
        Self { share, win_bonus: G::LEARNED_WIN_POINTS, ..self }
    }

    /// Its measured lines run to the end, by `bot` if there is one.
    pub(crate) fn playing_out(&self, bot: Option<Profile<G>>) -> Self {
        Self { plays_out: true, chosen_bot: bot, ..self.clone() }
    }

    /// It takes about as long here as in any other position, of any game.
    pub(super) fn at(&self, view: G::View<'_>) -> Self {
        let game = self.game;
        let mut fitted = self.clone();
        fitted.share /= turn_cost(game, guess(game, view), &mut *self.searcher.guide(game));
        let breadth = fitted.share * self.effort / FULL_BREADTH;
        for (key, least, most) in [("placements", 4.0, 100.0), ("figures", 2.0, 8.0)] {
            let tried =
                Assignment::new(key, (breadth * most).clamp(least, most) as u32, "a review");
            fitted.searcher.set_habit_or_weight(&tried).expect("it is within the limits");
        }
        fitted
    }

    fn is_thrifty(&self) -> bool {
        self.chosen_bot.is_none() && self.share * self.effort.max(1.0) < THRIFT
    }

    /// The turns of a measured line that does not run to the end.
    fn turns(&self) -> u32 {
        let players = self.game.players() as u32;
        let ahead = if self.is_thrifty() {
            G::TURNS_AHEAD / 2
        } else if is_familiar(self.game) {
            G::TURNS_AHEAD
        } else {
            2 * G::TURNS_AHEAD
        };
        // In whole rounds, a line ends just after a turn of its own seat, which the network knows best.
        (ahead / players).max(1) * players + 1
    }

    /// How many lines of `length` from `state` it can play in place of so many usual ones.
    pub(super) fn affords(&self, usual: u32, state: &G::State, length: Length) -> u32 {
        let turns = match length {
            Length::Turns(turns) => f64::from(turns),
            Length::UntilClear | Length::ToTheEnd => {
                f64::from(self.game.turns_left(state)).max(self.turns().into())
            }
        };
        let turn_cost = if self.is_thrifty() { GREEDY_COST } else { 1.0 };
        let line_cost = turn_cost * turns / f64::from(G::TURNS_AHEAD + 1);
        (f64::from(usual) * self.effort * self.share / line_cost) as u32
    }

    /// For one thread.
    pub(super) fn search(&self) -> Search<G> {
        let mut searcher = self.searcher.clone();
        let iterations = f64::from(searcher.search.iterations) * self.effort * self.share;
        searcher.search.iterations = (iterations as u32).max(1);
        searcher.search.win_points = WIN_POINTS as f32;
        searcher.search(self.game, self.odds, Arc::default())
    }

    /// The bot that plays the measured lines.
    pub(super) fn player(&self) -> &Profile<G> {
        let usual = if self.is_thrifty() { &self.bots.greedy } else { &self.bots.learned };
        self.chosen_bot.as_ref().unwrap_or(usual)
    }

    /// Those that give a second opinion.
    pub(super) fn other_players(&self) -> Vec<&Profile<G>> {
        match self.chosen_bot {
            Some(_) => Vec::new(),
            None if self.is_thrifty() => vec![&self.bots.learned],
            None => vec![&self.bots.greedy, &self.bots.thorough],
        }
    }

    /// For one thread.
    pub(super) fn lines(&self, player: &Profile<G>) -> Lines<G> {
        let player = player.player(self.game, Arc::default());
        Lines::new(self.game, player, self.bots.learned.evaluator(self.game), self.odds)
    }

    pub(super) fn length(&self, state: &G::State, plans: &[Vec<G::Move>]) -> Length {
        let game = self.game;
        let early = if self.is_thrifty() { 0 } else { G::LONG_ENDING };
        let is_ending = game.is_ending(state, self.turns() + early) || game.is_all_drawn(state);
        let stakes_the_game = plans.iter().flatten().any(|&choice| G::stakes_the_game(choice));
        if self.plays_out || is_ending || stakes_the_game {
            Length::ToTheEnd
        } else {
            Length::Turns(self.turns())
        }
    }

    /// The plans that the network likes, with at least `fewest` first moves if there are so many,
    /// and the likeliest of every other kind of move, such as quitting.
    pub(super) fn plans(
        &self,
        search: &mut Search<G>,
        view: G::View<'_>,
        fewest: usize,
    ) -> Vec<Plan<G::Move>> {
        let game = self.game;
        let rated = search.rated_moves(game, view);
        let mut plans = search.plans(game, view, &rated);
        let mut firsts = crate::words::distinct(plans.iter().map(|plan| plan.moves[0]));
        let mut guessed = Vec::new();
        search.solver.guide.rate(game, view, &mut guessed);
        Rated::best_first(&mut guessed);
        let likeliest = rated.iter().chain(&guessed).map(|option| option.choice);
        for choice in likeliest.chain(legal_moves(game, view)) {
            let is_new_kind =
                firsts.iter().all(|first| discriminant(first) != discriminant(&choice));
            if is_new_kind || firsts.len() < fewest && !firsts.contains(&choice) {
                let rating = rated.iter().find(|option| option.choice == choice);
                let least = -search.settings.window;
                let gain = rating.map_or(least, |option| option.gain.max(least));
                plans.push(search.plans(game, view, &[Rated { choice, gain }]).swap_remove(0));
                firsts.push(choice);
            }
        }
        plans
    }

    /// The best that begins with `choice`.
    pub(super) fn plan_from(
        &self,
        search: &mut Search<G>,
        view: G::View<'_>,
        choice: G::Move,
        seed: Seed,
    ) -> Vec<G::Move> {
        let game = self.game;
        let state = guess(game, view);
        let is_solvable = search.solver.prepare(game, &state, search.settings.iterations.into());
        let solved = is_solvable.then(|| search.solver.best_plan(game, &state, &[choice]));
        solved.flatten().unwrap_or_else(|| {
            let plans = search.plans(game, view, &[Rated { choice, gain: 0.0 }]);
            let ranked = search.rank(game, view, plans, seed).into_iter();
            let mut plans = ranked.map(|ranked| ranked.plan.moves);
            plans.find(|moves| moves[0] == choice).expect("all that were given begin with it")
        })
    }
}
