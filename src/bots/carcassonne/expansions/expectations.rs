//! The points that each seat can expect of the expansions. They need no survey of the board, so
//! they are quick to compare across trials.

use arrayvec::ArrayVec;

use super::ExpansionWeights;
use crate::carcassonne::deck::TileBits;
use crate::carcassonne::expansions::castles::Castle;
use crate::carcassonne::figures::{Figure, FigureKind, Place};
use crate::carcassonne::marks::{Payee, Scored};
use crate::carcassonne::tally::Source;
use crate::carcassonne::tiles::{Mark, PartKind};
use crate::carcassonne::{Carcassonne, State};
use crate::game::{BySeat, Game, Seat};
use crate::grid::{Cell, MAX_TILES, Region, Segment};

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
#[derive(Clone, Copy)]
struct Moment {
    /// For each seat.
    turns: f32,
    /// From 1 with a full base pile down to 0 with none.
    early: f32,
    /// Near 1 until the last few turns.
    time: f32,
}

/// A walk is the less likely to reach a figure, by this factor for each step.
const FURTHER: f32 = 0.6;

pub(crate) struct Expectations {
    pub(super) weights: ExpansionWeights,
    /// The tiles of the pile with each of these marks.
    dragons: TileBits,
    volcanoes: TileBits,
    /// The symbols of each kind of goods in the deck.
    goods: [f32; Mark::GOODS.len()],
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
        Self {
            weights: weights.clone(),
            dragons: with(Mark::Dragon),
            volcanoes: with(Mark::Volcano),
            goods,
        }
    }

    /// For a state between two tiles of an unfinished game.
    pub(crate) fn of(&self, game: &Carcassonne, state: &State) -> BySeat<Terms> {
        let left = state.tiles_left() as f32;
        let mut terms = BySeat::<Terms>::default();
        let turns = left / game.players() as f32;
        let moment = Moment { turns, early: (left / 70.0).min(1.0), time: turns / (turns + 2.0) };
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
            let to_come = game.tiles_to_come(state);
            let [dragons, volcanoes] =
                [&self.dragons, &self.volcanoes].map(|marked| marked.common(&to_come).len() as f32);
            let walks_first = dragons / (dragons + volcanoes + 1.0);
            let losses = self.losses_to_a_walk(game, state);
            Seat::all(game.players())
                .for_each(|seat| terms[seat].add(Term::Dragon, -walks_first * losses[seat]));
        }
        terms
    }

    fn add_hand(&self, state: &State, seat: Seat, moment: Moment, terms: &mut Terms) {
        let weights = &self.weights;
        let player = &state.players[seat];
        let figures = [
            (Term::MeeplesInHand, FigureKind::BigMeeple, weights.big_meeple_in_hand),
            (Term::MeeplesInHand, FigureKind::Ringmaster, weights.ringmaster_in_hand),
            (Term::BuilderInHand, FigureKind::Builder, weights.builder_in_hand),
            (Term::PigInHand, FigureKind::Pig, weights.pig_in_hand),
            (Term::BarnInHand, FigureKind::Barn, weights.barn_in_hand),
        ];
        for (term, kind, worth) in figures {
            terms.add(term, f32::from(player.supply[kind]) * worth * moment.early);
        }
        // The chances to use one come every so many turns, and each further one waits longer.
        let stocks = [
            (Term::Floors, player.floors, weights.floor_in_hand, 3.0),
            (Term::Bridges, player.bridges, weights.bridge_in_hand, 6.0),
            (Term::Castles, player.castles, weights.castle_in_hand, 10.0),
        ];
        for (term, count, worth, every) in stocks.into_iter().filter(|stock| stock.1 > 0) {
            let count = f32::from(count);
            let chances = moment.turns / every;
            terms.add(term, 2.0 * worth * count * chances / (count + chances));
        }
    }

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
        let is_on_feature = figure.claim().is_some() || figure.monk().is_some();
        if figure.has_fairy {
            let turns = weights.fairy_turns.min(moment.turns.floor());
            let stays =
                weights.fairy_stays.max(1.0 - moment.turns / 2.0) * f32::from(is_on_feature);
            terms.add(
                Term::Fairy,
                turns * rules.fairy_points as f32 + stays * rules.fairy_bonus as f32,
            );
        }
        if state.expanded.big_top.is_some() && game.watches_circus(state, figure) {
            let animals = state.expanded.animals;
            terms.add(
                Term::Circus,
                weights.circus_stays * animals.sheep() as f32 / animals.len().max(1) as f32,
            );
        }
        if figure.kind == FigureKind::Ringmaster && is_on_feature {
            terms.add(Term::Ringmaster, game.ringmaster_bonus(state, figure) as f32);
        }
        if figure.kind == FigureKind::Builder
            && let Some(segment) = figure.segment()
        {
            let ends = state.features.get(segment).open_ends() as f32;
            let tiles = weights.builder_tiles * ends / (ends + 1.0) * moment.time;
            terms.add(Term::Builder, tiles * weights.second_tile);
        }
        if let Place::Acrobats(cell) = figure.place {
            let pyramid = state.expanded.pyramids.iter().find(|pyramid| pyramid.cell == cell);
            let height =
                f32::from(pyramid.map_or(0, |pyramid| pyramid.acrobats)) / f32::from(rules.pyramid);
            let back = weights.acrobat_return * height * moment.early;
            terms.add(Term::Acrobats, rules.acrobat_points as f32 + back);
        }
        if let Some(castle) = state.castle_of(figure) {
            let best = weights.castle_share * best_in_fief(game, state, castle);
            let points = moment.time * best.max(weights.castle_points * moment.time);
            terms.add(Term::Fiefs, points + weights.castle_return * moment.early);
        }
    }

    /// The chance of having the most rises with the lead, the faster the fewer are left to take.
    fn add_goods(&self, game: &Carcassonne, state: &State, terms: &mut BySeat<Terms>) {
        let seats = Seat::all(game.players());
        for (kind, all) in self.goods.into_iter().enumerate().filter(|(_, all)| *all > 0.0) {
            let taken = |seat: Seat| f32::from(state.players[seat].goods[kind]);
            let untaken = (all - seats.clone().map(taken).sum::<f32>()).max(0.0);
            let to_come = untaken * (state.tiles_left() as f32 / 50.0).min(0.8);
            for seat in seats.clone() {
                let rival =
                    seats.clone().filter(|&other| other != seat).map(taken).fold(0.0, f32::max);
                let lead = self.weights.goods_lead * (taken(seat) - rival);
                let chance = 0.5 + 0.5 * lead / (lead * lead + 4.0 * to_come + 0.1).sqrt();
                terms[seat].add(Term::Goods, chance * game.rules.goods_points as f32);
            }
        }
    }

    fn add_towers(
        &self,
        game: &Carcassonne,
        state: &State,
        moment: Moment,
        terms: &mut BySeat<Terms>,
    ) {
        let floors: u8 = Seat::all(game.players()).map(|seat| state.players[seat].floors).sum();
        if floors == 0 {
            return;
        }
        let open = state.expanded.towers.iter().filter(|tower| !tower.is_occupied);
        let reaches: ArrayVec<_, MAX_TILES> = open
            .map(|tower| (tower.cell.x(), tower.cell.y(), i32::from(tower.height) + 1))
            .collect();
        for figure in state.figures.iter().filter(|figure| figure.can_be_captured()) {
            let cell = state.cell_of(figure);
            let x = cell.x();
            let y = cell.y();
            let is_reached = |&(a, b, reach): &(i32, i32, i32)| {
                (a == x || b == y) && (a - x + b - y).abs() <= reach
            };
            if floors > state.players[figure.seat].floors && reaches.iter().any(is_reached) {
                let loss = stake(game, state, figure) * moment.turns.min(1.0);
                terms[figure.seat].add(Term::Towers, -self.weights.tower_threat * loss);
            }
        }
    }

    /// What each seat can expect to lose if the dragon sets out from where it is.
    pub(crate) fn losses_to_a_walk(&self, game: &Carcassonne, state: &State) -> BySeat<f32> {
        let mut losses = BySeat::<f32>::default();
        let Some(dragon) = state.expanded.dragon else { return losses };
        for figure in state.figures.iter().filter(|figure| figure.is_prey()) {
            let cell = state.cell_of(figure);
            let steps = (cell.x() - dragon.x()).abs() + (cell.y() - dragon.y()).abs();
            if steps <= game.rules.dragon_steps.into() && state.expanded.fairy != Some(cell) {
                let chance =
                    (1..steps).fold(self.weights.dragon_threat, |chance, _| chance * FURTHER);
                losses[figure.seat] += chance * stake(game, state, figure);
            }
        }
        losses
    }
}

/// A rough guess at the points that go with a figure if it is taken off the board.
fn stake(game: &Carcassonne, state: &State, figure: &Figure) -> f32 {
    let rules = &game.rules;
    if let Some(flock) =
        state.players[figure.seat].flock.filter(|_| figure.kind == FigureKind::Shepherd)
    {
        return (flock.tokens.sheep() as i32 * rules.sheep_points) as f32;
    }
    match figure.place {
        Place::Part { segment, kind } if figure.weight > 0 => {
            let feature = state.features.get(segment);
            let share = f32::from(figure.weight) / f32::from(feature.meeples(figure.seat));
            share
                * match kind {
                    PartKind::Field => {
                        rules.field_points as f32 * (1.0 + feature.segments().min(30) as f32 / 10.0)
                    }
                    PartKind::City | PartKind::Road => {
                        0.75 * finished_worth(game, state, segment, kind)
                    }
                }
        }
        Place::Cloister { missing, .. } => {
            ((9 - i32::from(missing) / 2) * rules.monastery_points) as f32
        }
        Place::Acrobats(_) => rules.acrobat_points as f32,
        Place::Part { .. } | Place::Tower(_) | Place::Castle(_) | Place::Corner(..) => 1.0,
    }
}

/// With one more tile, to finish it.
fn finished_worth(game: &Carcassonne, state: &State, segment: Segment, kind: PartKind) -> f32 {
    let feature = state.features.get(segment);
    let (source, tile, shield) = game.rates(kind, feature.is_raised(kind), true);
    let tiles = feature.segments() as i32 + 1;
    let small = i32::from(source == Source::CITIES && tiles == 2) * game.rules.small_city_extra();
    let usual = tiles * tile + feature.shields() as i32 * shield + small;
    if !game.marks.any_on_parts {
        return usual as f32;
    }
    let root = state.features.root(segment);
    let marks = game.reckon(state).worth(&Scored::feature(state, &root, kind), Payee::Scorers);
    (usual + marks.finished).max(0) as f32
}

/// The most that something unfinished in a castle's fief promises: the less, the more it lacks.
fn best_in_fief(game: &Carcassonne, state: &State, castle: &Castle) -> f32 {
    let fief = castle.cells[0].around().into_iter().chain([castle.cells[0]]);
    let of_tile = |cell: Cell| {
        let tile = state.tile_at(cell)?;
        let face = game.deck.face(tile.face);
        let mut best = 0.0_f32;
        for part in face.built_parts() {
            let segment = tile.first.part(part);
            let kind = face.kind(part);
            let ends = state.features.get(segment).open_ends() as f32;
            let sides = if kind == PartKind::City { ends / 2.0 } else { ends };
            if sides > 0.0 {
                best = best.max(finished_worth(game, state, segment, kind) * 3.0 / (2.0 + sides));
            }
        }
        if face.marks.has(Mark::Monastery)
            && let missing @ 1.. = state.empty_around(cell)
        {
            best = best
                .max((9 * game.rules.monastery_points) as f32 * 4.0 / (3.0 + f32::from(missing)));
        }
        Some(best)
    };
    fief.filter(|&cell| castle.has_in_fief(cell)).filter_map(of_tile).fold(0.0, f32::max)
}
