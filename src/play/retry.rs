//! Trying a mistake again, on a board of its own that is never saved.

use serde_json::json;

use super::live::LiveGame;
use super::prompt::Hosted;
use super::task::Task;
use crate::analysis::review::{Effort, Grade, Graded, Review, grade_some};
use crate::game::{Next, Seat};
use crate::input::{InputError, unknown};
use crate::stats::descending;
use crate::viewer::{Names, Note, Painting, lesson_pieces};
use crate::words::{capital, distinct, list};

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
    /// The event of the seat's next mistake. After the last comes the first.
    next: Option<usize>,
    /// Those of the try, once it has been made.
    pub(super) grades: Option<Vec<Graded>>,
}

impl<G: Hosted> LiveGame<G> {
    /// The seat that `wanted` names, if any. It refuses what no review could find.
    pub(super) fn seat_of(&self, wanted: &Wanted<'_>) -> Result<Option<Seat>, InputError> {
        let Wanted::Found { turn, player } = *wanted else { return Ok(None) };
        turn.map(|turn| self.replay.before_turn(turn)).transpose()?;
        let known = &self.origin.seats;
        let seat = |player| {
            let seats = Names::seats_of::<G>(player, known, self.seats.len());
            seats.first().copied().ok_or_else(|| unknown("player", player, known))
        };
        player.map(seat).transpose()
    }

    fn mistake<'a>(&self, review: &'a Review, wanted: &Wanted<'_>) -> Result<&'a Graded, String> {
        let mut faults = review.faults().into_iter();
        let found = match (wanted, self.seat_of(wanted)?) {
            (_, Some(seat)) => review.faults_of(seat).next(),
            (&Wanted::Event(event), _) => faults.find(|fault| fault.event == event),
            (&Wanted::Found { turn, .. }, _) => {
                faults.find(|fault| turn.is_none_or(|turn| fault.turn == turn))
            }
        };
        found.ok_or_else(|| {
            let faults = review.decisions.iter().filter(|graded| graded.grade.is_fault());
            match distinct(faults.map(|fault| fault.turn.to_string())) {
                turns if turns.is_empty() => {
                    "the review finds no such mistake, nor any other".to_owned()
                }
                turns => format!(
                    "the review finds no such mistake; the turns with one are {}",
                    list(&turns)
                ),
            }
        })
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
            next: all
                .into_iter()
                .filter(|&event| event != fault.event)
                .min_by_key(|&event| event < fault.event),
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

    fn better_move(&self, beaten: &Graded) -> Note {
        let told = self.painter.scene(&self.replay, None).turns.pop();
        let covered = told.map(|(_, told)| told.changed).unwrap_or_default();
        let drawing = (&self.painter, self.game());
        let (better, marks) = lesson_pieces(drawing, &self.names, &self.replay, beaten, &covered);
        let reason = beaten.reason.as_deref().unwrap_or_default();
        Note {
            sentence: format!("{}. {reason}", capital(&beaten.best_words)),
            marks: marks.into_iter().chain(better).collect(),
        }
    }

    pub(super) fn task_of(&self, attempt: &Attempt) -> Task {
        let title = attempt.title.clone();
        let leave = ("Back to the review", json!({ "action": "review" }));
        let retry = |event| json!({ "action": "retry", "event": event });
        let next = attempt.next.map(|event| ("Next mistake", retry(event)));
        let Some(grades) = &attempt.grades else {
            let skip = next.map(|(_, request)| ("Skip", request));
            let buttons = skip.into_iter().chain([leave]).collect();
            return Task {
                title,
                lines: vec![attempt.before.clone()],
                tiles: Vec::new(),
                spoiler: None,
                buttons,
            };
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
        let again = ("Try again", retry(attempt.start));
        let play_on = ("Play on from here", json!({ "action": "fork" }));
        Task {
            title,
            lines: vec![verdict, attempt.before.clone()],
            tiles: Vec::new(),
            spoiler: worst.map(|beaten| self.better_move(beaten)),
            buttons: next.into_iter().chain([again, play_on, leave]).collect(),
        }
    }
}
