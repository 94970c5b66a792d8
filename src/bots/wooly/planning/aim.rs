//! What a plan is worth to a player, by its pen and by the time that it takes.

use super::settings::Tactics;
use crate::bots::wooly::resources::{Danger, turns_left};
use crate::bots::wooly::survey::Survey;
use crate::wooly::{Colour, View};

/// No plan lasts longer.
pub(super) const MOST_ROUNDS: usize = 40;
/// With nobody to hinder it, a plan loses only this share a turn, so that the shorter one wins a tie.
const DELAY: f32 = 0.005;
const BAR_ALONE: f32 = 0.5;

#[derive(Clone)]
pub(super) struct Aim {
    /// The pen to beat.
    sure: f32,
    survival: [f32; 3],
    /// The tiles that can be laid before a rival moves, without the shepherd's help.
    due: usize,
    /// The worth of a sheep, by the rounds that the rivals play before the pen is closed.
    odds: [f32; MOST_ROUNDS + 1],
    /// Whether nothing can come between a plan and its pen.
    pub(super) is_certain: bool,
    /// A plan that is worth less than this share of the best is not looked for.
    pub(super) bar: f32,
}

impl Aim {
    #[inline(always)]
    pub(super) fn new(view: View, survey: &Survey, tactics: &Tactics) -> Self {
        let colour = view.colour().index();
        let is_certain = is_alone(view);
        let mut odds = [0.0; _];
        let mut chance = if is_certain { 1.0 } else { tactics.plan };
        odds[0] = if is_certain { 1.0 } else { tactics.plan_now };
        let mut turns = [0.0; 4];
        for rival in view.playing().iter().filter(|&seat| seat != view.seat()) {
            turns[rival.index() % 4] = turns_left(view, rival);
        }
        for (round, odds) in odds[..MOST_ROUNDS].iter_mut().enumerate().skip(1) {
            for turns in turns {
                chance *= if turns >= round as f32 { 1.0 - tactics.hinder } else { 1.0 };
            }
            chance *= 1.0 - DELAY;
            if chance < 0.01 {
                break;
            }
            *odds = chance;
        }
        Self {
            sure: survey.standings[colour].sure,
            survival: survey.resources[colour].survival,
            due: view.placements_due(),
            odds,
            is_certain,
            bar: if is_certain { BAR_ALONE } else { f32::from(tactics.plan_bar) / 100.0 },
        }
    }

    /// That of the player of `colour`, once no other has a tile.
    pub(super) fn alone(survey: &Survey, colour: Colour) -> Self {
        Self {
            sure: survey.standings[colour.index()].sure,
            survival: survey.resources[colour.index()].survival,
            due: 0,
            odds: [1.0; _],
            is_certain: true,
            bar: 1.0,
        }
    }

    /// The sheep that a closed pen adds.
    #[inline(always)]
    pub(super) fn gain(&self, sheep: f32, danger: Danger) -> f32 {
        sheep * self.survival[danger as usize] - self.sure
    }

    /// The worth of a pen of so many sheep and tiles, once it is led into `more` further cells.
    #[inline(always)]
    pub(super) fn worth(
        &self,
        sheep: f32,
        tiles: usize,
        more: usize,
        danger: Danger,
        has_shepherd: bool,
    ) -> f32 {
        self.gain(sheep + (2 * more) as f32, danger)
            * self.odds(self.rounds(tiles + more, has_shepherd))
    }

    /// The chance that a pen in this danger counts, though never quite 0 or 1.
    #[inline(always)]
    pub(super) fn shelter(&self, danger: Danger) -> f32 {
        self.survival[danger as usize].clamp(0.01, 0.99)
    }

    /// The rounds that a plan of so many tiles lasts. The shepherd takes no turn, and brings one.
    #[inline(always)]
    pub(super) fn rounds(&self, tiles: usize, has_shepherd: bool) -> usize {
        tiles.saturating_sub(self.due + 2 * usize::from(has_shepherd))
    }

    #[inline(always)]
    pub(super) fn odds(&self, rounds: usize) -> f32 {
        self.odds[rounds.min(MOST_ROUNDS)]
    }
}

/// Whether no rival has a tile to lay.
#[inline(always)]
pub(in crate::bots::wooly) fn is_alone(view: View) -> bool {
    view.playing().iter().all(|seat| seat == view.seat() || view.hand_size(seat) == 0)
}
