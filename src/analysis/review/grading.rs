//! Grades the decisions of a record.

use rayon::prelude::*;

use super::challenge::challenge;
use super::plans::{along, as_json, words};
use super::reason::{Beaten, reason, theme};
use super::totals::count_each_chance_once;
use super::{Analyst, Gap, Grade, Graded, Reviewed};
use crate::chance::Seed;
use crate::game::notation::Replay;
use crate::game::{Event, Next, Seat, legal_moves};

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

/// The decisions of `runs`, in order.
pub(super) fn grade<G: Reviewed>(
    runs: &[Run<G>],
    analyst: &Analyst<'_, G>,
    names: &[&str],
) -> Vec<Graded> {
    let grade = |run: &Run<G>| run.grade(analyst, names);
    let mut decisions: Vec<Graded> = runs.par_iter().with_max_len(1).flat_map_iter(grade).collect();
    count_each_chance_once(&mut decisions);
    decisions
}

impl<G: Reviewed> Run<G> {
    pub(super) fn last_event(&self) -> usize {
        self.steps[self.steps.len() - 1].event
    }

    pub(super) fn is_empty_handed(&self, game: &G) -> bool {
        self.steps.iter().any(|step| game.places_empty_handed(game.view(&step.state, self.seat)))
    }

    /// It works backwards, and follows each move played with the best sequel found for it. So a
    /// good placement is not blamed for the bad figure after it.
    fn grade(&self, analyst: &Analyst<'_, G>, names: &[&str]) -> Vec<Graded> {
        let game = analyst.game;
        let analyst = &analyst.at(game.view(&self.steps[0].state, self.seat));
        let mut search = analyst.search();
        let mut graded = Vec::new();
        let mut sequel = None::<Vec<G::Move>>;
        for (place, &Step { event, ref state, played }) in self.steps.iter().enumerate().rev() {
            let view = game.view(state, self.seat);
            let seed = Seed::new(event as u64).named("review");
            let own = match &sequel {
                Some(sequel) => [&[played], &sequel[..]].concat(),
                // A record may stop in the middle of a turn.
                None => analyst.plan_from(&mut search, view, played, seed),
            };
            let is_forced = legal_moves(game, view).len() == 1;
            let check = (!is_forced).then(|| challenge(analyst, &mut search, view, &own, seed));
            let check = check.flatten();
            let shuffles = check.as_ref().map_or(0, |check| check.shuffles);
            let check = check.filter(|check| check.gap.is_gain());
            let pairs = self.steps[place..].iter().zip(&own);
            let kept = pairs.take_while(|&(step, &planned)| step.played == planned).count();
            let played_plan = as_json(game, view, &own);
            let beaten = check.as_ref().map(|check| Beaten {
                seat: self.seat,
                plan: &own,
                played: kept,
                check,
            });
            let reason = beaten.as_ref().map(|beaten| reason(game, view, beaten, names));
            let theme = beaten.as_ref().map(|beaten| theme(game, view, beaten, names));
            let (best, loss, grade) = match check {
                Some(check) => (check.rival, check.gap, Grade::of(&check.gap)),
                None if is_forced => (own, Gap::exact(0.0, 0.0), Grade::Forced),
                None => (own, Gap::exact(0.0, 0.0), Grade::Best),
            };
            if !(is_forced && G::declines(played)) {
                let chances = along(game, view, &best, |state, choice| game.chances(state, choice));
                graded.push(Graded {
                    event,
                    run: self.steps[0].event,
                    turn: self.turn,
                    seat: self.seat,
                    kind: game.heading(view).0,
                    played_words: game.plain_words(view, played),
                    best: as_json(game, view, &best),
                    best_words: words(game, view, &best),
                    played: game.move_json(view, played),
                    played_on: played_plan[..kept].to_vec(),
                    played_plan,
                    loss,
                    shuffles,
                    grade,
                    reason,
                    theme,
                    chances: chances.concat(),
                    is_counted: false,
                    counted_in: None,
                });
            }
            sequel = Some(best);
        }
        graded.reverse();
        graded
    }
}
