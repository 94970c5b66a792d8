//! The steps of a turn, in order. The editions differ in when the flock choice comes.

use super::deck::{FaceId, KindId, Layer};
use super::moves::{Drawn, FigureMoves, Move};
use super::river::Mouth;
use super::rules::Edition;
use super::state::{Laid, Step};
use super::tiles::Mark;
use super::{Carcassonne, State};
use crate::game::SeatSet;
use crate::grid::Cell;

impl Carcassonne {
    #[inline(always)]
    pub(super) fn take_draw(&self, state: &mut State, drawn: Drawn) {
        match drawn {
            Drawn::Tile(kind) => self.reveal_tile(state, kind),
            Drawn::Buried(_) => {
                state.pile.bury();
                self.continue_turn_after_laying(state);
            }
            Drawn::Token(token) => {
                state.take_token(token);
                self.continue_turn(state);
            }
        }
    }

    #[inline(always)]
    pub(super) fn make_move(&self, state: &mut State, choice: Move) {
        if let Move::Lay { cell, rotation } = choice {
            self.lay_drawn_tile(state, cell, rotation);
        } else {
            self.make_other_move(state, choice);
        }
    }

    #[inline(always)]
    fn reveal_tile(&self, state: &mut State, id: KindId) {
        let kind = self.deck.kind(id);
        state.pile.reveal(&self.deck, id);
        state.turn.drawn = id;
        state.placements.find(&state.board, &kind.rotations);
        if kind.layer != Layer::Land {
            self.follow_river(state);
        }
        if state.placements.len() > 0 {
            state.turn.step = Step::Lay;
        } else {
            state.players[state.turn.seat].counts.discards += 1;
            self.draw_or_finish(state);
        }
    }

    #[inline(always)]
    fn lay_drawn_tile(&self, state: &mut State, cell: Cell, rotation: u8) {
        let id = state.turn.drawn.turned(rotation);
        state.placements_seen += state.placements.len();
        self.lay(state, cell, id);
        if self.deck.face(id).marks.has(Mark::Hill) && state.pile.left > 0 {
            state.turn.step = Step::Bury;
        } else {
            self.offer_flock_or_figure(state);
        }
    }

    /// Puts a tile on the table and joins its parts to those they touch.
    #[inline(always)]
    pub(super) fn lay(&self, state: &mut State, cell: Cell, id: FaceId) {
        let (face, number) = (self.deck.face(id), state.laid.len() as u8);
        let first = state.features.add(number, &face.features, face.parts);
        state.laid.push(Laid { cell, face: id, first, meeple: None });
        let (mut closed, mut extended) = (false, SeatSet::EMPTY);
        for side in state.board.lay(cell, face.edges, number).iter() {
            let other = state.laid[usize::from(state.board.tile_at(cell.step(side)))];
            let ours = face.border(side);
            let theirs = self.deck.face(other.face).border(side.opposite());
            let mut join = |our_part: u8, their_part: u8, ends: u32| {
                let feature =
                    state.features.join(first.part(our_part), other.first.part(their_part));
                feature.close_pairs(ends);
                closed |= feature.is_closed();
                extended = extended.union(feature.shepherds());
            };
            let whole = (ours.halves[0] == ours.halves[1]) & (theirs.halves[0] == theirs.halves[1]);
            join(ours.halves[0], theirs.halves[1], 1 + u32::from(whole));
            if !whole {
                join(ours.halves[1], theirs.halves[0], 1);
            }
            if let Some((our_road, their_road)) = ours.road.zip(theirs.road) {
                join(our_road, their_road, 1);
            }
        }
        for monk in &mut state.monks {
            monk.missing -= u8::from(monk.cell.is_near(cell));
            closed |= monk.missing == 0;
        }
        if state.mouth.is_some() {
            state.mouth = Mouth::after(state.mouth, cell, face);
        }
        let turn = &mut state.turn;
        (turn.closed, turn.extended, turn.herd_due, turn.figure_done) =
            (closed, extended, false, false);
    }

    #[inline(never)]
    fn continue_turn_after_laying(&self, state: &mut State) {
        self.offer_flock_or_figure(state);
    }

    #[inline(always)]
    fn offer_flock_or_figure(&self, state: &mut State) {
        let seat = state.turn.seat;
        if self.deck.edition == Some(Edition::SheepAndShepherds) {
            if state.shepherd_is_enclosed(seat) {
                state.turn.herd_due = true;
            } else if state.turn.extended.contains(seat) {
                state.turn.step = Step::Flock;
                return;
            }
        }
        self.offer_figure(state);
    }

    /// A player with no figure to place or recall is not asked.
    #[inline(always)]
    fn offer_figure(&self, state: &mut State) {
        state.turn.figures = self.figure_moves(state);
        if state.turn.figures == FigureMoves::NOTHING {
            self.offer_flock_or_end(state);
        } else {
            state.turn.step = Step::Figure;
        }
    }

    #[inline(always)]
    fn offer_flock_or_end(&self, state: &mut State) {
        let turn = &mut state.turn;
        turn.figure_done = true;
        if self.deck.edition == Some(Edition::HillsAndSheep) && turn.extended.contains(turn.seat) {
            turn.step = Step::Flock;
        } else {
            self.end_turn(state);
        }
    }

    #[inline(never)]
    fn make_other_move(&self, state: &mut State, choice: Move) {
        match choice {
            Move::Grow => self.grow(state),
            Move::Herd => {
                state.turn.herd_due = true;
                self.continue_turn(state);
            }
            Move::Shepherd(part) => {
                self.place_shepherd(state, part);
                state.turn.figure_done = true;
                self.grow(state);
            }
            figure => {
                self.place_figure(state, figure);
                self.offer_flock_or_end(state);
            }
        }
    }

    /// Ruling: an empty bag, which only a game without wolves can reach, gives nothing.
    fn grow(&self, state: &mut State) {
        if state.bag.len() > 0 {
            state.turn.step = Step::DrawToken;
        } else {
            self.continue_turn(state);
        }
    }

    /// Goes on after a flock choice or a token.
    #[inline(never)]
    fn continue_turn(&self, state: &mut State) {
        if state.turn.figure_done {
            self.end_turn(state);
        } else {
            self.offer_figure(state);
        }
    }

    #[inline(always)]
    fn end_turn(&self, state: &mut State) {
        if state.turn.herd_due {
            self.herd(state, state.turn.seat);
        }
        if state.turn.closed {
            self.score_closed_features(state);
        }
        state.turn.seat = state.turn.seat.next(self.players);
        self.draw_or_finish(state);
    }

    #[inline(always)]
    pub(super) fn draw_or_finish(&self, state: &mut State) {
        state.turn.step = Step::DrawTile;
        if state.pile.left == 0 {
            self.score_the_end(state);
            state.turn.step = Step::Over;
        }
    }
}
