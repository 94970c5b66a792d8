//! One flock rule against another, on deals that played no part in choosing either.

use serde::Serialize;

use super::study::{Bot, Flock};
use crate::arena::{Entrant, RunError, Runner};
use crate::bots::flock_rule::{FlockRule, RuleOfThumb};
use crate::carcassonne::Carcassonne;
use crate::game::{Game, Seat};
use crate::stats::Estimate;
use crate::studies::duel::{DuelStage, Entrants};
use crate::studies::performance::{Performance, PerformanceSums, Strength};

/// How the rules that a study has settled on did on fresh deals.
#[derive(Serialize)]
pub(crate) struct Fresh {
    pub(crate) deals: u64,
    /// The best threshold against the study's rival; the rule and the policy against that
    /// threshold. A fit or a full map adds those two against the exact bag rule, and a full map then
    /// no shepherd against the policy.
    pub(crate) duels: Vec<Duel>,
    #[serde(skip)]
    pub(crate) best: u16,
    /// As it comes out under the game's rules.
    #[serde(skip)]
    pub(crate) rule: RuleOfThumb,
}

#[derive(Serialize)]
pub(crate) struct Duel {
    pub(crate) name: String,
    pub(crate) against: String,
    #[serde(flatten)]
    pub(crate) strength: Strength,
}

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

impl Flock {
    /// With whether it was cut short.
    pub(super) fn confirm(
        &self,
        best: u16,
        rule: RuleOfThumb,
        policy: FlockRule,
        runner: &Runner,
    ) -> Result<(Fresh, bool), RunError> {
        let pairs = self.pairs(best, rule, policy);
        let played = runner.run(&self.duels(&pairs))?;
        let duels = pairs.iter().enumerate().map(|(at, [bot, rival])| {
            let performance = played.tally.get(at).cloned().unwrap_or_default();
            let strength = standing(&performance, &self.game, [bot, rival]);
            Duel { name: bot.name.clone(), against: rival.name.clone(), strength }
        });
        let rule = rule.under(&self.game.rules);
        Ok((Fresh { deals: played.deals, duels: duels.collect(), best, rule }, played.partial))
    }

    /// The bot and the rival of each of the [`duels`](Fresh::duels).
    pub(super) fn pairs(&self, best: u16, rule: RuleOfThumb, policy: FlockRule) -> Vec<[Bot; 2]> {
        let best = self.bot_at(best);
        let exact = self.bot_with("exact bag rule", FlockRule::Exact);
        let rule = self.bot_with("rule to remember", FlockRule::RuleOfThumb(rule));
        let fitted = self.bot_with("fitted policy", policy);
        let idle = self.bot_without_shepherd();
        let mut pairs = vec![[&best, &self.against], [&rule, &best], [&fitted, &best]];
        if self.plan.fit || self.plan.full_map {
            pairs.extend([[&rule, &exact], [&fitted, &exact]]);
        }
        if self.plan.full_map {
            pairs.push([&idle, &fitted]);
        }
        pairs.into_iter().map(|pair| pair.map(Bot::clone)).collect()
    }

    pub(super) fn duels(&self, pairs: &[[Bot; 2]]) -> DuelStage<'_, Carcassonne, Vec<Performance>> {
        let bots = pairs.concat();
        let outside = self.outside.as_ref().map(|bot| (Entrant(1), &bot.entrant));
        let need_games: Vec<bool> =
            pairs.iter().map(|[bot, rival]| !play_alike(&self.game, bot, rival)).collect();
        DuelStage {
            outline: self.outline("fresh", bots.len() as u64, &bots),
            tables: vec![Entrants { game: &self.game, bots, outside }],
            tally: Box::new(move |deal, tally| {
                tally.resize_with(need_games.len(), Performance::default);
                for at in (0..need_games.len()).filter(|&at| need_games[at]) {
                    let [bot, rival] = [0, 1].map(|side| Entrant(2 * at as u16 + side));
                    let mut sums = PerformanceSums::default();
                    for (seat, outcome) in
                        Seat::all(deal.players).zip(deal.in_each_seat(bot, rival)?)
                    {
                        sums.add(&outcome, seat, deal.players, 1);
                    }
                    tally[at].add(sums);
                }
                Ok(())
            }),
        }
    }
}
