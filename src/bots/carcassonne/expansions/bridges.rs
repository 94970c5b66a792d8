//! Bridges and castles.

use super::expectations::Stock;
use crate::bots::Rated;
use crate::bots::carcassonne::Heuristic;
use crate::bots::carcassonne::odds::{Needs, ROAD, terrain};
use crate::carcassonne::expansions::bridges::needed;
use crate::carcassonne::expansions::castles::Castle;
use crate::carcassonne::face::Ports;
use crate::carcassonne::figures::FigureKind;
use crate::carcassonne::marks::Payee;
use crate::carcassonne::tiles::PartKind;
use crate::carcassonne::{Axis, Carcassonne, State};
use crate::grid::{Placements, Segment, Side, SideSet, Slot, bits};

impl Heuristic {
    /// The placements of the turn's tile that need no bridge.
    #[inline(always)]
    pub(in crate::bots::carcassonne) fn unbridged(game: &Carcassonne, state: &State) -> Placements {
        let mut plain = state.placements;
        plain.find(&state.board, &game.deck.kind(state.turn.drawn).rotations);
        plain.keep_common(&state.placements);
        plain
    }

    /// Rates a few of the others: those in the cells that the mover most wants filled.
    #[inline(never)]
    pub(in crate::bots::carcassonne) fn rate_bridged(
        &mut self,
        game: &Carcassonne,
        state: &State,
        plain: &Placements,
    ) {
        if self.style.avoid.has_bridges() {
            return;
        }
        let mut bridged = state.placements;
        bridged.remove_all(plain);
        let mut likeliest = std::mem::take(&mut self.bridged);
        bridged.for_each_slot(|slot, rotations| {
            let gain: f32 = self.survey.stakes[slot.index()].levers.iter().sum();
            if gain > 0.0 {
                let turned = |rotation| Rated { choice: (slot, rotation as u8), gain };
                likeliest.extend(bits(rotations.into()).map(turned));
            }
        });
        Rated::best_first(&mut likeliest);
        likeliest.truncate(self.expectations.weights.trials.into());
        game.cpu.run(
            #[inline(always)]
            |_| {
                for option in likeliest.drain(..) {
                    self.rate_with_bridge(game, state, option.choice);
                }
            },
        );
        self.bridged = likeliest;
    }

    #[inline(always)]
    fn rate_with_bridge(
        &mut self,
        game: &Carcassonne,
        state: &State,
        (slot, rotation): (Slot, u8),
    ) {
        let mut spot = self.spots[slot.index()];
        self.prepare_spot::<true>(game, state, slot, &mut spot);
        self.spots[slot.index()] = spot;
        let mut face = state.turn.drawn.turned(rotation);
        let Some((at, axis)) = needed(game, state, spot.cell, face) else { return };
        if let Some(side) = Side::ALL.into_iter().find(|&side| spot.cell.step(side) == at) {
            // The road runs on over the neighbour, and meets nothing of it.
            let halves = Ports::of_half(side, 0).with(Ports::of_half(side, 1));
            let road = Ports::of(SideSet::default().with(side)).without(halves);
            spot.touching = spot.touching.without(road);
        } else {
            face = face.with_bridge(axis);
        }
        let player = &state.players[state.turn.seat];
        spot.gain -= self.expectations.spending(player, Stock::Bridges, self.scene.moment);
        let placement = self.rate_one(game, state, &spot, (slot, face));
        self.placements.push(placement);
    }

    /// The gain from a bridge that no placement needs, if it ends where someone has a claim.
    #[inline(never)]
    pub(super) fn bridging(
        &mut self,
        game: &Carcassonne,
        state: &State,
        axis: Axis,
    ) -> Option<f32> {
        let ends = axis.ends().map(|end| (end, state.board.slot(state.newest().cell.step(end))));
        let has_claim = |(end, slot): (Side, Slot)| {
            let opening = state.board.opening(slot);
            opening.touching().iter().filter(|&side| side != end.opposite()).any(|side| {
                let met = state.board.facing(slot)[side.index()].middle();
                state.features.get(met).has_meeples() && game.kind_of(state, met) != PartKind::Field
            }) || state.figures.monks().any(|monk| monk.cell.is_near(opening.cell))
        };
        if !ends.into_iter().any(has_claim) {
            return None;
        }
        if !self.is_surveyed {
            self.look_at_all(game, state);
        }
        let blocking = |(end, slot): (Side, Slot)| {
            let before = state.board.opening(slot).needs();
            let others = Side::ALL.into_iter().filter(|&side| side != end.opposite());
            let others = others.filter_map(|side| Some((side, before.on(side)?)));
            let road = Needs::default().with(end.opposite(), terrain::<ROAD>());
            let after = others.fold(road, |needs, (side, terrain)| needs.with(side, terrain));
            self.blocking(slot, [before, after])
        };
        let player = &state.players[state.turn.seat];
        let bridge = self.expectations.spending(player, Stock::Bridges, self.scene.moment);
        Some(ends.into_iter().map(blocking).sum::<f32>() - bridge)
    }

    /// The gain from making a castle of the city with this `root`, instead of scoring it.
    pub(super) fn fortifying(
        &self,
        game: &Carcassonne,
        state: &State,
        root: Segment,
    ) -> Option<f32> {
        let mover = state.turn.seat;
        let moment = self.scene.moment;
        let mut cells = state.features.members(root).map(|cap| state.tile_of(cap).cell);
        let castle = Castle { root, cells: [cells.next()?, cells.next()?] };
        let scored = game.worth(state, root, PartKind::City, Payee::Scorers) as f32;
        Some(
            self.expectations.fief(game, state, &castle, moment)
                - self.expectations.spending(&state.players[mover], Stock::Castles, moment)
                - self.in_hand(mover, FigureKind::Meeple)
                - scored,
        )
    }
}
