//! Grades the decisions of a record.

use super::challenge::{Check, challenge};
use super::plans::{Plan, as_json, words};
use super::reason::{Beaten, reason};
use super::search::{Bots, Search};
use super::{Effort, FLOCK, Grade, Graded, Reviewed};
use crate::bots::Rated;
use crate::chance::Seed;
use crate::game::notation::Replay;
use crate::game::{Event, Next, Seat};
use crate::stats::Estimate;

/// Decisions of one seat in one turn, between which it learns nothing: a placement and its figure.
pub(super) struct Run<G: Reviewed> {
    pub(super) turn: usize,
    pub(super) seat: Seat,
    steps: Vec<Step<G>>,
}

struct Step<G: Reviewed> {
    event: usize,
    /// Read only through the view of the run's seat.
    state: Box<G::State>,
    played: G::Move,
}

/// All the decisions of `replay`, in order.
pub(super) fn runs<G: Reviewed>(game: &G, replay: &Replay<G>) -> Vec<Run<G>> {
    let (mut state, mut event) = replay.before_first_turn(game);
    let mut runs: Vec<Run<G>> = Vec::new();
    for (turn, events) in (1..).zip(replay.by_turn()) {
        // The seat whose run may go on, and the game's own count of turns when it last moved.
        let mut open = None;
        for &next in events {
            match (next, game.next(&state)) {
                (Event::Move(played), Next::Move(seat)) => {
                    let here = Some((seat, game.turn(&state)));
                    if std::mem::replace(&mut open, here) != here {
                        runs.push(Run { turn, seat, steps: Vec::new() });
                    }
                    let step = Step { event, state: state.clone(), played };
                    runs.last_mut().expect("a run is open").steps.push(step);
                }
                (Event::Draw(draw), _) => {
                    open = open.filter(|opened| !game.sees(&state, draw, opened.0))
                }
                (Event::Move(_), _) => unreachable!("the events are verified"),
            }
            next.apply(game, &mut state);
            event += 1;
        }
    }
    runs
}

impl<G: Reviewed> Run<G> {
    pub(super) fn is_empty_handed(&self, game: &G) -> bool {
        self.steps.iter().any(|step| game.places_empty_handed(game.view(&step.state, self.seat)))
    }

    /// It works backwards, and follows each move played with the best sequel found for it. So a
    /// good placement is not blamed for the bad figure after it.
    pub(super) fn grade(
        &self,
        game: &G,
        bots: &Bots<G>,
        effort: Effort,
        names: &[&str],
    ) -> Vec<Graded> {
        let mut search = Search::new(game, bots, effort);
        let mut graded = Vec::new();
        let mut sequel = None::<Plan<G::Move>>;
        let mut legal = Vec::new();
        for (place, &Step { event, ref state, played }) in self.steps.iter().enumerate().rev() {
            let view = game.view(state, self.seat);
            let first = Rated { choice: played, gain: 0.0 };
            let own = match &sequel {
                Some(sequel) => sequel.after(first),
                // A record may stop in the middle of a turn.
                None => search.planner.starting_with(view, first, 1).remove(0),
            };
            game.moves(view, &mut legal);
            let kind = game.heading(view).0;
            let is_forced = legal.len() == 1;
            let seed = Seed::new(event as u64).named("review");
            let check = if is_forced {
                None
            } else {
                challenge(&mut search, view, &own.moves, kind == FLOCK, seed)
            };
            let (measured, shuffles) =
                check.as_ref().map(|check| (check.gain, check.shuffles)).unzip();
            let reason =
                check.as_ref().filter(|check| Grade::of(&check.gain).is_fault()).map(|check| {
                    let pairs = self.steps[place..].iter().zip(&own.moves);
                    let played =
                        pairs.take_while(|&(step, &planned)| step.played == planned).count();
                    let beaten = Beaten { seat: self.seat, plan: &own.moves, played, check };
                    reason(game, view, &beaten, names)
                });
            let (best, loss, grade) = match check.filter(|check| check.gain.mean > Some(0.0)) {
                Some(Check { rival, gain, .. }) => (rival, gain, Grade::of(&gain)),
                None if is_forced => (own, Estimate::exact(0.0), Grade::Forced),
                None => (own, Estimate::exact(0.0), Grade::Best),
            };
            if !(is_forced && G::declines(played)) {
                graded.push(Graded {
                    event,
                    turn: self.turn,
                    seat: self.seat,
                    kind,
                    played_words: game.plain_words(view, played),
                    best: as_json(game, view, &best.moves),
                    best_words: words(game, view, &best.moves),
                    played: game.move_json(view, played),
                    loss,
                    shuffles: shuffles.unwrap_or(0),
                    grade,
                    reason,
                    measured,
                });
            }
            sequel = Some(best);
        }
        graded.reverse();
        graded
    }
}
