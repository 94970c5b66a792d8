//! A position as a player counts it at the table, and whether it is possible.

use crate::analysis::flocks::{FIGURES, OPEN_SIDES, most_geese, require_shepherds};
use crate::bots::flock_rule::{LoneFlock, Model, Situation};
use crate::carcassonne::Carcassonne;
use crate::carcassonne::bag::{MAX_TOKEN, Token, Tokens};
use crate::carcassonne::rules::Edition;
use crate::game::Game;
use crate::input::settings::{ListOf, Whole};
use crate::input::{Assignment, InputError};

/// What is assumed of a field that the player has not described.
const USUAL_OPEN_SIDES: u32 = 4;
pub(super) const MOST_OPEN_SIDES: u32 = 400;
pub(super) const MOST_LEAD: i32 = 10_000;

/// The turns before the first at which a flock can be grown.
const FIRST_TURNS: u32 = 2;

/// The same in the games of `model`. If no field is so narrow there, fields widen with the board.
pub(super) fn usual_open_sides(game: &Carcassonne, model: &Model, tiles_left: u32) -> u32 {
    let Some(seen) = model.seen.get(FIGURES[OPEN_SIDES].key) else { return USUAL_OPEN_SIDES };
    let [least, most] = seen.map(|sides| sides.unsigned_abs().min(MOST_OPEN_SIDES));
    if least <= USUAL_OPEN_SIDES {
        return USUAL_OPEN_SIDES.min(most).max(1);
    }
    let tiles = most_tiles_left(game).saturating_sub(FIRST_TURNS).max(1);
    least + most.saturating_sub(least) * tiles.saturating_sub(tiles_left) / tiles
}

/// Only the 2014 rules leave a choice on an enclosed field.
pub(super) fn must_herd_if_enclosed(game: &Carcassonne) -> bool {
    game.deck.edition == Some(Edition::SheepAndShepherds)
}

pub(super) fn most_tiles_left(game: &Carcassonne) -> u32 {
    game.start().tiles_left().saturating_sub(1) as u32
}

/// A possible position.
pub(super) struct Counted {
    pub(super) situation: Situation,
    /// The player's own, those of rivals on the same field, and those on other fields.
    pub(super) tokens: [Vec<Token>; 3],
}

/// A situation as a player gave it, not yet checked.
pub(crate) struct Question {
    pub(crate) tokens: Option<Assignment>,
    pub(crate) tiles_left: Option<Assignment>,
    pub(crate) shared_tokens: Option<Assignment>,
    pub(crate) sharers: Option<Assignment>,
    pub(crate) others: Option<Assignment>,
    pub(crate) other_flocks: Option<Assignment>,
    pub(crate) geese: Option<Assignment>,
    pub(crate) open_sides: Option<Assignment>,
    pub(crate) lead: Option<Assignment>,
}

/// Takes the listed tokens out of `bag`.
fn take(
    given: Option<&Assignment>,
    bag: &mut Tokens,
    full: Tokens,
) -> Result<Vec<Token>, InputError> {
    let Some(given) = given else { return Ok(Vec::new()) };
    let tokens = given.read(&ListOf(full.len() as usize, Whole(1..=MAX_TOKEN as u8)))?;
    for &token in &tokens {
        if bag.count(token) == 0 {
            let fault = match full.count(token) {
                0 => format!("no token shows {token} sheep; list each token, as in 3,2"),
                all => {
                    format!("only {all} tokens show {token} sheep, and more than that are listed")
                }
            };
            return Err(InputError::new(fault).at(&given.origin));
        }
        bag.remove(token);
    }
    Ok(tokens)
}

impl Question {
    /// Refuses an impossible position. A page may open without a flock.
    pub(crate) fn check(&self, game: &Carcassonne, is_for_page: bool) -> Result<(), InputError> {
        if !is_for_page && (self.tokens.is_none() || self.tiles_left.is_none()) {
            return Err(InputError::new("give --tokens and --tiles-left, or a record file"));
        }
        self.counted(game, Model::shipped()).map(drop)
    }

    /// Without tokens the flock is empty, and without tiles left the game is half over.
    pub(super) fn counted(&self, game: &Carcassonne, model: &Model) -> Result<Counted, InputError> {
        require_shepherds(game)?;
        let full = Tokens::full_bag(&game.rules);
        let players = game.players() as u32;
        let mut bag = full;
        let own = take(self.tokens.as_ref(), &mut bag, full)?;
        if let Some(tokens) = self.tokens.as_ref().filter(|_| own.is_empty()) {
            return Err(InputError::new("a flock has at least one token").at(&tokens.origin));
        }
        let shared = take(self.shared_tokens.as_ref(), &mut bag, full)?;
        let elsewhere = take(self.others.as_ref(), &mut bag, full)?;
        let shared_tokens = shared.len() as u32;
        let number = |given: &Option<Assignment>, range, usual| {
            given.as_ref().map_or(Ok(usual), |given| given.read(&Whole::<u32>(range)))
        };
        if let Some(sharers) = self.sharers.as_ref().filter(|_| self.shared_tokens.is_none()) {
            return Err(InputError::new("it needs --shared-tokens").at(&sharers.origin));
        }
        let least = shared_tokens.min(1);
        let sharers = number(&self.sharers, least..=shared_tokens.min(players - 1), least)?;
        if let Some(others) =
            self.others.as_ref().filter(|_| !elsewhere.is_empty() && sharers == players - 1)
        {
            let fault =
                format!("with {players} players, no shepherd is left to stand on another field");
            return Err(InputError::new(fault).at(&others.origin));
        }
        if let Some(flocks) = self.other_flocks.as_ref().filter(|_| self.others.is_none()) {
            return Err(InputError::new("it needs --others").at(&flocks.origin));
        }
        let apart = players - 1 - sharers;
        let least = u32::from(!elsewhere.is_empty());
        let other_flocks = number(&self.other_flocks, least..=elsewhere.len() as u32, least)?;
        if let Some(flocks) = self.other_flocks.as_ref().filter(|_| other_flocks > apart) {
            let fault =
                format!("with {players} players, too few rivals are left for so many flocks");
            return Err(InputError::new(fault).at(&flocks.origin));
        }
        let lead =
            self.lead.as_ref().map_or(Ok(0), |lead| lead.read(&Whole(-MOST_LEAD..=MOST_LEAD)))?;
        let is_zero = |given: &&Assignment| given.value.as_integer() == Some(0);
        if let Some(geese) =
            self.geese.as_ref().filter(|geese| most_geese(game) == 0 && !is_zero(geese))
        {
            return Err(InputError::new("no geese count with these sets").at(&geese.origin));
        }
        let geese = number(&self.geese, 0..=most_geese(game), 0)?;
        let tiles = most_tiles_left(game);
        let sheep = own.iter().chain(&shared).copied().map(u32::from).sum();
        let tiles_left = number(&self.tiles_left, 0..=tiles, tiles / 2)?;
        let usual_sides = usual_open_sides(game, model, tiles_left);
        let situation = Situation {
            flock: LoneFlock { bag, sheep, ..LoneFlock::new(&game.rules, geese) },
            sharers,
            waiting: apart - other_flocks,
            players,
            tiles_left,
            open_sides: number(&self.open_sides, 0..=MOST_OPEN_SIDES, usual_sides)?,
            lead,
        };
        Ok(Counted { situation, tokens: [own, shared, elsewhere] })
    }
}
