//! Grades the decisions of a record.

use super::lines::difference;
use super::plans::{Plan, words};
use super::search::{Bots, Entry, Search};
use super::{Effort, Grade, Graded, Reviewed};
use crate::bots::Rated;
use crate::chance::Seed;
use crate::game::notation::Replay;
use crate::game::{Event, Next, Seat};
use crate::stats::{Confidence, Estimate};

/// The kind of the choice between growing and herding, which is always checked in full.
pub(super) const FLOCK: &str = "flock";
/// The shuffles of a check: for a loss that looks under `SMALL` points, and at most.
const FEW_SHUFFLES: u32 = 32;
const MOST_SHUFFLES: u32 = 256;
const SMALL: f64 = 1.25;
/// A check aims at an interval of so many points either way, or this share of the loss if more.
const AIM: f64 = 0.6;
const AIM_SHARE: f64 = 0.15;

/// Decisions of one seat in one turn, between which it learns nothing: a placement and its figure.
pub(super) struct Run<G: Reviewed> {
    turn: usize,
    seat: Seat,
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
    let (mut state, mut event) = super::margins::before_first_turn(game, replay);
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
                (Event::Draw(draw), _) => open = open.filter(|it| !game.sees(&state, draw, it.0)),
                (Event::Move(_), _) => unreachable!("the events are verified"),
            }
            next.apply(game, &mut state);
            event += 1;
        }
    }
    runs
}

impl<G: Reviewed> Run<G> {
    /// It works backwards, and follows each move played with the best sequel found for it. So a
    /// good placement is not blamed for the bad figure after it.
    pub(super) fn grade(&self, game: &G, bots: &Bots<G>, effort: Effort) -> Vec<Graded<G>> {
        let mut search = Search::new(game, bots, effort);
        let (mut graded, mut sequel, mut legal) = (Vec::new(), None::<Plan<G::Move>>, Vec::new());
        for &Step { event, ref state, played } in self.steps.iter().rev() {
            let (view, first) = (game.view(state, self.seat), Rated { choice: played, gain: 0.0 });
            let own = match &sequel {
                Some(sequel) => sequel.after(first),
                // A record may stop in the middle of a turn.
                None => search.planner.starting_with(view, first, 1).remove(0),
            };
            game.moves(view, &mut legal);
            let (kind, is_forced) = (game.decision_kind(view), legal.len() == 1);
            let seed = Seed::new(event as u64).named("review");
            let check = if is_forced {
                None
            } else {
                challenge(&mut search, view, &own, kind == FLOCK, seed)
            };
            let (measured, shuffles) = check.as_ref().map(|it| (it.gain, it.shuffles)).unzip();
            let (best, loss, grade) = match check.filter(|it| it.gain.mean > Some(0.0)) {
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
                    played,
                    played_words: game.plain_words(view, played),
                    best: best.moves.clone(),
                    best_words: words(game, view, &best.moves),
                    best_json: game.move_json(view, best.moves[0]),
                    played_json: game.move_json(view, played),
                    loss,
                    shuffles: shuffles.unwrap_or(0),
                    grade,
                    measured,
                });
            }
            sequel = Some(best);
        }
        graded.reverse();
        graded
    }
}

/// What the best other plan gains over the one played, on shuffles that had no part in choosing it.
struct Check<M> {
    rival: Plan<M>,
    gain: Estimate,
    shuffles: u32,
}

/// `None` if no other move is worth a search, or none beats the one played in the race.
fn challenge<G: Reviewed>(
    search: &mut Search<'_, G>,
    view: G::View<'_>,
    own: &Plan<G::Move>,
    is_flock: bool,
    seed: Seed,
) -> Option<Check<G::Move>> {
    let mut plans = search.planner.plans(view, if is_flock { 2 } else { 1 });
    let is_favourite = plans[0].moves[0] == own.moves[0];
    plans.retain(|plan| plan.moves[0] != own.moves[0]);
    if plans.is_empty() {
        return None;
    }
    let (mut field, mut own) =
        (Vec::from_iter(plans.into_iter().map(Entry::new)), Entry::new(own.clone()));
    search.race(view, &mut field, Some(&mut own), 1, seed.named("race"));
    let mut rival = field.pop()?;
    let is_behind = difference(&rival, &own).mean(Confidence::SINGLE).mean <= Some(0.0);
    if is_behind && is_favourite && !is_flock {
        return None;
    }
    let mut shuffles = if is_flock { MOST_SHUFFLES } else { shuffles_for(&rival, &own) };
    // A loss that turns out larger or noisier than it looked is measured once more, from nothing.
    for attempt in 0..2 {
        rival.values.clear();
        own.values.clear();
        let (count, turns) = (search.scaled(shuffles), search.check_turns);
        let seed = seed.named("check").child(attempt);
        search.lines.play(view, &mut [&mut rival, &mut own], count, turns, seed);
        let needed = shuffles_for(&rival, &own);
        if search.scaled(needed) <= 3 * count {
            break;
        }
        shuffles = needed;
    }
    let gain = search.lines.gain(&rival, &own, Confidence::SINGLE);
    Some(Check { shuffles: own.values.len() as u32, rival: rival.plan, gain })
}

/// The shuffles that a check needs, judging by those that both have played so far.
fn shuffles_for<M>(rival: &Entry<M>, own: &Entry<M>) -> u32 {
    let gap = difference(rival, own);
    let loss = gap.mean(Confidence::SINGLE).mean.unwrap_or(0.0);
    let errors = Confidence::SINGLE.normal() / AIM.max(AIM_SHARE * loss);
    let needed = gap.variance().filter(|_| loss >= SMALL).unwrap_or(0.0) * errors * errors;
    (needed as u32).clamp(FEW_SHUFFLES, MOST_SHUFFLES)
}
