//! Grow or herd, from what a player can count at the table.

use serde_json::json;

use super::{advice, points, scope};
use crate::bots::flock_rule::{Case, LoneFlock, Model, Situation};
use crate::carcassonne::Carcassonne;
use crate::carcassonne::bag::{MAX_TOKEN, Tokens};
use crate::carcassonne::rules::Edition;
use crate::game::{Configurable, Game};
use crate::input::settings::{ListOf, Whole};
use crate::input::{Assignment, InputError};
use crate::stats::Estimate;
use crate::studies::findings::{Findings, Unit};
use crate::studies::flock::{flocks_score_nothing, most_geese, require_shepherds};

/// What is assumed of a field that the player has not described.
const USUAL_OPEN_SIDES: u32 = 4;

const OTHER_GAME: &str =
    " That is from a fit to other tiles or rules, and may be wrong by far more than its interval.";

/// A situation as a player gave it, not yet checked.
pub(crate) struct Question {
    pub(crate) tokens: Assignment,
    pub(crate) tiles_left: Assignment,
    pub(crate) shared_tokens: Option<Assignment>,
    pub(crate) sharers: Option<Assignment>,
    pub(crate) others: Option<Assignment>,
    pub(crate) geese: Option<Assignment>,
    pub(crate) open_sides: Option<Assignment>,
    pub(crate) lead: Option<Assignment>,
}

/// Takes the listed tokens out of `bag`, and returns how many there are and their sheep.
fn take(
    given: Option<&Assignment>,
    bag: &mut Tokens,
    full: Tokens,
) -> Result<(u32, u32), InputError> {
    let Some(given) = given else { return Ok((0, 0)) };
    let tokens = given.read(&ListOf(full.len() as usize, Whole(1..=MAX_TOKEN as u8)))?;
    for &token in &tokens {
        if bag.count(token) == 0 {
            let fault = match full.count(token) {
                0 => format!("no token shows {token} sheep"),
                all => {
                    format!("only {all} tokens show {token} sheep, and more than that are listed")
                }
            };
            return Err(InputError::new(fault).at(&given.origin));
        }
        bag.remove(token);
    }
    Ok((tokens.len() as u32, tokens.into_iter().map(u32::from).sum()))
}

impl Question {
    /// At level scores, whatever the lead.
    fn situation(&self, game: &Carcassonne) -> Result<Situation, InputError> {
        require_shepherds(game)?;
        let (full, players) = (Tokens::full_bag(&game.rules), game.players() as u32);
        let mut bag = full;
        let (own_tokens, own) = take(Some(&self.tokens), &mut bag, full)?;
        if own_tokens == 0 {
            return Err(InputError::new("a flock has at least one token").at(&self.tokens.origin));
        }
        let (shared_tokens, shared) = take(self.shared_tokens.as_ref(), &mut bag, full)?;
        let (other_tokens, _) = take(self.others.as_ref(), &mut bag, full)?;
        let number = |given: &Option<Assignment>, range, usual| {
            given.as_ref().map_or(Ok(usual), |given| given.read(&Whole::<u32>(range)))
        };
        if let Some(sharers) = self.sharers.as_ref().filter(|_| self.shared_tokens.is_none()) {
            return Err(InputError::new("it needs --shared-tokens").at(&sharers.origin));
        }
        let least = shared_tokens.min(1);
        let sharers = number(&self.sharers, least..=shared_tokens.min(players - 1), least)?;
        if let Some(others) =
            self.others.as_ref().filter(|_| other_tokens > 0 && sharers == players - 1)
        {
            let fault =
                format!("with {players} players, no shepherd is left to stand on another field");
            return Err(InputError::new(fault).at(&others.origin));
        }
        let is_2025 = game.deck.edition == Some(Edition::SheepAndShepherds);
        let is_zero = |given: &&Assignment| given.value.as_integer() == Some(0);
        if let Some(sides) = self.open_sides.as_ref().filter(|it| is_2025 && is_zero(it)) {
            let fault = "an enclosed field leaves no choice: you must herd";
            return Err(InputError::new(fault).at(&sides.origin));
        }
        if let Some(geese) = self.geese.as_ref().filter(|it| most_geese(game) == 0 && !is_zero(it))
        {
            return Err(InputError::new("no geese count with these sets").at(&geese.origin));
        }
        let geese = number(&self.geese, 0..=most_geese(game), 0)?;
        let tiles = game.start().tiles_left().saturating_sub(1) as u32;
        Ok(Situation {
            flock: LoneFlock { bag, sheep: own + shared, ..LoneFlock::new(&game.rules, geese) },
            sharers,
            players,
            tiles_left: self.tiles_left.read(&Whole(0..=tiles))?,
            open_sides: number(&self.open_sides, u32::from(is_2025)..=400, USUAL_OPEN_SIDES)?,
            lead: 0,
        })
    }

    fn assumptions(&self, situation: &Situation) -> Vec<String> {
        let usual_sides = format!("a field with {USUAL_OPEN_SIDES} open sides");
        let unsaid = [
            (self.geese.is_none(), "no geese"),
            (self.shared_tokens.is_none(), "no rival on the field"),
            (self.shared_tokens.is_some() && self.sharers.is_none(), "one rival on the field"),
            (self.others.is_none(), "no tokens on other fields"),
            (self.open_sides.is_none(), &usual_sides),
            (self.lead.is_none(), "level scores"),
        ];
        let (players, turns) = (situation.players, situation.turns_left());
        let unsaid = unsaid.into_iter().filter(|it| it.0).map(|it| it.1.to_owned());
        [format!("{players} players, so your turns after this one number {turns}")]
            .into_iter()
            .chain(unsaid)
            .collect()
    }

    /// Says so if the advice turns on the open sides, which the player has not given.
    fn hinge(&self, model: &Model, situation: &Situation) -> String {
        const WIDE_OPEN: u32 = 16;
        let at = |open_sides| advice(&model.gain(&Situation { open_sides, ..*situation }));
        let differs = |&sides: &u32| self.open_sides.is_none() && at(sides) != at(USUAL_OPEN_SIDES);
        let fewer = (1..USUAL_OPEN_SIDES).rfind(differs).map(|sides| (sides, "or fewer"));
        let more = (USUAL_OPEN_SIDES..=WIDE_OPEN).find(differs).map(|sides| (sides, "or more"));
        let sentence = |(sides, beyond)| {
            format!(" With --open-sides {sides} {beyond}, it would lean to {}.", at(sides))
        };
        fewer.into_iter().chain(more).map(sentence).collect()
    }

    pub(crate) fn answer(&self, game: &Carcassonne, model: &Model) -> Result<Findings, InputError> {
        let situation = self.situation(game)?;
        let lead = self.lead.as_ref().map_or(Ok(0), |lead| lead.read(&Whole(-10_000..=10_000)))?;
        let (flock, assumed) = (situation.flock, self.assumptions(&situation));
        let is_other_game = scope::is_fitted_game(game, model) == Some(false);
        let supported = supported_win_gain(model.win_gain(&situation), lead, is_other_game);
        let (fitted, win_gain) = (model.gain(&situation), supported.unwrap_or(Estimate::NONE));
        let lone_gain = flock.worth_of_growing() - flock.points();
        let (wolf, stake) = (Unit::PERCENT.number(flock.wolf_chance()), flock.points());
        let odds = format!("Exact: the wolf chance is {wolf}, and herding scores {stake}.");
        let (gain, mut first, exact, margin_is_fitted) = if flocks_score_nothing(game) {
            let first = "The choice makes no difference: under these rules a flock scores nothing.";
            (Estimate::exact(0.0), first.to_owned(), odds, false)
        } else if situation.open_sides == 0 {
            // The one draw left is herded at once, so its odds are the whole gain.
            let gain = fitted.mean.map_or(fitted, Estimate::exact);
            let exact =
                format!("{odds} The field is enclosed, so one draw is all there is to gain.");
            (gain, headline(&gain, &win_gain), exact, false)
        } else if situation.is_last_chance() {
            // It has no interval: a wolf could free the field for a last farmer, and a rival with
            // a turn to come could yet herd the flock or, under the 2014 rules, enclose it.
            let gain = Estimate::new(-situation.stake(), f64::NAN, f64::NAN);
            (gain, last_turn(&situation, &win_gain), odds, false)
        } else {
            let exact = format!(
                "{odds} If the flock were yours alone and could always be extended at no cost, \
                 growing would gain {}.",
                Unit::POINTS.signed().number(lone_gain),
            );
            let doubt = if is_other_game { OTHER_GAME } else { "" };
            let first = headline(&fitted, &win_gain) + doubt + &self.hinge(model, &situation);
            (fitted, first, exact, true)
        };
        if lead != 0 {
            first += &format!(" Your lead of {lead:+} is ignored: this advice plays for margin.");
        }
        if let Err(reason) = supported {
            first += &format!(" No change in win chance is given, since {reason}.");
        }
        let what_is_fitted = match (margin_is_fitted, supported.is_ok()) {
            (true, true) => Some("the changes in margin and win chance"),
            (true, false) => Some("the change in margin"),
            (false, true) => Some("the change in win chance"),
            (false, false) => None,
        };
        let source = what_is_fitted.map_or(String::new(), |what| {
            format!(
                "Fitted: {what}, on {}. Intervals (95%) cover the noise of those games, not what \
                 the formula leaves out. ",
                model.fitted_on
            )
        });
        let (rule, case) = (model.rule.under(&game.rules), Case::of(&situation));
        let by_rule = if rule.herds(case) { "herd" } else { "grow" };
        let coarser = if by_rule == advice(&gain) { "" } else { ", but it is coarser than this" };
        let answer = vec![
            first,
            exact,
            format!(
                "{source}The rule to remember says {by_rule}{coarser}: \"{}\"",
                rule.lines()[rule.line_for(case).0],
            ),
            format!("Assumed: {}.", assumed.join("; ")),
        ];
        let summary = json!({
            "advice": advice(&gain),
            "gain": gain,
            "wolf_chance": flock.wolf_chance(),
            "win_gain": win_gain,
            "rule_says": by_rule,
            "exact": {"points": flock.points(), "lone_gain": lone_gain},
            "assumed": assumed,
            "ignored": Vec::from_iter((lead != 0).then_some("lead")),
        });
        let (caveats, warnings) = (game.caveats(), scope::warnings(game, model, &situation));
        Ok(Findings { answer, summary, caveats, warnings, ..Findings::default() })
    }
}

/// The fitted change in win chance at level scores, or why it does not answer the question.
fn supported_win_gain(
    fitted: Estimate,
    lead: i32,
    is_other_game: bool,
) -> Result<Estimate, &'static str> {
    if is_other_game {
        Err("what a point is worth in wins was measured for other tiles or rules")
    } else if lead != 0 {
        Err("the fit does not tell leaders from trailers")
    } else if [fitted.mean, fitted.low, fitted.high].iter().flatten().any(|it| it.abs() > 1.0) {
        Err("the fit does not hold for so large a stake")
    } else {
        Ok(fitted)
    }
}

/// Ends a sentence about the margin.
fn and_win_chance(win_gain: &Estimate) -> String {
    let change = Unit::PERCENT.signed().estimate(win_gain);
    win_gain.mean.map_or(".".to_owned(), |_| format!(", and your chance to win by {change}."))
}

fn last_turn(situation: &Situation, win_gain: &Estimate) -> String {
    let shared = match (situation.sharers, situation.tiles_left) {
        (0, _) => "",
        (_, 0) => " Rivals on the field would score the sheep too.",
        _ => " Rivals on the field would score the sheep too. This assumes that none herds later.",
    };
    format!(
        "{}. This is your last turn, and a flock left standing scores nothing: growing changes \
         your final margin by {} points{}{shared}",
        if situation.stake() > 0.0 { "Herd" } else { "Herd or grow" },
        Unit::POINTS.signed().number(-situation.stake()),
        and_win_chance(win_gain),
    )
}

fn headline(gain: &Estimate, win_gain: &Estimate) -> String {
    let grows = advice(gain) == "grow";
    let doubt = if gain.excludes(0.0) { "" } else { ", but it is too close to call" };
    let contrary = match grows {
        true if win_gain.is_below(0.0) => " If only winning counts, herd.",
        false if win_gain.is_above(0.0) => " If only winning counts, grow.",
        _ => "",
    };
    format!(
        "{}{doubt}. Growing instead of herding changes your final margin by {} points{}{contrary}",
        if grows { "Grow" } else { "Herd" },
        points(gain),
        and_win_chance(win_gain),
    )
}
