//! Every number and ruling, as a setting with the published value for its default.

use super::bag::MAX_TOKEN;
use super::feature::MAX_MEEPLES;
use crate::game::{MAX_PLAYERS, Seat};
use crate::input::settings::Phrase::{Has, SeatsHave};
use crate::input::settings::{ListOf, OneOf, OrUsual, Switch, Whole, settings};
use crate::words::values::{count, one_of, points};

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

/// An expansion that hands out figures or changes a rule, whatever is on the tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Expansion {
    InnsAndCathedrals,
    InnsAndCathedrals2025,
    TradersAndBuilders,
    PrincessAndDragon,
    UnderTheBigTop,
    Tower,
    Barn,
    BridgesCastles,
}

impl Expansion {
    pub(crate) const NAMED: [(&'static str, Self); 8] = [
        ("inns-and-cathedrals", Self::InnsAndCathedrals),
        ("inns-and-cathedrals-2025", Self::InnsAndCathedrals2025),
        ("traders-and-builders", Self::TradersAndBuilders),
        ("princess-and-dragon", Self::PrincessAndDragon),
        ("under-the-big-top", Self::UnderTheBigTop),
        ("tower", Self::Tower),
        ("barn", Self::Barn),
        ("bridges-castles", Self::BridgesCastles),
    ];
}

/// When a shepherd placed on an enclosed field is herded, under the 2025 rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EnclosedPlacement {
    NextTurn,
    AtOnce,
}

const POINTS: Whole<i32> = Whole(0..=100);
/// The most floors, bridges or castles of one player.
pub(super) const MAX_STOCK: u8 = 30;
const STOCKS: ListOf<Whole<u8>> = ListOf(MAX_PLAYERS - 1, Whole(0..=MAX_STOCK));
pub(crate) const MAX_DRAGON_STEPS: u8 = 12;
pub(super) const MAX_HAND: u8 = 7;

settings! {
    /// The rules of one game, apart from its tiles.
    pub(crate) struct Rules {
        /// Meeples for each player.
        meeples: u8 = 7, Whole(0..=MAX_MEEPLES),
            Has(|meeples| Some(count(meeples, "meeple", "meeples")));
        /// Whether meeples may go on fields.
        farmers: bool = true, Switch,
            Has(|on| one_of(on, &[("false", "no farmers")]));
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
        sheep_tokens: Vec<u8> = vec![4, 5, 5, 2], ListOf(MAX_TOKEN, Whole(0..=20)), Has(tokens);
        /// Wolf tokens in the bag.
        wolves: u8 = 2, Whole(0..=20),
            Has(|wolves| Some(count(wolves, "wolf", "wolves")));
        /// When a shepherd placed on an enclosed field is herded, under the 2025 rules.
        enclosed_placement: EnclosedPlacement = EnclosedPlacement::NextTurn, OneOf(&[
            ("next-turn", EnclosedPlacement::NextTurn),
            ("at-once", EnclosedPlacement::AtOnce),
        ]);
        /// Points that each seat starts with, in turn order.
        head_start: Vec<i32> = Vec::new(), ListOf(MAX_PLAYERS, Whole(-1000..=1000)),
            SeatsHave(|start| Some(format!("a head start of {start}")));
        /// Points that a seat starts with for each seat that moves before it.
        later_seat_points: i32 = 0, Whole(-100..=100),
            Has(|each| Some(format!("{} for each seat ahead", points(each))));
        /// Points that a seat starts with if the pile, dealt in turn, gives it one tile fewer.
        short_seat_points: i32 = 0, Whole(-100..=100),
            Has(|each| Some(format!("{} for seats a turn short", points(each))));
        /// The face-up tiles of their own that players pick from in each turn.
        hand_size: u8 = 1, Whole(1..=MAX_HAND),
            Has(|tiles| Some(format!("a hand of {tiles}")));
        /// Points for both tiles of a finished city of two. The first edition gave 2.
        small_city_points: Option<i32> = None, OrUsual(POINTS), Has(small_cities);
        /// What the big meeple counts in a majority.
        big_meeple: u8 = 2, Whole(1..=5);
        /// Points for each tile of a finished road with an inn.
        inn_points: i32 = 2, POINTS;
        /// The same if it is left unfinished. The 2025 edition pays as for any road instead.
        inn_end_points: i32 = 0, POINTS;
        /// Points for each tile and shield of a finished city with a cathedral.
        cathedral_points: i32 = 3, POINTS;
        /// The same if it is left unfinished. The 2025 edition pays as for any city instead.
        cathedral_end_points: i32 = 0, POINTS;
        /// Points for the most wine, the most grain and the most cloth.
        goods_points: i32 = 10, POINTS;
        /// Points that a pig adds for each finished city of its owner's field.
        pig_points: i32 = 1, POINTS;
        /// The steps of the dragon's walk.
        dragon_steps: u8 = 6, Whole(0..=MAX_DRAGON_STEPS);
        /// Whether a flock is herded before the dragon walks under the 2025 rules, as in 2014.
        herd_before_dragon: bool = false, Switch,
            Has(|on| one_of(on, &[("true", "herding before the dragon walks")]));
        /// Points for beginning a turn with the fairy.
        fairy_points: i32 = 1, POINTS;
        /// Points for the meeple with the fairy when its feature is scored.
        fairy_bonus: i32 = 3, POINTS;
        /// Whether she also pays those points for an abbot that is recalled.
        fairy_pays_recalled_abbot: bool = false, Switch,
            Has(|on| one_of(on, &[("true", "the fairy's bonus for a recalled abbot")]));
        /// How many animal tokens are worth 1 point, 2 points, 3 points and so on.
        animal_tokens: Vec<u8> = vec![1, 0, 4, 5, 3, 2, 1], ListOf(MAX_TOKEN, Whole(0..=20));
        /// The acrobats in a full pyramid.
        pyramid: u8 = 3, Whole(1..=6);
        /// Points for each acrobat.
        acrobat_points: i32 = 5, POINTS;
        /// Points for each circus or acrobat tile around a ringmaster whose feature is scored.
        ringmaster_points: i32 = 2, POINTS;
        /// Tower floors for each of 2, 3, 4, 5 and 6 players. The last entry holds for more.
        floors: Vec<u8> = vec![10, 9, 7, 6, 5], STOCKS;
        /// The price of a prisoner.
        ransom: i32 = 3, POINTS;
        /// Points that a barn pays at the end for each finished city of its field.
        barn_points: i32 = 4, POINTS;
        /// Points for each finished city, for farmers who are joined to a barn's field.
        barn_joining_points: i32 = 1, POINTS;
        /// Bridges for each of 2, 3, 4, 5 and 6 players. The last entry holds for more.
        bridges: Vec<u8> = vec![3, 3, 3, 2, 2], STOCKS;
        /// Castles likewise.
        castles: Vec<u8> = vec![3, 3, 3, 2, 2], STOCKS;
        /// What a castle is worth to a field beyond a finished city.
        castle_field_points: i32 = 1, POINTS;
    }
}

/// As `4/5/5/2 tokens of 1/2/3/4 sheep`.
fn tokens(counts: &str) -> Option<String> {
    let sheep: Vec<String> =
        (1..=counts.split('/').count()).map(|sheep| sheep.to_string()).collect();
    (!counts.is_empty()).then(|| format!("{counts} tokens of {} sheep", sheep.join("/")))
}

fn small_cities(worth: &str) -> Option<String> {
    one_of(worth, &[("usual", "the usual two-tile cities")])
        .or_else(|| Some(format!("two-tile cities worth {worth}")))
}

impl Rules {
    /// What a finished city of two tiles, with no cathedral, scores beyond `city_points` for each.
    #[inline(always)]
    pub(crate) fn small_city_extra(&self) -> i32 {
        self.small_city_points.map_or(0, |points| points - 2 * self.city_points)
    }

    pub(super) fn starting_points(&self, seat: Seat, players: usize, pile: usize) -> i32 {
        let given = self.head_start.get(seat.index()).copied().unwrap_or(0);
        let is_short = (1..=seat.index()).contains(&(pile % players));
        given
            + self.later_seat_points * seat.index() as i32
            + self.short_seat_points * i32::from(is_short)
    }
}

/// One player's share of `floors`, `bridges` or `castles`.
pub(super) fn stock(by_players: &[u8], players: usize) -> u8 {
    by_players.get(players - 2).or(by_players.last()).copied().unwrap_or(0)
}
