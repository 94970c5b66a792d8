//! An assessment with everything checked: its games, its tiles and its bot.

use std::sync::Arc;

use super::Plan;
use super::marks::NewMark;
use super::new_tiles::{NewSet, NewTile};
use super::rounds::Schedule;
use crate::bots::Profile;
use crate::carcassonne::Carcassonne;
use crate::game::{Configurable, Game, SetSource, Setup};
use crate::input::{Assignment, InputError, same_name};
use crate::studies::cells::Cell;
use crate::studies::measure::Measure;
use crate::studies::outside::Outside;
use crate::studies::{Parameters, Resolved};

/// By default, at most so many deals times the cost of a move: 120,000 for `greedy`, which gives the
/// worth of a single tile to about 0.4 points.
const DEFAULT_EFFORT: u64 = 3_000_000;
const MOST_DEALS: [u64; 2] = [400, 120_000];
/// The first round has this part of them, and no fewer deals than an interval needs.
const FIRST_ROUND: u64 = 32;
const FEWEST_DEALS: u64 = 100;

/// The games for one number of players.
#[derive(Clone)]
pub(super) struct Pair {
    pub(super) with: Cell<Carcassonne>,
    /// Without the new tiles, and with as many ordinary ones in their place.
    pub(super) ordinary: Cell<Carcassonne>,
    pub(super) measures: Vec<Measure>,
}

/// What is assessed, and how.
#[derive(Clone)]
pub(crate) struct Subject {
    pub(crate) title: Option<String>,
    pub(crate) set: SetSource,
    /// The one that the set's file gives.
    pub(crate) name: String,
    pub(crate) tiles: Vec<NewTile>,
    pub(crate) marks: Vec<NewMark>,
    /// The ids of its river tiles, if the game has no river for them.
    pub(crate) stranded: Vec<String>,
    pub(crate) caveats: Vec<String>,
    pub(crate) standard_sets: Vec<SetSource>,
    /// The size of the pile without the new tiles, and with them.
    pub(crate) piles: [u64; 2],
    pub(crate) player_counts: Vec<usize>,
    pub(crate) bot: String,
    pub(crate) schedule: Schedule,
}

pub(crate) struct Assessment {
    pub(super) subject: Subject,
    /// The ids of the tiles that they are set against.
    pub(super) standard: Vec<String>,
    /// The fewest players first.
    pub(super) pairs: Vec<Pair>,
    /// That of the game with the new tiles.
    setup: Setup,
    pub(super) resolved: Resolved,
}

impl Assessment {
    pub(crate) fn new(parameters: &Parameters, plan: &Plan) -> Result<Self, InputError> {
        let new = NewSet::find(parameters, &plan.tiles.0, &plan.tiles.1)?;
        let sets = new.standard_sets(parameters)?;
        let counts = plan.player_counts(parameters)?;
        let is_about_new_tile = |rule: &Assignment| {
            let head = rule.key.split('.').next().unwrap_or_default();
            new.set.tiles.iter().any(|tile| rule.is(&format!("copies.{}", tile.id)))
                || new.set.marks.iter().any(|mark| same_name(&mark.name, head))
        };
        let rules =
            parameters.rules.iter().filter(|rule| !is_about_new_tile(rule)).cloned().collect();
        let without = Setup { sets, players: counts[0], rules, pair_decks: true };
        let sets = [&without.sets[..], std::slice::from_ref(&new.source)].concat();
        let with = Setup { sets, rules: parameters.rules.clone(), ..without.clone() };
        let build =
            |setup: &Setup, players| Carcassonne::build(&Setup { players, ..setup.clone() });
        let game = &build(&with, counts[0])?;
        let standard_game = &build(&without, counts[0])?;
        let tiles = new.tiles(game)?;
        let marks = new.marks(game)?;
        let standard = new.standard_tiles(game);

        let outside = Outside::new(&plan.bot, &plan.limits)?;

        let bot = outside
            .as_ref()
            .map_or_else(|| Profile::new(&plan.bot), |outside| Ok(outside.stand_in.clone()))?;
        let cell = |setup, players| -> Result<_, InputError> {
            let game = Arc::new(build(setup, players)?);
            let bots = vec![bot.clone()];
            Ok(Cell { game, bots, outside: outside.clone(), focal: Vec::new(), controls: None })
        };
        let fault =
            "the sets that the tiles are added to have no ordinary tiles to compare them with";
        let mut pairs = Vec::new();
        for &players in &counts {
            let with = cell(&with, players)?;
            let ordinary = cell(&without, players)?.control_for(&with);
            let ordinary = ordinary.ok_or_else(|| InputError::new(fault))?;
            pairs.push(Pair { with, ordinary, measures: Measure::of_a_set(players) });
        }
        let [fewest, most] = MOST_DEALS;
        let usual = (DEFAULT_EFFORT / pairs[0].with.cost().max(1)).clamp(fewest, most);
        let most = plan.most_deals.or(parameters.deals).unwrap_or(usual);
        let first = parameters.deals.unwrap_or((most / FIRST_ROUND).max(FEWEST_DEALS).min(most));
        let schedule = Schedule { first, most: most.max(first) };

        let player_counts: Vec<_> = counts.iter().map(|&count| count as i64).collect();
        let mut resolved = Resolved::new("assess", parameters, &without, game, first)
            .with("player_counts", player_counts);
        resolved
            .table
            .extend((most > first).then(|| ("most_deals".to_owned(), (most as i64).into())));
        let stored = resolved.store_sets(std::slice::from_ref(&new.source)).remove(0);
        resolved.depends_on(standard_game.tile_fingerprint());
        resolved.table.extend(plan.title.clone().map(|title| ("title".to_owned(), title.into())));
        resolved = match outside.as_ref().map(|program| program.store(&mut resolved)) {
            Some(entry) => resolved.with("bot", entry),
            None => resolved.with_bot("bot", &bot),
        };
        let subject = Subject {
            title: plan.title.clone(),
            tiles,
            marks,
            stranded: new.stranded(game).map(|tile| tile.id.clone()).collect(),
            caveats: new.caveats(game),
            set: new.source,
            name: new.set.name,
            standard_sets: standard_game.sets().to_vec(),
            piles: [standard_game, game].map(|game| game.deck.copies.len() as u64),
            player_counts: counts,
            bot: bot.name.clone(),
            schedule,
        };
        let resolved = resolved.with("tiles", stored);
        Ok(Self { subject, standard, pairs, setup: with, resolved })
    }

    /// Its pairs, with further `rules` for the games with the new tiles.
    pub(super) fn pairs_with(
        &self,
        rules: impl Iterator<Item = Assignment>,
    ) -> Result<Vec<Pair>, InputError> {
        let mut setup = self.setup.clone();
        setup.rules.extend(rules);
        let mut pairs = self.pairs.clone();
        for Pair { with, .. } in &mut pairs {
            setup.players = with.game.players();
            with.game = Arc::new(Carcassonne::build(&setup)?);
        }
        Ok(pairs)
    }

    pub(super) fn games_a_deal(&self) -> u64 {
        2 * self.pairs.len() as u64
    }
}
