//! What the expansions add to the rating of a placement: by its cell, and by what it finishes.

use super::goods::goods_in;
use super::guesses::stake;
use super::points::Point;
use super::scene::Risk;
use crate::bots::Rated;
use crate::bots::branchless::{at_least, only_if};
use crate::bots::carcassonne::Heuristic;
use crate::bots::carcassonne::prospect::slot_bit;
use crate::bots::carcassonne::spot::Spot;
use crate::carcassonne::deck::FaceId;
use crate::carcassonne::expansions::barn;
use crate::carcassonne::figures::{Figure, FigureKind, Place};
use crate::carcassonne::tiles::{Mark, PartKind};
use crate::carcassonne::{Carcassonne, FigureId, Move, State};
use crate::game::Game;
use crate::grid::{Cell, Region, Segment, Slot, bits};

/// The marks whose worth depends on where their tile goes.
const PLACED_MARKS: [Mark; 5] =
    [Mark::Volcano, Mark::Princess, Mark::Circus, Mark::Acrobats, Mark::Tower];

/// A placement with its rating by the base game.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub(crate) slot: Slot,
    pub(crate) face: FaceId,
    /// Without `figure`, the gain from the best figure on the tile.
    pub(crate) gain: f32,
    pub(crate) figure: f32,
    /// A bit for each city or road of the tile that it finishes.
    pub(crate) finished: u8,
}

/// What the expansions offer in one cell.
#[derive(Clone, Copy, Default)]
pub(crate) struct Offer {
    /// Whatever the action.
    gain: f32,
    /// The gain from the best action that puts no meeple on the tile.
    action: f32,
    /// What a meeple on the tile would get from circuses, and what it would risk.
    pub(crate) circus: f32,
    risk: Risk,
}

/// What holds wherever the tile goes.
#[derive(Default)]
pub(crate) struct Chances {
    /// The gain from the best action that does not depend on the tile's cell.
    action: f32,
    /// The root of the feature that earns a second tile.
    builder: Option<Segment>,
    /// The slots at the cities and roads that the builder could join, as a mask.
    to_build_on: u64,
    /// The pyramids that could take an acrobat.
    pyramids: Vec<Cell>,
    /// Roots, each with what the mover gains through a figure there if it is finished.
    on_finishing: Vec<(Segment, f32)>,
    has_castles: bool,
    /// Whether a builder, a barn, a pyramid or a circus could set one cell above another.
    has_places: bool,
    /// Whether the tile has any of [`PLACED_MARKS`].
    has_marks: bool,
}

impl Heuristic {
    /// Looks at all that does not depend on the cell. The board has been surveyed.
    #[inline(always)]
    pub(in crate::bots::carcassonne) fn look_for_chances(
        &mut self,
        game: &Carcassonne,
        state: &State,
    ) {
        self.scene.update(game, state, &self.expectations);
        let mut chances = std::mem::take(&mut self.chances);
        let mover = state.turn.seat;
        let avoided = self.style.avoid;
        chances.action = self.best_action_elsewhere(game, state);
        chances.has_marks = PLACED_MARKS.into_iter().any(|mark| self.scene.marks.has(mark));
        if chances.has_marks {
            self.scene.find_figures(state);
        }
        chances.builder = None;
        chances.to_build_on = 0;
        chances.has_castles = false;
        chances.on_finishing.clear();
        let builds =
            state.holds(mover, FigureKind::Builder) && !avoided.has_figure(FigureKind::Builder);
        for figure in state.figures.iter() {
            chances.has_castles |= matches!(figure.place, Place::Castle(_));
            let Place::Part { segment, kind: PartKind::City | PartKind::Road } = figure.place
            else {
                continue;
            };
            let root = state.features.root(segment);
            if builds && figure.seat == mover {
                chances.to_build_on |= self.survey.prospects[root].mask;
            }
            if figure.kind == FigureKind::Builder && figure.seat == mover {
                chances.builder = Some(root).filter(|_| !state.turn.expanded.is_second_tile);
            }
            let watches =
                state.expanded.big_top.is_some_and(|top| top.is_near(state.cell_of(figure)));
            if figure.kind != FigureKind::Meeple || figure.has_fairy || watches {
                chances.on_finishing.push((root, self.gain_on_finishing(game, state, figure)));
            }
        }
        chances.pyramids.clear();
        if state.holds(mover, FigureKind::Meeple) && !avoided.has(Move::Acrobat(Cell::ORIGIN)) {
            let open = state
                .expanded
                .pyramids
                .iter()
                .filter(|pyramid| pyramid.acrobats < game.rules.pyramid);
            chances.pyramids.extend(open.map(|pyramid| pyramid.cell));
        }
        chances.has_places =
            game.deck.has_helpers() || self.scene.circus > 0.0 || !chances.pyramids.is_empty();
        self.chances = chances;
    }

    #[inline(always)]
    fn best_action_elsewhere(&mut self, game: &Carcassonne, state: &State) -> f32 {
        let avoided = self.style.avoid;
        let marks = self.scene.marks;
        let mut best = 0.0_f32;
        let builds =
            state.players[state.turn.seat].floors > 0 && !avoided.has(Move::Floor(Cell::ORIGIN));
        for &tower in self.scene.armed.iter().filter(|_| builds) {
            best = best.max(self.adding_floor(game, state, tower).unwrap_or(0.0));
        }
        for pyramid in &state.expanded.pyramids {
            if pyramid.acrobats == game.rules.pyramid
                && !avoided.has(Move::ScorePyramid(pyramid.cell))
            {
                best = best.max(self.scoring_pyramid(game, state, pyramid.cell));
            }
        }
        if marks.has(Mark::Portal) && !avoided.has(Move::Portal) {
            self.find_openings(game, state);
            best = best.max(self.openings.first().map_or(0.0, |opening| opening.gain));
        }
        best
    }

    /// It gives up what the expansions still hold out for it, and earns its bonuses.
    fn gain_on_finishing(&self, game: &Carcassonne, state: &State, figure: &Figure) -> f32 {
        let moment = self.scene.moment;
        let is_ringmaster = figure.kind == FigureKind::Ringmaster;
        let ringmaster = if is_ringmaster { game.ringmaster_bonus(state, figure) } else { 0 };
        let bonuses = ringmaster + i32::from(figure.has_fairy) * game.rules.fairy_bonus;
        let gain = bonuses as f32 + self.expectations.in_hand(figure.kind) * moment.early
            - self.expectations.of_figure(game, state, figure, moment);
        self.survey.prices.sign(figure.seat) * gain
    }

    /// What the turn's tile gains in one cell, and the actions that it allows there.
    #[inline(always)]
    pub(in crate::bots::carcassonne) fn offer(
        &self,
        game: &Carcassonne,
        state: &State,
        slot: Slot,
        spot: &Spot,
    ) -> Offer {
        let chances = &self.chances;
        let cell = spot.cell;
        let mut offer = Offer {
            gain: 0.0,
            action: chances.action.max(spot.figure),
            circus: 0.0,
            risk: self.scene.risk(&self.expectations, cell),
        };
        if chances.has_places {
            self.add_places_to_offer(game, state, (slot, spot), &mut offer);
        }
        if chances.has_marks {
            self.add_marks_to_offer(game, state, spot, &mut offer);
        }
        offer
    }

    #[inline(always)]
    fn add_places_to_offer(
        &self,
        game: &Carcassonne,
        state: &State,
        (slot, spot): (Slot, &Spot),
        offer: &mut Offer,
    ) {
        let chances = &self.chances;
        let cell = spot.cell;
        offer.circus = self.circus_at(state, cell, cell);
        if let Some(root) = chances.builder
            && self.survey.prospects[root].mask & slot_bit(slot) != 0
            && spot.touching.each(&spot.facing).any(|(_, met)| state.features.root(met) == root)
        {
            offer.gain += self.expectations.weights.second_tile;
        }
        if chances.to_build_on & slot_bit(slot) != 0 {
            offer.action = offer.action.max(self.building(2));
        }
        for &pyramid in chances.pyramids.iter().filter(|pyramid| pyramid.is_near(cell)) {
            offer.action = offer.action.max(self.climbing(game, state, pyramid, cell));
        }
        let barn = FigureKind::Barn;
        if state.holds(state.turn.seat, barn) && !self.style.avoid.has_figure(barn) {
            for field in barn::sites_at(game, state, slot) {
                offer.action = offer.action.max(self.barn(game, state, field));
            }
        }
    }

    #[inline(never)]
    fn add_marks_to_offer(
        &self,
        game: &Carcassonne,
        state: &State,
        spot: &Spot,
        offer: &mut Offer,
    ) {
        let scene = &self.scene;
        let prices = &self.survey.prices;
        let avoided = self.style.avoid;
        let mover = state.turn.seat;
        let cell = spot.cell;
        let point = Point::of(cell);
        let mut action = offer.action;
        if scene.marks.has(Mark::Volcano) {
            offer.risk.meal = 1.0;
            let walks = scene.dragon.map_or(1.0, |(_, walks)| walks);
            for (figure, at) in scene.figures(state).filter(|(figure, _)| figure.is_prey()) {
                let meal = walks * self.expectations.chance_of_a_meal(point.steps_to(at));
                if meal > 0.03 && !figure.has_fairy {
                    offer.gain -= prices.sign(figure.seat) * meal * stake(game, state, figure);
                }
            }
        }
        if scene.marks.has(Mark::Circus) {
            let watches = |figure: &&Figure| {
                state.cell_of(figure).is_near(cell) && game.counts_as_meeple(figure.kind)
            };
            let watchers = state.figures.iter().filter(watches);
            offer.gain +=
                scene.circus * watchers.map(|figure| prices.sign(figure.seat)).sum::<f32>();
        }
        if scene.marks.has(Mark::Acrobats)
            && state.holds(mover, FigureKind::Meeple)
            && !avoided.has(Move::Acrobat(cell))
        {
            action = action.max(self.climbing(game, state, cell, cell));
        }
        if scene.marks.has(Mark::Tower) {
            offer.risk.capture =
                f32::from(scene.has_captors) * self.expectations.weights.tower_threat;
            if scene.reaches_any(cell, 1) {
                offer.gain -= self.threat(game, state, point, 0..=1);
                if state.players[mover].floors > 0 && !avoided.has(Move::Floor(cell)) {
                    action = action.max(self.adding_floor(game, state, (cell, 1)).unwrap_or(0.0));
                }
            }
        }
        if scene.marks.has(Mark::Princess) && !avoided.has(Move::Princess(FigureId(0))) {
            for (_, met) in spot.touching.without(spot.repeats.later).each(&spot.facing) {
                let city = state.features.root(met);
                if state.features.at_root(city).has_meeples()
                    && game.kind_of(state, city) == PartKind::City
                {
                    for knight in
                        state.figures.iter().filter(|figure| state.stands_on(figure, city))
                    {
                        action = action.max(self.margin(
                            game,
                            &self.sending_home(game, state, knight),
                            mover,
                        ));
                    }
                }
            }
        }
        offer.action = action;
    }

    /// Takes over where `rate_placements` has stopped.
    #[inline(always)]
    pub(in crate::bots::carcassonne) fn add_offers(
        &mut self,
        game: &Carcassonne,
        state: &State,
        rated: &mut Vec<Rated<Move>>,
    ) {
        let ransom = game.rules.ransom as f32;
        let chances = &self.chances;
        let minds_finishing = self.expectations.has_goods()
            || chances.has_castles
            || !chances.on_finishing.is_empty();
        for placement in &self.placements {
            let spot = &self.spots[placement.slot.index()];
            let Offer { mut gain, action, circus, risk } = spot.offer;
            let staying = risk.leaves(placement.figure + circus, ransom);
            // A meeple on what is finished goes home at once.
            let goes_home = (placement.finished != 0) & (risk.meal < 1.0);
            let figure = at_least(staying, only_if(goes_home, placement.figure));
            if minds_finishing && placement.finished != 0 {
                gain += self.finishing_gain(game, state, placement, spot);
            }
            let choice = Move::Lay { cell: spot.cell, rotation: placement.face.rotation() };
            rated.push(Rated { choice, gain: placement.gain + gain + at_least(figure, action) });
        }
        self.placements.clear();
        if state.turn.listed > 0 {
            rated
                .push(Rated { choice: Move::Discard, gain: self.expectations.weights.second_tile });
        }
    }

    /// The goods that a placement takes, and what it does for special figures and for castles.
    #[inline(never)]
    fn finishing_gain(
        &self,
        game: &Carcassonne,
        state: &State,
        placement: &Placement,
        spot: &Spot,
    ) -> f32 {
        let face = game.deck.face(placement.face);
        let pieces = &game.deck.kind(placement.face.kind()).tile.shape.pieces;
        let mut gain = 0.0;
        for part in bits(placement.finished.into()) {
            let kind = face.kind(part as u8);
            let ports = face.ports[part].common(spot.touching).without(spot.repeats.later);
            let roots = || ports.meeting(&spot.facing).map(|met| state.features.root(met));
            let members = || roots().flat_map(|root| state.features.members(root));
            for (root, by_figure) in &self.chances.on_finishing {
                gain += by_figure * f32::from(roots().any(|joined| joined == *root));
            }
            if kind == PartKind::City && self.expectations.has_goods() {
                let marks = members().map(|member| game.marks_of(state, member));
                let goods = goods_in(marks.chain([pieces[part].marks]));
                let rival = self.survey.prices.weights.rival / (game.players() - 1) as f32;
                gain +=
                    (1.0 + rival) * self.expectations.taking(game, state, state.turn.seat, goods);
            }
            for knight in state.figures.iter().filter(|_| self.chances.has_castles) {
                let Some(castle) = state.castle_of(knight) else { continue };
                let mut cells =
                    members().map(|member| state.tile_of(member).cell).chain([spot.cell]);
                if cells.any(|cell| castle.has_in_fief(cell)) {
                    let joined = roots().map(|root| state.features.at_root(root));
                    let whole = joined.fold(face.features[part], Region::merged);
                    let (_, tile, shield) = game.rates(kind, whole.is_raised(kind), true);
                    let points = whole.segments() as i32 * tile + whole.shields() as i32 * shield;
                    let home = self.sending_home(game, state, knight)[knight.seat];
                    gain += self.survey.prices.sign(knight.seat) * (points as f32 + home);
                }
            }
        }
        gain
    }
}
