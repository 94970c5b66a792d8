//! The tiles in play, from all sets together.

use super::face::Face;
use super::rules::Edition;
use super::tiles::{Mark, Marks, Provenance, Tile, TileSet};
use crate::chance::Seed;
use crate::grid::{BitSet, MAX_SEGMENTS, MAX_TILES, Rotations};
use crate::input::settings::Whole;
use crate::input::{Assignment, InputError, Setting, same_name, unknown};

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
        FaceId(self.0 * 4 + u16::from(rotation))
    }
}

/// A kind of tile in one rotation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct FaceId(u16);

impl FaceId {
    pub(crate) fn kind(self) -> KindId {
        KindId(self.0 / 4)
    }

    pub(crate) fn rotation(self) -> u8 {
        (self.0 % 4) as u8
    }
}

/// The layers of the pile, from the bottom up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Layer {
    Land,
    Lake,
    River,
}

/// A kind of tile that is in play.
#[derive(Clone, Debug)]
pub(crate) struct Kind {
    pub(crate) tile: Tile,
    pub(crate) rotations: Rotations,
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
    /// Those on any tile.
    pub(crate) marks: Marks,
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
            set.tiles.retain(|tile| tile.count > 0 && (river || layer(tile) == Layer::Land));
        }
        let caveats = sets.iter().filter_map(caveat).collect();
        let abbots = sets.iter().any(|set| same_name(&set.name, "abbot"));
        let mut tiles: Vec<Tile> = sets.into_iter().flat_map(|set| set.tiles).collect();
        tiles.sort_by_cached_key(|tile| (layer(tile), tile.id.to_lowercase()));
        check_size(&tiles)?;
        let first = KindId(first_tile(&tiles, river)? as u16);
        let marks = tiles.iter().map(|tile| tile.shape.marks).fold(Marks::default(), Marks::union);
        let (kinds, faces, copies) = Default::default();
        let mut deck =
            Self { kinds, faces, copies, first, edition, abbots, marks, changed_counts, caveats };
        tiles.into_iter().for_each(|tile| deck.compile(tile));
        Ok(deck)
    }

    fn compile(&mut self, tile: Tile) {
        let id = KindId(self.kinds.len() as u16);
        let in_pile = tile.count - u16::from(id == self.first);
        self.faces.extend((0..4).map(|quarters| Face::new(&tile.shape.turned(quarters))));
        self.kinds.push(Kind {
            rotations: Rotations::new(tile.shape.edges(), tile.shape.distinct_rotations()),
            layer: layer(&tile),
            in_pile,
            first_copy: self.copies.len() as u16,
            label: Seed::label(&tile.id.to_lowercase()),
            tile,
        });
        self.copies.extend(std::iter::repeat_n(id, in_pile.into()));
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
        None => Layer::Land,
        Some(_) if tile.shape.marks.has(Mark::Lake) => Layer::Lake,
        Some(_) => Layer::River,
    }
}

/// Checks that the sets can be played together, and returns the edition they bring.
fn check_together(sets: &[TileSet]) -> Result<Option<Edition>, InputError> {
    let mut faults = Vec::new();
    for (place, set) in sets.iter().enumerate() {
        for earlier in &sets[..place] {
            let (a, b) = (&earlier.name, &set.name);
            if same_name(a, b) {
                return Err(InputError::new(format!("two sets in play are called `{b}`")));
            }
            if earlier.edition.zip(set.edition).is_some_and(|(one, other)| one != other) {
                faults.push(InputError::new(format!(
                    "`{a}` and `{b}` bring different editions of the shepherd rules and cannot be combined"
                )));
            }
            for tile in &set.tiles {
                let twin = earlier.tiles.iter().find(|other| same_name(&other.id, &tile.id));
                faults.extend(twin.map(|twin| {
                    let fault =
                        format!("tile `{}`: duplicate id, first used at {}", tile.id, twin.place);
                    InputError::new(fault).at(&tile.place)
                }));
            }
        }
    }
    InputError::any(faults)?;
    Ok(sets.iter().find_map(|set| set.edition))
}

fn change_counts(sets: &mut [TileSet], counts: &[Assignment]) -> Result<Vec<Setting>, InputError> {
    let key = |tile: &Tile| format!("copies.{}", tile.id);
    let keys: Vec<String> = sets.iter().flat_map(|set| &set.tiles).map(key).collect();
    InputError::collect(counts.iter().map(|count| match keys.iter().any(|key| count.is(key)) {
        true => count.read(&COPIES),
        false => Err(unknown("rule", &count.key, &keys).at(&count.origin)),
    }))?;
    let mut changed = Vec::new();
    for tile in sets.iter_mut().flat_map(|set| &mut set.tiles) {
        let Some(count) = counts.iter().rfind(|count| count.is(&key(tile))) else { continue };
        let count = count.read(&COPIES)?;
        if count != tile.count {
            changed.push(Setting::new(
                &key(tile),
                "Copies of this tile.",
                &COPIES,
                &count,
                &tile.count,
            ));
            tile.count = count;
        }
    }
    changed.sort_by(|a, b| a.key.cmp(&b.key));
    Ok(changed)
}

fn check_size(tiles: &[Tile]) -> Result<(), InputError> {
    let count: usize = tiles.iter().map(|tile| usize::from(tile.count)).sum();
    if count > MAX_TILES {
        let fault = format!("the deck has {count} tiles, past the limit of {MAX_TILES}");
        return Err(InputError::new(fault));
    }
    Ok(())
}

/// The place of the tile that starts on the table.
fn first_tile(tiles: &[Tile], river: bool) -> Result<usize, InputError> {
    let marked =
        |mark| tiles.iter().enumerate().filter(move |(_, tile)| tile.shape.marks.has(mark));
    for (mark, name) in [(Mark::Source, "source"), (Mark::Lake, "lake")] {
        if marked(mark).map(|(_, tile)| usize::from(tile.count)).sum::<usize>() > 1 {
            return Err(InputError::new(format!("the deck may have only one river {name}")));
        }
    }
    let mut firsts = marked(if river { Mark::Source } else { Mark::Start });
    match (firsts.next(), firsts.next()) {
        (Some((place, _)), None) => Ok(place),
        (Some((_, a)), Some((_, b))) => Err(InputError::new(format!(
            "tiles `{}` and `{}` are both marked `start`; the deck may have only one",
            a.id, b.id
        ))),
        (None, _) => Err(InputError::new(
            "no tile in play is marked `start` or `source`; add the set `base`, or mark one",
        )),
    }
}

fn caveat(set: &TileSet) -> Option<String> {
    let from = |worst: Provenance| -> u32 {
        let tiles = set.tiles.iter().filter(|tile| tile.provenance >= worst);
        tiles.map(|tile| u32::from(tile.count)).sum()
    };
    let (all, inferred) = (from(Provenance::Confirmed), from(Provenance::Strong));
    (inferred > 0).then(|| {
        format!(
            "The shapes of {inferred} of the {all} {} tiles in play are a reconstruction, not read \
             from the published tiles (placeholders: {}).",
            set.name,
            from(Provenance::Placeholder)
        )
    })
}
