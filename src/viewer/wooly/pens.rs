//! What a score is made of, and why it has moved: which pen, which wolf, which bonus.

use super::super::{Note, Piece, marks};
use super::{Painter, paint};
use crate::game::{Game, Seat, Tallied};
use crate::grid::{Cell, Segment};
use crate::wooly::{Colour, Patch, Placement, State, Terrain, View, Wooly};
use crate::words::{comma_list, points};

const PLACES: [&str; 3] = ["first", "second", "third"];

/// A closed pen.
#[derive(Clone, Copy)]
pub(super) struct ClosedPen {
    pub(super) root: Segment,
    pub(super) sheep: u16,
    /// The cell of a wolf that threatens it.
    pub(super) wolf: Option<Cell>,
}

pub(super) fn closed_pens(view: View<'_>, colour: Colour) -> impl Iterator<Item = ClosedPen> {
    let areas = view.table().roots();
    let pens =
        areas.filter(move |(_, area)| area.open == 0 && area.terrain() == Terrain::Pasture(colour));
    pens.map(move |(root, area)| ClosedPen {
        root,
        sheep: area.sheep,
        wolf: wolf_beside(view, root),
    })
}

fn wolf_beside(view: View<'_>, pen: Segment) -> Option<Cell> {
    let table = view.table();
    let mut forests = Vec::new();
    table.for_each_border(|other, forest| forests.extend((other == pen).then_some(forest)));
    table.wolves().find(|&cell| forests.contains(&table.areas.root(table.segment_in(cell))))
}

/// The largest that no wolf threatens.
pub(super) fn scoring_pen(view: View<'_>, colour: Colour) -> Option<ClosedPen> {
    closed_pens(view, colour).filter(|pen| pen.wolf.is_none()).max_by_key(|pen| pen.sheep)
}

/// "first", for a seat that has quit.
fn quit_place(game: &Wooly, state: &State, seat: Seat) -> &'static str {
    let counter = Wooly::COUNTERS.iter().position(|&name| name == "quit_place");
    let place = counter.map_or(0, |counter| game.count(state, seat, counter)) as usize;
    if place == game.players() { "last" } else { PLACES[place.saturating_sub(1)] }
}

impl Painter {
    /// The cell of a segment's tile, and the segment's patch on it.
    pub(super) fn place_of(&self, view: View<'_>, segment: Segment) -> (Cell, &Patch) {
        let table = view.table();
        let laid = view.laid().nth(table.areas.tile(segment).into());
        let Placement { tile, face, cell, rotation } = laid.expect("a segment is on a tile");
        let patch = segment.after(table.segment_in(cell));
        (cell, &self.game.patches(tile, face, rotation)[usize::from(patch)])
    }

    /// The fence round a pen.
    pub(super) fn fence(&self, view: View<'_>, pen: Segment, colour: &str) -> Vec<Piece> {
        let piece = |segment| {
            let (cell, patch) = self.place_of(view, segment);
            Piece { layer: marks::GROUND, cell, svg: paint::fence_of(patch, colour) }
        };
        view.table().areas.members(pen).map(piece).collect()
    }

    /// "the pen of 10 red sheep at (2, 3)", which is where its number stands.
    fn pen_words(&self, view: View<'_>, pen: ClosedPen, colour: Colour) -> String {
        let (cell, _) = self.place_of(view, pen.root);
        format!("the pen of {} {} sheep at {cell}", pen.sheep, self.game.colour_name(colour))
    }

    /// Why one move has changed the score of a seat, if it has.
    pub(super) fn change(&self, seat: Seat, [before, after]: [&State; 2]) -> Option<Note> {
        let [old, new] = [before, after].map(|state| self.game.outcome(state).scores[seat]);
        if old == new {
            return None;
        }
        let [was, is] = [before, after].map(|state| self.game.view(state, seat));
        let colour = is.colour();
        let [old_pen, new_pen] = [was, is].map(|view| scoring_pen(view, colour));
        let [old_sheep, new_sheep] = [old_pen, new_pen].map(|pen| pen.map_or(0, |pen| pen.sheep));
        let mut marks = Vec::new();
        let cause = if let Some(pen) = new_pen.filter(|_| new_sheep > old_sheep) {
            marks = self.fence(is, pen.root, marks::COLOUR);
            let words = self.pen_words(is, pen, colour);
            let freed = closed_pens(was, colour).find(|known| known.root == pen.root);
            match freed.and_then(|pen| pen.wolf) {
                Some(wolf) => format!("with the wolf at {wolf} covered, {words} counts"),
                None => format!("{words} is closed"),
            }
        } else if let Some(pen) = old_pen.filter(|_| new_sheep < old_sheep) {
            let wolf = wolf_beside(is, pen.root)?;
            marks = self.fence(is, pen.root, paint::THREAT);
            marks.push(marks::whole_tile(wolf));
            let rest =
                new_pen.map(|next| format!(", so {} counts", self.pen_words(is, next, colour)));
            let words = self.pen_words(is, pen, colour);
            format!("the wolf at {wolf} threatens {words}{}", rest.unwrap_or_default())
        } else {
            let place = quit_place(&self.game, after, seat);
            format!("quitting {place} earns a bonus of {}", is.bonus(&self.game, seat))
        };
        let sentence = format!("{} goes from {old} to {new}: {cause}.", self.names.of(seat));
        Some(Note { sentence, marks })
    }

    /// The sum of a seat's final score, and any larger pen that a wolf has cost it.
    pub(super) fn account(&self, state: &State, seat: Seat) -> Note {
        let view = self.game.view(state, seat);
        let colour = view.colour();
        let pen = scoring_pen(view, colour);
        let mut marks =
            pen.map(|pen| self.fence(view, pen.root, marks::COLOUR)).unwrap_or_default();
        let mut parts = vec![match pen {
            Some(pen) => format!("{} for {}", pen.sheep, self.pen_words(view, pen, colour)),
            None => format!("no safe pen of {} sheep", self.game.colour_name(colour)),
        }];
        let place = quit_place(&self.game, state, seat);
        parts.push(format!("{} for quitting {place}", view.bonus(&self.game, seat)));
        let head_start = self.game.head_start(seat);
        parts.extend((head_start != 0).then(|| format!("a head start of {head_start}")));
        let score = points(self.game.outcome(state).scores[seat]);
        let mut sentence = format!("{} has {score}: {}.", self.names.of(seat), comma_list(&parts));
        let largest = closed_pens(view, colour).max_by_key(|pen| pen.sheep);
        if let Some(lost @ ClosedPen { wolf: Some(wolf), sheep, .. }) = largest
            && sheep > pen.map_or(0, |pen| pen.sheep)
        {
            sentence +=
                &format!(" The wolf at {wolf} spoils {}.", self.pen_words(view, lost, colour));
            marks.extend(self.fence(view, lost.root, paint::THREAT));
            marks.push(marks::whole_tile(wolf));
        }
        Note { sentence, marks }
    }
}
