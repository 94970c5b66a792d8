//! The stage that plays the same forks to every length.

use std::collections::BTreeMap;

use crate::arena::{Outline, PlayDeal, Stage, WorkerContext};
use crate::bots::flock_rule::{FlockRule, Situation};
use crate::bots::search::Length;
use crate::chance::Rng;
use crate::game::Game;
use crate::stats::{Ratio, tally};
use crate::studies::flock::choices::Finder;
use crate::studies::flock::forks::{
    Gains, Group, Parting, Rung, Sample, fixed, is_flock_choice, length,
};
use crate::studies::flock::map;
use crate::studies::flock::study::{Bot, Flock};

/// A fit plays several rounds on the lengths of one trial, which gets more deals to match.
const DEALS_FOR_A_FIT: u64 = 3;

tally! {
    pub(crate) struct TrialTally {
        /// By [`pair`]: the gain by the longer lines, less that by the shorter.
        pub(super) differences: Gains,
        /// By rung: the square of a gain from growing, over forks.
        pub(super) squares: BTreeMap<String, Ratio>,
        /// The flock choices met in each cell of the map, forked or not.
        pub(super) met: BTreeMap<String, u64>,
    }
}

pub(super) fn pair(group: Group, shorter: Rung, longer: Rung) -> String {
    format!("{}: {} and {}", group.name(), shorter.key(), longer.key())
}

impl TrialTally {
    /// Adds the forks of one deal, each with its gain by rung.
    fn add(&mut self, forks: &[(Group, Vec<Sample>)]) {
        let mut differences = Vec::new();
        let mut squares = BTreeMap::<Rung, [i64; 2]>::new();
        for (group, gains) in forks {
            let is_flock = Group::FLOCKS.contains(group);
            let groups = [Some(*group), is_flock.then_some(Group::AnyFlock)];
            for (shorter, gain) in Rung::ALL.into_iter().zip(gains) {
                if is_flock {
                    let [total, count] = squares.entry(shorter).or_default();
                    *total += fixed(gain.margin * gain.margin);
                    *count += 1;
                }
                let later = shorter.longer().zip(&gains[shorter as usize + 1..]);
                for (longer, other) in later.filter(|_| gain.is_short) {
                    let keys = groups.iter().flatten().map(|&group| pair(group, shorter, longer));
                    differences.extend(keys.map(|key| (key, other.plus(-1.0, *gain))));
                }
            }
        }
        self.differences.add(differences);
        for (rung, [total, count]) in squares {
            self.squares.entry(rung.key()).or_default().add(total, count);
        }
    }
}

/// How far a choice is forked, if at all. Common kinds and dear lengths get fewer forks.
fn reach(group: Group, rng: &mut Rng) -> Option<Rung> {
    let one_in = match group {
        Group::Small | Group::Medium => 3,
        Group::Large => 2,
        _ => 1,
    };
    match rng.below(8 * one_in) {
        0 => Some(Rung::End),
        1 => Some(Rung::Longest),
        2..8 => Some(Rung::Longer),
        _ => None,
    }
}

pub(crate) struct Trial<'a> {
    study: &'a Flock,
    bot: [Bot; 1],
}

impl<'a> Trial<'a> {
    pub(crate) fn new(study: &'a Flock, policy: FlockRule) -> Self {
        Self { study, bot: [study.bot_with("", policy)] }
    }
}

impl Stage for Trial<'_> {
    type Tally = TrialTally;

    fn outline(&self) -> Outline {
        let mut outline = self.study.outline("lengths", 16, &self.bot);
        if self.study.plan.fit {
            outline.deals = outline.deals.saturating_mul(DEALS_FOR_A_FIT);
        }
        outline
    }

    fn worker<'a>(&'a self, context: &'a WorkerContext) -> PlayDeal<'a, TrialTally> {
        let study = self.study;
        let mut tables = study.forking_tables(&self.bot[0], context);
        let mut finder = Finder::new(&study.game, &self.bot[0]);
        Box::new(move |deal, output| {
            let place = study.game_of(deal);
            let (walker, forker) = &mut tables[place];
            let game = forker.game;
            let has_choices = place == 0 && study.plan.has_choices();
            let mut rng = deal.seed.named("forks").rng();
            let mut forks = Vec::new();
            walker.walk(game.start(), deal.seed, &mut |at| {
                let mut partings = Vec::new();
                if is_flock_choice(at) {
                    let situation = Situation::of_mover(game, at);
                    for cell in map::cells_of(&situation, place == 0) {
                        *output.tally.met.entry(cell).or_default() += 1;
                    }
                    partings.push((Group::of(&situation), Parting::GrowOrHerd));
                } else if has_choices {
                    partings.extend(finder.layings(at).filter_map(|opening| opening.fork()));
                }
                partings.retain(|_| length(game, at, Rung::Short) != Length::ToTheEnd);
                for (group, parting) in partings {
                    if let Some(longest) = reach(group, &mut rng) {
                        let rungs = Rung::Short..=longest;
                        forks.push((group, forker.samples(at, parting, rungs, rng.seed(), 0)?));
                    }
                }
                Ok(())
            })?;
            output.tally.add(&forks);
            Ok(())
        })
    }
}
