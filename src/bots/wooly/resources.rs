//! What the player of a colour can still do for it.

use super::settings::Weights;
use crate::bots::branchless::{at_least, at_most};
use crate::game::Seat;
use crate::wooly::{Colour, Suited, TileSet, View, Wooly};

/// How a pen stands with the wolves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Danger {
    #[default]
    Safe,
    /// It borders a forest that a wolf could enter.
    Exposed,
    Threatened,
}

/// The tiles that a player has or may get, as far as is known.
#[derive(Clone, Copy, Default)]
pub(super) struct Supply {
    sure: TileSet,
    maybe: TileSet,
    /// The chance of each tile of `maybe`.
    share: f32,
    trust: f32,
}

impl Supply {
    /// The supply of `seat`, as the viewer sees it.
    #[inline(always)]
    pub(super) fn of(view: View, seat: Seat, weights: &Weights) -> Self {
        if !view.playing().contains(seat) {
            return Self::default();
        }
        let sure = if seat == view.seat() { view.held() } else { TileSet::EMPTY };
        let maybe = view.unseen();
        let hidden = (view.hand_size(seat) - sure.len()) as f32;
        let share = (hidden + weights.patience * draws_left(view)) / maybe.len().max(1) as f32;
        Self { sure, maybe, share: share.min(0.999), trust: weights.coming_tile }
    }

    /// The chance of having one of `wanted`.
    #[inline(always)]
    pub(super) fn chance(&self, wanted: TileSet) -> f32 {
        let expected = self.share * (wanted & self.maybe).len() as f32;
        let by_luck = self.trust * expected / (expected + 1.0 - self.share);
        at_least(by_luck, f32::from(!(wanted & self.sure).is_empty()))
    }
}

/// Each remaining player's share of the bag.
#[inline(always)]
fn draws_left(view: View) -> f32 {
    view.bag_size() as f32 / view.playing().len().max(1) as f32
}

/// The placements that a seat can expect to make.
#[inline(always)]
pub(super) fn turns_left(view: View, seat: Seat) -> f32 {
    if view.playing().contains(seat) { view.hand_size(seat) as f32 + draws_left(view) } else { 0.0 }
}

/// The means of the player of one colour.
#[derive(Clone, Copy, Default)]
pub(super) struct ColourResources {
    /// What a point of this colour adds to the margin being judged.
    pub(super) stake: f32,
    pub(super) turns: f32,
    supply: Supply,
    pub(super) fence: f32,
    detour: f32,
    slack: f32,
    growth: f32,
    most_growth: f32,
    /// By danger, the chance that a pen counts at the end.
    pub(super) survival: [f32; 3],
}

impl ColourResources {
    /// Never 0, so that a cell's ease can be divided out of a product again.
    const LEAST_EASE: f32 = 0.02;

    /// `seat` as the viewer sees it, with `turns` placements to come.
    #[inline(always)]
    pub(super) fn new(game: &Wooly, view: View, seat: Seat, turns: f32, weights: &Weights) -> Self {
        /// Rivals with fewer turns than this hinder less.
        const FULL_CONTEST: f32 = 4.0;
        let mut rival_turns = 0.0;
        let mut no_wolf = 1.0;
        for rival in view.playing().iter().filter(|&rival| rival != seat) {
            rival_turns += turns_left(view, rival);
            no_wolf *= 1.0 - Supply::of(view, rival, weights).chance(game.tiles.wolves);
        }
        let contest = (rival_turns / FULL_CONTEST).min(1.0);
        let blend = |contested: f32, alone: f32| contest * contested + (1.0 - contest) * alone;
        let supply = Supply::of(view, seat, weights);
        let rescue = weights.rescue * supply.chance(game.tiles.hunters);
        Self {
            stake: 0.0,
            turns,
            supply,
            fence: blend(weights.fence, weights.fence_alone),
            detour: weights.detour,
            slack: blend(weights.slack, weights.slack_alone),
            growth: weights.growth,
            most_growth: blend(weights.most_growth, weights.most_growth_alone),
            survival: [1.0, 1.0 - weights.exposure * (1.0 - no_wolf) * (1.0 - rescue), rescue],
        }
    }

    /// The chance of getting a pen of `colour` past one open cell.
    #[inline(always)]
    pub(super) fn ease(&self, cell: &Suited, colour: Colour) -> f32 {
        let fencing = self.supply.chance(cell.fencing[colour.index()]);
        let chance = fencing + self.detour * (self.supply.chance(cell.fitting) - fencing);
        Self::LEAST_EASE + (1.0 - Self::LEAST_EASE) * self.fence * chance
    }

    /// The points that a pen would bring once it is closed, if there is time to close it.
    #[inline(always)]
    pub(super) fn worth(&self, sheep: f32, open_cells: f32, danger: Danger) -> f32 {
        let spare = self.turns - open_cells;
        let size = if open_cells == 0.0 {
            sheep
        } else if spare < 0.0 {
            0.0
        } else {
            let in_time = (spare + 1.0) / (spare + 1.0 + self.slack * open_cells);
            in_time * (sheep + at_most(self.growth * spare, self.most_growth))
        };
        size * self.survival[danger as usize]
    }
}
