//! The steps of a turn, in order. The editions differ in when the flock choice comes.

use super::deck::{FaceId, KindId, Layer};
use super::face::Face;
use super::feature::Joined;
use super::moves::{Drawn, FigureMoves, Move};
use super::river::Mouth;
use super::rules::Edition;
use super::state::{Laid, Step};
use super::tiles::{Mark, Terrain};
use super::{Carcassonne, State};
use crate::grid::{Cell, Segment};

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
        } else if matches!(choice, Move::Grow | Move::Herd | Move::Shepherd(_)) {
            self.tend_flock(state, choice);
        } else {
            self.place_figure(state, choice);
            self.offer_flock_or_end(state);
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
        let face = self.lay(state, cell, id);
        if face.marks.has(Mark::Hill) && state.pile.left > 0 {
            state.turn.step = Step::Bury;
        } else {
            self.offer_flock_or_figure(state);
        }
    }

    /// Puts a tile on the table and joins its parts to those they touch.
    #[inline(always)]
    pub(super) fn lay(&self, state: &mut State, cell: Cell, id: FaceId) -> &Face {
        let (face, number) = (self.deck.face(id), state.laid.len() as u8);
        let first = state.features.add(number, &face.features, face.parts);
        state.laid.push(Laid { cell, face: id, first, meeple: None });
        let (borders, features) = (face.borders(first), &mut state.features);
        let mut joined = Joined::NOTHING;
        state.board.lay(
            cell,
            number,
            &face.demands,
            &borders,
            #[inline(always)]
            |side, theirs| {
                let ours = &borders[side.index()];
                let mut join = |ours: Segment, theirs: Segment, ends: u32| {
                    let feature = features.join(ours, theirs);
                    feature.close_pairs(ends);
                    joined.add(*feature);
                };
                if face.edges[side.index()] == Terrain::Road as u8 {
                    join(ours.middle(), theirs.middle(), 1);
                } else if ours.is_whole() && theirs.is_whole() {
                    return join(ours.half(0), theirs.half(1), 2);
                }
                join(ours.half(0), theirs.half(1), 1);
                join(ours.half(1), theirs.half(0), 1);
            },
        );
        let (mut closed, extended) = (joined.any_closed(), joined.shepherds());
        for monk in &mut state.monks {
            monk.missing -= u8::from(monk.cell.is_near(cell));
            closed |= monk.missing == 0;
        }
        if face.is_landmark {
            Self::note_landmark(state, cell, face);
        }
        let turn = &mut state.turn;
        (turn.closed, turn.extended, turn.herd_due, turn.figure_done) =
            (closed, extended, false, false);
        face
    }

    #[inline(never)]
    fn note_landmark(state: &mut State, cell: Cell, face: &Face) {
        if state.mouth.is_some() {
            state.mouth = Mouth::after(state.mouth, cell, face);
        }
        if face.marks.has(Mark::Geese) {
            state.geese.add(cell);
        }
        if face.marks.has(Mark::Vineyard) {
            state.vineyards.add(cell);
        }
    }

    /// Keeps a second copy of the turn, which only hills need, out of the hot loop.
    #[inline(never)]
    fn continue_turn_after_laying(&self, state: &mut State) {
        self.offer_flock_or_figure(state);
    }

    #[inline(always)]
    fn offer_flock_or_figure(&self, state: &mut State) {
        let seat = state.turn.seat;
        if self.deck.meeples_only && state.players[seat].meeples == 0 {
            return self.pass_turn(state);
        }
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
    fn tend_flock(&self, state: &mut State, choice: Move) {
        if choice == Move::Herd {
            state.turn.herd_due = true;
            return self.continue_turn(state);
        }
        if let Move::Shepherd(part) = choice {
            self.place_shepherd(state, part);
            state.turn.figure_done = true;
        }
        self.grow(state);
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
        self.pass_turn(state);
    }

    #[inline(always)]
    fn pass_turn(&self, state: &mut State) {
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
