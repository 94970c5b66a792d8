//! How the game went, apart from the grades: the result, the largest swing, and empty hands.

use super::margins::before_first_turn;
use super::{Graded, Reviewed};
use crate::game::notation::Replay;
use crate::game::{Event, Next, Seat};
use crate::words::{Unit, counted, list, quoted, spaced};

/// A swing lasts at most so many turns, and is at least so many points.
const SWING_TURNS: usize = 4;
const SWING_POINTS: f64 = 5.0;
/// Fewer turns with an empty hand are not worth a sentence.
const IDLE_TURNS: usize = 3;

pub(super) struct Story<'a, G: Reviewed> {
    pub(super) game: &'a G,
    pub(super) replay: &'a Replay<G>,
    pub(super) decisions: &'a [Graded<G>],
    pub(super) margins: &'a [Vec<f64>],
    pub(super) names: &'a [&'a str],
}

impl<G: Reviewed> Story<'_, G> {
    /// A few sentences, or nothing.
    pub(super) fn told(&self) -> String {
        let (game, mut seats) = (self.game, Vec::from_iter(Seat::all(self.game.players())));
        let mut sentences = Vec::new();
        if game.next(&self.replay.state) == Next::Over {
            let scores = game.outcome(&self.replay.state).scores;
            seats.sort_by_key(|&seat| -scores[seat]);
            sentences.push(self.result([seats[0], seats[1]]));
            let top = scores[seats[0]];
            seats.retain(|&seat| scores[seat] < top);
        }
        sentences.extend(self.swing(&seats));
        sentences.extend(self.empty_hands());
        sentences.join(" ")
    }

    /// It names the source in which the first is furthest ahead, as the table of points does.
    fn result(&self, seats: [Seat; 2]) -> String {
        let end = &*self.replay.state;
        let scores = self.game.outcome(end).scores;
        let [first, second] = seats.map(|seat| self.names[seat.index()]);
        let [more, fewer] = seats.map(|seat| scores[seat]);
        if more == fewer {
            return format!("{first} and {second} both scored {more}.");
        }
        let points = |source| seats.map(|seat| self.game.points(end, seat, source));
        let sources = G::SOURCES.iter().enumerate().map(|(source, name)| (points(source), name));
        let widest = sources.filter(|([own, theirs], _)| own > theirs);
        let widest = widest.max_by_key(|([own, theirs], _)| own - theirs);
        let widest = widest.map(|([own, theirs], name)| {
            format!(", with {own} points to {theirs} under {}", quoted(&spaced(name)))
        });
        format!("{first} outscored {second} by {more} to {fewer}{}.", widest.unwrap_or_default())
    }

    /// The largest fall in the forecast of any of `seats`.
    fn swing(&self, seats: &[Seat]) -> Option<String> {
        let spans = (1..self.margins.len()).flat_map(|last| {
            (last.saturating_sub(SWING_TURNS)..last).map(move |it| (it + 1, last))
        });
        let falls = spans.flat_map(|(first, last)| {
            let fall = move |seat: Seat| {
                self.margins[first - 1][seat.index()] - self.margins[last][seat.index()]
            };
            seats.iter().map(move |&seat| (fall(seat), seat, first, last))
        });
        let largest = falls.max_by(|a, b| a.0.total_cmp(&b.0));
        let (fall, seat, first, last) = largest.filter(|it| it.0 >= SWING_POINTS)?;
        let faults = self.decisions.iter().filter(|it| it.seat == seat && it.grade.is_fault());
        let mut turns =
            Vec::from_iter(faults.map(|it| it.turn).filter(|it| (first..=last).contains(it)));
        turns.dedup();
        let name = self.names[seat.index()];
        let when =
            if first == last { format!("turn {last}") } else { format!("turns {first} to {last}") };
        let cause = match &turns[..] {
            [] => format!("{name} made no clear mistake then, so it may have been luck"),
            turns => {
                let turns = Vec::from_iter(turns.iter().map(|turn| format!("turn {turn}")));
                format!("{name} could have played better in {}", list(&turns))
            }
        };
        let fall = Unit::WHOLE.number(fall);
        Some(format!("{name}'s expected margin fell most in {when}, by about {fall}; {cause}."))
    }

    fn empty_hands(&self) -> Vec<String> {
        let (game, mut idle) = (self.game, vec![Vec::new(); self.game.players()]);
        let (mut state, _) = before_first_turn(game, self.replay);
        for (turn, events) in (1_usize..).zip(self.replay.by_turn()) {
            for event in events {
                if let (Event::Move(_), Next::Move(seat)) = (event, game.next(&state))
                    && game.places_empty_handed(game.view(&state, seat))
                {
                    idle[seat.index()].push(turn);
                }
                event.apply(game, &mut state);
            }
        }
        let told = |(turns, name): (Vec<usize>, &&str)| {
            let (count, piece) = (counted(turns.len() as u64, "turn"), G::PIECE);
            (turns.len() >= IDLE_TURNS).then(|| {
                format!("{name} had no {piece} in hand for {count}, first in turn {}.", turns[0])
            })
        };
        idle.into_iter().zip(self.names).filter_map(told).collect()
    }
}
