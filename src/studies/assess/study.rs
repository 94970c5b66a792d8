//! An assessment with everything checked: its games, its tiles and its bot.

use std::sync::Arc;

use super::Plan;
use super::new_tiles::{NewSet, NewTile};
use crate::bots::{BotSpec, Profile};
use crate::carcassonne::Carcassonne;
use crate::game::{Configurable, Setup};
use crate::input::{Assignment, InputError};
use crate::studies::controls::Controls;
use crate::studies::outside::Outside;
use crate::studies::{Parameters, Resolved};

/// By default, so many deals times the cost of a move: 30,000 for `greedy`, which gives the worth of
/// a single tile to about 0.7 points.
const DEFAULT_EFFORT: u64 = 750_000;
const DEFAULT_DEALS: [u64; 2] = [100, 30_000];

/// The games for one number of players.
pub(super) struct Pair {
    pub(super) with: Carcassonne,
    pub(super) without: Carcassonne,
}

impl Pair {
    /// The game without the new tiles, with as many ordinary ones in their place.
    pub(super) fn controls(&self) -> Result<Controls<'_, Carcassonne>, InputError> {
        let fault =
            "the sets that the tiles are added to have no ordinary tiles to compare them with";
        Controls::new(&self.without, &self.with).ok_or_else(|| InputError::new(fault))
    }
}

pub(crate) struct Assessment {
    pub(super) new: NewSet,
    pub(super) tiles: Vec<NewTile>,
    /// The ids of the tiles that they are set against.
    pub(super) standard: Vec<String>,
    /// The fewest players first.
    pub(super) pairs: Vec<Pair>,
    pub(super) bot: Profile<Carcassonne>,
    pub(super) outside: Option<Arc<Outside<Carcassonne>>>,
    /// Of the bot's move, in random moves.
    pub(super) cost: u64,
    pub(super) title: Option<String>,
    pub(super) deals: u64,
    pub(super) default_deals: u64,
    pub(super) resolved: Resolved,
}

impl Assessment {
    pub(crate) fn new(parameters: &Parameters, plan: &Plan) -> Result<Self, InputError> {
        let new = NewSet::find(parameters, &plan.tiles.0, &plan.tiles.1)?;
        let (sets, counts) = (new.standard_sets(parameters)?, plan.player_counts(parameters)?);
        let is_about_new_tile = |rule: &Assignment| {
            new.set.tiles.iter().any(|tile| rule.is(&format!("copies.{}", tile.id)))
        };
        let rules =
            parameters.rules.iter().filter(|rule| !is_about_new_tile(rule)).cloned().collect();
        let without = Setup { sets, players: counts[0], rules, pair_decks: true };
        let sets = [&without.sets[..], std::slice::from_ref(&new.source)].concat();
        let with = Setup { sets, rules: parameters.rules.clone(), ..without.clone() };
        let pair = |&players: &usize| {
            let build = |setup: &Setup| Carcassonne::build(&Setup { players, ..setup.clone() });
            Ok(Pair { with: build(&with)?, without: build(&without)? })
        };
        let pairs = counts.iter().map(pair).collect::<Result<Vec<_>, InputError>>()?;
        let game = &pairs[0].with;
        let (tiles, standard) = (new.tiles(game)?, new.standard_tiles(game));
        pairs[0].controls()?;

        let outside = Outside::new(&plan.bot, &plan.limits)?;
        let games = [game, &pairs[0].without];
        let mut spec = plan.bot.clone();
        BotSpec::name_playing_networks([&mut spec], &games);
        let bot =
            outside.as_ref().map_or_else(|| Profile::new(&spec), |it| Ok(it.stand_in.clone()))?;
        let cost = outside.as_ref().map_or(bot.cost(), |it| it.cost);
        let [fewest, most] = DEFAULT_DEALS;
        let default_deals = (DEFAULT_EFFORT / cost.max(1)).clamp(fewest, most);
        let deals = parameters.deals.unwrap_or(default_deals);

        let mut resolved = Resolved::new("assess", parameters, &without, game, deals)
            .with("player_counts", Vec::from_iter(counts.iter().map(|&count| count as i64)));
        let stored = resolved.store_sets(std::slice::from_ref(&new.source)).remove(0);
        resolved.depends_on(pairs[0].without.tile_fingerprint());
        resolved.table.extend(plan.title.clone().map(|title| ("title".to_owned(), title.into())));
        resolved = match outside.as_ref().map(|it| it.store(&mut resolved)) {
            Some(entry) => resolved.with("bot", entry),
            None => resolved.with_bot("bot", &bot, &games),
        };
        let (resolved, title) = (resolved.with("tiles", stored), plan.title.clone());
        Ok(Self {
            new,
            tiles,
            standard,
            pairs,
            bot,
            outside,
            cost,
            title,
            deals,
            default_deals,
            resolved,
        })
    }

    pub(super) fn games_a_deal(&self) -> u64 {
        2 * self.pairs.len() as u64
    }

    /// The size of the pile without the new tiles, and with them.
    pub(super) fn piles(&self) -> [u64; 2] {
        let Pair { with, without } = &self.pairs[0];
        [without, with].map(|game| game.deck.copies.len() as u64)
    }
}
