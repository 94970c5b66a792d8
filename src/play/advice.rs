//! Hints and reviews of a game in play.

use serde_json::{Value, json};

use super::Context;
use super::live::LiveGame;
use super::prompt::{Choice, Hosted};
use crate::analysis::review::{self, Analyst, Effort, Hint, Request, Review};
use crate::chance::Seed;
use crate::game::Event;
use crate::game::notation::{Ending, Record};
use crate::input::{InputError, plain};
use crate::viewer;
use crate::words::{amount, capital, percentage};

const HINTS: usize = 3;

impl<G: Hosted> LiveGame<G> {
    pub(super) fn hints(&self) -> Result<Value, String> {
        let analyst = Analyst::new(self.game(), Effort::USUAL)?;
        let request = Request { count: HINTS, also: Vec::new(), lines: None, seed: Seed::new(0) };
        let hints = analyst.rank(self.asked()?, &request).hints;
        let choices = self.prompt()?.choices;
        let entry = |(rank, hint): (usize, &Hint<G>)| {
            let behind = match rank {
                0 => "best".to_owned(),
                _ if !hint.behind.is_clear_gain() => "too close to tell".to_owned(),
                _ if hint.behind.points.is_above(0.0) => {
                    format!("{} points behind", amount(&hint.behind.points))
                }
                _ => "riskier".to_owned(),
            };
            let wins = percentage(&hint.win_chance);
            json!({
                "choice": choices.iter().position(|choice| starts(choice, hint)),
                "words": capital(&plain(&hint.words)),
                "behind": behind,
                "wins": format!("wins {wins}"),
            })
        };
        Ok(json!({ "hints": hints.iter().enumerate().map(entry).collect::<Value>() }))
    }

    /// With the viewer's page. It takes seconds.
    pub(super) fn work_out_review(&self) -> Result<(Review, String), String> {
        let shared = self.session.shared.clone();
        let text = self.text();
        let names = self.names.clone();
        let work = move || -> Result<(Review, String), InputError> {
            let record = Record::parse(&text)?;
            let replay = record.replay(&shared.game, Ending::AsStated)?;
            let review = review::review(&shared.game, &replay, &names.all(), Effort::USUAL)?;
            let page = viewer::reviewed_page(
                &shared.game,
                &record,
                &replay,
                &review,
                &viewer::Venue::Served,
            );
            Ok((review, page))
        };
        Ok(on_every_core(work, &self.context)??)
    }
}

/// Ctrl-C does not wait for the `work`.
#[cfg(not(target_family = "wasm"))]
fn on_every_core<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
    context: &Context,
) -> Result<T, String> {
    use std::sync::mpsc;
    let (done, result) = mpsc::channel();
    let pool = crate::arena::thread_pool(None).map_err(|error| error.to_string())?;
    let finish = move || drop(done.send(pool.install(work)));
    std::thread::Builder::new().spawn(finish).map_err(|error| error.to_string())?;
    while !context.is_stopped() {
        match result.recv_timeout(super::POLL) {
            Ok(made) => return Ok(made),
            Err(mpsc::RecvTimeoutError::Timeout) => {}
            Err(mpsc::RecvTimeoutError::Disconnected) => break,
        }
    }
    Err("The review was not finished.".to_owned())
}

/// A worker has one.
#[cfg(target_family = "wasm")]
fn on_every_core<T>(work: impl FnOnce() -> T, _context: &Context) -> Result<T, String> {
    Ok(work())
}

/// Whether a hint begins with this choice.
fn starts<G: Hosted>(choice: &Choice<G>, hint: &Hint<G>) -> bool {
    let same = |(event, best): (&Event<G>, _)| matches!(event, Event::Move(made) if made == best);
    choice.effect.as_ref().is_ok_and(|events| events.iter().zip(&hint.moves).all(same))
}
