//! The rules of Carcassonne, with the River, the Abbot, both editions of the shepherds and the
//! expansions that those meet.

// A new move must be met by name wherever moves are told apart.
#![deny(clippy::wildcard_enum_match_arm)]

pub(crate) mod bag;
pub(crate) mod deck;
mod draws;
pub(crate) mod events;
pub(crate) mod expansions;
pub(crate) mod face;
pub(crate) mod feature;
mod figure_moves;
pub(crate) mod figures;
mod hands;
mod idle;
mod laying;
pub(crate) mod marks;
mod measured;
pub(crate) mod moves;
pub(crate) mod notation;
mod pile;
mod placing;
pub(crate) mod rules;
mod scoring;
mod sets;
mod setup;
pub(crate) mod state;
pub(crate) mod tally;
pub(crate) mod tiles;
mod turn;
pub mod view;

pub use moves::{Axis, Corner, Draw, FigureId, Move, Part, TileId};
pub use pile::Deal;
pub use state::State;

use std::hint::black_box;

use crate::chance::{Rng, Seed};
use crate::cpu::Cpu;
use crate::game::{BySeat, Game, Inlined, Next, Outcome, Seat, SetSource, sealed::Sealed};
use deck::Deck;
use moves::Drawn;
use rules::Rules;
use state::Step;

/// Carcassonne with certain tiles, rules and number of players.
#[derive(Clone)]
pub struct Carcassonne {
    sets: Vec<SetSource>,
    pub(crate) deck: Deck,
    pub(crate) rules: Rules,
    pub(crate) marks: marks::MarkTable,
    pub(crate) sources: tally::Sources,
    players: usize,
    pair_decks: bool,
    /// Which of the two compiled turns it plays.
    extended: bool,
    pub(crate) cpu: Cpu,
    start: Box<State>,
}

impl Sealed for Carcassonne {}

impl Game for Carcassonne {
    type State = State;
    type View<'a> = &'a State;
    type Move = Move;
    type Draw = Draw;
    type Deal = Deal;

    #[inline]
    fn players(&self) -> usize {
        self.players
    }

    #[inline]
    fn start(&self) -> &State {
        &self.start
    }

    #[inline]
    fn next(&self, state: &State) -> Next {
        // Left alone, the compiler packs the answer without branches, and the caller unpacks it.
        if state.turn.step < Step::DrawTile {
            black_box(());
            Next::Move(state.turn.seat)
        } else if state.turn.step < Step::Over {
            Next::Draw
        } else {
            black_box(());
            Next::Over
        }
    }

    #[inline]
    fn view<'a>(&self, state: &'a State, _seat: Seat) -> &'a State {
        state
    }

    fn moves(&self, state: &State, moves: &mut Vec<Move>) {
        moves.clear();
        if state.turn.step == Step::Lay {
            state.placements.for_each(|slot, rotation| {
                moves.push(Move::Lay { cell: state.board.opening(slot).cell, rotation });
            });
        } else if state.turn.step == Step::Figure {
            moves.extend(state.turn.figures.iter());
        }
        expansions::list_moves(self, state, &mut |choice| moves.push(choice));
    }

    #[inline]
    fn random_move(&self, state: &State, rng: &mut Rng) -> Move {
        if state.turn.listed > 0 || state.turn.step > Step::Flock {
            return expansions::random_move(self, state, rng);
        }
        self.cpu.run(
            #[inline(always)]
            move |cpu| {
                if state.turn.step == Step::Lay {
                    state.nth_placement(rng.below(state.placements.len()), cpu)
                } else if state.turn.step == Step::Figure {
                    state.turn.figures.nth(rng.below(state.turn.figures.len()), cpu)
                } else {
                    [Move::Grow, Move::Herd][rng.below(2) as usize]
                }
            },
        )
    }

    #[inline]
    fn sample(&self, view: &State, _rng: &mut Rng, state: &mut State) {
        state.clone_from(view);
    }

    #[inline]
    fn play(&self, state: &mut State, choice: Move) {
        self.cpu.run(
            #[inline(always)]
            move |_| self.play_inline(state, choice),
        );
    }

    fn deal(&self, state: &State, seed: Seed) -> Deal {
        self.cpu.run(
            #[inline(always)]
            |_| Deal::new(self, &state.pile, seed),
        )
    }

    #[inline(always)]
    fn dealt(&self, state: &State, deal: &Deal) -> Draw {
        if state.turn.step == Step::DrawTile {
            return Draw(Drawn::Tile(deal.top_tile(&state.pile)));
        }
        deal.other_draw(state)
    }

    #[inline]
    fn resolve(&self, state: &mut State, draw: Draw) {
        self.cpu.run(
            #[inline(always)]
            move |_| self.resolve_inline(state, draw),
        );
    }

    fn sees(&self, _state: &State, draw: Draw, _seat: Seat) -> bool {
        !matches!(draw.0, Drawn::Buried(_))
    }

    fn outcome(&self, state: &State) -> Outcome {
        let mut scores = BySeat::default();
        Seat::all(self.players).for_each(|seat| scores[seat] = state.score(seat));
        Outcome::by_score(scores, self.players)
    }
}

impl Inlined for Carcassonne {
    #[inline(always)]
    fn cpu(&self) -> Cpu {
        self.cpu
    }

    #[inline(always)]
    fn play_inline(&self, state: &mut State, choice: Move) {
        if self.extended {
            turn::make_move::<true>(self, state, choice, &mut ())
        } else {
            turn::make_move::<false>(self, state, choice, &mut ())
        }
    }

    #[inline(always)]
    fn resolve_inline(&self, state: &mut State, draw: Draw) {
        if self.extended {
            turn::take_draw::<true>(self, state, draw.0, &mut ())
        } else {
            turn::take_draw::<false>(self, state, draw.0, &mut ())
        }
    }
}

#[cfg(test)]
pub(crate) mod tests;
