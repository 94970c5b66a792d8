//! A beam search for ways to close a large pen with the tiles in hand.
//!
//! Every open cell of a pen must be filled, and the order does not matter. So a draft is extended
//! in one cell only, the one that fewest tiles fit, and with one tile for each shape of patch.

use arrayvec::ArrayVec;

use super::aim::Aim;
use super::drafts::{Draft, Drafts};
use super::seeds::{End, Seeds};
use crate::bots::wooly::pieces::{Pieces, Way};
use crate::bots::wooly::resources::Danger;
use crate::grid::{Cell, Side, Site};
use crate::wooly::{Colour, Fits, Needs, Placement, TERRAINS, Table, Terrain, Tile, TileSet};

/// A plan that is worth fewer points is not looked for.
const TRIFLE: f32 = 0.15;
/// How likely a cell is to be filled as wanted, by the tiles in hand that would fence it.
const EASE: [f32; 4] = [0.6, 0.88, 0.95, 0.98];

/// What a tile loses in favour for each further cell that it could lead the pen into elsewhere.
const THRIFT: f32 = 0.1;
/// Against rivals, a promise counts on leading a pen into no more further cells than this.
const MOST_MORE: usize = 6;
/// The chance that a draft without the shepherd will find a place for it.
const SHEPHERD_FITS: f32 = 0.7;

pub(super) struct Search<'a> {
    pub(super) table: &'a Table,
    pub(super) fits: &'a Fits,
    pub(super) pieces: &'a Pieces,
    pub(super) seeds: &'a Seeds,
    pub(super) aim: &'a Aim,
    pub(super) colour: Colour,
    pub(super) shepherd: Tile,
    pub(super) hunters: TileSet,
}

/// An empty cell beside the one being filled.
#[derive(Clone, Copy)]
struct Beside {
    needs: Needs,
    is_end: bool,
}

impl Search<'_> {
    /// Keeps `width` drafts of each length.
    #[inline(always)]
    pub(super) fn run(&self, hand: TileSet, width: usize, drafts: &mut Drafts) {
        drafts.all.clear();
        drafts.closed.clear();
        drafts.next.clear();
        drafts.bar = TRIFLE;
        for seed in 0..self.seeds.all.len() {
            let mut draft = Draft {
                last: None,
                ends: ArrayVec::new(),
                hand: hand & self.pieces.usable(),
                sheep: 0.0,
                danger: Danger::Safe,
                tiles: 0,
                has_shepherd: false,
            };
            if self.join(&mut draft, seed, drafts).is_some() {
                self.offer(draft, drafts);
            }
        }
        while !drafts.next.is_empty() {
            std::mem::swap(&mut drafts.beam, &mut drafts.next);
            drafts.next.clear();
            drafts.beam.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
            for at in 0..drafts.beam.len().min(width) {
                let (draft, promise) = drafts.beam[at];
                if promise > drafts.bar {
                    self.extend(draft, drafts);
                }
            }
        }
    }

    /// Files a draft as closed, as worth extending, or not at all.
    #[inline(always)]
    fn offer(&self, mut draft: Draft, drafts: &mut Drafts) {
        let aim = self.aim;
        let number = drafts.all.len();
        if draft.danger == Danger::Threatened {
            draft.hand = draft.hand - self.hunters;
        }
        if draft.ends.is_empty() {
            let gain = aim.gain(draft.sheep, draft.danger);
            let worth = gain * aim.odds(aim.rounds(draft.tiles, draft.has_shepherd));
            if worth <= drafts.bar {
                return;
            }
            drafts.bar = drafts.bar.max(aim.bar * worth);
            drafts.closed.push((number, gain));
        } else {
            let promise = self.promise(&draft);
            if promise <= drafts.bar {
                return;
            }
            drafts.next.push((number, promise));
        }
        drafts.all.push(draft);
    }

    /// A hopeful guess at the worth of the best plan that starts with `draft`.
    #[inline(always)]
    fn promise(&self, draft: &Draft) -> f32 {
        let aim = self.aim;
        let open = draft.ends.len();
        let Some(spare) = draft.hand.len().checked_sub(open) else { return 0.0 };
        let mut ease = 1.0;
        for end in &draft.ends {
            ease *= self.ease(end.needs, draft.hand);
        }
        let reach = self.pieces.reach(draft.hand);
        let holds_shepherd = draft.hand.contains(self.shepherd);
        let sheep = draft.sheep + open as f32;
        let tiles = draft.tiles + open;
        if aim.is_certain {
            return ease * aim.worth(sheep, tiles, reach.min(spare), draft.danger, false);
        }
        let without = reach - usize::from(holds_shepherd) * self.pieces.reach_of(self.shepherd);
        let mut best = 0.0_f32;
        for more in 0..without.min(spare).min(MOST_MORE) + 1 {
            best = best.max(aim.worth(sheep, tiles, more, draft.danger, draft.has_shepherd));
        }
        if holds_shepherd {
            for more in 2..reach.min(spare).min(MOST_MORE) + 1 {
                best = best.max(SHEPHERD_FITS * aim.worth(sheep, tiles, more, draft.danger, true));
            }
        }
        ease * best
    }

    #[inline(always)]
    fn ease(&self, needs: Needs, hand: TileSet) -> f32 {
        let suited = self.fits.suited(needs);
        let fencing = (suited.fencing[self.colour.index()] & hand).len();
        if (suited.fitting & hand).is_empty() { 0.0 } else { EASE[fencing.min(EASE.len() - 1)] }
    }

    /// What `cell` demands once the tiles of `draft` lie, unless it then holds a tile.
    #[inline(always)]
    fn needs(&self, cell: Cell, draft: &Draft, drafts: &Drafts) -> Option<Needs> {
        let mut needs = self.table.needs(cell)?;
        let mut last = draft.last;
        while let Some((before, placement, edges)) = last {
            if placement.cell == cell {
                return None;
            }
            for side in Side::ALL.into_iter().filter(|&side| cell.step(side) == placement.cell) {
                needs = needs.with(side, edges[side.opposite().index()]);
            }
            last = drafts.all[before].last;
        }
        Some(needs)
    }

    /// Makes a seed part of the pen, unless that would leave it too open.
    #[inline(always)]
    fn join(&self, draft: &mut Draft, number: usize, drafts: &Drafts) -> Option<()> {
        let seed = Some(&self.seeds.all[number]).filter(|seed| !seed.is_too_open)?;
        draft.sheep += seed.sheep;
        draft.danger = draft.danger.max(seed.danger);
        for &End { cell, needs } in &seed.ends {
            let needs = if draft.tiles == 0 { needs } else { self.needs(cell, draft, drafts)? };
            draft.ends.try_push(End { cell, needs }).ok()?;
        }
        Some(())
    }

    #[inline(always)]
    fn extend(&self, number: usize, drafts: &mut Drafts) {
        let mut draft = drafts.all[number].clone();
        let (End { cell, needs }, tiles) = self.take_hardest_end(&mut draft);
        let mut beside = [None; 4];
        for side in Side::ALL.into_iter().filter(|&side| needs.on(side).is_none()) {
            let cell = cell.step(side);
            beside[side.index()] = match draft.ends.iter().find(|end| end.cell == cell) {
                Some(end) => Some(Beside { needs: end.needs, is_end: true }),
                None => {
                    self.needs(cell, &draft, drafts).map(|needs| Beside { needs, is_end: false })
                }
            };
        }
        let by_forest = self.forest_danger(cell);
        let ease = self.ease_by_edge(&beside, draft.hand);
        let shelter = [1.0, self.aim.shelter(by_forest)];
        // By the sides of its patch, the handiest tile. The shepherd is a shape of its own.
        let mut handiest = [(0.0, None); 17];
        for tile in tiles.iter() {
            let thrift = 1.0 - THRIFT * self.pieces.reach_of(tile) as f32;
            for (face, rotation) in self.fits.ways(needs, tile) {
                let way = self.pieces.way(tile, face, rotation);
                let shape = if tile == self.shepherd { 16 } else { usize::from(way.shape % 16) };
                let mut merit = thrift * shelter[usize::from(way.by_forest)];
                for (ease, edge) in ease.iter().zip(way.edges) {
                    merit *= ease[usize::from(edge % 8)];
                }
                if merit > handiest[shape].0 {
                    handiest[shape] = (merit, Some(Placement { tile, face, cell, rotation }));
                }
            }
        }
        for &(_, placement) in &handiest[1..] {
            let Some(placement) = placement else { continue };
            let way = self.pieces.way(placement.tile, placement.face, placement.rotation);
            let mut longer = draft.clone();
            longer.last = Some((number, placement, way.edges));
            longer.hand.remove(placement.tile);
            longer.tiles += 1;
            longer.sheep += f32::from(way.sheep);
            longer.has_shepherd |= placement.tile == self.shepherd;
            longer.danger = longer.danger.max(if way.by_forest { by_forest } else { Danger::Safe });
            if self.open_ends(&mut longer, cell, way, &beside, drafts).is_some() {
                self.offer(longer, drafts);
            }
        }
    }

    /// The end that fewest tiles fit, with those of them that no other end depends on.
    #[inline(always)]
    fn take_hardest_end(&self, draft: &mut Draft) -> (End, TileSet) {
        let mut hardest = 0;
        let mut fewest = usize::MAX;
        let mut spoken_for = TileSet::EMPTY;
        for (at, end) in draft.ends.iter().enumerate() {
            let fitting = self.fits.suited(end.needs).fitting & draft.hand;
            if fitting.len() < fewest {
                hardest = at;
                fewest = fitting.len();
            } else if fitting.len() == 1 {
                spoken_for = spoken_for | fitting;
            }
        }
        let end = draft.ends.swap_remove(hardest);
        (end, (self.fits.suited(end.needs).fitting & draft.hand) - spoken_for)
    }

    /// By side and terrain, the ease of the end that such an edge would face or make.
    #[inline(always)]
    fn ease_by_edge(&self, beside: &[Option<Beside>; 4], hand: TileSet) -> [[f32; 8]; 4] {
        let mut ease = [[1.0; 8]; 4];
        let own = Terrain::Pasture(self.colour).code();
        for side in Side::ALL {
            let Some(Beside { needs, is_end }) = beside[side.index()] else { continue };
            for edge in if is_end { 0..TERRAINS as u8 } else { own..own + 1 } {
                ease[side.index()][usize::from(edge)] =
                    self.ease(needs.with(side.opposite(), edge), hand);
            }
        }
        ease
    }

    /// Brings the ends of `draft` up to date with its last tile, which lies in `cell`.
    #[inline(always)]
    fn open_ends(
        &self,
        draft: &mut Draft,
        cell: Cell,
        way: Way,
        beside: &[Option<Beside>; 4],
        drafts: &Drafts,
    ) -> Option<()> {
        for side in Side::ALL {
            let Some(Beside { needs, .. }) = beside[side.index()] else { continue };
            let cell = cell.step(side);
            let needs = needs.with(side.opposite(), way.edges[side.index()]);
            if let Some(end) = draft.ends.iter_mut().find(|end| end.cell == cell) {
                end.needs = needs;
            } else if way.sides.contains(side) {
                let seed = match self.table.board.site(cell) {
                    Site::Open(slot) => self.seeds.at(slot),
                    Site::Far | Site::Laid(_) => None,
                };
                match seed {
                    Some(seed) => self.join(draft, seed, drafts)?,
                    None => draft.ends.try_push(End { cell, needs }).ok()?,
                }
            }
        }
        Some(())
    }

    /// The danger to a pen that borders the forest of a tile in `cell`.
    #[inline(always)]
    fn forest_danger(&self, cell: Cell) -> Danger {
        let table = self.table;
        let Site::Open(slot) = self.table.board.site(cell) else {
            return Danger::Exposed;
        };
        let mut sides = table.board.opening(slot).touching().iter();
        let has_wolf = sides.any(|side| table.areas.at_root(table.facing(slot, side)).wolves > 0);
        if has_wolf { Danger::Threatened } else { Danger::Exposed }
    }
}
