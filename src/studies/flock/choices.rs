//! The choices around a flock: placing the shepherd late, joining a rival, enclosing the field.

use serde_json::json;

use super::duels::one_against_all;
use super::forks::Gains;
use super::map::{FIGURES, SHEEP, TURNS};
use super::study::{Bot, Flock};
use crate::arena::{DealId, Halt, Luck, Output, Played, Stage, Table, WorkerContext};
use crate::bots::flock_rule::FlockRule;
use crate::bots::{Evaluator, Rated};
use crate::carcassonne::state::Step;
use crate::carcassonne::{Carcassonne, Move, State};
use crate::chance::Rng;
use crate::game::{Event, Game, Outcome, Seat};
use crate::report::findings::{self, Axis, Chart, Findings, Plot, Series, row};
use crate::stats::Confidence;
use crate::words::{Unit, grouped};

/// The places of the two bots.
const USUAL: usize = 0;
const NO_SHEPHERD: usize = 1;

/// A lead or a lag in sheep that sets one joined flock apart from the other.
const CLEARLY_MORE: u32 = 3;
const JOINED: [&str; 3] = ["rival has 3+ fewer", "within 2 sheep", "rival has 3+ more"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    Placing,
    Joining,
    Enclosing,
}

impl Choice {
    const ALL: [Self; 3] = [Self::Placing, Self::Joining, Self::Enclosing];

    /// Its key and what it compares.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Placing => ("placing", "Placing the shepherd now, against never again"),
            Self::Joining => {
                ("joining", "Joining a rival's flock, against the best other placement")
            }
            Self::Enclosing => {
                ("enclosing", "Enclosing your field, against the best other placement")
            }
        }
    }

    fn bands(self) -> Vec<String> {
        let of = |at: usize, noun: &str| {
            let figure = &FIGURES[at];
            (0..figure.bands.len())
                .map(|band| format!("{} {noun}", figure.band_name(band)))
                .collect()
        };
        match self {
            Self::Placing => of(TURNS, "turns left"),
            Self::Joining => JOINED.map(str::to_owned).to_vec(),
            Self::Enclosing => of(SHEEP, "sheep"),
        }
    }

    /// What stored blocks call a band.
    fn kind(self, band: usize) -> String {
        let band = match self {
            Self::Placing => FIGURES[TURNS].band_name(band),
            Self::Joining => ["fewer", "level", "more"][band].to_owned(),
            Self::Enclosing => FIGURES[SHEEP].band_name(band),
        };
        format!("{} {band}", self.words().0)
    }
}

/// The best move that makes a choice, and the best that does not.
struct Opening {
    choice: Choice,
    band: usize,
    taking: Move,
    leaving: Move,
}

pub(super) struct Choices<'a> {
    study: &'a Flock,
    bots: [Bot; 2],
}

pub(super) struct Worker<'a> {
    table: Table<'a, Carcassonne>,
    evaluator: Box<dyn Evaluator<Carcassonne>>,
    rated: Vec<Rated<Move>>,
}

impl Worker<'_> {
    /// Best first.
    fn ranked(&mut self, state: &State) -> impl Iterator<Item = Move> + Clone {
        self.evaluator.rate(self.table.game, state, &mut self.rated);
        self.rated.sort_by(|a, b| b.gain.total_cmp(&a.gain));
        self.rated.iter().map(|rated| rated.choice)
    }

    fn placing(&mut self, state: &State) -> Option<Opening> {
        let turns = state.tiles_left() / self.table.game.players();
        let is_shepherd = |choice: &Move| matches!(choice, Move::Shepherd(_));
        let mut ranked = self.ranked(state);
        Some(Opening {
            choice: Choice::Placing,
            band: FIGURES[TURNS].band(turns as i32),
            taking: ranked.clone().find(is_shepherd)?,
            leaving: ranked.find(|choice| !is_shepherd(choice))?,
        })
    }

    /// For a flock that is alone on an open field.
    fn laying(&mut self, state: &State, choice: Choice) -> Option<Opening> {
        let (game, seat) = (self.table.game, state.turn.seat);
        let field =
            state.field_of(seat).filter(|it| !it.is_closed() && it.shepherds().len() == 1)?;
        let own = state.sheep_on(field);
        let effect = |placement| {
            let mut after = state.clone();
            game.play(&mut after, placement);
            match after.field_of(seat).filter(|field| !field.is_closed()) {
                None => Some((Choice::Enclosing, FIGURES[SHEEP].band(own as i32))),
                Some(field) if field.shepherds().len() > 1 => {
                    let theirs = after.sheep_on(field) - own;
                    let steps = [theirs + CLEARLY_MORE > own, theirs >= own + CLEARLY_MORE];
                    Some((Choice::Joining, steps.map(usize::from).iter().sum()))
                }
                Some(_) => None,
            }
        };
        let mut ranked = self.ranked(state);
        let (taking, band) = ranked.clone().find_map(|placement| {
            effect(placement)
                .filter(|effect| effect.0 == choice)
                .map(|effect| (placement, effect.1))
        })?;
        Some(Opening { choice, band, taking, leaving: ranked.find(|&it| effect(it).is_none())? })
    }

    /// Early chances to place are many and costly, so they are sampled, at one rate within a band.
    fn openings(&mut self, state: &State, rng: &mut Rng) -> [Option<Opening>; 2] {
        let sampled = rng.below(8) == 0;
        match state.turn.step {
            Step::Figure => [self.placing(state).filter(|it| sampled || it.band < 3), None],
            Step::Lay => {
                [self.laying(state, Choice::Joining), self.laying(state, Choice::Enclosing)]
            }
            _ => [None, None],
        }
    }

    /// The game after the mover makes `first` and then plays on as `bot`.
    fn after(
        &mut self,
        state: &State,
        first: Move,
        bot: usize,
        luck: &Luck<Carcassonne>,
    ) -> Result<Outcome, Halt> {
        let table = &mut self.table;
        table.state.as_mut().clone_from(state);
        table.game.play(&mut table.state, first);
        table.play_on(&one_against_all(state.turn.seat, bot, USUAL), luck)
    }
}

impl Stage for Choices<'_> {
    type Tally = Gains;
    type Worker<'a>
        = Worker<'a>
    where
        Self: 'a;

    fn name(&self) -> String {
        "choices".to_owned()
    }

    fn deals(&self) -> u64 {
        self.study.deals
    }

    fn block_deals(&self) -> u64 {
        self.study.block_deals(8)
    }

    fn inputs(&self) -> String {
        self.bots[USUAL].fingerprint()
    }

    fn worker<'a>(&'a self, context: &'a WorkerContext) -> Worker<'a> {
        let game = &self.study.game;
        let (table, evaluator) =
            (Table::new(game, &self.bots, context), self.bots[USUAL].evaluator(game));
        Worker { table, evaluator, rated: Vec::new() }
    }

    fn play(
        &self,
        worker: &mut Worker<'_>,
        deal: DealId,
        output: &mut Output<Gains>,
    ) -> Result<(), Halt> {
        let (game, players) = (&self.study.game, self.study.game.players());
        let luck = Luck::new(game, game.start(), deal.seed);
        let played = worker.table.play(&one_against_all(Seat::FIRST, USUAL, USUAL), &luck)?;
        let (mut state, mut rng) = (game.start().clone(), deal.seed.named("choices").rng());
        let mut cases = Vec::new();
        for event in worker.table.events.clone() {
            for opening in worker.openings(&state, &mut rng).into_iter().flatten() {
                let mut after = |first, bot| match event {
                    Event::Move(same) if (same, USUAL) == (first, bot) => Ok(played),
                    _ => worker.after(&state, first, bot, &luck),
                };
                let bot = if opening.choice == Choice::Placing { NO_SHEPHERD } else { USUAL };
                let (taken, left) = (after(opening.taking, USUAL)?, after(opening.leaving, bot)?);
                let seat = state.turn.seat;
                let margin = taken.scaled_margin(seat, players) - left.scaled_margin(seat, players);
                cases.push((
                    opening.choice.kind(opening.band),
                    margin as f64 / (players - 1) as f64,
                    (taken.win_parts(seat) - left.win_parts(seat)) as f64 / Outcome::WIN as f64,
                ));
            }
            event.apply(game, &mut state);
        }
        output.tally.add(cases);
        Ok(())
    }
}

impl<'a> Choices<'a> {
    pub(super) fn new(study: &'a Flock, policy: FlockRule) -> Self {
        Self { study, bots: [study.bot_with("", policy), study.bot_without_shepherd()] }
    }

    pub(super) fn report(played: &Played<Gains>, findings: &mut Findings) {
        let bands = Choice::ALL.into_iter().flat_map(|choice| {
            let gain = move |(band, name)| (choice, name, played.tally.of(&choice.kind(band)));
            choice.bands().into_iter().enumerate().map(gain)
        });
        let bands: Vec<_> = bands.filter(|(.., gain)| gain.cases() > 0).collect();
        let level = Confidence::among(2 * bands.len());
        let note = format!(
            "From {} deals. The intervals hold for all choices at once.",
            grouped(played.deals)
        );
        let entries = bands.iter().map(|(choice, band, gain)| {
            let (margin, win_chance) = (gain.margin(level), gain.win_chance(level));
            json!({"choice": choice.words().0, "when": band, "cases": gain.cases(), "margin": margin, "win_chance": win_chance})
        });
        findings.summary["choices"] = entries.collect();
        findings.tables.push(
            findings::Table::new("choices", "What the choices around a flock gain")
                .note(format!("{}. {note}", Choice::ALL.map(|choice| choice.words().1).join(". ")))
                .text("choice", "Choice")
                .text("when", "When")
                .count("cases", "Cases")
                .estimate("margin", "Margin", Unit::POINTS.signed())
                .estimate("win_chance", "Win chance", Unit::PERCENT.signed())
                .rows(bands.iter().map(|(choice, band, gain)| {
                    row![
                        choice.words().0,
                        band,
                        gain.cases(),
                        gain.margin(level),
                        gain.win_chance(level)
                    ]
                })),
        );
        let shown: Vec<_> = bands.iter().filter(|(.., gain)| gain.has_enough_deals()).collect();
        for bands in shown.chunk_by(|a, b| a.0 == b.0) {
            let labels = bands.iter().map(|(_, band, _)| band.clone()).collect();
            let series = vec![Series::new("", bands.iter().map(|(.., gain)| gain.margin(level)))];
            let (key, title) = bands[0].0.words();
            let axis = Axis::new("Gain in final margin", Unit::POINTS.signed());
            let chart = Chart::new(key, title, axis, Plot::Intervals { labels, series });
            findings.charts.push(chart.reference(0.0, "no gain").note(&note));
        }
        findings.partial |= played.partial;
    }
}
