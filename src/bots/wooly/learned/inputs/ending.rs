//! The inputs of an ending in which only one player has tiles, and the viewer knows which. Nothing
//! can then hinder that player's best plan, so the final scores can be worked out.

use super::{ENDING, Inputs, Seats, gap};
use crate::game::{BySeat, Game, Seat};
use crate::wooly::{Colour, TileSet, View, Wooly};

/// The only player who has tiles, with those tiles.
#[inline(always)]
fn last_builder(view: View, seats: &Seats) -> Option<(Seat, TileSet)> {
    let mut holders = view.playing().iter().filter(|&seat| seats.players[seat].tiles > 0.0);
    let seat = holders.next().filter(|_| seats.bag == 0.0 && holders.next().is_none())?;
    let hand = if seat == view.seat() { seats.players[seat].known } else { seats.unseen };
    (hand.len() as f32 == seats.players[seat].tiles).then_some((seat, hand))
}

impl Inputs {
    #[inline(always)]
    pub(super) fn add_ending(&mut self, game: &Wooly, view: View, seats: &Seats) {
        let Some((builder, mut hand)) = last_builder(view, seats) else { return };
        let player = &seats.players[builder];
        let chance = |colour: &Colour| player.colours[colour.index()];
        let likeliest = Colour::ALL.into_iter().max_by(|a, b| chance(a).total_cmp(&chance(b)));
        let colour = likeliest.expect("there are colours");
        if player.has_shepherd {
            hand.insert(game.tiles.shepherd(colour));
        }
        let gain = self.plans.gain_alone(game, (view.table(), &self.survey), (colour, hand));
        let scores = self.final_scores(game, view, builder, gain);
        let own = view.seat();
        let rivals = || view.seats().filter(|&seat| seat != own).map(|seat| scores[seat]);
        let margin = scores[own] - rivals().sum::<f32>() / (game.players() - 1) as f32;
        let lead = scores[own] - rivals().fold(f32::MIN, f32::max);
        let surprise = (margin - self.position.baseline) / 4.0;
        let inputs = [
            f32::from(builder == own),
            f32::from(builder != own),
            chance(&colour),
            player.tiles / 12.0,
            gain / 8.0,
            surprise,
            surprise * chance(&colour),
            gap(lead, 0.5),
            gap(lead, 2.0),
            gap(lead, 6.0),
        ];
        self.position.add(ENDING, 260, inputs);
    }

    /// The `builder` adds `gain` to its pen and quits last. The others share the bonuses before that.
    fn final_scores(&self, game: &Wooly, view: View, builder: Seat, gain: f32) -> BySeat<f32> {
        let bonus = |earlier| game.settings().bonus_after(earlier) as f32;
        let last = game.players() - 1;
        let places = game.players() - view.playing().len()..last;
        let waiting = places.clone().map(bonus).sum::<f32>() / places.len().max(1) as f32;
        let mut scores = self.scores;
        for seat in view.playing().iter() {
            scores[seat] += if seat == builder { gain + bonus(last) } else { waiting };
        }
        scores
    }
}
