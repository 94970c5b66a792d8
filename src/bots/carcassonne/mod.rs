//! The evaluation of Carcassonne: the points that each seat can expect of a position.

mod branchless_vec;
mod expansions;
mod farm_joining;
mod field_borders;
#[deny(clippy::wildcard_enum_match_arm)]
mod figures;
pub(crate) mod flock_rule;
mod flocks;
#[cfg(test)]
mod house_rules_tests;
mod laying;
pub(super) mod learned;
mod marks;
mod monks;
mod odds;
mod picking;
mod prices;
mod prospect;
mod searched;
mod spot;
mod survey;
#[cfg(test)]
mod tests;
mod weights;

use std::sync::Arc;

use expansions::{ExpansionWeights, Expectations, Placement, Trials};
use flock_rule::{FlockRule, Style};
use flocks::Flocks;
use spot::Spot;
use survey::Survey;
use weights::Weights;

use super::learned::Learned;
use super::{Describer, Evaluated, Evaluation, Evaluator, LEARNED, NewEvaluation, Rated};
use crate::carcassonne::figures::FigureKind;
use crate::carcassonne::state::Step;
use crate::carcassonne::{Carcassonne, Move, State};
use crate::game::{BySeat, Game, Seat};
use crate::grid::Slot;
use crate::input::{InputError, Setting, Settings};
use crate::network::Network;

impl Evaluated for Carcassonne {
    type Style = Style;

    const EVALUATIONS: &[(&str, NewEvaluation<Self>)] = &[
        ("heuristic", || Box::new(AllWeights::default())),
        (LEARNED, || Box::new(Learned::<Self>::default())),
    ];

    fn describer(&self) -> Box<dyn Describer<Self>> {
        Box::new(learned::Inputs::new(self))
    }

    /// `carcassonne-2` was trained only with expansions, and without them `carcassonne-1` plays for it.
    fn playing_network<'a>(&self, named: &'a Arc<Network>) -> &'a Arc<Network> {
        let [plain, expanded] = learned::NETWORKS.each_ref().map(|shipped| &shipped.network);
        if named == expanded && !self.deck.is_expanded { plain } else { named }
    }

    fn uses_setting(&self, key: &str) -> bool {
        let is_weight = |weight: &Setting| weight.key == key;
        let is_for_expansions =
            || key == "avoid" || ExpansionWeights::default().list().iter().any(is_weight);
        if key == "own_marks" {
            return self.marks.has_own();
        }
        self.deck.is_expanded || !is_for_expansions()
    }

    fn follow_rules(&self, style: &mut Style, is_chosen: impl Fn(&str) -> bool) {
        style.follow_bag |= !is_chosen("flock") && !is_chosen("follow_bag");
        // As a plain threshold, so that bots that play alike have the same settings.
        if let FlockRule::At(sheep) = style.flock {
            style.flock = FlockRule::At(style.threshold(sheep, &self.rules) as u16);
        }
        style.follow_bag = false;
    }
}

/// The settings of the hand-written evaluation.
type AllWeights = (Weights, ExpansionWeights);

pub(crate) struct Heuristic {
    style: Style,
    /// Whether it lists both flock choices, for a search or a network to value.
    weighs_flocks: bool,
    survey: Box<Survey>,
    flocks: Flocks,
    /// Scratch space, by slot.
    spots: Vec<Spot>,
    /// With expansions: the placements that have been rated, and those that need a bridge.
    placements: Vec<Placement>,
    bridged: Vec<(Slot, u8)>,
    expectations: Expectations,
    trials: Trials,
    work: u64,
}

impl Heuristic {
    fn new(game: &Carcassonne, (weights, for_expansions): &AllWeights, style: &Style) -> Self {
        Self {
            style: style.without_values(),
            weighs_flocks: style.flock == FlockRule::Value,
            survey: Box::new(Survey::new(game, weights, style.avoid)),
            flocks: Flocks::default(),
            spots: vec![Spot::default(); Slot::COUNT],
            placements: Vec::new(),
            bridged: Vec::new(),
            expectations: Expectations::new(game, for_expansions),
            trials: Trials::default(),
            work: 0,
        }
    }

    /// Of so many passes over the board, each of which also has a fixed cost.
    fn count_work(&mut self, state: &State, passes: u64) {
        self.work += passes * (state.laid.len() as u64 + 40);
    }

    fn look_and_rate<const MARKED: bool>(
        &mut self,
        game: &Carcassonne,
        state: &State,
        rated: &mut Vec<Rated<Move>>,
    ) {
        self.look_at::<MARKED>(game, state);
        game.cpu.run(
            #[inline(always)]
            |_| self.rate_placements::<MARKED>(game, state, rated),
        );
    }

    /// Values all that is on the board.
    fn look_at<const MARKED: bool>(&mut self, game: &Carcassonne, state: &State) {
        self.count_work(state, 3);
        game.cpu.run(
            #[inline(always)]
            |_| {
                self.survey.update::<MARKED>(game, state);
                self.flocks.update(game, state, &self.style);
                self.flocks.add_standing(game, state, &mut self.survey);
            },
        );
    }
}

impl Evaluation<Carcassonne> for AllWeights {
    fn evaluator(&self, game: &Carcassonne, style: &Style) -> Box<dyn Evaluator<Carcassonne>> {
        marks::as_seen_by(style, game, |game| Box::new(Heuristic::new(game, self, style)))
    }

    fn check(&self, style: &Style) -> Result<(), InputError> {
        let fault = "`flock = \"value\"` needs a network or a search to give the value; \
                     take the bot `learned` or `mcts`";
        if style.flock == FlockRule::Value { Err(InputError::new(fault)) } else { Ok(()) }
    }
}

impl Evaluator<Carcassonne> for Heuristic {
    fn rate(&mut self, game: &Carcassonne, state: &State, rated: &mut Vec<Rated<Move>>) {
        rated.clear();
        match state.turn.step {
            Step::Lay => {
                if game.marks.has_own() {
                    self.look_and_rate::<true>(game, state, rated);
                } else {
                    self.look_and_rate::<false>(game, state, rated);
                }
                if game.deck.is_expanded {
                    self.try_placements(game, state, rated);
                }
            }
            Step::Flock => {
                let herds = self.style.herds(game, state);
                let [choice, other] =
                    if herds { [Move::Herd, Move::Grow] } else { [Move::Grow, Move::Herd] };
                rated.push(Rated { choice, gain: 0.0 });
                if self.weighs_flocks {
                    rated.push(Rated { choice: other, gain: -self.style.stake(game, state) });
                }
            }
            Step::Figure => {
                game.cpu.run(
                    #[inline(always)]
                    |_| self.rate_figures(game, state, rated),
                );
                if game.deck.is_expanded {
                    self.try_actions(game, state, rated);
                }
            }
            Step::Pick => self.rate_picks(game, state, rated),
            Step::Portal => self.rate_destinations(game, state, rated),
            Step::Dragon => self.rate_dragon_steps(game, state, rated),
            Step::Ransom | Step::Bridge | Step::Capture | Step::Exchange | Step::Castle => {
                self.try_every_move(game, state, rated);
            }
            Step::DrawTile
            | Step::DrawToken
            | Step::Bury
            | Step::DrawAnimal
            | Step::DrawLastAnimal
            | Step::Over => {}
        }
    }

    fn work(&self) -> u64 {
        self.work
    }

    fn allows(&self, _state: &State, choice: Move) -> bool {
        let is_shunned = matches!(choice, Move::Shepherd(_)) && !self.style.shepherd;
        !(is_shunned || matches!(choice, Move::Grow | Move::Herd) || self.style.avoid.has(choice))
    }

    fn forecast(&mut self, game: &Carcassonne, state: &State) -> BySeat<f32> {
        if game.marks.has_own() {
            self.look_at::<true>(game, state);
        } else {
            self.look_at::<false>(game, state);
        }
        let prices = &self.survey.prices;
        let mut forecast = self.survey.expected;
        for seat in Seat::all(game.players()) {
            let in_hand = prices.in_hand(state, seat);
            let meeples: f32 = (0..in_hand).map(|others| prices.meeple(others)).sum();
            let is_away = game.deck.abbots && !state.holds(seat, FigureKind::Abbot);
            let abbot = if is_away { 0.0 } else { prices.abbot() };
            let flock = state.field_of(seat).map(|field| self.flocks.expected(prices, field, seat));
            forecast[seat] += state.score(seat) as f32
                + meeples
                + abbot
                + flock.unwrap_or(self.flocks.at_home(prices));
        }
        if game.deck.is_expanded {
            let terms = self.expectations.of(game, state);
            Seat::all(game.players()).for_each(|seat| forecast[seat] += terms[seat].total());
        }
        forecast
    }
}
