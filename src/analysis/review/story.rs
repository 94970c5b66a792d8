//! How the game went, apart from the grades: the result, the largest swing, and empty hands.

use super::grading::Run;
use super::{Review, Reviewed};
use crate::game::{Next, Seat};
use crate::stats::descending;
use crate::words::{Unit, counted, list, quoted, spaced};

/// A swing lasts at most so many turns, and is at least so many points.
const SWING_TURNS: usize = 4;
const SWING_POINTS: f64 = 5.0;
/// Fewer turns with an empty hand are not worth a sentence.
const IDLE_TURNS: usize = 3;

/// A few sentences, or nothing. `end` is where the record stops.
pub(super) fn told<G: Reviewed>(
    game: &G,
    end: &G::State,
    runs: &[Run<G>],
    review: &Review,
) -> String {
    let mut seats: Vec<Seat> = Seat::all(game.players()).collect();
    let mut sentences = Vec::new();
    if game.next(end) == Next::Over {
        let scores = game.outcome(end).scores;
        seats = descending(seats, |&seat| scores[seat].into());
        sentences.push(result(game, end, [seats[0], seats[1]], &review.names));
        let top = scores[seats[0]];
        seats.retain(|&seat| scores[seat] < top);
    }
    sentences.extend(swing(review, &seats));
    for (seat, name) in Seat::all(game.players()).zip(&review.names) {
        let idle = runs.iter().filter(|run| run.seat == seat && run.is_empty_handed(game));
        let turns: Vec<usize> = idle.map(|run| run.turn).collect();
        if turns.len() >= IDLE_TURNS {
            let lack =
                format!("no {} in hand for {}", G::PIECE, counted(turns.len() as u64, "turn"));
            sentences.push(format!("{name} had {lack}, first in turn {}.", turns[0]));
        }
    }
    sentences.join(" ")
}

/// It names the source in which the first is furthest ahead, as the table of points does.
fn result<G: Reviewed>(game: &G, end: &G::State, seats: [Seat; 2], names: &[String]) -> String {
    let scores = game.outcome(end).scores;
    let [first, second] = seats.map(|seat| &names[seat.index()]);
    let [more, fewer] = seats.map(|seat| scores[seat]);
    if more == fewer {
        return format!("{first} and {second} both scored {more}.");
    }
    let points = |source| seats.map(|seat| game.points(end, seat, source));
    let sources = game.sources().iter().enumerate().map(|(source, name)| (points(source), name));
    let widest = sources.filter(|([own, theirs], _)| own > theirs);
    let widest = widest.max_by_key(|([own, theirs], _)| own - theirs);
    let widest = widest.map(|([own, theirs], name)| {
        format!(", with {own} points to {theirs} under {}", quoted(&spaced(name)))
    });
    format!("{first} outscored {second} by {more} to {fewer}{}.", widest.unwrap_or_default())
}

/// The largest fall in the forecast of any of `seats`.
fn swing(review: &Review, seats: &[Seat]) -> Option<String> {
    let spans = (1..review.margins.len()).flat_map(|last| {
        (last.saturating_sub(SWING_TURNS)..last).map(move |turn| (turn + 1, last))
    });
    let falls = spans.flat_map(|(first, last)| {
        let fall = move |seat: Seat| {
            review.margins[first - 1][seat.index()] - review.margins[last][seat.index()]
        };
        seats.iter().map(move |&seat| (fall(seat), seat, first, last))
    });
    let largest = falls.max_by(|a, b| a.0.total_cmp(&b.0));
    let (fall, seat, first, last) = largest.filter(|&(fall, ..)| fall >= SWING_POINTS)?;
    let faults =
        review.decisions.iter().filter(|graded| graded.seat == seat && graded.grade.is_fault());
    let mut turns: Vec<_> =
        faults.map(|fault| fault.turn).filter(|turn| (first..=last).contains(turn)).collect();
    turns.dedup();
    let name = &review.names[seat.index()];
    let when =
        if first == last { format!("turn {last}") } else { format!("turns {first} to {last}") };
    let cause = match &turns[..] {
        [] => format!("{name} made no clear mistake then, so it may have been luck"),
        turns => {
            let turns: Vec<_> = turns.iter().map(|turn| format!("turn {turn}")).collect();
            format!("{name} could have played better in {}", list(&turns))
        }
    };
    let fall = Unit::WHOLE.number(fall);
    Some(format!("{name}'s expected margin fell most in {when}, by about {fall}; {cause}."))
}
