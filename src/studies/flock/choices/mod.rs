//! The choices around a flock: placing the shepherd late, joining a rival, enclosing the field.

mod finder;

pub(super) use finder::Finder;
use finder::Opening;

use super::forks::{Forker, Gained, Gains, Group, Sample};
use super::lengths::Lengths;
use super::study::{Bot, Flock};
use crate::analysis::flocks::{FIGURES, SHEEP, TURNS};
use crate::arena::{
    Entrant, Halt, Luck, Outline, PlayDeal, Played, Stage, Table, WorkerContext, one_against_all,
};
use crate::bots::flock_rule::FlockRule;
use crate::bots::search::Prospects;
use crate::carcassonne::{Carcassonne, Move, State};
use crate::game::{Game, Seat};
use crate::stats::Confidence;

/// The places of the two bots.
const USUAL: Entrant = Entrant(0);
const NO_SHEPHERD: Entrant = Entrant(1);

/// Early chances to place are many and costly, so from this band on only one in so many is forked.
const EARLY_BAND: usize = 3;
const EARLY_ONE_IN: u32 = 8;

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

    /// `None` for placing: no forecast knows what it costs never to place again.
    fn group(self) -> Option<Group> {
        match self {
            Self::Placing => None,
            Self::Joining => Some(Group::Joining),
            Self::Enclosing => Some(Group::Enclosing),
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
    pub(super) fn new(played: &Played<Gains>, lengths: &Lengths) -> Self {
        let met = |level| {
            let mut bands = Vec::new();
            for choice in Choice::ALL {
                let bias = choice.group().and_then(|group| lengths.bias(group));
                for band in choice.bands() {
                    let gain = played.tally.of(&choice.kind(&band), level).allowing_for(bias);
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

pub(super) struct Choices<'a> {
    study: &'a Flock,
    lengths: &'a Lengths,
    bots: [Bot; 2],
}

impl<'a> Choices<'a> {
    pub(super) fn new(study: &'a Flock, lengths: &'a Lengths, policy: FlockRule) -> Self {
        Self { study, lengths, bots: [study.bot_with("", policy), study.bot_without_shepherd()] }
    }
}

/// The end of the game in which the mover makes `first` and then plays on as `bot`.
fn after(
    table: &mut Table<'_, Carcassonne>,
    state: &State,
    first: Move,
    bot: Entrant,
    luck: &Luck<Carcassonne>,
) -> Result<Sample, Halt> {
    let seat = state.turn.seat;
    table.state.as_mut().clone_from(state);
    table.game.play(&mut table.state, first);
    let outcome = table.play_on(&one_against_all(seat, bot, USUAL), luck)?;
    let end = Prospects::at_the_end(&outcome, table.game.players());
    Ok(Sample {
        margin: end.margins[seat].into(),
        win_chance: end.wins[seat].into(),
        is_short: false,
    })
}

impl Stage for Choices<'_> {
    type Tally = Gains;

    fn outline(&self) -> Outline {
        let mut outline = self.study.outline("choices", 8, &self.bots[..=USUAL.index()]);
        outline.inputs += &self.lengths.fingerprint();
        outline
    }

    fn worker<'a>(&'a self, context: &'a WorkerContext) -> PlayDeal<'a, Gains> {
        let study = self.study;
        let game = &study.game;
        let usual = &self.bots[USUAL.index()];
        let mut table = Table::new(game, &self.bots, context);
        let mut finder = Finder::new(game, usual);
        let mut forker =
            Forker::new(game, [usual, &study.forecaster], study.odds(0), &context.stop);
        Box::new(move |deal, output| {
            let luck = Luck::new(game, game.start(), deal.seed);
            table.play(&one_against_all(Seat::FIRST, USUAL, USUAL), &luck)?;
            let mut state = game.start().clone();
            let mut rng = deal.seed.named("choices").rng();
            let mut cases = Vec::new();
            for event in table.events.clone() {
                let is_sampled = rng.below(EARLY_ONE_IN) == 0;
                let placing = finder.placing(&state);
                let placing = placing.filter(|placing| is_sampled || placing.band < EARLY_BAND);
                for opening in finder.layings(&state).chain(placing) {
                    let Opening { choice, band, taking, leaving } = opening;
                    let gain = if let Some((group, parting)) = opening.fork() {
                        forker.mean(&state, parting, self.lengths.rung(group), rng.seed(), 1)?
                    } else {
                        let taken = after(&mut table, &state, taking, USUAL, &luck)?;
                        taken.plus(-1.0, after(&mut table, &state, leaving, NO_SHEPHERD, &luck)?)
                    };
                    cases.push((choice.kind(&choice.bands()[band]), gain));
                }
                event.apply(game, &mut state);
            }
            output.tally.add(cases);
            Ok(())
        })
    }
}
