//! The inputs of each tile that the seat or the next one holds.

use super::{Inputs, TILE_IN_HAND, Viewpoint};
use crate::carcassonne::tiles::{Mark, Terrain};
use crate::carcassonne::{Carcassonne, State};

impl Inputs {
    #[inline(never)]
    pub(super) fn add_hands(&mut self, game: &Carcassonne, state: &State, view: Viewpoint) {
        let own = state.hand(view.seat).iter().map(|kind| (kind, view.seat, 1.0));
        let next = state.hand(view.next).iter().map(|kind| (kind, view.next, -view.rival));
        for (number, (kind, seat, share)) in own.chain(next).enumerate() {
            let face = game.deck.face(kind.turned(0));
            let sides =
                |terrain: Terrain| face.edges.iter().filter(|&&edge| edge == terrain as u8).count();
            let has = |marks: &[Mark]| f32::from(marks.iter().any(|&mark| face.marks.has(mark)));
            let cities = || face.cities().map(usize::from);
            let caps = cities().filter(|&city| face.sides[city].len() == 1).count();
            let shields: u32 = cities().map(|city| face.features[city].shields()).sum();
            let inputs = [
                1.0,
                has(&[Mark::Monastery]),
                has(&[Mark::Monastery]) * f32::from(state.meeples_in_hand(seat).min(3)) / 3.0,
                caps as f32,
                sides(Terrain::City) as f32 / 2.0,
                f32::from(sides(Terrain::City) > 2),
                shields as f32,
                sides(Terrain::Road) as f32 / 2.0,
                f32::from(sides(Terrain::Road) > 2),
                f32::from(sides(Terrain::Field) == 4),
                f32::from(!face.scoring.is_empty()),
                has(&[Mark::Inn, Mark::Cathedral]),
                has(&[Mark::Wine, Mark::Grain, Mark::Cloth]),
                has(&[Mark::Princess, Mark::Portal]),
                has(&[Mark::Dragon]),
                has(&[Mark::Tower, Mark::Circus, Mark::Acrobats]),
            ];
            self.position.add(TILE_IN_HAND, 490 + number, inputs.map(|input| share * input));
        }
    }
}
