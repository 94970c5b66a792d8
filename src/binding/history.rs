//! Another past for a position: one that a seat cannot tell from the real one.
//!
//! A re-deal rewrites the draws that led to it, so that it has a legal record like any other game,
//! and neither that nor its pickle can give a real secret away.

use crate::carcassonne::notation::under_hills;
use crate::carcassonne::{self, Carcassonne};
use crate::chance::Rng;
use crate::game::{BySeat, Event, Game, Next, Seat};
use crate::wooly::{self, Move, Stage, Tile, TileSet, Wooly};

pub(super) trait Redealt: Game {
    /// `events`, which have led to `view`, with each draw that the viewer has not seen made anew.
    fn redeal(
        &self,
        events: &[Event<Self>],
        view: Self::View<'_>,
        rng: &mut Rng,
    ) -> Vec<Event<Self>>;
}

impl Redealt for Carcassonne {
    fn redeal(
        &self,
        events: &[Event<Self>],
        state: &carcassonne::State,
        rng: &mut Rng,
    ) -> Vec<Event<Self>> {
        let mut events = events.to_vec();
        if under_hills(&mut events).next().is_some() {
            let mut unseen = self.unseen_copies(state);
            rng.shuffle(&mut unseen);
            self.bury(under_hills(&mut events), unseen);
        }
        events
    }
}

/// Guessed hands nearly always have a legal past, and the real ones do. This only bounds the search.
const GUESSES: u32 = 100_000;

/// What all have seen of one hand's past. Times are places in the events.
#[derive(Default)]
struct Hand {
    draws: Vec<usize>,
    /// In the order of playing.
    played: Vec<(Tile, usize)>,
    /// When it had to pass, with the tiles that would have fitted then.
    passes: Vec<(usize, TileSet)>,
}

impl Hand {
    /// Gives each tile, played or `held`, a draw after any pass that it would have prevented, and says
    /// whether it could. The tile that is played first takes the first such draw.
    fn deal(&self, held: impl Iterator<Item = Tile>, events: &mut [Event<Wooly>]) -> bool {
        let mut draws = self.draws.clone();
        let mut is_legal = true;
        for (tile, until) in self.played.iter().copied().chain(held.map(|tile| (tile, usize::MAX)))
        {
            let prevented = self.passes.iter().rfind(|(at, fit)| *at < until && fit.contains(tile));
            let since = prevented.map_or(0, |pass| pass.0);
            let place = draws.iter().position(|&at| since < at && at < until);
            is_legal &= place.is_some();
            events[draws.remove(place.unwrap_or(0))] = Event::Draw(wooly::Draw::Tile(tile));
        }
        is_legal
    }
}

impl Redealt for Wooly {
    fn redeal(
        &self,
        events: &[Event<Self>],
        view: wooly::View<'_>,
        rng: &mut Rng,
    ) -> Vec<Event<Self>> {
        let (hands, colour_draws) = self.hands_in(events);
        let mut events = events.to_vec();
        let mut guess = Box::new(self.start().clone());
        for _ in 0..GUESSES {
            self.sample(view, rng, &mut guess);
            let mut is_legal = true;
            for seat in view.seats().filter(|&seat| seat != view.seat()) {
                let guessed = self.view(&guess, seat);
                events[colour_draws[seat]] = Event::Draw(wooly::Draw::Colour(guessed.colour()));
                is_legal &= hands[seat].deal(guessed.hand(), &mut events);
            }
            if is_legal {
                break;
            }
        }
        events
    }
}

impl Wooly {
    /// Each seat's hand, and when it drew its colour.
    fn hands_in(&self, events: &[Event<Self>]) -> (BySeat<Hand>, BySeat<usize>) {
        let mut hands = BySeat::<Hand>::default();
        let mut colours = BySeat::default();
        let mut state = Box::new(self.start().clone());
        let all = self.view(self.start(), Seat::FIRST).unseen();
        for (at, &event) in events.iter().enumerate() {
            match (event, self.next(&state)) {
                (Event::Draw(draw), _) => {
                    let mut seats = Seat::all(self.players());
                    let seat = seats.find(|&seat| self.sees(&state, draw, seat));
                    let seat = seat.expect("whoever draws sees it");
                    match draw {
                        wooly::Draw::Colour(_) => colours[seat] = at,
                        wooly::Draw::Tile(_) => hands[seat].draws.push(at),
                    }
                }
                (Event::Move(choice), Next::Move(seat)) => {
                    let hand = &mut hands[seat];
                    let view = self.view(&state, seat);
                    let is_placing = matches!(view.stage(), Stage::Place | Stage::Extra);
                    match choice {
                        Move::Lay(wooly::Placement { tile, .. })
                        | Move::Wolf { tile, .. }
                        | Move::Guard { tile, .. }
                        | Move::Cover { tile, .. } => hand.played.push((tile, at)),
                        Move::Pass if is_placing && !self.settings().may_pass => {
                            let fitting = all.iter().filter(|&tile| view.table().ways(tile) > 0);
                            hand.passes.push((at, fitting.collect()));
                        }
                        Move::Pass | Move::Reveal { .. } | Move::Quit => {}
                    }
                }
                (Event::Move(_), Next::Draw | Next::Over) => {}
            }
            event.apply(self, &mut state);
        }
        (hands, colours)
    }
}
