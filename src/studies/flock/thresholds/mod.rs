//! Every rule "herd at N sheep or more" against one rival, on the same deals.
//!
//! They are compared deal by deal, by multiple comparisons with the best. With `narrowing`, all
//! play a quarter of the deals. Those that may be best then play half, all, and from there on twice
//! the deals, until three are left or none can cost more than a point. The intervals allow for
//! every such look.

mod ranking;

use ranking::Round;
pub(crate) use ranking::{ThresholdRow, Thresholds};

use super::study::{Bot, Flock};
use crate::arena::{
    Entrant, Halt, Luck, Outline, PlayDeal, RunError, Runner, Stage, Table, WorkerContext,
    one_against_all,
};
use crate::bots::flock_rule::LoneFlock;
use crate::carcassonne::marks::Target;
use crate::carcassonne::state::Step;
use crate::carcassonne::{Carcassonne, State};
use crate::game::{Game, Outcome, Seat};
use crate::stats::{Covariance, Ratio, tally};
use crate::studies::performance::{Performance, PerformanceSums};

/// The answer says what it costs to follow the bag, so that size plays so many later rounds.
const BAG_ROUNDS: u8 = 2;

tally! {
    /// What became of one threshold's games and flocks.
    pub(super) struct Threshold {
        results: Performance,
        /// Each over flocks.
        points: Ratio,
        lost_to_wolves: Ratio,
        left_at_end: Ratio,
    }
}

tally! {
    pub(crate) struct SweepTally {
        /// Lowest first.
        thresholds: Vec<Threshold>,
        margins: Covariance,
    }
}

/// One threshold's sums over the seats of one deal.
#[derive(Clone, Default)]
struct Sums {
    performance: PerformanceSums,
    flocks: i64,
    points: i64,
    lost_to_wolves: i64,
    left_at_end: i64,
}

impl Sums {
    fn add(&mut self, table: &Table<'_, Carcassonne>, outcome: &Outcome, seat: Seat) {
        let player = &table.state.players[seat];
        self.performance.add(outcome, seat, table.game.players(), 1);
        self.flocks += i64::from(player.counts.flocks);
        self.points += i64::from(table.game.points_from_kind(player, Target::Flock));
        self.lost_to_wolves += i64::from(player.counts.flocks_lost_to_wolves);
        self.left_at_end += i64::from(player.flock.is_some());
    }
}

/// The greedy bot also asks its flock rule before it picks or lays a tile, to know what extending is worth.
fn consults_rule(state: &State, seat: Seat) -> bool {
    state.turn.seat == seat && matches!(state.turn.step, Step::Pick | Step::Lay | Step::Flock)
}

pub(super) struct Sweep<'a> {
    study: &'a Flock,
    /// From 0. Each later round narrows down the best sizes of those before.
    round: u8,
    /// Rising.
    sizes: Vec<u16>,
    /// The bot with each threshold from 1 up, then the rival.
    bots: Vec<Bot>,
    /// Whether a game is the same under two thresholds until their answers differ. A search
    /// uses its threshold in every move, and other bots draw random numbers or keep a memory.
    pub(super) shares_openings: bool,
}

impl<'a> Sweep<'a> {
    pub(super) fn new(study: &'a Flock, round: u8, sizes: Vec<u16>) -> Self {
        let bots = (1..=study.plan.up_to).map(|sheep| study.bot_at(sheep));
        Self {
            study,
            round,
            sizes,
            bots: bots.chain([study.against.clone()]).collect(),
            shares_openings: study.bot.is_greedy() && study.against.is_greedy(),
        }
    }

    /// Plays every threshold in one seat.
    fn play_seat(
        &self,
        table: &mut Table<'_, Carcassonne>,
        luck: &Luck<Carcassonne>,
        seat: Seat,
        sums: &mut [Sums],
    ) -> Result<(), Halt> {
        let game = table.game;
        let rival = Entrant(self.study.plan.up_to);
        // In the game played last, the first position with each size at which the rule said herd.
        let mut herded: Vec<State> = Vec::new();
        let mut last: Option<Outcome> = None;
        for (below, sums) in self.sizes.iter().map(|size| size - 1).zip(sums) {
            if !self.sizes.contains(&below) {
                herded.clear();
                last = None;
            }
            let seating = one_against_all(seat, Entrant(below), rival);
            let parting = herded.iter().position(|state| state.flock(seat) == Some(below.into()));
            let outcome = match (last, parting) {
                _ if !self.shares_openings || table.is_recorded() => table.play(&seating, luck)?,
                (Some(same), None) => same,
                _ => {
                    let from = parting.and_then(|at| herded.drain(at..).next());
                    let mut state = from.unwrap_or_else(|| game.start().clone());
                    table.state.as_mut().clone_from(&state);
                    let outcome = table.play_on(&seating, luck)?;
                    for event in &table.events {
                        let size = state.flock(seat).filter(|_| consults_rule(&state, seat));
                        let is_new = || herded.iter().all(|seen| seen.flock(seat) != size);
                        if size > Some(below.into()) && is_new() {
                            herded.push(state.clone());
                        }
                        event.apply(game, &mut state);
                    }
                    outcome
                }
            };
            sums.add(table, &outcome, seat);
            last = Some(outcome);
        }
        Ok(())
    }
}

impl Flock {
    /// Plays every size, and then those that may be the best, until few are left.
    pub(super) fn thresholds(&self, runner: &Runner) -> Result<Thresholds, RunError> {
        let mut rounds = Vec::new();
        let mut sizes: Vec<u16> = (1..=self.plan.up_to).collect();
        let by_the_bag = LoneFlock::new(&self.game.rules, 0).herd_at();
        loop {
            let round = rounds.len() as u8;
            let played = runner.run(&Sweep::new(self, round, sizes.clone()))?;
            rounds.push(Round { sizes: sizes.clone(), played });
            let ranked = self.ranked(&rounds);
            if ranked.partial || ranked.is_narrow() || round >= self.plan.narrowing.unwrap_or(0) {
                return Ok(ranked);
            }
            sizes.retain(|&size| {
                ranked.near_best.contains(&size.into()) || size == by_the_bag && round < BAG_ROUNDS
            });
        }
    }
}

impl Stage for Sweep<'_> {
    type Tally = SweepTally;

    fn outline(&self) -> Outline {
        let mut outline = self.study.outline("thresholds", self.sizes.len() as u64, &[]);
        if self.study.plan.narrowing > Some(0) {
            // Poor sizes drop out after few deals, and small rounds stop soon after the last has.
            let quarters = 1 << self.round.min(3);
            outline.deals = outline.deals.saturating_mul(quarters).div_ceil(4);
        }
        if self.round > 0 {
            outline.name = format!("narrowing-{}", self.round);
            outline.inputs = format!("{:?}", self.sizes);
        }
        outline
    }

    fn worker<'a>(&'a self, context: &'a WorkerContext) -> PlayDeal<'a, SweepTally> {
        let Flock { game, plan, outside, .. } = self.study;
        let outside = outside.as_ref().map(|bot| &bot.entrant);
        let mut table =
            Table::new(game, &self.bots, context).with_one(Entrant(plan.up_to), outside);
        Box::new(move |deal, output| {
            let tally = &mut output.tally;
            let luck = Luck::new(game, game.start(), deal.seed);
            let mut sums = vec![Sums::default(); self.sizes.len()];
            for seat in Seat::all(game.players()) {
                self.play_seat(&mut table, &luck, seat, &mut sums)?;
            }
            tally.thresholds.resize_with(sums.len(), Threshold::default);
            for (sums, all) in sums.iter().zip(&mut tally.thresholds) {
                all.results.add(sums.performance);
                all.points.add(sums.points, sums.flocks);
                all.lost_to_wolves.add(sums.lost_to_wolves, sums.flocks);
                all.left_at_end.add(sums.left_at_end, sums.flocks);
            }
            tally.margins.add(&sums.iter().map(|sums| sums.performance.margin).collect::<Vec<_>>());
            Ok(())
        })
    }
}
