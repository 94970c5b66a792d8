//! Grow or herd, from what a player can count at the table.

use serde_json::{Value, json};

use super::question::must_herd_if_enclosed;
use super::{Question, advice, scope};
use crate::analysis::flocks::{FIGURES, OPEN_SIDES, flocks_score_nothing};
use crate::bots::flock_rule::{Case, Model, Policy, Situation};
use crate::carcassonne::Carcassonne;
use crate::game::Configurable;
use crate::input::InputError;
use crate::stats::Estimate;
use crate::words::Unit;

/// A gain of fewer points is too close to call, however narrow its interval: two fits differ by more.
pub(super) const TOSS_UP: f64 = 0.25;

const ENCLOSED: &str = "Herd. An enclosed field leaves no choice.";
const NO_DIFFERENCE: &str =
    "The choice makes no difference: under these rules a flock scores nothing.";
const UNMEASURED: &str = "Not measured: bots that play this game meet too few such choices.";

pub(crate) struct TableAdvice {
    /// The answer in three lines, and in full.
    pub(crate) lines: Vec<String>,
    pub(crate) answer: Vec<String>,
    pub(crate) summary: Value,
    pub(crate) caveats: Vec<String>,
    pub(crate) warnings: Vec<String>,
}

impl Question {
    /// Whether the tokens on other fields may belong to more rivals than the one that is assumed.
    fn has_uncounted_flocks(&self, situation: &Situation) -> bool {
        self.others.is_some() && self.other_flocks.is_none() && situation.waiting > 0
    }

    fn assumptions(&self, situation: &Situation) -> Vec<String> {
        let usual_sides = format!("a field with {} open sides", situation.open_sides);
        let unsaid = [
            (self.geese.is_none(), "no geese"),
            (self.shared_tokens.is_none(), "no rival on the field"),
            (self.shared_tokens.is_some() && self.sharers.is_none(), "one rival on the field"),
            (self.others.is_none(), "no flock on another field"),
            (self.has_uncounted_flocks(situation), "one flock on another field"),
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
            (self.others.is_none() && situation.waiting > 0, "no other flock".to_owned()),
            (self.has_uncounted_flocks(situation), "one other flock".to_owned()),
            (self.lead.is_none(), "level scores".to_owned()),
            (self.open_sides.is_none(), format!("{} open sides", situation.open_sides)),
        ];
        let unsaid: Vec<_> =
            unsaid.into_iter().filter(|&(applies, _)| applies).map(|(_, words)| words).collect();
        format!("Assumed: {}.", unsaid.join(", "))
    }

    /// Says so if the advice turns on the open sides or the other flocks, and they were not given.
    fn hinge(&self, model: &Model, situation: &Situation) -> String {
        const WIDE_OPEN: u32 = 16;
        let at = |open_sides| advice(&model.gain(&Situation { open_sides, ..*situation }));
        let usual = situation.open_sides;
        let narrowest = model.seen.get(FIGURES[OPEN_SIDES].key).map_or(1, |seen| seen[0].max(1));
        let differs = |&sides: &u32| self.open_sides.is_none() && at(sides) != at(usual);
        let fewer =
            (narrowest.unsigned_abs()..usual).rfind(differs).map(|sides| (sides, "or fewer"));
        let more = (usual..=WIDE_OPEN).find(differs).map(|sides| (sides, "or more"));
        let sentence = |(sides, beyond)| {
            format!(" With --open-sides {sides} {beyond}, it would lean to {}.", at(sides))
        };
        let mut sentences: String = fewer.into_iter().chain(more).map(sentence).collect();
        let all_out = advice(&model.gain(&Situation { waiting: 0, ..*situation }));
        if self.other_flocks.is_none() && all_out != at(usual) {
            let flag = if self.others.is_none() { "--others" } else { "--other-flocks" };
            sentences +=
                &format!(" If every rival's shepherd is out ({flag}), it would lean to {all_out}.");
        }
        sentences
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

    /// Only the odds of the next draw are known.
    fn unmeasured(&self, game: &Carcassonne, model: &Model, situation: &Situation) -> TableAdvice {
        let flock = situation.flock;
        let points = flock.points();
        let draw = Estimate::new(Policy::base(situation), f64::NAN, f64::NAN);
        let wolf = Unit::PERCENT.number(flock.wolf_chance());
        let lines = vec![
            format!("{UNMEASURED} The odds of one more draw alone say {}.", advice(&draw)),
            format!("Herding scores {points} now, and the chance of drawing a wolf is {wolf}."),
            self.briefly_assumed(situation),
        ];
        let summary = json!({
            "advice": advice(&draw),
            "gain": Estimate::NONE,
            "wolf_chance": flock.wolf_chance(),
            "win_gain": Estimate::NONE,
            "rule_says": null,
            "exact": {"points": points, "lone_gain": flock.worth_of_growing() - points},
            "assumed": self.assumptions(situation),
            "ignored": [],
        });
        let answer = lines.clone();
        let warnings = scope::unknown_tiles(game, model).into_iter().collect();
        TableAdvice { lines, answer, summary, caveats: game.caveats(), warnings }
    }

    pub(crate) fn answer(
        &self,
        game: &Carcassonne,
        model: &Model,
    ) -> Result<TableAdvice, InputError> {
        let situation = self.counted(game, model)?.situation;
        if situation.open_sides == 0 && must_herd_if_enclosed(game) {
            return Ok(self.without_a_choice(game, &situation));
        }
        let flock = situation.flock;
        let assumed = self.assumptions(&situation);
        let fitted = model.gain(&situation);
        let win_gain = if flocks_score_nothing(game) {
            Estimate::exact(0.0)
        } else {
            within_limits(model.win_gain(&situation))
        };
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
        } else if fitted.reach().is_none() {
            return Ok(self.unmeasured(game, model, &situation));
        } else {
            let exact = format!(
                "{odds} If the flock were yours alone and could always be extended at no cost, \
                 growing would gain {}. The advice also counts what else happens in real games.",
                Unit::POINTS.signed().number(lone_gain),
            );
            cautions += &self.hinge(model, &situation);
            (fitted, headline(&fitted, &win_gain), exact, true)
        };
        cautions.insert_str(0, for_the_win(&gain, &win_gain));
        first += &cautions;
        let lines = vec![
            if flocks_score_nothing(game) {
                NO_DIFFERENCE.to_owned()
            } else {
                verdict(&situation, &gain, &win_gain)
            },
            format!("Herding scores {stake} now, and the chance of drawing a wolf is {wolf}."),
            self.briefly_assumed(&situation) + &cautions,
        ];
        if win_gain.mean.is_none() {
            first += " No change in win chance is given: the fit does not reach this position.";
        }
        let what_is_fitted = match (margin_is_fitted, win_gain.reach() > Some(0.0)) {
            (true, true) => Some("the changes in margin and win chance"),
            (true, false) => Some("the change in margin"),
            (false, true) => Some("the change in win chance"),
            (false, false) => None,
        };
        let source = what_is_fitted
            .map_or(String::new(), |what| format!("Fitted: {what}, {} ", scope::source(model)));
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
        let summary = json!({
            "advice": advice(&gain),
            "gain": gain,
            "wolf_chance": flock.wolf_chance(),
            "win_gain": win_gain,
            "rule_says": by_rule,
            "exact": {"points": flock.points(), "lone_gain": lone_gain},
            "assumed": assumed,
            "ignored": [],
        });
        let mut warnings = scope::warnings(game, model, &situation);
        warnings.retain(|_| what_is_fitted.is_some());
        Ok(TableAdvice { lines, answer, summary, caveats: game.caveats(), warnings })
    }
}

/// Nothing, if it has no interval or passes what a chance can change by.
fn within_limits(win_gain: Estimate) -> Estimate {
    let is_possible = |gain: &f64| gain.abs() <= 1.0;
    let holds = win_gain.reach().is_some()
        && [win_gain.mean, win_gain.low, win_gain.high].iter().flatten().all(is_possible);
    if holds { win_gain } else { Estimate::NONE }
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

fn is_clear(gain: &Estimate) -> bool {
    gain.excludes(0.0) && gain.mean.is_some_and(|mean| mean.abs() >= TOSS_UP)
}

fn choice(gain: &Estimate) -> String {
    let doubt = if is_clear(gain) { "" } else { ", but it is too close to call" };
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
fn verdict(situation: &Situation, gain: &Estimate, win_gain: &Estimate) -> String {
    let (other, sign) = if advice(gain) == "grow" { ("herding", 1.0) } else { ("growing", -1.0) };
    let [lead, wins] = [gain, win_gain].map(|gain| gain.map(|gain| sign * gain));
    let change = Unit::PERCENT.signed().estimate(&wins);
    let change = wins.mean.map(|_| format!("changes your chance to win by {change}"));
    if situation.is_last_chance() {
        let wins = change.map_or(String::new(), |change| format!(" Herding {change}."));
        let choice = last_choice(situation);
        return format!(
            "{choice}. This is your last turn, and a flock left standing scores nothing.{wins}"
        );
    }
    let wins = change.map_or(String::new(), |change| format!(", and {change}"));
    let verb = if is_clear(gain) { "beats" } else { "leads" };
    format!("{} It {verb} {other} by {} points{wins}.", choice(gain), Unit::POINTS.estimate(&lead))
}
