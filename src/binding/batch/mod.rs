//! Many games stepped together.

mod crew;
mod episode;
mod policy;

use std::sync::Arc;

pub(super) use crew::Crew;
pub use episode::Series;
use episode::{Change, Episode, PackedEpisode};
pub use policy::Policy;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::game::unpacked;
use super::observation::Layout;
use super::reward::Reward;
use super::watch::Stopped;
use super::{Bound, argument, position};
use crate::bots::{BuiltInBot, GameInProgress, SharedGame};
use crate::game::Seat;
use crate::games::Session;
use crate::input::InputError;
use crate::input::settings::{OneOf, Whole};

/// A game of Carcassonne takes 125 kB, so this many take 8 GB.
const GAMES: Whole<u32> = Whole(1..=1 << 16);
/// The most bytes of observations in one step.
const MAX_FRAME: usize = 1 << 30;
/// A checkpoint numbers moves in the order in which this version lists them.
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// When a game that has ended starts again.
#[derive(Clone, Copy, PartialEq)]
enum Autoreset {
    SameStep,
    NextStep,
    /// Only in a reset.
    Disabled,
}

/// As Gymnasium spells them.
const AUTORESETS: OneOf<Autoreset> = OneOf(&[
    ("SameStep", Autoreset::SameStep),
    ("NextStep", Autoreset::NextStep),
    ("Disabled", Autoreset::Disabled),
]);

/// The arguments of a batch, not yet checked.
pub struct BatchOptions {
    /// How many games.
    pub games: Value,
    /// The length of a mask.
    pub actions: Value,
    /// That of the observations.
    pub version: Value,
    /// The threads to step them on.
    pub threads: Value,
    /// `win` or `margin`.
    pub reward: String,
    /// `SameStep`, `NextStep` or `Disabled`.
    pub autoreset: String,
    /// The built-in bots in the seats after the agent's; the last fills the rest. With none, the
    /// agent plays every seat.
    pub opponents: Vec<String>,
    /// Whether the caller plays those seats instead, by the policy that it gives to each call.
    pub has_policy: bool,
    /// The position that every game starts from, which is of the same game and at a decision.
    pub start: Option<Session>,
}

/// What a reset does to one game.
#[derive(Clone, Copy)]
pub enum Start {
    /// It goes on as it is.
    Keep,
    /// It takes the next deal of its series.
    NextDeal,
    /// It takes the first deal of this one.
    Series(Series),
}

/// What one step gave, game after game.
pub struct Frame {
    /// Of the seat that is to move now, or that acted last in a game that rests at its end.
    pub observations: Vec<i8>,
    /// Of its actions.
    pub masks: Vec<i8>,
    /// That seat.
    pub seats: Vec<i8>,
    /// The seat that acted.
    pub actors: Vec<i8>,
    /// What this step paid it.
    pub earned: Vec<f32>,
    /// Whether the game ended in this step.
    pub ended: Vec<bool>,
    /// By seat, what this step paid.
    pub rewards: Vec<f32>,
    /// By seat, the final scores of a game that ended, and else 0.
    pub scores: Vec<i32>,
    /// Only for each game that has ended and started again: its last observation, then its mask.
    pub last_seen: Vec<i8>,
}

/// A batch of either game.
pub trait AnyBatch: Send {
    /// Takes a start for each game.
    fn reset(
        &mut self,
        starts: &[Start],
        policy: Policy<'_>,
        stopped: Stopped<'_>,
    ) -> Result<Option<Frame>, InputError>;
    /// Takes one action in each game. If any is illegal, none is taken.
    fn step(
        &mut self,
        actions: &[i64],
        policy: Policy<'_>,
        stopped: Stopped<'_>,
    ) -> Result<Option<Frame>, InputError>;
    /// A copy of one game as it stands.
    fn position(&self, game: i64) -> Result<Session, InputError>;
    /// A checkpoint of every game, and of the deals to come.
    fn pack(&self, stopped: Stopped<'_>) -> Option<String>;
    /// Goes on from the checkpoint of a batch with the same game and options.
    fn unpack(&mut self, packed: &str, stopped: Stopped<'_>) -> Result<Option<()>, InputError>;
}

pub(super) struct Batch<G: Bound> {
    terms: Terms<G>,
    games: usize,
    /// Empty before the first reset, and after a step that did not finish.
    episodes: Vec<Episode<G>>,
    crew: Crew<G>,
}

/// What every game of a batch is played under.
struct Terms<G: Bound> {
    shared: Arc<SharedGame<G>>,
    layout: Layout,
    reward: Reward,
    autoreset: Autoreset,
    has_policy: bool,
    /// What every game looks like to the agent at first.
    start: Option<GameInProgress<G>>,
}

impl<G: Bound> Terms<G> {
    /// The start, with all that its mover cannot see dealt by `seed`.
    fn redealt_start(&self, seed: u64) -> Option<GameInProgress<G>> {
        let start = self.start.as_ref()?;
        let view = start.movers_view().expect("a start is at a decision");
        Some(position::redealt(&self.shared, start.history(), view, seed))
    }
}

/// One game in a sweep, with the room for what comes of it.
struct Task<'a, G: Bound> {
    number: usize,
    episode: &'a mut Episode<G>,
    cells: &'a mut [i8],
    mask: &'a mut [i8],
    change: &'a mut Change,
}

#[derive(Deserialize, Serialize)]
struct Checkpoint {
    version: String,
    opponents: Vec<String>,
    episodes: Vec<PackedEpisode>,
}

impl<G: Bound> Batch<G> {
    pub(super) fn new(
        shared: Arc<SharedGame<G>>,
        given: &BatchOptions,
    ) -> Result<Self, InputError> {
        let game = &shared.game;
        let games = argument("num_envs", &given.games)?.read(&GAMES)? as usize;
        let threads = argument("threads", &given.threads)?.read(&Whole(1..=1024_u16))?.into();
        let layout = Layout::of(game, &given.actions, &given.version)?;
        let reward = Reward::read(&given.reward)?;
        let autoreset = argument("autoreset_mode", &given.autoreset.as_str().into())?;
        let autoreset = autoreset.read(&AUTORESETS)?;
        if games * layout.size() > MAX_FRAME {
            let fault = "the observations of one step are past the limit of 1 GB";
            return Err(InputError::new(format!("{fault}; lower `num_envs` or `actions`")));
        }
        let named = given.opponents.len();
        let players = game.players();
        if named >= players {
            let fault = format!("{named} opponents leave the agent none of the {players} seats");
            return Err(InputError::new(fault));
        }
        let crew = Crew::new(game, &given.opponents, threads)?;
        let start = given.start.as_ref().and_then(G::typed).cloned();
        let terms =
            Terms { shared, layout, reward, autoreset, has_policy: given.has_policy, start };
        Ok(Self { terms, games, episodes: Vec::new(), crew })
    }

    /// Does `work` to each game, given its number, and observes it while it is in the cache. The
    /// episodes are put back only if all went well.
    fn sweep(
        &mut self,
        mut episodes: Vec<Episode<G>>,
        stopped: Stopped<'_>,
        work: impl Fn(
            &mut Episode<G>,
            usize,
            &Terms<G>,
            &mut [BuiltInBot<G>],
        ) -> Result<Change, InputError>
        + Sync,
    ) -> Result<Option<Frame>, InputError> {
        let terms = &self.terms;
        let game = &terms.shared.game;
        let mut observations = vec![0; self.games * terms.layout.size()];
        let mut masks = vec![0; self.games * terms.layout.actions];
        let mut changes = vec![Change::default(); self.games];
        let cells = observations.chunks_exact_mut(terms.layout.size());
        let seen = cells.zip(masks.chunks_exact_mut(terms.layout.actions));
        let tasks = episodes.iter_mut().zip(seen).zip(&mut changes).enumerate();
        let mut tasks: Vec<_> = tasks
            .map(|(number, ((episode, (cells, mask)), change))| Task {
                number,
                episode,
                cells,
                mask,
                change,
            })
            .collect();
        let is_done = self.crew.work(&mut tasks, stopped, |tasks, opponents| {
            let mut tasks = tasks.iter_mut();
            while let Some(task) = tasks.next() {
                // A batch is far larger than the cache.
                if let [next, after, ..] = tasks.as_slice() {
                    G::prefetch_sizes(after.episode.session.state());
                    game.prefetch(next.episode.session.state());
                    next.episode.session.prefetch();
                    next.episode.menu.prefetch();
                }
                *task.change = work(task.episode, task.number, terms, opponents)?;
                task.episode.observe(terms, (task.cells, task.mask));
            }
            Ok(())
        })?;
        if !is_done {
            return Ok(None);
        }
        self.episodes = episodes;
        Ok(Some(self.frame(observations, masks, &changes)))
    }

    fn frame(&self, observations: Vec<i8>, masks: Vec<i8>, changes: &[Change]) -> Frame {
        let players = self.terms.layout.players;
        let mut rewards = Vec::with_capacity(self.games * players);
        let mut scores = Vec::with_capacity(self.games * players);
        let mut last_seen = Vec::new();
        for change in changes {
            rewards.extend(Seat::all(players).map(|seat| change.rewards[seat]));
            scores.extend(Seat::all(players).map(|seat| change.scores[seat]));
            last_seen.extend_from_slice(&change.last_seen);
        }
        let earned = rewards.chunks_exact(players).zip(changes);
        Frame {
            observations,
            masks,
            seats: self.episodes.iter().map(|episode| episode.seat.index() as i8).collect(),
            actors: changes.iter().map(|change| change.actor as i8).collect(),
            earned: earned.map(|(by_seat, change)| by_seat[change.actor]).collect(),
            ended: changes.iter().map(|change| change.ended).collect(),
            rewards,
            scores,
            last_seen,
        }
    }

    fn started(&self) -> Result<&[Episode<G>], InputError> {
        let fault = "no games are running: reset() them all first, and after an interrupted step";
        if self.episodes.is_empty() { Err(InputError::new(fault)) } else { Ok(&self.episodes) }
    }

    fn check_count(&self, count: usize, things: &str) -> Result<(), InputError> {
        let fault = || InputError::new(format!("{count} {things} for {} games", self.games));
        InputError::any((count != self.games).then(fault))
    }

    fn check_action(&self, episode: &Episode<G>, action: i64) -> Result<(), InputError> {
        if !episode.has_ended() {
            return episode.menu.check(action);
        }
        let fault = "it has ended, and autoreset is disabled; reset it with a `reset_mask`";
        let is_refused = self.terms.autoreset == Autoreset::Disabled;
        InputError::any(is_refused.then(|| InputError::new(fault)))
    }
}

impl<G: Bound> AnyBatch for Batch<G> {
    fn reset(
        &mut self,
        starts: &[Start],
        policy: Policy<'_>,
        stopped: Stopped<'_>,
    ) -> Result<Option<Frame>, InputError> {
        self.check_count(starts.len(), "starts")?;
        if !starts.iter().all(|start| matches!(start, Start::Series(_))) {
            self.started()?;
        }
        let mut running = std::mem::take(&mut self.episodes).into_iter();
        let mut episodes = Vec::with_capacity(self.games);
        for (&start, agent) in starts.iter().zip(Seat::all(self.terms.layout.players).cycle()) {
            if stopped() {
                return Ok(None);
            }
            let episode = running.next();
            episodes.extend(match start {
                Start::Keep | Start::NextDeal => episode,
                Start::Series(series) => Some(Episode::new(&self.terms, series, 0, agent)),
            });
        }
        let begin = |episode: &mut Episode<G>, number: usize, terms: &_, opponents: &mut _| {
            match starts[number] {
                Start::Keep => {}
                Start::NextDeal => episode.begin_next(terms, opponents)?,
                Start::Series(_) => episode.begin(terms, opponents)?,
            }
            Ok(Change::default())
        };
        if !self.terms.has_policy {
            return self.sweep(episodes, stopped, |episode, number, terms, opponents| {
                begin(episode, number, terms, opponents)
            });
        }
        for (number, episode) in episodes.iter_mut().enumerate() {
            begin(episode, number, &self.terms, &mut [][..])?;
        }
        let fresh: Vec<bool> = starts.iter().map(|start| !matches!(start, Start::Keep)).collect();
        if !policy::begin(&mut episodes, &fresh, &self.terms, policy)? {
            return Ok(None);
        }
        self.sweep(episodes, stopped, |_, _, _, _| Ok(Change::default()))
    }

    fn step(
        &mut self,
        actions: &[i64],
        policy: Policy<'_>,
        stopped: Stopped<'_>,
    ) -> Result<Option<Frame>, InputError> {
        self.check_count(actions.len(), "actions")?;
        for (number, (episode, &action)) in self.started()?.iter().zip(actions).enumerate() {
            self.check_action(episode, action)
                .map_err(|fault| fault.at(format!("game {number}")))?;
        }
        let mut episodes = std::mem::take(&mut self.episodes);
        if self.terms.has_policy {
            let Some(changes) = policy::act(&mut episodes, actions, &self.terms, policy)? else {
                return Ok(None);
            };
            return self.sweep(episodes, stopped, |_, number, _, _| Ok(changes[number].clone()));
        }
        self.sweep(episodes, stopped, |episode, number, terms, opponents| {
            episode.act(terms, actions[number] as usize, opponents)
        })
    }

    fn position(&self, game: i64) -> Result<Session, InputError> {
        let episodes = self.started()?;
        let fault = || format!("no game {game}: there are {}, counted from 0", self.games);
        let episode = usize::try_from(game).ok().and_then(|game| episodes.get(game));
        let session = episode.ok_or_else(|| InputError::new(fault()))?.session.clone();
        Ok(G::hide(session))
    }

    fn pack(&self, stopped: Stopped<'_>) -> Option<String> {
        let episodes = self.episodes.iter().map(|episode| (!stopped()).then(|| episode.pack()));
        let checkpoint = Checkpoint {
            version: VERSION.to_owned(),
            opponents: self.crew.fingerprints.clone(),
            episodes: episodes.collect::<Option<_>>()?,
        };
        Some(serde_json::to_string(&checkpoint).expect("a checkpoint has only plain values"))
    }

    fn unpack(&mut self, packed: &str, stopped: Stopped<'_>) -> Result<Option<()>, InputError> {
        let Checkpoint { version, opponents, episodes } = unpacked(packed)?;
        if version != VERSION {
            let fault = format!("the checkpoint is of version {version}, and this is {VERSION}");
            return Err(InputError::new(fault));
        }
        if opponents != self.crew.fingerprints {
            let fault = "an opponent's file has changed since this batch read it; put it back";
            return Err(InputError::new(fault));
        }
        if !episodes.is_empty() {
            self.check_count(episodes.len(), "stored games")?;
        }
        let unpack = |packed| (!stopped()).then(|| Episode::unpack(&self.terms, packed));
        let Some(episodes) = episodes.iter().map(unpack).collect::<Option<Result<_, _>>>() else {
            return Ok(None);
        };
        self.episodes = episodes?;
        Ok(Some(()))
    }
}
