//! Trying a mistake again, on a board of its own that is never saved.

use serde_json::json;

use super::live::LiveGame;
use super::prompt::Hosted;
use super::task::Task;
use crate::analysis::review::{Effort, Grade, Graded, Review, grade_some};
use crate::game::{Next, Seat};
use crate::stats::descending;
use crate::viewer::Names;
use crate::words::capital;

/// Which mistake to try.
pub(crate) enum Wanted<'a> {
    /// By its place among the events.
    Event(usize),
    /// The gravest of a turn, or the first of a player. With neither, the gravest of the game.
    Found { turn: Option<usize>, player: Option<&'a str> },
}

pub(super) struct Attempt {
    pub(super) seat: Seat,
    /// The events before the decision, and the game's own count of turns there.
    start: usize,
    turn: u32,
    title: String,
    /// What was played in the game, and what it lost.
    before: String,
    better: String,
    /// The event of the seat's next mistake.
    next: Option<usize>,
    /// Those of the try, once it has been made.
    pub(super) grades: Option<Vec<Graded>>,
}

fn better_words(fault: &Graded) -> String {
    format!("{}. {}", capital(&fault.best_words), fault.reason.as_deref().unwrap_or_default())
}

impl<G: Hosted> LiveGame<G> {
    fn mistake<'a>(&self, review: &'a Review, wanted: &Wanted<'_>) -> Result<&'a Graded, String> {
        let mut faults = review.faults().into_iter();
        match *wanted {
            Wanted::Event(event) => faults.find(|fault| fault.event == event),
            Wanted::Found { turn: Some(turn), .. } => faults.find(|fault| fault.turn == turn),
            Wanted::Found { player: Some(player), .. } => {
                let seats = Names::seats_of::<G>(player, &self.origin.seats, self.seats.len());
                let known = &self.origin.seats;
                let seat = seats
                    .first()
                    .ok_or(crate::input::unknown("player", player, known).to_string())?;
                review.faults_of(*seat).next()
            }
            Wanted::Found { .. } => faults.next(),
        }
        .ok_or_else(|| "The review finds no such mistake to try again.".to_owned())
    }

    pub(super) fn attempt_at(&self, review: &Review, wanted: &Wanted<'_>) -> Result<Self, String> {
        let fault = self.mistake(review, wanted)?;
        let all: Vec<usize> = review.faults_of(fault.seat).map(|other| other.event).collect();
        let name = self.names.of(fault.seat);
        let title = match all.iter().position(|&event| event == fault.event) {
            Some(place) => {
                format!("{name}'s mistake {} of {}, in turn {}", place + 1, all.len(), fault.turn)
            }
            None => format!("{name}'s mistake in turn {}", fault.turn),
        };
        let mut board = self.beside(&self.replay.events[..fault.event], fault.seat);
        board.attempt = Some(Attempt {
            seat: fault.seat,
            start: fault.event,
            turn: board.game().turn(board.session.state()),
            title,
            before: format!(
                "In the game: {}, which lost {}.",
                fault.played_words,
                fault.loss.words()
            ),
            better: better_words(fault),
            next: all.into_iter().find(|&event| event > fault.event),
            grades: None,
        });
        Ok(board)
    }

    /// Grades the try once the seat has made all the choices that it can before it learns more.
    pub(super) fn grade_attempt(&mut self) {
        let Some(Attempt { seat, start, turn, .. }) = self.attempt else { return };
        let goes_on =
            self.next() == Next::Move(seat) && self.game().turn(self.session.state()) == turn;
        let grades = (!goes_on).then(|| {
            let is_tried = |mover, event| mover == seat && event >= start;
            let names = self.names.all();
            let grades = grade_some(self.game(), &self.replay, &names, Effort::USUAL, is_tried);
            let grades = grades.expect("the game has been reviewed").into_iter();
            descending(grades.filter(|graded| graded.event >= start), Graded::gravity)
        });
        self.attempt.as_mut().expect("it is being made").grades = grades;
    }
}

impl Attempt {
    pub(super) fn task(&self) -> Task {
        let title = self.title.clone();
        let leave = ("Back to the review", json!({ "action": "review" }));
        let retry = |event| json!({ "action": "retry", "event": event });
        let next = self.next.map(|event| ("Next mistake", retry(event)));
        let Some(grades) = &self.grades else {
            let skip = next.map(|(_, request)| ("Skip", request));
            let buttons = skip.into_iter().chain([leave]).collect();
            return Task { title, lines: vec![self.before.clone()], spoiler: None, buttons };
        };
        let worst = grades.iter().rev().max_by_key(|graded| graded.grade);
        let worst = worst.filter(|graded| graded.grade > Grade::Best);
        let verdict = match worst {
            None => "Well played! The search finds nothing better.".to_owned(),
            Some(close) if !close.grade.is_fault() => format!(
                "Good: that is no clear fault. Another move may be better, by {}.",
                close.loss.words()
            ),
            Some(fault) => {
                let article = if fault.grade == Grade::Inaccuracy { "an" } else { "a" };
                let [noun, played] = [fault.grade.noun(), &fault.played_words];
                format!("Still {article} {noun}: to {played} loses {}.", fault.loss.words())
            }
        };
        let again = ("Try again", retry(self.start));
        let play_on = ("Play on from here", json!({ "action": "fork" }));
        Task {
            title,
            lines: vec![verdict, self.before.clone()],
            spoiler: Some(worst.map_or(self.better.clone(), better_words)),
            buttons: next.into_iter().chain([again, play_on, leave]).collect(),
        }
    }
}
