//! The points that each seat can expect of the expansions. They need no survey of the board.
//! Networks take them as inputs, so only their weights may change.

use super::ExpansionWeights;
use super::guesses::{best_in_fief, stake};
use super::points::{Point, Reaches};
use crate::carcassonne::deck::TileBits;
use crate::carcassonne::expansions::castles::Castle;
use crate::carcassonne::figures::{Figure, FigureKind, Place};
use crate::carcassonne::rules::MAX_DRAGON_STEPS;
use crate::carcassonne::state::Player;
use crate::carcassonne::tiles::Mark;
use crate::carcassonne::{Carcassonne, State};
use crate::game::{BySeat, Game, Seat};

/// What the points are expected of.
#[derive(Clone, Copy)]
enum Term {
    MeeplesInHand,
    BuilderInHand,
    PigInHand,
    BarnInHand,
    Floors,
    Bridges,
    Castles,
    PrisonersHeld,
    PrisonersLost,
    Goods,
    Builder,
    SecondTile,
    Fairy,
    Dragon,
    Towers,
    Circus,
    Acrobats,
    Ringmaster,
    Fiefs,
}

/// One seat's points by [`Term`].
#[derive(Clone, Copy, Default)]
pub(crate) struct Terms(pub(crate) [f32; Term::Fiefs as usize + 1]);

impl Terms {
    pub(crate) fn total(&self) -> f32 {
        self.0.iter().sum()
    }

    fn add(&mut self, term: Term, points: f32) {
        self.0[term as usize] += points;
    }
}

/// How far the game has gone.
#[derive(Clone, Copy, Default)]
pub(crate) struct Moment {
    /// For each seat.
    pub(crate) turns: f32,
    /// From 1 with a full base pile down to 0 with none.
    pub(crate) early: f32,
    /// Near 1 until the last few turns.
    pub(crate) time: f32,
}

impl Moment {
    #[inline(always)]
    pub(crate) fn of(game: &Carcassonne, state: &State) -> Self {
        let left = state.tiles_left() as f32;
        let turns = left / game.players() as f32;
        Self { turns, early: (left / 70.0).min(1.0), time: turns / (turns + 2.0) }
    }
}

/// Something of which a player has a few, to use up.
#[derive(Clone, Copy)]
pub(super) enum Stock {
    Floors,
    Bridges,
    Castles,
}

impl Stock {
    fn count(self, player: &Player) -> u8 {
        [player.floors, player.bridges, player.castles][self as usize]
    }
}

const IN_HAND: [(Term, FigureKind); 5] = [
    (Term::MeeplesInHand, FigureKind::BigMeeple),
    (Term::MeeplesInHand, FigureKind::Ringmaster),
    (Term::BuilderInHand, FigureKind::Builder),
    (Term::PigInHand, FigureKind::Pig),
    (Term::BarnInHand, FigureKind::Barn),
];
const STOCKS: [(Term, Stock); 3] = [
    (Term::Floors, Stock::Floors),
    (Term::Bridges, Stock::Bridges),
    (Term::Castles, Stock::Castles),
];

/// A walk is the less likely to reach a figure, by this factor for each step.
pub(crate) const FURTHER: f32 = 0.6;

pub(crate) struct Expectations {
    pub(super) weights: ExpansionWeights,
    /// The tiles of the pile with each of these marks.
    dragons: TileBits,
    volcanoes: TileBits,
    /// The symbols of each kind of goods in the deck.
    pub(super) goods: [f32; Mark::GOODS.len()],
    /// Whether the players start with anything in hand that an expansion brings.
    has_supplies: bool,
    /// Those that could grow in the last position, if anyone had a floor.
    pub(crate) towers: Reaches,
    /// By the steps to a figure, the chance that a walk takes it.
    meals: [f32; MAX_DRAGON_STEPS as usize + 2],
}

impl Expectations {
    pub(crate) fn new(game: &Carcassonne, weights: &ExpansionWeights) -> Self {
        let with = |mark| {
            let mut tiles = TileBits::EMPTY;
            for (kind, _) in game.deck.kinds().filter(|(_, kind)| kind.tile.shape.marks.has(mark)) {
                game.deck.copies_of(kind).for_each(|copy| _ = tiles.insert(copy));
            }
            tiles
        };
        let goods = Mark::GOODS.map(|(_, mark)| with(mark).len() as f32);
        let first = &game.start().players[Seat::FIRST];
        let has_figures = IN_HAND.iter().any(|&(_, kind)| first.supply[kind] > 0);
        let has_stock = STOCKS.iter().any(|(_, stock)| stock.count(first) > 0);
        Self {
            weights: weights.clone(),
            dragons: with(Mark::Dragon),
            volcanoes: with(Mark::Volcano),
            goods,
            has_supplies: has_figures || has_stock,
            towers: Reaches::default(),
            meals: std::array::from_fn(|steps| {
                let chance = (1..steps).fold(weights.dragon_threat, |chance, _| chance * FURTHER);
                if steps <= game.rules.dragon_steps.into() { chance } else { 0.0 }
            }),
        }
    }

    /// For a state between two tiles of an unfinished game.
    #[inline(always)]
    pub(crate) fn of(&mut self, game: &Carcassonne, state: &State) -> BySeat<Terms> {
        let mut terms = BySeat::<Terms>::default();
        let moment = Moment::of(game, state);
        for seat in Seat::all(game.players()) {
            self.add_hand(state, seat, moment, &mut terms[seat]);
        }
        for prisoner in &state.expanded.prisoners {
            terms[prisoner.holder]
                .add(Term::PrisonersHeld, self.weights.prisoner_held * moment.early);
            terms[prisoner.owner]
                .add(Term::PrisonersLost, self.weights.prisoner_lost * moment.early);
        }
        if state.turn.expanded.is_second_tile {
            terms[state.turn.owner].add(Term::SecondTile, self.weights.second_tile);
        }
        for figure in state.figures.iter() {
            self.add_figure(game, state, figure, moment, &mut terms[figure.seat]);
        }
        self.add_goods(game, state, &mut terms);
        self.add_towers(game, state, moment, &mut terms);
        if state.expanded.dragon.is_some() {
            let walks_first = self.walks_first(game, state);
            let losses = self.losses_to_a_walk(game, state);
            Seat::all(game.players())
                .for_each(|seat| terms[seat].add(Term::Dragon, -walks_first * losses[seat]));
        }
        terms
    }

    /// The chance that the dragon walks from where it is, before a volcano takes it away.
    #[inline(always)]
    pub(crate) fn walks_first(&self, game: &Carcassonne, state: &State) -> f32 {
        let to_come = game.tiles_to_come(state);
        let [dragons, volcanoes] =
            [&self.dragons, &self.volcanoes].map(|marked| marked.common(&to_come).len() as f32);
        dragons / (dragons + volcanoes + 1.0)
    }

    /// The chance that a walk takes a figure so many steps away.
    #[inline(always)]
    pub(super) fn chance_of_a_meal(&self, steps: i16) -> f32 {
        self.meals[(steps as usize).min(self.meals.len() - 1)]
    }

    /// Early, what a figure in hand is worth beyond an ordinary meeple.
    #[inline(always)]
    pub(super) fn in_hand(&self, kind: FigureKind) -> f32 {
        let weights = &self.weights;
        match kind {
            FigureKind::BigMeeple => weights.big_meeple_in_hand,
            FigureKind::Ringmaster => weights.ringmaster_in_hand,
            FigureKind::Builder => weights.builder_in_hand,
            FigureKind::Pig => weights.pig_in_hand,
            FigureKind::Barn => weights.barn_in_hand,
            FigureKind::Meeple | FigureKind::Abbot | FigureKind::Shepherd => 0.0,
        }
    }

    /// The chances to use one come every so many turns, and each further one waits longer.
    #[inline(always)]
    fn stock(&self, stock: Stock, count: u8, moment: Moment) -> f32 {
        if count == 0 {
            return 0.0;
        }
        let (worth, every) = match stock {
            Stock::Floors => (self.weights.floor_in_hand, 3.0),
            Stock::Bridges => (self.weights.bridge_in_hand, 6.0),
            Stock::Castles => (self.weights.castle_in_hand, 10.0),
        };
        let count = f32::from(count);
        let chances = moment.turns / every;
        2.0 * worth * count * chances / (count + chances)
    }

    /// What a player gives up with one of a stock.
    pub(super) fn spending(&self, player: &Player, stock: Stock, moment: Moment) -> f32 {
        let count = stock.count(player);
        self.stock(stock, count, moment) - self.stock(stock, count.saturating_sub(1), moment)
    }

    #[inline(always)]
    fn add_hand(&self, state: &State, seat: Seat, moment: Moment, terms: &mut Terms) {
        if !self.has_supplies {
            return;
        }
        let player = &state.players[seat];
        for (term, kind) in IN_HAND {
            terms.add(term, f32::from(player.supply[kind]) * self.in_hand(kind) * moment.early);
        }
        for (term, stock) in STOCKS {
            terms.add(term, self.stock(stock, stock.count(player), moment));
        }
    }

    /// What the expansions hold out for a figure, which may be only considered.
    pub(super) fn of_figure(
        &self,
        game: &Carcassonne,
        state: &State,
        figure: &Figure,
        moment: Moment,
    ) -> f32 {
        let mut terms = Terms::default();
        self.add_figure(game, state, figure, moment, &mut terms);
        terms.total()
    }

    /// What the fairy holds out for a figure, apart from keeping the dragon off.
    #[inline(always)]
    pub(super) fn fairy(&self, game: &Carcassonne, figure: &Figure, moment: Moment) -> f32 {
        let turns = self.weights.fairy_turns.min(moment.turns.floor());
        let stays = self.weights.fairy_stays.max(1.0 - moment.turns / 2.0);
        let stays = stays * f32::from(is_on_feature(figure));
        turns * game.rules.fairy_points as f32 + stays * game.rules.fairy_bonus as f32
    }

    /// What the big top holds out for each meeple around it.
    #[inline(always)]
    pub(super) fn circus(&self, state: &State) -> f32 {
        let animals = state.expanded.animals;
        self.weights.circus_stays * animals.sheep() as f32 / animals.len().max(1) as f32
    }

    /// That of a builder on a feature with so many open `ends`.
    #[inline(always)]
    pub(super) fn builder(&self, ends: u32, moment: Moment) -> f32 {
        let ends = ends as f32;
        let tiles = self.weights.builder_tiles * ends / (ends + 1.0) * moment.time;
        tiles * self.weights.second_tile
    }

    /// That of the knight in a castle.
    pub(super) fn fief(
        &self,
        game: &Carcassonne,
        state: &State,
        castle: &Castle,
        moment: Moment,
    ) -> f32 {
        let weights = &self.weights;
        let best = weights.castle_share * best_in_fief(game, state, castle);
        let points = moment.time * best.max(weights.castle_points * moment.time);
        points + weights.castle_return * moment.early
    }

    #[inline(always)]
    fn add_figure(
        &self,
        game: &Carcassonne,
        state: &State,
        figure: &Figure,
        moment: Moment,
        terms: &mut Terms,
    ) {
        let weights = &self.weights;
        let rules = &game.rules;
        if figure.has_fairy {
            terms.add(Term::Fairy, self.fairy(game, figure, moment));
        }
        if state.expanded.big_top.is_some() && game.watches_circus(state, figure) {
            terms.add(Term::Circus, self.circus(state));
        }
        if figure.kind == FigureKind::Ringmaster && is_on_feature(figure) {
            terms.add(Term::Ringmaster, game.ringmaster_bonus(state, figure) as f32);
        }
        if figure.kind == FigureKind::Builder
            && let Some(segment) = figure.segment()
        {
            terms.add(Term::Builder, self.builder(state.features.get(segment).open_ends(), moment));
        }
        if let Place::Acrobats(cell) = figure.place {
            let pyramid = state.expanded.pyramids.iter().find(|pyramid| pyramid.cell == cell);
            let height =
                f32::from(pyramid.map_or(0, |pyramid| pyramid.acrobats)) / f32::from(rules.pyramid);
            let back = weights.acrobat_return * height * moment.early;
            terms.add(Term::Acrobats, rules.acrobat_points as f32 + back);
        }
        if let Some(castle) = state.castle_of(figure) {
            terms.add(Term::Fiefs, self.fief(game, state, castle, moment));
        }
    }

    #[inline(always)]
    fn add_goods(&self, game: &Carcassonne, state: &State, terms: &mut BySeat<Terms>) {
        for kind in (0..self.goods.len()).filter(|&kind| self.goods[kind] > 0.0) {
            for seat in Seat::all(game.players()) {
                terms[seat].add(Term::Goods, self.goods(game, state, (seat, kind), 0.0));
            }
        }
    }

    #[inline(always)]
    fn add_towers(
        &mut self,
        game: &Carcassonne,
        state: &State,
        moment: Moment,
        terms: &mut BySeat<Terms>,
    ) {
        let floors: u8 = Seat::all(game.players()).map(|seat| state.players[seat].floors).sum();
        self.towers.clear();
        if floors == 0 {
            return;
        }
        for tower in state.expanded.towers.iter().filter(|tower| !tower.is_occupied) {
            self.towers.push(Point::of(tower.cell), tower.height.into());
        }
        for figure in state.figures.iter() {
            let is_reached = self.towers.floors_to(Point::of(state.cell_of(figure))) <= 1;
            if is_reached && figure.can_be_captured() && floors > state.players[figure.seat].floors
            {
                let loss = stake(game, state, figure) * moment.turns.min(1.0);
                terms[figure.seat].add(Term::Towers, -self.weights.tower_threat * loss);
            }
        }
    }

    /// What each seat can expect to lose if the dragon sets out from where it is.
    #[inline(always)]
    fn losses_to_a_walk(&self, game: &Carcassonne, state: &State) -> BySeat<f32> {
        let mut losses = BySeat::<f32>::default();
        let Some(dragon) = state.expanded.dragon else { return losses };
        for figure in state.figures.iter().filter(|figure| figure.is_prey()) {
            let cell = state.cell_of(figure);
            let chance = self.chance_of_a_meal(Point::of(dragon).steps_to(Point::of(cell)));
            if chance > 0.0 && state.expanded.fairy != Some(cell) {
                losses[figure.seat] += chance * stake(game, state, figure);
            }
        }
        losses
    }
}

#[inline(always)]
fn is_on_feature(figure: &Figure) -> bool {
    figure.claim().is_some() || figure.monk().is_some()
}
