//! A game that is being played: its session, its seats and its file.

use std::rc::Rc;

use super::correction::Correction;
use super::prompt::{Hosted, Prompt};
use super::resume::Resumption;
use super::retry::Attempt;
use super::save::SaveFile;
use super::screen::{Screen, Stop};
use super::seats::Occupant;
use super::{Context, Plan, Saved};
use crate::analysis::review::Review;
use crate::bots::{GameInProgress, SharedGame};
use crate::game::notation::{Ending, Heading, Origin, Record, Replay};
use crate::game::{Event, Next, Seat};
use crate::input::InputError;
use crate::viewer::{Names, PERSON};

/// The `source` of a game that is dealt here.
const DEALT_SOURCE: &str = "played in Bellwether";

pub(super) struct LiveGame<G: Hosted> {
    pub(super) session: GameInProgress<G>,
    pub(super) painter: G::Painter,
    pub(super) seats: Vec<Occupant<G>>,
    pub(super) names: Names,
    /// These two are those of the record that the game goes on from, if there is one.
    pub(super) heading: Heading,
    pub(super) origin: Origin,
    pub(super) resumption: Resumption,
    pub(super) file: SaveFile,
    /// The game as its record tells it. It knows where the turns begin.
    pub(super) replay: Replay<G>,
    pub(super) screen: Screen,
    /// The whole game as it was before each undo in a row.
    pub(super) undone: Vec<Vec<Event<G>>>,
    pub(super) correction: Option<Correction<G>>,
    /// If this is the board of a retry.
    pub(super) attempt: Option<Attempt>,
    /// Whether the bot that is to move has failed.
    pub(super) is_stalled: bool,
    /// With its page.
    review: Option<Rc<(Review, String)>>,
    pub(super) context: Context,
}

impl<G: Hosted> LiveGame<G> {
    /// A `file` that holds the game already is not written before a move is made.
    pub(super) fn new(
        plan: &Plan,
        saved: Option<&Saved>,
        file: SaveFile,
        context: &Context,
    ) -> Result<Self, InputError> {
        let shared = SharedGame::new(plan.build::<G>()?);
        let game = &shared.game;
        let seed = plan.seed.map_or_else(super::fresh_seed, Ok)?;
        let session = match saved {
            Some(saved) => saved.session(shared.clone(), plan, seed)?,
            None => GameInProgress::resume(shared.clone(), seed, &[]),
        };
        let seats = plan.seats.iter().map(|seat| Occupant::new(seat, game, context));
        let mut seats = InputError::collect(seats)?;
        for (occupant, seat) in seats.iter_mut().zip(Seat::all(game.players())) {
            occupant.wake(game, seat, context).map_err(InputError::new)?;
        }
        let origin = origin(plan, saved, &seats);
        let heading = match saved {
            Some(saved) => saved.record.heading.clone(),
            None => Heading::new(game, game.sets(), file.folder()),
        };
        let resumption = Resumption {
            seats: plan.seats.clone(),
            seed,
            table: plan.table,
            dealt_after: session.before_deal().len(),
            pages: context.pages.clone(),
        };
        let mut new = Self::of(session, seats, (heading, origin, resumption), file, context);
        new.advance();
        let text = new.read_back();
        if !saved.is_some_and(|saved| saved.is_borrowed(plan)) {
            new.file.begin(text.as_bytes())?;
            (context.note)(&format!("The game is saved in {}", new.file.path().display()));
        }
        Ok(new)
    }

    fn of(
        session: GameInProgress<G>,
        seats: Vec<Occupant<G>>,
        (heading, origin, resumption): (Heading, Origin, Resumption),
        file: SaveFile,
        context: &Context,
    ) -> Self {
        let names = Names::new::<G>(&origin.seats);
        let people = Seat::all(seats.len()).filter(|seat| seats[seat.index()].is_person());
        Self {
            painter: session.game().painter(names.clone()),
            replay: Replay::new(session.game()),
            screen: Screen::new(people.collect()),
            session,
            seats,
            names,
            heading,
            origin,
            resumption,
            file,
            undone: Vec::new(),
            correction: None,
            attempt: None,
            is_stalled: false,
            review: None,
            context: context.clone(),
        }
    }

    /// Another board with the first `events` of this game, at which only `seat` is asked.
    pub(super) fn beside(&self, events: &[Event<G>], seat: Seat) -> Self {
        let mut session = GameInProgress::resume(self.session.shared.clone(), 0, events);
        session.reshuffle(0);
        let seats = self.seats.iter().map(|_| Occupant::person(PERSON.to_owned())).collect();
        let resumption =
            Resumption { table: false, dealt_after: events.len(), ..self.resumption.clone() };
        let keys = (self.heading.clone(), self.origin.clone(), resumption);
        let file = SaveFile::numbered(self.file.folder(), G::NAME, Some(self.file.path()), 0);
        let mut board = Self::of(session, seats, keys, file, &self.context);
        board.screen = Screen::new(vec![seat]);
        board.read_back();
        board
    }

    pub(super) fn game(&self) -> &G {
        self.session.game()
    }

    pub(super) fn next(&self) -> Next {
        self.game().next(self.session.state())
    }

    /// The seat whose view is shown. With none, only what is public is.
    pub(super) fn viewer(&self) -> Option<Seat> {
        self.screen.viewer::<G>(self.next())
    }

    /// The view of the person who is to move, if they have the screen.
    pub(super) fn asked(&self) -> Result<G::View<'_>, String> {
        let seat = self.viewer().filter(|&seat| self.next() == Next::Move(seat));
        let seat = seat.filter(|_| !self.is_tried()).ok_or("It is not your move.")?;
        Ok(self.game().view(self.session.state(), seat))
    }

    /// Whether it is a retry that has been made and graded.
    pub(super) fn is_tried(&self) -> bool {
        self.attempt.as_ref().is_some_and(|attempt| attempt.grades.is_some())
    }

    /// Who can take the screen, if a person is to move and does not have it.
    pub(super) fn stop(&self) -> Option<Stop> {
        let seat = self.next().mover().filter(|_| !self.is_tried())?;
        let is_stopped = self.seats[seat.index()].is_person() && self.viewer() != Some(seat);
        is_stopped.then(|| self.screen.stop(self.game(), self.session.state()))
    }

    /// What a person is asked, if anything.
    pub(super) fn prompt(&self) -> Result<Prompt<G>, String> {
        if self.next() == Next::Draw && self.resumption.table {
            return Ok(self.game().draws(&self.painter, self.session.history()));
        }
        Ok(self.game().prompt(&self.painter, self.asked()?))
    }

    /// The number of events before the last thing that a person picked.
    pub(super) fn undo_point(&self) -> Option<usize> {
        let game = self.game();
        let mut state = game.start().clone();
        let mut point = None;
        for (place, &event) in self.session.history().iter().enumerate() {
            let was_picked = match event {
                Event::Move(choice) => {
                    self.screen.was_picked(game, &state, choice) && !game.is_second_half(&state)
                }
                Event::Draw(_) => self.resumption.table && !game.is_unseen_draw(&state),
            };
            point = was_picked.then_some(place).or(point);
            event.apply(game, &mut state);
        }
        let first = self.correction.as_ref().map_or(self.resumption.dealt_after, |open| open.start);
        point.filter(|&point| point >= first)
    }

    /// Plays on to the next thing that a person or a bot must pick.
    pub(super) fn advance(&mut self) {
        if let Some(attempt) = &self.attempt {
            return self.session.draw_unseen(attempt.seat);
        }
        loop {
            if self.resumption.table {
                fill_in_unseen_draws(&mut self.session);
                self.continue_correction();
            } else {
                self.session.draw();
            }
            let Some(choice) = self.screen.unasked(self.game(), self.session.state()) else {
                break;
            };
            self.session.push(Event::Move(choice));
        }
        self.screen.settle(self.session.game(), self.session.state());
        if self.next() == Next::Over {
            self.seats.iter_mut().for_each(|seat| seat.game_over(&self.session));
        }
    }

    /// Puts the game where `events` lead. Programs start afresh, since no move of theirs can be
    /// taken back.
    pub(super) fn jump_to(&mut self, events: &[Event<G>]) {
        self.session.rewind(0);
        self.session.follow(events);
        self.seats.iter_mut().for_each(Occupant::forget);
        self.screen.forget_wish();
        self.is_stalled = false;
        self.advance();
        self.save();
    }

    pub(super) fn text(&self) -> String {
        let events = self.session.history();
        self.heading.write_resumable(self.game(), &self.origin, Some(&self.resumption), events)
    }

    /// Brings `replay` up to date, and gives the text of the record.
    fn read_back(&mut self) -> String {
        let text = self.text();
        let replay =
            Record::parse(&text).and_then(|record| record.replay(self.game(), Ending::AsStated));
        self.replay = replay.expect("a game's own record replays");
        self.review = None;
        text
    }

    /// The game goes on even if it cannot be saved, and the next move tries again.
    pub(super) fn save(&mut self) {
        let text = self.read_back();
        self.grade_attempt();
        if self.attempt.is_some() || self.correction.is_some() {
            return;
        }
        let before = self.file.notice().map(str::to_owned);
        self.file.update(&text);
        if let Some(notice) = self.file.notice().filter(|&notice| Some(notice) != before.as_deref())
        {
            (self.context.note)(notice);
        }
    }

    /// Saves, unless the game still has only the `known` events.
    pub(super) fn save_if_longer(&mut self, known: usize) {
        if self.session.history().len() > known {
            self.save();
        }
    }

    pub(super) fn may_review(&self) -> bool {
        self.next() == Next::Over || !G::HAS_SECRETS
    }

    pub(super) fn reviewed(&mut self) -> Result<Rc<(Review, String)>, String> {
        if !self.may_review() {
            return Err("A review tells secrets, so it waits until the game is over.".to_owned());
        }
        let review = self.review.take().map_or_else(|| self.work_out_review().map(Rc::new), Ok)?;
        Ok(self.review.insert(review).clone())
    }

    pub(super) fn bot_to_move(&self) -> Option<Seat> {
        self.next().mover().filter(|seat| !self.seats[seat.index()].is_person())
    }
}

/// In table mode.
pub(super) fn fill_in_unseen_draws<G: Hosted>(session: &mut GameInProgress<G>) {
    let events = session.game().with_stand_ins(session.history());
    session.rewind(0);
    session.follow(&events);
}

/// What a user has written in a record is kept: its source, and the name in each seat that no
/// `--seat` has given to someone else.
fn origin<G: Hosted>(plan: &Plan, saved: Option<&Saved>, seats: &[Occupant<G>]) -> Origin {
    let mut origin = saved.map(|saved| saved.record.origin.clone()).unwrap_or_default();
    if origin.source.is_empty() || origin.source == DEALT_SOURCE {
        let table_source = G::TABLE_SOURCE.filter(|_| plan.table);
        table_source.unwrap_or(DEALT_SOURCE).clone_into(&mut origin.source);
    }
    let name = |(seat, occupant): (usize, &Occupant<G>)| {
        let kept = saved.and_then(|saved| saved.name_for(seat, &plan.seats[seat]));
        kept.unwrap_or(&occupant.name).to_owned()
    };
    Origin { seats: seats.iter().enumerate().map(name).collect(), forfeit: None, ..origin }
}
