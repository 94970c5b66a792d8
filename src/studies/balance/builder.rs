//! Builds the cell that a variant comes to in one setup.

use std::sync::Arc;

use super::change::{Change, under};
use super::plan::Plan;
use crate::bots::{BotSpec, Profile};
use crate::game::{MAX_PLAYERS, SetSource, Setup};
use crate::games::Studied;
use crate::input::settings::Whole;
use crate::input::{Assignment, InputError, Setting, same_name, unknown};
use crate::studies::Parameters;
use crate::studies::cells::Cell;
use crate::studies::outside::Outside;

/// Applies changes to an experiment.
pub(super) struct Builder<'a, G: Studied> {
    pub(super) parameters: &'a Parameters,
    /// By bot of the plan.
    pub(super) outside: Vec<Option<Arc<Outside<G>>>>,
    pub(super) base: Setup,
    /// The game's rules with their defaults.
    rules: Vec<Setting>,
}

impl<'a, G: Studied> Builder<'a, G> {
    pub(super) fn new(parameters: &'a Parameters, plan: &Plan) -> Result<Self, InputError> {
        let published = G::build(&Setup::new::<G>(G::DEFAULT_SETS, "".as_ref(), 2)?)?;
        // Always, so that a variant's games do not depend on which other variants there are.
        let base = Setup { pair_decks: true, ..parameters.setup::<G>()? };
        let outside = InputError::collect(plan.bots.iter().map(|(bot, origin)| {
            Outside::new(bot, &plan.limits).map_err(|fault| fault.at(origin))
        }))?;
        Ok(Self { parameters, outside, base, rules: published.rules() })
    }

    /// `bot` has this `place` among those of the plan.
    pub(super) fn cell(
        &self,
        place: usize,
        bot: &BotSpec,
        change: &Change,
    ) -> Result<Cell<G>, InputError> {
        let outside = self.outside[place].clone();
        let mut game = self.base.clone();
        let mut bot = bot.clone();
        let mut focal = Vec::new();
        InputError::collect(change.edits.iter().map(|edit| {
            let inner = |key: &str| Assignment::new(key, edit.value.clone(), &edit.origin);
            match (under("bot", &edit.key), under("focal", &edit.key)) {
                (Some(_), _) | (_, Some(_)) if outside.is_some() => {
                    let fault = format!(
                        "`{}` changes a setting of the bot, and the outside bot `{}` has none; to \
                         compare two versions of it, play a match",
                        edit.key, bot.name
                    );
                    return Err(InputError::new(fault).at(&edit.origin));
                }
                (Some(key), _) => bot = bot.with(inner(key)),
                (_, Some(key)) => focal.push(inner(key)),
                _ if edit.is("sets") => game.sets = self.sets(edit)?,
                _ if edit.is("players") => {
                    game.players = edit.read(&Whole(2..=MAX_PLAYERS as u8))?.into();
                }
                _ if self.is_rule(&edit.key) => game.rules.push(edit.clone()),
                _ => return Err(self.stray(edit, &bot)),
            }
            Ok(())
        }))?;
        let specs = [bot.clone(), focal.iter().cloned().fold(bot, |bot, edit| bot.with(edit))];
        let mut bots = match &outside {
            Some(bot) => vec![bot.stand_in.clone()],
            None => specs.iter().map(Profile::new).collect::<Result<_, _>>()?,
        };
        let game = G::build(&game).map_err(|fault| placed(&fault, &game, change))?;
        for (bot, spec) in bots.iter_mut().zip(&specs) {
            game.follow_rules(&mut bot.style, |key| spec.sets(G::NAME, key));
        }
        bots.dedup_by_key(|bot| bot.behaviour());
        Ok(Cell { game: Arc::new(game), bots, outside, focal, controls: None })
    }

    /// Those in an edit of `sets`, which reading has made a list.
    pub(super) fn sets(&self, edit: &Assignment) -> Result<Vec<SetSource>, InputError> {
        let names: Vec<String> = edit.value.clone().try_into().unwrap_or_default();
        self.parameters.find_sets::<G>(&names, &edit.origin)
    }

    /// Whether `key` is one for the game to check.
    fn is_rule(&self, key: &str) -> bool {
        let head = key.split_once('.').map_or(key, |(head, _)| head);
        same_name("copies", head)
            || G::is_rule_of_sets(key)
            || self.rules.iter().any(|rule| same_name(&rule.key, head))
    }

    /// The error for a key that is no rule.
    fn stray(&self, edit: &Assignment, bot: &BotSpec) -> InputError {
        let key = &edit.key;
        let settings = Profile::<G>::new(bot).map(|bot| bot.settings()).unwrap_or_default();
        let mut whole = Plan::KEYS.iter().chain(&["study", "game", "deals", "seed"]);
        let fault = if settings.iter().any(|setting| edit.is(&setting.key)) {
            let plural = self.rules.iter().find(|rule| edit.is(rule.key.trim_end_matches('s')));
            let hint = plural.map_or(String::new(), |rule| format!("; the rule is `{}`", rule.key));
            InputError::new(format!(
                "`{key}` is a setting of the bot: write `focal.{key}` to change it for one bot \
                 against the rest, or `bot.{key}` for all{hint}"
            ))
        } else if edit.is("bot") || edit.is("focal") {
            InputError::new(format!(
                "`{key}` needs a setting, as in `{key}.SETTING = VALUE`; to change the whole bot, \
                 list `bots` above the first [table]"
            ))
        } else if whole.any(|known| edit.is(known)) {
            InputError::new(format!(
                "`{key}` is for the whole experiment: move it above the first [table]"
            ))
        } else {
            let rules = self.rules.iter().map(|rule| rule.key.clone());
            let focal = settings.iter().map(|setting| format!("focal.{}", setting.key));
            let own = ["name", "sets", "players"].map(str::to_owned);
            unknown("key", key, own.into_iter().chain(rules).chain(focal))
        };
        fault.at(&edit.origin)
    }
}

/// `fault`, laid at the door of `change` unless it already names a rule's place.
fn placed(fault: &InputError, game: &Setup, change: &Change) -> InputError {
    let text = fault.to_string();
    let has_place = game.rules.iter().any(|rule| text.starts_with(&format!("{}: ", rule.origin)));
    if change.origin.is_empty() || has_place {
        fault.clone()
    } else {
        fault.clone().at(format!("{}: with {}", change.origin, change.name))
    }
}
