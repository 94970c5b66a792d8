//! The threads and the bots that work through the games of a batch, or of data.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use crate::arena::thread_pool;
use crate::binding::Bound;
use crate::binding::watch::{Stopped, watched};
use crate::bots::{BuiltInBot, Profile};
use crate::input::InputError;

/// The games that a thread takes between two looks at `stopped`, if opponents move in them.
const SHARE: usize = 32;

pub(in crate::binding) struct Crew<G: Bound> {
    /// For each thread, a player of each opponent.
    opponents: Vec<Vec<BuiltInBot<G>>>,
    /// Of each opponent. They change when its play does.
    pub(super) fingerprints: Vec<String>,
    /// Ends the opponents' searches, if any of them searches.
    stop: Option<Arc<AtomicBool>>,
    pool: Option<rayon::ThreadPool>,
}

impl<G: Bound> Crew<G> {
    pub(in crate::binding) fn new(
        game: &G,
        opponents: &[String],
        threads: usize,
    ) -> Result<Self, InputError> {
        let profiles = InputError::collect(opponents.iter().map(|name| Profile::<G>::named(name)))?;
        let stop = Arc::<AtomicBool>::default();
        let bot = |(name, profile): (&String, _)| BuiltInBot::of(game, name, profile, stop.clone());
        let players = |_| opponents.iter().zip(&profiles).map(bot).collect();
        let pool = (threads > 1).then(|| thread_pool(Some(threads))).transpose();
        Ok(Self {
            opponents: (0..threads).map(players).collect(),
            fingerprints: profiles.iter().map(Profile::fingerprint).collect(),
            stop: profiles.iter().any(Profile::searches).then_some(stop),
            pool: pool.map_err(|error| InputError::new(error.to_string()))?,
        })
    }

    /// Shares out `tasks` among the threads, and says whether all were done before `stopped` said yes.
    pub(in crate::binding) fn work<T: Send>(
        &mut self,
        tasks: &mut [T],
        stopped: Stopped<'_>,
        work: impl Fn(&mut [T], &mut [BuiltInBot<G>]) -> Result<(), InputError> + Sync,
    ) -> Result<bool, InputError> {
        let Some(stop) = self.stop.clone() else { return self.rounds(tasks, stopped, &work) };
        let rounds = || self.rounds(tasks, &|| stop.load(Ordering::Relaxed), &work);
        watched(&stop, stopped, rounds).unwrap_or(Ok(false))
    }

    fn rounds<T: Send>(
        &mut self,
        tasks: &mut [T],
        stopped: Stopped<'_>,
        work: &(impl Fn(&mut [T], &mut [BuiltInBot<G>]) -> Result<(), InputError> + Sync),
    ) -> Result<bool, InputError> {
        let threads = self.opponents.len();
        let even_share = tasks.len().div_ceil(threads);
        let share = if self.fingerprints.is_empty() { even_share } else { even_share.min(SHARE) };
        for round in tasks.chunks_mut(share * threads) {
            if stopped() {
                return Ok(false);
            }
            match &self.pool {
                Some(pool) => pool.install(|| {
                    let shares = round.par_chunks_mut(share).zip(&mut self.opponents);
                    shares.try_for_each(|(tasks, opponents)| work(tasks, opponents))
                })?,
                None => work(round, &mut self.opponents[0])?,
            }
        }
        Ok(true)
    }
}
