//! Tiles, as a bot sees them.

use std::fmt;

use super::{FeatureKind, Mark, Terrain};
use crate::carcassonne::deck::FaceId;
use crate::carcassonne::state::Laid;
use crate::carcassonne::tiles::{self, Halves};
use crate::carcassonne::{Axis, Carcassonne};
use crate::grid::Cell;

/// A tile on the table.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Tile<'a> {
    /// Where it lies.
    pub cell: Cell,
    /// Its clockwise quarter turns from the way that its set's file gives it.
    pub rotation: u8,
    /// Its picture as it lies, without any bridge.
    pub shape: Shape<'a>,
    /// The bridge that has been built on it. Its two ends count as road sides.
    pub bridge: Option<Axis>,
}

impl<'a> Tile<'a> {
    pub(super) fn new(game: &'a Carcassonne, laid: &Laid) -> Self {
        Self {
            cell: laid.cell,
            rotation: laid.face.rotation(),
            shape: Shape::new(game, laid.face),
            bridge: laid.face.bridge(),
        }
    }
}

/// The picture of a kind of tile, in one rotation.
#[derive(Clone, Copy)]
pub struct Shape<'a> {
    tile: &'a tiles::Tile,
    rotation: u8,
}

impl<'a> Shape<'a> {
    pub(super) fn new(game: &'a Carcassonne, face: FaceId) -> Self {
        Self { tile: &game.deck.kind(face.kind()).tile, rotation: face.rotation() }
    }

    /// The tile's id in its set's file, and in records.
    pub fn id(self) -> &'a str {
        &self.tile.id
    }

    /// The picture after more clockwise quarter turns.
    #[must_use]
    pub fn turned(self, quarters: u8) -> Self {
        Self { rotation: self.rotation.wrapping_add(quarters) % 4, ..self }
    }

    /// What it shows to the north, east, south and west.
    ///
    /// ```
    /// # use bellwether::carcassonne::Carcassonne;
    /// # use bellwether::carcassonne::view::Terrain::{City, Field, Road};
    /// # use bellwether::Game;
    /// let game = Carcassonne::new(&["base"], 2)?;
    /// let start = game.board(game.start()).tiles().next().unwrap().shape;
    /// assert_eq!(start.sides(), [City, Road, Field, Road]);
    /// assert_eq!(start.turned(1).sides(), [Road, City, Road, Field]);
    /// assert_eq!(start.turned(1).id(), start.id());
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    pub fn sides(self) -> [Terrain; 4] {
        let mut sides = self.tile.shape.sides;
        sides.rotate_right(self.rotation.into());
        sides
    }

    /// Whether it has a mark.
    pub fn has(self, mark: Mark) -> bool {
        self.tile.shape.marks.has(mark)
    }

    /// The names of the marks on it that its set's file defines.
    pub fn own_marks(self) -> impl Iterator<Item = &'a str> {
        self.tile.shape.own_marks.iter().map(|own| own.name.as_str())
    }

    /// The shields in all its cities.
    ///
    /// ```
    /// # use bellwether::carcassonne::Carcassonne;
    /// # use bellwether::Game;
    /// let game = Carcassonne::new(&["base"], 2)?;
    /// let board = game.board(game.start());
    /// let shields = board.unseen().map(|(shape, copies)| shape.shields() as usize * copies);
    /// assert_eq!(shields.sum::<usize>(), 10);
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    pub fn shields(self) -> u32 {
        self.tile.shape.pieces.iter().map(|piece| u32::from(piece.shields)).sum()
    }

    /// Its cities, then its roads, then its fields, each with whether it reaches each half side.
    /// Those run clockwise, from the west half of the north side. A road counts as reaching
    /// both halves of its sides.
    ///
    /// ```
    /// # use bellwether::carcassonne::Carcassonne;
    /// # use bellwether::carcassonne::view::FeatureKind;
    /// # use bellwether::Game;
    /// let game = Carcassonne::new(&["base"], 2)?;
    /// let start = game.board(game.start()).tiles().next().unwrap().shape;
    /// let north = [true, true, false, false, false, false, false, false];
    /// assert_eq!(start.parts().next(), Some((FeatureKind::City, north)));
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    pub fn parts(self) -> impl Iterator<Item = (FeatureKind, [bool; 8])> {
        self.tile.shape.pieces.iter().map(move |piece| {
            let halves = piece.halves.turned(self.rotation);
            (
                FeatureKind::of(piece.kind),
                std::array::from_fn(|half| halves.contains(Halves::one(half))),
            )
        })
    }
}

impl fmt::Debug for Shape<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {:?}", self.id(), self.sides())
    }
}
