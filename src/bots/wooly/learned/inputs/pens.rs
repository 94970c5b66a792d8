//! The inputs of each pen that could come to be its colour's best.

use super::{Frontier, Inputs, Seats, gap, up_to};
use crate::bots::branchless::excess;
use crate::bots::wooly::resources::Danger;
use crate::wooly::{View, Wooly};

// The kinds of things.
const OWN_PEN: usize = 0;
const RIVAL_PEN: usize = 1;
const CLOSED_PEN: usize = 2;

impl Inputs {
    #[inline(always)]
    pub(super) fn add_pens(&mut self, game: &Wooly, view: View, seats: &Seats) {
        let own = view.seat();
        let tiles = &game.tiles;
        let by_colour = seats.owners.map(|(owner, _)| {
            let others = view.playing().iter().filter(|&seat| seat != owner);
            let no_wolf: f32 = others.map(|seat| 1.0 - seats.holds(seat, tiles.wolves)).product();
            let outlasts = seats.players[owner].turns - Self::longest(view, seats, owner);
            [1.0 - no_wolf, seats.holds(owner, tiles.hunters), outlasts, self.to_beat(view, owner)]
        });
        for (number, (pen, ends)) in self.survey.pens.iter().zip(&self.frontier.ends).enumerate() {
            let colour = pen.colour.index();
            let (seat, owned) = seats.owners[colour];
            let [safe, sure, _] = self.closed[colour];
            let owner = &seats.players[seat];
            let [wolf, hunter, outlasts, to_beat] = by_colour[colour];
            let sheep = pen.sheep + ends.joining[0];
            let open = pen.open_cells + ends.joining[1];
            let is_idle = if open == 0.0 { sheep <= safe } else { ends.scarcest[1] == 0.0 };
            if owned < Frontier::LEAST_OWNED || sheep < 2.0 || is_idle {
                continue;
            }
            let is_exposed = pen.danger == Danger::Exposed;
            let is_threatened = pen.danger == Danger::Threatened;
            let at_risk = f32::from(is_exposed && pen.forests & self.frontier.enterable != 0);
            let gain = excess(sheep + open - if open == 0.0 { safe } else { sure });
            let share = owned * gain / 8.0;
            let is_last = f32::from(open == 1.0);
            let kind = if open == 0.0 {
                CLOSED_PEN
            } else if seat == own {
                OWN_PEN
            } else {
                RIVAL_PEN
            };
            let hope = pen.power.sqrt().sqrt();
            let inputs = [
                1.0,
                f32::from(seat == own),
                owned,
                sheep / 10.0,
                gap(sheep + open - sure, 8.0),
                gap(sheep + open + owner.fixed - to_beat, 8.0),
                share,
                owned * hope / 4.0,
                is_last,
                f32::from(open == 2.0),
                f32::from(open == 3.0),
                up_to(open, 8.0) * 2.0,
                up_to(ends.joining[0], 6.0),
                f32::from(ends.joining[0] > 0.0),
                pen.chance,
                ends.owner[0],
                ends.owner[1],
                ends.spoiler[0],
                ends.spoiler[1],
                share * ends.owner[0],
                share * ends.owner[0] * is_last,
                share * ends.spoiler[1] * is_last,
                up_to(ends.scarcest[0], 3.0),
                up_to(ends.scarcest[0], 20.0),
                up_to(ends.scarcest[1], 4.0),
                up_to(ends.scarcest[1], 30.0),
                up_to(ends.leading_on, 2.0),
                up_to(ends.leading_on, 12.0),
                up_to(ends.crowding, 4.0),
                up_to(ends.flanks, 4.0),
                f32::from(ends.forests != 0),
                f32::from(owner.has_shepherd),
                f32::from(owner.has_shepherd) * ends.shepherd / 2.0,
                f32::from(owner.is_playing),
                owner.turns / 20.0,
                gap(owner.turns - open, 3.0).min(1.0),
                gap(outlasts, 5.0),
                owner.wait / 2.0,
                f32::from(is_exposed),
                f32::from(is_threatened),
                at_risk,
                at_risk * wolf,
                at_risk * wolf * (1.0 - hunter) * share,
                f32::from(is_threatened) * hunter * share,
                wolf,
                hunter,
                self.plans.pieces[colour].expected_reach(|tiles| seats.count(seat, tiles)) / 10.0,
            ];
            self.position.add(kind, 4 + number, inputs);
        }
    }
}
