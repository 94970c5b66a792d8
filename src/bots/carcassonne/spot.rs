//! What the placements in one open cell have in common.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::Heuristic;
use super::expansions::Offer;
use super::farm_joining::Farm;
use super::odds::{CITY, Needs, ROAD, terrain};
use super::prospect::slot_bit;
use crate::carcassonne::face::{Border, Face, Facing, Ports};
use crate::carcassonne::figures::FigureKind;
use crate::carcassonne::marks::Target;
use crate::carcassonne::tiles::{Mark, Marks};
use crate::carcassonne::{Carcassonne, State};
use crate::grid::{Cell, Segment, Side, SideSet, Slot};

/// An open cell with all that does not depend on how the tile is turned.
#[derive(Clone, Copy, Default)]
pub(super) struct Spot {
    pub(super) cell: Cell,
    pub(super) class: u8,
    pub(super) touching: Ports,
    pub(super) facing: Facing,
    pub(super) repeats: Repeats,
    pub(super) beyond: [Beyond; 4],
    /// The free sides past which the mover has something at stake.
    pub(super) staked: SideSet,
    pub(super) gain: f32,
    /// The best gain from a figure that does not go on a part.
    pub(super) figure: f32,
    /// What marks would add for a shepherd there.
    pub(super) herding: f32,
    /// The fields that a farmer could join from here: one for each of the ports that lead to them.
    pub(super) farms: [Farm; 4],
    pub(super) to_farms: Ports,
    /// Valid with expansions.
    pub(super) offer: Offer,
}

/// The features that face a spot at more than one port.
#[derive(Clone, Copy, Default)]
pub(super) struct Repeats {
    /// Of each such feature, all its ports but the first.
    pub(super) later: Ports,
    /// The ports of each.
    features: [Ports; 8],
}

impl Repeats {
    #[inline(always)]
    fn find(state: &State, touching: Ports, facing: &Facing) -> Self {
        let mut repeats = Self::default();
        let mut count = 0;
        let mut met = ArrayVec::<(Segment, Ports), 12>::new();
        for (port, segment) in touching.each(facing) {
            let root = state.features.root(segment);
            match met.iter_mut().find(|(known, _)| *known == root) {
                Some((_, ports)) => {
                    *ports = ports.with(port);
                    repeats.later = repeats.later.with(port);
                }
                None => met.push((root, port)),
            }
        }
        for &(_, ports) in &met {
            repeats.features[count % 8] = only_if_ports(ports.len() > 1, ports);
            count += usize::from(ports.len() > 1);
        }
        repeats
    }

    /// `find` for a spot that touches on one `side` only, where only its halves can be one feature.
    #[inline(always)]
    fn find_on(state: &State, side: Side, border: &Border) -> Self {
        let [later, first] = [0, 1].map(|half| Ports::of_half(side, half));
        let is_one = state.features.root(border.half(0)) == state.features.root(border.half(1));
        let mut repeats = Self { later: only_if_ports(is_one, later), ..Self::default() };
        repeats.features[0] = only_if_ports(is_one, first.with(later));
        repeats
    }

    /// The other ports of the features that `ports` meet.
    #[inline(always)]
    pub(super) fn beyond(&self, ports: Ports) -> Ports {
        let met = |&all: &Ports| only_if_ports(!all.common(ports).is_empty(), all);
        self.features.iter().map(met).fold(Ports::default(), Ports::with).without(ports)
    }
}

#[inline(always)]
fn only_if_ports(condition: bool, ports: Ports) -> Ports {
    select_unpredictable(condition, ports, Ports::default())
}

/// The cell past one side of a spot. Past a side that touches, the spot again.
#[derive(Clone, Copy, Default)]
pub(super) struct Beyond {
    pub(super) slot: Slot,
    /// So far, and then with a city and with a road towards it.
    pub(super) needs: Needs,
    pub(super) built: [Needs; 2],
}

impl Heuristic {
    #[inline(always)]
    pub(super) fn prepare_spot<const MARKED: bool>(
        &self,
        game: &Carcassonne,
        state: &State,
        slot: Slot,
        spot: &mut Spot,
    ) {
        self.look_around(state, slot, spot);
        spot.figure = self.laying.recalling;
        if game.deck.is_expanded {
            spot.offer = self.offer(game, state, slot, spot);
            // A circus may make a poor claim worth its while.
            spot.figure -= spot.offer.circus;
        }
        self.weigh_marks::<MARKED>(game, state, game.deck.face(state.turn.drawn.turned(0)), spot);
        if self.laying.joins_farms {
            self.find_farms(state, slot, spot);
        }
    }

    #[inline(always)]
    fn look_around(&self, state: &State, slot: Slot, spot: &mut Spot) {
        let survey = &self.survey;
        let opening = state.board.opening(slot);
        let touching = opening.touching();
        let mut staked = SideSet::default();
        for side in Side::ALL {
            let next = state.board.slot(opening.cell.step(side));
            staked = staked.with_if(survey.staked & slot_bit(next) != 0, side);
            let needs = state.board.opening(next).needs();
            spot.beyond[side.index()] = Beyond {
                slot: select_unpredictable(touching.contains(side), slot, next),
                needs,
                built: [terrain::<CITY>(), terrain::<ROAD>()]
                    .map(|built| needs.with(side.opposite(), built)),
            };
        }
        let borders = state.board.facing(slot);
        spot.cell = opening.cell;
        spot.class = survey.odds.class(opening.needs());
        spot.touching = Ports::of(touching);
        spot.facing = Facing::new(borders);
        spot.staked = staked.common(touching.others());
        spot.repeats = match touching.iter().next().filter(|_| touching.len() == 1) {
            Some(side) => Repeats::find_on(state, side, &borders[side.index()]),
            None => Repeats::find(state, spot.touching, &spot.facing),
        };
        spot.gain = survey.stakes[slot.index()].filling
            + survey.prices.weights.contact * touching.len() as f32;
        spot.herding = Default::default();
        spot.to_farms = Default::default();
    }

    #[inline(always)]
    fn find_farms(&self, state: &State, slot: Slot, spot: &mut Spot) {
        let beside =
            spot.beyond.map(|next| select_unpredictable(next.slot == slot, Slot::NONE, next.slot));
        self.for_each_farm_past(
            state,
            beside,
            #[inline(always)]
            |farm| {
                if let Some(free) = spot.farms.get_mut(spot.to_farms.len() as usize) {
                    *free = farm;
                    spot.to_farms = spot.to_farms.with(farm.port);
                }
            },
        );
    }

    /// Adds what the tile's marks are worth in this cell.
    #[inline(always)]
    fn weigh_marks<const MARKED: bool>(
        &self,
        game: &Carcassonne,
        state: &State,
        face: &Face,
        spot: &mut Spot,
    ) {
        let cell = spot.cell;
        let survey = &self.survey;
        if self.flocks.ready {
            let reckoning = game.reckon(state).knowing::<MARKED>();
            spot.herding = reckoning.adding(cell, face).of_shepherd(cell, None).finished as f32;
        }
        if MARKED {
            spot.gain += self.counted_nearby(game, state, face, spot);
        }
        let marks = face.marks;
        if marks == Marks::default() && !MARKED {
            return;
        }
        let holds = |kind| state.holds(state.turn.seat, kind);
        if face.scoring.affects(Target::Monastery) || MARKED && game.marks.any_counting_near {
            spot.gain += survey.marking_monks(game, state, face, spot);
        }
        if face.scoring.affects(Target::Flock) || MARKED && game.marks.any_counting_near {
            spot.gain += self.flocks.marking(game, state, &survey.prices, (cell, face));
        }
        if marks.has(Mark::Monastery) && survey.prices.in_hand(state, state.turn.seat) > 0 {
            spot.figure = spot.figure.max(survey.seating(game, state, cell, face, false));
        }
        if holds(FigureKind::Abbot) && (marks.has(Mark::Monastery) || marks.has(Mark::Garden)) {
            spot.figure = spot.figure.max(survey.seating(game, state, cell, face, true));
        }
    }
}
