//! The tiles in play, from all sets together.

use super::expansions::bridges::{self, Variant};
use super::face::Face;
use super::marks::MarkRule;
use super::moves::Axis;
use super::rules::{Edition, Expansion};
use super::sets::{
    caveats, change_counts, check_marks, check_size, check_together, first_tile,
    has_expansion_marks, marks_in_force, own_marks,
};
use super::tiles::{Mark, Marks, Piece, Tile, TileSet};
use crate::chance::Seed;
use crate::grid::{BitSet, MAX_SEGMENTS, MAX_TILES, Rotations, TILE_SEGMENTS};
use crate::input::settings::Whole;
use crate::input::{Assignment, InputError, Setting, same_name};

/// Room for the cities, roads and fields of any deck. With a power of two, a mask takes the place
/// of a bounds check.
pub(crate) const SEGMENT_CAPACITY: usize = MAX_SEGMENTS.next_power_of_two();

/// A set of segments.
pub(crate) type SegmentBits = BitSet<{ MAX_SEGMENTS.div_ceil(64) }>;

/// A set of tiles, by their places in the pile's list of copies or in the order of laying.
pub(crate) type TileBits = BitSet<{ MAX_TILES.div_ceil(64) }>;

/// The copies that one kind of tile may have.
pub(super) const COPIES: Whole<u16> = Whole(0..=MAX_TILES as u16);

/// A kind of tile: its place in the deck's list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct KindId(u16);

impl KindId {
    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    pub(crate) fn turned(self, rotation: u8) -> FaceId {
        FaceId(self.0 * FaceId::OF_A_KIND + u16::from(rotation))
    }
}

/// A kind of tile in one rotation, with or without a bridge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct FaceId(u16);

impl FaceId {
    const BRIDGES: [Option<Axis>; 3] = [None, Some(Axis::NorthSouth), Some(Axis::EastWest)];
    const OF_A_KIND: u16 = 4 * Self::BRIDGES.len() as u16;

    pub(crate) fn kind(self) -> KindId {
        KindId(self.0 / Self::OF_A_KIND)
    }

    pub(crate) fn bridge(self) -> Option<Axis> {
        Self::BRIDGES[usize::from(self.0 % Self::OF_A_KIND / 4)]
    }

    /// For a face that [takes](Face::takes_bridge) such a bridge.
    pub(crate) fn with_bridge(self, axis: Axis) -> Self {
        Self(self.0 + 4 * (1 + axis as u16))
    }

    pub(crate) fn rotation(self) -> u8 {
        (self.0 % 4) as u8
    }
}

/// The layers of the pile, from the bottom up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Layer {
    /// Set aside until a volcano is laid, and then shuffled into the land.
    Dragon,
    Land,
    Lake,
    River,
}

/// A kind of tile that is in play.
#[derive(Clone, Debug)]
pub(crate) struct Kind {
    pub(crate) tile: Tile,
    pub(crate) rotations: Rotations,
    pub(super) bridged: Vec<Variant>,
    pub(crate) layer: Layer,
    /// Copies in the pile at the start, which leaves out the first tile.
    pub(super) in_pile: u16,
    /// The number of its first copy in the deck's `copies`.
    pub(super) first_copy: u16,
    /// The hash of its id.
    pub(crate) label: u64,
}

/// Kinds are sorted by layer and id, so the order of the sets does not change a deal.
#[derive(Clone, Debug)]
pub(crate) struct Deck {
    kinds: Vec<Kind>,
    faces: Vec<Face>,
    /// The kind of each physical tile in the pile, by kind and then by copy.
    pub(crate) copies: Vec<KindId>,
    /// The start tile or the source.
    pub(crate) first: KindId,
    pub(crate) edition: Option<Edition>,
    pub(crate) abbots: bool,
    /// Those on any tile that have an effect in this game.
    pub(crate) marks: Marks,
    /// Those that its sets define, by name, with the numbers that the files give.
    pub(super) own_marks: Vec<MarkRule>,
    /// By [`Expansion`], whether a set brings it.
    expansions: [bool; Expansion::NAMED.len()],
    /// Whether any of those, or any of their marks, is in play.
    pub(crate) is_expanded: bool,
    /// The `copies.<id>` settings that differ from the files.
    pub(super) changed_counts: Vec<Setting>,
    pub(super) caveats: Vec<String>,
}

impl Deck {
    /// The places of a kind's tiles in `copies`.
    pub(crate) fn copies_of(&self, id: KindId) -> std::ops::Range<usize> {
        let Kind { first_copy, in_pile, .. } = *self.kind(id);
        first_copy.into()..(first_copy + in_pile).into()
    }

    /// `counts` are the `copies.<id>` rules.
    pub(super) fn new(mut sets: Vec<TileSet>, counts: &[Assignment]) -> Result<Self, InputError> {
        let edition = check_together(&sets)?;
        let changed_counts = change_counts(&mut sets, counts)?;
        let all = sets.iter().flat_map(|set| &set.tiles);
        let river = all.clone().any(|tile| tile.count > 0 && tile.shape.marks.has(Mark::Source));
        for set in &mut sets {
            for tile in
                set.tiles.iter_mut().filter(|tile| river && tile.shape.marks.has(Mark::Start))
            {
                tile.count = tile.count.saturating_sub(1);
            }
            set.tiles.retain(|tile| tile.count > 0 && (river || layer(tile) <= Layer::Land));
        }
        let caveats = caveats(&sets);
        let abbots = sets.iter().any(|set| same_name(&set.name, "abbot"));
        let expansions = Expansion::NAMED
            .map(|(_, expansion)| sets.iter().any(|set| set.expansion == Some(expansion)));
        let marks = marks_in_force(&sets);
        let own_marks = own_marks(&mut sets)?;
        let is_expanded = expansions.contains(&true) || has_expansion_marks(marks);
        let mut tiles: Vec<Tile> = sets.into_iter().flat_map(|set| set.tiles).collect();
        tiles.sort_by_cached_key(|tile| (layer(tile), tile.id.to_lowercase()));
        check_size(&tiles)?;
        let first = KindId(first_tile(&tiles, river)? as u16);
        check_marks(&tiles, marks)?;
        let mut deck = Self {
            kinds: Vec::new(),
            faces: Vec::new(),
            copies: Vec::new(),
            first,
            edition,
            abbots,
            marks,
            own_marks,
            expansions,
            is_expanded,
            changed_counts,
            caveats,
        };
        InputError::collect(tiles.into_iter().map(|tile| deck.compile(tile)))?;
        Ok(deck)
    }

    #[inline(always)]
    pub(crate) fn brings(&self, expansion: Expansion) -> bool {
        self.expansions[expansion as usize]
    }

    /// Whether the players have builders, pigs or barns.
    #[inline(always)]
    pub(crate) fn has_helpers(&self) -> bool {
        self.brings(Expansion::TradersAndBuilders) | self.brings(Expansion::Barn)
    }

    /// The names of those that it brings.
    pub(crate) fn expansions(&self) -> impl Iterator<Item = &'static str> {
        Expansion::NAMED
            .into_iter()
            .filter(|&(_, expansion)| self.brings(expansion))
            .map(|(name, _)| name)
    }

    /// The names of a piece's marks that have an effect in this game.
    pub(crate) fn marks_in_force(&self, piece: &Piece) -> impl Iterator<Item = &'static str> {
        let counts = |named: &(_, Mark)| piece.marks.has(named.1) && self.marks.has(named.1);
        Mark::ON_PIECES.into_iter().filter(counts).map(|(name, _)| name)
    }

    fn compile(&mut self, tile: Tile) -> Result<(), InputError> {
        let id = KindId(self.kinds.len() as u16);
        let in_pile = tile.count - u16::from(id == self.first);
        for bridge in FaceId::BRIDGES {
            for quarters in 0..4 {
                self.faces.push(self.compile_face(&tile, quarters, bridge)?);
            }
        }
        let rotations = Rotations::new(tile.shape.edges(), tile.shape.distinct_rotations());
        self.kinds.push(Kind {
            rotations,
            bridged: bridges::variants(self.face(id.turned(0)), &rotations),
            layer: layer(&tile),
            in_pile,
            first_copy: self.copies.len() as u16,
            label: Seed::label(&tile.id.to_lowercase()),
            tile,
        });
        self.copies.extend(std::iter::repeat_n(id, in_pile.into()));
        Ok(())
    }

    /// A bridge that cannot be built is left out, so that every [`FaceId`] has a face.
    fn compile_face(
        &self,
        tile: &Tile,
        quarters: u8,
        bridge: Option<Axis>,
    ) -> Result<Face, InputError> {
        let shape = tile.shape.turned(quarters);
        let mut face = Face::new(&shape, None, self);
        if self.brings(Expansion::BridgesCastles)
            && Axis::ALL.iter().any(|&axis| face.takes_bridge(axis))
        {
            if shape.pieces.len() == TILE_SEGMENTS {
                let fault = format!(
                    "tile `{}` has {TILE_SEGMENTS} cities, roads and fields, which leaves no room for a bridge",
                    tile.id
                );
                return Err(InputError::new(fault).at(&tile.place));
            }
            face = Face::new(&shape, bridge.filter(|&axis| face.takes_bridge(axis)), self);
            face.segments = face.parts + 1;
        }
        Ok(face)
    }

    #[inline(always)]
    pub(crate) fn kind(&self, id: KindId) -> &Kind {
        &self.kinds[id.index()]
    }

    #[inline(always)]
    pub(crate) fn face(&self, id: FaceId) -> &Face {
        &self.faces[usize::from(id.0)]
    }

    pub(crate) fn kinds(&self) -> impl Iterator<Item = (KindId, &Kind)> + Clone {
        (0..).map(KindId).zip(&self.kinds)
    }
}

fn layer(tile: &Tile) -> Layer {
    match tile.shape.river_sides().next() {
        None if tile.shape.marks.has(Mark::Dragon) => Layer::Dragon,
        None => Layer::Land,
        Some(_) if tile.shape.marks.has(Mark::Lake) => Layer::Lake,
        Some(_) => Layer::River,
    }
}
