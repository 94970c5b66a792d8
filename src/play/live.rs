//! A game that is being played: its session, its seats and its file.

use std::sync::{Arc, mpsc};

use serde_json::{Value, json};

use super::prompt::{Choice, Hosted, capitalised};
use super::resume::Resumption;
use super::save::SaveFile;
use super::seats::Occupant;
use super::{Context, POLL, Plan, Saved};
use crate::bots::GameInProgress;
use crate::game::notation::{Ending, Heading, Origin, Record, Replay};
use crate::game::{Event, Next, Seat};
use crate::grid::Cell;
use crate::input::{InputError, plain};
use crate::report::viewer;
use crate::studies::advice::review::{self, Effort, Hint};
use crate::studies::findings::Unit;

const HINTS: usize = 3;
/// Fresh seeds stay below this, which any reader of JSON holds exactly.
const FRESH_SEEDS: u64 = 1 << 53;
/// A state takes 100 kB, and some are built on the stack.
const STACK_BYTES: usize = 16 << 20;

/// A [`LiveGame`] of either game. An error is a sentence for the page, and nothing has changed.
pub(super) trait AnyLiveGame {
    /// All that the page shows.
    fn show(&self) -> Value;
    fn choose(&mut self, choice: usize) -> Result<(), String>;
    /// Lets bots play until one of them has done something and another seat is to move.
    fn step(&mut self) -> Result<(), String>;
    /// Goes back to before the last thing that a person picked.
    fn undo(&mut self) -> Result<(), String>;
    fn hand_over(&mut self) -> Result<(), String>;
    fn hint(&self) -> Result<Value, String>;
    fn explain(&self, item: &str, cell: [i32; 2]) -> Result<String, String>;
    /// The viewer's page. In a game with secrets it waits until that is over.
    fn review(&mut self) -> Result<String, String>;
    /// The text of the record, once the game is over.
    fn record(&self) -> Result<String, String>;
}

pub(super) struct LiveGame<G: Hosted> {
    pub(super) session: GameInProgress<G>,
    pub(super) art: G::Art,
    pub(super) seats: Vec<Occupant<G>>,
    pub(super) resumption: Resumption,
    pub(super) file: SaveFile,
    /// The record as it was last written, read back. It knows where the turns begin.
    pub(super) replay: Replay<G>,
    /// Of several people, the one who has taken the screen and has been to move ever since.
    at_screen: Option<Seat>,
    /// What is wrong with saving.
    pub(super) notice: Option<String>,
    /// Whether the bot that is to move has failed.
    pub(super) is_stalled: bool,
    review: Option<String>,
    context: Context,
}

impl<G: Hosted> LiveGame<G> {
    pub(super) fn new(
        plan: &Plan,
        saved: Option<&Saved>,
        file: SaveFile,
        context: &Context,
    ) -> Result<Self, InputError> {
        let game = Arc::new(plan.build::<G>()?);
        let fresh = || getrandom::u64().map(|seed| seed % FRESH_SEEDS);
        let seed =
            plan.seed.map_or_else(fresh, Ok).map_err(|it| InputError::new(it.to_string()))?;
        let session = match saved {
            Some(saved) => saved.session(game.clone(), plan, seed)?,
            None => GameInProgress::resume(game.clone(), seed, &[]),
        };
        let seats = plan.seats.iter().map(|seat| Occupant::new(seat, &*game, context));
        let mut seats = InputError::collect(seats)?;
        for (occupant, seat) in seats.iter_mut().zip(Seat::all(game.players())) {
            occupant.wake(&game, seat, context).map_err(InputError::new)?;
        }
        let (table, pages) = (plan.table, context.tokens.hashes.clone());
        let mut new = Self {
            session,
            art: game.art(),
            seats,
            resumption: Resumption { seats: plan.seats.clone(), seed, table, pages },
            file,
            replay: Replay::new(&*game),
            at_screen: None,
            notice: None,
            is_stalled: false,
            review: None,
            context: context.clone(),
        };
        new.advance();
        new.save().map_err(InputError::new)?;
        (context.note)(&format!("The game is saved in {}", new.file.path().display()));
        Ok(new)
    }

    pub(super) fn game(&self) -> &G {
        self.session.game()
    }

    pub(super) fn next(&self) -> Next {
        self.game().next(self.session.state())
    }

    pub(super) fn people(&self) -> Vec<Seat> {
        Seat::all(self.seats.len()).filter(|seat| self.seats[seat.index()].is_person()).collect()
    }

    /// The seat whose view is shown. With none, only what is public is.
    pub(super) fn viewer(&self) -> Option<Seat> {
        match (&self.people()[..], self.next()) {
            (&[only], _) if G::HAS_SECRETS => Some(only),
            _ if G::HAS_SECRETS => self.at_screen,
            (people, Next::Move(seat)) if people.contains(&seat) => Some(seat),
            (people, _) => people.first().copied(),
        }
    }

    /// The view of the person who is to move, if they have the screen.
    pub(super) fn asked(&self) -> Result<G::View<'_>, String> {
        let seat = self.viewer().filter(|&seat| self.next() == Next::Move(seat));
        let seat = seat.ok_or("It is not your move.")?;
        Ok(self.game().view(self.session.state(), seat))
    }

    /// The question and the choices, if a person is asked anything.
    pub(super) fn prompt(&self) -> Result<(String, Vec<Choice<G>>), String> {
        if self.next() == Next::Draw {
            return Ok(self.game().draws(&self.art, self.session.history()));
        }
        let view = self.asked()?;
        Ok((self.game().question(view), self.game().choices(&self.art, view)))
    }

    /// The move that is made for a person in `state` without asking.
    fn unasked(&self, state: &G::State) -> Option<G::Move> {
        let (Next::Move(seat), people) = (self.game().next(state), self.people()) else {
            return None;
        };
        people.contains(&seat).then(|| self.game().unasked(state, people.len() == 1))?
    }

    /// The number of events before the last thing that a person picked.
    pub(super) fn undo_point(&self) -> Option<usize> {
        let (game, mut state, mut point) = (self.game(), self.game().start().clone(), None);
        for (place, event) in self.session.history().iter().enumerate() {
            let was_picked = match game.next(&state) {
                Next::Move(seat) => {
                    self.seats[seat.index()].is_person()
                        && !game.is_second_half(&state)
                        && self.unasked(&state).is_none()
                }
                Next::Draw | Next::Over => self.resumption.table && !game.is_unseen_draw(&state),
            };
            point = was_picked.then_some(place).or(point);
            event.apply(game, &mut state);
        }
        point
    }

    /// Plays on to the next thing that a person or a bot must pick.
    fn advance(&mut self) {
        loop {
            if self.resumption.table {
                let events = self.game().with_stand_ins(self.session.history());
                self.session.rewind(0);
                events.into_iter().for_each(|event| self.session.push(event));
            } else {
                self.session.draw();
            }
            let Some(choice) = self.unasked(self.session.state()) else { break };
            self.session.push(Event::Move(choice));
        }
        self.at_screen = self.at_screen.filter(|&seat| self.next() == Next::Move(seat));
        if self.next() == Next::Over {
            self.seats.iter_mut().for_each(|seat| seat.game_over(&self.session));
        }
    }

    fn text(&self) -> String {
        let source = G::TABLE_SOURCE.filter(|_| self.resumption.table);
        let origin = Origin {
            source: source.unwrap_or("played in Bellwether").to_owned(),
            seats: self.seats.iter().map(|seat| seat.name.clone()).collect(),
            ..Origin::default()
        };
        let (game, events) = (self.game(), self.session.history());
        let heading = Heading::new(game, game.sets(), self.file.folder());
        heading.write_resumable(game, &origin, Some(&self.resumption), events)
    }

    fn save(&mut self) -> Result<(), String> {
        let text = self.text();
        let record = Record::parse(&text).and_then(|it| it.replay(self.game(), Ending::AsStated));
        (self.replay, self.review) = (record.expect("a game's own record replays"), None);
        let saved = self.file.write(&text);
        saved.map_err(|error| format!("cannot save {}: {error}", self.file.path().display()))
    }

    /// The game goes on even if it cannot be saved, and the next move tries again.
    fn save_or_warn(&mut self) {
        let before = self.file.path().to_owned();
        self.notice = match self.save() {
            Err(fault) => Some(format!(
                "{}. Until it can, a restart loses the new moves.",
                capitalised(&fault)
            )),
            Ok(()) if self.file.path() == before => None,
            Ok(()) => Some(format!(
                "Something else has changed {}, so the game is now saved in {}.",
                before.display(),
                self.file.path().display()
            )),
        };
        self.notice.iter().for_each(|notice| (self.context.note)(notice));
    }

    pub(super) fn may_review(&self) -> bool {
        self.next() == Next::Over || !G::HAS_SECRETS
    }
}

impl<G: Hosted> AnyLiveGame for LiveGame<G> {
    fn show(&self) -> Value {
        self.json()
    }

    fn choose(&mut self, choice: usize) -> Result<(), String> {
        let choice = self.prompt()?.1.into_iter().nth(choice).ok_or("There is no such choice.")?;
        choice.effect?.into_iter().for_each(|event| self.session.push(event));
        self.advance();
        self.save_or_warn();
        Ok(())
    }

    fn step(&mut self) -> Result<(), String> {
        let bot_to_move = |live: &Self| match live.next() {
            Next::Move(seat) if !live.seats[seat.index()].is_person() => Some(seat),
            _ => None,
        };
        bot_to_move(self).ok_or("No bot is to move.")?;
        let mut has_acted = None;
        while let Some(seat) = bot_to_move(self).filter(|&it| has_acted.is_none_or(|one| one == it))
        {
            let choice = self.seats[seat.index()].choose(&self.session, seat, &self.context);
            self.is_stalled = choice.is_err();
            match choice {
                // A search that Ctrl-C has cut short must not leave its move in the record.
                _ if self.context.is_stopped() => break,
                Ok(choice) => {
                    has_acted = has_acted.or((!G::declines(choice)).then_some(seat));
                    self.session.push(Event::Move(choice));
                    self.advance();
                }
                Err(fault) => {
                    fault.lines().for_each(|line| (self.context.note)(&plain(line)));
                    break;
                }
            }
        }
        self.save_or_warn();
        Ok(())
    }

    fn undo(&mut self) -> Result<(), String> {
        self.session.rewind(self.undo_point().ok_or("There is nothing to undo.")?);
        self.seats.iter_mut().for_each(Occupant::forget);
        self.is_stalled = false;
        self.advance();
        self.save_or_warn();
        Ok(())
    }

    fn hand_over(&mut self) -> Result<(), String> {
        let seat = self.people().into_iter().find(|&seat| self.next() == Next::Move(seat));
        self.at_screen = Some(seat.ok_or("No person is to move.")?);
        Ok(())
    }

    fn hint(&self) -> Result<Value, String> {
        let hints = review::hint(self.game(), self.asked()?, HINTS, None, Effort::USUAL);
        let (hints, (_, choices)) = (hints.map_err(|it| it.to_string())?, self.prompt()?);
        let entry = |(rank, hint): (usize, &Hint<G>)| {
            let is_start = |events: &Vec<Event<G>>| {
                let same =
                    |(event, best): (&Event<G>, _)| matches!(event, Event::Move(it) if it == best);
                events.iter().zip(&hint.moves).all(same)
            };
            json!({
                "choice": choices.iter().position(|it| it.effect.as_ref().is_ok_and(is_start)),
                "words": capitalised(&plain(&hint.words)),
                "behind": match rank {
                    0 => "best".to_owned(),
                    _ if !hint.loss.is_above(0.0) => "too close to tell".to_owned(),
                    _ => format!("{} points behind", Unit::POINTS.decimals(1).estimate(&hint.loss)),
                },
            })
        };
        Ok(json!({ "hints": Value::from_iter(hints.iter().enumerate().map(entry)) }))
    }

    fn explain(&self, item: &str, [x, y]: [i32; 2]) -> Result<String, String> {
        let (view, cell) = (self.asked()?, Cell::new(x, y).ok_or("That cell touches no tile.")?);
        let reason = self.game().why_not(view, item, cell).ok_or("You hold no such tile.")?;
        Ok(plain(&reason))
    }

    fn review(&mut self) -> Result<String, String> {
        if !self.may_review() {
            return Err("A review tells secrets, so it waits until the game is over.".to_owned());
        }
        if let Some(page) = &self.review {
            return Ok(page.clone());
        }
        let (game, (done, result)) = (self.session.game().clone(), mpsc::channel());
        let (text, names) = (self.text(), G::SEATS.map(|seat| seat.0));
        let work = move || -> anyhow::Result<String> {
            let record = Record::parse(&text)?;
            let replay = record.replay(&*game, Ending::AsStated)?;
            let review = review::review(&*game, &replay, &names, Effort::USUAL, None)?;
            Ok(viewer::reviewed_page(&*game, &record, &replay, &review, Some("./")))
        };
        // It takes seconds, and Ctrl-C should not wait for it.
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        thread.spawn(move || drop(done.send(work()))).map_err(|it| it.to_string())?;
        while !self.context.is_stopped() {
            match result.recv_timeout(POLL) {
                Ok(page) => {
                    return Ok(self.review.insert(page.map_err(|it| it.to_string())?).clone());
                }
                Err(mpsc::RecvTimeoutError::Timeout) => {}
                Err(mpsc::RecvTimeoutError::Disconnected) => break,
            }
        }
        Err("The review was not finished.".to_owned())
    }

    fn record(&self) -> Result<String, String> {
        let fault = "The record tells the tiles to come, so it waits until the game is over.";
        if self.next() == Next::Over { Ok(self.text()) } else { Err(fault.to_owned()) }
    }
}
