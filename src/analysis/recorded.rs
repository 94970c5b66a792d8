//! Every decision of one turn of a recorded game, with its moves ranked.

use std::path::Path;

use serde_json::{Value, json};

use super::race::Race;
use super::review::Reviewed;
use super::{Advice, Advised, points};
use crate::arena::{RunError, Runner};
use crate::bots::{BotSpec, Profile};
use crate::game::notation::{Decision, Ending, Fault, Record, RecordFile};
use crate::game::{Next, Seat};
use crate::games::{GameKind, with_game};
use crate::input::{Assignment, InputError};
use crate::report::findings::{Findings, Table, row};
use crate::stats::Estimate;
use crate::words::{Unit, grouped};

/// The moves of a decision that a table shows, apart from the one played.
pub(super) const SHOWN: usize = 8;

/// Which turn of a record file to advise on, and how. What is `None` takes the game's default.
pub(crate) struct Request {
    /// Both count from 1.
    pub(crate) index: usize,
    pub(crate) turn: Option<usize>,
    pub(crate) bot: Option<BotSpec>,
    /// The most for each decision.
    pub(crate) rollouts: Option<u64>,
    /// The review's short search, in place of rollouts.
    pub(crate) quick: bool,
}

impl Request {
    pub(crate) fn advise(&self, path: &Path, runner: &Runner) -> Result<Advice, RunError> {
        let mut file = RecordFile::open(path)?;
        let line = file.game(self.index)?;
        let record = line.record().map_err(|fault| faulty(fault).at(&line.place))?;
        let game = Assignment::new("game", record.heading.game.as_str(), &line.place.to_string());
        with_game!(game.read(&GameKind::NAMES)?, G => {
            let turn = self.find::<G>(&record, file.folder());
            let (game, turn, decisions) = turn.map_err(|fault| fault.at(&line.place))?;
            let position = Position { game, turn, decisions };
            if self.quick {
                return Ok(position.advise_quickly()?);
            }
            let bot = self.bot.clone().map_or_else(|| BotSpec::parse(G::BOT, Path::new("")), Ok)?;
            let (bot, budget) = ([Profile::new(&bot)?], self.rollouts.unwrap_or(G::ROLLOUTS));
            position.advise(&bot, budget, runner)
        })
    }

    fn find<G: Advised>(
        &self,
        record: &Record,
        folder: &Path,
    ) -> Result<(G, usize, Vec<Decision<G>>), InputError> {
        let game: G = record.heading.build(folder)?;
        let replay = record.replay(&game, Ending::Anywhere).map_err(faulty)?;
        let (turn, decisions) = game.decisions(replay, self.turn)?;
        if decisions.is_empty() {
            return Err(InputError::new(format!("turn {turn} has no decision")));
        }
        Ok((game, turn, decisions))
    }
}

fn faulty(fault: Fault) -> InputError {
    InputError::new(fault.to_string())
}

/// One turn of a record.
pub(super) struct Position<G: Advised> {
    pub(super) game: G,
    pub(super) turn: usize,
    pub(super) decisions: Vec<Decision<G>>,
}

impl<G: Advised + Reviewed> Position<G> {
    pub(super) fn seat(&self, decision: &Decision<G>) -> Seat {
        match self.game.next(&decision.state) {
            Next::Move(seat) => seat,
            Next::Draw | Next::Over => unreachable!("a decision has a seat to move"),
        }
    }

    pub(super) fn view<'a>(&self, decision: &'a Decision<G>) -> G::View<'a> {
        self.game.view(&decision.state, self.seat(decision))
    }

    /// The decision's key in the summary, and its title.
    pub(super) fn heading(&self, decision: &Decision<G>) -> (String, String) {
        let (seat, (key, title)) = (self.seat(decision), self.game.heading(self.view(decision)));
        match seat == self.seat(&self.decisions[0]) {
            true => (key, title),
            false => (key, format!("{title}, by seat {}", seat.index() + 1)),
        }
    }

    /// Before any decision is ranked.
    pub(super) fn no_advice_yet(&self, bot: &str) -> Advice {
        let seat = self.seat(&self.decisions[0]).index() + 1;
        let summary = json!({"turn": self.turn, "seat": seat, "bot": bot});
        let findings = Findings { caveats: self.game.caveats(), summary, ..Findings::default() };
        Advice { lines: Vec::new(), findings }
    }

    /// "This is turn 5, of seat 1".
    pub(super) fn standpoint(&self) -> String {
        let whose = self.game.standpoint(self.view(&self.decisions[0]));
        format!("This is turn {}, {whose}", self.turn)
    }

    /// `bot` plays every seat of the rollouts, of which each decision gets at most `budget`.
    fn advise(
        &self,
        bot: &[Profile<G>; 1],
        budget: u64,
        runner: &Runner,
    ) -> Result<Advice, RunError> {
        let (game, name) = (&self.game, &bot[0].name);
        let Advice { mut lines, mut findings } = self.no_advice_yet(name);
        let mut entries = Vec::new();
        for decision in &self.decisions {
            let (seat, view, mut moves) = (self.seat(decision), self.view(decision), Vec::new());
            game.moves(view, &mut moves);
            let legal = moves.len();
            game.shortlist(view, &mut moves, decision.played, &bot[0], budget);
            let race = Race::run(game, bot, (&decision.state, seat), moves, budget, runner)?;
            game.summarise(view, &race, &mut findings.summary);
            entries.push(self.report(decision, legal, &race, &mut findings));
            let (best, played) = (race.best(), decision.played);
            let played = race.moves.iter().position(|&choice| Some(choice) == played);
            let loss = played.filter(|&at| at != best).map(|at| race.margin(best, at));
            let words = game.plain_words(view, race.moves[best]);
            lines.push(self.line(decision, &words, race.is_sure(), loss));
            if race.partial {
                findings.partial = true;
                break;
            }
        }
        findings.summary["decisions"] = entries.into();
        let standpoint = self.standpoint();
        let how = if findings.partial {
            "interrupted".to_owned()
        } else {
            format!("played out by {name}")
        };
        lines.push(format!("{standpoint}, {how}. --verbose ranks the moves."));
        findings.answer.push(format!(
            "{standpoint}. Each decision starts from the moves that the record made before it. \
             Its moves were played to the end by {name} on the same shuffles, and the intervals \
             (95%) hold for all of them at once."
        ));
        findings.caveats.splice(..0, G::CAVEAT.map(str::to_owned));
        Ok(Advice { lines, findings })
    }

    /// A decision in one line. `loss` is that of the record's move, if it was another.
    pub(super) fn line(
        &self,
        decision: &Decision<G>,
        best: &str,
        is_sure: bool,
        loss: Option<Estimate>,
    ) -> String {
        let doubt = if is_sure { "" } else { " (a close call)" };
        let record = match (decision.played, loss) {
            (None, _) => String::new(),
            (Some(_), None) => ", as the record did".to_owned(),
            (Some(played), Some(loss)) => format!(
                ". The record's move, to {}, loses {} points",
                self.game.plain_words(self.view(decision), played),
                Unit::POINTS.decimals(1).estimate(&loss)
            ),
        };
        format!("{}: {best}{doubt}{record}.", self.heading(decision).1)
    }

    /// Adds a sentence and a table, and returns the decision's entry in the summary.
    fn report(
        &self,
        decision: &Decision<G>,
        legal: usize,
        race: &Race<'_, G>,
        findings: &mut Findings,
    ) -> Value {
        let (seat, best) = (self.seat(decision), race.best());
        let (view, (key, title)) = (self.view(decision), self.heading(decision));
        let place = |choice| race.moves.iter().position(|&other| other == choice);
        let mut order: Vec<usize> = (0..race.moves.len()).collect();
        let lead = |at: usize| race.margin(at, best).mean.unwrap_or(0.0);
        order.sort_by(|&a, &b| (b == best).cmp(&(a == best)).then(lead(b).total_cmp(&lead(a))));
        let (words, played) =
            (|at: usize| self.game.words(view, race.moves[at]), decision.played.and_then(place));
        let certainty = certainty(race, legal);
        let wins_more = |&&at: &&usize| race.win_chance(at, best).is_above(0.0);
        let for_the_win = order.iter().find(wins_more).map_or(String::new(), |&at| {
            let gain = Unit::PERCENT.signed().estimate(&race.win_chance(at, best));
            format!(" If only winning counts, {} does better, by {gain}.", words(at))
        });
        let record = match played {
            Some(at) if at == best => " The record made this move.".to_owned(),
            Some(at) => format!(
                " The record's move, {}, compares at {} points.",
                words(at),
                points(&race.margin(at, best))
            ),
            None => String::new(),
        };
        findings.answer.push(format!("{title}: {}. {certainty}{for_the_win}{record}", words(best)));
        let ranked = (1_usize..).zip(order.iter().copied());
        let rows =
            ranked.filter(|&(rank, at)| rank <= SHOWN || played == Some(at)).map(|(rank, at)| {
                let name = words(at) + if played == Some(at) { " (played)" } else { "" };
                row![
                    rank,
                    name,
                    race.margin(at, best),
                    race.win_chance(at, best),
                    race.rollouts(at)
                ]
            });
        findings.tables.push(
            Table::new(&key, format!("{title}: {} moves, against the first", order.len()))
                .count("rank", "Rank")
                .text("move", "Move")
                .estimate("margin", "Margin", Unit::POINTS.signed())
                .estimate("win_chance", "Change in win chance", Unit::PERCENT.signed())
                .count("rollouts", "Rollouts")
                .rows(rows),
        );
        let moves = order.iter().map(|&at| {
            json!({
                "move": self.game.move_json(view, race.moves[at]),
                "margin": race.margin(at, best),
                "win_chance": race.win_chance(at, best),
                "rollouts": race.rollouts(at),
                "played": played == Some(at),
            })
        });
        json!({
            "decision": key,
            "seat": seat.index() + 1,
            "sure": race.is_sure(),
            "legal": legal,
            "moves": moves.collect::<Vec<_>>(),
        })
    }
}

/// How far the best move of `race` stands out, among so many `legal` ones.
fn certainty<G: Advised>(race: &Race<'_, G>, legal: usize) -> String {
    let (best, raced) = (race.best(), race.moves.len());
    let close = Vec::from_iter((0..raced).filter(|&at| at != best && race.is_running(at)));
    let (other, shortlist) = match raced < legal {
        true => ("other move tried", format!(" Of {legal} legal moves, {raced} were tried.")),
        false => ("other move", String::new()),
    };
    let (rollouts, count) = (grouped(race.rollouts(best)), close.len());
    let verdict = match count {
        _ if legal == 1 => "It is the only move.".to_owned(),
        0 => format!("It beats every {other}."),
        _ if race.is_sure() => format!("No {other} is more than {} points better.", G::SLIGHT),
        _ if close.iter().all(|&at| race.margin(at, best).high.is_none()) => format!(
            "No {other} did better. Against {count} of them it came out the same way in all \
             {rollouts} rollouts, which gives no interval."
        ),
        _ => {
            format!("After {rollouts} rollouts each, it cannot be told from {count} of the others.")
        }
    };
    verdict + &shortlist
}
