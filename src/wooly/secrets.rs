//! What is hidden, what play gives away about it, and guesses that fit.

use std::cmp::Ordering;

use arrayvec::ArrayVec;

use super::pieces::{TILES, TileSet};
use super::shape::{Area, Patch};
use super::{Colour, State, Terrain, Tile, View};
use crate::chance::Rng;
use crate::game::{BySeat, Seat};
use crate::grid::SideSet;

/// The part of a position that no view shows in full.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Secrets {
    pub(super) bag: TileSet,
    pub(super) hands: BySeat<TileSet>,
    pub(super) colours: BySeat<Option<Colour>>,
    /// Legal placements, summed over turns. It is a secret because it depends on the hands.
    pub(super) placements: u32,
}

/// What a player's moves have shown of their colour and hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Clues {
    /// By colour, how much the player has done for it.
    favour: [i16; 4],
    /// At least `misfits` tiles of the hand are not among `fitted`, the tiles that could have been
    /// laid when the player last had to pass.
    fitted: TileSet,
    misfits: u8,
}

impl Clues {
    /// Notes a patch that now lies in `pen`. Players narrow and close their own pens, and spoil a
    /// rival's by widening it or bringing it to a forest. The numbers are rounded from a logistic
    /// fit to greedy's self-play.
    pub(super) fn note_laid(&mut self, patch: &Patch, touching: SideSet, pen: Area) {
        let Terrain::Pasture(colour) = patch.terrain else { return };
        let joined = patch.sides.iter().filter(|&side| touching.contains(side)).count();
        let opened = patch.sides.len() - joined;
        let favour = match (opened.cmp(&joined), pen.open, pen.sheep) {
            _ if joined == 0 => i16::from(opened == 1),
            (_, 0, ..=3) => 1,
            (_, 0, 4..=5) => 3,
            (_, 0, _) => 6,
            (Ordering::Equal, 1, _) => 4,
            (Ordering::Less, 1..=2, _) => 3,
            (Ordering::Less, ..) => 1,
            (Ordering::Greater, 3.., _) => -2,
            _ => 0,
        };
        self.favour[colour.index()] += favour - i16::from(patch.by_forest);
    }

    #[inline(always)]
    pub(super) fn note_spent(&mut self, tile: Tile) {
        if self.misfits > 0 && !self.fitted.contains(tile) {
            self.misfits -= 1;
        }
    }

    pub(super) fn note_stuck(&mut self, fitted: TileSet, held: usize) {
        self.fitted = fitted;
        self.misfits = held as u8;
    }

    /// By colour, how likely these moves are from a player of that colour, up to a factor.
    fn likelihoods(&self) -> [f32; 4] {
        /// By how far a colour trails the favourite. It never reaches 0, since players bluff.
        const BY_GAP: [f32; 16] = {
            let mut table = [1.0; 16];
            let mut gap = 1;
            while gap < table.len() {
                table[gap] = table[gap - 1] * 0.6;
                gap += 1;
            }
            table
        };
        let most = self.favour.into_iter().max().unwrap_or_default();
        self.favour.map(|favour| BY_GAP[usize::from(most.abs_diff(favour)).min(BY_GAP.len() - 1)])
    }
}

/// A way to give out the colours, and its weight.
type Colouring = (BySeat<Option<Colour>>, f32);

impl View<'_> {
    /// Every way to give the rivals colours that agrees with what has been revealed.
    fn colourings(self) -> ArrayVec<Colouring, 24> {
        let known = BySeat::from_fn(|seat| self.known_colour(seat));
        let mut colourings = ArrayVec::new();
        colourings.push((known, 1.0));
        for seat in self.seats().filter(|&seat| known[seat].is_none() && self.has_colour(seat)) {
            let likelihoods = self.course().players[seat].clues.likelihoods();
            for (mut colours, weight) in colourings.take() {
                for colour in Colour::ALL {
                    colours[seat] = None;
                    if self.seats().all(|other| colours[other] != Some(colour)) {
                        colours[seat] = Some(colour);
                        colourings.push((colours, weight * likelihoods[colour.index()]));
                    }
                }
            }
        }
        colourings
    }

    /// By seat and colour, the chance that the seat has that colour, judging by its moves.
    pub(crate) fn colour_chances(self) -> BySeat<[f32; 4]> {
        let colourings = self.colourings();
        let total: f32 = colourings.iter().map(|colouring| colouring.1).sum();
        let mut chances = BySeat::<[f32; 4]>::default();
        for (colours, weight) in &colourings {
            for seat in self.seats() {
                if let Some(colour) = colours[seat] {
                    chances[seat][colour.index()] += weight / total;
                }
            }
        }
        chances
    }

    fn guess_colours(self, rng: &mut Rng) -> BySeat<Option<Colour>> {
        let colourings = self.colourings();
        let total: f32 = colourings.iter().map(|colouring| colouring.1).sum();
        let mut rest = rng.unit() as f32 * total;
        let picked = colourings.iter().find(|(_, weight)| {
            rest -= weight;
            rest < 0.0
        });
        picked.unwrap_or(&colourings[0]).0
    }

    /// Reads nothing but the view, so the result cannot depend on a secret.
    pub(super) fn sample(self, rng: &mut Rng, state: &mut State) {
        let mut secrets = Secrets { colours: self.guess_colours(rng), ..Secrets::default() };
        secrets.hands[self.seat()] = self.held();
        let mut pool: ArrayVec<Tile, TILES> = self.unseen().iter().collect();
        let rivals = || self.seats().filter(|&seat| seat != self.seat());
        self.guess_misfits(rivals(), &mut pool, &mut secrets.hands, rng);
        for seat in rivals() {
            for _ in secrets.hands[seat].len()..self.hand_size(seat) {
                secrets.hands[seat].insert(pool.swap_remove(rng.below(pool.len() as u32) as usize));
            }
        }
        secrets.bag = rivals().fold(self.unseen(), |bag, seat| bag - secrets.hands[seat]);
        state.table.clone_from(self.table());
        state.course = *self.course();
        state.secrets = secrets;
    }

    /// Gives each rival who had to pass as many tiles that did not fit as they must still hold.
    fn guess_misfits(
        self,
        rivals: impl Iterator<Item = Seat>,
        pool: &mut ArrayVec<Tile, TILES>,
        hands: &mut BySeat<TileSet>,
        rng: &mut Rng,
    ) {
        let clues = |seat| &self.course().players[seat].clues;
        let stuck: ArrayVec<Seat, 4> = rivals.filter(|&seat| clues(seat).misfits > 0).collect();
        if stuck.is_empty() {
            return;
        }
        rng.shuffle(pool);
        let mut guess =
            Misfits { order: pool, hands, fitted: BySeat::from_fn(|s| clues(s).fitted) };
        for &seat in &stuck {
            for _ in 0..clues(seat).misfits {
                guess.add(seat, &stuck);
            }
        }
        pool.retain(|tile| stuck.iter().all(|&seat| !hands[seat].contains(*tile)));
    }
}

/// A matching of unseen tiles to the rivals who had to pass.
struct Misfits<'a> {
    order: &'a [Tile],
    hands: &'a mut BySeat<TileSet>,
    fitted: BySeat<TileSet>,
}

impl Misfits<'_> {
    /// Gives `seat` one more misfit: a free one, or else one that a seat among `others` can
    /// replace. The real hands show that this always succeeds at the top level.
    fn add(&mut self, seat: Seat, others: &[Seat]) -> bool {
        let taken = Seat::all(4).fold(TileSet::EMPTY, |taken, seat| taken | self.hands[seat]);
        let barred = taken | self.fitted[seat];
        if let Some(&tile) = self.order.iter().find(|&&tile| !barred.contains(tile)) {
            self.hands[seat].insert(tile);
            return true;
        }
        let others: ArrayVec<Seat, 4> = others.iter().copied().filter(|&o| o != seat).collect();
        others.iter().any(|&other| {
            let wanted = (self.hands[other] - self.fitted[seat]).iter().next();
            wanted.filter(|_| self.add(other, &others)).is_some_and(|tile| {
                self.hands[other].remove(tile);
                self.hands[seat].insert(tile);
                true
            })
        })
    }
}
