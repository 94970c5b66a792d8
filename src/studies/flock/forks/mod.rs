//! The stage that forks self-play at its flock choices.
//!
//! The wolf's branch is weighted by its chance. All branches follow the current policy; only the
//! way to a choice sometimes grows for longer, to reach large flocks. A choice in a rare cell is
//! forked on up to 16 shuffles, and common ones are sampled and weighted.
//!
//! Two branches soon have different boards, so a fork that is played to the end has some twenty
//! times the variance of a short one. Within 12 turns of the end, a short fork is played out.

mod forker;
mod rung;
mod tally;
#[cfg(test)]
mod tests;
mod walk;

pub(super) use forker::{Forker, Parting, Sample, length};
pub(crate) use rung::{Group, Rung};
pub(crate) use tally::Gained;
pub(super) use tally::{ForkTally, Gains, UNIT, fixed};
pub(super) use walk::{Walker, is_flock_choice};

use super::lengths::{Effort, Lengths};
use super::study::{Bot, Flock};
use crate::arena::{Halt, Outline, PlayDeal, Stage, WorkerContext};
use crate::bots::flock_rule::{FlockRule, Situation};
use crate::carcassonne::State;
use crate::chance::Seed;
use crate::game::Game;

/// One sample of the gain from growing.
pub(super) struct Fork {
    pub(super) situation: Situation,
    pub(super) gain: Sample,
    /// Of its lines.
    pub(super) turns: u32,
    /// The choices that it stands for in the cells of a map.
    pub(super) weight: u32,
}

pub(super) struct Forks<'a> {
    study: &'a Flock,
    lengths: &'a Lengths,
    name: String,
    /// Plays every seat of every branch.
    bot: [Bot; 1],
}

impl<'a> Forks<'a> {
    pub(super) fn new(
        study: &'a Flock,
        lengths: &'a Lengths,
        name: &str,
        policy: FlockRule,
    ) -> Self {
        Self { study, lengths, name: name.to_owned(), bot: [study.bot_with("", policy)] }
    }

    /// Of one game from `start`.
    fn forks(
        &self,
        (walker, forker): &mut (Walker<'_>, Forker<'_>),
        start: &State,
        seed: Seed,
    ) -> Result<Vec<Fork>, Halt> {
        let mut rng = seed.named("forks").rng();
        let mut forks = Vec::new();
        walker.walk(start, seed, &mut |at| {
            if !is_flock_choice(at) {
                return Ok(());
            }
            let situation = Situation::of_mover(forker.game, at);
            let rung = self.lengths.rung(Group::of(&situation));
            let is_main = forker.game.players() == self.study.game.players();
            let Effort { one_in, shuffles } = self.lengths.effort(&situation, is_main);
            if rng.below(rung.one_in() * one_in) == 0 {
                let gain = forker.mean(at, Parting::GrowOrHerd, rung, rng.seed(), shuffles)?;
                let turns = rung.turns().unwrap_or(u32::MAX).min(situation.tiles_left);
                forks.push(Fork { situation, gain, turns, weight: one_in });
            }
            Ok(())
        })?;
        Ok(forks)
    }
}

impl Stage for Forks<'_> {
    type Tally = ForkTally;

    fn outline(&self) -> Outline {
        let mut outline = self.study.outline(&self.name, 16, &self.bot);
        outline.inputs += &self.lengths.fingerprint();
        if self.study.plan.fit && self.study.is_quick() {
            // The tally of a fit costs more to make and to fold than a deal does to play.
            outline.block_deals = 8;
        }
        outline
    }

    fn worker<'a>(&'a self, context: &'a WorkerContext) -> PlayDeal<'a, ForkTally> {
        let mut tables = self.study.forking_tables(&self.bot[0], context);
        Box::new(move |deal, output| {
            let place = self.study.game_of(deal);
            let start = tables[place].1.game.start();
            let forks = self.forks(&mut tables[place], start, deal.seed)?;
            let is_main = place == 0;
            output.tally.add(&forks, is_main);
            if self.study.plan.fit {
                let swing = self.study.odds(0).swing.into();
                output.tally.evidence.add(&forks, is_main, &self.bot[0].style.flock, swing);
            }
            Ok(())
        })
    }
}
