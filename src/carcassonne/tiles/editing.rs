//! Changing a shape one side or one join at a time. Its fields follow, and its own marks are lost.
//! Only reading it back from a file says whether the result is a tile.

use super::{Halves, Mark, Marks, PartKind, Piece, Shape, Terrain, fields};
use crate::grid::Side;

fn kind_on(terrain: Terrain) -> Option<PartKind> {
    match terrain {
        Terrain::City => Some(PartKind::City),
        Terrain::Road => Some(PartKind::Road),
        Terrain::Field | Terrain::River => None,
    }
}

fn bare(kind: PartKind, halves: Halves) -> Piece {
    Piece { kind, halves, shields: 0, borders: 0, marks: Marks::default() }
}

impl Shape {
    /// The city or road that has all of `halves`.
    fn holder(&self, halves: Halves) -> Option<usize> {
        let holds = |piece: &Piece| piece.kind != PartKind::Field && piece.halves.contains(halves);
        self.pieces.iter().position(holds)
    }

    /// Whether two cities have half of the side each.
    pub(crate) fn is_split(&self, side: Side) -> bool {
        self.sides[side.index()] == Terrain::City && self.holder(Halves::of(side)).is_none()
    }

    /// Whether two sides are of one city or road, unless they could not be.
    pub(crate) fn are_joined(&self, sides: [Side; 2]) -> Option<bool> {
        let [one, other] = sides.map(|side| self.holder(Halves::of(side)));
        let [one, other] = [one?, other?];
        (self.pieces[one].kind == self.pieces[other].kind).then_some(one == other)
    }

    /// A new side of a city joins one beside it. Two sides of road are one road, and more meet.
    pub(crate) fn with_side(&self, side: Side, terrain: Terrain) -> Self {
        let mut shape = self.clone();
        shape.paint(side, terrain);
        if terrain == Terrain::City {
            let mut beside = [side.turned(3), side.turned(1)].into_iter();
            if let Some(other) = beside.find(|&other| shape.are_joined([other, side]).is_some()) {
                shape.join([other, side]);
            }
        }
        if [terrain, self.sides[side.index()]].contains(&Terrain::Road) {
            shape.route_roads();
        }
        shape.finished()
    }

    /// The cities on both hands of `side` take half of it each.
    pub(crate) fn with_split(&self, side: Side) -> Self {
        let mut shape = self.clone();
        shape.paint(side, Terrain::Field);
        let hands = [side.turned(3), side.turned(1)];
        for hand in hands.into_iter().filter(|hand| self.sides[hand.index()] != Terrain::City) {
            shape.paint(hand, Terrain::City);
        }
        if shape.are_joined(hands) == Some(true) {
            shape.part(hands[1]);
        }
        shape.sides[side.index()] = Terrain::City;
        for (hand, half) in hands.into_iter().zip(Halves::of(side).iter()) {
            if let Some(city) = shape.holder(Halves::of(hand)) {
                shape.pieces[city].halves = shape.pieces[city].halves.union(Halves::one(half));
            }
        }
        shape.finished()
    }

    /// Joins the two sides if they are apart, and otherwise parts the second from the first.
    pub(crate) fn with_join_toggled(&self, sides: [Side; 2]) -> Self {
        let mut shape = self.clone();
        if self.are_joined(sides) == Some(true) {
            shape.part(sides[1]);
        } else {
            shape.join(sides);
        }
        shape.finished()
    }

    pub(crate) fn with_fields(&self, fields: &[Piece]) -> Self {
        let built = self.pieces.iter().filter(|piece| piece.kind != PartKind::Field);
        let pieces = built.chain(fields).copied().collect();
        Self { pieces, own_marks: Vec::new(), ..self.clone() }
    }

    fn paint(&mut self, side: Side, terrain: Terrain) {
        for piece in &mut self.pieces {
            piece.halves = piece.halves.without(Halves::of(side));
        }
        self.sides[side.index()] = terrain;
        self.pieces.extend(kind_on(terrain).map(|kind| bare(kind, Halves::of(side))));
    }

    fn join(&mut self, sides: [Side; 2]) {
        let [Some(kept), Some(gone)] = sides.map(|side| self.holder(Halves::of(side))) else {
            return;
        };
        if kept != gone {
            let Piece { halves, shields, marks, .. } = self.pieces[gone];
            let piece = &mut self.pieces[kept];
            piece.halves = piece.halves.union(halves);
            piece.shields += shields;
            piece.marks = piece.marks.union(marks).without(Mark::NoCastle);
            self.pieces.remove(gone);
        }
    }

    fn part(&mut self, side: Side) {
        let whole = |piece: usize| self.pieces[piece].halves.sides().count();
        if self.holder(Halves::of(side)).is_some_and(|piece| whole(piece) > 1) {
            self.paint(side, self.sides[side.index()]);
        }
    }

    fn route_roads(&mut self) {
        let is_road = |side: &Side| self.sides[side.index()] == Terrain::Road;
        let roads: Vec<Side> = Side::ALL.into_iter().filter(is_road).collect();
        match roads[..] {
            [one, other] => self.join([one, other]),
            _ => roads.into_iter().for_each(|side| self.part(side)),
        }
    }

    /// Drops what has lost its sides, and works out the rest.
    fn finished(mut self) -> Self {
        self.own_marks.clear();
        self.pieces.retain(|piece| piece.kind != PartKind::Field);
        self.pieces.retain(|piece| piece.halves.sides().next().is_some());
        Side::ALL.into_iter().for_each(|side| self.mend_split(side));
        self.pieces.sort_by_key(|piece| (piece.kind, piece.halves.sides().next().map(Side::index)));
        let ends = self.marks.has(Mark::Source);
        self.marks = match self.river_sides().count() {
            1 => self.marks.with_if(!ends, Mark::Lake),
            _ => self.marks.without(Mark::Source).without(Mark::Lake),
        };
        let fields = fields::likeliest(&self);
        self.with_fields(&fields)
    }

    /// A split side that has lost a city goes to the other.
    fn mend_split(&mut self, side: Side) {
        let halves = Halves::of(side);
        let holders: Vec<usize> =
            halves.iter().filter_map(|half| self.holder(Halves::one(half))).collect();
        match holders[..] {
            [] if self.is_split(side) => self.pieces.push(bare(PartKind::City, halves)),
            [city] => self.pieces[city].halves = self.pieces[city].halves.union(halves),
            _ => {}
        }
    }
}
