//! The one limit on the size of a game, and the worst cases that follow from it.

/// The most tiles a game may have, the first one included.
pub(crate) const MAX_TILES: usize = 320;

/// A tile's place in the order of laying.
pub(crate) type TileIndex = u16;

/// The most sides that face an empty cell. The first tile has four, and each later one covers at
/// least one and adds at most three. A straight line has that many.
pub(crate) const MAX_OPEN_SIDES: usize = 2 * MAX_TILES + 2;

/// The most open cells: each is faced by an open side.
pub(crate) const MAX_SLOTS: usize = MAX_OPEN_SIDES;

/// The most segments one tile may have. A crossroads has eight: four roads and four fields.
pub(crate) const TILE_SEGMENTS: usize = 8;

/// The segments of a deck of nothing but crossroads.
pub(crate) const MAX_SEGMENTS: usize = MAX_TILES * TILE_SEGMENTS;

const _: () = assert!(MAX_SEGMENTS <= u16::MAX as usize, "tiles, slots and segments take 16 bits");
