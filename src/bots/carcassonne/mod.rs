//! The evaluation of Carcassonne: the points that each seat can expect of a position.
//!
//! - Each open cell has a chance of being filled, from the unseen tiles that fit it and those that
//!   would also close its city or road. A feature's chance is the product over the cells it faces.
//! - A tile changes what fits beside it. That is how the bot blocks, and avoids blocking itself.
//! - A meeple in hand has a price, which rises as they run out and falls as the game does.
//! - A field is worth its finished cities, its open ones by their chances, and some growth.
//! - A flock is worth its sheep and geese times the chance of getting to herd it.
//!
//! Little of the survey can be kept from turn to turn, since every chance changes with each tile
//! drawn. Forks and searches also need a rating to follow from the position alone.
//!
//! Shortcuts do not pay. Rating only the three likeliest cells saves an eighth of the time and
//! costs 7 points. Placing the figure that was best when the placement was rated saves 6% and costs
//! 2.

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
mod trial;
mod weights;

use expansions::{Chances, ExpansionWeights, Expectations, Opening, Placement, Scene};
use flock_rule::{FlockRule, Style};
use flocks::Flocks;
use laying::Laying;
pub(crate) use odds::closes;
use picking::Picking;
use spot::Spot;
use survey::Survey;
use weights::Weights;

use super::learned::Learned;
use super::{Describer, Evaluated, Evaluation, Evaluator, LEARNED, NewEvaluation, Rated};
use crate::carcassonne::figures::FigureKind;
use crate::carcassonne::state::Step;
use crate::carcassonne::{Carcassonne, Move, State};
use crate::game::{BySeat, Game, Seat};
use crate::grid::{Placements, Slot};
use crate::input::{InputError, Setting, Settings};

impl Evaluated for Carcassonne {
    type Style = Style;

    const EVALUATIONS: &[(&str, NewEvaluation<Self>)] = &[
        ("heuristic", || Box::new(AllWeights::default())),
        (LEARNED, || Box::new(Learned::<Self>::default())),
    ];

    fn describer(&self) -> Box<dyn Describer<Self>> {
        Box::new(learned::Inputs::new(self))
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
    /// Whether the survey is of the position in hand, and not only its prices.
    is_surveyed: bool,
    expectations: Expectations,
    /// Scratch space. `spots` is by slot.
    spots: Vec<Spot>,
    laying: Laying,
    picking: Picking,
    moves: Vec<Move>,
    /// The same for the expansions.
    scene: Scene,
    chances: Chances,
    placements: Vec<Placement>,
    bridged: Vec<Rated<(Slot, u8)>>,
    openings: Vec<Rated<Opening>>,
    work: u64,
}

impl Heuristic {
    fn new(game: &Carcassonne, weights: &AllWeights, style: &Style) -> Self {
        let (_, for_expansions) = weights;
        Self {
            style: style.without_values(),
            weighs_flocks: style.flock == FlockRule::Value,
            survey: Box::new(Survey::new(game, weights, style.avoid)),
            flocks: Flocks::default(),
            is_surveyed: false,
            expectations: Expectations::new(game, for_expansions),
            spots: vec![Spot::default(); Slot::COUNT],
            laying: Laying::default(),
            picking: Picking::default(),
            moves: Vec::new(),
            scene: Scene::default(),
            chances: Chances::default(),
            placements: Vec::new(),
            bridged: Vec::new(),
            openings: Vec::new(),
            work: 0,
        }
    }

    /// Of so many passes over the board, each of which also has a fixed cost.
    fn count_work(&mut self, state: &State, passes: u64) {
        self.work += passes * (state.laid.len() as u64 + 40);
    }

    fn rate_laying(&mut self, game: &Carcassonne, state: &State, rated: &mut Vec<Rated<Move>>) {
        self.look_at_all(game, state);
        if !game.deck.is_expanded {
            return self.rate_all(game, state, &state.placements, rated);
        }
        let plain = game.cpu.run(
            #[inline(always)]
            |_| {
                self.look_for_chances(game, state);
                let has_bridges = state.players[state.turn.seat].bridges > 0;
                if has_bridges { Some(Self::unbridged(game, state)) } else { None }
            },
        );
        self.rate_all(game, state, plain.as_ref().unwrap_or(&state.placements), rated);
        if let Some(plain) = &plain {
            self.rate_bridged(game, state, plain);
        }
        game.cpu.run(
            #[inline(always)]
            |_| self.add_offers(game, state, rated),
        );
    }

    fn rate_all(
        &mut self,
        game: &Carcassonne,
        state: &State,
        placements: &Placements,
        rated: &mut Vec<Rated<Move>>,
    ) {
        if game.marks.has_own() {
            game.cpu.run(
                #[inline(always)]
                |_| self.rate_placements::<true>(game, state, placements, rated),
            );
        } else {
            game.cpu.run(
                #[inline(always)]
                |_| self.rate_placements::<false>(game, state, placements, rated),
            );
        }
    }

    /// Takes in the moment of the game, but not the board.
    #[inline(always)]
    fn take_prices(&mut self, game: &Carcassonne, state: &State) {
        self.is_surveyed = false;
        self.survey.update_prices(game, state);
        if state.turn.step == Step::Dragon || state.holds(state.turn.seat, FigureKind::Shepherd) {
            self.flocks.update(game, state, &self.style);
        }
    }

    fn look_at_all(&mut self, game: &Carcassonne, state: &State) {
        if game.marks.has_own() {
            self.look_at::<true>(game, state);
        } else {
            self.look_at::<false>(game, state);
        }
    }

    /// Values all that is on the board.
    fn look_at<const MARKED: bool>(&mut self, game: &Carcassonne, state: &State) {
        self.count_work(state, 3);
        self.is_surveyed = true;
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
            Step::Lay => self.rate_laying(game, state, rated),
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
                    self.rate_actions(game, state, rated);
                }
            }
            Step::Pick => self.rate_picks(game, state, rated, &mut |_, _| {}),
            Step::Portal => self.rate_destinations(game, state, rated),
            Step::Dragon => self.rate_dragon_steps(game, state, rated),
            Step::Ransom | Step::Bridge | Step::Capture | Step::Exchange | Step::Castle => {
                self.take_prices(game, state);
                self.rate_actions(game, state, rated);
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
        self.look_at_all(game, state);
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
