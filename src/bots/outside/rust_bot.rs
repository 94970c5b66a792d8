//! A Rust bot of another crate.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::bots::{Bot, BotFactory, BotFault, OutsideBot, Request, StartError, Stopped};
use crate::chance::Rng;
use crate::game::Game;

/// Holds the function that makes a copy of the bot.
pub(crate) struct RustBotFactory<F>(pub(crate) F);

impl<G: Game, B: Bot<G> + 'static, F: Fn() -> B + Send + Sync> BotFactory<G> for RustBotFactory<F> {
    fn start(
        &self,
        _game: &G,
        _stopped: Stopped<'_>,
    ) -> Result<Box<dyn OutsideBot<G>>, StartError> {
        Ok(Box::new(Checked(without_panic(&self.0)?)))
    }
}

struct Checked<B>(B);

impl<G: Game, B: Bot<G>> OutsideBot<G> for Checked<B> {
    fn choose(&mut self, request: &Request<'_, G>, rng: &mut Rng) -> Result<G::Move, BotFault> {
        let choice = without_panic(|| self.0.choose(request.game, request.view, rng))?;
        if request.moves.contains(&choice) {
            Ok(choice)
        } else {
            Err(BotFault::failed(format!("chose {choice:?}, which is not a legal move")))
        }
    }
}

/// A bot that has panicked is dropped, so nothing sees what it left half done.
fn without_panic<T>(work: impl FnOnce() -> T) -> Result<T, BotFault> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or(panic.downcast_ref::<&str>().copied());
        BotFault::failed(format!("panicked: {}", message.unwrap_or("no message")))
    })
}
