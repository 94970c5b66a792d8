//! The choices around a flock: placing the shepherd late, joining a rival, enclosing the field.

use super::forks::{Gained, Gains};
use super::study::{Bot, Flock};
use crate::analysis::flocks::{FIGURES, SHEEP, TURNS};
use crate::arena::{
    Entrant, Halt, Luck, Outline, PlayDeal, Played, Stage, Table, WorkerContext, one_against_all,
};
use crate::bots::flock_rule::FlockRule;
use crate::bots::{Evaluator, Rated};
use crate::carcassonne::state::Step;
use crate::carcassonne::{Carcassonne, Move, State};
use crate::chance::Rng;
use crate::game::{Event, Game, Outcome, Seat};
use crate::stats::Confidence;

/// The places of the two bots.
const USUAL: Entrant = Entrant(0);
const NO_SHEPHERD: Entrant = Entrant(1);

/// A lead or a lag in sheep that sets one joined flock apart from the other.
const CLEARLY_MORE: u32 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Choice {
    Placing,
    Joining,
    Enclosing,
}

impl Choice {
    pub(crate) const ALL: [Self; 3] = [Self::Placing, Self::Joining, Self::Enclosing];

    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Placing => "placing",
            Self::Joining => "joining",
            Self::Enclosing => "enclosing",
        }
    }

    /// The name of each band: of own turns left, of the rival's sheep against one's own, or of sheep.
    fn bands(self) -> Vec<String> {
        let figure = match self {
            Self::Placing => &FIGURES[TURNS],
            Self::Joining => return ["fewer", "level", "more"].map(str::to_owned).into(),
            Self::Enclosing => &FIGURES[SHEEP],
        };
        (0..figure.bands.len()).map(|band| figure.band_name(band)).collect()
    }

    /// What stored blocks call a band.
    fn kind(self, band: &str) -> String {
        format!("{} {band}", self.key())
    }
}

pub(crate) struct ChoiceGains {
    pub(crate) deals: u64,
    /// Those that had a case, each with its name. The intervals all hold at once.
    pub(crate) bands: Vec<(Choice, String, Gained)>,
}

impl ChoiceGains {
    pub(super) fn new(played: &Played<Gains>) -> Self {
        let met = |level| {
            let mut bands = Vec::new();
            for choice in Choice::ALL {
                for band in choice.bands() {
                    let gain = played.tally.of(&choice.kind(&band), level);
                    bands.extend((gain.cases > 0).then_some((choice, band, gain)));
                }
            }
            bands
        };
        Self {
            deals: played.deals,
            bands: met(Confidence::among(2 * met(Confidence::SINGLE).len())),
        }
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

struct Worker<'a> {
    table: Table<'a, Carcassonne>,
    evaluator: Box<dyn Evaluator<Carcassonne>>,
    rated: Vec<Rated<Move>>,
}

impl Worker<'_> {
    /// Best first.
    fn ranked(&mut self, state: &State) -> impl Iterator<Item = Move> + Clone {
        self.evaluator.rate(self.table.game, state, &mut self.rated);
        Rated::best_first(&mut self.rated);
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
        let game = self.table.game;
        let seat = state.turn.seat;
        let field = state
            .field_of(seat)
            .filter(|field| !field.is_closed() && field.shepherds().len() == 1)?;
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
        Some(Opening {
            choice,
            band,
            taking,
            leaving: ranked.find(|&other| effect(other).is_none())?,
        })
    }

    /// Early chances to place are many and costly, so they are sampled, at one rate within a band.
    fn openings(&mut self, state: &State, rng: &mut Rng) -> [Option<Opening>; 2] {
        let sampled = rng.below(8) == 0;
        match state.turn.step {
            Step::Figure => {
                [self.placing(state).filter(|placing| sampled || placing.band < 3), None]
            }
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
        bot: Entrant,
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

    fn outline(&self) -> Outline {
        self.study.outline("choices", 8, &self.bots[..=USUAL.index()])
    }

    fn worker<'a>(&'a self, context: &'a WorkerContext) -> PlayDeal<'a, Gains> {
        let game = &self.study.game;
        let players = self.study.game.players();
        let table = Table::new(game, &self.bots, context);
        let evaluator = self.bots[USUAL.index()].evaluator(game);
        let mut worker = Worker { table, evaluator, rated: Vec::new() };
        Box::new(move |deal, output| {
            let luck = Luck::new(game, game.start(), deal.seed);
            let played = worker.table.play(&one_against_all(Seat::FIRST, USUAL, USUAL), &luck)?;
            let mut state = game.start().clone();
            let mut rng = deal.seed.named("choices").rng();
            let mut cases = Vec::new();
            for event in worker.table.events.clone() {
                for opening in worker.openings(&state, &mut rng).into_iter().flatten() {
                    let mut after = |first, bot| match event {
                        Event::Move(same) if (same, USUAL) == (first, bot) => Ok(played),
                        _ => worker.after(&state, first, bot, &luck),
                    };
                    let bot = if opening.choice == Choice::Placing { NO_SHEPHERD } else { USUAL };
                    let taken = after(opening.taking, USUAL)?;
                    let left = after(opening.leaving, bot)?;
                    let seat = state.turn.seat;
                    let margin =
                        taken.scaled_margin(seat, players) - left.scaled_margin(seat, players);
                    cases.push((
                        opening.choice.kind(&opening.choice.bands()[opening.band]),
                        margin as f64 / (players - 1) as f64,
                        (taken.win_parts(seat) - left.win_parts(seat)) as f64 / Outcome::WIN as f64,
                    ));
                }
                event.apply(game, &mut state);
            }
            output.tally.add(cases);
            Ok(())
        })
    }
}

impl<'a> Choices<'a> {
    pub(super) fn new(study: &'a Flock, policy: FlockRule) -> Self {
        Self { study, bots: [study.bot_with("", policy), study.bot_without_shepherd()] }
    }
}
