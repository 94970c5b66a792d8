//! One flock rule against another, on deals that played no part in choosing either.

use serde_json::json;

use super::study::{Bot, Flock};
use crate::arena::{
    DealId, Entrant, Halt, Luck, Output, Played, Seating, Stage, Table, WorkerContext,
};
use crate::bots::flock_rule::FlockRule;
use crate::carcassonne::Carcassonne;
use crate::game::{Game, Seat};
use crate::report::findings::{self, Findings, row};
use crate::stats::Estimate;
use crate::studies::performance::{Performance, PerformanceSums, Strength};
use crate::words::{Unit, grouped};

/// The strength of a bot that has taken each seat in turn, against a table of one rival.
pub(super) fn standing(
    performance: &Performance,
    game: &Carcassonne,
    [bot, rival]: [&Bot; 2],
) -> Strength {
    let players = game.players();
    if play_alike(game, bot, rival) {
        let win_rate = Estimate::exact(1.0 / players as f64);
        return Strength { win_rate, margin: Estimate::exact(0.0) };
    }
    performance.strength(players as f64, players)
}

/// What turns a deal's sum of scaled margins into points a game.
pub(super) fn margin_scale(game: &Carcassonne) -> f64 {
    (game.players() * (game.players() - 1)) as f64
}

fn play_alike(game: &Carcassonne, bot: &Bot, rival: &Bot) -> bool {
    let behaviour = |bot: &Bot| {
        let mut bot = bot.clone();
        if let FlockRule::At(sheep) = bot.style.flock {
            bot.style.flock = FlockRule::At(bot.style.threshold(sheep, &game.rules) as u16);
        }
        bot.style.follow_bag = false;
        bot.behaviour()
    };
    behaviour(bot) == behaviour(rival)
}

/// The profile at `bot` in `seat`, and the one at `rival` in all the others.
pub(super) fn one_against_all(seat: Seat, bot: usize, rival: usize) -> Seating {
    Seating::from_fn(|other| Entrant(if other == seat { bot } else { rival } as u16))
}

pub(super) struct Duel([Bot; 2]);

impl Duel {
    pub(super) fn new(bot: Bot, rival: Bot) -> Self {
        Self([bot, rival])
    }
}

pub(super) struct Duels<'a> {
    study: &'a Flock,
    /// Each duel's bot, then its rival.
    bots: Vec<Bot>,
    /// The duels that need games, since their two sides differ.
    open: Vec<usize>,
}

impl<'a> Duels<'a> {
    /// The first duel's rival is the study's `against`.
    pub(super) fn new(study: &'a Flock, duels: Vec<Duel>) -> Self {
        let differ = |&at: &usize| !play_alike(&study.game, &duels[at].0[0], &duels[at].0[1]);
        let open = (0..duels.len()).filter(differ).collect();
        Self { study, open, bots: duels.into_iter().flat_map(|duel| duel.0).collect() }
    }

    pub(super) fn count(&self) -> u64 {
        self.pairs().count() as u64
    }

    fn pairs(&self) -> impl Iterator<Item = &[Bot; 2]> {
        self.bots.as_chunks().0.iter()
    }

    /// Adds the table, and returns the standing of each duel's bot.
    pub(super) fn report(
        &self,
        played: &Played<Vec<Performance>>,
        findings: &mut Findings,
    ) -> Vec<Strength> {
        let game = &self.study.game;
        let results = |at: usize| played.tally.get(at).cloned().unwrap_or_default();
        let standings: Vec<Strength> = (self.pairs().enumerate())
            .map(|(at, [bot, rival])| standing(&results(at), game, [bot, rival]))
            .collect();
        let duels = || self.pairs().zip(&standings);
        let even = 1.0 / game.players() as f64;
        let entries = duels().map(|([bot, rival], Strength { win_rate, margin })| {
            json!({"name": bot.name, "against": rival.name, "win_rate": win_rate, "margin": margin})
        });
        findings.summary["fresh"] =
            json!({"deals": played.deals, "duels": entries.collect::<Vec<_>>()});
        findings.tables.push(
            findings::Table::new(
                "fresh",
                format!("Measured on {} fresh deals", grouped(played.deals)),
            )
            .text("name", "One seat")
            .text("against", "The others")
            .estimate("win_rate", "Win rate", Unit::PERCENT)
            .number("even_share", "Even", Unit::PERCENT)
            .estimate("margin", "Margin", Unit::POINTS.signed())
            .rows(duels().map(|([bot, rival], standing)| {
                row![&bot.name, &rival.name, standing.win_rate, even, standing.margin]
            })),
        );
        findings.partial |= played.partial;
        standings
    }
}

impl Stage for Duels<'_> {
    type Tally = Vec<Performance>;
    type Worker<'a>
        = Table<'a, Carcassonne>
    where
        Self: 'a;

    fn name(&self) -> String {
        "fresh".to_owned()
    }

    fn deals(&self) -> u64 {
        self.study.deals
    }

    fn block_deals(&self) -> u64 {
        self.study.block_deals(self.bots.len() as u64)
    }

    fn inputs(&self) -> String {
        self.bots.iter().map(|bot| bot.fingerprint()).collect()
    }

    fn worker<'a>(&'a self, context: &'a WorkerContext) -> Self::Worker<'a> {
        self.study.table(&self.bots, 1, context)
    }

    fn play(
        &self,
        table: &mut Table<'_, Carcassonne>,
        deal: DealId,
        output: &mut Output<Self::Tally>,
    ) -> Result<(), Halt> {
        let game = &self.study.game;
        let luck = Luck::new(game, game.start(), deal.seed);
        output.tally.resize_with(self.bots.len() / 2, Performance::default);
        for &at in &self.open {
            let mut sums = PerformanceSums::default();
            for seat in Seat::all(game.players()) {
                let outcome = table.play(&one_against_all(seat, 2 * at, 2 * at + 1), &luck)?;
                sums.add(&outcome, seat, game.players(), 1);
            }
            output.tally[at].add(sums);
        }
        Ok(())
    }
}
