//! Every decision of one turn of a recorded game, with its moves ranked.

use std::path::Path;

use serde_json::{Value, json};

use super::race::{Race, SLIGHT};
use super::{advice, points};
use crate::arena::{RunError, Runner};
use crate::bots::flock_rule::Situation;
use crate::bots::{BotSpec, Profile};
use crate::carcassonne::state::Step;
use crate::carcassonne::{Carcassonne, Move};
use crate::game::Configurable;
use crate::game::notation::{Decision, Ending, Notation, RecordFile};
use crate::input::InputError;
use crate::studies::findings::{Findings, Table, Unit, grouped, row};

/// The moves of a decision that a table shows, apart from the one played.
const SHOWN: usize = 8;

/// One turn of a record.
pub(crate) struct Position {
    game: Carcassonne,
    turn: usize,
    decisions: Vec<Decision<Carcassonne>>,
    /// Plays every seat of the rollouts.
    bot: [Profile<Carcassonne>; 1],
}

impl Position {
    /// `index` and `turn` count from 1. Without `turn`, it is the last that the record has.
    pub(crate) fn read(
        path: &Path,
        index: usize,
        turn: Option<usize>,
        bot: &BotSpec,
    ) -> Result<Self, InputError> {
        let mut file = RecordFile::open(path)?;
        let line = file.game(index)?;
        let read = || {
            let faulty = |fault: crate::game::notation::Fault| InputError::new(fault.to_string());
            let record = line.record().map_err(faulty)?;
            let game: Carcassonne = record.heading.build(file.folder())?;
            let replay = record.replay(&game, Ending::Anywhere).map_err(faulty)?;
            let turn = turn.unwrap_or(replay.turns().max(1));
            let decisions = replay.decisions(&game, turn)?;
            if decisions.is_empty() {
                return Err(InputError::new(format!("turn {turn} has no decision")));
            }
            Ok((game, turn, decisions))
        };
        let (game, turn, decisions) = read().map_err(|fault| fault.at(&line.place))?;
        Ok(Self { game, turn, decisions, bot: [Profile::new(bot)?] })
    }

    /// `budget` is the most rollouts for each decision.
    pub(crate) fn advise(&self, budget: u64, runner: &Runner) -> Result<Findings, RunError> {
        let mut findings = Findings { caveats: self.game.caveats(), ..Findings::default() };
        let seat = self.decisions[0].state.turn.seat.index() + 1;
        findings.summary = json!({"turn": self.turn, "seat": seat});
        let mut entries = Vec::new();
        for decision in &self.decisions {
            let race = Race::run(&self.game, &self.bot, &decision.state, budget, runner)?;
            entries.push(self.report(decision, &race, &mut findings));
            if race.partial {
                findings.partial = true;
                break;
            }
        }
        findings.summary["decisions"] = entries.into();
        findings.answer.push(format!(
            "This is turn {}, of seat {seat}. Each decision starts from the moves that the record \
             made before it. Its moves were played to the end by {} on the same shuffles, and the \
             intervals (95%) hold for all of them at once.",
            self.turn, self.bot[0].name
        ));
        Ok(findings)
    }

    /// Adds a sentence and a table, and returns the decision's entry in the summary.
    fn report(
        &self,
        decision: &Decision<Carcassonne>,
        race: &Race<'_>,
        findings: &mut Findings,
    ) -> Value {
        let (state, best) = (&decision.state, race.best());
        let (key, title) = match state.turn.step {
            Step::Lay => {
                ("placement", format!("Placement of {}", self.game.tile_id(state.turn.drawn)))
            }
            Step::Flock => ("flock", "Flock".to_owned()),
            _ => ("figure", "Figure".to_owned()),
        };
        let place = |choice| race.moves.iter().position(|&other| other == choice);
        if let Some((grow, herd)) = place(Move::Grow).zip(place(Move::Herd)) {
            let gain = race.margin(grow, herd);
            findings.summary["advice"] = json!(advice(&gain));
            findings.summary["gain"] = json!(gain);
            findings.summary["wolf_chance"] =
                json!(Situation::of_mover(&self.game, state).flock.wolf_chance());
        }
        let mut order: Vec<usize> = (0..race.moves.len()).collect();
        let lead = |at: usize| race.margin(at, best).mean.unwrap_or(0.0);
        order.sort_by(|&a, &b| (b == best).cmp(&(a == best)).then(lead(b).total_cmp(&lead(a))));
        let (words, played) = (
            |at: usize| self.game.move_words(state, race.moves[at]),
            decision.played.and_then(place),
        );
        let certainty = match order.iter().filter(|&&at| race.is_running(at)).count() - 1 {
            _ if order.len() == 1 => "It is the only move.".to_owned(),
            0 => "It beats every other move.".to_owned(),
            _ if race.is_sure() => format!("No other move is more than {SLIGHT} points better."),
            close => format!(
                "After {} rollouts each, it cannot be told from {close} of the others.",
                grouped(race.rollouts(best))
            ),
        };
        let record = match played {
            Some(at) if at == best => " The record made this move.".to_owned(),
            Some(at) => format!(
                " The record's move, {}, compares at {} points.",
                words(at),
                points(&race.margin(at, best))
            ),
            None => String::new(),
        };
        findings.answer.push(format!("{title}: {}. {certainty}{record}", words(best)));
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
            Table::new(key, format!("{title}: {} moves, against the first", order.len()))
                .count("rank", "Rank")
                .text("move", "Move")
                .estimate("margin", "Margin", Unit::POINTS.signed())
                .estimate("win_chance", "Change in win chance", Unit::PERCENT.signed())
                .count("rollouts", "Rollouts")
                .rows(rows),
        );
        let moves = order.iter().map(|&at| {
            json!({
                "move": self.game.move_json(state, race.moves[at]),
                "margin": race.margin(at, best),
                "win_chance": race.win_chance(at, best),
                "rollouts": race.rollouts(at),
                "played": played == Some(at),
            })
        });
        json!({"decision": key, "sure": race.is_sure(), "moves": moves.collect::<Vec<_>>()})
    }
}
