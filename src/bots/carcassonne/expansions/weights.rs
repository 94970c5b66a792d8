//! The numbers of the evaluation for the expansions.
//!
//! They were fitted one at a time, with two players and one set.

use crate::carcassonne::Carcassonne;
use crate::carcassonne::rules::Expansion;
use crate::input::settings::{Real, Whole, settings};

settings! {
    /// "Early" weights shrink to nothing as the pile runs out.
    pub(crate) struct ExpansionWeights {
        /// The most placements that need a bridge which it rates: those in the cells that it most
        /// wants filled.
        trials: u8 = 4, Whole(1..=100);
        /// What a meeple is worth with Traders & Builders, as a multiple of `meeple`.
        meeple_with_traders: f32 = 0.8, Real(0.2..=2.0);
        /// The same with the tower.
        meeple_with_tower: f32 = 0.55, Real(0.2..=2.0);
        /// The same with the barn.
        meeple_with_barn: f32 = 0.55, Real(0.2..=2.0);
        /// What a new farmer, which a barn may send home, is still worth against a meeple in hand.
        barn_return: f32 = 0.4, Real(0.0..=1.0);
        /// Early, what the big meeple in hand is worth beyond another meeple.
        big_meeple_in_hand: f32 = 2.0, Real(-3.0..=12.0);
        /// The same for the ringmaster.
        ringmaster_in_hand: f32 = 7.0, Real(-3.0..=12.0);
        /// Early, the worth of the builder in hand.
        builder_in_hand: f32 = 0.3, Real(0.0..=15.0);
        /// The same for the pig.
        pig_in_hand: f32 = 2.0, Real(0.0..=15.0);
        /// The same for the barn.
        barn_in_hand: f32 = 2.0, Real(0.0..=40.0);
        /// The worth of a floor in hand, while there are turns to use it.
        floor_in_hand: f32 = 4.0, Real(0.0..=15.0);
        /// The same for a bridge.
        bridge_in_hand: f32 = 1.2, Real(0.0..=15.0);
        /// The same for a castle.
        castle_in_hand: f32 = 2.0, Real(0.0..=15.0);
        /// Early, the worth of holding a prisoner.
        prisoner_held: f32 = 2.0, Real(0.0..=10.0);
        /// Early, what a captured meeple is still worth to its owner.
        prisoner_lost: f32 = 0.0, Real(-5.0..=10.0);
        /// How surely a lead in goods wins them.
        goods_lead: f32 = 3.0, Real(0.0..=5.0);
        /// The worth of one more tile.
        second_tile: f32 = 5.5, Real(0.0..=15.0);
        /// The second tiles that a builder on a wide open feature will earn.
        builder_tiles: f32 = 1.5, Real(0.0..=6.0);
        /// The turns for which the fairy will stay.
        fairy_turns: f32 = 0.2, Real(0.0..=6.0);
        /// The chance that she is there when her meeple's feature is scored.
        fairy_stays: f32 = 0.1, Real(0.0..=1.0);
        /// The chance that a walk takes a figure beside the dragon.
        dragon_threat: f32 = 0.25, Real(0.0..=1.5);
        /// The chance that a meeple which the next floor could reach is captured.
        tower_threat: f32 = 0.8, Real(0.0..=1.5);
        /// The chance that a meeple around the big top is still there when it is scored.
        circus_stays: f32 = 0.75, Real(0.0..=1.5);
        /// Early, the worth of getting an acrobat back from a full pyramid.
        acrobat_return: f32 = 2.0, Real(0.0..=15.0);
        /// The points that a castle can expect of a fief with nothing in it yet.
        castle_points: f32 = 5.0, Real(0.0..=15.0);
        /// The share that it can expect of the best city, road or monastery in its fief.
        castle_share: f32 = 0.9, Real(0.0..=2.0);
        /// Early, the worth of getting its meeple back.
        castle_return: f32 = 1.5, Real(0.0..=15.0);
    }
}

impl ExpansionWeights {
    /// What a meeple is worth in this game, as a multiple of `meeple`: the mean over its expansions.
    pub(in crate::bots::carcassonne) fn meeple_factor(&self, game: &Carcassonne) -> f32 {
        let factor = |expansion| match expansion {
            Expansion::TradersAndBuilders => self.meeple_with_traders,
            Expansion::Tower => self.meeple_with_tower,
            Expansion::Barn => self.meeple_with_barn,
            Expansion::InnsAndCathedrals
            | Expansion::InnsAndCathedrals2025
            | Expansion::PrincessAndDragon
            | Expansion::UnderTheBigTop
            | Expansion::BridgesCastles => 1.0,
        };
        let all = Expansion::NAMED.into_iter().map(|(_, expansion)| expansion);
        let factors: Vec<f32> = all.filter(|&one| game.deck.brings(one)).map(factor).collect();
        if factors.is_empty() { 1.0 } else { factors.iter().sum::<f32>() / factors.len() as f32 }
    }
}
