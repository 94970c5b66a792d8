//! Union-find over the segments of laid tiles.

use super::{TILE_SEGMENTS, TileIndex, bits};
use crate::cpu::prefetch;

/// A piece of road, city, field, pen or forest on one laid tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Segment(u16);

impl Segment {
    /// Counts from the first segment of the first tile.
    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    /// Segment number `part` of the tile whose first segment this is.
    #[inline(always)]
    pub(crate) fn part(self, part: u8) -> Self {
        Self(self.0 + u16::from(part))
    }

    /// The inverse of `part`.
    #[inline(always)]
    pub(crate) fn after(self, first: Self) -> u8 {
        (self.0 - first.0) as u8
    }
}

/// Four segments of one tile in one word, so that one addition renumbers them all.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Quartet([Segment; 4]);

impl Quartet {
    pub(crate) fn of_first_tile(parts: [u8; 4]) -> Self {
        Self(parts.map(|part| Segment(part.into())))
    }

    /// The same parts of the tile whose first segment is `first`.
    #[inline(always)]
    pub(crate) fn counted_from(self, first: Segment) -> Self {
        let word = self.0.iter().rfold(0, |word, lane| word << u16::BITS | u64::from(lane.0));
        let word = word + u64::from(first.0) * 0x0001_0001_0001_0001;
        Self(std::array::from_fn(|place| Segment((word >> (16 * place)) as u16)))
    }

    #[inline(always)]
    pub(crate) fn get(&self, place: usize) -> Segment {
        self.0[place]
    }
}

/// What a connected group of segments carries.
pub(crate) trait Region: Copy + Default {
    /// How many segments it has.
    fn segments(self) -> u32;

    /// The region that two different ones make together.
    fn merged(self, other: Self) -> Self;
}

/// Weighted quick-find: a join relabels the smaller region, so a lookup is one read and needs no
/// `&mut`. `CAPACITY` is a power of two, and at least `TILE_SEGMENTS` for each tile.
pub(crate) struct Regions<R, const CAPACITY: usize> {
    len: usize,
    roots: [Segment; CAPACITY],
    /// The segments of a region form a ring.
    next: [Segment; CAPACITY],
    tiles: [TileIndex; CAPACITY],
    /// Valid at roots only.
    regions: [R; CAPACITY],
}

impl<R: Region, const CAPACITY: usize> Regions<R, CAPACITY> {
    pub(crate) fn new() -> Self {
        Self {
            len: 0,
            roots: [Segment(0); CAPACITY],
            next: [Segment(0); CAPACITY],
            tiles: [0; CAPACITY],
            regions: [R::default(); CAPACITY],
        }
    }

    /// Of what `prefetch` reads.
    pub(crate) fn prefetch_size(&self) {
        prefetch(&self.len);
    }

    /// Of the segments in use.
    pub(crate) fn prefetch(&self) {
        prefetch(&self.roots[..self.len]);
        prefetch(&self.regions[..self.len]);
        prefetch(&self.next[..self.len]);
        prefetch(&self.tiles[..self.len]);
    }

    /// Masking takes the place of a bounds check.
    #[inline(always)]
    fn at(segment: Segment) -> usize {
        segment.index() % CAPACITY
    }

    /// The number of segments.
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// Every segment, in the order of adding.
    #[inline(always)]
    pub(crate) fn segments(&self) -> impl Iterator<Item = Segment> + use<R, CAPACITY> {
        (0..self.len as u16).map(Segment)
    }

    /// Every root, in the order of adding. Masks spare a branch for each segment.
    #[inline(always)]
    pub(crate) fn roots(&self) -> impl Iterator<Item = Segment> {
        let (blocks, _) = self.roots.as_chunks::<32>();
        (0..self.len).step_by(32).zip(blocks).flat_map(
            #[inline(always)]
            |(first, block)| {
                let mut mask = 0_u32;
                for (at, root) in block.iter().enumerate() {
                    mask |= u32::from(root.0 == first as u16 + at as u16) << at;
                }
                let in_use = (1_u64 << (self.len - first).min(32)) - 1;
                bits(u64::from(mask) & in_use).map(move |at| Segment((first + at) as u16))
            },
        )
    }

    /// Adds the first `count` of `parts`, each a region of its own, and returns the first segment.
    #[inline(always)]
    pub(crate) fn add(
        &mut self,
        tile: TileIndex,
        parts: &[R; TILE_SEGMENTS],
        count: u8,
    ) -> Segment {
        // Writing all eight is a few vector stores, and needs no loop.
        let first = Segment(self.len as u16);
        let block = first.index()..first.index() + TILE_SEGMENTS;
        let selves: [Segment; TILE_SEGMENTS] = std::array::from_fn(|part| first.part(part as u8));
        self.roots[block.clone()].copy_from_slice(&selves);
        self.next[block.clone()].copy_from_slice(&selves);
        self.tiles[block.clone()].fill(tile);
        self.regions[block].copy_from_slice(parts);
        self.len += usize::from(count);
        first
    }

    /// The segment that stands for the whole region, until the next join.
    #[inline(always)]
    pub(crate) fn root(&self, segment: Segment) -> Segment {
        self.roots[Self::at(segment)]
    }

    #[inline(always)]
    pub(crate) fn get(&self, segment: Segment) -> R {
        self.regions[Self::at(self.root(segment))]
    }

    /// `get` for a segment that is known to be a root.
    #[inline(always)]
    pub(crate) fn at_root(&self, root: Segment) -> R {
        self.regions[Self::at(root)]
    }

    #[inline(always)]
    pub(crate) fn get_mut(&mut self, segment: Segment) -> &mut R {
        &mut self.regions[Self::at(self.root(segment))]
    }

    /// The tile that a segment is on.
    #[inline(always)]
    pub(crate) fn tile(&self, segment: Segment) -> TileIndex {
        self.tiles[Self::at(segment)]
    }

    /// Unites the regions of two segments, if they differ, and returns the result. It is quickest
    /// when `fresh` is still alone.
    #[inline(always)]
    pub(crate) fn join(&mut self, fresh: Segment, other: Segment) -> &mut R {
        let alone = Self::at(fresh);
        let root = self.root(other);
        if self.next[alone] != fresh {
            return self.join_roots(self.root(fresh), root);
        }
        self.roots[alone] = root;
        self.next[alone] = std::mem::replace(&mut self.next[Self::at(root)], fresh);
        let part = self.regions[alone];
        let region = &mut self.regions[Self::at(root)];
        *region = part.merged(*region);
        region
    }

    #[inline(always)]
    fn join_roots(&mut self, mut small: Segment, mut large: Segment) -> &mut R {
        if small != large {
            let ours = self.regions[Self::at(small)];
            let theirs = self.regions[Self::at(large)];
            if ours.segments() > theirs.segments() {
                (small, large) = (large, small);
            }
            let mut member = small;
            loop {
                self.roots[Self::at(member)] = large;
                member = self.next[Self::at(member)];
                if member == small {
                    break;
                }
            }
            self.next.swap(Self::at(small), Self::at(large));
            self.regions[Self::at(large)] = ours.merged(theirs);
        }
        &mut self.regions[Self::at(large)]
    }

    /// Every segment of the region of `start`.
    #[inline(always)]
    pub(crate) fn members(&self, start: Segment) -> impl Iterator<Item = Segment> {
        let mut coming = Some(start);
        std::iter::from_fn(move || {
            let member = coming?;
            coming = Some(self.next[Self::at(member)]).filter(|&next| next != start);
            Some(member)
        })
    }
}

impl<R: Region, const CAPACITY: usize> Clone for Regions<R, CAPACITY> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }

    /// Copies only the segments in use.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        let len = source.len;
        self.len = len;
        self.roots[..len].copy_from_slice(&source.roots[..len]);
        self.next[..len].copy_from_slice(&source.next[..len]);
        self.tiles[..len].copy_from_slice(&source.tiles[..len]);
        self.regions[..len].copy_from_slice(&source.regions[..len]);
    }
}
