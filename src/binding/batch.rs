//! Many games stepped together. One that ends is started again at once.

use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use serde_json::Value;

use super::game::SharedGame;
use super::menu::Menu;
use super::observation::Layout;
use super::position::{AnyPosition, Position};
use super::reward::Reward;
use super::{Bound, argument};
use crate::bots::{AnyGame as _, BotSpec, GameInProgress, Player, Profile};
use crate::chance::{Rng, Seed};
use crate::game::{BySeat, Event, Seat};
use crate::input::InputError;
use crate::input::settings::Whole;

/// A game of Carcassonne takes 110 kB, so this many take 7 GB.
const GAMES: Whole<u32> = Whole(1..=1 << 16);
/// The most bytes of observations in one step.
const MAX_FRAME: usize = 1 << 30;
/// So many deals in a row that end before the agent has a choice are an error.
const EMPTY_DEALS: u32 = 1000;

/// The arguments of a batch, not yet checked.
pub struct BatchOptions {
    /// How many games.
    pub games: Value,
    /// The length of a mask.
    pub actions: Value,
    /// The threads to step them on.
    pub threads: Value,
    /// `win` or `margin`.
    pub reward: String,
    /// The built-in bots in the seats after the agent's; the last fills the rest. With none, the
    /// agent plays every seat.
    pub opponents: Vec<String>,
}

/// What one step gave, game after game.
#[derive(Default)]
pub struct Frame {
    /// Of the seat that is to move now.
    pub observations: Vec<i8>,
    /// Of its actions.
    pub masks: Vec<i8>,
    /// That seat.
    pub seats: Vec<i8>,
    /// Whether the game ended in this step. The three above are then those of the next game.
    pub ended: Vec<bool>,
    /// By seat, what this step paid.
    pub rewards: Vec<f32>,
    /// By seat, the final scores of a game that ended, and else 0.
    pub scores: Vec<i32>,
}

/// A batch of either game.
pub trait AnyBatch: Send {
    /// Starts every game. `stopped` is asked now and then, and `None` means that it said yes.
    fn reset(&mut self, seed: u64, stopped: &dyn Fn() -> bool)
    -> Result<Option<Frame>, InputError>;
    /// Takes one action in each game. If any is illegal, none is taken.
    fn step(
        &mut self,
        actions: &[i64],
        stopped: &dyn Fn() -> bool,
    ) -> Result<Option<Frame>, InputError>;
    /// A copy of one game as it stands.
    fn position(&self, game: i64) -> Result<Box<dyn AnyPosition>, InputError>;
}

pub(super) struct Batch<G: Bound> {
    terms: Terms<G>,
    games: usize,
    /// Empty before the first reset, and after a step that did not finish.
    episodes: Vec<Episode<G>>,
    /// For each thread, a player of each opponent.
    opponents: Vec<Vec<Player<G>>>,
    pool: Option<rayon::ThreadPool>,
}

/// What every game of a batch is played under.
struct Terms<G: Bound> {
    shared: Arc<SharedGame<G>>,
    layout: Layout,
    reward: Reward,
}

struct Episode<G: Bound> {
    session: GameInProgress<G>,
    menu: Menu<G>,
    /// The agent's seat, if there are opponents. It moves on by one with each game.
    agent: Seat,
    paid: BySeat<f32>,
    /// The seeds of the deals to come, which no action changes.
    deals: Rng,
}

/// What a step did to one game.
#[derive(Clone, Copy, Default)]
struct Change {
    seat: i8,
    ended: bool,
    rewards: BySeat<f32>,
    scores: BySeat<i32>,
}

impl<G: Bound> Episode<G> {
    fn new(terms: &Terms<G>, seed: Seed, agent: Seat) -> Self {
        let mut deals = seed.rng();
        let session = GameInProgress::resume(terms.shared.game.clone(), deals.number(), &[]);
        let menu = Menu::new(terms.layout.actions);
        Self { session, menu, agent, paid: BySeat::default(), deals }
    }

    /// Plays the opponents' moves and those without a choice, and says whether the agent is to move.
    fn advance(&mut self, game: &G, opponents: &mut [Player<G>]) -> bool {
        loop {
            self.session.draw();
            let Some(seat) = self.session.to_move() else { return false };
            let (state, players) = (self.session.state(), game.players());
            let choice = if seat != self.agent && !opponents.is_empty() {
                let place = (seat.index() + players - self.agent.index() - 1) % players;
                let opponent = &mut opponents[place.min(opponents.len() - 1)];
                opponent.choose(game, game.view(state, seat), &mut self.session.bot_rng())
            } else {
                self.menu.open(game, state);
                let &[only] = self.menu.moves() else { return true };
                only
            };
            self.session.push(Event::Move(choice));
        }
    }

    fn next_deal(&mut self, game: &G) {
        self.session.rewind(0);
        self.session.reshuffle(self.deals.number());
        (self.agent, self.paid) = (self.agent.next(game.players()), BySeat::default());
    }

    /// From the start of a deal to the agent's first choice.
    fn begin(&mut self, game: &G, opponents: &mut [Player<G>]) -> Result<(), InputError> {
        for _ in 0..EMPTY_DEALS {
            if self.advance(game, opponents) {
                return Ok(());
            }
            self.next_deal(game);
        }
        Err(InputError::new(format!("{EMPTY_DEALS} games in a row gave the agent no choice")))
    }

    fn act(
        &mut self,
        terms: &Terms<G>,
        action: usize,
        opponents: &mut [Player<G>],
    ) -> Result<Change, InputError> {
        let (game, mut change) = (&*terms.shared.game, Change::default());
        self.menu.narrow(action);
        let &[choice] = self.menu.moves() else { return Ok(change) };
        self.session.push(Event::Move(choice));
        change.ended = !self.advance(game, opponents);
        let so_far = terms.reward.so_far(game, self.session.state());
        change.rewards = BySeat::from_fn(|seat| so_far[seat] - self.paid[seat]);
        self.paid = so_far;
        if change.ended {
            change.scores = self.session.outcome().scores;
            self.next_deal(game);
            self.begin(game, opponents)?;
        }
        Ok(change)
    }
}

impl<G: Bound> Batch<G> {
    pub(super) fn new(
        shared: Arc<SharedGame<G>>,
        given: &BatchOptions,
    ) -> Result<Self, InputError> {
        let game = &*shared.game;
        let games = argument("num_envs", &given.games)?.read(&GAMES)? as usize;
        let threads = argument("threads", &given.threads)?.read(&Whole(1..=1024_u16))?.into();
        let (layout, reward) = (Layout::of(game, &given.actions)?, Reward::read(&given.reward)?);
        if games * layout.size() > MAX_FRAME {
            let fault = "the observations of one step are past the limit of 1 GB";
            return Err(InputError::new(format!("{fault}; lower `num_envs` or `actions`")));
        }
        let (named, players) = (given.opponents.len(), game.players());
        if named >= players {
            let fault = format!("{named} opponents leave the agent none of the {players} seats");
            return Err(InputError::new(fault));
        }
        let profile = |name: &String| Profile::<G>::new(&BotSpec::parse(name, Path::new(""))?);
        let profiles = InputError::collect(given.opponents.iter().map(profile))?;
        let players = |_| profiles.iter().map(|it| it.player(game, Arc::default())).collect();
        let opponents = (0..threads).map(players).collect();
        let pool =
            (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build());
        let pool = pool.transpose();
        let pool =
            pool.map_err(|error| InputError::new(format!("cannot start threads: {error}")))?;
        let terms = Terms { shared, layout, reward };
        Ok(Self { terms, games, episodes: Vec::new(), opponents, pool })
    }

    /// Does `work` to each game, given its number, and observes it while it is in the cache. The
    /// episodes are put back only if all went well.
    fn sweep(
        &mut self,
        mut episodes: Vec<Episode<G>>,
        stopped: &dyn Fn() -> bool,
        work: impl Fn(&mut Episode<G>, usize, &Terms<G>, &mut [Player<G>]) -> Result<Change, InputError>
        + Sync,
    ) -> Result<Option<Frame>, InputError> {
        let Self { terms, games, opponents, pool, .. } = self;
        let (size, actions, threads) = (terms.layout.size(), terms.layout.actions, opponents.len());
        let (mut observations, mut masks) = (vec![0; *games * size], vec![0; *games * actions]);
        let mut changes = vec![Change::default(); *games];
        let cells = observations.chunks_exact_mut(size).zip(masks.chunks_exact_mut(actions));
        let mut tasks =
            Vec::from_iter(episodes.iter_mut().zip(cells).zip(&mut changes).enumerate());
        type Task<'a, G> =
            (usize, ((&'a mut Episode<G>, (&'a mut [i8], &'a mut [i8])), &'a mut Change));
        let run = |(tasks, opponents): (&mut [Task<'_, G>], &mut Vec<Player<G>>)| {
            let mut tasks = tasks.iter_mut();
            while let Some((number, ((episode, (cells, mask)), change))) = tasks.next() {
                // A batch is far larger than the cache.
                if let [(_, ((next, _), _)), (_, ((after, _), _)), ..] = tasks.as_slice() {
                    G::prefetch_sizes(after.session.state());
                    terms.shared.game.prefetch(next.session.state());
                    next.session.prefetch();
                    next.menu.prefetch();
                }
                let done = work(episode, *number, terms, opponents)?;
                let seat = episode.session.to_move().expect("an episode rests at a decision");
                episode.menu.observe(
                    &terms.shared.game,
                    episode.session.state(),
                    seat,
                    (cells, mask),
                );
                **change = Change { seat: seat.index() as i8, ..done };
            }
            Ok::<(), InputError>(())
        };
        // An opponent may think for long, so with one the rounds between looks at `stopped` are short.
        let share = if opponents[0].is_empty() { *games } else { 32 }.min(games.div_ceil(threads));
        for round in tasks.chunks_mut(share * threads) {
            if stopped() {
                return Ok(None);
            }
            match pool {
                Some(pool) => pool.install(|| {
                    round.par_chunks_mut(share).zip(&mut *opponents).try_for_each(run)
                })?,
                None => run((round, &mut opponents[0]))?,
            }
        }
        self.episodes = episodes;
        let seats = Seat::all(self.terms.layout.players);
        Ok(Some(Frame {
            observations,
            masks,
            seats: changes.iter().map(|change| change.seat).collect(),
            ended: changes.iter().map(|change| change.ended).collect(),
            rewards: changes.iter().flat_map(|it| seats.clone().map(|s| it.rewards[s])).collect(),
            scores: changes.iter().flat_map(|it| seats.clone().map(|s| it.scores[s])).collect(),
        }))
    }

    fn started(&self) -> Result<&[Episode<G>], InputError> {
        let fault = "no games are running: call reset() first, and after an interrupted step";
        if self.episodes.is_empty() { Err(InputError::new(fault)) } else { Ok(&self.episodes) }
    }
}

impl<G: Bound> AnyBatch for Batch<G> {
    fn reset(
        &mut self,
        seed: u64,
        stopped: &dyn Fn() -> bool,
    ) -> Result<Option<Frame>, InputError> {
        self.episodes.clear();
        let (seed, seats) = (Seed::new(seed).named("batch"), Seat::all(self.terms.layout.players));
        let episode = |(number, agent)| Episode::new(&self.terms, seed.child(number), agent);
        let episodes = (0..self.games as u64).zip(seats.cycle()).map(episode).collect();
        self.sweep(episodes, stopped, |episode, _, terms, opponents| {
            episode.begin(&terms.shared.game, opponents).map(|()| Change::default())
        })
    }

    fn step(
        &mut self,
        actions: &[i64],
        stopped: &dyn Fn() -> bool,
    ) -> Result<Option<Frame>, InputError> {
        if actions.len() != self.started()?.len() {
            return Err(InputError::new(format!(
                "{} actions for {} games",
                actions.len(),
                self.games
            )));
        }
        for (number, (episode, &action)) in self.episodes.iter().zip(actions).enumerate() {
            episode.menu.check(action).map_err(|fault| fault.at(format!("game {number}")))?;
        }
        let episodes = std::mem::take(&mut self.episodes);
        self.sweep(episodes, stopped, |episode, number, terms, opponents| {
            episode.act(terms, actions[number] as usize, opponents)
        })
    }

    fn position(&self, game: i64) -> Result<Box<dyn AnyPosition>, InputError> {
        let episodes = self.started()?;
        let fault = || format!("no game {game}: there are {}, counted from 0", self.games);
        let episode = usize::try_from(game).ok().and_then(|game| episodes.get(game));
        let session = episode.ok_or_else(|| InputError::new(fault()))?.session.clone();
        Ok(Box::new(Position::of_session(self.terms.shared.clone(), session)))
    }
}
