//! Rates the figures that may go on the tile just laid.

use std::hint::select_unpredictable;

use super::Heuristic;
use super::odds::{ANY, CERTAIN, CITY, terrain};
use super::survey::Survey;
use crate::bots::Rated;
use crate::carcassonne::face::Ports;
use crate::carcassonne::feature::Feature;
use crate::carcassonne::figures::FigureKind;
use crate::carcassonne::moves::Spot;
use crate::carcassonne::state::Laid;
use crate::carcassonne::tiles::PartKind;
use crate::carcassonne::{Carcassonne, Move, Part, State};
use crate::grid::{Segment, Side, SlotSet};

impl Heuristic {
    #[inline(always)]
    pub(super) fn rate_figures(
        &mut self,
        game: &Carcassonne,
        state: &State,
        rated: &mut Vec<Rated<Move>>,
    ) {
        // A figure changes only its own feature, so the rest of the board need not be valued.
        self.take_prices(game, state);
        let tile = state.target();
        for choice in state.turn.figures.iter() {
            let gain = self.rate_figure(game, state, tile, choice);
            rated.extend(gain.map(|gain| Rated { choice, gain }));
        }
    }

    /// The gain from a move on `tile`, unless the bot would never make it, or it is an action of
    /// an expansion.
    #[inline(always)]
    fn rate_figure(
        &mut self,
        game: &Carcassonne,
        state: &State,
        tile: Laid,
        choice: Move,
    ) -> Option<f32> {
        let Some((kind, spot)) = choice.placing() else {
            let recalling =
                (choice == Move::RecallAbbot).then(|| self.survey.recalling(game, state));
            return recalling.or((choice == Move::NoFigure).then_some(0.0));
        };
        let face = game.deck.face(tile.face);
        let Spot::Part(Part(part)) = spot else {
            return Some(self.survey.seating(
                game,
                state,
                tile.cell,
                face,
                kind == FigureKind::Abbot,
            ));
        };
        let root = state.features.root(tile.first.part(part));
        match kind {
            FigureKind::Meeple | FigureKind::BigMeeple | FigureKind::Ringmaster => {
                let is_big = kind == FigureKind::BigMeeple;
                self.survey.prices.strength = if is_big { game.rules.big_meeple } else { 1 };
                Some(match face.kind(part) {
                    PartKind::Field => self.farming(game, state, tile, root),
                    kind @ (PartKind::City | PartKind::Road) => {
                        self.claiming(game, state, tile, root, kind)
                    }
                })
            }
            FigureKind::Shepherd => self.flocks.ready.then(|| {
                let marks = game.reckon(state).of_shepherd(tile.cell, Some(root)).finished as f32;
                self.flocks.placing(&self.survey.prices, state.features.at_root(root), marks)
            }),
            FigureKind::Abbot | FigureKind::Builder | FigureKind::Pig | FigureKind::Barn => None,
        }
    }

    #[inline(always)]
    fn claiming(
        &self,
        game: &Carcassonne,
        state: &State,
        tile: Laid,
        root: Segment,
        kind: PartKind,
    ) -> f32 {
        let prices = &self.survey.prices;
        let feature = state.features.at_root(root);
        let (chance, gaps) = self.finishing(game, state, root, kind as usize);
        let mut promise = prices.promise(kind as usize, feature);
        let mut gain = 0.0;
        if game.marks.any_on_parts {
            let marks = self.survey.marks_of(game, state, root, 0.0, Some(tile.cell));
            promise = promise.with(marks.shared);
            gain = marks.claiming.points(chance);
        }
        gain += prices.claim(promise, chance) - promise.unclaimed(chance);
        for slot in gaps.iter().filter(|_| kind == PartKind::City) {
            let opening = state.board.opening(slot);
            let facing = state.board.facing(slot);
            let walls = opening
                .touching()
                .iter()
                .filter(|&side| opening.needs().on(side) == Some(terrain::<CITY>()));
            let cities = walls.flat_map(|side| [0, 1].map(|half| facing[side.index()].half(half)));
            if let Some(other) =
                cities.filter(|&city| state.features.get(city).has_meeples()).last()
            {
                let city = state.features.get(other);
                let other = state.features.root(other);
                let (theirs, _) =
                    self.survey.promise_of::<CITY>(game, state, other, game.marks.any_on_parts);
                let points = theirs.points(self.finishing(game, state, other, CITY).0);
                let class = self.survey.odds.class(opening.needs());
                gain += self.joining((feature, promise.points(chance)), (city, points), class);
            }
        }
        gain
    }

    #[inline(always)]
    fn farming(&self, game: &Carcassonne, state: &State, tile: Laid, root: Segment) -> f32 {
        let prices = &self.survey.prices;
        let has_marks = game.marks.any_on_parts;
        let harvest =
            |root, ripeness| self.survey.harvest_of(game, state, root, ripeness, has_marks);
        let ripeness = self.ripeness(game, state, root);
        let own = harvest(root, ripeness);
        let mut cost = prices.farmer_cost;
        if prices.has_personal_marks {
            cost -=
                self.survey.marks_of(game, state, root, ripeness, Some(tile.cell)).claiming.sure;
        }
        let face = game.deck.face(tile.face);
        let mut joining = 0.0_f32;
        if prices.weights.field_joining > 0.0 {
            let parts =
                face.fields().filter(|&part| state.features.root(tile.first.part(part)) == root);
            let ports =
                parts.map(|part| face.ports[usize::from(part)]).fold(Ports::default(), Ports::with);
            let beside = Side::ALL.map(|side| state.board.slot(tile.cell.step(side)));
            self.for_each_farm_past(
                state,
                beside,
                #[inline(always)]
                |farm| {
                    if !farm.port.common(ports).is_empty() {
                        let points =
                            [own, harvest(farm.root, self.ripeness(game, state, farm.root))];
                        joining = joining.max(self.joining_farm(state, face, &farm, points));
                    }
                },
            );
        }
        own - cost + joining
    }

    /// That of all the cities of the field with this `root`.
    #[inline(always)]
    pub(super) fn ripeness(&self, game: &Carcassonne, state: &State, root: Segment) -> f32 {
        let prices = &self.survey.prices;
        let mut ripeness = 0.0;
        game.for_each_city_beside(
            state,
            root,
            #[inline(always)]
            |city| {
                let chance = self.finishing(game, state, city, CITY).0;
                ripeness += prices.ripeness(state.features.at_root(city), chance);
            },
        );
        ripeness
    }

    /// The chance that the city or road of `segment` is finished, and the cells that it faces. The
    /// survey finds the same for all features at once.
    #[inline(always)]
    pub(super) fn finishing(
        &self,
        game: &Carcassonne,
        state: &State,
        segment: Segment,
        kind: usize,
    ) -> (f32, SlotSet) {
        let odds = &self.survey.odds;
        let mut chance = 1.0;
        let mut gaps = SlotSet::EMPTY;
        if state.features.get(segment).is_closed() {
            return (chance, gaps);
        }
        for member in state.features.members(segment) {
            let tile = state.tile_of(member);
            for side in
                game.deck.face(tile.face).sides[usize::from(member.after(tile.first))].iter()
            {
                let slot = state.board.slot(tile.cell.step(side));
                let new = gaps.insert(slot);
                let class = odds.class(state.board.opening(slot).needs());
                chance *= odds.chance(kind, select_unpredictable(new, class, CERTAIN));
            }
        }
        (chance, gaps)
    }

    /// What claiming a city gains because it faces an open cell of `class` together with `other`,
    /// which is claimed. Each comes with its points.
    #[inline(always)]
    pub(super) fn joining(
        &self,
        mut city: (Feature, f32),
        other: (Feature, f32),
        class: u8,
    ) -> f32 {
        let Survey { prices, odds, .. } = &*self.survey;
        city.0.add_meeples(prices.mover, prices.strength);
        prices.weights.joining * odds.chance(ANY, class) * prices.joining(city, other)
    }
}
