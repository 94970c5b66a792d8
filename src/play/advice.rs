//! Hints and reviews of a game in play.

use std::sync::mpsc;

use serde_json::{Value, json};

use super::POLL;
use super::live::LiveGame;
use super::prompt::{Choice, Hosted};
use crate::analysis::review::{self, Analyst, Effort, Hint, Request, Review};
use crate::arena::thread_pool;
use crate::chance::Seed;
use crate::game::Event;
use crate::game::notation::{Ending, Record};
use crate::input::plain;
use crate::viewer;
use crate::words::{amount, capital, percentage};

const HINTS: usize = 3;

impl<G: Hosted> LiveGame<G> {
    pub(super) fn hints(&self) -> Result<Value, String> {
        let analyst =
            Analyst::new(self.game(), Effort::USUAL).map_err(|fault| fault.to_string())?;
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

    /// With the viewer's page. It takes seconds, and Ctrl-C does not wait for it.
    pub(super) fn work_out_review(&self) -> Result<(Review, String), String> {
        let shared = self.session.shared.clone();
        let text = self.text();
        let names = self.names.clone();
        let work = move || -> anyhow::Result<(Review, String)> {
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
        let (done, result) = mpsc::channel();
        let pool = thread_pool(None).map_err(|error| error.to_string())?;
        let finish = move || drop(done.send(pool.install(work)));
        std::thread::Builder::new().spawn(finish).map_err(|error| error.to_string())?;
        while !self.context.is_stopped() {
            match result.recv_timeout(POLL) {
                Ok(page) => return page.map_err(|error| error.to_string()),
                Err(mpsc::RecvTimeoutError::Timeout) => {}
                Err(mpsc::RecvTimeoutError::Disconnected) => break,
            }
        }
        Err("The review was not finished.".to_owned())
    }
}

/// Whether a hint begins with this choice.
fn starts<G: Hosted>(choice: &Choice<G>, hint: &Hint<G>) -> bool {
    let same = |(event, best): (&Event<G>, _)| matches!(event, Event::Move(made) if made == best);
    choice.effect.as_ref().is_ok_and(|events| events.iter().zip(&hint.moves).all(same))
}
