//! Table mode: entering an earlier turn again, and keeping the later ones.
//!
//! The file keeps the game as it was until every later turn is back in it, or has been dropped.

use std::collections::VecDeque;

use serde_json::json;

use super::live::LiveGame;
use super::prompt::Hosted;
use super::task::Task;
use crate::bots::GameInProgress;
use crate::game::{Event, Next, legal_moves};
use crate::viewer::{Painting, Told};
use crate::words::counted;

/// A turn as it was first entered.
struct Entered<G: Hosted> {
    number: usize,
    told: Told,
    before: Box<G::State>,
    events: Vec<Event<G>>,
}

pub(super) struct Correction<G: Hosted> {
    /// The whole game before the correction.
    pub(super) original: Vec<Event<G>>,
    /// The turn that is being entered again, and those after it.
    waiting: VecDeque<Entered<G>>,
    /// The events before that turn.
    pub(super) start: usize,
    /// Why it could not be kept, unless the user has picked it.
    cause: Option<String>,
}

impl<G: Hosted> Correction<G> {
    pub(super) fn task(&self) -> Task {
        let Entered { number, told: Told { sentence, tiles, .. }, .. } = &self.waiting[0];
        let later = match self.waiting.len() - 1 {
            0 => String::new(),
            later => format!(" The {} after it will follow.", counted(later as u64, "turn")),
        };
        let cancel = ("Cancel the correction", json!({ "action": "cancel" }));
        let drop = ("Drop the rest", json!({ "action": "drop" }));
        Task {
            title: format!("Enter turn {number} again"),
            lines: self
                .cause
                .iter()
                .cloned()
                .chain([format!("It was: {sentence}{later}")])
                .collect(),
            tiles: tiles.clone(),
            spoiler: None,
            buttons: [cancel].into_iter().chain(self.cause.is_some().then_some(drop)).collect(),
        }
    }
}

impl<G: Hosted> LiveGame<G> {
    /// Goes back to the start of a turn, counted from 1.
    pub(super) fn begin_correction(&mut self, turn: usize) -> Result<(), String> {
        if !self.resumption.table || self.correction.is_some() {
            return Err("A turn can be corrected only in table mode, and one at a time.".to_owned());
        }
        let game = self.game();
        let (mut state, mut start) = self.replay.before_first_turn(game);
        let told = self.painter.scene(&self.replay, None).turns.into_iter();
        let mut waiting = VecDeque::new();
        for ((number, events), (_, told)) in (1..).zip(self.replay.by_turn()).zip(told) {
            if number < turn {
                start += events.len();
            } else {
                let before = state.clone();
                waiting.push_back(Entered { number, told, before, events: events.to_vec() });
            }
            events.iter().for_each(|event| event.apply(game, &mut state));
        }
        if turn == 0 || waiting.is_empty() {
            return Err("There is no such turn.".to_owned());
        }
        let original = self.replay.events.clone();
        let kept = original[..start].to_vec();
        self.correction = Some(Correction { original, waiting, start, cause: None });
        self.undone.clear();
        self.jump_to(&kept);
        Ok(())
    }

    /// Once the turn is whole again, enters the later ones up to the first that is no longer legal.
    pub(super) fn continue_correction(&mut self) {
        let Some(mut correction) = self.correction.take() else { return };
        let now = self.game().turn(self.session.state());
        let is_due = |turn: &Entered<G>| self.game().turn(&turn.before) >= now;
        if self.next() == Next::Over {
            return;
        } else if is_due(&correction.waiting[0]) {
            self.correction = Some(correction);
            return;
        }
        correction.waiting.retain(is_due);
        while let Some(turn) = correction.waiting.front() {
            match self.with_turn(turn) {
                Ok(session) => self.session = session,
                Err(cause) => {
                    correction.cause = Some(format!("It is no longer legal: {cause}."));
                    correction.start = self.session.history().len();
                    self.correction = Some(correction);
                    return;
                }
            }
            correction.waiting.pop_front();
        }
    }

    /// The game with `turn` entered as it was. A chance that has newly opened is let go.
    fn with_turn(&self, turn: &Entered<G>) -> Result<GameInProgress<G>, String> {
        let game = self.game();
        let mut session = self.session.clone();
        let mut old = turn.before.clone();
        for &event in &turn.events {
            let is_passed_over = |same: &Option<_>| {
                same.is_none() && !matches!(event, Event::Move(choice) if G::declines(choice))
            };
            if !game.is_unseen_draw(&old) {
                let mut same = self.same_event(&session, &old, event);
                while is_passed_over(&same) && decline(&mut session) {
                    same = self.same_event(&session, &old, event);
                }
                if is_passed_over(&same) {
                    return Err(self.why_not_kept(&old, event));
                }
                same.into_iter().for_each(|same| enter(&mut session, same));
            }
            event.apply(game, &mut old);
        }
        let is_behind = |state: &G::State| {
            let is_over = |state| game.next(state) == Next::Over;
            game.turn(state) < game.turn(&old) && !is_over(state)
                || is_over(&old) && !is_over(state)
        };
        while is_behind(session.state()) {
            if !decline(&mut session) {
                return Err("it now needs another choice or draw".to_owned());
            }
        }
        Ok(session)
    }

    /// What `event`, which followed the position `old`, would be in `session`, if it is legal there.
    fn same_event(
        &self,
        session: &GameInProgress<G>,
        old: &G::State,
        event: Event<G>,
    ) -> Option<Event<G>> {
        let game = self.game();
        match (event, game.next(old)) {
            (_, next) if next != game.next(session.state()) => None,
            (Event::Move(made), Next::Move(seat)) => {
                let named = game.move_json(game.view(old, seat), made);
                game.move_named(session.movers_view().ok()?, &named).map(Event::Move)
            }
            (Event::Draw(drawn), _) => {
                let choices = game.draws(&self.painter, session.history()).choices.into_iter();
                let mut possible = choices.filter_map(|choice| choice.effect.ok()).flatten();
                possible.find(|other| matches!(other, Event::Draw(other) if *other == drawn))
            }
            (Event::Move(_), _) => unreachable!("the events are verified"),
        }
    }

    fn why_not_kept(&self, old: &G::State, event: Event<G>) -> String {
        match (event, self.game().next(old)) {
            (Event::Move(made), Next::Move(seat)) => {
                let words = self.game().plain_words(self.game().view(old, seat), made);
                format!("{} cannot {words}", self.names.of(seat))
            }
            _ => "what was drawn in it cannot be drawn there".to_owned(),
        }
    }
}

fn enter<G: Hosted>(session: &mut GameInProgress<G>, event: Event<G>) {
    session.push(event);
    super::live::fill_in_unseen_draws(session);
}

/// Says whether there was a chance to let go.
fn decline<G: Hosted>(session: &mut GameInProgress<G>) -> bool {
    let moves = session.movers_view().map(|view| legal_moves(session.game(), view));
    let pass = moves.unwrap_or_default().into_iter().find(|&choice| G::declines(choice));
    pass.map(|pass| enter(session, Event::Move(pass))).is_some()
}
