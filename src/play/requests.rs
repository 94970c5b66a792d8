//! What a page can ask of a game in play.

use std::path::Path;

use serde_json::{Value, json};

use super::live::LiveGame;
use super::prompt::Hosted;
use super::resume::first_decision;
use super::seats::person_named;
use super::{Saved, Wanted};
use crate::game::notation::Heading;
use crate::game::{Event, Next, Seat};
use crate::games::GameKind;
use crate::grid::Cell;
use crate::input::plain;
use crate::viewer::{Painting, unseen};

/// A [`LiveGame`] of either game. An error is a sentence for the page, and nothing has changed.
pub(super) trait AnyLiveGame {
    /// All that the page shows.
    fn show(&self) -> Value;
    /// Its record, and its seats as `--seat` names them.
    fn saved_as(&self) -> (&Path, &[String]);
    /// Whether it is saved in this file, as it is now.
    fn is_kept_in(&self, path: &Path) -> bool;
    /// Its sets, as `--sets` would name them.
    fn set_locations(&self) -> Vec<String>;
    /// In table mode, its game and the ids of the tiles that have been seen.
    fn drawn_tiles(&self) -> Result<(GameKind, Vec<String>), String>;
    /// The same moves with other `sets`, and the seats to play it on.
    fn with_sets(&self, sets: &[String]) -> Result<(Saved, Vec<String>), String>;
    fn choose(&mut self, choice: usize) -> Result<(), String>;
    /// Lets bots play until one of them has done something and another seat is to move.
    fn step(&mut self) -> Result<(), String>;
    /// Goes back to before the last thing that a person picked.
    fn undo(&mut self) -> Result<(), String>;
    /// Goes forward to where the last undo was made, unless something has been picked since.
    fn redo(&mut self) -> Result<(), String>;
    fn can_redo(&self) -> bool;
    /// Gives the screen to a seat, or without one lets a bot's turn come.
    fn hand_over(&mut self, seat: Option<usize>) -> Result<(), String>;
    fn hint(&self) -> Result<Value, String>;
    fn explain(&self, item: &str, cell: [i32; 2]) -> Result<String, String>;
    /// The viewer's page. In a game with secrets it waits until that is over.
    fn review(&mut self) -> Result<String, String>;
    /// The text of the record, once the game is over.
    fn record(&self) -> Result<String, String>;
    /// The tiles still to come, for whoever has the screen.
    fn unseen(&self) -> Value;
    /// A board on which one of the review's mistakes is tried again.
    fn retry(&mut self, wanted: &Wanted<'_>) -> Result<Box<dyn AnyLiveGame>, String>;
    /// The game up to a turn, or else a retry as far as it has gone, with the seats to play it on.
    fn fork(&self, turn: Option<usize>) -> Result<(Saved, Vec<String>), String>;
    fn correct(&mut self, turn: usize) -> Result<(), String>;
    /// Ends a correction, with the game as it was before, or as it is now in a new file.
    fn end_correction(&mut self, restores: bool) -> Result<(), String>;
}

impl<G: Hosted> AnyLiveGame for LiveGame<G> {
    fn show(&self) -> Value {
        self.json()
    }

    fn saved_as(&self) -> (&Path, &[String]) {
        (self.file.path(), &self.resumption.seats)
    }

    fn is_kept_in(&self, path: &Path) -> bool {
        self.file.path() == path && self.file.is_ours()
    }

    fn set_locations(&self) -> Vec<String> {
        self.game().sets().iter().map(|set| set.file.name.clone()).collect()
    }

    fn drawn_tiles(&self) -> Result<(GameKind, Vec<String>), String> {
        if !self.resumption.table || self.correction.is_some() {
            return Err("Tiles can change only in table mode, and not during a correction.".into());
        }
        Ok((GameKind::named(G::NAME, "")?, self.game().drawn_tiles(self.session.state())))
    }

    fn with_sets(&self, sets: &[String]) -> Result<(Saved, Vec<String>), String> {
        let changed: G = self.heading.with_sets(sets).build(Path::new(""))?;
        let heading = Heading::new(&changed, changed.sets(), self.file.folder());
        let record = heading.write(self.game(), &self.origin, self.session.history());
        Ok((Saved::unsaved::<G>(self.file.path(), &record), self.resumption.seats.clone()))
    }

    fn choose(&mut self, choice: usize) -> Result<(), String> {
        let choice = self.prompt()?.choices.into_iter().nth(choice);
        let events = choice.ok_or("There is no such choice.")?.effect?;
        events.into_iter().for_each(|event| self.session.push(event));
        self.undone.clear();
        self.advance();
        self.save();
        Ok(())
    }

    fn step(&mut self) -> Result<(), String> {
        self.bot_to_move().ok_or("No bot is to move.")?;
        let known = self.session.history().len();
        let mut has_acted = None;
        while let Some(seat) = self.bot_to_move()
            && has_acted.is_none_or(|first| first == seat)
        {
            let choice = self.seats[seat.index()].choose(&self.session, seat, &self.context);
            self.is_stalled = choice.is_err();
            match choice {
                // A search that Ctrl-C has cut short must not leave its move in the record.
                _ if self.context.is_stopped() => break,
                Ok(choice) => {
                    if !G::declines(choice) {
                        has_acted = Some(seat);
                        self.screen.forget_wish();
                    }
                    self.session.push(Event::Move(choice));
                    self.advance();
                }
                Err(fault) => {
                    fault.lines().for_each(|line| (self.context.note)(&plain(line)));
                    break;
                }
            }
        }
        self.save_if_longer(known);
        Ok(())
    }

    fn undo(&mut self) -> Result<(), String> {
        let point = self.undo_point().ok_or("There is nothing to undo.")?;
        let whole = self.session.history().to_vec();
        self.jump_to(&whole[..point]);
        self.undone.push(whole);
        Ok(())
    }

    fn redo(&mut self) -> Result<(), String> {
        let whole = self.undone.pop().ok_or("There is nothing to redo.")?;
        self.jump_to(&whole);
        Ok(())
    }

    fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    fn hand_over(&mut self, seat: Option<usize>) -> Result<(), String> {
        let stop = self.stop().ok_or("The screen is not being handed over.")?;
        let seat =
            seat.map(|seat| Seat::all(self.seats.len()).nth(seat).ok_or("There is no such seat."));
        self.screen.ask(&stop, seat.transpose()?)?;
        let known = self.session.history().len();
        self.advance();
        self.save_if_longer(known);
        Ok(())
    }

    fn hint(&self) -> Result<Value, String> {
        self.hints()
    }

    fn explain(&self, item: &str, [x, y]: [i32; 2]) -> Result<String, String> {
        let view = self.asked()?;
        let cell = Cell::new(x, y).ok_or("That cell touches no tile.")?;
        let reason = self.game().why_not(view, item, cell).ok_or("You hold no such tile.")?;
        Ok(plain(&reason))
    }

    fn review(&mut self) -> Result<String, String> {
        Ok(self.reviewed()?.1.clone())
    }

    fn record(&self) -> Result<String, String> {
        let fault = "The record tells the tiles to come, so it waits until the game is over.";
        if self.next() == Next::Over { Ok(self.text()) } else { Err(fault.to_owned()) }
    }

    fn unseen(&self) -> Value {
        let position =
            self.painter.unseen(self.session.state(), self.viewer().into_iter().collect());
        json!([unseen::kinds_json(self.painter.tile_kinds(), &self.names), position.json()])
    }

    fn retry(&mut self, wanted: &Wanted<'_>) -> Result<Box<dyn AnyLiveGame>, String> {
        self.seat_of(wanted)?;
        let reviewed = self.reviewed()?;
        Ok(Box::new(self.attempt_at(&reviewed.0, wanted)?))
    }

    fn fork(&self, turn: Option<usize>) -> Result<(Saved, Vec<String>), String> {
        let (events, seat) = match (turn, &self.attempt) {
            (None, Some(attempt)) => (&self.replay.events[..], attempt.seat),
            (Some(turn), None) if self.may_review() => {
                first_decision(self.game(), &self.replay, turn)?
            }
            _ => return Err("There is nothing to play on from.".to_owned()),
        };
        let keys = (&self.heading, &self.origin.seats[..]);
        let saved = Saved::fork(self.file.path(), self.game(), keys, events, seat);
        let mut seats = saved.seats()?;
        for (place, earlier) in self.resumption.seats.iter().enumerate() {
            if place != seat.index() && person_named(earlier).is_none() {
                seats[place].clone_from(earlier);
            }
        }
        Ok((saved, seats))
    }

    fn correct(&mut self, turn: usize) -> Result<(), String> {
        self.begin_correction(turn)
    }

    fn end_correction(&mut self, restores: bool) -> Result<(), String> {
        let original = self.correction.take().ok_or("No turn is being corrected.")?.original;
        self.undone.clear();
        if restores {
            self.jump_to(&original);
        } else {
            self.file.leave_behind();
            self.save();
        }
        Ok(())
    }
}
