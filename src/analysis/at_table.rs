//! Grow or herd, from what a player can count at the table.

use serde_json::{Value, json};

use super::question::{USUAL_OPEN_SIDES, must_herd_if_enclosed};
use super::{Question, advice, scope};
use crate::analysis::flocks::flocks_score_nothing;
use crate::bots::flock_rule::{Case, Model, Situation};
use crate::carcassonne::Carcassonne;
use crate::game::Configurable;
use crate::input::InputError;
use crate::input::settings::Whole;
use crate::stats::Estimate;
use crate::words::Unit;

/// A gain of fewer points is too close to call, however narrow its interval: two fits differ by more.
pub(super) const TOSS_UP: f64 = 0.25;

const ENCLOSED: &str = "Herd. An enclosed field leaves no choice.";
const NO_DIFFERENCE: &str =
    "The choice makes no difference: under these rules a flock scores nothing.";
const OTHER_GAME: &str =
    " That is from a fit to other tiles or rules, and may be wrong by far more than its interval.";

pub(crate) struct TableAdvice {
    /// The answer in three lines, and in full.
    pub(crate) lines: Vec<String>,
    pub(crate) answer: Vec<String>,
    pub(crate) summary: Value,
    pub(crate) caveats: Vec<String>,
    pub(crate) warnings: Vec<String>,
}

impl Question {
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
        let players = situation.players;
        let turns = situation.turns_left();
        let unsaid =
            unsaid.into_iter().filter(|&(applies, _)| applies).map(|(_, words)| words.to_owned());
        [format!("{players} players, so your turns after this one number {turns}")]
            .into_iter()
            .chain(unsaid)
            .collect()
    }

    /// Those of the assumptions that matter most.
    fn briefly_assumed(&self, situation: &Situation) -> String {
        let unsaid = [
            (true, format!("{} players", situation.players)),
            (self.geese.is_none(), "no geese".to_owned()),
            (self.shared_tokens.is_none(), "no rival on the field".to_owned()),
            (self.open_sides.is_none(), format!("{USUAL_OPEN_SIDES} open sides")),
        ];
        let unsaid: Vec<_> =
            unsaid.into_iter().filter(|&(applies, _)| applies).map(|(_, words)| words).collect();
        format!("Assumed: {}.", unsaid.join(", "))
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

    /// No token may be drawn, so growing has no gain and there is no chance of a wolf.
    fn without_a_choice(&self, game: &Carcassonne, situation: &Situation) -> TableAdvice {
        let points = situation.flock.points();
        let lines = vec![
            ENCLOSED.to_owned(),
            format!("Herding scores {points} now, and no token is drawn."),
            self.briefly_assumed(situation),
        ];
        let summary = json!({
            "advice": "herd",
            "gain": Estimate::NONE,
            "wolf_chance": 0.0,
            "win_gain": Estimate::NONE,
            "rule_says": "herd",
            "exact": {"points": points, "lone_gain": null},
            "assumed": self.assumptions(situation),
            "ignored": [],
        });
        let answer = lines.clone();
        TableAdvice { lines, answer, summary, caveats: game.caveats(), warnings: Vec::new() }
    }

    pub(crate) fn answer(
        &self,
        game: &Carcassonne,
        model: &Model,
    ) -> Result<TableAdvice, InputError> {
        if self.tokens.is_none() || self.tiles_left.is_none() {
            return Err(InputError::new("give --tokens and --tiles-left, or a record file"));
        }
        let situation = self.counted(game)?.situation;
        let lead = self.lead.as_ref().map_or(Ok(0), |lead| lead.read(&Whole(-10_000..=10_000)))?;
        if situation.open_sides == 0 && must_herd_if_enclosed(game) {
            return Ok(self.without_a_choice(game, &situation));
        }
        let flock = situation.flock;
        let assumed = self.assumptions(&situation);
        let is_other_game = scope::is_fitted_game(game, model) == Some(false);
        let supported = supported_win_gain(model.win_gain(&situation), lead, is_other_game);
        let fitted = model.gain(&situation);
        let win_gain = supported.unwrap_or(Estimate::NONE);
        let lone_gain = flock.worth_of_growing() - flock.points();
        let wolf = Unit::PERCENT.number(flock.wolf_chance());
        let stake = flock.points();
        let odds = format!("Exact: the wolf chance is {wolf}, and herding scores {stake}.");
        // What the reader of even the shortest answer must know.
        let mut cautions = String::new();
        let (gain, mut first, exact, margin_is_fitted) = if flocks_score_nothing(game) {
            (Estimate::exact(0.0), NO_DIFFERENCE.to_owned(), odds, false)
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
            cautions += sharers_too(&situation);
            (gain, last_turn(&situation, &win_gain), odds, false)
        } else {
            let exact = format!(
                "{odds} If the flock were yours alone and could always be extended at no cost, \
                 growing would gain {}.",
                Unit::POINTS.signed().number(lone_gain),
            );
            let doubt = if is_other_game { OTHER_GAME } else { "" };
            cautions += &format!("{doubt}{}", self.hinge(model, &situation));
            (fitted, headline(&fitted, &win_gain), exact, true)
        };
        cautions.insert_str(0, for_the_win(&gain, &win_gain));
        if lead != 0 {
            cautions +=
                &format!(" Your lead of {lead:+} is ignored: this advice plays for margin.");
        }
        first += &cautions;
        let lines = vec![
            if flocks_score_nothing(game) {
                NO_DIFFERENCE.to_owned()
            } else {
                verdict(&situation, &gain)
            },
            format!("Herding scores {stake} now, and the chance of drawing a wolf is {wolf}."),
            self.briefly_assumed(&situation) + &cautions,
        ];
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
        let rule = model.rule.under(&game.rules);
        let case = Case::of(&situation);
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
        let ignored: Vec<_> = (lead != 0).then_some("lead").into_iter().collect();
        let summary = json!({
            "advice": advice(&gain),
            "gain": gain,
            "wolf_chance": flock.wolf_chance(),
            "win_gain": win_gain,
            "rule_says": by_rule,
            "exact": {"points": flock.points(), "lone_gain": lone_gain},
            "assumed": assumed,
            "ignored": ignored,
        });
        let warnings = scope::warnings(game, model, &situation);
        Ok(TableAdvice { lines, answer, summary, caveats: game.caveats(), warnings })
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
    } else if [fitted.mean, fitted.low, fitted.high].iter().flatten().any(|gain| gain.abs() > 1.0) {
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

fn sharers_too(situation: &Situation) -> &'static str {
    match (situation.sharers, situation.tiles_left) {
        (0, _) => "",
        (_, 0) => " Rivals on the field would score the sheep too.",
        _ => " Rivals on the field would score the sheep too. This assumes that none herds later.",
    }
}

fn last_choice(situation: &Situation) -> &'static str {
    if situation.stake() > 0.0 { "Herd" } else { "Herd or grow" }
}

fn last_turn(situation: &Situation, win_gain: &Estimate) -> String {
    format!(
        "{}. This is your last turn, and a flock left standing scores nothing: growing changes \
         your final margin by {} points{}",
        last_choice(situation),
        Unit::POINTS.signed().number(-situation.stake()),
        and_win_chance(win_gain),
    )
}

fn for_the_win(gain: &Estimate, win_gain: &Estimate) -> &'static str {
    let grows = advice(gain) == "grow";
    if grows && win_gain.is_below(0.0) {
        " If only winning counts, herd."
    } else if !grows && win_gain.is_above(0.0) {
        " If only winning counts, grow."
    } else {
        ""
    }
}

fn choice(gain: &Estimate) -> String {
    let is_clear = gain.excludes(0.0) && gain.mean.is_some_and(|mean| mean.abs() >= TOSS_UP);
    let doubt = if is_clear { "" } else { ", but it is too close to call" };
    format!("{}{doubt}.", if advice(gain) == "grow" { "Grow" } else { "Herd" })
}

fn headline(gain: &Estimate, win_gain: &Estimate) -> String {
    format!(
        "{} Growing instead of herding changes your final margin by {} points{}",
        choice(gain),
        Unit::POINTS.signed().estimate(gain),
        and_win_chance(win_gain),
    )
}

/// The answer in one line.
fn verdict(situation: &Situation, gain: &Estimate) -> String {
    if situation.is_last_chance() {
        let choice = last_choice(situation);
        return format!(
            "{choice}. This is your last turn, and a flock left standing scores nothing."
        );
    }
    let (other, lead) = if advice(gain) == "grow" {
        ("herding", *gain)
    } else {
        ("growing", gain.map(|gain| -gain))
    };
    format!("{} It beats {other} by {} points.", choice(gain), Unit::POINTS.estimate(&lead))
}
