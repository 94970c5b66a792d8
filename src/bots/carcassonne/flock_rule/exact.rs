//! The bag solved exactly, for one flock that can always be extended.
//!
//! Every sheep drawn leaves less to win and more to lose. So once a single draw does not pay, no
//! later one does, and looking one draw ahead is optimal.

use crate::carcassonne::bag::{Tokens, WOLF};
use crate::carcassonne::rules::Rules;

/// A flock and the bag that it draws from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LoneFlock {
    pub(crate) bag: Tokens,
    pub(crate) sheep: u32,
    pub(crate) geese: u32,
    pub(crate) sheep_points: f64,
    pub(crate) geese_points: f64,
    /// What a user's marks add for the herder.
    pub(crate) own_marks: f64,
}

impl LoneFlock {
    /// A shepherd before its first draw from the full bag.
    pub(crate) fn new(rules: &Rules, geese: u32) -> Self {
        let sheep_points = rules.sheep_points.into();
        let geese_points = rules.geese_points.into();
        Self {
            bag: Tokens::full_bag(rules),
            sheep: 0,
            geese,
            sheep_points,
            geese_points,
            own_marks: 0.0,
        }
    }

    /// What herding scores now.
    pub(crate) fn points(&self) -> f64 {
        f64::from(self.sheep) * self.sheep_points + self.marks()
    }

    /// The part of that which goes to the herder alone.
    pub(crate) fn marks(&self) -> f64 {
        f64::from(self.geese) * self.geese_points + self.own_marks
    }

    pub(crate) fn wolf_chance(&self) -> f64 {
        f64::from(self.bag.count(WOLF)) / f64::from(self.bag.len().max(1))
    }

    /// What one more draw gains, summed over the tokens in the bag, after `more` sheep have moved
    /// from the bag to the flock. It is a whole number, so ties are exact.
    fn balance(&self, more: u32) -> f64 {
        let to_win = f64::from(self.bag.sheep() - more) * self.sheep_points;
        let to_lose = self.points() + f64::from(more) * self.sheep_points;
        to_win - f64::from(self.bag.count(WOLF)) * to_lose
    }

    /// A tie herds.
    pub(crate) fn herds(&self) -> bool {
        self.balance(0) <= 0.0
    }

    /// The fewest sheep, at least one, at which it herds.
    pub(crate) fn herd_at(&self) -> u16 {
        let more = (0..self.bag.sheep()).take_while(|&more| self.balance(more) > 0.0).count();
        (self.sheep as u16 + more as u16).max(1)
    }

    /// The expected points of drawing now and playing on perfectly.
    pub(crate) fn worth_of_growing(&self) -> f64 {
        let tokens = f64::from(self.bag.len());
        // The chance that the first draws are one given hand of that many tokens.
        let mut chance = 1.0;
        let mut worth = self.points();
        for (drawn, hands) in (0..self.bag.len()).zip(self.hands_that_draw()) {
            let left = tokens - f64::from(drawn);
            let gains = (0..).zip(hands).map(|(sheep, hands)| hands * self.balance(sheep));
            worth += chance * gains.sum::<f64>() / left;
            chance *= f64::from(drawn + 1) / left;
        }
        worth
    }

    /// By tokens and then by sheep, how many hands from the bag go on to draw again.
    fn hands_that_draw(&self) -> Vec<Vec<f64>> {
        let sizes = (u32::from(self.herd_at()).saturating_sub(self.sheep) as usize).max(1);
        let mut hands = vec![vec![0.0; sizes]; self.bag.len() as usize + 1];
        hands[0][0] = 1.0;
        for place in u32::from(self.bag.count(WOLF))..self.bag.len() {
            let token = usize::from(self.bag.nth(place));
            for drawn in (1..hands.len()).rev() {
                for sheep in token..sizes {
                    hands[drawn][sheep] += hands[drawn - 1][sheep - token];
                }
            }
        }
        hands
    }
}
