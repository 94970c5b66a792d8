//! The inputs of each hand: what its tiles could build for its owner, and spoil for a rival.

use super::{Frontier, HAND, Inputs, Seats, gap, up_to};
use crate::bots::branchless::{at_least, at_most, excess};
use crate::bots::wooly::resources::Danger;
use crate::game::Seat;
use crate::wooly::{Colour, Terrain, TileSet, View, Wooly};

/// A sort of tile, by a patch of one colour on either face.
#[derive(Clone, Copy)]
enum Sort {
    /// Of one side, which fences a pen, and the same away from any forest.
    Cap,
    SafeCap,
    /// Of two sides.
    Bend,
    Straight,
    /// Of three sides and of four.
    Fork,
    Meadow,
    /// Of more sides than one, away from any forest.
    SafeLead,
    /// On a face with another patch of the colour.
    Split,
    Any,
}

const SORTS: usize = Sort::Any as usize + 1;

/// The tiles of each sort.
pub(super) struct Sorts([TileSet; SORTS]);

impl Sorts {
    pub(super) fn new(game: &Wooly, colour: Colour) -> Self {
        let mut sorts = [TileSet::EMPTY; SORTS];
        let faces = |tile| game.tiles.ordinary(tile).iter().map(move |&face| (tile, face));
        for (tile, face) in game.tiles.bag.iter().flat_map(faces) {
            let patches = game.tiles.shape(tile, face).patches(0).iter();
            let own = patches.filter(|patch| patch.terrain == Terrain::Pasture(colour));
            for patch in own.clone() {
                let sides = patch.sides;
                let is_straight = sides.iter().all(|side| sides.contains(side.opposite()));
                let (shape, safe) = match sides.len() {
                    1 => (Sort::Cap, Sort::SafeCap),
                    2 if is_straight => (Sort::Straight, Sort::SafeLead),
                    2 => (Sort::Bend, Sort::SafeLead),
                    3 => (Sort::Fork, Sort::SafeLead),
                    _ => (Sort::Meadow, Sort::SafeLead),
                };
                let split = (own.clone().count() > 1).then_some(Sort::Split);
                let safe = (!patch.by_forest).then_some(safe);
                for sort in [Some(shape), Some(Sort::Any), safe, split].into_iter().flatten() {
                    sorts[sort as usize].insert(tile);
                }
            }
        }
        Self(sorts)
    }
}

/// What one colour has to start a pen from.
#[derive(Clone, Copy, Default)]
struct Starts {
    /// The pens with one open cell, and with two or three.
    counts: [f32; 2],
    /// The most sheep in a pen of each of those kinds.
    sheep: [f32; 2],
}

impl Inputs {
    #[inline(always)]
    pub(super) fn add_hands(&mut self, view: View, seats: &Seats) {
        let mut starts = [Starts::default(); 4];
        for (pen, ends) in self.survey.pens.iter().zip(&self.frontier.ends) {
            let is_usable = (1.0..=3.0).contains(&pen.open_cells)
                & (pen.danger != Danger::Threatened)
                & (ends.scarcest[1] > 0.0);
            let starts = &mut starts[pen.colour.index()];
            let kind = usize::from(pen.open_cells > 1.0);
            starts.counts[kind] += f32::from(is_usable);
            starts.sheep[kind] = at_least(starts.sheep[kind], f32::from(is_usable) * pen.sheep);
        }
        for seat in view.playing().iter() {
            self.add_hand(view, seats, seat, &starts);
        }
    }

    /// For each sort, the tiles that `holder` can be expected to have for the colour of `owner`.
    #[inline(always)]
    fn count_sorts(&self, seats: &Seats, holder: Seat, owner: Seat) -> [f32; SORTS] {
        let mut counts = [0.0; SORTS];
        for (Sorts(sorts), chance) in self.sorts.iter().zip(seats.players[owner].colours) {
            if chance >= Frontier::LEAST_OWNED {
                for (count, &tiles) in counts.iter_mut().zip(sorts) {
                    *count += chance * seats.count(holder, tiles);
                }
            }
        }
        counts
    }

    #[inline(always)]
    fn add_hand(&mut self, view: View, seats: &Seats, seat: Seat, starts: &[Starts; 4]) {
        let own = view.seat();
        let player = &seats.players[seat];
        let of_seat = |figure: &dyn Fn(usize) -> f32| self.of_seat(seats, seat, figure);
        let [cap, safe_cap, bend, straight, fork, meadow, safe_lead, split, any] =
            self.count_sorts(seats, seat, seat);
        let spoiling = self.count_sorts(seats, seat, if seat == own { seats.next } else { own });
        let unseen = of_seat(&|colour| {
            (self.sorts[colour].0[Sort::Any as usize] & seats.unseen).len() as f32
        });
        let to_draw = (player.turns - player.tiles) * unseen / seats.unseen.len().max(1) as f32;
        let shepherd = f32::from(player.has_shepherd);
        let outlasts = player.turns - Self::longest(view, seats, seat);
        let sheep = [0, 1].map(|kind| of_seat(&|colour| starts[colour].sheep[kind]));
        let counts = [0, 1].map(|kind| of_seat(&|colour| starts[colour].counts[kind]));
        let sure = of_seat(&|colour| self.closed[colour][1]);
        // The tiles that it can lay unhindered, and a rough guess at the sheep that they add.
        let free = at_most(any + to_draw + shepherd, excess(outlasts) + 1.0 + 2.0 * shepherd);
        let leads = bend + straight + 2.0 * fork + 3.0 * (meadow + shepherd) + to_draw;
        let gain = excess(sheep[0] + 1.0 + 2.0 * at_most(leads, free - 1.0) - sure);
        let lead = self.scores[seat] - self.to_beat(view, seat);
        let sign = if seat == own { 1.0 } else { -1.0 };
        let inputs = [
            f32::from(seat == own),
            f32::from(seat != own),
            player.wait / 2.0,
            shepherd,
            player.tiles / 12.0,
            gap(outlasts, 4.0),
            excess(outlasts) / 8.0,
            cap / 4.0,
            up_to(cap, 2.0),
            safe_cap / 3.0,
            bend / 3.0,
            straight / 2.0,
            fork / 2.0,
            meadow,
            safe_lead / 3.0,
            split / 2.0,
            any / 8.0,
            (player.tiles - any) / 6.0,
            to_draw / 8.0,
            spoiling[Sort::Cap as usize] / 4.0,
            spoiling[Sort::Any as usize] / 8.0,
            up_to(counts[0], 3.0),
            up_to(counts[1], 3.0),
            sheep[0] / 6.0,
            sheep[1] / 6.0,
            sure / 10.0,
            free / 6.0,
            gain / 8.0,
            sign * gain / 8.0,
            gap(lead, 8.0),
            gap(lead + gain, 6.0),
            sign * gap(lead + gain, 3.0) / 2.0,
        ];
        self.position.add(HAND, 256 + seat.index(), inputs);
    }
}
