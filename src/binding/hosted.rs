//! Bots that live in the program that has loaded this library.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use super::{Bound, position};
use crate::bots::{
    BotFactory, BotFault, InProcess, OutsideBot, Request, SharedGame, StartError, Stopped,
};
use crate::chance::Rng;
use crate::games::{GameKind, Session, with_game};

/// Makes a new copy of a bot. No copy plays a deal twice.
pub type Host = Arc<dyn Fn() -> HostedBot + Send + Sync>;

/// Gives the index of its move, or `None` if it has stopped the study. It is handed a re-deal for
/// the mover, which holds no secret.
pub type HostedBot = Box<dyn FnMut(Session) -> Option<usize>>;

pub(super) struct Hosted(pub(super) Host);

impl InProcess for Hosted {
    fn factory(&self, game: &str) -> Box<dyn Any> {
        with_game!(GameKind::named(game, "").expect("a game knows its name"), G => {
            let factory = Factory::<G> { host: self.0.clone(), shared: OnceLock::new() };
            Box::new(Box::new(factory) as Box<dyn BotFactory<G>>)
        })
    }
}

/// It serves one game.
struct Factory<G: Bound> {
    host: Host,
    shared: OnceLock<Arc<SharedGame<G>>>,
}

impl<G: Bound> BotFactory<G> for Factory<G> {
    fn start(&self, game: &G, _: Stopped<'_>) -> Result<Box<dyn OutsideBot<G>>, StartError> {
        let shared = self.shared.get_or_init(|| SharedGame::new(game.clone())).clone();
        Ok(Box::new(Seated { bot: (self.host)(), shared }))
    }
}

struct Seated<G: Bound> {
    bot: HostedBot,
    shared: Arc<SharedGame<G>>,
}

impl<G: Bound> OutsideBot<G> for Seated<G> {
    fn choose(&mut self, request: &Request<'_, G>, rng: &mut Rng) -> Result<G::Move, BotFault> {
        let seen =
            G::hide(position::redealt(&self.shared, request.events, request.view, rng.number()));
        (self.bot)(seen).map(|index| request.moves[index]).ok_or(BotFault::Stopped)
    }
}
