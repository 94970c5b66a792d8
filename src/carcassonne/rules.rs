//! Every number and ruling, as a setting with the published value for its default.

use super::bag::MAX_TOKEN;
use super::feature::MAX_MEEPLES;
use crate::game::{MAX_PLAYERS, Seat};
use crate::input::settings::{ListOf, OneOf, Switch, Whole, settings};

/// The two printings of the shepherd rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edition {
    /// 2014 and 2018.
    HillsAndSheep,
    /// 2025.
    SheepAndShepherds,
}

impl Edition {
    pub(crate) const NAMED: [(&'static str, Self); 2] =
        [("2014", Self::HillsAndSheep), ("2025", Self::SheepAndShepherds)];
}

/// When a shepherd placed on an enclosed field is herded, under the 2025 rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EnclosedPlacement {
    NextTurn,
    AtOnce,
}

const POINTS: Whole<i32> = Whole(0..=100);

settings! {
    /// The rules of one game, apart from its tiles.
    pub(crate) struct Rules {
        /// Meeples for each player.
        meeples: u8 = 7, Whole(0..=MAX_MEEPLES);
        /// Whether meeples may go on fields.
        farmers: bool = true, Switch;
        /// Points for each tile of a finished road.
        road_points: i32 = 1, POINTS;
        /// Points for each tile of a road left unfinished.
        road_end_points: i32 = 1, POINTS;
        /// Points for each tile of a finished city.
        city_points: i32 = 2, POINTS;
        /// Points for each tile of a city left unfinished.
        city_end_points: i32 = 1, POINTS;
        /// Points for each shield of a finished city.
        shield_points: i32 = 2, POINTS;
        /// Points for each shield of a city left unfinished.
        shield_end_points: i32 = 1, POINTS;
        /// Points for each tile in the block of a monastery or garden scored during play.
        monastery_points: i32 = 1, POINTS;
        /// Points for each tile in the block of a monastery or garden left unfinished.
        monastery_end_points: i32 = 1, POINTS;
        /// Points for each finished city that a field borders.
        field_points: i32 = 3, POINTS;
        /// Points for each sheep herded.
        sheep_points: i32 = 1, POINTS;
        /// Points for each geese tile around the herder's shepherd.
        geese_points: i32 = 1, POINTS;
        /// Points for each vineyard around a monastery or garden scored during play.
        vineyard_points: i32 = 3, POINTS;
        /// How many tokens show 1 sheep, 2 sheep, 3 sheep and so on.
        sheep_tokens: Vec<u8> = vec![4, 5, 5, 2], ListOf(MAX_TOKEN, Whole(0..=20));
        /// Wolf tokens in the bag.
        wolves: u8 = 2, Whole(0..=20);
        /// When a shepherd placed on an enclosed field is herded, under the 2025 rules.
        enclosed_placement: EnclosedPlacement = EnclosedPlacement::NextTurn, OneOf(&[
            ("next-turn", EnclosedPlacement::NextTurn),
            ("at-once", EnclosedPlacement::AtOnce),
        ]);
        /// Points that each seat starts with, in turn order.
        head_start: Vec<i32> = Vec::new(), ListOf(MAX_PLAYERS, Whole(-1000..=1000));
        /// Points that a seat starts with for each seat that moves before it.
        later_seat_points: i32 = 0, Whole(-100..=100);
        /// Points that a seat starts with if the pile, dealt in turn, gives it one tile fewer.
        short_seat_points: i32 = 0, Whole(-100..=100);
    }
}

impl Rules {
    pub(super) fn starting_points(&self, seat: Seat, players: usize, pile: usize) -> i32 {
        let given = self.head_start.get(seat.index()).copied().unwrap_or(0);
        let is_short = (1..=seat.index()).contains(&(pile % players));
        given
            + self.later_seat_points * seat.index() as i32
            + self.short_seat_points * i32::from(is_short)
    }
}
